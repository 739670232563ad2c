//! The PDF of a matrix and of a ranking.

use super::{around, platform, releases, sorts};
use crate::commands::assert_has;
use crate::pdf::layout::assert_well_set;
use crate::pdf::reader::Pdf;
use crate::pdf::typeset;
use crate::support::{Scratch, project, shared};

fn ranked(scratch: &Scratch, arguments: &[&str]) -> Pdf {
    scratch.succeed(&[&["rank"], arguments].concat());
    Pdf::read(scratch.bytes("report.pdf"))
}

#[test]
fn a_matrix_opens_with_its_grid() {
    let [old, new] = releases();
    let pdf =
        typeset(&Scratch::new(), &[&old, &new, "--matrix", "device/compiler", "--pdf-standard", "ua-1"]);
    assert_well_set(&pdf);
    assert_has(
        &pdf.pages[0].text,
        &[
            "By device and compiler",
            "6 slower, 1 faster driver 6.2.4 → 6.3.0",
            "Missing 12 not run",
            "gemm: 2 benchmarks are slower only with device heron",
        ],
    );
}

#[test]
fn page_one_has_every_cell_from_two_to_sixty() {
    let long = "Some-Maker-Accelerator-9000X-80GB-cluster-";
    for (name, devices, compilers) in
        [("d", 2, 1), (long, 3, 3), ("d", 12, 5), ("d", 2, 30), ("runner-", 60, 1)]
    {
        let scratch = Scratch::new();
        for at in 0..devices * compilers {
            let cell = format!("{name}{}/cc{}", at / compilers, at % compilers);
            platform(&scratch, &format!("old/{cell}"), 1.0, 0);
            platform(&scratch, &format!("new/{cell}"), if at == 1 { 1.5 } else { 1.0 }, 1);
        }
        let dimensions = if compilers > 1 { "device/compiler" } else { "device" };
        let pdf = typeset(&scratch, &["old", "new", "--matrix", dimensions]);
        assert_well_set(&pdf);
        assert_eq!(
            pdf.pages[0].text.matches("Pass").count(),
            devices * compilers - 1,
            "{}",
            pdf.pages[0].text
        );
        assert!(pdf.pages[1].text.starts_with("Contents") && pdf.pages.len() < 12);
    }
}

#[test]
fn a_ranking_opens_with_its_entries_and_the_sweep_in_which_the_lead_changes() {
    let pdf = ranked(&Scratch::new(), &[&sorts(), "--by", "library", "--pdf-standard", "ua-1"]);
    assert_well_set(&pdf);
    assert_has(
        &pdf.pages[0].text,
        &["quick is fastest overall", "1.39 to 1.41", "=2", "integers: quick leads up to size 256"],
    );
}

#[test]
fn a_log_has_its_bars_and_its_phases_on_page_one() {
    let pdf = ranked(&Scratch::new(), &[&project("sample-runs/training-log/lab.json"), "--warmup", "2"]);
    assert_well_set(&pdf);
    assert_has(&pdf.pages[0].text, &["update_weights is 2.16× slower", "median of steps 2 to 11"]);
}

#[test]
fn many_entries_are_well_set() {
    let scratch = Scratch::new();
    let names = Vec::from_iter((0..40).map(|at| format!("a-library-with-a-long-name-{at}")));
    for (at, name) in names.iter().enumerate() {
        let rows =
            [64, 128, 256, 512].map(|size| (size.to_string(), around(f64::from(size) + 9.0 * at as f64, at)));
        scratch.write_dat(&format!("{name}/sort.dat"), &rows);
    }
    let pdf = ranked(&scratch, &Vec::from_iter(names.iter().map(String::as_str)));
    assert_well_set(&pdf);
    assert_has(&pdf.pages[0].text, &["16 lower ranks not shown"]);
    let Some(table) = shared("corpus/ranking/rebar/search.csv") else { return };
    assert_well_set(&ranked(&scratch, &[&table, "--by", "engine", "--value-column", "median"]));
}
