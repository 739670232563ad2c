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
    /// As factors, like `factor`.
    pub interval: Option<String>,
    /// The same in words, like `change`.
    pub range: Option<String>,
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
            range: (mean.low.zip(mean.high).filter(|(low, high)| low < high))
                .map(|(low, high)| display::change_range(low, high, metric, unit)),
            provisional: mean.provisional,
            cases: display::counted(mean.cases, "case"),
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Tally {
    /// A verdict, or `lost`.
    pub tone: &'static str,
    pub label: String,
    pub number: usize,
    pub count: String,
    pub share: String,
}

impl Tally {
    pub fn new(tone: &'static str, label: impl Into<String>, number: usize, total: usize) -> Self {
        let share = match number as f64 / total.max(1) as f64 {
            share if share > 0.995 && share < 1.0 => ">99%".into(),
            share => display::percent(share),
        };
        Self { tone, label: label.into(), number, count: display::count(number), share }
    }
}

/// The counts and shares of the verdicts; the rarer ones only where they occur.
pub fn tallies(counts: &Counts, (gain, loss): (&'static str, &'static str)) -> Vec<Tally> {
    let kinds: [(&str, &str, &[Verdict], bool); 9] = [
        ("regressed", loss, &[Verdict::Regressed], true),
        ("suspect", "probably worse", &[Verdict::Suspect], false),
        ("improved", gain, &[Verdict::Improved], true),
        ("unchanged", "unchanged", &[Verdict::Unchanged], true),
        ("inconclusive", "no clear change", &[Verdict::Inconclusive], true),
        ("unjudged", "no known direction", &[Verdict::Unjudged], false),
        ("added", "new", &[Verdict::Added], false),
        ("skipped", "skipped", &[Verdict::Skipped], false),
        ("lost", "failed or missing", &[Verdict::Failed, Verdict::Removed], true),
    ];
    let tally = |(tone, label, verdicts, always): (_, &str, &[Verdict], bool)| {
        let number = counts.matching(|verdict| verdicts.contains(&verdict));
        (always || number > 0).then(|| Tally::new(tone, label, number, counts.total()))
    };
    kinds.into_iter().filter_map(tally).collect()
}
