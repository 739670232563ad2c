//! What a reader decides from: page one, and the top or the end of the other outputs.

mod banner;
mod budgets;
mod circumstances;
mod highlights;
mod lone_run;
mod matrix;
mod numbers;
mod outcome;
mod ranking;

use serde::Serialize;

pub use self::banner::Banner;
use self::lone_run::Count;
pub use self::numbers::KeyNumber;
pub use self::outcome::Outcome;
use super::context::{Context, Medium};
use super::table::Table;
use super::tally::Tally;
use super::{Block, Fact, Note, Picture};
use crate::display::{counted, shortened};
use crate::figures::Subject;
use crate::model::{Comparison, Decision, Overall, Severity, Verdict};
use crate::words::{self, Benchmarks};

/// Its fields stand in the order of the page.
#[derive(Serialize)]
pub struct Summary {
    /// What was compared: `numpy 2.4.6 against 1.26.4`.
    pub subject: String,
    /// The same in its parts.
    candidate: String,
    baseline: Option<String>,
    /// How many benchmarks there are.
    pub scope: String,
    pub banner: Banner,
    /// A matrix's grid or a ranking's entries.
    pub blocks: Vec<Block>,
    pub numbers: Vec<KeyNumber>,
    /// Every benchmark, counted once.
    pub tallies: Vec<Tally>,
    /// The machine, what differs, and the evidence.
    pub circumstances: Vec<Fact>,
    pub cautions: Vec<Note>,
    /// A row for each comparison, if there are several.
    pub candidates: Option<Table>,
    /// The tables of page one, the most pressing first.
    highlights: Vec<Table>,
    /// What best shows the decision, and what to show instead where that has no room.
    pub figures: Vec<Picture>,

    /// What `check` says last.
    pub gate: Option<Gate>,
    /// Every comparison, for the outputs that have no `candidates`.
    #[serde(skip)]
    pub outcomes: Vec<Outcome>,
    /// The comparison that went worst. The rest are for users' templates.
    pub verdict: Option<Outcome>,
    facts: Vec<Count>,
    histogram: Option<Picture>,
    trend: Option<Picture>,
}

#[derive(Serialize)]
pub struct Gate {
    pub passed: bool,
    pub decision: Decision,
    pub reasons: Vec<String>,
    /// The decision in a few words: `Check failed`.
    pub title: &'static str,
}

impl Summary {
    pub(super) fn new(context: &Context) -> Self {
        Self::of_runs(context).with_percentiles(context).with_budgets(context)
    }

    fn of_runs(context: &Context) -> Self {
        let (findings, at, is_page) = (context.findings, context.featured(), context.medium == Medium::Pdf);
        let (candidate, baseline) = words::subject(findings);
        let facts = if findings.comparisons.is_empty() { lone_run::counts(context) } else { Vec::new() };
        let summary = Self {
            subject: baseline
                .as_ref()
                .map_or(candidate.clone(), |baseline| format!("{candidate} against {baseline}")),
            candidate,
            baseline,
            scope: facts.first().map(|it| format!("{} {}", it.count, it.label)).unwrap_or_default(),
            banner: lone_run::banner(),
            numbers: facts.iter().map(|it| KeyNumber::new(&it.count, it.label)).collect(),
            blocks: Vec::new(),
            tallies: Vec::new(),
            circumstances: circumstances::facts(context),
            cautions: findings
                .warnings
                .iter()
                .filter(|it| it.severity != Severity::Note)
                .map(Note::of)
                .collect(),
            candidates: None,
            highlights: Vec::new(),
            figures: Vec::new(),
            gate: None,
            outcomes: Vec::new(),
            verdict: None,
            facts,
            histogram: context.pictures(Subject::Histogram { comparison: at }).pop(),
            trend: context.pictures(Subject::Trend).pop(),
        };
        if let Some(ranking) = &findings.ranking {
            return summary.with_ranking(context, ranking);
        }
        let Some(comparison) = findings.comparisons.get(at) else {
            return Self {
                highlights: Vec::from_iter(is_page.then(|| lone_run::extremes(context)).flatten()),
                ..summary
            };
        };
        let (benchmarks, several) = (Benchmarks::of(comparison, findings), findings.comparisons.len() > 1);
        let outcome = Outcome::new(context, at, &benchmarks);
        let of = |at| Outcome::new(context, at, &Benchmarks::of(&findings.comparisons[at], findings));
        Self {
            scope: counted(benchmarks.all().len(), "benchmark"),
            banner: Banner::new(context, at, &benchmarks, outcome.is_provisional),
            numbers: numbers::of(context, comparison, &benchmarks),
            tallies: outcome.tallies.clone(),
            candidates: (context.medium >= Medium::Html && several).then(|| outcome::candidates(context)),
            highlights: if is_page {
                highlights::tables(context, comparison, &benchmarks)
            } else {
                Vec::new()
            },
            figures: highlights::figures(context, &benchmarks),
            gate: Some(Gate::of(context)),
            outcomes: match is_page {
                true => Vec::new(),
                false if several => (0..findings.comparisons.len()).map(of).collect(),
                false => vec![outcome.clone()],
            },
            verdict: Some(outcome),
            ..summary
        }
        .with_matrix(context, comparison, &benchmarks)
    }
}

impl Summary {
    /// The banner's facts, those of a lone comparison, and the circumstances.
    pub fn all_facts(&self) -> Vec<Fact> {
        let lone = if let [only] = &self.outcomes[..] { &only.facts[..] } else { &[] };
        [&self.banner.facts[..], lone, &self.circumstances].concat()
    }

    /// The comparisons, unless there is only one.
    pub fn several(&self) -> &[Outcome] {
        if self.outcomes.len() > 1 { &self.outcomes } else { &[] }
    }
}

impl Context<'_> {
    /// The comparison that page one and the contents show: the last of those that went worst.
    pub(super) fn featured(&self) -> usize {
        let gravest = self.report.gate.objections.first().map(|it| it.cause.decision());
        let mut decides = vec![false; self.findings.comparisons.len()];
        let deciding = self.report.gate.objections.iter().filter(|it| Some(it.cause.decision()) == gravest);
        deciding.filter_map(|it| it.comparison).for_each(|at| decides[at] = true);
        let harm = |&(at, it): &(usize, &Comparison)| {
            (decides[at], it.counts.matching(Verdict::is_grave), it.verdict != Overall::Unchanged)
        };
        self.findings.comparisons.iter().enumerate().max_by_key(harm).map_or(0, |(at, _)| at)
    }

    /// A title that names the candidate where there are several.
    pub(super) fn titled(&self, title: &str, comparison: &Comparison) -> String {
        match self.findings.comparisons.len() {
            1 => title.into(),
            _ => format!(
                "{}: {}",
                shortened(self.findings.label(comparison.candidate), 40),
                title.to_lowercase()
            ),
        }
    }
}

impl Gate {
    pub(super) fn of(context: &Context) -> Self {
        let gate = &context.report.gate;
        let has_open =
            context.findings.history.iter().flat_map(|it| &it.open).any(|it| it.accepted.is_none());
        let title = match (gate.decision, gate.passed) {
            (Decision::Pass, _) if has_open => "Check passed, though an earlier regression is not yet fixed",
            (Decision::Pass, _) => "Check passed",
            (Decision::Fail, _) => "Check failed",
            (Decision::Broken, _) => "Check failed, as the run is broken",
            (Decision::Doubtful, true) => "Check doubtful, which only --strict fails",
            (Decision::Doubtful, false) => "Check failed, as it is doubtful and --strict is on",
        };
        let reasons = words::objections(gate.split().0, context.findings);
        Self { passed: gate.passed, decision: gate.decision, title, reasons }
    }

    /// What follows the title: a colon and the reasons, if there are any.
    pub fn because(&self) -> String {
        if self.reasons.is_empty() { String::new() } else { format!(": {}", self.reasons.join("; ")) }
    }
}
