//! The flags, in the groups that the help shows and the commands share.
//!
//! The configuration file is read through these definitions, so a new flag is a new key there too. A
//! flag with a path's value hint is resolved against that file's folder.

mod curves;
mod dimensions;
mod output;

use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueHint};

pub use self::curves::{EstimateArguments, FitArguments, JsonFlag};
pub use self::dimensions::DimensionFlags;
pub use self::output::OutputFlags;
use super::values::{self};
use crate::model::{
    Better, Budget, Center, Correction, Degree, FailOn, Pattern, Rate, Settings, Statistic, Test,
};
use crate::read::{self, ReadOptions};

/// What every command takes.
#[derive(Args)]
#[command(next_help_heading = "General", next_display_order = 1000)]
pub struct GeneralFlags {
    /// Take defaults and rules from this file [default: perfpress.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub config: Option<PathBuf>,
    /// Read no configuration file
    #[arg(long, global = true, conflicts_with = "config")]
    pub no_config: bool,
    /// List the files that were passed over, and every warning
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// Print no summary, warnings or progress
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
    /// When to use colour; auto honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Show where the time went, by stage
    #[arg(long, global = true)]
    pub timings: bool,
}

/// What `report`, `check` and `describe` all take.
#[derive(Args)]
pub struct ReportFlags {
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub input: InputFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    verdicts: VerdictFlags,
    #[command(flatten)]
    budgets: BudgetFlags,
    #[command(flatten)]
    explanation: ExplanationFlags,
    #[command(flatten)]
    device: DeviceFlags,
}

impl ReportFlags {
    /// These flags with the configuration's rules.
    pub fn settings(&self, configured: Settings) -> Settings {
        let VerdictFlags { threshold, alpha, test, correction, ref fail_on, strict } = self.verdicts;
        let ExplanationFlags { rate, fit, degree } = self.explanation;
        Settings {
            threshold,
            alpha,
            test,
            correction,
            fail_on: values::fail_on_list(fail_on, &configured.fail_on),
            strict,
            stat: self.budgets.stat.clone(),
            lead: self.budgets.lead.clone(),
            budgets: [&configured.budgets[..], &self.budgets.budget].concat(),
            rate,
            fit: degree.or(fit.then_some(Degree::Auto)),
            ..self.device.apply(self.selection.settings(configured))
        }
    }
}

/// How paths become runs.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct InputFlags {
    /// Name the runs, in order (repeat for each)
    #[arg(long, value_name = "NAME", value_parser = values::text)]
    label: Vec<String>,
    /// Pick and order the runs of a file or folder that holds several (repeat for each)
    #[arg(long, value_name = "NAME", value_parser = values::text)]
    run: Vec<String>,
    /// Take every direct child of a run for one execution of the benchmarks
    #[arg(long)]
    replicates: bool,
    /// Read every file in this format, such as csv, json or markdown [default: as its content shows]
    #[arg(long, value_name = "NAME", value_parser = read::formats::named)]
    format: Option<&'static read::formats::Format>,
    /// The column of a table that holds the cases' names
    #[arg(long, value_name = "HEADER")]
    name_column: Option<String>,
    /// A column of a table that holds measurements (repeatable)
    #[arg(long, value_name = "HEADER")]
    value_column: Vec<String>,
    /// The unit of values that have none, such as ms or latency=us (repeatable)
    #[arg(long, value_name = "[METRIC=]UNIT", value_parser = values::unit)]
    unit: Vec<(String, String)>,
    /// The decimal mark, where a table's numbers could be read both ways
    #[arg(long, value_name = ".|,", hide_possible_values = true, value_parser = values::decimal())]
    decimal: Option<char>,
}

impl InputFlags {
    /// The loader's options for a command that is about to write `outputs`.
    pub fn options(&self, outputs: &[PathBuf], readers: read::declared::Readers) -> read::Options {
        read::Options {
            compares_within: false,
            labels: self.label.clone(),
            pick: self.run.clone(),
            replicates: self.replicates,
            read: ReadOptions {
                name_column: self.name_column.clone(),
                value_columns: self.value_column.clone(),
                units: self.unit.iter().cloned().collect(),
                decimal: self.decimal,
                format: self.format,
                readers,
                skips_sha256: outputs.is_empty(),
                ..ReadOptions::default()
            },
            outputs: outputs.to_vec(),
        }
    }
}

/// Which cases and samples count, and what stands for them.
#[derive(Args)]
#[command(next_help_heading = "Cases")]
pub struct SelectionFlags {
    /// Keep only cases whose name or group matches a glob or regular expression (repeatable)
    #[arg(long, value_name = "PATTERN", value_parser = values::pattern)]
    filter: Vec<Pattern>,
    /// Leave out cases whose name or group matches (repeatable)
    #[arg(long, value_name = "PATTERN", value_parser = values::pattern)]
    exclude: Vec<Pattern>,
    /// Keep only this metric; durations are called time (repeatable)
    #[arg(long, value_name = "METRIC", value_parser = values::text)]
    metric: Vec<String>,
    /// Samples to drop from the start of each replicate
    #[arg(long, value_name = "N", default_value_t = Settings::default().warmup)]
    #[arg(value_parser = values::whole_number(0), allow_negative_numbers = true)]
    warmup: usize,
    /// The statistic that stands for a process's samples
    #[arg(long, default_value = "median")]
    center: Center,
    /// Which way a metric should move, where its unit does not say (repeatable)
    #[arg(long, value_name = "METRIC=higher|lower", value_parser = values::better)]
    better: Vec<(String, Better)>,
}

impl SelectionFlags {
    /// These flags with the configuration's rules, and the defaults for everything else.
    pub fn settings(&self, configured: Settings) -> Settings {
        Settings {
            filter: self.filter.clone(),
            exclude: self.exclude.clone(),
            metric: self.metric.clone(),
            warmup: self.warmup,
            center: self.center,
            better: self.better.iter().cloned().collect(),
            ..configured
        }
    }
}

/// How a change is judged.
#[derive(Args)]
#[command(next_help_heading = "Verdicts")]
struct VerdictFlags {
    /// The smallest change that matters, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = Settings::default().threshold)]
    #[arg(value_parser = values::percentage, allow_negative_numbers = true)]
    threshold: f64,
    /// The significance level, between 0 and 1
    #[arg(long, default_value_t = Settings::default().alpha)]
    #[arg(value_parser = values::alpha, allow_negative_numbers = true)]
    alpha: f64,
    /// The significance test; auto suits it to each case's evidence
    #[arg(long, default_value = "auto")]
    test: Test,
    /// The correction for testing many cases; bh is Benjamini-Hochberg
    #[arg(long, default_value = "bh")]
    correction: Correction,
    /// What fails the check, separated by commas: any verdict, warning, open or drifting. +WORD adds to the others
    #[arg(long, value_name = "LIST", default_value = "regressed,suspect,failed")]
    #[arg(value_parser = values::fail_on, value_delimiter = ',')]
    fail_on: Vec<(bool, FailOn)>,
    /// Also fail when the run cannot vouch for the build
    #[arg(long)]
    strict: bool,
}

/// Statistics beyond the centre, and limits.
#[derive(Args)]
#[command(next_help_heading = "Percentiles and budgets")]
struct BudgetFlags {
    /// Add these statistics of the samples as metrics, separated by commas: p50, p99.9, min, max or mean
    #[arg(long, value_name = "LIST", value_parser = str::parse::<Statistic>, value_delimiter = ',')]
    stat: Vec<Statistic>,
    /// The metric that leads the report, such as p99 [default: time]
    #[arg(long, value_name = "METRIC", value_parser = values::text)]
    lead: Option<String>,
    /// A limit to keep below, or with > above, such as 'checkout:p99<200ms'; one run is then enough (repeatable)
    #[arg(long, value_name = "[PATTERN:]METRIC<LIMIT", value_parser = str::parse::<Budget>)]
    budget: Vec<Budget>,
}

/// Where earlier runs are, and which of them count.
#[derive(Args)]
#[command(next_help_heading = "History")]
pub struct HistoryFlags {
    /// Earlier runs, one in each child of a folder or all in one file. With no RUN, the newest is
    /// judged; with two, the history supplies their noise
    #[arg(long, value_name = "DIR", value_hint = ValueHint::AnyPath)]
    pub history: Option<PathBuf>,
    /// How many of the newest runs to read [default: all, up to a million cases]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = values::whole_number(2), allow_negative_numbers = true)]
    pub last: Option<usize>,
    /// Judge against the level at this run, such as that of the last release
    #[arg(long, value_name = "RUN", value_parser = values::text)]
    pub since: Option<String>,
}

/// What the report explains beyond the verdicts.
#[derive(Args)]
#[command(next_help_heading = "Throughput and cost models")]
struct ExplanationFlags {
    /// Draw a rate instead of time, where a case's work is known
    #[arg(long)]
    rate: Option<Rate>,
    /// Fit a cost model to each sweep
    #[arg(long)]
    fit: bool,
    /// The kind of model: auto, exact, or a polynomial's degree; implies --fit
    #[arg(long, value_name = "D", value_parser = values::degree, allow_negative_numbers = true)]
    degree: Option<Degree>,
}

/// The hardware's limits.
#[derive(Args)]
#[command(next_help_heading = "Throughput and cost models")]
pub struct DeviceFlags {
    /// The device's peak bandwidth, such as 1.6TB/s
    #[arg(long, value_name = "BANDWIDTH", value_parser = values::quantity("B/s", "1.6TB/s"))]
    peak: Option<f64>,
    /// The device's clock, such as 1800MHz, for bytes per cycle
    #[arg(long, value_name = "FREQUENCY", value_parser = values::quantity("Hz", "1800MHz"))]
    clock: Option<f64>,
}

impl DeviceFlags {
    /// The settings with these flags in them.
    pub fn apply(&self, settings: Settings) -> Settings {
        Settings { peak: self.peak, clock: self.clock, ..settings }
    }
}
