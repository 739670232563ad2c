//! Two-sided significance tests of two samples.

use statrs::distribution::{ContinuousCDF, Normal};

use super::location::{Mean, exceeds, median};
use super::ranks::{Ranking, TABULATED};
use super::student::Estimate;
use crate::model::{ExactRule, Test};

/// The p-value of two samples in rising order; `None` for a t-test of one value a side.
///
/// [`Test::Auto`] is Mann-Whitney, which assumes nothing of the values' distribution.
pub fn p_value(test: Test, a: &[f64], b: &[f64], rule: ExactRule) -> Option<f64> {
    Some(match test {
        Test::Auto | Test::None | Test::Mwu => mann_whitney(a, b, rule),
        Test::Moods => mood(a, b),
        Test::Welch => Estimate::welch(Mean::of(a), Mean::of(b))?.p_value(),
        Test::Ttest => Estimate::pooled(Mean::of(a), Mean::of(b))?.p_value(),
    })
}

/// The least p-value that `test` can give samples of these sizes that have no ties.
pub fn least_p_value(test: Test, n: usize, m: usize, rule: ExactRule) -> f64 {
    let apart: Vec<f64> = (0..n + m).map(|value| value as f64).collect();
    match test {
        Test::Welch | Test::Ttest => 0.0,
        _ => p_value(test, &apart[..n], &apart[n..], rule).unwrap_or(1.0),
    }
}

fn mann_whitney(a: &[f64], b: &[f64], rule: ExactRule) -> f64 {
    /// Beyond this the count of orderings outgrows 128 bits.
    const LONGEST_EXACT_SIDE: usize = 100_000;
    let ranking = Ranking::of(a, b);
    let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
    match (rule, ranking.has_ties()) {
        (ExactRule::Wide, false) if longer <= TABULATED => ranking.exact_p(),
        (ExactRule::Wide, true) if shorter + longer <= 20 => ranking.exact_tied_p(),
        (ExactRule::Scipy, false) if shorter <= 8 && longer <= LONGEST_EXACT_SIDE => ranking.exact_p(),
        _ => ranking.normal_p(),
    }
}

/// Mood's median test with Yates's correction. Values equal to the median count as below it.
fn mood(a: &[f64], b: &[f64]) -> f64 {
    let median = median(&[a, b].concat());
    let above = |side: &[f64]| side.iter().filter(|&&value| exceeds(value, median)).count() as f64;
    let (n, m, above_in_a) = (a.len() as f64, b.len() as f64, above(a));
    let (all, all_above) = (n + m, above_in_a + above(b));
    let distance = (above_in_a - n * all_above / all).abs() - 0.5;
    if distance <= 0.0 {
        return 1.0;
    }
    // With one degree of freedom, chi-squared is the square of a normal value.
    let variance = n * m * all_above * (all - all_above) / all.powi(3);
    2.0 * Normal::standard().sf(distance / variance.sqrt())
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::model::Correction;
    use crate::stats::correction::corrected;
    use crate::stats::location::sorted;

    fn oracle() -> Vec<Value> {
        let mut oracle: Value = serde_json::from_str(include_str!("../../tests/data/oracle.json")).unwrap();
        serde_json::from_value(oracle["pairs"].take()).unwrap()
    }

    fn p_of(pair: &Value, test: Test) -> f64 {
        let side = |name| sorted(&serde_json::from_value::<Vec<f64>>(pair[name].clone()).unwrap());
        p_value(test, &side("baseline"), &side("candidate"), ExactRule::Wide).unwrap()
    }

    #[track_caller]
    fn assert_matches(actual: f64, expected: f64) {
        assert!((actual / expected - 1.0).abs() < 1e-6, "{actual:e} is not {expected:e}");
    }

    #[test]
    fn every_p_value_matches_scipy() {
        let pairs = oracle();
        assert_eq!(pairs.len(), 54);
        for pair in &pairs {
            for test in [Test::Mwu, Test::Moods, Test::Ttest, Test::Welch] {
                assert_matches(
                    p_of(pair, test),
                    pair["p"][serde_json::json!(test).as_str().unwrap()].as_f64().unwrap(),
                );
            }
        }
    }

    #[test]
    fn every_q_value_matches_scipy() {
        let pairs = oracle();
        let p_values: Vec<f64> = pairs.iter().map(|pair| p_of(pair, Test::Mwu)).collect();
        for (q, pair) in corrected(&p_values, Correction::Bh).into_iter().zip(&pairs) {
            assert_matches(q, pair["q_of_mwu"].as_f64().unwrap());
        }
    }

    #[test]
    fn scipys_rule_is_exact_only_with_a_short_side() {
        let long: Vec<f64> = (0..60).map(f64::from).collect();
        let short: Vec<f64> = (0..9).map(|at| f64::from(at * 3) + 0.5).collect();
        assert_matches(mann_whitney(&short[..8], &long, ExactRule::Scipy), 0.00353336844);
        assert_matches(mann_whitney(&short, &long[..30], ExactRule::Scipy), 0.559668927);
    }

    #[test]
    fn equal_constants_do_not_differ() {
        for test in [Test::Mwu, Test::Moods, Test::Ttest, Test::Welch] {
            for n in [2, 30] {
                assert_eq!(p_value(test, &vec![0.1; n], &vec![0.1; n], ExactRule::Wide), Some(1.0));
            }
        }
    }
}
