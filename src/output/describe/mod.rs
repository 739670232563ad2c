//! What `describe`, `fit` and `estimate` print.

mod curves;
mod distributions;

pub use curves::{estimates, models};
pub use distributions::render;
