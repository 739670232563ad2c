//! The rules of docs/architecture.md, held against the source.

use std::fs;

use regex::Regex;
use walkdir::WalkDir;

use crate::support::project;

const LAYERS: [&str; 11] = [
    "model", "stats", "formats", "load", "analysis", "figures", "output", "files", "rocfft", "cli", "library",
];

/// Each source file's layer, path and text, less its unit tests.
fn sources() -> Vec<(&'static str, String, String)> {
    let root = project("src");
    let files =
        WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let sources = files.filter_map(|entry| {
        let path = entry.path().strip_prefix(&root).unwrap().display().to_string();
        let layer = LAYERS.into_iter().find(|layer| path.starts_with(layer))?;
        let text =
            fs::read_to_string(entry.path()).unwrap().split("#[cfg(test)]\nmod tests").next()?.to_owned();
        (path.ends_with(".rs") && !path.ends_with("tests.rs")).then_some((layer, path, text))
    });
    let sources = Vec::from_iter(sources);
    assert!(LAYERS.iter().all(|layer| sources.iter().any(|source| source.0 == *layer)));
    sources
}

#[test]
fn a_module_uses_only_those_before_it() {
    let uses = Regex::new(r"crate::(\w+|\{[^}]*\})").unwrap();
    let rank = |layer: &str| LAYERS.iter().position(|known| *known == layer);
    for (layer, path, text) in sources() {
        let words =
            uses.find_iter(&text).flat_map(|found| found.as_str().split(|c: char| !c.is_alphabetic()));
        for used in words.filter(|word| rank(word).is_some() && *word != layer) {
            let knows_only_model = matches!(layer, "figures" | "output");
            assert!(
                if knows_only_model { used == "model" } else { rank(used) < rank(layer) },
                "{path} uses {used}"
            );
        }
    }
}

#[test]
fn only_the_outer_modules_touch_the_disk() {
    let disk = Regex::new(r"\bfs::|std::fs|File::open|WalkDir").unwrap();
    for (layer, path, text) in sources() {
        assert!(matches!(layer, "load" | "files" | "rocfft" | "cli") || !disk.is_match(&text), "{path}");
    }
}
