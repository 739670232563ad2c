//! Each comparison, rolled up by each parameter.

use super::Block;
use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table};
use crate::display;
use crate::explain::Slice;
use crate::figures::Subject;
use crate::model::Verdict;

pub fn blocks(context: &Context) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (comparison, rollup) in context.report.rollups().iter().enumerate() {
        let content: Vec<Block> = match context.medium {
            Medium::Markdown => Block::tables([table(&rollup.slices, context)]).collect(),
            _ => context.figures(Subject::Forest { comparison }).collect(),
        };
        let is_named = context.findings.comparisons.len() > 1 && !content.is_empty();
        blocks.extend(is_named.then(|| Block::heading(&rollup.candidate)).into_iter().chain(content));
    }
    blocks
}

/// What the figure shows, for where there can be none.
fn table(slices: &[Slice], context: &Context) -> Table {
    let metric = &context.findings.metric;
    let (gain, loss) = display::direction_words(metric, context.findings.unit(metric));
    let row = |Slice { parameter, value, counts, geomean, .. }: &Slice| {
        let counts = [counts.matching(Verdict::is_worse), counts.of(Verdict::Improved), counts.total()]
            .map(Cell::count);
        let mean =
            Cell { text: display::worded(geomean.speedup, (gain, loss)), value: Some(geomean.speedup) };
        Row::new(format!("{parameter}: {value}"), [mean].into_iter().chain(counts))
    };
    let [gain, loss] = [gain, loss].map(display::capitalised);
    let columns = ["Geometric mean", &loss, &gain, "Benchmarks"].map(|head| (head, Kind::Value));
    Table::new("Values of parameters", &columns, slices.iter().map(row)).of("parameter")
}
