//! The Mann-Whitney statistic U and its distribution when nothing has changed.

use std::sync::OnceLock;

use statrs::distribution::{ContinuousCDF, Normal};

use super::location::exceeds;
use super::student::z_critical;

/// The most values a side for which the distribution of U is kept.
pub const TABULATED: usize = 50;

/// Two sorted samples, ranked together.
pub struct Ranking {
    n: usize,
    m: usize,
    /// The pairs in which the first sample's value is the greater; a tie counts half.
    u: f64,
    /// The length of each stretch of equal values, in rising order.
    stretches: Vec<usize>,
}

impl Ranking {
    pub fn of(a: &[f64], b: &[f64]) -> Self {
        let (mut i, mut j, mut u) = (0, 0, 0.0);
        let mut stretches = Vec::with_capacity(a.len() + b.len());
        let next = |side: &[f64], at: usize| side.get(at).copied().unwrap_or(f64::INFINITY);
        while i < a.len() || j < b.len() {
            let value = next(a, i).min(next(b, j));
            let equal = |rest: &[f64]| rest.iter().take_while(|&&other| !exceeds(other, value)).count();
            let (in_a, in_b) = (equal(&a[i..]), equal(&b[j..]));
            u += in_a as f64 * (j as f64 + in_b as f64 / 2.0);
            stretches.push(in_a + in_b);
            (i, j) = (i + in_a, j + in_b);
        }
        Self { n: a.len(), m: b.len(), u, stretches }
    }

    pub fn has_ties(&self) -> bool {
        self.stretches.len() < self.n + self.m
    }

    fn pairs(&self) -> f64 {
        self.n as f64 * self.m as f64
    }

    /// The exact two-sided p-value of samples without ties.
    pub fn exact_p(&self) -> f64 {
        let u = self.u.min(self.pairs() - self.u) as usize;
        let tail = match tabulated(self.n, self.m) {
            Some(tails) => tails[u],
            None => lower_tails(self.n, self.m, u)[u],
        };
        (2.0 * tail).min(1.0)
    }

    /// Twice the smaller tail over all assignments of the tied ranks. For small samples only.
    pub fn exact_tied_p(&self) -> f64 {
        // Ranks are doubled to make them whole. `ways[k * width + s]` counts the sets of k with sum s.
        let width = self.n * (self.n + 2 * self.m + 1) + 1;
        let mut ways = vec![0_u32; (self.n + 1) * width];
        ways[0] = 1;
        let mut before = 0;
        for &length in &self.stretches {
            let rank = 2 * before + length + 1;
            for seen in before..before + length {
                // Only sets that can still grow to n matter, and only the sums that k ranks can have.
                for k in (seen.saturating_sub(self.m)..self.n.min(seen + 1)).rev() {
                    let (from, to) = ways[k * width..].split_at_mut(width);
                    let (least, most) = (k * (k + 1), (k * rank).min(width - 1));
                    let sums = to[least + rank..width].iter_mut().zip(&from[least..=most]);
                    sums.for_each(|(to, from)| *to += *from);
                }
            }
            before += length;
        }
        let sums = &ways[self.n * width..];
        let observed = (2.0 * self.u) as usize + self.n * (self.n + 1);
        let total = |ways: &[u32]| f64::from(ways.iter().sum::<u32>());
        (2.0 * total(&sums[..=observed]).min(total(&sums[observed..])) / total(sums)).min(1.0)
    }

    /// The two-sided p-value by the normal approximation, corrected for ties and continuity.
    pub fn normal_p(&self) -> f64 {
        let all = (self.n + self.m) as f64;
        let ties: f64 = self.stretches.iter().map(|&length| (length as f64).powi(3) - length as f64).sum();
        let variance = self.pairs() / 12.0 * (all + 1.0 - ties / (all * (all - 1.0)));
        let distance = (self.u - self.pairs() / 2.0).abs() - 0.5;
        if distance <= 0.0 || variance <= 0.0 {
            return 1.0;
        }
        2.0 * Normal::standard().sf(distance / variance.sqrt())
    }
}

/// How many of the lowest values of U are significant; zero where the samples are too small.
pub fn significant_values(n: usize, m: usize, alpha: f64) -> u64 {
    if let Some(tails) = tabulated(n, m) {
        return tails.partition_point(|tail| 2.0 * tail <= alpha) as u64;
    }
    let pairs = n as f64 * m as f64;
    let deviation = (pairs * (n + m + 1) as f64 / 12.0).sqrt();
    (pairs / 2.0 + 0.5 - z_critical(alpha) * deviation).max(0.0) as u64
}

/// The lower half of the distribution of U, computed once for each pair of sizes.
fn tabulated(n: usize, m: usize) -> Option<&'static [f64]> {
    static TABLES: [[OnceLock<Vec<f64>>; TABULATED + 1]; TABULATED + 1] =
        [const { [const { OnceLock::new() }; TABULATED + 1] }; TABULATED + 1];
    Some(TABLES.get(n.max(m))?[n.min(m)].get_or_init(|| lower_tails(n, m, n * m / 2)))
}

/// P(U ≤ u) for each u up to `last`.
///
/// The counts are the coefficients of the Gaussian binomial ∏ (1 − x^(m + i)) / (1 − x^i). Its
/// subtractions would ruin floats, so they are done in integers, which must hold C(n + m, n).
fn lower_tails(n: usize, m: usize, last: usize) -> Vec<f64> {
    let (n, m) = (n.min(m), n.max(m));
    let mut counts = vec![0_i128; last + 1];
    counts[0] = 1;
    let mut orders = 1.0;
    for i in 1..=n {
        (m + i..=last).rev().for_each(|u| counts[u] -= counts[u - m - i]);
        (i..=last).for_each(|u| counts[u] += counts[u - i]);
        orders *= (m + i) as f64 / i as f64;
    }
    let mut below = 0;
    let tail = |count| {
        below += count;
        below as f64 / orders
    };
    counts.into_iter().map(tail).collect()
}
