//! Whether a line is the header of a table of results, by itself and the row below it.

use crate::model::unit;
use crate::read::formats::ReadOptions;
use crate::read::formats::heading::{self, Heading};
use crate::read::records::number;
use crate::read::records::roles::words::{self, COMMITS, DATES};
use crate::read::records::status::{self, Ending};

/// Whether some header promises measurements, and the cell below it does not contradict that.
pub fn promises_results(headings: &[Heading], first_row: &[&str], options: &ReadOptions) -> bool {
    let cell = |at: usize| first_row.get(at).copied().unwrap_or_default();
    let is_measured = |(at, heading): (usize, &Heading)| {
        let is_given = options.value_columns.iter().any(|name| heading.is_called(name));
        let is_timed =
            number::unit_in(cell(at)).is_some_and(heading::is_timed) && !number::is_clock(cell(at));
        let fits = number::is_number(cell(at))
            || number::is_blank(cell(at))
            || cell(at).starts_with(|c: char| c.is_numeric() || "#[".contains(c))
            || status::of_word(cell(at)) != Ending::Ran;
        let has_unit = heading.unit_with(options).is_some();
        fits && !number::is_number(&heading.text)
            && (is_given || is_timed || has_unit || words::is_measured(heading))
    };
    let orders_rows = |heading: &Heading| {
        let key = heading.key();
        key == "step" || DATES.contains(&&*key) || COMMITS.contains(&&*key)
    };
    headings.iter().enumerate().any(is_measured)
        || (headings.iter().any(orders_rows) && first_row.iter().any(|cell| number::is_number(cell)))
}

/// Takes the units from a row below the header, if it holds nothing else.
pub fn take_units(headings: &mut [Heading], row: &[&str]) -> bool {
    let units = Vec::from_iter(row.iter().map(|cell| cell.trim_matches(['(', ')', '[', ']'])));
    let is_unit = |cell: &&str| unit::parse(cell).is_some();
    let is_units_row =
        units.iter().any(is_unit) && units.iter().all(|it| is_unit(it) || number::is_blank(it));
    for (heading, unit) in headings.iter_mut().zip(units).filter(|(_, unit)| is_units_row && is_unit(unit)) {
        heading.unit.get_or_insert_with(|| unit.into());
    }
    is_units_row
}
