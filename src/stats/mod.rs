//! Functions of numbers. They know nothing of cases, files or figures.

pub mod correction;
pub mod fit;
pub mod interval;
pub mod kendall;
pub mod lagrange;
pub mod location;
pub mod moments;
pub mod percentile;
mod ranks;
pub mod shape;
pub mod significance;
pub mod student;
