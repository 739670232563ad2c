//! One candidate against its reference: every case's verdict, and what they add up to.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::evidence::{self, TestResult};
use super::finding::{Tested, judged, untested};
use super::history::Learned;
use super::mismatch::is_copy;
use super::values::Column;
use super::{acceptance, cautions, geomean, suite, verdict};
use crate::model::Run;
use crate::model::{
    Comparison, Counts, Evidence, Finding, Group, GroupResult, Method, Name, Outcome, Row, Settings, Test,
    Uncertainty, Warning,
};
use crate::order::Sort;
use crate::parallel;
use crate::stats::correction::corrected;
use crate::stats::location::median;

/// With so many replicates a side, two runs are better evidence on each other than a history is.
const ENOUGH_REPLICATES: usize = 5;

/// What every comparison of a report draws on.
pub struct Comparer<'a> {
    pub columns: &'a [Column],
    pub learned: Option<&'a Learned<'a>>,
    /// The newest earlier run, where a history's level is the reference.
    pub previous: Option<&'a Run>,
    pub settings: &'a Settings,
}

impl<'a> Comparer<'a> {
    /// The comparison at a position of the report, between these runs. Its results are added to the groups.
    pub fn compare(
        &self,
        at: usize,
        runs: [usize; 2],
        groups: &mut [Group],
        warnings: &mut Vec<Warning>,
    ) -> Comparison {
        let (settings, all) = (self.settings, &*groups);
        let rows = all.iter().enumerate().flat_map(|(group_at, group)| {
            let compared = group.rows.iter().enumerate().filter(|(_, row)| row.in_comparison[at].is_some());
            compared.map(move |(row_at, _)| (group_at, row_at))
        });
        let rows: Vec<(usize, usize)> = rows.collect();
        let mut tested: Vec<Option<Tested>> =
            parallel::map(&rows, |&(group, row)| self.test(at, runs, &all[group].rows[row]));
        for mut family in by_metric(tested.iter_mut().flatten(), |it| &it.case.metric).into_values() {
            correct(&mut family, settings);
            moderate_errors(&mut family);
        }
        let number = |case: &Finding| {
            Some(self.columns[runs[1]].numbers[all[case.group_at].rows[case.row_at].in_run[runs[1]]?])
        };
        let finding = |(&place, tested): (&(usize, usize), Option<Tested>)| {
            let row = untested(self.columns, settings, runs, all, place);
            let Some(tested) = tested else { return row };
            let case = judged(row, tested, settings);
            let case = match self.learned.zip(number(&case)) {
                Some((learned, number)) => learned.in_context(at, number, case),
                None => case,
            };
            acceptance::apply(case, settings)
        };
        let cases: Vec<Finding> = parallel::map(rows.iter().zip(tested), finding);
        let numbered = || Vec::from_iter(cases.iter().map(|case| (number(case), case)));
        let stepped = self.learned.and_then(|learned| learned.suite_change(at, &numbered()));

        parallel::map(groups.iter_mut(), |group| {
            let members = group.rows.iter().filter_map(|row| Some(&cases[row.in_comparison[at]?]));
            let counts = members.clone().map(|case| case.verdict).collect();
            group.results.push(GroupResult { counts, geomean: geomean::of(members, settings.alpha) });
        });
        let families = by_metric(cases.iter(), |case| &case.metric);
        let candidate = &self.columns[runs[1]].run.info;
        warnings.extend(
            families.values().filter_map(|family| cautions::underpowered(family, candidate, settings)),
        );
        let counts: Counts = cases.iter().map(|case| case.verdict).collect();
        let suite = stepped.or_else(|| families.values().find_map(|family| suite::change(family, settings)));
        Comparison {
            baseline: runs[0],
            candidate: runs[1],
            verdict: verdict::overall(&counts, suite.is_some()),
            counts,
            geomeans: (families.into_iter())
                .filter_map(|(metric, cases)| Some((metric, geomean::of(cases, settings.alpha)?)))
                .collect(),
            suite,
            disturbance: self.learned.and_then(|learned| learned.disturbance(at, &cases)),
            is_copy: is_copy(self.previous.unwrap_or(&self.columns[runs[0]].run), &self.columns[runs[1]].run),
            ranking: ranking(&cases, &groups[0].metric),
            repetitions: repetitions(&cases),
            cases,
        }
    }

    /// A history's evidence comes before that of the two runs alone, unless both have enough replicates.
    fn test(&self, comparison: usize, runs: [usize; 2], row: &Row) -> Option<Tested<'a>> {
        let side = |run: usize| {
            let (column, at) = (&self.columns[run], row.in_run[run]?);
            Some((&column.run.cases[at], column.values[at].as_ref()?, column.numbers[at]))
        };
        let ((baseline, before, _), (candidate, after, number)) = (side(runs[0])?, side(runs[1])?);
        let is_replicated = baseline.outcome != Outcome::Level
            && before.replicates.min(after.replicates) >= ENOUGH_REPLICATES;
        let assessed =
            self.learned.filter(|_| !is_replicated).and_then(|it| it.assessment(comparison, number));
        let (mut result, mut q) = match assessed {
            Some(assessed) => (assessed.result.clone(), Some(assessed.q)),
            None => (evidence::test([baseline, candidate], before, after, self.settings), None),
        };
        if self.settings.test == Test::None {
            result = TestResult { p: None, test: Some(Method::Threshold), is_disturbed: false, ..result };
            q = None;
        }
        let case = if candidate.better.is_some() { candidate } else { baseline };
        Some(Tested { case, sides: [baseline, candidate], values: [before, after], result, q, error: None })
    }
}

/// The items of each metric, in order of appearance.
pub fn by_metric<T>(
    items: impl Iterator<Item = T>,
    metric: fn(&T) -> &Name,
) -> IndexMap<Name, Vec<T>, FxBuildHasher> {
    let mut families: IndexMap<Name, Vec<T>, FxBuildHasher> = IndexMap::default();
    items.for_each(|item| families.entry(metric(&item).clone()).or_default().push(item));
    families
}

/// Corrects the p-values of one metric for their number, but for those that a history has corrected.
fn correct(family: &mut [&mut Tested], settings: &Settings) {
    let p_value = |it: &Tested| it.result.p.or(settings.procedure.corrects_for_untested.then_some(1.0));
    let p_values: Vec<f64> = family.iter().filter_map(|it| p_value(it)).collect();
    let counted = family.iter_mut().filter(|it| p_value(it).is_some());
    for (tested, q) in counted.zip(corrected(&p_values, settings.correction)) {
        tested.q = tested.q.or(tested.result.p.and(Some(q)));
    }
}

/// Gives the cases that rest on replicates their errors, but none less than is typical.
fn moderate_errors(family: &mut [&mut Tested]) {
    let error = |tested: &Tested| match &tested.result {
        TestResult {
            evidence: Evidence::Replicates,
            uncertainty: Uncertainty::Shared { baseline, candidate },
            ..
        } => Some(baseline.iter().chain(candidate).map(|term| term * term).sum::<f64>().sqrt()),
        _ => None,
    };
    let errors = Vec::from_iter(family.iter().filter_map(|tested| error(tested)));
    if !errors.is_empty() {
        let typical = median(&errors);
        family.iter_mut().for_each(|tested| tested.error = error(tested).map(|error| error.max(typical)));
    }
}

/// As [`Comparison::repetitions`] has them.
fn repetitions(cases: &[Finding]) -> Vec<bool> {
    let unpaired = cases.iter().filter(|case| !case.is_paired());
    let mut whole = FxHashSet::from_iter(unpaired.map(|case| (&case.group, &case.name)));
    for case in cases.iter().filter(|case| case.is_paired()) {
        whole.remove(&(&case.group, &case.name));
    }
    let mut told = FxHashSet::default();
    let benchmarks = cases.iter().map(|case| ((&case.group, &case.name), case.verdict));
    benchmarks.map(|it| whole.contains(&it.0) && !told.insert(it)).collect()
}

/// Positions from the worst gain to the best, and then those that have none. The leading metric has
/// both ends, so that it comes first among the losses and, read backwards, among the gains.
fn ranking(cases: &[Finding], leading: &Name) -> Vec<usize> {
    let gains = Vec::from_iter(cases.iter().map(|case| case.gain.map_or(0.0, |gain| gain.estimate)));
    let (mut ranked, unranked): (Vec<usize>, Vec<usize>) =
        (0..cases.len()).partition(|&at| cases[at].verdict.is_judged());
    ranked.order_by(|&a, &b| gains[a].total_cmp(&gains[b]));
    ranked.order_by_key(|&at| match (cases[at].metric == *leading, gains[at] < 0.0) {
        (true, true) => 0,
        (false, _) => 1,
        (true, false) => 2,
    });
    ranked.extend(unranked);
    ranked
}
