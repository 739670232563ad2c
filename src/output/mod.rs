//! The report laid out, one module for each output. None of them computes a result.

pub mod csv;
pub mod describe;
pub mod html;
pub mod json;
mod listing;
pub mod markdown;
pub mod pdf;
pub mod terminal;

// Until the last user of this path has moved.
pub(crate) use crate::files;
