//! Each case's distribution, and the raw samples that outputs draw.

use rayon::prelude::*;

use super::case_of;
use crate::analysis::estimate::after_warmup;
use crate::model::{Case, Distribution, Histogram, Report, Row, Run, SamplePlot, Verdict};
use crate::stats::moments::Moments;
use crate::stats::shape::{Bins, thinned};

/// The raw samples of each of a case's processes that has any, without the warm-up.
pub fn samples(case: &Case, warmup: usize) -> impl Iterator<Item = &[f64]> + Clone {
    let raw = case.replicates().iter().map(|replicate| replicate.samples());
    raw.filter(|samples| !samples.is_empty()).map(move |samples| after_warmup(samples, warmup))
}

/// Gives every case that has raw samples its distribution, over all its replicates.
pub fn fill(report: &mut Report, runs: &[Run]) {
    let warmup = report.settings.warmup;
    for (summary, run) in report.runs.iter_mut().zip(runs) {
        (summary.cases.par_iter_mut().zip(&run.cases))
            .for_each(|(summary, case)| summary.distribution = distribution(case, warmup));
    }
}

fn distribution(case: &Case, warmup: usize) -> Option<Distribution> {
    let moments = samples(case, warmup).filter_map(Moments::of).reduce(Moments::merge)?;
    let (mean, sd) = (moments.mean(), moments.deviation());
    let is_outlier = |value: &&f64| sd.is_some_and(|sd| (**value - mean).abs() > 3.0 * sd);
    let outliers = samples(case, warmup).flatten().filter(is_outlier).count();
    let level = |value| rounded(value, 13).clamp(moments.min, moments.max);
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
    rounded(value, 8)
}

fn rounded(value: f64, digits: i32) -> f64 {
    /// Beyond this, a power of ten is itself inexact.
    const EXACT: i32 = 22;
    if !value.is_normal() {
        return value;
    }
    let decimals = digits - 1 - value.abs().log10().floor() as i32;
    let power = 10_f64.powi(decimals.abs());
    match decimals {
        0..=EXACT => (value * power).round() / power,
        _ => value,
    }
}

/// By group, row and run, if the settings ask for them.
pub fn histograms(report: &Report, runs: &[Run]) -> Vec<Vec<Vec<Option<Histogram>>>> {
    if !report.settings.histograms {
        return Vec::new();
    }
    let of_row = |row| row_histograms(report, runs, row);
    report.groups.par_iter().map(|group| group.rows.iter().map(of_row).collect()).collect()
}

/// The runs share their bins, so that a shift between them shows.
fn row_histograms(report: &Report, runs: &[Run], row: &Row) -> Vec<Option<Histogram>> {
    const BINS: usize = 16;
    let distribution = |run| report.summary(row, run)?.distribution;
    let (low, high) = (0..runs.len())
        .filter_map(distribution)
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), each| {
            (low.min(each.min), high.max(each.max))
        });
    let bins = Bins::spanning(low, high, BINS);
    let histogram = |run| {
        let case = distribution(run).and(case_of(runs, row, run))?;
        let counts = bins.tally(samples(case, report.settings.warmup));
        Some(Histogram { logarithmic: bins.logarithmic, counts })
    };
    (0..runs.len()).map(histogram).collect()
}

/// The worst regressions that have several raw samples on each side.
pub fn sample_plots(report: &Report, runs: &[Run]) -> Vec<SamplePlot> {
    const PLOTS: usize = 6;
    /// Finding a case's row is a search, so it is not tried for every regression.
    const TRIED: usize = 50;
    let mut plots = Vec::new();
    for (at, comparison) in report.comparisons.iter().enumerate() {
        let is_worse =
            |case: &&usize| matches!(comparison.cases[**case].verdict, Verdict::Regressed | Verdict::Suspect);
        let worst = comparison.ranking.iter().filter(is_worse).take(TRIED);
        plots.extend(worst.filter_map(|&case| sample_plot(report, runs, at, case)).take(PLOTS));
    }
    let speedup = |plot: &SamplePlot| report.comparisons[plot.comparison].cases[plot.case].speedup;
    plots.sort_by(|a, b| speedup(a).unwrap_or(0.0).total_cmp(&speedup(b).unwrap_or(0.0)));
    plots.truncate(PLOTS);
    plots
}

fn sample_plot(report: &Report, runs: &[Run], comparison: usize, case: usize) -> Option<SamplePlot> {
    const VALUES: usize = 300;
    let group = &report.groups[report.comparisons[comparison].cases[case].group_at];
    let row = group.rows.iter().find(|row| row.in_comparison[comparison] == Some(case))?;
    let side = |run| {
        let all: Vec<&[f64]> = samples(case_of(runs, row, run)?, report.settings.warmup).collect();
        let kept = all.iter().step_by(all.len().div_ceil(VALUES).max(1));
        let side: Vec<_> = kept.map(|samples| thinned(samples, (VALUES / all.len()).max(1))).collect();
        (side.iter().map(Vec::len).sum::<usize>() > 1).then_some(side)
    };
    Some(SamplePlot { comparison, case, baseline: side(0)?, candidate: side(comparison + 1)? })
}
