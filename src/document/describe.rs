//! What `describe`, `fit` and `estimate` print.

use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table};
use super::{Block, Presentation};
use crate::explain::{self, Distribution, Estimate, Histogram};
use crate::model::{self, CaseSummary};
use crate::report::Report;
use crate::{display, words};

const LEGEND: &str = "Kurtosis is excess kurtosis, and outliers lie beyond three deviations. A histogram runs from the \
                      case's least sample in any run to its greatest.";

/// A table for each group, then each run's quality in words.
pub fn distributions(report: &Report) -> Vec<Block> {
    let (findings, explanation) = (&report.findings, report.explanation());
    let rows = |row: &model::Row| {
        let (mut label, histograms) =
            (&*row.label, explain::histograms(findings, &explanation.distributions, row));
        let line = |(run, histogram): (usize, Option<Histogram>)| {
            let (case, shape) =
                (findings.summary(row, run)?, explanation.distributions[run][row.in_run[run]?]);
            let run = Cell::text(if findings.runs.len() > 1 { findings.label(run) } else { "" });
            Some(Row::new(std::mem::take(&mut label), [run].into_iter().chain(cells(case, shape, histogram))))
        };
        Vec::from_iter(histograms.into_iter().enumerate().filter_map(line))
    };
    let mut columns = vec![("run", Kind::Text)];
    let figures = ["n", "min", "mean", "max", "sd", "geomean", "skewness", "kurtosis", "outliers"];
    columns.extend(figures.map(|head| (head, Kind::Value)).into_iter().chain([("histogram", Kind::Text)]));
    let tables = findings.groups.iter().flat_map(|group| {
        let table = Table::new("Distributions", &columns, group.rows.iter().flat_map(rows));
        [Block::heading(&words::group_title(group, findings)), Block::Table(table)]
    });
    tables
        .chain(explanation.quality.iter().map(|run| Block::paragraph(&run.sentence)))
        .chain([Block::aside(LEGEND)])
        .collect()
}

fn cells(case: &CaseSummary, shape: Option<Distribution>, histogram: Option<Histogram>) -> [Cell; 10] {
    let show = |value| display::value(value, &case.measurement.unit);
    let value = |pick: fn(Distribution) -> Option<f64>| Cell::of(shape.and_then(pick), show);
    let ratio = |ratio: f64| format!("{ratio:.2}").replace('-', "−");
    [
        Cell::count(case.n),
        value(|of| Some(of.min)),
        value(|of| Some(of.mean)),
        value(|of| Some(of.max)),
        value(|of| of.sd),
        value(|of| of.geomean),
        Cell::of(shape.and_then(|of| of.skewness), ratio),
        Cell::of(shape.and_then(|of| of.kurtosis), ratio),
        Cell::of(shape.map(|of| of.outliers), display::percent),
        Cell::text(match (histogram, case.center) {
            (Some(histogram), _) => bars(&histogram),
            (None, Some(center)) => format!("summary only: {}", show(center)),
            (None, None) => "not measured".into(),
        }),
    ]
}

/// A bin with any sample is at least the lowest bar, so that a lone outlier shows.
fn bars(histogram: &Histogram) -> String {
    const HEIGHTS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let tallest = histogram.counts.iter().copied().max().unwrap_or(0).max(1);
    let bars: String = histogram.counts.iter().map(|count| HEIGHTS[(count * 8).div_ceil(tallest)]).collect();
    if histogram.logarithmic { bars + " log" } else { bars }
}

/// Every cost model.
pub fn models(report: &Report) -> Vec<Block> {
    let whole = Presentation { all_cases: true, ..Presentation::default() };
    super::models::blocks(&Context::new(report, &[], &whole, Medium::Terminal))
}

/// A line for each estimate.
pub fn estimates(estimates: &[Estimate]) -> Vec<Block> {
    let metric = estimates.first().map_or("value", |estimate| &estimate.metric);
    let columns =
        [("at", Kind::Value), (metric, Kind::Run), ("bytes/cycle", Kind::Value), ("source", Kind::Text)];
    let row = |Estimate { sweep, at, value, unit, source, bytes_per_cycle, .. }: &Estimate| {
        let at = if *at < 1e15 { at.to_string() } else { display::significant(*at, 3) };
        let bytes = Cell::of(*bytes_per_cycle, |bytes| display::significant(bytes, 3));
        Row::new(
            sweep,
            [
                Cell::text(at),
                Cell::text(display::value(*value, unit)),
                bytes,
                Cell::text(<&str>::from(source)),
            ],
        )
    };
    vec![Block::Table(Table::new("Estimates", &columns, estimates.iter().map(row)).of("sweep"))]
}
