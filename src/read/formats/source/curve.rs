//! What the benchmarks that sweep the size of a message have in common.

use super::Part;
use crate::model::{Layout, Measurement, TIME};

const SIZE: &str = "size";

impl Measurement {
    /// The same case as a point of such a sweep.
    pub fn of_size(mut self, bytes: u64) -> Self {
        let prefixes = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
        let round = prefixes.into_iter().find(|&(power, _)| bytes > 0 && bytes.trailing_zeros() >= power);
        let (power, symbol) = round.unwrap_or((0, "B"));
        self.label = Some(format!("{} {symbol}", bytes >> power).into());
        self.key.parameters.push(SIZE, &bytes.to_string());
        self.work.bytes = (&*self.metric == TIME && bytes > 0).then_some(bytes as f64);
        self
    }
}

impl Part {
    /// Makes the size the axis of each group that has one, and says where replicates came from.
    pub fn sweep_sizes(&mut self) {
        for case in self.cases.iter().filter(|case| case.key.parameters.get(SIZE).is_some()) {
            self.layouts
                .entry(case.group.clone())
                .or_insert_with(|| Layout { axis: Some(SIZE.into()), ..Layout::default() });
        }
        if self.cases.iter().any(|case| case.replicates().len() > 1) {
            self.replicate_source = Some("the tables that one log repeats".into());
        }
    }
}
