//! Whether a regression is everywhere, follows one dimension, or is in a few cells.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::model::{Extent, Finding, Findings, Matrix, Spread, Verdict};
use crate::order::Sort;
use crate::stats::location::median;

/// A case in one cell: the cell's position, its own in the comparison, and its finding.
type Sighting<'a> = (usize, usize, &'a Finding);

/// Each case that is worse in any cell, and each that is better, the furthest first.
pub fn spreads(matrix: &Matrix, findings: &Findings) -> [Vec<Spread>; 2] {
    let mut cases: IndexMap<_, Vec<Sighting>, FxBuildHasher> = IndexMap::default();
    for (at, group) in findings.groups.iter().enumerate() {
        let (cell, name) = (matrix.cell_of_group[at], matrix.within_cell(at, &group.name));
        let comparison = matrix.cells[cell].comparison;
        for position in group.rows.iter().filter_map(|row| row.in_comparison[comparison]) {
            let case = &findings.comparisons[comparison].cases[position];
            if case.verdict.is_judged() {
                cases.entry((name, &case.name, &case.metric)).or_default().push((cell, position, case));
            }
        }
    }
    [Verdict::is_worse, |it| it == Verdict::Improved].map(|has_moved| {
        let mut spreads =
            Vec::from_iter(cases.values().filter_map(|sightings| spread(sightings, has_moved, matrix)));
        spreads.order_by(|a, b| b.1.distance().total_cmp(&a.1.distance()));
        spreads.order_by_key(|(_, worst)| worst.metric != findings.metric);
        spreads.into_iter().map(|(spread, _)| spread).collect()
    })
}

fn spread<'a>(
    sightings: &[Sighting<'a>],
    has_moved: fn(Verdict) -> bool,
    matrix: &Matrix,
) -> Option<(Spread, &'a Finding)> {
    let (moved, rest): (Vec<&Sighting>, Vec<_>) = sightings.iter().partition(|it| has_moved(it.2.verdict));
    let is_proven = |case: &Finding| case.verdict != Verdict::Suspect;
    let unaccepted = moved.iter().filter(|it| it.2.accepted.is_none());
    let &&(cell, position, worst) = unaccepted
        .max_by(|a, b| is_proven(a.2).cmp(&is_proven(b.2)).then(a.2.distance().total_cmp(&b.2.distance())))?;
    let typical = median(&Vec::from_iter(moved.iter().map(|it| it.2.distance().min(f64::MAX))));
    // A cell that is too noisy to rule the same move out says nothing of where it comes from.
    let is_clear = |case: &Finding| {
        let ends =
            case.gain.map(|gain| gain.interval.map_or([2.0 * gain.estimate; 2], |it| [it.low, it.high]));
        let reach = ends.map(|[low, high]| if worst.verdict.is_worse() { -low } else { high });
        case.verdict != Verdict::Inconclusive || reach.is_some_and(|reach| reach < typical)
    };
    let clear = Vec::from_iter(rest.iter().filter(|it| is_clear(it.2)).map(|it| it.0));
    let cells = Vec::from_iter(IndexSet::<usize>::from_iter(moved.iter().map(|it| it.0)));
    let extent = match rest.is_empty() && cells.len() > 1 {
        true => Extent::Everywhere,
        false => matrix.telling_values(&cells, &clear).unwrap_or_else(|| Extent::Cells(cells.clone())),
    };
    let (judged, unsure) = (sightings.len(), rest.len() - clear.len());
    Some((Spread { worst: (cell, position), cells, judged, unsure, extent }, worst))
}
