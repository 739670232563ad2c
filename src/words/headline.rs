//! A comparison's outcome in one line.

use super::{Benchmarks, State, suite_change};
use crate::display::{self, capitalised, count, counted, listed, share_of};
use crate::judge::verdict::limit;
use crate::model::{Comparison, Findings};

/// What became of the benchmarks. Bad news comes first, and good news never stands without it.
pub fn headline(comparison: &Comparison, benchmarks: &Benchmarks, findings: &Findings) -> String {
    use State::*;
    let suite = comparison.suite_alone().and(suite_change(comparison, findings));
    let mut clauses = Vec::from_iter(suite.map(|change| format!("the suite as a whole is {change}")));
    let news = [Worse, ProbablyWorse, Failed, Open, Missing, Drifting, Accepted, InDoubt, Better];
    let has = |state: &State| !benchmarks.with(*state).is_empty();
    let states = Vec::from_iter(news.into_iter().filter(has));
    clauses.extend(states.iter().enumerate().map(|(at, &state)| state_clause(benchmarks, state, at == 0)));
    let caveat = despite_geomean(comparison, findings).filter(|_| states.iter().all(|it| *it >= Better));
    let headline = match (benchmarks.with(Steady).len(), benchmarks.with(TooNoisy).len()) {
        _ if !clauses.is_empty() => listed(clauses, usize::MAX),
        (0, 0) => "no benchmark could be judged".into(),
        (steady, noisy) if noisy > steady => state_clause(benchmarks, TooNoisy, true),
        _ => "no benchmark has clearly changed".into(),
    };
    capitalised(&(headline + &caveat.unwrap_or_default()))
}

/// What must follow good news, where the leading geomean is worse by more than the threshold but proves nothing.
pub fn despite_geomean(comparison: &Comparison, findings: &Findings) -> Option<String> {
    let (metric, geomean) = comparison.geomeans.first().filter(|_| comparison.suite.is_none())?;
    let change = display::change(geomean.speedup, metric, findings.unit(metric));
    (-geomean.speedup.ln() > limit(findings.settings.threshold))
        .then(|| format!(", though the geometric mean looks {change}"))
}

/// `59 of 200 benchmarks are slower`, or only `59 are slower` after the first clause of a sentence.
pub fn state_clause(benchmarks: &Benchmarks, state: State, is_first: bool) -> String {
    let (number, label) = (benchmarks.with(state).len(), benchmarks.label(state));
    let subject =
        if is_first { share_of(number, benchmarks.all().len(), "benchmark") } else { count(number) };
    let (is, loss) = (if number == 1 { "is" } else { "are" }, benchmarks.words(state).1);
    match state {
        State::Failed => format!("{subject} {label}"),
        State::Open if is_first => format!("{subject} {is} still {loss}"),
        State::Open => format!("{} {is} {label}", counted(number, "earlier regression")),
        State::Missing => format!("{subject} {is} {}", benchmarks.absence()),
        State::Accepted => format!("{subject} {is} {loss} but accepted"),
        State::Drifting => format!("{subject} {is} drifting {loss}"),
        _ => format!("{subject} {is} {label}"),
    }
}

/// `3 more benchmarks are probably slower (by up to 2.50×)`, where others have been counted before. These may be far larger.
pub fn further_clause(benchmarks: &Benchmarks, state: State) -> String {
    let number = benchmarks.with(state).len();
    let subject = if number == 1 { "benchmark is" } else { "benchmarks are" };
    let most = benchmarks.with(state).first().and_then(|it| it.case.speedup).map(display::size);
    let by = most
        .map(|size| format!(" (by {}{size})", if number == 1 { "" } else { "up to " }))
        .unwrap_or_default();
    format!("{} more {subject} {}{by}", count(number), benchmarks.label(state))
}
