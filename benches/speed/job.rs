//! Runs a tool, measures what that cost and checks its answer.
//!
//! Linux counts a parent's peak memory in that of its children, so nothing in this benchmark holds
//! a large file in memory.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

/// The file in a job's folder that takes its standard output.
pub const STDOUT: &str = "stdout.txt";
const STDERR: &str = "stderr.txt";

/// Looks at the folder in which a job has run, and objects if the answer there is wrong.
pub type Check = Box<dyn Fn(&Path) -> Result<()>>;

/// What one tool has to do to give its answer.
pub struct Job {
    /// The working directory.
    pub folder: PathBuf,
    pub program: PathBuf,
    /// The arguments of each call, in order.
    pub calls: Vec<Vec<OsString>>,
    /// The exit status of a right answer.
    pub status: i32,
    /// The file that holds the answer, in `folder`.
    pub output: &'static str,
    pub check: Check,
}

/// What a job cost, in seconds and bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// User and system time, with that of child processes.
    pub cpu: f64,
    pub wall: f64,
    /// The peak resident size of the largest process.
    pub memory: f64,
    /// The size of the output.
    pub size: f64,
}

impl Job {
    /// The cost of one run that gave the right answer.
    pub fn run(&self) -> Result<Cost> {
        self.attempt().map_err(|error| format!("{}: {error}", self.program.display()).into())
    }

    fn attempt(&self) -> Result<Cost> {
        let output = self.folder.join(self.output);
        if output.exists() {
            fs::remove_file(&output)?;
        }
        let mut cost = Cost::default();
        for arguments in &self.calls {
            self.call(arguments, &mut cost)?;
        }
        (self.check)(&self.folder)?;
        Ok(Cost { size: fs::metadata(output)?.len() as f64, ..cost })
    }

    fn call(&self, arguments: &[OsString], cost: &mut Cost) -> Result<()> {
        let mut command = Command::new(&self.program);
        command.args(arguments).current_dir(&self.folder).env("SOURCE_DATE_EPOCH", "1798761600");
        command.stdin(Stdio::null());
        command.stdout(File::create(self.folder.join(STDOUT))?);
        command.stderr(File::create(self.folder.join(STDERR))?);

        let start = Instant::now();
        let ended = command.spawn()?.wait4()?;
        cost.wall += start.elapsed().as_secs_f64();
        cost.cpu += (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        cost.memory = cost.memory.max(ended.rusage.maxrss as f64);

        if ended.status.code() != Some(self.status) {
            let complaint = fs::read_to_string(self.folder.join(STDERR))?;
            return Err(format!("{arguments:?} ended with {}\n{complaint}", ended.status).into());
        }
        Ok(())
    }
}

impl Cost {
    /// The median times, and the largest memory and output.
    pub fn typical(costs: &[Self]) -> Option<Self> {
        let sorted = |field: fn(&Self) -> f64| {
            let mut values: Vec<f64> = costs.iter().map(field).collect();
            values.sort_by(f64::total_cmp);
            values
        };
        let middle = costs.len() / 2;
        Some(Self {
            cpu: *sorted(|cost| cost.cpu).get(middle)?,
            wall: *sorted(|cost| cost.wall).get(middle)?,
            memory: *sorted(|cost| cost.memory).last()?,
            size: *sorted(|cost| cost.size).last()?,
        })
    }
}

/// The arguments of one call.
pub fn call(arguments: &[&str]) -> Vec<OsString> {
    arguments.iter().map(OsString::from).collect()
}
