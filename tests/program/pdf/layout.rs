//! What a typographer would mind, checked from the positions of the glyphs.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::reader::{Letter, Page, Pdf};
use super::{small_pair, typeset, write_pair};
use crate::support::{Scratch, numpy_pair, project, shared};

const TEXT_WIDTH: f64 = 495.0;
/// The page's text ends this far above its foot, and the footer is below that.
const BOTTOM_MARGIN: f64 = 54.0;
const FOOTER_TOP: f64 = 40.0;

#[track_caller]
pub fn assert_well_set(pdf: &Pdf) {
    for (index, page) in pdf.pages.iter().enumerate() {
        let is_last = index + 1 == pdf.pages.len();
        if let Some(fault) = overflow(page).or_else(|| overlap(page)).or_else(|| bad_foot(page, is_last)) {
            panic!("page {}: {fault}", index + 1);
        }
    }
}

fn around(page: &Page, letter: &Letter) -> String {
    page.text[letter.at..].chars().take(40).collect()
}

fn overflow(page: &Page) -> Option<String> {
    let margin = (page.width - TEXT_WIDTH) / 2.0 - 1.5;
    let is_outside = |Letter { ink, .. }: &&Letter| {
        let is_low = ink.y1 > FOOTER_TOP && ink.y0 < BOTTOM_MARGIN - 4.0;
        ink.x0 < margin || ink.x1 > page.width - margin || ink.y1 > page.height - 30.0 || is_low
    };
    page.letters.iter().find(is_outside).map(|letter| format!("`{}` is in the margin", around(page, letter)))
}

fn overlap(page: &Page) -> Option<String> {
    let mut letters = Vec::from_iter(&page.letters);
    letters.sort_by(|one, other| one.ink.y0.total_cmp(&other.ink.y0));
    letters.iter().enumerate().find_map(|(at, one)| {
        let mut level = letters[at + 1..].iter().take_while(|other| other.ink.y0 < one.ink.y1);
        // Neighbours in a word are kerned into each other.
        let other = level.find(|other| {
            let shared = one.ink.intersect(other.ink);
            shared.width() > 0.7 && shared.height() > 0.7 && one.at.abs_diff(other.at) > 4
        })?;
        Some(format!("`{}` overlaps `{}`", around(page, one), around(page, other)))
    })
}

fn bad_foot(page: &Page, is_last: bool) -> Option<String> {
    let body = page.letters.iter().filter(|letter| letter.ink.y1 > FOOTER_TOP);
    let Some(lowest) = body.min_by(|one, other| one.ink.y0.total_cmp(&other.ink.y0)) else {
        return Some("it is empty".into());
    };
    if lowest.size > 11.0 {
        return Some(format!("the heading at `{}` is stranded", around(page, lowest)));
    }
    (!is_last && lowest.ink.y0 > 0.75 * page.height).then(|| "it is nearly empty".into())
}

#[test]
fn the_checks_notice_bad_pages() {
    for (source, fault) in [
        ("#place(dx: -20pt)[Out]", "is in the margin"),
        ("#place[One line of text] #place[Another line]", "overlaps"),
        ("Little #pagebreak() More", "nearly empty"),
        ("#v(1fr) #text(15pt)[Heading] #pagebreak() More", "stranded"),
    ] {
        let scratch = small_pair();
        scratch.write("mine/report.typ", format!("#set page(margin: (x: 50pt, y: 60pt))\n{source}"));
        let pdf = typeset(&scratch, &["old", "new", "--template", "mine"]);
        let page = &pdf.pages[0];
        let found = overflow(page).or_else(|| overlap(page)).or_else(|| bad_foot(page, false));
        assert!(found.as_ref().is_some_and(|found| found.contains(fault)), "{source}: {found:?}");
    }
}

#[test]
fn the_numpy_report_is_well_set_on_both_papers() {
    let [old, new] = numpy_pair();
    for (paper, width) in [("a4", 595.0), ("letter", 612.0)] {
        let pdf = typeset(&Scratch::new(), &[&old, &new, "--paper", paper]);
        assert_eq!(pdf.pages[0].width.round(), width);
        assert_well_set(&pdf);
    }
}

#[test]
fn one_run_three_runs_and_no_change_are_well_set() {
    let [old, new] = numpy_pair();
    let lone = format!("{new}/run-1");
    for runs in [&[&*old][..], &[&old, &new, &lone], &[&old, &old]] {
        assert_well_set(&typeset(&Scratch::new(), &[runs, &["--filter", "single"]].concat()));
    }
}

#[test]
fn a_history_is_well_set() {
    assert_well_set(&typeset(&Scratch::new(), &["--history", &project("sample-runs/numpy-nightly")]));
}

#[test]
fn other_peoples_results_are_well_set() {
    let Some(root) = shared("") else { return };
    for pair in [
        ["rocfft-perf/input/ref", "rocfft-perf/input/new"],
        ["data/numpy-fft/release-noisy/1.26.4", "data/numpy-fft/release-noisy/2.4.6"],
        ["corpus/go-bench/benchstat/crc-old.txt", "corpus/go-bench/benchstat/crc-new.txt"],
    ] {
        let [old, new] = pair.map(|run| format!("{root}{run}"));
        assert_well_set(&typeset(&Scratch::new(), &[&old, &new]));
    }
}

#[test]
fn long_names_wrap_and_page_one_stays_one_page() {
    let scratch = Scratch::new();
    let names = (0..30).map(|at| match at % 3 {
        0 => format!("{}{at}", "a_long_token_".repeat(12)),
        1 => format!("{at}{}", "W".repeat(150)),
        _ => format!("{at} {}", "several words ".repeat(350).trim()),
    });
    write_pair(&scratch, &"group_".repeat(25), &Vec::from_iter(names.map(|name| (name, 1.5))));
    let (label, note) = ("label-".repeat(25), "A long note. ".repeat(80));
    let flags =
        ["--label", &label, "--label", "new", "--note", &note, "--sign-off", "QA", "--sign-off", "Lead"];
    let pdf = typeset(&scratch, &[&["old", "new"][..], &flags].concat());
    assert_well_set(&pdf);
    assert!(pdf.pages[1].text.starts_with("Contents"));
}

fn any_time() -> impl Strategy<Value = f64> {
    prop_oneof![6 => 0.5..2.0, 1 => Just(0.0), 1 => Just(1.0), 1 => Just(1e-300), 1 => Just(1e300)]
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..Config::default() })]

    #[test]
    fn every_report_typesets(
        names in prop::collection::vec("[a-z][!-~µ\u{1b}\u{202e}é ]{0,40}x|complex_forward_len_[1-9][0-9]{0,5}_single_ip_batch_1", 1..6),
        runs in prop::collection::vec(prop::collection::vec(prop::collection::vec(any_time(), 1..6), 0..6), 1..4),
    ) {
        let scratch = Scratch::new();
        let labels = Vec::from_iter((0..runs.len()).map(|at| format!("build{at}")));
        for (label, cases) in labels.iter().zip(&runs) {
            let mut rows = Vec::from_iter(names.iter().map(String::as_str).zip(cases.iter().cloned()));
            rows.push(("common", vec![1.0]));
            scratch.write_dat(&format!("{label}/group.dat"), &rows);
        }
        let mut arguments = Vec::from_iter(labels.iter().map(String::as_str));
        arguments.extend(["--pdf-standard", "ua-1"]);
        assert_well_set(&typeset(&scratch, &arguments));
    }
}
