//! What explains the numbers: shared causes, throughput, steps, distributions and cost models.

mod conventions;
mod cost;
mod curve;
mod distribution;
mod estimate;
mod factors;
mod flaw;
mod leads;
mod platforms;
mod quality;
mod reading;
mod rollup;
mod scaling;
mod shared_cause;
mod steps;
mod throughput;

pub use cost::{CostModel, SweepFit};
pub use distribution::{Distribution, Histogram, SamplePlot, histograms};
pub use estimate::{Estimate, estimate};
pub use leads::{Lead, leads, telling_group};
pub use quality::{Quality, RunQuality, Spread};
pub use reading::Reading;
pub use rollup::{Rollup, Slice, rollups};
pub use scaling::ScalingCurve;
pub use steps::Steps;
pub use throughput::{Peak, Throughput};

use crate::display;
use crate::model::{Findings, Warning};

/// Each part is empty where the data does not support it.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// By run and case; `None` for one without raw samples.
    pub distributions: Vec<Vec<Option<Distribution>>>,
    pub throughput: Vec<Throughput>,
    /// Sentences that define the rates in use.
    pub conventions: Vec<String>,
    pub scaling: Vec<ScalingCurve>,
    pub steps: Vec<Steps>,
    /// One for each run that has raw samples.
    pub quality: Vec<RunQuality>,
    pub fits: Vec<SweepFit>,
    /// The raw samples of the worst regressions, worst first.
    pub sample_plots: Vec<SamplePlot>,
}

impl Explanation {
    pub fn of(findings: &Findings) -> Self {
        let (distributions, throughput) =
            (distribution::all(findings), throughput::curves(findings, &mut Vec::new()));
        Self {
            conventions: conventions::of(&throughput, findings),
            throughput,
            scaling: scaling::curves(findings),
            steps: steps::logs(findings),
            quality: quality::assess(findings, &distributions),
            fits: cost::fits(findings, &mut Vec::new()),
            sample_plots: distribution::sample_plots(findings),
            distributions,
        }
    }
}

/// The warnings about samples, rates and models, which a report has whether or not it shows those.
pub fn cautions(findings: &Findings) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if findings.settings.rate.is_some() {
        throughput::curves(findings, &mut warnings);
    }
    warnings.extend(flaw::warnings(findings));
    cost::fits(findings, &mut warnings);
    warnings
}

/// A run's label in a sentence. Without the quotes, one such as `before` would read as part of it.
fn quoted(run: &str) -> String {
    format!("“{}”", display::shortened(run, 40))
}

/// Whether a base unit is that of a rate.
fn is_rate(unit: &str) -> bool {
    unit.ends_with("/s")
}
