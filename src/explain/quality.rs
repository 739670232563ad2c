//! How steady each run's measurements are.

use super::distribution::{Distribution, samples, shape_figure};
use super::flaw::Flaw;
use super::quoted;
use crate::display::{self, listed};
use crate::model::{Findings, Group, Measurement, Name};
use crate::order::Sort;
use crate::parallel;
use crate::stats::location::{extent, mean, median_of_sorted, sorted};

/// How steady one run's measurements are.
#[derive(Clone, Debug)]
pub struct RunQuality {
    pub run: String,
    /// The figures below in words.
    pub sentence: String,
    pub overall: Quality,
    /// The least steady first.
    pub groups: Vec<GroupQuality>,
}

#[derive(Clone, Debug)]
pub struct GroupQuality {
    pub group: Name,
    pub metric: Name,
    /// Its position in [`Findings::groups`].
    pub group_at: usize,
    pub quality: Quality,
}

/// How some cases' distributions are spread.
#[derive(Clone, Debug)]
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

#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub min: f64,
    pub median: f64,
    pub mean: f64,
    pub max: f64,
}

/// What one case of several samples adds to a [`Quality`].
#[derive(Clone, Copy)]
struct Steadiness {
    range: Option<f64>,
    dynamic_range: Option<f64>,
    outliers: f64,
    flaw: Option<Flaw>,
}

/// The quality of each run that has raw samples.
pub fn assess(findings: &Findings, distributions: &[Vec<Option<Distribution>>]) -> Vec<RunQuality> {
    let of_run = |(run, distributions): (usize, &Vec<Option<Distribution>>)| {
        let cases = findings.runs[run].cases.iter().zip(distributions);
        let cases = parallel::map(cases, |(case, shape)| steadiness(findings, &case.measurement, (*shape)?));
        run_quality(findings, run, &cases)
    };
    parallel::flat_map(distributions.iter().enumerate(), of_run)
}

fn steadiness(findings: &Findings, case: &Measurement, distribution: Distribution) -> Option<Steadiness> {
    distribution.sd.filter(|_| !case.exact)?;
    let sizes = samples(case, findings.settings.warmup).flatten().map(|value| value.abs());
    let sizes = extent(sizes.filter(|size| *size > 0.0));
    let range = (distribution.max - distribution.min) / distribution.mean.abs();
    Some(Steadiness {
        range: Some(range).filter(|range| range.is_finite()),
        dynamic_range: sizes.map(|(least, most)| most / least).filter(|ratio| ratio.is_normal()),
        outliers: distribution.outliers,
        flaw: Flaw::of(case, findings.settings.warmup),
    })
}

fn run_quality(findings: &Findings, run: usize, cases: &[Option<Steadiness>]) -> Option<RunQuality> {
    let overall = quality(&cases.iter().flatten().copied().collect::<Vec<_>>())?;
    let of_group = |(group_at, group): (usize, &Group)| {
        let cases: Vec<_> = group.rows.iter().filter_map(|row| cases[row.in_run[run]?]).collect();
        let (name, metric) = (group.name.clone(), group.metric.clone());
        Some(GroupQuality { group: name, metric, group_at, quality: quality(&cases)? })
    };
    let mut groups: Vec<_> = findings.groups.iter().enumerate().filter_map(of_group).collect();
    let range = |group: &GroupQuality| group.quality.range.map_or(0.0, |range| range.median);
    groups.order_by(|a, b| range(b).total_cmp(&range(a)));
    let label = findings.label(run);
    Some(RunQuality { run: label.into(), sentence: sentence(&quoted(label), &overall), overall, groups })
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
        None => format!("In {run}, every benchmark's samples average zero."),
        Some(Spread { max: 0.0, .. }) => format!("In {run}, no benchmark's samples vary."),
        Some(range) if quality.cases == 1 => {
            format!("In {run}, the samples span {} of their mean.", display::percent(range.max))
        }
        Some(range) => format!(
            "In {run}, the samples of a typical benchmark span {} of their mean, and those of the least steady {}.",
            display::percent(range.median),
            display::percent(range.max),
        ),
    };
    // Ten samples or fewer cannot have an outlier, so having none is not worth saying.
    let outliers = match quality.outliers.map_or(0.0, |outliers| outliers.mean) {
        ..0.0005 => String::new(),
        share => format!(
            " On average, {} of a benchmark's samples lie beyond three deviations.",
            display::percent(share)
        ),
    };
    let flaws: Vec<String> = (Flaw::ALL.iter().zip([quality.trending, quality.bimodal, quality.coarse]))
        .filter(|(_, count)| *count > 0)
        .map(|(flaw, count)| format!("{} in {}", flaw.predicate(), display::counted(count, "benchmark")))
        .collect();
    let flaws = if flaws.is_empty() { String::new() } else { format!(" Samples {}.", listed(&flaws, 3)) };
    format!("{range}{outliers}{flaws}")
}
