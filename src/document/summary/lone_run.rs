//! The summary of a run that is compared with nothing.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Banner;
use crate::display;
use crate::document::case_tables::Scope;
use crate::document::context::Context;
use crate::document::{Fact, Table};
use crate::model::{CaseSummary, TIME, Verdict};
use crate::order::Sort;

#[derive(Serialize)]
pub struct Count {
    pub label: &'static str,
    pub count: String,
}

pub fn banner() -> Banner {
    Banner {
        tone: Verdict::Unchanged,
        headline: "One run, described: nothing is judged".into(),
        facts: vec![Fact::new(
            "Next step",
            "Name two runs to compare them, or give a limit with `--budget`.",
        )],
    }
}

/// What the run holds, its benchmarks first.
pub fn counts(context: &Context) -> Vec<Count> {
    let run = &context.findings.runs[0];
    // For each, its samples, which its metrics share, and whether some metric has no value.
    let mut benchmarks: FxHashMap<_, (usize, bool)> = FxHashMap::default();
    for CaseSummary { measurement, n, center, .. } in &run.cases {
        let (samples, lacks_value) = benchmarks.entry([&measurement.group, &measurement.name]).or_default();
        *samples = *n.max(samples);
        *lacks_value |= center.is_none();
    }
    let counts = [
        (["benchmark", "benchmarks"], benchmarks.len()),
        (["repeat of the suite", "repeats of the suite"], run.replicates()),
        (["sample", "samples"], benchmarks.values().map(|it| it.0).fold(0, usize::saturating_add)),
        (["failed or skipped"; 2], benchmarks.values().filter(|it| it.1).count()),
    ];
    let count = |(labels, number): ([&'static str; 2], usize)| {
        (number > 0).then(|| Count { label: labels[usize::from(number > 1)], count: display::count(number) })
    };
    counts.into_iter().filter_map(count).collect()
}

/// The cases with the highest values of the leading metric.
pub fn extremes(context: &Context) -> Option<Table> {
    const MOST: usize = 24;
    let findings = context.findings;
    let groups = findings.groups.iter().enumerate().filter(|(_, group)| group.metric == findings.metric);
    let rows = groups.flat_map(|(at, group)| group.rows.iter().map(move |row| (at, row)));
    let mut cases =
        Vec::from_iter(rows.filter_map(|place| Some((findings.summary(place.1, 0)?.center?, place))));
    cases.order_by(|one, other| other.0.total_cmp(&one.0));
    let title = if findings.unit(&findings.metric) == "s" { "Slowest" } else { "Highest values" };
    let is_plain = &*findings.metric == TIME;
    let title =
        if is_plain { title } else { &format!("{title} in {}", display::shortened(&findings.metric, 40)) };
    context
        .values(title, cases.iter().take(MOST).map(|case| case.1), Scope::Report)
        .out_of(cases.len())
        .if_any()
}
