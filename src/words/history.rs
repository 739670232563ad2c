//! What a history shows.

use rustc_hash::FxHashSet;

use crate::display::{counted, listed};
use crate::judge::history::FEWEST_RUNS;
use crate::model::{History, Standing};

/// What is still open, has recovered or is drifting.
pub fn history_sentence(history: &History) -> String {
    if history.earlier < FEWEST_RUNS {
        return format!("The history is too short to show changes: that takes {FEWEST_RUNS} earlier runs.");
    }
    let clause = |count: usize, noun, [one, many]: [&str; 2]| {
        (count > 0).then(|| format!("{} {}", counted(count, noun), if count == 1 { one } else { many }))
    };
    let open =
        |is_accepted: bool| benchmarks(history.open.iter().filter(|it| it.accepted.is_some() == is_accepted));
    let accepted = open(true);
    let clauses = [
        clause(open(false), "earlier regression", ["is not yet fixed", "are not yet fixed"])
            .or_else(|| (accepted == 0).then(|| "no earlier regression remains".into())),
        clause(accepted, "regression", ["is accepted", "are accepted"]),
        clause(benchmarks(&history.recovered), "regression", ["has recovered", "have recovered"]),
        clause(benchmarks(&history.drifting), "benchmark", ["is drifting", "are drifting"]),
    ];
    format!("Over {}, {}.", counted(history.earlier, "earlier run"), listed(clauses.into_iter().flatten(), 4))
}

/// A change that several metrics of one benchmark show counts once.
fn benchmarks<'a>(standings: impl IntoIterator<Item = &'a Standing>) -> usize {
    FxHashSet::from_iter(standings.into_iter().map(|it| (&it.change.group, &it.change.name, &it.change.run)))
        .len()
}
