//! What was compared, and on which machine.

use crate::display::shortened;
use crate::model::{DEFAULT_GROUP, Findings, SpecLine, is_hardware, is_host_name};

/// A longer label is a file's name or a path, and no title.
const LONGEST: usize = 28;

/// The candidates, and the baseline if there is one: `numpy 2.4.6` and `1.26.4`.
pub fn subject(findings: &Findings) -> (String, Option<String>) {
    let label = |run| shortened(findings.label(run), 60).into_owned();
    let candidates = match &findings.comparisons[..] {
        [] if findings.runs.len() == 1 => label(0),
        [only] => match versions(only.runs(), findings) {
            Some((product, [before, after])) => return (format!("{product} {after}"), Some(before.into())),
            None => label(only.candidate),
        },
        [first, second] => format!("{} and {}", label(first.candidate), label(second.candidate)),
        [] => format!("{} runs", findings.runs.len()),
        all => format!("{} runs", all.len()),
    };
    let prefix = project(findings).map(|name| format!("{name}: ")).unwrap_or_default();
    (prefix + &candidates, findings.baseline().map(label))
}

/// The one package or suite that all benchmarks belong to, if it has a short name.
fn project(findings: &Findings) -> Option<&str> {
    let mut suites = findings.runs.last()?.cases.iter().map(|case| &*case.measurement.key.suite);
    let first = suites.next()?;
    first.rsplit('/').next().filter(|name| {
        (1..=LONGEST).contains(&name.len()) && *name != DEFAULT_GROUP && suites.all(|it| it == first)
    })
}

/// The software whose versions the labels are or, where they are too long to read, that differs.
fn versions(runs: [usize; 2], findings: &Findings) -> Option<(String, [&str; 2])> {
    let labels = runs.map(|run| findings.label(run));
    let software = findings.spec_lines.iter().filter(|line| line.differs && !is_hardware(&line.key));
    let mut changes = software.filter_map(|line| {
        let [before, after] = runs.map(|run| line.values[run].as_deref()?.split_whitespace().next());
        Some((line.key.to_lowercase(), [before?, after?]))
            .filter(|(_, [before, after])| before != after && before.len().max(after.len()) <= LONGEST)
    });
    let is_labelled =
        |values: &[&str; 2]| labels.iter().zip(values).all(|(label, value)| label.contains(value));
    let is_long = labels.iter().any(|label| label.len() > LONGEST);
    let (key, values) = (changes.clone().find(|(_, values)| is_labelled(values)))
        .filter(|_| {
            is_long
                || labels.iter().all(|label| !label.trim_start_matches('v').starts_with(char::is_alphabetic))
        })
        .or_else(|| changes.find(|(key, _)| is_long && key.contains("version")))?;
    let product = key.replace("version", "").trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
    Some((if product.is_empty() { "version".into() } else { product }, values))
}

/// The newest run's devices and processor, or else its host.
pub fn machine(findings: &Findings) -> Option<String> {
    let hardware = |is_host: bool| {
        let is_wanted = move |line: &&SpecLine| is_hardware(&line.key) && is_host_name(&line.key) == is_host;
        let values =
            findings.spec_lines.iter().filter(is_wanted).filter_map(|line| line.values.last()?.as_deref());
        // A model has a name, which a count of cores or a cache's size has not.
        values.filter(|value| value.starts_with(char::is_alphabetic) || value.split(' ').count() > 2)
    };
    let mut names = Vec::from_iter(hardware(false).filter(|name| name.contains(' ')).take(2));
    names.extend(hardware(true).chain(hardware(false)).take(usize::from(names.is_empty())));
    names.dedup();
    (!names.is_empty()).then(|| Vec::from_iter(names.iter().map(|name| shortened(name, 60))).join("; "))
}
