//! `test`: the counts on standard output, and the verdict in the exit status.

use super::arguments::{Measure, TestArguments, word};
use super::folder::{self, Matched};
use super::judge::{self, Matches};
use super::log::Log;
use super::python;
use crate::display::printable;
use crate::model::Error;
use crate::system::streams;

/// Whether no case is significantly slower.
pub fn run(TestArguments { reference, new, judging }: TestArguments, log: &Log) -> Result<bool, Error> {
    let paths = [reference, new];
    let (folders, runs) = folder::read(&paths, &judging.label)?;
    let report = judge::judge(runs, &judging, log)?;
    let Matches { compared, faster, slower } =
        Matches::new(&folders[0], &folders[1], &report.inner.findings.comparisons[0]);
    let significant = [&slower[..], &faster].concat();

    let [reference, new] = [(0, "reference"), (1, "test")]
        .map(|(at, default)| printable(judging.label.get(at).map_or(default, String::as_str)));
    // rocfft-perf reads the runs three times, and says so each time.
    let reading = folder::reading(&paths, log);
    let mut listing = String::new();
    if log.verbose {
        listing = list("faster", &faster, judging.centre()) + &list("slower", &slower, judging.centre());
    }
    let lines = [
        format!("statistical test: {}", word(judging.method)),
        format!("significance: {}", python::float(judging.significance)),
        format!("multi-hypothesis framework: {}", word(judging.multitest)),
        format!("{reading}reference data: {} {reference}", python::path(&paths[0])),
        format!("comparison data: {} {new}\n", python::path(&paths[1])),
        format!("{reading}{listing}ncompare: {}", compared.len()),
        format!("nh0: {}", compared.len() - significant.len()),
        format!("nh1: {}", significant.len()),
        format!("faster ({new} wins): {}", faster.len()),
        format!("slower ({reference} wins): {}", slower.len()),
        format!("geomean (significant cases): {}", judge::geomean(&significant, judging.centre())),
        format!("{reading}geomean: {}\n", judge::geomean(&compared, Measure::Median)),
    ];
    streams::print(&lines.join("\n"))?;
    Ok(slower.is_empty())
}

/// A heading, then each case's token and two centres as a Python list.
fn list(heading: &str, cases: &[Matched], measure: Measure) -> String {
    let mut text = format!("{heading}:\n");
    for matched in cases {
        let [reference, new] = matched.centres(measure).map(python::float);
        text += &format!("[{}, {reference}, {new}]\n", python::quoted(&matched.case.name));
    }
    text
}
