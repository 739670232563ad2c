//! Not written yet.

pub fn render(_report: &crate::model::Report) -> String {
    String::new()
}
