//! A time in one run and its inverse, a rate of operations, in another.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Better, Measurement, Name, Outcome, Replicate, Run, Summary, TIME};

/// A metric that a unit alone names, with that unit and its direction.
type Quantity = (&'static str, &'static str, Better);
const PAIR: [Quantity; 2] = [(TIME, "s", Better::Lower), ("throughput", "ops/s", Better::Higher)];

/// Gives each benchmark that has only one of the two the one that it has in `runs[baseline]`.
pub fn unify(runs: &mut [Run], baseline: usize) {
    let has = |at| runs.iter().flat_map(|run| &run.cases).any(|case| side(case) == Some(at));
    if !(has(1) && has(0)) {
        return;
    }
    let wanted: FxHashMap<Name, usize> = lone_sides(&runs[baseline]);
    for run in runs {
        let lone = lone_sides(run);
        for case in run.cases.iter_mut().filter(|case| side(case).is_some() && case.steps.is_empty()) {
            let sides = wanted.get(&case.name).zip(lone.get(&case.name));
            sides.filter(|(wanted, own)| wanted != own).inspect(|(wanted, _)| invert(case, PAIR[**wanted]));
        }
    }
}

fn side(case: &Measurement) -> Option<usize> {
    PAIR.iter().position(|(metric, unit, _)| (&*case.metric, &*case.unit) == (metric, unit))
}

/// The benchmarks that have one of the two and not the other, each with which.
fn lone_sides(run: &Run) -> FxHashMap<Name, usize> {
    let all: FxHashSet<(&Name, usize)> =
        run.cases.iter().filter_map(|case| Some((&case.name, side(case)?))).collect();
    all.iter()
        .filter(|&&(name, side)| !all.contains(&(name, 1 - side)))
        .map(|&(name, side)| (name.clone(), side))
        .collect()
}

fn invert(case: &mut Measurement, (metric, unit, better): Quantity) {
    (case.metric, case.unit, case.better) = (metric.into(), unit.into(), Some(better));
    case.histograms.clear();
    let Outcome::Measured(replicates) = &mut case.outcome else { return };
    let mut is_finite = true;
    let mut inverse = |value: f64| {
        is_finite &= value.recip().is_finite();
        value.recip()
    };
    for replicate in replicates {
        match replicate {
            Replicate::Samples(samples) => samples.iter_mut().for_each(|value| *value = inverse(*value)),
            Replicate::Summary(it) => {
                // A small spread keeps its size relative to the value.
                let [deviation, quartile_range, margin] = [it.deviation, it.quartile_range, it.margin]
                    .map(|spread| spread.map(|spread| spread / it.mean.powi(2)));
                let (mean, median, best) =
                    (inverse(it.mean), it.median.map(&mut inverse), it.best.map(&mut inverse));
                **it = Summary { mean, median, best, deviation, quartile_range, margin, n: it.n };
            }
        }
    }
    if !is_finite {
        case.outcome = Outcome::Failed("it measured zero".into());
    }
}
