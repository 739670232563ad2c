//! The report laid out, one module for each output. None of them computes a result.

pub mod csv;
pub mod describe;
pub mod html;
pub mod json;
mod listing;
pub mod markdown;
pub mod pdf;
pub mod terminal;
