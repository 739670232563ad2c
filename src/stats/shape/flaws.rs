//! Tests for a trend, two modes and a coarse timer, in the samples of one process.
//!
//! They run on every case of a suite, so each asks for a flaw that is both clear and large enough
//! to matter: a false alarm in one case of a hundred would flag every run.

use std::cmp::Ordering;

use super::thinned;
use crate::stats::kendall::kendall_deviation;
use crate::stats::location::{median, sorted};
use crate::stats::moments::Moments;

/// Fewer samples than this show no shape.
const FEWEST: usize = 10;
/// More samples than this show nothing more.
const MOST: usize = 500;
/// A drift, or a distance between modes, matters from this share of the samples' level.
const MATTERS: f64 = 0.05;

/// Whether the samples clearly rise (`Greater`) or fall (`Less`) as the process goes on.
///
/// This is the Mann-Kendall test, which a few outliers cannot sway.
pub fn trend(samples: &[f64]) -> Option<Ordering> {
    /// In deviations of Kendall's score: about 1 in 5,000 by chance.
    const CLEAR: f64 = 3.7;
    /// The score takes quadratic time, so long series are cut into this many blocks.
    const BLOCKS: usize = 40;
    if samples.len() < FEWEST {
        return None;
    }
    let blocks = samples.len().min(BLOCKS);
    let start = |block: usize| block * samples.len() / blocks;
    let level = |block| match &samples[start(block)..start(block + 1)] {
        [only] => *only,
        several if several.len() <= MOST => median(several),
        many => median(&thinned(many, MOST)),
    };
    // Most cases leave here, by their two ends alone.
    let end = (blocks / 5).max(3);
    let [early, late] = [0..end, blocks - end..blocks].map(|end| median(&Vec::from_iter(end.map(level))));
    if (late - early).abs() <= MATTERS * early.min(late).abs() {
        return None;
    }
    let series = Vec::from_iter((0..blocks).map(level));
    let rises = |at: usize| series[at + 1..].iter().map(|later| later.total_cmp(&series[at]) as i32).sum();
    let score = (0..series.len()).map::<i32, _>(rises).sum::<i32>();
    (f64::from(score.abs()) >= CLEAR * kendall_deviation(series.len())).then(|| score.cmp(&0))
}

/// Whether the samples form two tight clusters, the smaller with about a fifth of them or more.
pub fn has_two_modes(samples: &[f64]) -> bool {
    /// In deviations of the wider cluster. The halves of a uniform distribution are 3.5 apart.
    const APART: f64 = 8.0;
    if samples.len() < FEWEST {
        return false;
    }
    // Most cases leave here, unsorted: more than one sample in 16 must reach the middle of the upper cluster.
    let least = samples.iter().copied().fold(f64::INFINITY, f64::min);
    let high = samples.iter().filter(|&&sample| sample >= least * (1.0 + MATTERS)).count();
    if samples.len() <= MOST && high * 16 < samples.len() {
        return false;
    }
    let sorted = sorted(&thinned(samples, MOST));
    // An outlier would widen its cluster.
    let trimmed = &sorted[sorted.len() / 20..sorted.len() - sorted.len() / 20];
    let smallest = (trimmed.len() / 6).max(4);
    let gap = |at: &usize| trimmed[*at] - trimmed[at - 1];
    let cut = (smallest..=trimmed.len() - smallest).max_by(|a, b| gap(a).total_cmp(&gap(b)));
    let Some((lower, upper)) = cut.map(|cut| trimmed.split_at(cut)) else { return false };
    if upper[upper.len() / 2] < lower[lower.len() / 2] * (1.0 + MATTERS) {
        return false;
    }
    Moments::of(lower).zip(Moments::of(upper)).is_some_and(|(lower, upper)| {
        let width = lower.deviation().unwrap_or(0.0).max(upper.deviation().unwrap_or(0.0));
        upper.mean() - lower.mean() > APART * width
    })
}

/// Whether the samples are all equal, or repeat a few multiples of a tick of 1% of them or more.
pub fn is_coarse(samples: &[f64]) -> bool {
    if samples.len() < FEWEST {
        return false;
    }
    let mut levels = Vec::with_capacity(20);
    // Most cases leave here, within their first few samples.
    for sample in samples {
        if !levels.contains(sample) {
            if levels.len() == (samples.len() / 3).min(20) {
                return false;
            }
            levels.push(*sample);
        }
    }
    levels.sort_unstable_by(f64::total_cmp);
    let Some(tick) = levels.windows(2).map(|pair| pair[1] - pair[0]).min_by(f64::total_cmp) else {
        return true;
    };
    let is_multiple = |level: &f64| (level / tick - (level / tick).round()).abs() < 0.1;
    tick >= 0.01 * median(samples) && levels.iter().all(is_multiple)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Samples around `level`, with log-normal noise and 2% of outliers up to twice as slow.
    fn noisy(random: &mut Rng, count: usize, noise: f64, level: impl Fn(usize) -> f64) -> Vec<f64> {
        let sample = |at| {
            let normal =
                (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (std::f64::consts::TAU * random.f64()).cos();
            let outlier = if random.f64() < 0.02 { 1.2 + 0.8 * random.f64() } else { 1.0 };
            level(at) * (noise * normal).exp() * outlier
        };
        (0..count).map(sample).collect()
    }

    /// In how many of `trials` a test fires.
    fn alarms(
        trials: usize,
        (count, noise): (usize, f64),
        level: impl Fn(usize) -> f64,
        test: impl Fn(&[f64]) -> bool,
    ) -> usize {
        let mut random = Rng::with_seed(7);
        (0..trials).filter(|_| test(&noisy(&mut random, count, noise, &level))).count()
    }

    fn is_flawed(samples: &[f64]) -> bool {
        trend(samples).is_some() || has_two_modes(samples) || is_coarse(samples)
    }

    #[test]
    fn steady_samples_rarely_raise_an_alarm() {
        for shape in [(10, 0.01), (20, 0.01), (20, 0.1), (100, 0.1)] {
            let alarms = alarms(2000, shape, |_| 1.0, is_flawed);
            assert!(alarms <= 2, "{shape:?}: {alarms}");
        }
    }

    #[test]
    fn a_fading_warm_up_is_a_trend() {
        for count in [20, 2000] {
            let level = |at| 1.0 + 0.3 * (-4.0 * at as f64 / count as f64).exp();
            let found = alarms(100, (count, 0.01), level, |samples| trend(samples) == Some(Ordering::Less));
            assert!(found >= 85, "{count} samples: {found}");
        }
    }

    #[test]
    fn a_drift_too_small_to_matter_is_no_trend() {
        assert_eq!(trend(&(0..20).map(|at| 1000.0 + f64::from(at)).collect::<Vec<_>>()), None);
    }

    #[test]
    fn two_speeds_are_two_modes() {
        for count in [20, 200] {
            let found = alarms(100, (count, 0.01), |at| if at % 3 == 0 { 1.3 } else { 1.0 }, has_two_modes);
            assert!(found >= 85, "{count} samples: {found}");
        }
    }

    #[test]
    fn only_large_ticks_are_coarse() {
        let ticks = |base: f64| (0..20).map(|at| (base + f64::from(at % 3)) * 1e-6).collect::<Vec<_>>();
        assert!(is_coarse(&ticks(2.0)));
        assert!(is_coarse(&[0.0; 10]));
        assert!(!is_coarse(&ticks(5000.0)));
        assert!(!is_coarse(&[1.0, 1.3].repeat(10)));
    }
}
