//! Turns directories of benchmark results into a report that a release reviewer can decide from.
#![allow(dead_code, unused_imports)]

mod analysis;
#[doc(hidden)]
pub mod cli;
mod figures;
mod formats;
mod load;
mod model;
mod output;
mod rocfft;
mod stats;
