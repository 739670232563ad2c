//! The workloads, what each is measured against, and its targets.

use std::fs;
use std::path::{Path, PathBuf};

use self::Target::{AtMostTimes, Faster, LessCpu, LessCpuThanEarlier, LessMemory, Memory, Size};
use crate::generator::{Planted, Suite};
use crate::job::Job;
use crate::peers::{self, Peers};
use crate::perfpress::{self, Truth};
use crate::{Result, harnesses};

/// A limit on what perfpress may cost.
#[derive(Clone, Copy)]
pub enum Target {
    /// The rival takes at least so many times the CPU time.
    LessCpu(f64),
    /// The rival takes at least so many times the wall time.
    Faster(f64),
    /// At most so many times the rival's wall time.
    AtMostTimes(f64),
    /// Release 0.1, given as the earlier one, takes at least so many times the CPU time.
    LessCpuThanEarlier(f64),
    /// Than the rival.
    LessMemory,
    /// In megabytes.
    Memory(f64),
    /// Of the output, in megabytes.
    Size(f64),
}

/// One workload.
pub struct Row {
    /// Chooses it on the command line.
    pub name: &'static str,
    pub workload: &'static str,
    /// A peer, or perfpress on a smaller input.
    pub rival: &'static str,
    pub must: &'static [Target],
    pub aim: &'static [Target],
    /// Writes the inputs; `None` if they are not to be had.
    pub prepare: fn(&Setup) -> Result<Option<Contest>>,
}

/// The two sides of a row.
pub struct Contest {
    pub ours: Job,
    /// `None` for a peer that is not installed.
    pub rival: Option<Job>,
}

/// What a row is prepared with.
pub struct Setup<'a> {
    /// Empty, and removed afterwards.
    pub folder: &'a Path,
    pub peers: &'a Peers,
    /// Shrinks the workloads.
    pub trial: bool,
}

const NIGHTLY: Suite = Suite::NIGHTLY;
const RUNS: [&str; 2] = ["baseline", "candidate"];

/// In the order of the table.
pub static ROWS: &[Row] = &[
    Row {
        name: "nightly",
        workload: "Nightly: 100 groups × 20 cases × 20 samples, PDF",
        rival: "rocfft-perf `post` and `pdf`",
        must: &[LessCpu(250.0), LessCpuThanEarlier(2.0), Memory(250.0), Size(1.2)],
        aim: &[LessCpu(2000.0)],
        prepare: nightly,
    },
    Row {
        name: "google",
        workload: "Google Benchmark: 2,000 cases × 20 repetitions, `check`",
        rival: "compare.py",
        must: &[Faster(200.0)],
        aim: &[Faster(500.0)],
        prepare: |setup| google(setup, true),
    },
    Row {
        name: "repetitions",
        workload: "The same without its aggregate rows",
        rival: "compare.py",
        must: &[Faster(200.0)],
        aim: &[Faster(500.0)],
        prepare: |setup| google(setup, false),
    },
    Row {
        name: "go",
        workload: "Go: 2,000 benchmarks × 20 samples, three metrics, `check`",
        rival: "benchstat",
        must: &[Faster(10.0)],
        aim: &[Faster(25.0), LessMemory],
        prepare: go,
    },
    Row {
        name: "crc",
        workload: "benchstat's own CRC pair, `check`",
        rival: "benchstat",
        must: &[Faster(1.0)],
        aim: &[Faster(2.0)],
        prepare: crc,
    },
    Row {
        name: "cpython",
        workload: "CPython 3.10.4 and 3.11.0, `check`",
        rival: "`pyperf compare_to`",
        must: &[Faster(10.0)],
        aim: &[Faster(30.0)],
        prepare: cpython,
    },
    Row {
        name: "criterion",
        workload: "Criterion: 500 benchmarks × 100 samples, `check`",
        rival: "critcmp",
        must: &[Faster(1.0)],
        aim: &[Faster(3.0)],
        prepare: criterion,
    },
    Row {
        name: "tenfold",
        workload: "1,000 groups × 20 cases, PDF",
        rival: "perfpress, the nightly",
        must: &[AtMostTimes(12.0), Memory(500.0)],
        aim: &[AtMostTimes(10.0), Memory(250.0)],
        prepare: |setup| setup.growth(report, Suite { groups: 1000, ..NIGHTLY }, NIGHTLY),
    },
    Row {
        name: "largest",
        workload: "16 groups × 5,500 cases, PDF",
        rival: "perfpress, the nightly",
        must: &[AtMostTimes(25.0), Memory(1500.0), Size(20.0)],
        aim: &[AtMostTimes(10.0)],
        prepare: |setup| setup.growth(report, Suite { groups: 16, cases: 5500, ..NIGHTLY }, NIGHTLY),
    },
    Row {
        name: "history",
        workload: "60 nights of the nightly, `check --history`",
        rival: "perfpress, two nights",
        must: &[AtMostTimes(40.0), Memory(500.0)],
        aim: &[AtMostTimes(30.0)],
        prepare: |setup| setup.growth(check, Suite { nights: 60, ..NIGHTLY }, NIGHTLY),
    },
    Row {
        name: "runs",
        workload: "3,000 runs of 20 cases compared, `check`",
        rival: "perfpress, 300 runs",
        must: &[AtMostTimes(12.0)],
        aim: &[],
        prepare: |setup| setup.growth(check_each, many_runs(3000), many_runs(300)),
    },
    Row {
        name: "million",
        workload: "One case of 1,000,000 samples in each run, `check`",
        rival: "perfpress, 100,000 samples",
        must: &[AtMostTimes(15.0)],
        aim: &[AtMostTimes(12.0)],
        prepare: |setup| setup.growth(check, one_case(1_000_000), one_case(100_000)),
    },
    Row {
        name: "matrix",
        workload: "The nightly on 12 platforms, PDF",
        rival: "perfpress, the nightly",
        must: &[AtMostTimes(12.0)],
        aim: &[],
        prepare: matrix,
    },
];

fn one_case(samples: usize) -> Suite {
    Suite { groups: 1, cases: 1, samples, changed: 100.0, ..NIGHTLY }
}

fn many_runs(nights: usize) -> Suite {
    Suite { groups: 1, nights, ..NIGHTLY }
}

fn nightly(setup: &Setup) -> Result<Option<Contest>> {
    let suite = setup.sized(NIGHTLY);
    // rocfft-perf writes into the runs, so it gets its own.
    let copy = setup.subfolder("rival")?;
    suite.write(&copy)?;
    let rival = setup.peers.rocfft_perf(&copy, suite.groups * suite.cases);
    Ok(Some(Contest { ours: report(&setup.subfolder("ours")?, suite)?, rival }))
}

fn google(setup: &Setup, with_aggregates: bool) -> Result<Option<Contest>> {
    let suite = setup.sized(NIGHTLY);
    let truth = Truth::planted(
        harnesses::write_google_benchmark(&suite, setup.folder, with_aggregates)?,
        suite.nights,
    );
    let ours = perfpress::check(setup.folder, &["baseline.json", "candidate.json"], &truth)?;
    Ok(Some(Contest { ours, rival: setup.peers.compare_py(setup.folder, suite.groups * suite.cases) }))
}

fn go(setup: &Setup) -> Result<Option<Contest>> {
    const LOGS: [&str; 2] = ["baseline.txt", "candidate.txt"];
    let suite = setup.sized(NIGHTLY);
    let truth = Truth::planted(harnesses::write_go(&suite, setup.folder)?, suite.nights);
    let ours = perfpress::check(setup.folder, &LOGS, &truth)?;
    Ok(Some(Contest { ours, rival: peers::benchstat(setup.folder, LOGS, 3 * suite.groups * suite.cases) }))
}

fn crc(setup: &Setup) -> Result<Option<Contest>> {
    let Some(folder) = &setup.peers.crc else { return Ok(None) };
    let [old, new] = ["crc-old.txt", "crc-new.txt"].map(|name| folder.join(name).display().to_string());
    // From the table that benchstat's own tests expect.
    let changes = [("poly=IEEE/size=1kB/align=0", true), ("poly=Koopman/size=1kB/align=1", false)];
    let changes = changes.map(|(name, faster)| (format!("BenchmarkCRC32/{name}-8"), faster)).into();
    let ours = perfpress::check(setup.folder, &[&old, &new], &Truth { changes, complete: false })?;
    Ok(Some(Contest { ours, rival: peers::benchstat(setup.folder, [&old, &new], 72) }))
}

fn cpython(setup: &Setup) -> Result<Option<Contest>> {
    let Some(folder) = &setup.peers.cpython else { return Ok(None) };
    let files: Vec<String> =
        fs::read_dir(folder)?.flatten().map(|file| file.path().display().to_string()).collect();
    let results = |version: &str| {
        let found =
            files.iter().find(|file| file.ends_with(".json") && file.contains(&format!("-{version}-")));
        found.ok_or_else(|| format!("{} has no results of CPython {version}", folder.display()))
    };
    let pair = [results("3.10.4")?.as_str(), results("3.11.0")?];
    // From the comparison that was published with the results.
    let changes = [("2to3", true), ("chameleon", true), ("coverage", false)];
    let truth =
        Truth { changes: changes.map(|(name, faster)| (name.into(), faster)).into(), complete: false };
    let ours = perfpress::check(setup.folder, &pair, &truth)?;
    Ok(Some(Contest { ours, rival: peers::pyperf(setup.folder, pair) }))
}

fn criterion(setup: &Setup) -> Result<Option<Contest>> {
    let suite = setup.sized(Suite { groups: 50, cases: 10, samples: 100, ..NIGHTLY });
    let truth = Truth::planted(harnesses::write_criterion(&suite, setup.folder)?, suite.nights);
    let ours = perfpress::check(setup.folder, &["criterion", "--run", RUNS[0], "--run", RUNS[1]], &truth)?;
    Ok(Some(Contest { ours, rival: peers::critcmp(setup.folder, suite.groups * suite.cases) }))
}

/// Each platform has changes of its own.
fn matrix(setup: &Setup) -> Result<Option<Contest>> {
    let (suite, folder, mut planted) = (setup.sized(NIGHTLY), setup.subfolder("large")?, Vec::new());
    for seed in 1..=12 {
        let platform = format!("platform-{seed}");
        let changes = Suite { seed, ..suite }.write(&folder)?.into_iter();
        planted.extend(changes.map(|it| Planted { token: format!("{platform}/{}", it.token), ..it }));
        for run in RUNS {
            fs::create_dir_all(folder.join("matrix").join(run))?;
            fs::rename(folder.join(run), folder.join("matrix").join(run).join(&platform))?;
        }
    }
    let arguments = [&RUNS[..], &["--matrix", "platform"]].concat();
    let ours = perfpress::report(&folder.join("matrix"), &arguments, &Truth::planted(planted, suite.nights))?;
    Ok(Some(Contest { ours, rival: Some(report(&setup.subfolder("small")?, suite)?) }))
}

fn report(folder: &Path, suite: Suite) -> Result<Job> {
    perfpress::report(folder, &RUNS, &Truth::planted(suite.write(folder)?, suite.nights))
}

fn check(folder: &Path, suite: Suite) -> Result<Job> {
    let truth = Truth::planted(suite.write(&folder.join("runs"))?, suite.nights);
    let runs = if suite.nights == 2 { ["runs/baseline", "runs/candidate"] } else { ["--history", "runs"] };
    perfpress::check(folder, &runs, &truth)
}

/// Every run against the first.
fn check_each(folder: &Path, suite: Suite) -> Result<Job> {
    // The truth is that of the last run alone, so nothing is planted.
    let suite = Suite { changed: 0.0, ..suite };
    let truth = Truth::planted(suite.write(folder)?, suite.nights);
    let runs = Vec::from_iter((0..suite.nights).map(|night| suite.run_name(night)));
    perfpress::check(folder, &Vec::from_iter(runs.iter().map(String::as_str)), &truth)
}

impl Setup<'_> {
    /// perfpress on a large suite against itself on a small one.
    fn growth(
        &self,
        job: fn(&Path, Suite) -> Result<Job>,
        large: Suite,
        small: Suite,
    ) -> Result<Option<Contest>> {
        let ours = job(&self.subfolder("large")?, self.sized(large))?;
        let rival = job(&self.subfolder("small")?, self.sized(small))?;
        Ok(Some(Contest { ours, rival: Some(rival) }))
    }

    fn sized(&self, suite: Suite) -> Suite {
        if !self.trial {
            return suite;
        }
        // Enough changes that a wrong answer still shows.
        let changed = suite.changed.max(30.0);
        let Suite { groups, cases, samples, nights, .. } = suite;
        Suite {
            groups: groups.min(2),
            cases: cases.min(10),
            samples: samples.min(1000),
            nights: nights.min(60),
            changed,
            ..suite
        }
    }

    fn subfolder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder.join(name);
        fs::create_dir(&folder)?;
        Ok(folder)
    }
}
