//! The top of the page, from which a reviewer decides.

use base64::Engine;

use super::figure::Gallery;
use super::page::{Page, Text};
use super::{BASE64, listing};
use crate::model::{Comparison, Overall, Presentation, Report, Severity, Subject, Verdict, Warning, display};

const MOST_CAUTIONS: usize = 10;

/// Writes the title, the verdicts and their figures.
pub fn write(page: &mut Page, report: &Report, gallery: &Gallery, presentation: &Presentation) {
    page.markup("<header id=\"summary\">");
    if let Some(logo) = &presentation.logo {
        page.markup(format_args!(
            "<img alt=\"\" src=\"data:{};base64,{}\">",
            media_type(logo),
            BASE64.encode(logo)
        ));
    }
    let date = presentation.date.and_then(display::timestamp);
    let day = date.as_deref().and_then(|date| date.split('T').next());
    page.element(
        "p",
        "eyebrow",
        &["Performance report"].into_iter().chain(day).collect::<Vec<_>>().join(" · "),
    );
    page.element("h1", "", presentation.title.as_ref().unwrap_or(&report.subject()));
    presentation.note.iter().flat_map(|note| note.lines()).for_each(|line| page.element("p", "", line));
    page.markup("</header>\n");

    let cautions: Vec<_> =
        report.warnings.iter().filter(|warning| warning.severity != Severity::Note).collect();
    if report.comparisons.is_empty() {
        page.element("p", "", &listing::summary::lone_run(report));
        warnings(page, &cautions, "cautions", MOST_CAUTIONS);
    }
    for (at, comparison) in report.comparisons.iter().enumerate() {
        verdict(page, report, comparison, report.comparisons.len() > 1 || presentation.title.is_some());
        if at == 0 {
            warnings(page, &cautions, "cautions", MOST_CAUTIONS);
        }
        tiles(page, comparison);
        facts(page, report, at);
        gallery.write(page, Subject::Histogram { comparison: at });
    }
    gallery.write(page, Subject::Trend);
}

/// A list of at most `limit` warnings with their remedies.
pub fn warnings(page: &mut Page, warnings: &[&Warning], class: &str, limit: usize) {
    if warnings.is_empty() {
        return;
    }
    page.markup(format_args!("<ul class=\"{class}\">"));
    for warning in warnings.iter().take(limit) {
        page.markup("<li>");
        page.message(&warning.to_string());
        page.markup(" <span class=\"aside\">");
        page.message(warning.hint.as_deref().unwrap_or_default());
        page.markup("</span></li>");
    }
    if warnings.len() > limit {
        let more = display::counted(warnings.len() - limit, "more warning");
        page.element("li", "aside", &format!("The JSON has {more}."));
    }
    page.markup("</ul>\n");
}

fn verdict(page: &mut Page, report: &Report, comparison: &Comparison, names_runs: bool) {
    let tone = match comparison.verdict {
        Overall::Regressed | Overall::Mixed => Verdict::Regressed,
        Overall::Improved => Verdict::Improved,
        Overall::Unchanged | Overall::Inconclusive => Verdict::Unchanged,
    };
    page.markup(format_args!("<div class=\"verdict {}\">", tone.word()));
    if names_runs {
        page.element("p", "eyebrow", &listing::summary::pair(comparison));
    }
    page.element("h2", "", &comparison.headline);
    page.element("p", "", &comparison.sentence);
    report.history.iter().for_each(|history| page.element("p", "", &history.sentence));
    page.markup("</div>\n");
}

/// The leading geomean and the counts, large.
fn tiles(page: &mut Page, comparison: &Comparison) {
    const ALWAYS: [Verdict; 4] =
        [Verdict::Regressed, Verdict::Improved, Verdict::Unchanged, Verdict::Inconclusive];
    let tile = |page: &mut Page, class: &str, figure: &str, caption: &str| {
        page.markup(format_args!("<li class=\"{class}\"><b>{figure}</b> {}</li>", Text(caption)));
    };
    let counts = comparison.counts;
    page.markup("<ul class=\"tiles\">");
    if let Some(geomean) = comparison.geomeans.values().next() {
        tile(page, "geomean", &geomean.factor_text(), "geomean speedup");
    }
    for verdict in
        Verdict::ALL.into_iter().filter(|verdict| ALWAYS.contains(verdict) || counts.of(*verdict) > 0)
    {
        let class = if counts.of(verdict) > 0 { verdict.word() } else { "none" };
        tile(page, class, &display::count(counts.of(verdict)), verdict.word());
    }
    page.markup("</ul>\n");
}

fn facts(page: &mut Page, report: &Report, at: usize) {
    let mut facts = listing::summary::facts(report, at);
    // The tiles have the counts.
    facts.retain(|(heading, _)| *heading != "Cases");
    if at == 0 {
        let reasons = report.gate.reasons.join("; ");
        facts.insert(
            0,
            ("Check", if report.gate.passed { "passed".into() } else { format!("failed: {reasons}") }),
        );
    }
    page.markup("<dl class=\"facts\">");
    for (heading, fact) in facts {
        page.element("dt", "", heading);
        page.element("dd", "", &fact);
    }
    page.markup("</dl>\n");
}

fn media_type(image: &[u8]) -> &'static str {
    match image {
        [0x89, b'P', b'N', b'G', ..] => "image/png",
        [0xff, 0xd8, ..] => "image/jpeg",
        [b'G', b'I', b'F', ..] => "image/gif",
        [b'R', b'I', b'F', b'F', ..] => "image/webp",
        _ => "image/svg+xml",
    }
}
