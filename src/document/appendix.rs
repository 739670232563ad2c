//! The record: the method, the settings, the inputs, the warnings and full names.

use indexmap::IndexSet;
use serde_json::Value;

use super::context::{Context, Medium};
pub use super::method::evidence_counts;
use super::{Block, Fact, Note, method};
use crate::display::{self, Scale, counted, plain};
use crate::model::{Comparison, Finding, RunSummary, Settings, Verdict};

pub fn blocks(context: &Context) -> Vec<Block> {
    const MOST_WARNINGS: usize = 200;
    let findings = context.findings;
    let mut blocks = Vec::new();
    if !context.is_brief() {
        blocks.extend([Block::heading("Method"), Block::Facts { facts: method::facts(context) }]);
    }
    let stated =
        Vec::from_iter(settings(&findings.settings).into_iter().map(|it| format!("{} {}", it.key, it.value)));
    let attached = if context.medium == Medium::Pdf {
        " Every number is also in `report.json`, which is attached to this PDF."
    } else {
        ""
    };
    let mut facts = vec![
        Fact::new("Program", format!("perfpress {}.{attached}", env!("CARGO_PKG_VERSION"))),
        Fact { key: "Settings".into(), value: stated.join(" · "), link: None },
    ];
    // The runs of one file share its digest.
    for alike in findings.runs.chunk_by(|one, other| one.info.digest == other.info.digest) {
        facts.extend(alike.iter().map(|run| {
            Fact::new(run.info.name(), input(run))
                .linked(run.info.commit.as_ref().and_then(|commit| context.commit_link(commit)))
        }));
        facts.push(Fact::new("SHA-256", format!("`{}`", alike[0].info.digest)));
    }
    blocks.extend([Block::heading("Settings and inputs"), Block::Facts { facts }]);

    let limit = if context.presentation.all_cases { usize::MAX } else { MOST_WARNINGS };
    let warnings = Vec::from_iter(findings.warnings.iter().take(limit).map(Note::of));
    blocks.extend(
        (!warnings.is_empty())
            .then(|| Block::Warnings { more: findings.warnings.len() - warnings.len(), warnings }),
    );
    if context.medium == Medium::Pdf && !context.is_brief() {
        blocks.extend(findings.comparisons.iter().flat_map(|comparison| names(context, comparison)));
    }
    blocks
}

/// Every setting that has a value. They come from the JSON's own form, so that none is forgotten.
pub fn settings(settings: &Settings) -> Vec<Fact> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(settings) else { return Vec::new() };
    fields.insert("threshold".into(), format!("{}%", plain(settings.threshold)).into());
    for (key, quantity, unit) in [("peak", settings.peak, "B/s"), ("clock", settings.clock, "Hz")] {
        let exactly = |quantity| {
            let scale = Scale::fitting(quantity, unit);
            format!("{} {}", plain(quantity / scale.factor), scale.symbol)
        };
        fields.insert(key.into(), quantity.map(exactly).into());
    }
    let stated = fields.iter().map(|(key, value)| Fact::new(&key.replace('_', "-"), setting(value)));
    stated.filter(|fact| !fact.value.is_empty()).collect()
}

fn setting(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::Number(number) => number.as_f64().map(plain).unwrap_or_default(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let separator = if items.iter().any(Value::is_object) { "; " } else { ", " };
            Vec::from_iter(items.iter().map(setting)).join(separator)
        }
        Value::Object(fields) => {
            let stated =
                fields.iter().map(|(key, value)| (key, setting(value))).filter(|(_, text)| !text.is_empty());
            Vec::from_iter(stated.map(|(key, text)| format!("{key} = {text}"))).join(", ")
        }
    }
}

/// What a run was read from.
pub fn input(run: &RunSummary) -> String {
    let info = &run.info;
    let mut facts =
        vec![format!("{} from {}", counted(run.cases.len(), "result"), counted(info.files, "file"))];
    facts.extend((!info.formats.is_empty()).then(|| info.formats.join(", ")));
    facts.extend(
        info.replicate_source
            .iter()
            .map(|source| format!("{}: {source}", counted(run.replicates(), "replicate"))),
    );
    facts.extend(info.commit.iter().map(|commit| format!("commit {commit}")));
    facts.extend(info.date.and_then(display::timestamp));
    facts.join(" · ")
}

/// The full names of a comparison's regressed cases and of its improved ones, the largest change first.
fn names(context: &Context, comparison: &Comparison) -> impl Iterator<Item = Block> {
    let worse = Vec::from_iter(comparison.ranked(Verdict::is_worse));
    let better = Vec::from_iter(comparison.with(Verdict::Improved).rev());
    let list = |(title, cases): (&str, Vec<&Finding>)| {
        // A case that moved in two metrics is rerun once.
        let all = IndexSet::<_>::from_iter(cases.iter().map(|case| &case.name));
        let limit = context.rows_of(cases.first()?.verdict, all.len(), comparison.cases.len());
        let names = all.iter().take(limit).map(|name| name.to_string()).collect();
        Some(Block::Names { title: context.titled(title, comparison), names, total: all.len() })
    };
    let title = if comparison.counts.of(Verdict::Regressed) > 0 { "Regressed" } else { "Probably worse" };
    [(title, worse), ("Improved", better)].into_iter().filter_map(list)
}
