//! The sentences below a comparison's headline.

use super::{Benchmark, Benchmarks, State, named, reason};
use crate::display::{self, counted, direction_words};
use crate::judge::is_unproven;
use crate::model::{Comparison, Findings, Reason, TIME, Verdict};
use crate::stats::location::sorted;

/// Most teams would mind a slowdown by this factor.
const LOOSE: f64 = 1.15;

/// The extreme benchmark, the geomean, what is ruled out and how far to trust it, as far as each applies.
pub fn sentence(
    comparison: &Comparison,
    benchmarks: &Benchmarks,
    findings: &Findings,
    is_provisional: bool,
) -> String {
    let extreme = benchmarks.all().first().filter(|it| it.state <= State::Better).map(|it| {
        let lead = if it.state == State::Better { "Best" } else { "Worst" };
        format!("{lead}: {}", it.described(findings))
    });
    let bound = ruled_out(comparison, findings).filter(|_| benchmarks.with(State::Worse).is_empty());
    let parts = [
        comparison
            .is_copy
            .then(|| "The runs have identical values, so one may be a copy of the other.".into()),
        extreme,
        overall(comparison, findings),
        bound.map(|it| format!("A {} of more than {} is ruled out in {}.", it.loss, it.size, it.cases)),
        is_provisional.then(|| "The verdicts are provisional, since each version ran only once.".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl Benchmark<'_> {
    /// Its name, and what became of it in which metric: `sort/8 is 1.93× worse in memory.`
    pub fn described(&self, findings: &Findings) -> String {
        let (case, name) = (self.case, named(self.case, findings));
        // A status column often says no more than the verdict.
        let adds = |why: &String| !["failed", "fail", "skipped"].contains(&&*why.to_lowercase());
        let why =
            || reason(case, &findings.settings).filter(adds).map_or(".".into(), |why| format!(": {why}"));
        match self.values() {
            _ if self.state == State::InDoubt && is_unproven(case, &findings.settings) => {
                format!("{name} looks {} in {}, but that is not proven.", self.change_text(), case.metric)
            }
            _ if self.state == State::InDoubt => format!("{name}{}", why()),
            _ if self.state == State::Drifting => {
                format!(
                    "{name} has crept to {} in {}, a little in each run.",
                    self.change_text(),
                    case.metric
                )
            }
            [Some(_), Some(_)] if case.speedup.is_some() => {
                let is_only_time = findings.groups.iter().all(|group| &*group.metric == TIME);
                let metric = if is_only_time { String::new() } else { format!(" in {}", case.metric) };
                format!("{name} is {}{metric}.", self.change_text())
            }
            [Some(_), Some(_)] => format!("{name}: {} {}.", case.metric, self.change_text()),
            _ if case.verdict == Verdict::Removed => format!("{name} is missing from the new run."),
            _ if case.verdict == Verdict::Skipped => format!("{name} was skipped{}", why()),
            _ => format!("{name} failed{}", why()),
        }
    }
}

/// The leading geomean, with a warning where it masks the changes beneath it.
fn overall(comparison: &Comparison, findings: &Findings) -> Option<String> {
    let (metric, geomean) = comparison.geomeans.first().filter(|(_, geomean)| geomean.cases > 1)?;
    let change = display::change(geomean.speedup, metric, findings.unit(metric));
    let has = |verdict| comparison.cases.iter().any(|case| case.verdict == verdict && case.metric == *metric);
    let caveat = match () {
        _ if has(Verdict::Regressed) && has(Verdict::Improved) => "; gains and losses cancel in it",
        _ if geomean.is_within_noise() => ", which is within the noise",
        _ => "",
    };
    Some(format!(
        "Geometric mean of {metric} over {}: {change}{caveat}.",
        counted(geomean.cases, "benchmark")
    ))
}

/// How large a loss in the leading metric the measurements exclude.
pub struct RuledOut {
    /// `slowdown` or `loss`.
    pub loss: &'static str,
    /// Such as `1.08×`.
    pub size: String,
    /// Where: `every benchmark`, or `9 in 10 benchmarks`.
    pub cases: &'static str,
    /// It is so far beyond the threshold that a pass says less than it seems to.
    pub is_loose: bool,
}

/// Nothing where too many cases have no interval, or one has a tail that its interval does not show.
pub fn ruled_out(comparison: &Comparison, findings: &Findings) -> Option<RuledOut> {
    let cases = comparison.cases.iter().filter(|it| it.metric == findings.metric && it.verdict.is_judged());
    if cases.clone().any(|case| matches!(case.reason, Some(Reason::Tail { .. }))) {
        return None;
    }
    let lows = sorted(&Vec::from_iter(cases.map(|case| case.low.unwrap_or(0.0))));
    // The few noisiest would otherwise speak for the whole suite.
    let beyond = lows.len() / 10;
    let low = lows.get(beyond).copied().filter(|&low| low > 0.0)?;
    let (_, loss) = direction_words(&findings.metric, findings.unit(&findings.metric));
    Some(RuledOut {
        loss: if loss == "slower" { "slowdown" } else { "loss" },
        size: display::size(low.min(1.0)),
        cases: if beyond == 0 { "every benchmark" } else { "9 in 10 benchmarks" },
        is_loose: low.recip() > LOOSE.max(1.0 + findings.settings.threshold / 100.0),
    })
}
