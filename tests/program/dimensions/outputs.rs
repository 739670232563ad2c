//! Every output says the same of a matrix, and of a ranking.

use super::{platform, releases, sorts};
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
            &["Fail on 4 of 6 platforms", "only with device heron", "only with compiler clang", "Missing"],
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
    let texts = texts(&scratch, &["rank", &sorts(), "--by", "library"]);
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
        &["From “small” to “large”, generate grew by 40%", "In 1, the lead is too small to tell."],
    );
}
