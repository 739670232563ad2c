//! How steady each run's measurements are.

use rayon::prelude::*;

use super::distribution::{samples, shape_figure};
use super::flaw::{Extent, Flaw};
use super::quoted;
use crate::model::{Group, GroupQuality, Quality, Report, Run, RunQuality, Spread, Warning, display, listed};
use crate::stats::location::{mean, median_of_sorted, sorted};

/// What one case of several samples adds to a [`Quality`].
#[derive(Clone, Copy)]
struct Steadiness {
    range: Option<f64>,
    dynamic_range: Option<f64>,
    outliers: f64,
    flaw: Option<Flaw>,
}

/// The quality of each run that has raw samples. Each kind of flaw gives at most one warning.
pub fn assess(report: &Report, runs: &[Run], warnings: &mut Vec<Warning>) -> Vec<RunQuality> {
    let of_run = |run: usize| {
        (0..runs[run].cases.len()).into_par_iter().map(|case| steadiness(report, runs, run, case)).collect()
    };
    let cases: Vec<Vec<Option<Steadiness>>> = (0..runs.len()).map(of_run).collect();
    for flaw in Flaw::ALL {
        let extents = runs.iter().zip(&cases).map(|(run, cases)| extent(flaw, run, cases));
        warnings.extend(flaw.warning(extents));
    }
    cases.par_iter().enumerate().filter_map(|(run, cases)| run_quality(report, run, cases)).collect()
}

fn steadiness(report: &Report, runs: &[Run], run: usize, case: usize) -> Option<Steadiness> {
    let (summary, case) = (&report.runs[run].cases[case], &runs[run].cases[case]);
    let distribution =
        summary.distribution.filter(|distribution| distribution.sd.is_some() && !case.exact)?;
    let sizes = samples(case, report.settings.warmup).flatten().map(|value| value.abs());
    let (least, most) = (sizes.filter(|size| *size > 0.0))
        .fold((f64::INFINITY, 0.0_f64), |(least, most), size| (least.min(size), most.max(size)));
    let range = (distribution.max - distribution.min) / distribution.mean.abs();
    Some(Steadiness {
        range: Some(range).filter(|range| range.is_finite()),
        dynamic_range: Some(most / least).filter(|ratio| ratio.is_normal()),
        outliers: distribution.outliers,
        flaw: Flaw::of(case, report.settings.warmup),
    })
}

fn extent<'a>(flaw: Flaw, run: &'a Run, cases: &[Option<Steadiness>]) -> Extent<'a> {
    let flawed =
        run.cases.iter().zip(cases).filter(|(_, case)| case.is_some_and(|case| case.flaw == Some(flaw)));
    let flawed = flawed.map(|(case, _)| &*case.name).collect();
    Extent { run: &run.label, flawed, examined: cases.iter().flatten().count() }
}

fn run_quality(report: &Report, run: usize, cases: &[Option<Steadiness>]) -> Option<RunQuality> {
    let overall = quality(&cases.iter().flatten().copied().collect::<Vec<_>>())?;
    let of_group = |(group_at, group): (usize, &Group)| {
        let cases: Vec<_> = group.rows.iter().filter_map(|row| cases[row.in_run[run]?]).collect();
        let (name, metric) = (group.name.clone(), group.metric.clone());
        Some(GroupQuality { group: name, metric, group_at, quality: quality(&cases)? })
    };
    let mut groups: Vec<_> = report.groups.iter().enumerate().filter_map(of_group).collect();
    let range = |group: &GroupQuality| group.quality.range.map_or(0.0, |range| range.median);
    groups.sort_by(|a, b| range(b).total_cmp(&range(a)));
    let label = &report.runs[run].label;
    Some(RunQuality { run: label.clone(), sentence: sentence(&quoted(label), &overall), overall, groups })
}

fn quality(cases: &[Steadiness]) -> Option<Quality> {
    let having = |flaw| cases.iter().filter(|case| case.flaw == Some(flaw)).count();
    (!cases.is_empty()).then(|| Quality {
        cases: cases.len(),
        range: spread(cases.iter().filter_map(|case| case.range)),
        dynamic_range: spread(cases.iter().filter_map(|case| case.dynamic_range)),
        outliers: spread(cases.iter().map(|case| case.outliers)),
        trending: having(Flaw::Trend),
        bimodal: having(Flaw::TwoModes),
        coarse: having(Flaw::Coarse),
    })
}

fn spread(values: impl Iterator<Item = f64>) -> Option<Spread> {
    let values = sorted(&values.collect::<Vec<_>>());
    let figures = [*values.first()?, median_of_sorted(&values), mean(&values), *values.last()?];
    let [min, median, mean, max] = figures.map(shape_figure);
    Some(Spread { min, median, mean, max })
}

fn sentence(run: &str, quality: &Quality) -> String {
    let range = match quality.range {
        None => format!("In {run}, every case's samples average zero."),
        Some(Spread { max: 0.0, .. }) => format!("In {run}, no case's samples vary."),
        Some(range) if quality.cases == 1 => {
            format!("In {run}, the samples span {} of their mean.", display::percent(range.max))
        }
        Some(range) => format!(
            "In {run}, the samples of a typical case span {} of their mean, and those of the least steady {}.",
            display::percent(range.median),
            display::percent(range.max),
        ),
    };
    // Ten samples or fewer cannot have an outlier, so having none is not worth saying.
    let outliers = match quality.outliers.map_or(0.0, |outliers| outliers.mean) {
        ..0.0005 => String::new(),
        share => format!(
            " On average, {} of a case's samples lie beyond three deviations.",
            display::percent(share)
        ),
    };
    let flaws: Vec<String> = (Flaw::ALL.iter().zip([quality.trending, quality.bimodal, quality.coarse]))
        .filter(|(_, count)| *count > 0)
        .map(|(flaw, count)| format!("{} in {}", flaw.predicate(), display::counted(count, "case")))
        .collect();
    let flaws = if flaws.is_empty() { String::new() } else { format!(" Samples {}.", listed(&flaws, 3)) };
    format!("{range}{outliers}{flaws}")
}
