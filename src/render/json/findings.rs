//! The gate, the runs, the comparisons, the groups and the warnings.

use serde::Serialize;
use serde_json::Value;

use super::{List, Map};
use crate::explain::Distribution;
use crate::model::{
    Acceptance, CaseSummary, Counts, Dimension, Finding, Findings, Geomean, Group, RunSummary, Settings,
    Verdict, Warning,
};
use crate::report::Report;
use crate::{display, words};

pub fn gate(report: &Report) -> impl Serialize {
    let ((reasons, doubts), words) =
        (report.gate.split(), |objections| words::objections(objections, &report.findings));
    object! { passed: report.gate.passed, decision: report.gate.decision, reasons: words(reasons), doubts: words(doubts) }
}

pub fn run<'a>((run, shapes): (&'a RunSummary, &'a Vec<Option<Distribution>>)) -> impl Serialize {
    let info = &run.info;
    object! {
        label: &info.label, replicates: run.replicates(), replicate_source: &info.replicate_source, specs: &info.specs,
        date: info.date.and_then(display::timestamp), commit: &info.commit,
        formats: &info.formats, files: info.files, digest: &info.digest,
        cases: List(run.cases.iter().zip(shapes).map(|(case, shape)| measured(case, *shape))),
    }
}

fn measured(case: &CaseSummary, shape: Option<Distribution>) -> impl Serialize {
    let it = &case.measurement;
    object! {
        group: &it.group, name: &it.name, params: Map(it.key.parameters.iter().map(parameter)),
        metric: &it.metric, unit: &it.unit, better: it.better,
        n: case.n, replicates: case.replicates, center: case.center, low: case.low, high: case.high,
        distribution: shape.map(|it| object! {
            min: it.min, max: it.max, mean: it.mean, sd: it.sd, skewness: it.skewness, kurtosis: it.kurtosis,
            geomean: it.geomean, outliers: it.outliers,
        }),
    }
}

/// A plain number is written as one.
fn parameter(dimension: &Dimension) -> (&str, Value) {
    let text = &*dimension.value;
    let number = text.parse::<i64>().map(Value::from).or_else(|_| text.parse::<f64>().map(Value::from));
    (&dimension.name, dimension.number().and(number.ok()).unwrap_or_else(|| text.into()))
}

pub fn comparison<'a>(findings: &'a Findings, at: usize) -> impl Serialize + use<'a> {
    let (it, (basis, provisional)) = (&findings.comparisons[at], words::basis(findings, at));
    let benchmarks = words::Benchmarks::of(it, findings);
    object! {
        baseline: &findings.runs[it.baseline].info.label, candidate: &findings.runs[it.candidate].info.label, verdict: it.verdict,
        headline: words::headline(it, &benchmarks, findings), sentence: words::sentence(it, &benchmarks, findings, provisional),
        basis: basis, provisional: provisional, counts: counts(&it.counts),
        geomeans: Map(it.geomeans.iter().map(|(metric, mean)| (metric, geomean(mean)))),
        cases: List(it.cases.iter().map(|case| finding(case, &findings.settings))),
    }
}

fn finding<'a>(it: &'a Finding, settings: &'a Settings) -> impl Serialize {
    object! {
        group: &it.group, name: &it.name, metric: &it.metric, unit: &it.unit,
        baseline: it.baseline, candidate: it.candidate, speedup: it.speedup, low: it.low, high: it.high, p: it.p, q: it.q,
        threshold: it.threshold, center: it.center, evidence: it.evidence, test: it.test, verdict: it.verdict, reason: words::reason(it, settings),
        #[serde(flatten)]
        began: it.since.as_ref().map(|since| object! { since: since }),
        #[serde(flatten)]
        optional: words::acceptance(it, settings).map(acceptance),
    }
}

/// The fields that only an accepted regression has.
pub fn acceptance(it: &Acceptance) -> impl Serialize {
    object! { accepted: &it.reason, owner: &it.owner, ticket: &it.ticket }
}

pub fn counts(counts: &Counts) -> impl Serialize {
    Map(Verdict::ALL.iter().map(|&verdict| (verdict, counts.of(verdict))))
}

pub fn geomean(it: &Geomean) -> impl Serialize {
    object! { speedup: it.speedup, low: it.low, high: it.high, cases: it.cases, provisional: it.provisional }
}

pub fn group<'a>(it: &'a Group, findings: &'a Findings) -> impl Serialize {
    object! {
        name: &it.name, title: &it.title, caption: &it.caption, metric: &it.metric, unit: &it.unit, better: it.better,
        finding: words::group_finding(it, findings),
        results: List(it.results.iter().map(|it| object! { counts: counts(&it.counts), geomean: it.geomean.as_ref().map(geomean) })),
    }
}

pub fn warning(it: &Warning) -> impl Serialize {
    object! {
        code: it.code, message: &it.message, hint: &it.hint, file: &it.file, line: it.line, severity: it.severity, run: &it.run,
    }
}
