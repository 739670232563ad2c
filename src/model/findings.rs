//! What judging finds: the runs' values, lined up, and each comparison's verdicts.

use rustc_hash::FxHashMap;

use super::{
    BudgetFinding, Comparison, Finding, Group, History, Matrix, Measurement, Name, Ranking, Row, RunInfo,
    Settings, SpecLine, Spread, Verdict, Warning,
};
use crate::order::Sort;

/// Every number and verdict of a report.
#[derive(Clone, Debug)]
pub struct Findings {
    pub settings: Settings,
    /// The metric that leads the report: `time` if there is one, else that with the most cases.
    pub metric: Name,
    pub runs: Vec<RunSummary>,
    /// One for each run that is held against another, in the runs' order.
    pub comparisons: Vec<Comparison>,
    /// Those of the leading metric come first.
    pub groups: Vec<Group>,
    /// The runs' specifications side by side.
    pub spec_lines: Vec<SpecLine>,
    pub history: Option<History>,
    pub ranking: Option<Ranking>,
    pub matrix: Option<Matrix>,
    /// The gravest first.
    pub budgets: Vec<BudgetFinding>,
    /// The gravest first.
    pub warnings: Vec<Warning>,
}

/// One run, or a history's level, with an estimate for each case.
#[derive(Clone, Debug)]
pub struct RunSummary {
    pub info: RunInfo,
    pub cases: Vec<CaseSummary>,
    /// The positions of those that concern it in [`Findings::warnings`].
    pub warnings: Vec<usize>,
}

impl RunSummary {
    /// The most that any case has.
    pub fn replicates(&self) -> usize {
        self.cases.iter().map(|case| case.replicates).max().unwrap_or(0)
    }
}

/// A measurement with its centre and that one's interval. A failed or skipped case has neither.
#[derive(Clone, Debug)]
pub struct CaseSummary {
    pub measurement: Measurement,
    /// Samples, over all replicates.
    pub n: usize,
    pub replicates: usize,
    pub center: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Findings {
    /// What readers see a run called.
    pub fn label(&self, run: usize) -> &str {
        self.runs[run].info.name()
    }

    /// The labels of a comparison's baseline and candidate.
    pub fn labels(&self, comparison: &Comparison) -> [&str; 2] {
        comparison.runs().map(|run| self.label(run))
    }

    /// The run that the others are held against, if they are.
    pub fn baseline(&self) -> Option<usize> {
        self.comparisons.first().map(|comparison| comparison.baseline)
    }

    /// The position of the comparison in which a run is the candidate.
    pub fn comparison_of(&self, run: usize) -> Option<usize> {
        self.comparisons.binary_search_by_key(&run, |comparison| comparison.candidate).ok()
    }

    /// The warnings that concern a run.
    pub fn warnings_of(&self, run: usize) -> impl Iterator<Item = &Warning> {
        self.runs[run].warnings.iter().map(|&at| &self.warnings[at])
    }

    /// Adds warnings, each in its place by severity.
    pub fn add_warnings(&mut self, warnings: Vec<Warning>) {
        self.warnings.extend(warnings);
        self.warnings.order_by_key(|warning| warning.severity);
        let mut by_label: FxHashMap<Option<&str>, Vec<usize>> = FxHashMap::default();
        for (at, warning) in self.warnings.iter().enumerate() {
            by_label.entry(warning.run.as_deref()).or_default().push(at);
        }
        for run in &mut self.runs {
            run.warnings = by_label.get(&Some(&*run.info.label)).cloned().unwrap_or_default();
        }
    }

    /// A row's case in one run.
    pub fn summary(&self, row: &Row, run: usize) -> Option<&CaseSummary> {
        Some(&self.runs[run].cases[row.in_run[run]?])
    }

    /// The same, as it was read.
    pub fn measurement(&self, row: &Row, run: usize) -> Option<&Measurement> {
        Some(&self.summary(row, run)?.measurement)
    }

    /// The same, in each run that has it.
    pub fn measurements(&self, row: &Row) -> impl Iterator<Item = &Measurement> {
        (0..self.runs.len()).filter_map(move |run| self.measurement(row, run))
    }

    /// A row's case in one comparison.
    pub fn compared(&self, row: &Row, comparison: usize) -> Option<&Finding> {
        Some(&self.comparisons[comparison].cases[row.in_comparison[comparison]?])
    }

    /// The row that a finding is about.
    pub fn row(&self, finding: &Finding) -> &Row {
        &self.groups[finding.group_at].rows[finding.row_at]
    }

    /// What a case has in common with itself in other metrics, and in the other cells of a matrix.
    pub fn benchmark<'a>(&self, case: &'a Finding) -> (&'a str, &'a str) {
        (
            self.matrix.as_ref().map_or(&case.group, |it| it.within_cell(case.group_at, &case.group)),
            &case.name,
        )
    }

    /// The unit of a metric's cases.
    pub fn unit(&self, metric: &str) -> &str {
        self.groups.iter().find(|group| &*group.metric == metric).map_or("", |group| &group.unit)
    }

    /// For each group, whether it is of a lesser metric and has no news: its cases provably stayed put, as most
    /// allocation counts do, or say what another metric has said.
    pub fn quiet_groups(&self) -> Vec<bool> {
        let is_lesser = |group: &Group| group.metric != self.metric && !self.comparisons.is_empty();
        let mut quiet = Vec::from_iter(self.groups.iter().map(is_lesser));
        for comparison in &self.comparisons {
            for (case, &is_repeated) in comparison.cases.iter().zip(&comparison.repetitions) {
                let is_same = case.verdict == Verdict::Unjudged && case.baseline == case.candidate;
                quiet[case.group_at] &= case.verdict == Verdict::Unchanged || is_same || is_repeated;
            }
        }
        quiet
    }

    /// The positions of the groups, in the order of their worst cases: what fails the check, accepted regressions,
    /// missing cases, improvements, and the rest. Within each the leading metric comes first.
    pub fn worst_groups(&self) -> Vec<usize> {
        let rank = |case: &Finding| match case.verdict {
            verdict if verdict.is_grave() && case.accepted.is_none() => 0,
            verdict if verdict.is_worse() => 1,
            Verdict::Removed => 2,
            Verdict::Improved => 3,
            Verdict::Unchanged => 5,
            _ => 4,
        };
        let mut worst = vec![(u8::MAX, false, 0.0); self.groups.len()];
        for case in self.comparisons.iter().flat_map(|comparison| &comparison.cases) {
            let gain = match case.verdict {
                Verdict::Failed => f64::NEG_INFINITY,
                Verdict::Improved => -case.distance(),
                _ => case.gain.map_or(0.0, |gain| gain.estimate),
            };
            let key = (rank(case), case.metric != self.metric, gain);
            if key < worst[case.group_at] {
                worst[case.group_at] = key;
            }
        }
        let mut groups = Vec::from_iter(0..self.groups.len());
        groups.order_by(|&one, &other| {
            let (one, other) = (worst[one], worst[other]);
            (one.0, one.1).cmp(&(other.0, other.1)).then(one.2.total_cmp(&other.2))
        });
        groups
    }
}

impl Matrix {
    /// A regression in the cell where it is worst.
    pub fn worst<'a>(
        &self,
        Spread { worst: (cell, at), .. }: &Spread,
        findings: &'a Findings,
    ) -> &'a Finding {
        &findings.comparisons[self.cells[*cell].comparison].cases[*at]
    }
}
