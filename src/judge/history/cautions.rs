//! The warnings about a history that is short, or a run that was disturbed.

use super::series::FEWEST_RUNS;
use crate::display::{self, counted, share};
use crate::judge::plan::{Plan, has_results, is_same};
use crate::judge::values::Column;
use crate::model::{Comparison, Evidence, Warning};

/// None without a history.
pub fn cautions(plan: &Plan, comparisons: &[Comparison], columns: &[Column]) -> Vec<Warning> {
    let Some(earlier) = &plan.earlier else { return Vec::new() };
    let others = earlier.iter().filter(|run| !plan.runs.iter().any(|it| is_same(&run.run, &it.run)));
    let usable = others.filter(|it| has_results(&it.run)).count();
    let disturbed =
        comparisons.iter().filter_map(|it| disturbed_run(it, &columns[it.candidate].run.info.label));
    short_history(usable, comparisons.first(), columns).into_iter().chain(disturbed).collect()
}

/// Says that some or all cases have too few earlier runs. `usable` runs had any results.
fn short_history(usable: usize, comparison: Option<&Comparison>, columns: &[Column]) -> Option<Warning> {
    const CODE: &str = "short-history";
    let hint =
        format!("From {FEWEST_RUNS} earlier runs on, a case is judged against the noise that they show.");
    if usable < FEWEST_RUNS {
        let instead = match comparison.map(|it| &columns[it.baseline].run.info.label) {
            Some(baseline) => format!("so the verdicts rest on the comparison with {baseline} alone"),
            None => "so there is nothing to compare with".into(),
        };
        let message = format!("The history has {} with results, {instead}.", counted(usable, "earlier run"));
        return Some(Warning::caution(CODE, message).hint(hint));
    }
    let cases = &comparison?.cases;
    let is_ordinary = |evidence| !matches!(evidence, Evidence::History | Evidence::Exact);
    let ordinary = cases.iter().filter(|case| case.speedup.is_some() && is_ordinary(case.evidence)).count();
    let message = format!(
        "The history does not show the noise of {}, which are new, rewritten or often zero.",
        share(ordinary, cases.len())
    );
    (ordinary > 0).then(|| Warning::note(CODE, message).hint(hint))
}

fn disturbed_run(comparison: &Comparison, label: &str) -> Option<Warning> {
    let disturbance = comparison.disturbance.as_ref()?;
    let cases = share(disturbance.cases, comparison.cases.len());
    if disturbance.is_new_machine {
        let message =
            format!("No recent run has the kind of machine of {label}, so {cases} cannot be judged.");
        let hint = "Rerun on the usual machine, or record the last good build on this one.";
        return Some(Warning::caution("new-machine", message).hint(hint).run(label));
    }
    let what = match &disturbance.suite {
        Some((metric, speedup)) => {
            let unit = &comparison.cases.iter().find(|case| case.metric == *metric)?.unit;
            format!("the whole suite is {}", display::change(*speedup, metric, unit))
        }
        None => "part of the suite moved".into(),
    };
    let message = format!(
        "The machine looks busy or of another kind in {label}: {what}. That leaves {cases} in doubt."
    );
    let hint = "Rerun the benchmarks. If the move lasts for three runs, it is taken for the code's.";
    Some(Warning::caution("disturbed-run", message).hint(hint).run(label))
}
