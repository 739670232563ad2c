//! The tables and the figure of page one.

use indexmap::IndexMap;

use super::banner::began;
use crate::display::{capitalised, count, listed, shortened};
use crate::document::Picture;
use crate::document::case_tables::Scope;
use crate::document::context::Context;
use crate::document::table::{Cell, Kind, Row, Table};
use crate::figures::Subject;
use crate::model::{Cause, Comparison, DEFAULT_GROUP, Finding, Verdict};
use crate::order::Sort;
use crate::words::{self, Benchmark, Benchmarks, State};

/// How many rows the first table has, and how many the others.
const ROWS: [usize; 2] = [8, 4];

/// A longer name would wrap, and its group and label say the same in less room.
const LONGEST_NAME: usize = 44;

/// A table for each state that is news. With no news, the largest differences.
pub fn tables(context: &Context, comparison: &Comparison, benchmarks: &Benchmarks) -> Vec<Table> {
    use State::*;
    let news = [Worse, ProbablyWorse, Failed, Open, Missing, Drifting, Accepted, InDoubt, Better];
    let states = Vec::from_iter(news.into_iter().filter(|&state| !benchmarks.with(state).is_empty()));
    let shown =
        states.iter().enumerate().flat_map(|(at, &state)| choose(benchmarks.with(state), ROWS[at.min(1)]));
    let is_named = are_named(context, shown.map(|(it, _)| it));
    let mut tables = Vec::from_iter(states.iter().enumerate().map(|(at, &state)| {
        let (title, all) = (capitalised(&benchmarks.label(state)), benchmarks.with(state));
        table(context, comparison, &title, all, ROWS[at.min(1)], is_named).toned(state.tone())
    }));
    let unjudged = moved_unjudged(context, comparison);
    let is_named = are_named(context, unjudged.iter());
    tables.extend(
        table(context, comparison, "Changed, with no known direction", &unjudged, ROWS[1], is_named).if_any(),
    );
    // A calm history needs no list of its noise.
    if tables.is_empty() && (context.findings.history.is_none() || !context.report.gate.objections.is_empty())
    {
        let mut all = Vec::from_iter(benchmarks.all().iter().copied().filter(|it| it.distance() > 0.0));
        all.order_by(|one, other| other.distance().total_cmp(&one.distance()));
        all.truncate(ROWS[0]);
        let is_named = are_named(context, all.iter());
        tables.extend(
            table(context, comparison, "Largest differences, none proven", &all, ROWS[0], is_named).if_any(),
        );
    }
    tables
}

/// The cases of the metrics that make the run doubtful for want of a direction, the largest change first.
fn moved_unjudged<'a>(context: &Context, comparison: &'a Comparison) -> Vec<Benchmark<'a>> {
    let metrics = context.report.gate.objections.iter().flat_map(|it| match it.cause.anywhere() {
        Cause::MovedUnjudged(metrics) => &metrics[..],
        _ => &[],
    });
    let metrics = Vec::from_iter(metrics.map(String::as_str));
    let cases = comparison
        .cases
        .iter()
        .filter(|it| metrics.contains(&&*it.metric) && it.verdict == Verdict::Unjudged);
    let mut all =
        Vec::from_iter(cases.map(|case| Benchmark { state: State::NoDirection, case, standing: None }));
    all.order_by(|one, other| other.distance().total_cmp(&one.distance()));
    all
}

/// The figure of the worst benchmark, and a history's trend.
pub fn figures(context: &Context, benchmarks: &Benchmarks) -> Vec<Picture> {
    let worst = benchmarks.all().first().filter(|it| it.state <= State::Better && it.case.is_paired());
    let mut figures = match (worst, &context.findings.history) {
        (Some(worst), None) => context.pictures(Subject::Group { group: worst.case.group_at }),
        (Some(worst), Some(_)) if worst.state < State::Better => context.pictures(Subject::WorstTracks),
        _ => Vec::new(),
    };
    figures.truncate(1);
    if let (Some(figure), Some(worst), None) = (figures.first_mut(), worst, &context.findings.history) {
        let group = &context.findings.groups[worst.case.group_at];
        // The figure names its metric itself.
        if group.title != DEFAULT_GROUP {
            let title = words::group_title(group, context.findings);
            figure.title = format!("Group {}: {}", shortened(context.names.place(&title), 70), figure.title);
        }
    }
    figures.extend(context.pictures(Subject::Trend));
    figures
}

/// At most `room` of some benchmarks, each with how many more of its group it stands for.
///
/// Every event of a history is seen before any has a second group, and every group before any has a second row.
fn choose<'a, 'b>(all: &'b [Benchmark<'a>], room: usize) -> Vec<(&'b Benchmark<'a>, usize)> {
    const MOST_OF_A_GROUP: usize = 3;
    if all.len() <= room && all.iter().all(|it| it.since().is_none()) {
        return all.iter().map(|it| (it, 0)).collect();
    }
    let mut events: IndexMap<_, IndexMap<_, Vec<_>>> = IndexMap::new();
    for it in all {
        let event = events.entry(it.since()).or_default();
        event.entry(&it.case.group).or_default().push(it);
    }
    let groups = Vec::from_iter(events.values().flat_map(|groups| groups.values().enumerate()));
    let depth = if groups.len() == 1 { room } else { MOST_OF_A_GROUP };
    let mut wanted = Vec::new();
    for (at, (rank, members)) in groups.iter().enumerate() {
        wanted.extend((0..members.len().min(depth)).map(|row| (row, *rank, at)));
    }
    wanted.order_by(Ord::cmp);
    let mut shown = vec![0; groups.len()];
    wanted.iter().take(room).for_each(|&(.., at)| shown[at] += 1);
    let rows = groups.iter().zip(shown).flat_map(|((_, members), shown)| {
        (0..shown).map(move |row| (members[row], if row + 1 == shown { members.len() - shown } else { 0 }))
    });
    rows.collect()
}

/// The harness's own names can be pasted into a rerun, but the page keeps to one way of naming.
fn are_named<'a>(context: &Context, mut shown: impl Iterator<Item = &'a Benchmark<'a>>) -> bool {
    shown.all(|Benchmark { case, .. }| {
        let row = context.row(&case.name, &case.label, case.group_at, Scope::Report);
        row.name.as_deref() == Some(&*case.name) && case.name.len() <= LONGEST_NAME
    })
}

fn table(
    context: &Context,
    comparison: &Comparison,
    title: &str,
    all: &[Benchmark],
    room: usize,
    is_named: bool,
) -> Table {
    let (findings, chosen) = (context.findings, choose(all, room));
    let has_metrics = findings.groups.iter().any(|group| group.metric != findings.metric);
    // The banner has said when the very worst began.
    let (mut previous, has_banner) = (None, room == ROWS[0]);
    let tonight = findings.label(comparison.candidate);
    let has_since = all.iter().any(|it| it.since().is_some_and(|since| since != tonight));
    let rows = chosen.iter().map(|&(it, more)| {
        let (case, since) = (it.case, it.since().filter(|_| has_since));
        let is_new_event = std::mem::replace(&mut previous, since) != since;
        let event =
            context.event_of(it).filter(|_| is_new_event && !(has_banner && std::ptr::eq(it, &all[0])));
        let notes = [
            event
                .filter(|it| it.commits.is_some() || !it.spec_changes.is_empty())
                .map(|it| format!("Since {}", began(it))),
            it.accepted().map(|at| words::acceptance_note(&findings.settings.accepted[at])),
            words::remark(case, findings).filter(|_| !case.is_paired() || it.state == State::InDoubt),
            stands_out_by_chance(it, findings.settings.alpha)
                .then(|| "Among so many benchmarks, chance alone puts some intervals this far out.".into()),
            other_metrics(comparison, case).filter(|_| has_metrics),
        ];
        let mut cells = vec![Cell::text(if has_metrics && case.is_paired() { &*case.metric } else { "" })];
        cells.extend(Cell::pair(it.values(), &case.unit));
        cells.push(Cell::text(it.change_text()));
        cells.push(Cell::text(case.interval_text().filter(|_| it.standing.is_none()).unwrap_or_default()));
        cells.push(Cell::text(since.map(|run| shortened(run, 20)).unwrap_or_default()));
        cells.push(Cell::text(if more > 0 { format!("+{}", count(more)) } else { String::new() }));
        let group = &findings.groups[case.group_at];
        let has_place =
            group.title != *case.label && findings.groups.iter().any(|other| other.name != group.name);
        let row = context.row(&case.name, &case.label, case.group_at, Scope::Report);
        Row {
            cells,
            label: if is_named { case.name.to_string() } else { row.label },
            place: (has_place && !is_named).then(|| context.names.place(&group.title).into()),
            note: Some(Vec::from_iter(notes.into_iter().flatten()).join(" ")).filter(|note| !note.is_empty()),
            link: event.and_then(|it| context.commit_link(it.commits.as_ref()?)),
            tone: Some(it.state.tone()),
            ..row
        }
        .on_platform(case, findings)
    });
    let [before, after] = match findings.history {
        Some(_) => [("Before", Kind::Value), (if has_since { "Typical now" } else { "Now" }, Kind::Value)],
        None => context.run_columns(comparison),
    };
    let interval = format!("{} interval", context.level());
    let change = if all.iter().any(|it| it.case.is_paired()) { "Change" } else { "Status" };
    let rest = [
        (change, Kind::Change),
        (&interval, Kind::Range),
        ("Since", Kind::Text),
        ("More in group", Kind::Number),
    ];
    let columns = [&[("Metric", Kind::Text), before, after][..], &rest].concat();
    Table::new(context.titled(title, comparison), &columns, rows).out_of(all.len())
}

/// Whether its own interval shows a change, which the correction for the number of cases does not prove.
fn stands_out_by_chance(Benchmark { state, case, .. }: &Benchmark, alpha: f64) -> bool {
    let is_apart = case.low.zip(case.high).is_some_and(|(low, high)| low > 1.0 || high < 1.0);
    *state == State::Steady && is_apart && case.p.zip(case.q).is_some_and(|(p, q)| p < alpha && q >= alpha)
}

/// The other metrics in which a benchmark changed.
fn other_metrics(comparison: &Comparison, case: &Finding) -> Option<String> {
    let others = comparison.cases.iter().filter(|other| {
        let has_moved = other.verdict.is_worse() || other.verdict == Verdict::Improved;
        has_moved && other.name == case.name && other.group == case.group && other.metric != case.metric
    });
    let changes = listed(others.map(|other| format!("{} {}", other.metric, other.change_text())), 4);
    (!changes.is_empty()).then(|| format!("Also {changes}."))
}
