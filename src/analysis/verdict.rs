//! From weighed evidence to a case's verdict.

use super::evidence::{Weighing, log_ratio};
use crate::model::{Better, Evidence, Settings, Verdict};
use crate::stats::interval::Interval;

/// An unproven slowdown is suspect if its whole interval is beyond this factor.
const SUSPECT_INTERVAL: f64 = 1.5;

/// Or, where it has no interval, if its estimate is beyond this one.
const SUSPECT_ESTIMATE: f64 = 2.0;

/// A change that sits on a limit must not fall to either side of it by rounding, as the unit decides.
pub const ROUNDING: f64 = 1e-12;

/// A change as the logarithm of its factor, positive where it is for the better.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    /// Infinite for a move from, to or across zero.
    pub estimate: f64,
    /// Contains the estimate.
    pub interval: Option<Interval>,
}

impl Gain {
    pub fn of(weighing: &Weighing, better: Better) -> Self {
        let Weighing { baseline, candidate, interval, .. } = *weighing;
        let upwards = if better == Better::Higher { 1.0 } else { -1.0 };
        match log_ratio(baseline, candidate) {
            Some(growth) => {
                // A negative value that grows in size falls.
                let gain = |growth: f64| growth * upwards * baseline.signum();
                Self { estimate: gain(growth), interval: interval.map(|it| it.including(growth).map(gain)) }
            }
            None if baseline == candidate => Self { estimate: 0.0, interval: Some(Interval::point(0.0)) },
            None => {
                Self { estimate: f64::INFINITY.copysign((candidate - baseline) * upwards), interval: None }
            }
        }
    }
}

/// A threshold in percent as a limit on the size of a gain.
pub fn limit(threshold: f64) -> f64 {
    (threshold / 100.0).ln_1p()
}

/// Whether a corrected p-value proves a change.
pub fn is_significant(q: f64, settings: &Settings) -> bool {
    if settings.rocfft_rules { q < settings.alpha } else { q <= settings.alpha * (1.0 + ROUNDING) }
}

/// The verdict on a case that has a direction. `threshold` is in percent.
pub fn judge(gain: Gain, evidence: Evidence, q: Option<f64>, threshold: f64, settings: &Settings) -> Verdict {
    let (size, limit) = (gain.estimate.abs(), limit(threshold));
    let is_proven = evidence == Evidence::Exact || q.is_some_and(|q| is_significant(q, settings));
    let matters = size >= limit - ROUNDING && (size > ROUNDING || settings.rocfft_rules);
    let is_suspect = match gain.interval {
        Some(interval) => -interval.high > SUSPECT_INTERVAL.ln() + ROUNDING,
        None => -gain.estimate > SUSPECT_ESTIMATE.ln() + ROUNDING,
    };
    match gain.interval {
        _ if is_proven && matters && gain.estimate > 0.0 => Verdict::Improved,
        _ if is_proven && matters => Verdict::Regressed,
        Some(interval) if interval.high.max(-interval.low) <= limit + ROUNDING => Verdict::Unchanged,
        // Under a threshold beyond the suspect factors, a change below it is still no concern.
        _ if is_suspect && matters && !settings.rocfft_rules => Verdict::Suspect,
        _ => Verdict::Inconclusive,
    }
}
