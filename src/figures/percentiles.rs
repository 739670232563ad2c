//! Each run's durations by percentile. Each further nine takes the same width, which stretches the tail.

use rustc_hash::FxHashMap;

use super::axis::{Axis, Panel, Tick};
use super::drawing::theme::{GRID, NAME, NOTE, TICK};
use super::drawing::{Align, Area, Canvas, Colour, Entry, Layer, Mark, Palette, Pen, Shape, Swatch};
use super::multiples::{Grid, draw_caption};
use super::{Detail, Figure, Subject, runs, with_omitted};
use crate::display::{self, counted};
use crate::judge::percentiles::{has_samples, histograms};
use crate::model::{BudgetFinding, Findings, Histogram, Measurement, MetricName, Name, Row, Statistic};
use crate::order::Sort;
use crate::stats::location::extent;
use crate::stats::percentile;

const MOST_PANELS: usize = 6;
/// Fewer samples have no tail to show. The first is for a report that asks for percentiles.
const FEWEST_SAMPLES: [u64; 2] = [20, 1_000];
const POINTS: usize = 60;
const LIMIT: Mark = Mark { shape: Shape::Cross, colour: Colour::Ink, radius: 2.4, layer: Layer::Finding };

/// By the names of their group and their case.
type Budgets<'a> = FxHashMap<[&'a Name; 2], Vec<&'a BudgetFinding>>;

/// One case, with the samples of all its processes in each run that has any.
struct Plot<'a> {
    case: &'a Measurement,
    place: (usize, usize),
    runs: Vec<(usize, Histogram)>,
    /// The budgets on its percentiles, each with that percentile's share.
    limits: Vec<(f64, &'a BudgetFinding)>,
}

impl Plot<'_> {
    /// The furthest usual percentile that has several samples beyond it in every run.
    fn tail(&self) -> f64 {
        let fewest = self.runs.iter().map(|(_, samples)| samples.count()).min().unwrap_or(0);
        if fewest >= 500 { 99.0 } else { 90.0 }
    }

    /// The last run's tail over the first's or, for a lone run, over its own median.
    fn growth(&self) -> f64 {
        let ((_, first), (_, last)) = (&self.runs[0], &self.runs[self.runs.len() - 1]);
        let tail = self.tail() / 100.0;
        let ratio = percentile::value(last, tail)
            / percentile::value(first, if self.runs.len() > 1 { tail } else { 0.5 });
        if ratio.is_normal() { ratio } else { 1.0 }
    }
}

/// The cases with a budget, and then those whose tails grew most; nothing if none has enough samples.
pub fn draw(findings: &Findings, palette: &Palette) -> Option<Figure> {
    let rows = findings.groups.iter().enumerate().filter(|(_, group)| &*group.unit == "s");
    let rows = rows
        .flat_map(|(at, group)| group.rows.iter().enumerate().map(move |(row_at, row)| ((at, row_at), row)));
    let mut budgets = Budgets::default();
    for (it, case) in findings.budgets.iter().filter_map(|it| Some((it, it.case.as_ref()?))) {
        budgets.entry([&findings.groups[case.group_at].name, &case.name]).or_default().push(it);
    }
    let mut plots = Vec::from_iter(rows.filter_map(|(place, row)| plot(findings, &budgets, place, row)));
    let gravity = |plot: &Plot| plot.limits.first().map_or(u8::MAX, |(_, it)| it.verdict as u8);
    plots.order_by(|a, b| gravity(a).cmp(&gravity(b)).then(b.growth().total_cmp(&a.growth())));
    let omitted = plots.len().saturating_sub(MOST_PANELS);
    plots.truncate(MOST_PANELS);
    let title = with_omitted(
        title(findings, plots.iter().max_by(|a, b| a.growth().total_cmp(&b.growth()))?),
        omitted,
        "case",
    );

    let is_drawn = |run: usize| plots.iter().any(|plot| plot.runs.iter().any(|(own, _)| *own == run));
    let mut legend = Vec::new();
    if findings.runs.len() > 1 && (0..findings.runs.len()).all(is_drawn) {
        legend = runs::legend(findings, |mark| Swatch::Block(mark.colour));
    }
    legend.extend(
        plots.iter().any(|plot| !plot.limits.is_empty()).then(|| Entry::new(Swatch::Mark(LIMIT), "budget")),
    );
    let mut canvas = Canvas::new(palette);
    let top = canvas.heading(0.0, "Time by percentile", "of all samples, with the tail stretched", &legend);
    let grid = Grid::new(plots.len(), 2, if plots.len() > 3 { 72.0 } else { 96.0 });
    let labels = NAME.fit_all(plots.iter().map(|plot| label(findings, plot)), grid.cell_width());
    for (at, plot) in plots.iter().enumerate() {
        let (cell, samples) = (grid.cell(at, top), plot.runs[plot.runs.len() - 1].1.count());
        draw_caption(&mut canvas, cell, 0, &labels[at], (NAME, Align::Left));
        let note = format!("{}, {}", plot.case.metric, counted(samples as usize, "sample"));
        draw_caption(&mut canvas, cell, 1, &note, (NOTE, Align::Left));
        draw_plot(&mut canvas, findings, plot, &grid, cell);
    }
    let alt = format!("Lines of time by percentile for {}. {title}.", labels.join("; "));
    Some(canvas.finish(grid.cell(plots.len() - 1, top).bottom, Subject::Percentiles, title, alt))
}

fn plot<'a>(
    findings: &'a Findings,
    budgets: &Budgets<'a>,
    place: (usize, usize),
    row: &Row,
) -> Option<Plot<'a>> {
    let case = findings.measurements(row).filter(|case| has_samples(case)).last()?;
    // Where `--stat` added the percentile, the budget is about that metric's row.
    let limits = budgets.get(&[&findings.groups[place.0].name, &case.name]).into_iter().flatten().copied();
    let limits =
        limits.filter(|it| it.metric.rsplit_once(' ').is_some_and(|(source, _)| source == &*case.metric));
    let limits =
        Vec::from_iter(limits.filter_map(|it| Some((MetricName::new(&it.metric).statistic?.share()?, it))));
    let is_asked_for =
        !limits.is_empty() || !findings.settings.stat.is_empty() || !case.histograms.is_empty();
    let fewest = FEWEST_SAMPLES[usize::from(!is_asked_for)];
    let samples = |run: usize| {
        let summary = findings.summary(row, run)?;
        let has_enough = summary.n as u64 >= fewest || !summary.measurement.histograms.is_empty();
        let all = has_enough.then(|| histograms(&summary.measurement, &findings.settings))?;
        Some((run, Histogram::pooled(&all).filter(|samples| samples.count() >= fewest)?))
    };
    let runs = Vec::from_iter((0..findings.runs.len()).filter_map(samples));
    (!runs.is_empty()).then_some(Plot { case, place, runs, limits })
}

fn label<'a>(findings: &'a Findings, plot: &Plot) -> &'a str {
    &findings.groups[plot.place.0].rows[plot.place.1].label
}

fn title(findings: &Findings, plot: &Plot) -> String {
    let (name, tail) = (display::shortened(label(findings, plot), 60), Statistic::Percentile(plot.tail()));
    let ((_, first), (_, last)) = (&plot.runs[0], &plot.runs[plot.runs.len() - 1]);
    let value = |samples, share| display::value(percentile::value(samples, share), "s");
    let share = plot.tail() / 100.0;
    match plot.runs.len() {
        1 => format!("{name} has a median of {} and a {tail} of {}", value(last, 0.5), value(last, share)),
        _ => format!(
            "For {name}, {tail} went from {} to {}, and the median from {} to {}",
            value(first, share),
            value(last, share),
            value(first, 0.5),
            value(last, 0.5)
        ),
    }
}

/// A percentile's place on the axis: 1 for p90, 2 for p99, and so on.
fn nines(share: f64) -> f64 {
    -(1.0 - share).log10()
}

fn draw_plot(canvas: &mut Canvas, findings: &Findings, plot: &Plot, grid: &Grid, cell: Area) {
    // A line ends where one sample is left beyond it.
    let end = |samples: &Histogram| (samples.count() as f64).log10().min(6.0);
    let line = |samples: &Histogram| {
        let places = (0..=POINTS).map(|step| end(samples) * step as f64 / POINTS as f64);
        Vec::from_iter(places.map(|x| (x, percentile::value(samples, 1.0 - 10_f64.powf(-x)))))
    };
    let lines = Vec::from_iter(plot.runs.iter().map(|(run, samples)| (*run, line(samples))));
    let longest = plot.runs.iter().map(|(_, samples)| end(samples)).fold(0.0, f64::max);
    let limits = Vec::from_iter(plot.limits.iter().map(|(share, it)| (nines(*share).min(longest), it.limit)));
    let values = lines.iter().flat_map(|(_, line)| line).chain(&limits).map(|point| point.1);
    let y = Axis::values(extent(values).unwrap_or_default(), "s", grid.panel_height);
    let area = grid.plot(cell, &y);
    let mut x = Axis::plain(0.0, longest * 1.03);
    for percent in [50.0, 90.0, 99.0, 99.9, 99.99, 99.999] {
        let tick = Tick { value: nines(percent / 100.0), text: Statistic::Percentile(percent).to_string() };
        let is_clear = |last: &Tick| {
            (x.share(tick.value) - x.share(last.value)) * area.width()
                > TICK.width(&tick.text).midpoint(TICK.width(&last.text)) + 4.0
        };
        if x.contains(tick.value) && x.ticks.last().is_none_or(is_clear) {
            x.ticks.push(tick);
        }
    }
    let panel = Panel { area, x: &x, y: &y };
    panel.draw_axes(canvas);
    for tick in &x.ticks {
        canvas.line(panel.upright(tick.value), GRID);
        let at = |(run, samples): &(usize, Histogram)| {
            let value = percentile::value(samples, 1.0 - 10_f64.powf(-tick.value));
            format!("\n{}: {}", findings.label(*run), display::value(value, "s"))
        };
        let text = tick.text.clone() + &String::from_iter(plot.runs.iter().map(at));
        canvas.hotspot(panel.column(tick.value - 0.3, tick.value + 0.3), Detail::Text(text));
    }
    for (run, line) in lines {
        let mark = runs::mark(findings, run);
        canvas.line(line.into_iter().map(|point| panel.at(point)), Pen::new(mark.colour, mark.line_width()));
    }
    limits.into_iter().for_each(|point| canvas.mark(panel.at(point), LIMIT));
}
