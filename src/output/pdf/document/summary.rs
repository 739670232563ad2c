//! Page one.

use serde_json::{Value, json};

use super::cases::{LOST, Scope, WORSE, coverage_changes};
use super::table::{self, Kind, Row, Table};
use super::{Material, appendix, history};
use crate::model::{
    CaseComparison, Comparison, Counts, Geomean, Overall, Severity, Subject, Verdict, display,
};

/// More rows than page one can hold; the template shows as many as fit.
pub const HIGHLIGHTS: usize = 24;

/// Differences that prove nothing deserve a glance at most.
const UNPROVEN: usize = 10;

pub fn section(material: &Material) -> Value {
    let report = material.report;
    let featured = report.comparisons.get(material.featured());
    let cautions = report.warnings.iter().filter(|warning| warning.severity != Severity::Note);
    json!({
        "subject": report.subject(),
        "scope": scope(material),
        "gate": featured.map(|_| &report.gate),
        "verdict": featured.map(|comparison| verdict(material, comparison)),
        "candidates": (report.comparisons.len() > 1).then(|| candidates(material)),
        "facts": if featured.is_none() { facts(material) } else { Vec::new() },
        "cautions": cautions.map(appendix::warning).collect::<Vec<_>>(),
        "highlights": match featured {
            Some(comparison) => highlights(material, comparison),
            None => Vec::from_iter(extremes(material)),
        },
        "histogram": material.figure(Subject::Histogram { comparison: material.featured() }),
        "trend": material.figure(Subject::Trend),
    })
}

impl Material<'_> {
    /// The comparison that page one and the contents show: the last of those that went worst.
    pub(super) fn featured(&self) -> usize {
        let harm = |comparison: &Comparison| {
            let Comparison { counts, verdict, .. } = comparison;
            let worse =
                counts.of(Verdict::Regressed) + counts.of(Verdict::Suspect) + counts.of(Verdict::Failed);
            (worse, *verdict != Overall::Unchanged)
        };
        self.report
            .comparisons
            .iter()
            .enumerate()
            .max_by_key(|(_, comparison)| harm(comparison))
            .map_or(0, |(at, _)| at)
    }
}

fn scope(material: &Material) -> String {
    let groups = &material.report.groups;
    let cases = groups.iter().map(|group| group.rows.len()).sum();
    format!("{} in {}", display::counted(cases, "case"), display::counted(groups.len(), "group"))
}

fn verdict(material: &Material, comparison: &Comparison) -> Value {
    let report = material.report;
    let geomeans =
        comparison.geomeans.iter().map(|(metric, mean)| geomean(mean, metric, report.unit(metric)));
    let rollup = report.explanation.rollups.iter().find(|rollup| rollup.candidate == comparison.candidate);
    // One pair of words has to suit every metric that is counted.
    let all_times =
        report.groups.iter().all(|group| display::direction_words(&group.metric, &group.unit).0 == "faster");
    json!({
        "candidate": table::name(&comparison.candidate),
        "word": comparison.verdict,
        "headline": comparison.headline,
        "sentence": table::sentence(&comparison.sentence),
        "shared": rollup.and_then(|rollup| rollup.shared.as_deref()).map(table::sentence),
        "history": report.history.as_ref().map(|history| table::sentence(&history.sentence)),
        "basis": comparison.basis,
        "geomeans": geomeans.collect::<Vec<_>>(),
        "tallies": tallies(&comparison.counts, "", if all_times { "s" } else { "" }),
    })
}

/// A geometric mean in words.
pub fn geomean(mean: &Geomean, metric: &str, unit: &str) -> Value {
    json!({
        "metric": table::name(metric),
        "speedup": mean.speedup,
        "factor": mean.factor_text(),
        "change": display::change(mean.speedup, metric, unit),
        "interval": mean.interval_text(),
        "provisional": mean.provisional,
        "cases": display::counted(mean.cases, "case"),
    })
}

/// The counts and shares of the verdicts; the rarer ones only where they occur.
pub fn tallies(counts: &Counts, metric: &str, unit: &str) -> Vec<Value> {
    let (gain, loss) = display::direction_words(metric, unit);
    let kinds: [(&str, &str, &[Verdict], bool); 9] = [
        ("regressed", loss, &[Verdict::Regressed], true),
        ("suspect", "suspect", &[Verdict::Suspect], false),
        ("improved", gain, &[Verdict::Improved], true),
        ("unchanged", "unchanged", &[Verdict::Unchanged], true),
        ("inconclusive", "inconclusive", &[Verdict::Inconclusive], true),
        ("unjudged", "unjudged", &[Verdict::Unjudged], false),
        ("added", "new", &[Verdict::Added], false),
        ("skipped", "skipped", &[Verdict::Skipped], false),
        ("lost", "lost", &[Verdict::Failed, Verdict::Removed], true),
    ];
    let tally = |(tone, label, verdicts, always): (&str, &str, &[Verdict], bool)| {
        let number: usize = verdicts.iter().map(|&verdict| counts.of(verdict)).sum();
        let share = match number as f64 / counts.total().max(1) as f64 {
            share if share > 0.995 && share < 1.0 => ">99%".into(),
            share => display::percent(share),
        };
        (always || number > 0).then(|| {
            json!({ "tone": tone, "label": label, "number": number, "count": display::count(number), "share": share })
        })
    };
    kinds.into_iter().filter_map(tally).collect()
}

/// Each candidate's verdict in a row.
fn candidates(material: &Material) -> Table {
    let report = material.report;
    let rows = report.comparisons.iter().map(|comparison| {
        let mean = comparison.geomeans.get(&report.metric);
        let count = |verdicts: &[Verdict]| {
            display::count(verdicts.iter().map(|&verdict| comparison.counts.of(verdict)).sum())
        };
        let word = match comparison.verdict {
            Overall::Regressed => "regressed",
            Overall::Mixed => "mixed",
            Overall::Improved => "improved",
            Overall::Unchanged => "unchanged",
            Overall::Inconclusive => "inconclusive",
        };
        let cells = vec![
            word.into(),
            mean.map_or_else(|| "–".into(), Geomean::factor_text),
            mean.and_then(Geomean::interval_text).unwrap_or_else(|| "–".into()),
            count(WORSE),
            count(&[Verdict::Improved]),
            display::count(coverage_changes(comparison, LOST).len()),
        ];
        Row { label: comparison.candidate.clone(), tone: Some(word), cells, ..Row::default() }
    });
    let interval = format!("{} interval", material.level());
    let columns = [
        ("Verdict", Kind::Change),
        ("Geomean", Kind::Value),
        (&*interval, Kind::Range),
        ("Regressed", Kind::Value),
        ("Improved", Kind::Value),
        ("Lost", Kind::Value),
    ];
    Table::new("Every candidate", &columns, rows)
}

/// The tables of page one, the most pressing first.
fn highlights(material: &Material, comparison: &Comparison) -> Vec<Table> {
    let changes = |title, cases: &[&CaseComparison]| {
        material.changes(title, comparison, cases, HIGHLIGHTS, Scope::Report)
    };
    let (accepted, worse): (Vec<_>, Vec<_>) =
        comparison.ranked(WORSE).partition(|case| case.accepted.is_some());
    let mut improved = Vec::from_iter(comparison.ranked(&[Verdict::Improved]).rev());
    improved.sort_by_key(|case| case.metric != material.report.metric);
    let lost = coverage_changes(comparison, LOST);
    let is_nightly = material.report.history.is_some();

    let mut tables = vec![
        changes(if is_nightly { "New regressions" } else { "Worst regressions" }, &worse).toned("regressed"),
    ];
    tables.extend(history::highlights(material));
    tables.push(material.coverage("Lost coverage", comparison, &lost, HIGHLIGHTS));
    tables.push(changes("Accepted regressions", &accepted).toned("suspect"));
    tables.push(changes("Best improvements", &improved).toned("improved"));
    if tables.iter().all(|table| table.rows.is_empty()) {
        let mut unproven = Vec::from_iter(comparison.ranked(&[
            Verdict::Inconclusive,
            Verdict::Unchanged,
            Verdict::Unjudged,
        ]));
        let size = |case: &CaseComparison| case.speedup.map_or(0.0, |speedup| speedup.ln().abs());
        unproven.retain(|case| size(case) > 0.0);
        unproven.sort_by(|one, other| size(other).total_cmp(&size(one)));
        let title = "Largest differences, none a proven change";
        tables.push(material.changes(title, comparison, &unproven, UNPROVEN, Scope::Report));
    }
    tables.into_iter().filter_map(Table::if_any).collect()
}

/// What a lone run holds, in a few numbers.
fn facts(material: &Material) -> Vec<Value> {
    let Some(run) = material.report.runs.first() else { return Vec::new() };
    let samples = run.cases.iter().map(|case| case.n).sum();
    let unmeasured = run.cases.iter().filter(|case| case.center.is_none()).count();
    let facts = [
        ("cases", run.cases.len()),
        ("groups", material.report.groups.len()),
        ("replicates", run.replicates),
        ("samples", samples),
        ("failed or skipped", unmeasured),
    ];
    facts.map(|(label, number)| json!({ "label": label, "count": display::count(number) })).into()
}

/// The cases of a lone run with the highest values of the leading metric.
fn extremes(material: &Material) -> Option<Table> {
    let report = material.report;
    let groups = report.groups.iter().enumerate().filter(|(_, group)| group.metric == report.metric);
    let rows = groups.flat_map(|(at, group)| group.rows.iter().map(move |row| (at, row)));
    let mut cases = Vec::from_iter(rows.filter_map(|(at, row)| {
        let case = report.summary(row, 0)?;
        Some((case.center?, at, row, case))
    }));
    cases.sort_by(|one, other| other.0.total_cmp(&one.0));
    let title = if report.unit(&report.metric) == "s" { "Slowest cases" } else { "Highest values" };
    let shown = cases
        .iter()
        .take(HIGHLIGHTS)
        .map(|&(_, at, row, case)| (material.row(&row.label, at, Scope::Report), case));
    material.values(title, shown).out_of(cases.len()).if_any()
}
