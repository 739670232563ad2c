//! Percentiles of a histogram: their values, their intervals, and the test of two. None assumes a distribution.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Hypergeometric, Normal};

use super::student::z_critical;
use crate::model::{Histogram, Interval};
use crate::order::Sort;

/// A count with a greater variance is as good as normal, and statrs would be slow or lose digits on it.
const NORMAL_VARIANCE: f64 = 5_000.0;

/// The value with this share of the samples below it, interpolated between two of them as NumPy does.
pub fn value(histogram: &Histogram, share: f64) -> f64 {
    let position = share * (histogram.count() - 1) as f64;
    let [below, above] = [position.floor(), position.ceil()].map(|rank| histogram.nth(rank as u64));
    below + position.fract() * (above - below)
}

/// The two samples that enclose the true percentile, as in SciPy's `quantile_test`. A side is infinite where the
/// samples are too few to have one.
pub fn interval(histogram: &Histogram, share: f64, alpha: f64) -> Interval {
    let n = histogram.count();
    let [low, high] = [alpha / 2.0, 1.0 - alpha / 2.0].map(|chance| binomial_quantile(n, share, chance));
    Interval {
        low: low.checked_sub(1).map_or(f64::NEG_INFINITY, |rank| histogram.nth(rank)),
        high: if high < n { histogram.nth(high) } else { f64::INFINITY },
    }
}

/// How many samples it takes for that interval to have both sides.
pub fn fewest_samples(share: f64, alpha: f64) -> u64 {
    ((alpha / 2.0).ln() / share.max(1.0 - share).ln()).ceil() as u64
}

/// The least number of successes in `n` trials whose cumulative probability reaches `chance`.
fn binomial_quantile(n: u64, share: f64, chance: f64) -> u64 {
    let (mean, variance) = (n as f64 * share, n as f64 * share * (1.0 - share));
    let Some(binomial) = Binomial::new(share, n).ok().filter(|_| variance < NORMAL_VARIANCE) else {
        let z = Normal::standard().inverse_cdf(chance);
        // With the first term of Cornish and Fisher's correction for skew.
        return (mean + z * variance.sqrt() + (z * z - 1.0) * (1.0 - 2.0 * share) / 6.0 - 0.5).ceil() as u64;
    };
    least_below(n, |successes| binomial.cdf(successes) >= chance)
}

/// The least number below `end` from which on a condition holds, or else `end`.
fn least_below(end: u64, holds: impl Fn(u64) -> bool) -> u64 {
    let (mut low, mut high) = (0, end);
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// The interval of ln(after / before): the factors that [`p_value`] would not reject if they were divided out, so that
/// the two agree. `None` where the samples are too few to bound it, or are not positive.
pub fn interval_of_log_ratio([before, after]: [&Histogram; 2], share: f64, alpha: f64) -> Option<Interval> {
    let low = least_ratio([before, after], share, alpha)?.ln();
    let high = -least_ratio([after, before], share, alpha)?.ln();
    (high - low).is_finite().then_some(Interval { low, high })
}

/// The factor below which the test finds the second side greater. Its table changes only where two samples swap places.
fn least_ratio([first, second]: [&Histogram; 2], share: f64, alpha: f64) -> Option<f64> {
    let (m, n) = (first.count(), second.count());
    let all = m.checked_add(n)?;
    let up_to_cut = ((share * (all - 1) as f64) as u64).min(all - 1) + 1;
    let even = (u128::from(up_to_cut) * u128::from(n) / u128::from(all)) as u64;
    // How many samples of each side are up to the cut, so many steps from an even split.
    let split = |steps: u64| match share {
        0.0 => Some((steps, 0)),
        1.0 => Some((m, n.checked_sub(steps)?)),
        _ => even.checked_sub(steps).map(|of_second| (up_to_cut - of_second, of_second)),
    };
    let split = |steps| split(steps).filter(|&(of_first, _)| of_first <= m);
    let is_rejected = |(a, b): (u64, u64)| fisher([[a, m - a], [b, n - b]]) <= alpha;
    let (a, b) = split(least_below(all, |steps| split(steps).is_none_or(is_rejected)))?;
    Some(second.nth(b) / first.nth(a.checked_sub(1)?))
}

/// The standard error of a normal estimate that has this interval.
pub fn error_of(interval: Interval, alpha: f64) -> f64 {
    (interval.high - interval.low) / (2.0 * z_critical(alpha))
}

/// The two-sided p-value of Fisher's exact test on how many samples of each side lie beyond the percentile of both
/// together. This is Mood's median test, for any percentile.
pub fn p_value(sides: [&Histogram; 2], share: f64) -> f64 {
    let [before, after] = sides.map(|side| value(side, share));
    let Some(both) = Histogram::pooled(sides).filter(|_| before != after) else { return 1.0 };
    // The cut has to part the two percentiles, even where many samples tie with one of them.
    let (lesser, greater) = (before.min(after), before.max(after).next_down());
    let cut = match share {
        0.0 => greater,
        1.0 => lesser,
        _ => value(&both, share).clamp(lesser, greater),
    };
    let [first, second] = sides.map(|side| [side.count_up_to(cut), side.count() - side.count_up_to(cut)]);
    fisher([first, second])
}

/// Twice the lesser one-sided p-value of a table of counts.
fn fisher(mut table: [[u64; 2]; 2]) -> f64 {
    // The sums are shortest from the corner whose row and column hold the least.
    table.order_by_key(|row| row[0].saturating_add(row[1]));
    if table[0][0].saturating_add(table[1][0]) > table[0][1].saturating_add(table[1][1]) {
        table.iter_mut().for_each(|row| row.reverse());
    }
    let [[a, b], [c, d]] = table.map(|row| row.map(|count| count as f64));
    let (all, row, column) = (a + b + c + d, a + b, a + c);
    let variance = row * column * (all - row) * (all - column) / (all * all * (all - 1.0));
    let exact = Hypergeometric::new(all as u64, column as u64, row as u64).ok();
    let one_sided = match (exact.filter(|_| variance < NORMAL_VARIANCE), table[0][0]) {
        (Some(exact), 0) => exact.cdf(0),
        (Some(exact), corner) => exact.cdf(corner).min(exact.sf(corner - 1)),
        (None, _) => Normal::standard().sf(((a - row * column / all).abs() - 0.5) / variance.sqrt()),
    };
    (2.0 * one_sided).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 1, 4, 9 and so on.
    fn squares(n: u64) -> Histogram {
        Histogram::new((1..=n).map(|root| ((root * root) as f64, 1))).unwrap()
    }

    #[test]
    fn values_and_intervals_are_those_of_numpy_and_scipy() {
        // `numpy.quantile`, and the roots of `scipy.stats.quantile_test(..).confidence_interval()`.
        for (n, share, expected, roots) in [
            (20, 0.5, 110.5, [6.0, 15.0]),
            (100, 0.99, 9_802.99, [97.0, f64::INFINITY]),
            (367, 0.99, 132_016.18, [359.0, f64::INFINITY]),
            (368, 0.99, 132_736.57, [360.0, 368.0]),
            (1_000, 0.99, 980_119.81, [983.0, 997.0]),
            (1_000, 0.01, 120.79, [4.0, 18.0]),
            (5_000, 0.999, 24_950_034.991, [4_990.0, 5_000.0]),
            (100_000, 0.5, 2_500_050_000.5, [49_690.0, 50_311.0]),
        ] {
            let samples = squares(n);
            assert!((value(&samples, share) / expected - 1.0).abs() < 1e-12, "{n} {share}");
            let Interval { low, high } = interval(&samples, share, 0.05);
            assert_eq!([low, high].map(f64::sqrt), roots, "{n} {share}");
        }
        assert_eq!(fewest_samples(0.99, 0.05), 368);
    }

    #[test]
    fn the_interval_of_a_ratio_ends_where_the_test_starts_to_reject() {
        let scaled = |n: u64, factor: f64| {
            Histogram::new((1..=n).map(|at| (factor * (1.0 + (at as f64 / n as f64).powi(3)), 1))).unwrap()
        };
        let before = scaled(900, 1.0);
        for share in [0.0, 0.1, 0.5, 0.99, 1.0] {
            let found = interval_of_log_ratio([&before, &scaled(701, 1.3)], share, 0.05).unwrap();
            let is_rejected = |log: f64| p_value([&before, &scaled(701, 1.3 / log.exp())], share) <= 0.05;
            let probes = [found.low - 1e-12, found.low + 1e-12, found.high - 1e-12, found.high + 1e-12];
            assert_eq!(probes.map(is_rejected), [true, false, false, true], "{share}");
        }
        assert_eq!(interval_of_log_ratio([&squares(100), &squares(100)], 0.99, 0.05), None);
    }

    #[test]
    fn p_values_are_those_of_scipy() {
        // Twice the lesser of the one-sided `scipy.stats.fisher_exact`. The last table takes the normal approximation.
        for (table, expected, tolerance) in [
            ([[990, 10], [970, 30]], 0.002_008_333_561_83, 1e-8),
            ([[1_000, 0], [992, 8]], 0.007_703_480_851_08, 1e-8),
            ([[12, 8], [300, 310]], 0.469_173_530_123, 1e-8),
            ([[5, 5], [5, 5]], 1.0, 0.0),
            ([[50_000, 50_000], [49_500, 50_500]], 0.025_639_596_625, 1e-4),
        ] {
            assert!((fisher(table) / expected - 1.0).abs() <= tolerance, "{table:?}");
        }
    }
}
