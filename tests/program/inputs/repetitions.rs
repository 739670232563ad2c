//! Home-made files that number their repetitions.

use super::*;

#[test]
fn the_rows_that_sum_up_numbered_ones_are_left_out() {
    for header in ["Run", "Trial", "Iteration", "Run No"] {
        let csv = format!("{header},Time (ms)\n1,1.25\n2,1.25\n3,1.25\nAverage,1.25\nStd Dev,0.01\n");
        for (name, text) in [("a.csv", csv.clone()), ("a.txt", csv.replace(',', "    "))] {
            let report = report_on_pair(name, &text, &text.replace("1.25", "1.26"));
            assert_centers(&report, "time", &[("benchmark", 1.25e-3)]);
            assert_eq!(measured(&report, "benchmark", "time")["n"], 3, "{text}");
            assert!(faults(&report).contains(&("total-row", Some(5))), "{text}");
        }
    }
}

#[test]
fn a_setting_may_be_called_like_a_statistic() {
    let report = report_on("a.csv", "name,threads,time_ms\nsort,1,4.25\nsort,max,1.25\n", &[]);
    assert_centers(&report, "time", &[("sort/threads=1", 4.25e-3), ("sort/threads=max", 1.25e-3)]);
}

#[test]
fn a_repetitions_number_may_stand_in_a_label() {
    for line in [
        "NAME (run N): V ms",
        "Run N: NAME V ms",
        "[trial N/3] NAME: V ms",
        "rep N  NAME   V ms",
        "NAME run N  time=V ms",
    ] {
        let lines = [(1, 1.25), (2, 1.75), (3, 1.5)].into_iter().flat_map(|(number, value)| {
            [("sort", value), ("find", value * 2.0)].map(|(name, value)| {
                line.replace("NAME", name).replace('N', &number.to_string()).replace('V', &value.to_string())
            })
        });
        let report = report_on("a.txt", Vec::from_iter(lines).join("\n") + "\n", &[]);
        assert_centers(&report, "time", &[("sort", 1.5e-3), ("find", 3e-3)]);
        assert_eq!(measured(&report, "sort", "time")["n"], 3, "{line}");
    }
}

#[test]
fn numbers_that_do_not_count_up_are_no_repetitions() {
    let report = report_on("a.txt", "merge (run 32): 1.25 ms\nmerge (run 64): 2.75 ms\n", &[]);
    assert_centers(&report, "time", &[("merge (run 32)", 1.25e-3), ("merge (run 64)", 2.75e-3)]);
    let report = report_on("a.txt", "a (run 1): 1.25 ms\na (run 2): 2.75 ms\na (run 4): 5.25 ms\n", &[]);
    assert_eq!(texts(cases(&report), "name"), ["a (run 1)", "a (run 2)", "a (run 4)"]);
}

#[test]
fn repetitions_that_are_the_whole_print_keep_their_name() {
    let report =
        report_on("a.txt", "sort (run 2): 1.25 ms\nsort (run 3): 1.75 ms\nsort (run 4): 1.5 ms\n", &[]);
    assert_centers(&report, "time", &[("sort", 1.5e-3)]);
}

#[test]
fn a_summary_row_stays_if_it_has_a_value_of_its_own() {
    let report = report_on("a.csv", "trial,time_ms,ops_per_sec\n1,12.5,\n2,12.5,\navg,12.5,8012\n", &[]);
    assert_centers(&report, "throughput", &[("benchmark", 8012.0)]);
}
