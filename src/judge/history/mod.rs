//! Verdicts against the noise that earlier runs show, and what has moved among those runs.
//!
//! Each case is followed through the runs ([`series`]). Those of one metric form a [`panel`], which the [`method`]
//! judges run by run. That gives a reference ([`level`]), evidence ([`assess`]) and the report's history
//! ([`timeline`], [`standing`], [`findings`]). docs/history.md gives the method.

mod assess;
mod cautions;
mod events;
mod findings;
mod level;
mod machines;
mod method;
mod panel;
mod rounding;
mod series;
mod standing;
mod timeline;

use rustc_hash::FxHashSet;

use self::assess::Assessed;
pub use self::assess::Assessment;
pub use self::cautions::cautions;
use self::findings::Past;
use self::panel::Panel;
pub use self::series::FEWEST_RUNS;
use self::series::SeriesSet;
use super::acceptance;
use super::plan::{NumberedRun, Plan, Reference, is_same};
use super::values::Column;
use super::verdict::limit;
use crate::model::{
    Comparison, Disturbance, Evidence, Finding, Group, History, Name, Reason, Settings, SuiteChange, Verdict,
};

/// All that a history shows.
pub struct Learned<'a> {
    /// Each case at its level, where that is the reference.
    pub level: Option<Column>,
    /// The position of the run that has those levels.
    anchor: Option<usize>,
    /// One for each comparison.
    assessed: Vec<Assessed>,
    past: Past<'a>,
    settings: &'a Settings,
}

impl<'a> Learned<'a> {
    /// `None` without a history, or with nothing to hold against it.
    pub fn from(plan: &'a Plan, settings: &'a Settings) -> Option<Self> {
        match (plan.earlier.as_deref()?, plan.reference, &plan.runs[..]) {
            (earlier, Reference::Level(anchor), [newest]) => {
                Some(Self::for_newest(earlier, anchor, newest, settings))
            }
            (earlier, _, named @ [_, _, ..]) => Some(Self::for_named(earlier, named, settings)),
            _ => None,
        }
    }

    fn for_newest(
        earlier: &'a [NumberedRun],
        anchor: usize,
        newest: &'a NumberedRun,
        settings: &'a Settings,
    ) -> Self {
        let (runs, past) = (earlier.iter().chain([newest]).collect(), earlier.len());
        let set = SeriesSet::of(runs, &[newest, &earlier[anchor]], past, settings);
        let panels = Panel::all(&set, &[], settings);
        let timelines = timeline::timelines(&set, &panels, anchor, settings);
        let mut assessed = Assessed::default();
        for panel in &panels {
            assessed.add(panel, &assess::against(panel, &timelines, anchor, settings), past, 1.0);
        }
        let level = Some(level::column(earlier, anchor, &set, &timelines, settings));
        let noise = findings::noise(&panels, past, settings);
        Self {
            level,
            anchor: Some(anchor),
            assessed: vec![assessed],
            past: Past { set, timelines, noise },
            settings,
        }
    }

    fn for_named(history: &'a [NumberedRun], named: &'a [NumberedRun], settings: &'a Settings) -> Self {
        let current = Vec::from_iter(named.iter().rev());
        let set = SeriesSet::of(history.iter().collect(), &current, history.len(), settings);
        let panels = Panel::all(&set, &[], settings);
        let timelines = timeline::timelines(&set, &panels, history.len().saturating_sub(1), settings);
        let noise = findings::noise(&panels, history.len(), settings);

        // A run that is being judged must not vouch for its own move, so the noise comes from the others.
        let others: Vec<_> =
            history.iter().filter(|run| !named.iter().any(|it| is_same(&run.run, &it.run))).collect();
        let past = others.len();
        let others = SeriesSet::of(others, &current, past, settings);
        let panels = Panel::all(&others, named, settings);
        let position = |at: usize| history.iter().position(|run| is_same(&run.run, &named[at].run));
        let assess = |at: usize| {
            let mut assessed = Assessed::default();
            for panel in &panels {
                let mut judged = panel.compare(&others, named, at, settings);
                if let Some((from, to)) = position(0).zip(position(at)) {
                    // Both sets have the same cases in the same order.
                    let lasting = |&(at, series): &(usize, _)| timelines[at].worsening(series, [from, to]);
                    let lasting = Vec::from_iter(panel.members.iter().map(lasting));
                    judged = assess::with_steps(
                        judged,
                        &panel.method.noise(past),
                        &lasting,
                        from.abs_diff(to),
                        settings,
                    );
                }
                assessed.add(panel, &judged, past, 2.0);
            }
            assessed
        };
        let assessed = (1..named.len()).map(assess).collect();
        Self { level: None, anchor: None, assessed, past: Past { set, timelines, noise }, settings }
    }

    /// The evidence on the case of this number, unless the history knows too little of it.
    pub fn assessment(&self, comparison: usize, case: usize) -> Option<&Assessment> {
        self.assessed[comparison].cases.get(&case)
    }

    /// A finding about the case of this number, with when its move began and what it had lost before.
    pub fn in_context(&self, comparison: usize, case: usize, finding: Finding) -> Finding {
        let (set, timelines) = (&self.past.set, &self.past.timelines);
        let Some((anchor, &at)) = self.anchor.zip(set.positions.get(&case)) else { return finding };
        let (series, timeline) = (&set.series[at], &timelines[at]);
        // Against an earlier level, a regression may have begun with a step since.
        let open = timeline.regressions(series, None).0.into_iter().find(|&step| step > anchor);
        let began = self.assessment(comparison, case).and_then(|it| it.since);
        let since = open.filter(|_| finding.verdict.is_worse()).or(began).unwrap_or(set.past);
        let has_moved = finding.verdict.is_worse() || finding.verdict == Verdict::Improved;
        let since = has_moved.then(|| set.runs[since].run.info.label.as_str().into());
        Finding { since, earlier_loss: timeline.earlier_loss(series, anchor), ..finding }
    }

    /// A metric in which the suite has stepped for the worse. Each case's finding comes with its number.
    pub fn suite_change(
        &self,
        comparison: usize,
        cases: &[(Option<usize>, &Finding)],
    ) -> Option<SuiteChange> {
        let mut worse =
            self.assessed[comparison].suites.iter().filter(|it| it.shift > 0.0 && it.since.is_some());
        worse.find_map(|suite| {
            let members = FxHashSet::from_iter(suite.cases.iter().copied().map(Some));
            // Replicates may have settled a case, and a looser threshold or an acceptance may cover it.
            let counts = |(number, case): &&(Option<usize>, &Finding)| {
                members.contains(number)
                    && case.evidence == Evidence::History
                    && suite.shift >= limit(case.threshold)
                    && !acceptance::covers(case, self.settings)
            };
            let since = self
                .anchor
                .and(suite.since)
                .map(|run| self.past.set.runs[run].run.info.label.as_str().into());
            let change = SuiteChange { metric: suite.metric.clone(), speedup: (-suite.shift).exp(), since };
            (2 * cases.iter().filter(counts).count() > members.len()).then_some(change)
        })
    }

    /// What the machine did to a candidate, if it may explain many of its cases.
    pub fn disturbance(&self, comparison: usize, cases: &[Finding]) -> Option<Disturbance> {
        let cases = cases.iter().filter(|case| case.reason == Some(Reason::Disturbed)).count();
        let suite = self.assessed[comparison].suites.iter().find(|suite| suite.is_disturbed && cases > 0)?;
        let has_moved = suite.shift.abs() >= limit(self.settings.threshold);
        let moved = has_moved.then(|| (suite.metric.clone(), (-suite.shift).exp()));
        Some(Disturbance { cases, suite: moved, is_new_machine: suite.is_new_machine })
    }

    /// The report's history, under the names that the rest of it uses.
    pub fn summarise(
        &self,
        columns: &[Column],
        groups: &[Group],
        comparisons: &[Comparison],
        metric: &Name,
    ) -> History {
        self.past.summarise(columns, groups, comparisons, metric, self.settings)
    }
}
