//! Brings the change points into line with what each run's own verdicts would have been.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::machine::Excuse;
use super::member::Member;
use super::noise::Noise;
use crate::model::Settings;
use crate::stats::correction::corrected;

/// Drops the steps that spikes in a row could have made, and says whether there were any. A step
/// stays if its first run or two would have been a finding, or if it has lasted too long for such luck.
pub fn drop_spikes(members: &mut [Member], noise: &Noise, false_rate: f64, settings: &Settings) -> bool {
    let mut by_run = BTreeMap::<usize, Vec<(usize, f64, usize)>>::new();
    for (case, member) in members.iter().enumerate() {
        for pair in member.course.stages.windows(2) {
            let run = pair[1].runs.start;
            let prediction = noise.prediction(case, 1.0 + pair[0].leverage(), Excuse::default());
            let next =
                (run + 1..member.costs.len()).find(|&next| member.costs[next].is_finite()).unwrap_or(run);
            let is_repeated = noise.repeats(case, member.cleaned[run], member.cleaned[next]);
            let prediction = if is_repeated { prediction.confirmed() } else { prediction };
            let chance = prediction.spike_chance(pair[1].at(run) - pair[0].at(run - 1));
            by_run.entry(run).or_default().push((case, chance, pair[0].calm.len().min(pair[1].calm.len())));
        }
    }
    let mut dropped = false;
    for (run, steps) in by_run {
        let mut chances: Vec<f64> = steps.iter().map(|&(_, chance, _)| chance).collect();
        chances.resize(members.len(), 1.0);
        for ((case, chance, length), q) in steps.into_iter().zip(corrected(&chances, settings.correction)) {
            let Member { course, cleaned, .. } = &mut members[case];
            // Whatever causes one spike often causes the next, so two runs count as one.
            if q > settings.alpha && chance.powf(length as f64 / 2.0) * cleaned.len() as f64 > false_rate {
                let kept: Vec<usize> = course.steps().into_iter().filter(|&step| step != run).collect();
                course.restep(cleaned, &kept);
                dropped = true;
            }
        }
    }
    dropped
}

/// What the run before the candidate was found to change is a step if the candidate agrees.
/// Nothing else in that run is, so a change too faint to report stays new until it is reported.
pub fn confirm_findings(members: &mut [Member], noise: &Noise, past: usize, settings: &Settings) {
    let last_move = |(case, member): (usize, &Member)| {
        let run = member.series.last_measured(past).unwrap_or(0);
        let prediction =
            noise.prediction(case, 1.0 + member.course.stage(run).leverage(), member.excuses[run]);
        (run, if member.error(run).is_finite() { prediction.p_value(member.error(run)) } else { 1.0 })
    };
    let (runs, p_values): (Vec<usize>, Vec<f64>) = members.par_iter().enumerate().map(last_move).unzip();
    for ((member, run), q) in members.iter_mut().zip(runs).zip(corrected(&p_values, settings.correction)) {
        let step = member.error(run);
        let agrees = past < member.costs.len() && member.error(past) / step > 0.5;
        if q <= settings.alpha && step.abs() >= member.series.threshold && agrees {
            let steps = [member.course.steps(), vec![run]].concat();
            member.course.restep(&member.cleaned, &steps);
        }
    }
}
