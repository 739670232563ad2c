//! Why a run is no pass.

use super::benchmarks::absence;
use super::{budget, predicate, suite_change};
use crate::display::{counted, listed, share_of};
use crate::model::{Cause, Comparison, Findings, Objection};

/// A phrase for each objection, such as `59 benchmarks regressed`.
pub fn objections(objections: &[Objection], findings: &Findings) -> Vec<String> {
    let phrase = |objection: &Objection| {
        let comparison = objection.comparison.map(|at| &findings.comparisons[at]);
        let cause = cause(&objection.cause, comparison, findings);
        match comparison.filter(|_| findings.comparisons.len() > 1) {
            Some(comparison) if matches!(objection.cause, Cause::Cases(..) | Cause::Suite) => {
                format!("{cause} in {}", findings.label(comparison.candidate))
            }
            Some(comparison) => format!("{cause} ({})", findings.label(comparison.candidate)),
            None => cause,
        }
    };
    objections.iter().map(phrase).collect()
}

fn cause(it: &Cause, comparison: Option<&Comparison>, findings: &Findings) -> String {
    let number = |count: usize, one: &'static str, many: &'static str| if count == 1 { one } else { many };
    let cases =
        |count: usize, one, many| format!("{} {}", counted(count, "benchmark"), number(count, one, many));
    match *it {
        Cause::Cases(cases, verdict) => {
            format!("{} {}", counted(cases, "benchmark"), predicate(verdict, cases))
        }
        Cause::Suite => format!(
            "the suite as a whole is {}",
            comparison.and_then(|it| suite_change(it, findings)).unwrap_or_default()
        ),
        Cause::Open(open) => {
            format!("{} {} not yet fixed", counted(open, "earlier regression"), number(open, "is", "are"))
        }
        Cause::Drifting(count) => cases(count, "is drifting for the worse", "are drifting for the worse"),
        Cause::Warnings(warnings) => counted(warnings, "warning"),
        Cause::Budgets(count, verdict) => budget::objection(count, verdict, findings),
        Cause::TooFewSamples(count) => format!(
            "{} {} too few samples to tell",
            counted(count, "percentile"),
            number(count, "has", "have")
        ),
        Cause::Loss => "results were unreadable or cut short".into(),
        Cause::NothingMeasured => "no benchmark was measured in both runs".into(),
        Cause::NothingJudged => "no benchmark could be judged, as no metric has a known direction".into(),
        Cause::NoTimes => "the times are zero, so the benchmarks did not run".into(),
        Cause::InCell(ref cell, ref inner) if **inner == Cause::Suite => {
            format!("the suite as a whole is worse on {cell}")
        }
        Cause::InCell(ref cell, ref inner) => format!("on {cell}, {}", cause(inner, comparison, findings)),
        Cause::LeftOut(ref left_out) => {
            format!("{}, which --fail-on leaves out", cause(left_out, comparison, findings))
        }
        Cause::Missing { cases, of } => {
            format!(
                "{} {} {}",
                share_of(cases, of, "benchmark"),
                number(cases, "is", "are"),
                absence(comparison)
            )
        }
        Cause::MissingFiles(ref paths) => format!("the new run has no results for {}", listed(paths, 3)),
        Cause::BaselineLoss => "part of the baseline was lost".into(),
        Cause::NotUnderstood(ref files) => {
            format!(
                "{} {} like results but {} not fully understood",
                listed(files, 2),
                number(files.len(), "looks", "look"),
                number(files.len(), "was", "were")
            )
        }
        Cause::UnevenReplicates => "some repeats of the new run lack benchmarks that others have".into(),
        Cause::Copy => "the new run is a copy of its baseline".into(),
        Cause::Disturbed
            if comparison.and_then(|it| it.disturbance.as_ref()).is_some_and(|it| it.is_new_machine) =>
        {
            "the run comes from a new kind of machine".into()
        }
        Cause::Disturbed => "the machine did not behave as usual".into(),
        Cause::OtherHardware => "the runs come from different hardware".into(),
        Cause::OtherWork => "the two runs did not measure some benchmarks alike".into(),
        Cause::Tail(count) => cases(count, "has many far slower samples", "have many far slower samples"),
        Cause::ZeroTime(count) => cases(count, "took no time at all", "took no time at all"),
        Cause::MovedUnjudged(ref metrics) => format!(
            "{} changed by over 2× and {} no known direction",
            listed(metrics, 3),
            number(metrics.len(), "has", "have")
        ),
        Cause::Unproven(count) => {
            cases(count, "looks much worse, but is not proven so", "look much worse, but are not proven so")
        }
        Cause::TooNoisy { cases, of } => {
            format!("{} {} too noisy to tell", share_of(cases, of, "benchmark"), number(cases, "is", "are"))
        }
        // The counts are of the leading metric, which some benchmarks may lack.
        Cause::SingleValues { cases, of } if cases == of => {
            "each benchmark was measured only once, which cannot tell a change from noise".into()
        }
        Cause::SingleValues { cases, of } => {
            format!(
                "{} {} measured only once, which cannot tell a change from noise",
                share_of(cases, of, "benchmark"),
                number(cases, "was", "were")
            )
        }
    }
}
