//! The terminal's colours. They are the basic ones, so that the user's theme decides their shades.

use anstyle::{AnsiColor, Style};

use crate::model::Verdict;

/// The terminal's own.
pub const PLAIN: Style = Style::new();
/// Headings.
pub const STRONG: Style = Style::new().bold();
/// What supports a finding.
pub const FAINT: Style = Style::new().dimmed();
/// Regressions and errors.
pub const BAD: Style = AnsiColor::Red.on_default();
/// Improvements.
pub const GOOD: Style = AnsiColor::Green.on_default();
/// Warnings, and what is not proven.
pub const DOUBT: Style = AnsiColor::Yellow.on_default();
/// Remedies.
pub const HINT: Style = AnsiColor::Cyan.on_default();

/// Text in a style.
pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// The colour of a case's verdict.
pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Regressed | Verdict::Failed => BAD,
        Verdict::Suspect | Verdict::Removed | Verdict::Skipped => DOUBT,
        Verdict::Improved => GOOD,
        Verdict::Unchanged | Verdict::Inconclusive | Verdict::Unjudged | Verdict::Added => PLAIN,
    }
}
