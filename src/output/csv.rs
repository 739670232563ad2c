//! One row for each case, for a spreadsheet. Numbers are those of the JSON, in base units.

use crate::model::display::printable;
use crate::model::{CaseComparison, CaseSummary, Comparison, Report};

const COMPARED: [&str; 18] = [
    "baseline_run",
    "candidate_run",
    "group",
    "name",
    "metric",
    "unit",
    "baseline",
    "candidate",
    "speedup",
    "low",
    "high",
    "p",
    "q",
    "evidence",
    "test",
    "verdict",
    "reason",
    "accepted",
];

const DESCRIBED: [&str; 11] = [
    "described_run",
    "group",
    "name",
    "metric",
    "unit",
    "better",
    "n",
    "replicates",
    "center",
    "low",
    "high",
];

/// The cases of every comparison or, for one run alone, of that run.
pub fn render(report: &Report) -> Vec<u8> {
    write(report).expect("rows of plain fields can be written to memory")
}

fn write(report: &Report) -> csv::Result<Vec<u8>> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    if report.comparisons.is_empty() {
        table.write_record(DESCRIBED)?;
        for run in &report.runs {
            run.cases.iter().try_for_each(|case| table.serialize(described(&run.label, case)))?;
        }
    } else {
        table.write_record(COMPARED)?;
        for comparison in &report.comparisons {
            comparison.cases.iter().try_for_each(|case| table.serialize(compared(comparison, case)))?;
        }
    }
    Ok(table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn compared(comparison: &Comparison, case: &CaseComparison) -> impl serde::Serialize {
    (
        [&*comparison.baseline, &comparison.candidate, &case.group, &case.name, &case.metric, &case.unit]
            .map(text),
        [case.baseline, case.candidate, case.speedup, case.low, case.high, case.p, case.q].map(number),
        (case.evidence, case.test, case.verdict),
        [&case.reason, &case.accepted].map(|reason| reason.as_deref().map(text)),
    )
}

fn described(run: &str, case: &CaseSummary) -> impl serde::Serialize {
    (
        [run, &case.group, &case.name, &case.metric, &case.unit].map(text),
        (case.better, case.n, case.replicates),
        [case.center, case.low, case.high].map(number),
    )
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
fn text(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text.into() }
}

fn number(number: Option<f64>) -> Option<f64> {
    number.filter(|number| number.is_finite()).map(super::json::rounded)
}
