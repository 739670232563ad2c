//! The output of nccl-tests and rccl-tests: for each size, a time and bandwidths out of place and in place.

mod collective;
mod columns;

use indexmap::{IndexMap, IndexSet};

use super::measure::Metric;
use super::{Format, Part, SizeTable, Source, warnings};
use crate::model::{Error, Measurement};
use columns::{Columns, Row};

/// Reads each collective as sweeps over `size`, of bus bandwidth. The time says the same, so it is no second case.
pub const FORMAT: Format = Format {
    name: "nccl-tests",
    sampling: None,
    recognise: |source| {
        source.text.contains("busbw") && source.text.lines().any(|line| Columns::of(line).is_some())
    },
    read,
};

/// What the tests print when they give up.
const FAILURES: [&str; 5] =
    [": Test NCCL failure", ": Test CUDA failure", ": Test HIP failure", ": Test failure", ": Test timeout"];

/// The options in an execution's first line that change what is measured.
const OPTIONS: [&str; 2] = ["agg iters", "graph"];

/// What an execution prints before its table.
#[derive(Clone, Default)]
struct Setup<'a> {
    ranks: IndexSet<&'a str>,
    nodes: IndexSet<&'a str>,
    options: &'a str,
}

/// One execution's table.
struct Execution<'a> {
    collective: &'static str,
    setup: Setup<'a>,
    columns: Columns<'a>,
    /// The line of its header.
    line: usize,
    rows: Vec<Row<'a>>,
    /// The closing summary was seen.
    is_finished: bool,
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let mut part = Part::default();
    let executions = executions(source, &mut part);
    for execution in executions.iter().filter(|execution| !execution.is_finished) {
        part.warn(warnings::cut_short().line(execution.line));
    }
    let ranks = executions.iter().map(|execution| execution.setup.ranks.len()).filter(|&ranks| ranks > 0);
    let ranks: IndexSet<String> = ranks.map(|ranks| ranks.to_string()).collect();
    part.spec("Device info", "ranks", Vec::from_iter(ranks).join(", "));
    part.add_size_tables(&executions.iter().map(Execution::table).collect::<Vec<_>>())?;
    Ok(vec![part])
}

fn executions<'a>(source: &Source<'a>, part: &mut Part) -> Vec<Execution<'a>> {
    // An old log does not name its collective, unless the command was echoed.
    let mut collective = collective::mentioned_in(source.path).unwrap_or("collective");
    let (mut executions, mut setup, mut devices) =
        (Vec::<Execution>::new(), Setup::default(), IndexSet::new());
    for (line, number) in source.text.lines().map(str::trim).zip(1..) {
        let mut words = line.split_whitespace();
        if let Some(columns) = Columns::of(line) {
            let (setup, rows) = (std::mem::take(&mut setup), Vec::new());
            executions.push(Execution { collective, setup, columns, line: number, rows, is_finished: false });
        } else if FAILURES.iter().any(|failure| line.contains(failure)) {
            part.warn(warnings::harness_failed(line).line(number));
        } else if words.clone().take(2).eq(["#", "Rank"]) {
            setup.ranks.extend(words.nth(2));
            setup.nodes.extend(words.skip_while(|&word| word != "on").nth(1));
            devices.extend(line.rsplit_once("] ").map(|(_, device)| device));
        } else if line.starts_with("# nThread") {
            setup = Setup { options: line, ..Setup::default() };
        } else if let Some(program) = words.find(|word| word.contains("_perf")) {
            collective = program.rsplit('/').next().and_then(collective::mentioned_in).unwrap_or(collective);
        } else if let Some(version) = line.strip_prefix("NCCL version ") {
            part.spec("Software", "NCCL version", version);
        } else if let Some(execution) = executions.last_mut() {
            execution.read_line(line, number, part);
        }
    }
    part.spec("Device info", "device", Vec::from_iter(devices).join(", "));
    executions
}

impl<'a> Execution<'a> {
    fn read_line(&mut self, line: &'a str, number: usize, part: &mut Part) {
        if line.starts_with("# Out of bounds") || line.starts_with("# Avg bus bandwidth") {
            self.is_finished = true;
            let has_failed_row = self.rows.iter().flat_map(|row| &row.results).any(|result| result.is_wrong);
            if line.ends_with("FAILED") && !has_failed_row {
                part.warn(warnings::harness_failed(line).line(number));
            }
        } else if !self.is_finished
            && line.split_whitespace().take(2).filter(|it| it.parse::<u64>().is_ok()).count() == 2
        {
            match self.columns.row(line) {
                Some(row) => self.rows.push(row),
                None => part.warn(
                    warnings::bad_record("its row is incomplete or mixed with other output").line(number),
                ),
            }
        }
    }

    fn table(&self) -> SizeTable {
        let metric = Metric::of_unit("GB/s");
        let bus_factor = collective::bus_factor(self.collective, self.setup.ranks.len(), &self.rows);
        let mut rows = Vec::new();
        // Sizes too small for one element are rounded down to none.
        for row in self.rows.iter().filter(|row| row.size > 0) {
            for result in &row.results {
                // Two decimals say little of a small bandwidth, so that is worked out from the time.
                let gigabytes =
                    if result.bus >= 10.0 { result.bus } else { bus_factor * result.plain_rate(row.size) };
                let value =
                    if result.is_wrong { Err("wrong results".into()) } else { Ok(gigabytes * metric.factor) };
                rows.push((self.case(&metric, row, result.placement), value));
            }
        }
        SizeTable { settings: self.setup.settings(), rows }
    }

    fn case(&self, metric: &Metric, row: &Row, placement: &str) -> Measurement {
        let words: Vec<&str> = row.variant.iter().map(|&(_, word)| word).collect();
        let name = format!("{placement}/{}/size={}", words.join("/"), row.size);
        let mut case = metric.case(self.collective, &name).of_size(row.size);
        case.label = case.label.map(|size| format!("{size}, {placement}").into());
        case.key.parameters.push("placement", placement);
        for &(key, word) in &row.variant {
            case.key.parameters.push(key, word);
        }
        case
    }
}

impl Setup<'_> {
    fn settings(&self) -> IndexMap<String, String> {
        let counts = [("ranks", self.ranks.len()), ("nodes", self.nodes.len())];
        let counts = counts
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(name, count)| (name.into(), count.to_string()));
        let option = |name: &str| {
            let (_, rest) = self.options.split_once(&format!(" {name}: "))?;
            Some((name.into(), rest.split(' ').next()?.into()))
        };
        counts.chain(OPTIONS.into_iter().filter_map(option)).collect()
    }
}
