//! Tables. The script sorts one by reading its cells as their column's class says.

use super::listing::{Kind, Listing};
use super::page::{Page, Text};
use crate::model::Report;

/// A table that folds away under its title.
pub fn listing(page: &mut Page, listing: &Listing, is_open: bool) {
    let open = if is_open { " open" } else { "" };
    page.markup(format_args!("<details class=\"listing {}\"{open}>", listing.verdict.word()));
    page.markup(format_args!("<summary>{} <output></output></summary>", Text(&listing.title())));
    page.markup("<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>");
    for (heading, kind) in &listing.columns {
        page.element("th", class(*kind), heading);
    }
    page.markup("</tr></thead><tbody>\n");
    for row in &listing.rows {
        page.markup("<tr>");
        row.iter().zip(&listing.columns).for_each(|(text, (_, kind))| cell(page, text, *kind));
        page.markup("</tr>\n");
    }
    page.markup("</tbody></table></div>");
    page.left_out(listing.left_out(), "row");
    page.markup("</details>\n");
}

/// The runs' specifications side by side, with the differences marked.
pub fn specifications(page: &mut Page, report: &Report) {
    if report.spec_lines.is_empty() {
        return;
    }
    page.markup("<div class=\"scroll\" tabindex=\"0\"><table class=\"specifications\"><thead><tr><td></td>");
    report.runs.iter().for_each(|run| page.element("th", "", &run.label));
    page.markup("</tr></thead><tbody>\n");
    for lines in report.spec_lines.chunk_by(|a, b| a.section == b.section) {
        let (columns, section) = (report.runs.len() + 1, Text(&lines[0].section));
        page.markup(format_args!("<tr><th colspan=\"{columns}\">{section}</th></tr>\n"));
        for line in lines {
            page.markup(if line.differs { "<tr class=\"differs\">" } else { "<tr>" });
            page.element("td", "", &line.key);
            line.values
                .iter()
                .for_each(|value| page.element("td", "remark", value.as_deref().unwrap_or("–")));
            page.markup("</tr>\n");
        }
    }
    page.markup("</tbody></table></div>\n");
}

/// A name may wrap after its separators, which is easier to read than a break inside a word.
fn cell(page: &mut Page, text: &str, kind: Kind) {
    page.markup(format_args!("<td class=\"{}\">", class(kind)));
    for (at, part) in text.split_inclusive(|c| kind == Kind::Name && matches!(c, '_' | '/')).enumerate() {
        page.markup(format_args!("{}{}", if at > 0 { "<wbr>" } else { "" }, Text(part)));
    }
    page.markup("</td>");
}

fn class(kind: Kind) -> &'static str {
    match kind {
        Kind::Name => "name",
        Kind::Word => "word",
        Kind::Value => "value",
        Kind::Change => "change",
        Kind::Support => "support",
        Kind::Remark => "remark",
    }
}
