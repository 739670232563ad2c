//! What to call a group and a case.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::display::shortened;
use crate::model::{DEFAULT_GROUP, Finding, Findings, Group};

/// Beyond this, a name such as an FFT token is harder to read than its group and label.
const LONGEST_NAME: usize = 64;

/// A case in running text: the harness's name where that is short and says as much as the label, and otherwise its
/// group with its label.
pub fn named(case: &Finding, findings: &Findings) -> String {
    let title = &findings.groups[case.group_at].title;
    let title = if needs_packages(findings) { title } else { without_package(title) };
    let name = named_in(title, case, findings);
    if findings.matrix.is_none() && !name.contains(title) && has_namesake(case, findings) {
        format!("{name} in {}", shortened(title, LONGEST_NAME))
    } else {
        name
    }
}

/// Whether another group has a case of its name. Each comparison asks, so a row is looked at only in its last one.
fn has_namesake(case: &Finding, findings: &Findings) -> bool {
    let rows = findings.groups.iter().filter(|group| group.name != case.group).flat_map(|group| &group.rows);
    let last = |row| (0..findings.comparisons.len()).rev().find_map(|at| findings.compared(row, at));
    rows.filter_map(last).any(|other| other.name == case.name)
}

/// The same, with this title for its group.
pub fn named_in(group: &str, case: &Finding, findings: &Findings) -> String {
    let short = |text| shortened(text, LONGEST_NAME);
    let mut pieces = case.label.split(['(', ')', ',']).map(str::trim);
    let is_readable = case.name.len() <= LONGEST_NAME && pieces.all(|piece| case.name.contains(piece));
    match findings.settings.names.get(&*case.name) {
        Some(shown) => short(shown).into(),
        None if is_readable || case.label == case.name => short(&case.name).into(),
        None if group == DEFAULT_GROUP => short(&case.label).into(),
        None => format!("{} ({})", short(group), short(&case.label)),
    }
}

/// A group's title, with its metric where that is not the leading one.
pub fn group_title(group: &Group, findings: &Findings) -> String {
    let is_obvious = group.metric == findings.metric || *group.metric == group.title;
    if is_obvious { group.title.clone() } else { format!("{} ({})", group.title, group.metric) }
}

/// `Sorts/quick` for Java's `org.example.bench.Sorts/quick`.
fn without_package(title: &str) -> &str {
    let rest =
        title.trim_start_matches(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "._".contains(c));
    let package = &title[..title.len() - rest.len()];
    let is_package =
        package.ends_with('.') && package.matches('.').count() > 1 && rest.starts_with(char::is_uppercase);
    if is_package { rest } else { title }
}

/// Whether only their packages tell some groups apart.
fn needs_packages(findings: &Findings) -> bool {
    let titles = FxHashSet::from_iter(findings.groups.iter().map(|group| &*group.title));
    FxHashSet::from_iter(titles.iter().map(|title| without_package(title))).len() < titles.len()
}

/// Chooses between a case's own name, which can be pasted into a rerun, and its group and label.
pub struct CaseNames<'a> {
    findings: &'a Findings,
    /// Names that several groups have.
    ambiguous: FxHashSet<&'a str>,
    needs_packages: bool,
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
        Self { findings, ambiguous, needs_packages: needs_packages(findings) }
    }

    /// A group's title as it stands beside a case, where room is short.
    pub fn place<'t>(&self, title: &'t str) -> &'t str {
        if self.needs_packages { title } else { without_package(title) }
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
