//! The stable past, as a run that the ordinary analysis can compare with.

use sha2::{Digest, Sha256};

use super::story::Story;
use super::table::{Series, Table};
use crate::model::{Case, Outcome, Replicate, Run, Severity, Summary, Warning};

/// Each case at its level in `earlier[anchor]`, with the runs at that level as its replicates.
pub fn baseline(earlier: &[Run], anchor: usize, table: &Table, stories: &[Story]) -> Run {
    let anchor_run = &earlier[anchor];
    let cases = table.series.iter().zip(stories);
    let mut run = Run {
        cases: cases.filter_map(|(series, story)| case(series, story, anchor, table.past)).collect(),
        warnings: earlier.iter().flat_map(losses).collect(),
        label: anchor_run.label.clone(),
        layouts: anchor_run.layouts.clone(),
        specs: anchor_run.specs.clone(),
        commit: anchor_run.commit.clone(),
        replicate_source: anchor_run.replicate_source.clone(),
        formats: anchor_run.formats.clone(),
        sampling_flags: anchor_run.sampling_flags.clone(),
        digest: anchor_run.digest.clone(),
        passed_over: Vec::new(),
        ..*anchor_run
    };
    if stories.iter().any(|story| !story.baseline.is_empty()) {
        let digest = Sha256::digest(earlier.iter().map(|run| &*run.digest).collect::<String>());
        run.digest = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        run.label = format!("the level at {}", run.label);
        run.replicate_source = Some("earlier runs at the same level".into());
        run.files = earlier.iter().map(|run| run.files).sum();
    }
    run
}

/// A case that left long ago is not removed again in every run, and one that missed a run is not added.
fn case(series: &Series, story: &Story, anchor: usize, past: usize) -> Option<Case> {
    let in_anchor = series.cases[anchor];
    in_anchor.or(series.cases[past])?;
    let Some(measured) = series.last_measured(anchor + 1).and_then(|run| series.cases[run]) else {
        return in_anchor.cloned();
    };
    let mut case = Case { group: in_anchor.unwrap_or(series.case).group.clone(), ..measured.clone() };
    if !story.baseline.is_empty() {
        let replicates = story
            .baseline
            .iter()
            .map(|&mean| Replicate::Summary(Summary { mean, median: None, deviation: None, n: None }));
        (case.outcome, case.steps) = (Outcome::Measured(replicates.collect()), Vec::new());
        case.exact = story.exact;
    }
    Some(case)
}

/// What an earlier run lost is worth a note, but was news only when that run was judged.
fn losses(run: &Run) -> impl Iterator<Item = Warning> {
    let losses = run.warnings.iter().filter(|warning| warning.severity == Severity::Loss);
    losses.map(|warning| Warning {
        severity: Severity::Note,
        run: Some(run.label.clone()),
        ..warning.clone()
    })
}
