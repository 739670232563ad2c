//! Why a run in which nothing is proven worse may still not vouch for the build.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::verdict::{LARGE, NOTABLE, limit};
use super::{acceptance, counterparts, percentiles, unjudged};
use crate::model::{
    Cause, Comparison, Evidence, Finding, Findings, Measurement, Method, Name, Origin, Reason, Settings,
    Severity, SpecLine, Verdict, Warning, count_benchmarks, is_hardware, is_host_name,
};

/// The codes of the warnings about a file that looks like results and was not read.
const NOT_UNDERSTOOD: &[&str] =
    &["unrecognised", "unclear-table", "console-output", "reader-unmatched", "too-large"];

/// The doubts about how a comparison's two runs were made and read.
pub fn of_runs(comparison: &Comparison, findings: &Findings) -> Vec<Cause> {
    let unread = unread_files(&comparison.runs(), findings);
    let missing = missing_files(comparison, findings);
    let is_uneven = findings.warnings_of(comparison.candidate).any(|it| it.code == "uneven-replicates");
    // A history knows its kinds of machine, and runners change their names.
    let is_other = |line: &SpecLine| {
        let [before, after] = comparison.runs().map(|run| line.values[run].as_ref());
        line.differs
            && is_hardware(&line.key)
            && !is_host_name(&line.key)
            && before.zip(after).is_some_and(|(a, b)| a != b)
    };
    let is_unlike = |it: &Warning| it.severity == Severity::Caution && counterparts::CODES.contains(&it.code);
    let doubts = [
        (!missing.is_empty(), Cause::MissingFiles(missing)),
        (
            findings.warnings_of(comparison.baseline).any(|it| it.severity == Severity::Loss),
            Cause::BaselineLoss,
        ),
        (!unread.is_empty(), Cause::NotUnderstood(unread)),
        (comparison.is_copy, Cause::Copy),
        (comparison.disturbance.is_some(), Cause::Disturbed),
        (findings.history.is_none() && findings.spec_lines.iter().any(is_other), Cause::OtherHardware),
        (is_uneven, Cause::UnevenReplicates),
        (findings.warnings_of(comparison.candidate).any(is_unlike), Cause::OtherWork),
    ];
    doubts.into_iter().filter_map(|(applies, cause)| applies.then_some(cause)).collect()
}

/// The same for a run that is held against no other.
pub fn of_lone_run(findings: &Findings) -> Vec<Cause> {
    let unread = unread_files(&[0], findings);
    let is_uneven = findings.warnings_of(0).any(|it| it.code == "uneven-replicates");
    let doubts = [(!unread.is_empty(), Cause::NotUnderstood(unread)), (is_uneven, Cause::UnevenReplicates)];
    doubts.into_iter().filter_map(|(applies, cause)| applies.then_some(cause)).collect()
}

fn unread_files(runs: &[usize], findings: &Findings) -> Vec<String> {
    let warnings = runs.iter().flat_map(|&run| findings.warnings_of(run));
    let unread = warnings.filter(|it| it.severity == Severity::Caution && NOT_UNDERSTOOD.contains(&it.code));
    Vec::from_iter(IndexSet::<String>::from_iter(unread.filter_map(|warning| warning.file.clone())))
}

/// The doubts about what some cases show.
pub fn of_cases(cases: &[&Finding], findings: &Findings) -> Vec<Cause> {
    let count = |is_counted: &dyn Fn(&Finding) -> bool| cases.iter().filter(|case| is_counted(case)).count();
    let benchmarks = |is_counted: &dyn Fn(&Finding) -> bool| {
        count_benchmarks(cases.iter().copied().filter(|case| is_counted(case)))
    };
    let missing = benchmarks(&is_gone);
    let known = if missing > 0 { benchmarks(&|case| case.baseline.is_some()) } else { 0 };
    // A tail is no mere doubt where a percentile shows it, whether that fails the check or is accepted.
    let shown = cases.iter().filter(|case| case.verdict.is_worse() && case.test == Some(Method::Fisher));
    let shown = IndexSet::<_>::from_iter(shown.map(|case| [&case.group, &case.name]));
    let tails = benchmarks(&|case| {
        matches!(case.reason, Some(Reason::Tail { .. })) && !shown.contains(&[&case.group, &case.name])
    });
    let zeros = count(&|case| case.reason == Some(Reason::ZeroTime));

    let unproven = benchmarks(&|case| is_unproven(case, &findings.settings));
    let is_short = |case: &Measurement| percentiles::shortfall(case, &findings.settings).is_some();
    let short = count(&|case| {
        case.verdict == Verdict::Inconclusive
            && case.test == Some(Method::Fisher)
            && findings.measurements(findings.row(case)).any(is_short)
    });
    let leads = |case: &Finding| case.metric == findings.metric && case.verdict.is_judged();
    let could_hide = |case: &Finding| leads(case) && is_too_noisy(case);
    let (of, hiding) = (count(&leads), count(&could_hide));
    let untested = count(&|case| could_hide(case) && case.evidence == Evidence::None);
    let lone = count(&|case| leads(case) && case.evidence == Evidence::None);
    let moved = unjudged::moved(cases, findings);
    let doubts = [
        (10 * missing > known, Cause::Missing { cases: missing, of: known }),
        (tails > 0, Cause::Tail(tails)),
        (zeros > 0, Cause::ZeroTime(zeros)),
        (short > 0, Cause::TooFewSamples(short)),
        (unproven > 0, Cause::Unproven(unproven)),
        (!moved.is_empty(), Cause::MovedUnjudged(moved)),
        match 2 * untested > hiding {
            true => (2 * hiding > of, Cause::SingleValues { cases: lone, of }),
            false => (2 * hiding > of, Cause::TooNoisy { cases: hiding, of }),
        },
    ];
    doubts.into_iter().filter_map(|(applies, cause)| applies.then_some(cause)).collect()
}

/// Whether a case looks much worse, though the evidence proves nothing.
pub fn is_unproven(case: &Finding, settings: &Settings) -> bool {
    // Among a night's many cases some always stray, and the next nights settle them.
    let factor = if case.evidence == Evidence::History { LARGE } else { NOTABLE };
    case.verdict == Verdict::Inconclusive
        && case.high.is_some_and(|high| is_beyond(high, factor, case))
        && !acceptance::covers(case, settings)
}

/// Whether a large slowdown could hide in a case.
pub fn is_too_noisy(case: &Finding) -> bool {
    case.verdict == Verdict::Inconclusive && case.low.is_none_or(|low| is_beyond(low, LARGE, case))
}

/// Whether a speedup is a slowdown by more than a factor, and by more than the case's threshold.
fn is_beyond(speedup: f64, factor: f64, case: &Finding) -> bool {
    -speedup.ln() > factor.ln().max(limit(case.threshold))
}

/// The baseline measured it, and the candidate did not try.
fn is_gone(case: &Finding) -> bool {
    case.baseline.is_some() && matches!(case.verdict, Verdict::Removed | Verdict::Skipped)
}

/// The outermost folders, and the files, of which the candidate has no case at all.
///
/// One with a single benchmark is only that benchmark, since some harnesses give each a file.
fn missing_files(comparison: &Comparison, findings: &Findings) -> Vec<String> {
    if !comparison.cases.iter().any(is_gone) {
        return Vec::new();
    }
    let mut files: IndexMap<&Origin, Vec<(&Measurement, bool)>, FxBuildHasher> = IndexMap::default();
    for case in comparison.cases.iter().filter(|case| case.baseline.is_some()) {
        let Some(before) = findings.measurement(findings.row(case), comparison.baseline) else { continue };
        before
            .key
            .origin
            .iter()
            .for_each(|origin| files.entry(origin).or_default().push((before, is_gone(case))));
    }
    // For each path, whether all below it is gone, and the benchmarks there.
    let mut paths: IndexMap<Vec<&str>, (bool, IndexSet<&Name>)> = IndexMap::new();
    for (origin, cases) in &files {
        let path = Vec::from_iter(origin.folders.iter().chain([&origin.stem]).map(|part| &**part));
        let is_all_gone = cases.iter().all(|(_, is_gone)| *is_gone);
        for length in 1..=path.len() {
            let (is_gone, names) = paths.entry(path[..length].into()).or_insert((true, IndexSet::new()));
            *is_gone &= is_all_gone;
            names.extend(cases.iter().filter(|_| is_all_gone).map(|(case, _)| &case.name));
        }
    }
    let remaining =
        IndexSet::<&Name>::from_iter(comparison.cases.iter().filter(|it| it.is_paired()).map(|it| &it.name));
    // A benchmark that other folders still have shows the missing one to be a platform.
    let counts =
        |names: &IndexSet<&Name>| names.len() > 1 || names.iter().any(|name| remaining.contains(name));
    let is_missing =
        |path: &[&str]| paths.get(path).is_some_and(|(is_gone, names)| *is_gone && counts(names));
    let outermost = paths.keys().filter(|path| is_missing(path) && !is_missing(&path[..path.len() - 1]));
    outermost.map(|path| path.join("/")).collect()
}
