//! The cases of a comparison by verdict, and those of one run alone.

use super::names::Names;
use super::{Kind, Listing};
use crate::model::display::{self, optional_value};
use crate::model::{CaseComparison, Comparison, Report, Verdict};

/// A run's label heads the column of its values, unless that would make the column too wide.
const LONGEST_HEADING: usize = 14;

/// The tables of a comparison, in order.
const TABLES: [(&str, Verdict); 10] = [
    ("Regressed", Verdict::Regressed),
    ("Suspect", Verdict::Suspect),
    ("Failed", Verdict::Failed),
    ("Improved", Verdict::Improved),
    ("Inconclusive", Verdict::Inconclusive),
    ("Unjudged", Verdict::Unjudged),
    ("Unchanged", Verdict::Unchanged),
    ("Removed", Verdict::Removed),
    ("Skipped", Verdict::Skipped),
    ("Added", Verdict::Added),
];

/// A table for each verdict, with at most `limit(verdict)` rows, and one of the accepted regressions.
pub fn compared(report: &Report, comparison: &Comparison, limit: impl Fn(Verdict) -> usize) -> Vec<Listing> {
    let tables = Tables { report, comparison, names: Names::of(report) };
    let mut listings = Vec::new();
    for (title, verdict) in TABLES {
        listings.extend(tables.of_verdict(title, verdict, limit(verdict)));
        if verdict == Verdict::Failed {
            listings.extend(tables.accepted(limit(Verdict::Regressed)));
        }
    }
    listings
}

/// The cases of a verdict that are not accepted, the largest change first.
fn in_order(comparison: &Comparison, verdict: Verdict) -> Vec<&CaseComparison> {
    let ranked = comparison.ranked(&Verdict::ALL);
    let mut cases: Vec<_> =
        ranked.filter(|case| case.verdict == verdict && case.accepted.is_none()).collect();
    let size = |case: &CaseComparison| case.speedup.map_or(1.0, |speedup| speedup.max(speedup.recip()));
    match verdict {
        Verdict::Improved => cases.reverse(),
        Verdict::Inconclusive | Verdict::Unjudged => cases.sort_by(|a, b| size(b).total_cmp(&size(a))),
        _ => {}
    }
    cases
}

struct Tables<'a> {
    report: &'a Report,
    comparison: &'a Comparison,
    names: Names<'a>,
}

impl Tables<'_> {
    fn name(&self, case: &CaseComparison) -> String {
        self.names.case((&case.name, &case.label), (&case.group, &self.report.groups[case.group_at].title))
    }

    /// A case that only one run measured has its reason instead of a change.
    fn of_verdict(&self, title: &'static str, verdict: Verdict, limit: usize) -> Option<Listing> {
        let is_paired =
            !matches!(verdict, Verdict::Failed | Verdict::Removed | Verdict::Skipped | Verdict::Added);
        let labels = [&*self.comparison.baseline, &self.comparison.candidate];
        let labels_fit = labels.iter().all(|label| label.chars().count() <= LONGEST_HEADING);
        let [before, after] = if labels_fit { labels } else { ["baseline", "candidate"] };
        let columns = [
            ("case", Kind::Name),
            ("metric", Kind::Word),
            (before, Kind::Value),
            (after, Kind::Value),
            ("change", Kind::Change),
            ("interval", Kind::Support),
            ("q", Kind::Support),
            ("reason", Kind::Remark),
        ];
        Listing::new((title, verdict), columns, &in_order(self.comparison, verdict), limit, |case| {
            let value = |value: Option<f64>| value.map(|value| display::value(value, &case.unit));
            [
                Some(self.name(case)),
                Some(self.names.metric(&case.metric)),
                value(case.baseline),
                value(case.candidate),
                is_paired.then(|| case.change_text()),
                case.interval_text(),
                case.q.map(|q| display::p_value(Some(q))),
                case.reason.clone().filter(|_| !is_paired),
            ]
            .map(Option::unwrap_or_default)
        })
    }

    fn accepted(&self, limit: usize) -> Option<Listing> {
        let cases: Vec<_> =
            self.comparison.ranked(&Verdict::ALL).filter(|case| case.accepted.is_some()).collect();
        let columns = [
            ("case", Kind::Name),
            ("metric", Kind::Word),
            ("change", Kind::Change),
            ("reason", Kind::Remark),
        ];
        Listing::new(("Accepted", Verdict::Suspect), columns, &cases, limit, |case| {
            let reason = case.accepted.clone().unwrap_or_default();
            [self.name(case), self.names.metric(&case.metric), case.change_text(), reason]
        })
    }
}

/// The cases of a report that has one run, by group.
pub fn described(report: &Report, limit: usize) -> Option<Listing> {
    let names = Names::of(report);
    let cases: Vec<_> = (report.groups.iter())
        .flat_map(|group| {
            group.rows.iter().filter_map(move |row| Some((group, row, report.summary(row, 0)?)))
        })
        .collect();
    let columns = [
        ("case", Kind::Name),
        ("metric", Kind::Word),
        ("value", Kind::Value),
        ("interval", Kind::Support),
        ("samples", Kind::Support),
    ];
    Listing::new(("Cases", Verdict::Unjudged), columns, &cases, limit, |(group, row, case)| {
        let value = |value| display::value(value, &case.unit);
        let interval = case.low.zip(case.high).filter(|(low, high)| low < high);
        [
            names.case((&case.name, &row.label), (&group.name, &group.title)),
            names.metric(&case.metric),
            optional_value(case.center, &case.unit),
            interval.map_or_else(String::new, |(low, high)| format!("{} to {}", value(low), value(high))),
            display::count(case.n),
        ]
    })
}
