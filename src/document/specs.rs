//! The runs' specifications side by side.

use serde::Serialize;

use super::Block;
use super::context::Context;
use super::table::{Cell, Kind, Row, Table, name};
use crate::model::{SpecLine, Verdict};

#[derive(Serialize)]
pub struct Specs {
    runs: Vec<String>,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    section: String,
    key: String,
    values: Vec<Option<String>>,
    differs: bool,
}

pub fn blocks(context: &Context) -> Vec<Block> {
    let findings = context.findings;
    if findings.spec_lines.is_empty() {
        return vec![Block::paragraph(
            "The runs do not record their machines. To record one, save the output of `perfpress specs` as \
             `specs.txt` beside its results.",
        )];
    }
    let line = |SpecLine { section, key, values, differs }: &SpecLine| {
        let values = values.iter().map(|value| value.as_deref().map(name)).collect();
        Line { section: name(section), key: name(key), values, differs: *differs }
    };
    let runs = findings.runs.iter().map(|run| name(run.info.name())).collect();
    vec![Block::Specs(Specs { runs, lines: findings.spec_lines.iter().map(line).collect() })]
}

impl Specs {
    /// The same as an ordinary table.
    pub fn table(&self) -> Table {
        let row = |Line { section, key, values, differs }: &Line| {
            let values = values.iter().map(|value| Cell::text(value.as_deref().unwrap_or("–")));
            let row = Row::new(format!("{section}: {key}"), values);
            Row { note: differs.then(|| "differs".into()), tone: differs.then_some(Verdict::Suspect), ..row }
        };
        let columns = Vec::from_iter(self.runs.iter().map(|run| (&**run, Kind::Run)));
        Table::new("Specifications", &columns, self.lines.iter().map(row)).of("line")
    }
}
