//! The big numbers: the worst change or the slowdown that is ruled out, and the geometric mean.

use serde::Serialize;

use crate::display::{self, counted, shortened};
use crate::document::Tone;
use crate::document::context::Context;
use crate::document::table::{Cell, name};
use crate::document::tally::Mean;
use crate::model::{Comparison, Findings, Verdict};
use crate::words::{self, Benchmarks, State};

/// A number in large type, with what it is.
#[derive(Serialize)]
pub struct KeyNumber {
    pub value: String,
    pub label: String,
    /// Lines in small type.
    pub details: Vec<String>,
    pub tone: Option<Tone>,
}

impl KeyNumber {
    pub fn new(value: &str, label: &str) -> Self {
        Self { value: name(value), label: name(label), details: Vec::new(), tone: None }
    }
}

/// The geomean is that of the metric that fared worst, so that both numbers speak of the same thing.
pub fn of(context: &Context, comparison: &Comparison, benchmarks: &Benchmarks) -> Vec<KeyNumber> {
    let findings = context.findings;
    let worst = [State::Worse, State::ProbablyWorse, State::Open, State::Drifting]
        .iter()
        .find_map(|&it| benchmarks.with(it).first());
    // Beside any objection or known loss, a bound would read as an all-clear.
    let is_calm = context.report.gate.objections.is_empty() && benchmarks.with(State::Accepted).is_empty();
    let first = match (worst, words::ruled_out(comparison, findings)) {
        (Some(worst), _) => Some(KeyNumber {
            tone: Some(worst.state.tone()),
            details: vec![Cell::pair(worst.values(), &worst.case.unit).map(|cell| cell.text).join(" → ")],
            ..KeyNumber::new(&worst.change_text(), &format!("the worst benchmark, in {}", worst.case.metric))
        }),
        (None, Some(bound)) if is_calm => {
            let label = format!("a {} beyond this is ruled out", bound.loss);
            let details = vec![format!("in {}, for {}", name(&findings.metric), bound.cases)];
            Some(KeyNumber { details, ..KeyNumber::new(&bound.size, &label) })
        }
        _ => None,
    };
    let is_old_news = worst.is_none_or(|it| it.state >= State::Open) && comparison.suite.is_none();
    let metric = worst.map(|it| &it.case.metric).or(comparison.suite.as_ref().map(|it| &it.metric));
    let geomean = metric.and_then(|it| comparison.geomeans.get_key_value(it)).or(comparison.geomeans.first());
    let geomean = geomean.filter(|(_, it)| it.cases > 1 || first.is_none()).map(|(metric, geomean)| {
        let mean = Mean::of(geomean, metric, findings.unit(metric));
        let mut details = vec![format!("over {}", counted(geomean.cases, "benchmark"))];
        let mut value = mean.change;
        let range = mean.range.map(|range| format!("{} interval {range}", context.level()));
        // Beside regressions of earlier runs, this run's calm alone would seem to contradict them.
        if let Some((total, start)) =
            since_start(findings).filter(|_| *metric == findings.metric && is_old_news)
        {
            details[0] += &format!(", since {start}");
            let newest = std::mem::replace(&mut value, total);
            details.push(format!("Newest run against the last few: {newest}"));
            details.extend(range.map(|range| format!("({range})")));
        } else {
            details[0].extend(geomean.is_within_noise().then_some("; within the noise"));
            details.extend(range);
        }
        let is_worse = comparison.suite.as_ref().is_some_and(|suite| suite.metric == *metric);
        let label = format!("geometric mean of {metric}");
        KeyNumber { details, tone: is_worse.then_some(Verdict::Regressed), ..KeyNumber::new(&value, &label) }
    });
    first.into_iter().chain(geomean).collect()
}

/// How far a history's suite has moved in all, and since which run, where it still carries a regression or a drift.
fn since_start(findings: &Findings) -> Option<(String, String)> {
    let history = findings.history.as_ref().filter(|it| !it.open.is_empty() || !it.drifting.is_empty())?;
    let change =
        display::change(history.runs.last()?.speedup?, &findings.metric, findings.unit(&findings.metric));
    Some((change, shortened(&history.runs.first()?.label, 20).into()))
}
