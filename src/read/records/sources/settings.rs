//! Tables that describe the run, as `Property | Value` does above the results.

use crate::read::formats::date;
use crate::read::formats::heading::{self, Heading};
use crate::read::records::number;
use crate::read::records::roles::words;
use crate::read::records::status;
use crate::read::records::table::{Syntax, Table};

/// The other tables, with the rows of those as their specifications. A file's only table is its results.
pub fn set_aside(tables: Vec<Table>) -> Vec<Table> {
    if tables.iter().all(is_of_settings) {
        return tables;
    }
    let (settings, mut results): (Vec<_>, Vec<_>) = tables.into_iter().partition(is_of_settings);
    let rows = settings.iter().flat_map(Table::records);
    results[0].specs.extend(rows.map(|row| (row.cell(0).into(), row.cell(1).into())));
    results
}

fn is_of_settings(table: &Table) -> bool {
    let [label, value] = &table.headings[..] else { return false };
    let is_headed_so = ["property", "parameter", "setting", "option"].contains(&&*label.key());
    let is_text = |cell: &str| {
        date::parse(cell).is_some() && !number::is_number(cell)
            || cell.starts_with(char::is_alphabetic) && !status::is_result(cell) && !number::is_blank(cell)
    };
    let is_result = |(label, cell): (&str, &str)| {
        let label = Heading::new(label);
        let is_timed = label.unit.as_deref().or(number::unit_in(cell)).is_some_and(heading::is_timed);
        let is_usage = words::has(&label.words(), &["peak", "heap", "rss", "used", "usage"]);
        let has_unit = label.has_known_unit() || number::unit_in(cell).is_some();
        let is_measured =
            (has_unit || words::is_measured(&label)) && (is_usage || !(is_headed_so || label.key() == "ram"));
        let is_of_machine =
            words::is_machine_state(&label.words(), label.unit.as_deref().or(number::unit_in(cell)));
        status::is_result(cell) && !words::is_bound(&label) && !is_of_machine && (is_timed || is_measured)
    };
    matches!(table.syntax, Syntax::Drawn | Syntax::Delimited(_))
        && value.text.eq_ignore_ascii_case("value")
        && (is_headed_so || table.column(1).any(is_text))
        && !table.column(0).zip(table.column(1)).any(is_result)
}
