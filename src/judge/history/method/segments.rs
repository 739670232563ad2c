//! Each case's levels in hindsight: the steps that the later runs bore out, and any drift.

use std::collections::BTreeMap;

use super::gaps::{middle, robust_deviation};
use super::night::OUTLYING;
use super::peers::{self, MOST_PEERS, Peers, are_alike};
use super::{Method, WINDOW};
use crate::stats::kendall::kendall_deviation;
use crate::stats::student::z_critical;

/// Fewer runs cannot tell a slope from a step.
const SHORTEST_DRIFT: usize = 12;

/// A slope takes quadratic time, so it is fitted to at most this many runs, spread evenly.
const MOST_POINTS: usize = 40;

/// A line fits if the runs stray from it by at most this many times as much as from each other.
const FITS: f64 = 1.5;

/// The costs that one case has held.
pub struct Segments {
    /// Its level in each run, on the kind of machine of the last calm one.
    pub levels: Vec<f64>,
    /// The first run at each new level.
    pub steps: Vec<usize>,
    /// The run from which it has crept along a slope.
    pub drift: Option<usize>,
}

impl Method {
    /// Every case's segments, as the first `past` runs show it.
    pub fn all_segments(&self, past: usize) -> Vec<Segments> {
        let (nights, noise) = (Vec::from_iter(&self.nights[..past]), self.noise(past));
        let Some(calm) = nights.iter().rfind(|night| !night.is_disturbed).or(nights.last()) else {
            return Vec::new();
        };
        let scales = Vec::from_iter((0..self.cases).map(|case| noise.scale(case)));
        let distances = peers::distances(&calm.costs, &nights, &scales);
        let peers_before = |end: usize| {
            let runs = (end.saturating_sub(WINDOW)..end).map(|run| (nights[run], distances[run]));
            Peers::among(runs.filter(|(night, _)| are_alike(night.machine, calm.machine)))
        };
        let mut peers = BTreeMap::new();
        for end in self.steps.iter().flatten().map(|step| step.run.min(past)).chain([past]) {
            peers.entry(end).or_insert_with(|| peers_before(end));
        }
        (0..self.cases).map(|case| self.segments(case, past, &peers, noise.deviation(case))).collect()
    }

    fn segments(&self, case: usize, past: usize, peers: &BTreeMap<usize, Peers>, deviation: f64) -> Segments {
        let mut sizes = vec![0.0; past];
        let steps = self.steps[case].iter().chain(&self.steps[self.cases]);
        steps.filter(|step| step.proven < past).for_each(|step| sizes[step.run] += step.size);
        let offsets = Vec::from_iter(sizes.iter().scan(0.0, |sum, size| {
            *sum += size;
            Some(*sum)
        }));
        let costs = Vec::from_iter((0..past).map(|run| self.nights[run].costs[case] + offsets[run]));
        let level_before = |end: usize| peers[&end].expected(case) + offsets[end - 1];
        let (threshold, first) =
            (self.rules.thresholds[case], costs.iter().position(|cost| cost.is_finite()));

        let line = Line::longest(&costs, &sizes, threshold, self.rules.alpha / self.cases as f64);
        let latest = || middle(costs.iter().rev().copied().filter(|cost| cost.is_finite()).take(WINDOW));
        let mut level = Some(level_before(past)).filter(|level| level.is_finite()).unwrap_or_else(latest);
        let (mut levels, mut steps) = (vec![0.0; self.nights.len()], Vec::new());
        for run in (0..levels.len()).rev() {
            let on_line = line.as_ref().filter(|line| run >= line.start);
            level = on_line.map_or(level, |line| line.at(run.min(past - 1)));
            levels[run] = level;
            let is_inside = line.as_ref().is_some_and(|line| run > line.start);
            let size = sizes.get(run).filter(|size| **size != 0.0 && !is_inside && first < Some(run));
            let Some(&size) = size else { continue };
            let before = Some(level_before(run)).filter(|it| it.is_finite()).unwrap_or(level - size);
            // A step may have been noise that lingered or that was not yet known, or have faded since.
            let least =
                (size.abs() / 2.0).min(OUTLYING * deviation).max(OUTLYING * self.step_error(case, run, past));
            if (level - before) * size.signum() >= least.max(threshold) {
                steps.insert(0, run);
                level = before;
            }
        }
        Segments { levels, steps, drift: line.map(|line| line.start) }
    }

    /// The standard error of a step in a run, from the errors on both sides of it.
    fn step_error(&self, case: usize, run: usize, past: usize) -> f64 {
        let weight = |runs: usize| 1.0 / runs.min(MOST_PEERS) as f64;
        robust_deviation(self.errors(case, past.min(run + WINDOW / 2)))
            * (weight(run) + weight(past - run)).sqrt()
    }
}

/// Theil and Sen's line through the last runs.
struct Line {
    start: usize,
    /// At run 0.
    cost: f64,
    slope: f64,
}

impl Line {
    fn at(&self, run: usize) -> f64 {
        self.cost + self.slope * run as f64
    }

    /// The longest that is real, matters and fits. `steps` has the size of any step in each run.
    fn longest(costs: &[f64], steps: &[f64], threshold: f64, alpha: f64) -> Option<Self> {
        let runs = Vec::from_iter((0..costs.len()).filter(|&run| costs[run].is_finite()));
        let lengths = std::iter::successors(Some(runs.len()), |length| Some(length * 2 / 3));
        let mut lengths = lengths.take_while(|&length| length >= SHORTEST_DRIFT);
        lengths.find_map(|length| {
            let runs = &runs[runs.len() - length..];
            let line = Self::through(costs, runs, alpha)?;
            let rise = line.slope.abs() * (runs[length - 1] - runs[0]) as f64;
            let off_line = |&run: &usize| costs[run] - line.at(run);
            let jumps = runs.windows(2).map(|pair| off_line(&pair[1]) - off_line(&pair[0]));
            let deviation = robust_deviation(jumps) / 2_f64.sqrt();
            let fits = robust_deviation(runs.iter().map(off_line)) <= FITS * deviation + 1e-9
                && steps[runs[0] + 1..].iter().all(|size| size.abs() < rise / 2.0);
            (fits && rise >= threshold.max(OUTLYING * deviation)).then_some(line)
        })
    }

    /// `None` unless the Mann-Kendall test finds a trend. Several lengths are tried, so it takes a tenth of `alpha`.
    fn through(costs: &[f64], runs: &[usize], alpha: f64) -> Option<Self> {
        let points = Vec::from_iter(runs.iter().copied().step_by(runs.len().div_ceil(MOST_POINTS)));
        let pairs =
            points.iter().enumerate().flat_map(|(at, &a)| points[at + 1..].iter().map(move |&b| (a, b)));
        let slopes = pairs.map(|(a, b)| (costs[b] - costs[a]) / (b - a) as f64);
        let score: f64 = slopes.clone().filter(|slope| *slope != 0.0).map(f64::signum).sum();
        (score.abs() >= z_critical(alpha / 10.0) * kendall_deviation(points.len())).then(|| {
            let slope = middle(slopes);
            Self {
                start: runs[0],
                cost: middle(points.iter().map(|&run| costs[run] - slope * run as f64)),
                slope,
            }
        })
    }
}
