//! The output of nccl-tests and rccl-tests: for each size, a time and bandwidths out of place and in place.

use indexmap::IndexSet;

use super::measure::Metric;
use super::{Format, Gathered, Part, Source, warnings};
use crate::model::{Error, Measurement};

/// Reads each collective as sweeps over `size`, of bus bandwidth. The time says the same, so it is no second case.
pub const FORMAT: Format = Format {
    name: "nccl-tests",
    sampling: None,
    recognise: |source| source.text.contains("algbw") && source.text.lines().any(is_header),
    read,
};

/// Longer names first, since they contain the shorter.
const COLLECTIVES: &[&str] = &[
    "reduce_scatter",
    "all_reduce",
    "all_gather",
    "alltoallv",
    "alltoall",
    "broadcast",
    "sendrecv",
    "hypercube",
    "scatter",
    "gather",
    "reduce",
];
const PLACEMENTS: [&str; 2] = ["out-of-place", "in-place"];

fn is_header(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.by_ref().take(3).eq(["#", "size", "count"]) && words.any(|word| word == "busbw")
}

/// The collective that a file's name or a line of the log mentions.
fn collective_in(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase().replace(['_', '-'], "");
    COLLECTIVES.iter().copied().find(|name| text.contains(&name.replace('_', "")))
}

/// One execution's table.
struct Execution<'a> {
    collective: &'static str,
    has_root: bool,
    /// The line of its header.
    line: usize,
    rows: Vec<SizeResult<'a>>,
    /// The closing summary was seen.
    is_finished: bool,
}

struct SizeResult<'a> {
    size: u64,
    /// The type of the elements, then the reduction and the root where there are any.
    variant: Vec<(&'static str, &'a str)>,
    /// In the order of [`PLACEMENTS`].
    results: [Measured; 2],
}

struct Measured {
    microseconds: f64,
    /// Both in GB/s, with two decimals.
    algorithm: f64,
    bus: f64,
    is_wrong: bool,
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let mut part = Part::default();
    let mut gathered = Gathered::default();
    for (number, table) in tables(source, &mut part).iter().enumerate() {
        if !table.is_finished {
            part.warn(warnings::cut_short().line(table.line));
        }
        table.gather(number, &mut gathered)?;
    }
    part.cases = gathered.finish().map(|(_, case)| case).collect();
    part.sweep_sizes();
    Ok(vec![part])
}

fn tables<'a>(source: &Source<'a>, part: &mut Part) -> Vec<Execution<'a>> {
    // An old log does not name its collective, unless the command was echoed.
    let mut collective = collective_in(source.path).unwrap_or("collective");
    let (mut tables, mut devices, mut ranks) = (Vec::<Execution>::new(), IndexSet::new(), IndexSet::new());
    for (line, number) in source.text.lines().map(str::trim).zip(1..) {
        let mut words = line.split_whitespace();
        if is_header(line) {
            let has_root = words.any(|word| word == "root");
            tables.push(Execution {
                collective,
                has_root,
                line: number,
                rows: Vec::new(),
                is_finished: false,
            });
        } else if let Some(program) = words.clone().find(|word| word.contains("_perf")) {
            collective = program.rsplit('/').next().and_then(collective_in).unwrap_or(collective);
        } else if words.clone().take(2).eq(["#", "Rank"]) {
            ranks.extend(words.nth(2));
            devices.extend(line.rsplit_once("] ").map(|(_, device)| device));
        } else if let Some(version) = line.strip_prefix("NCCL version ") {
            part.spec("Software", "NCCL version", version);
        } else if let Some(table) = tables.last_mut().filter(|table| !table.is_finished) {
            table.is_finished =
                line.starts_with("# Out of bounds") || line.starts_with("# Avg bus bandwidth");
            if words.take(2).filter(|word| word.parse::<u64>().is_ok()).count() == 2 {
                match SizeResult::parse(line, table.has_root) {
                    Some(row) => table.rows.push(row),
                    None => part.warn(
                        warnings::bad_record("its row is incomplete or mixed with other output").line(number),
                    ),
                }
            }
        }
    }
    if !ranks.is_empty() {
        part.spec("Device info", "device", Vec::from_iter(devices).join(", "));
        part.spec("Device info", "ranks", ranks.len());
    }
    tables
}

impl<'a> SizeResult<'a> {
    fn parse(line: &'a str, has_root: bool) -> Option<Self> {
        let mut words = line.split_whitespace().peekable();
        let size = words.next()?.parse().ok()?;
        let mut variant = vec![("type", words.nth(1)?)];
        // The reduction's column can be blank.
        variant
            .extend(words.next_if(|word| word.starts_with(char::is_alphabetic)).map(|word| ("redop", word)));
        variant.extend(words.next_if(|_| has_root).map(|word| ("root", word)));
        variant.retain(|(_, word)| !["none", "-1"].contains(word));
        let mut measured = || {
            let mut number = || words.next()?.parse::<f64>().ok();
            let (microseconds, algorithm, bus) = (number()?, number()?, number()?);
            // Old versions print the largest rounding error here, and new ones count wrong elements.
            let is_wrong = words.next()?.parse::<f64>().is_ok_and(|wrong| wrong >= 1.0);
            Some(Measured { microseconds, algorithm, bus, is_wrong })
        };
        Some(Self { size, variant, results: [measured()?, measured()?] })
    }
}

impl Execution<'_> {
    fn gather(&self, replicate: usize, gathered: &mut Gathered<(&str, String)>) -> Result<(), Error> {
        let metric = Metric::of_unit("GB/s");
        let bus_factor = self.bus_factor();
        // Sizes too small for one element are rounded down to none.
        for row in self.rows.iter().filter(|row| row.size > 0) {
            for (placement, result) in PLACEMENTS.into_iter().zip(&row.results) {
                let words = row.variant.iter().map(|&(_, word)| word);
                let name = format!("{placement}/{}/size={}", words.collect::<Vec<_>>().join("/"), row.size);
                // Two decimals say little of a small bandwidth, so that is worked out from the time.
                let derived = bus_factor * row.size as f64 / result.microseconds / 1e3;
                let gigabytes = if result.bus >= 10.0 { result.bus } else { derived };
                let value =
                    if result.is_wrong { Err("wrong results".into()) } else { Ok(gigabytes * metric.factor) };
                let case = || row.case(metric.case(self.collective, &name), placement);
                gathered.add((self.collective, name.clone()), replicate, value, case)?;
            }
        }
        Ok(())
    }

    /// The bus bandwidth over the algorithm's, from the row that gives it most exactly. One rank uses no bus.
    fn bus_factor(&self) -> f64 {
        let best =
            self.rows.iter().flat_map(|row| &row.results).max_by(|a, b| a.algorithm.total_cmp(&b.algorithm));
        best.map(|best| best.bus / best.algorithm).filter(|factor| factor.is_normal()).unwrap_or(1.0)
    }
}

impl SizeResult<'_> {
    fn case(&self, blank: Measurement, placement: &str) -> Measurement {
        let mut case = blank.of_size(self.size);
        case.label = case.label.map(|size| format!("{size}, {placement}").into());
        case.key.parameters.push("placement", placement);
        for &(key, word) in &self.variant {
            case.key.parameters.push(key, word);
        }
        case
    }
}
