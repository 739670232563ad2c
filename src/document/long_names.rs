//! Short forms of a report's longest names, which differ wherever the names do.

use rustc_hash::FxHashMap;

use crate::display::fitted_apart;
use crate::model::Findings;
use crate::words::{self, CaseNames};

/// In characters. Every output has room for this many.
pub const LONGEST_NAME: usize = 160;

/// By name. The whole suite is looked at, since a table may list only one of two names that are alike.
pub fn short_forms(findings: &Findings, names: &CaseNames) -> FxHashMap<String, String> {
    let mut long = Vec::new();
    let mut add = |text: String| long.extend((text.len() > LONGEST_NAME).then_some(text));
    for (at, group) in findings.groups.iter().enumerate() {
        add(words::group_title(group, findings));
        for row in &group.rows {
            add(row.label.to_string());
            findings.measurements(row).take(1).for_each(|case| add(names.case(&case.name, &row.label, at)));
        }
    }
    let texts = Vec::from_iter(long.iter().map(String::as_str));
    let short = fitted_apart(&texts, LONGEST_NAME as f64, &|text| text.chars().count() as f64);
    long.into_iter().zip(short).collect()
}
