//! The command line: arguments, the configuration file, progress and the exit status.

mod accept;
mod arguments;
mod config;
mod context;
mod curves;
mod demo;
mod flags;
mod inspect;
mod outputs;
mod rank;
mod record;
mod report;
mod scaffold;
mod values;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use self::arguments::{Arguments, Command};
use self::config::Config;
use self::context::Context;
use self::flags::GeneralFlags;
use crate::model::Error;
use crate::read::declared;
use crate::render::terminal;
use crate::rocfft;
use crate::system::streams;

/// The status of a `check` that found a reason not to ship.
const CHECK_FAILED: u8 = 1;
/// The status of wrong usage, unusable input or an unwritten output.
const TROUBLE: u8 = 2;

/// Runs the program on this process's arguments.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    if words.get(1).is_some_and(|word| word == declared::WORKER_ARGUMENT) {
        return declared::serve();
    }
    // This thread then works too, where it would hand each small step to another and sleep. Failing changes only that.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    if let Some(rest) = rocfft_words(&words) {
        return rocfft::main(rest.to_vec());
    }
    run(&words).unwrap_or_else(|error| {
        streams::eprint(&terminal::error(&error));
        ExitCode::from(TROUBLE)
    })
}

/// The arguments meant for rocfft-perf's commands, which have their own flags, defaults and help.
fn rocfft_words(words: &[OsString]) -> Option<&[OsString]> {
    match words {
        [program, rest @ ..] if Path::new(program).file_stem() == Some(OsStr::new("rocfft-perf")) => {
            Some(rest)
        }
        [_, command, rest @ ..] if command == "rocfft" => Some(rest),
        _ => None,
    }
}

fn run(words: &[OsString]) -> Result<ExitCode, Error> {
    let mut matches = Arguments::command().get_matches_from(words);
    let config = Config::find(&matches)?;
    if let Some(command) = config.as_defaults(&matches) {
        matches = command.get_matches_from(words);
    }
    let Arguments { command, general } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    let context = Context::new(&general, config)?;
    let status = dispatch(command, &general, &context)?;
    context.print_timings();
    Ok(status)
}

fn dispatch(command: Command, general: &GeneralFlags, context: &Context) -> Result<ExitCode, Error> {
    match command {
        Command::Check(arguments) => {
            let passed = report::check(&arguments, context)?;
            return Ok(if passed { ExitCode::SUCCESS } else { ExitCode::from(CHECK_FAILED) });
        }
        Command::Rocfft { arguments } => return Ok(rocfft::main(arguments)),
        Command::Report(arguments) => report::report(arguments, context),
        Command::Record(arguments) => record::run(&arguments, context),
        Command::Accept(arguments) => accept::run(&arguments, general, context),
        Command::Rank(arguments) => rank::run(arguments, context),
        Command::Describe(arguments) => report::describe(&arguments, context),
        Command::Inspect(arguments) => inspect::run(&arguments, context),
        Command::Estimate(arguments) => curves::estimate(arguments, context),
        Command::Fit(arguments) => curves::fit(arguments, context),
        Command::Demo(flags) => demo::run(flags, context),
        Command::Specs { output } => scaffold::specs(output, context),
        Command::Init { force } => scaffold::init(force, context),
        Command::Template { folder, force } => scaffold::templates(&folder, force, context),
        Command::Completions { shell } => scaffold::completions(shell),
        Command::Man { folder } => scaffold::manual(folder.as_deref(), context),
    }?;
    Ok(ExitCode::SUCCESS)
}
