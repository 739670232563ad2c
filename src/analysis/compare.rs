//! One candidate against the baseline: every case's verdict, and what they add up to.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::estimate::Measured;
use super::evidence::{Weighing, weigh};
use super::selection::threshold_of;
use super::verdict::{self, Gain};
use super::{cautions, geomean, words};
use crate::model::{
    Better, Case, CaseComparison, Comparison, Counts, Evidence, Group, GroupResult, Name, Outcome, Row, Run,
    Settings, Uncertainty, Verdict, Warning,
};
use crate::stats::correction::corrected;

/// Overrules whatever it knows better about a pair than the two runs do.
pub type Judge<'a> = &'a (dyn Fn(&Pair, &mut Weighing) + Sync);

/// A case that both sides measured.
pub struct Pair<'a> {
    /// The comparison's position in the report.
    pub comparison: usize,
    pub candidate: &'a Case,
}

/// What every comparison of a report draws on.
pub struct Inputs<'a> {
    pub runs: &'a [Run],
    /// By run, then by case.
    pub measured: &'a [Vec<Option<Measured>>],
    pub settings: &'a Settings,
    pub judge: Judge<'a>,
}

/// A pair that has been weighed and awaits its corrected p-value.
pub struct Trial<'a> {
    pub case: &'a Case,
    pub weighing: Weighing,
    /// How many independent values each side has.
    pub sizes: [usize; 2],
    pub q: Option<f64>,
}

/// Compares `runs[run]` with the baseline, and adds its results to the groups.
pub fn with_baseline(
    inputs: &Inputs,
    run: usize,
    groups: &mut [Group],
    warnings: &mut Vec<Warning>,
) -> Comparison {
    let settings = inputs.settings;
    number_rows(groups, run);
    let rows: Vec<(usize, &Row)> = (groups.iter().enumerate())
        .flat_map(|(group_at, group)| group.rows.iter().map(move |row| (group_at, row)))
        .filter(|(_, row)| row.in_comparison[run - 1].is_some())
        .collect();
    let mut trials: Vec<Option<Trial>> = rows.par_iter().map(|(_, row)| trial(inputs, run, row)).collect();
    for (metric, mut family) in by_metric(trials.iter_mut().flatten(), |trial| trial.case.metric.clone()) {
        correct(&mut family, settings);
        warnings.extend(cautions::underpowered(&family, &metric, &inputs.runs[run], settings));
    }
    let conclusion = |(&(group_at, row), trial): (&(usize, &Row), Option<Trial>)| {
        let unweighed = unweighed(inputs, run, &groups[group_at], group_at, row);
        match trial {
            Some(trial) => judged(unweighed, trial, settings),
            None => (unweighed, f64::NAN),
        }
    };
    let (cases, gains): (Vec<CaseComparison>, Vec<f64>) = rows.par_iter().zip(trials).map(conclusion).unzip();

    groups.par_iter_mut().for_each(|group| {
        let members = group.rows.iter().filter_map(|row| Some(&cases[row.in_comparison[run - 1]?]));
        let counts = members.clone().map(|case| case.verdict).collect();
        group.results.push(GroupResult { counts, geomean: geomean::of(members, settings.alpha) });
    });
    let counts: Counts = cases.iter().map(|case| case.verdict).collect();
    let geomeans = (by_metric(cases.iter(), |case| case.metric.clone()).into_iter())
        .filter_map(|(metric, cases)| Some((metric, geomean::of(cases, settings.alpha)?)))
        .collect();
    Comparison {
        baseline: inputs.runs[0].label.clone(),
        candidate: inputs.runs[run].label.clone(),
        verdict: counts.overall(),
        headline: String::new(),
        sentence: String::new(),
        basis: String::new(),
        provisional: false,
        counts,
        geomeans,
        ranking: ranking(&gains, |at| cases[at].metric == groups[0].metric),
        cases,
    }
}

/// Gives each row that either side has its position in the comparison.
fn number_rows(groups: &mut [Group], run: usize) {
    let rows = groups.iter_mut().flat_map(|group| &mut group.rows);
    for (at, row) in rows.filter(|row| row.in_run[0].or(row.in_run[run]).is_some()).enumerate() {
        row.in_comparison[run - 1] = Some(at);
    }
}

fn trial<'a>(inputs: &Inputs<'a>, run: usize, row: &Row) -> Option<Trial<'a>> {
    let (baseline_at, candidate_at) = (row.in_run[0]?, row.in_run[run]?);
    let (before, after) =
        (inputs.measured[0][baseline_at].as_ref()?, inputs.measured[run][candidate_at].as_ref()?);
    let (baseline, candidate) = (&inputs.runs[0].cases[baseline_at], &inputs.runs[run].cases[candidate_at]);
    let mut weighing = weigh([baseline, candidate], before, after, inputs.settings);
    (inputs.judge)(&Pair { comparison: run - 1, candidate }, &mut weighing);
    // Either side may be the one that declares a direction.
    let case = if candidate.better.is_some() { candidate } else { baseline };
    Some(Trial { case, weighing, sizes: [before.size(), after.size()], q: None })
}

fn by_metric<T>(
    items: impl Iterator<Item = T>,
    metric: impl Fn(&T) -> Name,
) -> IndexMap<Name, Vec<T>, FxBuildHasher> {
    let mut families: IndexMap<Name, Vec<T>, FxBuildHasher> = IndexMap::default();
    items.for_each(|item| families.entry(metric(&item)).or_default().push(item));
    families
}

/// Corrects the p-values of one metric's trials for their number.
fn correct(family: &mut [&mut Trial], settings: &Settings) {
    let p_value = |trial: &Trial| trial.weighing.p.or(settings.rocfft_rules.then_some(1.0));
    let p_values: Vec<f64> = family.iter().filter_map(|trial| p_value(trial)).collect();
    let tested = family.iter_mut().filter(|trial| p_value(trial).is_some());
    for (trial, q) in tested.zip(corrected(&p_values, settings.correction)) {
        trial.q = trial.weighing.p.and(Some(q));
    }
}

/// A row as it stands before any evidence, which is final unless both sides measured it.
fn unweighed(inputs: &Inputs, run: usize, group: &Group, group_at: usize, row: &Row) -> CaseComparison {
    let [before, after] = [0, run].map(|run| Some(&inputs.runs[run].cases[row.in_run[run]?]));
    let center = |run: usize| Some(inputs.measured[run][row.in_run[run]?].as_ref()?.center);
    let [outcome_before, outcome_after] = [before, after].map(|case| case.map(|case| &case.outcome));
    CaseComparison {
        group: group.name.clone(),
        name: after.or(before).map_or_else(|| row.label.clone(), |case| case.name.clone()),
        label: row.label.clone(),
        group_at,
        metric: group.metric.clone(),
        unit: group.unit.clone(),
        baseline: center(0),
        candidate: center(run),
        speedup: None,
        low: None,
        high: None,
        p: None,
        q: None,
        evidence: Evidence::None,
        test: None,
        verdict: match outcome_after {
            None => Verdict::Removed,
            Some(Outcome::Failed(_)) => Verdict::Failed,
            Some(Outcome::Skipped(_)) => Verdict::Skipped,
            Some(Outcome::Measured(_)) => Verdict::Added,
        },
        reason: words::reason::for_outcomes(outcome_before, outcome_after),
        accepted: None,
        uncertainty: Uncertainty::Unknown,
    }
}

/// The case with its trial's numbers and verdict, and the gain by which it is ranked.
fn judged(unweighed: CaseComparison, trial: Trial, settings: &Settings) -> (CaseComparison, f64) {
    /// The logarithm of the widest bound that is still a finite number.
    const WIDEST: f64 = 700.0;
    let Trial { case, weighing, sizes, q } = trial;
    let better = case.better.unwrap_or(Better::Higher);
    let (gain, threshold) = (Gain::of(&weighing, better), threshold_of(case, settings));
    let Weighing { baseline, candidate, p, evidence, test, uncertainty, doubt, .. } = weighing;
    let ratio = if better == Better::Higher { candidate / baseline } else { baseline / candidate };
    let speedup = Some(ratio).filter(|ratio| baseline > 0.0 && candidate > 0.0 && ratio.is_normal());
    let bounds = speedup.zip(gain.interval).map(|(speedup, interval)| {
        // An exact case's bounds are its speedup to the last digit.
        let bound =
            |bound: f64| if bound == gain.estimate { speedup } else { bound.clamp(-WIDEST, WIDEST).exp() };
        interval.map(bound).including(speedup)
    });
    let mut compared = CaseComparison {
        baseline: Some(baseline),
        candidate: Some(candidate),
        speedup,
        low: bounds.map(|bounds| bounds.low),
        high: bounds.map(|bounds| bounds.high),
        p,
        q,
        evidence,
        test,
        verdict: match (case.better, &doubt) {
            (None, _) => Verdict::Unjudged,
            (_, Some(_)) => Verdict::Inconclusive,
            _ => verdict::judge(gain, evidence, q, threshold, settings),
        },
        uncertainty,
        ..unweighed
    };
    compared.reason = (doubt.filter(|_| case.better.is_some()))
        .or_else(|| words::reason::for_verdict(&compared, gain, sizes, threshold, settings));
    (compared, case.better.map_or(f64::NAN, |_| gain.estimate))
}

/// Positions from the worst gain to the best, and then those that have none. The leading metric has
/// both ends, so that it comes first among the losses and, read backwards, among the gains.
fn ranking(gains: &[f64], leads: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut ranked, unranked): (Vec<usize>, Vec<usize>) =
        (0..gains.len()).partition(|&at| !gains[at].is_nan());
    ranked.sort_by(|&a, &b| gains[a].total_cmp(&gains[b]));
    ranked.sort_by_cached_key(|&at| match (leads(at), gains[at] < 0.0) {
        (true, true) => 0,
        (false, _) => 1,
        (true, false) => 2,
    });
    ranked.extend(unranked);
    ranked
}
