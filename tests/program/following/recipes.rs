//! The scripts in `docs/recipes.md`, against a local Git repository and a stand-in for sendmail.
#![cfg(unix)]

use super::mail;
use super::shell::{shell, write_program};
use crate::commands::manual::{blocks, page};
use crate::commands::{assert_has, has_program, run};
use crate::support::{Finished, Scratch, finish};

/// The block of the page that has these words.
fn recipe(language: &str, words: &str) -> String {
    blocks(&page("docs/recipes.md"), language).into_iter().find(|block| block.contains(words)).unwrap().into()
}

/// A stand-in for a benchmark, whose time differs a little from one execution to the next.
fn write_benchmark(scratch: &Scratch, name: &str, time: u32) {
    let script = format!(
        "echo >> ~/executions; n=$(wc -l < ~/executions)\n\
         printf 'BenchmarkSort 100 %d ns/op\\nPASS\\n' $(({time} + n * n % 11)) > \"${{1#*=}}\""
    );
    write_program(scratch, name, &script);
}

/// Runs a script on a night of November 2026.
fn on_night(night: u32, scratch: &Scratch, folder: &str, script: &str) -> Finished {
    let date = 1_793_500_000 + (night - 1) * 86_400;
    finish(shell(scratch, folder, script).env("SOURCE_DATE_EPOCH", date.to_string()))
}

#[track_caller]
fn output(scratch: &Scratch, script: &str) -> String {
    let finished = finish(&mut shell(scratch, ".", script));
    assert_eq!(finished.status, 0, "{script}\n{}", finished.stderr);
    finished.stdout
}

#[test]
fn alternating_the_builds_gives_replicates() {
    let scratch = Scratch::new();
    write_benchmark(&scratch, "base", 1000);
    write_benchmark(&scratch, "head", 1100);
    scratch.write("alternate.sh", recipe("bash", "alternate.sh"));
    output(&scratch, "sh alternate.sh base head");
    let report = scratch.report(&["results/base", "results/head"]);
    let case = &report["comparisons"][0]["cases"][0];
    assert_eq!([&case["evidence"], &case["verdict"]], ["replicates", "regressed"]);
}

#[test]
fn the_cron_job_mails_a_regression_until_it_is_accepted() {
    let scratch = Scratch::new();
    scratch.write("nightly.sh", recipe("bash", "nightly.sh"));
    scratch.write("perfpress.toml", "brief = true");
    write_program(&scratch, "sendmail", r#"[ "$1" = -t ] && cat > sent.eml"#);
    let job = "rm -f sent.eml; sh nightly.sh bench team@example.com";
    let mailed = |night, status, subject: &str| {
        assert_eq!(on_night(night, &scratch, ".", job).status, status, "night {night}");
        let Some(mail) = mail::parsed(&scratch, "sent.eml") else { return };
        assert!(mail["subject"].as_str().unwrap().starts_with(subject), "night {night}: {mail}");
        assert_eq!(mail["to"][0][1], "team@example.com");
        assert!(status == 2 || scratch.bytes("attached-report.pdf").starts_with(b"%PDF"));
    };

    write_benchmark(&scratch, "bench", 1000);
    mailed(1, 2, "Broken");
    for night in 2..12 {
        let quietly =
            "mkdir -p r; for i in 1 2 3; do bench =r/run-$i.json; done; perfpress record r --history history";
        assert_eq!(on_night(night, &scratch, ".", quietly).status, 0);
    }
    mailed(12, 0, "Pass");
    write_benchmark(&scratch, "bench", 1500);
    mailed(13, 1, "Fail");
    mailed(14, 1, "Fail");
    run(&scratch, "accept BenchmarkSort --limit 60 --reason Stable.", 0);
    mailed(15, 0, "Pass");
    write_program(&scratch, "bench", "echo 'out of memory' >&2; exit 2");
    mailed(16, 2, "Broken");
    assert_has(&scratch.text("sent.eml"), &["out of memory"]);
    assert!(!scratch.path("history/2026-11-16").exists());
}

#[test]
fn fresh_clones_keep_one_history_in_a_branch() {
    if !has_program("Git", "git", &["--version"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("project/ci/record-night.sh", recipe("bash", "record-night.sh"));
    scratch.write("project/Makefile", "");
    write_program(&scratch, "make", "cp ~/bin/built bench");
    output(&scratch, "git init -q -b main project; git init -q --bare -b main remote");
    let push = "cd project; git add .; git -c user.name=n -c user.email=n@example.com commit -q --allow-empty -m Work
                git push -q ../remote main; git rev-parse HEAD";
    // What a runner starts from.
    let clone = r#"rm -rf runner; git clone -q --depth 1 "file://$PWD/remote" runner"#;

    let mut commits = Vec::new();
    for night in 1..=13 {
        commits.push(output(&scratch, push).trim().to_owned());
        output(&scratch, clone);
        write_benchmark(&scratch, "built", if night < 13 { 1000 } else { 1500 });
        // The lines of the GitHub workflow, and on the last night the whole job of GitLab.
        let (script, status) = if night < 13 { (github_script(), 0) } else { (gitlab_script(), 1) };
        let variables = "HISTORY_REMOTE=~/remote CI_PROJECT_URL=https://git.example.com/team/app";
        let finished = on_night(night, &scratch, "runner", &format!("{variables}\n{script}"));
        assert_eq!(finished.status, status, "night {night}: {}{}", finished.stdout, finished.stderr);
    }
    let range = format!("team/app/-/compare/{}...{}", &commits[11][..10], &commits[12][..10]);
    assert!(scratch.text("runner/report.html").contains(&range));
    let nights = String::from_iter((1..=13).map(|night| format!("2026-11-{night:02}\n")));
    assert_eq!(output(&scratch, "git -C remote ls-tree --name-only benchmark-history"), nights);
    assert_eq!(output(&scratch, "git -C remote rev-parse main").trim(), commits[12]);

    output(&scratch, clone);
    let unreachable = on_night(14, &scratch, "runner", "make bench; sh ci/record-night.sh ./bench ../absent");
    assert!(unreachable.status != 0 && !scratch.path("runner/benchmark-history").exists());
}

fn github_script() -> String {
    let workflow = recipe("yaml", "name: Nightly performance");
    workflow.split_once("run: |\n").unwrap().1.split_once("- uses").unwrap().0.into()
}

fn gitlab_script() -> String {
    let job = recipe("yaml", "resource_group");
    let list = job.split_once("\n  script:").unwrap().1.split_once("\n  artifacts:").unwrap().0;
    list.replace("\n      ", " ").replace("\n    - ", "\n")
}
