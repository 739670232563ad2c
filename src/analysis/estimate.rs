//! One case in one run: its centre, and the values that a test can work on.

use rayon::prelude::*;

use crate::model::{Case, CaseSummary, Center, Replicate, Run, RunSummary, Settings, Summary, display};
use crate::stats::interval::{self, Interval};
use crate::stats::location::{Mean, geometric_mean, logarithms, mean, median, median_of_sorted, sorted};
use crate::stats::student::Estimate;

/// A measured case, without its warm-up.
pub struct Measured {
    pub center: f64,
    /// Samples, over all replicates.
    pub n: usize,
    /// Several values were seen, and all are the same.
    pub is_constant: bool,
    pub values: Values,
}

/// The finest independent values that a case offers.
pub enum Values {
    /// The centres of two or more processes, in their order.
    Replicates(Vec<f64>),
    /// One process's samples, sorted; there may be only one.
    Samples(Vec<f64>),
    /// What one process says of two or more samples.
    Summary(Mean),
}

impl Measured {
    /// `None` for a failed or skipped case.
    pub fn of(case: &Case, settings: &Settings) -> Option<Self> {
        let replicates = case.replicates();
        let values = match replicates {
            [] => return None,
            [Replicate::Samples(samples)] => Values::Samples(sorted(after_warmup(samples, settings.warmup))),
            [Replicate::Summary(summary)] => match testable(summary) {
                Some(mean) => Values::Summary(mean),
                None => Values::Samples(centers(case, settings)),
            },
            _ => Values::Replicates(centers(case, settings)),
        };
        let center = match &values {
            Values::Replicates(centers) => center_of_replicates(centers),
            Values::Samples(sorted) if settings.center == Center::Median => median_of_sorted(sorted),
            Values::Samples(sorted) => mean(sorted),
            Values::Summary(mean) => mean.value,
        };
        let n = replicates.iter().map(|replicate| count(replicate, settings)).fold(0, usize::saturating_add);
        let is_constant = n > 1 && replicates.iter().all(|replicate| holds_only(replicate, center, settings));
        Some(Self { center, n, is_constant, values })
    }

    /// How many independent values there are.
    pub fn size(&self) -> usize {
        match &self.values {
            Values::Replicates(values) | Values::Samples(values) => values.len(),
            Values::Summary(mean) => mean.n,
        }
    }

    /// The mean of those values.
    pub fn mean(&self) -> Mean {
        match &self.values {
            Values::Replicates(values) | Values::Samples(values) => Mean::of(values),
            Values::Summary(mean) => *mean,
        }
    }

    /// The interval of the centre; `None` for a lone value.
    fn interval(&self, settings: &Settings) -> Option<Interval> {
        if self.size() < 2 {
            return None;
        }
        let alpha = settings.alpha;
        let interval = match &self.values {
            _ if self.is_constant => Interval::point(self.center),
            Values::Replicates(centers) => interval_of_geomean(centers, alpha),
            Values::Samples(sorted) if settings.center == Center::Median => {
                interval::of_median(sorted, alpha).unwrap_or_else(|| interval_of_geomean(sorted, alpha))
            }
            Values::Samples(_) | Values::Summary(_) => Estimate::from(self.mean()).interval(alpha),
        };
        Some(interval.including(self.center)).filter(|interval| (interval.high - interval.low).is_finite())
    }
}

/// A case's centre alone, which costs less than a [`Measured`].
pub fn center(case: &Case, settings: &Settings) -> Option<f64> {
    match case.replicates() {
        [] => None,
        [only] => Some(center_of_process(only, settings)),
        _ => Some(center_of_replicates(&centers(case, settings))),
    }
}

/// The samples that count. The last one always does, so that no case is lost to a long warm-up.
pub fn after_warmup(samples: &[f64], warmup: usize) -> &[f64] {
    &samples[warmup.min(samples.len().saturating_sub(1))..]
}

/// Whether the values have logarithms.
pub fn are_positive(values: &[f64]) -> bool {
    values.iter().all(|&value| value > 0.0)
}

fn centers(case: &Case, settings: &Settings) -> Vec<f64> {
    case.replicates().iter().map(|replicate| center_of_process(replicate, settings)).collect()
}

fn center_of_process(replicate: &Replicate, settings: &Settings) -> f64 {
    match (replicate, settings.center) {
        (Replicate::Samples(samples), Center::Median) => median(after_warmup(samples, settings.warmup)),
        (Replicate::Samples(samples), Center::Mean) => mean(after_warmup(samples, settings.warmup)),
        // Where a summary can be tested the test is of its mean, and the estimate must agree with it.
        (Replicate::Summary(summary), Center::Median) if testable(summary).is_none() => {
            summary.median.unwrap_or(summary.mean)
        }
        (Replicate::Summary(summary), _) => summary.mean,
    }
}

fn center_of_replicates(centers: &[f64]) -> f64 {
    if are_positive(centers) { geometric_mean(centers) } else { mean(centers) }
}

fn interval_of_geomean(values: &[f64], alpha: f64) -> Interval {
    if are_positive(values) {
        Estimate::from(Mean::of(&logarithms(values))).interval(alpha).map(f64::exp)
    } else {
        Estimate::from(Mean::of(values)).interval(alpha)
    }
}

fn testable(summary: &Summary) -> Option<Mean> {
    let deviation = summary.deviation.filter(|deviation| deviation.is_finite() && *deviation >= 0.0)?;
    Some(Mean { n: summary.n.filter(|&n| n > 1)?, value: summary.mean, deviation })
}

fn count(replicate: &Replicate, settings: &Settings) -> usize {
    match replicate {
        Replicate::Samples(samples) => after_warmup(samples, settings.warmup).len(),
        Replicate::Summary(summary) => summary.n.unwrap_or(1),
    }
}

fn holds_only(replicate: &Replicate, value: f64, settings: &Settings) -> bool {
    match replicate {
        Replicate::Samples(samples) => {
            after_warmup(samples, settings.warmup).iter().all(|&each| each == value)
        }
        Replicate::Summary(summary) => summary.mean == value && summary.deviation == Some(0.0),
    }
}

/// A run as the report gives it. `measured` lines up with its cases.
pub fn summarise(run: &Run, measured: Vec<Option<Measured>>, settings: &Settings) -> RunSummary {
    let summary = |(case, measured): (&Case, Option<Measured>)| {
        let interval = measured.as_ref().and_then(|measured| measured.interval(settings));
        CaseSummary {
            group: case.group.clone(),
            name: case.name.clone(),
            params: case.params.clone(),
            metric: case.metric.clone(),
            unit: case.unit.clone(),
            better: case.better,
            n: measured.as_ref().map_or(0, |measured| measured.n),
            replicates: case.replicates().len(),
            center: measured.map(|measured| measured.center),
            low: interval.map(|interval| interval.low),
            high: interval.map(|interval| interval.high),
            distribution: None,
        }
    };
    RunSummary {
        label: run.label.clone(),
        replicates: run.cases.iter().map(|case| case.replicates().len()).max().unwrap_or(0),
        replicate_source: run.replicate_source.clone(),
        specs: run.specs.clone(),
        date: run.date.and_then(display::timestamp),
        commit: run.commit.clone(),
        formats: run.formats.clone(),
        files: run.files,
        digest: run.digest.clone(),
        cases: run.cases.par_iter().zip(measured).map(summary).collect(),
    }
}
