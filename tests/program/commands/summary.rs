//! The Markdown output.

use super::{all_slower, assert_has, pair, run};

#[test]
fn regressions_are_in_view_and_the_rest_is_folded() {
    let scratch = pair();
    run(&scratch, "report old new -o r.md", 0);
    let text = scratch.text("r.md");
    let (shown, folded) = text.split_once("<details>").unwrap();
    assert!(shown.starts_with("## Fail: 2 of 4 benchmarks are slower"), "{shown}");
    assert_has(shown, &["Do not ship", "[!WARNING]", "| `sort` | 2.00 ms | 6.00 ms | 3.00× slower |"]);
    assert_has(folded, &["Improved (1)", "| `hash` | 5.00 ms | 4.00 ms | 1.25× faster |"]);
}

#[test]
fn it_fits_in_a_comment_and_says_what_it_left_out() {
    let scratch = all_slower(&(0..400).map(|at| format!("{at}-{}", "<&>".repeat(60))).collect::<Vec<_>>());
    for flags in ["", "--all-cases"] {
        run(&scratch, &format!("report old new -o r.md {flags}"), 0);
        let text = scratch.text("r.md");
        assert!((30_000..65_536).contains(&text.len()), "{}", text.len());
        let listed = text.matches("| 2.00 ms | 3.00 ms |").count();
        assert_has(&text, &[&format!("Left out: {} more rows", 400 - listed)]);
    }
}

#[test]
fn names_stay_text() {
    let scratch = all_slower(&["<img src=x>", "a|b", "[link](https://a.example)", "@team", "`tick`"]);
    let label = "--label=</details>@team";
    scratch.succeed(&[
        "report",
        "old",
        "new",
        "-o",
        "r.md",
        label,
        "--label=new",
        "--title=<b>",
        "--note=# @team",
    ]);
    let text = scratch.text("r.md");
    for live in ["<img", "a|b", "[link](", "https://", "@team", "`tick`", "<b>", "</details>@", "\n# "] {
        assert!(!text.contains(live), "`{live}` in:\n{text}");
    }
    assert_eq!(text.matches("| 2.00 ms | 3.00 ms |").count(), 5);
}
