//! The history's assessments, put in place of the evidence that two runs give by themselves.

use super::assess::{Assessed, Assessment, SuiteMove};
use super::member::Member;
use super::panel::Panel;
use super::table::Table;
use crate::analysis::{Pair, Weighing};
use crate::model::{Case, Evidence, Uncertainty};

/// The reason given for a case whose move a disturbance explains.
pub const DISTURBED: &str = "The machine has moved like this before and recovered; rerun to be sure.";

/// Every assessment of a report.
pub struct Judge<'a> {
    table: &'a Table<'a>,
    panels: &'a [Panel<'a>],
    /// For each series of the table, its panel and its position there.
    places: Vec<Option<(usize, usize)>>,
    /// By comparison, then by panel.
    assessed: Vec<Vec<Assessed>>,
}

impl<'a> Judge<'a> {
    /// `assess` weighs one of the `comparisons` against one panel.
    pub fn new(
        table: &'a Table<'a>,
        panels: &'a [Panel<'a>],
        comparisons: usize,
        assess: impl Fn(usize, &Panel) -> Assessed,
    ) -> Self {
        let mut places = vec![None; table.series.len()];
        for (at, panel) in panels.iter().enumerate() {
            for (case, member) in panel.members.iter().enumerate() {
                places[member.at] = Some((at, case));
            }
        }
        let assessed = (0..comparisons).map(|at| panels.iter().map(|panel| assess(at, panel)).collect());
        Self { table, panels, places, assessed: assessed.collect() }
    }

    /// Leaves a pair that the history knows too little of as it is.
    pub fn overrule(&self, pair: &Pair, weighing: &mut Weighing) {
        let Case { group, name, metric, .. } = pair.candidate;
        let Some((panel, case)) = self.table.find(group, name, metric).and_then(|at| self.places[at]) else {
            return;
        };
        let Some(assessment) = &self.assessed[pair.comparison][panel].cases[case] else { return };
        let Assessment { interval, p, explained, variance } = *assessment;
        let panel = &self.panels[panel];
        *weighing = Weighing {
            interval: Some(interval),
            p: Some(p),
            evidence: Evidence::History,
            test: Some("prediction"),
            uncertainty: uncertainty(&panel.members[case], panel.past, variance),
            doubt: explained.then(|| DISTURBED.into()),
            ..*weighing
        };
    }

    /// What the suite did in one comparison, with a case of each metric.
    pub fn suite_moves(&self, comparison: usize) -> impl Iterator<Item = (&Case, SuiteMove)> {
        let panels = self.panels.iter().zip(&self.assessed[comparison]);
        panels.filter_map(|(panel, assessed)| Some((panel.members.first()?.series.case, assessed.suite)))
    }
}

/// Every earlier run's error, disturbances and all: a geomean gets no help from excuses.
fn uncertainty(member: &Member, past: usize, variance: f64) -> Uncertainty {
    let errors = member.course.residuals(&member.costs[..past]);
    let runs = errors.iter().filter(|error| error.is_finite()).count();
    let freedom = runs.saturating_sub(member.course.parameters()).max(1) as f64;
    let weight = member.series.sign() * (variance / freedom).sqrt();
    let parts = errors.iter().rev().map(|error| if error.is_finite() { weight * error } else { 0.0 });
    Uncertainty::Shared { baseline: parts.collect(), candidate: Vec::new() }
}
