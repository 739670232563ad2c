//! Each case's distribution, and the raw samples that outputs draw.

use crate::display::rounded;
use crate::model::{CaseSummary, Finding, Findings, Measurement, Row, after_warmup};
use crate::order::Sort;
use crate::parallel;
use crate::stats::location::extent;
use crate::stats::moments::Moments;
use crate::stats::shape::{Bins, thinned};

/// The shape of a case's samples.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// Both sides' raw samples of one regression.
#[derive(Clone, Debug)]
pub struct SamplePlot {
    /// Positions in [`Findings::comparisons`] and in that one's cases.
    pub comparison: usize,
    pub case: usize,
    /// The baseline's and the candidate's, by replicate, thinned to a few hundred values.
    pub sides: [Vec<Vec<f64>>; 2],
    /// One side's samples all lie beyond the other's, counting those that were thinned away.
    pub is_apart: bool,
}

impl SamplePlot {
    pub fn finding<'a>(&self, findings: &'a Findings) -> &'a Finding {
        &findings.comparisons[self.comparison].cases[self.case]
    }
}

/// The raw samples of each of a case's processes that has any, without the warm-up.
pub fn samples(case: &Measurement, warmup: usize) -> impl Iterator<Item = &[f64]> + Clone {
    let raw = case.replicates().iter().map(|replicate| replicate.samples());
    raw.filter(|samples| !samples.is_empty()).map(move |samples| after_warmup(samples, warmup))
}

/// By run and case, the distribution over all its replicates.
pub fn all(findings: &Findings) -> Vec<Vec<Option<Distribution>>> {
    let of_case = |case: &CaseSummary| distribution(&case.measurement, findings.settings.warmup);
    findings.runs.iter().map(|run| parallel::map(&run.cases, of_case)).collect()
}

fn distribution(case: &Measurement, warmup: usize) -> Option<Distribution> {
    let moments = samples(case, warmup).filter_map(Moments::of).reduce(Moments::merge)?;
    let (mean, sd) = (moments.mean(), moments.deviation());
    let is_outlier = |value: &&f64| sd.is_some_and(|sd| (**value - mean).abs() > 3.0 * sd);
    let outliers = samples(case, warmup).flatten().filter(is_outlier).count();
    let level = |value| rounded(value, 13).unwrap_or(value).clamp(moments.min, moments.max);
    Some(Distribution {
        min: moments.min,
        max: moments.max,
        mean: level(mean),
        sd: sd.map(shape_figure),
        skewness: moments.skewness().map(shape_figure),
        kurtosis: moments.excess_kurtosis().map(shape_figure),
        geomean: moments.geomean().map(level),
        outliers: shape_figure(outliers as f64 / moments.count as f64),
    })
}

/// A figure of spread or shape, to eight digits: more would only swell the JSON of a large suite.
pub fn shape_figure(value: f64) -> f64 {
    rounded(value, 8).unwrap_or(value)
}

/// A row's histogram in each run. The runs share their bins, so that a shift between them shows.
pub fn histograms(
    findings: &Findings,
    distributions: &[Vec<Option<Distribution>>],
    row: &Row,
) -> Vec<Option<Histogram>> {
    const BINS: usize = 16;
    let distribution = |run: usize| distributions[run][row.in_run[run]?];
    let ends = (0..findings.runs.len()).filter_map(distribution).flat_map(|each| [each.min, each.max]);
    let (low, high) = extent(ends).unwrap_or_default();
    let bins = Bins::spanning(low, high, BINS);
    let histogram = |run| {
        let case = distribution(run).and(findings.measurement(row, run))?;
        let counts = bins.tally(samples(case, findings.settings.warmup));
        Some(Histogram { logarithmic: bins.logarithmic, counts })
    };
    (0..findings.runs.len()).map(histogram).collect()
}

/// The worst regressions that have several raw samples on each side.
pub fn sample_plots(findings: &Findings) -> Vec<SamplePlot> {
    const PLOTS: usize = 6;
    let mut plots = Vec::new();
    for (at, comparison) in findings.comparisons.iter().enumerate() {
        let worst = comparison.ranking.iter().filter(|&&case| comparison.cases[case].verdict.is_worse());
        plots.extend(worst.filter_map(|&case| sample_plot(findings, at, case)).take(PLOTS));
    }
    let speedup = |plot: &SamplePlot| plot.finding(findings).speedup.unwrap_or(0.0);
    plots.order_by(|a, b| speedup(a).total_cmp(&speedup(b)));
    plots.truncate(PLOTS);
    plots
}

fn sample_plot(findings: &Findings, comparison: usize, case: usize) -> Option<SamplePlot> {
    const VALUES: usize = 300;
    let compared = &findings.comparisons[comparison];
    let row = findings.row(&compared.cases[case]);
    let side = |run| {
        let all: Vec<&[f64]> = samples(findings.measurement(row, run)?, findings.settings.warmup).collect();
        let kept = all.iter().step_by(all.len().div_ceil(VALUES).max(1));
        let side: Vec<_> = kept.map(|samples| thinned(samples, (VALUES / all.len()).max(1))).collect();
        let ends = extent(all.iter().copied().flatten().copied())?;
        (side.iter().map(Vec::len).sum::<usize>() > 1).then_some((side, ends))
    };
    let ((baseline, before), (candidate, after)) = (side(compared.baseline)?, side(compared.candidate)?);
    let is_apart = before.1 < after.0 || after.1 < before.0;
    Some(SamplePlot { comparison, case, sides: [baseline, candidate], is_apart })
}
