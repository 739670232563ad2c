//! Values with their counts, for more samples than a tool would write out.

use std::sync::Arc;

use super::Summary;

/// How often one process measured each value. It is never empty, and cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// Each value in rising order, with the number of samples up to and including it.
    bins: Arc<[(f64, u64)]>,
}

impl Histogram {
    /// From values and their counts, in any order. What is not finite is left out; `None` if nothing remains.
    pub fn new(bins: impl IntoIterator<Item = (f64, u64)>) -> Option<Self> {
        let mut bins =
            Vec::from_iter(bins.into_iter().filter(|&(value, count)| value.is_finite() && count > 0));
        bins.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut total: u64 = 0;
        let cumulated = bins.chunk_by(|a, b| a.0 == b.0).map(|equal| {
            total = equal.iter().fold(total, |total, (_, count)| total.saturating_add(*count));
            (equal[0].0, total)
        });
        Some(Self { bins: cumulated.collect() }).filter(|it| !it.bins.is_empty())
    }

    /// The samples of several together.
    pub fn pooled<'a>(histograms: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        Self::new(histograms.into_iter().flat_map(Self::bins))
    }

    /// The sample that has `rank` others before it, or else the last.
    pub fn nth(&self, rank: u64) -> f64 {
        self.bins[self.bins.partition_point(|&(_, total)| total <= rank).min(self.bins.len() - 1)].0
    }

    /// How many samples are at most `value`.
    pub fn count_up_to(&self, value: f64) -> u64 {
        self.bins[..self.bins.partition_point(|bin| bin.0 <= value)].last().map_or(0, |bin| bin.1)
    }

    /// Each value in rising order, with its count.
    pub fn bins(&self) -> impl Iterator<Item = (f64, u64)> + Clone {
        let before = [0].into_iter().chain(self.bins.iter().map(|(_, total)| *total));
        self.bins.iter().zip(before).map(|(&(value, total), before)| (value, total - before))
    }

    /// How many samples there are.
    pub fn count(&self) -> u64 {
        self.bins[self.bins.len() - 1].1
    }

    /// Their mean, deviation and count, for a reader whose tool gives only the histogram.
    pub fn summary(&self) -> Summary {
        let n = self.count() as f64;
        let mean: f64 = self.bins().map(|(value, count)| value * (count as f64 / n)).sum();
        let squares: f64 = self.bins().map(|(value, count)| (value - mean).powi(2) * count as f64).sum();
        let deviation = (n > 1.0).then(|| (squares / (n - 1.0)).sqrt());
        Summary { mean, deviation, n: usize::try_from(self.count()).ok(), ..Summary::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_are_sorted_joined_and_cleaned() {
        let histogram = Histogram::new([(4.0, 1), (1.0, 2), (f64::NAN, 5), (9.0, 0), (4.0, 2)]).unwrap();
        assert_eq!(Vec::from_iter(histogram.bins()), [(1.0, 2), (4.0, 3)]);
        // NumPy, for [1, 1, 4, 4, 4].
        let Summary { mean, deviation, .. } = histogram.summary();
        assert!((mean - 2.8).abs() < 1e-12 && (deviation.unwrap() - 1.643_167_672_5).abs() < 1e-9);
        assert_eq!(Histogram::new([(1.0, 0)]), None);
    }
}
