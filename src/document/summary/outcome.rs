//! One comparison in words, and a table of several.

use rustc_hash::FxHashMap;
use serde::Serialize;
use strum::VariantArray;

use crate::display::{capitalised, counted};
use crate::document::Fact;
use crate::document::context::{Context, Medium};
use crate::document::table::{Cell, Kind, Row, Table, name, sentence};
use crate::document::tally::{Mean, Tally};
use crate::model::{Decision, Overall, Verdict};
use crate::words::{self, Benchmarks, State};

#[derive(Clone, Serialize)]
pub struct Outcome {
    /// Such as `1.26.4 → 2.4.6`.
    pub pair: String,
    pub candidate: String,
    pub word: Overall,
    pub headline: String,
    sentence: String,
    shared: Option<String>,
    history: Option<String>,
    pub basis: String,
    geomeans: Vec<Mean>,
    pub tallies: Vec<Tally>,
    /// The counts, the geomeans and the evidence as lines of text.
    #[serde(skip)]
    pub facts: Vec<Fact>,
    #[serde(skip)]
    pub is_provisional: bool,
}

impl Outcome {
    /// For the comparison at a position.
    pub fn new(context: &Context, at: usize, benchmarks: &Benchmarks) -> Self {
        const MOST_METRICS: usize = 6;
        let (findings, comparison) = (context.findings, &context.findings.comparisons[at]);
        let (basis, is_provisional) = words::basis(findings, at);
        // A table may have a metric for each of its thousands of columns.
        let units = FxHashMap::from_iter(findings.groups.iter().rev().map(|it| (&it.metric, &it.unit)));
        let geomeans = comparison.geomeans.iter().map(|(metric, it)| Mean::of(it, metric, units[metric]));
        let geomeans = Vec::from_iter(geomeans);
        let tally = |&state: &State| {
            Tally::new(
                state.tone().word(),
                benchmarks.label(state),
                benchmarks.with(state).len(),
                benchmarks.all().len(),
            )
        };
        let tallies = Vec::from_iter(State::VARIANTS.iter().map(tally).filter(|it| it.number > 0));

        let counts = Vec::from_iter(tallies.iter().map(|it| format!("{} {}", it.count, it.label)));
        let mut facts = vec![Fact::new("Benchmarks", counts.join(", ")), Fact::new("Evidence", &basis)];
        facts.extend(geomeans.iter().zip(comparison.geomeans.values()).take(MOST_METRICS).map(
            |(mean, raw)| {
                let range = mean.range.as_ref().map(|range| format!(" ({range})")).unwrap_or_default();
                Fact::new(
                    "Geomean",
                    format!(
                        "{}: {}{range} over {}",
                        mean.metric,
                        mean.change,
                        counted(raw.cases, "benchmark")
                    ),
                )
            },
        ));
        let bound = words::ruled_out(comparison, findings)
            .filter(|_| comparison.counts.matching(Verdict::is_worse) == 0);
        facts.extend(bound.map(|it| {
            Fact::new("Ruled out", format!("a new {} beyond {}, in {}", it.loss, it.size, it.cases))
        }));
        let is_explained = context.medium == Medium::Pdf && comparison.counts.of(Verdict::Regressed) > 0;
        Self {
            pair: findings.labels(comparison).map(name).join(" → "),
            candidate: name(findings.label(comparison.candidate)),
            word: comparison.verdict,
            headline: words::headline(comparison, benchmarks, findings),
            sentence: sentence(&words::sentence(comparison, benchmarks, findings, is_provisional)),
            shared: is_explained
                .then(|| context.report.rollups()[at].shared.as_deref().map(sentence))
                .flatten(),
            history: findings.history.as_ref().map(words::history_sentence),
            basis,
            geomeans,
            tallies,
            facts,
            is_provisional,
        }
    }
}

/// Each candidate's decision in a row.
pub fn candidates(context: &Context) -> Table {
    let findings = context.findings;
    let mut decisions = vec![Decision::Pass; findings.comparisons.len()];
    for objection in &context.report.gate.objections {
        objection.comparison.inspect(|&at| decisions[at] = decisions[at].min(objection.cause.decision()));
    }
    let rows = findings.comparisons.iter().zip(decisions).map(|(comparison, decision)| {
        let (benchmarks, metric) = (Benchmarks::of(comparison, findings), &findings.metric);
        let mean = comparison.geomeans.get(metric).map(|it| Mean::of(it, metric, findings.unit(metric)));
        let count = |states: &[State]| match states.iter().map(|&it| benchmarks.with(it).len()).sum() {
            0 => Cell::text("–"),
            count => Cell::count(count),
        };
        let cells = [
            Cell::text(decision.lead()),
            count(&[State::Worse, State::ProbablyWorse]),
            count(&[State::Better]),
            count(&[State::Failed, State::Missing]),
            Cell::text(mean.map_or("–".into(), |mean| mean.change)),
        ];
        Row { tone: Some(decision.tone()), ..Row::new(findings.label(comparison.candidate), cells) }
    });
    let geomean = capitalised(&format!("geomean of {}", name(&findings.metric)));
    let mut columns = vec![("Decision", Kind::Change)];
    columns.extend(["Worse", "Better", "Failed or missing", &geomean].map(|head| (head, Kind::Value)));
    Table::new("Every candidate", &columns, rows).of("run")
}

impl Overall {
    /// The verdict whose colour it takes.
    pub fn tone(self) -> Verdict {
        match self {
            Self::Regressed | Self::Mixed => Verdict::Regressed,
            Self::Improved => Verdict::Improved,
            Self::Unchanged => Verdict::Unchanged,
            Self::Inconclusive => Verdict::Inconclusive,
        }
    }
}
