//! The CSV of `--benchmark_out_format=csv`, with the context that precedes it.

use super::{Reading, Readings, SAMPLING};
use crate::model::Error;
use crate::read::formats::headed_csv::HeadedCsv;
use crate::read::formats::{Format, Part, Source, date, warnings};

/// Google Benchmark's CSV.
pub const CSV: Format = Format {
    name: "Google Benchmark CSV",
    sampling: SAMPLING,
    recognise: |source| find(source).is_some(),
    read,
};

/// Any other column is a counter.
const COLUMNS: [&str; 10] = [
    "name",
    "iterations",
    "real_time",
    "cpu_time",
    "time_unit",
    "bytes_per_second",
    "items_per_second",
    "label",
    "error_occurred",
    "error_message",
];

fn find<'a>(source: &Source<'a>) -> Option<HeadedCsv<'a>> {
    HeadedCsv::find(source.text, &COLUMNS[..4])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let Some(table) = find(source) else { return Ok(Vec::new()) };
    let known = COLUMNS.map(|name| table.column(name));
    let [name, iterations, real_time, cpu_time, time_unit, bytes, items, _, error, message] = known;
    let counters: Vec<_> =
        table.columns.iter().enumerate().filter(|&(column, _)| !known.contains(&Some(column))).collect();
    // A failed row has no cells for the counters.
    let width = known.iter().flatten().max().map_or(0, |last| last + 1);

    let names = table.rows(width, &mut Vec::new(), |row| Ok(row.cell(name).to_owned()));
    // Executions that were appended to one file repeat their benchmarks, which are then no namesakes.
    let family_index = table.has_repeated_header().then_some(0);
    let (mut part, mut rows) = (Part::default(), Readings::default());
    rows.foresee(names.iter().map(String::as_str));
    table.rows(width, &mut part.warnings, |row| {
        let number = |column| table.number(row, column);
        let counter = |&(column, &key): &(usize, _)| Some((From::<&str>::from(key), number(Some(column))?));
        rows.add(&Reading {
            name: row.cell(name).into(),
            family_index,
            iterations: number(iterations),
            real_time: number(real_time),
            cpu_time: number(cpu_time),
            time_unit: row.cell(time_unit).into(),
            bytes_per_second: number(bytes),
            items_per_second: number(items),
            failed: row.cell(error).eq_ignore_ascii_case("true"),
            skipped: row.cell(error).eq_ignore_ascii_case("false") && number(real_time).is_none(),
            message: row.cell(message).into(),
            counters: counters.iter().filter_map(counter).collect(),
            ..Reading::default()
        })
    });
    part.add_benchmarks(rows.into_benchmarks()?);
    table.preamble.lines().for_each(|line| describe(&mut part, line));
    Ok(vec![part])
}

fn describe(part: &mut Part, line: &str) {
    if let Some((cores, _)) = line.strip_prefix("Run on (").and_then(|rest| rest.split_once(" X ")) {
        part.spec("Host", "logical cores", cores);
    } else if line.contains("CPU scaling is enabled") {
        part.spec("Host", "frequency scaling", "on");
        part.warnings.push(warnings::frequency_scaling());
    } else if line.contains("Library was built as DEBUG") {
        part.warnings.push(warnings::debug_build("The Google Benchmark library"));
    } else if part.date.is_none() {
        part.date = date::parse(line);
    }
}
