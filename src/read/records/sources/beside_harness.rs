//! Results that a program printed itself, among the console output of its harness.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::printed_records::records;
use super::{drawn, printed_line, spellings};
use crate::model::Warning;
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::{Format, Part, Source};
use crate::read::records::roles::words;

/// How a harness starts the labelled values of its own.
fn labels(format: &Format) -> &'static [&'static str] {
    match format.harness() {
        "JMH" => &["Warmup Iteration", "Iteration"],
        "ab" => &["Time taken for tests", "Time per request", "Transfer rate"],
        "BenchmarkTools.jl" => &["Range", "Time"],
        "fio" => &["slat", "clat", "lat"],
        "k6" => &["http_req_", "expected_response"],
        "hey" => &["Total", "Slowest", "Fastest", "DNS", "req write", "resp "],
        _ => &[],
    }
}

/// The note that they were not read, given what each harness printed. They may be its set-up's, so they are not judged.
pub fn note(source: &Source, found: &[(&Format, Vec<Part>)]) -> Option<Warning> {
    let cases = found.iter().flat_map(|(_, parts)| parts).flat_map(|part| &part.cases);
    let known =
        LazyCell::new(|| FxHashSet::from_iter(cases.flat_map(|case| Heading::new(&case.name).words())));
    let is_other = |name: &str| !Heading::new(name).words().iter().all(|word| known.contains(word));
    /// A build's log may be far longer, and is slow to search.
    const SEARCHED: usize = 256 << 10;
    let source = &Source { text: &source.text[..source.text.floor_char_boundary(SEARCHED)], ..*source };
    source.text.lines().any(|line| may_be_result(line) || starts_records(line)).then_some(())?;
    let respelt = spellings::respelt(source.text);
    let (records, _) = records(&respelt, &[], printed_line::read).ok()?;
    let labels = Vec::from_iter(found.iter().flat_map(|(format, _)| labels(format)));
    let mut named = records.iter().filter(|it| !labels.iter().any(|own| it.name.starts_with(*own)));
    let line = named
        .find(|it| (it.is_named_time() || it.is_named_summary()) && is_other(&it.name))
        .map(|it| it.line);
    let mut tables = drawn::ruled_results(source);
    let is_known = |cell: &str| cell.contains(char::is_alphabetic) && !is_other(cell);
    let line =
        line.or_else(|| Some(tables.find(|table| !table.rows[0].1.iter().any(|it| is_known(it)))?.header.0));
    let line = line.or_else(|| {
        let mut pairs = source.text.lines().zip(source.text.lines().skip(1)).zip(1..);
        let is_own = |(first, next): (&str, &str)| {
            starts_records(first) && !next.split([',', ':']).any(|it| is_known(it) && !first.contains(it))
        };
        pairs.find(|(pair, _)| is_own(*pair)).map(|(_, number)| number)
    })?;
    let message = "The program printed results of its own beside the harness's, and they were not read.";
    let hint = "If they matter, print them to a file of their own.";
    Some(Warning::note("lines-left-out", message).hint(hint).line(line))
}

/// Whether it is the header of a CSV or one of some JSON Lines, with a name and a time.
fn starts_records(line: &str) -> bool {
    let keys = || line.split([',', ':']).take(40).map(|key| Heading::new(key.trim_matches(['{', ' ', '"'])));
    line.contains(',')
        && keys()
            .next()
            .is_some_and(|key| words::subject_rank(&key.words()).is_some() && !key.text.contains(' '))
        && keys().any(|key| key.unit.as_deref().is_some_and(heading::is_timed))
}

/// Whether it has a table's bar or rule, or a labelled number, unlike what Go and libtest print. That spares most logs a search.
fn may_be_result(line: &str) -> bool {
    let value = line.split_once(':').map_or("", |(_, value)| value.trim_start());
    (line.contains(['|', '│'])
        || line.starts_with("----")
        || (value.starts_with(char::is_numeric) && value.len() > 3))
        && !["Benchmark", "test ", "cpu: "].iter().any(|start| line.starts_with(start))
}
