//! The marks that a drawn table gives to its winners. They move with the results, and so are no part of a name.

use rustc_hash::FxHashSet;

use super::grouped_rows::labels;
use super::title::is_picture;
use crate::read::records::status::CROSSES;
use crate::read::records::table::{Syntax, Table};

/// The table without them, unless they are all that tells two rows apart.
pub fn unmarked(table: Table) -> Table {
    let labels = if table.syntax == Syntax::Drawn { labels(&table).unwrap_or(0) } else { 0 };
    if (0..labels).all(|at| table.column(at).all(|cell| bare(cell) == cell)) {
        return table;
    }
    let variety = |label: fn(&str) -> &str| {
        FxHashSet::from_iter(
            table.records().map(|row| Vec::from_iter((0..labels).map(|at| label(row.cell(at))))),
        )
        .len()
    };
    let mut unmarked = table.emptied(table.headings.clone());
    let is_whole = variety(bare) == variety(|cell| cell)
        && table.records().all(|row| {
            let cell = |at| if at < labels { bare(row.cell(at)) } else { row.cell(at) };
            unmarked.push((0..table.headings.len()).map(cell), row.line).is_ok()
        });
    if is_whole { unmarked } else { table }
}

/// A cross stays, since it may mean a failure, and so do the branches of a tree.
fn bare(cell: &str) -> &str {
    let marks = [" *", "(fastest)", "(slowest)", "(best)", "(winner)"];
    let bare = marks.iter().find_map(|mark| cell.strip_suffix(mark)).unwrap_or(cell);
    let bare = bare
        .trim_matches(|c| c == ' ' || (is_picture(c) && !CROSSES.contains(&c) && !('─'..='╿').contains(&c)));
    if bare.contains(char::is_alphanumeric) { bare } else { cell }
}
