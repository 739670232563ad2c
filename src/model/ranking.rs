//! Runs in order of merit, where none is the baseline.

use super::Name;

/// The entries in order, and how each case went.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The dimension whose values are ranked, or `run`.
    pub by: String,
    pub metric: Name,
    /// The best first; those with no geomean last.
    pub entries: Vec<RankedEntry>,
    /// How many cases of the metric have a winner.
    pub contested: usize,
    /// How many cases of the metric any entry has a ratio in, and how many all have.
    pub cases: usize,
    pub shared_cases: usize,
    /// The run that is best in the cases that all have.
    pub shared_leader: Option<usize>,
    /// By group and row.
    pub contests: Vec<Vec<Contest>>,
}

/// One run's place.
#[derive(Clone, Debug)]
pub struct RankedEntry {
    /// Its position in [`super::Findings::runs`].
    pub run: usize,
    /// From 1. Entries that cannot be told apart share one.
    pub rank: Option<usize>,
    /// Of its ratios to the best entry in each of its cases, so 1 is unbeaten.
    pub geomean: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub cases: usize,
    /// The cases in which it has the best value, of those that another entry has too.
    pub wins: usize,
    /// `None` for the first entry, and for one that has no case in common with it.
    pub against_first: Option<Duel>,
}

/// One entry against another, on the cases that both have.
#[derive(Clone, Copy, Debug)]
pub struct Duel {
    /// The geometric mean; above 1 where the one is better.
    pub speedup: f64,
    pub cases: usize,
}

/// One case among the entries. The lists go by run.
#[derive(Clone, Debug, Default)]
pub struct Contest {
    /// The first run with the best value; `None` if the metric has no direction.
    pub best: Option<usize>,
    /// How many times worse than the best; `None` without a positive value.
    pub ratios: Vec<Option<f64>>,
    /// `None` without a value, or with no rival.
    pub places: Vec<Option<Place>>,
}

/// How an entry did in one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Best,
    /// It cannot be told from the best.
    Tied,
    Behind,
}

impl Ranking {
    /// The entries that share the first rank.
    pub fn leaders(&self) -> &[RankedEntry] {
        &self.entries[..self.entries.partition_point(|entry| entry.rank == Some(1))]
    }
}

impl Contest {
    /// The runs that are best, or cannot be told from it.
    pub fn leaders(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&run| matches!(self.places[run], Some(Place::Best | Place::Tied)))
    }
}
