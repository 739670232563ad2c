//! One row for each case, for a spreadsheet. Numbers are those of the JSON, in base units.

use crate::display::printable;
use crate::model::{CaseSummary, Finding, Findings};
use crate::words;

const COMPARED: &str = "baseline_run,candidate_run,group,name,metric,unit,baseline,candidate,speedup,low,high,p,q,\
                        evidence,test,verdict,reason,accepted,owner,ticket";
const DESCRIBED: &str = "described_run,group,name,metric,unit,better,n,replicates,center,low,high";

/// The cases of every comparison or, where there is none, of every run.
pub fn render(findings: &Findings) -> Vec<u8> {
    write(findings).expect("rows of plain fields can be written to memory")
}

fn write(findings: &Findings) -> csv::Result<Vec<u8>> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    if findings.comparisons.is_empty() {
        table.write_record(DESCRIBED.split(','))?;
        for run in &findings.runs {
            run.cases.iter().try_for_each(|case| table.serialize(described(&run.info.label, case)))?;
        }
    } else {
        table.write_record(COMPARED.split(','))?;
        for comparison in &findings.comparisons {
            let labels = comparison.runs().map(|run| &*findings.runs[run].info.label);
            comparison.cases.iter().try_for_each(|case| table.serialize(compared(labels, case, findings)))?;
        }
    }
    Ok(table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn compared([baseline, candidate]: [&str; 2], case: &Finding, findings: &Findings) -> impl serde::Serialize {
    (
        [baseline, candidate, &case.group, &case.name, &case.metric, &case.unit].map(text),
        [case.baseline, case.candidate, case.speedup, case.low, case.high, case.p, case.q].map(number),
        (case.evidence, case.test, case.verdict),
        words::reason(case, &findings.settings).as_deref().map(text),
        words::acceptance(case, &findings.settings)
            .map_or([None; 3], |it| [Some(&*it.reason), it.owner.as_deref(), it.ticket.as_deref()])
            .map(|it| it.map(text)),
    )
}

fn described(run: &str, case: &CaseSummary) -> impl serde::Serialize {
    let it = &case.measurement;
    (
        [run, &it.group, &it.name, &it.metric, &it.unit].map(text),
        (it.better, case.n, case.replicates),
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
