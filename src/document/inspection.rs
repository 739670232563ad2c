//! What `inspect` prints.

use super::table::{Cell, Kind, Row, Table};
use super::{Block, Fact};
use crate::display::{self, listed, shortened};
use crate::model::{Better, Name};
use crate::read::Inspected;
use crate::read::records::{FieldView, Role};

/// The files' names, what they hold, and their fields.
pub fn blocks(files: &Inspected) -> Vec<Block> {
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
