//! What sections are made of. Every output knows how to lay out each kind.

use serde::Serialize;

use super::commentary::Passage;
use super::specs::Specs;
use super::table::{name, sentence};
use super::{Grid, GroupEntry, Link, Table};
use crate::figures::Figure;
use crate::model::{Severity, Warning};

/// In the text of any of them, what stands between backticks is code.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Block {
    Heading {
        text: String,
    },
    Paragraph {
        text: String,
    },
    /// A legend or a remark, which a hurried reader can skip.
    Aside {
        text: String,
    },
    Facts {
        facts: Vec<Fact>,
    },
    /// The team's own text, with its styles.
    Prose {
        passages: Vec<Passage>,
    },
    Table(Table),
    Figure(Picture),
    /// With how many `more` there are.
    Warnings {
        warnings: Vec<Note>,
        more: usize,
    },
    Specs(Specs),
    /// The cells of a matrix, for outputs that can draw.
    Grid(Grid),
    Groups {
        groups: Vec<GroupEntry>,
        more: usize,
    },
    /// The first of `total` names, to be copied whole.
    Names {
        title: String,
        names: Vec<String>,
        total: usize,
    },
}

impl Block {
    pub fn heading(text: &str) -> Self {
        Self::Heading { text: name(text) }
    }

    pub fn paragraph(text: &str) -> Self {
        Self::Paragraph { text: sentence(text) }
    }

    pub fn aside(text: &str) -> Self {
        Self::Aside { text: sentence(text) }
    }

    /// Those of the tables that have rows.
    pub fn tables(tables: impl IntoIterator<Item = Table>) -> impl Iterator<Item = Self> {
        tables.into_iter().filter_map(Table::if_any).map(Self::Table)
    }
}

/// A line that follows a heading of a word or two.
#[derive(Clone, Serialize)]
pub struct Fact {
    pub key: String,
    pub value: String,
    /// For some words of the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Link>,
}

impl Fact {
    pub fn new(key: &str, value: impl AsRef<str>) -> Self {
        Self { key: name(key), value: sentence(value.as_ref()), link: None }
    }

    pub fn linked(self, link: Option<Link>) -> Self {
        Self { link, ..self }
    }
}

/// A figure's place in the document.
#[derive(Clone, Serialize)]
pub struct Picture {
    /// Its position among the figures that were drawn.
    #[serde(skip)]
    pub at: usize,
    #[serde(skip)]
    pub slug: String,
    /// Where templates find it.
    pub path: String,
    pub title: String,
    continues: bool,
    pub alt: String,
    pub width: f64,
    pub height: f64,
    /// The same in parts between which a page may end. Their labels are added after typesetting.
    strips: Vec<Strip>,
}

#[derive(Clone, Serialize)]
struct Strip {
    path: String,
    height: f64,
}

impl Picture {
    pub fn of(figure: &Figure, at: usize) -> Self {
        let Figure { title, alt, width, height, .. } = figure;
        let strip = |(at, (_, height))| Strip { path: Self::strip_path(figure, at), height };
        Self {
            at,
            slug: figure.slug.clone(),
            path: Self::path(figure),
            title: title.clone(),
            continues: figure.continues,
            alt: alt.clone(),
            width: *width,
            height: *height,
            strips: figure.strips().enumerate().map(strip).collect(),
        }
    }

    pub fn path(figure: &Figure) -> String {
        format!("/data/figures/{}.svg", figure.slug)
    }

    pub fn strip_path(figure: &Figure, at: usize) -> String {
        format!("/data/strips/{}.{at}.svg", figure.slug)
    }
}

/// A warning as it is shown.
#[derive(Serialize)]
pub struct Note {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
    pub place: Option<String>,
}

impl Note {
    pub fn of(Warning { code, message, hint, file, line, severity, .. }: &Warning) -> Self {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        let (place, hint) = (file.as_deref().map(|file| name(file) + &line), hint.as_deref().map(sentence));
        Self { code, severity: *severity, message: sentence(message), hint, place }
    }

    /// Its place and its message.
    pub fn text(&self) -> String {
        self.place.iter().map(|place| format!("{place}: ")).collect::<String>() + &self.message
    }
}
