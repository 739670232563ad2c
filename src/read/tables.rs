//! Settles what the table-like files hold, which no one of them can show alone.

use std::sync::Arc;

use super::ReadOptions;
use super::file::ParsedFile;
use super::formats::Part;
use super::input::Input;
use super::records::{self, Reading, Standing};
use super::vet::vet;
use crate::model::{Error, Warning};

/// Decides the roles of their fields over all the inputs, and lets go of the records.
pub fn settle(inputs: &mut [Input], options: &ReadOptions) {
    decide(inputs, options);
    let files = inputs.iter_mut().flat_map(|input| &mut input.files);
    files.flat_map(|file| &mut file.parts).for_each(|part| part.reading = None);
}

/// The same, keeping the records.
pub fn decide(inputs: &mut [Input], options: &ReadOptions) {
    let (mut places, mut all) = (Vec::new(), Vec::new());
    for (input, at, file) in inputs
        .iter()
        .zip(0..)
        .flat_map(|(it, input)| it.files.iter().zip(0..).map(move |(file, at)| (input, at, file)))
    {
        for reading in readings(file) {
            places.push(at);
            all.push((input, reading.clone()));
        }
    }
    let changes = records::reconcile(&all, options);
    for (((input, reading), at), roles) in all.iter().zip(places).zip(changes) {
        if let Some(roles) = roles {
            replace(&mut inputs[*input].files[at], reading, reading.with_roles(roles, options));
        }
    }
}

/// The different readings that a file's parts come from.
pub fn readings(file: &ParsedFile) -> Vec<&Arc<Reading>> {
    let mut readings = Vec::from_iter(file.parts.iter().filter_map(|part| part.reading.as_ref()));
    readings.dedup_by(|a, b| Arc::ptr_eq(a, b));
    readings
}

fn replace(file: &mut ParsedFile, reading: &Arc<Reading>, parts: Result<Vec<Part>, Error>) {
    let name = file.entry.shown();
    file.parts.retain(|part| !part.reading.as_ref().is_some_and(|own| Arc::ptr_eq(own, reading)));
    let vetted = |mut part: Part| vet(&mut part, Some(name.clone())).map(|()| part);
    match parts.and_then(|parts| parts.into_iter().map(vetted).collect::<Result<Vec<_>, _>>()) {
        Ok(parts) => file.parts.extend(parts),
        Err(error) => file.warnings.push(Warning::unreadable(error).file(name)),
    }
}

/// Beside sure results, a table that only may be results is more likely an input, a setting or a printed copy.
pub fn pass_over_unsure(files: &mut [ParsedFile]) {
    if !files.iter().any(is_sure) {
        return;
    }
    for file in files.iter_mut().filter(|file| standing(file) < Standing::Sure) {
        // What is left of a cut file cannot show what it held.
        let cut = file.all_warnings().find(|it| it.code == "cut-short" && file.entry.promises_results());
        let warning =
            cut.cloned().or_else(|| (standing(file) == Standing::Likely).then(|| passed_over(file)));
        (file.format, file.ending, file.parts, file.warnings) =
            (None, None, Vec::new(), Vec::from_iter(warning));
    }
}

/// Whether it has cases, and they are surely results.
pub fn is_sure(file: &ParsedFile) -> bool {
    file.has_cases() && standing(file) == Standing::Sure
}

fn standing(file: &ParsedFile) -> Standing {
    let of_part = |part: &Part| part.reading.as_ref().map_or(Standing::Sure, |reading| reading.standing);
    file.parts.iter().map(of_part).max().unwrap_or(Standing::Sure)
}

fn passed_over(file: &ParsedFile) -> Warning {
    let line = readings(file).first().and_then(|reading| reading.tables.first()?.records().next()?.line);
    let message = "The file looks like results, but less surely than others, and was not read.";
    let hint =
        "To read it, use the entry that `perfpress inspect` prints for it alone. Or move it out of the run.";
    Warning { line, ..Warning::caution("unrecognised", message).hint(hint).file(file.entry.shown()) }
}
