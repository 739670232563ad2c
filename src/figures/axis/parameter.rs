//! Horizontal axes: a swept parameter, the steps of a log, the runs of a history.

use super::value::round_step;
use super::{Axis, Spacing, Tick, round_number};
use crate::display;
use crate::figures::drawing::theme::TICK;
use crate::model::{Group, Sweep, SweepPoint, binary_size};
use crate::stats::location::extent;

/// Up to this many points are labelled themselves, as the harness wrote them.
const FEW_POINTS: usize = 24;
/// The least room between labels, and at each end of the axis, in points.
const ROOM: f64 = 8.0;

impl Axis {
    /// The axis of one of a group's sweeps: logarithmic if that spreads its points more evenly.
    pub fn parameter(group: &Group, sweep: &Sweep, length: f64) -> Self {
        let xs: Vec<f64> = sweep.points.iter().map(|point| point.x).collect();
        let axis = Self::evenest(&xs).padded((ROOM * 1.5 / length).min(0.07));
        let own = |point: &SweepPoint| Tick { value: point.x, text: TICK.fit(&point.text, 70.0) };
        let is_plain = sweep.points.iter().all(|point| point.text.bytes().all(|byte| byte.is_ascii_digit()));
        let is_binary = axis.is_logarithmic() && sweep.is_binary();
        let widest = sweep.points.last().map_or(0.0, |point| TICK.width(&point.text));
        let is_cramped = widest > 20.0 && (widest + ROOM / 2.0) * xs.len() as f64 > length;
        let in_bytes = is_binary && group.counts_bytes(sweep);
        let ticks: Vec<Tick> = if is_binary && (in_bytes || is_cramped) {
            xs.iter().map(|&value| Tick { value, text: power_of_two(value, in_bytes) }).collect()
        } else if xs.len() <= FEW_POINTS || !is_plain && sweep.points[0].text.parse::<f64>().is_err() {
            sweep.points.iter().map(own).collect()
        } else {
            axis.round_ticks(length)
        };
        axis.with_spaced(ticks, length)
    }

    /// A linear axis of step numbers.
    pub fn steps(range: (f64, f64), length: f64) -> Self {
        let axis = Self::plain(range.0, range.1).padded(0.04);
        let ticks = axis.round_ticks(length).into_iter().filter(|tick| tick.value.fract() == 0.0).collect();
        axis.with_spaced(ticks, length)
    }

    /// An axis with a slot for each label, at 0, 1, 2 and so on. The last is always shown.
    pub fn slots<'a>(labels: impl Iterator<Item = &'a str>, length: f64) -> Self {
        let labels = TICK.fit_all(labels, (length / 2.4).min(80.0));
        let slot = length / labels.len().max(1) as f64;
        // Labels at the ends are pushed inwards by up to half their width.
        let stride = ((TICK.widest(&labels) * 1.5 + ROOM) / slot).ceil() as usize;
        let stride = match labels.len().saturating_sub(1) {
            _ if TICK.widest(&labels) + ROOM <= slot => 1,
            last if stride * 2 > last => last.max(1),
            _ => stride,
        };
        let axis = Self::plain(-0.5, labels.len() as f64 - 0.5);
        let shown = labels.into_iter().enumerate().rev().step_by(stride);
        Self { ticks: shown.map(|(at, text)| Tick { value: at as f64, text }).collect(), ..axis }
    }

    fn evenest(xs: &[f64]) -> Self {
        let range = extent(xs.iter().copied()).unwrap_or((0.0, 1.0));
        let linear = Self::new(Spacing::Linear, range);
        let Some(&least) = xs.iter().find(|&&x| x > 0.0).filter(|_| range.0 >= 0.0) else { return linear };
        let logarithmic = Self::new(Spacing::Log(if range.0 == 0.0 { least } else { 0.0 }), range);
        let unevenness = |axis: &Self| -> f64 {
            xs.windows(2).map(|pair| (axis.share(pair[1]) - axis.share(pair[0])).powi(2)).sum()
        };
        let is_wide = range.1 / least >= 4.0;
        if is_wide && unevenness(&logarithmic) < unevenness(&linear) { logarithmic } else { linear }
    }

    fn round_ticks(&self, length: f64) -> Vec<Tick> {
        let values = if self.is_logarithmic() {
            self.round_logarithms(45.0 / length)
        } else {
            let (low, high) = (self.ends.0 * 2.0, self.ends.1 * 2.0);
            let step = round_step(((high - low) * 32.0 / length).clamp(1e-307, 1e307));
            let first = (low / step).ceil();
            (0..20).map(|n| (first + f64::from(n)) * step).take_while(|&value| value <= high).collect()
        };
        values.into_iter().map(|value| Tick { value, text: round_number(value) }).collect()
    }

    /// Takes the ticks that have room. All get that of the widest, so that even points give even ticks.
    fn with_spaced(mut self, ticks: Vec<Tick>, length: f64) -> Self {
        let width = |tick: &Tick| TICK.width(&tick.text);
        let apart = |a: &Tick, b: &Tick| (self.share(b.value) - self.share(a.value)) * length;
        let all_fit = ticks.is_sorted_by(|a, b| apart(a, b) >= width(a).midpoint(width(b)) + ROOM / 2.0);
        let gap = if all_fit { 0.0 } else { ticks.iter().map(width).fold(0.0, f64::max) + ROOM / 2.0 };
        let mut spaced: Vec<Tick> = Vec::new();
        for tick in ticks.into_iter().rev() {
            if spaced.last().is_none_or(|next| apart(&tick, next) >= gap && tick.text != next.text) {
                spaced.push(tick);
            }
        }
        spaced.reverse();
        self.ticks = spaced;
        self
    }
}

/// `4 KiB` or `2¹²`.
fn power_of_two(value: f64, in_bytes: bool) -> String {
    match value {
        0.0 => "0".into(),
        _ if in_bytes => binary_size(value),
        _ => format!("2{}", display::superscript(value.log2() as usize)),
    }
}
