//! Measures how quiet and how sharp the verdicts are, and prints the tables of docs/history.md.
//!
//! `cargo bench --bench evaluation` runs every part; name parts after `--` to run only those.

mod corpus;
mod coverage;
#[path = "../speed/generator.rs"]
mod generator;
mod peers;
mod program;
mod same_build;
mod score;
mod synthetic;

use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Prints one table, given an empty folder to work in.
type Part = fn(&Path) -> Result<()>;

const PARTS: [(&str, Part); 4] = [
    ("same-build", same_build::evaluate),
    ("synthetic", synthetic::evaluate),
    ("corpus", corpus::evaluate),
    ("coverage", coverage::evaluate),
];

fn main() -> Result<()> {
    // Cargo passes `--bench`.
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        return Err(format!("no part is called {unknown}; there are {}", names.join(", ")).into());
    }
    for (name, evaluate) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            evaluate(tempfile::tempdir()?.path())?;
            println!();
        }
    }
    Ok(())
}

/// A path in the reference data beside the project; where that is absent, says so.
fn shared(relative: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(relative);
    if !path.exists() {
        println!("Not measured: ../shared/{relative} is absent.");
    }
    path.exists().then_some(path)
}
