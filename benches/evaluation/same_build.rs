//! Real runs of one unchanged build on a busy machine, with and without planted slowdowns.

use std::collections::BTreeSet;
use std::path::Path;

use fastrand::Rng;

use crate::peers::{Nights, print_header, print_row};
use crate::program::{Timings, children, items, read_run};
use crate::score::Score;
use crate::{Result, shared};

/// How many runs only serve as history.
const WARM_UP: usize = 12;

/// How often the slowed cases are drawn for each run.
const DRAWS: usize = 5;

/// How many cases are slowed, by what factor, and the target.
const PLANTINGS: [(usize, f64, &str); 4] = [(10, 2.0, "90%"), (10, 1.5, ""), (10, 1.2, ""), (1, 2.0, "")];

/// Prints the table.
pub fn evaluate(folder: &Path) -> Result<()> {
    let Some(source) = shared("data/numpy-fft/same-build") else { return Ok(()) };
    let runs = children(&source)?.iter().map(|run| read_run(run)).collect::<Result<Vec<_>>>()?;
    let (mut nights, mut rng) = (Nights::new(folder), Rng::with_seed(1));
    let (mut false_cases, mut failures, mut false_history) = ([0; 4], 0, [0; 3]);
    let mut scores = PLANTINGS.map(|_| [Score::default(); 4]);
    for (night, run) in runs.iter().enumerate() {
        if night >= WARM_UP {
            let judged = nights.judge(run)?;
            false_cases.iter_mut().zip(&judged.changed).for_each(|(sum, cases)| *sum += cases.len());
            let report = judged.report;
            failures += usize::from(report["gate"]["passed"] != true);
            let lists = [&report["changes"], &report["open"], &report["history"]["drifting"]];
            false_history.iter_mut().zip(lists).for_each(|(sum, list)| *sum += items(list).len());
            for (&(count, factor, _), scores) in PLANTINGS.iter().zip(&mut scores) {
                for _ in 0..DRAWS {
                    let (slowed, truth) = plant(run, count, factor, &mut rng);
                    let changed = nights.judge(&slowed)?.changed;
                    scores.iter_mut().zip(&changed).for_each(|(score, cases)| score.add(cases, &truth));
                }
            }
        }
        nights.add(run)?;
    }

    let judged = runs.len() - WARM_UP;
    let a_night = |sum: usize| format!("{:.2}", sum as f64 / judged as f64);
    print_header(&format!("One real build, runs {} to {}", WARM_UP + 1, runs.len()));
    print_row("Cases called changed, a night", &false_cases.map(a_night), "1; aim 0.1");
    print_row("Nights on which `check` fails", &[format!("{failures} of {judged}")], "");
    for (what, sum) in ["Change points", "Open regressions", "Drifting cases"].iter().zip(false_history) {
        print_row(&format!("{what} listed, a night"), &[a_night(sum)], "");
    }
    for ((count, factor, target), scores) in PLANTINGS.iter().zip(scores) {
        let cells = scores.map(|score| format!("{} ({})", score.recall(), score.precision()));
        print_row(&format!("{count} made {factor}× slower: found (precision)"), &cells, target);
    }
    other_sittings(&nights, &source)
}

/// The same build as it ran at other times, each run judged against the whole history.
fn other_sittings(nights: &Nights, source: &Path) -> Result<()> {
    let (mut false_cases, mut runs) = ([0; 4], 0);
    for sitting in ["../release/1.26.4", "../release-noisy/1.26.4"] {
        for run in children(&source.join(sitting))? {
            let changed = nights.judge(&read_run(&run)?)?.changed;
            false_cases.iter_mut().zip(changed).for_each(|(sum, cases)| *sum += cases.len());
            runs += 1;
        }
    }
    let cells = false_cases.map(|sum| format!("{:.2}", sum as f64 / f64::from(runs)));
    print_row(&format!("{runs} runs from other sittings: cases called changed, a night"), &cells, "");
    Ok(())
}

/// The run with some random cases slowed, and their names.
fn plant(run: &[Timings], count: usize, factor: f64, rng: &mut Rng) -> (Vec<Timings>, BTreeSet<String>) {
    let chosen = rng.choose_multiple(0..run.len(), count);
    let mut slowed = run.to_vec();
    chosen.iter().for_each(|&at| slowed[at] = run[at].slowed(factor));
    (slowed, chosen.iter().map(|&at| run[at].name.clone()).collect())
}
