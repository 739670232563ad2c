//! Per-step logs.

use serde_json::json;

use super::*;
use crate::support::assert_close;

#[test]
fn keys_are_cases_and_steps_are_samples() {
    let log = json!({"seed": 7, "runs": {"a": {"config": {}, "per_step": [
        {"step": 1, "sleep_time_ms": 30, "reward": -0.5, "end": "2026-10-17 15:58:15", "ok": true},
        {"step": 0, "sleep_time_ms": 900, "reward": null},
        {"step": 2, "sleep_time_ms": 50, "reward": 1.5, "nested": {"x": 1}},
    ]}}});
    let report = report_on("lab.json", log.to_string(), &[]);
    assert_eq!(texts(cases(&report), "name"), ["sleep_time_ms", "reward"]);
    let reward = measured(&report, "reward", "reward");
    assert_eq!((&reward["n"], &reward["better"]), (&json!(2), &Value::Null));

    // The warm-up is the lowest step, not the first line.
    let warm = report_on("lab.json", log.to_string(), &["--warmup", "1", "--center", "mean"]);
    assert_close(&measured(&warm, "sleep_time_ms", "time")["center"], 0.04, 1e-11);
}

#[test]
fn json_lines_and_tables_give_the_same_runs() {
    let lines = "{\"config\": 1}\n{\"run\": \"b\", \"step\": 0, \"t_s\": 2}\n{\"run\": \"a\", \"step\": 0, \"t_s\": 1}\n";
    for (name, text) in [
        ("log.jsonl", lines),
        ("log.csv", "run,step,t_s,host\nb,0,2,x\na,0,1,x\n"),
        ("log.csv", "run,step,metric,value\nb,0,t_s,2\na,0,t_s,1\n"),
    ] {
        let report = report_on(name, text, &[]);
        assert_eq!((labels(&report), texts(cases(&report), "name")), (vec!["b", "a"], vec!["t_s"]), "{text}");
        assert_close(&report["comparisons"][0]["cases"][0]["speedup"], 2.0, 1e-11);
    }
}

#[test]
fn a_log_that_is_still_being_written_says_so() {
    let report = report_on("log.jsonl", "{\"step\": 0, \"t_s\": 2}\n{\"step\": 1, \"t_s\": 1", &[]);
    assert_eq!((faults(&report), &cases(&report)[0]["n"]), (vec![("cut-short", Some(2))], &json!(1)));
}

#[test]
fn a_bare_list_of_steps_is_a_log() {
    let log = json!([{"seed": 7}, {"step": 0, "t_s": 2}, {"step": 1, "t_s": 4}]);
    for text in [format!("{log}"), format!("{log:#}"), log.to_string().replace('{', "\n{")] {
        let report = report_on("log.json", text, &["--center", "mean"]);
        assert_eq!(texts(cases(&report), "name"), ["t_s"]);
        assert_close(&cases(&report)[0]["center"], 3.0, 1e-11);
    }
}

#[test]
fn a_column_that_says_what_each_step_did_makes_no_cases() {
    let scratch = Scratch::new();
    let row = |step: usize| format!("{step},{},1.{step}\n", ["math", "code"][step % 2]);
    scratch.write("log.csv", format!("step,task,update_time_s\n{}", (1..=8).map(row).collect::<String>()));
    let cases = &scratch.report(&["log.csv"])["runs"][0]["cases"];
    assert_eq!((cases.as_array().unwrap().len(), cases[0]["n"].as_u64()), (1, Some(8)));
}
