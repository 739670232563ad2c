//! How coarsely a history's values were written. A time in whole milliseconds may hold still for weeks and then move by one.

/// So many of a metric's values show its last digit.
const SAMPLED: usize = 1_000;

/// A larger step counts as this one, so that a value that doubles is never put down to rounding.
const LARGEST: f64 = 0.2;

/// The place of the finest last digit among some values: 0.001 for 0.015 and 0.12.
pub fn last_digit(values: impl Iterator<Item = f64>) -> f64 {
    // The change to a base unit spoils the digits beyond these.
    let exponent = |value: f64| {
        let text = format!("{value:.9e}");
        let (mantissa, exponent) = text.split_once('e')?;
        let decimals = mantissa.split_once('.')?.1.trim_end_matches('0').len();
        Some(exponent.parse::<i32>().ok()? - decimals as i32)
    };
    let exponents = values.filter(|value| value.is_normal()).take(SAMPLED).filter_map(exponent);
    exponents.min().map_or(0.0, |exponent| 10_f64.powi(exponent))
}

/// The logarithm of a move by one in the last digit from a level.
pub fn step(digit: f64, level: f64) -> f64 {
    (digit / level.abs()).ln_1p().min(LARGEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_digit_is_that_of_the_finest_value() {
        assert_eq!(last_digit([15.0 * 1e-3, 0.12, f64::NAN, 0.0].into_iter()), 1e-3);
        assert_eq!(last_digit([0.15 * 1e6, 3e6].into_iter()), 1e4);
    }
}
