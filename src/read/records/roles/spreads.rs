//! Which fields are statistics of another: `stddev` of `time`, or `min_ttft` of `mean_ttft`.

use super::words::{self};
use crate::model::unit;
use crate::read::formats::heading::Heading;
use crate::read::formats::statistic::Statistic;

/// A header, as a statistic of something.
pub struct Measure {
    pub statistic: Option<Statistic>,
    /// The words for that something.
    stem: Vec<String>,
    base: Option<&'static str>,
    /// Which records have it, if they differ in their fields.
    filled: Vec<bool>,
}

impl Measure {
    /// `cell_unit` is the unit beside its numbers.
    pub fn new(heading: &Heading, cell_unit: Option<&str>, filled: Vec<bool>) -> Self {
        let written = heading.unit.as_deref().or(cell_unit);
        let base = written.and_then(unit::parse).map(|unit| unit.base);
        let (statistic, mut stem) = words::statistic(&heading.words());
        let has_error = stem.last().is_some_and(|last| last == "error" || last == "err");
        let statistic = match statistic {
            Some(statistic) if written == Some("%") && !statistic.is_value() && stem.is_empty() => {
                Some(Statistic::Other)
            }
            // A peak of memory is a result, and steady enough to be judged.
            Some(Statistic::Max) if base == Some("B") && !stem.is_empty() => {
                stem.push("max".into());
                None
            }
            // An error in seconds is that of a time. Without a unit it may be what was measured.
            None if has_error && (base == Some("s") || stem == ["score", "error"]) => {
                stem.pop();
                Some(Statistic::Margin)
            }
            Some(Statistic::Margin) if stem == ["error"] => {
                stem.clear();
                Some(Statistic::Other)
            }
            statistic => statistic,
        };
        Self { statistic, stem, base, filled }
    }

    pub fn is_spread(&self) -> bool {
        self.statistic.is_some_and(|statistic| !statistic.is_value())
    }

    /// Lower for the one that stands for its family: the plain value, then the median, then the mean.
    pub fn rank(&self) -> usize {
        [None, Some(Statistic::Median), Some(Statistic::Mean)]
            .iter()
            .position(|it| *it == self.statistic)
            .unwrap_or(3)
    }

    /// Whether both are of the same thing.
    pub fn is_akin(&self, other: &Self) -> bool {
        self.stem == other.stem && self.has_unit_of(other) && !self.is_apart_from(other)
    }

    /// Whether it stands beside the other and is no spread of it: `std_sort` beside `radix_sort`, or a `best` whose
    /// values are far from those of `compile`.
    pub fn is_beside(&self, other: &Self, is_far: impl FnOnce() -> bool) -> bool {
        match self.statistic {
            _ if self.stem == other.stem || words::is_bare(&other.stem) => false,
            Some(Statistic::Min | Statistic::Max) => self.stem.is_empty() && is_far(),
            _ => !words::is_bare(&self.stem) && other.stem.ends_with(&self.stem),
        }
    }

    /// Whether no record has both.
    fn is_apart_from(&self, other: &Self) -> bool {
        [self, other].iter().all(|measure| measure.filled.contains(&true))
            && !self.filled.iter().zip(&other.filled).any(|(own, other)| *own && *other)
    }

    fn may_be_duration(&self) -> bool {
        self.base.is_some() || self.stem.is_empty() || words::has(&self.stem, words::DURATIONS)
    }

    fn has_unit_of(&self, other: &Self) -> bool {
        self.base.zip(other.base).is_none_or(|(own, other)| own == other)
    }
}

/// Which of the `metrics` the field at `spread` is a statistic of. All are positions in `measures`.
pub fn owner(measures: &[Measure], spread: usize, metrics: &[usize]) -> Option<usize> {
    let beside = metrics.iter().copied().filter(|&at| !measures[spread].is_apart_from(&measures[at]));
    // A least value that stands alone is a result. Any other spread is too unsteady to be judged.
    let is_result = measures[spread].statistic == Some(Statistic::Min);
    let others = metrics.iter().copied().filter(|_| !is_result);
    owner_among(measures, spread, beside).or_else(|| owner_among(measures, spread, others))
}

fn owner_among(
    measures: &[Measure],
    spread: usize,
    metrics: impl Iterator<Item = usize> + Clone,
) -> Option<usize> {
    let own = &measures[spread];
    let fitting = metrics.filter(|&at| at != spread && own.has_unit_of(&measures[at]));
    let akin = fitting.clone().filter(|&at| own.stem == measures[at].stem);
    // `exec_std` is of `exec_time`, and `time_std` of `mean`.
    let is_part = |&at: &usize| {
        let other = &measures[at];
        match own.statistic {
            // `best_cost` beside `latency_cost`, and `max_value` beside `time`, are results of their own.
            Some(Statistic::Min | Statistic::Max) if !own.may_be_duration() => {
                other.stem.starts_with(&own.stem)
            }
            _ => {
                own.stem.iter().all(|word| other.stem.contains(word))
                    || (words::is_bare(&own.stem) && words::is_bare(&other.stem))
            }
        }
    };
    let distance = |&at: &usize| (measures[at].rank() == 3, at > spread, at.abs_diff(spread));
    (akin.min_by_key(|&at| (measures[at].rank(), distance(&at))))
        .or_else(|| fitting.filter(is_part).min_by_key(distance))
}
