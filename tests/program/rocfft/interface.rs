//! The arguments, lines and files that scripts depend on.

use super::{GROUP, column, numbers, pair, printed, rocfft, succeed, token, write_run};
use crate::support::Scratch;

#[cfg(unix)]
#[test]
fn a_link_named_rocfft_perf_takes_its_place() {
    let scratch = pair();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_perfpress"), scratch.path("rocfft-perf")).unwrap();
    let mut command = std::process::Command::new(scratch.path("rocfft-perf"));
    let finished = crate::support::finish(command.args(["test", "ref", "new"]).current_dir(scratch.path("")));
    assert_eq!((finished.status, finished.stdout), (1, rocfft(&scratch, "test ref new").stdout));
}

#[test]
fn flags_are_read_as_argparse_reads_them() {
    let line = "--verb test --meth ttest --meth=mwu --sig 0.00001 ./ref/ --mu none new --l a";
    let stdout = rocfft(&pair(), line).stdout;
    assert!(
        stdout.starts_with("statistical test: mwu\nsignificance: 1e-05\nmulti-hypothesis framework: none\n")
    );
    assert!(stdout.contains("reference data: ref a\ncomparison data: new test\n"), "{stdout}");
}

#[test]
fn wrong_usage_exits_with_2() {
    let scratch = pair();
    assert!(rocfft(&scratch, "test ref").stderr.contains("Usage: perfpress rocfft test"));
    for line in [
        "",
        "tset ref new",
        "test ref",
        "test ref new new",
        "test ref new --me mwu",
        "test ref new --significance 5",
        "test ref new -l a -l b -l c",
        "post doc",
        "post doc ref new --ngroup 0",
    ] {
        let finished = rocfft(&scratch, line);
        assert_eq!((finished.status, &*finished.stdout), (2, ""), "{line}");
        assert!(!finished.stderr.is_empty(), "{line}");
    }
}

#[test]
fn commands_that_run_benchmarks_say_what_to_use() {
    for line in ["run -S qa1 -w rocfft-bench", "autoperf --commit 1234567", "bweff --help"] {
        let finished = rocfft(&Scratch::new(), line);
        assert_eq!((finished.status, finished.stderr.lines().count()), (2, 1), "{line}");
        assert!(finished.stderr.contains("is not provided") && finished.stderr.contains("rocFFT's own"));
    }
}

#[test]
fn pdf_prints_its_counts_and_the_regressions() {
    let stdout = succeed(&pair(), "pdf doc ref new -l old -l newer").stdout;
    let starts = [
        "ncompare: 4",
        "geomean: 1.06365917",
        "nspeedup  (newer is faster):  1",
        "nslowdown (old is faster):    2",
        "geometric mean: 1.06365917",
        "There were 2 regressions.  The tokens are:",
        &format!("{} 0.", token(32)),
        &format!("{} 0.", token(64)),
    ];
    assert_eq!(stdout.lines().count(), starts.len(), "{stdout}");
    stdout.lines().zip(starts).for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
    assert!(printed(&stdout, "complex").iter().all(|speedup| (speedup - 0.8).abs() < 1e-9));
}

#[test]
fn one_run_is_posted_and_described() {
    let scratch = pair();
    succeed(&scratch, "post doc ref");
    assert_eq!(numbers(&scratch, &format!("ref/{GROUP}.mdat"), "median_sample"), [1.0, 2.0, 4.0, 8.0]);
    assert_eq!(succeed(&scratch, "pdf doc ref").stdout, "ncompare: 0\ngeomean: None\n");
    assert!(scratch.bytes("doc/figs.pdf").starts_with(b"%PDF"));
}

#[test]
fn cases_are_matched_by_file_and_token() {
    let scratch = pair();
    scratch.write_dat("ref/a.dat", &[("moved", super::times(1.0, 20))]);
    scratch.write_dat("new/b.dat", &[("moved", super::times(2.0, 20))]);
    // Neither a sub-folder nor another format is part of a run.
    write_run(&scratch, "new/run-2", &[9.0]);
    scratch.write("new/times.csv", "name,time (ms)\nother,1\n");
    let finished = rocfft(&scratch, "test ref new");
    assert_eq!(
        ["ncompare", "faster", "slower"].map(|start| printed(&finished.stdout, start)[0]),
        [4.0, 1.0, 2.0]
    );
    assert!(finished.stderr.contains("a.dat") && finished.stderr.contains("b.dat"), "{}", finished.stderr);
}

#[test]
fn each_set_of_ngroup_has_its_own_reference_and_files() {
    let scratch = Scratch::new();
    for (run, level) in [("a", 1.0), ("b", 2.0), ("c", 8.0), ("d", 2.0)] {
        write_run(&scratch, run, &[level]);
    }
    succeed(&scratch, "post doc a b c d --ngroup 2");
    assert_eq!(numbers(&scratch, &format!("doc/group_0-{GROUP}.sdat"), "speedup"), [0.5]);
    assert_eq!(numbers(&scratch, &format!("doc/group_1-{GROUP}.sdat"), "speedup"), [4.0]);
    assert_eq!(std::fs::read_dir(scratch.path("doc")).unwrap().count(), 2);
    assert_eq!(column(&scratch, &format!("d/{GROUP}.ptsdat"), "input_split_type"), ["UNKNOWN"]);

    assert_eq!(succeed(&scratch, "html doc a b c d --ngroup 2").stdout, "ncompare: 1\nncompare: 1\n");
    assert!(scratch.text("doc/figs.html").contains("figs-group_1.html"));
    assert!(scratch.text("doc/figs-group_1.html").contains("4.00× faster"));
}

#[test]
fn a_logfile_collects_the_warnings_and_errors() {
    let scratch = pair();
    rocfft(&scratch, "--logfile perf.log test ref new");
    rocfft(&scratch, "--logfile perf.log test ref missing");
    let log = scratch.text("perf.log");
    assert!(log.contains("warning[") && log.contains("error: missing") && !log.contains('\x1b'), "{log}");
}

#[cfg(unix)]
#[test]
fn post_never_writes_through_a_link_to_a_dat_file() {
    let scratch = pair();
    let dat = format!("ref/{GROUP}.dat");
    let before = scratch.bytes(&dat);
    std::os::unix::fs::symlink(scratch.path(&dat), scratch.path(&format!("ref/{GROUP}.mdat"))).unwrap();
    assert_eq!(rocfft(&scratch, "post doc ref new").status, 2);
    assert_eq!(scratch.bytes(&dat), before);
}
