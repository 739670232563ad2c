//! What was understood of each file, for `perfpress inspect`.

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};

use super::file::ParsedFile;
use super::input::Input;
use super::records::{self, FieldView};
use super::{Options, declared, tables};
use crate::model::{Better, Error, Name, Warning};

/// Files of which the same was understood, such as those of two runs.
pub struct Inspected {
    pub paths: Vec<String>,
    /// None where they were passed over.
    pub formats: Vec<&'static str>,
    /// Their groups and names.
    pub benchmarks: IndexSet<(Name, Name)>,
    /// With their units and directions.
    pub metrics: IndexMap<Name, (Name, Option<Better>)>,
    /// Empty unless they were read as records.
    pub fields: Vec<FieldView>,
    /// The `[[readers]]` entry that pins the fields' roles.
    pub entry: Option<String>,
}

/// Every file at these paths, and the warnings about them. A run with no results is no error here.
pub fn inspect(paths: &[PathBuf], options: &Options) -> Result<(Vec<Inspected>, Vec<Warning>), Error> {
    let mut inputs = paths.iter().map(|path| Input::read(path, options)).collect::<Result<Vec<_>, _>>()?;
    tables::decide(&mut inputs, &options.read);
    let mut alike: IndexMap<_, Vec<&ParsedFile>> = IndexMap::new();
    for file in inputs.iter().flat_map(|input| &input.files) {
        let roles =
            Vec::from_iter(fields(file).into_iter().map(|field| (field.header, field.role.to_string())));
        alike.entry((formats(file), roles)).or_default().push(file);
    }
    let warnings = inputs.iter().flat_map(|input| {
        input.warnings.iter().chain(input.files.iter().flat_map(ParsedFile::all_warnings)).cloned()
    });
    let warnings = warnings.chain(options.read.readers.unused());
    Ok((alike.values().map(|files| Inspected::new(files, options)).collect(), warnings.collect()))
}

impl Inspected {
    fn new(files: &[&ParsedFile], options: &Options) -> Self {
        let cases = || files.iter().flat_map(|file| file.cases());
        // A shipped tool's roles are not the user's to pin.
        let is_open = !files[0].format.is_some_and(declared::is_tool);
        let reading = files[0].readings().first().copied().filter(|_| is_open);
        let names = Vec::from_iter(files.iter().map(|file| &*file.entry.name));
        Self {
            paths: files.iter().map(|file| file.entry.shown()).collect(),
            formats: formats(files[0]),
            benchmarks: cases().map(|case| (case.group.clone(), case.name.clone())).collect(),
            metrics: cases().map(|case| (case.metric.clone(), (case.unit.clone(), case.better))).collect(),
            fields: fields(files[0]),
            entry: reading.and_then(|reading| records::entry(reading, &names, &options.read)),
        }
    }
}

fn formats(file: &ParsedFile) -> Vec<&'static str> {
    file.format.iter().chain(&file.further_formats).map(|format| format.name).collect()
}

fn fields(file: &ParsedFile) -> Vec<FieldView> {
    file.readings().into_iter().flat_map(|reading| FieldView::all(reading)).collect()
}
