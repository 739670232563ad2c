//! One module for each output. The JSON and the CSV give the findings; the others lay a document out and decide nothing.

pub mod csv;
pub mod html;
pub mod json;
pub mod mail;
pub mod markdown;
#[cfg(feature = "pdf")]
pub mod pdf;
pub mod templates;
pub mod terminal;
