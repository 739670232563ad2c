//! The commands and their help.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};

use super::accept::{self, AcceptArguments};
use super::flags::{
    DimensionFlags, EstimateArguments, FitArguments, GeneralFlags, HistoryFlags, OutputFlags, ReportFlags,
};
use super::inspect::{self, InspectArguments};
use super::record::{self, RecordArguments};
use super::values;

const EXAMPLES: &str = "\
Examples:
  perfpress demo                        See a report before you have data
  perfpress report old/ new/            Compare two runs in report.pdf
  perfpress check old.json new.json     Exit with 1 if the new run regressed
  perfpress check --history nightly/    Judge the newest run against the earlier ones

Exit status:
  0  Done; for check, passed
  1  check failed
  2  Wrong usage, unusable input, or an output that could not be written";

const REPORT_EXAMPLES: &str = "\
Examples:
  perfpress report old/ new/
  perfpress report old/ new/ -o report.pdf -o report.html -o summary.md
  perfpress report 6.2/ 6.3/ --title 'Release 6.3' --brief --sign-off QA
  perfpress report results.csv --run gcc --run clang --metric time
  perfpress report --history nightly/ --last 30";

const CHECK_EXAMPLES: &str = "\
Examples:
  perfpress check old/ new/
  perfpress check old.txt new.txt --threshold 5 --exclude 'BM_flaky/*'
  perfpress check old/ new/ --fail-on regressed,removed -o summary.md
  perfpress check new/ --budget 'checkout:p99<200ms' --budget 'error_rate<1%'
  perfpress check --history nightly/ --since 2026-11-01

Exit status:
  0  Passed
  1  A case has a verdict in --fail-on, or results of the candidate were lost
  2  Wrong usage, unusable input, or two runs with no case in common";

const RANK_EXAMPLES: &str = "\
Examples:
  perfpress rank gcc/ clang/ icx/
  perfpress rank results.csv --by library -o ranking.pdf
  perfpress rank hyperfine.json --by name";

const DESCRIBE_EXAMPLES: &str = "\
Examples:
  perfpress describe new/
  perfpress describe old/ new/ --filter 'BM_sort/*' -o samples.json";

/// Turns benchmark results into a report that a release reviewer can decide from
#[derive(Parser)]
#[command(name = "perfpress", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub general: GeneralFlags,
}

/// What the program is asked to do.
#[derive(Subcommand)]
pub enum Command {
    /// Write a report that compares each run with the first, or describes one run
    #[command(after_help = REPORT_EXAMPLES)]
    Report(CompareArguments),
    /// Give the verdict on the terminal and in the exit status
    #[command(after_help = CHECK_EXAMPLES)]
    Check(CompareArguments),
    /// Add a run to a history, with its date, commit and specifications
    #[command(after_help = record::EXAMPLES)]
    Record(RecordArguments),
    /// Let a regression pass the check, with a reason, in perfpress.toml
    #[command(after_help = accept::EXAMPLES)]
    Accept(AcceptArguments),
    /// Rank runs, or the values of a dimension, from the fastest to the slowest
    Rank(RankArguments),
    /// Show the distribution of each case's samples
    #[command(after_help = DESCRIBE_EXAMPLES)]
    Describe(DescribeArguments),
    /// Show which reader takes each file, and the role of each field
    #[command(after_help = inspect::EXAMPLES)]
    Inspect(InspectArguments),
    /// Read a value off a measured curve
    Estimate(EstimateArguments),
    /// Fit cost models to a run's sweeps, or a polynomial to points
    Fit(FitArguments),
    /// Write demo.pdf from a built-in sample
    Demo(OutputFlags),
    /// Print this machine's specifications, to keep in a run as specs.txt
    Specs {
        /// Write them to this file instead
        #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
    },
    /// Write a commented perfpress.toml
    Init {
        /// Replace one that is already there
        #[arg(long)]
        force: bool,
    },
    /// Write out the built-in Typst templates, to change and use with --template
    Template {
        /// Where to put them
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
        /// Replace files that differ from the built-in ones
        #[arg(long)]
        force: bool,
    },
    /// Stand in for rocfft-perf's post, pdf, html, test and specs
    Rocfft {
        /// As rocfft-perf takes them; see `perfpress rocfft --help`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man {
        /// Write a page for each command into this folder instead
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: Option<PathBuf>,
    },
}

/// The arguments of `report` and `check`.
#[derive(Args)]
pub struct CompareArguments {
    /// Folders or files of results; the first is the baseline
    #[arg(value_name = "RUN", value_hint = ValueHint::AnyPath)]
    pub runs: Vec<PathBuf>,
    #[command(flatten)]
    pub flags: ReportFlags,
    #[command(flatten)]
    pub history: HistoryFlags,
    #[command(flatten)]
    pub dimensions: DimensionFlags,
}

/// The arguments of `rank`.
#[derive(Args)]
#[command(after_help = RANK_EXAMPLES)]
#[command(mut_arg("fail_on", |flag| flag.hide(true)), mut_arg("strict", |flag| flag.hide(true)))]
pub struct RankArguments {
    /// Folders or files of results
    #[arg(value_name = "INPUT", required = true, value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
    /// Rank the values of a parameter, a column, a folder level or `name` [default: the runs]
    #[arg(long, value_name = "DIM", value_parser = values::text)]
    pub by: Option<String>,
    /// Keep only the cases that every entry has
    #[arg(long)]
    pub shared: bool,
    #[command(flatten)]
    pub flags: ReportFlags,
}

/// The arguments of `describe`.
#[derive(Args)]
pub struct DescribeArguments {
    /// Folders or files of results
    #[arg(value_name = "RUN", required = true, value_hint = ValueHint::AnyPath)]
    pub runs: Vec<PathBuf>,
    #[command(flatten)]
    pub flags: ReportFlags,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_commands_are_well_formed() {
        Arguments::command().debug_assert();
    }
}
