//! Each group's figures, with its caption and what explains it.

use super::figure::Gallery;
use super::page::Page;
use crate::model::{Report, Subject};

/// The bytes of figures that a browser opens without a wait.
const BUDGET: usize = 3_000_000;
const MOST_SENTENCES: usize = 8;

/// Writes the groups; where they are too many, those that fared worst.
pub fn write(page: &mut Page, report: &Report, gallery: &Gallery, all_cases: bool) {
    let shown = chosen(report, gallery, if all_cases { usize::MAX } else { BUDGET });
    let sentences = report.group_notes();
    for &at in &shown {
        let group = &report.groups[at];
        page.markup("<article class=\"group\">");
        if group.metric == report.metric {
            page.element("h3", "", &group.title);
        } else {
            page.element("h3", "", &format!("{} ({})", group.title, group.metric));
        }
        gallery.write(page, Subject::Group { group: at });
        gallery.write(page, Subject::Steps { group: at });
        for sentence in
            group.caption.as_deref().into_iter().chain(sentences[at].iter().copied().take(MOST_SENTENCES))
        {
            page.element("p", "aside", sentence);
        }
        page.markup("</article>\n");
    }
    page.left_out(report.groups.len() - shown.len(), "group");
}

/// The positions of the groups whose figures fit in `budget` bytes, in order.
fn chosen(report: &Report, gallery: &Gallery, mut budget: usize) -> Vec<usize> {
    let mut groups = report.illustrated_groups();
    groups.retain(|&group| {
        let size: usize = gallery.of(Subject::Group { group }).iter().map(|figure| figure.svg.len()).sum();
        budget.checked_sub(size).map(|rest| budget = rest).is_some()
    });
    groups.sort_unstable();
    groups
}
