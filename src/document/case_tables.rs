//! The tables of cases that several sections share.

use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table};
use super::{Block, platforms};
use crate::model::{self, CaseSummary, Comparison, Finding, Verdict, unit};
use crate::order::Sort;
use crate::{display, words};

/// A run's label heads the column of its values, unless that would make the column too wide.
const LONGEST_HEAD: usize = 12;

/// Where a table stands, which decides how much it says.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Cases name and link to their groups.
    Report,
    /// Cases have their p.
    Group,
}

impl Context<'_> {
    /// A row that names a case, with its group and a link where the table mixes groups.
    pub fn row(&self, name: &str, label: &str, group_at: usize, scope: Scope) -> Row {
        let row = Row { label: self.short(label), ..Row::default() };
        if scope == Scope::Group {
            return row;
        }
        let (findings, group) = (self.findings, &self.findings.groups[group_at]);
        // The group's name is noise where there is no other group.
        let place = match findings.groups.iter().any(|other| other.name != group.name) {
            true => Some(self.short(self.names.place(&words::group_title(group, findings)))),
            false => (group.metric != findings.metric).then(|| group.metric.to_string()),
        };
        let metric = findings
            .groups
            .last()
            .filter(|last| last.metric != findings.metric)
            .map(|_| group.metric.clone());
        Row {
            name: Some(self.short(&self.names.case(name, label, group_at))),
            aliases: Vec::from_iter(self.aliases(name, label, group_at)),
            metric,
            place,
            anchor: self.anchor(group_at),
            ..row
        }
    }

    /// The heads of the columns of a comparison's two values.
    pub fn run_columns(&self, comparison: &Comparison) -> [(&str, Kind); 2] {
        let labels = self.findings.labels(comparison);
        match labels.iter().all(|label| label.chars().count() <= LONGEST_HEAD) {
            true => labels.map(|label| (label, Kind::Run)),
            false => [("Before", Kind::Value), ("After", Kind::Value)],
        }
    }

    /// The first `limit` cases with both values, the change and its significance.
    pub fn changes(
        &self,
        title: &str,
        comparison: &Comparison,
        cases: &[&Finding],
        limit: usize,
        scope: Scope,
    ) -> Table {
        let [baseline, candidate] = self.run_columns(comparison);
        let interval = format!("{} interval", self.level());
        let change = if cases.iter().any(|case| case.is_paired()) { "Change" } else { "Status" };
        let columns = [
            baseline,
            candidate,
            (change, Kind::Change),
            (&interval, Kind::Range),
            ("p", Kind::Number),
            ("q", Kind::Number),
        ];
        // On a page, the names of groups leave no room for q.
        let (has_p, has_q) = (scope == Scope::Group, scope == Scope::Group || self.medium != Medium::Pdf);
        let rows = cases.iter().take(limit).map(|case| {
            let mut cells = Vec::from(Cell::pair([case.baseline, case.candidate], &case.unit));
            cells.push(Cell { text: case.change_text(), value: case.gain.map(|gain| gain.estimate) });
            cells.push(Cell { text: case.interval_text().unwrap_or_else(|| "–".into()), value: case.low });
            cells.extend(
                [case.p.filter(|_| has_p), case.q.filter(|_| has_q)].map(|p| Cell::of(p, display::p_value)),
            );
            let settings = &self.findings.settings;
            let note = match words::acceptance(case, settings) {
                Some(acceptance) => Some(words::acceptance_note(acceptance)),
                None if case.is_paired() => None,
                None => words::remark(case, self.findings),
            };
            let row = Row {
                cells,
                note,
                tone: Some(case.verdict),
                ..self.row(&case.name, &case.label, case.group_at, scope)
            };
            if scope == Scope::Report { row.on_platform(case, self.findings) } else { row }
        });
        Table::new(title, &columns, rows).out_of(cases.len())
    }

    /// A comparison's cases of one verdict that are not accepted, the largest change first.
    pub fn of_verdict(&self, comparison: &Comparison, verdict: Verdict) -> Table {
        if let Some(table) = platforms::told_once(self, verdict) {
            return table;
        }
        let is_listed = |case: &&Finding| {
            case.verdict == verdict
                && case.accepted.is_none()
                && is_news(case)
                && !platforms::is_implied(self, case)
        };
        let told = comparison.ranking.iter().filter(|&&at| !comparison.repetitions[at]);
        let mut cases = Vec::from_iter(told.map(|&at| &comparison.cases[at]).filter(is_listed));
        match verdict {
            Verdict::Improved => cases.reverse(),
            Verdict::Inconclusive | Verdict::Unjudged => {
                cases.order_by(|a, b| b.distance().total_cmp(&a.distance()))
            }
            _ => {}
        }
        let limit = self.rows_of(verdict, cases.len(), comparison.cases.len());
        self.changes(&display::capitalised(verdict.label()), comparison, &cases, limit, Scope::Report)
            .toned(verdict)
    }

    /// Each comparison's tables, under its runs' names where there are several.
    pub fn by_comparison(&self, tables: impl Fn(&Comparison) -> Vec<Table>) -> Vec<Block> {
        let blocks = |comparison: &Comparison| {
            let tables = Vec::from_iter(Block::tables(tables(comparison)));
            let is_named = self.findings.comparisons.len() > 1 && !tables.is_empty();
            is_named
                .then(|| Block::heading(&self.findings.labels(comparison).join(" → ")))
                .into_iter()
                .chain(tables)
        };
        self.findings.comparisons.iter().flat_map(blocks).collect()
    }

    /// Some cases of a lone run, each with the position of its group.
    pub fn values<'r>(
        &self,
        title: &str,
        cases: impl Iterator<Item = (usize, &'r model::Row)>,
        scope: Scope,
    ) -> Table {
        let row = |(group_at, row): (usize, &model::Row)| {
            let CaseSummary { measurement: case, n, center, low, high, .. } =
                self.findings.summary(row, 0)?;
            let value =
                center.map_or_else(|| "not measured".into(), |center| display::value(center, &case.unit));
            // A wide error may reach below zero, where no time or rate can be.
            let is_positive = unit::is_time_or_rate(&case.unit) && *center > Some(0.0);
            let [from, to] =
                Cell::pair([low.map(|it| if is_positive { it.max(0.0) } else { it }), *high], &case.unit);
            let range = Cell::of(low.filter(|_| low < high), |_| format!("{} to {}", from.text, to.text));
            let samples = if *n > 1 { Cell::count(*n) } else { Cell::text("–") };
            let cells = vec![Cell { text: value, value: *center }, range, samples];
            Some(Row { cells, ..self.row(&case.name, &row.label, group_at, scope) })
        };
        let interval = format!("{} interval", self.level());
        let columns = [("Value", Kind::Value), (&interval, Kind::Range), ("Samples", Kind::Number)];
        Table::new(title, &columns, cases.filter_map(row))
    }
}

/// A case that both sides skipped is no news.
fn is_news(case: &Finding) -> bool {
    case.verdict != Verdict::Skipped || case.baseline.is_some()
}
