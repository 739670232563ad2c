//! Corrections for testing many cases at once.

use crate::model::Correction;

/// The q-value of each p-value, in the same order.
pub fn corrected(p_values: &[f64], correction: Correction) -> Vec<f64> {
    match correction {
        Correction::Bh => benjamini_hochberg(p_values),
        Correction::Bonferroni => p_values.iter().map(|p| (p * p_values.len() as f64).min(1.0)).collect(),
        Correction::None => p_values.to_vec(),
    }
}

fn benjamini_hochberg(p_values: &[f64]) -> Vec<f64> {
    let mut rising: Vec<usize> = (0..p_values.len()).collect();
    rising.sort_unstable_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut q_values = vec![1.0; p_values.len()];
    let mut least = 1.0_f64;
    for (rank, &at) in rising.iter().enumerate().rev() {
        least = least.min(p_values[at] * (p_values.len() as f64 / (rank + 1) as f64));
        q_values[at] = least;
    }
    q_values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bonferroni_multiplies_and_stops_at_one() {
        assert_eq!(corrected(&[0.01, 0.6], Correction::Bonferroni), [0.02, 1.0]);
    }
}
