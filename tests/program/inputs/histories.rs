//! Which children of a folder are a history's runs, and in what order.

use super::*;

fn nights(report: &Value) -> Vec<&str> {
    texts(&report["history"]["runs"], "label")
}

fn history_of(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for name in names {
        scratch.write_dat(&format!("h/{name}/g.dat"), &[("x", TIMES)]);
    }
    scratch
}

fn date(scratch: &Scratch, name: &str, day: u8) {
    scratch.write(&format!("h/{name}/specs.txt"), format!("Host info:\n    date: 2026-03-{day:02}\n"));
}

#[test]
fn names_give_the_order_and_strays_are_no_nights() {
    let scratch = history_of(&["build-9", "build-10", "build-8"]);
    scratch.write("h/truth.tsv", "run\tgroup\ttoken\tspeedup\nbuild-9\tg\tx\t1.5\n");
    scratch.write("h/summary.csv", "name,time_ms\nmean,1\n");
    scratch.write("h/plots/a.png", "");
    scratch.write("h/README.md", "# Nightly results\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink("build-10", scratch.path("h/latest")).unwrap();
    assert_eq!(nights(&scratch.report(&["--history", "h"])), ["build-8", "build-9", "build-10"]);
    assert_eq!(nights(&scratch.report(&["--history", "h", "--last", "2"])), ["build-9", "build-10"]);
}

#[test]
fn dates_give_the_order_only_if_every_run_has_one() {
    let names = ["a1", "b2", "c3", "d4", "e5", "f6", "g7"];
    let scratch = history_of(&names);
    for (name, day) in names.into_iter().zip([9, 1, 8, 2, 3, 4, 5]).skip(1) {
        date(&scratch, name, day);
    }
    assert_eq!(nights(&scratch.report(&["--history", "h", "--last", "2"])), ["f6", "g7"]);
    date(&scratch, "a1", 9);
    assert_eq!(nights(&scratch.report(&["--history", "h", "--last", "3"])), ["g7", "c3", "a1"]);
}

#[test]
fn a_broken_night_is_survived_but_a_broken_tonight_never_passes() {
    let scratch = history_of(&["2026-03-01", "2026-03-03", "2026-03-04"]);
    scratch.write("h/2026-03-02/g.dat", "# tit");
    assert_eq!(scratch.run(&["check", "--history", "h"]).status, 0);

    std::fs::create_dir(scratch.path("h/2026-03-05")).unwrap();
    assert_ne!(scratch.run(&["check", "--history", "h"]).status, 0);
    scratch.write("h/2026-03-05/g.dat", "# title: g\nx\t1\t10\ny\t5\t1");
    assert_eq!(scratch.run(&["check", "--history", "h"]).status, 1);
}

#[test]
fn a_table_with_a_column_for_each_case_is_a_history() {
    let rows = "2026-01-16,bb,2,20\n2026-01-15,aa,1,10\n2026-01-17,cc,3,\nTotal,,6,30\n";
    let scratch = Scratch::new();
    scratch.write("h/all.csv", format!("date,commit,sort_ms,find (us)\n{rows}"));
    for path in ["h/all.csv", "h"] {
        let report = scratch.report(&["--history", path]);
        assert_eq!(nights(&report), ["2026-01-15", "2026-01-16", "2026-01-17"]);
        assert_eq!(texts(&report["history"]["runs"], "commit"), ["aa", "bb", "cc"]);
        assert_eq!(texts(&report["comparisons"][0]["cases"], "name"), ["sort_ms", "find"]);
    }
}
