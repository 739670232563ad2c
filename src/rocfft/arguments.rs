//! rocfft-perf's command line, with its defaults.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::model::{Center, Correction, ExactRule, Procedure, Settings, Test};

/// rocfft-perf's reporting commands. The first run is the reference.
// As in Python's argparse, a unique prefix stands for a flag and a repeated flag's last value wins.
#[derive(Parser)]
#[command(name = "perfpress", bin_name = "perfpress rocfft", version, no_binary_name = true)]
#[command(infer_long_args = true, args_override_self = true, disable_help_subcommand = true)]
#[command(after_help = "Exit status: 0 done; 1 `test` found a slowdown; 2 wrong usage or unusable input.")]
pub struct Arguments {
    /// Name the runs as they are read, and list the cases that `test` finds
    #[arg(short, long)]
    pub verbose: bool,
    /// Also append warnings and errors to this file
    #[arg(long, value_name = "FILE")]
    pub logfile: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Command,
}

/// What to do.
#[derive(Subcommand)]
pub enum Command {
    /// Write .mdat and .ptsdat files into each run, and .sdat files into DOC
    Post(PostArguments),
    /// Write DOC/figs.pdf
    Pdf(DocumentArguments),
    /// Write DOC/figs.html
    Html(DocumentArguments),
    /// Compare two runs, and exit with 1 if a case is significantly slower
    Test(TestArguments),
    /// Print this machine's specs.txt
    Specs {
        #[arg(value_enum, default_value = "default")]
        part: SpecsPart,
    },
    /// Print this help
    Overview,
    /// The commands that are not provided, whatever their arguments.
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

#[derive(Args)]
pub struct PostArguments {
    #[command(flatten)]
    pub folders: Folders,
    /// The test that gives speedup_pval
    #[arg(long, value_enum, default_value = "moods")]
    pub method: Method,
    /// The centre of a case's samples
    #[arg(long, value_enum, default_value = "median")]
    pub measure: Measure,
    /// How a centre gets its 95% interval
    #[arg(long, value_enum, default_value = "bootstrap")]
    pub confidence: Confidence,
}

#[derive(Args)]
pub struct DocumentArguments {
    #[command(flatten)]
    pub folders: Folders,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub struct TestArguments {
    /// The reference run: a folder of .dat files
    #[arg(value_name = "REF")]
    pub reference: PathBuf,
    /// The run to test
    pub new: PathBuf,
    #[command(flatten)]
    pub judging: Judging,
}

/// Where to write, and what to read.
#[derive(Args)]
pub struct Folders {
    /// The folder for the results, made if need be
    pub doc: PathBuf,
    /// Folders of .dat files
    #[arg(value_name = "RUN", required = true)]
    pub runs: Vec<PathBuf>,
    /// Cut the runs into sets of N, each led by its reference; `post` then writes the newer files
    #[arg(long, value_name = "N")]
    pub ngroup: Option<NonZeroUsize>,
}

impl Folders {
    /// How many runs make a set; the last may have fewer.
    pub fn set_size(&self) -> usize {
        self.ngroup.map_or(self.runs.len(), NonZeroUsize::get)
    }
}

/// The flags that `test`, `pdf` and `html` share, so that their counts agree.
#[derive(Args)]
pub struct Judging {
    /// The significance test; ttest compares means, and the others medians
    #[arg(long, value_enum, default_value = "moods")]
    pub method: Method,
    /// Accepted, but the method decides the centre
    #[arg(long, value_enum)]
    pub measure: Option<Measure>,
    /// The significance level
    #[arg(long, value_name = "ALPHA", default_value_t = 0.05, value_parser = level)]
    pub significance: f64,
    /// The correction for testing many cases
    #[arg(long, value_enum, default_value = "bonferroni")]
    pub multitest: Multitest,
    /// A run's label; repeat it for each run, in order
    #[arg(short, long)]
    pub label: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Method {
    Moods,
    Ttest,
    Mwu,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Measure {
    Median,
    Mean,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Confidence {
    Bootstrap,
    Stdev,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Multitest {
    Bonferroni,
    None,
    Bh,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SpecsPart {
    Default,
    Host,
    Device,
}

impl Judging {
    /// The centre that the method compares.
    pub fn centre(&self) -> Measure {
        if self.method == Method::Ttest { Measure::Mean } else { Measure::Median }
    }

    pub fn settings(&self) -> Settings {
        let correction = match self.multitest {
            Multitest::Bonferroni => Correction::Bonferroni,
            Multitest::None => Correction::None,
            Multitest::Bh => Correction::Bh,
        };
        Settings { correction, alpha: self.significance, ..settings(self.method, self.centre()) }
    }
}

/// The settings under which the analysis judges as rocfft-perf does.
pub fn settings(method: Method, measure: Measure) -> Settings {
    let test = match method {
        Method::Moods => Test::Moods,
        Method::Ttest => Test::Ttest,
        Method::Mwu => Test::Mwu,
    };
    let center = if measure == Measure::Mean { Center::Mean } else { Center::Median };
    let procedure = Procedure {
        pair_within: Some(crate::read::formats::dat::TITLE),
        exact_rule: ExactRule::Scipy,
        finds_exact: false,
        finds_suspects: false,
        judges_suite: false,
        screens_values: false,
        accepts_alpha: false,
        accepts_no_change: true,
        corrects_for_untested: true,
    };
    Settings { test, center, threshold: 0.0, procedure, ..Settings::default() }
}

/// A flag's value as it is typed.
pub fn word(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

fn level(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&level| level > 0.0 && level <= 1.0)
        .ok_or("give a number above 0 and at most 1")
}
