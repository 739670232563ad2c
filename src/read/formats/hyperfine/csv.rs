//! `--export-csv`: summaries with no count of runs and no exit codes.

use super::{Timed, benchmarks};
use crate::model::{Error, Sampling, Summary};
use crate::read::formats::headed_csv::HeadedCsv;
use crate::read::formats::measure::Metric;
use crate::read::formats::warnings::required_name;
use crate::read::formats::{Format, Part, Source};

/// hyperfine's CSV.
pub const CSV: Format = Format {
    name: "hyperfine CSV",
    sampling: Some(Sampling::Samples("--export-json FILE")),
    recognise: |source| find(source).is_some(),
    read,
};

const COLUMNS: [&str; 3] = ["command", "mean", "stddev"];

fn find<'a>(source: &Source<'a>) -> Option<HeadedCsv<'a>> {
    HeadedCsv::find(source.text, &COLUMNS)
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let Some(table) = find(source) else { return Ok(Vec::new()) };
    let [command, mean, deviation] = COLUMNS.map(|name| table.column(name));
    let median = table.column("median");
    let params: Vec<(usize, &str)> = (table.columns.iter().enumerate())
        .filter_map(|(column, name)| Some((column, name.strip_prefix("parameter_")?)))
        .collect();

    let mut part = Part::default();
    let results = table.rows(table.columns.len(), &mut part.warnings, |row| {
        let number = |column| table.number(row, column);
        let command = row.cell(command).to_owned();
        required_name(&command)?;
        let mean = number(mean).ok_or_else(|| format!("the mean of {command} is not a number"))?;
        let summary = Summary {
            mean,
            median: number(median),
            deviation: number(deviation),
            n: None,
            ..Summary::default()
        };
        let params = params.iter().map(|&(column, key)| (key.into(), row.cell(column).into())).collect();
        Ok(Timed { command, params, measure: Metric::seconds().summary(summary) })
    });
    part.add_benchmarks(benchmarks(results));
    Ok(vec![part])
}
