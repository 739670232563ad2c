//! The report's warnings: the runs' own, and those about weak evidence and ineffective settings.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::evidence::method;
use super::values::Column;
use super::verdict::is_significant;
use crate::display::{count, counted, listed, quoted_list, share_of};
use crate::model::{
    Comparison, Correction, Evidence, Finding, Reason, Replicate, RunInfo, Sampling, Settings, TIME, Test,
    Warning, count_benchmarks,
};
use crate::stats::significance::least_p_value;

/// The code of the warning that too few samples were taken.
const UNDERPOWERED: &str = "underpowered";

/// The runs' own warnings, each naming its run. A condition that every run shares is given once.
pub fn of_runs(columns: &[Column]) -> Vec<Warning> {
    /// These concern how a run was made, so the file that revealed them does not matter.
    const CONDITIONS: &[&str] = &["cpu-scaling", "debug-build", "debugger", "not-forked"];
    fn condition(warning: &Warning) -> Option<&str> {
        CONDITIONS.contains(&warning.code).then_some(&warning.message)
    }
    let runs = Vec::from_iter(columns.iter().map(|column| &column.run));
    let conditions: Vec<FxHashSet<&str>> =
        runs.iter().map(|run| run.warnings.iter().filter_map(condition).collect()).collect();
    let mut shared = conditions.get(1).cloned().unwrap_or_default();
    shared.retain(|message| conditions.iter().all(|of_run| of_run.contains(message)));
    let is_shared = |message: &&str| shared.contains(message);
    let mut given = FxHashSet::default();
    let all = runs.iter().flat_map(|run| run.warnings.iter().map(move |warning| (run, warning)));
    all.filter_map(|(run, warning)| match condition(warning).filter(is_shared) {
        Some(message) => given.insert(message).then(|| Warning { run: None, file: None, ..warning.clone() }),
        None => Some(warning.clone().run(&run.info.label)),
    })
    .collect()
}

/// `single-process` and `single-value`, each once for the whole report, and `zero-time`.
pub fn about_evidence(comparisons: &[Comparison], columns: &[Column], settings: &Settings) -> Vec<Warning> {
    let runs = || columns.iter().map(|column| &column.run.info);
    let cases = comparisons.iter().flat_map(|comparison| &comparison.cases);
    let judged = cases.filter(|case| case.verdict.is_judged() && settings.test != Test::None);
    let with = |evidence| judged.clone().filter(|case| case.evidence == evidence).count();
    let (summaries, lone) = (with(Evidence::Summary), with(Evidence::None));
    let provisional = with(Evidence::Samples) + summaries;
    // Empty where it is true of all.
    let extent = |kinds: &[Evidence]| {
        let some = count_benchmarks(judged.clone().filter(|case| kinds.contains(&case.evidence)));
        let all = count_benchmarks(judged.clone());
        if some == all { String::new() } else { format!(" for {}", share_of(some, all, "benchmark")) }
    };

    let mut warnings = Vec::new();
    if provisional > 0 {
        let message = format!(
            "Each version ran only once{}. Two runs of one build often differ, so noise may pass for a change.",
            extent(&[Evidence::Samples, Evidence::Summary])
        );
        let mut hint = "Run each version several times, into run-1/, run-2/, …, or pass earlier runs with \
                        `--history`."
            .to_owned();
        match sampling_flags(runs()) {
            Some(flags)
                if runs().flat_map(|run| &run.sampling).any(|it| matches!(it, Sampling::Processes(_))) =>
            {
                hint += &format!(" The harness can repeat itself with {flags}.");
            }
            Some(flags) if summaries > 0 => hint += &format!(" For raw samples, use {flags}."),
            _ => {}
        }
        warnings.push(Warning::caution("single-process", message).hint(hint));
    }
    if lone > 0 {
        let metrics = |is_lone: bool| {
            let cases = judged.clone().filter(|case| (case.evidence == Evidence::None) == is_lone);
            IndexSet::<_>::from_iter(cases.map(|case| &case.metric))
        };
        let (untested, tested) = (metrics(true), metrics(false));
        let which =
            if tested.is_subset(&untested) { String::new() } else { format!(" of {}", listed(untested, 3)) };
        let message = format!(
            "Each version has only one value{which}{}, so a change{} cannot be proven or ruled out.",
            extent(&[Evidence::None]),
            if tested.is_empty() { "" } else { " there" }
        );
        let repeat =
            sampling_flags(runs()).map_or("Repeat each benchmark".into(), |flags| format!("Use {flags}"));
        let hint = format!("{repeat} to get samples, or pass earlier runs with `--history`.");
        warnings.push(Warning::caution("single-value", message).hint(hint));
    }
    warnings.extend(
        comparisons.iter().filter_map(|it| vanished_times(it, &columns[it.candidate].run.info.label)),
    );
    warnings
}

/// Whether a warning only says how far to trust the verdicts.
pub fn concerns_verdicts(warning: &Warning) -> bool {
    [UNDERPOWERED, "single-process", "single-value"].contains(&warning.code)
}

/// A time that falls to zero is most often that of a benchmark that did not run.
fn vanished_times(comparison: &Comparison, label: &str) -> Option<Warning> {
    let has_vanished = |case: &&Finding| case.reason == Some(Reason::ZeroTime);
    let names = quoted_list(comparison.cases.iter().filter(has_vanished).map(|case| &case.name), 3);
    let hint = "Check that the benchmark still does its work, and that the timer can resolve it.";
    let message = format!("The time of {names} fell to zero in {label}.");
    (!names.is_empty()).then(|| Warning::caution("zero-time", message).hint(hint).run(label))
}

/// The harnesses' flags for repeating, as a phrase.
fn sampling_flags<'a>(runs: impl Iterator<Item = &'a RunInfo>) -> Option<String> {
    let flags: IndexSet<Sampling> = runs.flat_map(|run| run.sampling.iter().copied()).collect();
    let quoted =
        flags.into_iter().map(|(Sampling::Samples(flag) | Sampling::Processes(flag))| format!("`{flag}`"));
    Some(quoted.collect::<Vec<_>>().join(" or ")).filter(|phrase| !phrase.is_empty())
}

/// Warns where a rank test found nothing in one metric, and could not have found a lone change of any size.
pub fn underpowered(family: &[&Finding], run: &RunInfo, settings: &Settings) -> Option<Warning> {
    /// Samples of this size reach any level that a real suite asks for.
    const AMPLE: usize = 200;
    let test = if settings.test == Test::Moods { Test::Moods } else { Test::Mwu };
    let ranked = family.iter().filter(|case| case.test == Some(method(test)) && case.verdict.is_judged());
    if ranked.clone().any(|case| case.q.is_some_and(|q| is_significant(q, settings))) {
        return None;
    }
    let best = ranked.max_by_key(|Finding { sizes: [n, m], .. }| (*n.min(m), *n.max(m)))?;
    let tested = family.iter().filter(|case| case.q.is_some()).count();
    let rivals = if settings.correction == Correction::None { 1 } else { tested };
    let reaches = |n: usize, m: usize| {
        let least = least_p_value(test, n.min(AMPLE), m.min(AMPLE), settings.procedure.exact_rule);
        is_significant(least * rivals as f64, settings)
    };
    let [n, m] = best.sizes;
    if reaches(n, m) {
        return None;
    }
    let needed = (2..AMPLE).find(|&size| reaches(size, size)).unwrap_or(AMPLE);
    let noun = if best.evidence == Evidence::Replicates { "run" } else { "sample" };
    let sizes =
        if n == m { format!("{} of each version", counted(n, noun)) } else { format!("{n} and {m} {noun}s") };
    let what = if &*best.metric == TIME { "a change".into() } else { format!("a change in {}", best.metric) };
    let among = if rivals > 1 { format!(" in one of {} benchmarks", count(rivals)) } else { String::new() };
    let message =
        format!("With {sizes}, {what}{among} cannot be proven, however large it is; that takes {needed}.");
    let hint = match sampling_flags([run].into_iter()).filter(|_| noun == "sample") {
        Some(flags) => format!("Take at least {needed} samples of each version, as with {flags}."),
        None => format!("Take at least {needed} {noun}s of each version."),
    };
    Some(Warning::caution(UNDERPOWERED, message).hint(hint).run(&run.label))
}

/// Warns of a warm-up that outlasts the samples, of directions given to nothing, and of those still wanted.
pub fn about_settings(columns: &[Column], settings: &Settings) -> Vec<Warning> {
    let cases = columns.iter().flat_map(|column| &column.run.cases);
    let mut warnings = Vec::new();

    let is_used_up = |replicate: &Replicate| (1..=settings.warmup).contains(&replicate.samples().len());
    let short: IndexSet<_> = cases
        .clone()
        .filter(|case| case.statistic.is_none() && case.replicates().iter().any(is_used_up))
        .map(|case| &case.name)
        .collect();
    if !short.is_empty() {
        let message = format!(
            "A warm-up of {} would leave nothing of {}, so the last sample of each run was kept.",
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
    let asks_for_unit = columns.iter().flat_map(|it| &it.run.warnings).any(|it| it.code == "no-unit");
    let open = cases
        .filter(|it| it.wants_direction && it.better.is_none() && !(asks_for_unit && it.unit.is_empty()));
    let open = Vec::from_iter(IndexSet::<_>::from_iter(open.map(|case| &case.metric)));
    if !open.is_empty() {
        let message = format!("Nothing says which way is better in {}.", listed(&open, 4));
        let hint = "To judge such a metric, give its direction, as in --better METRIC=lower.";
        warnings.push(Warning::note("no-direction", message).hint(hint));
    }
    warnings
}
