//! The rule that made a decision, and what to do about it.

use super::{Benchmarks, State};
use crate::display::plain;
use crate::judge::verdict::SUSPECT_ESTIMATE;
use crate::model::{Cause, Decision, Evidence, Findings, Gate, Verdict};

/// Why the check passes or fails.
pub fn rule(gate: &Gate, benchmarks: &Benchmarks, findings: &Findings) -> String {
    let settings = &findings.settings;
    let worst = benchmarks.with(State::Worse).first();
    let threshold = match worst.map_or(settings.threshold, |it| it.case.threshold) {
        0.0 => "any amount".into(),
        own if own == settings.threshold && settings.rules.is_empty() => format!("{}% or more", plain(own)),
        own if worst.is_some() => format!("its threshold or more ({}% for the worst)", plain(own)),
        _ => "its threshold or more".into(),
    };
    let fails_when = |condition: &str| format!("The check fails when {condition}.");
    let Some(objection) = gate.objections.first() else {
        return match [State::Open, State::Drifting].into_iter().find(|&it| !benchmarks.with(it).is_empty()) {
            Some(State::Open) => {
                "A regression fails the job once, when it is new; with `--fail-on +open`, until it is settled.".into()
            }
            Some(State::Drifting) => "A drift fails the check only with `--fail-on +drifting`.".into(),
            _ => format!("The check passes: nothing unexpected is proven worse by {threshold}."),
        };
    };
    match objection.cause.anywhere() {
        Cause::Cases(_, Verdict::Regressed) => {
            fails_when(&format!("a benchmark is proven worse by {threshold}"))
        }
        Cause::Cases(_, Verdict::Suspect) => {
            fails_when("a benchmark is far worse, even with too few runs to prove it")
        }
        Cause::Suite => fails_when("the whole suite is worse, even if no single benchmark is proven so"),
        _ if gate.decision == Decision::Broken => {
            fails_when("benchmarks do not run properly, as a slowdown could hide there")
        }
        _ if gate.decision == Decision::Fail => fails_when("this happens, as its settings ask"),
        _ if gate.passed => {
            "This run cannot vouch for the build. The check passed only because `--strict` is off.".into()
        }
        _ => "This run cannot vouch for the build, which fails the check under `--strict`.".into(),
    }
}

/// What the reader should do. `place` says where the worst regression began, if that is known.
pub fn next_step(gate: &Gate, benchmarks: &Benchmarks, is_provisional: bool, place: Option<&str>) -> String {
    const REPEAT: &str = "Run each version 5 times, taking turns";
    let has = |state| !benchmarks.with(state).is_empty();
    let look = place.map(|place| format!(" Look for the cause in {place}.")).unwrap_or_default();
    let is_partial = gate.objections.iter().any(|it| matches!(it.cause, Cause::MissingFiles(_)));
    let rest = match (has(State::Failed) && (has(State::Worse) || has(State::ProbablyWorse)), is_partial) {
        (true, true) => " Fix the benchmarks that failed and run what is missing, too.",
        (true, false) => " Fix the benchmarks that failed, too.",
        (false, true) => " Run what is missing, too.",
        (false, false) => "",
    };
    let fix = || format!("Do not ship until each regression is fixed or accepted.{look}{rest}");
    let is_unsound = |cause: &Cause| matches!(cause, Cause::Disturbed | Cause::OtherHardware);
    let Some(objection) = gate.objections.first() else {
        return match () {
            _ if has(State::Open) => fix(),
            _ if has(State::Drifting) => {
                "You can ship. Have someone look into the drift before it grows.".into()
            }
            _ if has(State::Missing) => {
                "You can ship, if the missing benchmarks were removed on purpose.".into()
            }
            _ => "Nothing: you can ship.".into(),
        };
    };
    let mut evidence = benchmarks.all().iter().map(|it| it.case.evidence);
    let is_repeated = evidence.any(|it| matches!(it, Evidence::Replicates | Evidence::History));
    let step = match objection.cause.anywhere() {
        Cause::Cases(_, Verdict::Regressed) if is_provisional => {
            let is_slight =
                benchmarks.with(State::Worse).iter().all(|it| it.distance() < SUSPECT_ESTIMATE.ln());
            let why = if is_slight { ": two runs of one build can differ this much" } else { "" };
            return format!("Do not ship yet. {REPEAT}, and fix what is still worse{why}.{rest}");
        }
        Cause::Cases(_, Verdict::Regressed) | Cause::Suite
            if gate.objections.iter().any(|it| is_unsound(it.cause.anywhere())) =>
        {
            "Rerun both versions on one quiet machine, and fix what is still worse"
        }
        Cause::Cases(_, Verdict::Regressed) | Cause::Open(_) | Cause::LeftOut(_) => return fix(),
        Cause::Suite => {
            return format!(
                "Do not ship. Rerun to rule out the machine, then look for a cause that all share.{look}"
            );
        }
        Cause::Cases(_, Verdict::Failed) => "Fix the benchmarks that failed, and rerun",
        Cause::Loss | Cause::BaselineLoss | Cause::UnevenReplicates => {
            "Find out why the run stopped or its files are damaged, and rerun"
        }
        Cause::NoTimes | Cause::ZeroTime(_) | Cause::NothingMeasured => {
            "Check that the benchmarks still do their work, and rerun"
        }
        Cause::MovedUnjudged(metrics) => {
            &format!("Say which way is better, as in `--better {}=lower`", metrics[0])
        }
        Cause::NothingJudged => "Say which way is better, as in `--better METRIC=higher`",
        Cause::Missing { .. } | Cause::MissingFiles(_) => {
            "Run what is missing, unless it was removed on purpose"
        }
        Cause::NotUnderstood(_) => "Follow the warning about the file, or move it out of the run",
        Cause::Copy => "Check that the job measured the new build, and rerun",
        Cause::Disturbed => "Rerun, if possible on the usual machine",
        Cause::OtherHardware => "Run both versions on one machine",
        Cause::OtherWork => "Rerun the baseline with the present benchmarks",
        Cause::TooFewSamples(_) => "Take more samples, or ask for a percentile nearer the median",
        Cause::Tail(_) => "Find out why some samples became slow; `--stat p99` judges them",
        Cause::Cases(_, Verdict::Suspect) | Cause::Unproven(_) | Cause::TooNoisy { .. } if is_repeated => {
            "Rerun on a quieter machine, or with more runs"
        }
        Cause::Cases(_, Verdict::Suspect)
        | Cause::Unproven(_)
        | Cause::TooNoisy { .. }
        | Cause::SingleValues { .. } => REPEAT,
        _ => "Settle what the headline names",
    };
    match gate.decision {
        _ if gate.decision == Decision::Doubtful && has(State::Open) => format!("{} {step}.", fix()),
        Decision::Doubtful => format!("Do not ship on this run alone. {step}."),
        Decision::Fail => format!("Do not ship yet. {step}.{rest}"),
        _ => format!("Do not ship yet. {step}."),
    }
}
