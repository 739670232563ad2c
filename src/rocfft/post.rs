//! `post`: each run's centres, and each pair's speedups, as files.

use std::f64::consts::FRAC_PI_2;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arguments::{self, Confidence, Measure, PostArguments};
use super::folder::{self, Folder, MatchedFile};
use super::log::Log;
use super::points::{self, Point};
use super::python;
use crate::judge;
use crate::model::{
    CaseSummary, Dataset, Dimension, Dimensions, Error, Measurement, Outcome, Run, RunSummary, Settings,
};
use crate::read::formats::dat::DatFile;
use crate::read::formats::dat::TITLE;
use crate::stats::location::Mean;
use crate::stats::student::Estimate;
use crate::system::{files, streams};

/// Every interval of `post` is at 95%.
const ALPHA: f64 = 0.05;

type Output = (PathBuf, Vec<u8>);

/// Writes every file, or none.
pub fn run(arguments: &PostArguments, log: &Log) -> Result<(), Error> {
    let paths = &arguments.folders;
    if log.verbose {
        let runs: Vec<String> = paths.runs.iter().map(|run| python::quoted(&run.to_string_lossy())).collect();
        let (doc, reading) = (python::path(&paths.doc), folder::reading(&paths.runs, log));
        streams::print(&format!("docdir: {doc}\noutdirs: [{}]\n{reading}", runs.join(", ")))?;
    }
    let (folders, runs) = folder::read(&paths.runs, &[])?;
    runs.iter().for_each(|run| log.warn(&run.warnings));

    let settings = Settings { alpha: ALPHA, ..arguments::settings(arguments.method, arguments.measure) };
    let mut names = PairNames::default();
    let mut outputs = Vec::new();
    for (at, (set, runs)) in folders.chunks(paths.set_size()).zip(runs.chunks(paths.set_size())).enumerate() {
        let runs = set.iter().zip(runs).map(in_milliseconds).collect();
        let findings = judge::judge(Dataset { runs, history: None }, &settings)?;
        for (folder, summary) in set.iter().zip(&findings.runs) {
            outputs.extend(centre_files(folder, summary, arguments));
        }
        for (pair, comparison) in findings.comparisons.iter().enumerate() {
            let prefixes = names.prefixes(set, pair + 1, paths.ngroup.map(|_| at));
            for matched in set[0].matches(&set[pair + 1], comparison) {
                let path = |prefix| paths.doc.join(format!("{prefix}-{}.sdat", matched.stem));
                outputs.extend(
                    prefixes.iter().map(|prefix| (path(prefix), speedups(&matched, arguments.measure))),
                );
            }
        }
    }
    if folders.len() > 1 {
        files::create_folder(&paths.doc)?;
    }
    folder::write(&outputs)
}

/// A run in the files' own unit, since a detour through seconds would disturb the last digits.
fn in_milliseconds((folder, run): (&Folder, &Run)) -> Run {
    let mut cases = Vec::new();
    for (stem, file) in &folder.files {
        let title = Dimensions::from_iter([Dimension::at(TITLE.into(), stem.as_str().into(), None)]);
        for (token, times) in file.rows.iter().filter(|(_, times)| !times.is_empty()) {
            let mut case = Measurement::time(stem.as_str(), token.clone(), Outcome::samples(times.clone()));
            (case.unit, case.key.conditions) = ("ms".into(), title.clone());
            cases.push(case);
        }
    }
    Run { info: run.info.clone(), cases, ..Run::default() }
}

/// Gives each pair a name of its own, even where folders in different places have the same name.
#[derive(Default)]
struct PairNames(FxHashSet<String>);

impl PairNames {
    /// How the `.sdat` files of `set[other]` begin. `group` is the set's number under `--ngroup`.
    fn prefixes(&mut self, set: &[Folder], other: usize, group: Option<usize>) -> Vec<String> {
        let own = (group.is_none() || set.len() > 2).then(|| self.unique(&set[0], &set[other]));
        // The newer rocfft-perf has one name for a whole set, and its last pair ends up there.
        let shared = group.filter(|_| other + 1 == set.len()).map(|group| format!("group_{group}"));
        own.into_iter().chain(shared).collect()
    }

    fn unique(&mut self, reference: &Folder, other: &Folder) -> String {
        let [reference, other] =
            [reference, other].map(|folder| folder.path.file_name().unwrap_or_default().to_string_lossy());
        let mut name = format!("{other}-over-{reference}");
        let mut copy = 1;
        while !self.0.insert(name.clone()) {
            copy += 1;
            name = format!("{other}.{copy}-over-{reference}");
        }
        name
    }
}

/// The `.mdat` and the `.ptsdat` beside each `.dat` file of a run.
fn centre_files(folder: &Folder, summary: &RunSummary, arguments: &PostArguments) -> Vec<Output> {
    let cases: FxHashMap<(&str, &str), &CaseSummary> = summary
        .cases
        .iter()
        .map(|case| ((&*case.measurement.group, &*case.measurement.name), case))
        .collect();
    let mut outputs = Vec::new();
    for (stem, file) in &folder.files {
        let points: Vec<Point> = (file.rows.iter())
            .filter_map(|(token, times)| {
                Some(Point { token, times, centre: centre(cases.get(&(stem, token))?, times, arguments)? })
            })
            .collect();
        let rows = points.iter().map(|point| (point.token, point.centre));
        let centres = tabbed(file, points::CENTRE_COLUMNS, rows);
        let title = file.header("title").unwrap_or(stem);
        let table = points::table(title, &points, arguments.folders.ngroup.is_some());
        outputs.push((folder.path.join(format!("{stem}.mdat")), centres));
        outputs
            .push((folder.path.join(format!("{stem}.ptsdat")), [headers(file).into_bytes(), table].concat()));
    }
    outputs
}

/// A case's centre and its bounds, which for a lone sample are that sample.
fn centre(case: &CaseSummary, times: &[f64], arguments: &PostArguments) -> Option<[f64; 3]> {
    let value = case.center?;
    if arguments.confidence == Confidence::Stdev && times.len() > 1 {
        let mean = Mean::of(times);
        // Of normal samples, the median's variance is π/2 times the mean's.
        let widening = if arguments.measure == Measure::Median { FRAC_PI_2.sqrt() } else { 1.0 };
        let bounds =
            Estimate { value, error: widening * mean.error(), freedom: mean.freedom() }.interval(ALPHA);
        return Some([value, bounds.low.max(0.0), bounds.high]);
    }
    Some([value, case.low.unwrap_or(value), case.high.unwrap_or(value)])
}

/// An `.sdat` file.
fn speedups(matched: &MatchedFile, measure: Measure) -> Vec<u8> {
    let rows = matched.cases.iter().map(|matched| {
        let (case, speedup) = (matched.case, matched.speedup(measure));
        (
            &*case.name,
            [speedup, case.low.unwrap_or(speedup), case.high.unwrap_or(speedup), case.p.unwrap_or(1.0)],
        )
    });
    tabbed(matched.file, ["speedup", "speedup_low", "speedup_high", "speedup_pval"], rows)
}

/// The headers of a `.dat` file, the names of the columns, and then each token with its numbers.
fn tabbed<'a, const N: usize>(
    file: &DatFile,
    columns: [&str; N],
    rows: impl Iterator<Item = (&'a str, [f64; N])>,
) -> Vec<u8> {
    let mut text = format!("{}token\t{}\n", headers(file), columns.join("\t"));
    text.extend(rows.map(|(token, numbers)| format!("{token}\t{}\n", numbers.map(python::float).join("\t"))));
    text.into()
}

fn headers(file: &DatFile) -> String {
    file.headers.iter().map(|(key, value)| format!("# {key}: {value}\n")).collect()
}
