//! How a field behaves among the records of all the runs.
//!
//! A dimension tells apart records that nothing else does, and takes the same values in every run. A measurement
//! may do the first, but seldom the second.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::field::{Field, Kind};
use crate::read::records::number;
use crate::read::records::table::Table;

/// The value of every blank cell.
const BLANK: u32 = 0;

/// A table, and which of the paths that are being read it lies in.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub table: &'a Table,
    pub input: usize,
}

/// The records of all the tables, in groups that agree in the dimensions found so far.
#[derive(Clone)]
pub struct Groups<'a> {
    members: &'a [Member<'a>],
    /// For each record.
    runs: Vec<u32>,
    groups: Vec<u32>,
}

/// What a field does within those groups.
#[derive(Clone, Copy, Debug, Default)]
pub struct Behaviour {
    /// It has several values in some group of some run.
    pub splits: bool,
    /// Within each group, every value occurs equally often.
    pub is_balanced: bool,
    /// Most values occur in several groups.
    pub recurs: bool,
    /// The share of its values that another took the place of in the next run. A sweep that grows loses none.
    pub moved: f64,
}

impl<'a> Groups<'a> {
    /// To begin with, the first table of each input is one group, the second another, and so on.
    pub fn new(members: &'a [Member<'a>], run: Option<&Field>) -> Self {
        let inputs = members.chunk_by(|a, b| a.input == b.input);
        let places = inputs.flat_map(|members| members.iter().zip(0..));
        let (inputs, groups): (Vec<usize>, Vec<u32>) = places
            .flat_map(|(member, place)| std::iter::repeat_n((member.input, place), member.table.len()))
            .unzip();
        let mut all = Self { members, runs: Vec::new(), groups };
        all.runs = match run {
            Some(run) => numbered(inputs.into_iter().zip(all.values(run))),
            None => inputs.into_iter().map(|input| input as u32).collect(),
        };
        all
    }

    /// Divides the groups by a new dimension. One with a single value in each run, such as a version, would only
    /// part the runs, and so hide what moves between them.
    pub fn divide(&mut self, field: &Field) {
        let (values, mut firsts) = (self.values(field), FxHashMap::default());
        if self.runs.iter().zip(values).any(|(run, value)| *firsts.entry(run).or_insert(value) != value) {
            self.groups = numbered(self.groups.iter().zip(values));
        }
    }

    pub fn behaviour(&self, field: &Field) -> Behaviour {
        let values = self.values(field);
        let all = (0..values.len()).filter(|&at| values[at] != BLANK || field.kind == Kind::Text);
        let mut all: Vec<_> = all.map(|at| (self.groups[at], self.runs[at], values[at])).collect();
        all.sort_unstable();

        let mut found = Behaviour { is_balanced: true, ..Behaviour::default() };
        let (mut lost, mut compared, mut uses) = (0, 0, FxHashSet::default());
        for group in all.chunk_by(|a, b| a.0 == b.0) {
            let mut previous: Vec<u32> = Vec::new();
            for run in group.chunk_by(|a, b| a.1 == b.1) {
                let (values, times): (Vec<u32>, Vec<usize>) =
                    run.chunk_by(|a, b| a == b).map(|alike| (alike[0].2, alike.len())).unzip();
                found.splits |= values.len() > 1;
                found.is_balanced &= times.iter().all(|&count| count == times[0]);
                let shared = values.iter().filter(|value| previous.binary_search(value).is_ok()).count();
                let fewer = values.len().min(previous.len());
                (lost, compared) = (lost + fewer - shared, compared + fewer);
                uses.extend(values.iter().map(|&value| (group[0].0, value)));
                previous = values;
            }
        }
        let distinct = FxHashSet::from_iter(uses.iter().map(|&(_, value)| value)).len();
        Behaviour { recurs: distinct * 2 <= uses.len(), moved: lost as f64 / compared.max(1) as f64, ..found }
    }

    /// For each record, the number of the field's cell. `64.0` has that of `64`.
    fn values<'f>(&self, field: &'f Field) -> &'f [u32] {
        field.values.get_or_init(|| {
            let cells = (self.members.iter().zip(&field.columns))
                .flat_map(|(member, &column)| member.table.records().map(move |record| record.cell(column)));
            let plain = cells.map(|it| (!number::is_blank(it)).then(|| it.strip_suffix(".0").unwrap_or(it)));
            // A blank goes first, so that its number is known.
            let mut values = numbered([None].into_iter().chain(plain));
            values.remove(0);
            values
        })
    }
}

/// The same number for equal items, rising as they first appear.
fn numbered<T: Hash + Eq>(items: impl Iterator<Item = T>) -> Vec<u32> {
    let mut seen = IndexSet::<T, FxBuildHasher>::default();
    items.map(|item| seen.insert_full(item).0 as u32).collect()
}
