//! The history's part of the report, gathered from every case.

use indexmap::IndexMap;

use super::machine::Excuse;
use super::panel::Panel;
use super::robust::present;
use super::standing::Subject;
use super::story::Story;
use super::table::Table;
use super::{events, notices};
use crate::model::display::timestamp;
use crate::model::{Correction, GroupTrack, History, HistoryRun, Name, Noise, Report, Run, Settings};
use crate::stats::location::geometric_mean;

/// How many of the noisiest cases are listed.
const NOISIEST: usize = 10;

/// All that was learned from a history.
pub struct Learned<'a> {
    /// Oldest first.
    pub runs: &'a [&'a Run],
    pub table: &'a Table<'a>,
    pub panels: &'a [Panel<'a>],
    pub stories: &'a [Story],
}

impl Learned<'_> {
    /// Fills in `changes`, `open` and `history`. `newest_disturbed` says what became of a candidate
    /// that is the history's newest run.
    pub fn add_to(&self, report: &mut Report, newest_disturbed: bool) {
        let subjects = self.subjects(report);
        let (mut open, mut recovered, mut drifting, mut tracks) = (vec![], vec![], vec![], vec![]);
        for subject in &subjects {
            let (regressions, drift) = (subject.regressions(), subject.drift());
            tracks.extend(subject.track(&regressions, drift.as_ref()));
            let ranked = |standing| (-subject.worsening(&standing), standing);
            open.extend(regressions.open.map(ranked));
            recovered.extend(regressions.recovered.into_iter().map(ranked));
            drifting.extend(drift.map(ranked));
        }
        tracks.sort_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let [open, recovered, drifting] = [open, recovered, drifting].map(|ranked| {
            let mut standings = lowest_first(ranked);
            standings.sort_by_key(|standing| standing.change.metric != report.metric);
            standings
        });
        let (changes, events) = events::gather(&subjects, self.runs);
        let leading: Vec<&Subject> =
            subjects.iter().filter(|it| it.series.case.metric == report.metric).collect();
        let history = History {
            sentence: notices::sentence(self.table.past, &open, &recovered, &drifting),
            runs: self.summaries(&leading, &report.metric, newest_disturbed),
            events,
            recovered,
            drifting,
            noisiest: self.noisiest(&subjects, &report.settings),
            groups: self.groups(&leading),
            tracks: tracks.into_iter().map(|(_, track)| track).collect(),
        };
        (report.changes, report.open, report.history) = (changes, open, Some(history));
    }

    /// Each series of the table, under the names that the rest of the report gives it.
    fn subjects<'r>(&'r self, report: &'r Report) -> Vec<Subject<'r>> {
        let series = self.table.series.iter().zip(self.stories);
        let mut subjects: Vec<Subject> = series
            .map(|(series, story)| {
                let case = series.case;
                let label = case.label.clone().unwrap_or_else(|| case.name.clone());
                Subject { series, story, runs: self.runs, label, group_title: &case.group, newest: None }
            })
            .collect();
        let judges_newest = self.table.past < self.runs.len();
        for (group, row) in
            report.groups.iter().flat_map(|group| group.rows.iter().map(move |row| (group, row)))
        {
            let case = (0..report.runs.len()).rev().find_map(|run| report.summary(row, run));
            if let Some(at) = case.and_then(|case| self.table.find(&case.group, &case.name, &case.metric)) {
                let subject = &mut subjects[at];
                (subject.label, subject.group_title) = (row.label.clone(), &group.title);
                subject.newest = judges_newest.then(|| report.compared(row, 0)).flatten();
            }
        }
        subjects
    }

    fn summaries(&self, leading: &[&Subject], metric: &Name, newest_disturbed: bool) -> Vec<HistoryRun> {
        let has_metric = |panel: &&Panel| panel.members.iter().any(|it| it.series.case.metric == *metric);
        let machine = self.panels.iter().find(has_metric).map(|panel| &panel.machine);
        let summary = |(at, (run, speedup)): (usize, (&&Run, Option<f64>))| HistoryRun {
            label: run.label.clone(),
            date: run.date.and_then(timestamp),
            commit: run.commit.clone(),
            digest: run.digest.clone(),
            speedup,
            disturbed: if at < self.table.past {
                machine.is_some_and(|machine| machine.is_disturbed(machine.suite.moves[at]))
            } else {
                newest_disturbed
            },
        };
        self.runs.iter().zip(self.speedups(leading)).enumerate().map(summary).collect()
    }

    fn groups(&self, leading: &[&Subject]) -> Vec<GroupTrack> {
        let mut groups = IndexMap::<&Name, Vec<&Subject>>::new();
        leading
            .iter()
            .for_each(|subject| groups.entry(&subject.series.case.group).or_default().push(subject));
        let track = |(group, members): (&Name, Vec<&Subject>)| GroupTrack {
            group: group.clone(),
            title: members[0].group_title.into(),
            speedups: self.speedups(&members),
        };
        groups.into_iter().map(track).collect()
    }

    /// In each run, the geomean of the cases' speedups over the levels where they began.
    fn speedups(&self, subjects: &[&Subject]) -> Vec<Option<f64>> {
        let start = |subject: &&Subject| {
            let first = subject.series.centres.iter().position(|centre| centre.is_finite())?;
            Some(*subject.story.levels.get(first).unwrap_or(&subject.series.centres[first]))
        };
        let starts: Vec<Option<f64>> = subjects.iter().map(start).collect();
        let geomean = |run: usize| {
            let speedup =
                |(it, start): (&&Subject, &Option<f64>)| it.series.speedup((*start)?, it.series.centres[run]);
            let speedups = present(subjects.iter().zip(&starts).filter_map(speedup));
            (!speedups.is_empty()).then(|| geometric_mean(&speedups))
        };
        (0..self.runs.len()).map(geomean).collect()
    }

    fn noisiest(&self, subjects: &[Subject], settings: &Settings) -> Vec<Noise> {
        let cases =
            self.panels.iter().flat_map(|panel| (0..panel.members.len()).map(move |case| (panel, case)));
        let ranked = cases.map(|(panel, case)| (-panel.noise.deviation(case), (panel, case)));
        let noise = |(panel, case): (&Panel, usize)| {
            let member = &panel.members[case];
            let (subject, series) = (&subjects[member.at], member.series);
            // A change in this case alone bears the whole correction for the number of cases.
            let tests = if settings.correction == Correction::None { 1 } else { panel.members.len() };
            let variance = 1.0 + member.course.stage(panel.past).leverage();
            let prediction = panel.noise.prediction(case, variance, Excuse::default());
            Noise {
                group: series.case.group.clone(),
                name: series.case.name.clone(),
                label: subject.label.clone(),
                group_title: subject.group_title.into(),
                metric: series.case.metric.clone(),
                deviation: panel.noise.deviation(case),
                detectable: prediction
                    .margin(settings.alpha / tests as f64)
                    .max(series.threshold)
                    .exp()
                    .min(f64::MAX),
            }
        };
        lowest_first(ranked.collect()).into_iter().take(NOISIEST).map(noise).collect()
    }
}

fn lowest_first<T>(mut ranked: Vec<(f64, T)>) -> Vec<T> {
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, item)| item).collect()
}
