//! The report in words, as the templates receive it; docs/templates.md describes every field.
//!
//! Numbers are formatted here and not in Typst, so that the PDF agrees with the other outputs.

mod appendix;
mod cases;
mod explanation;
mod groups;
mod history;
mod summary;
mod table;

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::macros::format_description;

use crate::model::{Figure, Presentation, Report, Subject, Warning, display};

/// Where templates find the document.
pub const PATH: &str = "/data/document.json";
/// Where they find the logo. It has no extension, so Typst goes by the content.
pub const LOGO_PATH: &str = "/data/logo";

/// Where they find a figure.
pub fn figure_path(figure: &Figure) -> String {
    format!("/data/figures/{}.svg", figure.slug)
}

/// The data of one PDF.
pub struct Document(Value);

impl Document {
    pub fn new(report: &Report, figures: &[Figure], presentation: &Presentation) -> Self {
        let mut by_subject: FxHashMap<Subject, Vec<&Figure>> = FxHashMap::default();
        figures.iter().for_each(|figure| by_subject.entry(figure.subject).or_default().push(figure));
        let mut is_listed = vec![presentation.all_cases; report.groups.len()];
        report.illustrated_groups().into_iter().for_each(|at| is_listed[at] = true);
        let material = Material { report, presentation, figures: by_subject, is_listed };
        let mut value = json!({
            "title": presentation.title,
            "note": presentation.note.iter().flat_map(|note| note.lines()).collect::<Vec<_>>(),
            "logo": presentation.logo.as_ref().map(|_| LOGO_PATH),
            "date": presentation.date.and_then(long_date),
            "version": report.version,
            "paper": presentation.paper,
            "brief": presentation.brief,
            "sign_off": presentation.sign_off,
            "customised": presentation.template.is_some(),
            "more_groups": material.is_listed.iter().filter(|&&is_listed| !is_listed).count(),
            "level": material.level(),
        });
        // Inserted one by one, because `json!` would copy each of these large values.
        for (key, section) in [
            ("summary", summary::section(&material)),
            ("regressions", cases::regressions(&material)),
            ("history", history::section(&material)),
            ("causes", explanation::causes(&material)),
            ("specs", appendix::specs(report)),
            ("groups", groups::section(&material)),
            ("quality", explanation::quality(&material)),
            ("models", explanation::models(&material)),
            ("appendix", appendix::section(&material)),
        ] {
            value[key] = section;
        }
        make_printable(&mut value);
        Self(value)
    }

    /// Adds warnings that arise from typesetting itself.
    pub fn add_warnings(&mut self, warnings: &[Warning]) {
        if let Some(listed) = self.0["appendix"]["warnings"].as_array_mut() {
            listed.extend(warnings.iter().map(appendix::warning));
        }
    }

    /// Every string in the document.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.values().filter_map(Value::as_str)
    }

    /// How many rows its tables have.
    pub fn rows(&self) -> usize {
        self.values().filter_map(|value| value.get("rows")?.as_array()).map(Vec::len).sum()
    }

    pub fn into_json(self) -> String {
        self.0.to_string()
    }

    fn values(&self) -> impl Iterator<Item = &Value> {
        let mut pending = vec![&self.0];
        std::iter::from_fn(move || {
            let value = pending.pop()?;
            match value {
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => pending.extend(fields.values()),
                _ => {}
            }
            Some(value)
        })
    }
}

/// What every section is made from.
struct Material<'a> {
    report: &'a Report,
    presentation: &'a Presentation,
    figures: FxHashMap<Subject, Vec<&'a Figure>>,
    /// By group, whether the document has it at all.
    is_listed: Vec<bool>,
}

impl Material<'_> {
    fn figures(&self, subject: Subject) -> Vec<Value> {
        let describe = |figure: &&Figure| {
            let Figure { title, alt, width, height, .. } = figure;
            json!({ "path": figure_path(figure), "title": title, "alt": alt, "width": width, "height": height })
        };
        self.figures.get(&subject).into_iter().flatten().map(describe).collect()
    }

    fn figure(&self, subject: Subject) -> Option<Value> {
        self.figures(subject).into_iter().next()
    }

    /// The level of the intervals, such as `95%`.
    fn level(&self) -> String {
        format!("{}%", plain(100.0 - 100.0 * self.report.settings.alpha))
    }

    /// How many of `wanted` rows a part of the document shows.
    ///
    /// A list that anyone might read to its end is whole. Beyond that the worst are enough, and the
    /// pages saved keep the largest reports quick and small.
    fn allowance(&self, wanted: usize) -> usize {
        match (self.presentation.all_cases, self.presentation.brief, wanted) {
            (true, ..) => wanted,
            (_, true, _) => wanted.min(80),
            (.., 0..=2_000) => wanted,
            _ => 500,
        }
    }
}

/// A setting as the user would have typed it, without the dust of binary fractions.
fn plain(number: f64) -> String {
    format!("{number:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn long_date(seconds: i64) -> Option<String> {
    let format = format_description!("[day padding:none] [month repr:long] [year]");
    OffsetDateTime::from_unix_timestamp(seconds).ok()?.format(format).ok()
}

fn make_printable(value: &mut Value) {
    match value {
        Value::String(text) => {
            if let Cow::Owned(shown) = display::printable(text) {
                *text = shown;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(make_printable),
        Value::Object(fields) => fields.values_mut().for_each(make_printable),
        _ => {}
    }
}
