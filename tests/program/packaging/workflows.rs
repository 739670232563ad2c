//! The release workflow and those of `docs/recipes.md`.

use std::process::Command;

use crate::commands::has_program;
use crate::commands::manual::{blocks, page};
use crate::support::{Scratch, finish};

const ACTION: &str = concat!("OWNER/perfpress@v", env!("CARGO_PKG_VERSION"));

#[test]
fn every_workflow_passes_actionlint() {
    if !has_program("actionlint", "actionlint", &["-version"]) {
        return;
    }
    // As a local action in a repository, its inputs are checked too.
    let scratch = Scratch::new();
    scratch.write(".git/HEAD", "");
    scratch.write("action.yml", page("action.yml"));
    let lint = |workflow: &str| {
        scratch.write(".github/workflows/workflow.yml", workflow.replace(ACTION, "./"));
        finish(Command::new("actionlint").current_dir(scratch.path(".")))
    };
    let (recipes, release) = (page("docs/recipes.md"), page(".github/workflows/release.yml"));
    let recipes =
        Vec::from_iter(blocks(&recipes, "yaml").into_iter().filter(|block| block.contains("runs-on")));
    assert!(recipes.len() == 2 && recipes.iter().all(|recipe| recipe.contains(ACTION)));
    for workflow in recipes.iter().chain([&&*release]) {
        let linted = lint(workflow);
        assert_eq!(linted.status, 0, "{}{}", linted.stdout, linted.stderr);
    }
    assert_eq!(lint(&recipes[0].replace("arguments:", "argument:")).status, 1);
}

#[test]
fn the_action_knows_every_released_target() {
    let targets = |path: &str, before: &str| {
        let text = page(path);
        let mut found = Vec::from_iter(
            text.split(before).skip(1).map(|rest| rest.split([' ', ',']).next().map(String::from)),
        );
        found.sort();
        found
    };
    let released = targets(".github/workflows/release.yml", "{ target: ");
    assert_eq!(released.len(), 5);
    assert_eq!(targets("action/install.sh", ") target="), released);
}
