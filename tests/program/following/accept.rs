//! `perfpress accept`.

use crate::commands::{assert_has, assert_refused, pair, run};
use crate::pdf::reader::Pdf;
use crate::support::{Scratch, named};

#[test]
fn an_accepted_regression_passes_and_shows_its_owner_and_ticket_everywhere() {
    let scratch = pair();
    run(&scratch, "accept sort --reason Stable. --owner storage --ticket PERF-812 --expires 2026-12-25", 0);
    run(&scratch, "accept parse --limit 5 --reason Safer.", 0);
    run(&scratch, "check old new", 1);
    run(&scratch, "accept parse --limit 12.5% --reason Safer.", 0);
    let terminal = run(&scratch, "check old new -o r.json -o r.csv -o r.md -o r.html -o r.pdf", 0).stdout;

    let report = scratch.json("r.json");
    let sort = named(&report["comparisons"][0]["cases"], "sort");
    assert_eq!([&sort["accepted"], &sort["owner"], &sort["ticket"]], ["Stable.", "storage", "PERF-812"]);
    assert_eq!(report["settings"]["accepted"][0]["ticket"], "PERF-812");
    assert_has(&scratch.text("r.csv"), &["Stable.,storage,PERF-812"]);
    for text in
        [terminal, scratch.text("r.md"), scratch.text("r.html"), Pdf::read(scratch.bytes("r.pdf")).text()]
    {
        assert_has(&text, &["Stable. (owner storage, ticket PERF-812, until 2026-12-25)"]);
    }
}

#[test]
fn the_file_keeps_every_byte_and_its_line_ends() {
    let entry = "[[accepted]]\npattern = \"sort\"\nlimit = 250\nreason = \"Stable.\"\nexpires = 2027-03-31\n";
    let before =
        "# Ours.\nthreshold   = 3 # calm\n\n[[accepted]] # old\npattern='a'\nreason='r'\n\n[names]\n#x = 'y'";
    for (start, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let scratch = pair();
        let saved = |text: &str| format!("{start}{}", text.replace('\n', line_end));
        scratch.write("ci/p.toml", saved(before));
        run(&scratch, "accept sort --limit 250 --reason Stable. --expires 2027-03-31 --config ci/p.toml", 0);
        assert_eq!(scratch.text("ci/p.toml"), saved(&format!("{before}\n\n{entry}")));
    }
}

#[test]
fn any_text_comes_back_as_it_was_given() {
    let (pattern, reason) = (r"^sort\b", "It's \"fine\" ''' \\\n[[rules]]\npattern = '*'\nignore = true");
    for before in ["", "# Inline.\naccepted = [{ pattern = 'parse', reason = 'r' }] # Kept.\nalpha = 0.04\n"]
    {
        let scratch = pair();
        scratch.write("perfpress.toml", before);
        scratch.succeed(&["accept", pattern, "--reason", reason]);
        let settings = &scratch.report(&["old", "new"])["settings"];
        let added = settings["accepted"].as_array().unwrap().last().unwrap();
        assert_eq!([&added["pattern"], &added["reason"]], [pattern, reason]);
        assert!(settings["rules"].as_array().unwrap().is_empty());
        assert_eq!(scratch.text("perfpress.toml").contains("# Kept."), !before.is_empty());
    }
}

#[test]
fn a_refusal_leaves_the_file_alone() {
    let scratch = Scratch::new();
    assert_refused(&scratch, "accept sort", &["--reason"]);
    assert_refused(&scratch, "accept sort( --reason r", &["not a valid pattern"]);
    assert_refused(&scratch, "accept sort --reason r --limit -5", &["a percentage"]);
    assert_refused(&scratch, "accept sort --reason r --expires 2026-12-24", &["has passed"]);
    assert_refused(&scratch, "accept sort --reason r --no-config", &["--no-config"]);
    assert!(!scratch.path("perfpress.toml").exists());
    scratch.write("perfpress.toml", "\ntreshold = 3");
    assert_refused(&scratch, "accept sort --reason r", &["perfpress.toml:2", "`threshold`"]);
    assert_eq!(scratch.text("perfpress.toml"), "\ntreshold = 3");
}
