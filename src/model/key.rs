//! What was measured, as named dimensions.

use std::sync::Arc;

use super::{Name, unit};

/// The dimension of Go's GOMAXPROCS.
pub const PROCS: &str = "procs";

/// All that is known of what a measurement is of. [`super::number_cases`] says which keys are the same case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Key {
    /// The harness's own name, without the dimensions that a reader appends to tell namesakes apart.
    pub benchmark: Name,
    /// Its package, class or module; empty where the harness has none.
    pub suite: Name,
    /// What the benchmark was given, such as a size.
    pub parameters: Dimensions,
    /// Where and how it ran, such as on which machine.
    pub conditions: Dimensions,
    pub origin: Option<Arc<Origin>>,
}

impl Key {
    /// The value of a parameter or a condition.
    pub fn get(&self, dimension: &str) -> Option<&Name> {
        let found = self.parameters.get(dimension).or_else(|| self.conditions.get(dimension));
        found.map(|dimension| &dimension.value)
    }
}

/// A file's place inside its run, with `#` for whatever numbers its replicates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The outermost first.
    pub folders: Vec<Name>,
    pub stem: Name,
    pub extension: Name,
}

/// One coordinate of a measurement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dimension {
    pub name: Name,
    /// As it is shown: `4kB`, `single`, `64 × 128`.
    pub value: Name,
    /// The bits of its position on an axis.
    position: Option<u64>,
}

impl Dimension {
    /// One that is numeric if it reads as a number or a size such as `4kB`.
    pub fn new(name: impl Into<Name>, value: &str) -> Self {
        Self::at(name.into(), value.into(), unit::magnitude(value))
    }

    /// One at this position on an axis, or on none.
    pub fn at(name: Name, value: Name, position: Option<f64>) -> Self {
        Self { name, value, position: position.map(f64::to_bits) }
    }

    /// Its finite position on an axis, if it has one.
    pub fn number(&self) -> Option<f64> {
        self.position.map(f64::from_bits)
    }
}

/// Dimensions in the harness's order. The metrics of one benchmark share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dimensions(Arc<[Dimension]>);

impl Dimensions {
    /// Adds one that is numeric if it reads so.
    pub fn push(&mut self, name: impl Into<Name>, value: &str) {
        self.add(Dimension::new(name, value));
    }

    pub fn add(&mut self, dimension: Dimension) {
        *self = self.iter().cloned().chain([dimension]).collect();
    }

    pub fn get(&self, name: &str) -> Option<&Dimension> {
        self.iter().find(|dimension| &*dimension.name == name)
    }
}

impl std::ops::Deref for Dimensions {
    type Target = [Dimension];

    fn deref(&self) -> &[Dimension] {
        &self.0
    }
}

impl FromIterator<Dimension> for Dimensions {
    fn from_iter<I: IntoIterator<Item = Dimension>>(dimensions: I) -> Self {
        Self(dimensions.into_iter().collect())
    }
}
