//! The shape of samples: histograms, and the flaws that make a measurement doubtful.

mod flaws;
mod histogram;

pub use flaws::{has_two_modes, is_coarse, trend};
pub use histogram::Bins;

/// At most `limit` of the values, spread over all of them and in their order.
pub fn thinned(values: &[f64], limit: usize) -> Vec<f64> {
    if values.len() <= limit {
        return values.to_vec();
    }
    // One from each stretch, at a random place: a fixed stride could fall in step with a pattern.
    let mut random = fastrand::Rng::with_seed(0);
    let start = |stretch: usize| stretch * values.len() / limit;
    (0..limit).map(|stretch| values[random.usize(start(stretch)..start(stretch + 1))]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_both_halves_of_an_alternation() {
        let values: Vec<f64> = (0..10_000).map(|at| f64::from(at % 2)).collect();
        let kept = thinned(&values, 100);
        assert_eq!(kept.len(), 100);
        assert!((30.0..70.0).contains(&kept.iter().sum::<f64>()));
    }
}
