//! Not written yet.
pub fn render(_: &crate::model::Report, _: &crate::model::Presentation) -> String {
    String::new()
}
