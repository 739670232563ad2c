//! Brings the change points into line with what each run's own verdicts would have been.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::machine::{Excuse, Machine};
use super::marks::Departure;
use super::member::Member;
use super::noise::Noise;
use super::robust::present;
use crate::model::Settings;
use crate::stats::correction::corrected;

/// After this many runs, a step that one run could reveal is plain to the search as well.
const YOUNG: usize = 4;

/// Drops the steps that the machine could have made, and says whether there were any. A step stays
/// if its first run or two would have been a finding, or if it has lasted too long for such luck.
pub fn drop_lucky(
    members: &mut [Member],
    machine: &Machine,
    noise: &Noise,
    false_rate: f64,
    settings: &Settings,
) -> bool {
    let runs: BTreeSet<usize> = members.iter().flat_map(|member| member.course.steps()).collect();
    let lucky_in = |&run: &usize| {
        let luck = luck_in(run, members, machine, noise);
        let chances: Vec<f64> = luck.iter().map(|luck| luck.map_or(1.0, |luck| luck.at_first)).collect();
        let is_lucky = move |luck: Luck| luck.throughout * machine.suite.moves.len() as f64 > false_rate;
        let cases = luck.into_iter().zip(corrected(&chances, settings.correction)).enumerate();
        let lucky = cases.filter(move |(_, (luck, q))| *q > settings.alpha && luck.is_some_and(is_lucky));
        lucky.map(move |(case, _)| (case, run))
    };
    let lucky: Vec<(usize, usize)> = runs.par_iter().flat_map_iter(lucky_in).collect();
    for &(case, run) in &lucky {
        let Member { course, cleaned, .. } = &mut members[case];
        let kept: Vec<usize> = course.steps().into_iter().filter(|&step| step != run).collect();
        course.restep(cleaned, &kept);
    }
    !lucky.is_empty()
}

/// The chance that spikes made a step.
#[derive(Clone, Copy)]
struct Luck {
    /// As it was when the step was new.
    at_first: f64,
    /// Over the shorter of its two stages, with two runs counting as one.
    throughout: f64,
}

/// Judges one run again as it was judged when new, for each case that steps there.
fn luck_in(run: usize, members: &[Member], machine: &Machine, noise: &Noise) -> Vec<Option<Luck>> {
    let departure = Departure {
        suite: machine.suite.moves[run],
        moves: members.iter().map(|member| member.costs[run] - member.course.at(run - 1)).collect(),
        slack: members.iter().map(|member| member.slack[run]).collect(),
    };
    let repeats = |(case, member): (usize, &Member)| {
        let moved = |at: usize| member.cleaned[at] - member.course.at(run - 1);
        let next = (run + 1..member.costs.len()).find(|&next| member.costs[next].is_finite());
        next.is_some_and(|next| noise.repeats(case, moved(run), moved(next)))
    };
    let repeated: Vec<bool> = members.iter().enumerate().map(repeats).collect();
    let excuses = machine.excuses(&departure, &repeated);

    let luck = |(case, member): (usize, &Member)| {
        let (before, after) = (member.course.stage(run - 1), member.course.stage(run));
        let size = (after.runs.start == run).then(|| after.at(run) - before.at(run - 1))?;
        if size.abs() < member.series.threshold {
            return Some(Luck { at_first: 1.0, throughout: 1.0 });
        }
        let prediction = |excuse| noise.prediction(case, 1.0 + before.leverage(), excuse);
        let first = prediction(excuses[case]).confirmed_if(repeated[case]);
        let length = before.calm.len().min(after.calm.len()) as f64;
        Some(Luck {
            at_first: first.spike_chance(departure.moves[case] - excuses[case].amount),
            throughout: prediction(Excuse::default()).spike_chance(size).powf(length / 2.0),
        })
    };
    members.iter().enumerate().map(luck).collect()
}

/// What one of the last few runs was found to change is a step if every run since agrees, though
/// it may be too young for the search. Nothing else in the very last run is a step, so a change
/// that is too faint to report stays new until it is reported.
pub fn confirm_findings(members: &mut [Member], noise: &Noise, past: usize, settings: &Settings) {
    for age in (0..YOUNG).rev() {
        let finding = |(case, member): (usize, &Member)| {
            let run = (0..past).rev().filter(|&run| member.costs[run].is_finite()).nth(age)?;
            let variance = 1.0 + member.course.stage(run).leverage();
            Some((run, noise.prediction(case, variance, member.excuses[run]).p_value(member.error(run))))
        };
        let findings: Vec<Option<(usize, f64)>> = members.par_iter().enumerate().map(finding).collect();
        let p_values: Vec<f64> = findings.iter().map(|finding| finding.map_or(1.0, |(_, p)| p)).collect();
        let found = findings.into_iter().zip(corrected(&p_values, settings.correction));
        for (member, (finding, q)) in members.iter_mut().zip(found) {
            if let Some((run, _)) = finding.filter(|&(run, _)| q <= settings.alpha && has_held(member, run)) {
                let steps = [member.course.steps(), vec![run]].concat();
                member.course.restep(&member.cleaned, &steps);
            }
        }
    }
}

/// Whether a run's move matters, is not yet a step, and was followed only by runs nearer to it than to the level.
fn has_held(member: &Member, run: usize) -> bool {
    let step = member.error(run);
    let later = present((run + 1..member.costs.len()).map(|later| member.error(later) / step));
    let is_last = member.course.steps().last().is_none_or(|&last| last < run);
    is_last
        && step.abs() >= member.series.threshold
        && !later.is_empty()
        && later.iter().all(|&share| share > 0.5)
}
