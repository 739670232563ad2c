//! Moments in one pass, in a form that merges.
//!
//! The updates are Pébay's ("Formulas for robust, one-pass parallel computation of covariances and
//! arbitrary-order statistical moments", 2008).

use crate::parallel;

/// Values to a task. It is fixed, so that the sums round alike on any number of threads.
const CHUNK: usize = 1 << 14;

/// Summarises each chunk of `values`, in parallel where there are several, and merges them in order.
pub fn by_chunks<T: Send>(
    values: &[f64],
    summarise: impl Fn(&[f64]) -> T + Sync + Send,
    merge: impl Fn(T, T) -> T,
) -> T {
    if values.len() <= CHUNK {
        return summarise(values);
    }
    let parts: Vec<T> = parallel::map(values.chunks(CHUNK), summarise);
    parts.into_iter().reduce(merge).expect("there are several chunks")
}

/// The count, extremes and first four moments of at least one finite value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moments {
    pub count: usize,
    pub min: f64,
    pub max: f64,
    /// Values are measured from here, which keeps the digits of 1e9 ± 1.
    origin: f64,
    /// And in this unit, so that the fourth powers of 1e300 and 1e-300 stay in range.
    unit: f64,
    mean: f64,
    /// The sums of the second, third and fourth powers of the distances from the mean.
    powers: [f64; 3],
    log_sum: f64,
}

impl Moments {
    /// `None` if there are no values.
    pub fn of(values: &[f64]) -> Option<Self> {
        let summarise = |chunk: &[f64]| {
            let (&first, rest) = chunk.split_first()?;
            let mut moments = Self::single(first);
            rest.iter().for_each(|&value| moments.push(value));
            Some(moments)
        };
        by_chunks(values, summarise, |left, right| Some(left?.merge(right?)))
    }

    fn single(value: f64) -> Self {
        let (unit, log_sum) = (value.abs().max(f64::MIN_POSITIVE), value.ln());
        Self { count: 1, min: value, max: value, origin: value, unit, mean: 0.0, powers: [0.0; 3], log_sum }
    }

    fn push(&mut self, value: f64) {
        if value.abs() > self.unit * 1e3 {
            self.rescale(value.abs());
        }
        self.count += 1;
        let n = self.count as f64;
        let distance = (value - self.origin) / self.unit - self.mean;
        let shift = distance / n;
        let added = distance * shift * (n - 1.0);
        let [m2, m3, m4] = self.powers;
        self.powers = [
            m2 + added,
            m3 + shift * (added * (n - 2.0) - 3.0 * m2),
            m4 + shift * (shift * (added * (n * n - 3.0 * n + 3.0) + 6.0 * m2) - 4.0 * m3),
        ];
        self.mean += shift;
        self.min = self.min.min(value);
        self.max = self.max.max(value);
        self.log_sum += value.ln();
    }

    fn rescale(&mut self, unit: f64) {
        let ratio = self.unit / unit;
        let [m2, m3, m4] = self.powers;
        self.powers = [m2 * ratio.powi(2), m3 * ratio.powi(3), m4 * ratio.powi(4)];
        self.mean *= ratio;
        self.unit = unit;
    }

    /// The moments of both sets of values together.
    pub fn merge(mut self, mut other: Self) -> Self {
        let unit = self.unit.max(other.unit);
        self.rescale(unit);
        other.rescale(unit);
        let (left, right) = (self.count as f64, other.count as f64);
        let n = left + right;
        let distance = (other.origin - self.origin) / unit + other.mean - self.mean;
        let shift = distance / n;
        let added = distance * shift * left * right;
        let ([a2, a3, a4], [b2, b3, b4]) = (self.powers, other.powers);
        let m3 = a3 + b3 + shift * (added * (left - right) + 3.0 * (left * b2 - right * a2));
        let m4 = a4
            + b4
            + shift * shift * added * (left * left - left * right + right * right)
            + 6.0 * shift * shift * (left * left * b2 + right * right * a2)
            + 4.0 * shift * (left * b3 - right * a3);
        Self {
            count: self.count + other.count,
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            mean: self.mean + shift * right,
            powers: [a2 + b2 + added, m3, m4],
            log_sum: self.log_sum + other.log_sum,
            ..self
        }
    }

    /// The arithmetic mean.
    pub fn mean(&self) -> f64 {
        self.origin + self.mean * self.unit
    }

    /// The standard deviation, dividing by n − 1.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.powers[0] / (self.count - 1) as f64).sqrt() * self.unit)
    }

    /// The plain moment ratio; `None` for constant values.
    pub fn skewness(&self) -> Option<f64> {
        let [m2, m3, _] = self.powers;
        (m2 > 0.0).then(|| m3 / m2 * (self.count as f64 / m2).sqrt())
    }

    /// The plain moment ratio less 3; `None` for constant values.
    pub fn excess_kurtosis(&self) -> Option<f64> {
        let [m2, _, m4] = self.powers;
        (m2 > 0.0).then(|| self.count as f64 * m4 / (m2 * m2) - 3.0)
    }

    /// `None` unless every value is positive.
    pub fn geomean(&self) -> Option<f64> {
        (self.min > 0.0).then(|| (self.log_sum / self.count as f64).exp().clamp(self.min, self.max))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(moments: Moments) -> [f64; 3] {
        [moments.deviation(), moments.skewness(), moments.excess_kurtosis()].map(Option::unwrap)
    }

    #[track_caller]
    fn assert_close(actual: [f64; 3], expected: [f64; 3]) {
        let is_close = actual.iter().zip(expected).all(|(a, e)| (a - e).abs() <= 1e-10 * e.abs());
        assert!(is_close, "{actual:?} is not {expected:?}");
    }

    /// One value in four is 2 above the rest: a Bernoulli variable, whose moments are known.
    fn bernoulli(level: f64, count: usize) -> (Vec<f64>, [f64; 3]) {
        let values = (0..count).map(|at| if at % 4 == 3 { level + 1.0 } else { level - 1.0 }).collect();
        let deviation = (0.75 * count as f64 / (count - 1) as f64).sqrt();
        (values, [deviation, 2.0 / 3_f64.sqrt(), -2.0 / 3.0])
    }

    #[test]
    fn small_differences_between_large_values_are_kept() {
        let (values, expected) = bernoulli(1e9, 100_000);
        let moments = Moments::of(&values).unwrap();
        assert_eq!((moments.count, moments.min, moments.max), (100_000, 1e9 - 1.0, 1e9 + 1.0));
        assert_eq!(moments.mean(), 1e9 - 0.5);
        assert_close(shape(moments), expected);
    }

    #[test]
    fn extreme_magnitudes_neither_overflow_nor_vanish() {
        let (values, [deviation, skewness, kurtosis]) = bernoulli(1.0, 8);
        for size in [1e-300, 1e300] {
            let values: Vec<f64> = values.iter().map(|value| value * size).collect();
            assert_close(shape(Moments::of(&values).unwrap()), [deviation * size, skewness, kurtosis]);
        }
    }

    #[test]
    fn merging_at_any_point_gives_the_moments_of_the_whole() {
        let (values, expected) = bernoulli(5.0, 12);
        for cut in 1..values.len() {
            let [left, right] = [&values[..cut], &values[cut..]].map(|part| Moments::of(part).unwrap());
            assert_close(shape(left.merge(right)), expected);
        }
    }

    #[test]
    fn the_number_of_threads_changes_no_bit() {
        let mut random = fastrand::Rng::with_seed(1);
        let values: Vec<f64> = (0..5 * CHUNK + 7).map(|_| random.f64() + 0.1).collect();
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Moments::of(&values))
        };
        assert_eq!(on(1), on(3));
    }

    #[test]
    fn what_is_undefined_is_none() {
        assert_eq!(Moments::of(&[]), None);
        assert_eq!(Moments::of(&[2.0]).unwrap().deviation(), None);
        let constant = Moments::of(&[0.1; 7]).unwrap();
        assert_eq!((constant.deviation(), constant.skewness()), (Some(0.0), None));
        assert_eq!(Moments::of(&[0.0, 1.0]).unwrap().geomean(), None);
    }
}
