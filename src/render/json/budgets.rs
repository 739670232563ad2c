//! Each budget against each case.

use serde::Serialize;

use crate::model::{BudgetFinding, Findings};
use crate::words;

pub fn finding<'a>(it: &'a BudgetFinding, findings: &'a Findings) -> impl Serialize {
    let case = it.case.as_ref();
    object! {
        group: case.map(|case| &findings.groups[case.group_at].name), name: case.map(|case| &case.name),
        metric: &it.metric, unit: &it.unit, limit: it.limit, value: it.value, low: it.low, high: it.high, verdict: it.verdict,
        budget: &findings.settings.budgets[it.budget], bound: it.bound, run: findings.label(it.run),
        headroom: it.headroom(), baseline: it.baseline, reason: words::budget::reason(it, findings),
    }
}
