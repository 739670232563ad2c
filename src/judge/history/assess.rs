//! What the method makes of a candidate, as evidence for its verdicts.

use rustc_hash::FxHashMap;

use super::method::{Judged, Move, Noise};
use super::panel::Panel;
use super::series::Series;
use super::timeline::Timeline;
use crate::judge::evidence::TestResult;
use crate::model::{Evidence, Method, Name, Settings, Uncertainty};
use crate::stats::correction::corrected;
use crate::stats::interval::Interval;

/// The history's evidence on one case.
#[derive(Clone)]
pub struct Assessment {
    pub result: TestResult,
    /// The method corrects its own p-values, so that a step fails the check in the run that it counts as proven in.
    pub q: f64,
    /// The position of the run where a proven move began.
    pub since: Option<usize>,
}

/// What one panel's suite did.
pub struct Suite {
    pub metric: Name,
    /// The numbers of its cases that have a direction.
    pub cases: Vec<usize>,
    /// The median case's cost.
    pub shift: f64,
    /// The position of the run where that began, if it is proven.
    pub since: Option<usize>,
    pub is_disturbed: bool,
    pub is_new_machine: bool,
}

/// What the history makes of one candidate.
#[derive(Default)]
pub struct Assessed {
    /// By the cases' numbers.
    pub cases: FxHashMap<usize, Assessment>,
    pub suites: Vec<Suite>,
}

impl Assessed {
    /// Adds a panel's cases. The candidate follows `past` runs, and its error has `variance` times that of one.
    pub fn add(&mut self, panel: &Panel, judged: &Judged, past: usize, variance: f64) {
        let since = |nights: usize| past + 1 - nights;
        for (case, (&(_, series), moved)) in panel.members.iter().zip(&judged.cases).enumerate() {
            let Some(moved) = moved else { continue };
            let is_disturbed = moved.is_disturbed && judged.is_disturbed;
            let uncertainty = uncertainty(panel.method.errors(case, past), series, variance);
            let result = test(series, moved, is_disturbed, uncertainty);
            self.cases
                .insert(series.number, Assessment { result, q: moved.q, since: moved.nights.map(since) });
        }
        let directed = panel.members.iter().filter(|(_, series)| series.case.better.is_some());
        self.suites.push(Suite {
            metric: panel.members[0].1.case.metric.clone(),
            cases: directed.map(|(_, series)| series.number).collect(),
            shift: judged.shift,
            since: judged.suite_nights.map(since),
            is_disturbed: judged.is_disturbed,
            is_new_machine: judged.is_new_machine,
        });
    }
}

/// The newest run against the levels in the run at `anchor`.
pub fn against(panel: &Panel, timelines: &[Timeline], anchor: usize, settings: &Settings) -> Judged {
    let (mut judged, past) = (panel.last.clone(), panel.members[0].1.centres.len() - 1);
    let lasting = |&(at, series): &(usize, &Series)| timelines[at].worsening(series, [anchor, past]);
    let lasting = Vec::from_iter(panel.members.iter().map(lasting));
    for (moved, &lasting) in judged.cases.iter_mut().zip(&lasting) {
        let Some(moved) = moved.as_mut().filter(|_| lasting != 0.0) else { continue };
        // Tonight's own move is no evidence on a total that goes the other way.
        if moved.total * (moved.total + lasting) <= 0.0 {
            (moved.p, moved.q, moved.nights) = (1.0, 1.0, None);
        }
        (moved.total, moved.own) = (moved.total + lasting, moved.own + lasting);
    }
    with_steps(judged, &panel.method.noise(past), &lasting, past - anchor, settings)
}

/// Adds the evidence of what each case's level did in so many `runs`. That proves a move which still shows it.
pub fn with_steps(
    mut judged: Judged,
    noise: &Noise,
    lasting: &[f64],
    runs: usize,
    settings: &Settings,
) -> Judged {
    let p_value = |(case, (moved, &lasting)): (usize, (&Option<Move>, &f64))| match moved {
        Some(moved) if lasting != 0.0 && moved.total / lasting > 0.5 => {
            noise.p_value_of_step(case, lasting, runs)
        }
        _ => 1.0,
    };
    let p_values = Vec::from_iter(judged.cases.iter().zip(lasting).enumerate().map(p_value));
    for (case, q) in corrected(&p_values, settings.correction).into_iter().enumerate() {
        let Some(moved) = judged.cases[case].as_mut().filter(|moved| q < moved.q) else { continue };
        (moved.p, moved.q, moved.nights) = (p_values[case], q, None);
        if q < settings.alpha {
            // A run that strays from its peers is less sure, but the step leaves no doubt of the direction.
            let margin = moved.margin.min(moved.total.abs() / 2.0).max(noise.margin(case, settings.alpha));
            (moved.own, moved.margin, moved.is_disturbed) = (moved.total, margin, false);
        }
    }
    judged
}

/// Only the case's own part is tested. The machine's part may yet be real, so the interval reaches out to the whole.
fn test(series: &Series, moved: &Move, is_disturbed: bool, uncertainty: Uncertainty) -> TestResult {
    let ends = [moved.total.min(moved.own - moved.margin), moved.total.max(moved.own + moved.margin)];
    let [a, b] = ends.map(|end| series.sign() * end);
    TestResult {
        interval: Some(Interval { low: a.min(b), high: a.max(b) }),
        p: Some(moved.p),
        evidence: Evidence::History,
        test: Some(Method::Prediction),
        uncertainty,
        is_disturbed,
    }
}

/// A geomean's interval comes from the earlier runs' errors, with their disturbances left in.
fn uncertainty(errors: Vec<f64>, series: &Series, variance: f64) -> Uncertainty {
    let runs = errors.iter().filter(|error| error.is_finite()).count().max(1);
    let weight = series.sign() * (variance / runs as f64).sqrt();
    let parts = errors.iter().rev().map(|error| if error.is_finite() { weight * error } else { 0.0 });
    Uncertainty::Shared { baseline: parts.collect(), candidate: Vec::new() }
}
