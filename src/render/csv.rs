//! One row for each case, for a spreadsheet. Numbers are those of the JSON, in base units.

use crate::display::printable;
use crate::model::{BudgetFinding, CaseSummary, Finding, Findings};
use crate::words;

const COMPARED: &str = "baseline_run,candidate_run,group,name,metric,unit,baseline,candidate,speedup,low,high,p,q,\
                        evidence,test,verdict,reason,accepted,owner,ticket";
const DESCRIBED: &str = "described_run,group,name,metric,unit,better,n,replicates,center,low,high";
const RANKED: &str = "ratio,place,rank,geomean";
const BUDGETED: &str = "budget,limit,headroom,budget_verdict";

/// The cases of every comparison or, where there is none, of every run. Then a row for each budget of each case.
pub fn render(findings: &Findings) -> Vec<u8> {
    write(findings).expect("rows of plain fields can be written to memory")
}

fn write(findings: &Findings) -> csv::Result<Vec<u8>> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    let is_alone = findings.comparisons.is_empty();
    let more = Vec::from_iter(BUDGETED.split(',').filter(|_| !findings.budgets.is_empty()));
    let dimensions = dimension_heads(findings);
    let usual = if is_alone { DESCRIBED } else { COMPARED }.split(',');
    let heads = Vec::from_iter(usual.chain(dimensions.iter().map(String::as_str)).chain(more.clone()));
    table.write_record(&heads)?;
    let blanks = vec![""; more.len()];
    if let Some(ranking) = &findings.ranking {
        for entry in &ranking.entries {
            let rows = findings.groups.iter().flat_map(|group| &group.rows);
            for (row, contest) in rows.zip(ranking.contests.iter().flatten()) {
                let Some(case) = findings.summary(row, entry.run) else { continue };
                let own = (number(contest.ratios[entry.run]), contest.places[entry.run]);
                table.serialize((
                    described(findings.label(entry.run), case),
                    own,
                    entry.rank,
                    number(entry.geomean),
                    &blanks,
                ))?;
            }
        }
    }
    for run in findings.runs.iter().filter(|_| is_alone && findings.ranking.is_none()) {
        run.cases.iter().try_for_each(|case| table.serialize((described(&run.info.label, case), &blanks)))?;
    }
    for comparison in &findings.comparisons {
        let labels = comparison.runs().map(|run| &*findings.runs[run].info.label);
        for case in &comparison.cases {
            table.serialize((compared(labels, case, findings), cell(case, findings), &blanks))?;
        }
    }
    for budget in &findings.budgets {
        table.write_record(heads.iter().map(|head| budgeted(head, budget, findings).unwrap_or_default()))?;
    }
    Ok(table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// The columns that a ranking or a matrix adds.
fn dimension_heads(findings: &Findings) -> Vec<String> {
    let ranked = RANKED.split(',').filter(|_| findings.ranking.is_some()).map(String::from);
    let names =
        findings.matrix.iter().flat_map(|it| it.dimensions.iter().map(String::as_str).chain(["decision"]));
    ranked.chain(names.map(|name| text(&format!("matrix_{name}")))).collect()
}

/// The values and the decision of a case's cell, if there is a matrix.
fn cell(case: &Finding, findings: &Findings) -> Vec<String> {
    let Some(matrix) = &findings.matrix else { return Vec::new() };
    let cell = matrix.cell_of(case);
    cell.values
        .iter()
        .map(|value| &**value)
        .chain([cell.decision().map_or("", Into::into)])
        .map(text)
        .collect()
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

/// A budget's cell in a column.
fn budgeted(head: &str, it: &BudgetFinding, findings: &Findings) -> Option<String> {
    let number = |value| number(value).map(|value| value.to_string());
    match head {
        "described_run" | "candidate_run" => Some(text(findings.label(it.run))),
        "group" => Some(text(&findings.groups[it.case.as_ref()?.group_at].name)),
        "name" => Some(text(&it.case.as_ref()?.name)),
        "metric" => Some(text(&it.metric)),
        "unit" => Some(text(&it.unit)),
        "baseline" => number(it.baseline),
        "center" | "candidate" => number(it.value),
        // In a comparison these are about the speedup.
        "low" if findings.comparisons.is_empty() => number(it.low),
        "high" if findings.comparisons.is_empty() => number(it.high),
        "reason" => words::budget::reason(it, findings).as_deref().map(text),
        "budget" => Some(text(&findings.settings.budgets[it.budget].to_string())),
        "limit" => number(Some(it.limit)),
        "headroom" => number(it.headroom()),
        "budget_verdict" => Some(<&str>::from(it.verdict).into()),
        _ => None,
    }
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
