//! Tells a busy machine from new code by the pattern of the cases.
//!
//! Either can move the cases by many different amounts. New code then holds that pattern, whereas
//! a busy machine hits other cases in each run.

use rayon::prelude::*;

use super::robust::{LOUD, middle, present, rough_deviation};
use crate::stats::location::sorted;

/// A machine that is erratic or slow for more runs than this has changed for good.
pub const LONGEST_SPELL: usize = 7;

/// Where runs are unlike their neighbours.
#[derive(Default)]
pub struct Likeness {
    /// The runs of any short spell, now over, in which each was unlike both of its neighbours.
    pub erratic: Vec<usize>,
    /// The runs from which most cases hold a new pattern, rising.
    pub eras: Vec<usize>,
}

impl Likeness {
    /// From each case's cost in each run.
    pub fn of(costs: &[Vec<f64>]) -> Self {
        let runs: Vec<usize> =
            (0..costs[0].len()).filter(|&run| costs.iter().any(|it| it[run].is_finite())).collect();
        let gaps: Vec<f64> = runs.par_windows(2).map(|pair| unlikeness(costs, pair[0], pair[1])).collect();
        // The lower quartile is still calm when most runs are not.
        let Some(calm) = sorted(&gaps).get(gaps.len() / 4).map(|gap| LOUD * gap) else {
            return Self::default();
        };
        let is_erratic = |at: usize| gaps[at.saturating_sub(1)].min(gaps[at.min(gaps.len() - 1)]) > calm;

        let places: Vec<usize> = (0..runs.len()).collect();
        let spells = places.split(|&at| !is_erratic(at)).rev().skip(1);
        let erratic =
            spells.filter(|spell| spell.len() <= LONGEST_SPELL).flatten().map(|&at| runs[at]).collect();
        let steady: Vec<usize> = places.iter().filter(|&&at| !is_erratic(at)).map(|&at| runs[at]).collect();
        let breaks = steady.par_windows(2).filter(|pair| unlikeness(costs, pair[0], pair[1]) > calm);
        Self { erratic, eras: breaks.map(|pair| pair[1]).collect() }
    }
}

/// How differently the cases move between two runs.
fn unlikeness(costs: &[Vec<f64>], before: usize, after: usize) -> f64 {
    let moves = present(costs.iter().map(|costs| costs[after] - costs[before]));
    let shared = middle(moves.iter().copied());
    rough_deviation(moves.iter().map(|moved| moved - shared))
}
