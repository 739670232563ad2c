//! A geometric mean and the counts of verdicts, in words.

use serde::Serialize;

use super::table::name;
use crate::display;
use crate::model::{Counts, Geomean, Verdict};

#[derive(Clone, Serialize)]
pub struct Mean {
    pub metric: String,
    pub speedup: f64,
    pub factor: String,
    pub change: String,
    /// The last word of `change`.
    pub direction: &'static str,
    pub interval: Option<String>,
    pub provisional: bool,
    pub cases: String,
}

impl Mean {
    pub fn of(mean: &Geomean, metric: &str, unit: &str) -> Self {
        let (gain, loss) = display::direction_words(metric, unit);
        Self {
            metric: name(metric),
            speedup: mean.speedup,
            factor: mean.factor_text(),
            change: display::change(mean.speedup, metric, unit),
            direction: if mean.speedup > 1.0 { gain } else { loss },
            interval: mean.interval_text(),
            provisional: mean.provisional,
            cases: display::counted(mean.cases, "case"),
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Tally {
    /// A verdict, or `lost`.
    pub tone: &'static str,
    pub label: &'static str,
    pub number: usize,
    pub count: String,
    pub share: String,
}

/// The counts and shares of the verdicts; the rarer ones only where they occur.
pub fn tallies(counts: &Counts, (gain, loss): (&'static str, &'static str)) -> Vec<Tally> {
    let kinds: [(&str, &str, &[Verdict], bool); 9] = [
        ("regressed", loss, &[Verdict::Regressed], true),
        ("suspect", "suspect", &[Verdict::Suspect], false),
        ("improved", gain, &[Verdict::Improved], true),
        ("unchanged", "unchanged", &[Verdict::Unchanged], true),
        ("inconclusive", "inconclusive", &[Verdict::Inconclusive], true),
        ("unjudged", "unjudged", &[Verdict::Unjudged], false),
        ("added", "new", &[Verdict::Added], false),
        ("skipped", "skipped", &[Verdict::Skipped], false),
        ("lost", "lost", &[Verdict::Failed, Verdict::Removed], true),
    ];
    let tally = |(tone, label, verdicts, always): (_, _, &[Verdict], bool)| {
        let number = counts.matching(|verdict| verdicts.contains(&verdict));
        let share = match number as f64 / counts.total().max(1) as f64 {
            share if share > 0.995 && share < 1.0 => ">99%".into(),
            share => display::percent(share),
        };
        (always || number > 0).then(|| Tally { tone, label, number, count: display::count(number), share })
    };
    kinds.into_iter().filter_map(tally).collect()
}
