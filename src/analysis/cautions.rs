//! The report's warnings: the runs' own, and those about weak evidence and ineffective settings.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::compare::Trial;
use super::evidence::exact_rule;
use super::verdict::is_significant;
use super::words::{quoted_list, share};
use crate::model::display::{count, counted};
use crate::model::{
    CaseComparison, Comparison, Correction, Evidence, Replicate, Run, Settings, TIME, Test, Verdict, Warning,
};
use crate::stats::significance::least_p_value;

/// The code of the warning that too few samples were taken.
pub const UNDERPOWERED: &str = "underpowered";

/// The sampling flags that start more processes. The others only repeat inside one.
const PROCESS_FLAGS: &[&str] = &["`-f ", "--launchCount", "--processes"];

/// The runs' own warnings, each naming its run. A condition that every run shares is given once.
pub fn of_runs(runs: &[Run]) -> Vec<Warning> {
    /// These concern how a run was made, so the file that revealed them does not matter.
    const CONDITIONS: &[&str] = &["cpu-scaling", "debug-build", "debugger", "not-forked"];
    fn condition(warning: &Warning) -> Option<&str> {
        CONDITIONS.contains(&warning.code).then_some(&warning.message)
    }
    let conditions: Vec<FxHashSet<&str>> =
        runs.iter().map(|run| run.warnings.iter().filter_map(condition).collect()).collect();
    let is_shared =
        |message: &&str| runs.len() > 1 && conditions.iter().all(|of_run| of_run.contains(message));
    let mut given = FxHashSet::default();
    let all = runs.iter().flat_map(|run| run.warnings.iter().map(move |warning| (run, warning)));
    all.filter_map(|(run, warning)| match condition(warning).filter(is_shared) {
        Some(message) => given.insert(message).then(|| Warning { run: None, file: None, ..warning.clone() }),
        None => Some(Warning { run: Some(run.label.clone()), ..warning.clone() }),
    })
    .collect()
}

/// `single-process` and `single-value`, each once for the whole report.
pub fn about_evidence(comparisons: &[Comparison], runs: &[Run]) -> Vec<Warning> {
    let cases = comparisons.iter().flat_map(|comparison| &comparison.cases);
    let judged =
        cases.filter(|case| case.baseline.and(case.candidate).is_some() && case.verdict != Verdict::Unjudged);
    let with = |evidence| judged.clone().filter(|case| case.evidence == evidence).count();
    let (all, summaries, lone) = (judged.clone().count(), with(Evidence::Summary), with(Evidence::None));
    let provisional = with(Evidence::Samples) + summaries;

    let mut warnings = Vec::new();
    if provisional > 0 {
        let message = format!(
            "One process a side measured {}, which cannot show how much two processes differ, so noise may pass \
             for a change.",
            share(provisional, all)
        );
        let mut hint =
            "Run each build several times into run-1/, run-2/, … as replicates, or pass earlier runs with \
                        `--history`."
                .to_owned();
        match sampling_flags(runs) {
            Some(flags) if PROCESS_FLAGS.iter().any(|flag| flags.contains(flag)) => {
                hint += &format!(" The harness makes replicates itself with {flags}.");
            }
            Some(flags) if summaries > 0 => hint += &format!(" For raw samples, use {flags}."),
            _ => {}
        }
        warnings.push(Warning::caution("single-process", message).hint(hint));
    }
    if lone > 0 {
        let message = format!(
            "There is only one value a side for {}, so no change there can be proven or ruled out.",
            share(lone, all)
        );
        let repeat =
            sampling_flags(runs).map_or("Repeat each benchmark".into(), |flags| format!("Use {flags}"));
        let hint = format!("{repeat} to get samples, or pass earlier runs with `--history`.");
        warnings.push(Warning::caution("single-value", message).hint(hint));
    }
    warnings
}

/// Whether a warning only says how far to trust the verdicts.
pub fn concerns_verdicts(warning: &Warning) -> bool {
    [UNDERPOWERED, "single-process", "single-value"].contains(&warning.code)
}

/// A time that falls to zero counts as an improvement, but is more often a benchmark that did not run.
pub fn vanished_times(comparison: &Comparison) -> Option<Warning> {
    let has_vanished = |case: &&CaseComparison| {
        &*case.metric == TIME && case.candidate == Some(0.0) && case.baseline > Some(0.0)
    };
    let names: Vec<_> = comparison.cases.iter().filter(has_vanished).map(|case| &case.name).collect();
    (!names.is_empty()).then(|| {
        let message = format!(
            "The time of {} fell to zero in {}.",
            quoted_list(names.into_iter(), 3),
            comparison.candidate
        );
        let hint = "Check that the benchmark still does its work, and that the timer can resolve it.";
        Warning {
            run: Some(comparison.candidate.clone()),
            ..Warning::caution("zero-time", message).hint(hint)
        }
    })
}

fn sampling_flags(runs: &[Run]) -> Option<String> {
    let flags: IndexSet<&str> = runs.iter().flat_map(|run| run.sampling_flags.iter().copied()).collect();
    let quoted = |flag: &str| if flag.starts_with('-') { format!("`{flag}`") } else { flag.to_owned() };
    (!flags.is_empty()).then(|| flags.into_iter().map(quoted).collect::<Vec<_>>().join(" or "))
}

/// Warns where a rank test found nothing in one metric, and could not have found a lone change of any size.
pub fn underpowered(family: &[&mut Trial], metric: &str, run: &Run, settings: &Settings) -> Option<Warning> {
    /// Samples of this size reach any level that a real suite asks for.
    const AMPLE: usize = 200;
    let test = if settings.test == Test::Moods { Test::Moods } else { Test::Mwu };
    let ranked =
        family.iter().filter(|trial| trial.weighing.test == Some(test.word()) && trial.case.better.is_some());
    if ranked.clone().any(|trial| trial.q.is_some_and(|q| is_significant(q, settings))) {
        return None;
    }
    let best = ranked.max_by_key(|Trial { sizes: [n, m], .. }| (*n.min(m), *n.max(m)))?;
    let tested = family.iter().filter(|trial| trial.q.is_some()).count();
    let rivals = if settings.correction == Correction::None { 1 } else { tested };
    let reaches = |n: usize, m: usize| {
        is_significant(
            least_p_value(test, n.min(AMPLE), m.min(AMPLE), exact_rule(settings)) * rivals as f64,
            settings,
        )
    };
    let [n, m] = best.sizes;
    if reaches(n, m) {
        return None;
    }
    let needed = (2..AMPLE).find(|&size| reaches(size, size)).unwrap_or(AMPLE);
    let noun = if best.weighing.evidence == Evidence::Replicates { "replicate" } else { "sample" };
    let sizes = if n == m { format!("{} a side", counted(n, noun)) } else { format!("{n} and {m} {noun}s") };
    let what = if metric == TIME { "a change".into() } else { format!("a change in {metric}") };
    let among = if rivals > 1 { format!(" in one of {} cases", count(rivals)) } else { String::new() };
    let message = format!(
        "With {sizes}, {what}{among} cannot reach significance, however large it is; {needed} a side are needed."
    );
    let hint = match sampling_flags(std::slice::from_ref(run)).filter(|_| noun == "sample") {
        Some(flags) => format!("Take at least {needed} samples a side, as with {flags}."),
        None => format!("Take at least {needed} {noun}s a side."),
    };
    Some(Warning { run: Some(run.label.clone()), ..Warning::caution(UNDERPOWERED, message).hint(hint) })
}

/// Warns of a warm-up that outlasts the samples, and of directions given to nothing.
pub fn about_settings(runs: &[Run], settings: &Settings) -> Vec<Warning> {
    let cases = runs.iter().flat_map(|run| &run.cases);
    let mut warnings = Vec::new();

    let is_used_up = |replicate: &Replicate| (1..=settings.warmup).contains(&replicate.samples().len());
    let short: IndexSet<_> = cases
        .clone()
        .filter(|case| case.replicates().iter().any(is_used_up))
        .map(|case| &case.name)
        .collect();
    if !short.is_empty() {
        let message = format!(
            "A warm-up of {} would leave nothing of {}, so the last sample of each process was kept.",
            counted(settings.warmup, "sample"),
            quoted_list(short.into_iter(), 2)
        );
        warnings.push(
            Warning::caution("warmup-too-long", message).hint("Lower `--warmup`, or take more samples."),
        );
    }
    for name in settings.better.keys() {
        if !cases.clone().any(|case| *case.metric == **name || *case.name == **name) {
            let metrics: IndexSet<_> = cases.clone().map(|case| &case.metric).collect();
            let message = format!("`--better` names `{name}`, which is not a metric of these runs.");
            let hint = format!("The metrics are {}.", quoted_list(metrics.into_iter(), 12));
            warnings.push(Warning::note("unknown-metric", message).hint(hint));
        }
    }
    warnings
}
