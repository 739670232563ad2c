//! The stable past, as the reference of the newest run.

use sha2::{Digest, Sha256};

use super::machines;
use super::series::{Kind, Series, SeriesSet};
use super::timeline::Timeline;
use crate::judge::plan::NumberedRun;
use crate::judge::values::{Column, Values};
use crate::model::{Measurement, Outcome, Run, Settings, Severity, Warning};

/// Each case at its level in `earlier[anchor]`. A case with too short a history is as it was last measured.
pub fn column(
    earlier: &[NumberedRun],
    anchor: usize,
    set: &SeriesSet,
    timelines: &[Timeline],
    settings: &Settings,
) -> Column {
    let runs = || earlier.iter().map(|it| &it.run);
    let Run { info, layouts, .. } = &earlier[anchor].run;
    let (info, layouts, warnings) = (info.clone(), layouts.clone(), runs().flat_map(losses).collect());
    let mut run = Run { info, layouts, warnings, ..Run::default() };
    if timelines.iter().any(|timeline| !timeline.baseline.is_empty()) {
        run.info.digest =
            hex::encode(Sha256::digest(runs().map(|run| &*run.info.digest).collect::<String>()));
        run.info.label = format!("the level at {}", run.info.label);
        run.info.replicate_source = Some("earlier runs since the last change".into());
        run.info.files = runs().map(|run| run.info.files).sum();
    }
    // Where machines take turns, tonight's run was judged against those of its own kind.
    let kinds = machines::kinds(&Vec::from_iter(set.runs.iter().map(|it| &it.run.info)), &[]);
    if let Some(alike) = kinds[..=anchor].iter().rposition(|kind| kind.is_some() && *kind == kinds[set.past])
    {
        run.info.specs.clone_from(&earlier[alike].run.info.specs);
    }
    let mut column = Column { run, numbers: Vec::new(), values: Vec::new() };
    for (series, timeline) in set.series.iter().zip(timelines) {
        let Some(case) = case(series, timeline, anchor, set.past) else { continue };
        let is_level = case.outcome == Outcome::Level;
        column.values.push(if is_level {
            Some(Values::of_runs(&timeline.baseline))
        } else {
            Values::of(&case, settings)
        });
        column.numbers.push(series.number);
        column.run.cases.push(case);
    }
    column
}

/// A case that left long ago is not removed again in every run, and one that missed a run is not added.
fn case(series: &Series, timeline: &Timeline, anchor: usize, past: usize) -> Option<Measurement> {
    let in_anchor = series.cases[anchor];
    in_anchor.or(series.cases[past])?;
    let Some(measured) = series.last_measured(anchor + 1).and_then(|run| series.cases[run]) else {
        return in_anchor.cloned();
    };
    let mut case = Measurement { group: in_anchor.unwrap_or(series.case).group.clone(), ..measured.clone() };
    if !timeline.baseline.is_empty() {
        (case.outcome, case.steps, case.exact) = (Outcome::Level, Vec::new(), series.kind == Kind::Exact);
    }
    Some(case)
}

/// What an earlier run lost is worth a note, but was news only when that run was judged.
fn losses(run: &Run) -> impl Iterator<Item = Warning> {
    let losses = run.warnings.iter().filter(|warning| warning.severity == Severity::Loss);
    losses.map(|warning| Warning { severity: Severity::Note, ..warning.clone() })
}
