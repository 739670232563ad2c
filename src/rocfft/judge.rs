//! The verdicts that `test`, `pdf` and `html` share.

use super::arguments::{Judging, Measure};
use super::folder::{Folder, Matched};
use super::log::Log;
use super::{doubts, python};
use crate::library::Report;
use crate::model::{Comparison, Dataset, Error, Run, Verdict};
use crate::stats::location;

/// Compares each run with the first, and says what there is to doubt.
pub fn judge(runs: Vec<Run>, judging: &Judging, log: &Log) -> Result<Report, Error> {
    let mut findings = crate::judge::judge(Dataset { runs, history: None }, &judging.settings())?;
    doubts::add_to(&mut findings, judging);
    let mut report = Report::of(findings);
    doubts::place_flags(&mut report.inner.findings.warnings);
    let findings = &report.inner.findings;
    log.warn(&findings.warnings);
    log.warn(&Vec::from_iter(
        findings.comparisons.iter().flat_map(|it| doubts::not_compared(it, findings.labels(it))),
    ));
    Ok(report)
}

/// The cases that two runs share, each list in the order of the reference's files and rows.
pub struct Matches<'a> {
    pub compared: Vec<Matched<'a>>,
    pub faster: Vec<Matched<'a>>,
    pub slower: Vec<Matched<'a>>,
}

impl<'a> Matches<'a> {
    pub fn new(reference: &'a Folder, other: &'a Folder, comparison: &'a Comparison) -> Self {
        let compared: Vec<_> =
            reference.matches(other, comparison).into_iter().flat_map(|file| file.cases).collect();
        let with =
            |verdict| compared.iter().filter(|matched| matched.case.verdict == verdict).copied().collect();
        Self { faster: with(Verdict::Improved), slower: with(Verdict::Regressed), compared }
    }
}

/// The printed geometric mean of the speedups, without moves from or to zero; 1 if nothing is left.
pub fn geomean(cases: &[Matched], measure: Measure) -> String {
    let speedups = cases.iter().map(|matched| matched.speedup(measure));
    let speedups: Vec<f64> = speedups.filter(|speedup| speedup.is_normal()).collect();
    python::float(if speedups.is_empty() { 1.0 } else { location::geometric_mean(&speedups) })
}
