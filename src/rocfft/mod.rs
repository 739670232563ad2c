//! rocfft-perf's reporting commands, as a thin layer over the rest.
//!
//! The loader reads the runs, the analysis judges them under rocfft-perf's rules and the outputs
//! make the documents. What is here is that program's arguments, its lines and its files.

mod arguments;
mod document;
mod doubts;
mod folder;
mod judge;
mod log;
mod points;
mod post;
mod python;
mod specs;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use self::document::Format;
use self::log::Log;
use crate::model::Error;
use crate::system::streams;

/// The status of a `test` that found a slowdown.
const SLOWDOWN: u8 = 1;
/// The status of wrong usage, unusable input or an unwritten output.
const TROUBLE: u8 = 2;

/// Runs the arguments that follow `rocfft-perf` or `perfpress rocfft`.
pub fn main(words: Vec<OsString>) -> ExitCode {
    let Arguments { verbose, logfile, command } = Arguments::parse_from(words);
    let log = Log { verbose, file: logfile };
    run(command, &log).unwrap_or_else(|error| {
        log.fail(&error);
        ExitCode::from(TROUBLE)
    })
}

fn run(command: Command, log: &Log) -> Result<ExitCode, Error> {
    log.begin()?;
    match command {
        Command::Test(arguments) => {
            let passed = test::run(arguments, log)?;
            return Ok(if passed { ExitCode::SUCCESS } else { ExitCode::from(SLOWDOWN) });
        }
        Command::Post(arguments) => post::run(&arguments, log),
        Command::Pdf(arguments) => document::run(Format::Pdf, &arguments, log),
        Command::Html(arguments) => document::run(Format::Html, &arguments, log),
        Command::Specs { part } => streams::print(&specs::text(part)),
        Command::Overview => streams::print(&Arguments::command().render_help().to_string()),
        Command::Other(words) => Err(not_provided(&words[0].to_string_lossy())),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn not_provided(command: &str) -> Error {
    let instead = match command {
        "docx" => "`pdf` or `html`",
        "run" | "bweff" => "rocFFT's own rocfft-perf to run benchmarks",
        "autoperf" => "rocFFT's own rocfft-perf to build and run benchmarks, then `pdf` or `html` here",
        _ => {
            let hint = "The commands are post, pdf, html, test and specs.";
            return Error::new(format!("there is no command `{command}`")).hint(hint);
        }
    };
    Error::new(format!("`{command}` is not provided by perfpress; use {instead}"))
}
