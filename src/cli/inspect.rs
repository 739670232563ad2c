//! `inspect`: what was understood of each file, and how to change it.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::context::Context;
use super::flags::InputFlags;
use crate::display::{self, listed, printable, shortened};
use crate::document::{Block, Cell, Fact, Kind, Row, Table};
use crate::model::{Better, Error, Name};
use crate::read::records::{FieldView, Role};
use crate::read::{self, Inspected};
use crate::render::terminal;

pub const EXAMPLES: &str = "\
Examples:
  perfpress inspect old.csv new.csv
  perfpress inspect results.txt --format csv

Give all the runs that you will compare: a field's role is decided over them together.";

/// The arguments of `inspect`.
#[derive(Args)]
pub struct InspectArguments {
    /// Folders or files of results
    #[arg(value_name = "RUN", required = true, value_hint = ValueHint::AnyPath)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
}

pub fn run(InspectArguments { runs, input }: &InspectArguments, context: &Context) -> Result<(), Error> {
    let options = input.options(&[], context.readers());
    let (files, warnings) = context.stage("read", || read::inspect(runs, &options))?;
    context.warn(&warnings);
    context.say(|| files.iter().map(text).collect())
}

/// The entry is not laid out as a block is, since it must be copied as it stands.
fn text(files: &Inspected) -> String {
    let mut text = terminal::blocks(&blocks(files), None, "");
    if let Some(entry) = &files.entry {
        text += "# To pin or change these roles, put this in perfpress.toml:\n";
        text.extend(entry.lines().chain([""]).map(|line| format!("{}\n", printable(line))));
    }
    text
}

/// The files' names, what they hold, and their fields.
fn blocks(files: &Inspected) -> Vec<Block> {
    let row = |FieldView { header, role, examples }: &FieldView| {
        let role =
            if *role == Role::Description { "description (not read)".into() } else { role.to_string() };
        let examples = Vec::from_iter(examples.iter().map(|cell| shortened(cell, 20))).join(", ");
        Row::new(header, [Cell::text(role), Cell::text(examples)])
    };
    let table =
        Table::new("Fields", &[("role", Kind::Text), ("values", Kind::Text)], files.fields.iter().map(row));
    let lead = [Block::heading(&listed(&files.paths, 6)), Block::Facts { facts: facts(files) }];
    lead.into_iter().chain(Block::tables([table.of("field")])).collect()
}

fn facts(files: &Inspected) -> Vec<Fact> {
    if files.formats.is_empty() {
        return vec![Fact::new("Format", "not read")];
    }
    let mut facts = vec![Fact::new("Format", files.formats.join(", "))];
    let names = listed(files.benchmarks.iter().map(|(_, name)| shortened(name, 80)), 3);
    let metric = |(name, (unit, better)): (&Name, &(Name, Option<Better>))| {
        let unit = if unit.is_empty() { String::new() } else { format!(" in {unit}") };
        let direction = match better {
            Some(Better::Lower) => "lower is better",
            Some(Better::Higher) => "higher is better",
            None => "not judged until --better gives it a direction",
        };
        Fact::new("Metric", format!("{name}{unit}: {direction}"))
    };
    if !files.benchmarks.is_empty() {
        facts.push(Fact::new("Benchmarks", format!("{}: {names}", display::count(files.benchmarks.len()))));
    }
    facts.extend(files.metrics.iter().map(metric));
    facts
}
