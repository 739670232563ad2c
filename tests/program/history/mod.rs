//! Histories with planted truths.

mod disturbances;
mod gaps;
mod nights;
mod steps;
mod values;
