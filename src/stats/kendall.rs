//! Kendall's score, on which the Mann-Kendall test of a trend rests.

/// Its deviation for so many values that have no trend.
pub fn kendall_deviation(values: usize) -> f64 {
    let n = values as f64;
    (n * (n - 1.0) * (2.0 * n + 5.0) / 18.0).sqrt()
}
