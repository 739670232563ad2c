//! The report in words: typed sections of text, facts, tables and figures. Outputs only lay it out.
//!
//! Serialised, it is what templates receive; docs/templates.md describes every field.

pub mod appendix;
mod block;
mod budgets;
mod case_tables;
mod cases;
mod causes;
mod commentary;
mod context;
pub mod describe;
mod groups;
mod histogram;
mod history;
mod link;
mod long_names;
mod method;
mod metrics;
mod models;
mod platforms;
mod presentation;
mod quality;
mod ranking;
mod regressions;
mod specs;
mod summary;
mod table;
mod tally;

use serde::Serialize;
use time::OffsetDateTime;
use time::macros::format_description;

pub use self::block::{Block, Fact, Note, Picture};
pub use self::commentary::{Passage, Span};
pub use self::context::Medium;
use self::context::{Context, Reach};
pub use self::groups::{GroupEntry, spare_height};
pub use self::link::{Link, Repository};
pub use self::platforms::{Grid, Tile};
pub use self::presentation::*;
pub use self::summary::{Banner, Summary};
pub use self::table::{Cell, Flat, Kind, Row, Table, Tone};
use crate::figures::Figure;
use crate::report::Report;

/// The sections in order: each one's anchor, its title, where it appears, and what makes its blocks.
type Maker = (&'static str, &'static str, Reach, fn(&Context) -> Vec<Block>);
const SECTIONS: &[Maker] = &[
    ("commentary", "Commentary", Reach::OutsideTerminal, commentary::blocks),
    ("ranking", "Every benchmark", Reach::Everywhere, ranking::blocks),
    (platforms::ANCHOR, "Platforms", Reach::Everywhere, platforms::blocks),
    ("regressions", "Regressions", Reach::Everywhere, regressions::blocks),
    ("budgets", "Budgets", Reach::Everywhere, budgets::blocks),
    ("cases", "Other benchmarks", Reach::OutsidePdf, cases::blocks),
    ("metrics", "Metrics side by side", Reach::FullDocuments, metrics::blocks),
    ("history", "History", Reach::Everywhere, history::blocks),
    ("changes", "All changes", Reach::FullDocuments, histogram::blocks),
    ("causes", "Changes by parameter", Reach::FullDocuments, causes::blocks),
    ("specs", "Device specifications", Reach::Documents, specs::blocks),
    ("groups", "Groups", Reach::FullDocuments, groups::blocks),
    ("models", "Cost models", Reach::FullDocuments, models::blocks),
    ("quality", "Measurement quality", Reach::FullDocuments, quality::blocks),
    ("appendix", "Appendix", Reach::Documents, appendix::blocks),
];

/// One report for one medium.
#[derive(Serialize)]
pub struct Document {
    pub title: Option<String>,
    /// Its lines.
    pub note: Vec<String>,
    pub date: Option<String>,
    pub version: &'static str,
    /// The level of the intervals, such as `95%`.
    pub level: String,
    pub summary: Summary,
    /// None is empty.
    pub sections: Vec<Section>,
}

/// A part of the document with a heading.
#[derive(Serialize)]
pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
    /// It is evidence and record, which an output may fold away.
    #[serde(skip)]
    pub is_detail: bool,
    pub blocks: Vec<Block>,
}

impl Document {
    pub fn new(report: &Report, figures: &[Figure], presentation: &Presentation, medium: Medium) -> Self {
        let context = Context::new(report, figures, presentation, medium);
        let section = |&(id, title, reach, blocks): &Maker| {
            let is_detail = matches!(reach, Reach::Documents | Reach::FullDocuments);
            let blocks =
                context.includes(reach).then(|| blocks(&context)).filter(|blocks| !blocks.is_empty())?;
            Some(Section { id, title, is_detail, blocks })
        };
        let format = format_description!("[day padding:none] [month repr:long] [year]");
        Self {
            title: presentation.title.clone(),
            note: presentation.note.iter().flat_map(|note| note.lines()).map(String::from).collect(),
            date: presentation
                .date
                .and_then(|date| OffsetDateTime::from_unix_timestamp(date).ok()?.format(format).ok()),
            version: env!("CARGO_PKG_VERSION"),
            level: context.level(),
            summary: Summary::new(&context),
            sections: SECTIONS.iter().filter_map(section).collect(),
        }
    }
}

#[cfg(feature = "pdf")]
impl Document {
    /// Adds a warning that arises from typesetting itself to the appendix.
    pub fn add_warning(&mut self, warning: &crate::model::Warning) {
        let Some(Section { blocks, .. }) = self.sections.last_mut() else { return };
        match blocks.iter_mut().find(|block| matches!(block, Block::Warnings { .. })) {
            Some(Block::Warnings { warnings, .. }) => warnings.push(Note::of(warning)),
            _ => blocks.push(Block::Warnings { warnings: vec![Note::of(warning)], more: 0 }),
        }
    }

    /// How many rows its tables have.
    pub fn rows(&self) -> usize {
        let rows = |block: &Block| match block {
            Block::Table(table) => table.rows.len(),
            Block::Groups { groups, .. } => groups
                .iter()
                .filter(|group| group.in_full)
                .flat_map(|group| &group.tables)
                .map(|it| it.rows.len())
                .sum(),
            _ => 0,
        };
        self.sections.iter().flat_map(|section| &section.blocks).map(rows).sum()
    }
}
