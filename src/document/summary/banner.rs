//! The decision, what made it, and what to do next.

use serde::Serialize;

use crate::display::{self, capitalised, count, listed, shortened};
use crate::document::context::{Context, Medium};
use crate::document::table::sentence;
use crate::document::{Fact, Tone};
use crate::judge::verdict::limit;
use crate::model::{Cause, Comparison, Decision, Event, Findings, Objection, Verdict};
use crate::order::Sort;
use crate::words::{self, Benchmark, Benchmarks, State};

/// What a reader who reads nothing else must know.
#[derive(Serialize)]
pub struct Banner {
    pub tone: Tone,
    pub headline: String,
    /// What is worst, since when, the rule, and the next step.
    pub facts: Vec<Fact>,
}

impl Decision {
    /// How a headline begins.
    pub(crate) fn lead(self) -> &'static str {
        match self {
            Self::Fail => "Fail",
            Self::Broken => "Broken run",
            Self::Doubtful => "Doubtful",
            Self::Pass => "Pass",
        }
    }

    /// The verdict whose colour it takes.
    pub(crate) fn tone(self) -> Tone {
        match self {
            Self::Fail | Self::Broken => Verdict::Regressed,
            Self::Doubtful => Verdict::Suspect,
            Self::Pass => Verdict::Improved,
        }
    }
}

impl Banner {
    /// For the comparison at a position.
    pub(super) fn new(context: &Context, at: usize, benchmarks: &Benchmarks, is_provisional: bool) -> Self {
        let (findings, gate) = (context.findings, &context.report.gate);
        let comparison = &findings.comparisons[at];
        let (headline, unsaid) = headline(context, at, benchmarks, is_provisional);
        let worst =
            benchmarks.all().first().filter(|it| it.state < State::Better && it.state != State::Missing);
        let event = match comparison.suite_alone().and_then(|suite| suite.since.as_ref()) {
            Some(since) => context.event_in(since),
            None => worst.filter(|it| it.state < State::Drifting).and_then(|it| context.event_of(it)),
        };
        let link = event.and_then(|it| context.commit_link(it.commits.as_ref()?));
        let shared = benchmarks.with(State::Worse).len() > 5 && context.medium >= Medium::Markdown;
        let shared = shared.then(|| context.report.rollups()[at].shared.as_deref()).flatten();
        let place = event.and_then(|it| it.commits.as_ref()).map(|range| format!("commits {range}"));

        let mut facts =
            Vec::from_iter(worst.map(|it| Fact::new("Worst", it.described(findings) + &in_all(it))));
        let alike = worst.map_or(&[][..], |it| benchmarks.with(it.state));
        facts.extend(event.map(|it| Fact::new("Since", began(it) + &share_begun(it, alike)).linked(link)));
        facts.extend(shared.map(|sentence| Fact::new("In common", sentence)));
        facts.extend((!unsaid.is_empty()).then(|| Fact::new("Also", capitalised(&listed(unsaid, 3)) + ".")));
        facts.push(Fact::new("Rule", words::rule(gate, benchmarks, findings)));
        let mut next_step = words::next_step(gate, benchmarks, is_provisional, place.as_deref());
        if gate.objections.is_empty()
            && worst.is_none()
            && let Some(bound) = words::ruled_out(comparison, findings).filter(|it| it.is_loose)
        {
            next_step = format!(
                "You can ship, but a {} of {} or so could hide in this noise. If that matters, rerun on a quieter machine.",
                bound.loss, bound.size
            );
        }
        facts.push(Fact::new("Next step", next_step));
        let has_open = !benchmarks.with(State::Open).is_empty();
        Self {
            tone: if has_open { Verdict::Regressed } else { gate.decision.tone() },
            headline: sentence(&headline),
            facts,
        }
    }
}

/// The headline, and the objections that it has no room for.
fn headline(
    context: &Context,
    at: usize,
    benchmarks: &Benchmarks,
    is_provisional: bool,
) -> (String, Vec<String>) {
    let (findings, gate) = (context.findings, &context.report.gate);
    let has = |state| !benchmarks.with(state).is_empty();
    let clause = |state, is_first| words::state_clause(benchmarks, state, is_first);
    let phrase = |objection: &Objection| {
        let state = match objection.cause {
            Cause::Cases(_, Verdict::Regressed) => State::Worse,
            Cause::Cases(_, Verdict::Suspect) => State::ProbablyWorse,
            Cause::Cases(_, Verdict::Failed) => State::Failed,
            Cause::Open(_) => State::Open,
            _ => State::Steady,
        };
        match objection.comparison.is_none_or(|it| it == at) && state != State::Steady && has(state) {
            true if findings.comparisons.len() == 1 => clause(state, true),
            true => {
                format!("{} in {}", clause(state, true), findings.label(findings.comparisons[at].candidate))
            }
            false => words::objections(std::slice::from_ref(objection), findings).concat(),
        }
    };
    let mut objections = Vec::from_iter(&gate.objections);
    objections.order_by_key(|it| (it.cause.decision(), it.comparison != Some(at)));
    let Some((first, rest)) = objections.split_first() else {
        return (passing_headline(&findings.comparisons[at], benchmarks, findings), Vec::new());
    };
    let mut rest = rest.to_vec();
    let mut take =
        |is_wanted: fn(&Cause) -> bool| Some(rest.remove(rest.iter().position(|it| is_wanted(&it.cause))?));
    let mut headline = format!("{}: {}", gate.decision.lead(), phrase(first));
    if has(State::Open) && !matches!(first.cause, Cause::Open(_)) {
        take(|cause| matches!(cause, Cause::Open(_)));
        headline += &format!(", and {}", clause(State::Open, false));
    } else if gate.decision == Decision::Fail {
        let caveat = take(|cause| matches!(cause, Cause::Disturbed | Cause::OtherHardware)).map(&phrase);
        let caveat = caveat.or_else(|| is_provisional.then(|| "each version ran only once".into()));
        headline.extend(caveat.map(|caveat| format!(", but {caveat}")));
    }
    let further = |objection: &Objection| match objection.cause {
        // Those that are proven worse in another metric have been counted.
        Cause::Cases(_, Verdict::Suspect) if findings.comparisons.len() == 1 && has(State::Worse) => {
            has(State::ProbablyWorse).then(|| words::further_clause(benchmarks, State::ProbablyWorse))
        }
        _ => Some(phrase(objection)),
    };
    (headline, rest.into_iter().filter_map(further).collect())
}

/// The headline where nothing speaks against a pass.
fn passing_headline(comparison: &Comparison, benchmarks: &Benchmarks, findings: &Findings) -> String {
    let has = |state| !benchmarks.with(state).is_empty();
    let clause = |state| words::state_clause(benchmarks, state, true);
    let news = [State::Drifting, State::Missing, State::Accepted].into_iter().find(|&it| has(it));
    let loss = benchmarks.words(if has(State::Better) { State::Better } else { State::Steady }).1;
    match (news, words::despite_geomean(comparison, findings)) {
        // A skimming reader must not meet the word "pass" above regressions that would ship.
        _ if has(State::Open) => format!("Not yet fixed: {}", clause(State::Open)),
        (Some(state), _) => format!("Pass, but {}", clause(state)),
        (None, Some(caveat)) => format!("Pass: no benchmark is proven {loss}{caveat}"),
        (None, None) if has(State::Better) => format!("Pass: {}, and none is {loss}", clause(State::Better)),
        (None, None) => format!("Pass: no benchmark is clearly {loss}"),
    }
}

impl<'a> Context<'a> {
    /// The event of a history in which a benchmark got worse.
    pub(super) fn event_of(&self, benchmark: &Benchmark) -> Option<&'a Event> {
        self.event_in(benchmark.since()?)
    }

    fn event_in(&self, run: &str) -> Option<&'a Event> {
        let history = self.findings.history.as_ref()?;
        history.alerts.iter().chain(&history.events).find(|event| event.run == run)
    }
}

/// A further sentence, if a new regression adds to one that is not yet fixed. That may be the larger by far.
fn in_all(Benchmark { state, case, .. }: &Benchmark) -> String {
    let total = case.speedup.filter(|_| *state == State::Worse && case.earlier_loss > limit(case.threshold));
    let change = total.map(|it| display::change(it * (-case.earlier_loss).exp(), &case.metric, &case.unit));
    change.map(|change| format!(" With what it had lost before, it is {change}.")).unwrap_or_default()
}

/// A further sentence, if only some of these benchmarks changed in an event.
fn share_begun(event: &Event, benchmarks: &[Benchmark]) -> String {
    match benchmarks.iter().filter(|it| it.since() == Some(&event.run)).count() {
        begun if begun == 0 || begun == benchmarks.len() => String::new(),
        begun => format!(" That holds for {} of the {}.", count(begun), count(benchmarks.len())),
    }
}

/// When an event began, and what changed then: `night-12, with numpy 1.26.4 → 2.4.6; commits 1a2b..3c4d`.
pub(super) fn began(event: &Event) -> String {
    let mut text = shortened(&event.run, 40).into_owned();
    text.extend(
        (!event.spec_changes.is_empty())
            .then(|| format!(", which brought {}", listed(&event.spec_changes, 3))),
    );
    text.extend(event.commits.iter().map(|range| format!("; commits {range}")));
    text + "."
}
