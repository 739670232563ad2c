//! The rules of docs/architecture.md, held against the source.

use std::collections::BTreeMap;
use std::fs;

use regex::Regex;
use walkdir::WalkDir;

use crate::support::project;

#[rustfmt::skip]
const LAYERS: [&str; 17] = [
    "order", "parallel", "display", "model", "stats", "read", "judge", "explain", "words", "report", "figures", "document", "render",
    "system", "library", "rocfft", "cli",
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
            assert!(
                rank(used) < rank(layer) && (used != "read" || rank(layer) > rank("render")),
                "{path} uses {used}"
            );
        }
    }
}

#[test]
fn only_the_outer_modules_touch_the_disk() {
    let disk = Regex::new(r"\bfs::|std::fs|File::open|WalkDir").unwrap();
    for (layer, path, text) in sources() {
        assert!(!path.starts_with("read/formats") || !disk.is_match(&text), "{path}");
        assert!(matches!(layer, "read" | "system" | "rocfft" | "cli") || !disk.is_match(&text), "{path}");
    }
}

#[test]
fn the_files_of_a_folder_form_no_circle() {
    let uses = Regex::new(r"super::(?:\{([^;]*)\};|(\w+))").unwrap();
    let mut needs = BTreeMap::new();
    for (_, path, text) in sources().into_iter().filter(|(_, path, _)| !path.ends_with("mod.rs")) {
        let folder = path.rsplit_once('/').unwrap_or_default().0;
        let used = uses
            .captures_iter(&text)
            .flat_map(|found| found.get(1).or(found.get(2)).unwrap().as_str().split(','));
        needs.insert(path.clone(), Vec::from_iter(used.map(|name| format!("{folder}/{}.rs", name.trim()))));
    }
    // What needs nothing that is left goes, until only circles remain.
    while let Some(free) =
        needs.iter().find(|(_, used)| !used.iter().any(|it| needs.contains_key(it))).map(|it| it.0.clone())
    {
        needs.remove(&free);
    }
    assert_eq!(Vec::from_iter(needs.keys()), [""; 0]);
}
