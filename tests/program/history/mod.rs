//! Histories with planted truths.

mod disturbances;
mod following;
mod gaps;
mod machines;
mod nights;
mod steps;
mod values;
