//! The ranking and the matrix.

use serde::Serialize;

use super::findings::{counts, geomean};
use super::{List, Map};
use crate::model::{Extent, Findings, Matrix, MatrixCell, Ranking, Spread};
use crate::words;

pub fn ranking<'a>(it: &'a Ranking, findings: &'a Findings) -> impl Serialize {
    object! {
        by: &it.by, metric: &it.metric, cases: it.cases, shared_cases: it.shared_cases,
        entries: List(it.entries.iter().map(|entry| object! {
            value: findings.label(entry.run), rank: entry.rank, geomean: entry.geomean, low: entry.low, high: entry.high,
            cases: entry.cases, wins: entry.wins,
        })),
    }
}

pub fn matrix<'a>(it: &'a Matrix, findings: &'a Findings) -> impl Serialize {
    object! {
        dimensions: &it.dimensions,
        cells: List(it.cells.iter().map(|each| cell(each, it, findings))),
        regressions: List(it.regressions.iter().map(|each| regression(each, it, findings))),
    }
}

fn cell<'a>(it: &'a MatrixCell, matrix: &'a Matrix, findings: &'a Findings) -> impl Serialize {
    object! {
        key: Map(matrix.dimensions.iter().zip(&it.values)),
        candidate: findings.labels(&findings.comparisons[it.comparison])[1],
        presence: it.presence, decision: it.decision(), reasons: words::matrix::reasons(it, findings),
        counts: counts(&it.counts), geomeans: Map(it.geomeans.iter().map(|(metric, mean)| (metric, geomean(mean)))),
        specs: List(it.spec_lines.iter().map(|line| object! {
            section: &line.section, key: &line.key, baseline: &line.values[0], candidate: &line.values[1], differs: line.differs,
        })),
    }
}

fn regression<'a>(it: &'a Spread, matrix: &'a Matrix, findings: &'a Findings) -> impl Serialize {
    let case = matrix.worst(it, findings);
    object! {
        group: matrix.within_cell(case.group_at, &case.group), name: &case.name, metric: &case.metric,
        cells: &it.cells, everywhere: it.extent == Extent::Everywhere, extent: words::matrix::extent(it, matrix),
    }
}
