//! Histograms with linear or logarithmic bins.

use crate::stats::moments::by_chunks;

/// Equal bins over a range. Counts over the same bins merge by addition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bins {
    pub low: f64,
    pub high: f64,
    pub count: usize,
    /// The bins have equal ratios instead of equal widths.
    pub logarithmic: bool,
}

impl Bins {
    /// Bins from `low` to `high`, logarithmic where those are positive and a factor of 10 apart.
    pub fn spanning(low: f64, high: f64, count: usize) -> Self {
        Self { low, high, count, logarithmic: low > 0.0 && high >= 10.0 * low }
    }

    /// The point that lies this fraction of the way through the bins.
    pub fn at(&self, fraction: f64) -> f64 {
        if self.logarithmic {
            self.low.powf(1.0 - fraction) * self.high.powf(fraction)
        } else {
            self.low + (self.high - self.low) * fraction
        }
    }

    /// How many values of all the `parts` each bin holds. A bin includes its lower edge, and the
    /// last also its upper one.
    pub fn tally<'a>(&self, parts: impl Iterator<Item = &'a [f64]>) -> Vec<usize> {
        let warp = |value: f64| if self.logarithmic { value.ln() } else { value };
        let (start, span) = (warp(self.low), warp(self.high) - warp(self.low));
        let count = |chunk: &[f64]| {
            let mut counts = vec![0; self.count];
            for &value in chunk {
                let fraction = if span > 0.0 { (warp(value) - start) / span } else { 0.5 };
                counts[((fraction * self.count as f64) as usize).min(self.count - 1)] += 1;
            }
            counts
        };
        let add = |left: Vec<usize>, right: Vec<usize>| left.iter().zip(right).map(|(a, b)| a + b).collect();
        parts.map(|part| by_chunks(part, count, add)).fold(vec![0; self.count], add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_range_has_equal_widths() {
        let parts: [&[f64]; 2] = [&[1.0, 1.5, 2.0], &[4.5, 5.0, 5.0]];
        assert_eq!(Bins::spanning(1.0, 5.0, 4).tally(parts.into_iter()), [2, 1, 0, 3]);
    }

    #[test]
    fn a_wide_range_has_equal_ratios() {
        let values: Vec<f64> = [1.0, 9.0, 11.0, 101.0, 999.0, 1000.0].repeat(10_000);
        let counts = Bins::spanning(1.0, 1000.0, 3).tally([&values[..]].into_iter());
        assert_eq!(counts, [20_000, 10_000, 30_000]);
    }

    #[test]
    fn constant_values_fall_in_the_middle() {
        assert_eq!(Bins::spanning(2.0, 2.0, 3).tally([&[2.0; 4][..]].into_iter()), [0, 4, 0]);
    }
}
