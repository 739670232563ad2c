//! The cases lined up across the runs of a history.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::analysis::estimate::center;
use crate::analysis::evidence::log_ratio;
use crate::analysis::threshold_of;
use crate::analysis::verdict::limit;
use crate::model::{Better, Case, Run, Settings};

/// Finds a case by name and metric, with the group breaking ties, as pairing does.
#[derive(Default)]
struct Index<'a> {
    /// `None` where several groups have the name.
    by_name: FxHashMap<(&'a str, &'a str), Option<usize>>,
    by_group: FxHashMap<(&'a str, &'a str, &'a str), usize>,
}

impl<'a> Index<'a> {
    fn add(&mut self, case: &'a Case, at: usize) {
        self.by_name.entry((&case.name, &case.metric)).and_modify(|only| *only = None).or_insert(Some(at));
        self.by_group.insert((&case.group, &case.name, &case.metric), at);
    }

    fn find(&self, group: &str, name: &str, metric: &str) -> Option<usize> {
        self.by_group.get(&(group, name, metric)).copied().or_else(|| *self.by_name.get(&(name, metric))?)
    }

    /// For each of `count` indexed cases, its match in a run, and then the cases that match none.
    fn line_up<'r>(&self, run: &'r Run, count: usize) -> (Vec<Option<&'r Case>>, Vec<&'r Case>) {
        let (mut matches, mut strangers) = (vec![None; count], Vec::new());
        for case in &run.cases {
            match self.by_group.get(&(&case.group, &case.name, &case.metric)) {
                Some(&at) => matches[at] = Some(case),
                None => strangers.push(case),
            }
        }
        strangers.retain(|case| match self.find(&case.group, &case.name, &case.metric) {
            Some(at) if matches[at].is_none() => matches[at].replace(case).is_some(),
            _ => true,
        });
        (matches, strangers)
    }
}

/// One case through the history.
pub struct Series<'a> {
    /// As the newest run that has it describes it.
    pub case: &'a Case,
    /// The case in each run.
    pub cases: Vec<Option<&'a Case>>,
    /// Its centre in each run; a gap where it has none, or measured something else than it last did.
    pub centres: Vec<f64>,
    /// The logarithm of the smallest change that matters in it.
    pub threshold: f64,
}

impl<'a> Series<'a> {
    fn of(case: &'a Case, cases: Vec<Option<&'a Case>>, past: usize, settings: &Settings) -> Self {
        let latest = cases[..past].iter().rev().flatten().find(|case| !case.replicates().is_empty());
        let is_comparable = |case: &&Case| {
            latest.is_none_or(|latest| case.unit == latest.unit && case.revision == latest.revision)
        };
        let centre = |case: &Option<&Case>| center(case.filter(is_comparable)?, settings);
        let centres = cases.iter().map(|case| centre(case).unwrap_or(f64::NAN)).collect();
        Self { case, cases, centres, threshold: limit(threshold_of(case, settings)) }
    }

    /// 1 where more is worse, −1 where more is better.
    pub fn sign(&self) -> f64 {
        if self.case.better == Some(Better::Higher) { -1.0 } else { 1.0 }
    }

    /// A value on the scale where moves are compared: a logarithm that rises as things get worse.
    /// A value that has no logarithm is a gap.
    pub fn cost(&self, value: f64) -> f64 {
        if value > 0.0 { self.sign() * value.ln() } else { f64::NAN }
    }

    /// The value that has this cost.
    pub fn value(&self, cost: f64) -> f64 {
        (self.sign() * cost).exp()
    }

    /// How much worse a case's centre is than its best sample.
    pub fn slack(&self, case: &Case, centre: f64) -> f64 {
        let samples = case.replicates().iter().flat_map(|replicate| replicate.samples());
        let best = samples.map(|sample| self.sign() * sample).fold(f64::NAN, f64::min);
        self.cost(centre) - self.cost(self.sign() * best)
    }

    /// The last run before `end` that has a centre.
    pub fn last_measured(&self, end: usize) -> Option<usize> {
        self.centres[..end].iter().rposition(|centre| centre.is_finite())
    }

    /// The cost of a move between two values; infinite for one from, to or across zero.
    pub fn worsening(&self, before: f64, after: f64) -> f64 {
        let size = log_ratio(before, after).map_or(f64::INFINITY, f64::abs);
        if before == after { 0.0 } else { size.copysign(self.sign() * (after - before)) }
    }

    /// Above 1 if the move is for the better; for a case with no direction, `after / before`.
    pub fn speedup(&self, before: f64, after: f64) -> Option<f64> {
        let speedup = if self.case.better == Some(Better::Lower) { before / after } else { after / before };
        (before > 0.0 && after > 0.0 && speedup.is_normal()).then_some(speedup)
    }
}

/// The series of the cases that matter now.
pub struct Table<'a> {
    /// In the order of measurement.
    pub series: Vec<Series<'a>>,
    /// How many of the runs are earlier than the one being judged.
    pub past: usize,
    index: Index<'a>,
}

impl<'a> Table<'a> {
    /// Follows the cases of the `current` runs, the first of which sets their order, through `runs`.
    pub fn of(runs: &[&'a Run], current: &[&'a Run], past: usize, settings: &Settings) -> Self {
        let (mut index, mut known) = (Index::default(), Vec::new());
        for run in current {
            for case in index.line_up(run, known.len()).1 {
                index.add(case, known.len());
                known.push(case);
            }
        }
        let columns: Vec<_> = runs.par_iter().map(|run| index.line_up(run, known.len()).0).collect();
        let series = known.par_iter().enumerate().map(|(at, case)| {
            Series::of(case, columns.iter().map(|column| column[at]).collect(), past, settings)
        });
        Self { series: series.collect(), past, index }
    }

    /// The position of a case's series.
    pub fn find(&self, group: &str, name: &str, metric: &str) -> Option<usize> {
        self.index.find(group, name, metric)
    }

    /// Each series' case in a run, which need not be one of the history's.
    pub fn cases_in<'r>(&self, run: &'r Run) -> Vec<Option<&'r Case>> {
        self.index.line_up(run, self.series.len()).0
    }
}
