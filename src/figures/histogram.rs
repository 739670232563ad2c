//! The histogram of a comparison's changes in the leading metric, with the proven ones set apart.

use super::axis::{Axis, Panel, Wording};
use super::drawing::theme::{self, AXIS, LINE, TICK};
use super::drawing::{Align, Area, Canvas, Colour, Entry, Layer, Palette, Swatch};
use super::{Detail, Figure, Subject, changes};
use crate::display;
use crate::model::{Counts, Finding, Findings, Verdict};
use crate::stats::location::{extent, sorted};

/// Bins on each side of the one at no change.
const SIDE: usize = 36;
const HEIGHT: f64 = 74.0;
/// From the bottom of a bar up. What is proven stands on the axis, where it is easiest to read.
const STACK: [Verdict; 5] =
    [Verdict::Regressed, Verdict::Improved, Verdict::Suspect, Verdict::Unchanged, Verdict::Inconclusive];

/// Nothing if no judged case has a speedup.
pub fn draw(findings: &Findings, at: usize, palette: &Palette) -> Option<Figure> {
    let metric = &findings.metric;
    let is_counted = |case: &&Finding| case.metric == *metric && STACK.contains(&case.verdict);
    let cases = findings.comparisons[at].cases.iter().filter(is_counted);
    let changes: Vec<_> = cases.filter_map(|case| Some((case.speedup?, case.verdict))).collect();
    let bins = Bins::new(&changes, changes::threshold(findings))?;
    let counts: Counts = changes.iter().map(|&(_, verdict)| verdict).collect();

    let mut canvas = Canvas::new(palette);
    let by_root = bins.hides_findings();
    let top =
        canvas.heading(0.0, "Benchmarks", if by_root { "square-root scale" } else { "" }, &legend(&counts))
            + 6.0;
    let y = Axis::counts(bins.tallest(), by_root, HEIGHT);
    let area = Panel::wide_area(&y, top, HEIGHT);
    let words = Wording::Full(changes::words(findings));
    let x = Axis::changes((bins.edge(0), bins.edge(2 * SIDE + 1)), area.width(), words, 47.0);
    let panel = Panel { area, x: &x, y: &y };
    panel.draw_axes(&mut canvas);
    for (bin, counts) in bins.counts.iter().enumerate().filter(|(_, counts)| counts.total() > 0) {
        let (low, high) = bins.span(bin);
        let column = panel.column(bins.edge(bin), bins.edge(bin + 1));
        draw_stack(&mut canvas, &panel, column, counts);
        let range = display::change_range(low, high, metric, findings.unit(metric));
        canvas.hotspot(column, Detail::Text(format!("{range}\n{}", tally(counts))));
    }
    for (bin, extreme) in bins.outliers() {
        let text = format!("up to {}", changes::text(findings, extreme));
        let x = panel.x_of(bins.edge(bin)).midpoint(panel.x_of(bins.edge(bin + 1)));
        let foot = panel.y_of(bins.counts[bin].total() as f64) - 2.5;
        let head = foot.min(area.top + LINE).max(area.top + 2.5);
        canvas.line([(x, foot.max(head)), (x, head)], AXIS);
        let (x, align) = if bin == 0 { (x - 2.0, Align::Left) } else { (x + 2.0, Align::Right) };
        canvas.text(&text, (x, head - 4.5), TICK, align);
    }

    let title = title(findings, changes.len(), bins.extremes);
    let alt = format!("Histogram of the changes in {metric}: {}. {title}.", tally(&counts));
    Some(canvas.finish(area.bottom + Panel::FOOT + 1.0, Subject::Histogram { comparison: at }, title, alt))
}

/// Equal bins of the speedups' logarithms. The outermost also hold whatever lies beyond them.
struct Bins {
    width: f64,
    counts: Vec<Counts>,
    /// The worst and the best speedup.
    extremes: (f64, f64),
}

impl Bins {
    fn new(changes: &[(f64, Verdict)], threshold: f64) -> Option<Self> {
        let extremes = extent(changes.iter().map(|(speedup, _)| *speedup))?;
        let sizes = changes.iter().map(|(speedup, _)| speedup.ln().abs().min(600.0));
        let moved = sorted(&Vec::from_iter(sizes.filter(|&size| size > threshold.ln())));
        let size = |percentile: usize| {
            moved.get(moved.len().saturating_sub(1) * percentile / 100).map_or(0.0, |size| *size)
        };
        // A few huge changes must not squash the rest into one bar.
        let limit = (size(90) * 5.0).min(size(50) * 15.0);
        let usual = moved.iter().copied().rfind(|&size| size <= limit).unwrap_or(0.0);
        let reach = size(100).min(usual * 1.25);
        let reach = reach.max(threshold.ln() * 2.6).max(0.02);
        let width = reach / SIDE as f64;
        let mut verdicts = vec![Vec::new(); 2 * SIDE + 1];
        for &(speedup, verdict) in changes {
            verdicts[((speedup.ln() / width).round() + SIDE as f64).clamp(0.0, 2.0 * SIDE as f64) as usize]
                .push(verdict);
        }
        Some(Self { width, counts: verdicts.into_iter().map(Counts::from_iter).collect(), extremes })
    }

    /// The speedup at which a bin begins.
    fn edge(&self, bin: usize) -> f64 {
        ((bin as f64 - SIDE as f64 - 0.5) * self.width).exp()
    }

    /// The speedups that a bin holds.
    fn span(&self, bin: usize) -> (f64, f64) {
        let (low, high) = (self.edge(bin), self.edge(bin + 1));
        match bin {
            0 => (low.min(self.extremes.0), high),
            _ if bin == 2 * SIDE => (low, high.max(self.extremes.1)),
            _ => (low, high),
        }
    }

    /// The outer bins that hold more than their own span, each with its furthest speedup.
    fn outliers(&self) -> impl Iterator<Item = (usize, f64)> {
        let (worst, best) = self.extremes;
        let low = (worst < self.edge(0)).then_some((0, worst));
        low.into_iter().chain((best > self.edge(2 * SIDE + 1)).then_some((2 * SIDE, best)))
    }

    fn tallest(&self) -> usize {
        self.counts.iter().map(Counts::total).max().unwrap_or(0)
    }

    /// Whether a linear scale would leave the smallest bar of findings a mere line.
    fn hides_findings(&self) -> bool {
        let findings =
            self.counts.iter().map(|counts| STACK[..3].iter().map(|&v| counts.of(v)).sum::<usize>());
        findings.filter(|&count| count > 0).min().is_some_and(|least| self.tallest() > least * 60)
    }
}

fn colour(verdict: Verdict) -> Colour {
    if verdict == Verdict::Inconclusive { Colour::Inconclusive } else { theme::verdict_colour(verdict) }
}

fn present(counts: &Counts) -> impl Iterator<Item = Verdict> {
    STACK.into_iter().filter(|&verdict| counts.of(verdict) > 0)
}

fn tally(counts: &Counts) -> String {
    let counted = |verdict: Verdict| format!("{} {}", display::count(counts.of(verdict)), verdict.label());
    Vec::from_iter(present(counts).map(counted)).join(", ")
}

fn legend(counts: &Counts) -> Vec<Entry> {
    present(counts).map(|verdict| Entry::new(Swatch::Block(colour(verdict)), verdict.label())).collect()
}

fn draw_stack(canvas: &mut Canvas, panel: &Panel, column: Area, counts: &Counts) {
    const THINNEST: f64 = 1.2;
    let (mut below, mut bottom) = (0, column.bottom);
    for verdict in present(counts) {
        below += counts.of(verdict);
        let top = panel.y_of(below as f64).min(bottom - THINNEST);
        let bar = Area { left: column.left + 0.4, right: column.right - 0.4, top, bottom };
        canvas.rectangle(bar, colour(verdict), Layer::Bar);
        bottom = top;
    }
}

fn title(findings: &Findings, cases: usize, (low, high): (f64, f64)) -> String {
    let cases = display::counted(cases, if findings.matrix.is_some() { "result" } else { "benchmark" });
    let [worst, best] = [low, high].map(|speedup| changes::text(findings, speedup));
    match (low, high) {
        (1.0, 1.0) => format!("No difference in {} in {cases}", findings.metric),
        _ if worst == best => format!("{cases} measured {worst}"),
        _ => format!("The {cases} range from {worst} to {best}"),
    }
}
