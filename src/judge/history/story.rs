//! Every case's levels through the history, in its own unit, by the method that suits its values.

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

use super::FEWEST_RUNS;
use super::course::Course;
use super::machine::Excuse;
use super::member::Member;
use super::panel::Panel;
use super::robust::present;
use super::series::{Series, SeriesSet};
use crate::judge::evidence::is_count_or_size;
use crate::model::{Settings, cell_values};
use crate::stats::change_points::Search;
use crate::stats::location::sorted;

/// The levels that one case has held.
#[derive(Clone, Debug, Default)]
pub struct Story {
    /// Its level in each run. Empty if it has too short a history.
    pub levels: Vec<f64>,
    /// The first run at each new level.
    pub steps: Vec<usize>,
    /// A calm run lies within this logarithm of its level.
    pub band: f64,
    /// The values that stand for it in the baseline; none if its last measurement does.
    pub baseline: Vec<f64>,
    /// It has no noise.
    pub exact: bool,
}

/// How a series is followed.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Too few earlier runs have it.
    Young,
    /// A count or size that holds still between its changes.
    Exact,
    /// Positive, with noise: nearly everything.
    Noisy,
    /// Often zero or negative, so that it has no logarithm.
    Signed,
}

impl Kind {
    fn of(series: &Series, past: usize) -> Self {
        let values = present(series.centres[..past].iter().copied());

        let positive = values.iter().filter(|&&value| value > 0.0).count();
        let ends_positive = values.last().is_some_and(|&value| value > 0.0);
        match values.len() {
            count if count < FEWEST_RUNS => Self::Young,
            _ if series.case.exact || (is_count_or_size(series.case, &values) && holds_still(&values)) => {
                Self::Exact
            }
            count if ends_positive && positive >= FEWEST_RUNS && 5 * positive >= 4 * count => Self::Noisy,
            _ => Self::Signed,
        }
    }
}

/// Whether values mostly repeat, and hardly ever flicker from one to another and back.
fn holds_still(values: &[f64]) -> bool {
    let levels: Vec<f64> = values.chunk_by(|a, b| a == b).map(|equal| equal[0]).collect();
    let flickers = levels.windows(3).filter(|three| three[0] == three[2]).count();
    2 * levels.len() <= values.len() + 1 && flickers <= 1 + values.len() / 20
}

/// One panel for each metric that has noisy cases. Each cell of a matrix has its own, as it has its own machine.
pub fn panels<'a>(set: &'a SeriesSet<'a>, settings: &Settings) -> Vec<Panel<'a>> {
    let mut metrics = IndexMap::<_, Vec<_>>::new();
    for (at, series) in set.series.iter().enumerate() {
        if Kind::of(series, set.past) == Kind::Noisy {
            let cell = cell_values(&series.case.key, &settings.matrix);
            metrics.entry((&series.case.metric, cell)).or_default().push((at, series));
        }
    }
    let cells = IndexSet::<_>::from_iter(metrics.keys().map(|(_, cell)| cell)).len();
    metrics.values().map(|series| Panel::learn(series, set.past, cells, settings)).collect()
}

/// The story of each series of the set, with the baseline taken at the run `anchor`.
pub fn stories(set: &SeriesSet, panels: &[Panel], anchor: usize, settings: &Settings) -> Vec<Story> {
    let story = |series: &Series| match Kind::of(series, set.past) {
        Kind::Exact => Story::exact(series, set.past, anchor),
        Kind::Signed => Story::signed(series, set.past, anchor, settings),
        Kind::Young | Kind::Noisy => Story::default(),
    };
    let mut stories: Vec<Story> = set.series.par_iter().map(story).collect();
    for panel in panels {
        for (case, member) in panel.members.iter().enumerate() {
            let band = panel.noise.prediction(case, 1.0, Excuse::default()).margin(settings.alpha);
            stories[member.at] = Story { band, ..Story::noisy(member, anchor) };
        }
    }
    stories
}

impl Story {
    fn noisy(member: &Member, anchor: usize) -> Self {
        Self::along(&member.course, &member.cleaned, anchor, |cost| member.series.value(cost))
    }

    fn signed(series: &Series, past: usize, anchor: usize, settings: &Settings) -> Self {
        // A power of two brings the values near 1, as logarithms are, and loses no digit of them.
        let largest =
            series.centres.iter().fold(f64::MIN_POSITIVE, |largest, centre| centre.abs().max(largest));
        let scale = largest.log2().floor().exp2();
        let centres: &[f64] = &series.centres.iter().map(|centre| centre / scale).collect::<Vec<_>>();
        // Where most values are zero their median spread is too, which would make outliers of the rest.
        let jumps: Vec<f64> =
            present(centres[..past].to_vec()).windows(2).map(|it| (it[1] - it[0]).abs()).collect();
        let typical = Some(sorted(&jumps)[(jumps.len() - 1) * 3 / 4] / 2.0);
        let search = Search { shortest: 2, smallest: 0.0, false_rate: settings.alpha / 10.0, typical };
        let (Some(mut course), Some(last)) = (Course::fit(centres, past, search), series.last_measured(past))
        else {
            return Self::default();
        };
        // An outlier in the last earlier run is a step if the candidate agrees with it.
        let errors = course.residuals(centres);
        let agrees = errors.get(past).is_some_and(|error| error / errors[last] > 0.5);
        if agrees && !course.stage(last).calm.contains(&last) {
            course.restep(centres, &[course.steps(), vec![last]].concat());
        }
        Self::along(&course, centres, anchor, |value| value * scale)
    }

    fn along(course: &Course, values: &[f64], anchor: usize, in_unit: impl Fn(f64) -> f64) -> Self {
        let stage = course.stage(anchor);
        // Each run is carried along any slope to the anchor, so that their centre is its level.
        let baseline =
            stage.calm.iter().map(|&run| in_unit(values[run] + (stage.at(anchor) - stage.at(run))));
        let levels = (0..values.len()).map(|run| in_unit(course.at(run))).collect();
        Self { levels, steps: course.steps(), baseline: baseline.collect(), ..Self::default() }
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
        Self { baseline: vec![levels[anchor]], levels, steps, band: 0.0, exact: true }
    }
}
