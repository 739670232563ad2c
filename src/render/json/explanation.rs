//! What explains the numbers.

use serde::Serialize;

use super::List;
use super::findings::{counts, geomean};
use crate::explain::{
    Estimate, Quality, Reading, Rollup, RunQuality, ScalingCurve, Spread, Steps, SweepFit, Throughput,
};

pub fn rollup(it: &Rollup) -> impl Serialize {
    object! {
        candidate: &it.candidate, shared: &it.shared,
        slices: List(it.slices.iter().map(|it| object! {
            parameter: &it.parameter, value: &it.value, counts: counts(&it.counts), geomean: geomean(&it.geomean),
        })),
    }
}

pub fn throughput(it: &Throughput) -> impl Serialize {
    let reading =
        |it: &Option<Reading>| it.map(|it| object! { center: it.center, low: it.low, high: it.high });
    object! {
        group: &it.group, quantity: &it.quantity, unit: &it.unit, ceiling: it.ceiling, names: &it.names,
        rates: List(it.rates.iter().map(move |run| List(run.iter().map(reading)))),
        peaks: List(it.peaks.iter().map(|it| object! {
            run: &it.run, sweep: &it.sweep, peak: it.peak, at: it.at, half_at: it.half_at,
            bytes_per_cycle: it.bytes_per_cycle, sentence: &it.sentence,
        })),
    }
}

pub fn scaling(it: &ScalingCurve) -> impl Serialize {
    object! {
        run: &it.run, sweep: &it.sweep, kind: it.kind,
        points: List(it.points.iter().map(|it| object! { x: it.x, ideal: it.ideal, efficiency: it.efficiency })),
        sentence: &it.sentence,
    }
}

pub fn steps(it: &Steps) -> impl Serialize {
    object! { group: &it.group, used: &it.used, sentence: &it.sentence, last_warmup_step: it.last_warmup_step }
}

pub fn run_quality(it: &RunQuality) -> impl Serialize {
    object! {
        run: &it.run, sentence: &it.sentence,
        #[serde(flatten)]
        overall: quality(&it.overall),
        groups: List(it.groups.iter().map(|it| object! {
            group: &it.group, metric: &it.metric,
            #[serde(flatten)]
            figures: quality(&it.quality),
        })),
    }
}

fn quality(it: &Quality) -> impl Serialize {
    let spread = |it: Spread| object! { min: it.min, median: it.median, mean: it.mean, max: it.max };
    object! {
        cases: it.cases, range: it.range.map(spread), dynamic_range: it.dynamic_range.map(spread),
        outliers: it.outliers.map(spread), trending: it.trending, bimodal: it.bimodal, coarse: it.coarse,
    }
}

/// The cost models.
pub fn fits(fits: &[SweepFit]) -> impl Serialize {
    List(fits.iter().map(|it| {
        object! {
            sweep: &it.sweep, metric: &it.metric, unit: &it.unit, growth_differs: it.growth_differs,
            models: List(it.models.iter().map(|it| object! {
                run: &it.run, order: &it.order, formula: &it.formula, coefficients: &it.coefficients, error: it.error,
            })),
        }
    }))
}

/// Values that were read off a curve.
pub fn estimates(estimates: &[Estimate]) -> impl Serialize {
    List(estimates.iter().map(|it| {
        object! {
            sweep: &it.sweep, metric: &it.metric, at: it.at, value: it.value, unit: &it.unit,
            source: <&str>::from(it.source), bytes_per_cycle: it.bytes_per_cycle,
        }
    }))
}
