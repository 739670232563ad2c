//! Which measurements of a run a budget is about.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::limit;
use crate::judge::percentiles::{Averages, has_samples};
use crate::model::{Budget, BudgetReason, Fit, Measurement, MetricName, Name, Replicate, Statistic};

/// One benchmark's part in a budget.
pub struct Match {
    /// The measurement's position in its run.
    pub at: usize,
    /// What to take from its samples, where the budget is not about the measurement itself.
    pub statistic: Option<Statistic>,
    /// The limit in its unit, or why there is nothing to hold to it.
    pub limit: Result<f64, BudgetReason>,
}

/// A measurement that the budget could mean.
struct Candidate {
    /// The lowest wins.
    rank: u8,
    found: Match,
}

/// A match for each benchmark that has the metric, or why none has.
pub fn matches(budget: &Budget, cases: &[Measurement]) -> Result<Vec<Match>, BudgetReason> {
    let is_selected =
        |case: &Measurement| budget.pattern.as_ref().is_none_or(|it| it.selects(&case.group, &case.name));
    let mut benchmarks: IndexMap<[&Name; 2], Vec<usize>, FxBuildHasher> = IndexMap::default();
    for (at, case) in cases.iter().enumerate().filter(|(_, case)| is_selected(case)) {
        benchmarks.entry([&case.group, &case.name]).or_default().push(at);
    }
    if benchmarks.is_empty() {
        return Err(BudgetReason::NoCase);
    }
    let metrics: IndexSet<&Name> = benchmarks.values().flatten().map(|&at| &cases[at].metric).collect();
    let matcher = Matcher {
        budget,
        cases,
        averages: Averages::among(cases),
        wanted: MetricName::new(&budget.metric),
        names: metrics.iter().map(|&metric| (metric, MetricName::new(metric))).collect(),
    };
    let search = |candidate: &dyn Fn(usize) -> Option<Candidate>| {
        Vec::from_iter(
            benchmarks.values().map(|own| Vec::from_iter(own.iter().filter_map(|&at| candidate(at)))),
        )
    };
    let mut candidates = search(&|at| matcher.by_metric(at));
    if candidates.iter().all(Vec::is_empty) {
        candidates = search(&|at| matcher.by_case_name(at));
    }

    let chosen = Vec::from_iter(candidates.into_iter().map(|own| matcher.best(own)));
    let usable = chosen.iter().flatten().filter(|it| it.limit.is_ok());
    let judged: FxHashSet<&Name> = usable.map(|it| &cases[it.at].metric).collect();
    if judged.is_empty() && chosen.iter().flatten().all(|it| cases[it.at].is_measured()) {
        let near_miss = chosen.iter().flatten().find_map(|it| it.limit.clone().err());
        if let Some(reason) = near_miss {
            return Err(reason);
        }
    }
    // A near miss matters in a metric that other benchmarks are judged on.
    let matters = |it: &Match| {
        judged.contains(&cases[it.at].metric) || matches!(it.limit, Err(BudgetReason::Ambiguous(_)))
    };
    // A benchmark that did not run cannot say which metrics it would have had.
    let not_run = |own: &Vec<usize>| {
        let at = *own.iter().find(|&&at| !cases[at].is_measured())?;
        Some(Match { at, statistic: None, limit: Err(BudgetReason::Skipped) })
    };
    let found =
        benchmarks.values().zip(chosen).filter_map(|(own, it)| it.filter(matters).or_else(|| not_run(own)));
    let found = Vec::from_iter(found);
    if found.is_empty() || (judged.is_empty() && found.len() < benchmarks.len()) {
        return Err(BudgetReason::NoMetric(metrics.into_iter().cloned().collect()));
    }
    Ok(found)
}

struct Matcher<'a> {
    budget: &'a Budget,
    cases: &'a [Measurement],
    averages: Averages<'a>,
    wanted: MetricName,
    names: FxHashMap<&'a Name, MetricName>,
}

impl Matcher<'_> {
    /// What a tool reports comes before what samples give, and a close name before a loose one.
    fn by_metric(&self, at: usize) -> Option<Candidate> {
        let (case, wanted) = (&self.cases[at], &self.wanted);
        let name = &self.names[&case.metric];
        let own =
            wanted.statistic.and_then(|_| percentile_in(&case.name)).filter(|_| name.statistic.is_none());
        let name = own.as_ref().unwrap_or(name);
        if let Some(fit) = wanted.fit(name) {
            // A name that is only a unit, as `B/op` is, says nothing of metrics in other units.
            let is_unit = wanted.words.is_empty() && wanted.statistic.is_none();
            let rank = match fit {
                Fit::Part if is_unit && wanted.base() != &*case.unit => return None,
                Fit::Exact => 0,
                Fit::SameWords => 1,
                Fit::Synonym => 2,
                // A bare `p99` could as well be that of the samples of `time`.
                Fit::Part if wanted.words.is_empty() => 3,
                Fit::Part => 5,
            };
            return Some(self.candidate(at, rank, None));
        }
        let statistic = wanted.statistic.filter(|_| name.statistic.is_none())?;
        let rank = match wanted.fit_of_words(name)? {
            Fit::Exact | Fit::SameWords => 3,
            Fit::Synonym => 4,
            Fit::Part => 6,
        };
        Some(self.candidate(at, rank, Some(statistic)))
    }

    /// Some formats make a case of each quantity.
    fn by_case_name(&self, at: usize) -> Option<Candidate> {
        let name = MetricName::new(&self.cases[at].name);
        if self.wanted.fit(&name).is_some_and(|fit| fit <= Fit::SameWords) {
            return Some(self.candidate(at, 0, None));
        }
        let statistic =
            self.wanted.statistic.filter(|_| name.statistic.is_none() && name.words == self.wanted.words)?;
        Some(self.candidate(at, 1, Some(statistic)))
    }

    fn candidate(&self, at: usize, rank: u8, statistic: Option<Statistic>) -> Candidate {
        let case = &self.cases[at];
        // The median of an error rate is 0 while up to half of its samples are all errors.
        let is_rate = self.budget.limit.unit == "%"
            || (case.unit.is_empty() && self.wanted.words.iter().any(|word| word == "rate"));
        let is_averaged = is_rate && self.wanted.statistic.is_none() && has_samples(case);
        let statistic = statistic.or(is_averaged.then_some(Statistic::Mean));
        let limit = match limit::in_unit_of(case, &self.budget.limit, &self.wanted) {
            None => Err(BudgetReason::OtherUnit(case.unit.clone())),
            Some(_) if statistic.is_some_and(|statistic| !self.can_give(case, statistic)) => {
                Err(BudgetReason::NoSamples)
            }
            Some(limit) => Ok(limit),
        };
        Candidate { rank, found: Match { at, statistic, limit } }
    }

    /// Whether its samples or its summaries hold a statistic, or would have, had it run.
    fn can_give(&self, case: &Measurement, statistic: Statistic) -> bool {
        let is_in = |replicate: &Replicate| match (replicate, statistic) {
            (Replicate::Summary(_), Statistic::Mean) => true,
            (Replicate::Summary(summary), Statistic::Percentile(50.0)) => summary.median.is_some(),
            _ => false,
        };
        let is_raw = statistic == Statistic::Mean || !self.averages.contains(case);
        (has_samples(case) && is_raw) || case.replicates().iter().all(is_in)
    }

    /// The one of a benchmark's candidates that is meant. A tie is never guessed at.
    fn best(&self, mut candidates: Vec<Candidate>) -> Option<Match> {
        // A limit's unit tells which is meant. The lack of one does not.
        let has_unit = !self.budget.limit.unit.is_empty() || self.wanted.unit.is_some();
        let order = |Candidate { rank, found }: &Candidate| {
            (has_unit && matches!(found.limit, Err(BudgetReason::OtherUnit(_))), *rank, found.limit.is_err())
        };
        let least = candidates.iter().map(order).min()?;
        candidates.retain(|it| order(it) == least);
        let name = |Candidate { found, .. }: &Candidate| match found.statistic {
            Some(statistic) => format!("{} {statistic}", self.cases[found.at].metric).into(),
            None => self.cases[found.at].metric.clone(),
        };
        let names = Vec::from_iter(candidates.iter().map(name));
        let first = candidates.swap_remove(0).found;
        let is_tie = names.len() > 1 && first.limit.is_ok();
        Some(if is_tie { Match { limit: Err(BudgetReason::Ambiguous(names)), ..first } } else { first })
    }
}

/// A case's name, if it is that of a usual percentile. `sort_max` and `reduce/p16` are not.
fn percentile_in(name: &str) -> Option<MetricName> {
    let is_usual =
        |percent: f64| [50.0, 75.0, 90.0, 95.0].contains(&percent) || (99.0..100.0).contains(&percent);
    let name = Some(name).filter(|name| name.contains(['5', '9'])).map(MetricName::new)?;
    matches!(name.statistic, Some(Statistic::Percentile(percent)) if is_usual(percent)).then_some(name)
}
