//! The histogram of each comparison's changes.

use super::Block;
use super::context::Context;
use crate::figures::Subject;

/// Fewer cases have no distribution to speak of, and their tables say more.
const FEWEST_CASES: usize = 20;

pub fn blocks(context: &Context) -> Vec<Block> {
    let (findings, mut blocks) = (context.findings, Vec::new());
    for (at, comparison) in findings.comparisons.iter().enumerate() {
        let cases = comparison.geomeans.get(&findings.metric).map_or(0, |mean| mean.cases);
        for figure in context.figures(Subject::Histogram { comparison: at }).filter(|_| cases >= FEWEST_CASES)
        {
            let is_named = findings.comparisons.len() > 1;
            blocks.extend(is_named.then(|| Block::heading(&findings.labels(comparison).join(" → "))));
            blocks.push(figure);
        }
    }
    blocks
}
