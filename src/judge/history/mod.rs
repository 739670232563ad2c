//! Verdicts against the noise that earlier runs show, and what has moved among those runs.
//!
//! Each case is followed through the runs ([`series`]). Those of one metric are fitted together
//! ([`panel`]): each case's levels ([`course`]), what the machine does to the suite ([`suite`]) and to
//! parts of it ([`machine`]), and the noise that is left ([`noise`]). That gives a reference ([`level`]),
//! evidence ([`assess`]) and the report's history ([`story`], [`standing`], [`findings`]).
//! docs/history.md gives the method.

mod assess;
mod cautions;
mod course;
mod events;
mod findings;
mod level;
mod likeness;
mod machine;
mod marks;
mod member;
mod noise;
mod panel;
mod robust;
mod series;
mod span;
mod spikes;
mod standing;
mod steps;
mod story;
mod suite;

use self::assess::{Assessed, FEWEST_DISTURBED, SuiteMove};
pub use self::cautions::cautions;
use self::findings::Past;
use self::series::SeriesSet;
use super::evidence::TestResult;
use super::plan::{NumberedRun, Plan, Reference, is_same};
use super::values::Column;
use super::verdict::limit;
use crate::model::{
    Comparison, Counts, Disturbance, Finding, Group, History, Name, Reason, Settings, SuiteChange, Verdict,
};

/// How many earlier runs it takes to show a case's noise.
pub const FEWEST_RUNS: usize = 5;

/// All that a history shows.
pub struct Learned<'a> {
    /// Each case at its level, where that is the reference.
    pub level: Option<Column>,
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
        let runs: Vec<_> = earlier.iter().chain([newest]).collect();
        let set = SeriesSet::of(&runs, &[newest, &earlier[anchor]], earlier.len(), settings);
        let panels = story::panels(&set, settings);
        let assessed = Assessed::of(&panels, |panel| panel.assess_newest(anchor, settings));
        let (stories, noise) =
            (story::stories(&set, &panels, anchor, settings), findings::noise(&panels, settings));
        let level = Some(level::column(earlier, anchor, &set, &stories, settings));
        Self { level, assessed: vec![assessed], past: Past { runs, set, stories, noise }, settings }
    }

    fn for_named(history: &'a [NumberedRun], named: &'a [NumberedRun], settings: &'a Settings) -> Self {
        // A run that is being judged must not vouch for its own move.
        let others: Vec<_> =
            history.iter().filter(|run| !named.iter().any(|it| is_same(&run.run, &it.run))).collect();
        let current: Vec<_> = named.iter().rev().collect();
        let set = SeriesSet::of(&others, &current, others.len(), settings);
        let panels = story::panels(&set, settings);
        let sides: Vec<_> = named.iter().map(|run| set.cases_in(run)).collect();
        let assess =
            |side: &Vec<_>| Assessed::of(&panels, |panel| panel.assess_pair([&sides[0], side], settings));
        let assessed = sides[1..].iter().map(assess).collect();

        // The history's own figures show every run of it.
        let runs: Vec<_> = history.iter().collect();
        let set = SeriesSet::of(&runs, &current, runs.len(), settings);
        let panels = story::panels(&set, settings);
        let stories = story::stories(&set, &panels, runs.len().saturating_sub(1), settings);
        let noise = findings::noise(&panels, settings);
        Self { level: None, assessed, past: Past { runs, set, stories, noise }, settings }
    }

    /// The evidence on the case of this number, unless the history knows too little of it.
    pub fn test(&self, comparison: usize, case: usize) -> Option<TestResult> {
        self.assessed[comparison].tests.get(&case).cloned()
    }

    /// A metric in which the suite is worse than it has ever been by itself.
    pub fn suite_change(&self, comparison: usize, counts: &Counts) -> Option<SuiteChange> {
        // A looser threshold of their own may cover the cases, which are then rightly unchanged.
        let is_worse =
            counts.of(Verdict::Regressed) > 0 || 2 * counts.of(Verdict::Inconclusive) > counts.total();
        self.assessed[comparison].suites.iter().find_map(|(case, moved)| match *moved {
            SuiteMove::Unprecedented(cost)
                if is_worse && cost >= limit(self.settings.threshold) && case.better.is_some() =>
            {
                Some(SuiteChange { metric: case.metric.clone(), speedup: (-cost).exp() })
            }
            _ => None,
        })
    }

    /// What the machine did to a candidate, if it explains the suite or a stretch of it.
    pub fn disturbance(&self, comparison: usize, cases: &[Finding]) -> Option<Disturbance> {
        let cases = cases.iter().filter(|case| case.reason == Some(Reason::Disturbed)).count();
        let suite = self.assessed[comparison].suites.iter().find_map(|(case, moved)| match *moved {
            SuiteMove::Disturbed(cost) => Some((case.metric.clone(), (-cost).exp())),
            _ => None,
        });
        (cases >= if suite.is_some() { 1 } else { FEWEST_DISTURBED }).then_some(Disturbance { cases, suite })
    }

    /// The report's history, under the names that the rest of it uses.
    pub fn summarise(
        &self,
        columns: &[Column],
        groups: &[Group],
        comparisons: &[Comparison],
        metric: &Name,
    ) -> History {
        self.past.summarise(columns, groups, comparisons, metric)
    }
}
