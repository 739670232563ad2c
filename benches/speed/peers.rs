//! The other tools: where they are, how they are called, and what a whole answer looks like.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::job::{Check, Job, STDOUT, call};

/// Debian's compare.py needs Debian's SciPy, whichever Python comes first on the path.
const SYSTEM_PYTHON: &str = "/usr/bin/python3";

/// Where the peers and the real workloads are. `benchstat`, `critcmp` and `pyperf` are looked for on the path.
#[derive(clap::Args)]
pub struct Peers {
    /// The script scripts/perf/rocfft-perf, in a checkout of rocFFT
    #[arg(long, value_name = "FILE", value_parser = existing)]
    rocfft_perf: Option<PathBuf>,
    /// Google Benchmark's compare.py
    #[arg(long, value_name = "FILE", default_value = "/usr/share/benchmark/compare.py")]
    compare_py: PathBuf,
    /// A folder with pyperformance's results for CPython 3.10.4 and 3.11.0
    #[arg(long, value_name = "DIR", value_parser = existing)]
    pub cpython: Option<PathBuf>,
    /// The folder cmd/benchstat/testdata, in a checkout of golang/perf
    #[arg(long, value_name = "DIR", value_parser = existing)]
    pub crc: Option<PathBuf>,
    /// An earlier release of perfpress, which is then timed on every workload but the matrix too
    #[arg(long, value_name = "FILE", value_parser = existing)]
    earlier: Option<PathBuf>,
}

impl Peers {
    /// The same calls as this release's. Its wording differs, so only its exit status is checked.
    pub fn earlier(&self, ours: &Job) -> Option<Job> {
        let (folder, calls) = (ours.folder.clone(), ours.calls.clone());
        Some(Job { folder, program: self.earlier.clone()?, calls, check: all(Vec::new()), ..*ours })
    }

    /// `post`, then `pdf`, on the runs `baseline` and `candidate`.
    pub fn rocfft_perf(&self, folder: &Path, cases: usize) -> Option<Job> {
        let program = self.rocfft_perf.clone()?;
        // Asymptote runs in another directory, so the paths must be absolute.
        let paths = ["doc", "baseline", "candidate"].map(|name| OsString::from(folder.join(name)));
        let calls = ["post", "pdf"].map(|command| [&[command.into()], &paths[..]].concat()).into();
        let check = all(vec![prints(format!("ncompare: {cases}\n"), 1), prints("tex fail", 0)]);
        Some(Job { calls, output: "doc/figs.pdf", ..job(folder, program, &[], check) })
    }

    /// On `baseline.json` and `candidate.json`.
    pub fn compare_py(&self, folder: &Path, cases: usize) -> Option<Job> {
        let script = fs::canonicalize(&self.compare_py).ok()?;
        let arguments = [script.to_str()?, "--no-color", "benchmarks", "baseline.json", "candidate.json"];
        Some(job(folder, SYSTEM_PYTHON.into(), &arguments, prints("_pvalue", cases)))
    }
}

/// On the CPython pair, for which the published answer is 1.25 times faster.
pub fn pyperf(folder: &Path, [old, new]: [&str; 2]) -> Option<Job> {
    Some(job(
        folder,
        on_path("pyperf")?,
        &["compare_to", old, new],
        prints("Geometric mean: 1.25x faster", 1),
    ))
}

/// On two logs, in which it must test so many benchmarks and metrics.
pub fn benchstat(folder: &Path, logs: [&str; 2], tests: usize) -> Option<Job> {
    // The CRC logs differ in a `note` line, which would put them in separate tables.
    let arguments = ["-ignore", "note", logs[0], logs[1]];
    Some(job(folder, on_path("benchstat")?, &arguments, prints("(p=", tests)))
}

/// On the baselines `baseline` and `candidate` in `criterion/`.
pub fn critcmp(folder: &Path, cases: usize) -> Option<Job> {
    let arguments = ["--target-dir", ".", "baseline", "candidate"];
    Some(job(folder, on_path("critcmp")?, &arguments, prints("±", 2 * cases)))
}

fn job(folder: &Path, program: PathBuf, arguments: &[&str], check: Check) -> Job {
    Job { folder: folder.into(), program, calls: vec![call(arguments)], status: 0, output: STDOUT, check }
}

/// The standard output holds this text so many times.
fn prints(text: impl Into<String>, expected: usize) -> Check {
    let text = text.into();
    Box::new(move |folder| match fs::read_to_string(folder.join(STDOUT))?.matches(&text).count() {
        times if times == expected => Ok(()),
        times => Err(format!("it printed {text:?} {times} times, not {expected}").into()),
    })
}

fn all(checks: Vec<Check>) -> Check {
    Box::new(move |folder| checks.iter().try_for_each(|check| check(folder)))
}

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(|path| path.is_file())
}

fn existing(path: &str) -> std::io::Result<PathBuf> {
    fs::canonicalize(path)
}
