//! The axis of speedups: logarithmic, so that 2× slower is as far from no change as 2× faster.

use super::value::round_step;
use super::{Axis, Spacing, Tick, round_number};

/// How ticks are labelled.
#[derive(Clone, Copy, Debug)]
pub enum Wording {
    /// With the words for a gain and a loss: `2× slower`.
    Full((&'static str, &'static str)),
    /// `2×`, where something else gives the direction.
    Bare,
}

impl Axis {
    /// A horizontal axis for a column of a table, with room on each side for the word of its direction.
    pub fn change_column((low, high): (f64, f64), length: f64) -> Self {
        const LEAST_SIDE: f64 = 20.0;
        let share = LEAST_SIDE / (length - LEAST_SIDE).max(LEAST_SIDE);
        Self::changes((low.min(high.powf(-share)), high.max(low.powf(-share))), length, Wording::Bare, 22.0)
    }

    /// An axis of `length` points for a range of speedups, with ticks at least `gap` apart.
    pub fn changes((low, high): (f64, f64), length: f64, wording: Wording, gap: f64) -> Self {
        let range = (low.clamp(1e-300, 1.0 / 1.005), high.clamp(1.005, 1e300));
        let axis = Self::new(Spacing::Log(0.0), range).padded(4.0 / length);
        let reach = axis.ends.1.max(-axis.ends.0);
        let factors = round_factors(reach, gap / length * (axis.ends.1 - axis.ends.0));
        // A label at the very end would crowd what stands beyond it.
        let is_inside = |value| (2.5..=length - 2.5).contains(&(axis.share(value) * length));
        let losses = factors.iter().rev().map(|factor| factor.recip());
        let values = losses.chain([1.0]).chain(factors.iter().copied()).filter(|&value| is_inside(value));
        Self { ticks: values.map(|value| Tick { value, text: label(value, wording) }).collect(), ..axis }
    }
}

/// A round factor above 1, as in `1.2×`.
pub fn change_size(factor: f64) -> String {
    format!("{}×", round_number(factor))
}

fn label(speedup: f64, wording: Wording) -> String {
    let size = change_size(speedup.max(speedup.recip()));
    match wording {
        Wording::Bare => size,
        Wording::Full(_) if speedup == 1.0 => "no change".into(),
        Wording::Full((gain, loss)) => format!("{size} {}", if speedup > 1.0 { gain } else { loss }),
    }
}

/// The densest series of round factors whose logarithms are within `reach` and `gap` apart.
fn round_factors(reach: f64, gap: f64) -> Vec<f64> {
    const PERCENTS: [f64; 9] = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 25.0];
    const FACTORS: [&[f64]; 6] = [
        &[1.2, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0],
        &[1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0],
        &[1.5, 3.0, 5.0, 10.0, 20.0, 50.0],
        &[2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0],
        &[3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0],
        &[5.0, 25.0, 125.0],
    ];
    let percents =
        PERCENTS.map(|step| (1..=6).map(|n| 1.0 + f64::from(n) * step / 100.0).collect::<Vec<_>>());
    let spans = |series: &Vec<f64>| series[series.len() - 1].ln() > reach;
    let within =
        |series: Vec<f64>| series.into_iter().filter(|factor| factor.ln() <= reach).collect::<Vec<_>>();
    let is_loose = |series: &Vec<f64>| {
        series.iter().zip([1.0].iter().chain(series)).all(|(factor, before)| (factor / before).ln() >= gap)
    };
    let series = percents.into_iter().chain(FACTORS.map(<[f64]>::to_vec));
    series.filter(spans).map(within).find(is_loose).unwrap_or_else(|| {
        // Large powers have long labels.
        let stride =
            round_step(gap / std::f64::consts::LN_10 * if reach > 9.0 { 1.5 } else { 1.0 }).max(1.0) as usize;
        within((stride..=300).step_by(stride).map(|power| 10_f64.powi(power as i32)).collect())
    })
}
