//! `--export-csv`: summaries with no count of runs and no exit codes.

use super::{Timed, benchmarks, metric};
use crate::model::{Error, Sampling, Summary};
use crate::read::formats::csv_rows::Row;
use crate::read::formats::headed_csv::HeadedCsv;
use crate::read::formats::measure::{Measure, Metric};
use crate::read::formats::warnings::required_name;
use crate::read::formats::{Format, Part, Source};

/// hyperfine's CSV.
pub const CSV: Format = Format {
    name: "hyperfine CSV",
    sampling: Some(Sampling::Samples("--export-json FILE")),
    recognise: |source| find(source).is_some(),
    read,
};

/// The table, and what starts the headers of each metric: nothing in version 1, and `time_cpu_` or the like in 2.
fn find<'a>(source: &Source<'a>) -> Option<(HeadedCsv<'a>, Vec<&'a str>)> {
    if let Some(table) = HeadedCsv::find(source.text, &["command", "mean", "stddev"]) {
        return Some((table, vec![""]));
    }
    let table = HeadedCsv::find(source.text, &["command"])?;
    let is_metric = |prefix: &&str| {
        prefix.ends_with('_')
            && ["mean", "stddev"].iter().all(|it| table.column(&format!("{prefix}{it}")).is_some())
    };
    let prefixes: Vec<&str> =
        table.columns.iter().filter_map(|name| name.strip_suffix("unit")).filter(is_metric).collect();
    (!prefixes.is_empty()).then_some((table, prefixes))
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let Some((table, prefixes)) = find(source) else { return Ok(Vec::new()) };
    let params: Vec<(usize, &str)> = (table.columns.iter().enumerate())
        .filter_map(|(column, name)| Some((column, name.strip_prefix("parameter_")?)))
        .collect();

    let mut part = Part::default();
    let results = table.rows(table.columns.len(), &mut part.warnings, |row| {
        let command = row.cell(table.column("command")).to_owned();
        required_name(&command)?;
        let measures: Vec<Measure> =
            prefixes.iter().filter_map(|prefix| measure(&table, row, prefix)).collect();
        if measures.is_empty() {
            return Err(format!("the mean of {command} is not a number"));
        }
        let params = params.iter().map(|&(column, key)| (key.into(), row.cell(column).into())).collect();
        Ok(Timed { command, params, measures })
    });
    part.add_benchmarks(benchmarks(results));
    Ok(vec![part])
}

/// `None` where the cell is empty, as for a metric that the command did not have.
fn measure(table: &HeadedCsv, row: &Row, prefix: &str) -> Option<Measure> {
    let column = |name: &str| table.column(&format!("{prefix}{name}"));
    let number = |name| table.number(row, column(name));
    let metric = match prefix.strip_suffix('_') {
        Some(name) => metric(name, row.cell(column("unit"))),
        None => Metric::seconds(),
    };
    (!row.cell(column("mean")).is_empty()).then(|| {
        metric.summary(Summary {
            mean: number("mean").unwrap_or(f64::NAN),
            median: number("median"),
            best: number("min"),
            deviation: number("stddev"),
            ..Summary::default()
        })
    })
}
