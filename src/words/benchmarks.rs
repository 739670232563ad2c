//! A comparison as readers count it: each benchmark once, whatever its metrics, in the gravest state of any.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::display::direction_words;
use crate::judge::{is_too_noisy, is_unproven};
use crate::model::{
    Comparison, Evidence, Finding, Findings, Presence, Reason, Settings, Standing, TIME, Verdict,
};
use crate::order::Sort;

/// Where a benchmark stands, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum State {
    Worse,
    ProbablyWorse,
    Failed,
    /// It regressed earlier in a history, and has not recovered.
    Open,
    /// The baseline measured it, and the candidate did not try.
    Missing,
    Drifting,
    Accepted,
    /// It has a new tail, takes no time, or looks much worse without proof.
    InDoubt,
    Better,
    /// A large slowdown could hide in it.
    TooNoisy,
    Steady,
    NoDirection,
    New,
    /// Both runs skipped it.
    Skipped,
}

/// One benchmark, by the metric that gives it its state.
#[derive(Clone, Copy)]
pub struct Benchmark<'a> {
    pub state: State,
    pub case: &'a Finding,
    /// What a history says of it, if that is what gives it its state.
    pub standing: Option<&'a Standing>,
}

/// A comparison's benchmarks by state, and in each state the largest change first.
#[derive(Default)]
pub struct Benchmarks<'a> {
    all: Vec<Benchmark<'a>>,
    comparison: Option<&'a Comparison>,
}

impl<'a> Benchmarks<'a> {
    /// In a matrix, each is where it fared worst, among the platforms that both runs have.
    pub fn of(comparison: &'a Comparison, findings: &'a Findings) -> Self {
        let all = Self::by_platform(comparison, findings);
        let Some(matrix) = &findings.matrix else { return all };
        let is_compared = |it: &Benchmark| {
            matrix.cell_of(it.case).presence == Presence::Compared || it.state == State::Failed
        };
        let mut seen = FxHashSet::default();
        all.only(|it| is_compared(it) && seen.insert(findings.benchmark(it.case)))
    }

    /// With each once for every cell of a matrix.
    pub fn by_platform(comparison: &'a Comparison, findings: &'a Findings) -> Self {
        let mut standings = FxHashMap::default();
        if let Some(history) = &findings.history {
            let drifting = history.drifting.iter().filter(|it| it.is_worse);
            let all = drifting
                .map(|it| (State::Drifting, it))
                .chain(history.open.iter().map(|it| (State::Open, it)));
            let all =
                all.map(|(state, it)| (if it.accepted.is_some() { State::Accepted } else { state }, it));
            standings.extend(all.map(|(state, it)| ((it.change.group_at, &it.change.name), (state, it))));
        }
        let benchmark = |case: &'a Finding| match (
            state(case, &findings.settings),
            standings.get(&(case.group_at, &case.name)),
        ) {
            (own, Some(&(state, standing))) if state < own => {
                Benchmark { state, case, standing: Some(standing) }
            }
            (state, _) => Benchmark { state, case, standing: None },
        };
        // A count that tripled matters less than a time that doubled, so the leading metric's unit comes first.
        let unit = findings.unit(&findings.metric);
        let order = |one: &Benchmark, other: &Benchmark| {
            let follows =
                |it: &Benchmark| findings.settings.lead.is_some() && it.case.metric != findings.metric;
            let class = |it: &Benchmark| (it.state, &*it.case.unit != unit, follows(it));
            class(one).cmp(&class(other)).then_with(|| other.distance().total_cmp(&one.distance()))
        };
        let (mut all, mut places) = (Vec::new(), FxHashMap::default());
        for new in comparison.cases.iter().map(benchmark) {
            let at = *places.entry((&new.case.group, &new.case.name)).or_insert(all.len());
            match all.get_mut(at) {
                Some(old) => *old = std::cmp::min_by(*old, new, order),
                None => all.push(new),
            }
        }
        all.order_by(order);
        Self { all, comparison: Some(comparison) }
    }

    pub fn all(&self) -> &[Benchmark<'a>] {
        &self.all
    }

    /// Those that are wanted, in the same order.
    pub fn only(&self, is_wanted: impl FnMut(&Benchmark<'a>) -> bool) -> Self {
        Self { all: self.all.iter().copied().filter(is_wanted).collect(), ..*self }
    }

    pub fn with(&self, state: State) -> &[Benchmark<'a>] {
        &self.all[self.all.partition_point(|it| it.state < state)
            ..self.all.partition_point(|it| it.state <= state)]
    }

    /// The words for a gain and a loss that suit all in a state.
    pub fn words(&self, state: State) -> (&'static str, &'static str) {
        let of_speed = direction_words(TIME, "s");
        let mut all = self.with(state).iter().map(|it| direction_words(&it.case.metric, &it.case.unit));
        all.find(|&words| words != of_speed).unwrap_or(of_speed)
    }

    /// Where those that are missing are missing from.
    pub fn absence(&self) -> &'static str {
        absence(self.comparison)
    }

    /// What to call those in a state: `slower`, `not yet fixed`.
    pub fn label(&self, state: State) -> String {
        let (gain, loss) = self.words(state);
        match state {
            State::Worse => loss.into(),
            State::ProbablyWorse => format!("probably {loss}"),
            State::Failed => "failed to run".into(),
            State::Open => "not yet fixed".into(),
            State::Missing => "missing".into(),
            State::Accepted => "accepted".into(),
            State::Drifting => "drifting".into(),
            State::InDoubt => "in doubt".into(),
            State::Better => gain.into(),
            State::TooNoisy if self.with(state).iter().all(|it| it.case.evidence == Evidence::None) => {
                "measured only once".into()
            }
            State::TooNoisy => "too noisy to tell".into(),
            State::Steady => "no clear change".into(),
            State::NoDirection => "no known direction".into(),
            State::New => "new".into(),
            State::Skipped => "skipped".into(),
        }
    }
}

impl<'a> Benchmark<'a> {
    /// How far it moved either way, as a logarithm.
    pub fn distance(&self) -> f64 {
        match self.standing {
            Some(standing) => standing.change.speedup.map_or(f64::INFINITY, |speedup| speedup.ln().abs()),
            None => self.case.distance(),
        }
    }

    /// Its values before and after the change that gives it its state.
    pub fn values(&self) -> [Option<f64>; 2] {
        self.standing.map_or([self.case.baseline, self.case.candidate], |it| [Some(it.before), Some(it.now)])
    }

    /// The label of the run of a history in which that change began.
    pub fn since(&self) -> Option<&'a str> {
        self.standing.map(|it| &*it.change.run).or(self.case.since.as_deref())
    }

    /// The position in the settings of the acceptance that covers it.
    pub fn accepted(&self) -> Option<usize> {
        self.standing.map_or(self.case.accepted, |it| it.accepted)
    }

    /// That change in words.
    pub fn change_text(&self) -> String {
        let [baseline, candidate] = self.values();
        let speedup = self.standing.map_or(self.case.speedup, |it| it.change.speedup);
        Finding { baseline, candidate, speedup, ..self.case.clone() }.change_text()
    }
}

impl State {
    /// The verdict whose colour it takes.
    pub fn tone(self) -> Verdict {
        match self {
            Self::Worse | Self::Open => Verdict::Regressed,
            Self::ProbablyWorse | Self::Drifting | Self::InDoubt => Verdict::Suspect,
            Self::Failed => Verdict::Failed,
            Self::Missing => Verdict::Removed,
            Self::Accepted | Self::Skipped => Verdict::Skipped,
            Self::Better => Verdict::Improved,
            Self::TooNoisy => Verdict::Inconclusive,
            Self::Steady => Verdict::Unchanged,
            Self::NoDirection => Verdict::Unjudged,
            Self::New => Verdict::Added,
        }
    }
}

fn state(case: &Finding, settings: &Settings) -> State {
    match case.verdict {
        _ if case.accepted.is_some() => State::Accepted,
        _ if matches!(case.reason, Some(Reason::Tail { .. } | Reason::ZeroTime)) => State::InDoubt,
        _ if is_unproven(case, settings) => State::InDoubt,
        _ if is_too_noisy(case) => State::TooNoisy,
        Verdict::Regressed => State::Worse,
        Verdict::Suspect => State::ProbablyWorse,
        Verdict::Failed => State::Failed,
        Verdict::Improved => State::Better,
        Verdict::Unchanged | Verdict::Inconclusive => State::Steady,
        Verdict::Unjudged => State::NoDirection,
        Verdict::Added => State::New,
        Verdict::Skipped if case.baseline.is_none() => State::Skipped,
        Verdict::Removed | Verdict::Skipped => State::Missing,
    }
}

/// A benchmark counts as missing even if only one of its metrics is.
pub fn absence(comparison: Option<&Comparison>) -> &'static str {
    let cases = || comparison.into_iter().flat_map(|it| &it.cases);
    let removed = cases().filter(|case| case.verdict == Verdict::Removed);
    let removed = FxHashSet::from_iter(removed.map(|case| [&case.group, &case.name]));
    let paired = cases().filter(|case| case.is_paired()).map(|case| [&case.group, &case.name]);
    match FxHashSet::from_iter(paired.filter(|benchmark| removed.contains(benchmark))).len() {
        0 => "missing from the new run",
        partly if partly == removed.len() => "missing from the new run in some metric",
        _ => "wholly or partly missing from the new run",
    }
}
