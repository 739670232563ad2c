//! Summaries of values that have gaps. A gap is a NaN, which arithmetic carries along.

use crate::stats::location::median_in_place;

/// Turns the median size of normal errors into their deviation.
const MEDIAN_TO_DEVIATION: f64 = 1.4826;

/// The values that are no gaps.
pub fn present(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    // A filter would hide how much room is needed.
    let mut values = Vec::from_iter(values);
    values.retain(|value| value.is_finite());
    values
}

/// The median, or a gap if there are only gaps.
pub fn middle(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = present(values);
    if values.is_empty() { f64::NAN } else { median_in_place(&mut values) }
}

/// The deviation of errors about zero, from their median size.
pub fn robust_deviation(errors: impl IntoIterator<Item = f64>) -> f64 {
    MEDIAN_TO_DEVIATION * middle(errors.into_iter().map(f64::abs))
}

/// The largest `count` values, the largest first.
pub fn largest(values: impl IntoIterator<Item = f64>, count: usize) -> Vec<f64> {
    let mut values = present(values);
    if values.len() > count {
        values.select_nth_unstable_by(count, |a, b| b.total_cmp(a));
        values.truncate(count);
    }
    values.sort_unstable_by(|a, b| b.total_cmp(a));
    values
}

/// The part of a move that another one shares: the smaller, or zero if they go opposite ways.
pub fn shared(one: f64, other: f64) -> f64 {
    match one * other {
        product if product > 0.0 => one.abs().min(other.abs()).copysign(one),
        product if product.is_nan() => f64::NAN,
        _ => 0.0,
    }
}
