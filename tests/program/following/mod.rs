//! From an alert to its fix: `record`, `accept`, links, the mail and the recipes.

mod accept;
mod links;
pub mod mail;
mod recipes;
mod record;
pub mod shell;

use crate::support::Scratch;

/// A Go log in which `BenchmarkSort` takes about so many nanoseconds, and `BenchmarkHash` about 500.
fn log(time: usize, night: usize) -> String {
    let sample = |at: usize| {
        let noise = |seed: usize| (at * 5 + night * night * seed) % 7;
        format!("BenchmarkSort 100 {} ns/op\nBenchmarkHash 100 {} ns/op\n", time + noise(3), 500 + noise(2))
    };
    String::from_iter((0..6).map(sample)) + "PASS\n"
}

/// The made-up commit of a night.
fn commit(night: usize) -> String {
    format!("{night:02}ab").repeat(10)
}

/// A recorded `history` of 16 nights, in which `BenchmarkSort` is 50% slower from the 13th on.
pub fn history_with_a_step() -> Scratch {
    let scratch = Scratch::new();
    for night in 1..=16 {
        scratch.write("bench.txt", log(if night < 13 { 1000 } else { 1500 }, night));
        let (date, commit) = (format!("2026-11-{night:02}"), commit(night));
        scratch.succeed(&[
            "record",
            "bench.txt",
            "--history",
            "history",
            "--date",
            &date,
            "--commit",
            &commit,
        ]);
    }
    scratch
}
