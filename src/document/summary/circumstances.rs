//! The machine, and what differs between the runs' specifications.

use indexmap::IndexSet;

use crate::display::{listed, shortened};
use crate::document::Fact;
use crate::document::context::Context;
use crate::model::SpecLine;
use crate::words;

/// How many lines, and how many values of each, are spelled out.
const MOST: usize = 4;

pub fn facts(context: &Context) -> Vec<Fact> {
    let findings = context.findings;
    let machine = words::machine(findings).unwrap_or_else(|| "Not recorded".into());
    let differing = Vec::from_iter(findings.spec_lines.iter().filter(|line| line.differs).map(change));
    let differences = match differing.len() {
        0 => "No difference is recorded".into(),
        1..=MOST => listed(differing, MOST) + "; nothing else that the runs record",
        _ => listed(differing, MOST),
    };
    // A history's specifications change at its events, which say so.
    let says_something = !findings.spec_lines.is_empty() && findings.runs.len() > 1;
    let is_news = findings.history.is_none() || findings.spec_lines.iter().any(|line| line.differs);
    let mut facts = vec![Fact::new("Machine", machine)];
    facts.extend((says_something && is_news).then(|| Fact::new("What differs", differences)));
    facts
}

/// `driver 6.2.4 → 6.3.0`.
fn change(line: &SpecLine) -> String {
    let values =
        IndexSet::<_>::from_iter(line.values.iter().map(|it| it.as_deref().unwrap_or("not recorded")));
    let values = values
        .iter()
        .take(MOST)
        .enumerate()
        .map(|(at, it)| shortened(if at + 1 < MOST { it } else { "…" }, 60));
    format!("{} {}", line.key, Vec::from_iter(values).join(" → "))
}
