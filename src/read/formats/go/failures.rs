//! The lines by which `go test` says that something failed, beyond a benchmark's own `--- FAIL`.

/// Whether the line says that a process died, or that a package's benchmarks never started.
pub fn is_crash(line: &str) -> bool {
    ["panic: ", "fatal error: ", "signal: "].iter().any(|start| line.starts_with(start))
        || line.starts_with("FAIL") && line.ends_with(" failed]")
        || line.starts_with("--- FAIL: Test")
}

/// Which closing `FAIL` lines are accounted for. `log.Fatal` and `os.Exit` leave no other sign.
#[derive(Default)]
pub struct Failures {
    in_package: bool,
    in_any_package: bool,
}

impl Failures {
    /// Notes a failure that has been reported.
    pub fn note(&mut self) {
        *self = Self { in_package: true, in_any_package: true };
    }

    pub fn end_package(&mut self) {
        self.in_package = false;
    }

    /// Whether the line is a closing `FAIL` that follows no such failure.
    pub fn is_unexplained(&mut self, line: &str) -> bool {
        if !line.starts_with("FAIL") {
            return false;
        }
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["FAIL"] => !self.in_any_package,
            ["FAIL", _package, seconds] if seconds.ends_with('s') => !std::mem::take(&mut self.in_package),
            _ => false,
        }
    }
}
