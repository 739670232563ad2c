//! Typst's errors and warnings as ours, placed in the user's template where it is involved.

use typst::diag::SourceDiagnostic;
use typst::syntax::DiagSpan;
use typst::{World as _, WorldExt};

use super::world::World;
use crate::model::{Error, Warning};

/// The first of the errors; the others mostly follow from it.
pub fn error(world: &World, errors: &[SourceDiagnostic]) -> Error {
    let Some(first) = errors.first() else { return Error::new("the PDF could not be typeset") };
    let (file, line) = place(world, first).unzip();
    Error { message: first.message.to_string(), hint: Some(hint(world, first)), file, line }
}

/// A warning about a template, such as an unknown font.
pub fn warning(world: &World, diagnostic: &SourceDiagnostic) -> Warning {
    let (file, line) = place(world, diagnostic).unzip();
    let warning = Warning::note("template", format!("Typst warns: {}.", diagnostic.message));
    Warning { file, line, ..warning.hint(hint(world, diagnostic)) }
}

fn hint(world: &World, diagnostic: &SourceDiagnostic) -> String {
    let hints: Vec<&str> = diagnostic.hints.iter().map(|hint| hint.v.as_str()).collect();
    match (hints.is_empty(), world.is_customised()) {
        (false, _) => hints.join("; "),
        (true, true) => {
            "Mend the template; `perfpress template DIR` writes out the built-in ones to compare.".into()
        }
        (true, false) => {
            "Check the files given to --logo and --font-dir, or try without --pdf-standard.".into()
        }
    }
}

/// The innermost place in a user's file, since that is what they can mend; else the innermost place.
fn place(world: &World, diagnostic: &SourceDiagnostic) -> Option<(String, usize)> {
    let callers = diagnostic.trace.iter().map(|step| DiagSpan::from(step.span));
    let spans: Vec<DiagSpan> = std::iter::once(diagnostic.span).chain(callers).collect();
    let is_users = |span: &&DiagSpan| span.id().is_some_and(|id| world.user_path(id).is_some());
    let span = *spans.iter().find(is_users).or_else(|| spans.iter().find(|span| span.id().is_some()))?;
    let id = span.id()?;
    let line = world.source(id).ok()?.lines().byte_to_line(world.range(span)?.start)? + 1;
    let built_in = || format!("built-in {}", id.vpath().get_without_slash());
    Some((world.user_path(id).map_or_else(built_in, str::to_owned), line))
}
