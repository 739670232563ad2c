//! Console output that is not read, because the harness can write something better.

use crate::model::Warning;

/// The harness, two telltale pieces of its output, and the remedy.
const CONSOLES: [(&str, [&str; 2], &str); 4] = [
    ("NVBench", ["# Benchmark Results", "| Samples |"], "Run it with `--jsonbin FILE.json`."),
    ("pyperf", ["Mean +- std dev", ": "], "Run it with `-o FILE.json`."),
    ("asv", ["· Discovering benchmarks", "Benchmarking"], "Give asv's folder of results."),
    ("Go's benchstat", ["│", "sec/op"], "Give the output of `go test` itself."),
];

fn find(text: &str) -> Option<&'static (&'static str, [&'static str; 2], &'static str)> {
    CONSOLES.iter().find(|(_, signs, _)| signs.iter().all(|sign| text.contains(sign)))
}

/// The first word of the names of the formats that say more than this console output.
pub fn harness(text: &str) -> Option<&'static str> {
    find(text)?.0.split([' ', '\'']).next()
}

/// What to save instead, if the text is a harness's console output.
pub fn advice(text: &str) -> Option<Warning> {
    let (harness, _, remedy) = find(text)?;
    Some(
        Warning::caution("console-output", format!("The console output of {harness} is not read."))
            .hint(*remedy),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_console_output_gets_advice() {
        let console = "sort: Mean +- std dev: 1.20 ms +- 0.01 ms\n";
        assert!(advice(console).unwrap().hint.unwrap().contains("-o FILE.json"));
        assert_eq!(advice("Benchmark results are in results/."), None);
    }
}
