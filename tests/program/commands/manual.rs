//! The README and the manual say what the program does.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use regex::Regex;
use walkdir::WalkDir;

use super::{pair, run};
use crate::support::{Scratch, finish, project};

/// The text of every file with this extension below a folder of the project, by its path there.
fn texts(folder: &str, extension: &str) -> Vec<(String, String)> {
    let files =
        WalkDir::new(project(folder)).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let named = |path: &Path| path.strip_prefix(project("")).unwrap().display().to_string();
    (files.filter(|path| path.extension().is_some_and(|found| found == extension)))
        .map(|path| (named(&path), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The text of a file in the project.
pub fn page(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap()
}

/// The contents of a page's fenced blocks in one language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// What follows the program's name in each of a page's commands.
fn commands(page: &str) -> Vec<String> {
    let script = blocks(page, "sh").concat().replace("\\\n", " ");
    let arguments = |line: &str| {
        let starts = ["perfpress ", "cargo run --release -- ", "cargo run --release --locked -- "];
        starts.iter().find_map(|start| line.trim().strip_prefix(start).map(String::from))
    };
    script.lines().filter_map(arguments).collect()
}

fn with_samples() -> Scratch {
    let scratch = Scratch::new();
    for entry in WalkDir::new(project("sample-runs")).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let relative = entry.path().strip_prefix(project("")).unwrap();
            scratch.write(relative.to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
    }
    scratch
}

#[cfg(unix)]
#[test]
fn every_documented_command_runs() {
    let mut pages = texts("docs", "md");
    assert!(pages.iter().any(|(_, text)| !commands(text).is_empty()), "the manual has no commands");
    assert!(!commands(&page("README.md")).is_empty(), "the README has no commands");
    pages.push(("README.md".into(), page("README.md")));
    let mut failures = Vec::new();
    for (name, text) in pages.iter().filter(|(_, text)| !commands(text).is_empty()) {
        let scratch = with_samples();
        for arguments in commands(text) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_perfpress")]);
            let finished = finish(shell.current_dir(scratch.path(".")));
            let is_gate = arguments.starts_with("check ") || arguments.starts_with("rocfft test ");
            if finished.status > i32::from(is_gate) {
                failures.push(format!("{name}: perfpress {arguments}\n{}", finished.stderr));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_configuration_example_is_valid() {
    let page = page("docs/configuration.md");
    assert!(blocks(&page, "toml").len() >= 5);
    let scratch = pair();
    scratch.write("perfpress.toml", blocks(&page, "toml").concat());
    run(&scratch, "check old new -o r.csv", 1);
}

#[test]
fn every_flag_is_documented() {
    let (help, page) = (run(&Scratch::new(), "report --help", 0).stdout, page("docs/commands.md"));
    let flags: Vec<_> = Regex::new("--[a-z-]+").unwrap().find_iter(&help).map(|flag| flag.as_str()).collect();
    assert!(flags.len() > 40);
    for flag in flags {
        assert!(page.contains(flag), "{flag}");
    }
}

#[test]
fn the_table_of_warnings_has_the_codes_in_the_source() {
    let found = |pattern: &str, text: &str| -> BTreeSet<String> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
    };
    let without_tests = |(_, text): &(String, String)| text.split("#[cfg(test)]").next().unwrap().to_owned();
    let source: String = texts("src", "rs").iter().map(without_tests).collect();
    let page = page("docs/outputs.md");
    let documented = found(r"(?m)^\| `([a-z-]+)` \|", page.split_once("## Warnings").unwrap().1);
    let raised = found(r#"Warning::(?:note|caution|loss)\(\s*"([a-z-]+)""#, &source);
    assert!(raised.contains("single-process"));
    assert_eq!(raised.difference(&documented).collect::<Vec<_>>(), [""; 0], "not in docs/outputs.md");
    for code in documented {
        assert!(source.contains(&format!("\"{code}\"")), "nothing raises `{code}`");
    }
}
