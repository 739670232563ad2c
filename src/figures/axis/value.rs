//! Axes of measured values and of counts.

use super::{Axis, Spacing, Tick, round_number};
use crate::display::{self, Scale};
use crate::stats::location::extent;

/// Beyond this ratio of the largest value to the smallest, a linear axis hides the small ones.
const LOGARITHMIC_RATIO: f64 = 12.0;
/// The least distance between ticks, in points.
const TICK_GAP: f64 = 17.0;

impl Axis {
    /// An axis of `length` points for values in a range: from zero, or logarithmic if the range is wide.
    pub fn values((low, high): (f64, f64), unit: &str, length: f64) -> Self {
        if low > 0.0 && high / low > LOGARITHMIC_RATIO {
            Self::logarithmic((low, high), unit, length)
        } else {
            Self::with_zero((low, high), unit, length)
        }
    }

    /// A linear axis that includes zero.
    pub fn with_zero((low, high): (f64, f64), unit: &str, length: f64) -> Self {
        let range = if low == 0.0 && high == 0.0 { (0.0, 1.0) } else { (low.min(0.0), high.max(0.0)) };
        Self::linear(range, unit, length)
    }

    /// An axis that spans little more than the range, to show how values move.
    pub fn close_up((low, high): (f64, f64), unit: &str, length: f64) -> Self {
        let least_margin = low.abs().max(high.abs()) * 0.005;
        if low == high && least_margin < f64::MIN_POSITIVE || low > 0.0 && high / low > LOGARITHMIC_RATIO {
            Self::values((low, high), unit, length)
        } else if high - low < least_margin {
            let range = ((low - least_margin).max(f64::MIN), (high + least_margin).min(f64::MAX));
            Self::linear(range, unit, length)
        } else {
            Self::linear((low, high), unit, length)
        }
    }

    /// A logarithmic axis for a range of positive values.
    pub fn logarithmic(range: (f64, f64), unit: &str, length: f64) -> Self {
        let axis = Self::new(Spacing::Log(0.0), range).padded(0.06);
        let tick = |value| Tick { value, text: label(value, &Scale::fitting(value, unit)) };
        Self { ticks: axis.round_logarithms(TICK_GAP * 0.8 / length).into_iter().map(tick).collect(), ..axis }
    }

    /// An axis of counts up to `most`. By their square roots, a few cases show beside thousands.
    pub fn counts(most: usize, by_root: bool, length: f64) -> Self {
        let top = most.max(1) as f64;
        let axis = Self::new(if by_root { Spacing::Root } else { Spacing::Linear }, (0.0, top));
        let mut values = vec![0.0];
        if by_root {
            let round = (0..=most.max(1).ilog10() as i32)
                .flat_map(|power| [1.0, 2.0, 5.0].map(|m| m * 10_f64.powi(power)));
            for value in round.filter(|&value| value <= top).rev() {
                let is_clear =
                    |&other: &f64| (axis.share(value) - axis.share(other)).abs() * length >= TICK_GAP * 0.7;
                values.extend(values.iter().all(is_clear).then_some(value));
            }
        } else {
            let step = round_step(top * TICK_GAP / length).max(1.0);
            values.extend((1..=(top / step) as usize).map(|multiple| multiple as f64 * step));
        }
        let tick = |value| Tick { value, text: display::count(value as usize) };
        Self { ticks: values.into_iter().map(tick).collect(), ..axis }
    }

    /// Reaches to a tick at each end, so that grid lines frame the data, unless that wastes much room.
    fn linear((low, high): (f64, f64), unit: &str, length: f64) -> Self {
        let intervals = (length / TICK_GAP * 1.15).clamp(2.0, 5.0);
        let step = round_step((high / intervals - low / intervals).max(1e-307));
        let (first, last) = ((low / step + 1e-9).floor(), (high / step - 1e-9).ceil());
        let is_wasteful = last - first > 2.0 && last - high / step > (last - first) * 0.2;
        let multiples = first as i64..=last as i64 - i64::from(is_wasteful);
        let values: Vec<f64> = multiples.map(|n| n as f64 * step).filter(|value| value.is_finite()).collect();
        let (low, high) = extent(values.iter().copied().chain([low, high])).unwrap_or((0.0, 1.0));
        let scale = Scale::fitting(low.abs().max(high.abs()), unit);
        let ticks = values.into_iter().map(|value| Tick { value, text: label(value, &scale) }).collect();
        Self { ticks, ..Self::plain(low, high) }
    }

    /// The densest series of round values on a logarithmic axis that are a share of `gap` apart.
    pub(super) fn round_logarithms(&self, gap: f64) -> Vec<f64> {
        let (low, high) = (self.ends.0 / std::f64::consts::LN_10, self.ends.1 / std::f64::consts::LN_10);
        let gap = gap * (high - low);
        let (mantissas, stride): (&[f64], i32) = match gap {
            ..0.125 => (&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0], 1),
            ..0.31 => (&[1.0, 2.0, 5.0], 1),
            ..0.5 => (&[1.0, 3.0], 1),
            ..1.3 => (&[1.0], 1),
            // Thousands follow the units' prefixes.
            ..6.0 => (&[1.0], if gap <= 2.0 { 2 } else { 3 * (gap / 3.0).ceil() as i32 }),
            _ => (&[1.0], round_step(gap) as i32),
        };
        let powers =
            (low.floor().max(-307.0) as i32..=high.ceil() as i32).filter(|power| power % stride == 0);
        (powers.flat_map(|power| mantissas.iter().map(move |mantissa| mantissa * 10_f64.powi(power))))
            .filter(|&value| value.is_finite() && self.contains(value))
            .collect()
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `step`.
pub(super) fn round_step(step: f64) -> f64 {
    let power = 10_f64.powf(step.log10().floor());
    let mut round = [1.0, 2.0, 5.0, 10.0].into_iter().map(|mantissa| mantissa * power);
    round.find(|&round| round >= step * (1.0 - 1e-9) && round.is_finite()).unwrap_or(power)
}

fn label(value: f64, scale: &Scale) -> String {
    let number = round_number(value / scale.factor);
    match &*scale.symbol {
        _ if value == 0.0 => number,
        "%" => format!("{number}%"),
        // An unknown unit can be of any length, and the heading names it.
        symbol if symbol.is_empty() || symbol.chars().count() > 14 => number,
        symbol => format!("{number} {symbol}"),
    }
}
