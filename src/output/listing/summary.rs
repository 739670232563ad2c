//! The lines that sum a report up.

use crate::model::display::{self, counted};
use crate::model::{Comparison, Report, RunSummary, Verdict};

/// How many metrics, and how many differences between the specifications, a summary has room for.
const ROOM: usize = 6;

/// What was compared: `1.26.4 → 2.4.6`.
pub fn pair(comparison: &Comparison) -> String {
    format!("{} → {}", comparison.baseline, comparison.candidate)
}

/// The headline of a report that has one run.
pub fn lone_run(report: &Report) -> String {
    let describe = |run: &RunSummary| {
        let (cases, groups) = (counted(run.cases.len(), "case"), counted(report.groups.len(), "group"));
        format!("{}: {cases} in {groups}, {}", run.label, counted(run.replicates, "replicate"))
    };
    report.runs.first().map(describe).unwrap_or_default()
}

/// A comparison's facts, each after its heading: the counts, the geomeans, a shared cause and what
/// differs between the two runs' specifications.
pub fn facts(report: &Report, at: usize) -> Vec<(&'static str, String)> {
    let comparison = &report.comparisons[at];
    let mut facts = vec![("Cases", counts(comparison)), ("Evidence", comparison.basis.clone())];
    facts.extend(bounded(geomeans(comparison), "metric").into_iter().map(|line| ("Geomean", line)));
    let shared = report.explanation.rollups.get(at).and_then(|rollup| rollup.shared.clone());
    facts.extend(shared.map(|sentence| ("In common", sentence)));
    facts.push(("Differences", bounded(differences(report, at + 1), "line").join("; ")));
    facts.retain(|(_, text)| !text.is_empty());
    facts
}

fn counts(comparison: &Comparison) -> String {
    let present = Verdict::ALL.into_iter().filter(|&verdict| comparison.counts.of(verdict) > 0);
    let phrase =
        |verdict: Verdict| format!("{} {}", display::count(comparison.counts.of(verdict)), verdict.word());
    present.map(phrase).collect::<Vec<_>>().join(", ")
}

fn geomeans(comparison: &Comparison) -> Vec<String> {
    let mut lines = Vec::new();
    for (metric, geomean) in &comparison.geomeans {
        let doubt = if geomean.provisional { ", provisional" } else { "" };
        let interval = geomean.interval_text().map(|range| format!(" ({range}{doubt})")).unwrap_or_default();
        let cases = counted(geomean.cases, "case");
        lines.push(format!("{metric}: speedup {}{interval} over {cases}", geomean.factor_text()));
    }
    lines
}

fn differences(report: &Report, run: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for line in report.spec_lines.iter().filter(|line| line.differs) {
        let [before, after] =
            [0, run].map(|run| line.values.get(run).and_then(Option::as_deref).unwrap_or("–"));
        if before != after {
            lines.push(format!(
                "{} {} → {}",
                line.key,
                display::shortened(before, 60),
                display::shortened(after, 60)
            ));
        }
    }
    lines
}

fn bounded(mut lines: Vec<String>, noun: &str) -> Vec<String> {
    if lines.len() > ROOM {
        let left_out = lines.split_off(ROOM - 1).len();
        lines.push(format!("and {}", counted(left_out, &format!("more {noun}"))));
    }
    lines
}
