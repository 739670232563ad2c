//! The change points that begin in one run, with what else changed then.

use super::standing::Subject;
use crate::display::shortened;
use crate::judge::plan::NumberedRun;
use crate::model::{Change, Event, RunInfo, is_fleeting};

/// Every change point and the events that they form, newest first and then worst first.
pub fn gather(subjects: &[Subject], runs: &[&NumberedRun]) -> (Vec<Change>, Vec<Event>) {
    let mut steps = Vec::new();
    for subject in subjects {
        let is_judged = subject.series.case.better.is_some();
        steps.extend(
            subject.changes().map(|(run, cost, change)| (run, if is_judged { cost } else { 0.0 }, change)),
        );
    }
    steps.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));

    let (mut events, mut start) = (Vec::new(), 0);
    for together in steps.chunk_by(|a, b| a.0 == b.0) {
        let run = &runs[together[0].0].run.info;
        let before = runs[..together[0].0].iter().rfind(|it| !it.run.cases.is_empty()).map(|it| &it.run.info);
        events.push(Event {
            run: run.label.clone(),
            regressed: together.iter().filter(|(_, cost, _)| *cost > 0.0).count(),
            improved: together.iter().filter(|(_, cost, _)| *cost < 0.0).count(),
            commits: before.and_then(|before| commits(before, run)),
            spec_changes: before.map(|before| spec_changes(before, run)).unwrap_or_default(),
            changes: (start..start + together.len()).collect(),
        });
        start += together.len();
    }
    (steps.into_iter().map(|(.., change)| change).collect(), events)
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
