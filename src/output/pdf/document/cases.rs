//! Tables of cases, and the section that lists every regression.

use serde_json::{Value, json};

use super::Material;
use super::table::{self, Kind, Row, Table};
use crate::model::{CaseComparison, CaseSummary, Comparison, Subject, Verdict, display};

pub const WORSE: &[Verdict] = &[Verdict::Regressed, Verdict::Suspect];
pub const LOST: &[Verdict] = &[Verdict::Failed, Verdict::Removed, Verdict::Skipped];

/// Where a table stands, which decides how much it says.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Cases name and link to their groups, which leaves no room for p and q.
    Report,
    /// Cases have their p and q.
    Group,
}

/// All regressions, then the accepted ones and the changes in coverage, for each comparison.
pub fn regressions(material: &Material) -> Value {
    let comparisons = &material.report.comparisons;
    let wanted: usize = comparisons.iter().map(|comparison| comparison.ranked(WORSE).count()).sum();
    let allowance = material.allowance(wanted);
    let limit = if allowance == wanted { wanted } else { (allowance / comparisons.len()).max(10) };
    let mut tables = Vec::new();
    for comparison in comparisons {
        let (accepted, open): (Vec<_>, Vec<_>) =
            comparison.ranked(WORSE).partition(|case| case.accepted.is_some());
        let listed = |title, cases: &[_]| material.changes(title, comparison, cases, limit, Scope::Report);
        tables.extend(listed("Worst first", &open).toned("regressed").if_any());
        tables.extend(listed("Accepted regressions", &accepted).toned("suspect").if_any());
        for (title, verdicts) in [("Lost coverage", LOST), ("New cases", &[Verdict::Added])] {
            let cases = coverage_changes(comparison, verdicts);
            let limit = material.allowance(cases.len() * comparisons.len()).div_ceil(comparisons.len());
            tables.extend(material.coverage(title, comparison, &cases, limit).if_any());
        }
    }
    json!({ "count": wanted, "tables": tables, "samples": material.figure(Subject::Samples) })
}

impl Material<'_> {
    /// The first `limit` cases with both values, the change and its significance.
    pub(super) fn changes(
        &self,
        title: &str,
        comparison: &Comparison,
        cases: &[&CaseComparison],
        limit: usize,
        scope: Scope,
    ) -> Table {
        let shown = &cases[..limit.min(cases.len())];
        let [baseline, candidate] = heads(comparison);
        let interval = format!("{} interval", self.level());
        let mut columns = vec![(baseline, Kind::Value), (candidate, Kind::Value), ("Change", Kind::Change)];
        if shown.iter().any(|case| case.p.is_some() || case.interval_text().is_some()) {
            columns.push((&interval, Kind::Range));
            if scope == Scope::Group {
                columns.extend([("p", Kind::Number), ("q", Kind::Number)]);
            }
        }
        let rows = shown.iter().map(|case| {
            let mut cells = Vec::from(table::value_pair(case.baseline, case.candidate, &case.unit));
            cells.extend([case.change_text(), case.interval_text().unwrap_or_else(|| "–".into())]);
            cells.extend([case.p, case.q].map(display::p_value));
            cells.truncate(columns.len());
            let note = case.accepted.as_ref().map(|reason| format!("Accepted: {reason}"));
            Row { cells, note, ..self.case_row(case, scope) }
        });
        Table::new(self.titled(title, comparison), &columns, rows).out_of(cases.len())
    }

    /// The first `limit` cases that one side lacks, with the harness's reasons.
    pub(super) fn coverage(
        &self,
        title: &str,
        comparison: &Comparison,
        cases: &[&CaseComparison],
        limit: usize,
    ) -> Table {
        let [baseline, candidate] = heads(comparison);
        let rows = cases.iter().take(limit).map(|case| {
            let mut cells = Vec::from(table::value_pair(case.baseline, case.candidate, &case.unit));
            cells.push(case.verdict.word().into());
            let note =
                case.reason.clone().filter(|_| matches!(case.verdict, Verdict::Failed | Verdict::Skipped));
            Row { cells, note, ..self.case_row(case, Scope::Report) }
        });
        let columns = [(baseline, Kind::Value), (candidate, Kind::Value), ("Status", Kind::Change)];
        Table::new(self.titled(title, comparison), &columns, rows).out_of(cases.len())
    }

    /// The cases of a lone run, each with the start of its row.
    pub(super) fn values<'a>(
        &self,
        title: &str,
        cases: impl Iterator<Item = (Row, &'a CaseSummary)>,
    ) -> Table {
        let rows = cases.map(|(row, case)| {
            let range = match case.low.zip(case.high).filter(|(low, high)| low < high) {
                Some((low, high)) => table::value_pair(Some(low), Some(high), &case.unit).join(" to "),
                None => "–".into(),
            };
            let center = case
                .center
                .map_or_else(|| "not measured".into(), |center| display::value(center, &case.unit));
            Row { cells: vec![center, range, display::count(case.n)], ..row }
        });
        let mut rows = Vec::from_iter(rows);
        let interval = format!("{} interval", self.level());
        let mut columns = vec![("Value", Kind::Value), (&interval, Kind::Range), ("Samples", Kind::Number)];
        if rows.iter().all(|row| row.cells[1..] == ["–", "1"]) {
            columns.truncate(1);
            rows.iter_mut().for_each(|row| row.cells.truncate(1));
        }
        Table::new(title, &columns, rows)
    }

    /// A row that names a case, with its group and a link where the table mixes groups.
    pub(super) fn row(&self, label: &str, group_at: usize, scope: Scope) -> Row {
        let row = Row { label: label.into(), ..Row::default() };
        match scope {
            Scope::Group => row,
            Scope::Report => Row { place: self.place(group_at), anchor: self.anchor(group_at), ..row },
        }
    }

    fn case_row(&self, case: &CaseComparison, scope: Scope) -> Row {
        Row { tone: Some(case.verdict.word()), ..self.row(&case.label, case.group_at, scope) }
    }

    /// The group's name is noise where there is no other group.
    fn place(&self, group_at: usize) -> Option<String> {
        let groups = &self.report.groups;
        let group = &groups[group_at];
        if groups.iter().any(|other| other.name != group.name) {
            Some(self.group_title(group_at))
        } else {
            (group.metric != self.report.metric).then(|| group.metric.to_string())
        }
    }

    fn titled(&self, title: &str, comparison: &Comparison) -> String {
        match self.report.comparisons.len() {
            1 => title.into(),
            _ => format!("{}: {}", display::shortened(&comparison.candidate, 40), title.to_lowercase()),
        }
    }
}

/// The runs' labels where they fit above a column of values.
fn heads(comparison: &Comparison) -> [&str; 2] {
    let labels = [&*comparison.baseline, &*comparison.candidate];
    if labels.iter().all(|label| label.chars().count() <= 11) { labels } else { ["Baseline", "Candidate"] }
}

/// The cases with these verdicts, in the verdicts' order. One that both sides skipped is no news.
pub fn coverage_changes<'a>(comparison: &'a Comparison, verdicts: &'a [Verdict]) -> Vec<&'a CaseComparison> {
    let cases = verdicts.iter().flat_map(|verdict| comparison.ranked(std::slice::from_ref(verdict)));
    cases.filter(|case| case.verdict != Verdict::Skipped || case.baseline.is_some()).collect()
}
