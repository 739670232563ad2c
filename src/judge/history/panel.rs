//! The noisy cases of one metric on one machine, which the method judges together.

use indexmap::{IndexMap, IndexSet};

use super::machines;
use super::method::gaps::middle;
use super::method::{Judged, Method, Rules};
use super::series::{Kind, Series, SeriesSet};
use crate::judge::plan::NumberedRun;
use crate::judge::values::center;
use crate::model::{Settings, cell_values};
use crate::parallel;

pub struct Panel<'a> {
    /// Each with its position in the set.
    pub members: Vec<(usize, &'a Series<'a>)>,
    pub method: Method,
    /// What it made of the last run.
    pub last: Judged,
    /// The kind of machine of each run of the set, and then of each named run.
    pub machines: Vec<Option<usize>>,
}

impl<'a> Panel<'a> {
    /// One for each metric that has noisy cases. Each cell of a matrix has its own, as it has its own machine.
    pub fn all(set: &'a SeriesSet<'a>, named: &[NumberedRun], settings: &Settings) -> Vec<Self> {
        let mut panels = IndexMap::<_, Vec<_>>::new();
        for (at, series) in set.series.iter().enumerate().filter(|(_, series)| series.kind == Kind::Noisy) {
            let cell = cell_values(&series.case.key, &settings.matrix);
            panels.entry((&series.case.metric, cell)).or_default().push((at, series));
        }
        let runs = Vec::from_iter(set.runs.iter().copied().chain(named).map(|it| &it.run.info));
        let cells = IndexSet::<_>::from_iter(panels.keys().map(|(_, cell)| cell)).len();
        parallel::map(panels, |((_, cell), members)| {
            Self::of(members, machines::kinds(&runs, &cell), cells, settings)
        })
    }

    fn of(
        members: Vec<(usize, &'a Series<'a>)>,
        machines: Vec<Option<usize>>,
        cells: usize,
        settings: &Settings,
    ) -> Self {
        let mut thresholds = Vec::from_iter(members.iter().map(|(_, series)| series.threshold));
        thresholds.push(middle(thresholds.iter().copied()));
        let mut method = Method::new(Rules {
            thresholds,
            roundings: members.iter().map(|(_, series)| series.rounding).collect(),
            alpha: settings.alpha,
            correction: settings.correction,
            panels: cells,
        });
        let costs = |run: usize| Vec::from_iter(members.iter().map(|(_, it)| it.cost(it.centres[run])));
        let newest = members[0].1.centres.len().checked_sub(1);
        (0..newest.unwrap_or(0)).for_each(|run| method.learn(&costs(run), machines[run]));
        let last = newest.map(|run| method.add(&costs(run), machines[run])).unwrap_or_default();
        Self { members, method, last, machines }
    }

    /// The named run at a position against the first.
    pub fn compare(&self, set: &SeriesSet, named: &[NumberedRun], at: usize, settings: &Settings) -> Judged {
        let [before, after] = [0, at].map(|at| {
            let cases = set.cases_in(&named[at]);
            let cost = |&(at, series): &(usize, &Series)| Some(series.cost(center(cases[at]?, settings)?));
            let costs = Vec::from_iter(self.members.iter().map(|member| cost(member).unwrap_or(f64::NAN)));
            (costs, self.machines[set.runs.len() + at])
        });
        self.method.compare([(&before.0, before.1), (&after.0, after.1)])
    }
}
