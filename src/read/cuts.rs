//! Finds files that were cut short where only their counterparts in earlier runs can show it.
//!
//! Text has no closing bracket. Cut early, it is in no known format; cut later, it is merely shorter.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::file::{Ending, ParsedFile};
use super::formats::warnings::{COMMAND_FAILED, UNFINISHED, cut_short};
use super::input::Input;
use crate::display::{counted, shortened};
use crate::model::Warning;

/// Adds a loss for each file that is less than its whole counterpart in the first input or the one before.
pub fn find(inputs: &mut [Input]) {
    for at in 1..inputs.len() {
        let (earlier, rest) = inputs.split_at_mut(at);
        let counterparts =
            earlier[at - 1].files.iter().chain(&earlier[0].files).filter(|file| file.has_cases());
        let by_name: FxHashMap<&str, &ParsedFile> =
            counterparts.clone().map(|file| (identity(file), file)).collect();
        for file in rest[0].files.iter_mut().filter(|file| !file.has_loss()) {
            let namesake = by_name.get(identity(file)).copied();
            let loss = namesake.and_then(|whole| shortfall(file, whole));
            let others = namesake.into_iter().chain(counterparts.clone());
            let loss = loss.or_else(|| interruption(file, UNFINISHED, others));
            let warning = loss.or_else(|| unread_benchmark(file, || namesake));
            file.warnings.extend(warning.map(|warning| warning.file(file.entry.shown())));
        }
        if let Some(before) = latest_whole(earlier) {
            find_interruptions(before, &mut rest[0]);
        }
    }
}

/// The last of them that has results and has lost none.
pub fn latest_whole(inputs: &[Input]) -> Option<&Input> {
    inputs.iter().rfind(|input| input.has_cases() && !input.has_loss())
}

/// Holds a run against a history's `night`, whose files may have other names, for interruptions and unread lines.
pub fn find_after(night: &Input, input: &mut Input) {
    find_interruptions(night, input);
    for file in input.files.iter_mut().filter(|file| !file.has_loss()) {
        let warning = unread_benchmark(file, || {
            let own = benchmarks(file);
            night.files.iter().find(|other| !benchmarks(other).is_disjoint(&own))
        });
        file.warnings.extend(warning.map(|warning| warning.file(file.entry.shown())));
    }
}

/// Adds a loss for each file that shows a sign of an interruption, and lacks benchmarks of an earlier input.
fn find_interruptions(before: &Input, input: &mut Input) {
    for file in input.files.iter_mut().filter(|file| !file.has_loss()) {
        let namesakes = before.files.iter().filter(|other| identity(other) == identity(file));
        let others = namesakes.chain(&before.files);
        let loss =
            [UNFINISHED, COMMAND_FAILED].iter().find_map(|code| interruption(file, code, others.clone()));
        file.warnings.extend(loss.map(|loss| loss.file(file.entry.shown())));
    }
}

/// The loss of a file with a warning of this `code`, if it also lacks cases of a file with the same start and not that warning.
fn interruption<'a>(
    file: &ParsedFile,
    code: &str,
    mut counterparts: impl Iterator<Item = &'a ParsedFile>,
) -> Option<Warning> {
    let words = |warning: &Warning| warning.message.replace(char::is_numeric, "");
    let sign = words(file.all_warnings().find(|warning| warning.code == code)?);
    let is_warned = |file: &ParsedFile| file.all_warnings().any(|warning| words(warning) == sign);
    let own = benchmarks(file);
    let whole = counterparts.find(|other| !is_warned(other) && !benchmarks(other).is_disjoint(&own))?;
    let missing = &benchmarks(whole) - &own;
    let (example, count) = (shortened(missing.first()?.1, 60), counted(missing.len(), "benchmark"));
    let message = format!(
        "The output stops early, without {count} that {} has, such as {example}.",
        whole.entry.shown()
    );
    Some(Warning { message, ..cut_short() })
}

/// The caution for a print that lacks a benchmark and newly has unread lines. Its value may be spelt in a new way.
fn unread_benchmark<'a>(
    file: &ParsedFile,
    counterpart: impl FnOnce() -> Option<&'a ParsedFile>,
) -> Option<Warning> {
    let unread = file.all_warnings().find(|warning| warning.code == "lines-left-out")?;
    let whole = counterpart()?;
    whole.all_warnings().all(|warning| warning.code != unread.code).then_some(())?;
    let missing = &benchmarks(whole) - &benchmarks(file);
    let message = format!(
        "`{}` is missing, and may stand in a line that was not read.",
        shortened(missing.first()?.1, 60)
    );
    Some(Warning {
        line: unread.line,
        hint: unread.hint.clone(),
        ..Warning::caution("unclear-table", message)
    })
}

/// Each with its suite.
fn benchmarks(file: &ParsedFile) -> IndexSet<(&str, &str)> {
    file.cases().map(|case| (&*case.key.suite, &*case.key.benchmark)).collect()
}

/// Two files that the user gave as runs are counterparts whatever their names.
fn identity(file: &ParsedFile) -> &str {
    if file.entry.is_given { "" } else { &file.entry.name }
}

fn shortfall(file: &ParsedFile, whole: &ParsedFile) -> Option<Warning> {
    if file.ending == Some(Ending::Bracket) {
        return None;
    }
    if !file.has_cases() {
        let message = format!("The file holds no results, though {} does.", whole.entry.shown());
        return Some(Warning { message, ..cut_short() });
    }
    let (Some(Ending::Open(last_line)), Some(Ending::Line(whole_line))) = (file.ending, whole.ending) else {
        return None;
    };
    ((values(file), last_line) < (values(whole), whole_line)).then(|| {
        let message = format!("The file ends in mid-line, and holds less than {}.", whole.entry.shown());
        let hint = "Run the benchmark again or, if the file is whole, end it with a line break.";
        Warning { message, ..cut_short().hint(hint) }
    })
}

fn values(file: &ParsedFile) -> usize {
    let replicates = file.cases().flat_map(|case| case.replicates());
    replicates.map(|replicate| replicate.samples().len().max(1)).sum()
}
