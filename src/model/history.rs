//! What a history of runs shows beyond tonight's verdicts.

use super::Name;

/// A lasting move in a case's level.
#[derive(Clone, Debug)]
pub struct Change {
    pub group: Name,
    pub name: Name,
    /// Short, and unique in its group.
    pub label: Name,
    /// Its group's position in [`super::Findings::groups`].
    pub group_at: usize,
    pub metric: Name,
    /// The label of the first run at the new level.
    pub run: String,
    pub speedup: Option<f64>,
}

/// Where a case stands now against an earlier level.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The case, the run where it left that level, and the speedup from `before` to `now`.
    pub change: Change,
    pub unit: Name,
    pub before: f64,
    pub now: f64,
    /// The case has a direction, and `now` is the worse of the two.
    pub is_worse: bool,
    /// The label of the run in which it came back, if it has.
    pub recovered: Option<String>,
    /// The position in the settings of the acceptance that covers all that it has lost.
    pub accepted: Option<usize>,
}

impl Standing {
    /// Whether it is worse than it was, and nobody has accepted that.
    pub fn is_unsettled(&self) -> bool {
        self.accepted.is_none() && self.is_worse
    }
}

/// The runs of a history and what moved among them.
#[derive(Clone, Debug)]
pub struct History {
    /// How many runs are earlier than the one that is judged.
    pub earlier: usize,
    /// The change points, newest first.
    pub changes: Vec<Change>,
    /// Earlier regressions that have not come back: the leading metric first, then worst first.
    pub open: Vec<Standing>,
    /// Oldest first.
    pub runs: Vec<HistoryRun>,
    /// Newest first.
    pub events: Vec<Event>,
    /// What the newest run has proven, by the run in which it began. Their `changes` are empty.
    pub alerts: Vec<Event>,
    /// Earlier regressions that have come back.
    pub recovered: Vec<Standing>,
    /// Cases that have crept by more than the threshold with no step, worst first.
    pub drifting: Vec<Standing>,
    /// The noisiest cases, noisiest first.
    pub noisiest: Vec<Noise>,
    /// The rows of the heat map.
    pub groups: Vec<GroupTrack>,
    /// The changed cases: tonight's regressions, then the open ones, then the rest, each worst first.
    pub tracks: Vec<Track>,
}

/// One run of a history.
#[derive(Clone, Debug)]
pub struct HistoryRun {
    pub label: String,
    /// RFC 3339, in UTC.
    pub date: Option<String>,
    pub commit: Option<String>,
    pub digest: String,
    /// The suite's geometric-mean speedup over its level at the start of the history.
    pub speedup: Option<f64>,
    /// The machine, not the code, moved this run.
    pub disturbed: bool,
}

/// The change points that begin in one run.
#[derive(Clone, Debug, Default)]
pub struct Event {
    pub run: String,
    pub regressed: usize,
    pub improved: usize,
    /// Such as `1a2b3c4..5d6e7f8`.
    pub commits: Option<String>,
    /// Such as `driver 6.2.4 → 6.3.0`.
    pub spec_changes: Vec<String>,
    /// Positions in [`History::changes`], worst first.
    pub changes: Vec<usize>,
}

/// How much a case moves when nothing changes.
#[derive(Clone, Debug)]
pub struct Noise {
    pub group: Name,
    pub name: Name,
    pub label: Name,
    pub group_at: usize,
    pub metric: Name,
    /// The deviation from run to run, as a fraction.
    pub deviation: f64,
    /// The smallest slowdown that one run would reveal, as a factor above 1.
    pub detectable: f64,
}

/// A group's geometric-mean speedup in each run, over its level at the start of the history.
#[derive(Clone, Debug)]
pub struct GroupTrack {
    pub group: Name,
    pub title: String,
    pub speedups: Vec<Option<f64>>,
}

/// One case through the history.
#[derive(Clone, Debug)]
pub struct Track {
    pub label: Name,
    pub group_at: usize,
    pub unit: Name,
    /// Such as `31% slower since 2026-11-14`.
    pub finding: String,
    /// The case is worse now than it was.
    pub worse: bool,
    /// Its centre in each of [`History::runs`].
    pub values: Vec<Option<f64>>,
    /// In order. Each but the first begins at a change point.
    pub levels: Vec<Level>,
}

/// A stretch of runs at one level, with the band in which a run of that stretch is expected.
#[derive(Clone, Debug)]
pub struct Level {
    pub runs: std::ops::Range<usize>,
    pub center: f64,
    pub low: f64,
    pub high: f64,
}
