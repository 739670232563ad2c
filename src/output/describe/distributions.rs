//! Each case's distribution as a line of a table, with a histogram in block characters.

use crate::model::{CaseSummary, Distribution, Group, Histogram, Report, Verdict, display};
use crate::output::listing::{Kind, Listing};
use crate::output::terminal::layout::{paragraph, tables};
use crate::output::terminal::style::{FAINT, PLAIN, STRONG};

const COLUMNS: [(&str, Kind); 12] = [
    ("case", Kind::Name),
    ("run", Kind::Word),
    ("n", Kind::Value),
    ("min", Kind::Value),
    ("mean", Kind::Value),
    ("max", Kind::Value),
    ("sd", Kind::Value),
    ("geomean", Kind::Value),
    ("skewness", Kind::Value),
    ("kurtosis", Kind::Value),
    ("outliers", Kind::Value),
    ("histogram", Kind::Word),
];

const LEGEND: &str = "Kurtosis is excess kurtosis, and outliers lie beyond three deviations. A histogram runs \
                      from the case's least sample in any run to its greatest.";

/// One case in one run.
struct Line<'a> {
    label: &'a str,
    run: &'a str,
    case: &'a CaseSummary,
    histogram: Option<&'a Histogram>,
}

/// A table for each group, then each run's quality in words.
pub fn render(report: &Report) -> String {
    let mut text = String::new();
    for (at, group) in report.groups.iter().enumerate() {
        let lines = lines(report, at, group);
        let listing = Listing::new(("Distributions", Verdict::Unchanged), COLUMNS, &lines, usize::MAX, cells);
        let is_obvious = group.metric == report.metric || *group.metric == group.title;
        let metric = if is_obvious { String::new() } else { format!(" ({})", group.metric) };
        text += &paragraph(STRONG, &format!("{}{metric}", group.title), None);
        text += &tables(listing.as_slice(), None, "");
    }
    text.extend(report.explanation.quality.iter().map(|run| paragraph(PLAIN, &run.sentence, None)));
    text + &paragraph(FAINT, LEGEND, None)
}

fn lines<'a>(report: &'a Report, group_at: usize, group: &'a Group) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for (row_at, row) in group.rows.iter().enumerate() {
        let mut label = &*row.label;
        for (run_at, run) in report.runs.iter().enumerate() {
            let Some(case) = report.summary(row, run_at) else { continue };
            let histograms = report.explanation.histograms.get(group_at);
            lines.push(Line {
                label: std::mem::take(&mut label),
                run: if report.runs.len() > 1 { &run.label } else { "" },
                case,
                histogram: histograms.and_then(|rows| rows[row_at][run_at].as_ref()),
            });
        }
    }
    lines
}

fn cells(line: &Line) -> [String; 12] {
    let Line { label, run, case, histogram } = *line;
    let figure = |pick: fn(Distribution) -> Option<f64>| case.distribution.and_then(pick);
    let value = |value| display::optional_value(value, &case.unit);
    let ratio = |ratio: Option<f64>| {
        ratio.map_or_else(|| "–".into(), |ratio| format!("{ratio:.2}").replace('-', "−"))
    };
    [
        label.into(),
        run.into(),
        display::count(case.n),
        value(figure(|of| Some(of.min))),
        value(figure(|of| Some(of.mean))),
        value(figure(|of| Some(of.max))),
        value(figure(|of| of.sd)),
        value(figure(|of| of.geomean)),
        ratio(figure(|of| of.skewness)),
        ratio(figure(|of| of.kurtosis)),
        figure(|of| Some(of.outliers)).map_or_else(|| "–".into(), display::percent),
        match (histogram, case.center) {
            (Some(histogram), _) => bars(histogram),
            (None, Some(center)) => format!("summary only: {}", value(Some(center))),
            (None, None) => "not measured".into(),
        },
    ]
}

/// A bin with any sample is at least the lowest bar, so that a lone outlier shows.
fn bars(histogram: &Histogram) -> String {
    const HEIGHTS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let tallest = histogram.counts.iter().copied().max().unwrap_or(0).max(1);
    let bars: String = histogram.counts.iter().map(|count| HEIGHTS[(count * 8).div_ceil(tallest)]).collect();
    if histogram.logarithmic { bars + " log" } else { bars }
}
