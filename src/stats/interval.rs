//! Confidence intervals of medians, and of the shift between two samples.

use std::cell::RefCell;
use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal};

use super::ranks::significant_values;
use super::student::z_critical;
pub use crate::model::Interval;

/// The interval of the median of sorted values; `None` where they are too few to reach the level.
///
/// It lies between order statistics, interpolated to the level as by Hettmansperger and Sheather
/// (1986), and so assumes nothing of the distribution.
pub fn of_median(sorted: &[f64], alpha: f64) -> Option<Interval> {
    type Place = Option<(usize, f64)>;
    thread_local! {
        static KNOWN: RefCell<FxHashMap<(usize, u64), Place>> = RefCell::default();
    }
    let n = sorted.len();
    let (dropped, weight) = KNOWN.with_borrow_mut(|known| {
        *known.entry((n, alpha.to_bits())).or_insert_with(|| place_of_bounds(n, alpha))
    })?;
    let between = |from: usize, to: usize| sorted[from] + weight * (sorted[to] - sorted[from]);
    let last = n.checked_sub(dropped + 2)?;
    Some(Interval::point(between(dropped, dropped + 1)).including(between(last + 1, last)))
}

/// How many values lie wholly beyond each bound of a median, and the bound's place in the next gap.
fn place_of_bounds(n: usize, alpha: f64) -> Option<(usize, f64)> {
    let binomial = Binomial::new(0.5, n as u64).ok()?;
    // The chance of missing the median when `dropped` values are left out at each end.
    let miss = |dropped: usize| 2.0 * binomial.cdf(dropped as u64);
    let mut dropped = ((n as f64 - z_critical(alpha) * (n as f64).sqrt()) / 2.0).max(0.0) as usize;
    let (mut inner, mut outer) = (miss(dropped + 1), miss(dropped));
    while outer > alpha {
        dropped = dropped.checked_sub(1)?;
        (inner, outer) = (outer, miss(dropped));
    }
    let (share, k) = (((alpha - outer) / (inner - outer)).min(1.0), (dropped + 1) as f64);
    Some((dropped, (n as f64 - k) * share / (k + (n as f64 - 2.0 * k) * share)))
}

/// The standard error of the median of sorted values, with its degrees of freedom.
///
/// The density there comes from the values within √n ranks of the middle, and from at most about
/// the middle half, so that outliers do not count.
pub fn error_of_median(sorted: &[f64]) -> (f64, f64) {
    let n = sorted.len() as f64;
    let dropped = ((n - 1.0) / 2.0 - n.sqrt()).round().max(((n - 1.0) / 4.0).floor()) as usize;
    let (low, high) = (dropped, sorted.len() - 1 - dropped);
    if low == high {
        return (0.0, 1.0);
    }
    // Blom's expected position of an order statistic, in deviations of a normal distribution.
    let score = Normal::standard().inverse_cdf((high as f64 + 0.625) / (n + 0.25));
    let deviation = (sorted[high] - sorted[low]) / (2.0 * score);
    // The square of a width over so many gaps is too large by about this factor on average.
    let gaps = (high - low) as f64;
    let bias = 1.0 + 0.7 / gaps;
    // A median's variance is π/2n in the limit. The offsets fit the tabulated small-sample values.
    let effective = n + if sorted.len().is_multiple_of(2) { 1.4 } else { 0.5 };
    (deviation * (std::f64::consts::FRAC_PI_2 / effective / bias).sqrt(), (0.7 * gaps).max(1.0))
}

/// The shifts from sorted `a` to sorted `b` that a Mann-Whitney test would not reject (Hodges and
/// Lehmann's interval); `None` where the samples are too small for it to reject any.
pub fn of_shift(a: &[f64], b: &[f64], alpha: f64) -> Option<Interval> {
    let rank = significant_values(a.len(), b.len(), alpha);
    (rank > 0).then(|| Interval { low: nth_difference(a, b, rank), high: -nth_difference(b, a, rank) })
}

/// The `rank`th least of all `b[j] − a[i]`, from 1, found in a few linear passes.
fn nth_difference(a: &[f64], b: &[f64], rank: u64) -> f64 {
    let (mut low, mut high) = (b[0] - a[a.len() - 1], b[b.len() - 1] - a[0]);
    let (mut below_low, mut up_to_high) = (0, a.len() as u64 * b.len() as u64);
    // The medians' difference and the quartiles' bracket the usual ranks, clear of any outliers.
    let mut guesses = [(2, 2), (3, 1)].map(|(i, j)| b[b.len() * j / 4] - a[a.len() * i / 4]).into_iter();
    let mut passes = 0;
    while low < high {
        // Interpolating is quick on smooth data; halving now and then bounds the work on any other.
        passes += 1;
        let wanted = (rank - below_low) as f64 - 0.5;
        let share = if passes % 6 == 0 { 0.5 } else { wanted / (up_to_high - below_low) as f64 };
        let guess = guesses.next().filter(|guess| (low..high).contains(guess));
        let pivot = guess.unwrap_or(low + share * (high - low)).min(high.next_down());
        let (count, nearest) = split_differences(a, b, pivot);
        match count.cmp(&rank) {
            Ordering::Equal => return nearest.low,
            Ordering::Greater => (high, up_to_high) = (nearest.low, count),
            Ordering::Less if count + 1 == rank => return nearest.high,
            Ordering::Less => (low, below_low) = (nearest.high, count),
        }
    }
    low
}

/// How many differences are at most `pivot`, and the nearest one on each side of it.
fn split_differences(a: &[f64], b: &[f64], pivot: f64) -> (u64, Interval) {
    let mut nearest = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };
    let (mut count, mut i, mut j) = (0, 0, 0);
    // A walk along the border between the two sides passes the nearest differences of both.
    while i < a.len() && j < b.len() {
        let difference = b[j] - a[i];
        if difference <= pivot {
            nearest.low = if difference > nearest.low { difference } else { nearest.low };
            count += (a.len() - i) as u64;
            j += 1;
        } else {
            nearest.high = if difference < nearest.high { difference } else { nearest.high };
            i += 1;
        }
    }
    (count, nearest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::ExactRule;
    use crate::model::Test;
    use crate::stats::location::sorted;
    use crate::stats::significance::p_value;

    fn draw(random: &mut fastrand::Rng, n: usize, value: impl Fn(f64) -> f64) -> Vec<f64> {
        sorted(&(0..n).map(|_| value(random.f64())).collect::<Vec<_>>())
    }

    #[test]
    fn the_search_finds_what_a_full_list_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for steps in [1.0, 4.0, 1e9] {
            let (a, b) = [13, 9].map(|n| draw(&mut random, n, |value| (value * steps).floor())).into();
            let all: Vec<f64> = a.iter().flat_map(|from| b.iter().map(move |to| to - from)).collect();
            for (at, expected) in sorted(&all).into_iter().enumerate() {
                assert_eq!(nth_difference(&a, &b, at as u64 + 1), expected);
            }
        }
    }

    #[test]
    fn a_shift_excludes_zero_just_when_the_test_is_significant() {
        let mut random = fastrand::Rng::with_seed(2);
        for (n, m) in [(4, 5), (10, 10), (20, 30), (60, 70)].repeat(50) {
            let (a, b) = (draw(&mut random, n, |value| value), draw(&mut random, m, |value| value + 0.15));
            let shift = of_shift(&a, &b, 0.05).unwrap();
            let p = p_value(Test::Mwu, &a, &b, ExactRule::Wide).unwrap();
            assert_eq!(shift.low > 0.0 || shift.high < 0.0, p <= 0.05, "{shift:?} with p = {p}");
        }
    }

    #[test]
    fn the_median_of_many_values_has_the_normal_approximations_interval() {
        let n = 400_001;
        let interval = of_median(&(0..n).map(f64::from).collect::<Vec<_>>(), 0.05).unwrap();
        let expected = 1.959_964 * f64::from(n).sqrt();
        assert!((interval.high - interval.low - expected).abs() < 2.0, "{interval:?}");
    }

    #[test]
    fn a_medians_interval_covers_a_skewed_distribution() {
        let mut random = fastrand::Rng::with_seed(3);
        for n in [6, 11, 20] {
            let covers = |_: &usize| {
                let interval = of_median(&draw(&mut random, n, |value| -value.ln()), 0.05).unwrap();
                (interval.low..=interval.high).contains(&std::f64::consts::LN_2)
            };
            let covered = (0..2000).filter(covers).count();
            assert!((1860..=1940).contains(&covered), "{n} values: {covered} of 2000");
        }
        assert_eq!(of_median(&[1.0, 2.0, 3.0, 4.0, 5.0], 0.05), None);
    }
}
