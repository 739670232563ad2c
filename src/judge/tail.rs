//! Slow samples that are new in the candidate, which a centre does not see.

use crate::model::{Better, Measurement, Reason, after_warmup};
use crate::stats::location::{median, sorted};

/// A sample is in the tail beyond this many times the baseline's 99th percentile.
const FAR: f64 = 2.0;

/// How many such samples it takes, and what share of all they must then be. Fewer are a passing disturbance.
const SUFFICIENT: [(usize, f64); 2] = [(3, 0.15), (10, 0.005)];

/// The reason to doubt a case whose slowest samples grew far. `center` is the baseline's.
pub fn grown(
    [before, after]: [&Measurement; 2],
    center: f64,
    better: Better,
    warmup: usize,
) -> Option<Reason> {
    let cost = |value: &f64| if better == Better::Lower { *value } else { value.recip() };
    let processes =
        |case| Measurement::replicates(case).iter().map(move |it| after_warmup(it.samples(), warmup));
    if center <= 0.0
        || processes(after).flatten().filter(|value| cost(value) > FAR * cost(&center)).count() < 3
    {
        return None;
    }
    let usual = sorted(&Vec::from_iter(processes(before).flatten().map(cost)));
    let bound = FAR * usual.get(usual.len() * 99 / 100)?;
    let is_far = |value: &&f64| cost(value) > bound;
    let tail = Vec::from_iter(processes(after).flatten().filter(is_far).map(cost));
    let share = tail.len() as f64 / processes(after).map(<[f64]>::len).sum::<usize>() as f64;
    let earlier_share = usual.iter().filter(|&&value| value > bound).count() as f64 / usual.len() as f64;
    let is_common = SUFFICIENT.iter().any(|&(fewest, least)| tail.len() >= fewest && share >= least);
    let in_most = 2 * processes(after).filter(|samples| samples.iter().any(|value| is_far(&value))).count()
        > after.replicates().len();
    (is_common && in_most && share > 3.0 * earlier_share)
        .then(|| Reason::Tail { share, factor: median(&tail) / cost(&center) })
}
