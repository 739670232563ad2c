//! What rocfft-perf itself wrote and printed for one input.

use std::fs;
use std::path::Path;

use super::{printed, rocfft, succeed};
use crate::support::{Scratch, shared};

const VARIANTS: [(&str, &str); 4] =
    [("moods", "median"), ("mwu", "median"), ("ttest", "median"), ("ttest", "mean")];

/// rocfft-perf draws these columns from an unseeded bootstrap.
const RANDOM: [&str; 4] = ["median_low", "median_high", "speedup_low", "speedup_high"];

/// A copy of the input, since `post` writes into it, and the folder of the recorded outputs.
fn input() -> Option<(Scratch, String)> {
    let root = shared("rocfft-perf")?;
    let scratch = Scratch::new();
    for run in ["ref", "new"] {
        for name in names_in(format!("{root}/input/{run}")) {
            scratch.write(&format!("{run}/{name}"), fs::read(format!("{root}/input/{run}/{name}")).unwrap());
        }
    }
    Some((scratch, format!("{root}/expected")))
}

fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The texts are equal, but for random columns and the last digits of fractions.
#[track_caller]
fn assert_same(actual: &str, expected: &str, what: &str) {
    let is_separator = |c| matches!(c, '\t' | ',' | ':' | ']' | '\n');
    let skeleton = |text: &str| text.matches(is_separator).collect::<String>();
    assert_eq!(skeleton(actual), skeleton(expected), "{what}:\n{actual}");
    let mut random = Vec::new();
    for (actual, expected) in actual.lines().zip(expected.lines()) {
        for (at, (ours, theirs)) in actual.split(is_separator).zip(expected.split(is_separator)).enumerate() {
            let is_close = match (ours.trim().parse::<f64>(), theirs.trim().parse::<f64>()) {
                (Ok(_), Ok(_)) if random.contains(&at) => true,
                (Ok(a), Ok(b)) => a != b && (a - b).abs() <= 1e-9 * b.abs(),
                _ => false,
            };
            assert!(ours == theirs || is_close, "{what}: {ours} is not {theirs} in\n{expected}");
            random.extend(RANDOM.contains(&theirs).then_some(at));
        }
    }
}

#[track_caller]
fn assert_prints(scratch: &Scratch, line: &str, recording: &str) {
    let finished = rocfft(scratch, line);
    assert_same(&finished.stdout, &fs::read_to_string(format!("{recording}.stdout")).unwrap(), line);
    let status = fs::read_to_string(format!("{recording}.status")).unwrap();
    assert_eq!(finished.status.to_string(), status.trim(), "{line}");
}

#[test]
fn post_writes_the_recorded_files() {
    for (method, measure) in VARIANTS {
        let Some((scratch, expected)) = input() else { return };
        let finished = succeed(&scratch, &format!("post doc ref new --method {method} --measure {measure}"));
        assert_eq!((&*finished.stdout, &*finished.stderr), ("", ""));
        for folder in ["doc", "ref", "new"] {
            let recorded = format!("{expected}/{method}-{measure}/{folder}");
            let mut written = names_in(scratch.path(folder));
            written.retain(|name| !name.ends_with(".dat") && name != "specs.txt");
            assert_eq!(written, names_in(&recorded));
            for name in written {
                let theirs = fs::read_to_string(format!("{recorded}/{name}")).unwrap();
                assert_same(
                    &scratch.text(&format!("{folder}/{name}")),
                    &theirs,
                    &format!("{recorded}/{name}"),
                );
            }
        }
    }
}

#[test]
fn test_prints_the_recorded_lines() {
    let Some((scratch, expected)) = input() else { return };
    for (method, measure) in VARIANTS {
        for multitest in ["none", "bonferroni"] {
            let line = format!("test ref new --method {method} --measure {measure} --multitest {multitest}");
            assert_prints(&scratch, &line, &format!("{expected}/{method}-{measure}/test-{multitest}"));
        }
    }
    for (line, recording) in [
        ("test ref new", "test-bonferroni"),
        ("test ref ref", "test-self"),
        ("-v test ref new -l old -l cand", "test-verbose-labels"),
    ] {
        assert_prints(&scratch, line, &format!("{expected}/moods-median/{recording}"));
    }
}

#[test]
fn bh_finds_the_case_that_the_recording_drops() {
    let Some((scratch, expected)) = input() else { return };
    for (method, faster, slower) in [("moods", 5.0, 5.0), ("mwu", 7.0, 6.0), ("ttest", 7.0, 5.0)] {
        let finished = rocfft(&scratch, &format!("test ref new --method {method} --multitest bh"));
        assert_eq!(finished.status, 1);
        let counts = ["faster", "slower", "nh1", "nh0"].map(|start| printed(&finished.stdout, start)[0]);
        assert_eq!(counts, [faster, slower, faster + slower, 24.0 - faster - slower], "{method}");

        let unaffected = |text: &str| {
            let is_affected = |line: &str| line.starts_with("nh") || line.contains('(');
            text.split_inclusive('\n').filter(|line| !is_affected(line)).collect::<String>()
        };
        let recorded = fs::read_to_string(format!("{expected}/{method}-median/test-bh.stdout")).unwrap();
        assert_same(&unaffected(&finished.stdout), &unaffected(&recorded), method);
    }
}
