//! The header of a table of results: whether a line is one, and which rows below it are part of it.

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

/// One header for all the rows of a header such as pandas writes, and how many of the rows `below` it took. Those end
/// with their last filled cell.
///
/// ```text
/// ,,time_ms,time_ms
/// ,,mean,std
/// algorithm,size,,
/// ```
pub fn stacked(upper: &[Heading], below: &[Vec<&str>]) -> Option<(Vec<Heading>, usize)> {
    let is_text = |row: &&Vec<&str>| !row.iter().any(|cell| status::is_result(cell));
    let lower = below.first()?;
    let mut upper = Vec::from_iter(upper.iter().map(|heading| &*heading.text));
    (lower.len() >= upper.len()).then_some(())?;
    upper.resize(lower.len(), "");
    // The columns of labels are named last, in a row that has nothing else.
    let corner = upper.iter().take_while(|cell| cell.is_empty()).count();
    let names_labels = |row: &&Vec<&str>| row.len() == corner && !row.contains(&"");
    let labels = below.get(1).filter(is_text).filter(names_labels);
    // Or else they are named first, above blanks.
    let has_span = upper.windows(2).any(|pair| !pair[0].is_empty() && ["", pair[0]].contains(&pair[1]));
    let has_labels_above = lower.get(corner).is_some_and(|cell| cell.is_empty());
    // A pivot's lower row may hold sizes.
    let is_header = match labels {
        Some(_) => has_span || is_text(&lower),
        None => has_span && has_labels_above && is_text(&lower),
    };
    is_header.then_some(())?;

    let mut above = "";
    let whole = upper.iter().zip(lower).enumerate().map(|(at, (&upper, &lower))| {
        // A workbook merges the cells that are alike.
        above = if upper.is_empty() { above } else { upper };
        labels
            .filter(|_| at < corner)
            .map_or_else(|| of_statistic(above, lower), |labels| Heading::new(labels[at]))
    });
    Some((whole.collect(), 1 + usize::from(labels.is_some())))
}

/// The heading of a statistic of a column, where that is labelled as pandas does.
pub fn of_statistic(column: &str, label: &str) -> Heading {
    let statistic = match (label, label.strip_suffix('%').filter(|rank| rank.parse::<f64>().is_ok())) {
        ("count", _) => return Heading::new(label),
        (_, Some("25")) => "q1",
        (_, Some("50")) => "median",
        (_, Some("75")) => "q3",
        (_, Some(rank)) => &format!("p{rank}"),
        (_, None) => label,
    };
    Heading::new(&joined(column, statistic))
}

/// The header of a column that has two, with the unit last.
pub fn joined(upper: &str, lower: &str) -> String {
    let is_unit_above = Heading::new(upper).unit.is_some() && Heading::new(lower).unit.is_none();
    if is_unit_above { [lower, upper] } else { [upper, lower] }.join(" ").trim().into()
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
