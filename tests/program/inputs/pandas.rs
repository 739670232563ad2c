//! Tables as pandas writes and prints them. The numbers are invented.

use super::*;

const BY_SIZE: [(&str, f64); 3] =
    [("parse/size=100", 12.5e-3), ("parse/size=1000", 125.5e-3), ("zip", 48.5e-3)];

#[test]
fn a_header_of_several_rows_is_one_header() {
    let rows = "parse,100,12.5,0.25,5\nparse,1000,125.5,1.25,5\nzip,100,48.5,0.75,5\n";
    for header in [
        ",,time_ms,time_ms,time_ms\n,,mean,std,count\nalgo,size,,,\n",
        "algo,size,time_ms,time_ms,time_ms\n,,mean,std,count\n",
        ",,time_ms,time_ms,time_ms,\n \n,,mean,std,count,\n,,,,,\nalgo,size,,,,\n",
        // A workbook's cells are merged.
        ",,time_ms,,\n,,mean,std,count\nalgo,size,,,\n",
        "algo,size,time_ms,,\n,,mean,std,count\n",
    ] {
        let report = report_on("a.csv", format!("{header}{rows}"), &[]);
        assert_centers(&report, "time", &BY_SIZE);
        assert_eq!(texts(cases(&report), "metric"), ["time"; 3], "{header}");
        assert_eq!(cases(&report)[0]["n"], 5);
        assert_eq!(faults(&report), []);
    }
}

#[test]
fn a_row_below_such_a_header_keeps_its_line() {
    let report = report_on("a.csv", ",time_ms,time_ms\n,mean,std\nalgo,,\nparse,12.5,0.25\nzip,48.5\n", &[]);
    assert_eq!(faults(&report), [("damaged-row", Some(5))]);
}

#[test]
fn a_printed_frame_names_its_labels_below_its_header() {
    let lines = [
        "             time_ms",
        "algo   size         ",
        "parse  100      12.5",
        "       1000    125.5",
        "zip    100      48.5",
    ];
    assert_centers(&report_on("results.txt", lines.join("\n") + "\n", &[]), "time", &BY_SIZE);
}

#[test]
fn a_described_column_is_one_summary() {
    let table = ",time_ms\ncount,25.0\nmean,12.75\nstd,0.25\nmin,12.125\n25%,12.375\n50%,12.5\n75%,12.875\n99%,14.25\nmax,14.5\n";
    let report = report_on("a.csv", table, &[]);
    assert_centers(&report, "time", &[("benchmark", 12.5e-3)]);
    assert_centers(&report, "time p99", &[("benchmark", 14.25e-3)]);
    assert_eq!(cases(&report)[0]["n"], 25);
}

#[test]
fn a_second_row_without_values_makes_no_header_of_the_first() {
    let report = report_on("a.csv", ",time_ms\nparse,12.5\nzip,\nsort,3.5\n", &[]);
    assert_centers(&report, "time", &[("parse", 12.5e-3), ("sort", 3.5e-3)]);
}

#[test]
fn json_may_list_its_columns_apart_from_its_rows() {
    for document in [
        r#"{"columns": ["name", "time_ms"], "index": [0, 1], "data": [["parse", 12.5], ["zip", 48.5]]}"#,
        r#"{"columns": ["time_ms"], "index": ["parse", "zip"], "data": [[12.5], [48.5]]}"#,
        r#"{"host": "a", "headers": ["name", "time_ms"], "rows": [["parse", 12.5], ["zip", 48.5]]}"#,
    ] {
        assert_centers(&report_on("a.json", document, &[]), "time", &[("parse", 12.5e-3), ("zip", 48.5e-3)]);
    }
}

#[test]
fn the_keys_of_a_table_by_its_index_are_no_part_of_the_names() {
    let old = r#"{"0": {"name": "a", "time_ms": 1.5}, "1": {"name": "b", "time_ms": 2.5}}"#;
    let new = r#"{"0": {"name": "b", "time_ms": 7.5}, "1": {"name": "a", "time_ms": 1.5}}"#;
    let report = report_on_pair("results.json", old, new);
    assert_eq!(alarms(&report), [("b", "suspect")]);
    assert!(!crate::support::warning_codes(&report).contains(&"parameters-differ"));
}
