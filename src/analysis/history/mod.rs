//! Verdicts against the noise that earlier runs show, and what has moved among those runs.
//!
//! The cases are lined up across the runs ([`table`]). Those of one metric are fitted together
//! ([`panel`]): each case's levels ([`course`]), what the machine does to the suite ([`suite`]) and to
//! parts of it ([`machine`]), and the noise that is left ([`noise`]). The levels become a run
//! ([`baseline`]) for the ordinary analysis, whose evidence is overruled ([`assess`], [`judge`]), and
//! then the report's history ([`story`], [`standing`], [`findings`]). docs/history.md gives the method.

mod assess;
mod baseline;
mod course;
mod events;
mod findings;
mod judge;
mod likeness;
mod machine;
mod marks;
mod member;
mod noise;
mod notices;
mod panel;
mod robust;
mod span;
mod spikes;
mod standing;
mod steps;
mod story;
mod suite;
mod table;

use rayon::prelude::*;

use self::findings::Learned;
use self::judge::Judge;
use self::table::Table;
use super::{assemble, conclude, prepare, prepare_all};
use crate::model::{Error, Report, Run, Settings, listed};

/// How many earlier runs it takes to show a case's noise.
const FEWEST_RUNS: usize = 5;

/// Judges the newest of `history` against the rest or, given `named` runs, those with its noise.
/// One named run alone takes the place of the newest.
pub fn analyse(mut history: Vec<Run>, mut named: Vec<Run>, settings: &Settings) -> Result<Report, Error> {
    match named.as_slice() {
        [] => named.extend(history.pop()),
        [only] => history.retain(|run| !is_same(run, only)),
        _ => {}
    }
    if let Some(broken) = named.iter().find(|run| run.cases.is_empty()) {
        return Err(no_results(broken));
    }
    let history: Vec<Run> = history.into_par_iter().map(|run| prepare(run, settings)).collect();
    let mut named = prepare_all(named, settings)?;
    match named.len() {
        0 => Err(Error::new("the history holds no runs").hint("Give it one folder or file for each run.")),
        1 => judge_newest(&history, named.remove(0), settings),
        _ => judge_named(&history, &named, settings),
    }
}

fn judge_newest(earlier: &[Run], newest: Run, settings: &Settings) -> Result<Report, Error> {
    let Some(anchor) = anchor(earlier, settings)? else {
        let mut report = assemble(&[newest], settings, &|_, _| ())?;
        report.warnings.extend(notices::short_history(0, &report));
        conclude(&mut report);
        return Ok(report);
    };
    let runs: Vec<&Run> = earlier.iter().chain([&newest]).collect();
    let table = Table::of(&runs, &[&newest, &earlier[anchor]], earlier.len(), settings);
    let panels = story::panels(&table, settings);
    let stories = story::stories(&table, &panels, anchor, settings);
    let judge = Judge::new(&table, &panels, 1, |_, panel| panel.assess_newest(anchor, settings));

    let compared = [baseline::baseline(earlier, anchor, &table, &stories), newest.clone()];
    let (mut report, is_disturbed) = judged(&compared, &judge, &runs[..earlier.len()], settings)?;
    Learned { runs: &runs, table: &table, panels: &panels, stories: &stories }
        .add_to(&mut report, is_disturbed);
    Ok(report)
}

fn judge_named(history: &[Run], named: &[Run], settings: &Settings) -> Result<Report, Error> {
    if settings.since.is_some() {
        return Err(Error::new("`--since` and the first named run both give a baseline")
            .hint("Leave out one of them."));
    }
    // A run that is being judged must not vouch for its own move.
    let others: Vec<&Run> = history.iter().filter(|run| !named.iter().any(|it| is_same(run, it))).collect();
    let current: Vec<&Run> = named.iter().rev().collect();
    let table = Table::of(&others, &current, others.len(), settings);
    let panels = story::panels(&table, settings);
    let sides: Vec<_> = named.iter().map(|run| table.cases_in(run)).collect();
    let judge = Judge::new(&table, &panels, named.len() - 1, |at, panel| {
        panel.assess_pair([&sides[0], &sides[at + 1]], settings)
    });
    let (mut report, _) = judged(named, &judge, &others, settings)?;

    // The history's own figures show every run of it.
    let runs: Vec<&Run> = history.iter().collect();
    let whole = (runs.len() > others.len()).then(|| Table::of(&runs, &current, runs.len(), settings));
    let refitted = whole.as_ref().map(|table| story::panels(table, settings));
    let (table, panels) = (whole.as_ref().unwrap_or(&table), refitted.as_ref().unwrap_or(&panels));
    let stories = story::stories(table, panels, runs.len().saturating_sub(1), settings);
    Learned { runs: &runs, table, panels, stories: &stories }.add_to(&mut report, false);
    Ok(report)
}

/// The concluded report on `runs`, and whether any candidate was disturbed.
fn judged(
    runs: &[Run],
    judge: &Judge,
    earlier: &[&Run],
    settings: &Settings,
) -> Result<(Report, bool), Error> {
    let mut report = assemble(runs, settings, &|pair, weighing| judge.overrule(pair, weighing))?;
    let usable = earlier.iter().filter(|run| has_results(run)).count();
    report.warnings.extend(notices::short_history(usable, &report));
    let comparisons = report.comparisons.iter().enumerate();
    let disturbed: Vec<_> = comparisons.map(|(at, it)| notices::disturbed_run(it, at, judge)).collect();
    report.warnings.extend(disturbed.iter().flatten().cloned());
    conclude(&mut report);
    for (at, warning) in disturbed.iter().enumerate() {
        notices::state_suite(&mut report, at, judge, warning.is_some());
    }
    Ok((report, disturbed.iter().any(Option::is_some)))
}

/// The earlier run whose levels are the baseline: that of `--since`, or else the last with results.
fn anchor(earlier: &[Run], settings: &Settings) -> Result<Option<usize>, Error> {
    let Some(since) = &settings.since else { return Ok(earlier.iter().rposition(has_results)) };
    let label = since.trim_end_matches('/').rsplit('/').next();
    let is_commit =
        |run: &Run| since.len() >= 7 && run.commit.as_ref().is_some_and(|it| it.starts_with(since));
    let found = (earlier.iter().rposition(|run| run.label == *since))
        .or_else(|| earlier.iter().rposition(|run| Some(&*run.label) == label || is_commit(run)));
    match found {
        Some(at) if has_results(&earlier[at]) => Ok(Some(at)),
        Some(at) => Err(no_results(&earlier[at])),
        None => {
            let labels: Vec<&str> = earlier.iter().map(|run| &*run.label).collect();
            let choice = if labels.is_empty() { "none".into() } else { listed(&labels, 60) };
            let hint = format!("The earlier runs are: {choice}. A larger `--last` looks further back.");
            Err(Error::new(format!("`--since {since}` names no earlier run of the history")).hint(hint))
        }
    }
}

fn has_results(run: &Run) -> bool {
    run.cases.iter().any(|case| !case.replicates().is_empty())
}

/// The runs of one file share its digest, so the cases must match too.
fn is_same(a: &Run, b: &Run) -> bool {
    a.digest == b.digest && (a.label == b.label || a.cases == b.cases)
}

/// An older run must never be judged in the place of a broken one.
fn no_results(run: &Run) -> Error {
    let cause = run.warnings.iter().min_by_key(|warning| warning.severity);
    let cause = cause.map(|warning| format!(": {}", warning.clone().into_error())).unwrap_or_default();
    Error::new(format!("the run `{}` has no usable results{cause}", run.label))
        .hint("Rerun the benchmarks, or take that run out of the history.")
}
