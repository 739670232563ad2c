//! What moved in a history before its newest run.

use super::names::Names;
use super::{Kind, Listing};
use crate::model::{Event, Report, Standing, Verdict, display};

/// The regressions that are still open, the drifting and the recovered cases, and the events.
pub fn earlier(report: &Report, limit: usize) -> Vec<Listing> {
    let Some(history) = &report.history else { return Vec::new() };
    let names = Names::of(report);
    let tables = [
        standings(("Still open", Verdict::Regressed), &report.open, &names, limit),
        standings(("Drifting", Verdict::Inconclusive), &history.drifting, &names, limit),
        standings(("Recovered", Verdict::Unchanged), &history.recovered, &names, limit),
        events(&history.events, limit),
    ];
    tables.into_iter().flatten().collect()
}

fn standings(
    title: (&'static str, Verdict),
    cases: &[Standing],
    names: &Names,
    limit: usize,
) -> Option<Listing> {
    let columns = [
        ("case", Kind::Name),
        ("metric", Kind::Word),
        ("before", Kind::Value),
        ("after", Kind::Value),
        ("change", Kind::Change),
        ("since", Kind::Word),
        ("until", Kind::Word),
    ];
    Listing::new(title, columns, cases, limit, |Standing { change, unit, before, now, recovered, .. }| {
        [
            names.case((&change.name, &change.label), (&change.group, &change.group_title)),
            names.metric(&change.metric),
            display::value(*before, unit),
            display::value(*now, unit),
            change.speedup.map_or_else(String::new, |speedup| display::change(speedup, &change.metric, unit)),
            change.run.clone(),
            recovered.clone().unwrap_or_default(),
        ]
    })
}

fn events(events: &[Event], limit: usize) -> Option<Listing> {
    let columns = [
        ("run", Kind::Name),
        ("regressed", Kind::Value),
        ("improved", Kind::Value),
        ("commits", Kind::Word),
        ("specifications", Kind::Remark),
    ];
    Listing::new(("Events", Verdict::Unjudged), columns, events, limit, |event| {
        [
            event.run.clone(),
            display::count(event.regressed),
            display::count(event.improved),
            event.commits.clone().unwrap_or_default(),
            event.spec_changes.join("; "),
        ]
    })
}
