//! What a history shows: open, recovered and drifting cases, events and noise.

use serde_json::{Value, json};

use super::Material;
use super::summary::HIGHLIGHTS;
use super::table::{self, Kind, Row, Table};
use crate::model::{Change, Event, Standing, Subject, display};

pub fn section(material: &Material) -> Value {
    const MOST_EVENTS: usize = 60;
    let report = material.report;
    let Some(history) = &report.history else { return Value::Null };
    let lists = standings(material, |wanted| material.allowance(wanted));
    let events = history.events.iter().take(material.allowance(history.events.len()).min(MOST_EVENTS));
    let rows = Vec::from_iter(events.map(|event| event_row(material, event)));
    let columns = [("Regressed", Kind::Value), ("Improved", Kind::Value)];
    let events = Table::new("Events, newest first", &columns, rows).out_of(history.events.len());
    let disturbed = history.runs.iter().filter(|run| run.disturbed).map(|run| table::name(&run.label));
    json!({
        "runs": display::counted(history.runs.len(), "run"),
        "first": history.runs.first().map(|run| table::name(&run.label)),
        "last": history.runs.last().map(|run| table::name(&run.label)),
        "disturbed": disturbed.collect::<Vec<_>>(),
        "sentence": table::sentence(&history.sentence),
        "tables": lists.into_iter().chain([events]).filter_map(Table::if_any).collect::<Vec<_>>(),
        "heat_map": material.figures(Subject::HeatMap),
        "tracks": material.figures(Subject::Tracks),
        "noise": material.figures(Subject::Noise),
    })
}

/// What page one shows of the history: the open regressions and the drift.
pub fn highlights(material: &Material) -> impl Iterator<Item = Table> {
    standings(material, |_| HIGHLIGHTS).into_iter().take(2)
}

fn standings(material: &Material, limit: impl Fn(usize) -> usize) -> Vec<Table> {
    let Some(history) = &material.report.history else { return Vec::new() };
    let list = |title, tone, when, standings: &[Standing]| {
        let rows =
            standings.iter().take(limit(standings.len())).map(|standing| standing_row(material, standing));
        let columns =
            [("Before", Kind::Value), ("After", Kind::Value), ("Change", Kind::Change), (when, Kind::Text)];
        Table::new(title, &columns, rows).toned(tone).out_of(standings.len())
    };
    vec![
        list("Still open from earlier runs", "regressed", "Since", &material.report.open),
        list("Drifting", "unchanged", "Since", &history.drifting),
        list("Recovered", "unchanged", "From and until", &history.recovered),
    ]
}

fn standing_row(material: &Material, standing: &Standing) -> Row {
    let Standing { change, unit, before, now, recovered } = standing;
    let tone = match (recovered, change.speedup) {
        (Some(_), _) => "unchanged",
        (None, Some(speedup)) if speedup > 1.0 => "improved",
        _ => "regressed",
    };
    let run = |label: &str| display::shortened(label, 20).into_owned();
    let mut cells = Vec::from(table::value_pair(Some(*before), Some(*now), unit));
    cells.push(
        change.speedup.map_or_else(|| "–".into(), |speedup| display::change(speedup, &change.metric, unit)),
    );
    cells.push(match recovered {
        Some(until) => format!("{} to {}", run(&change.run), run(until)),
        None => run(&change.run),
    });
    let is_its_group =
        |group: &crate::model::Group| group.name == change.group && group.metric == change.metric;
    let anchor = material.report.groups.iter().position(is_its_group).and_then(|at| material.anchor(at));
    Row {
        label: change.label.to_string(),
        place: Some(place(material, change)),
        anchor,
        tone: Some(tone),
        cells,
        note: None,
    }
}

fn place(material: &Material, change: &Change) -> String {
    if change.metric == material.report.metric {
        change.group_title.clone()
    } else {
        format!("{} ({})", change.group_title, change.metric)
    }
}

fn event_row(material: &Material, event: &Event) -> Row {
    let mut facts = Vec::from_iter(event.commits.iter().map(|commits| format!("commits {commits}")));
    facts.extend(event.spec_changes.iter().cloned());
    let changes = event.changes.iter().map(|&at| &material.report.changes[at]);
    let sized = changes.filter_map(|change| Some((change, change.speedup?)));
    let largest = sized.max_by(|one, other| one.1.ln().abs().total_cmp(&other.1.ln().abs()));
    let note = largest.map(|(change, speedup)| {
        let words = display::change(speedup, &change.metric, material.report.unit(&change.metric));
        format!("Largest: {}, {}, {words}", change.label, place(material, change))
    });
    Row {
        label: event.run.clone(),
        place: (!facts.is_empty()).then(|| facts.join("; ")),
        cells: vec![display::count(event.regressed), display::count(event.improved)],
        note,
        ..Row::default()
    }
}
