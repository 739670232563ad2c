//! Each group's figures, notes and tables.

use indexmap::IndexSet;
use serde::Serialize;

use super::case_tables::Scope;
use super::context::{Context, Medium};
use super::table::{Table, name, sentence};
use super::tally::{Mean, Tally, tallies};
use super::{Block, Picture};
use crate::figures::Subject;
use crate::model::{Finding, Group, GroupResult, Row, Verdict};
use crate::order::Sort;
use crate::{display, words};

/// More sentences than this would not fit on the page with their figure.
const MOST_NOTES: usize = 8;

#[derive(Serialize)]
pub struct GroupEntry {
    pub title: String,
    /// `None` where it cannot be shown in full.
    pub anchor: Option<String>,
    /// Otherwise it is among the small multiples, or only counted.
    pub in_full: bool,
    pub caption: Option<String>,
    cases: String,
    geomean: Option<Mean>,
    tallies: Vec<Tally>,
    pub figures: Vec<Picture>,
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
    /// For each row of the figure, the lines that tell its values where there is a pointer.
    #[serde(skip)]
    pub tips: Vec<Vec<String>>,
    /// For each row of the figure, what a filter finds it by.
    #[serde(skip)]
    pub aliases: Vec<String>,
}

pub fn blocks(context: &Context) -> Vec<Block> {
    let (findings, featured) = (context.findings, context.featured());
    let mut tables = match context.medium {
        Medium::Pdf if findings.ranking.is_none() && findings.comparisons.is_empty() => value_tables(context),
        Medium::Pdf => change_tables(context),
        Medium::Html => findings.groups.iter().map(|_| Vec::new()).collect(),
        _ => return Vec::new(),
    };
    let (notes, listed) = (notes(context), &context.groups);
    let entry = |&at: &usize| {
        let (group, result) = (&findings.groups[at], findings.groups[at].results.get(featured));
        let words = group.direction_words();
        let has_tips = context.medium == Medium::Html;
        let aliases = |row: &Row| {
            context.aliases(
                findings.measurements(row).next().map_or(&row.label, |it| &it.name),
                &row.label,
                at,
            )
        };
        GroupEntry {
            title: name(&context.short(&words::group_title(group, findings))),
            anchor: context.anchor(at),
            in_full: context.in_full.contains(&at),
            caption: group.caption.as_deref().map(sentence),
            cases: display::count(group.rows.len()),
            geomean: result
                .and_then(|result| result.geomean)
                .map(|mean| Mean::of(&mean, &group.metric, &group.unit)),
            tallies: result.map(|result| tallies(&result.counts, words)).unwrap_or_default(),
            figures: [Subject::Group { group: at }, Subject::Steps { group: at }]
                .map(|it| context.pictures(it))
                .concat(),
            notes: notes[at].iter().copied().take(MOST_NOTES).map(sentence).collect(),
            tables: std::mem::take(&mut tables[at]),
            aliases: group.rows.iter().filter_map(aliases).collect(),
            tips: group
                .rows
                .iter()
                .enumerate()
                .filter(|_| has_tips)
                .map(|row| tip(context, at, row))
                .collect(),
        }
    };
    let groups = listed.iter().map(entry).collect();
    let mut blocks = vec![Block::Groups { groups, more: findings.groups.len() - listed.len() }];
    blocks.extend(context.figures(Subject::OtherGroups));
    blocks.extend(other_improvements(context));
    blocks.extend(undrawn(context));
    blocks
}

/// The improvements in the small multiples, which have no tables of their own.
fn other_improvements(context: &Context) -> Vec<Block> {
    if context.pictures(Subject::OtherGroups).is_empty() {
        return Vec::new();
    }
    context.by_comparison(|comparison| {
        let is_other = |case: &&Finding| !context.in_full.contains(&case.group_at);
        let mut cases = Vec::from_iter(comparison.with(Verdict::Improved).filter(is_other));
        cases.reverse();
        let (title, limit) = ("Improvements in these groups", context.rows(cases.len()));
        vec![context.changes(title, comparison, &cases, limit, Scope::Report).toned(Verdict::Improved)]
    })
}

/// Says how many groups of lesser metrics have no figure at all.
fn undrawn(context: &Context) -> Option<Block> {
    let findings = context.findings;
    let steady = context.groups.iter().filter(|&&at| context.quiet[at] && !context.in_full.contains(&at));
    let steady = Vec::from_iter(steady.map(|&at| &findings.groups[at]));
    let metrics = display::listed(IndexSet::<_>::from_iter(steady.iter().map(|group| &group.metric)), 4);
    let groups = display::counted(steady.len(), "group");
    steady
        .first()
        .map(|_| Block::aside(&format!("Not drawn, as nothing further changed: {groups} in {metrics}.")))
}

/// By group, the sentences on its steps, throughput and scaling.
fn notes<'a>(context: &Context<'a>) -> Vec<Vec<&'a str>> {
    let explanation = context.report.explanation();
    let steps = explanation.steps.iter().map(|steps| (steps.group_at, &steps.sentence));
    let peaks = explanation
        .throughput
        .iter()
        .flat_map(|curve| curve.peaks.iter().map(|it| (curve.group_at, &it.sentence)));
    let scaling = explanation.scaling.iter().map(|curve| (curve.group_at, &curve.sentence));
    let mut notes = vec![Vec::new(); context.findings.groups.len()];
    for (group_at, sentence) in steps.chain(peaks).chain(scaling).filter(|(_, text)| !text.is_empty()) {
        notes[group_at].push(sentence.as_str());
    }
    notes
}

/// By group, its regressions and improvements in each comparison.
fn change_tables(context: &Context) -> Vec<Vec<Table>> {
    let findings = context.findings;
    let tone = |verdict: Verdict| match verdict {
        _ if verdict.is_worse() => Verdict::Regressed,
        Verdict::Improved => Verdict::Improved,
        _ => Verdict::Unchanged,
    };
    let mut kinds = vec![("Regressions", Verdict::Regressed), ("Improvements", Verdict::Improved)];
    kinds.extend(context.presentation.all_cases.then_some(("Others", Verdict::Unchanged)));

    let mut lists = Vec::new();
    for (comparison, &(title, kind)) in
        findings.comparisons.iter().flat_map(|it| kinds.iter().map(move |kind| (it, kind)))
    {
        let mut cases: Vec<&Finding> = comparison.ranked(|verdict| tone(verdict) == kind).collect();
        if kind == Verdict::Improved {
            cases.reverse();
        }
        cases.order_by_key(|case| case.group_at);
        for cases in cases.chunk_by(|a, b| a.group_at == b.group_at) {
            let is_unproven = cases.iter().all(|case| case.verdict == Verdict::Suspect);
            let (title, kind) =
                if is_unproven { ("Probably worse", Verdict::Suspect) } else { (title, kind) };
            lists.push((context.titled(title, comparison), kind, comparison, cases.to_vec()));
        }
    }
    lists.retain(|list| context.anchor(list.3[0].group_at).is_some());
    let limit = rows_per_table(context, lists.iter().map(|list| list.3.len()));
    let mut tables = Vec::from_iter(findings.groups.iter().map(|_| Vec::new()));
    for (title, kind, comparison, cases) in lists {
        tables[cases[0].group_at]
            .push(context.changes(&title, comparison, &cases, limit, Scope::Group).toned(kind));
    }
    tables
}

/// By group, the values of a lone run.
fn value_tables(context: &Context) -> Vec<Vec<Table>> {
    let groups = &context.findings.groups;
    let limit = rows_per_table(context, groups.iter().map(|group| group.rows.len()));
    let rows = |at: usize| groups[at].rows.iter().take(limit).map(move |row| (at, row));
    (0..groups.len())
        .map(|at| vec![context.values("Benchmarks", rows(at), Scope::Group).out_of(groups[at].rows.len())])
        .collect()
}

/// By how many points a group's figure may grow, so that with its tables it fills half a page of the PDF.
pub fn spare_height(group: &Group) -> f64 {
    const FREE: f64 = 119.0;
    const MOST: f64 = 89.0;
    // As in templates/theme.typ.
    const TABLE_HEAD: f64 = 24.5;
    const TABLE_ROW: f64 = 12.4;
    let table = |rows: usize| if rows == 0 { 0.0 } else { TABLE_HEAD + TABLE_ROW * rows as f64 };
    let of_result = |GroupResult { counts, .. }: &GroupResult| {
        table(counts.matching(Verdict::is_worse)) + table(counts.of(Verdict::Improved))
    };
    let tables = match &group.results[..] {
        [] => table(group.rows.len()),
        results => results.iter().map(of_result).sum(),
    };
    (FREE - tables).clamp(0.0, MOST)
}

/// The tables share one allowance evenly, but each shows a few rows.
fn rows_per_table(context: &Context, sizes: impl ExactSizeIterator<Item = usize>) -> usize {
    let (tables, wanted) = (sizes.len(), sizes.sum());
    match context.rows(wanted) {
        all if all == wanted => wanted,
        some => (2 * some / tables).max(3),
    }
}

/// A case's name, then a line for each run: its value, and its change with the verdict.
fn tip(context: &Context, group_at: usize, (row_at, row): (usize, &Row)) -> Vec<String> {
    const MOST_RUNS: usize = 8;
    let (findings, runs) = (context.findings, context.findings.runs.len());
    let rates = context
        .report
        .explanation()
        .throughput
        .iter()
        .find(|rates| rates.drawn && rates.group_at == group_at);
    let line = |run: usize| {
        let center = findings.summary(row, run).and_then(|case| case.center);
        let value = display::optional_value(center, &findings.groups[group_at].unit);
        let mut line = format!("{}: {value}", display::shortened(findings.label(run), 40));
        if let Some((rate, unit)) = rates.and_then(|rates| Some((rates.rates[run][row_at]?, &rates.unit))) {
            line += &format!(" ({})", display::value(rate.center, unit));
        }
        if let Some(case) =
            findings.comparison_of(run).and_then(|comparison| findings.compared(row, comparison))
        {
            line += &format!(", {}", case.change_text());
            line.extend(case.interval_text().map(|interval| format!(" ({interval})")));
            line.extend(case.speedup.map(|_| format!(", {}", case.verdict.label())));
        }
        line
    };
    let shown = (0..runs).filter(|&run| run + MOST_RUNS > runs || findings.baseline() == Some(run));
    [name(&row.label)].into_iter().chain(shown.map(line)).collect()
}
