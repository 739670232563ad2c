//! One candidate against its reference: every case's verdict, and what they add up to.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::evidence::{self, TestResult};
use super::history::Learned;
use super::selection::threshold_of;
use super::values::{Column, Values};
use super::{acceptance, cautions, geomean, verdict};
use crate::model::{
    Better, Comparison, Counts, Evidence, Finding, Group, GroupResult, Measurement, Name, Outcome, Reason,
    Row, Settings, Uncertainty, Verdict, Warning,
};
use crate::stats::correction::corrected;

/// What every comparison of a report draws on.
pub struct Comparer<'a> {
    pub columns: &'a [Column],
    pub learned: Option<&'a Learned<'a>>,
    pub settings: &'a Settings,
}

/// A case that both sides measured, tested and awaiting its corrected p-value.
struct Tested<'a> {
    case: &'a Measurement,
    values: [&'a Values; 2],
    result: TestResult,
    q: Option<f64>,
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
            rows.par_iter().map(|&(group, row)| self.test(at, runs, &all[group].rows[row])).collect();
        for mut family in by_metric(tested.iter_mut().flatten(), |it| &it.case.metric).into_values() {
            correct(&mut family, settings);
        }
        let finding = |(&place, tested): (&(usize, usize), Option<Tested>)| {
            let untested = self.untested(runs, all, place);
            match tested {
                Some(tested) => acceptance::apply(judged(untested, tested, settings), settings),
                None => untested,
            }
        };
        let cases: Vec<Finding> = rows.par_iter().zip(tested).map(finding).collect();

        groups.par_iter_mut().for_each(|group| {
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
        let suite = self.learned.and_then(|learned| learned.suite_change(at, &counts));
        Comparison {
            baseline: runs[0],
            candidate: runs[1],
            verdict: verdict::overall(&counts, suite.as_ref()),
            counts,
            geomeans: (families.into_iter())
                .filter_map(|(metric, cases)| Some((metric, geomean::of(cases, settings.alpha)?)))
                .collect(),
            suite,
            disturbance: self.learned.and_then(|learned| learned.disturbance(at, &cases)),
            ranking: ranking(&cases, &groups[0].metric),
            cases,
        }
    }

    /// A history's evidence comes before that of the two runs alone.
    fn test(&self, comparison: usize, runs: [usize; 2], row: &Row) -> Option<Tested<'a>> {
        let side = |run: usize| {
            let (column, at) = (&self.columns[run], row.in_run[run]?);
            Some((&column.run.cases[at], column.values[at].as_ref()?, column.numbers[at]))
        };
        let ((baseline, before, _), (candidate, after, number)) = (side(runs[0])?, side(runs[1])?);
        let result = (self.learned.and_then(|learned| learned.test(comparison, number)))
            .unwrap_or_else(|| evidence::test([baseline, candidate], before, after, self.settings));
        // Either side may be the one that declares a direction.
        let case = if candidate.better.is_some() { candidate } else { baseline };
        Some(Tested { case, values: [before, after], result, q: None })
    }

    /// A row as it stands before any evidence, which is final unless both sides measured it.
    fn untested(&self, runs: [usize; 2], groups: &[Group], (group_at, row_at): (usize, usize)) -> Finding {
        let (group, row) = (&groups[group_at], &groups[group_at].rows[row_at]);
        let [before, after] = runs.map(|run| self.columns[run].case(row.in_run[run]));
        let [baseline, candidate] =
            runs.map(|run| Some(self.columns[run].values[row.in_run[run]?].as_ref()?.center));
        let outcomes = [before, after].map(|case| case.map(|case| &case.outcome));
        Finding {
            group: group.name.clone(),
            name: after.or(before).map_or(&row.label, |case| &case.name).clone(),
            label: row.label.clone(),
            group_at,
            row_at,
            metric: group.metric.clone(),
            unit: group.unit.clone(),
            baseline,
            candidate,
            speedup: None,
            low: None,
            high: None,
            gain: None,
            threshold: self.settings.threshold,
            sizes: [0; 2],
            p: None,
            q: None,
            evidence: Evidence::None,
            test: None,
            verdict: match outcomes[1] {
                None => Verdict::Removed,
                Some(Outcome::Failed(_)) => Verdict::Failed,
                Some(Outcome::Skipped(_)) => Verdict::Skipped,
                Some(Outcome::Measured(_) | Outcome::Level) => Verdict::Added,
            },
            reason: match outcomes {
                [_, Some(Outcome::Failed(why) | Outcome::Skipped(why))] if !why.is_empty() => {
                    Some(Reason::Harness(why.as_str().into()))
                }
                [Some(Outcome::Failed(_)), _] => Some(Reason::FailedInBaseline),
                [Some(Outcome::Skipped(_)), _] => Some(Reason::SkippedInBaseline),
                _ => None,
            },
            accepted: None,
            uncertainty: Uncertainty::Unknown,
        }
    }
}

fn by_metric<T>(
    items: impl Iterator<Item = T>,
    metric: fn(&T) -> &Name,
) -> IndexMap<Name, Vec<T>, FxBuildHasher> {
    let mut families: IndexMap<Name, Vec<T>, FxBuildHasher> = IndexMap::default();
    items.for_each(|item| families.entry(metric(&item).clone()).or_default().push(item));
    families
}

/// Corrects the p-values of one metric for their number.
fn correct(family: &mut [&mut Tested], settings: &Settings) {
    let p_value = |it: &Tested| it.result.p.or(settings.procedure.corrects_for_untested.then_some(1.0));
    let p_values: Vec<f64> = family.iter().filter_map(|it| p_value(it)).collect();
    let counted = family.iter_mut().filter(|it| p_value(it).is_some());
    for (tested, q) in counted.zip(corrected(&p_values, settings.correction)) {
        tested.q = tested.result.p.and(Some(q));
    }
}

/// The case with its test's numbers and its verdict.
fn judged(untested: Finding, Tested { case, values, result, q }: Tested, settings: &Settings) -> Finding {
    /// The logarithm of the widest bound that is still a finite number.
    const WIDEST: f64 = 700.0;
    let TestResult { interval, p, evidence, test, uncertainty, is_disturbed } = result;
    let (better, [baseline, candidate]) =
        (case.better.unwrap_or(Better::Higher), values.map(|side| side.center));
    let (gain, threshold) =
        (verdict::gain(baseline, candidate, interval, better), threshold_of(case, settings));
    let ratio = if better == Better::Higher { candidate / baseline } else { baseline / candidate };
    let speedup = Some(ratio).filter(|ratio| baseline > 0.0 && candidate > 0.0 && ratio.is_normal());
    let bounds = speedup.zip(gain.interval).map(|(speedup, interval)| {
        // An exact case's bounds are its speedup to the last digit.
        let bound =
            |bound: f64| if bound == gain.estimate { speedup } else { bound.clamp(-WIDEST, WIDEST).exp() };
        interval.map(bound).including(speedup)
    });
    let (verdict, reason) = match verdict::judge(gain, evidence, q, threshold, settings) {
        _ if case.better.is_none() => (Verdict::Unjudged, Some(Reason::NoDirection)),
        _ if is_disturbed => (Verdict::Inconclusive, Some(Reason::Disturbed)),
        open @ (Verdict::Suspect | Verdict::Inconclusive) => (open, Some(Reason::Unproven)),
        settled => (settled, None),
    };
    let (low, high) = bounds.map(|bounds| (bounds.low, bounds.high)).unzip();
    let (gain, sizes) = (Some(gain), values.map(Values::size));
    Finding {
        speedup,
        low,
        high,
        gain,
        threshold,
        sizes,
        p,
        q,
        evidence,
        test,
        verdict,
        reason,
        uncertainty,
        ..untested
    }
}

/// Positions from the worst gain to the best, and then those that have none. The leading metric has
/// both ends, so that it comes first among the losses and, read backwards, among the gains.
fn ranking(cases: &[Finding], leading: &Name) -> Vec<usize> {
    let gains = Vec::from_iter(cases.iter().map(|case| case.gain.map_or(0.0, |gain| gain.estimate)));
    let (mut ranked, unranked): (Vec<usize>, Vec<usize>) =
        (0..cases.len()).partition(|&at| cases[at].verdict.is_judged());
    ranked.sort_by(|&a, &b| gains[a].total_cmp(&gains[b]));
    ranked.sort_by_cached_key(|&at| match (cases[at].metric == *leading, gains[at] < 0.0) {
        (true, true) => 0,
        (false, _) => 1,
        (true, false) => 2,
    });
    ranked.extend(unranked);
    ranked
}
