//! The record: specifications, inputs, settings, warnings and full names.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::cases::WORSE;
use super::{Material, plain, table};
use crate::model::display::Scale;
use crate::model::{Comparison, Evidence, Report, RunSummary, Settings, Verdict, Warning, display};

/// The runs' specifications side by side.
pub fn specs(report: &Report) -> Value {
    let lines = report.spec_lines.iter().map(|line| {
        let values = Vec::from_iter(line.values.iter().map(|value| value.as_deref().map(table::name)));
        json!({ "section": table::name(&line.section), "key": table::name(&line.key), "values": values, "differs": line.differs })
    });
    let runs = report.runs.iter().map(|run| table::name(&run.label));
    json!({ "runs": runs.collect::<Vec<_>>(), "lines": lines.collect::<Vec<_>>() })
}

pub fn section(material: &Material) -> Value {
    const MOST_WARNINGS: usize = 200;
    let report = material.report;
    let limit = if material.presentation.all_cases { usize::MAX } else { MOST_WARNINGS };
    let cases = || report.comparisons.iter().flat_map(|comparison| &comparison.cases);
    let mut evidence: BTreeMap<Evidence, usize> = BTreeMap::new();
    cases().filter(|case| case.baseline.is_some() && case.candidate.is_some()).for_each(|case| {
        *evidence.entry(case.evidence).or_default() += 1;
    });
    let Settings { center, test, correction, alpha, threshold, .. } = report.settings;
    json!({
        "method": {
            "center": center,
            "test": test,
            "correction": correction,
            "alpha": plain(alpha),
            "threshold": format!("{}%", plain(threshold)),
            "evidence": evidence.iter().map(|(kind, &cases)| json!({ "kind": kind, "cases": display::counted(cases, "case") })).collect::<Vec<_>>(),
            "conventions": report.explanation.conventions,
        },
        "settings": settings(&report.settings),
        "inputs": report.runs.iter().map(input).collect::<Vec<_>>(),
        "warnings": report.warnings.iter().take(limit).map(warning).collect::<Vec<_>>(),
        "more_warnings": report.warnings.len().saturating_sub(limit),
        "names": report.comparisons.iter().flat_map(|comparison| names(material, comparison)).collect::<Vec<_>>(),
    })
}

pub fn warning(warning: &Warning) -> Value {
    let place = warning.file.as_deref().map(|file| match warning.line {
        Some(line) => format!("{}:{line}", table::name(file)),
        None => table::name(file),
    });
    json!({
        "code": warning.code,
        "severity": warning.severity,
        "message": table::sentence(&warning.message),
        "hint": warning.hint.as_deref().map(table::sentence),
        "place": place,
    })
}

/// Every setting that has a value. They come from the JSON's own form, so that none is forgotten.
fn settings(settings: &Settings) -> Vec<Value> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(settings) else { return Vec::new() };
    fields.insert("threshold".into(), format!("{}%", plain(settings.threshold)).into());
    for (key, quantity, unit) in [("peak", settings.peak, "B/s"), ("clock", settings.clock, "Hz")] {
        let exactly = |quantity| {
            let scale = Scale::fitting(quantity, unit);
            format!("{} {}", plain(quantity / scale.factor), scale.symbol)
        };
        fields.insert(key.into(), quantity.map(exactly).into());
    }
    let stated = fields.iter().map(|(key, value)| (key, setting(value))).filter(|(_, text)| !text.is_empty());
    stated
        .map(|(key, text)| json!({ "key": key.replace('_', "-"), "value": table::sentence(&text) }))
        .collect()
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

fn input(run: &RunSummary) -> Value {
    let mut facts = vec![format!(
        "{} from {}",
        display::counted(run.cases.len(), "case"),
        display::counted(run.files, "file")
    )];
    facts.extend((!run.formats.is_empty()).then(|| run.formats.join(", ")));
    facts.extend(
        run.replicate_source
            .as_ref()
            .map(|source| format!("{}: {source}", display::counted(run.replicates, "replicate"))),
    );
    facts.extend(run.commit.as_ref().map(|commit| format!("commit {commit}")));
    facts.extend(run.date.clone());
    json!({ "label": table::name(&run.label), "facts": table::sentence(&facts.join(" · ")), "digest": run.digest })
}

/// The full names of a comparison's regressed cases and of its improved ones, the largest change first.
fn names(material: &Material, comparison: &Comparison) -> Vec<Value> {
    let comparisons = material.report.comparisons.len();
    let worse = Vec::from_iter(comparison.ranked(WORSE).map(|case| &*case.name));
    let better = Vec::from_iter(comparison.ranked(&[Verdict::Improved]).rev().map(|case| &*case.name));
    let lists =
        [("Regressed", worse), ("Improved", better)].into_iter().filter(|(_, names)| !names.is_empty());
    let list = |(title, names): (&str, Vec<&str>)| {
        // A case that moved in two metrics is rerun once.
        let names = indexmap::IndexSet::<_>::from_iter(names);
        let limit = material.allowance(names.len() * comparisons).div_ceil(comparisons);
        let title = if comparisons == 1 {
            title.into()
        } else {
            format!("{title} in {}", table::name(&comparison.candidate))
        };
        json!({ "title": title, "names": names.iter().take(limit).collect::<Vec<_>>(), "total": names.len() })
    };
    if material.presentation.brief { Vec::new() } else { lists.map(list).collect() }
}
