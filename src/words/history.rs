//! What a history shows.

use crate::display::{counted, listed};
use crate::judge::history::FEWEST_RUNS;
use crate::model::{History, Standing};

/// What is still open, has recovered or is drifting.
pub fn history_sentence(history: &History) -> String {
    if history.earlier < FEWEST_RUNS {
        return format!("The history is too short to show changes: that takes {FEWEST_RUNS} earlier runs.");
    }
    let clause = |standings: &[Standing], noun, [one, many]: [&str; 2]| {
        let verb = if standings.len() == 1 { one } else { many };
        (!standings.is_empty()).then(|| format!("{} {verb}", counted(standings.len(), noun)))
    };
    let clauses = [
        clause(&history.open, "earlier regression", ["is not yet fixed", "are not yet fixed"])
            .or_else(|| Some("no earlier regression remains".into())),
        clause(&history.recovered, "regression", ["has recovered", "have recovered"]),
        clause(&history.drifting, "case", ["is drifting", "are drifting"]),
    ];
    format!("Over {}, {}.", counted(history.earlier, "earlier run"), listed(clauses.into_iter().flatten(), 3))
}
