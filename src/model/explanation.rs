//! What explains the numbers: shared causes, throughput, steps, distributions and cost models.

use serde::Serialize;

use super::{Counts, Geomean, Name, Scaling};

/// Each part is empty where the data does not support it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Explanation {
    /// One for each comparison.
    pub rollups: Vec<Rollup>,
    pub throughput: Vec<Throughput>,
    /// Sentences that define the rates in use.
    pub conventions: Vec<String>,
    pub scaling: Vec<ScalingCurve>,
    pub steps: Vec<Steps>,
    /// One for each run that has raw samples.
    pub quality: Vec<RunQuality>,
    pub fits: Vec<SweepFit>,
    /// The raw samples of the worst regressions, worst first.
    #[serde(skip)]
    pub sample_plots: Vec<SamplePlot>,
    /// By group, row and run; empty unless the settings ask for histograms.
    #[serde(skip)]
    pub histograms: Vec<Vec<Vec<Option<Histogram>>>>,
}

/// A comparison's leading metric, rolled up by each parameter.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Rollup {
    pub candidate: String,
    /// What sets the regressions apart well beyond chance, if anything does, as a sentence.
    pub shared: Option<String>,
    /// Those of one parameter are adjacent.
    pub slices: Vec<Slice>,
}

/// The cases that have one value of one parameter.
#[derive(Clone, Debug, Serialize)]
pub struct Slice {
    pub parameter: String,
    pub value: String,
    pub counts: Counts,
    pub geomean: Geomean,
}

/// An estimate with its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Reading {
    pub center: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

/// A group's cases as rates.
#[derive(Clone, Debug, Serialize)]
pub struct Throughput {
    pub group: Name,
    /// Its position in [`super::Report::groups`].
    #[serde(skip)]
    pub group_at: usize,
    /// The axis's name, such as `bandwidth`.
    pub quantity: Name,
    /// `FLOP/s`, `B/s`, `items/s`, or `%` of the peak.
    pub unit: Name,
    /// The figure draws these rates instead of the group's own values.
    #[serde(skip)]
    pub drawn: bool,
    /// The device's peak, in `unit`.
    pub ceiling: Option<f64>,
    /// The names of the group's cases, by row.
    pub names: Vec<Name>,
    /// By run, then by row.
    pub rates: Vec<Vec<Option<Reading>>>,
    pub peaks: Vec<Peak>,
}

/// The top of one run's throughput curve.
#[derive(Clone, Debug, Serialize)]
pub struct Peak {
    pub run: String,
    pub sweep: String,
    /// In base units, even where the rates are shares of the device's peak.
    pub peak: f64,
    pub at: f64,
    /// Where the curve first reaches half of the peak.
    pub half_at: Option<f64>,
    pub bytes_per_cycle: Option<f64>,
    /// All of it in words.
    pub sentence: String,
}

/// One run's sweep over threads or devices.
#[derive(Clone, Debug, Serialize)]
pub struct ScalingCurve {
    pub run: String,
    pub sweep: String,
    /// Positions in [`super::Report::runs`], [`super::Report::groups`] and [`super::Group::sweeps`].
    #[serde(skip)]
    pub at: (usize, usize, usize),
    pub kind: Scaling,
    pub points: Vec<ScalingPoint>,
    pub sentence: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct ScalingPoint {
    pub x: f64,
    /// The value under perfect scaling, in the group's unit.
    pub ideal: f64,
    /// 1 is perfect.
    pub efficiency: f64,
}

/// The phases of a per-step log that share a unit.
#[derive(Clone, Debug, Serialize)]
pub struct Steps {
    pub group: Name,
    /// Its position in [`super::Report::groups`].
    #[serde(skip)]
    pub group_at: usize,
    /// Such as `mean of steps 2 to 9`.
    pub used: String,
    /// Such as `update_weights grew 2.2 times; sleep grew 2.9 times`.
    pub sentence: String,
    /// Steps up to this one were dropped as warm-up.
    pub last_warmup_step: Option<f64>,
    /// By row, then by run: each step with its value, the warm-up included.
    #[serde(skip)]
    pub series: Vec<Vec<Vec<(f64, f64)>>>,
}

/// The shape of a case's samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Distribution {
    pub min: f64,
    pub max: f64,
    pub mean: f64,
    pub sd: Option<f64>,
    pub skewness: Option<f64>,
    /// Excess kurtosis.
    pub kurtosis: Option<f64>,
    pub geomean: Option<f64>,
    /// The share of samples beyond three deviations.
    pub outliers: f64,
}

/// A case's samples in equal bins, from the least to the greatest that it has in any run.
#[derive(Clone, Debug)]
pub struct Histogram {
    /// The bins have equal ratios instead of equal widths.
    pub logarithmic: bool,
    pub counts: Vec<usize>,
}

/// How steady one run's measurements are.
#[derive(Clone, Debug, Serialize)]
pub struct RunQuality {
    pub run: String,
    /// The figures below in words.
    pub sentence: String,
    #[serde(flatten)]
    pub overall: Quality,
    /// The least steady first.
    pub groups: Vec<GroupQuality>,
}

#[derive(Clone, Debug, Serialize)]
pub struct GroupQuality {
    pub group: Name,
    pub metric: Name,
    /// Its position in [`super::Report::groups`].
    #[serde(skip)]
    pub group_at: usize,
    #[serde(flatten)]
    pub quality: Quality,
}

/// How some cases' distributions are spread.
#[derive(Clone, Debug, Serialize)]
pub struct Quality {
    pub cases: usize,
    /// (max − min) / mean.
    pub range: Option<Spread>,
    /// max / min over the non-zero values.
    pub dynamic_range: Option<Spread>,
    pub outliers: Option<Spread>,
    /// How many cases still trend, have two modes, and sit at the timer's resolution.
    pub trending: usize,
    pub bimodal: usize,
    pub coarse: usize,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    pub min: f64,
    pub median: f64,
    pub mean: f64,
    pub max: f64,
}

/// Both sides' raw samples of one regression.
#[derive(Clone, Debug)]
pub struct SamplePlot {
    /// Positions in [`super::Report::comparisons`] and in that one's cases.
    pub comparison: usize,
    pub case: usize,
    /// By replicate, thinned to a few hundred values a side.
    pub baseline: Vec<Vec<f64>>,
    pub candidate: Vec<Vec<f64>>,
}

/// The cost models of one sweep.
#[derive(Clone, Debug, Serialize)]
pub struct SweepFit {
    pub sweep: String,
    pub metric: Name,
    pub unit: Name,
    /// Positions in [`super::Report::groups`] and [`super::Group::sweeps`].
    #[serde(skip)]
    pub at: (usize, usize),
    /// The order of growth differs between the runs.
    pub growth_differs: bool,
    pub models: Vec<CostModel>,
}

/// One run's cost as a function of the swept parameter.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CostModel {
    pub run: String,
    /// Its position in [`super::Report::runs`].
    #[serde(skip)]
    pub run_at: usize,
    /// Such as `n log n`; `None` where no model fits.
    pub order: Option<String>,
    /// Such as `6 µs + 2.1 ns · n log n`.
    pub formula: String,
    /// In base units, the constant first.
    pub coefficients: Vec<f64>,
    /// The root mean square of the relative errors.
    pub error: f64,
    /// Points along the model, for drawing.
    #[serde(skip)]
    pub curve: Vec<(f64, f64)>,
}

/// A sweep's value at one place.
#[derive(Clone, Debug, Serialize)]
pub struct Estimate {
    pub sweep: String,
    pub metric: Name,
    pub at: f64,
    pub value: f64,
    pub unit: Name,
    pub source: EstimateSource,
    pub bytes_per_cycle: Option<f64>,
}

/// Where an estimate comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum EstimateSource {
    Measured,
    /// On the straight line between two measured points.
    Interpolated,
    /// A rate beyond its last point.
    Saturated,
    /// By the sweep's cost model.
    Extrapolated,
    /// The device's peak, for want of a sweep.
    Theoretical,
}

impl From<EstimateSource> for &str {
    fn from(source: EstimateSource) -> Self {
        match source {
            EstimateSource::Measured => "measured",
            EstimateSource::Interpolated => "interpolated",
            EstimateSource::Saturated => "saturated",
            EstimateSource::Extrapolated => "extrapolated",
            EstimateSource::Theoretical => "theoretical",
        }
    }
}
