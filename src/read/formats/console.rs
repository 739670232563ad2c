//! Console output that is not read, because the harness can write something better.

use crate::model::Warning;

/// The harness, two telltale pieces of its output, and the remedy.
const CONSOLES: [(&str, [&str; 2], &str); 6] = [
    ("Google Benchmark", ["CPU   Iterations", "Benchmark "], "Run it with `--benchmark_out=FILE.json`."),
    ("Catch2", ["benchmark name ", "high std dev"], "Run it with `-r xml -o FILE.xml`."),
    ("Criterion.rs", ["time:   [", "s]"], "Give the folder `target/criterion`."),
    ("JMH", ["# JMH version", "# Benchmark: "], "Run it with `-rf json`."),
    ("hyperfine", ["Time (mean ± σ)", "Range (min"], "Run it with `--export-json FILE.json`."),
    ("pytest-benchmark", ["Name (time in ", "Rounds"], "Run it with `--benchmark-json FILE.json`."),
];

/// What to save instead, if the text is a harness's console output.
pub fn advice(text: &str) -> Option<Warning> {
    let (harness, _, remedy) =
        CONSOLES.iter().find(|(_, signs, _)| signs.iter().all(|sign| text.contains(sign)))?;
    Some(
        Warning::note("console-output", format!("The console output of {harness} is not read."))
            .hint(*remedy),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_console_output_gets_advice() {
        let console = "Benchmark        Time             CPU   Iterations\nBM_a      1 ns   1 ns   9\n";
        assert!(advice(console).unwrap().hint.unwrap().contains("--benchmark_out"));
        assert_eq!(advice("Benchmark results are in results/."), None);
    }
}
