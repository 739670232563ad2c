//! How cases stand against their budgets.

use super::CaseNames;
use crate::display::{self, Scale, count, counted, quoted_list, share_of, shortened, significant};
use crate::model::{
    Bound, Budget, BudgetFinding, BudgetReason, BudgetVerdict, Cause, Decision, Findings, Gate, TIME,
};

impl BudgetVerdict {
    /// As a table or a count says it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Over => "not met",
            Self::Unmeasured => "not checked",
            Self::Unsure => "not certain",
            Self::Within => "met",
        }
    }
}

impl BudgetFinding {
    /// How to show values about as large as this one.
    fn scale(&self, value: f64) -> Scale {
        match self.is_fraction {
            true => Scale { factor: 0.01, ..Scale::fitting(1.0, "%") },
            false => Scale::fitting(value, &self.unit),
        }
    }

    /// The limit as short as it was written: `200 ms`.
    pub fn limit_text(&self) -> String {
        let scale = self.scale(self.limit);
        let number = self.limit / scale.factor;
        match display::plain(number) {
            plain if plain.len() < 9 && plain != "0" => with_symbol(plain.replace('-', "−"), &scale),
            _ => scale.show(self.limit),
        }
    }

    /// A value at the limit's scale if it is near, and with the digits that it takes to tell the two apart.
    pub fn value_text(&self, value: f64) -> String {
        let is_near = (0.1..10.0).contains(&(value / self.limit));
        let scale = self.scale(if is_near { self.limit } else { value });
        let text = |value: f64, digits| significant(value / scale.factor, digits);
        match (3..9).find(|&digits| text(value, digits) != text(self.limit, digits)) {
            Some(digits @ 4..) => with_symbol(text(value, digits), &scale),
            _ => scale.show(value),
        }
    }

    /// `35% to spare`, `22% over` or `4.0% short`.
    pub fn headroom_text(&self) -> Option<String> {
        let headroom = self.headroom()?;
        let word = match (self.verdict, self.bound) {
            (BudgetVerdict::Over, Bound::Max) => "over",
            (BudgetVerdict::Over, Bound::Min) => "short",
            _ => "to spare",
        };
        Some(format!("{} {word}", display::percent(headroom.abs())))
    }

    /// How far the value is from the limit: `43 ms above it`.
    pub fn distance_text(&self) -> Option<String> {
        let distance = self.value? - self.limit;
        let side = if distance > 0.0 { "above" } else { "below" };
        (distance != 0.0).then(|| format!("{} {side} it", self.scale(distance.abs()).show(distance.abs())))
    }

    /// `231 to 260 ms`, or `231 ms or more` where the samples are too few for both ends.
    pub fn interval_text(&self) -> Option<String> {
        let (low, high) = self.low.zip(self.high).filter(|(low, high)| low < high)?;
        match [low, high].map(|end| end.is_finite().then(|| self.value_text(end))) {
            [Some(from), Some(to)] => {
                let shared = from.split_once(' ').filter(|(_, unit)| to.ends_with(&format!(" {unit}")));
                Some(format!("{} to {to}", shared.map_or(&*from, |(number, _)| number)))
            }
            [Some(from), None] => Some(format!("{from} or more")),
            [None, to] => Some(format!("{} or less", to?)),
        }
    }

    /// The metric as people say it: `p99` for `time p99`.
    pub fn metric_text(&self) -> &str {
        self.metric.strip_prefix(TIME).and_then(|rest| rest.strip_prefix(' ')).unwrap_or(&self.metric)
    }
}

fn with_symbol(number: String, scale: &Scale) -> String {
    let gap = if scale.symbol.is_empty() || scale.symbol == "%" { "" } else { " " };
    format!("{number}{gap}{}", scale.symbol)
}

/// What a finding is about: its case, or else its budget. Among several candidates it names the run too.
pub fn subject(it: &BudgetFinding, names: &CaseNames, findings: &Findings) -> String {
    let name = match (&it.case, &findings.matrix) {
        (Some(case), Some(matrix)) => {
            let cell = &matrix.cells[matrix.cell_of_group[case.group_at]];
            format!("{} on {}", matrix.within_cell(case.group_at, &case.name), cell.label())
        }
        (Some(case), None) => {
            let label = &findings.groups[case.group_at].rows[case.row_at].label;
            names.case(&case.name, label, case.group_at)
        }
        (None, _) => findings.settings.budgets[it.budget].to_string(),
    };
    let name = shortened(&name, 64);
    if findings.comparisons.len() > 1 { format!("{name} in {}", findings.label(it.run)) } else { name.into() }
}

/// Its subject with its metric: `checkout p99`.
pub fn name(it: &BudgetFinding, findings: &Findings) -> String {
    match subject(it, &CaseNames::of(findings), findings) {
        subject if it.case.is_none() || subject == it.metric_text() => subject,
        subject if findings.matrix.is_some() || findings.comparisons.len() > 1 => {
            format!("{} of {subject}", it.metric_text())
        }
        subject => format!("{subject} {}", it.metric_text()),
    }
}

/// One finding in a clause: `checkout p99 is 243 ms, over its budget of 200 ms`.
pub fn line(it: &BudgetFinding, findings: &Findings) -> String {
    let (name, limit) = (name(it, findings), it.limit_text());
    let Some(value) = it.value.map(|value| it.value_text(value)) else {
        return match it.case {
            Some(_) => format!("{name} was not measured, so its budget cannot be checked"),
            None => format!("the budget {name} matches no measurement"),
        };
    };
    let (inside, outside, budget) = match it.bound {
        Bound::Max => ("within", "over", "budget"),
        Bound::Min => ("above", "below", "minimum"),
    };
    let standing = match (it.verdict, &it.reason) {
        (BudgetVerdict::Over, _) => outside.into(),
        (BudgetVerdict::Within, _) => inside.into(),
        (_, Some(_)) => format!("from too few samples to be sure that it is {inside}"),
        (_, None) => format!("but could be {outside}"),
    };
    format!("{name} is {value}, {standing} its {budget} of {limit}")
}

/// The same with its headroom, its baseline and its reason: `checkout p99: 243 ms against 200 ms, 22% over.`
pub fn standing(it: &BudgetFinding, findings: &Findings) -> String {
    let mut text = format!("{}:", name(it, findings));
    if let Some(value) = it.value {
        let limit = if it.bound == Bound::Max { "limit" } else { "minimum" };
        text += &format!(" {} against a {limit} of {}", it.value_text(value), it.limit_text());
        text.extend(it.headroom_text().map(|headroom| format!(", {headroom}")));
        let before = it.baseline.filter(|_| findings.history.is_none());
        text.extend(before.map(|before| format!("; it was {} before", it.value_text(before))));
        text.push('.');
    }
    text.extend(reason(it, findings).map(|reason| format!(" {reason}")));
    text
}

/// The run of a history from which on a budget has not been met.
pub fn since(it: &BudgetFinding) -> Option<String> {
    let measured = Vec::from_iter(it.trend.iter().filter_map(|(label, value)| Some((label, (*value)?))));
    let streak = measured.iter().rev().take_while(|(_, value)| it.is_beyond(*value)).count();
    let first = shortened(measured.get(measured.len() - streak)?.0, 40);
    match streak {
        1 if measured.len() == 1 => None,
        _ if streak == measured.len() => {
            Some(format!("{first} or earlier: none of the {streak} runs met it."))
        }
        1 => Some(format!("{first}: the run before met it.")),
        _ => Some(format!("{first}: none of the last {streak} runs met it.")),
    }
}

/// `all 3 budgets are met`, for where they are.
pub fn all_met(findings: &Findings) -> String {
    match findings.budgets.len() {
        1 => "the budget is met".into(),
        2 => "both budgets are met".into(),
        all => format!("all {} budgets are met", count(all)),
    }
}

/// So many budgets of one verdict, as a reason for the decision.
pub fn objection(budgets: usize, verdict: BudgetVerdict, findings: &Findings) -> String {
    let alike = Vec::from_iter(findings.budgets.iter().filter(|it| it.verdict == verdict));
    // A cell of a matrix counts only its own.
    let which = match alike[..] {
        [only] => return line(only, findings),
        _ if budgets < alike.len() => counted(budgets, "budget"),
        _ => share_of(budgets, findings.budgets.len(), "budget"),
    };
    match verdict {
        BudgetVerdict::Unmeasured => format!("{which} cannot be checked"),
        BudgetVerdict::Unsure => format!("{which} might not be met"),
        _ => format!("{which} {} {}", if budgets == 1 { "is" } else { "are" }, verdict.label()),
    }
}

/// Why the check passes or fails, where the gravest budget decided that.
pub fn rule(gravest: &BudgetFinding, gate: &Gate) -> &'static str {
    match gravest.verdict {
        BudgetVerdict::Over => "The check fails when a measured value is beyond its limit.",
        BudgetVerdict::Unmeasured => {
            "The check fails when a budget cannot be checked, as it might not be met."
        }
        BudgetVerdict::Unsure if gate.passed => {
            "A value whose interval reaches its limit leaves a doubt. The check passed only because `--strict` is off."
        }
        BudgetVerdict::Unsure => {
            "A value whose interval reaches its limit leaves a doubt, which fails the check under `--strict`."
        }
        BudgetVerdict::Within => {
            "The check passes: no value is beyond its limit, and no interval reaches one."
        }
    }
}

/// What the reader should do then.
pub fn next_step(gravest: &BudgetFinding, gate: &Gate) -> String {
    let is_other = |cause: &Cause| cause.decision() == Decision::Fail && !matches!(cause, Cause::Budgets(..));
    match (gravest.verdict, &gravest.reason) {
        (BudgetVerdict::Over, _) if gate.objections.iter().any(|it| is_other(&it.cause)) => {
            "Do not ship until every budget is met, and each regression is fixed or accepted.".into()
        }
        (BudgetVerdict::Over, _) => "Do not ship until every budget is met, or its limit is changed.".into(),
        (BudgetVerdict::Unmeasured, Some(BudgetReason::Failed(_) | BudgetReason::Skipped)) => {
            "Do not ship yet. Make the benchmark run, and check again.".into()
        }
        (BudgetVerdict::Unmeasured, _) => {
            "Do not ship yet. Measure what the budget names, or correct the budget.".into()
        }
        (BudgetVerdict::Unsure, Some(BudgetReason::TooFewSamples { needed, .. })) => {
            format!("Do not ship on this run alone. Take at least {}.", counted(*needed as usize, "sample"))
        }
        (BudgetVerdict::Unsure, _) => {
            "Do not ship on this run alone. Take more samples, to narrow the interval.".into()
        }
        (BudgetVerdict::Within, _) => "Nothing: you can ship.".into(),
    }
}

/// Why a finding has its verdict, with what to do about it, where its numbers do not say.
pub fn reason(it: &BudgetFinding, findings: &Findings) -> Option<String> {
    let (settings, budget) = (&findings.settings, &findings.settings.budgets[it.budget]);
    let is_filtered =
        !(settings.filter.is_empty() && settings.exclude.is_empty() && settings.metric.is_empty());
    let left = if is_filtered { " that the filters leave" } else { "" };
    Some(match it.reason.as_ref()? {
        BudgetReason::TooFewSamples { samples, needed } => format!(
            "Too few samples for {}: it has {}, and needs {}.",
            it.metric_text(),
            count(*samples as usize),
            count(*needed as usize)
        ),
        BudgetReason::Failed(why) if why.is_empty() => "The benchmark failed.".into(),
        BudgetReason::Failed(why) => format!("The benchmark failed: {}", shortened(why, 200)),
        BudgetReason::Skipped => "The benchmark was skipped.".into(),
        BudgetReason::NoCase => {
            let names = findings.runs[it.run].cases.iter().map(|case| &case.measurement.name);
            let names = quoted_list(indexmap::IndexSet::<_>::from_iter(names), 4);
            format!("Its pattern matches no case. The cases{left} are {names}.")
        }
        BudgetReason::NoMetric(metrics) => {
            format!("No case has `{}`. The metrics{left} are {}.", budget.metric, quoted_list(metrics, 12))
        }
        BudgetReason::Ambiguous(metrics) => {
            let example = Budget { metric: metrics[0].to_string(), ..budget.clone() };
            format!("`{}` fits {}. Name one, as in `{example}`.", budget.metric, quoted_list(metrics, 6))
        }
        BudgetReason::NoSamples => {
            format!("The tool reports no `{}`, and no raw samples to take it from.", budget.metric)
        }
        BudgetReason::OtherUnit(unit) if unit.is_empty() => {
            "The values have no unit. Give them one with `--unit`, or write the limit as a plain number."
                .into()
        }
        BudgetReason::OtherUnit(unit) if budget.limit.unit.is_empty() => {
            format!(
                "Write the limit with its unit, as in `{budget}{}`.",
                if &**unit == "s" { "ms" } else { unit }
            )
        }
        BudgetReason::OtherUnit(unit) => {
            format!("The limit is in {}, but the values are in {unit}.", budget.limit.unit)
        }
        BudgetReason::NotFraction => {
            "The values have no unit and are above 1. If they are percentages, write the limit without `%`."
                .into()
        }
    })
}
