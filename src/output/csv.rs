//! Not written yet.
pub fn render(_: &crate::model::Report) -> Vec<u8> {
    Vec::new()
}
