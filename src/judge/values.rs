//! One case in one run: its centre, and the values that a test can work on.

use rayon::prelude::*;

use super::plan::NumberedRun;
use crate::model::{CaseSummary, Center, Measurement, Replicate, Run, RunSummary, Settings, Summary};
use crate::stats::interval::{self, Interval};
use crate::stats::location::{Mean, geometric_mean, logarithms, mean, median, median_of_sorted, sorted};
use crate::stats::student::Estimate;

/// A measured case, without its warm-up.
pub struct Values {
    pub center: f64,
    /// Samples, over all replicates.
    pub n: usize,
    pub replicates: usize,
    /// Several values were seen, and all are the same.
    pub is_constant: bool,
    pub observations: Observations,
}

/// The finest independent values that a case offers.
pub enum Observations {
    /// The centres of two or more processes, in their order.
    Replicates(Vec<f64>),
    /// One process's samples, sorted; there may be only one.
    Samples(Vec<f64>),
    /// What one process says of two or more samples.
    Summary(Mean),
}

impl Values {
    /// `None` for a failed or skipped case.
    pub fn of(case: &Measurement, settings: &Settings) -> Option<Self> {
        let replicates = case.replicates();
        let observations = match replicates {
            [] => return None,
            [Replicate::Samples(samples)] => {
                Observations::Samples(sorted(after_warmup(samples, settings.warmup)))
            }
            [Replicate::Summary(summary)] => match testable(summary) {
                Some(mean) => Observations::Summary(mean),
                None => Observations::Samples(centers(case, settings)),
            },
            _ => Observations::Replicates(centers(case, settings)),
        };
        let center = match &observations {
            Observations::Replicates(centers) => center_of_replicates(centers),
            Observations::Samples(sorted) if settings.center == Center::Median => median_of_sorted(sorted),
            Observations::Samples(sorted) => mean(sorted),
            Observations::Summary(mean) => mean.value,
        };
        let n = replicates.iter().map(|replicate| count(replicate, settings)).fold(0, usize::saturating_add);
        let is_constant = n > 1 && replicates.iter().all(|replicate| holds_only(replicate, center, settings));
        Some(Self { center, n, is_constant, replicates: replicates.len(), observations })
    }

    /// The centres of some earlier runs, each of which counts as a process.
    pub fn of_runs(centers: &[f64]) -> Self {
        let (center, observations) = match centers {
            [only] => (*only, Observations::Samples(centers.into())),
            _ => (center_of_replicates(centers), Observations::Replicates(centers.into())),
        };
        Self { center, n: centers.len(), replicates: centers.len(), is_constant: false, observations }
    }

    /// How many independent values there are.
    pub fn size(&self) -> usize {
        match &self.observations {
            Observations::Replicates(values) | Observations::Samples(values) => values.len(),
            Observations::Summary(mean) => mean.n,
        }
    }

    /// The mean of those values.
    pub fn mean(&self) -> Mean {
        match &self.observations {
            Observations::Replicates(values) | Observations::Samples(values) => Mean::of(values),
            Observations::Summary(mean) => *mean,
        }
    }

    /// The interval of the centre; `None` for a lone value.
    fn interval(&self, settings: &Settings) -> Option<Interval> {
        if self.size() < 2 {
            return None;
        }
        let alpha = settings.alpha;
        let interval = match &self.observations {
            _ if self.is_constant => Interval::point(self.center),
            Observations::Replicates(centers) => interval_of_geomean(centers, alpha),
            Observations::Samples(sorted) if settings.center == Center::Median => {
                interval::of_median(sorted, alpha).unwrap_or_else(|| interval_of_geomean(sorted, alpha))
            }
            Observations::Samples(_) | Observations::Summary(_) => {
                Estimate::from(self.mean()).interval(alpha)
            }
        };
        Some(interval.including(self.center)).filter(|interval| (interval.high - interval.low).is_finite())
    }
}

/// A case's centre alone, which costs less than a [`Values`].
pub fn center(case: &Measurement, settings: &Settings) -> Option<f64> {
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

fn centers(case: &Measurement, settings: &Settings) -> Vec<f64> {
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

/// One side of a comparison: a run, or a history's level. The two lists line up with its cases.
pub struct Column {
    pub run: Run,
    pub numbers: Vec<usize>,
    pub values: Vec<Option<Values>>,
}

impl Column {
    pub fn of(NumberedRun { run, numbers }: NumberedRun, settings: &Settings) -> Self {
        Self { values: run.cases.par_iter().map(|case| Values::of(case, settings)).collect(), run, numbers }
    }

    /// The measurement at a position, if there is one.
    pub fn case(&self, at: Option<usize>) -> Option<&Measurement> {
        Some(&self.run.cases[at?])
    }

    /// The same as the report gives it.
    pub fn summarise(self, settings: &Settings) -> RunSummary {
        let summary = |(measurement, values): (Measurement, Option<Values>)| {
            let interval = values.as_ref().and_then(|values| values.interval(settings));
            let (low, high) = interval.map(|interval| (interval.low, interval.high)).unzip();
            let (n, replicates) = values.as_ref().map_or((0, 0), |values| (values.n, values.replicates));
            CaseSummary { measurement, n, replicates, center: values.map(|values| values.center), low, high }
        };
        RunSummary {
            info: self.run.info,
            cases: self.run.cases.into_par_iter().zip(self.values).map(summary).collect(),
        }
    }
}
