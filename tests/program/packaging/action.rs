//! The Action's scripts, run as a runner runs them, against a local archive.

use crate::commands::{assert_has, has_program, pair};
use crate::following::shell::{shell, write_program};
use crate::support::{Finished, Scratch, finish, project};

const NAME: &str = concat!("perfpress-", env!("CARGO_PKG_VERSION"), "-x86_64-unknown-linux-gnu");

/// Runs a script with a runner's variables, and the folders that earlier steps put on the path.
fn step(scratch: &Scratch, script: &str, arguments: &str) -> Finished {
    let script = format!(
        "mkdir -p temp; touch path; PATH=$(tail -n 1 path):$PATH; bash \"$GITHUB_ACTION_PATH\"/{script}"
    );
    let mut shell = shell(scratch, ".", &script);
    for (name, file) in [
        ("RUNNER_TEMP", "temp"),
        ("GITHUB_PATH", "path"),
        ("GITHUB_OUTPUT", "output"),
        ("GITHUB_STEP_SUMMARY", "summary"),
    ] {
        shell.env(name, scratch.path(file));
    }
    shell
        .env("GITHUB_ACTION_PATH", project(""))
        .env("DOWNLOAD_URL", format!("file://{}", scratch.path("dist").display()));
    shell.envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("ARGUMENTS", arguments)]);
    finish(shell.envs([("GITHUB_SERVER_URL", "https://git.example.com"), ("GITHUB_REPOSITORY", "team/app")]))
}

/// Two runs, and a release whose program notes its use and calls the built one, which is slow to compress.
fn with_release() -> Option<Scratch> {
    let scratch = has_program("curl", "curl", &["--version"]).then(pair)?;
    write_program(
        &scratch,
        "perfpress",
        &format!("touch ~/used; exec '{}' \"$@\"", env!("CARGO_BIN_EXE_perfpress")),
    );
    let packed = step(
        &scratch,
        "scripts/make-archive bin/perfpress x86_64-unknown-linux-gnu dist; rm bin/perfpress",
        "",
    );
    assert_eq!(packed.status, 0, "{}", packed.stderr);
    Some(scratch)
}

#[test]
fn a_failing_check_still_leaves_its_summary_and_its_pdf() {
    let Some(scratch) = with_release() else { return };
    assert_eq!(step(&scratch, "action/install.sh; rm -r dist used", "").status, 0);
    assert_eq!(step(&scratch, "action/install.sh; rm used", "").status, 0, "a second use downloads nothing");

    let checked = step(&scratch, "action/check.sh", "old new\n  --brief --title 'Two words $(touch ran)'");
    assert_eq!(checked.status, 1, "{}", checked.stderr);
    assert!(scratch.path("used").exists() && !scratch.path("ran").exists());
    assert_has(&scratch.text("summary"), &["Two words", "`sort`"]);
    let output = scratch.text("output");
    assert_has(&output, &["status=1\n"]);
    let reports = output.lines().find_map(|line| line.strip_prefix("reports=")).unwrap();
    assert!(scratch.bytes(&format!("{reports}/report.pdf")).starts_with(b"%PDF"));
}

#[test]
fn a_check_that_cannot_run_says_why_in_the_summary() {
    let scratch = pair();
    assert_eq!(step(&scratch, "action/check.sh", "old absent --repo-url https://example.com/a/b").status, 2);
    assert_has(&scratch.text("summary"), &["No performance report", "absent"]);
    assert_eq!(scratch.text("output"), "status=2\n");
    assert_eq!(step(&scratch, "action/check.sh", "old new --title 'unclosed").status, 2);
}

#[test]
fn a_damaged_or_missing_archive_is_not_installed() {
    let Some(scratch) = with_release() else { return };
    let archive = format!("dist/{NAME}.tar.gz");
    scratch.write(&archive, [scratch.bytes(&archive), vec![0]].concat());
    assert_has(&step(&scratch, "action/install.sh", "").stdout, &["does not match its checksum"]);
    std::fs::remove_file(scratch.path(&archive)).unwrap();
    assert_has(&step(&scratch, "action/install.sh", "").stdout, &["could not be downloaded"]);
    assert!(scratch.text("path").is_empty() && !scratch.path("used").exists());
}

#[test]
fn the_archive_is_where_cargo_binstall_looks() {
    let Some(scratch) = with_release() else { return };
    let manifest: toml_edit::DocumentMut =
        std::fs::read_to_string(project("Cargo.toml")).unwrap().parse().unwrap();
    let filled = |key: &str| {
        let values = [
            ("name", "perfpress"),
            ("bin", "perfpress"),
            ("binary-ext", ""),
            ("version", env!("CARGO_PKG_VERSION")),
            ("target", "x86_64-unknown-linux-gnu"),
        ];
        let template = manifest["package"]["metadata"]["binstall"][key].as_str().unwrap().to_owned();
        values.iter().fold(template, |text, (name, value)| text.replace(&format!("{{ {name} }}"), value))
    };
    let (url, program) = (filled("pkg-url"), filled("bin-dir"));
    let list = format!("tar -tzf dist/{} {program}", url.rsplit('/').next().unwrap());
    assert_eq!(finish(&mut shell(&scratch, ".", &list)).status, 0, "{list}");
}
