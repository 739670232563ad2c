//! Every regression, worst first, and the cases that were lost or gained.

use super::Block;
use super::case_tables::Scope;
use super::context::{Context, Medium};
use super::method::threshold;
use crate::figures::Subject;
use crate::judge::is_too_noisy;
use crate::model::Verdict::{self, Added, Failed, Regressed, Removed, Skipped, Suspect};

pub fn blocks(context: &Context) -> Vec<Block> {
    let comparisons = &context.findings.comparisons;
    let has = |verdict| comparisons.iter().any(|comparison| comparison.counts.of(verdict) > 0);
    let mut blocks = Vec::new();
    if matches!(context.medium, Medium::Html | Medium::Pdf) && !comparisons.is_empty() {
        let worse = comparisons.iter().flat_map(|comparison| comparison.ranked(Verdict::is_worse));
        let mut legend = format!(
            "Worst first. A regression is a change for the worse that is unlikely to be chance, and reaches {}.",
            threshold(worse, context.findings)
        );
        legend.extend(has(Suspect).then_some(" “Probably worse” is not proven, but too large to ignore."));
        let has_metrics = context.findings.groups.iter().any(|it| it.metric != context.findings.metric);
        legend.extend(has_metrics.then_some(" A benchmark has a row for each metric in which it changed."));
        let is_clear = !has(Regressed) && !has(Suspect);
        blocks.push(if is_clear { Block::paragraph(all_clear(context)) } else { Block::aside(&legend) });
    }
    blocks.extend(context.by_comparison(|comparison| {
        let accepted =
            Vec::from_iter(comparison.ranked(Verdict::is_worse).filter(|case| case.accepted.is_some()));
        let accepted =
            context.changes("Accepted", comparison, &accepted, context.rows(accepted.len()), Scope::Report);
        let of = |verdict| context.of_verdict(comparison, verdict);
        vec![
            of(Regressed),
            of(Suspect),
            of(Failed),
            accepted.toned(Suspect),
            of(Removed),
            of(Skipped),
            of(Added),
        ]
    }));
    blocks.extend(context.figures(Subject::Samples));
    blocks
}

/// It must not read as an all-clear while earlier regressions remain.
fn all_clear(context: &Context) -> &'static str {
    match &context.findings.history {
        Some(history) if !history.open.is_empty() => {
            "Nothing new regressed in this run. Earlier regressions remain, and History lists them."
        }
        _ if context.findings.comparisons.iter().flat_map(|it| &it.cases).any(is_too_noisy) => {
            "No benchmark is proven worse, but a large change could hide in some."
        }
        _ => "No benchmark regressed.",
    }
}
