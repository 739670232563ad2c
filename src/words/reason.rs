//! Why a case has its verdict, where its numbers do not say.

use crate::display::{self, count, direction_words};
use crate::judge::verdict::{is_significant, limit, values_needed};
use crate::model::{
    Acceptance, Evidence, Finding, Findings, Interval, Measurement, Reason, Settings, Verdict,
};

/// The case's reason, if it has one.
pub fn reason(case: &Finding, settings: &Settings) -> Option<String> {
    Some(match case.reason.as_ref()? {
        Reason::Harness(words) => words.to_string(),
        Reason::FailedInBaseline => "It failed in the baseline.".into(),
        Reason::SkippedInBaseline => "It was skipped in the baseline.".into(),
        Reason::NoDirection => {
            format!("No direction is known; give one with `--better {}=higher` or `=lower`.", case.metric)
        }
        Reason::Unproven => format!("{}. {}", doubt(case, settings), remedy(case, settings)),
        Reason::Disturbed => "The machine may be the cause; rerun to be sure.".into(),
        Reason::BelowResolution => "Both values are at the edge of what can be measured.".into(),
        Reason::ZeroTime => "Its time fell to zero, so it may no longer run.".into(),
        Reason::Tail { share, factor } => {
            let (_, loss) = direction_words(&case.metric, &case.unit);
            format!(
                "{} of its samples are about {} {loss}, though most are not.",
                display::percent(*share),
                display::size(*factor)
            )
        }
        Reason::BeyondAccepted(limit) if case.earlier_loss > 0.0 => {
            format!("With its earlier regression, beyond the accepted limit of {limit}%.")
        }
        Reason::BeyondAccepted(limit) => format!("Beyond the accepted limit of {limit}%."),
    })
}

/// The same beside a case's name. A failure says whether it is new.
pub fn remark(case: &Finding, findings: &Findings) -> Option<String> {
    let why = reason(case, &findings.settings)?;
    let before = findings.baseline().and_then(|run| findings.measurement(findings.row(case), run));
    let is_old = case.verdict == Verdict::Failed && before.is_some_and(Measurement::has_failed);
    Some(if is_old { format!("{why} (the baseline failed too)") } else { why })
}

/// The team's acceptance of a regression, if it has given one.
pub fn acceptance<'a>(case: &Finding, settings: &'a Settings) -> Option<&'a Acceptance> {
    Some(&settings.accepted[case.accepted?])
}

/// `Accepted: A fix is in review. (owner storage-team, ticket PERF-812, until 2027-03-31)`.
pub fn acceptance_note(Acceptance { reason, owner, ticket, expires, .. }: &Acceptance) -> String {
    let details = [("owner", owner), ("ticket", ticket), ("until", expires)];
    let details =
        Vec::from_iter(details.iter().filter_map(|(word, it)| Some(format!("{word} {}", it.as_ref()?))));
    match details.is_empty() {
        true => format!("Accepted: {reason}"),
        false => format!("Accepted: {reason} ({})", details.join(", ")),
    }
}

/// What could hide in a case that the evidence leaves open.
fn doubt(case: &Finding, settings: &Settings) -> String {
    let passes = |p: Option<f64>| p.is_some_and(|p| is_significant(p, settings));
    match case.gain.and_then(|gain| gain.interval).map(|interval| could_be(case, interval)) {
        _ if case.verdict == Verdict::Suspect => "Not proven, but too large to ignore".into(),
        None if case.evidence == Evidence::None => {
            "One value of each version cannot tell a change from noise".into()
        }
        None => "The difference is within the noise".into(),
        Some(bound) if passes(case.q) => {
            format!("Real, and estimated below the {}% threshold, but it {bound}", case.threshold)
        }
        Some(bound) if passes(case.p) => {
            format!("Significant alone, but not among so many cases; it {bound}")
        }
        Some(bound) => format!("It {bound}"),
    }
}

/// The end of the interval that matters: the loss, unless that is within the threshold.
fn could_be(case: &Finding, interval: Interval) -> String {
    let (gain, loss) = direction_words(&case.metric, &case.unit);
    let (bound, word) =
        if -interval.low > limit(case.threshold) { (interval.low, loss) } else { (interval.high, gain) };
    match bound.abs().exp() {
        factor if factor.is_finite() => format!("could be up to {} {word}", display::size(factor)),
        _ => format!("could be far {word}"),
    }
}

fn remedy(case: &Finding, settings: &Settings) -> String {
    let (noun, most) = match case.evidence {
        Evidence::None | Evidence::Exact => return "Repeat the benchmark to settle it.".into(),
        Evidence::History => {
            return "The next runs will show whether it lasts.".into();
        }
        Evidence::Replicates => ("runs", 200.0),
        Evidence::Samples | Evidence::Summary => ("samples", 5000.0),
    };
    match values_needed(case, settings.alpha) {
        Some(needed) if needed <= most => {
            format!("About {} {noun} of each version should settle it.", count(needed as usize))
        }
        Some(_) => "Only a quieter benchmark or a wider threshold would settle it.".into(),
        None => format!("More {noun} would settle it."),
    }
}
