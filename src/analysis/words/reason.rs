//! Why a case has its verdict, where its numbers do not say.

use crate::analysis::verdict::{Gain, is_significant, limit};
use crate::model::display::{self, count, direction_words};
use crate::model::{CaseComparison, Evidence, Outcome, Settings, Verdict};
use crate::stats::interval::Interval;
use crate::stats::student::{t_critical, z_critical};

/// For a case that one side did not measure: the harness's own words, where it left any.
pub fn for_outcomes(before: Option<&Outcome>, after: Option<&Outcome>) -> Option<String> {
    match (before, after) {
        (_, Some(Outcome::Failed(why) | Outcome::Skipped(why))) if !why.is_empty() => Some(why.clone()),
        (Some(Outcome::Failed(_)), _) => Some("It failed in the baseline.".into()),
        (Some(Outcome::Skipped(_)), _) => Some("It was skipped in the baseline.".into()),
        _ => None,
    }
}

/// For a case that the evidence leaves open: what could hide, and what would settle it.
pub fn for_verdict(
    case: &CaseComparison,
    gain: Gain,
    sizes: [usize; 2],
    threshold: f64,
    settings: &Settings,
) -> Option<String> {
    if case.verdict == Verdict::Unjudged {
        return Some(format!(
            "No direction is known; give one with `--better {}=higher` or `=lower`.",
            case.metric
        ));
    }
    if !matches!(case.verdict, Verdict::Suspect | Verdict::Inconclusive) {
        return None;
    }
    let is_significant_alone = case.p.is_some_and(|p| is_significant(p, settings));
    let finding = match gain.interval {
        _ if case.verdict == Verdict::Suspect => "Not proven, but too large to wave through".into(),
        None if case.evidence == Evidence::None => "One value a side cannot tell a change from noise".into(),
        None => "The difference is within the noise".into(),
        Some(interval) if case.q.is_some_and(|q| is_significant(q, settings)) => {
            format!(
                "Real, and estimated below the {threshold}% threshold, but it {}",
                could_be(case, interval, threshold)
            )
        }
        Some(interval) if is_significant_alone => {
            format!(
                "Significant alone, but not among so many cases; it {}",
                could_be(case, interval, threshold)
            )
        }
        Some(interval) => format!("It {}", could_be(case, interval, threshold)),
    };
    Some(format!("{finding}. {}", remedy(case.evidence, gain, sizes, threshold, settings)))
}

/// The end of the interval that matters: the loss, unless that is within the threshold.
fn could_be(case: &CaseComparison, interval: Interval, threshold: f64) -> String {
    let (gain, loss) = direction_words(&case.metric, &case.unit);
    let (bound, word) =
        if -interval.low > limit(threshold) { (interval.low, loss) } else { (interval.high, gain) };
    match bound.abs().exp() {
        factor if factor.is_finite() => format!("could be up to {} {word}", display::size(factor)),
        _ => format!("could be far {word}"),
    }
}

fn remedy(evidence: Evidence, gain: Gain, sizes: [usize; 2], threshold: f64, settings: &Settings) -> String {
    let (noun, most) = match evidence {
        Evidence::None | Evidence::Exact => return "Repeat the benchmark to settle it.".into(),
        Evidence::History => {
            return "Replicates of both builds, or a quieter machine, would settle it.".into();
        }
        Evidence::Replicates => ("replicates", 200.0),
        Evidence::Samples | Evidence::Summary => ("samples", 5000.0),
    };
    match gain
        .interval
        .map(|interval| needed(gain.estimate, interval, sizes, limit(threshold), settings.alpha))
    {
        Some(needed) if needed <= most => {
            format!("About {} {noun} a side should settle it.", count(needed as usize))
        }
        Some(_) => "Only a quieter benchmark or a wider threshold would settle it.".into(),
        None => format!("More {noun} would settle it."),
    }
}

/// Roughly how many values a side would either prove a change of this size or confine it within `limit`.
fn needed(estimate: f64, interval: Interval, [n, m]: [usize; 2], limit: f64, alpha: f64) -> f64 {
    let (n, m) = (n as f64, m as f64);
    let margin = (interval.high - interval.low) / 2.0 * z_critical(alpha) / t_critical(alpha, n + m - 2.0);
    // Half of the estimate leaves room for the correction, and for the estimate to move.
    let wanted = (estimate.abs() / 2.0).max(limit - estimate.abs()).max(limit / 2.0);
    let needed = (2.0 * n * m / (n + m) * (margin / wanted).powi(2)).max(2.0 * n.min(m)).max(10.0);
    let step = 10_f64.powf(needed.log10().floor()) / 2.0;
    (needed / step).ceil() * step
}
