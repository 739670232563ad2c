//! Each budget with its limit, the measured value and the room between them.

use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table};
use super::{Block, Fact};
use crate::figures::Subject;
use crate::model::{Bound, BudgetFinding};
use crate::words;

pub fn blocks(context: &Context) -> Vec<Block> {
    /// Page one of a lone run has room for the rows and the bars of so many.
    const FEW: usize = 8;
    let findings = context.findings;
    if context.medium == Medium::Pdf && findings.comparisons.is_empty() && findings.budgets.len() <= FEW {
        return Vec::new();
    }
    let rows = context.rows(findings.budgets.len());
    let mut blocks = Vec::from_iter(table(context, rows).map(Block::Table));
    if matches!(context.medium, Medium::Html | Medium::Pdf) {
        blocks
            .extend([Subject::Budgets, Subject::BudgetTrends].into_iter().flat_map(|it| context.figures(it)));
    }
    blocks
}

/// How percentiles and budgets were judged, where there are any.
pub fn method(context: &Context) -> impl Iterator<Item = Fact> {
    const PERCENTILES: &str = "A percentile lies between two samples, and so does its interval, which assumes no \
        distribution. With one run of each version, Fisher's exact test compares how many samples of each lie beyond the \
        percentile of both together. With repeats, each gives one value.";
    const BUDGETS: &str = "A budget is not met if the value is beyond its limit, and not certain if only the \
        interval reaches the limit. Its percentile is that of all the run's samples together. Headroom is a share of \
        the limit.";
    let findings = context.findings;
    let facts = [
        (!findings.settings.stat.is_empty()).then(|| Fact::new("Percentiles", PERCENTILES)),
        (!findings.budgets.is_empty()).then(|| Fact::new("Budgets", BUDGETS)),
    ];
    facts.into_iter().flatten()
}

/// The first `limit` findings, the gravest first; `None` without budgets.
pub fn table(context: &Context, limit: usize) -> Option<Table> {
    let all = &context.findings.budgets;
    let interval = format!("{} interval", context.level());
    let columns = [
        ("Metric", Kind::Text),
        ("Limit", Kind::Value),
        (if context.findings.history.is_some() { "Lately" } else { "Baseline" }, Kind::Number),
        ("Measured", Kind::Value),
        (&interval, Kind::Range),
        ("Headroom", Kind::Value),
        ("Verdict", Kind::Change),
    ];
    let table = Table::new("Budgets", &columns, all.iter().take(limit).map(|it| row(context, it)))
        .of("benchmark")
        .out_of(all.len());
    // A table with no tone is never folded away.
    let tone = Some(all.first()?.verdict.tone()).filter(|tone| tone.is_grave());
    Some(Table { tone, ..table })
}

fn row(context: &Context, it: &BudgetFinding) -> Row {
    let findings = context.findings;
    let value = |value| Cell::of(value, |value| it.value_text(value));
    let sign = if it.bound == Bound::Max { '≤' } else { '≥' };
    let cells = vec![
        Cell::text(it.metric_text()),
        Cell { text: format!("{sign} {}", it.limit_text()), value: Some(it.limit) },
        value(it.baseline),
        value(it.value),
        Cell { text: it.interval_text().unwrap_or_else(|| "–".into()), value: it.high },
        Cell { text: it.headroom_text().unwrap_or_else(|| "–".into()), value: it.headroom() },
        Cell::text(it.verdict.label()),
    ];
    let anchor = it.case.as_ref().and_then(|case| context.anchor(case.group_at));
    let aliases = it.case.iter().filter_map(|case| {
        context.aliases(&case.name, &findings.groups[case.group_at].rows[case.row_at].label, case.group_at)
    });
    // A row's note is plain text.
    let note = words::budget::reason(it, findings).map(|reason| reason.replace('`', "'"));
    Row {
        anchor,
        aliases: aliases.collect(),
        note,
        tone: Some(it.verdict.tone()),
        ..Row::new(words::budget::subject(it, &context.names, findings), cells)
    }
}
