//! Figures inline, with their values on hover.

use rustc_hash::FxHashMap;

use super::page::{Page, Text};
use crate::model::{Detail, Figure, Hotspot, Report, Subject, display};

/// The report's figures by subject.
pub struct Gallery<'a> {
    report: &'a Report,
    figures: FxHashMap<Subject, Vec<&'a Figure>>,
}

impl<'a> Gallery<'a> {
    pub fn new(report: &'a Report, all: &'a [Figure]) -> Self {
        let mut figures: FxHashMap<Subject, Vec<&Figure>> = FxHashMap::default();
        all.iter().for_each(|figure| figures.entry(figure.subject).or_default().push(figure));
        Self { report, figures }
    }

    /// The figures of a subject, in order.
    pub fn of(&self, subject: Subject) -> &[&'a Figure] {
        self.figures.get(&subject).map_or(&[], Vec::as_slice)
    }

    /// Writes the figures of a subject, each under its title. The hotspots are a clear image on top.
    pub fn write(&self, page: &mut Page, subject: Subject) {
        for figure in self.of(subject) {
            page.markup("<figure>");
            page.element("figcaption", "", &figure.title);
            page.markup(format_args!(
                "<div class=\"scroll\"><div class=\"plot\" role=\"img\" aria-label=\"{}\">{}\
                 <svg class=\"hotspots\" viewBox=\"0 0 {} {}\">",
                Text(&figure.alt),
                figure.svg,
                figure.width,
                figure.height
            ));
            figure.hotspots.iter().for_each(|hotspot| self.write_hotspot(page, hotspot, subject));
            page.markup("</svg></div></div></figure>\n");
        }
    }

    fn write_hotspot(
        &self,
        page: &mut Page,
        Hotspot { x, y, width, height, detail }: &Hotspot,
        subject: Subject,
    ) {
        let lines = match (detail, subject) {
            (Detail::Row(row), Subject::Group { group }) => self.describe(group, *row),
            (Detail::Text(text), _) => text.lines().map(String::from).collect(),
            (Detail::Row(_), _) => return,
        };
        page.markup(format_args!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"><title>"
        ));
        for (at, line) in lines.iter().enumerate() {
            page.markup(format_args!(
                "{}{}",
                if at > 0 { "\n" } else { "" },
                Text(&display::shortened(line, 200))
            ));
        }
        page.markup("</title></rect>");
    }

    /// A case's name, then a line for each run: its value, and its change with the verdict.
    fn describe(&self, group_at: usize, row_at: usize) -> Vec<String> {
        const MOST_RUNS: usize = 8;
        let (report, group) = (self.report, &self.report.groups[group_at]);
        let row = &group.rows[row_at];
        let rates =
            report.explanation.throughput.iter().find(|rates| rates.drawn && rates.group_at == group_at);
        let latest = report.runs.len().saturating_sub(MOST_RUNS - 1).max(1)..report.runs.len();
        let describe_run = |run: usize| {
            let value =
                display::optional_value(report.summary(row, run).and_then(|case| case.center), &group.unit);
            let mut line = format!("{}: {value}", display::shortened(&report.runs[run].label, 40));
            if let Some((rate, unit)) = rates.and_then(|rates| Some((rates.rates[run][row_at]?, &rates.unit)))
            {
                line += &format!(" ({})", display::value(rate.center, unit));
            }
            if let Some(case) = run.checked_sub(1).and_then(|comparison| report.compared(row, comparison)) {
                line += &format!(", {}", case.change_text());
                line.extend(case.interval_text().map(|interval| format!(" ({interval})")));
                line.extend(case.speedup.map(|_| format!(", {}", case.verdict.word())));
            }
            line
        };
        [row.label.to_string()].into_iter().chain([0].into_iter().chain(latest).map(describe_run)).collect()
    }
}
