//! Summaries of series that have gaps and outliers. A gap is a NaN, which arithmetic carries along.

use crate::stats::change_points::MEDIAN_TO_DEVIATION;
use crate::stats::location::median;
use crate::stats::student::t_critical;

/// No measurement is taken to be steadier than this, as a fraction: a coarse timer only looks so.
pub const LEAST_DEVIATION: f64 = 1e-4;

/// A move of this many deviations stands out from a calm run's noise.
pub const LOUD: f64 = 3.0;

/// An error of this many deviations is left out of a case's level and deviation.
pub const OUTLIER: f64 = 4.0;

/// The values that are no gaps.
pub fn present(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    values.into_iter().filter(|value| value.is_finite()).collect()
}

/// The median, or a gap if there are only gaps.
pub fn middle(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = present(values);
    if values.is_empty() { f64::NAN } else { median(&values) }
}

/// The deviation of errors about zero, from their median size.
pub fn rough_deviation(errors: impl IntoIterator<Item = f64>) -> f64 {
    (MEDIAN_TO_DEVIATION * middle(errors.into_iter().map(f64::abs))).max(LEAST_DEVIATION)
}

/// How far one of these errors may go before it is an outlier. It is further where they
/// are few, since their median is then often far too small.
pub fn reach(errors: &[f64], typical: f64) -> f64 {
    let deviations = t_critical(0.005, (errors.len() / 2).max(1) as f64).max(OUTLIER);
    (deviations * rough_deviation(errors.iter().copied())).max(OUTLIER * typical)
}

/// The sum of the squares of the errors that are no outliers, and their number.
pub fn calm_squares(errors: &[f64], reach: f64) -> (f64, usize) {
    let calm = errors.iter().filter(|error| error.abs() <= reach);
    calm.fold((0.0, 0), |(sum, count), error| (sum + error * error, count + 1))
}
