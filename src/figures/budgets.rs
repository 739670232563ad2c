//! Each measured value as a bar, on a scale that puts every limit on one line.

use super::axis::{Axis, Panel};
use super::drawing::theme::{self, LABEL, LINE, NOTE, PAPER, TICK, WASH};
use super::drawing::{Align, Area, Canvas, Colour, Entry, Layer, Mark, Palette, Pen, Shape, Swatch};
use super::{Detail, Figure, Subject, with_omitted};
use crate::display;
use crate::model::{Bound, BudgetFinding, BudgetVerdict, Findings};
use crate::words::budget;

const MOST_BARS: usize = 12;
const ROW: f64 = 15.0;
/// The longest bar, in limits. One value far beyond its limit must not flatten the others.
const LONGEST: f64 = 2.0;
const BASELINE: Mark = Mark { shape: Shape::Ring, colour: Colour::Muted, radius: 2.4, layer: Layer::Mark };

/// Nothing if no budget has a value and a positive limit.
pub fn draw(findings: &Findings, palette: &Palette) -> Option<Figure> {
    let all = findings.budgets.iter().filter(|it| it.limit > 0.0 && it.value.is_some());
    let shown = Vec::from_iter(all.take(MOST_BARS));
    shown.first()?;
    let names = Vec::from_iter(shown.iter().map(|it| budget::name(it, findings)));
    let labels = LABEL.fit_all(names.iter().map(String::as_str), 160.0);
    let texts = Vec::from_iter(shown.iter().map(|it| value_and_limit(it)));
    let ends = shown.iter().flat_map(|it| [it.value, it.high, it.baseline].map(|end| Some(end? / it.limit)));
    let longest = ends.flatten().filter(|end| end.is_finite()).fold(1.15, f64::max);
    let x = Axis::plain(0.0, (longest * 1.04).min(LONGEST));

    let mut canvas = Canvas::new(palette);
    let mut legend = vec![Entry::new(Swatch::Block(beyond_colour(&canvas)), "outside the budget")];
    legend.extend(
        shown.iter().any(|it| it.baseline.is_some()).then(|| Entry::new(Swatch::Mark(BASELINE), "baseline")),
    );
    let has_intervals = shown.iter().any(|it| it.low < it.high);
    let note =
        if has_intervals { "as a share of its limit, with its interval" } else { "as a share of its limit" };
    let top = canvas.heading(0.0, "Measured value", note, &legend) + 3.0;
    let right = Figure::WIDTH - LABEL.strong(Colour::Ink).widest(&texts) - 8.0;
    let area = Area { left: LABEL.widest(&labels) + 8.0, top, right, bottom: top + ROW * shown.len() as f64 };
    let panel = Panel::horizontal(area, &x);
    for (at, it) in shown.iter().enumerate() {
        let y = top + ROW * (at as f64 + 0.5);
        canvas.text(&labels[at], (area.left - 6.0, y), LABEL, Align::Right);
        let font =
            if it.verdict == BudgetVerdict::Within { NOTE } else { theme::verdict_font(it.verdict.tone()) };
        canvas.text(&texts[at], (area.right + 7.0, y), font, Align::Left);
        draw_bar(&mut canvas, &panel, y, it);
        let row = Area { top: y - ROW / 2.0, bottom: y + ROW / 2.0, ..area };
        canvas.hotspot(row, Detail::Text(budget::line(it, findings)));
    }
    canvas.line(panel.upright(1.0), Pen { layer: Layer::Finding, ..Pen::new(Colour::Ink, 0.9) });
    for share in [0.0, 0.5, 1.0, 1.5].into_iter().filter(|&share| x.contains(share)) {
        let (text, font) = if share == 1.0 {
            ("limit".into(), TICK.strong(Colour::Ink))
        } else {
            (display::percent(share), TICK)
        };
        canvas.text(&text, (panel.x_of(share), area.bottom + 7.0), font, Align::Center);
    }
    let title = with_omitted(title(findings), findings.budgets.len() - shown.len(), "budget");
    let alt = format!("Bars of the measured values as shares of their limits. {title}.");
    Some(canvas.finish(area.bottom + LINE + 2.0, Subject::Budgets, title, alt))
}

/// Behind the values that a budget does not allow.
pub fn beyond_colour(canvas: &Canvas) -> Colour {
    canvas.blend(Colour::Regressed, PAPER, 0.9)
}

/// How many have the gravest verdict.
fn title(findings: &Findings) -> String {
    let (all, gravest) = (findings.budgets.len(), findings.budgets[0].verdict);
    let alike = findings.budgets.partition_point(|it| it.verdict == gravest);
    let which = if all == 1 { "the budget".into() } else { display::share_of(alike, all, "budget") };
    format!("{} {} {}", display::capitalised(&which), if alike == 1 { "is" } else { "are" }, gravest.label())
}

fn value_and_limit(it: &BudgetFinding) -> String {
    let value = it.value.map(|value| it.value_text(value)).unwrap_or_default();
    LABEL.fit(
        &format!("{value}, {} {}", if it.bound == Bound::Max { "limit" } else { "minimum" }, it.limit_text()),
        170.0,
    )
}

fn draw_bar(canvas: &mut Canvas, panel: &Panel, y: f64, it: &BudgetFinding) {
    let strip = |from: f64, to: f64, height: f64| Area {
        top: y - height / 2.0,
        bottom: y + height / 2.0,
        ..panel.column(from, to)
    };
    let (below, above) = (strip(0.0, 1.0, ROW - 2.0), strip(1.0, LONGEST, ROW - 2.0));
    let (allowed, beyond) = if it.bound == Bound::Max { (below, above) } else { (above, below) };
    canvas.rectangle(allowed, WASH, Layer::Backdrop);
    canvas.rectangle(beyond, beyond_colour(canvas), Layer::Backdrop);
    let colour = match it.verdict {
        BudgetVerdict::Within => canvas.blend(Colour::Unchanged, PAPER, 0.25),
        verdict => theme::verdict_colour(verdict.tone()),
    };
    let share = it.value.unwrap_or(0.0) / it.limit;
    canvas.rectangle(strip(0.0, share, 7.0), colour, Layer::Bar);
    if !panel.x.contains(share) && share > 0.0 {
        let edge = panel.area.right;
        canvas.polygon([(edge, y - 3.5), (edge + 4.0, y), (edge, y + 3.5)], colour, Layer::Bar);
    }
    if let Some((low, high)) = it.low.zip(it.high).filter(|(low, high)| low < high) {
        canvas.line([low, high].map(|end| (panel.x_of(end / it.limit), y)), Pen::new(Colour::Ink, 0.7));
    }
    if let Some(baseline) = it.baseline.filter(|baseline| panel.x.contains(baseline / it.limit)) {
        canvas.mark((panel.x_of(baseline / it.limit), y), BASELINE);
    }
}
