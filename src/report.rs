//! The findings with their gate, and what explains them.

use std::sync::OnceLock;

use crate::explain::{self, Explanation, Rollup};
use crate::judge::gate;
use crate::model::{Findings, Gate};

/// All that an output may show. What only explains is worked out when one asks for it.
#[derive(Clone, Debug)]
pub struct Report {
    pub findings: Findings,
    pub gate: Gate,
    rollups: OnceLock<Vec<Rollup>>,
    explanation: OnceLock<Explanation>,
}

impl Report {
    /// Completes the warnings, and then decides the gate.
    pub fn new(mut findings: Findings) -> Self {
        findings.add_warnings(explain::cautions(&findings));
        Self {
            gate: gate::decide(&findings),
            findings,
            rollups: OnceLock::new(),
            explanation: OnceLock::new(),
        }
    }

    /// One for each comparison.
    pub fn rollups(&self) -> &[Rollup] {
        initialised(&self.rollups, || explain::rollups(&self.findings)).as_slice()
    }

    pub fn explanation(&self) -> &Explanation {
        initialised(&self.explanation, || Explanation::of(&self.findings))
    }
}

/// The cell's value. It is made outside the lock, since a thread of rayon that waits may be given this task again.
pub fn initialised<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}
