//! The history's part of the report, gathered from every case.

use indexmap::IndexMap;

use super::events;
use super::method::gaps::present;
use super::panel::Panel;
use super::series::SeriesSet;
use super::standing::Subject;
use super::timeline::Timeline;
use crate::display::timestamp;
use crate::judge::acceptance;
use crate::judge::values::Column;
use crate::model::{
    Comparison, Correction, Group, GroupTrack, History, HistoryRun, Name, Noise, RunInfo, Settings,
};
use crate::order::Sort;
use crate::stats::location::geometric_mean;

/// How many of the noisiest cases are listed.
const NOISIEST: usize = 10;

/// The runs of a history, and what each case did in them.
pub struct Past<'a> {
    pub set: SeriesSet<'a>,
    pub timelines: Vec<Timeline>,
    pub noise: PastNoise,
}

/// What the panels show of the noise.
pub struct PastNoise {
    /// The noisiest series' positions, each with its deviation and the smallest slowdown that it would reveal.
    noisiest: Vec<(usize, f64, f64)>,
    /// By metric, whether each earlier run was disturbed.
    disturbed: IndexMap<Name, Vec<bool>>,
}

/// For the first `past` runs.
pub fn noise(panels: &[Panel], past: usize, settings: &Settings) -> PastNoise {
    let (mut ranked, mut disturbed) = (Vec::new(), IndexMap::<Name, Vec<bool>>::new());
    for Panel { members, method, .. } in panels {
        let noise = method.noise(past);
        // A change in one case alone bears the whole correction for the number of cases.
        let tests = if settings.correction == Correction::None { 1 } else { members.len() };
        ranked.extend(members.iter().enumerate().map(|(case, &(at, series))| {
            let margin = noise.margin(case, settings.alpha / tests as f64).max(series.threshold);
            (-noise.deviation(case), (at, noise.deviation(case), margin.exp().min(f64::MAX)))
        }));
        let runs = disturbed.entry(members[0].1.case.metric.clone()).or_insert(vec![false; past]);
        runs.iter_mut().enumerate().for_each(|(run, was)| *was |= method.was_disturbed(run));
    }
    PastNoise { noisiest: lowest_first(ranked).into_iter().take(NOISIEST).collect(), disturbed }
}

impl Past<'_> {
    pub fn summarise(
        &self,
        columns: &[Column],
        groups: &[Group],
        comparisons: &[Comparison],
        metric: &Name,
        settings: &Settings,
    ) -> History {
        let infos = Vec::from_iter(self.set.runs.iter().map(|it| &it.run.info));
        let newest = comparisons.first().filter(|_| self.set.past < self.set.runs.len());
        let subjects = self.subjects(&infos, columns, groups, newest);
        let (mut open, mut recovered, mut drifting, mut tracks) = (vec![], vec![], vec![], vec![]);
        for subject in &subjects {
            let (regressions, drift) = (subject.regressions(), subject.drift());
            tracks.extend(subject.track(&regressions, drift.as_ref()));
            let ranked = |standing| (-subject.worsening(&standing), acceptance::mark(standing, settings));
            open.extend(regressions.open.map(ranked));
            recovered.extend(regressions.recovered.into_iter().map(ranked));
            drifting.extend(drift.map(ranked));
        }
        tracks.order_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let [open, recovered, drifting] = [open, recovered, drifting].map(|ranked| {
            let mut standings = lowest_first(ranked);
            standings.order_by_key(|standing| standing.change.metric != *metric);
            standings
        });
        let (changes, events) = events::gather(&subjects, &self.set.runs);
        let leading: Vec<&Subject> = subjects.iter().filter(|it| it.series.case.metric == *metric).collect();
        let run = |(at, (run, speedup)): (usize, (&&RunInfo, Option<f64>))| HistoryRun {
            label: run.label.clone(),
            date: run.date.and_then(timestamp),
            commit: run.commit.clone(),
            digest: run.digest.clone(),
            speedup,
            disturbed: match at < self.set.past {
                true => self.noise.disturbed.get(metric).is_some_and(|runs| runs[at]),
                false => newest.is_some_and(|comparison| comparison.disturbance.is_some()),
            },
        };
        let noise = |&(at, deviation, detectable): &(usize, f64, f64)| {
            let (subject, case) = (&subjects[at], subjects[at].series.case);
            let [group, name, label, metric] =
                [&case.group, &case.name, &subject.label, &case.metric].map(Name::clone);
            Noise { group, name, label, group_at: subject.group_at, metric, deviation, detectable }
        };
        History {
            earlier: self.set.past,
            runs: infos.iter().zip(self.speedups(&leading)).enumerate().map(run).collect(),
            noisiest: self.noise.noisiest.iter().map(noise).collect(),
            groups: self.groups(&leading, groups),
            tracks: tracks.into_iter().map(|(_, track)| track).collect(),
            changes,
            open,
            events,
            alerts: newest.map(|it| events::alerts(it, &self.set.runs)).unwrap_or_default(),
            recovered,
            drifting,
        }
    }

    /// Each series, under the names that the rest of the report gives it.
    fn subjects<'r>(
        &'r self,
        runs: &'r [&RunInfo],
        columns: &[Column],
        groups: &[Group],
        newest: Option<&'r Comparison>,
    ) -> Vec<Subject<'r>> {
        let series = self.set.series.iter().zip(&self.timelines);
        let mut subjects = Vec::from_iter(series.map(|(series, timeline)| Subject {
            series,
            timeline,
            runs,
            label: Name::default(),
            group_at: 0,
            newest: None,
        }));
        for (group_at, row) in
            groups.iter().enumerate().flat_map(|(at, it)| it.rows.iter().map(move |row| (at, row)))
        {
            let number =
                columns.iter().zip(&row.in_run).find_map(|(column, at)| Some(column.numbers[(*at)?]));
            if let Some(&at) = number.and_then(|number| self.set.positions.get(&number)) {
                let newest = newest.and_then(|comparison| Some(&comparison.cases[row.in_comparison[0]?]));
                subjects[at] = Subject { label: row.label.clone(), group_at, newest, ..subjects[at] };
            }
        }
        subjects
    }

    fn groups(&self, leading: &[&Subject], groups: &[Group]) -> Vec<GroupTrack> {
        let mut members = IndexMap::<&Name, Vec<&Subject>>::new();
        leading
            .iter()
            .for_each(|subject| members.entry(&subject.series.case.group).or_default().push(subject));
        let track = |(group, members): (&Name, Vec<&Subject>)| GroupTrack {
            group: group.clone(),
            title: groups[members[0].group_at].title.clone(),
            speedups: self.speedups(&members),
        };
        members.into_iter().map(track).collect()
    }

    /// In each run, the geomean of the cases' speedups over the levels where they began.
    fn speedups(&self, subjects: &[&Subject]) -> Vec<Option<f64>> {
        let start = |subject: &&Subject| {
            let first = subject.series.centres.iter().position(|centre| centre.is_finite())?;
            Some(*subject.timeline.levels.get(first).unwrap_or(&subject.series.centres[first]))
        };
        let starts: Vec<Option<f64>> = subjects.iter().map(start).collect();
        let geomean = |run: usize| {
            let speedup =
                |(it, start): (&&Subject, &Option<f64>)| it.series.speedup((*start)?, it.series.centres[run]);
            let speedups = present(subjects.iter().zip(&starts).filter_map(speedup));
            (!speedups.is_empty()).then(|| geometric_mean(&speedups))
        };
        (0..self.set.runs.len()).map(geomean).collect()
    }
}

fn lowest_first<T>(mut ranked: Vec<(f64, T)>) -> Vec<T> {
    ranked.order_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, item)| item).collect()
}
