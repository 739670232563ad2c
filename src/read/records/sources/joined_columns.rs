//! Columns that hold several statistics, as `p50/p95/p99 (ms)` does.

use crate::read::formats::heading::Heading;
use crate::read::formats::statistic::Statistic;
use crate::read::records::number;
use crate::read::records::table::Table;

/// The table with a column for each statistic.
pub fn parted(table: Table) -> Table {
    let statistics = Vec::from_iter(table.headings.iter().map(statistics));
    if statistics.iter().all(Option::is_none) {
        return table;
    }
    let headings = (statistics.iter().zip(&table.headings)).flat_map(|(own, whole)| match own {
        Some(own) => own.clone(),
        None => vec![whole.clone()],
    });
    let mut parted = table.emptied(headings.collect());
    let are_whole = table.records().all(|record| {
        let cells = statistics.iter().enumerate().map(|(at, own)| match own {
            Some(own) => values(record.cell(at), own.len()),
            None => Some(vec![record.cell(at).into()]),
        });
        let cells: Option<Vec<Vec<String>>> = cells.collect();
        cells.is_some_and(|cells| parted.push(cells.iter().flatten().map(|it| &**it), record.line).is_ok())
    });
    if are_whole { parted } else { table }
}

/// `Latency min (ms)` and `Latency max (ms)` for `Latency min/max (ms)`.
fn statistics(heading: &Heading) -> Option<Vec<Heading>> {
    let (start, others) = heading.title.split_once('/')?;
    let (measure, first) = start.trim_end().rsplit_once(' ').unwrap_or(("", start));
    let words = Vec::from_iter([first].into_iter().chain(others.split('/')).map(str::trim));
    let named: Vec<Statistic> =
        words.iter().map(|word| Statistic::of_word(&word.to_lowercase())).collect::<Option<_>>()?;
    let one = |word: &&str| Heading {
        unit: heading.unit.clone(),
        ..Heading::titled(format!("{measure} {word}").trim_start())
    };
    // `pool min/max` may be a setting.
    (heading.unit.is_some() || named.into_iter().any(Statistic::is_value))
        .then(|| words.iter().map(one).collect())
}

/// The numbers of `1.2/3.4 ms`, each with the unit of the last unless it has its own. A blank or a failure is that of all.
fn values(cell: &str, count: usize) -> Option<Vec<String>> {
    if !cell.contains(char::is_numeric) {
        return Some(vec![cell.into(); count]);
    }
    let values = Vec::from_iter(cell.split('/').map(str::trim));
    let shared = number::unit_in(values.last()?).unwrap_or_default();
    let with_unit = |value: &&str| match number::unit_in(value) {
        None => format!("{value} {shared}").trim_end().into(),
        Some(_) => (*value).into(),
    };
    (values.len() == count).then(|| values.iter().map(with_unit).collect())
}
