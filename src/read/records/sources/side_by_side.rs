//! Tables with the same header that stand side by side, with an empty column between them.

use crate::read::formats::heading::Heading;
use crate::read::records::table::Table;

/// The tables below each other, told apart by the dimension `table`. Side by side, their values would pass for samples.
pub fn stacked(table: Table) -> Table {
    try_to_stack(&table).unwrap_or(table)
}

fn try_to_stack(table: &Table) -> Option<Table> {
    let is_empty = |&at: &usize| table.headings[at].text.is_empty() && table.column(at).all(str::is_empty);
    let columns = Vec::from_iter(0..table.headings.len());
    let blocks = Vec::from_iter(columns.split(is_empty).filter(|block| !block.is_empty()));
    let headings = |block: &[usize]| Vec::from_iter(block.iter().map(|&at| table.headings[at].clone()));
    let first = headings(blocks.first().filter(|first| blocks.len() > 1 && first.len() > 1)?);
    blocks.iter().all(|block| headings(block) == first).then_some(())?;

    let mut stacked = table.emptied(first.into_iter().chain([Heading::new("table")]).collect());
    stacked.dimensions.insert("table".into());
    for (block, number) in blocks.iter().zip(1..) {
        let number = format!("{number}");
        for row in table.records().filter(|row| block.iter().any(|&at| !row.cell(at).is_empty())) {
            stacked.push(block.iter().map(|&at| row.cell(at)).chain([&*number]), row.line).ok()?;
        }
    }
    Some(stacked)
}
