//! A report divided by platform: a verdict for each combination of some dimensions.

use std::mem::discriminant;

use indexmap::{IndexMap, IndexSet};

use super::{Cause, Counts, Decision, Finding, Geomean, Key, Name, Objection, SpecLine};
use crate::display::listed;

/// The dimension of folders that hold the same cases.
pub const PLATFORM: &str = "platform";

/// The cells of a report, and which of them each regression shows in.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub dimensions: Vec<String>,
    /// In order of appearance.
    pub cells: Vec<MatrixCell>,
    /// For each group, the position of its cell.
    pub cell_of_group: Vec<usize>,
    /// Each case that is worse in any cell, the worst first.
    pub regressions: Vec<Spread>,
    /// The same for the better, the largest first.
    pub improvements: Vec<Spread>,
}

/// The cases that have one value of each dimension.
#[derive(Clone, Debug)]
pub struct MatrixCell {
    pub values: Vec<Name>,
    /// The position of the comparison that went worst here, which all below is about.
    pub comparison: usize,
    pub presence: Presence,
    pub counts: Counts,
    pub geomeans: IndexMap<Name, Geomean>,
    /// What speaks against a pass, the gravest first.
    pub causes: Vec<Cause>,
    /// With the baseline's value and the candidate's.
    pub spec_lines: Vec<SpecLine>,
}

/// Which sides of a comparison have a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Compared,
    /// Only the baseline.
    Missing,
    /// Only the candidate.
    New,
}

/// One case that is worse, or else better, across the cells.
#[derive(Clone, Debug)]
pub struct Spread {
    /// Where it moved furthest: the position of the cell, and that of the case in the cell's comparison.
    pub worst: (usize, usize),
    /// The cells in which it moved.
    pub cells: Vec<usize>,
    /// In how many cells it was judged, and how many of those are too noisy to rule the same move out.
    pub judged: usize,
    pub unsure: usize,
    pub extent: Extent,
}

/// The simplest description of the cells in which a case is worse.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    Everywhere,
    /// Those that have one of these values of the dimension at this position.
    Values(usize, Vec<Name>),
    Cells(Vec<usize>),
}

/// A key's values of a matrix's dimensions.
pub fn cell_values(key: &Key, dimensions: &[String]) -> Vec<Name> {
    dimensions.iter().filter_map(|name| Some(key.conditions.get(name)?.value.clone())).collect()
}

impl MatrixCell {
    /// Such as `mi100/gcc`. The names of its groups start with it.
    pub fn label(&self) -> String {
        self.values.join("/")
    }

    /// `None` for a new cell, which has nothing to be held against.
    pub fn decision(&self) -> Option<Decision> {
        let clear = (self.presence != Presence::New).then_some(Decision::Pass);
        self.causes.first().map(Cause::decision).or(clear)
    }
}

impl Matrix {
    pub fn cell_of(&self, case: &Finding) -> &MatrixCell {
        &self.cells[self.cell_of_group[case.group_at]]
    }

    /// A group's name or title without its cell.
    pub fn within_cell<'a>(&self, group: usize, name: &'a str) -> &'a str {
        let rest = name.strip_prefix(&self.cells[self.cell_of_group[group]].label());
        rest.map_or(name, |rest| rest.trim_start_matches(['/', ':', ' ']))
    }

    /// The fewest values of one dimension that several of `some` cells have, and none of the `others`.
    pub fn telling_values(&self, some: &[usize], others: &[usize]) -> Option<Extent> {
        let values = |dimension: usize, cells: &[usize]| {
            IndexSet::<&Name>::from_iter(cells.iter().map(|&cell| &self.cells[cell].values[dimension]))
        };
        let candidates = (0..self.dimensions.len()).map(|at| (at, values(at, some)));
        let telling =
            candidates.filter(|(at, own)| own.len() < some.len() && own.is_disjoint(&values(*at, others)));
        let (dimension, values) = telling.filter(|_| !others.is_empty()).min_by_key(|(_, own)| own.len())?;
        Some(Extent::Values(dimension, values.into_iter().cloned().collect()))
    }

    /// Adds what only shows cell by cell, so that the whole is never decided more kindly than a part.
    pub fn complete(&self, objections: &mut Vec<Objection>) {
        let missing = self.cells.iter().filter(|cell| cell.presence == Presence::Missing);
        if let Some(first) = missing.clone().next() {
            // The cells say the same more plainly, and one that lacks only some cases has its own objection.
            objections.retain(|it| !matches!(it.cause, Cause::Missing { .. } | Cause::MissingFiles(_)));
            let cause = Cause::MissingFiles(missing.map(MatrixCell::label).collect());
            objections.push(Objection { cause, comparison: Some(first.comparison) });
        }
        let kind = |cause: &Cause| (discriminant(cause), cause.decision());
        let known = Vec::from_iter(objections.iter().map(|it| kind(&it.cause)));
        let mut alike: Vec<(&Cause, Vec<&MatrixCell>)> = Vec::new();
        for cell in &self.cells {
            for cause in cell.causes.iter().filter(|cause| !known.contains(&kind(cause))) {
                match alike
                    .iter_mut()
                    .find(|(other, cells)| *other == cause && cells[0].comparison == cell.comparison)
                {
                    Some((_, cells)) => cells.push(cell),
                    None => alike.push((cause, vec![cell])),
                }
            }
        }
        for (cause, cells) in alike {
            let place = match cells.len() == self.cells.len() {
                true => format!("every {PLATFORM}"),
                false => listed(cells.iter().map(|cell| cell.label()), 3),
            };
            let cause = Cause::InCell(place, Box::new(cause.clone()));
            objections.push(Objection { cause, comparison: Some(cells[0].comparison) });
        }
    }
}
