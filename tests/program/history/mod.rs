//! Histories with planted truths.

mod disturbances;
mod following;
mod gaps;
mod machines;
mod nights;
mod rounding;
mod steps;
mod values;
