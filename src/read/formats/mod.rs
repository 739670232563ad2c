//! One reader for each input format, from text to the model. Foreign schemas stay inside their files.

mod action;
mod asv;
mod bencher;
mod benchmark;
mod benchmarkdotnet;
mod catch2;
pub mod console;
mod criterion;
pub mod csv_rows;
#[cfg(test)]
mod damage_tests;
pub mod dat;
pub mod date;
pub mod fft_token;
mod go;
mod google;
mod headed_csv;
mod hyperfine;
mod jmh;
pub mod json;
mod libtest;
mod measure;
mod nccl;
mod nvbench;
mod osu;
mod placement;
mod pyperf;
mod pytest;
mod source;
mod specs_txt;
pub mod step_log;
pub mod warnings;

pub use benchmark::{Benchmark, GroupName};
pub use date::parse as parse_date;
pub use measure::{Measure, Metric, work_at};
pub use source::*;
pub use specs_txt::{RECORDED, dating_parts};

use std::cell::LazyCell;
use std::sync::LazyLock;

use super::{declared, records};

/// In the order in which they are tried: the loosest last, and Criterion first for its many files.
pub static FORMATS: LazyLock<Vec<Format>> = LazyLock::new(|| [PROGRAMMED, declared::TOOLS, TABLES].concat());

const PROGRAMMED: &[Format] = &[
    criterion::FORMAT,
    specs_txt::FORMAT,
    dat::FORMAT,
    google::JSON,
    pytest::FORMAT,
    pyperf::FORMAT,
    jmh::FORMAT,
    benchmarkdotnet::FORMAT,
    nvbench::FORMAT,
    hyperfine::JSON,
    asv::FORMAT,
    action::HISTORY,
    go::EVENTS,
    step_log::FORMAT,
    action::CUSTOM,
    catch2::FORMAT,
    google::CSV,
    hyperfine::CSV,
    nccl::FORMAT,
    osu::FORMAT,
    go::TEXT,
    libtest::FORMAT,
    bencher::FORMAT,
];

const TABLES: &[Format] = &[records::WORKBOOK, records::DELIMITED, records::JSON, records::DRAWN];

/// The formats of particular harnesses. Those that follow them take any table.
pub fn harness_formats() -> &'static [Format] {
    &FORMATS[..FORMATS.len() - TABLES.len()]
}

/// Those of the formats that know the content, in order.
pub fn recognising(formats: &'static [Format], source: &Source) -> impl Iterator<Item = &'static Format> {
    let may_be_of_tool = LazyCell::new(|| declared::may_be_of_tool(source));
    formats
        .iter()
        .filter(move |format| (!declared::is_tool(format) || *may_be_of_tool) && (format.recognise)(source))
}

/// Its position in [`FORMATS`]. Of two formats of one harness, the earlier says more.
pub fn rank(format: &Format) -> Option<usize> {
    FORMATS.iter().position(|known| known.name == format.name)
}
