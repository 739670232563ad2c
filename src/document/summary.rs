//! What a reader decides from: page one, and the top or the end of the other outputs.

use serde::Serialize;

use super::case_tables::{Scope, is_news};
use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table, name, sentence};
use super::tally::{Mean, Tally, tallies};
use super::{Fact, Note, Picture, history};
use crate::display::{self, counted, listed, shortened};
use crate::figures::Subject;
use crate::model::{Comparison, Decision, Finding, Geomean, Overall, Severity, Verdict, is_hardware};
use crate::words;

/// More rows than page one can hold; the template shows as many as fit.
const HIGHLIGHTS: usize = 24;

#[derive(Serialize)]
pub struct Summary {
    /// What was compared: `2.4.6 against 1.26.4`.
    pub subject: String,
    /// The same in its parts.
    candidate: String,
    baseline: Option<String>,
    pub scope: String,
    pub gate: Option<Gate>,
    /// The comparison that went worst.
    verdict: Option<Outcome>,
    /// Every comparison. A page has room only for a row of `candidates` for each.
    #[serde(skip)]
    pub outcomes: Vec<Outcome>,
    candidates: Option<Table>,
    /// What a lone run holds, in a few numbers.
    pub facts: Vec<Count>,
    /// What differs between the runs' specifications, or those of a lone run.
    pub machine: Fact,
    pub cautions: Vec<Note>,
    /// The tables of page one, the most pressing first.
    highlights: Vec<Table>,
    histogram: Option<Picture>,
    pub trend: Option<Picture>,
}

#[derive(Serialize)]
pub struct Gate {
    pub passed: bool,
    pub decision: Decision,
    pub reasons: Vec<String>,
    /// The decision in a few words: `Check failed`.
    pub title: &'static str,
}

#[derive(Serialize)]
pub struct Count {
    pub label: &'static str,
    pub count: String,
}

/// One comparison in words.
#[derive(Serialize)]
pub struct Outcome {
    /// Such as `1.26.4 → 2.4.6`.
    pub pair: String,
    candidate: String,
    pub word: Overall,
    pub headline: String,
    pub sentence: String,
    shared: Option<String>,
    pub history: Option<String>,
    basis: String,
    pub geomeans: Vec<Mean>,
    pub tallies: Vec<Tally>,
    /// The same as lines of text.
    #[serde(skip)]
    pub facts: Vec<Fact>,
    #[serde(skip)]
    pub histogram: Option<Picture>,
}

impl Summary {
    pub(super) fn new(context: &Context) -> Self {
        let (findings, gate, at) = (context.findings, &context.report.gate, context.featured());
        let (featured, is_page) = (findings.comparisons.get(at), context.medium == Medium::Pdf);
        let (candidate, baseline) = words::subject(findings);
        let cases = findings.groups.iter().map(|group| group.rows.len()).sum();
        Self {
            subject: baseline
                .as_ref()
                .map_or(candidate.clone(), |baseline| format!("{candidate} against {baseline}")),
            candidate,
            baseline,
            scope: format!("{} in {}", counted(cases, "case"), counted(findings.groups.len(), "group")),
            gate: featured.map(|_| Gate {
                passed: gate.passed,
                decision: gate.decision,
                title: match (gate.decision, gate.passed) {
                    (Decision::Pass, _) => "Check passed",
                    (Decision::Fail, _) => "Check failed",
                    (Decision::Broken, _) => "Check failed, as the run is broken",
                    (Decision::Doubtful, true) => "Check doubtful, which only --strict fails",
                    (Decision::Doubtful, false) => "Check failed, as it is doubtful and --strict is on",
                },
                reasons: words::objections(gate.split().0, findings),
            }),
            verdict: featured.filter(|_| is_page).map(|_| outcome(context, at)),
            outcomes: (0..findings.comparisons.len())
                .filter(|_| !is_page)
                .map(|at| outcome(context, at))
                .collect(),
            candidates: (is_page && findings.comparisons.len() > 1).then(|| candidates(context)),
            facts: if featured.is_none() { counts(context) } else { Vec::new() },
            machine: machine(context),
            cautions: findings
                .warnings
                .iter()
                .filter(|it| it.severity != Severity::Note)
                .map(Note::of)
                .collect(),
            highlights: match featured {
                _ if !is_page => Vec::new(),
                Some(comparison) => highlights(context, comparison),
                None => Vec::from_iter(extremes(context)),
            },
            histogram: context.pictures(Subject::Histogram { comparison: at }).pop(),
            trend: context.pictures(Subject::Trend).pop(),
        }
    }
}

impl Context<'_> {
    /// The comparison that page one and the contents show: the last of those that went worst.
    pub(super) fn featured(&self) -> usize {
        let harm =
            |it: &Comparison| (it.counts.matching(Verdict::is_grave), it.verdict != Overall::Unchanged);
        self.findings.comparisons.iter().enumerate().max_by_key(|(_, it)| harm(it)).map_or(0, |(at, _)| at)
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

fn outcome(context: &Context, at: usize) -> Outcome {
    const MOST_METRICS: usize = 6;
    let (findings, comparison) = (context.findings, &context.findings.comparisons[at]);
    let (basis, is_provisional) = words::basis(findings, at);
    let geomeans = Vec::from_iter(
        comparison.geomeans.iter().map(|(metric, it)| Mean::of(it, metric, findings.unit(metric))),
    );
    let has_regressions = comparison.counts.of(Verdict::Regressed) > 0;
    let shared =
        has_regressions.then(|| context.report.rollups()[at].shared.as_deref().map(sentence)).flatten();
    // One pair of words has to suit every metric that is counted.
    let directions = findings.groups.iter().map(|group| display::direction_words(&group.metric, &group.unit));

    let present =
        Verdict::ALL.iter().map(|&it| (comparison.counts.of(it), it.word())).filter(|(cases, _)| *cases > 0);
    let counts = Vec::from_iter(present.map(|(cases, word)| format!("{} {word}", display::count(cases))));
    let mut facts = vec![Fact::new("Cases", counts.join(", ")), Fact::new("Evidence", &basis)];
    facts.extend(geomeans.iter().take(MOST_METRICS).map(
        |Mean { metric, factor, interval, provisional, cases, .. }| {
            let doubt = if *provisional { ", provisional" } else { "" };
            let interval = interval.as_ref().map(|range| format!(" ({range}{doubt})")).unwrap_or_default();
            Fact::new("Geomean", format!("{metric}: speedup {factor}{interval} over {cases}"))
        },
    ));
    facts.extend(shared.iter().map(|sentence| Fact::new("In common", sentence)));
    Outcome {
        pair: findings.labels(comparison).map(name).join(" → "),
        candidate: name(findings.label(comparison.candidate)),
        word: comparison.verdict,
        headline: words::headline(comparison, findings),
        sentence: sentence(&words::sentence(comparison, findings, is_provisional)),
        shared,
        history: findings.history.as_ref().map(words::history_sentence),
        basis,
        geomeans,
        tallies: tallies(&comparison.counts, directions.min().unwrap_or_default()),
        facts,
        histogram: context.pictures(Subject::Histogram { comparison: at }).pop(),
    }
}

fn machine(context: &Context) -> Fact {
    const MOST: usize = 4;
    let (lines, is_alone) = (&context.findings.spec_lines, context.findings.comparisons.is_empty());
    let shown = Vec::from_iter(lines.iter().filter(|line| line.differs || is_alone));
    let entries = shown.iter().map(|line| {
        let values = indexmap::IndexSet::<_>::from_iter(
            line.values.iter().map(|it| it.as_deref().unwrap_or("not recorded")),
        );
        let values = values
            .iter()
            .take(MOST)
            .enumerate()
            .map(|(at, it)| shortened(if at + 1 < MOST { it } else { "…" }, 60));
        format!("{} {}", line.key, Vec::from_iter(values).join(" → "))
    });
    let mut text = match shown.len() {
        _ if lines.is_empty() => "Unknown: the runs do not record their machines.".into(),
        0 => "Nothing that the runs record.".into(),
        some if some <= MOST && some < lines.len() => {
            listed(entries, MOST) + ". Nothing else that the runs record."
        }
        _ => listed(entries, MOST) + ".",
    };
    let is_vague = !is_alone && !lines.is_empty() && !lines.iter().any(|line| is_hardware(&line.key));
    text.extend(is_vague.then_some(" They do not name their hardware."));
    Fact::new(if is_alone { "Machine" } else { "What differs" }, text)
}

/// Each candidate's verdict in a row.
fn candidates(context: &Context) -> Table {
    let findings = context.findings;
    let rows = findings.comparisons.iter().map(|comparison| {
        let (mean, counts) = (comparison.geomeans.get(&findings.metric), &comparison.counts);
        let texts = [mean.map(Geomean::factor_text), mean.and_then(Geomean::interval_text)];
        let lost = comparison.ranked(Verdict::is_missing).filter(|case| is_news(case)).count();
        let mut cells = vec![Cell::text(<&str>::from(comparison.verdict))];
        cells.extend(texts.map(|text| Cell::text(text.unwrap_or_else(|| "–".into()))));
        cells.extend(
            [counts.matching(Verdict::is_worse), counts.of(Verdict::Improved), lost].map(Cell::count),
        );
        Row { tone: Some(comparison.verdict.tone()), ..Row::new(findings.label(comparison.candidate), cells) }
    });
    let interval = format!("{} interval", context.level());
    let mut columns = vec![("Verdict", Kind::Change), ("Geomean", Kind::Value), (&*interval, Kind::Range)];
    columns.extend(["Regressed", "Improved", "Lost"].map(|head| (head, Kind::Value)));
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

fn highlights(context: &Context, comparison: &Comparison) -> Vec<Table> {
    /// Differences that prove nothing deserve a glance at most.
    const UNPROVEN: usize = 10;
    let table = |title, cases: &[&Finding], limit| {
        context.changes(&context.titled(title, comparison), comparison, cases, limit, Scope::Report)
    };
    let (accepted, worse): (Vec<_>, Vec<_>) =
        comparison.ranked(Verdict::is_worse).partition(|case| case.accepted.is_some());
    let mut improved = Vec::from_iter(comparison.with(Verdict::Improved).rev());
    improved.sort_by_key(|case| case.metric != context.findings.metric);
    let mut lost = Vec::from_iter(comparison.ranked(Verdict::is_missing).filter(|case| is_news(case)));
    lost.sort_by_key(|case| case.verdict);

    let title = if context.findings.history.is_some() { "New regressions" } else { "Worst regressions" };
    let mut tables = vec![table(title, &worse, HIGHLIGHTS).toned(Verdict::Regressed)];
    tables.extend(history::standings(context, |_| HIGHLIGHTS).into_iter().take(2));
    tables.push(table("Lost coverage", &lost, HIGHLIGHTS));
    tables.push(table("Accepted regressions", &accepted, HIGHLIGHTS).toned(Verdict::Suspect));
    tables.push(table("Best improvements", &improved, HIGHLIGHTS).toned(Verdict::Improved));
    if tables.iter().all(|table| table.rows.is_empty()) {
        let mut unproven =
            Vec::from_iter(comparison.cases.iter().filter(|case| case.speedup.is_some_and(|it| it != 1.0)));
        unproven.sort_by(|one, other| other.distance().total_cmp(&one.distance()));
        tables.push(table("Largest differences, none a proven change", &unproven, UNPROVEN));
    }
    tables.into_iter().filter_map(Table::if_any).collect()
}

fn counts(context: &Context) -> Vec<Count> {
    let run = &context.findings.runs[0];
    let counts = [
        ("cases", run.cases.len()),
        ("groups", context.findings.groups.len()),
        ("replicates", run.replicates()),
        ("samples", run.cases.iter().map(|case| case.n).fold(0, usize::saturating_add)),
        ("failed or skipped", run.cases.iter().filter(|case| case.center.is_none()).count()),
    ];
    counts.map(|(label, number)| Count { label, count: display::count(number) }).into()
}

/// The cases of a lone run with the highest values of the leading metric.
fn extremes(context: &Context) -> Option<Table> {
    let findings = context.findings;
    let groups = findings.groups.iter().enumerate().filter(|(_, group)| group.metric == findings.metric);
    let rows = groups.flat_map(|(at, group)| group.rows.iter().map(move |row| (at, row)));
    let mut cases =
        Vec::from_iter(rows.filter_map(|place| Some((findings.summary(place.1, 0)?.center?, place))));
    cases.sort_by(|one, other| other.0.total_cmp(&one.0));
    let title = if findings.unit(&findings.metric) == "s" { "Slowest cases" } else { "Highest values" };
    context
        .values(title, cases.iter().take(HIGHLIGHTS).map(|case| case.1), Scope::Report)
        .out_of(cases.len())
        .if_any()
}

impl Gate {
    /// What follows the title: a colon and the reasons, if there are any.
    pub fn because(&self) -> String {
        if self.reasons.is_empty() { String::new() } else { format!(": {}", self.reasons.join("; ")) }
    }
}
