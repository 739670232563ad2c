//! Plain CSV and TSV.

use serde_json::json;

use super::*;
use crate::support::{assert_close, named, warning_codes};

#[test]
fn rows_are_samples_and_a_numeric_parameter_is_a_sweep() {
    let report = Scratch::new().report(&[&fixture("long.csv")]);
    let time = measured(&report, "sort/size=1024", "time");
    assert_eq!((&time["group"], &time["n"]), (&json!("sort"), &json!(2)));
    assert_eq!(time["params"], json!({"variant": "fast", "size": 1024}));
    assert_close(&time["center"], 1.375e-3, 1e-11);
    assert_close(&measured(&report, "sort/size=4096", "memory")["center"], 4.8e6, 1e-11);
    assert_eq!(measured(&report, "find", "time")["group"], "Benchmarks");
}

#[test]
fn metric_unit_and_replicate_columns_are_understood() {
    let report = Scratch::new().report(&[&fixture("tidy.csv")]);
    assert_close(&measured(&report, "parse", "time")["center"], (12.5e-3_f64 * 13.5e-3).sqrt(), 1e-11);
    let speed = measured(&report, "parse", "speed");
    assert_eq!(
        [&speed["unit"], &speed["better"], &speed["replicates"]],
        [&json!("B/s"), &json!("higher"), &json!(2)]
    );
}

#[test]
fn a_spreadsheets_export_expands_to_its_runs() {
    let report = Scratch::new().report(&[&fixture("spreadsheet.csv")]);
    assert_eq!(labels(&report), ["old", "new"]);
    let compared = &report["comparisons"][0]["cases"];
    assert_close(&named(compared, "read/size=4 KiB")["speedup"], 1234.5 / 987.6, 1e-11);
    assert_eq!(named(compared, "read/size=8 KiB")["verdict"], "failed");
}

#[test]
fn runs_pair_whatever_their_units_headers_and_order_of_columns() {
    let scratch = Scratch::new();
    scratch.write("old.csv", "name,n,mode,version,time_ms\na,8,x,1,1.5\na,16,y,1,3\n");
    scratch.write(
        "new.tsv",
        "Elapsed (µs)\tVERSION\tMode\tN\tBenchmark\n3000\t2\ty\t16.0\ta\n1500\t2\tx\t8\ta\n",
    );
    let report = scratch.report(&["old.csv", "new.tsv"]);
    let compared = report["comparisons"][0]["cases"].as_array().unwrap();
    assert_eq!(compared.len(), 2);
    compared.iter().for_each(|case| assert_close(&case["speedup"], 1.0, 1e-11));
}

#[test]
fn the_plainest_duration_is_the_time_and_spreads_are_left_out() {
    let report = report_on("a.csv", "name,cpu_ms,wall_ms,stddev,max_ms,errors_per_s\na,1,2,0.1,9,4\n", &[]);
    assert_eq!(texts(cases(&report), "metric"), ["cpu", "time", "errors_per_s"]);
    assert_close(&measured(&report, "a", "time")["center"], 0.002, 1e-11);
    assert_eq!(measured(&report, "a", "errors_per_s")["better"], "lower");
}

#[test]
fn a_size_with_a_unit_is_a_parameter_only_if_it_sweeps() {
    let swept = report_on("a.csv", "name,size_bytes,time_s\na,8,1\na,16,2\n", &[]);
    assert_eq!(texts(cases(&swept), "name"), ["a/size=8", "a/size=16"]);
    let fixed = report_on("a.csv", "name,binary_size_kb,time_s\na,8,1\na,8,2\n", &[]);
    assert_close(&measured(&fixed, "a", "binary_size")["center"], 8000.0, 0.0);
}

#[test]
fn each_ambiguity_names_the_flag_that_settles_it() {
    for (table, found, flags, seconds) in [
        ("name,size,n\na,8,2\nb,16,4\n", "size and n", &["--value-column", "n", "--unit", "s"][..], 2.0),
        ("name\ttime_s\na\t1,250\n", "1,250", &["--decimal", ","], 1.25),
        ("name;time_s\na;1.250\nb;900\n", "1.250", &["--decimal", ","], 1250.0),
    ] {
        let message = refusal_of("a.csv", table);
        assert!(message.contains(found) && message.contains(flags[0]), "{message}");
        assert_close(&measured(&report_on("a.csv", table, flags), "a", "time")["center"], seconds, 1e-11);
    }
}

#[test]
fn bad_cells_are_located_and_blanks_are_no_fault() {
    let report =
        report_on("a.csv", "# note\nname,time_ms\n\na,1\n# note\na,NaN\na,\na,n/a\na,2,3\n,4\na,3 s\n", &[]);
    assert_eq!(faults(&report), [9, 10, 6].map(|line| ("damaged-row", Some(line))));
    assert_close(&cases(&report)[0]["center"], 1.5005, 1e-11);
}

#[test]
fn an_unclosed_quote_does_not_swallow_rows_in_silence() {
    for table in ["name,time_ms\na,1\n\"b,2\nc,3\n", "name,time_ms\na,1\n\"b,2\nc,3"] {
        assert_eq!(faults(&report_on("a.csv", table, &[]))[0].0, "cut-short");
    }
}

#[test]
fn a_measurement_without_a_unit_does_not_split_cases() {
    let rows: String = (1..=8).map(|row| format!("a,1,0.{row}37\n")).collect();
    let report = report_on("a.csv", format!("name,time_ms,load\n{rows}"), &[]);
    assert_eq!(measured(&report, "a", "load")["n"], 8);
    assert_eq!(measured(&report, "a", "time")["n"], 8);
}

#[test]
fn a_judgement_about_a_column_is_told() {
    for (table, code) in [
        ("name,shards,time_ms\na,3,1.25\na,7,2.75\n", "column-as-parameter"),
        ("name,delay_ms,time_ms\na,10,11.25\na,20,21.75\n", "rows-pooled"),
    ] {
        assert!(warning_codes(&report_on("a.csv", table, &[])).contains(&code), "{table}");
    }
}

#[test]
fn a_first_column_of_text_names_the_cases_beside_a_date() {
    let table = "db,timestamp,read_ms\nred,2026-01-15 08:00:00,1.25\nblue,2026-01-15 09:00:00,2.75\n";
    assert_eq!(texts(cases(&report_on("a.csv", table, &[])), "name"), ["red", "blue"]);
}

#[test]
fn a_new_title_or_header_starts_a_table_but_a_repetition_does_not() {
    let table = "name,time_ms\na,1.25\n";
    let titled = report_on("a.csv", format!("Small\n{table}\nLarge\n{table}\nname,ops/s\nb,9\n"), &[]);
    assert_eq!(texts(cases(&titled), "group")[..2], ["Small", "Large"]);
    assert_close(&measured(&titled, "b", "throughput")["center"], 9.0, 0.0);
    for [first, second] in [["Run 1", "Run 2"], ["# 2026-01-15 08:00:00", "# 2026-01-15 08:01:00"], ["", ""]]
    {
        let repeated = report_on("a.csv", format!("{first}\n{table}{second}\n{table}"), &[]);
        assert_eq!(measured(&repeated, "a", "time")["n"], 2);
    }
}

#[test]
fn rows_of_different_commits_are_never_pooled() {
    let report = report_on("a.csv", "commit,name,time_ms\nf00,a,1\nf00,a,1\nba5,a,2\n", &[]);
    assert_eq!(labels(&report), ["f00", "ba5"]);
}

#[test]
fn a_failed_row_is_no_fast_one() {
    let report = report_on("a.csv", "name,status,time_ms\na,ok,5\nb,FAILED,0.01\nc,timeout,\n", &[]);
    let centers = cases(&report).as_array().unwrap().iter().map(|case| case["center"].as_f64());
    assert_eq!(centers.collect::<Vec<_>>(), [Some(0.005), None, None]);
}

#[test]
fn many_nanoseconds_are_no_date() {
    let report = report_on("a.csv", "name,time\na,1500000000\n", &["--unit", "ns"]);
    assert_close(&cases(&report)[0]["center"], 1.5, 1e-11);
}

#[test]
fn a_spreadsheets_total_is_no_case_but_a_measured_one_is() {
    for (table, expected) in [
        ("name,time,unit\na,1,s\nb,2,s\nTotal,3,\n", 2),
        ("name,time,unit\na,1,s\nb,2,s\nTotal,3,s\n", 3),
        ("command,mean,stddev\na,1,0.1\nb,2,0.1\nTotal,3,0.2\n", 2),
        ("command,mean,stddev\na,1,0.1\nb,2,0.1\nTotal,4,0.2\n", 3),
        ("Name,Iterations,Real Time,CPU Time\n,,ns,ns\na,5,1,1\nb,5,2,2\nTotal,10,3,3\n,,,\n", 2),
    ] {
        let report = report_on("a.csv", table, &[]);
        assert_eq!(texts(cases(&report), "name"), ["a", "b", "Total"][..expected], "{table}");
        assert!(faults(&report).iter().all(|&(code, _)| code == "total-row"), "{table}");
    }
}

#[test]
fn a_date_with_slashes_names_its_run_whole() {
    let report = report_on("a.csv", "date,a_ms\n2026/01/15,1\n2026/01/16,1\n", &[]);
    assert_eq!(labels(&report), ["2026/01/15", "2026/01/16"]);
}

#[test]
fn a_field_that_tells_no_rows_apart_stays_out_of_names() {
    let table = "codec,corpus,packed_size,digest,warmup_ms,time_ms\nlz,text,1670581,f3a,1.125,4.5\nlz,code,1243005,9c1,1.375,7.5\n";
    let report = report_on("a.csv", table, &["--metric", "warmup"]);
    assert_eq!(texts(cases(&report), "name"), ["text", "code"]);
}

#[test]
fn a_spreadsheets_title_is_no_header() {
    for title in [",Nightly timings,", "Details,,Values"] {
        let report = report_on("a.csv", format!("{title}\nname,size,time_ms\na,8,1.5\n"), &[]);
        assert_close(&measured(&report, "a", "time")["center"], 1.5e-3, 1e-11);
    }
}

#[test]
fn a_table_with_no_header_is_asked_for_one() {
    for table in ["100,20,449.86\n", "sort,8,1.25\nfind,8,2.75\n", "sort;1024;12,5\n"] {
        assert!(refusal_of("a.csv", table).contains("no header"), "{table}");
    }
}

#[test]
fn settings_above_a_header_are_no_names_and_values() {
    let report = report_on("a.csv", "threads,4\nwarmup,10\nrounds,100\nname,size,time_s\na,8,1.25\n", &[]);
    assert_centers(&report, "time", &[("a", 1.25)]);
}

#[test]
fn names_and_values_need_no_header() {
    for table in [
        "sort,12\nfind,27\n",
        "sort|12\n\nfind|27\n",
        "sort;12,0;\nfind;27,0;\n",
        "\"sort\",\"12\"\n\"find\",\"27\"\n",
    ] {
        assert_eq!(faults(&report_on("a.csv", table, &[])), [("no-unit", Some(1))], "{table}");
        assert_centers(
            &report_on("a.csv", table, &["--unit", "s"]),
            "time",
            &[("sort", 12.0), ("find", 27.0)],
        );
    }
    let scratch = Scratch::new();
    scratch.write("run/times.csv", "name,time_s\nsort,1.25\n");
    scratch.write("run/sizes.csv", "small,12\nlarge,27\n");
    assert_eq!(texts(cases(&scratch.report(&["run"])), "name"), ["sort"]);
}

#[test]
fn a_time_of_day_is_no_duration_unless_it_moves() {
    let scratch = Scratch::new();
    scratch.write("old.csv", "name,time_ms,departure\na,1.25,08:45\nb,2.75,09:10\n");
    scratch.write("new.csv", "name,time_ms,departure\na,1.26,08:47\nb,2.76,09:12\n");
    assert_eq!(texts(cases(&scratch.report(&["old.csv"])), "metric"), ["time", "time"]);
    let report = scratch.report(&["old.csv", "new.csv"]);
    assert_close(&measured(&report, "a", "departure")["center"], 525.0, 1e-11);
    assert!(warning_codes(&report).contains(&"names-guessed"));
}

#[test]
fn a_metric_cell_names_a_neighbouring_time_only_where_a_case_has_several() {
    let header = "name,metric,score,time_s\n";
    let one = report_on("a.csv", format!("{header}a,accuracy,0.875,1.25\nb,r2,0.625,2.75\n"), &[]);
    assert_eq!(texts(cases(&one), "metric"), ["accuracy", "time", "r2", "time"]);
    let several = report_on("a.csv", format!("{header}a,accuracy,0.875,1.25\na,r2,0.625,2.75\n"), &[]);
    assert_close(&measured(&several, "a", "r2_time")["center"], 2.75, 1e-11);
}

#[test]
fn a_header_outweighs_cells_that_are_dates() {
    for cells in [["2026-01-15", "2026-01-16"], ["2026-01-15T08:00:00", "2026-01-16T08:00:00"]] {
        let rows = cells.map(|cell| format!("{cell},a,1.25\n{cell},b,2.75\n")).concat();
        let report = |header: &str| report_on("a.csv", format!("{header},name,time_ms\n{rows}"), &[]);
        assert_eq!(texts(cases(&report("group")), "group"), [cells[0], cells[0], cells[1], cells[1]]);
        assert_eq!(labels(&report("commit")), cells);
        assert_eq!(measured(&report("replicate"), "a", "time")["replicates"], 2);
        assert_eq!(measured(&report("snapshot"), &format!("a/snapshot={}", cells[1]), "time")["n"], 1);
    }
}

#[test]
fn a_column_that_sweeps_alike_in_both_runs_is_a_parameter_whatever_its_header() {
    for (header, values) in [
        ("memory", ["128", "512"]),
        ("delay", ["10ms", "100ms"]),
        ("low", ["64", "1024"]),
        ("count", ["1009", "10007"]),
        ("request", ["64", "1024"]),
        ("id", ["64", "1024"]),
        ("description", ["cold", "warm"]),
    ] {
        let scratch = Scratch::new();
        for (file, time) in [("old.csv", 1.25), ("new.csv", 1.27)] {
            let rows = values.map(|value| format!("a,{value},{time}\nb,{value},{time}\n")).concat();
            scratch.write(file, format!("name,{header},time_ms\n{rows}"));
        }
        let expected = values.map(|value| ["a", "b"].map(|name| format!("{name}/{header}={value}")));
        assert_eq!(texts(cases(&scratch.report(&["old.csv", "new.csv"])), "name"), expected.concat());
    }
}

#[test]
fn a_devices_time_is_no_deviation() {
    let report = report_on("a.csv", "name,host_ms,dev_ms\na,1.25,2.75\n", &[]);
    assert_close(&measured(&report, "a", "dev")["center"], 2.75e-3, 1e-11);
}

#[test]
fn text_beside_a_row_for_each_day_names_no_case() {
    for header in ["compiler", "model"] {
        let scratch = Scratch::new();
        for (file, time) in [("old.csv", 1.25), ("new.csv", 1.27)] {
            scratch
                .write(file, format!("date,{header},sort (ms)\n2026-01-15,x,{time}\n2026-01-16,y,{time}\n"));
        }
        assert_eq!(texts(cases(&scratch.report(&["old.csv", "new.csv"])), "name"), ["sort"]);
    }
}

#[test]
fn an_id_that_is_new_in_each_run_names_no_case() {
    let scratch = Scratch::new();
    scratch.write("old.csv", "tx_id,kind,time_ms\nt-17,get,1.25\nt-52,put,2.75\nt-33,get,1.35\n");
    scratch.write("new.csv", "tx_id,kind,time_ms\nt-81,put,2.85\nt-29,get,1.15\nt-64,get,1.45\n");
    let report = scratch.report(&["old.csv", "new.csv"]);
    assert_eq!(texts(cases(&report), "name"), ["get", "put"]);
    assert_eq!(measured(&report, "get", "time")["n"], 2);
}

#[test]
fn a_time_of_day_in_prose_starts_no_table() {
    let report = report_on("a.txt", "Built by hand, with care\n12:26, first try\nsort: 1.25 ms\n", &[]);
    assert_eq!(texts(cases(&report), "name"), ["sort"]);
}
