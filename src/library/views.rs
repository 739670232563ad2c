//! A report's runs and findings as typed values. All values are in base units, such as seconds and bytes.

use crate::model::{self, CaseSummary, Evidence, Findings, Geomean, RunSummary, Verdict};
use crate::words;

/// One run of a report.
#[derive(Clone, Copy, Debug)]
pub struct RunView<'a>(pub(super) &'a RunSummary);

impl<'a> RunView<'a> {
    /// Its name, which no other run that was read has.
    pub fn label(self) -> &'a str {
        &self.0.info.label
    }

    /// What it measured.
    pub fn cases(self) -> impl ExactSizeIterator<Item = Case<'a>> {
        self.0.cases.iter().map(Case::of)
    }
}

/// One metric of one benchmark in one run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case<'a> {
    /// The cases of a group share a figure.
    pub group: &'a str,
    /// The harness's own name.
    pub name: &'a str,
    /// Its parameters and the conditions that it ran under, as names and values.
    pub dimensions: Vec<(&'a str, &'a str)>,
    /// Such as `time`.
    pub metric: &'a str,
    /// Such as `s`.
    pub unit: &'a str,
    /// The value that stands for it; `None` if it failed or was skipped.
    pub center: Option<f64>,
    /// The low and the high end of that value's interval.
    pub interval: Option<(f64, f64)>,
    /// How many samples it has, over all replicates.
    pub samples: usize,
}

impl<'a> Case<'a> {
    fn of(CaseSummary { measurement: it, n, center, low, high, .. }: &'a CaseSummary) -> Self {
        let dimensions =
            it.key.parameters.iter().chain(&*it.key.conditions).map(|it| (&*it.name, &*it.value)).collect();
        let (group, name, metric, unit) = (&it.group, &it.name, &it.metric, &it.unit);
        Self { group, name, dimensions, metric, unit, center: *center, interval: low.zip(*high), samples: *n }
    }
}

/// One candidate against its baseline.
#[derive(Clone, Copy, Debug)]
pub struct Comparison<'a> {
    pub(super) inner: &'a model::Comparison,
    pub(super) findings: &'a Findings,
}

impl<'a> Comparison<'a> {
    /// The run, or the level of a history, that the candidate is held against.
    pub fn baseline(self) -> RunView<'a> {
        RunView(&self.findings.runs[self.inner.baseline])
    }

    /// The run that is judged.
    pub fn candidate(self) -> RunView<'a> {
        RunView(&self.findings.runs[self.inner.candidate])
    }

    /// The geometric mean of a metric's speedups, if it has any.
    pub fn geomean(self, metric: &str) -> Option<Geomean> {
        self.inner.geomeans.get(metric).copied()
    }

    /// Every case's finding, from the worst change to the best, and then those with no change to rank.
    pub fn findings(self) -> impl Iterator<Item = Finding<'a>> {
        let settings = &self.findings.settings;
        self.inner.ranked(|_| true).map(move |it| Finding {
            group: &it.group,
            name: &it.name,
            metric: &it.metric,
            baseline: it.baseline,
            candidate: it.candidate,
            speedup: it.speedup,
            interval: it.low.zip(it.high),
            q: it.q,
            evidence: it.evidence,
            verdict: it.verdict,
            reason: words::reason(it, settings),
        })
    }
}

/// What became of one case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding<'a> {
    /// The cases of a group share a figure.
    pub group: &'a str,
    /// The harness's own name.
    pub name: &'a str,
    /// Such as `time`.
    pub metric: &'a str,
    /// Its value in the baseline.
    pub baseline: Option<f64>,
    /// Its value in the candidate.
    pub candidate: Option<f64>,
    /// Above 1 is better, whatever the metric.
    pub speedup: Option<f64>,
    /// The low and the high end of the speedup's interval.
    pub interval: Option<(f64, f64)>,
    /// Its p-value, corrected for the number of cases.
    pub q: Option<f64>,
    /// What the verdict rests on.
    pub evidence: Evidence,
    /// What became of it.
    pub verdict: Verdict,
    /// Why, where the numbers do not say.
    pub reason: Option<String>,
}
