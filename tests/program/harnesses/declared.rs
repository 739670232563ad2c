//! The user's `[[readers]]`.

use super::*;
use crate::commands::manual::{blocks, page};
use crate::support::{assert_close, shared, warning_codes};

/// A folder with this configuration.
fn configured(toml: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("perfpress.toml", toml);
    scratch
}

/// A folder with the readers of the manual.
fn as_in_the_manual() -> Scratch {
    configured(&blocks(&page("docs/readers.md"), "toml").concat())
}

#[test]
fn the_manuals_readers_read_its_examples() {
    let (scratch, manual) = (as_in_the_manual(), page("docs/readers.md"));
    scratch.write("run/omp.out", blocks(&manual, "text")[0]);
    scratch.write("run/jobs.json", blocks(&manual, "json")[0]);
    scratch.write("run/own.log", "load: 12.5 ms +- 0.5 ms over 20\nsave: error disk full\n");
    let report = scratch.report(&["run"]);
    assert_eq!(column(cases(&report), "n"), ["2", "2", "1", "1", "20", "0"]);
    assert_close(&measured(cases(&report), "sort/size=4096", "time")["center"], 55e-3, 1e-9);
    assert_close(&measured(cases(&report), "Triad", "bandwidth")["center"], 450e9, 1e-9);
    assert_close(&measured(cases(&report), "load", "time")["center"], 12.5e-3, 1e-9);
    assert!(!warning_codes(&report).iter().any(|code| code.starts_with("reader")));
}

#[test]
fn babelstream_shows_what_one_machine_lost() {
    let Some(root) = shared("corpus/matrix/babelstream") else { return };
    let [old, new] = ["2019", "2020"].map(|year| format!("{root}/{year}/TX2"));
    let report = as_in_the_manual().report(&[&old, &new]);
    let speedups = Vec::from_iter(
        compared(&report).as_array().unwrap().iter().map(|it| it["speedup"].as_f64().unwrap()),
    );
    // SOURCES.tsv says that it lost 3% to 13% in eight of ten cases.
    assert_eq!((speedups.len(), speedups.iter().filter(|it| (0.865..0.975).contains(*it)).count()), (10, 8));
}

#[test]
fn a_mistake_is_an_error_with_its_line() {
    for (lines, line, words) in [
        ("files = '*'\nregex = '(?<a>'", 4, "unclosed group"),
        ("files = '*'\nregex = [\n'(?<a>x)',\n'y']", 6, "no named group"),
        ("files = '*'\njq = '''\n.a\n| nothing\n'''", 6, "`nothing`"),
        ("files = '*'\njq = '{a: '", 4, "invalid `jq`"),
        ("files = '*'\nregex = '(?<a>x)'\nmetrics = { b = 'ms' }", 5, "no group named `b`"),
        ("files = '*'\nregexp = 'x'", 4, "`regex`"),
        ("files = '*'\nroles = { a = 'nom' }", 4, "`nom`"),
        ("regex = '(?<a>x)'", 2, "no `files`"),
        ("files = '*'\njq = 'env'", 4, "`env`"),
    ] {
        let finished = configured(&format!("\n[[readers]]\n{lines}\n")).run(&["report", "absent"]);
        assert_eq!(finished.status, 2);
        let said = &finished.stderr;
        assert!(said.contains(&format!("perfpress.toml:{line}:")) && said.contains(words), "{lines}: {said}");
    }
}

#[test]
fn a_reader_that_matches_nothing_is_a_warning() {
    let scratch = as_in_the_manual();
    scratch.write("old/omp.out", "Copy  100.5  0.1\n");
    scratch.write("new/omp.out", "Copy  100.7  0.1\n");
    scratch.write("new/cuda.out", "no device found\n");
    let report = scratch.report(&["old", "new"]);
    let about_readers =
        Vec::from_iter(warning_codes(&report).into_iter().filter(|it| it.starts_with("reader")));
    assert_eq!(about_readers, ["reader-unmatched", "reader-unused", "reader-unused"]);
    assert_eq!(report["gate"]["decision"], "doubtful");
}

#[test]
fn a_program_that_fails_on_one_input_costs_that_input() {
    let scratch = configured("[[readers]]\nfiles = '*.jsonl'\njq = '{name, time_ms: (.us / 1000)}'");
    scratch.write(
        "a.jsonl",
        "{\"name\": \"a\", \"us\": 2000}\n{\"name\": \"b\"}\n{\"name\": \"c\", \"us\": 1}\n",
    );
    let report = scratch.report(&["a.jsonl"]);
    assert_eq!(column(cases(&report), "name"), ["a", "c"]);
    assert_eq!((warning_codes(&report)[0], &report["warnings"][0]["line"]), ("damaged-row", &2.into()));
}

#[test]
fn a_program_that_calls_itself_without_end_is_stopped() {
    let scratch = configured("[[readers]]\nfiles = '*.json'\njq = 'def deeper: 1 + deeper; deeper'");
    scratch.write("a.json", "{\"a\": 1}");
    let finished = scratch.run(&["report", "a.json"]);
    assert!(finished.status == 2 && finished.stderr.contains("jq program"), "{finished:?}");
}

#[test]
fn a_built_in_declaration_can_be_copied() {
    let declaration = page("src/read/declared/tools/wrk-console.toml");
    let scratch = configured(&format!("[[readers]]\nfiles = '*.txt'\n{declaration}"));
    let own = scratch.report(&[&fixture("real/tools/wrk.txt")]);
    assert_eq!(own["runs"][0]["formats"][0], "Declared reader");
    assert_eq!(cases(&own), cases(&report(&["real/tools/wrk.txt"])));
}
