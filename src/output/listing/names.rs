//! What to call a case where its group has no heading of its own.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::Report;

/// Beyond this, a name such as an FFT token is harder to read than its group and label.
const LONGEST_NAME: usize = 64;

/// Chooses between a case's own name, which can be pasted into a rerun, and its group and label.
pub struct Names<'a> {
    report: &'a Report,
    /// Names that several groups have.
    ambiguous: FxHashSet<&'a str>,
    several_metrics: bool,
}

impl<'a> Names<'a> {
    /// Looks through all the cases once.
    pub fn of(report: &'a Report) -> Self {
        let mut ambiguous = FxHashSet::default();
        for run in &report.runs {
            let mut groups = FxHashMap::default();
            for case in run.cases.iter().filter(|case| case.name.len() <= LONGEST_NAME) {
                if groups.insert(&*case.name, &case.group).is_some_and(|other| *other != case.group) {
                    ambiguous.insert(&*case.name);
                }
            }
        }
        let several_metrics = report.groups.iter().any(|group| group.metric != report.metric);
        Self { report, ambiguous, several_metrics }
    }

    /// A case, given its name and its group's, each as it is stored and as it is shown.
    pub fn case(&self, (name, label): (&str, &str), (group, title): (&str, &str)) -> String {
        let shown = &self.report.settings.names;
        if name.len() <= LONGEST_NAME && !self.ambiguous.contains(name) && !shown.contains_key(group) {
            shown.get(name).map_or(name, String::as_str).into()
        } else if label == title || label.is_empty() {
            title.into()
        } else {
            format!("{title} · {label}")
        }
    }

    /// The metric, or nothing where the report has only one.
    pub fn metric(&self, metric: &str) -> String {
        if self.several_metrics { metric.into() } else { String::new() }
    }
}
