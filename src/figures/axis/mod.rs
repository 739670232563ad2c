//! Scales with their ticks, and the panels that they span. No range of finite numbers can upset them.
//! Plotters' own axes hang or misplace points on ranges that real results have.

mod change;
mod panel;
mod parameter;
mod value;

pub use change::{Wording, change_size};
pub use panel::Panel;

use super::drawing::theme::TICK;
use crate::display;

/// A labelled place on an axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    pub value: f64,
    pub text: String,
}

/// How values are spread along an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Spacing {
    Linear,
    Root,
    /// Of the value plus a shift, which gives a zero a place.
    Log(f64),
}

impl Spacing {
    fn apply(self, value: f64) -> f64 {
        match self {
            // Halved, so that the distance between any two finite values is finite.
            Self::Linear => value / 2.0,
            Self::Root => value.max(0.0).sqrt(),
            Self::Log(shift) => (value + shift).clamp(f64::from_bits(1), f64::MAX).ln(),
        }
    }
}

/// A scale with its ticks.
#[derive(Clone, Debug)]
pub struct Axis {
    spacing: Spacing,
    /// After the spacing is applied.
    ends: (f64, f64),
    pub ticks: Vec<Tick>,
}

impl Axis {
    fn new(spacing: Spacing, (low, high): (f64, f64)) -> Self {
        Self { spacing, ends: (spacing.apply(low), spacing.apply(high)), ticks: Vec::new() }
    }

    /// A linear axis without ticks.
    pub fn plain(low: f64, high: f64) -> Self {
        Self::new(Spacing::Linear, (low, high))
    }

    /// Adds a share of the length at each end.
    fn padded(self, share: f64) -> Self {
        let margin = (self.ends.1 - self.ends.0) * share;
        Self { ends: (self.ends.0 - margin, self.ends.1 + margin), ..self }
    }

    fn unclamped_share(&self, value: f64) -> f64 {
        let share = (self.spacing.apply(value) - self.ends.0) / (self.ends.1 - self.ends.0);
        if share.is_nan() { 0.5 } else { share }
    }

    /// How far along the axis a value lies, from 0 to 1. One beyond an end is put on it.
    pub fn share(&self, value: f64) -> f64 {
        self.unclamped_share(value).clamp(0.0, 1.0)
    }

    pub fn contains(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.unclamped_share(value))
    }

    pub fn is_logarithmic(&self) -> bool {
        matches!(self.spacing, Spacing::Log(_))
    }

    /// The room that the labels take to the left of a panel.
    pub fn margin(&self) -> f64 {
        TICK.widest(self.ticks.iter().map(|tick| &tick.text)) + panel::LABEL_GAP + 1.0
    }
}

/// A round number without trailing zeros.
fn round_number(value: f64) -> String {
    let text = display::significant(value, 7);
    let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let digits =
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits };
    match digits.parse() {
        Ok(whole @ 1000..) => display::count(whole),
        _ => format!("{digits}{exponent}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|tick| &*tick.text).collect()
    }

    #[test]
    fn values_have_round_ticks_with_units() {
        assert_eq!(texts(&Axis::values((1.1e-4, 2.8e-4), "s", 90.0)), ["0", "100 µs", "200 µs", "300 µs"]);
        assert_eq!(texts(&Axis::values((8e-7, 2e-3), "s", 90.0)), ["1 µs", "10 µs", "100 µs", "1 ms"]);
    }

    #[test]
    fn equal_gains_and_losses_are_equally_far_from_no_change() {
        let axis = Axis::changes((0.45, 2.2), 60.0, Wording::Full(("faster", "slower")), 14.0);
        assert_eq!(texts(&axis)[0], "2× slower");
        assert!((axis.share(2.0) + axis.share(0.5) - 2.0 * axis.share(1.0)).abs() < 1e-12);
    }

    #[test]
    fn any_finite_range_gives_a_few_distinct_ticks() {
        let sizes = [0.0, 5e-324, 1e-300, 1e-20, 1.0, 1.0 + 4e-16, 2.0, 1e15, 1e15 + 1.0, 1e300, f64::MAX];
        let values: Vec<f64> = sizes.iter().flat_map(|&size| [size, -size]).collect();
        for range in values.iter().flat_map(|&a| values.iter().map(move |&b| (a.min(b), a.max(b)))) {
            let changes = Axis::changes(range, 60.0, Wording::Bare, 11.0);
            for axis in [Axis::values(range, "s", 90.0), Axis::close_up(range, "s", 90.0), changes] {
                let mut labels = texts(&axis);
                labels.dedup();
                assert!((1..=9).contains(&labels.len()), "{range:?}: {labels:?}");
                assert_eq!(labels.len(), axis.ticks.len(), "{range:?}");
                assert!(axis.share(range.0) <= axis.share(range.1), "{range:?}");
            }
        }
    }
}
