//! A history's runs and what moved among them.

use serde::Serialize;

use super::List;
use super::findings::acceptance;
use crate::model::{Change, History, Settings, Standing};
use crate::words;

pub fn change(it: &Change) -> impl Serialize {
    object! { group: &it.group, name: &it.name, metric: &it.metric, run: &it.run, speedup: it.speedup }
}

pub fn standing<'a>(it: &'a Standing, settings: &'a Settings) -> impl Serialize {
    object! {
        #[serde(flatten)]
        case: change(&it.change),
        unit: &it.unit, before: it.before, now: it.now, recovered: &it.recovered,
        #[serde(flatten)]
        optional: it.accepted.map(|at| acceptance(&settings.accepted[at])),
    }
}

pub fn history<'a>(it: &'a History, settings: &'a Settings) -> impl Serialize {
    object! {
        sentence: words::history_sentence(it),
        runs: List(it.runs.iter().map(|it| object! {
            label: &it.label, date: &it.date, commit: &it.commit, digest: &it.digest, speedup: it.speedup, disturbed: it.disturbed,
        })),
        events: List(it.events.iter().map(|it| object! {
            run: &it.run, regressed: it.regressed, improved: it.improved, commits: &it.commits,
            spec_changes: &it.spec_changes, changes: &it.changes,
        })),
        alerts: List(it.alerts.iter().map(|it| object! {
            run: &it.run, regressed: it.regressed, improved: it.improved, commits: &it.commits, spec_changes: &it.spec_changes,
        })),
        recovered: List(it.recovered.iter().map(|it| standing(it, settings))),
        drifting: List(it.drifting.iter().map(|it| standing(it, settings))),
        noisiest: List(it.noisiest.iter().map(|it| object! {
            group: &it.group, name: &it.name, metric: &it.metric, deviation: it.deviation, detectable: it.detectable,
        })),
        groups: List(it.groups.iter().map(|it| object! { group: &it.group, title: &it.title, speedups: &it.speedups })),
    }
}
