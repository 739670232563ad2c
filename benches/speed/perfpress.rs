//! The jobs of perfpress itself.
//!
//! Each is first run untimed with a CSV output, whose verdicts are held against the truth. Every
//! timed run must then write the same bytes as that one.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::Deserialize;

use crate::Result;
use crate::generator::Planted;
use crate::job::{Job, STDOUT, call};

const PDF: &str = "report.pdf";
const VERDICTS: &str = "verdicts.csv";

/// What is known of a workload's verdicts.
#[derive(Clone)]
pub struct Truth {
    /// The changes in the last run: each case's name, after any platform and a slash, and whether it is faster.
    pub changes: HashMap<String, bool>,
    /// No other case changed.
    pub complete: bool,
}

impl Truth {
    /// What was planted in the last of so many runs.
    pub fn planted(planted: Vec<Planted>, nights: usize) -> Self {
        let tonight = planted.into_iter().filter(|change| change.night + 1 == nights);
        Self { changes: tonight.map(|change| (change.token, change.speedup > 1.0)).collect(), complete: true }
    }

    /// Statistics may miss one change in twenty, and invent as many.
    fn check(&self, verdicts: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Case {
            name: String,
            metric: String,
            verdict: String,
            matrix_platform: Option<String>,
        }

        let (mut found, mut invented) = (0, 0);
        for case in csv::Reader::from_path(verdicts)?.deserialize() {
            let Case { name, metric, verdict, matrix_platform } = case?;
            let name = matrix_platform.map(|platform| platform + "/").unwrap_or_default() + &name;
            if metric == "time" && matches!(&*verdict, "improved" | "regressed") {
                match self.changes.get(&name) {
                    Some(&faster) if faster == (verdict == "improved") => found += 1,
                    None if !self.complete => {}
                    _ => invented += 1,
                }
            }
        }
        let (real, allowed) = (self.changes.len(), self.changes.len() / 20);
        if found + allowed < real || invented > allowed {
            return Err(
                format!("it found {found} of {real} changes, and {invented} that are not there").into()
            );
        }
        Ok(())
    }
}

/// `perfpress report`, to a PDF.
pub fn report(folder: &Path, runs: &[&str], truth: &Truth) -> Result<Job> {
    checked(folder, &[&["report", "-o", PDF], runs].concat(), 0, PDF, truth)
}

/// `perfpress check`.
pub fn check(folder: &Path, runs: &[&str], truth: &Truth) -> Result<Job> {
    let regressed = truth.changes.values().any(|&faster| !faster);
    checked(folder, &[&["check"], runs].concat(), regressed.into(), STDOUT, truth)
}

fn checked(
    folder: &Path,
    arguments: &[&str],
    status: i32,
    output: &'static str,
    truth: &Truth,
) -> Result<Job> {
    let truth = truth.clone();
    let rehearsal = Job {
        folder: folder.into(),
        program: env!("CARGO_BIN_EXE_perfpress").into(),
        calls: vec![call(&[arguments, &["-o", VERDICTS]].concat())],
        status,
        output,
        check: Box::new(move |folder| truth.check(&folder.join(VERDICTS))),
    };
    rehearsal.run()?;
    let expected = fingerprint(&folder.join(output))?;
    let check = Box::new(move |folder: &Path| {
        if fingerprint(&folder.join(output))? != expected {
            return Err(format!("{output} differs from that of the run whose verdicts were checked").into());
        }
        Ok(())
    });
    Ok(Job { calls: vec![call(arguments)], check, ..rehearsal })
}

/// Leaves out the line in which the rehearsal says that it wrote the verdicts.
fn fingerprint(path: &Path) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        let line = line?;
        if !line.ends_with(VERDICTS.as_bytes()) {
            hasher.write(&line);
        }
    }
    Ok(hasher.finish())
}
