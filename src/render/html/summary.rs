//! The top of the page, which says what page one of the PDF does.

use maud::{Markup, html};

use super::blocks::{block, facts, picture, table, warnings};
use crate::display::printable;
use crate::document::{Block, Document, Summary, Tone};
use crate::figures::Figure;

const MOST_CAUTIONS: usize = 10;

/// What stands below the title.
pub fn scope(document: &Document) -> String {
    let summary = &document.summary;
    let subject = document.title.as_ref().map(|_| &summary.subject);
    let parts = subject.into_iter().chain([&summary.scope]).chain(summary.verdict.iter().map(|it| &it.basis));
    printable(&Vec::from_iter(parts.map(String::as_str)).join(" · ")).into()
}

pub fn render(document: &Document, figures: &[Figure]) -> Markup {
    let summary = &document.summary;
    let (shown, rest) = summary.cautions.split_at(summary.cautions.len().min(MOST_CAUTIONS));
    let blocks = document.sections.iter().flat_map(|section| &section.blocks);
    let mut groups =
        blocks.flat_map(|it| if let Block::Groups { groups, .. } = it { &groups[..] } else { &[] });
    html! {
        .verdict.(summary.banner.tone.word()) {
            h2 { (printable(&summary.banner.headline)) }
            (facts(&summary.banner.facts))
        }
        @for it in &summary.blocks { (block(it, figures)) }
        @if let Some((candidates, worst)) = summary.candidates.as_ref().zip(summary.verdict.as_ref()) {
            (table(candidates))
            h3 { (worst.pair) }
        }
        (numbers(summary))
        .circumstances { (facts(&summary.circumstances)) }
        (warnings(shown, rest.len(), "cautions"))
        @if let Some(figure) = summary.figures.first() {
            @let group = groups.find(|group| group.figures.iter().any(|it| it.at == figure.at));
            (picture(figure, figures, group.map_or(&[], |group| &group.tips)))
        }
        @if !summary.outcomes.is_empty() {
            details {
                summary { "Counts and geometric means" }
                @for outcome in &summary.outcomes {
                    @if summary.outcomes.len() > 1 { h3 { (outcome.pair) ": " (printable(&outcome.headline)) } }
                    (facts(&outcome.facts))
                }
            }
        }
    }
}

fn numbers(summary: &Summary) -> Markup {
    html! {
        .numbers {
            @for number in &summary.numbers {
                p class=[number.tone.map(Tone::word)] {
                    b { (number.value) } " " (number.label)
                    @for line in &number.details { " " span.aside { (printable(line)) } }
                }
            }
            @if !summary.tallies.is_empty() {
                .tallies {
                    .bar { @for tally in &summary.tallies { i class=(tally.tone) style={ "flex:" (tally.number) } {} } }
                    @for tally in &summary.tallies {
                        p class=(tally.tone) { i {} " " strong { (tally.count) } " " (tally.label) }
                    }
                }
            }
        }
    }
}
