//! The noisy cases of one metric, fitted together because they share a machine.
//!
//! Levels are needed to see disturbances, and disturbances spoil levels. So rough levels come
//! first, then what the machine did to each run, then the levels again without that, then the noise.

use std::ops::Range;

use rayon::prelude::*;

use super::course::Course;
use super::machine::{Excuse, Machine};
use super::marks::Departure;
use super::member::Member;
use super::noise::{FEWEST_PEERS, Noise};
use super::robust::{LOUD, middle, present, rough_deviation};
use super::series::Series;
use super::steps::{confirm_findings, drop_lucky};
use super::suite::Suite;
use crate::judge::verdict::limit;
use crate::model::Settings;
use crate::stats::change_points::{Search, successive_deviation};

/// How often steps are dropped and the noise is learned again. Later rounds change next to nothing.
const ROUNDS: usize = 3;

/// What the history says about the noisy cases of one metric.
pub struct Panel<'a> {
    pub members: Vec<Member<'a>>,
    pub machine: Machine,
    pub noise: Noise,
    /// How many of the runs are earlier than the one being judged.
    pub past: usize,
}

impl<'a> Panel<'a> {
    /// Each series comes with its position in the set, and has a cost in several earlier runs.
    /// The report has so many `cells`, which is 1 without a matrix.
    pub fn learn(series: &[(usize, &'a Series<'a>)], past: usize, cells: usize, settings: &Settings) -> Self {
        let costs = |series: &Series| series.centres.iter().map(|&centre| series.cost(centre)).collect();
        let costs: Vec<Vec<f64>> = series.par_iter().map(|(_, series)| costs(series)).collect();
        let suite = Suite::learn(&costs, past, limit(settings.threshold), cells);
        let calm: Vec<Vec<f64>> = costs.par_iter().map(|costs| without_suite(costs, &suite, past)).collect();
        let typical = typical_deviation(&calm);
        let false_rate = settings.alpha / (series.len() * cells) as f64;
        let search =
            |series: &Series, shortest| Search { shortest, smallest: series.threshold, false_rate, typical };

        let rough = |((&(at, series), costs), cleaned): ((&(usize, &'a Series), _), Vec<f64>)| {
            let course = Course::fit(&cleaned, past, search(series, 3))?;
            Some(Member {
                at,
                series,
                costs,
                cleaned,
                slack: unusual_slack(series, past),
                excuses: Vec::new(),
                course,
            })
        };
        let mut members: Vec<Member> = series.par_iter().zip(costs).zip(calm).filter_map(rough).collect();
        let (machine, excuses) = learn_machine(&members, suite, typical.unwrap_or(0.0), past);
        members.par_iter_mut().enumerate().for_each(|(case, member)| {
            member.excuses = excuses.iter().map(|run| run[case]).collect();
            member.refit(machine.loud(case), past, search(member.series, 2));
        });
        let mut noise = Noise::learn(&members, past, typical.unwrap_or(0.0));
        // What is dropped joins the spikes, which may account for further steps.
        for _ in 0..ROUNDS {
            if !drop_lucky(&mut members, &machine, &noise, false_rate, settings) {
                break;
            }
            noise = Noise::learn(&members, past, typical.unwrap_or(0.0));
        }
        confirm_findings(&mut members, &noise, past, settings);
        Self { members, machine, noise, past }
    }
}

/// Costs without the suite's passing moves, and with gaps for its worst runs if any others are left.
fn without_suite(costs: &[f64], suite: &Suite, past: usize) -> Vec<f64> {
    let is_calm = |run: usize| costs[run].is_finite() && !suite.is_loud(suite.moves[run] / LOUD);
    let has_calm_run = (0..past).any(is_calm);
    let cost = |run: usize| costs[run] - suite.shared(suite.moves[run]);
    (0..costs.len()).map(|run| if is_calm(run) || !has_calm_run { cost(run) } else { f64::NAN }).collect()
}

fn typical_deviation(series: &[Vec<f64>]) -> Option<f64> {
    let values = series.par_iter().map(|values| present(values.iter().copied()));
    let deviations: Vec<f64> =
        values.filter(|values| values.len() > 1).map(|values| successive_deviation(&values)).collect();
    (deviations.len() >= FEWEST_PEERS).then(|| middle(deviations))
}

fn unusual_slack(series: &Series, past: usize) -> Vec<f64> {
    let runs = series.cases.iter().zip(&series.centres);
    let slack: Vec<f64> =
        runs.map(|(case, &centre)| case.map_or(f64::NAN, |case| series.slack(case, centre))).collect();
    let usual = middle(slack[..past].iter().copied());
    slack.into_iter().map(|slack| slack - usual).collect()
}

/// The machine, and by run and then by case what it explains.
fn learn_machine(members: &[Member], suite: Suite, typical: f64, past: usize) -> (Machine, Vec<Vec<Excuse>>) {
    let deviation =
        |member: &Member| rough_deviation(member.course.residuals(&member.cleaned[..past])).max(typical);
    let deviations: Vec<f64> = members.par_iter().map(deviation).collect();
    let departure = |run: usize| Departure {
        suite: suite.moves[run],
        moves: members.iter().map(|member| member.costs[run] - member.course.at(run)).collect(),
        slack: members.iter().map(|member| member.slack[run]).collect(),
    };
    let departures: Vec<Departure> = (0..suite.moves.len()).into_par_iter().map(departure).collect();
    let machine = Machine::learn(suite, &departures, &deviations, groups(members));
    let excuses = departures.par_iter().map(|run| machine.excuses(run, &[])).collect();
    (machine, excuses)
}

fn groups(members: &[Member]) -> Vec<Range<usize>> {
    let groups = members.chunk_by(|a, b| a.series.case.group == b.series.case.group);
    groups.scan(0, |end, group| Some(std::mem::replace(end, *end + group.len())..*end)).collect()
}
