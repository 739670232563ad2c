//! Runs the program in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A path in the project.
pub fn project(relative: &str) -> String {
    format!("{}/{relative}", env!("CARGO_MANIFEST_DIR"))
}

/// The two runs of the NumPy sample.
pub fn numpy_pair() -> [String; 2] {
    ["1.26.4", "2.4.6"].map(|version| project(&format!("sample-runs/numpy-fft/{version}")))
}

/// Says that a test is skipped for want of something, or fails where everything is required.
pub fn skip(missing: &str) {
    assert!(std::env::var_os("PERFPRESS_REQUIRE_ALL").is_none(), "{missing} is required but absent");
    // Straight to the stream, because the test harness hides what `eprintln!` prints.
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: no {missing}\n").as_bytes());
}

/// A path in the reference data beside the project; where that is absent, the test is skipped.
pub fn shared(relative: &str) -> Option<String> {
    let path = project(&format!("../shared/{relative}"));
    if Path::new(&path).exists() {
        return Some(path);
    }
    skip(&format!("../shared/{relative}"));
    None
}

/// A working directory that is removed after the test.
pub struct Scratch(TempDir);

/// What the program did.
#[derive(Debug)]
pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file, with the folders above it.
    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Writes a `.dat` file, titled after its stem, from names and times in milliseconds.
    pub fn write_dat(&self, relative: &str, rows: &[(impl AsRef<str>, impl AsRef<[f64]>)]) {
        let mut text = format!("# title: {}\n", Path::new(relative).file_stem().unwrap().display());
        for (name, times) in rows {
            let times: Vec<String> = times.as_ref().iter().map(f64::to_string).collect();
            text += &format!("{}\t{}\t{}\n", name.as_ref(), times.len(), times.join("\t"));
        }
        self.write(relative, text);
    }

    pub fn bytes(&self, relative: &str) -> Vec<u8> {
        fs::read(self.path(relative)).unwrap()
    }

    pub fn text(&self, relative: &str) -> String {
        String::from_utf8(self.bytes(relative)).unwrap()
    }

    pub fn json(&self, relative: &str) -> Value {
        serde_json::from_slice(&self.bytes(relative)).unwrap()
    }

    /// The program, ready to run here on a fixed date.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_perfpress"));
        command.args(arguments).current_dir(self.0.path()).env("SOURCE_DATE_EPOCH", "1798156800");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Finished {
        finish(&mut self.command(arguments))
    }

    /// Runs the program, which must succeed.
    pub fn succeed(&self, arguments: &[&str]) -> Finished {
        let finished = self.run(arguments);
        assert_eq!(finished.status, 0, "{arguments:?}: {}", finished.stderr);
        finished
    }

    /// The JSON of `perfpress report` with these arguments.
    pub fn report(&self, arguments: &[&str]) -> Value {
        self.succeed(&[&["report", "-o", "report.json"], arguments].concat());
        self.json("report.json")
    }
}

/// Runs a command to its end.
pub fn finish(command: &mut Command) -> Finished {
    let output = command.output().unwrap();
    Finished {
        status: output.status.code().expect("killed by a signal"),
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
    }
}

/// The first element with this name, of a list of cases.
#[track_caller]
pub fn named<'a>(cases: &'a Value, name: &str) -> &'a Value {
    let found = cases.as_array().unwrap().iter().find(|case| case["name"] == name);
    found.unwrap_or_else(|| panic!("no case is named {name}"))
}

/// The codes of a report's warnings.
pub fn warning_codes(report: &Value) -> Vec<&str> {
    report["warnings"].as_array().unwrap().iter().map(|warning| warning["code"].as_str().unwrap()).collect()
}

/// Asserts that a JSON number is within a relative tolerance of the expected one.
#[track_caller]
pub fn assert_close(actual: &Value, expected: f64, tolerance: f64) {
    let actual = actual.as_f64().unwrap_or_else(|| panic!("{actual} is not a number"));
    assert!((actual - expected).abs() <= tolerance * expected.abs(), "{actual} is not {expected}");
}
