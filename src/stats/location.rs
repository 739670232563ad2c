//! Where a set of values lies. Every function here needs at least one value.

/// A copy in rising order.
pub fn sorted(values: &[f64]) -> Vec<f64> {
    // In the order of `total_cmp`, which would make these keys anew for each comparison.
    let flip = |bits: i64| bits ^ ((bits >> 63).cast_unsigned() >> 1).cast_signed();
    let mut keys = Vec::from_iter(values.iter().map(|value| flip(value.to_bits().cast_signed())));
    keys.sort_unstable();
    keys.into_iter().map(|key| f64::from_bits(flip(key).cast_unsigned())).collect()
}

/// The least and the greatest of the finite values.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| (value, value)).reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
}

/// The median of values in any order, in linear time.
pub fn median(values: &[f64]) -> f64 {
    // Most are short, and are copied to the stack.
    let (mut short, mut long) = ([0.0; 32], Vec::new());
    let copy = short.get_mut(..values.len()).unwrap_or_else(|| {
        long.resize(values.len(), 0.0);
        &mut long
    });
    copy.copy_from_slice(values);
    median_in_place(copy)
}

/// The same, where the values may be reordered.
pub fn median_in_place(values: &mut [f64]) -> f64 {
    let count = values.len();
    let (below, &mut upper, _) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
    let lower = below.iter().copied().max_by(f64::total_cmp).filter(|_| count.is_multiple_of(2));
    lower.map_or(upper, |lower| lower.midpoint(upper))
}

/// The median of values in rising order.
pub fn median_of_sorted(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

/// The arithmetic mean. Summing distances from the first value keeps a constant exactly as it is.
pub fn mean(values: &[f64]) -> f64 {
    let (first, n) = (values[0], values.len() as f64);
    first + values.iter().map(|value| value / n - first / n).sum::<f64>()
}

/// The geometric mean of positive values.
pub fn geometric_mean(values: &[f64]) -> f64 {
    if values.iter().all(|&value| value == values[0]) { values[0] } else { mean(&logarithms(values)).exp() }
}

/// Whether `a` is above `b` by more than converting a unit can round, so that 1013 ns ties 1.013 µs.
pub fn exceeds(a: f64, b: f64) -> bool {
    a - b > 1e-14 * b.abs()
}

/// The natural logarithm of each value.
pub fn logarithms(values: &[f64]) -> Vec<f64> {
    values.iter().map(|value| value.ln()).collect()
}

/// A mean with what a t-test needs to know of its values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    pub n: usize,
    pub value: f64,
    /// Divides by n − 1; zero for one value.
    pub deviation: f64,
}

impl Mean {
    pub fn of(values: &[f64]) -> Self {
        let (n, value) = (values.len(), mean(values));
        // Squares of 1e300 overflow and those of 1e-300 vanish, unless they are scaled first.
        let scale = values.iter().map(|each| (each - value).abs()).fold(0.0, f64::max);
        if scale == 0.0 {
            return Self { n, value, deviation: 0.0 };
        }
        let squares: f64 = values.iter().map(|each| ((each - value) / scale).powi(2)).sum();
        Self { n, value, deviation: scale * (squares / (n - 1) as f64).sqrt() }
    }

    /// The standard error.
    pub fn error(&self) -> f64 {
        self.deviation / (self.n as f64).sqrt()
    }

    /// The degrees of freedom of the deviation.
    pub fn freedom(&self) -> f64 {
        self.n as f64 - 1.0
    }

    /// The logarithm of the mean's size, with the deviation that the delta method gives it.
    pub fn logarithm(&self) -> Self {
        Self { n: self.n, value: self.value.abs().ln(), deviation: self.deviation / self.value.abs() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medians_of_odd_and_even_counts() {
        assert_eq!(median(&[9.0, 1.0, 4.0]), 4.0);
        assert_eq!(median(&[9.0, 1.0, 4.0, 2.0]), 3.0);
        assert_eq!(median_of_sorted(&[1.0, 2.0, 4.0, 9.0]), 3.0);
    }

    #[test]
    fn negative_values_sort_below_the_others() {
        assert_eq!(sorted(&[2.0, -1.0, 0.0, -1e300, 1e-300, -3.0]), [-1e300, -3.0, -1.0, 0.0, 1e-300, 2.0]);
    }

    #[test]
    fn a_constant_has_no_deviation() {
        assert_eq!(Mean::of(&[0.1; 7]), Mean { n: 7, value: 0.1, deviation: 0.0 });
    }

    #[test]
    fn extreme_values_keep_their_deviation() {
        for scale in [1e-300, 1e300] {
            let deviation = Mean::of(&[scale, 2.0 * scale, 3.0 * scale]).deviation;
            assert!((deviation / scale - 1.0).abs() < 1e-12, "{deviation}");
        }
    }
}
