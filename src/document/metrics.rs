//! Each case that has several metrics as one row, and the percentile plots.

use indexmap::{IndexMap, IndexSet};

use super::Block;
use super::case_tables::Scope;
use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table};
use crate::display;
use crate::figures::Subject;
use crate::model::{self, Finding, Findings, MetricName, Name, Statistic, Verdict};
use crate::order::Sort;

/// More columns would leave the names no room on a page.
const MOST_COLUMNS: usize = 6;
/// The groups have every value, so this overview keeps to about a page.
const MOST_ROWS: usize = 30;

/// A case in each of its metrics, with the position of that metric's group.
type Case<'a> = IndexMap<&'a Name, (usize, &'a model::Row)>;

pub fn blocks(context: &Context) -> Vec<Block> {
    Block::tables(tables(context)).chain(context.figures(Subject::Percentiles)).collect()
}

/// Whether any metric is a percentile, be it reported or taken from samples.
pub fn has_percentiles(findings: &Findings) -> bool {
    let metrics = IndexSet::<_>::from_iter(findings.groups.iter().map(|group| &group.metric));
    metrics.iter().any(|metric| MetricName::new(metric).statistic.and_then(Statistic::share).is_some())
}

/// One table, or several where the metrics are too many for one; none if no case has two.
pub fn tables(context: &Context) -> Vec<Table> {
    let findings = context.findings;
    let (at, comparison) = (context.featured(), findings.comparisons.get(context.featured()));
    let run = comparison.map_or(0, |comparison| comparison.candidate);
    let mut all = cases(findings, run);
    let moves = |case: &Case| -> Vec<&Finding> {
        let compared = case.values().filter_map(|(_, row)| findings.compared(row, comparison.map(|_| at)?));
        compared.filter(|it| it.verdict.is_worse() || it.verdict == Verdict::Improved).collect()
    };
    all.order_by_key(|case| moves(case).iter().map(|it| it.verdict).min().unwrap_or(Verdict::Unchanged));
    let shown = if context.presentation.all_cases { context.rows(all.len()) } else { MOST_ROWS };
    let cases = &all[..shown.min(all.len())];

    let metrics = metrics(cases);
    let table = |metrics: &[&Name]| {
        let row = |case: &Case| {
            let case: Case =
                metrics.iter().filter_map(|metric| Some((*metric, *case.get(metric)?))).collect();
            row(context, run, metrics, &case, &moves(&case))
        };
        // Only a page can wrap a head.
        let room = if context.medium >= Medium::Html { 60.0 } else { 18.0 };
        let names = Vec::from_iter(metrics.iter().map(|metric| &***metric));
        let heads = display::fitted_apart(&names, room, &|text| text.chars().count() as f64);
        let columns = Vec::from_iter(heads.iter().map(|head| (&**head, Kind::Run)));
        let title = format!("Typical values in {}", findings.label(run));
        let has_some = |case: &&Case| metrics.iter().any(|metric| case.contains_key(metric));
        Table::new(title, &columns, cases.iter().filter_map(row)).out_of(all.iter().filter(has_some).count())
    };
    let width = metrics.len().div_ceil(metrics.len().div_ceil(MOST_COLUMNS).max(1)).max(1);
    metrics.chunks(width).take(4).map(table).collect()
}

/// The cases of a run that have a value in more than one metric.
fn cases(findings: &Findings, run: usize) -> Vec<Case<'_>> {
    if findings.groups.iter().all(|group| group.metric == findings.metric) {
        return Vec::new();
    }
    let mut cases: IndexMap<[&Name; 2], Case> = IndexMap::new();
    for (at, group) in findings.groups.iter().enumerate() {
        for row in &group.rows {
            if let Some(case) = findings.measurement(row, run).filter(|case| case.is_measured()) {
                cases.entry([&case.group, &case.name]).or_default().insert(&group.metric, (at, row));
            }
        }
    }
    cases.into_values().filter(|case| case.len() > 1).collect()
}

/// In the report's order, but with the statistics of one quantity together and rising.
fn metrics<'a>(cases: &[Case<'a>]) -> Vec<&'a Name> {
    let all: IndexSet<&Name> = cases.iter().flat_map(|case| case.keys().copied()).collect();
    let names = Vec::from_iter(all.iter().map(|metric| MetricName::new(metric)));
    let order =
        |at: usize| (names.iter().position(|other| other.words == names[at].words), names[at].statistic);
    let mut positions = Vec::from_iter(0..all.len());
    positions.order_by(|&a, &b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
    positions.into_iter().map(|at| all[at]).collect()
}

/// A case's values, with a note of those that moved.
fn row(context: &Context, run: usize, metrics: &[&Name], case: &Case, moves: &[&Finding]) -> Option<Row> {
    let (findings, &(group_at, first)) = (context.findings, case.values().next()?);
    let cell = |metric: &&Name| {
        let summary = case.get(metric).and_then(|(_, row)| findings.summary(row, run));
        summary.map_or(Cell::text("–"), |it| {
            Cell::of(it.center, |value| display::value(value, &it.measurement.unit))
        })
    };
    let changes = Vec::from_iter(moves.iter().map(|it| format!("{} {}", it.metric, it.change_text())));
    let Row { name, anchor, aliases, .. } =
        context.row(&findings.measurement(first, run)?.name, &first.label, group_at, Scope::Report);
    Some(Row {
        anchor,
        aliases,
        tone: moves.iter().map(|it| it.verdict).min(),
        note: (!changes.is_empty()).then(|| changes.join("; ")),
        ..Row::new(name.unwrap_or_default(), metrics.iter().map(cell))
    })
}
