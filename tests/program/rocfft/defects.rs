//! rocfft-perf's known defects, none of which is copied.

use super::{GROUP, column, numbers, pair, printed, rocfft, succeed, times, token, write_run};
use crate::support::Scratch;

fn sdat() -> String {
    format!("doc/new-over-ref-{GROUP}.sdat")
}

/// `ref` and `new` with one case.
fn one_case(reference: Vec<f64>, new: Vec<f64>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write_dat(&format!("ref/{GROUP}.dat"), &[(token(8), reference)]);
    scratch.write_dat(&format!("new/{GROUP}.dat"), &[(token(8), new)]);
    scratch
}

#[test]
fn a_missing_or_empty_directory_never_passes() {
    let scratch = pair();
    scratch.write("empty/specs.txt", "Host info:\n    hostname: example\n");
    scratch.write_dat("other/other.dat", &[("other", times(1.0, 20))]);
    for runs in ["ref nwe", "nwe ref", "ref empty", "ref other"] {
        for command in ["test", "pdf doc", "html doc", "post doc"] {
            let finished = rocfft(&scratch, &format!("{command} {runs}"));
            assert_eq!((finished.status, &*finished.stdout), (2, ""), "{command} {runs}");
        }
    }
    assert!(rocfft(&scratch, "test ref nwe").stderr.contains("nwe"));
    assert!(!scratch.path("doc").exists());
}

#[test]
fn cases_that_were_not_compared_are_named() {
    let scratch = pair();
    write_run(&scratch, "new", &[1.0, 2.0]);
    scratch.write_dat("new/extra.dat", &[("newcomer", times(1.0, 20))]);
    let finished = succeed(&scratch, "test ref new");
    assert_eq!(printed(&finished.stdout, "ncompare"), [2.0]);
    for name in [token(32), token(64), "newcomer".into()] {
        assert!(finished.stderr.contains(&format!("{name} was not compared")), "{}", finished.stderr);
    }
}

#[test]
fn a_failure_has_a_status_of_its_own() {
    let scratch = pair();
    scratch.write("garbled/suite.dat", [0, 159, 146, 150, 0, 1]);
    scratch.write("doc/figs.pdf/in-the-way", "");
    assert_eq!(rocfft(&scratch, "test ref new").status, 1);
    assert_eq!(rocfft(&scratch, "test ref garbled").status, 2);
    assert_eq!(rocfft(&scratch, "pdf doc ref new").status, 2);
}

#[test]
fn speedup_bounds_narrow_with_more_samples() {
    let [few, many] = [10, 1000].map(|n| {
        let scratch = one_case(times(1.0, n), times(2.0, n));
        succeed(&scratch, "post doc ref new");
        numbers(&scratch, &sdat(), "speedup_high")[0] - numbers(&scratch, &sdat(), "speedup_low")[0]
    });
    assert!(many > 0.0 && many < few / 5.0, "{few} and {many}");
}

#[test]
fn stdev_gives_the_t_interval() {
    let scratch = one_case(vec![10.0, 11.0, 12.0, 13.0, 19.0], times(1.0, 5));
    let bounds = |measure| {
        succeed(&scratch, &format!("post doc ref new --confidence stdev --measure {measure}"));
        ["median_low", "median_high"].map(|name| numbers(&scratch, &format!("ref/{GROUP}.mdat"), name)[0])
    };
    // From scipy.stats.t.interval(0.95, 4, centre, error), with the median's error √(π/2) times the mean's.
    for (measure, expected) in [("mean", [8.6100548, 17.3899452]), ("median", [6.4980197, 17.5019803])] {
        let found = bounds(measure);
        assert!((0..2).all(|at| (found[at] - expected[at]).abs() < 1e-6), "{found:?}");
    }
}

#[test]
fn bh_keeps_its_last_discovery_and_may_have_none() {
    let scratch = one_case(times(1.0, 20), times(2.0, 20));
    assert_eq!(printed(&rocfft(&scratch, "test ref new --multitest bh").stdout, "slower"), [1.0]);
    assert_eq!(printed(&succeed(&scratch, "test ref ref --multitest bh").stdout, "nh1"), [0.0]);
}

#[test]
fn a_p_equal_to_the_threshold_is_not_significant() {
    // Three samples a side that do not overlap: the exact p is 2 in 20.
    let scratch = one_case(times(1.0, 3), times(3.0, 3));
    succeed(&scratch, "post doc ref new --method mwu");
    let p = numbers(&scratch, &sdat(), "speedup_pval")[0];
    assert!((p - 0.1).abs() < 1e-15);
    assert_eq!(rocfft(&scratch, "test ref new --method mwu --significance 0.1001").status, 1);
    let flags = format!("ref new --method mwu --significance {p}");
    succeed(&scratch, &format!("test {flags}"));
    assert_eq!(printed(&succeed(&scratch, &format!("pdf doc {flags}")).stdout, "nslowdown"), [0.0]);
}

#[test]
fn pdf_needs_no_post() {
    let scratch = pair();
    assert_eq!(printed(&succeed(&scratch, "pdf doc ref new").stdout, "nslowdown"), [2.0]);
    assert!(!scratch.path(&format!("ref/{GROUP}.mdat")).exists());
}

#[test]
fn every_pair_of_three_runs_is_corrected_and_named() {
    let scratch = pair();
    write_run(&scratch, "elsewhere/new", &[2.0, 2.0, 4.0, 8.0]);
    let stdout = succeed(&scratch, "pdf doc ref new elsewhere/new -l a -l b -l c").stdout;
    assert_eq!(printed(&stdout, "nspeedup  (b"), [1.0]);
    assert_eq!(printed(&stdout, "nspeedup  (c"), [0.0]);
    assert_eq!(printed(&stdout, "nslowdown (a"), [2.0, 1.0]);
    // Mood's p for these cases is 1.9e-9: under this level, but not under a quarter of it.
    let stdout = succeed(&scratch, "pdf doc ref new elsewhere/new --significance 4e-9").stdout;
    assert_eq!(printed(&stdout, "nslowdown"), [0.0, 0.0]);

    for flags in ["", "--ngroup 3"] {
        std::fs::remove_dir_all(scratch.path("doc")).unwrap();
        succeed(&scratch, &format!("post doc ref new elsewhere/new {flags}"));
        assert_eq!(numbers(&scratch, &sdat(), "speedup")[0], 2.0);
        assert_eq!(numbers(&scratch, &format!("doc/new.2-over-ref-{GROUP}.sdat"), "speedup")[0], 0.5);
    }
    assert_eq!(numbers(&scratch, &format!("doc/group_0-{GROUP}.sdat"), "speedup")[0], 0.5);
}

#[test]
fn drift_and_too_few_samples_are_warned_of() {
    let drift = rocfft(&one_case(times(1.0, 20), times(1.03, 20)), "test ref new");
    assert_eq!(drift.status, 1);
    assert!(
        drift.stderr.contains("[single-process]") && drift.stderr.contains("perfpress check"),
        "{drift:?}"
    );
    for method in ["moods", "mwu", "ttest"] {
        let lone = succeed(&one_case(vec![1.0], vec![10.0]), &format!("test ref new --method {method}"));
        assert!(
            lone.stderr.contains("[single-value]") && lone.stderr.contains("perfpress check"),
            "{lone:?}"
        );
    }
    let scratch = pair();
    scratch.write_dat("ref/few.dat", &[("few", times(1.0, 3))]);
    scratch.write_dat("new/few.dat", &[("few", times(10.0, 3))]);
    let stderr = rocfft(&scratch, "test ref new").stderr;
    assert!(
        stderr.contains("[underpowered]") && stderr.contains("3 against 3) keep 1 of 5 cases"),
        "{stderr}"
    );
}

#[test]
fn damaged_rows_are_reported_with_file_and_line() {
    let scratch = Scratch::new();
    let rows = "# title: t\ngood\t2\t1\t2\nnan\t2\t1\tnan\nnegative\t2\t1\t-2\ngood\t2\t1\t2\ncut\t3\t1\t2";
    scratch.write("ref/t.dat", rows);
    scratch.write("new/t.dat", "# title: t\ngood\t2\t1\t2\n");
    for command in ["test", "post doc"] {
        let stderr = succeed(&scratch, &format!("{command} ref new")).stderr;
        (3..=6).for_each(|line| assert!(stderr.contains(&format!("ref/t.dat:{line}: ")), "{stderr}"));
    }
    assert_eq!(column(&scratch, "ref/t.mdat", "token"), ["good"]);
}

#[test]
fn odd_but_sound_files_are_read() {
    let scratch = Scratch::new();
    let text = |last| {
        format!("\u{feff}# title: t\n\n# a remark\nequal\t3\t2\t2\t2\nzero\t3\t0\t0\t0\nfell\t1\t{last}\n")
    };
    scratch.write("ref/t.dat", text(1));
    scratch.write("new/t.dat", text(0));
    for method in ["moods", "mwu", "ttest"] {
        let stdout = succeed(&scratch, &format!("test ref new --method {method}")).stdout;
        assert_eq!(["ncompare", "nh1", "geomean:"].map(|start| printed(&stdout, start)[0]), [3.0, 0.0, 1.0]);
        succeed(&scratch, &format!("post doc ref new --method {method}"));
        assert_eq!(column(&scratch, "doc/new-over-ref-t.sdat", "speedup"), ["1.0", "1.0", "inf"]);
        assert_eq!(column(&scratch, "doc/new-over-ref-t.sdat", "speedup_pval"), ["1.0"; 3]);
    }
    succeed(&scratch, "pdf doc ref new");
}

#[test]
fn post_accepts_other_names_and_mixed_dimensions() {
    let scratch = Scratch::new();
    let rows = [
        (token(8), [1.0]),
        ("real_forward_len_4_6_half_op_batch_2".into(), [2.0]),
        ("sort, big".into(), [3.0]),
    ];
    scratch.write_dat("ref/misc.dat", &rows);
    succeed(&scratch, "post doc ref");
    let expected = "\
# title: misc
suite,token,precision,transform type,placeness,dimension,xlength,ylength,nbatch,median_sample,median_low,median_high,nsample,samples
misc,complex_forward_len_8_single_ip_batch_1,,,,1,8,,1,1.0,1.0,1.0,1,1.0
misc,real_forward_len_4_6_half_op_batch_2,,,,2,4,6,2,2.0,2.0,2.0,1,2.0
misc,\"sort, big\",,,,,,,,3.0,3.0,3.0,1,3.0
";
    assert_eq!(scratch.text("ref/misc.ptsdat"), expected);
}

#[test]
fn a_second_post_writes_the_same_bytes() {
    let scratch = pair();
    let files =
        [sdat(), format!("ref/{GROUP}.mdat"), format!("new/{GROUP}.ptsdat"), format!("ref/{GROUP}.dat")];
    let input = scratch.text(&files[3]);
    let [first, second] = [(); 2].map(|()| {
        succeed(&scratch, "post doc ref new");
        files.each_ref().map(|file| scratch.text(file))
    });
    assert_eq!(first, second);
    assert!(second.iter().all(|text| text.starts_with("# title: ")));
    assert_eq!(second[3], input);
}

#[test]
fn docx_says_that_it_is_not_provided() {
    let finished = rocfft(&pair(), "docx doc ref new --significance 0.01");
    let message = "error: `docx` is not provided by perfpress; use `pdf` or `html`\n";
    assert_eq!((finished.status, &*finished.stderr), (2, message));
}

#[test]
fn the_device_columns_hold_true_values() {
    let brick =
        |lower: &str, place: &str| format!("_brick_lower_0_{lower}_upper_1_8_8_stride_64_8_1_{place}");
    let field = |name: &str, starts: &[&str], places: &[&str]| {
        format!("_{name}")
            + &starts.iter().zip(places).map(|(lower, place)| brick(lower, place)).collect::<String>()
    };
    let (flat, ranks) = ("complex_forward_len_8_8_single_op_batch_1", ["dev_0", "rank_1_dev_0"]);
    let corners = ["0_0_0", "0_0_4", "0_4_0", "0_4_4", "4_0_0", "4_0_4", "4_4_0", "4_4_4"];
    let places = ["dev_0", "rank_1_dev_1", "rank_2_dev_2", "rank_3_dev_3"];
    let places = [places, ["rank_4_dev_0", "rank_5_dev_1", "rank_6_dev_2", "rank_7_dev_3"]].concat();
    let cases = [
        (flat.to_owned(), "1,1,1,UNKNOWN,1,1,1,UNKNOWN,1,1,1"),
        (format!("{flat}_multigpu_4"), "1,4,1,UNKNOWN,1,1,1,UNKNOWN,1,1,1"),
        (
            flat.to_owned()
                + &field("ifield", &["0_0", "4_0"], &ranks)
                + &field("ofield", &["0_0", "0_4"], &ranks),
            "2,1,2,SLOW_IN,2,1,1,SLOW_OUT,1,2,1",
        ),
        (
            flat.replace("len_8", "len_8_8") + &field("ifield", &corners, &places),
            "8,4,2,PENCIL_3D,2,2,2,UNKNOWN,1,1,1",
        ),
    ];
    let scratch = Scratch::new();
    scratch.write_dat("ref/t.dat", &cases.each_ref().map(|(token, _)| (token, [1.0])));
    succeed(&scratch, "post doc ref --ngroup 2");
    let text = scratch.text("ref/t.ptsdat");
    assert!(text.contains(
        ",nbatch,nprocs,ngpus_per_node,nnodes,input_split_type,ingrid_x,ingrid_y,ingrid_z,\
         output_split_type,outgrid_x,outgrid_y,outgrid_z,median_sample,"
    ));
    assert_eq!(text.lines().count(), 2 + cases.len());
    for (row, (_, fields)) in text.lines().skip(2).zip(cases) {
        assert!(row.ends_with(&format!(",1,{fields},1.0,1.0,1.0,1,1.0")), "{row}");
    }
}
