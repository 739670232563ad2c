//! Synthetic histories of 2,000 cases, a tenth of which step by 10% to 50%.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::Result;
use crate::generator::{Planted, Suite};
use crate::peers::{Nights, print_header, print_row};
use crate::program::{Timings, children, items, read_run};
use crate::score::Score;

const SUITE: Suite = Suite { nights: 30, drift: 2.0, changed: 10.0, ..Suite::NIGHTLY };

const SEEDS: u64 = 5;

/// A change point is scored if it has this many runs on each side.
const EACH_SIDE: usize = 3;

/// Every run of a synthetic suite, and the changes planted in them.
pub fn generate(suite: Suite) -> Result<(Vec<Vec<Timings>>, Vec<Planted>)> {
    let folder = tempfile::tempdir()?;
    let planted = suite.write(folder.path())?;
    Ok((children(folder.path())?.iter().map(|run| read_run(run)).collect::<Result<_>>()?, planted))
}

/// Prints the table.
pub fn evaluate(folder: &Path) -> Result<()> {
    let (mut tonight, mut points, mut failures) = ([Score::default(); 4], Score::default(), 0);
    let last = SUITE.nights - 1;
    for seed in 1..=SEEDS {
        let (runs, planted) = generate(Suite { seed, ..SUITE })?;
        let folder = folder.join(seed.to_string());
        let mut nights = Nights::new(&folder);
        runs[..last].iter().try_for_each(|run| nights.add(run))?;

        let judged = nights.judge(&runs[last])?;
        let truth: BTreeSet<String> =
            planted.iter().filter(|it| it.night == last).map(|it| it.token.clone()).collect();
        tonight.iter_mut().zip(&judged.changed).for_each(|(score, cases)| score.add(cases, &truth));
        score_change_points(&mut points, items(&judged.report["changes"]), &planted);

        // The planted regressions would fail the gate by themselves, so they are taken out.
        let slowed = |case: &Timings| {
            let planted = planted.iter().find(|it| it.night == last && it.token == case.name);
            case.slowed(1.15 * planted.map_or(1.0, |it| it.speedup))
        };
        let slower: Vec<Timings> = runs[last].iter().map(slowed).collect();
        failures += usize::from(nights.judge(&slower)?.report["gate"]["passed"] == false);
    }
    print_header(&format!("Synthetic, {} nights, {SEEDS} seeds", SUITE.nights));
    print_row("Tonight's changes: recall", &tonight.map(|score| score.recall()), "85%");
    print_row("Tonight's changes: precision", &tonight.map(|score| score.precision()), "85%");
    print_row("Change points within one run: recall", &[points.recall()], "90%");
    print_row("Change points within one run: precision", &[points.precision()], "90%");
    print_row("Every case 15% slower: `check` fails", &[format!("{failures} of {SEEDS}")], "all");
    Ok(())
}

fn score_change_points(score: &mut Score, changes: &[Value], planted: &[Planted]) {
    let matches = |change: &Value, truth: &Planted| {
        let mut nearby = truth.night - 1..=truth.night + 1;
        change["name"] == truth.token && nearby.any(|night| change["run"] == Nights::label(night))
    };
    let inner = planted.iter().filter(|it| (EACH_SIDE..=SUITE.nights - EACH_SIDE).contains(&it.night));
    score.truths += inner.clone().count();
    score.found += inner.filter(|truth| changes.iter().any(|change| matches(change, truth))).count();
    score.findings += changes.len();
    score.right += changes.iter().filter(|change| planted.iter().any(|truth| matches(change, truth))).count();
}
