//! What the report says in words about its history.

use super::FEWEST_RUNS;
use super::assess::{FEWEST_DISTURBED, SuiteMove};
use super::judge::{DISTURBED, Judge};
use crate::analysis::verdict::limit;
use crate::analysis::words::{listed, share};
use crate::model::display::{self, counted};
use crate::model::{Case, Comparison, Evidence, FailOn, Overall, Report, Standing, Verdict, Warning};

/// What is still open, has recovered or is drifting.
pub fn sentence(past: usize, open: &[Standing], recovered: &[Standing], drifting: &[Standing]) -> String {
    if past < FEWEST_RUNS {
        return format!("The history is too short to show changes: that takes {FEWEST_RUNS} earlier runs.");
    }
    let clause = |standings: &[Standing], noun, [one, many]: [&str; 2]| {
        let verb = if standings.len() == 1 { one } else { many };
        (!standings.is_empty()).then(|| format!("{} {verb}", counted(standings.len(), noun)))
    };
    let clauses = [
        clause(open, "earlier regression", ["is still open", "are still open"])
            .or_else(|| Some("no earlier regression is open".into())),
        clause(recovered, "regression", ["has recovered", "have recovered"]),
        clause(drifting, "case", ["is drifting", "are drifting"]),
    ];
    format!(
        "Over {}, {}.",
        counted(past, "earlier run"),
        listed(&clauses.into_iter().flatten().collect::<Vec<_>>())
    )
}

/// Says that some or all cases have too few earlier runs. `usable` runs had any results.
pub fn short_history(usable: usize, report: &Report) -> Option<Warning> {
    const CODE: &str = "short-history";
    let hint =
        format!("From {FEWEST_RUNS} earlier runs on, a case is judged against the noise that they show.");
    if usable < FEWEST_RUNS {
        let instead = match report.comparisons.first() {
            Some(comparison) => {
                format!("so the verdicts rest on the comparison with {} alone", comparison.baseline)
            }
            None => "so there is nothing to compare with".into(),
        };
        let message = format!("The history has {} with results, {instead}.", counted(usable, "earlier run"));
        return Some(Warning::caution(CODE, message).hint(hint));
    }
    let cases = &report.comparisons.first()?.cases;
    let is_ordinary = |evidence| !matches!(evidence, Evidence::History | Evidence::Exact);
    let ordinary = cases.iter().filter(|case| case.speedup.is_some() && is_ordinary(case.evidence)).count();
    let message = format!(
        "Ordinary evidence stands in for the history in {}, for want of earlier runs with positive values.",
        share(ordinary, cases.len())
    );
    (ordinary > 0).then(|| Warning::note(CODE, message).hint(hint))
}

/// Names a run in which a disturbance explains the suite or a stretch of it.
pub fn disturbed_run(comparison: &Comparison, at: usize, judge: &Judge) -> Option<Warning> {
    let explained = comparison.cases.iter().filter(|case| case.reason.as_deref() == Some(DISTURBED)).count();
    let suite = judge.suite_moves(at).find_map(|(case, moved)| match moved {
        SuiteMove::Disturbed(cost) => Some(format!("the whole suite is {}", in_words(cost, case))),
        _ => None,
    });
    let what = suite.or_else(|| (explained >= FEWEST_DISTURBED).then(|| "part of the suite moved".into()))?;
    let message = format!(
        "The machine looks disturbed in {}: {what}, as has happened before and passed. That leaves {} inconclusive.",
        comparison.candidate,
        share(explained, comparison.cases.len()),
    );
    let warning =
        Warning::caution("disturbed-run", message).hint("Rerun the benchmarks before relying on them.");
    (explained > 0).then(|| Warning { run: Some(comparison.candidate.clone()), ..warning })
}

/// Adds a sentence on a disturbed run, or on a suite that regressed further than it has ever moved.
/// That is a regression even where every case is too noisy to prove it alone.
pub fn state_suite(report: &mut Report, at: usize, judge: &Judge, is_disturbed: bool) {
    let comparison = &mut report.comparisons[at];
    if is_disturbed {
        comparison.sentence.insert_str(0, "The machine looks disturbed, so a rerun is advised. ");
    }
    let smallest = limit(report.settings.threshold);
    let Some(change) = judge.suite_moves(at).find_map(|(case, moved)| match moved {
        SuiteMove::Unprecedented(cost) if cost >= smallest && case.better.is_some() => {
            Some(in_words(cost, case))
        }
        _ => None,
    }) else {
        return;
    };
    let sentence = format!("The median case is {change}, more than the suite has ever moved by itself. ");
    comparison.sentence.insert_str(0, &sentence);
    let Comparison { counts, cases, .. } = &comparison;
    // A looser threshold of their own may cover the cases, which are then rightly unchanged.
    if counts.of(Verdict::Regressed) == 0 && 2 * counts.of(Verdict::Inconclusive) > cases.len() {
        comparison.verdict =
            if counts.of(Verdict::Improved) > 0 { Overall::Mixed } else { Overall::Regressed };
        comparison.headline = format!("Regressed: the suite as a whole is {change}");
        if report.settings.fail_on.contains(&FailOn::Verdict(Verdict::Regressed)) {
            report.gate.passed = false;
            report.gate.reasons.push(format!("the suite as a whole is {change}"));
        }
    }
}

fn in_words(cost: f64, case: &Case) -> String {
    display::change((-cost).exp(), &case.metric, &case.unit)
}
