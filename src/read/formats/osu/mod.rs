//! The tables of the OSU micro-benchmarks: a title, a header, then a size and a bandwidth or latency on each line.

mod columns;

use indexmap::IndexMap;

use super::measure::Metric;
use super::{Format, Part, SizeTable, Source, limits, warnings};
use crate::model::{Error, Measurement, Warning};
use columns::{Columns, Row};

/// Reads each test as a sweep over `size`. A test that is repeated in a file gives replicates.
pub const FORMAT: Format = Format {
    name: "OSU micro-benchmarks",
    sampling: None,
    recognise: |source| source.text.starts_with("# OSU") || source.text.contains("\n# OSU "),
    read,
};

/// The test that is being read.
#[derive(Default)]
struct OsuTest {
    name: String,
    /// The line of its title, until it has a row.
    rows_due: Option<usize>,
    /// It printed lines under no header that is understood.
    has_other_output: bool,
    /// Such as `MPI_FLOAT` or `device to host`; nothing for the defaults.
    datatype: Option<String>,
    buffers: Option<String>,
    settings: IndexMap<String, String>,
    columns: Option<Columns>,
    /// The number of words in its latest row.
    width: Option<usize>,
    /// A comment has followed that row.
    is_interrupted: bool,
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (mut part, mut test, mut tables) = (Part::default(), OsuTest::default(), Vec::<SizeTable>::new());
    let open_line = source.open_line();
    for (line, number) in source.text.lines().map(str::trim).zip(1..) {
        let comment = line.strip_prefix('#').map(str::trim);
        if let Some(title) = comment.filter(|comment| comment.starts_with("OSU")) {
            part.warnings.extend(test.lack_of_rows());
            let (name, version) = title.rsplit_once(" v").unwrap_or((title, ""));
            part.spec("Software", "OSU version", version);
            test = OsuTest {
                name: name.trim_end_matches(" Test").into(),
                rows_due: Some(number),
                ..OsuTest::default()
            };
        } else if let Some(columns) = comment.filter(|_| !test.name.is_empty()).and_then(Columns::of) {
            (test.columns, test.width) = (Some(columns), None);
            tables.push(SizeTable { settings: test.settings.clone(), rows: Vec::new() });
        } else if let Some(comment) = comment {
            test.read_comment(comment);
        } else if line.starts_with("DATA VALIDATION ERROR") {
            if !tables.last().is_some_and(|table| table.rows.iter().any(|(_, value)| value.is_err())) {
                part.warn(warnings::harness_failed(line).line(number));
            }
        } else if test.is_ended_by(line) {
            test.columns = None;
        } else if let Some((columns, table)) = test.columns.as_ref().zip(tables.last_mut()) {
            let is_open = open_line == Some(number);
            match columns.is_row(line).then(|| columns.row(line, is_open)) {
                Some(Some(row)) => {
                    table.rows.push((test.case(&columns.metric, &row), row.value));
                    limits::check_run(table.rows.len()).map_err(|error| error.line(number))?;
                    test.rows_due = None;
                    (test.width, test.is_interrupted) = (Some(line.split_whitespace().count()), false);
                }
                Some(None) if is_open => part.warn(warnings::cut_short().line(number)),
                Some(None) => {
                    part.warn(warnings::bad_record("its row is not a size and a value").line(number))
                }
                None => {}
            }
        } else {
            test.has_other_output |= !line.is_empty();
        }
    }
    part.warnings.extend(test.lack_of_rows());
    part.add_size_tables(&tables)?;
    Ok(vec![part])
}

impl OsuTest {
    fn read_comment(&mut self, comment: &str) {
        self.is_interrupted = true;
        if let Some(datatype) = comment.strip_prefix("Datatype:") {
            self.datatype =
                Some(datatype.trim_matches([' ', '.']).to_owned()).filter(|name| name != "MPI_CHAR");
        } else if comment.starts_with("Send Buffer on") || comment.starts_with("Rank 0 Memory on") {
            // Such as `DEVICE (D)` or `MANAGED (MH)`.
            let places = comment.split(" on ").skip(1);
            let codes: Vec<&str> =
                places.clone().filter_map(|place| place.split(['(', ')']).nth(1)).collect();
            self.settings.insert("memory".into(), codes.join(" to "));
            if comment.starts_with("Send") {
                let kinds: Vec<&str> = places.filter_map(|place| place.split(' ').next()).collect();
                self.buffers =
                    Some(kinds.join(" to ").to_lowercase()).filter(|kinds| kinds != "host to host");
            }
        } else if self.columns.is_none() {
            // `Synchronization: MPI_Win_flush`, or `[ pairs: 1 ] [ window size: 64 ]`.
            for (name, value) in comment.split(['[', ']']).filter_map(|setting| setting.split_once(':')) {
                if self.settings.len() < limits::PARAMETERS {
                    self.settings.insert(name.trim().to_lowercase(), value.trim().into());
                }
            }
        }
    }

    /// OSU prints no closing line, but a wider row below a further comment is of another program's table.
    fn is_ended_by(&self, line: &str) -> bool {
        self.is_interrupted
            && self.columns.as_ref().is_some_and(|columns| columns.is_row(line))
            && self.width.is_some_and(|width| line.split_whitespace().count() > width)
    }

    /// The warning for a test that has ended with no row.
    fn lack_of_rows(&self) -> Option<Warning> {
        // It only shows that the processes start.
        let line = self.rows_due.filter(|_| !self.name.ends_with("Hello World"))?;
        let warning = if self.has_other_output && self.columns.is_none() {
            Warning::caution(
                "unrecognised",
                format!("The results of the {} test were not understood.", self.name),
            )
            .hint("Declare a reader for them in perfpress.toml, or keep them out of the run.")
        } else {
            warnings::cut_short()
        };
        Some(warning.line(line))
    }

    fn case(&self, metric: &Metric, row: &Row) -> Measurement {
        let parts = [&self.name].into_iter().chain(&self.buffers).chain(&self.datatype);
        let group = parts.cloned().collect::<Vec<_>>().join(", ");
        match (row.size, row.operation) {
            (Some(size), _) => metric.case(&group, &format!("{group}/size={size}")).of_size(size),
            (_, Some(operation)) => Measurement {
                label: Some(operation.into()),
                ..metric.case(&group, &format!("{group}/{operation}"))
            },
            _ => metric.case(&group, &group),
        }
    }
}
