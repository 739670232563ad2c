//! From evidence to a case's verdict.

use super::evidence::log_ratio;
use crate::model::{
    Better, Counts, Evidence, Finding, Gain, Measurement, Method, Overall, Settings, Verdict,
};
use crate::stats::interval::Interval;
use crate::stats::student::{t_critical, z_critical};

/// An unproven slowdown is worth a doubt if its whole interval is beyond this factor.
pub const NOTABLE: f64 = 1.2;

/// A slowdown by this factor is large. An unproven one is suspect if its whole interval is beyond it.
pub const LARGE: f64 = 1.5;

/// So is one whose estimate is beyond this factor, however wide its interval: one value would have been.
pub const SUSPECT_ESTIMATE: f64 = 2.0;

/// And one that is this many times the error of its replicates. Five replicates would prove it among 200 cases.
const AGREEMENT: f64 = 7.0;

/// A change that sits on a limit must not fall to either side of it by rounding, as the unit decides.
pub const ROUNDING: f64 = 1e-12;

/// The gain from one centre to another, given the interval of the logarithm of their ratio.
pub fn gain(baseline: f64, candidate: f64, interval: Option<Interval>, better: Better) -> Gain {
    let upwards = if better == Better::Higher { 1.0 } else { -1.0 };
    match log_ratio(baseline, candidate) {
        Some(growth) => {
            // A negative value that grows in size falls.
            let gain = |growth: f64| growth * upwards * baseline.signum();
            Gain { estimate: gain(growth), interval: interval.map(|it| it.including(growth).map(gain)) }
        }
        None if baseline == candidate => Gain { estimate: 0.0, interval: Some(Interval::point(0.0)) },
        None => Gain { estimate: f64::INFINITY.copysign((candidate - baseline) * upwards), interval: None },
    }
}

/// A threshold in percent as a limit on the size of a gain.
pub fn limit(threshold: f64) -> f64 {
    (threshold / 100.0).ln_1p()
}

/// Whether a corrected p-value proves a change.
pub fn is_significant(q: f64, settings: &Settings) -> bool {
    if settings.procedure.accepts_alpha { q <= settings.alpha * (1.0 + ROUNDING) } else { q < settings.alpha }
}

/// The verdict on a case that has a direction, from its numbers.
///
/// `error` is the standard error of its replicates, or that of a typical case's if it is larger: two or three
/// replicates often agree by chance.
pub fn judge(case: &Finding, gain: Gain, error: Option<f64>, settings: &Settings) -> Verdict {
    let (size, limit) = (gain.estimate.abs(), limit(case.threshold));
    let is_untested = case.test == Some(Method::Threshold);
    let is_proven = is_untested || case.q.is_some_and(|q| is_significant(q, settings));
    let matters = size >= limit - ROUNDING && (size > ROUNDING || settings.procedure.accepts_no_change);
    // One slow sample can double a percentile.
    let may_stray = case.test == Some(Method::Fisher);
    let is_suspect = gain.interval.is_some_and(|interval| -interval.high > LARGE.ln() + ROUNDING)
        || (!may_stray && -gain.estimate > SUSPECT_ESTIMATE.ln() + ROUNDING)
        || error.is_some_and(|error| -gain.estimate > AGREEMENT * error);
    match gain.interval {
        _ if is_proven && matters && gain.estimate > 0.0 => Verdict::Improved,
        _ if is_proven && matters => Verdict::Regressed,
        _ if is_untested => Verdict::Unchanged,
        Some(interval) if interval.high.max(-interval.low) <= limit + ROUNDING => Verdict::Unchanged,
        // A history's next runs settle the case, and it should fail only then.
        _ if case.evidence == Evidence::History => Verdict::Inconclusive,
        // Under a threshold beyond the suspect factors, a change below it is still no concern.
        _ if is_suspect && matters && settings.procedure.finds_suspects => Verdict::Suspect,
        _ => Verdict::Inconclusive,
    }
}

/// Whether two different values are at the edge of what their unit can measure.
///
/// Harnesses spread their own few bytes over the iterations and round the rest, and no work takes less than a cycle.
/// A clock of whole milliseconds may go from 0 to 1, and a load generator prints an error rate under 0.01% as none.
pub fn is_below_resolution([before, after]: [f64; 2], case: &Measurement) -> bool {
    let (larger, step) = (before.abs().max(after.abs()), (after - before).abs());
    step > 0.0
        && match &*case.unit {
            "B" => larger < 8.0 || (step <= 1.0 && larger < 100.0),
            "s" => larger < 0.2e-9 || [before, after] == [0.0, 1e-3],
            _ => &*case.metric == "error_rate" && step == larger && larger < 1e-4,
        }
}

/// What a comparison's verdicts come to.
pub fn overall(counts: &Counts, is_suite_worse: bool) -> Overall {
    let unchanged = counts.of(Verdict::Unchanged);
    match (counts.of(Verdict::Regressed) > 0 || is_suite_worse, counts.of(Verdict::Improved) > 0) {
        (true, true) => Overall::Mixed,
        (true, false) => Overall::Regressed,
        (false, true) => Overall::Improved,
        _ if unchanged > 0 && unchanged * 10 >= counts.judged() * 9 => Overall::Unchanged,
        _ => Overall::Inconclusive,
    }
}

/// Roughly how many values a side would either prove a case's change or confine it within its threshold.
pub fn values_needed(case: &Finding, alpha: f64) -> Option<f64> {
    let (size, interval, limit) = (case.distance(), case.gain?.interval?, limit(case.threshold));
    let [n, m] = case.sizes.map(|size| size as f64);
    let margin = (interval.high - interval.low) / 2.0 * z_critical(alpha) / t_critical(alpha, n + m - 2.0);
    // Half of the estimate leaves room for the correction, and for the estimate to move.
    let wanted = (size / 2.0).max(limit - size).max(limit / 2.0);
    let needed = (2.0 * n * m / (n + m) * (margin / wanted).powi(2)).max(2.0 * n.min(m)).max(10.0);
    let step = 10_f64.powf(needed.log10().floor()) / 2.0;
    Some((needed / step).ceil() * step)
}
