//! rocfft-perf's `.dat` files and `specs.txt`.

use serde_json::json;

use super::*;
use crate::support::{assert_close, named};

#[test]
fn a_token_gives_parameters_and_times_become_seconds() {
    let token = "real_inverse_len_64_128_half_ip_batch_10";
    let text = format!(
        "# title: pow2_2D\n# caption: Sizes $N \\times 2^{{7}}$\n{token}\t3\t1\t2\t4\nplain name\t1\t5\n"
    );
    let report = report_on("any.name", text, &[]);
    let case = named(cases(&report), token);
    assert_eq!((&case["group"], &case["unit"], &case["n"]), (&json!("pow2_2D"), &json!("s"), &json!(3)));
    assert_close(&case["center"], 0.002, 1e-11);
    let params = json!({"length": "64 × 128", "dimension": "2D", "precision": "half", "transform": "real",
        "direction": "inverse", "placement": "in-place", "batch": 10});
    assert_eq!(case["params"], params);
    assert_eq!(named(cases(&report), "plain name")["params"], json!({}));
    assert_eq!(report["groups"][0]["title"], "pow2 2D");
    assert_eq!(report["groups"][0]["caption"], "Sizes N × 2⁷");
}

#[test]
fn a_damaged_row_costs_only_itself() {
    let rows = "good\t2\t1\t3\nshort\t3\t1\t2\nlong\t1\t1\t2\nnan\t1\tNaN\nnegative\t1\t-1\nzero\t1\t0\ngood\t1\t8\n";
    let report = report_on("a.dat", format!("# title: a\n{rows}"), &[]);
    assert_eq!(texts(cases(&report), "name"), ["good", "zero"]);
    assert_close(&cases(&report)[0]["center"], 0.003, 1e-11);
    let mut faults = faults(&report);
    faults.sort_by_key(|&(_, line)| line);
    let expected =
        [("cut-short", 3), ("damaged-row", 4), ("damaged-row", 5), ("damaged-row", 6), ("repeated-row", 8)];
    assert_eq!(faults, expected.map(|(code, line)| (code, Some(line))));
}

#[test]
fn a_flood_of_damage_is_counted() {
    let report = report_on("a.dat", format!("good\t1\t1\n{}", "bad\t1\tNaN\n".repeat(500)), &[]);
    assert_eq!(faults(&report).len(), 11);
    assert!(texts(&report["warnings"], "message").iter().any(|message| message.contains("490 more")));
}

#[test]
fn a_row_without_samples_has_failed() {
    let scratch = Scratch::new();
    scratch.write("old/a.dat", "x\t1\t1\ny\t1\t1\n");
    scratch.write("new/a.dat", "x\t1\t1\ny\t0\n");
    assert_eq!(named(&scratch.report(&["old", "new"])["comparisons"][0]["cases"], "y")["verdict"], "failed");
}

#[test]
fn specifications_keep_their_sections_and_drop_what_was_not_asked() {
    let scratch = Scratch::new();
    scratch.write_dat("run/a.dat", &[("x", TIMES)]);
    scratch.write(
        "run/specs.txt",
        "Host info:\n    ram:      8 GiB\n    hostname: None\nDevice info:\n    device: A: B\n",
    );
    let specs = json!({"Host info": {"ram": "8 GiB"}, "Device info": {"device": "A: B"}});
    assert_eq!(scratch.report(&["run"])["runs"][0]["specs"], specs);
}
