//! How often single runs of a case have jumped, and how far.

/// The spikes seen in some number of chances.
pub struct Spikes {
    /// Rising.
    sizes: Vec<f64>,
    /// `powers[i]` sums the first `i` sizes, each to the power `tail`.
    powers: Vec<f64>,
    chances: f64,
    tail: i32,
}

impl Spikes {
    /// Beyond a spike that was seen, the chance of a larger one falls with its size to the power `tail`.
    pub fn of(mut sizes: Vec<f64>, chances: usize, tail: i32) -> Self {
        sizes.sort_unstable_by(f64::total_cmp);
        let mut powers = vec![0.0];
        sizes.iter().enumerate().for_each(|(at, size)| powers.push(powers[at] + size.powi(tail)));
        Self { sizes, powers, chances: chances.max(1) as f64, tail }
    }

    /// The chance of a spike of at least this size.
    pub fn chance(&self, size: f64) -> f64 {
        let smaller = self.sizes.partition_point(|&seen| seen < size);
        let near_misses = if smaller == 0 { 0.0 } else { self.powers[smaller] / size.powi(self.tail) };
        ((self.sizes.len() - smaller) as f64 + near_misses) / self.chances
    }

    /// The size whose chance is `alpha`; zero if spikes are rarer than that.
    pub fn size(&self, alpha: f64) -> f64 {
        let expected = alpha * self.chances;
        if self.sizes.len() as f64 <= expected {
            return 0.0;
        }
        let smaller = self.sizes.partition_point(|&seen| self.chance(seen) > alpha);
        let larger = (self.sizes.len() - smaller) as f64;
        (self.powers[smaller] / (expected - larger)).powf(f64::from(self.tail).recip())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_size_has_the_chance_that_was_asked_for() {
        let spikes = Spikes::of(vec![5.0, 6.0, 6.0, 20.0], 100, 4);
        assert_eq!(spikes.chance(5.0), 0.04);
        assert_eq!(spikes.size(0.05), 0.0);
        for alpha in [0.035, 0.02, 0.011, 1e-4] {
            assert!((spikes.chance(spikes.size(alpha)) / alpha - 1.0).abs() < 1e-9, "{alpha}");
        }
    }
}
