//! Every output says the same of a matrix, and of a ranking.

use super::{platform, releases, uneven_sorts};
use crate::commands::assert_has;
use crate::following::mail::parsed;
use crate::support::{Scratch, project};

const FILES: [&str; 5] = ["--brief", "-or.md", "-or.html", "-or.csv", "-or.eml"];

/// The terminal's text, the Markdown, the HTML and the mail's two texts.
fn texts(scratch: &Scratch, arguments: &[&str]) -> Vec<String> {
    let mut texts = vec![scratch.run(&[arguments, &FILES].concat()).stdout];
    texts.extend(["r.md", "r.html"].map(|name| scratch.text(name)));
    let mail = parsed(scratch, "r.eml");
    texts.extend(
        mail.iter().flat_map(|mail| ["text", "html"].map(|part| mail[part].as_str().unwrap().into())),
    );
    texts.iter().map(|text| Vec::from_iter(text.split_whitespace()).join(" ")).collect()
}

#[test]
fn every_output_says_which_platforms_regressed() {
    let (scratch, [old, new]) = (Scratch::new(), releases());
    for text in texts(&scratch, &["check", &old, &new, "--matrix", "device/compiler"]) {
        assert_has(
            &text,
            &[
                "Fail on 4 of 6 platforms: 6 of 12 benchmarks are slower",
                "only with device heron",
                "only with compiler clang",
                "Missing",
            ],
        );
    }
    let table = scratch.text("r.csv");
    assert!(table.lines().next().unwrap().ends_with(",matrix_device,matrix_compiler,matrix_decision"));
    assert_eq!(table.matches(",falcon,gcc,pass\n").count(), 12);
}

#[test]
fn every_tile_links_to_a_part_of_the_page() {
    let (scratch, [old, new]) = (Scratch::new(), releases());
    scratch.succeed(&["report", &old, &new, "--matrix", "device/compiler", "-or.html"]);
    let page = scratch.text("r.html");
    let tiles = regex::Regex::new(r##"<td class="tile \w+"><a href="#([^"]+)""##).unwrap();
    let targets = Vec::from_iter(tiles.captures_iter(&page).map(|tile| format!("id=\"{}\"", &tile[1])));
    assert_eq!(targets.len(), 6);
    assert_has(&page, &Vec::from_iter(targets.iter().map(String::as_str)));
}

#[test]
fn a_pass_speaks_of_all_platforms_only_if_all_were_compared() {
    let scratch = Scratch::new();
    for (seed, folder) in ["old/a", "old/b", "new/a", "new/b"].into_iter().enumerate() {
        platform(&scratch, folder, 1.0, seed);
    }
    let check = || scratch.succeed(&["check", "old", "new", "--matrix", "device"]).stdout;
    assert_has(&check(), &["Pass on both platforms"]);
    platform(&scratch, "new/c", 1.0, 4);
    assert!(!check().contains("Pass on"));
}

#[test]
fn every_output_ranks_in_neutral_words() {
    let scratch = Scratch::new();
    let texts = texts(&scratch, &["rank", uneven_sorts(&scratch), "--by", "library"]);
    for text in &texts {
        assert_has(
            text,
            &[
                "quick ranks first, but radix is 1.08× faster",
                "quick leads up to size 256, and radix from 1024",
                "did not run the same benchmarks",
                "● 1.72 µs",
            ],
        );
    }
    assert!(["regress", "Fail", "Pass", "nothing is judged"].iter().all(|word| !texts[0].contains(word)));
    let table = scratch.text("r.csv");
    assert!(table.lines().next().unwrap().ends_with(",ratio,place,rank,geomean"));
    assert_eq!((table.lines().count(), table.matches(",1.0,best,1,").count()), (1 + 4 * 18 + 12, 10));
}

#[test]
fn two_configurations_of_a_log_are_contrasted_phase_by_phase() {
    let log = project("sample-runs/training-log/lab.json");
    let text = Scratch::new().succeed(&["rank", &log, "--warmup", "2", "-or.md"]).stdout;
    assert_has(
        &text,
        &["From “small” to “large”, generate is 1.40× slower", "In 1, the lead is too small to tell."],
    );
}

#[test]
fn a_benchmark_counts_once_however_many_platforms_have_it() {
    let [old, new] = releases();
    let text = Scratch::new().run(&["check", &old, &new, "--matrix", "device/compiler"]).stdout;
    assert_has(
        &text,
        &[
            "12 benchmarks on 6 platforms",
            "6 slower, 1 faster, 5 no clear change",
            "Check failed: 6 benchmarks regressed",
        ],
    );
}

#[test]
fn a_doubt_that_platforms_share_is_told_once() {
    let scratch = Scratch::new();
    for (at, run) in ["old", "new"].into_iter().enumerate() {
        scratch.write(
            &format!("{run}.csv"),
            format!("name,os,time (ms)\nx,a,1.0{at}\ny,a,2\nx,b,3.0{at}\ny,b,4\n"),
        );
    }
    let text = scratch.succeed(&["check", "old.csv", "new.csv", "--matrix", "os"]).stdout;
    assert_has(&text, &["Doubtful: on every platform, each benchmark was measured only once", "5 times"]);
}

#[test]
fn a_regression_has_one_row_unless_all_cases_are_asked_for() {
    let [old, new] = releases();
    let rows = |more: &[&str]| {
        let text = Scratch::new()
            .run(&[&["check", &old, &new, "--matrix", "device/compiler"], more].concat())
            .stdout;
        ["/scan · size=256 ", "osprey/gcc/"]
            .map(|name| text.lines().filter(|line| line.contains(name)).count())
    };
    assert_eq!(rows(&[]), [1, 0]);
    assert_eq!(rows(&["--all-cases"]), [7, 12]);
}
