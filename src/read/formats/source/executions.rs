//! The executions of a harness that were appended to one file.

use super::Part;
use crate::display::shortened;
use crate::model::{Measurement, Replicate, Warning, unit};

/// Executions of one benchmark with the same settings seldom differ by this factor.
const FAR_APART: f64 = 2.0;

/// The headings that made groups of a part's executions, and the part as it was without them.
#[derive(Clone, Debug)]
pub struct Headed {
    pub headings: Vec<String>,
    pub pooled: Part,
}

impl Part {
    /// Says what its replicates are, if it has any. People also paste in runs with other settings, under headings that
    /// no reader can rely on, so the user hears of executions that are far apart.
    pub fn name_executions(&mut self, source: &str) {
        if self.cases.iter().all(|case| case.replicates().len() < 2) {
            return;
        }
        self.replicate_source = Some(source.into());
        if let Some(case) = self.cases.iter().find(|case| are_far_apart(case)) {
            let name = shortened(&case.name, 60);
            let message =
                format!("Results of `{name}` that differ more than twofold were read as repetitions.");
            let hint = "If they were measured with different settings, save each in a file of its own.";
            self.warn(Warning::note("rows-pooled", message).hint(hint));
        }
    }
}

/// Whether it is a time or a rate, and every value of one execution is far above every value of another.
fn are_far_apart(case: &Measurement) -> bool {
    let range = |replicate: &Replicate| match replicate {
        Replicate::Samples(samples) => {
            samples.iter().fold((f64::INFINITY, 0.0), |(low, high), &it| (it.min(low), it.max(high)))
        }
        Replicate::Summary(summary) => (summary.mean, summary.mean),
    };
    let ranges = || case.replicates().iter().map(range).filter(|(low, high)| 0.0 < *low && low <= high);
    unit::is_time_or_rate(&case.unit)
        && ranges().map(|(low, _)| low).fold(0.0, f64::max)
            > FAR_APART * ranges().map(|(_, high)| high).fold(f64::INFINITY, f64::min)
}
