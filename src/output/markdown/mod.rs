//! A summary for a pull request or a CI job: the verdict, the worst regressions, and the rest folded.

mod escape;

use self::escape::{code, prose};
use super::listing::{self, Kind, Listing, summary};
use crate::model::display::{count, counted};
use crate::model::{Presentation, Report, Severity, Verdict, Warning};

/// GitHub refuses a comment of more than 65,536 characters. This is in bytes, which are never fewer,
/// and leaves room for what a bot adds.
const LARGEST: usize = 64_000;
/// The rows of a table, by default and with `--all-cases`. No more would fit.
const ROWS: (usize, usize) = (100, 2_000);
/// The rows of a grave table that are shown before the fold.
const UNFOLDED: usize = 10;
/// The longest sentence, name and word, in characters.
const SENTENCE: usize = 600;
const NAME: usize = 160;
const WORD: usize = 40;

/// The report with as many rows as fit.
pub fn render(report: &Report, presentation: &Presentation) -> String {
    let mut rows = if presentation.all_cases { ROWS.1 } else { ROWS.0 };
    loop {
        let text = document(report, presentation, rows);
        if text.len() <= LARGEST || rows == 0 {
            return text;
        }
        rows = rows * 3 / 4;
    }
}

fn document(report: &Report, presentation: &Presentation, rows: usize) -> String {
    let mut text = String::new();
    if let Some(title) = &presentation.title {
        text += &format!("# {}\n\n", prose(title, NAME));
    }
    if let Some(note) = &presentation.note {
        text += &paragraph(note);
    }
    if report.comparisons.is_empty() {
        text += &format!("## {}\n\n", prose(&summary::lone_run(report), SENTENCE));
        text += &cautions(report, rows);
        text.extend(listing::described(report, rows).iter().map(unfolded));
    } else {
        text += &comparisons(report, presentation, rows);
    }
    if let Some(history) = &report.history {
        text += &format!("## Earlier runs\n\n{}", paragraph(&history.sentence));
        text.extend(listing::earlier(report, rows).iter().map(section));
    }
    let notes: Vec<_> = report.warnings.iter().filter(|warning| warning.severity == Severity::Note).collect();
    if !notes.is_empty() {
        text += &folded(&format!("Notes ({})", count(notes.len())), &warnings(&notes, "", rows));
    }
    text + &format!("<sub>perfpress {}</sub>\n", report.version)
}

fn comparisons(report: &Report, presentation: &Presentation, rows: usize) -> String {
    // Candidates are left out only once their tables are down to a few rows.
    let shown = report.comparisons.len().min((rows * 20).max(1));
    let mut text = String::new();
    for (at, comparison) in report.comparisons[..shown].iter().enumerate() {
        text += &format!("## {}\n\n", prose(&comparison.headline, NAME));
        text +=
            &format!("**{}.** {}", prose(&summary::pair(comparison), NAME), paragraph(&comparison.sentence));
        for (heading, fact) in summary::facts(report, at) {
            text += &format!("- **{heading}:** {}\n", prose(&fact, SENTENCE));
        }
        text += "\n";
        if at == 0 {
            text += &(gate(report) + &cautions(report, rows));
        }
        let is_listed = |verdict| verdict != Verdict::Unchanged || presentation.all_cases;
        let listings =
            listing::compared(report, comparison, |verdict| if is_listed(verdict) { rows } else { 0 });
        text.extend(listings.iter().filter(|listing| is_listed(listing.verdict)).map(section));
    }
    text + &left_out(report.comparisons.len() - shown, "comparison")
}

fn gate(report: &Report) -> String {
    if report.gate.passed {
        return "**Check passed.**\n\n".into();
    }
    format!("**Check failed:** {}.\n\n", prose(&report.gate.reasons.join("; "), SENTENCE))
}

fn cautions(report: &Report, rows: usize) -> String {
    let grave: Vec<_> = report.warnings.iter().filter(|warning| warning.severity != Severity::Note).collect();
    if grave.is_empty() {
        return String::new();
    }
    format!("> [!WARNING]\n{}", warnings(&grave, "> ", rows.min(UNFOLDED)))
}

fn warnings(warnings: &[&Warning], prefix: &str, limit: usize) -> String {
    let mut text = String::new();
    for warning in warnings.iter().take(limit) {
        let line = format!("{warning} {}", warning.hint.as_deref().unwrap_or_default());
        text += &format!("{prefix}- {}\n", prose(&line, SENTENCE));
    }
    text + "\n" + &left_out(warnings.len().saturating_sub(limit), "warning")
}

/// A grave table's first rows are in view; all else is folded.
fn section(listing: &Listing) -> String {
    let omitted = left_out(listing.left_out(), "row");
    if !listing.is_grave() {
        return folded(&listing.title(), &(table(listing, &listing.rows) + &omitted));
    }
    if listing.rows.len() <= UNFOLDED {
        return unfolded(listing);
    }
    let (worst, rest) = listing.rows.split_at(UNFOLDED);
    let rest =
        folded(&format!("{} more", count(listing.total - UNFOLDED)), &(table(listing, rest) + &omitted));
    format!("### {}\n\n{}{rest}", listing.title(), table(listing, worst))
}

fn unfolded(listing: &Listing) -> String {
    format!(
        "### {}\n\n{}{}",
        listing.title(),
        table(listing, &listing.rows),
        left_out(listing.left_out(), "row")
    )
}

fn table(listing: &Listing, rows: &[Vec<String>]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule =
        |kind: &Kind| if matches!(kind, Kind::Name | Kind::Word | Kind::Remark) { ":--" } else { "--:" };
    let mut text = line(listing.columns.iter().map(|(heading, _)| prose(heading, WORD)).collect());
    text += &line(listing.columns.iter().map(|(_, kind)| rule(kind).into()).collect());
    for row in rows {
        text += &line(row.iter().zip(&listing.columns).map(|(text, (_, kind))| cell(text, *kind)).collect());
    }
    text + "\n"
}

fn cell(text: &str, kind: Kind) -> String {
    match kind {
        Kind::Name => code(text, NAME),
        Kind::Remark => prose(text, SENTENCE),
        Kind::Word | Kind::Value | Kind::Change | Kind::Support => prose(text, WORD),
    }
}

fn paragraph(text: &str) -> String {
    prose(text, SENTENCE) + "\n\n"
}

fn folded(title: &str, body: &str) -> String {
    format!("<details>\n<summary>{title}</summary>\n\n{body}</details>\n\n")
}

fn left_out(number: usize, noun: &str) -> String {
    match number {
        0 => String::new(),
        _ => format!(
            "_Left out: {}. The JSON output has everything._\n\n",
            counted(number, &format!("more {noun}"))
        ),
    }
}
