//! What to call a group and a case.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::display::shortened;
use crate::model::{Finding, Findings, Group};

/// Beyond this, a name such as an FFT token is harder to read than its group and label.
const LONGEST_NAME: usize = 64;

/// A case in running text: the harness's name where that is short and says as much as the label, and otherwise its
/// group with its label.
pub fn named(case: &Finding, findings: &Findings) -> String {
    named_in(&findings.groups[case.group_at].title, case, findings)
}

/// The same, with this title for its group.
pub fn named_in(group: &str, case: &Finding, findings: &Findings) -> String {
    let short = |text| shortened(text, LONGEST_NAME);
    let is_readable = case.name.len() <= LONGEST_NAME && case.name.contains(&*case.label);
    match findings.settings.names.get(&*case.name) {
        Some(shown) => short(shown).into(),
        None if is_readable || case.label == case.name => short(&case.name).into(),
        None => format!("{} ({})", short(group), short(&case.label)),
    }
}

/// A group's title, with its metric where that is not the leading one.
pub fn group_title(group: &Group, findings: &Findings) -> String {
    let is_obvious = group.metric == findings.metric || *group.metric == group.title;
    if is_obvious { group.title.clone() } else { format!("{} ({})", group.title, group.metric) }
}

/// Chooses between a case's own name, which can be pasted into a rerun, and its group and label.
pub struct CaseNames<'a> {
    findings: &'a Findings,
    /// Names that several groups have.
    ambiguous: FxHashSet<&'a str>,
}

impl<'a> CaseNames<'a> {
    /// Looks through all the cases once.
    pub fn of(findings: &'a Findings) -> Self {
        let mut ambiguous = FxHashSet::default();
        for run in &findings.runs {
            let mut groups = FxHashMap::default();
            for case in run.cases.iter().map(|it| &it.measurement) {
                if groups.insert(&*case.name, &case.group).is_some_and(|other| *other != case.group) {
                    ambiguous.insert(&*case.name);
                }
            }
        }
        Self { findings, ambiguous }
    }

    /// For where its group has no heading of its own.
    pub fn case(&self, name: &str, label: &str, group_at: usize) -> String {
        let (shown, group) = (&self.findings.settings.names, &self.findings.groups[group_at]);
        let is_readable = name.len() <= LONGEST_NAME || name == label;
        if is_readable && !self.ambiguous.contains(name) && !shown.contains_key(&*group.name) {
            shown.get(name).map_or(name, String::as_str).into()
        } else if label == group.title || label.is_empty() {
            group.title.clone()
        } else {
            format!("{} · {label}", group.title)
        }
    }
}
