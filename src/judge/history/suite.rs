//! How the whole suite moves from run to run, apart from its lasting changes.

use std::f64::consts::FRAC_PI_2;

use rayon::prelude::*;

use super::course::{Course, Stage};
use super::likeness::{LONGEST_SPELL, Likeness};

use super::robust::{LEAST_DEVIATION, LOUD, calm_squares, middle, present, reach, rough_deviation};
use super::span::{MARGIN, Span};
use crate::stats::change_points::{Search, successive_deviation};
use crate::stats::student::t_critical;

/// Fewer cases cannot outvote one that really changed.
const FEWEST_CASES: usize = 3;

/// With fewer cases their median is mostly their own noise, so only a loud move is taken from it.
const MANY_CASES: usize = 10;

/// The share of calm runs that may pass for a move without precedent.
const FALSE_ALARMS: f64 = 0.01;

/// The passing moves of the median case.
#[derive(Clone, Debug)]
pub struct Suite {
    /// In each run, how far the suite was from its lasting level.
    pub moves: Vec<f64>,
    /// Its position in each run, lasting changes included.
    pub positions: Vec<f64>,
    /// How far it has moved and come back from.
    pub span: Span,
    /// A larger move is a disturbance.
    pub loud: f64,
    cases: usize,
}

impl Suite {
    /// From each case's costs. `smallest` is the least move that matters. So many `cells` share the false alarms.
    pub fn learn(costs: &[Vec<f64>], past: usize, smallest: f64, cells: usize) -> Self {
        let Likeness { erratic, eras } =
            if costs.len() < MANY_CASES { Likeness::default() } else { Likeness::of(costs) };
        let positions = positions(costs, &eras, past);
        let least = error_of_median(costs, past);
        let search = Search { shortest: 3, smallest: 0.0, false_rate: FALSE_ALARMS, typical: None };
        // A disturbance of several runs would look like two steps, so levels are fitted without it.
        let mut lasting = positions.clone();
        erratic.into_iter().for_each(|run| lasting[run] = f64::NAN);
        loop {
            let course = Course::fit(&lasting, past, search);
            let moves = course.as_ref().map_or_else(|| lasting.clone(), |fit| fit.residuals(&positions));
            let (span, loud) = bounds(&moves, &lasting[..past], least, smallest, cells);
            let suite = Self { moves, positions: positions.clone(), span, loud, cases: costs.len() };
            let stages = course.map(|course| course.stages).unwrap_or_default();
            let passing = (0..stages.len()).filter(|&at| suite.is_passing(&stages, at));
            match passing.min_by_key(|&at| stages[at].runs.len()) {
                Some(at) => lasting[stages[at].runs.clone()].fill(f64::NAN),
                None => return suite,
            }
        }
    }

    /// Whether a stage is the machine's: a short slow spell that ended where it began, or one that
    /// its disturbances account for, both in size and in size times length.
    fn is_passing(&self, stages: &[Stage], at: usize) -> bool {
        let runs = stages[at].runs.clone();
        if let Some([before, spell, after]) = stages.get(at.saturating_sub(1)..at + 2) {
            let [before, spell, after] = [before, spell, after].map(|stage| stage.at(runs.start));
            let came_back = spell > before && !self.is_loud(after - before);
            if came_back && runs.len() <= LONGEST_SPELL && self.cases >= MANY_CASES {
                return true;
            }
        }
        let disturbances = self.moves.split(|moved| !self.is_loud(*moved));
        let longest = disturbances.map(<[f64]>::len).max().unwrap_or(0);
        let largest = self.span.worse.max(-self.span.better) / MARGIN;
        let neighbour = if at > 0 { stages.get(at - 1) } else { stages.get(1) };
        let size =
            neighbour.map_or(f64::INFINITY, |other| (other.at(runs.start) - stages[at].at(runs.start)).abs());
        longest > 0 && size <= largest && size * runs.len() as f64 <= largest * (longest + 1) as f64
    }

    /// Whether a move of the whole suite stands out from its calm runs.
    pub fn is_loud(&self, moved: f64) -> bool {
        moved.abs() > self.loud
    }

    /// The part of a move of the median case that every case can be taken to share.
    pub fn shared(&self, moved: f64) -> f64 {
        let is_telling = self.cases >= MANY_CASES || self.is_loud(moved);
        if is_telling && moved.is_finite() { moved } else { 0.0 }
    }
}

/// The move of the median case, or a gap where too few cases were measured.
pub fn median_move(moves: impl IntoIterator<Item = f64>) -> f64 {
    let moves = present(moves);
    if moves.len() < FEWEST_CASES { f64::NAN } else { middle(moves) }
}

/// In each run, how far the median case is from its own median in that era. Where cases have
/// changed by many different amounts, their median change is no move of the suite.
fn positions(costs: &[Vec<f64>], eras: &[usize], past: usize) -> Vec<f64> {
    let bounds = [&[0], eras, &[costs[0].len()]].concat();
    let era = |runs: &[usize]| {
        let centre = |costs: &Vec<f64>| middle(costs[runs[0]..runs[1].min(past)].iter().copied());
        let centres: Vec<f64> = costs.par_iter().map(centre).collect();
        let position =
            |run| median_move(costs.iter().zip(&centres).map(|(costs, centre)| costs[run] - centre));
        (runs[0]..runs[1]).into_par_iter().map(position).collect::<Vec<f64>>()
    };
    bounds.windows(2).flat_map(era).collect()
}

/// How far the cases' own noise moves their median. A few runs can make it look steadier than that.
fn error_of_median(costs: &[Vec<f64>], past: usize) -> f64 {
    let deviation = |costs: &Vec<f64>| successive_deviation(&present(costs[..past].iter().copied()));
    let typical = middle(costs.par_iter().map(deviation).collect::<Vec<_>>());
    (typical * (FRAC_PI_2 / costs.len() as f64).sqrt()).max(LEAST_DEVIATION)
}

/// The span of the moves that the suite came back from, and the size from which a move is loud.
/// The earlier runs that are no gaps in `lasting` show what is usual, which is at least the deviation `least`.
fn bounds(moves: &[f64], lasting: &[f64], least: f64, smallest: f64, cells: usize) -> (Span, f64) {
    let earlier = present((0..lasting.len()).filter(|&run| lasting[run].is_finite()).map(|run| moves[run]));
    let (squares, calm) = calm_squares(&earlier, reach(&earlier, 0.0));
    let freedom = calm.saturating_sub(1).max(1) as f64;
    let usual = t_critical(FALSE_ALARMS / cells as f64, freedom)
        * ((1.0 + 1.0 / freedom) * squares / freedom).sqrt().max(least);
    let loud = (LOUD * rough_deviation(earlier).max(least)).max(smallest);

    let recovered = moves.iter().rposition(|moved| moved.abs() <= loud).unwrap_or(0);
    let mut span = Span { better: -usual, worse: usual };
    moves[..recovered].iter().for_each(|&moved| span.admit(moved));
    (span, loud)
}
