//! Each group's figures, notes and tables.

use serde_json::{Value, json};

use super::Material;
use super::cases::{Scope, WORSE};
use super::summary::{geomean, tallies};
use super::table::{self, Table};
use crate::model::{CaseComparison, Subject, Verdict, display};

/// More sentences than this would not fit on the page with their figure.
const MOST_NOTES: usize = 8;

const OTHERS: &[Verdict] = &[
    Verdict::Failed,
    Verdict::Unchanged,
    Verdict::Inconclusive,
    Verdict::Unjudged,
    Verdict::Added,
    Verdict::Removed,
    Verdict::Skipped,
];

/// One entry for each listed group; none in a brief report.
pub fn section(material: &Material) -> Value {
    if material.presentation.brief {
        return json!([]);
    }
    let tables =
        if material.report.comparisons.is_empty() { value_tables(material) } else { change_tables(material) };
    let entries = tables.into_iter().zip(material.report.group_notes()).enumerate();
    let listed = entries.filter(|(at, _)| material.is_listed[*at]);
    listed.map(|(at, (tables, notes))| entry(material, at, tables, notes)).collect()
}

fn entry(material: &Material, at: usize, tables: Vec<Table>, notes: Vec<&str>) -> Value {
    let group = &material.report.groups[at];
    let mut figures = material.figures(Subject::Group { group: at });
    figures.extend(material.figures(Subject::Steps { group: at }));
    let result = group.results.get(material.featured());
    json!({
        "title": material.group_title(at),
        "anchor": material.anchor(at),
        "caption": group.caption.as_deref().map(table::sentence),
        "cases": display::count(group.rows.len()),
        "geomean": result.and_then(|result| result.geomean).map(|mean| geomean(&mean, &group.metric, &group.unit)),
        "tallies": result.map(|result| tallies(&result.counts, &group.metric, &group.unit)).unwrap_or_default(),
        "figures": figures,
        "notes": notes.into_iter().take(MOST_NOTES).map(table::sentence).collect::<Vec<_>>(),
        "tables": tables,
    })
}

/// By group, its regressions and improvements in each comparison.
fn change_tables(material: &Material) -> Vec<Vec<Table>> {
    let report = material.report;
    let mut kinds =
        vec![("Regressions", "regressed", WORSE), ("Improvements", "improved", &[Verdict::Improved][..])];
    kinds.extend(material.presentation.all_cases.then_some(("Other cases", "unchanged", OTHERS)));

    let mut lists = Vec::new();
    for comparison in &report.comparisons {
        for &(title, tone, verdicts) in &kinds {
            let mut by_group: Vec<Vec<&CaseComparison>> = vec![Vec::new(); report.groups.len()];
            comparison.ranked(verdicts).for_each(|case| by_group[case.group_at].push(case));
            for (group_at, mut cases) in
                by_group.into_iter().enumerate().filter(|(_, cases)| !cases.is_empty())
            {
                if tone == "improved" {
                    cases.reverse();
                }
                lists.push((group_at, title, tone, comparison, cases));
            }
        }
    }

    let limit = rows_per_table(material, lists.iter().map(|list| list.4.len()));
    let mut tables = Vec::from_iter(report.groups.iter().map(|_| Vec::new()));
    for (group_at, title, tone, comparison, cases) in lists {
        tables[group_at].push(material.changes(title, comparison, &cases, limit, Scope::Group).toned(tone));
    }
    tables
}

/// By group, the values of a lone run.
fn value_tables(material: &Material) -> Vec<Vec<Table>> {
    let report = material.report;
    let limit = rows_per_table(material, report.groups.iter().map(|group| group.rows.len()));
    let tables = report.groups.iter().enumerate().map(|(at, group)| {
        let cases = (group.rows.iter().take(limit))
            .filter_map(|row| Some((material.row(&row.label, at, Scope::Group), report.summary(row, 0)?)));
        vec![material.values("Cases", cases).out_of(group.rows.len())]
    });
    tables.collect()
}

/// The tables share one allowance evenly, but each shows a few rows.
fn rows_per_table(material: &Material, sizes: impl ExactSizeIterator<Item = usize>) -> usize {
    let tables = sizes.len();
    let wanted = sizes.sum();
    match material.allowance(wanted) {
        all if all == wanted => wanted,
        some => (2 * some / tables).max(3),
    }
}

impl Material<'_> {
    /// A group's title, with its metric where that is not the leading one.
    pub(super) fn group_title(&self, at: usize) -> String {
        let group = &self.report.groups[at];
        let title = table::name(&group.title);
        if group.metric == self.report.metric || *group.metric == group.title {
            title
        } else {
            format!("{title} ({})", table::name(&group.metric))
        }
    }

    /// The Typst label of a group's pages, if it has any.
    ///
    /// A lesser metric that provably stayed put, as most allocation counts do, gets only its line in
    /// the contents.
    pub(super) fn anchor(&self, at: usize) -> Option<String> {
        let group = &self.report.groups[at];
        let stayed_put = !group.results.is_empty()
            && group
                .results
                .iter()
                .all(|result| result.counts.of(Verdict::Unchanged) == result.counts.total());
        let is_dull = group.metric != self.report.metric && stayed_put && !self.presentation.all_cases;
        (!self.presentation.brief && self.is_listed[at] && !is_dull).then(|| format!("group-{at}"))
    }
}
