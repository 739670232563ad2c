//! Past a limit the refusal is clear, also with little memory.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::Command;

use super::saved::gzip;
use super::*;
use crate::support::finish;

/// The message with which a run is refused under a cap of 3 GiB.
#[track_caller]
fn capped_refusal(scratch: &Scratch, run: &str) -> String {
    let mut shell = Command::new("sh");
    let script = "ulimit -v 3145728 && exec \"$0\" report \"$1\" -o report.json";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_perfpress"), run]).current_dir(scratch.path(""));
    let finished = finish(&mut shell);
    assert_eq!(finished.status, 2, "{finished:?}");
    finished.stderr
}

#[test]
fn a_huge_file_and_a_gzip_bomb_are_refused() {
    let scratch = Scratch::new();
    let megabyte = "x\t1\t1.5\n".repeat(1 << 17);
    scratch.write("huge.dat", &megabyte);
    File::options().write(true).open(scratch.path("huge.dat")).unwrap().set_len(8 << 30).unwrap();
    scratch.write("bomb.dat.gz", gzip(megabyte.as_bytes()).repeat(4096));
    for file in ["huge.dat", "bomb.dat.gz"] {
        assert!(capped_refusal(&scratch, file).contains("limit of 512 MiB"));
    }
}

#[test]
fn endless_names_nesting_and_objects_are_refused() {
    let scratch = Scratch::new();
    scratch.write("name.dat", format!("{}\t1\t1\n", "n".repeat(100_001)));
    scratch.write("nested.json", "[".repeat(100_000));
    scratch.write("objects.json", format!("{{\"per_step\": [{}{{}}]}}", "{},".repeat(5_000_000)));
    scratch.write(&format!("deep/{}a.dat", "d/".repeat(65)), "x\t1\t1\n");
    for (run, cause) in [
        ("name.dat", "100,000 bytes in a name"),
        ("nested.json", "nested"),
        ("objects.json", "5,000,000 objects"),
        ("deep", "64 levels"),
    ] {
        let message = capped_refusal(&scratch, run);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn too_many_cases_columns_and_values_are_refused() {
    let scratch = Scratch::new();
    let numbered = |count: usize, piece: &str| {
        String::from_iter((0..count).map(|at| piece.replace('#', &at.to_string())))
    };
    scratch.write("go.txt", numbered(1_001, "Benchmark# 1@\n").replace('@', &numbered(500, " 1 u#/op")));
    let record = r#"{"name": "b", "unit": "ns", "value": 1}"#;
    scratch.write("action.json", format!("[{}]", vec![record; 500_001].join(",")));
    scratch.write("wide.csv", numbered(100_001, "c# (ms),") + "\n" + &"1,".repeat(100_001) + "\n");
    scratch.write("own.json", format!("{{\"times_ms\": [{}1]}}", "1,".repeat(3_000_000)));
    for (run, cause) in [
        ("go.txt", "500,000 cases in one run"),
        ("action.json", "500,000 cases in one run"),
        ("wide.csv", "100,000 columns"),
        ("own.json", "3,000,000 values"),
    ] {
        let message = capped_refusal(&scratch, run);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn too_many_samples_are_refused_by_their_count() {
    let scratch = Scratch::new();
    scratch.write("a.dat", "# title: a\nx\t10000001\t1\t2\n");
    assert!(capped_refusal(&scratch, "a.dat").contains("10,000,000 samples"));
}
