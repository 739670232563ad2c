//! A candidate's moves, weighed against a panel's noise.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::machine::{Excuse, Machine};
use super::marks::Departure;
use super::member::Member;
use super::noise::Prediction;
use super::panel::Panel;
use super::robust::LOUD;
use super::suite::median_move;
use crate::judge::evidence::TestResult;
use crate::judge::values::center;
use crate::model::{Evidence, Measurement, Method, Settings, Uncertainty};
use crate::stats::correction::corrected;
use crate::stats::interval::Interval;

/// Fewer disturbed cases are only spikes, and do not make a disturbed run.
pub const FEWEST_DISTURBED: usize = 3;

/// What the history makes of one case's move.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// Of the logarithm of candidate / baseline.
    pub interval: Interval,
    pub p: f64,
    /// A disturbance accounts for the move.
    pub explained: bool,
    /// The variance of the move, in units of one run's.
    pub variance: f64,
}

/// What the history makes of one candidate, for one metric.
pub struct PanelAssessment {
    /// For each member of the panel; `None` where there is no move to weigh.
    pub cases: Vec<Option<Assessment>>,
    pub suite: SuiteMove,
}

/// What the history makes of one candidate.
pub struct Assessed {
    /// By the cases' numbers.
    pub tests: FxHashMap<usize, TestResult>,
    /// What the suite did in each metric, with a case of that metric.
    pub suites: Vec<(Measurement, SuiteMove)>,
}

impl Assessed {
    pub fn of(panels: &[Panel], assess: impl Fn(&Panel) -> PanelAssessment) -> Self {
        let mut all = Self { tests: FxHashMap::default(), suites: Vec::new() };
        for panel in panels {
            let PanelAssessment { cases, suite } = assess(panel);
            all.suites.extend(panel.members.first().map(|member| (member.series.case.clone(), suite)));
            for (member, case) in panel.members.iter().zip(cases) {
                all.tests.extend(case.map(|case| (member.series.number, case.as_test(member, panel.past))));
            }
        }
        all
    }
}

impl Assessment {
    /// Its uncertainty has every earlier run's error, disturbances included.
    fn as_test(&self, member: &Member, past: usize) -> TestResult {
        let errors = member.course.residuals(&member.costs[..past]);
        let runs = errors.iter().filter(|error| error.is_finite()).count();
        let freedom = runs.saturating_sub(member.course.parameters()).max(1) as f64;
        let weight = member.series.sign() * (self.variance / freedom).sqrt();
        let parts = errors.iter().rev().map(|error| if error.is_finite() { weight * error } else { 0.0 });
        TestResult {
            interval: Some(self.interval),
            p: Some(self.p),
            evidence: Evidence::History,
            test: Some(Method::Prediction),
            uncertainty: Uncertainty::Shared { baseline: parts.collect(), candidate: Vec::new() },
            is_disturbed: self.explained,
        }
    }
}

/// What the median case did, with its cost.
#[derive(Clone, Copy, Debug)]
pub enum SuiteMove {
    Calm,
    /// As the machine has moved before and recovered.
    Disturbed(f64),
    /// Further than ever before.
    Unprecedented(f64),
}

impl SuiteMove {
    fn of(moved: f64, machine: &Machine) -> Self {
        match moved {
            _ if machine.is_disturbed(moved) => Self::Disturbed(moved),
            _ if machine.is_unprecedented(moved) => Self::Unprecedented(moved),
            _ => Self::Calm,
        }
    }
}

impl Panel<'_> {
    /// The newest run against the levels in the run at `anchor`.
    pub fn assess_newest(&self, anchor: usize, settings: &Settings) -> PanelAssessment {
        let (now, members) = (self.past, &self.members);
        let moves: Vec<f64> =
            members.iter().map(|member| member.costs[now] - member.course.at(now)).collect();
        let slack = members.iter().map(|member| member.slack[now]).collect();
        let departure = Departure { suite: median_move(moves.iter().copied()), moves, slack };
        let repeated: Vec<bool> = (0..members.len()).map(|case| self.repeats(case, &departure)).collect();
        let excuses = self.machine.excuses(&departure, &repeated);

        let assess = |(case, member): (usize, &Member)| {
            let (then, excuse) = (member.course.at(anchor), excuses[case]);
            let (moved, leverage) = (member.costs[now] - then, member.course.stage(anchor).leverage());
            let prediction = self.noise.prediction(case, 1.0 + leverage, excuse).confirmed_if(repeated[case]);
            let by_itself = assessment(member, moved, excuse, &prediction, settings)?;

            // Where the level has moved since the anchor, every run at the new level is evidence.
            let lasting = member.course.at(now) - then;
            if lasting == 0.0 || (moved - excuse.amount) / lasting <= 0.5 {
                return Some(by_itself);
            }
            let passing = Excuse { amount: moved - lasting, unrest: 0.0, unprecedented: true };
            let prediction =
                self.noise.prediction(case, leverage + member.course.stage(now).leverage(), passing);
            let by_level = assessment(member, moved, passing, &prediction, settings)?;
            Some(if by_level.p < by_itself.p {
                Assessment { variance: by_itself.variance, ..by_level }
            } else {
                by_itself
            })
        };
        let mut cases: Vec<_> = members.par_iter().enumerate().map(assess).collect();
        blame_machine(&mut cases, &departure, &excuses, &self.machine, settings);

        // A step too small for single cases to show would otherwise be news in every later run.
        let positions = &self.machine.suite.positions;
        let before = positions[..now].iter().rfind(|position| position.is_finite());
        let is_news = before.is_some_and(|before| (positions[now] - before) / departure.suite > 0.5);
        let suite = match SuiteMove::of(departure.suite, &self.machine) {
            SuiteMove::Unprecedented(_) if !is_news => SuiteMove::Calm,
            suite => suite,
        };
        PanelAssessment { cases, suite }
    }

    /// Whether a case is off its level by just as much as in the run before, the suite's moves apart.
    fn repeats(&self, case: usize, departure: &Departure) -> bool {
        let (member, suite) = (&self.members[case], &self.machine.suite);
        let Some(run) = member.series.last_measured(self.past) else { return false };
        let before = member.costs[run] - member.course.at(run) - suite.shared(suite.moves[run]);
        let now = departure.moves[case] - suite.shared(departure.suite);
        before.abs().min(now.abs()) > LOUD * self.noise.deviation(case)
            && self.noise.repeats(case, before, now)
    }

    /// One run against another, each given as its case for every series of the set.
    pub fn assess_pair(&self, sides: [&[Option<&Measurement>]; 2], settings: &Settings) -> PanelAssessment {
        let difference = |member: &Member| {
            let [before, after] = sides.map(|side| {
                let case = side[member.at]?;
                let centre = center(case, settings)?;
                Some((member.series.cost(centre), member.series.slack(case, centre)))
            });
            before
                .zip(after)
                .map_or((f64::NAN, f64::NAN), |(before, after)| (after.0 - before.0, after.1 - before.1))
        };
        let (moves, slack): (Vec<f64>, Vec<f64>) = self.members.par_iter().map(difference).unzip();
        let departure = Departure { suite: median_move(moves.iter().copied()), moves, slack };
        let machine = self.machine.for_difference();
        let excuses = machine.excuses(&departure, &[]);
        let assess = |(case, member): (usize, &Member)| {
            let prediction = self.noise.prediction(case, 2.0, excuses[case]);
            assessment(member, departure.moves[case], excuses[case], &prediction, settings)
        };
        let mut cases: Vec<_> = self.members.par_iter().enumerate().map(assess).collect();
        blame_machine(&mut cases, &departure, &excuses, &machine, settings);
        PanelAssessment { cases, suite: SuiteMove::of(departure.suite, &machine) }
    }
}

/// Marks the unproven moves that a disturbance accounts for. Where it has struck several cases, it
/// is also the likely cause of any other such move.
fn blame_machine(
    cases: &mut [Option<Assessment>],
    departure: &Departure,
    excuses: &[Excuse],
    machine: &Machine,
    settings: &Settings,
) {
    let is_disturbed = excuses.iter().filter(|excuse| excuse.unrest > 0.0).count() >= FEWEST_DISTURBED;
    let p_values: Vec<f64> = cases.iter().flatten().map(|case| case.p).collect();
    let assessed = cases.iter_mut().enumerate().filter_map(|(at, case)| Some((at, case.as_mut()?)));
    for ((at, case), q) in assessed.zip(corrected(&p_values, settings.correction)) {
        let (moved, excuse) = (departure.moves[at], excuses[at]);
        let is_excused = excuse.unrest > 0.0 && 2.0 * excuse.amount.abs() > moved.abs();
        let is_likely = is_disturbed && !excuse.unprecedented && machine.could_cause(at, moved);
        case.explained = q > settings.alpha && (is_excused || is_likely);
    }
}

/// Only the case's own part is tested. The machine's part may yet be real, so the interval reaches
/// out to the whole move.
fn assessment(
    member: &Member,
    moved: f64,
    excuse: Excuse,
    prediction: &Prediction,
    settings: &Settings,
) -> Option<Assessment> {
    let own = Some(moved - excuse.amount).filter(|own| own.is_finite())?;
    // A case that only lagged behind the suite has not moved the way that its verdict would say.
    let p = if own * moved > 0.0 { prediction.p_value(own) } else { 1.0 };
    let margin = prediction.margin(settings.alpha);
    let [a, b] = [moved.min(own - margin), moved.max(own + margin)].map(|end| member.series.sign() * end);

    Some(Assessment {
        interval: Interval { low: a.min(b), high: a.max(b) },
        p,
        explained: false,
        variance: prediction.variance,
    })
}
