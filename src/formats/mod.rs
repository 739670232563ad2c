//! One reader for each input format, from text to the model. Foreign schemas stay inside their files.

mod action_custom;
mod action_history;
mod asv;
mod bencher;
mod benchmark;
mod benchmarkdotnet;
mod catch2;
mod criterion;
mod dat;
mod date;
pub mod fft_token;
mod go;
mod google;
mod headed_csv;
mod hyperfine_csv;
mod hyperfine_json;
mod jmh;
mod json;
mod libtest;
mod measure;
mod nccl;
mod nvbench;
mod osu;
mod pyperf;
mod pytest;
mod source;
mod specs_txt;
mod step_log;
mod table;
mod warnings;

pub use source::*;

/// In the order in which they are tried: the loosest last.
pub static FORMATS: &[Format] = &[
    specs_txt::FORMAT,
    dat::FORMAT,
    google::JSON,
    pytest::FORMAT,
    pyperf::FORMAT,
    jmh::FORMAT,
    benchmarkdotnet::FORMAT,
    nvbench::FORMAT,
    hyperfine_json::FORMAT,
    criterion::FORMAT,
    asv::FORMAT,
    step_log::FORMAT,
    action_history::FORMAT,
    action_custom::FORMAT,
    go::EVENTS,
    catch2::FORMAT,
    google::CSV,
    hyperfine_csv::FORMAT,
    nccl::FORMAT,
    osu::FORMAT,
    go::TEXT,
    libtest::FORMAT,
    bencher::FORMAT,
    table::FORMAT,
];
