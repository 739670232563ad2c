//! The change points that begin in one run, with what else changed then.

use indexmap::IndexMap;

use super::standing::Subject;
use crate::display::shortened;
use crate::judge::plan::NumberedRun;
use crate::model::{Change, Comparison, Event, RunInfo, Verdict, is_fleeting};
use crate::order::Sort;

/// Every change point and the events that they form, newest first and then worst first.
pub fn gather(subjects: &[Subject], runs: &[&NumberedRun]) -> (Vec<Change>, Vec<Event>) {
    let mut steps = Vec::new();
    for subject in subjects {
        let is_judged = subject.series.case.better.is_some();
        steps.extend(
            subject.changes().map(|(run, cost, change)| (run, if is_judged { cost } else { 0.0 }, change)),
        );
    }
    steps.order_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));

    let (mut events, mut start) = (Vec::new(), 0);
    for together in steps.chunk_by(|a, b| a.0 == b.0) {
        events.push(Event {
            regressed: together.iter().filter(|(_, cost, _)| *cost > 0.0).count(),
            improved: together.iter().filter(|(_, cost, _)| *cost < 0.0).count(),
            changes: (start..start + together.len()).collect(),
            ..event(runs, together[0].0)
        });
        start += together.len();
    }
    (steps.into_iter().map(|(.., change)| change).collect(), events)
}

/// The newest run's findings by the run in which they began, the one with the worst first.
pub fn alerts(comparison: &Comparison, runs: &[&NumberedRun]) -> Vec<Event> {
    let mut together = IndexMap::<&str, Vec<Verdict>>::new();
    for case in comparison.ranked(|_| true) {
        case.since.iter().for_each(|since| together.entry(since).or_default().push(case.verdict));
    }
    comparison
        .suite
        .iter()
        .flat_map(|suite| &suite.since)
        .for_each(|since| _ = together.entry(since).or_default());
    let alert = |(since, verdicts): (&str, Vec<Verdict>)| {
        let regressed = verdicts.iter().filter(|verdict| verdict.is_worse()).count();
        let at = runs.iter().rposition(|it| it.run.info.label == since)?;
        Some(Event { regressed, improved: verdicts.len() - regressed, ..event(runs, at) })
    };
    together.into_iter().filter_map(alert).collect()
}

/// What came with the run at a position.
fn event(runs: &[&NumberedRun], at: usize) -> Event {
    let run = &runs[at].run.info;
    let before = runs[..at].iter().rfind(|it| !it.run.cases.is_empty()).map(|it| &it.run.info);
    Event {
        run: run.label.clone(),
        commits: before.and_then(|before| commits(before, run)),
        spec_changes: before.map(|before| spec_changes(before, run)).unwrap_or_default(),
        ..Event::default()
    }
}

/// A range that `git log` takes; none if the commit did not change.
fn commits(before: &RunInfo, after: &RunInfo) -> Option<String> {
    let (from, to) = before.commit.as_deref().zip(after.commit.as_deref()).filter(|(from, to)| from != to)?;
    Some(format!("{}..{}", abbreviated(from), abbreviated(to)))
}

/// A full hash is cut to ten digits; a tag or a short hash stays whole.
fn abbreviated(commit: &str) -> &str {
    let is_full_hash = commit.len() >= 40 && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
    if is_full_hash { &commit[..10] } else { commit }
}

fn spec_changes(before: &RunInfo, after: &RunInfo) -> Vec<String> {
    let lines = after.specs.iter().flat_map(|(section, lines)| lines.iter().map(move |line| (section, line)));
    let change = |(section, (key, new)): (&String, (&String, &String))| {
        let old = before.specs.get(section)?.get(key)?;
        let is_commit = after.commit.as_ref() == Some(new);
        (old != new && !is_fleeting(key) && !is_commit)
            .then(|| format!("{key} {} → {}", shortened(old, 48), shortened(new, 48)))
    };
    lines.filter_map(change).collect()
}
