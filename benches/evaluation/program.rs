//! Runs the built program, and reads and writes the runs that it is given.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::Result;

/// The JSON of `perfpress report` with these arguments, run in `folder`.
pub fn report(folder: &Path, arguments: &[&str]) -> Result<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_perfpress"));
    let output =
        command.args(["report", "-o", "report.json"]).args(arguments).current_dir(folder).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(serde_json::from_slice(&fs::read(folder.join("report.json"))?)?)
}

/// The elements of a JSON array.
pub fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// The cases of a report's first comparison.
pub fn cases(report: &Value) -> &[Value] {
    items(&report["comparisons"][0]["cases"])
}

/// The names of those cases that pass a test.
pub fn names(report: &Value, test: impl Fn(&Value) -> bool) -> BTreeSet<String> {
    cases(report)
        .iter()
        .filter(|case| test(case))
        .filter_map(|case| case["name"].as_str())
        .map(String::from)
        .collect()
}

/// The cases that a report calls changed. A suspect fails the gate, so it counts.
pub fn changed(report: &Value) -> BTreeSet<String> {
    names(report, |case| ["regressed", "improved", "suspect"].iter().any(|&word| case["verdict"] == word))
}

/// One case of a run.
#[derive(Clone)]
pub struct Timings {
    /// The stem of its `.dat` file.
    pub group: String,
    pub name: String,
    pub samples: Vec<f64>,
}

impl Timings {
    /// The same case, slower by a factor.
    pub fn slowed(&self, factor: f64) -> Self {
        Self { samples: self.samples.iter().map(|sample| sample * factor).collect(), ..self.clone() }
    }
}

/// What a folder holds, by name.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The cases in a folder of `.dat` files.
pub fn read_run(folder: &Path) -> Result<Vec<Timings>> {
    let mut run = Vec::new();
    for path in children(folder)?.iter().filter(|path| path.extension().is_some_and(|it| it == "dat")) {
        let group = path.file_stem().unwrap_or_default().to_string_lossy();
        for line in fs::read_to_string(path)?.lines().filter(|line| !line.starts_with('#')) {
            let mut fields = line.split('\t');
            let name = fields.next().unwrap_or_default().into();
            let samples = fields.skip(1).map(|field| Ok(field.parse()?)).collect::<Result<_>>()?;
            run.push(Timings { group: group.to_string(), name, samples });
        }
    }
    Ok(run)
}

/// Writes cases as a folder of `.dat` files.
pub fn write_run(folder: &Path, run: &[Timings]) -> Result<()> {
    fs::create_dir_all(folder)?;
    for cases in run.chunk_by(|a, b| a.group == b.group) {
        let mut text = format!("# title: {}\n", cases[0].group);
        for Timings { name, samples, .. } in cases {
            let times: Vec<String> = samples.iter().map(f64::to_string).collect();
            text += &format!("{name}\t{}\t{}\n", times.len(), times.join("\t"));
        }
        fs::write(folder.join(format!("{}.dat", cases[0].group)), text)?;
    }
    Ok(())
}
