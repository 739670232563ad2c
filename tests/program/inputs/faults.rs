//! Cut files, odd names and values, and what else a run's folder can hold. `check` never passes by accident.

use super::saved::gzip;
use super::*;

/// Reads the whole file as a baseline and each cut of it as a candidate, beside a sound file, and
/// returns the cuts that went unnoticed.
fn unnoticed_cuts(name: &str, whole: &[u8]) -> Vec<usize> {
    let scratch = Scratch::new();
    let runs: Vec<String> =
        [whole.len()].into_iter().chain(0..whole.len()).map(|end| end.to_string()).collect();
    for run in &runs {
        scratch.write(&format!("{run}/{name}"), &whole[..run.parse().unwrap()]);
        scratch.write(&format!("{run}/sound.dat"), "sound\t1\t1\n");
    }
    let report = scratch.report(&runs.iter().map(String::as_str).collect::<Vec<_>>());
    let losses =
        report["warnings"].as_array().unwrap().iter().filter(|warning| warning["severity"] == "loss");
    let noticed: Vec<&Value> = losses.map(|warning| &warning["run"]).collect();
    (0..whole.len()).filter(|end| !noticed.contains(&&Value::from(end.to_string()))).collect()
}

#[test]
fn text_cut_at_any_byte_is_a_loss_unless_it_ends_with_a_whole_row() {
    for (name, header, rows) in [
        ("a.dat", "# title: a\n", ["x\t2\t10.25\t10.75\n", "y\t2\t20.25\t20.75\n"]),
        ("a.csv", "name,time_ms\n", ["x,10.25\n", "y,20.75\n"]),
        ("a.txt", "# OSU MPI Test v7\n# Size  Latency (us)\n", ["1  10.25\n", "2  20.75\n"]),
        ("a.log", "goos: linux\n", ["BenchmarkX 9 10.25 ns/op\n", "BenchmarkY 9 20.75 ns/op\n"]),
    ] {
        let whole = [header, rows[0], rows[1]].concat();
        // After the first row, and before the last line break, nothing can show a cut.
        let expected = [header.len() + rows[0].len(), whole.len() - 1];
        assert_eq!(unnoticed_cuts(name, whole.as_bytes()), expected, "{name}");
    }
}

#[test]
fn json_and_gzip_cut_at_any_byte_are_a_loss() {
    assert_eq!(
        unnoticed_cuts("a.json", br#"{"runs": {"a": {"per_step": [{"step": 0, "t_s": 1}]}}}"#),
        [0; 0]
    );
    assert_eq!(unnoticed_cuts("a.dat.gz", &gzip(b"x\t2\t10.25\t10.75\n")), [0; 0]);
}

#[test]
fn a_bad_file_fails_the_check_only_in_the_candidate() {
    for (name, contents) in [
        ("b.dat", &b""[..]),
        ("b.dat", b"# title: b\n"),
        ("b.dat", b"# title: b\ny\t3\t10.125\t10.375\t1"),
        ("b.dat", &[0; 100]),
        ("b.json", b"{\"context\": {\"date\""),
        ("b.csv", b"name,time_ms\n"),
        ("results.csv", b""),
        ("results.json", b""),
        ("results.json", b"{\"size\": 8, \"runs\": [{\"a\": 1}, {\"a"),
        ("b.json", b"{\"results\": [{\"name\": \"y\", \"real_ti"),
    ] {
        let scratch = Scratch::new();
        scratch.write_dat("good/a.dat", &[("x", TIMES)]);
        scratch.write_dat("bad/a.dat", &[("x", TIMES)]);
        scratch.write(&format!("bad/{name}"), contents);
        let finished = scratch.run(&["check", "good", "bad"]);
        assert!(finished.status == 1 && finished.stderr.contains(name), "{contents:?}: {finished:?}");
        assert_eq!(scratch.run(&["check", "bad", "good"]).status, 0);
    }
}

#[test]
fn extreme_values_and_odd_names_reach_the_report_intact() {
    let long = "n".repeat(5000);
    let rows = [
        ("tiny", 1e-300),
        ("huge", 1e300),
        ("zero", 0.0),
        (&long, 1.0),
        ("a\x07\u{202e}b", 1.0),
        ("名前 #1", 1.0),
    ];
    let scratch = Scratch::new();
    scratch.write_dat("r/a.dat", &rows.map(|(name, time)| (name, [time; 3])));
    let report = scratch.report(&["r", "r"]);
    assert_eq!(texts(cases(&report), "name"), rows.map(|(name, _)| name));
    crate::support::assert_close(&measured(&report, "tiny", "time")["center"], 1e-303, 1e-11);
    assert_eq!(report["gate"]["passed"], true);
}

#[test]
fn a_value_that_overflows_its_base_unit_or_is_a_negative_time_is_dropped() {
    let report = report_on("a.csv", "name,time_s,rate (TB/s)\na,-1,1e300\na,2,1\n", &[]);
    assert_eq!(faults(&report), [("bad-value", None); 2]);
    assert!(cases(&report).as_array().unwrap().iter().all(|case| case["n"] == 1));
}

#[cfg(unix)]
mod unix {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn loops_second_links_and_pipes_change_nothing() {
        let scratch = Scratch::new();
        scratch.write_dat("r/in/a.dat", &[("x", TIMES)]);
        scratch.write_dat("elsewhere/b.dat", &[("y", TIMES)]);
        scratch.write_dat("sibling/c.dat", &[("z", TIMES)]);
        for (target, link) in [
            (".", "r/loop"),
            ("..", "r/up"),
            ("self", "r/self"),
            ("nowhere", "r/dangling"),
            ("in", "r/again"),
            ("in/a.dat", "r/a.dat"),
            ("../elsewhere", "r/out"),
            ("../elsewhere", "r/out-again"),
        ] {
            symlink(target, scratch.path(link)).unwrap();
        }
        assert!(Command::new("mkfifo").arg(scratch.path("r/pipe.dat")).status().unwrap().success());
        let report = scratch.report(&["r"]);
        assert_eq!((texts(cases(&report), "name"), faults(&report)), (vec!["x", "y"], vec![]));
    }

    #[test]
    fn results_out_of_reach_are_a_loss() {
        let scratch = Scratch::new();
        scratch.write_dat("r/a.dat", &[("x", TIMES)]);
        symlink("nowhere", scratch.path("r/b.dat")).unwrap();
        assert_eq!(scratch.run(&["check", "r", "r"]).status, 1);

        fs::remove_file(scratch.path("r/b.dat")).unwrap();
        scratch.write_dat("r/b.dat", &[("y", TIMES)]);
        fs::set_permissions(scratch.path("r/b.dat"), fs::Permissions::from_mode(0o000)).unwrap();
        // The superuser reads it all the same.
        let is_readable = fs::read(scratch.path("r/b.dat")).is_ok();
        assert_eq!(scratch.run(&["check", "r", "r"]).status, i32::from(!is_readable));
    }

    #[test]
    fn an_input_is_not_overwritten_through_a_link() {
        let scratch = Scratch::new();
        scratch.write("out.csv", "name,time_ms\nx,1\n");
        fs::create_dir(scratch.path("r")).unwrap();
        symlink("../out.csv", scratch.path("r/new.csv")).unwrap();
        assert_eq!(scratch.run(&["report", "r", "-o", "out.csv"]).status, 2);
        assert_eq!(scratch.text("out.csv"), "name,time_ms\nx,1\n");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn file_names_need_not_be_utf_8() {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("r")).unwrap();
        for (name, row) in [(b"\xfe.dat", "x\t1\t1\n"), (b"\xff.dat", "y\t1\t1\n")] {
            fs::write(scratch.path("r").join(OsStr::from_bytes(name)), row).unwrap();
        }
        assert_eq!(texts(cases(&scratch.report(&["r"])), "name"), ["x", "y"]);
    }

    #[test]
    fn a_pipe_that_is_given_as_a_run_is_read() {
        let scratch = Scratch::new();
        let script = "printf 'name,time_ms\\nx,1\\n' | \"$0\" report /dev/stdin -o report.json";
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_perfpress")]).current_dir(scratch.path(""));
        assert_eq!(crate::support::finish(&mut shell).status, 0);
        assert_eq!(texts(cases(&scratch.json("report.json")), "name"), ["x"]);
    }
}

#[test]
fn damage_to_the_only_value_of_a_case_fails_the_check() {
    let google = r#"{"benchmarks": [{"name": "a", "real_time": 1}, {"name": "b", "real_time": @}]}"#;
    let action = r#"[{"name": "a", "unit": "s", "value": 1}, {"name": "b", "unit": "s", "value": @}]"#;
    let pytest = r#"{"machine_info": {}, "benchmarks": [{"name": "a", "fullname": "a", "stats": {"mean": 1}},
        {"name": "b", "fullname": "b", "stats": {"mean": @}}]}"#;
    for (name, text) in [
        ("a.dat", "a\t1\t1\nb\t1\t@\n"),
        ("long.csv", "name,time_ms\na,1\nb,@\n"),
        ("wide.csv", "date,a_ms,b_ms\n2026-01-01,1,@\n"),
        ("steps.csv", "step,a_ms,b_ms\n0,1,@\n"),
        ("steps.jsonl", "{\"step\": 0, \"a_ms\": 1, \"b_ms\": @}\n"),
        ("hyperfine.csv", "command,mean,stddev\na,1,0\nb,@,0\n"),
        ("google.csv", "name,iterations,real_time,cpu_time\na,1,1,1\nb,1,@,1\n"),
        ("go.txt", "BenchmarkA \t1\t1 ns/op\nBenchmarkB \t1\t@ ns/op\nPASS\n"),
        ("libtest.txt", "test a ... bench: 1 ns/iter (+/- 0)\ntest b ... bench: @ ns/iter (+/- 0)\n"),
        ("google.json", google),
        ("action.json", action),
        ("pytest.json", pytest),
    ] {
        let scratch = Scratch::new();
        scratch.write(&format!("old/{name}"), text.replace('@', "1"));
        for (value, status) in [("1", 0), ("NaN", 1), ("-1", 1), ("\"1x\"", 1)] {
            // Text is a gap in a log.
            if name == "steps.jsonl" && value.starts_with('"') {
                continue;
            }
            scratch.write(&format!("new/{name}"), text.replace('@', value));
            let finished = scratch.run(&["check", "old", "new"]);
            assert_eq!(finished.status, status, "{name} with {value}: {finished:?}");
        }
    }
}

#[test]
fn a_damaged_sample_among_good_ones_does_not_fail_the_check() {
    let scratch = Scratch::new();
    scratch.write("old.csv", "name,time_ms\na,1\na,1\n");
    scratch.write("new.csv", "name,time_ms\na,NaN\na,1\n");
    scratch.succeed(&["check", "old.csv", "new.csv"]);
}

#[test]
fn a_replicate_without_results_is_named() {
    let scratch = Scratch::new();
    scratch.write_dat("new/run-1/a.dat", &[("a", TIMES)]);
    scratch.write("new/logs/run-1/out.log", "started\n");
    std::fs::create_dir(scratch.path("new/run-2")).unwrap();
    let report = scratch.report(&["new"]);
    assert_eq!(faults(&report), [("uneven-replicates", None)]);
    assert!(texts(&report["warnings"], "message").contains(&"The replicate run-2 holds no results."));
}

#[test]
fn a_decimal_comma_without_quotes_is_named() {
    assert!(refusal_of("a.csv", "name,time_ms\nzip,12,5\n").contains("decimal comma"));
}
