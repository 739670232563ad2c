//! Reads the lines that `go test` prints.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::failures::{self, Failures};
use crate::model::{Better, Warning};
use crate::read::formats::{Part, date, warnings};

/// The units that the `testing` package prints by itself.
pub const STANDARD_UNITS: [&str; 4] = ["ns/op", "MB/s", "B/op", "allocs/op"];

/// The values of one unit that one process printed.
pub struct Process {
    id: usize,
    pub values: Vec<f64>,
}

/// Why a benchmark did not finish.
pub enum Stop {
    Failed(String),
    Skipped,
}

/// What was printed about one benchmark.
#[derive(Default)]
pub struct Printed {
    /// By unit.
    pub values: IndexMap<String, Vec<Process>, FxBuildHasher>,
    pub stop: Option<Stop>,
}

/// What a `Unit` line says.
#[derive(Default)]
pub struct Declared {
    pub better: Option<Better>,
    pub exact: bool,
}

/// All that has been read.
#[derive(Default)]
pub struct TestLog {
    /// By package and name.
    pub entries: IndexMap<(String, String), Printed, FxBuildHasher>,
    pub units: FxHashMap<String, Declared>,
    /// The specifications and warnings.
    pub part: Part,
    package: String,
    process: usize,
    /// A header was seen, but no closing `PASS` or `FAIL` yet.
    is_running: bool,
    /// The benchmark whose name was printed, but not yet its numbers.
    pending: Option<String>,
    /// The units of the last result.
    last_units: Vec<String>,
    is_interleaved: bool,
    failures: Failures,
}

/// Whether a line is a benchmark's result or its failure.
pub fn is_outcome(line: &str) -> bool {
    line.contains("--- FAIL: Benchmark") || split_name(line).and_then(|(_, rest)| values(rest)).is_some()
}

fn split_name(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let is_name = !line.strip_prefix("Benchmark")?.starts_with(char::is_lowercase);
    is_name.then(|| line.split_at(line.find(char::is_whitespace).unwrap_or(line.len())))
}

/// The pairs of value and unit that follow an iteration count.
fn values(text: &str) -> Option<Vec<(f64, &str)>> {
    let mut words = text.split_whitespace();
    words.next()?.parse::<u64>().ok()?;
    let mut pairs = Vec::new();
    while let Some(value) = words.next() {
        pairs.push((value.parse().ok()?, words.next().filter(|unit| unit.parse::<f64>().is_err())?));
    }
    (!pairs.is_empty()).then_some(pairs)
}

impl TestLog {
    /// Reads a stream of output, which starts in this package.
    pub fn read(&mut self, package: &str, text: &str) {
        self.package = package.into();
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            if !line.ends_with('\n') && self.is_cut(line) {
                self.part.warnings.push(warnings::cut_short().line(number));
                self.end_process();
                return;
            }
            self.read_line(line.trim_end_matches('\n'), number);
        }
        if self.is_running {
            self.part.warnings.push(warnings::unfinished("go test's closing PASS"));
        }
        self.end_process();
    }

    /// Whether a last line with no line break is the start of a result.
    fn is_cut(&self, line: &str) -> bool {
        let Some((_, rest)) = split_name(line) else {
            return !line.trim().is_empty() && "Benchmark".starts_with(line.trim());
        };
        let Some(pairs) = values(rest) else { return true };
        let mut units = pairs.iter().map(|&(_, unit)| unit);
        if !self.is_running {
            return units
                .any(|unit| STANDARD_UNITS.iter().any(|whole| *whole != unit && whole.starts_with(unit)));
        }
        // `PASS` is missing too, so only a line that looks whole is believed.
        match &self.last_units[..] {
            [] => !units.all(|unit| STANDARD_UNITS.contains(&unit)),
            last => !units.eq(last),
        }
    }

    fn read_line(&mut self, line: &str, number: usize) {
        let warning = match split_name(line) {
            Some((name, rest)) => self.read_result(name, rest),
            None => self.read_other(line),
        };
        self.part.warnings.extend(warning.map(|warning| warning.line(number)));
    }

    fn read_result(&mut self, name: &str, rest: &str) -> Option<Warning> {
        let unanswered = self.give_up_pending();
        if let Some(pairs) = values(rest) {
            self.record(name, &pairs);
        } else if rest.contains("/op") {
            return Some(warnings::bad_record(&format!("the numbers of {name} cannot be read")));
        } else if rest.trim_start_matches(' ').starts_with('\t') || rest.contains("--- ") {
            // A failure or a panic is printed where the numbers would have been.
            self.pending = Some(name.into());
            return self.read_other(rest.trim_start()).or(unanswered);
        }
        unanswered
    }

    fn read_other(&mut self, line: &str) -> Option<Warning> {
        if failures::is_crash(line)
            || line.starts_with("exit status ") && self.pending.is_some()
            || self.failures.is_unexplained(line)
        {
            return Some(self.crash(line));
        } else if let Some((_, name)) = line.split_once("--- FAIL: ") {
            self.stop(name, Stop::Failed(String::new()));
        } else if let Some((_, name)) = line.split_once("--- SKIP: ") {
            self.stop(name, Stop::Skipped);
        } else if matches!(line.split_whitespace().next(), Some("PASS" | "FAIL" | "ok")) {
            let unanswered = self.give_up_pending();
            self.end_process();
            return unanswered;
        } else if let Some(declaration) = line.strip_prefix("Unit ") {
            self.declare(declaration);
        } else if let Some(pairs) = values(line).filter(|pairs| pairs[0].1.ends_with("/op")) {
            return self.read_separated(&pairs);
        } else if let Some((key, value)) = line.split_once(':') {
            self.configure(key, value.trim());
        }
        None
    }

    fn give_up_pending(&mut self) -> Option<Warning> {
        self.pending.take().map(|name| warnings::bad_record(&format!("{name} has no numbers")))
    }

    /// What a benchmark prints comes between its name and its numbers.
    fn read_separated(&mut self, pairs: &[(f64, &str)]) -> Option<Warning> {
        let Some(name) = self.pending.take() else { return Some(warnings::bad_record("it has no name")) };
        self.record(&name, pairs);
        let message = "Other output separates a benchmark's name from its numbers.";
        let hint = "Printing costs time: keep it out of the benchmark, or use b.Log.";
        let is_first = !std::mem::replace(&mut self.is_interleaved, true);
        is_first.then(|| Warning::note("interleaved-output", message).hint(hint))
    }

    fn record(&mut self, name: &str, pairs: &[(f64, &str)]) {
        self.last_units = pairs.iter().map(|&(_, unit)| unit.into()).collect();
        let entry = self.entries.entry((self.package.clone(), name.into())).or_default();
        for &(value, unit) in pairs.iter().filter(|(value, unit)| value.is_finite() || *unit == "ns/op") {
            let processes = entry.values.entry(unit.into()).or_default();
            match processes.last_mut().filter(|process| process.id == self.process) {
                Some(process) => process.values.push(value),
                None => processes.push(Process { id: self.process, values: vec![value] }),
            }
        }
    }

    fn stop(&mut self, name: &str, stop: Stop) {
        if let Some((name, _)) = split_name(name) {
            if matches!(stop, Stop::Failed(_)) {
                self.failures.note();
            }
            self.pending = None;
            self.entries.entry((self.package.clone(), name.into())).or_default().stop = Some(stop);
        }
    }

    fn crash(&mut self, line: &str) -> Warning {
        if let Some(name) = self.pending.take() {
            self.stop(&name, Stop::Failed(line.into()));
        }
        self.failures.note();
        if line.starts_with("FAIL") {
            self.failures.end_package();
            self.end_process();
        }
        warnings::harness_failed(line)
    }

    fn end_process(&mut self) {
        self.process += 1;
        self.is_running = false;
        self.pending = None;
    }

    fn declare(&mut self, declaration: &str) {
        let mut words = declaration.split_whitespace();
        let declared = self.units.entry(words.next().unwrap_or_default().into()).or_default();
        for word in words {
            match word {
                "better=higher" => declared.better = Some(Better::Higher),
                "better=lower" => declared.better = Some(Better::Lower),
                "assume=exact" => declared.exact = true,
                _ => {}
            }
        }
    }

    /// Log lines look like configuration too, so only the well-known keys are heeded.
    fn configure(&mut self, key: &str, value: &str) {
        match key {
            "pkg" => self.package = value.into(),
            "goos" => {
                self.end_process();
                self.is_running = true;
                self.part.spec("Host", "os", value);
            }
            "goarch" => self.part.spec("Host", "architecture", value),
            "cpu" => self.part.spec("Host", "cpu", value),
            "go" | "goversion" | "toolchain" => self.part.spec("Software", "go", value),
            "note" | "branch" => self.part.spec("Context", key, value),
            "commit" => self.part.commit = Some(value.into()).filter(|commit: &String| !commit.is_empty()),
            "date" | "runstamp" => self.part.date = date::parse(value),
            _ => {}
        }
    }
}
