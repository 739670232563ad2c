//! What a history shows.

use crate::display::{counted, listed};
use crate::judge::history::FEWEST_RUNS;
use crate::model::History;

/// What is still open, has recovered or is drifting.
pub fn history_sentence(history: &History) -> String {
    if history.earlier < FEWEST_RUNS {
        return format!("The history is too short to show changes: that takes {FEWEST_RUNS} earlier runs.");
    }
    let clause = |count: usize, noun, [one, many]: [&str; 2]| {
        (count > 0).then(|| format!("{} {}", counted(count, noun), if count == 1 { one } else { many }))
    };
    let accepted = history.open.iter().filter(|it| it.accepted.is_some()).count();
    let clauses = [
        clause(
            history.open.len() - accepted,
            "earlier regression",
            ["is not yet fixed", "are not yet fixed"],
        )
        .or_else(|| (accepted == 0).then(|| "no earlier regression remains".into())),
        clause(accepted, "regression", ["is accepted", "are accepted"]),
        clause(history.recovered.len(), "regression", ["has recovered", "have recovered"]),
        clause(history.drifting.len(), "benchmark", ["is drifting", "are drifting"]),
    ];
    format!("Over {}, {}.", counted(history.earlier, "earlier run"), listed(clauses.into_iter().flatten(), 4))
}
