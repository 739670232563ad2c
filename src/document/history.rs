//! What a history shows: open, recovered and drifting cases, events and noise.

use super::Block;
use super::case_tables::Scope;
use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table};
use crate::display::{self, counted, listed, shortened};
use crate::figures::Subject;
use crate::model::{Better, Event, History, Standing, Verdict};
use crate::words;

pub fn blocks(context: &Context) -> Vec<Block> {
    const MOST_EVENTS: usize = 60;
    let Some(history) = &context.findings.history else { return Vec::new() };
    let mut tables = standings(context, |wanted| context.rows(wanted));
    let events = history.events.iter().take(context.rows(history.events.len()).min(MOST_EVENTS));
    let columns = [("Got worse", Kind::Value), ("Got better", Kind::Value)];
    let events =
        Table::new("Events, newest first", &columns, events.map(|event| event_row(context, history, event)));
    tables.push(events.of("run").out_of(history.events.len()));
    tables.retain(|table| context.medium != Medium::Glance || table.is_grave());

    // Page one shows the trend only where it has no worse news.
    let trend = context.figures(Subject::WorstTracks).next().map(|_| Subject::Trend);
    let subjects = trend.into_iter().chain([Subject::Tracks, Subject::HeatMap, Subject::Noise]);
    let figures = subjects.flat_map(|it| context.figures(it));
    [Block::paragraph(&extent(history))].into_iter().chain(Block::tables(tables)).chain(figures).collect()
}

fn extent(history: &History) -> String {
    let mut text = String::new();
    if let [first, .., last] = &history.runs[..] {
        text = format!("{}, from {} to {}. ", counted(history.runs.len(), "run"), first.label, last.label);
    }
    text += &words::history_sentence(history);
    let disturbed = listed(history.runs.iter().filter(|run| run.disturbed).map(|run| &run.label), 12);
    if disturbed.is_empty() { text } else { format!("{text} The machine was disturbed in {disturbed}.") }
}

/// The regressions that are not yet fixed, then the drifting, the accepted and the recovered cases, each
/// with `limit(wanted)` rows.
pub fn standings(context: &Context, limit: impl Fn(usize) -> usize) -> Vec<Table> {
    let Some(history) = &context.findings.history else { return Vec::new() };
    let list = |title, tone, when: &[&'static str], standings: Vec<&Standing>| {
        let rows =
            standings.iter().take(limit(standings.len())).map(|standing| standing_row(context, standing));
        let mut columns = vec![("Before", Kind::Value), ("After", Kind::Value), ("Change", Kind::Change)];
        columns.extend(when.iter().map(|&title| (title, Kind::Text)));
        Table::new(title, &columns, rows).toned(tone).out_of(standings.len())
    };
    let is_accepted = |it: &&Standing| it.accepted.is_some();
    let (accepted, open): (Vec<_>, _) = history.open.iter().partition(is_accepted);
    let (accepted_drift, drifting) = history.drifting.iter().partition(is_accepted);
    vec![
        list("Not yet fixed", Verdict::Regressed, &["Since"], open),
        list("Drifting", Verdict::Unchanged, &["Since"], drifting),
        list("Accepted", Verdict::Unchanged, &["Since"], [accepted, accepted_drift].concat()),
        list("Recovered", Verdict::Unchanged, &["From", "Until"], history.recovered.iter().collect()),
    ]
}

fn standing_row(context: &Context, standing: &Standing) -> Row {
    let Standing { change, unit, before, now, recovered, accepted, .. } = standing;
    let (settings, group) = (&context.findings.settings, &context.findings.groups[change.group_at]);
    let tone = match group.better {
        _ if recovered.is_some() || accepted.is_some() => Verdict::Unchanged,
        None => Verdict::Unchanged,
        Some(better) if (now < before) == (better == Better::Lower) => Verdict::Improved,
        Some(_) => Verdict::Regressed,
    };
    let mut cells = Vec::from(Cell::pair([Some(*before), Some(*now)], unit));
    cells.push(Cell::of(change.speedup, |speedup| display::worded(speedup, group.direction_words())));
    cells.extend([&change.run].into_iter().chain(recovered).map(|label| Cell::text(shortened(label, 20))));
    let row = context.row(&change.name, &change.label, change.group_at, Scope::Report);
    Row {
        anchor: context.track_anchor(change.group_at, &change.label).or(row.anchor.clone()),
        tone: Some(tone),
        cells,
        note: accepted.map(|at| words::acceptance_note(&settings.accepted[at])),
        ..row
    }
}

fn event_row(context: &Context, history: &History, event: &Event) -> Row {
    const MOST_ALIASES: usize = 200;
    let mut facts = Vec::from_iter(event.commits.iter().map(|commits| format!("commits {commits}")));
    facts.extend(event.spec_changes.iter().cloned());
    let sized =
        event.changes.iter().filter_map(|&at| Some((&history.changes[at], history.changes[at].speedup?)));
    facts.extend(sized.max_by(|one, other| one.1.ln().abs().total_cmp(&other.1.ln().abs())).map(
        |(change, speedup)| {
            let group = &context.findings.groups[change.group_at];
            let name = context.short(&context.names.case(&change.name, &change.label, change.group_at));
            format!("largest: {name}, {}", display::worded(speedup, group.direction_words()))
        },
    ));
    let row = Row::new(&event.run, [event.regressed, event.improved].map(Cell::count));
    let link = event.commits.as_ref().and_then(|commits| context.commit_link(commits));
    // Without aliases it stays under every filter.
    let changes =
        event.changes.iter().filter(|_| event.changes.len() <= MOST_ALIASES).map(|&at| &history.changes[at]);
    let aliases = changes.filter_map(|it| context.aliases(&it.name, &it.label, it.group_at));
    let aliases = aliases.map(|line| format!("{line} {}", display::printable(&event.run))).collect();
    Row { note: (!facts.is_empty()).then(|| facts.join("; ")), link, aliases, ..row }
}
