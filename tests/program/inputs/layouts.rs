//! Tables that are laid out for people: grouped rows, headers of two lines, shortened numbers and settings beside them.

use super::*;

#[test]
fn a_blank_label_repeats_the_one_above() {
    let rows = "pg|read|1.25\n|write|2.25\nlite|read|3.25\n|write|4.25\n";
    let markdown = String::from_iter(rows.lines().map(|row| format!("|{row}|\n")));
    let lined_up = "Engine   Operation   Time (ms)\npg       read        1.25\n         write       2.25\n\
                    lite     read        3.25\n         write       4.25\n";
    for (name, text) in [
        ("a.md", format!("|Engine|Operation|Time (ms)|\n|-|-|-|\n{markdown}")),
        ("a.csv", format!("Engine,Operation,Time (ms)\n{}", rows.replace('|', ","))),
        ("a.txt", lined_up.into()),
    ] {
        let expected = [
            ("read/engine=pg", 1.25e-3),
            ("write/engine=pg", 2.25e-3),
            ("read/engine=lite", 3.25e-3),
            ("write/engine=lite", 4.25e-3),
        ];
        assert_centers(&report_on(name, text, &[]), "time", &expected);
    }
}

#[test]
fn a_blank_that_tells_rows_apart_is_not_filled() {
    let report =
        report_on("a.csv", "cache,name,time_ms\nlru,get,1.25\n,get,2.25\nlru,put,3.25\n,put,4.25\n", &[]);
    let expected =
        [("get/cache=lru", 1.25e-3), ("get", 2.25e-3), ("put/cache=lru", 3.25e-3), ("put", 4.25e-3)];
    assert_centers(&report, "time", &expected);
}

#[test]
fn a_sparse_status_or_variant_before_a_csvs_names_is_not_filled() {
    let report = report_on("a.csv", "status,name,time_ms\nskipped,gpu,\n,parse,1.25\n,load,2.25\n", &[]);
    assert_centers(&report, "time", &[("parse", 1.25e-3), ("load", 2.25e-3)]);
    let old = "variant,name,time_ms\nsimd,dot,0.5\n,sum,1.25\n,load,2.25\n";
    let report = report_on_pair("a.csv", old, &(old.replace("1.25", "3.75") + "simd,sum,0.75\n"));
    assert!(alarms(&report).contains(&("sum", "suspect")), "{:?}", alarms(&report));
}

#[test]
fn nameless_rows_that_form_no_groups_are_damage() {
    for rows in [
        "sort,a,1.25\nfind,a,2.25\n,mean,1.75\n,max,2.25\n",
        "sort,,1.25\n,warm,0.75\nfind,,2.25\n,warm,1.75\n",
    ] {
        let report = report_on("a.csv", format!("name,kind,time_ms\n{rows}"), &[]);
        assert_eq!(faults(&report)[0].0, "damaged-row", "{rows}");
    }
}

#[test]
fn a_row_with_only_a_name_heads_the_rows_below() {
    for text in [
        "| Operation | Time |\n|-|-|\n| **RSA** | |\n| sign | 1.25 ms |\n| **Ed** | |\n| sign | 2.25 ms |\n",
        "Operation   Time\n----------------\n[RSA]\nsign     1.25 ms\n[Ed]\nsign     2.25 ms\n",
        "Operation   Time\n[RSA]\nsign     1.25 ms\n[Ed]\nsign     2.25 ms\n",
        "Operation   Time\n================\n-- RSA --\nsign     1.25 ms\n-- Ed --\nsign     2.25 ms\n",
    ] {
        let report = report_on("a.txt", text, &[]);
        assert_centers(&report, "time", &[("sign", 1.25e-3), ("sign", 2.25e-3)]);
        assert_eq!(texts(cases(&report), "group"), ["RSA", "Ed"], "{text}");
    }
}

#[test]
fn the_line_above_a_header_tells_its_repeated_cells_apart() {
    for text in [
        "          Encode     Decode\nCodec   time (ns)  time (ns)\n----------------------------\nhex        300.5      600.5\n",
        "| Codec |    Encode |    Decode |\n|       | time (ns) | time (ns) |\n|-------|-----------|-----------|\n| hex   |     300.5 |     600.5 |\n",
    ] {
        let report = report_on("a.txt", text, &[]);
        assert_centers(&report, "encode_time", &[("hex", 300.5e-9)]);
        assert_centers(&report, "decode_time", &[("hex", 600.5e-9)]);
    }
}

#[test]
fn drawn_columns_with_one_header_are_not_pooled() {
    let text = "| Name | Time (ms) | Time (ms) |\n|-|-|-|\n| a | 1.25 | 20.5 |\n";
    assert_eq!(alarms(&report_on_pair("a.txt", text, &text.replace("1.25", "3.75"))), [("a", "suspect")]);
}

#[test]
fn a_column_may_hold_several_statistics() {
    for (header, cell) in
        [("p50/p95/p99 (ms)", "1.25/2.25/3.25"), ("p50 / p95 / p99", "1.25 / 2.25 / 3.25 ms")]
    {
        let report = report_on(
            "a.md",
            format!("| Endpoint | {header} | Errors |\n|-|-|-|\n| get | {cell} | 0 |\n"),
            &[],
        );
        for (metric, value) in [("time p50", 1.25e-3), ("time p95", 2.25e-3), ("time p99", 3.25e-3)] {
            assert_centers(&report, metric, &[("get", value)]);
        }
    }
}

#[test]
fn a_count_may_be_shortened_but_a_size_stays_a_name() {
    let report = report_on("a.md", "| Size | Ops/sec |\n|-|-|\n| 4K | 11.5M |\n| 1M | 250.5k |\n", &[]);
    assert_centers(&report, "throughput", &[("4K", 11.5e6), ("1M", 250.5e3)]);
}

#[test]
fn a_letter_is_not_applied_on_top_of_a_scaled_unit() {
    let report = report_on("a.csv", "name,memory (MB)\na,512M\nb,256\n", &[]);
    assert_centers(&report, "memory", &[("b", 256e6)]);
    assert_eq!(faults(&report), [("damaged-row", Some(2))]);
}

#[test]
fn a_value_may_be_restated_in_brackets() {
    let report = report_on("a.csv", "name,result\na,10.25 ms/op (98 ops/s)\n", &[]);
    assert_centers(&report, "time", &[("a", 10.25e-3)]);
}

#[test]
fn a_captions_unit_holds_for_columns_that_are_sizes() {
    let report = report_on(
        "a.txt",
        "Execution time (ms)\nAlgorithm   n=100   n=1000\nshell        9.25    89.25\n",
        &[],
    );
    assert_centers(&report, "n=1000", &[("shell", 89.25e-3)]);
}

#[test]
fn a_table_of_settings_goes_to_the_specifications() {
    let text = "| Property | Value |\n|-|-|\n| OS | Linux |\n| RAM | 16 GB |\n\n| Test | Time (ms) |\n|-|-|\n| quick | 12.25 |\n";
    let report = report_on("a.md", text, &[]);
    assert_eq!(texts(cases(&report), "name"), ["quick"]);
    assert_eq!(report["runs"][0]["specs"]["Run"], json!({"OS": "Linux", "RAM": "16 GB"}));
    let with_time = report_on("a.md", text.replace("RAM | 16 GB", "Startup | 1.25 s"), &[]);
    let with_memory = report_on("a.md", text.replace("RAM | 16 GB", "Peak memory | 1200 MB"), &[]);
    assert_centers(&with_memory, "memory", &[("Peak memory", 1.2e9)]);
    assert_centers(&with_time, "time", &[("Startup", 1.25), ("quick", 12.25e-3)]);
}

#[test]
fn in_a_list_of_metrics_each_row_has_its_own_unit_or_none() {
    let text =
        "| Metric | Value |\n|-|-|\n| Requests | 22811 |\n| Latency | 13.25 ms |\n| Winner | quick |\n";
    let report = report_on("a.md", text, &[]);
    assert_eq!(texts(cases(&report), "unit"), ["", "s"]);
    assert_centers(&report, "requests", &[("Requests", 22811.0)]);
}

#[test]
fn a_list_of_metrics_may_tell_of_a_failure_in_words() {
    let old = "metric,value\nstart,120.5 ms\nlatency,12.25 ms\ncorrect,True\n";
    assert_eq!(alarms(&report_on_pair("a.csv", old, &old.replace("12.25", "12.5"))), []);
    for (new, name) in
        [(old.replace("True", "False"), "correct"), (old.replace("120.5 ms", "did not finish"), "start")]
    {
        assert_eq!(alarms(&report_on_pair("a.csv", old, &new)), [(name, "failed")]);
    }
}

#[test]
fn a_cells_own_unit_comes_before_the_column_of_units() {
    let report = report_on("a.csv", "name,time,unit\na,0.25 s,MB/s\n", &[]);
    assert_centers(&report, "time", &[("a", 0.25)]);
}

#[test]
fn the_row_that_others_are_held_against_has_not_failed() {
    let text = "name,time_ms,speedup\na,12.25,baseline\nb,6.25,1.96x\n";
    assert_eq!(alarms(&report_on_pair("a.csv", text, text)), []);
    assert_eq!(alarms(&report_on_pair("a.csv", text, &text.replace("1.96x", "nan"))), [("b", "failed")]);
}

#[test]
fn a_failure_or_a_missing_value_heads_no_section() {
    let text = "name   time\n------------\nsort: FAILED\nhash   20.25 ms\nscan   30.25 ms\n";
    let report = report_on("results.txt", text, &[]);
    assert!(measured(&report, "sort", "time")["center"].is_null());
    let text =
        "| Name | Time |\n|-|-|\n| A | |\n| sort | 1.25 ms |\n| B | |\n| sort | |\n| hash | 2.25 ms |\n";
    assert_eq!(measured(&report_on("a.md", text, &[]), "hash", "time")["group"], "B");
}

#[test]
fn sizes_may_head_the_columns() {
    let report =
        report_on("a.txt", "| Hash | 64 B | 1 KB |\n|-|-|-|\n| sha | 156.5 MB/s | 416.5 MB/s |\n", &[]);
    assert_centers(&report, "bandwidth", &[("sha/series=64 B", 156.5e6), ("sha/series=1 KB", 416.5e6)]);
}

#[test]
fn margins_and_ranges_are_no_failures() {
    for (header, cell) in [("error", "±0.42%"), ("Range (ms)", "12.1 – 12.4")] {
        let text = format!("name,mean_ms,{header}\na,12.25,{cell}\n");
        assert_eq!(alarms(&report_on_pair("a.csv", &text, &text.replace("12.25", "12.26"))), []);
    }
}

#[test]
fn a_difference_or_a_deviation_is_shown_but_not_judged() {
    for (old, new) in [
        (
            "name,plain_ns,traced_ns,diff_ns\na,100.25,101.75,1.5\n",
            "name,plain_ns,traced_ns,diff_ns\na,100.25,104.75,4.5\n",
        ),
        (
            "name,old_ms,new_ms,reduction_ms\na,90.5,89.25,1.25\n",
            "name,old_ms,new_ms,reduction_ms\na,90.5,85.25,5.25\n",
        ),
        ("name,time_ms,saved_ms\na,10.25,1.25\n", "name,time_ms,saved_ms\na,10.25,5.25\n"),
        (
            "name,metric,value,unit\na,mean,12.25,ms\na,stddev,0.05,ms\n",
            "name,metric,value,unit\na,mean,12.25,ms\na,stddev,0.15,ms\n",
        ),
    ] {
        let report = report_on_pair("a.csv", old, new);
        assert_eq!(alarms(&report), [], "{old}");
        assert_eq!(cases(&report).as_array().unwrap().last().unwrap()["better"], Value::Null, "{old}");
    }
    for text in
        ["name,parse_ms,diff_ms,total_ms\na,900,1.25,901\n", "name,solve_ms,improvement_ms\na,9.5,1.25\n"]
    {
        assert_eq!(
            alarms(&report_on_pair("a.csv", text, &text.replace("1.25", "3.75"))),
            [("a", "suspect")],
            "{text}"
        );
    }
}

#[test]
fn a_count_in_a_fixed_time_is_judged() {
    for header in ["iterations", "total_ops"] {
        let text = format!("name,{header},elapsed_s\nget,394625,5.001\nset,252258,4.998\n");
        let report = report_on_pair("a.csv", &text, &text.replace("394625", "131541"));
        assert_eq!(alarms(&report), [("get", "suspect")]);
        // Where the time is what was measured, a harness chooses the count.
        let timed = text.replace("4.998", "2.125");
        assert_eq!(alarms(&report_on_pair("a.csv", &timed, &timed.replace("394625", "131541"))), []);
    }
}

#[test]
fn tables_side_by_side_are_not_pooled() {
    let report = report_on("a.csv", "file,time (ms),,file,time (ms)\na,1.25,,c,9.75\nb,2.25,,,\n", &[]);
    assert_centers(&report, "time", &[("a", 1.25e-3), ("b", 2.25e-3), ("c", 9.75e-3)]);
    let report = report_on("a.csv", "name,time (ms),,name,time (ms)\na,1.25,,a,9.75\n", &[]);
    assert_centers(&report, "time", &[("a/table=1", 1.25e-3), ("a/table=2", 9.75e-3)]);
}

#[test]
fn numbered_days_that_both_runs_have_are_cases() {
    let report =
        report_on_pair("a.csv", "day,time_ms\n1,12\n2,47\n3,99\n", "day,time_ms\n1,12\n2,471\n3,98\n");
    assert_eq!(alarms(&report), [("benchmark/day=2", "suspect")]);
    let named = "day,name,time_ms\n1,sort,12.5\n2,sort,12.25\n3,sort,12.75\n";
    assert_eq!(texts(cases(&report_on_pair("a.csv", named, named)), "name"), ["sort"]);
}

#[test]
fn a_csv_that_is_named_as_text_is_read_whatever_its_headers() {
    let report = report_on("results.txt", "Input,Strided\nsmall,5.625\nlarge,9.875\n", &["--unit", "s"]);
    assert_centers(&report, "time", &[("small", 5.625), ("large", 9.875)]);
}

#[test]
fn results_outside_a_table_in_a_log_are_noted() {
    let report = report_on("a.txt", "name,time_ms\nsort,1.25\nfind,2.25\n\nmerge took 7.25 ms\n", &[]);
    assert_eq!(faults(&report), [("lines-left-out", Some(5))]);
}

#[test]
fn a_row_that_shares_a_text_with_the_next_is_no_header() {
    let text = "sha1,WalltimeMilliseconds,114,1\nmd5,WalltimeMilliseconds,97,1\n";
    assert!(refusal_of("a.csv", text).contains("no header"));
}

#[test]
fn a_row_may_lack_its_notes_and_nothing_else() {
    let text = "name,size,time_s,notes\na,8,1.25\nb,8,2.25,slow\nc,3.25,\nd,4.25\n";
    let report = report_on("a.csv", text, &[]);
    assert_centers(&report, "time", &[("a", 1.25), ("b", 2.25)]);
    assert_eq!(faults(&report), [("damaged-row", Some(4)), ("damaged-row", Some(5))]);
}
