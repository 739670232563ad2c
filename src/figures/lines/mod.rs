//! A group's sweeps: values against the swept parameter, and the change in a panel below them.
//! Several sweeps are small multiples that share their vertical axes.

mod guides;
mod ratios;
pub mod series;
pub mod speedups;

use super::axis::{Axis, Panel, Wording};
use super::drawing::theme::{LABEL, LINE, NAME, NOTE, TICK, WASH};
use super::drawing::{Align, Area, Canvas, Layer, Swatch};
use super::group::GroupView;
use super::{Detail, Figure, changes, multiples, runs};
use crate::explain::Throughput;
use crate::model::{Sweep, Verdict};
use crate::stats::location::extent;
use guides::Guides;
use series::Style;

const COLUMN_GAP: f64 = 16.0;
const PANEL_GAP: f64 = 8.0;
const ROW_GAP: f64 = 8.0;
/// The most that headings and legends take above small multiples.
const HEADINGS: f64 = 6.0 * LINE;
/// Beyond this many points, a pointer cannot pick one, so only those that stand out have hotspots.
const MOST_HOTSPOTS: usize = 120;
/// With more sweeps than this, small multiples would run to many pages.
const MOST_SWEEPS: usize = 27;

/// Whether a group is best drawn as lines.
pub fn suit(view: &GroupView) -> bool {
    (1..=MOST_SWEEPS).contains(&view.group.sweeps.len()) && view.steps.is_none()
}

/// One figure, or several if the sweeps would not fit on a page. A lone sweep grows by `spare_height`.
pub fn draw(view: &GroupView, spare_height: f64) -> Vec<Figure> {
    let (layout, sweeps) = (Layout::new(view, spare_height), &view.group.sweeps);
    let titles = NAME.fit_all(sweeps.iter().map(|sweep| &*sweep.fixed), layout.width());
    let rows = ((Figure::MAX_HEIGHT - HEADINGS) / layout.cell_height()) as usize;
    let draw_part = |part| {
        let mut canvas = Canvas::new(view.palette);
        let mut bottom = layout.draw_headings(&mut canvas);
        for row in Vec::from_iter(part).chunks(layout.columns) {
            let top = bottom + if layout.columns > 1 { ROW_GAP } else { 0.0 };
            for (column, &sweep) in row.iter().enumerate() {
                bottom = layout.draw_cell(&mut canvas, sweep, &titles[sweep], column, top);
            }
        }
        view.finish(canvas, bottom, &format!("lines against {}", sweeps[0].axis))
    };
    super::parts(sweeps.len(), rows * layout.columns, layout.columns).map(draw_part).collect()
}

/// A vertical axis with the height of its panels.
struct Tier {
    axis: Axis,
    height: f64,
}

/// What the cells of a group's sweeps share.
struct Layout<'a> {
    view: &'a GroupView<'a>,
    guides: Guides<'a>,
    columns: usize,
    /// The room for the labels of the vertical axes.
    margin: f64,
    values: Tier,
    efficiency: Option<Tier>,
    changes: Option<Tier>,
}

impl<'a> Layout<'a> {
    fn new(view: &'a GroupView<'a>, spare_height: f64) -> Self {
        let columns = multiples::columns(view.group.sweeps.len());
        let guides = Guides::new(view);
        // Moves from zero alone would give the panel of changes a scale that means nothing.
        let is_compared =
            view.all_changes().any(|case| case.speedup.is_some() || case.verdict == Verdict::Failed);
        let spare = if columns == 1 && guides.best_efficiency().is_none() { spare_height } else { 0.0 };
        let height =
            if columns == 1 { 78.0 } else { 66.0 } * if is_compared { 1.0 } else { 1.35 } + 0.6 * spare;
        let values = Tier { axis: value_axis(view, &guides, height), height };
        let efficiency = guides.best_efficiency().map(|best| {
            let height = 36.0;
            Tier { axis: Axis::with_zero((0.0, (best * 100.0).max(100.0)), "%", height), height }
        });
        let height = if columns == 1 { 52.0 } else { 46.0 } + 0.4 * spare;
        let ratios = ratios::axis(view, height).map(|axis| Tier { axis, height });
        let changes = is_compared.then(|| {
            let range = changes::range_of(view.all_changes(), view.findings);
            Tier { axis: Axis::changes(range, height, Wording::Full(view.words()), 10.5), height }
        });
        let changes = changes.or(ratios);
        let tiers = [Some(&values), efficiency.as_ref(), changes.as_ref()];
        // Most figures get the same margin, so that those on a page line up.
        let margin = tiers.into_iter().flatten().map(|tier| tier.axis.margin()).fold(48.0, f64::max);
        Self { view, guides, columns, margin, values, efficiency, changes }
    }

    fn width(&self) -> f64 {
        (Figure::WIDTH - self.margin + COLUMN_GAP) / self.columns as f64 - COLUMN_GAP
    }

    /// At least the height of one of several cells.
    fn cell_height(&self) -> f64 {
        let tiers = [Some(&self.values), self.efficiency.as_ref(), self.changes.as_ref()];
        let panels: f64 = tiers.into_iter().flatten().map(|tier| tier.height + PANEL_GAP).sum();
        panels + Panel::FOOT + 2.0 * LINE + 4.0 + ROW_GAP
    }

    fn draw_headings(&self, canvas: &mut Canvas) -> f64 {
        let view = self.view;
        let mut legend = runs::legend(view.findings, Swatch::Line);
        legend.extend(self.guides.legend());
        let note = view.note(self.values.axis.is_logarithmic().then_some("log scale"));
        let mut bottom = canvas.heading(0.0, &view.quantity(), &note, &legend);
        if self.columns > 1 && self.efficiency.is_some() {
            bottom = canvas.heading(bottom, "Parallel efficiency", "below it", &[]);
        }
        if self.columns > 1 && self.changes.is_some() {
            bottom = self.draw_change_heading(canvas, bottom);
        }
        bottom
    }

    fn draw_change_heading(&self, canvas: &mut Canvas, top: f64) -> f64 {
        let findings = self.view.findings;
        let place = if self.columns > 1 { ", in the shaded panels" } else { "" };
        if findings.ranking.is_some() {
            return canvas.heading(top, "Ratio", &format!("to the best entry{place}"), &[]);
        }
        let legend = changes::legend(self.view.all_changes(), findings);
        let baseline = NOTE.fit(findings.baseline().map_or("", |run| findings.label(run)), 110.0);
        canvas.heading(top, "Change", &format!("from {baseline}{place}"), &legend)
    }

    /// Draws one sweep's panels from `top` down, and returns where they end.
    fn draw_cell(&self, canvas: &mut Canvas, at: usize, title: &str, column: usize, top: f64) -> f64 {
        let (view, sweep) = (self.view, &self.view.group.sweeps[at]);
        let (left, width) = (self.margin + column as f64 * (self.width() + COLUMN_GAP), self.width());
        let is_alone = self.columns == 1;
        let x = Axis::parameter(view.group, sweep, width);
        let frame = |canvas: &mut Canvas, tier: &'_ Tier, top: f64| {
            let panel = Panel { area: Area::new((left, top), width, tier.height), x: &x, y: &tier.axis };
            if column == 0 {
                panel.draw_y_axis(canvas)
            } else {
                panel.draw_grid(canvas)
            }
            panel.area
        };
        if !is_alone {
            canvas.text(title, (left, top + LINE / 2.0), NAME, Align::Left);
        }

        let area = frame(canvas, &self.values, top + if is_alone { 6.0 } else { LINE + 4.0 });
        let mut panel = Panel { area, x: &x, y: &self.values.axis };
        for run in 0..view.runs() {
            let points = sweep.points.iter().map(|point| (point.x, view.reading(point.row, run)));
            let style = Style { joined: !self.guides.has_model(at, run), ..Style::of(view.findings, run) };
            series::draw(canvas, &panel, points, style);
        }
        self.guides.draw(canvas, &panel, at);
        if let Some(tier) = &self.efficiency {
            let mut top = panel.area.bottom + PANEL_GAP;
            if is_alone {
                top = canvas.heading(top - 1.0, "Parallel efficiency", "", &[]) + 6.0;
            }
            panel = Panel { area: frame(canvas, tier, top), x: &x, y: &tier.axis };
            self.guides.draw_efficiency(canvas, &panel, at);
        }
        if let Some(tier) = &self.changes {
            let mut top = panel.area.bottom + PANEL_GAP;
            if is_alone {
                top = self.draw_change_heading(canvas, top - 1.0) + 2.0;
            }
            panel = Panel { area: frame(canvas, tier, top), x: &x, y: &tier.axis };
            if !is_alone {
                canvas.rectangle(panel.area, WASH, Layer::Backdrop);
            }
            let points: Vec<_> = sweep.points.iter().map(|point| (point.x, point.row)).collect();
            match view.findings.ranking {
                Some(_) => ratios::draw(canvas, &panel, view, sweep),
                None => speedups::draw(canvas, &panel, view, &points),
            }
        }

        panel.draw_x_axis(canvas);
        self.add_hotspots(canvas, &Panel { area: Area { top: area.top, ..panel.area }, ..panel }, sweep);
        draw_axis_name(canvas, &panel, &sweep.axis, is_alone)
    }

    fn add_hotspots(&self, canvas: &mut Canvas, panel: &Panel, sweep: &Sweep) {
        let xs: Vec<f64> = sweep.points.iter().map(|point| panel.x_of(point.x)).collect();
        let stands_out = |row| self.view.changes(row).any(|(_, case)| changes::stands_out(case.verdict));
        let points = sweep.points.iter().enumerate();
        let picked = points.filter(|(_, point)| xs.len() <= MOST_HOTSPOTS || stands_out(point.row));
        for (at, point) in picked.take(MOST_HOTSPOTS) {
            let reach = |other: Option<&f64>| other.map_or(12.0, |x| ((x - xs[at]).abs() / 2.0).max(1.0));
            let (left, right) = (xs[at] - reach(xs[..at].last()), xs[at] + reach(xs.get(at + 1)));
            canvas.hotspot(Area { left, right, ..panel.area }, Detail::Row(point.row));
        }
    }
}

/// Names the horizontal axis, and returns where the cell ends. A name that fits `in_margin` saves a line.
fn draw_axis_name(canvas: &mut Canvas, panel: &Panel, name: &str, in_margin: bool) -> f64 {
    let (area, bottom) = (panel.area, panel.area.bottom + Panel::FOOT + 1.0);
    let name = NOTE.fit(name, area.width() - 25.0) + if panel.x.is_logarithmic() { " (log)" } else { "" };
    let first =
        panel.x.ticks.first().map_or(area.left, |tick| panel.x_of(tick.value) - TICK.width(&tick.text) / 2.0);
    if in_margin && LABEL.width(&name) + 5.0 < first.clamp(area.left - 6.0, area.left + 8.0) {
        canvas.text(&name, (0.0, area.bottom + 8.5), LABEL, Align::Left);
        return bottom;
    }
    canvas.text(&name, (area.centre().0, bottom + 4.0), NOTE, Align::Center);
    bottom + LINE - 2.0
}

fn value_axis(view: &GroupView, guides: &Guides, height: f64) -> Axis {
    let measured = view.range(0..view.group.rows.len());
    let (low, high) = extent(guides.levels().chain([measured.0, measured.1])).unwrap_or(measured);
    // A rate that only falls, as that of calls does with their size, has no rise to show.
    let rises =
        |rates: &Throughput| rates.peaks.is_empty() || rates.peaks.iter().any(|peak| peak.half_at.is_some());
    if view.throughput.is_some_and(rises) && guides.best_efficiency().is_none() {
        // A peak and its half are read off a linear scale, and need room for their labels.
        Axis::with_zero((low, high.max(measured.1 * 1.1)), view.unit(), height)
    } else if guides.best_efficiency().is_some() && low > 0.0 && high / low > 3.0 {
        // Perfect scaling is then a straight line.
        Axis::logarithmic((low, high), view.unit(), height)
    } else {
        Axis::values((low, high), view.unit(), height)
    }
}
