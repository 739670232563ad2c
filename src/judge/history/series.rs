//! The cases lined up across the runs of a history.

use rustc_hash::FxHashMap;

use super::method::WINDOW;
use super::method::gaps::{middle, present};
use super::rounding;
use crate::judge::evidence::{is_count_or_size, log_ratio};
use crate::judge::plan::NumberedRun;
use crate::judge::selection::threshold_of;
use crate::judge::values::center;
use crate::judge::verdict::limit;
use crate::model::{Better, Measurement, Name, Settings};
use crate::parallel;

/// How many earlier runs it takes to show a case's noise.
pub const FEWEST_RUNS: usize = 5;

/// How a series is followed.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Too few earlier runs have it.
    Young,
    /// A count or size that holds still between its changes.
    Exact,
    /// Positive, with noise: nearly everything.
    Noisy,
    /// Often zero or negative, so that it has no logarithm.
    Signed,
}

impl Kind {
    fn of(case: &Measurement, earlier: &[f64]) -> Self {
        let values = present(earlier.iter().copied());
        let positive = values.iter().filter(|&&value| value > 0.0).count();
        let ends_positive = values.last().is_some_and(|&value| value > 0.0);
        match values.len() {
            count if count < FEWEST_RUNS => Self::Young,
            _ if case.exact || (is_count_or_size(case, &values) && holds_still(&values)) => Self::Exact,
            count if ends_positive && positive >= FEWEST_RUNS && 5 * positive >= 4 * count => Self::Noisy,
            _ => Self::Signed,
        }
    }
}

/// Whether values mostly repeat, and hardly ever flicker from one to another and back.
fn holds_still(values: &[f64]) -> bool {
    let levels: Vec<f64> = values.chunk_by(|a, b| a == b).map(|equal| equal[0]).collect();
    let flickers = levels.windows(3).filter(|three| three[0] == three[2]).count();
    2 * levels.len() <= values.len() + 1 && flickers <= 1 + values.len() / 20
}

/// One case through the history.
pub struct Series<'a> {
    pub number: usize,
    /// As the newest run that has it describes it.
    pub case: &'a Measurement,
    /// The case in each run.
    pub cases: Vec<Option<&'a Measurement>>,
    /// Its centre in each run; a gap where it has none, or measured something else than it last did.
    pub centres: Vec<f64>,
    /// The logarithm of the smallest change that matters in it.
    pub threshold: f64,
    /// The logarithm of a move by one in its last digit.
    pub rounding: f64,
    pub kind: Kind,
}

impl<'a> Series<'a> {
    fn of(
        (number, case): (usize, &'a Measurement),
        cases: Vec<Option<&'a Measurement>>,
        past: usize,
        settings: &Settings,
    ) -> Self {
        let is_same =
            |one: &Measurement, other: &Measurement| one.unit == other.unit && one.revision == other.revision;
        let mut earlier = cases[..past].iter().rev().flatten().filter(|case| !case.replicates().is_empty());
        // A benchmark that goes back to its earlier code gets that one's history back.
        let latest = earlier.clone().find(|earlier| is_same(earlier, case)).or(earlier.next());
        let is_comparable = |case: &&Measurement| latest.is_none_or(|latest| is_same(case, latest));
        let centre = |case: &Option<&Measurement>| center(case.filter(is_comparable)?, settings);
        let centres = Vec::from_iter(cases.iter().map(|case| centre(case).unwrap_or(f64::NAN)));
        let kind = Kind::of(case, &centres[..past]);
        Self {
            number,
            case,
            cases,
            centres,
            threshold: limit(threshold_of(case, settings)),
            rounding: 0.0,
            kind,
        }
    }

    /// Takes in the place of its last digit. A size in whole kilobytes or megabytes only seems exact.
    fn round_to(&mut self, digit: f64, past: usize) {
        // Each night judges the earlier ones again. The last value would change their verdicts; the median hardly does.
        self.rounding = rounding::step(digit, middle(self.centres[..past].iter().copied()));
        let is_rounded = &*self.case.unit == "B" && digit >= 1000.0 && self.rounding >= self.threshold;
        if self.kind == Kind::Exact
            && is_rounded
            && !self.case.exact
            && self.centres[..past].iter().all(|it| *it != 0.0)
        {
            self.kind = Kind::Noisy;
        }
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
pub struct SeriesSet<'a> {
    /// Oldest first.
    pub runs: Vec<&'a NumberedRun>,
    /// In the order of measurement.
    pub series: Vec<Series<'a>>,
    /// How many of the runs are earlier than the one being judged.
    pub past: usize,
    /// The series' positions, by their cases' numbers.
    pub positions: FxHashMap<usize, usize>,
}

impl<'a> SeriesSet<'a> {
    /// Follows the cases of the `current` runs, the first of which sets their order, through `runs`.
    pub fn of(
        runs: Vec<&'a NumberedRun>,
        current: &[&'a NumberedRun],
        past: usize,
        settings: &Settings,
    ) -> Self {
        let (mut set, mut known) =
            (Self { runs, series: Vec::new(), past, positions: FxHashMap::default() }, Vec::new());
        for (case, &number) in current.iter().flat_map(|it| it.run.cases.iter().zip(&it.numbers)) {
            if *set.positions.entry(number).or_insert(known.len()) == known.len() {
                known.push((number, case));
            }
        }
        let columns = parallel::map(&set.runs, |run| set.cases_in(run));
        let mut series = parallel::map(known.iter().enumerate(), |(at, &known)| {
            Series::of(known, columns.iter().map(|column| column[at]).collect(), past, settings)
        });
        let mut metrics: FxHashMap<&Name, Vec<&mut Series>> = FxHashMap::default();
        series.iter_mut().for_each(|it| metrics.entry(&it.case.metric).or_default().push(it));
        for members in metrics.into_values() {
            let digit = rounding::last_digit(
                members.iter().flat_map(|it| it.centres.iter().rev().take(WINDOW)).copied(),
            );
            members.into_iter().for_each(|it| it.round_to(digit, past));
        }
        Self { series, ..set }
    }

    /// Each series' measurement in a run, which need not be one of the history's.
    pub fn cases_in<'r>(&self, run: &'r NumberedRun) -> Vec<Option<&'r Measurement>> {
        let mut cases = vec![None; self.positions.len()];
        for (case, number) in run.run.cases.iter().zip(&run.numbers) {
            self.positions.get(number).inspect(|&&at| cases[at] = Some(case));
        }
        cases
    }
}
