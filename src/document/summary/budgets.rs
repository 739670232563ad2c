//! Page one where there are percentiles, or budgets: the limit, the measured value and the room between them.

use super::{Banner, Gate, KeyNumber, Summary};
use crate::display::{capitalised, counted, listed};
use crate::document::context::{Context, Medium};
use crate::document::table::sentence;
use crate::document::tally::Tally;
use crate::document::{Fact, budgets, metrics};
use crate::figures::Subject;
use crate::model::{Bound, BudgetFinding, BudgetVerdict, Cause, Decision, MetricName};
use crate::words::{self, Benchmarks, State, budget};

/// How many rows the table has where it is the page's only one, and where it is not.
const ROWS: [usize; 2] = [12, 6];

impl Summary {
    /// Where percentiles are what went worst, or what a lone run is about, they get the figure and the table.
    pub(super) fn with_percentiles(mut self, context: &Context) -> Self {
        let findings = context.findings;
        let is_about_them = match findings.comparisons.get(context.featured()) {
            _ if findings.history.is_some() || findings.ranking.is_some() || findings.matrix.is_some() => {
                false
            }
            _ if !metrics::has_percentiles(findings) => false,
            Some(comparison) => Benchmarks::of(comparison, findings).all().first().is_none_or(|it| {
                it.state > State::Better || MetricName::new(&it.case.metric).statistic.is_some()
            }),
            None => true,
        };
        if is_about_them && context.medium == Medium::Pdf {
            self.figures.splice(..0, context.pictures(Subject::Percentiles));
            let tables = findings.comparisons.is_empty().then(|| metrics::tables(context));
            self.highlights = tables.filter(|it| !it.is_empty()).unwrap_or(self.highlights);
        }
        self
    }

    /// The budgets lead if they made the decision or are all that is judged. Otherwise they get a line and a table.
    pub(super) fn with_budgets(mut self, context: &Context) -> Self {
        let (findings, gate) = (context.findings, &context.report.gate);
        let Some(gravest) = findings.budgets.first() else { return self };
        let decided = gate.objections.first().is_some_and(|it| matches!(it.cause, Cause::Budgets(..)));
        let is_alone = findings.comparisons.is_empty();
        if is_alone {
            self.highlights =
                if context.medium == Medium::Pdf { metrics::tables(context) } else { Vec::new() };
        }
        if is_alone && findings.runs.len() == 1 {
            self.subject += " against its budgets";
            self.baseline = Some("its budgets".into());
        }
        let is_calm = gate.decision == Decision::Pass && self.banner.tone == Decision::Pass.tone();
        let leads = decided || is_alone;
        if context.medium == Medium::Pdf {
            let at = usize::from(!leads && !is_calm).min(self.highlights.len());
            self.highlights.splice(at..at, budgets::table(context, ROWS[usize::from(!is_alone)]));
        }
        if leads || is_calm {
            let mut figures = [Subject::BudgetTrends, Subject::Budgets].map(|it| context.pictures(it));
            // One bar would only repeat the numbers.
            if findings.budgets.len() == 1 && MetricName::new(&gravest.metric).statistic.is_some() {
                figures[1].splice(..0, context.pictures(Subject::Percentiles));
            }
            self.figures.splice(..0, figures.into_iter().flatten());
        }
        self.scope += &format!(", {}", counted(findings.budgets.len(), "budget"));
        self.gate = Some(Gate::of(context));
        if leads {
            let (numbers, tallies) = (numbers(context, gravest), tallies(context));
            return Self { banner: banner(context, gravest), numbers, tallies, ..self };
        }
        if gravest.verdict == BudgetVerdict::Within {
            let (met, at) = (budget::all_met(findings), self.banner.facts.len().saturating_sub(2));
            self.banner.headline.extend(is_calm.then(|| format!("; {met}")));
            let line = match is_calm {
                true => Fact::new("Closest", budget::standing(gravest, findings)),
                false => Fact::new("Budgets", capitalised(&met) + "."),
            };
            self.banner.facts.insert(at, line);
        }
        self
    }
}

fn banner(context: &Context, gravest: &BudgetFinding) -> Banner {
    let (findings, gate) = (context.findings, &context.report.gate);
    let comparison = findings.comparisons.get(context.featured());
    let benchmarks = comparison.map(|it| Benchmarks::of(it, findings)).unwrap_or_default();
    let mut objections = words::objections(&gate.objections, findings).into_iter();
    let reason = objections.next().unwrap_or_else(|| budget::all_met(findings));
    let mut others = Vec::from_iter(objections);
    let is_said = gate.objections.iter().any(|it| matches!(it.cause, Cause::Open(_)));
    let has_open = !is_said && !benchmarks.with(State::Open).is_empty();
    others.extend(has_open.then(|| words::state_clause(&benchmarks, State::Open, false)));

    let key = if gravest.verdict == BudgetVerdict::Within { "Closest" } else { "Worst" };
    let is_headline = reason == budget::line(gravest, findings) && gravest.reason.is_none();
    let mut facts =
        Vec::from_iter((!is_headline).then(|| Fact::new(key, budget::standing(gravest, findings))));
    facts.extend(budget::since(gravest).map(|since| Fact::new("Since", since)));
    facts.extend((!others.is_empty()).then(|| Fact::new("Also", capitalised(&listed(others, 3)) + ".")));
    let (rule, step) = match gate.objections.first().map(|it| &it.cause) {
        None | Some(Cause::Budgets(..)) => {
            (budget::rule(gravest, gate).into(), budget::next_step(gravest, gate))
        }
        Some(_) => {
            (words::rule(gate, &benchmarks, findings), words::next_step(gate, &benchmarks, false, None))
        }
    };
    facts.extend([Fact::new("Rule", rule), Fact::new("Next step", step)]);
    let headline = sentence(&format!("{}: {reason}", gate.decision.lead()));
    Banner { tone: gate.decision.tone(), headline, facts }
}

/// Those of one budget; none if it has no value.
fn numbers(context: &Context, it: &BudgetFinding) -> Vec<KeyNumber> {
    let Some(value) = it.value else { return Vec::new() };
    let tone = (it.verdict != BudgetVerdict::Within).then(|| it.verdict.tone());
    let limit = KeyNumber {
        details: vec![budget::subject(it, &context.names, context.findings)],
        ..KeyNumber::new(&it.limit_text(), if it.bound == Bound::Max { "limit" } else { "minimum" })
    };
    let measured = KeyNumber {
        details: Vec::from_iter(
            it.interval_text().map(|range| format!("{} interval {range}", context.level())),
        ),
        tone,
        ..KeyNumber::new(&it.value_text(value), &format!("measured {}", it.metric_text()))
    };
    let headroom = it.headroom_text().map(|text| KeyNumber {
        details: Vec::from_iter(it.distance_text()),
        tone,
        ..KeyNumber::new(
            &text,
            if it.verdict == BudgetVerdict::Over { "against the limit" } else { "headroom" },
        )
    });
    [limit, measured].into_iter().chain(headroom).collect()
}

fn tallies(context: &Context) -> Vec<Tally> {
    let all = &context.findings.budgets;
    let tally = |alike: &[BudgetFinding]| {
        let (verdict, noun) = (alike[0].verdict, if alike.len() == 1 { "budget" } else { "budgets" });
        Tally::new(verdict.tone().word(), format!("{noun} {}", verdict.label()), alike.len(), all.len())
    };
    all.chunk_by(|one, other| one.verdict == other.verdict).map(tally).collect()
}
