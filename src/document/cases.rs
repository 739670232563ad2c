//! The cases that did not regress, or those of one run alone. The PDF has them with their groups.

use super::case_tables::Scope;
use super::context::{Context, Medium};
use super::{Block, metrics};
use crate::model::Verdict::{Improved, Inconclusive, Unchanged, Unjudged};

pub fn blocks(context: &Context) -> Vec<Block> {
    if context.findings.ranking.is_some() {
        return Vec::new();
    }
    if !context.findings.comparisons.is_empty() {
        let verdicts = [Improved, Inconclusive, Unjudged, Unchanged];
        return context
            .by_comparison(|comparison| verdicts.map(|it| context.of_verdict(comparison, it)).into());
    }
    let groups = context.findings.groups.iter().enumerate();
    let rows = Vec::from_iter(groups.flat_map(|(at, group)| group.rows.iter().map(move |row| (at, row))));
    let shown = rows.iter().copied().take(context.rows(rows.len()).max(10));
    let mut tables = vec![context.values("Benchmarks", shown, Scope::Report).out_of(rows.len())];
    // The documents have a section for these.
    if context.medium == Medium::Terminal && metrics::has_percentiles(context.findings) {
        tables.extend(metrics::tables(context));
    }
    Block::tables(tables).collect()
}
