//! Student's t distribution, and estimates that follow it.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use statrs::distribution::{Continuous, ContinuousCDF, Normal, StudentsT};

use super::location::{Mean, exceeds};
use crate::model::Interval;

/// An estimate whose error follows a t distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// The standard error.
    pub error: f64,
    /// Its degrees of freedom, at least 1.
    pub freedom: f64,
}

impl From<Mean> for Estimate {
    fn from(mean: Mean) -> Self {
        Self { value: mean.value, error: mean.error(), freedom: mean.freedom() }
    }
}

impl Estimate {
    /// `b − a`, each with its own variance. A lone value borrows the other side's.
    pub fn welch(a: Mean, b: Mean) -> Option<Self> {
        if a.n < 2 || b.n < 2 {
            return Self::pooled(a, b);
        }
        Some(Self::sum(difference(a, b), &[(a.error(), a.freedom()), (b.error(), b.freedom())]))
    }

    /// `b − a`, with one variance for both; `None` for one value a side.
    ///
    /// Where one side is a lone value, this is the prediction of that value from the other side.
    pub fn pooled(a: Mean, b: Mean) -> Option<Self> {
        let freedom = a.freedom() + b.freedom();
        let weighted = |side: Mean| side.deviation * (side.freedom() / freedom).sqrt();
        let error = weighted(a).hypot(weighted(b)) * (1.0 / a.n as f64 + 1.0 / b.n as f64).sqrt();
        (freedom >= 1.0).then_some(Self { value: difference(a, b), error, freedom })
    }

    /// A value whose error is the sum of independent ones, each with its degrees of freedom.
    pub fn sum(value: f64, errors: &[(f64, f64)]) -> Self {
        let error = errors.iter().fold(0.0_f64, |sum, (error, _)| sum.hypot(*error));
        // Welch and Satterthwaite's approximation.
        let inverse: f64 = (errors.iter().filter(|(part, _)| *part > 0.0))
            .map(|(part, freedom)| (part / error).powi(4) / freedom)
            .sum();
        Self { value, error, freedom: if inverse > 0.0 { inverse.recip().max(1.0) } else { 1.0 } }
    }

    /// The two-sided p-value against a true value of zero.
    pub fn p_value(&self) -> f64 {
        if self.value == 0.0 { 1.0 } else { t_p_value(self.value / self.error, self.freedom) }
    }

    /// The interval at level 1 − alpha.
    pub fn interval(&self, alpha: f64) -> Interval {
        let margin = if self.error > 0.0 { t_critical(alpha, self.freedom) * self.error } else { 0.0 };
        Interval { low: self.value - margin, high: self.value + margin }
    }
}

/// Between constants, a difference that is only rounding would count as certain.
fn difference(a: Mean, b: Mean) -> f64 {
    if exceeds(a.value, b.value) || exceeds(b.value, a.value) { b.value - a.value } else { 0.0 }
}

/// Beyond this statrs loses digits, and t is the normal distribution to seven of them.
const MOST_FREEDOM: f64 = 1e7;

fn distribution(freedom: f64) -> StudentsT {
    let freedom = if freedom > 0.0 { freedom.min(MOST_FREEDOM) } else { 1.0 };
    StudentsT::new(0.0, 1.0, freedom).expect("the degrees of freedom are positive")
}

/// The two-sided p-value of a t statistic.
pub fn t_p_value(t: f64, freedom: f64) -> f64 {
    if t.is_nan() { 1.0 } else { (2.0 * distribution(freedom).sf(t.abs())).min(1.0) }
}

/// The standard normal value that is exceeded, in either direction, with probability `alpha`.
pub fn z_critical(alpha: f64) -> f64 {
    -Normal::standard().inverse_cdf(alpha / 2.0)
}

/// The t value that is exceeded, in either direction, with probability `alpha`.
pub fn t_critical(alpha: f64, freedom: f64) -> f64 {
    thread_local! {
        static KNOWN: RefCell<FxHashMap<(u64, u64), f64>> = RefCell::default();
    }
    // Welch's fractional degrees of freedom never come twice.
    if freedom.fract() != 0.0 {
        return solve_critical(alpha, freedom);
    }
    let key = (alpha.to_bits(), freedom.to_bits());
    KNOWN.with_borrow_mut(|known| *known.entry(key).or_insert_with(|| solve_critical(alpha, freedom)))
}

/// Newton's method on the logarithms of t and of its tail, which are nearly in line. It takes about
/// four steps, where statrs's own inverse is slow and fails to converge at large degrees of freedom.
fn solve_critical(alpha: f64, freedom: f64) -> f64 {
    let (distribution, z) = (distribution(freedom), z_critical(alpha));
    let mut t = z + (z.powi(3) + z) / (4.0 * distribution.freedom());
    for _ in 0..50 {
        let tail = distribution.sf(t);
        let step = (2.0 * tail / alpha).ln() * tail / (t * distribution.pdf(t));
        if !step.is_finite() {
            break;
        }
        t *= step.exp();
        if step.abs() < 1e-7 {
            break;
        }
    }
    t
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_scipy_at_the_extremes() {
        for (alpha, freedom, expected) in [
            (0.05, 1.0, 12.7062047),
            (0.05, 4.5, 2.65891235),
            (0.05, 38.0, 2.02439416),
            (0.05, 2000000.0, 1.95996517),
            (0.05, 1000000000000.0, 1.95996398),
            (1e-09, 1.0, 636619772.0),
            (1e-09, 7.3, 38.8155399),
            (1e-12, 900.0, 7.23446585),
            (0.999, 3.0, 0.00136035008),
        ] {
            let actual = t_critical(alpha, freedom);
            assert!((actual / expected - 1.0).abs() < 1e-6, "{alpha}, {freedom}: {actual}");
        }
    }

    #[test]
    fn constants_differ_certainly_or_not_at_all() {
        let p = |a, b| Estimate::welch(Mean::of(&[a; 3]), Mean::of(&[b; 3])).unwrap().p_value();
        assert_eq!((p(1.0, 1.0), p(1.0, 2.0)), (1.0, 0.0));
    }
}
