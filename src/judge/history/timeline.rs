//! Every case's levels through the history, in its own unit, by the method that suits its values.

use super::method::gaps::present;
use super::method::{MOST_PEERS, Method, Rules, Segments, WINDOW};
use super::panel::Panel;
use super::series::{Kind, Series, SeriesSet};
use crate::model::Settings;
use crate::parallel;
use crate::stats::location::mean;

/// The levels that one case has held.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// Its level in each run. Empty if it has too short a history.
    pub levels: Vec<f64>,
    /// The first run at each new level.
    pub steps: Vec<usize>,
    /// The run from which it has crept along a slope.
    pub drift: Option<usize>,
    /// A calm run lies within this logarithm of its level.
    pub band: f64,
    /// The values that stand for it in the baseline; none if its last measurement does.
    pub baseline: Vec<f64>,
}

/// The timeline of each series of the set, with the baseline taken at the run `anchor`.
pub fn timelines(set: &SeriesSet, panels: &[Panel], anchor: usize, settings: &Settings) -> Vec<Timeline> {
    let past = set.past;
    let timeline = |series: &Series| match series.kind {
        Kind::Exact => Timeline::exact(series, past, anchor),
        Kind::Signed => Timeline::signed(series, past, anchor, settings),
        Kind::Young | Kind::Noisy => Timeline::default(),
    };
    let mut timelines: Vec<Timeline> = parallel::map(&set.series, timeline);
    for panel in panels {
        let noise = panel.method.noise(past);
        for (case, (segments, &(at, series))) in
            panel.method.all_segments(past).into_iter().zip(&panel.members).enumerate()
        {
            // The baseline is what was expected of tonight's machine, spread as the last runs were about theirs.
            let tonight = series.centres.get(past).zip(panel.last.cases[case]);
            let now = segments.levels[past - 1];
            let expected = tonight.map_or(now, |(&centre, moved)| series.cost(centre) - moved.total);
            let mut errors = present(panel.method.errors(case, past).into_iter().rev());
            errors.resize(errors.len().clamp(1, MOST_PEERS), 0.0);
            let centre = expected + segments.levels[anchor] - now - mean(&errors);
            timelines[at] = Timeline {
                band: noise.margin(case, settings.alpha),
                baseline: errors.iter().map(|error| series.value(centre + error)).collect(),
                ..Timeline::along(segments, |cost| series.value(cost))
            };
        }
    }
    timelines
}

impl Timeline {
    fn along(Segments { levels, steps, drift }: Segments, in_unit: impl Fn(f64) -> f64) -> Self {
        Self { levels: levels.into_iter().map(in_unit).collect(), steps, drift, ..Self::default() }
    }

    /// It is followed alone, without logarithms. The runs at its level are its replicates.
    fn signed(series: &Series, past: usize, anchor: usize, settings: &Settings) -> Self {
        // A power of two brings the values near 1, as logarithms are, and loses no digit of them.
        let largest =
            series.centres.iter().fold(f64::MIN_POSITIVE, |largest, centre| centre.abs().max(largest));
        let scale = series.sign() * largest.log2().floor().exp2();
        let rules = Rules {
            thresholds: vec![f64::EPSILON; 2],
            roundings: vec![0.0],
            alpha: settings.alpha,
            correction: settings.correction,
            panels: 1,
        };
        let mut method = Method::new(rules);
        for centre in &series.centres {
            method.learn(&[centre / scale], None);
        }
        let timeline = Self::along(method.all_segments(past).remove(0), |cost| cost * scale);
        let start = timeline.steps.iter().rfind(|&&step| step <= anchor).map_or(0, |&step| step);
        let mut baseline = present(series.centres[start..=anchor].iter().copied());
        baseline.drain(..baseline.len().saturating_sub(WINDOW));
        Self { baseline, ..timeline }
    }

    /// Every value is a level, but for one that the next run takes back.
    fn exact(series: &Series, past: usize, anchor: usize) -> Self {
        let centres = &series.centres;
        let mut level = present(centres.iter().copied())[0];
        let (mut levels, mut steps) = (Vec::new(), Vec::new());
        for (run, &value) in centres.iter().enumerate() {
            let next = || centres[run + 1..].iter().find(|next| next.is_finite());
            if run < past && value.is_finite() && value != level && next() != Some(&level) {
                if series.worsening(level, value).abs() >= series.threshold {
                    steps.push(run);
                }
                level = value;
            }
            levels.push(level);
        }
        // Changes too small to be steps may add up.
        let first = centres.iter().position(|centre| centre.is_finite());
        let drift = steps.last().copied().or(first);
        Self { baseline: vec![levels[anchor]], levels, steps, drift, band: 0.0 }
    }

    /// The steps for the worse that have not been made good, and those that have, each with the run that did so.
    ///
    /// A regression has recovered once a later step, or the `newest` value, is within the noise of where it was.
    pub fn regressions(&self, series: &Series, newest: Option<f64>) -> (Vec<usize>, Vec<(usize, usize)>) {
        let (levels, mut open, mut recovered) = (&self.levels, Vec::<usize>::new(), Vec::new());
        let newest = newest.zip(levels.len().checked_sub(1)).map(|(value, run)| (run, value));
        let is_back = |start: usize, level: f64| {
            series.worsening(levels[start - 1], level) <= self.band.max(series.threshold)
        };
        let steps = self.steps.iter().map(|&run| (run, levels[run])).chain(newest);
        for (run, level) in steps.filter(|_| series.case.better.is_some()) {
            if series.worsening(levels[run - 1], level) > 0.0 {
                open.push(run);
            } else if let Some(first) = open.iter().position(|&start| is_back(start, level)) {
                recovered.push((open[first], run));
                open.truncate(first);
            }
        }
        // It may also have crept back.
        open.retain(|&start| {
            series.worsening(levels[start - 1], levels[levels.len() - 1]) >= series.threshold
        });
        (open, recovered)
    }

    /// The cost of its level's move from one run to another; zero if it has no levels.
    pub fn worsening(&self, series: &Series, [from, to]: [usize; 2]) -> f64 {
        self.levels.get(from).zip(self.levels.get(to)).map_or(0.0, |(&from, &to)| series.worsening(from, to))
    }

    /// How much worse it is in a run than before its open regression or its drift, as a cost.
    pub fn earlier_loss(&self, series: &Series, run: usize) -> f64 {
        let start = self.regressions(series, None).0.first().map(|step| step - 1).or(self.drift);
        start.map_or(0.0, |start| self.worsening(series, [start.min(run), run]).max(0.0))
    }
}
