//! From runs to the report. Every number and verdict is computed here, once.
//!
//! [`prepare`] applies the settings to a run. [`assemble`] then estimates each case, pairs the
//! cases, weighs each pair's evidence, reaches verdicts and forms the groups. [`conclude`] puts the
//! outcome into words and decides the gate.

mod acceptance;
mod cautions;
mod compare;
pub mod estimate;
mod evidence;
pub mod explain;
mod gate;
pub mod geomean;
mod go_suffix;
mod groups;
pub mod history;
mod labels;
mod lineup;
mod pairing;
mod selection;
mod specs;
mod sweeps;
mod verdict;
mod words;

use rayon::prelude::*;

pub use self::cautions::concerns_verdicts;
pub use self::compare::{Judge, Pair};
use self::estimate::Measured;
pub use self::evidence::{Weighing, is_count_or_size};
use self::lineup::Lineup;
pub use self::selection::{prepare, prepare_all, threshold_of};
use crate::model::{Error, Explanation, Report, Run, SCHEMA, Settings};

/// Compares each run with the first; one run alone is described.
pub fn analyse(runs: Vec<Run>, settings: &Settings) -> Result<Report, Error> {
    let runs = prepare_all(runs, settings)?;
    let mut report = assemble(&runs, settings, &|_, _| ())?;
    conclude(&mut report);
    Ok(report)
}

/// Every number of the report on prepared runs. `judge` may overrule the evidence of any pair.
pub fn assemble(runs: &[Run], settings: &Settings, judge: Judge) -> Result<Report, Error> {
    settings.validate()?;
    let mut warnings = cautions::of_runs(runs);
    let lineup = Lineup::of(runs, settings, &mut warnings)?;
    let measured: Vec<Vec<Option<Measured>>> = (runs.par_iter())
        .map(|run| run.cases.par_iter().map(|case| Measured::of(case, settings)).collect())
        .collect();
    let mut groups = groups::arrange(&lineup, runs, settings);
    let inputs = compare::Inputs { runs, measured: &measured, settings, judge };
    let comparisons =
        (1..runs.len()).map(|run| compare::with_baseline(&inputs, run, &mut groups, &mut warnings)).collect();
    let spec_lines = specs::side_by_side(runs);
    warnings.extend(specs::different_machines(&spec_lines));
    warnings.extend(cautions::about_settings(runs, settings));

    let mut report = Report {
        schema: SCHEMA,
        version: env!("CARGO_PKG_VERSION"),
        settings: settings.clone(),
        gate: Default::default(),
        metric: lineup.metrics[0].clone(),
        runs: runs
            .iter()
            .zip(measured)
            .map(|(run, cases)| estimate::summarise(run, cases, settings))
            .collect(),
        comparisons,
        groups,
        spec_lines,
        changes: Vec::new(),
        open: Vec::new(),
        history: None,
        explanation: Explanation::default(),
        warnings,
    };
    report.warnings.extend(cautions::about_evidence(&report.comparisons, runs));
    report.warnings.extend(report.comparisons.iter().filter_map(cautions::vanished_times));
    words::title_figures(&mut report);
    explain::explain(&mut report, runs);
    Ok(report)
}

/// Applies the accepted regressions, words each verdict and decides the gate.
pub fn conclude(report: &mut Report) {
    report.warnings.extend(acceptance::apply(&mut report.comparisons, &report.settings));
    report.warnings.sort_by_key(|warning| warning.severity);
    words::state_verdicts(report);
    report.gate = gate::decide(report);
}
