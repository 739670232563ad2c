//! How steady each run is, then its least steady groups.

use super::Block;
use super::context::Context;
use super::table::{Cell, Kind, Row, Table};
use crate::display::{self, percent};
use crate::explain::{Quality, RunQuality};
use crate::words;

const LEGEND: &str = "“Range” is (max − min) / mean of a benchmark's samples, for the median benchmark, and “Widest” the largest \
    such range. “Max / min” is the largest ratio within a benchmark. “Outliers” is the share of samples beyond three \
    deviations. The last columns count those whose samples still trend, have two modes, or are as coarse as the timer.";

pub fn blocks(context: &Context) -> Vec<Block> {
    const RUNS: usize = 3;
    const GROUPS: usize = 8;
    let (findings, runs) = (context.findings, &context.report.explanation().quality);
    if runs.is_empty() {
        return Vec::new();
    }
    let groups_of = |run: &RunQuality| {
        let rows = run.groups.iter().take(GROUPS).map(|group| {
            let title = words::group_title(&findings.groups[group.group_at], findings);
            Row { anchor: context.anchor(group.group_at), ..row(&title, &group.quality) }
        });
        table(&format!("Least steady in {}", display::shortened(&run.run, 30)), rows).of("group")
    };
    let whole = table("Whole runs", runs.iter().map(|run| row(&run.run, &run.overall))).of("run");
    let tables =
        [whole].into_iter().chain(runs.iter().filter(|run| run.groups.len() > 3).take(RUNS).map(groups_of));
    let sentences = runs.iter().take(RUNS).map(|run| Block::paragraph(&run.sentence));
    sentences.chain([Block::aside(LEGEND)]).chain(Block::tables(tables)).collect()
}

fn table(title: &str, rows: impl Iterator<Item = Row>) -> Table {
    let heads = ["Range", "Widest", "Max / min", "Outliers", "Trend", "Modes", "Coarse"];
    Table::new(title, &heads.map(|head| (head, Kind::Value)), rows)
}

fn row(label: &str, quality: &Quality) -> Row {
    let spreads = [
        Cell::of(quality.range.map(|range| range.median), percent),
        Cell::of(quality.range.map(|range| range.max), percent),
        Cell::of(quality.dynamic_range.map(|range| range.max), |most| {
            format!("{}×", display::significant(most, 3))
        }),
        Cell::of(quality.outliers.map(|outliers| outliers.mean), percent),
    ];
    Row::new(
        label,
        spreads.into_iter().chain([quality.trending, quality.bimodal, quality.coarse].map(Cell::count)),
    )
}
