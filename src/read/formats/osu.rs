//! The tables of the OSU micro-benchmarks: a title, a header, then a size and a bandwidth or latency on each line.

use super::measure::Metric;
use super::{Format, Gathered, Part, Source, warnings};
use crate::model::{Error, Measurement, unit};

/// Reads each test as a sweep over `size`. A test that is repeated in a file gives replicates.
pub const FORMAT: Format = Format {
    name: "OSU micro-benchmarks",
    sampling: None,
    recognise: |source| source.text.starts_with("# OSU") || source.text.contains("\n# OSU "),
    read,
};

/// The table that is being read.
#[derive(Default)]
struct OsuTest {
    test: String,
    /// Such as `MPI_FLOAT` or `device to host`; nothing for the defaults.
    datatype: Option<String>,
    buffers: Option<String>,
    /// Set by the header.
    metric: Option<Metric>,
    has_sizes: bool,
    /// Counts the file's headers.
    number: usize,
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (mut part, mut table, mut gathered) = (Part::default(), OsuTest::default(), Gathered::default());
    let open_line = source.open_line();
    let mut rows_due = None;
    for (line, number) in source.text.lines().map(str::trim).zip(1..) {
        if let Some(comment) = line.strip_prefix('#') {
            rows_due = rows_due.or(comment.trim().starts_with("OSU").then_some(number));
            table.read_comment(comment.trim(), &mut part);
        } else if let Some(metric) = table.metric.as_ref().filter(|_| table.is_row(line)) {
            match table.row(line, open_line == Some(number)) {
                Some((size, value)) => {
                    let value = if line.ends_with("Fail") {
                        Err("validation failed".into())
                    } else {
                        Ok(value * metric.factor)
                    };
                    let key = (table.group(), size, metric.name.clone());
                    gathered
                        .add(key, table.number, value, || table.case(metric, size))
                        .map_err(|error| error.line(number))?;
                    rows_due = None;
                }
                None if open_line == Some(number) => part.warn(warnings::cut_short().line(number)),
                None => part.warn(warnings::bad_record("its row is not a size and a value").line(number)),
            }
        }
    }
    part.warnings.extend(rows_due.map(|line| warnings::cut_short().line(line)));
    part.cases = gathered.finish().map(|(_, case)| case).collect();
    part.sweep_sizes();
    Ok(vec![part])
}

impl OsuTest {
    fn read_comment(&mut self, comment: &str, part: &mut Part) {
        if comment.starts_with("OSU") {
            let (test, version) = comment.rsplit_once(" v").unwrap_or((comment, ""));
            part.spec("Software", "OSU version", version);
            *self =
                Self { test: test.trim_end_matches(" Test").into(), number: self.number, ..Self::default() };
        } else if let Some(datatype) = comment.strip_prefix("Datatype:") {
            self.datatype =
                Some(datatype.trim_matches([' ', '.']).to_owned()).filter(|name| name != "MPI_CHAR");
        } else if comment.starts_with("Send Buffer on") {
            let places: Vec<String> = comment
                .split(" on ")
                .skip(1)
                .filter_map(|rest| rest.split(' ').next())
                .map(str::to_lowercase)
                .collect();
            self.buffers = Some(places.join(" to ")).filter(|places| places != "host to host");
        } else if comment.starts_with("Size") || comment.starts_with("Avg Latency") {
            // The first column of values is the result; any others are its spread or restate it.
            let columns = comment.trim_start_matches("Size");
            let known = columns.split(['(', ')', ' ', '\t']).find(|word| {
                word.len() > 1 && !word.eq_ignore_ascii_case("min") && unit::parse(word).is_some()
            });
            self.metric = known.map(Metric::of_unit).filter(|_| !self.test.is_empty());
            (self.has_sizes, self.number) = (comment.starts_with("Size"), self.number + 1);
        }
    }

    /// Other programs' lines may start with a digit too, but seldom with a whole word of them.
    fn is_row(&self, line: &str) -> bool {
        let first = line.split_whitespace().next().unwrap_or_default();
        if self.has_sizes { first.parse::<u64>().is_ok() } else { first.parse::<f64>().is_ok() }
    }

    /// The size and the value. Every value is printed with decimals, so one with too few was cut.
    fn row(&self, line: &str, is_open: bool) -> Option<(Option<u64>, f64)> {
        let mut words = line.split_whitespace();
        let size = if self.has_sizes { Some(words.next()?.parse().ok()?) } else { None };
        let value = words.next()?.replace(',', ".");
        let is_whole = !is_open
            || words.next().is_some()
            || value.split_once('.').is_some_and(|(_, decimals)| decimals.len() >= 2);
        Some((size, value.parse().ok().filter(|_| is_whole)?))
    }

    fn group(&self) -> String {
        [&self.test]
            .into_iter()
            .chain(&self.buffers)
            .chain(&self.datatype)
            .cloned()
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn case(&self, metric: &Metric, size: Option<u64>) -> Measurement {
        let group = self.group();
        match size {
            Some(size) => metric.case(&group, &format!("{group}/size={size}")).of_size(size),
            None => metric.case(&group, &group),
        }
    }
}
