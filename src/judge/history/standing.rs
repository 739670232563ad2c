//! What one case's timeline comes to: its changes, and whether it is still worse than it was.

use super::series::Series;
use super::timeline::Timeline;
use crate::display;
use crate::model::{Change, Finding, Level, Name, RunInfo, Standing, Track, Verdict};

/// One case with all that the report knows of it.
pub struct Subject<'a> {
    pub series: &'a Series<'a>,
    pub timeline: &'a Timeline,
    pub runs: &'a [&'a RunInfo],
    /// Short, and unique in its group.
    pub label: Name,
    pub group_at: usize,
    /// Its verdict, where the history's newest run is the candidate.
    pub newest: Option<&'a Finding>,
}

/// The regressions in a timeline.
#[derive(Default)]
pub struct Regressions {
    /// From the first step that has not been made good.
    pub open: Option<Standing>,
    pub recovered: Vec<Standing>,
}

impl Subject<'_> {
    /// Each step with its run and its cost.
    pub fn changes(&self) -> impl Iterator<Item = (usize, f64, Change)> {
        self.timeline.steps.iter().map(|&run| {
            let (before, after) = (self.timeline.levels[run - 1], self.timeline.levels[run]);
            (run, self.series.worsening(before, after), self.change(run, before, after))
        })
    }

    pub fn regressions(&self) -> Regressions {
        let levels = &self.timeline.levels;
        let improved = self.newest.filter(|case| case.verdict == Verdict::Improved);
        let (open, recovered) =
            self.timeline.regressions(self.series, improved.and_then(|case| case.candidate));
        let recovered = recovered.into_iter().map(|(start, end)| Standing {
            recovered: Some(self.runs[end].label.clone()),
            ..self.standing(start, levels[start - 1], levels[end - 1])
        });
        let open = open.first().map(|&run| self.standing(run, levels[run - 1], levels[levels.len() - 1]));
        Regressions { open, recovered: recovered.collect() }
    }

    /// How far it has crept, if that matters.
    pub fn drift(&self) -> Option<Standing> {
        let start = self.timeline.drift?;
        let (&before, &now) = self.timeline.levels.get(start).zip(self.timeline.levels.last())?;
        let matters = before != now && self.series.worsening(before, now).abs() >= self.series.threshold;
        matters.then(|| self.standing(start, before, now))
    }

    /// The cost of a standing's move.
    pub fn worsening(&self, standing: &Standing) -> f64 {
        self.series.worsening(standing.before, standing.now)
    }

    /// Its figure's data and the rank of that figure, if it has changed at all.
    pub fn track(&self, regressions: &Regressions, drift: Option<&Standing>) -> Option<((u8, f64), Track)> {
        let moves = [Verdict::Regressed, Verdict::Suspect, Verdict::Improved];
        let newest =
            self.newest.filter(|case| moves.contains(&case.verdict) && !self.timeline.levels.is_empty());
        let began =
            |case: &Finding| self.runs.iter().rposition(|run| Some(&*run.label) == case.since.as_deref());
        let newest =
            newest.and_then(|case| Some(self.standing(began(case)?, case.baseline?, case.candidate?)));
        let is_tonight =
            newest.as_ref().is_some_and(|it| it.change.run == self.runs[self.runs.len() - 1].label);
        let when = if is_tonight { "in" } else { "since" };
        let step = self.timeline.steps.last();
        let step =
            step.map(|&run| self.standing(run, self.timeline.levels[run - 1], self.timeline.levels[run]));
        let findings = [
            (0, newest.as_ref().filter(|newest| self.worsening(newest) > 0.0), when),
            (1, regressions.open.as_ref(), "since"),
            (2, drift, "by drift since"),
            (3, regressions.recovered.last(), "from"),
            (4, newest.as_ref(), when),
            (4, step.as_ref(), "since"),
        ];
        let (rank, standing, word) =
            findings.into_iter().find_map(|(rank, it, word)| Some((rank, it?, word)))?;
        let mut finding = format!("{} {word} {}", self.in_words(standing), standing.change.run);
        finding.extend(standing.recovered.iter().map(|run| format!(", recovered in {run}")));
        let worsening = self.worsening(standing);
        let track = Track {
            label: self.label.clone(),
            group_at: self.group_at,
            unit: self.series.case.unit.clone(),
            finding,
            worse: worsening > 0.0 && standing.recovered.is_none() && self.series.case.better.is_some(),
            values: self.series.centres.iter().map(|&centre| centre.is_finite().then_some(centre)).collect(),
            levels: self.levels(),
        };
        Some(((rank, -worsening), track))
    }

    fn in_words(&self, standing: &Standing) -> String {
        let case = self.series.case;
        match standing.change.speedup.filter(|_| case.better.is_some()) {
            Some(speedup) => display::change(speedup, &case.metric, &case.unit),
            None => {
                let [before, now] = [standing.before, standing.now].map(|it| display::value(it, &case.unit));
                format!("From {before} to {now}")
            }
        }
    }

    /// A drifting case is shown against the level where it began, so that it is seen to leave the band.
    fn levels(&self) -> Vec<Level> {
        let Timeline { levels, steps, band, .. } = self.timeline;
        let first = self.series.centres.iter().position(|centre| centre.is_finite()).unwrap_or(0);
        let starts = [first].into_iter().chain(steps.iter().copied());
        let level = |(start, &end): (usize, &usize)| {
            let center = levels[start];
            Level { runs: start..end, center, low: center / band.exp(), high: center * band.exp() }
        };
        starts.zip(steps.iter().chain([&levels.len()])).map(level).collect()
    }

    fn standing(&self, run: usize, before: f64, now: f64) -> Standing {
        let unit = self.series.case.unit.clone();
        let is_worse = self.series.case.better.is_some() && self.series.worsening(before, now) > 0.0;
        Standing {
            change: self.change(run, before, now),
            unit,
            before,
            now,
            is_worse,
            recovered: None,
            accepted: None,
        }
    }

    fn change(&self, run: usize, before: f64, after: f64) -> Change {
        let case = self.series.case;
        Change {
            group: case.group.clone(),
            name: case.name.clone(),
            label: self.label.clone(),
            group_at: self.group_at,
            metric: case.metric.clone(),
            run: self.runs[run].label.clone(),
            speedup: self.series.speedup(before, after),
        }
    }
}
