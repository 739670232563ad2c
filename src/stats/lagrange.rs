//! The polynomial through given points, in exact arithmetic.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// Reads `12`, `-0.25`, `1e-3` or `1/3` exactly.
pub fn parse(text: &str) -> Option<BigRational> {
    /// Beyond any `f64`, and short of numbers that take long to write out.
    const LARGEST_EXPONENT: i32 = 400;
    if text.contains('/') {
        return text.parse().ok();
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = exponent.parse().ok().filter(|e| (-LARGEST_EXPONENT..=LARGEST_EXPONENT).contains(e))?;
    if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let digits: BigInt = format!("{whole}{decimals}").parse().ok()?;
    Some(BigRational::from(BigInt::from(10)).pow(exponent - i32::try_from(decimals.len()).ok()?) * digits)
}

/// Why there is no polynomial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Repeated(BigRational),
    /// The coefficients would have tens of thousands of digits.
    TooLarge,
}

/// A polynomial with rational coefficients.
///
/// They share one denominator, because reducing fractions at each step would take most of the time.
#[derive(Clone, Debug)]
pub struct Polynomial {
    /// The constant first.
    numerators: Vec<BigInt>,
    denominator: BigInt,
}

impl Polynomial {
    /// The polynomial of the lowest degree that passes through every point.
    pub fn through(points: &[(BigRational, BigRational)]) -> Result<Self, Refusal> {
        /// The square of the number of points, times the bits in an x, bounds a coefficient's bits.
        const MOST_BITS: u64 = 150_000;
        let (xs, x_unit) = whole_numbers(points.iter().map(|(x, _)| x));
        let (ys, y_unit) = whole_numbers(points.iter().map(|(_, y)| y));
        let bits = xs.iter().chain([&x_unit]).map(BigInt::bits).max().unwrap_or(0);
        if (xs.len() as u64).pow(2) * bits > MOST_BITS {
            return Err(Refusal::TooLarge);
        }
        let others = |at: usize| xs[..at].iter().chain(&xs[at + 1..]);
        let weights: Vec<BigInt> =
            (0..xs.len()).map(|at| others(at).map(|x| &xs[at] - x).product()).collect();
        if let Some(at) = weights.iter().position(Zero::is_zero) {
            return Err(Refusal::Repeated(points[at].0.clone()));
        }
        let denominator = common_multiple(weights.iter());
        let mut numerators = vec![BigInt::zero(); xs.len()];
        for (at, (y, weight)) in ys.iter().zip(&weights).enumerate() {
            let factor = &denominator / weight * y;
            for (sum, term) in numerators.iter_mut().zip(with_roots(others(at))) {
                *sum += term * &factor;
            }
        }
        for (power, numerator) in (0..).zip(&mut numerators) {
            *numerator *= x_unit.pow(power);
        }
        while numerators.last().is_some_and(Zero::is_zero) {
            numerators.pop();
        }
        Ok(Self { numerators, denominator: denominator * y_unit })
    }

    /// The exact value at `x`, not yet in lowest terms.
    pub fn at(&self, x: &BigRational) -> BigRational {
        let (mut sum, mut unit) = (BigInt::zero(), BigInt::one());
        for numerator in self.numerators.iter().rev() {
            unit *= x.denom();
            sum = sum * x.numer() + numerator * &unit;
        }
        BigRational::new_raw(sum, unit * &self.denominator)
    }

    /// The nearest floating-point coefficients, the constant first.
    pub fn approximate(&self) -> Vec<f64> {
        self.coefficients().map(|coefficient| coefficient.to_f64().unwrap_or(f64::NAN)).collect()
    }

    fn coefficients(&self) -> impl DoubleEndedIterator<Item = BigRational> + ExactSizeIterator {
        self.numerators.iter().map(|above| BigRational::new_raw(above.clone(), self.denominator.clone()))
    }
}

/// In lowest terms and in the notation of algebra systems: `3*x^2/2 - x + 1/3`.
impl fmt::Display for Polynomial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.numerators.is_empty() {
            return out.write_str("0");
        }
        for (power, coefficient) in self.coefficients().enumerate().rev().filter(|(_, c)| !c.is_zero()) {
            let (above, below) = coefficient.reduced().into_raw();
            let is_first = power + 1 == self.numerators.len();
            out.write_str(match (is_first, above.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            })?;
            match (power, above.abs()) {
                (0, size) => write!(out, "{size}")?,
                (_, size) if size.is_one() => write!(out, "x")?,
                (_, size) => write!(out, "{size}*x")?,
            }
            if power > 1 {
                write!(out, "^{power}")?;
            }
            if !below.is_one() {
                write!(out, "/{below}")?;
            }
        }
        Ok(())
    }
}

/// Fractions as whole numbers over their common denominator, which is returned too.
fn whole_numbers<'a>(fractions: impl Iterator<Item = &'a BigRational> + Clone) -> (Vec<BigInt>, BigInt) {
    let unit = common_multiple(fractions.clone().map(BigRational::denom));
    (fractions.map(|fraction| &unit / fraction.denom() * fraction.numer()).collect(), unit)
}

/// The least common multiple of numbers that are not zero.
fn common_multiple<'a>(numbers: impl Iterator<Item = &'a BigInt>) -> BigInt {
    // Once reduced, multiple / number has as its denominator just the factors that are lacking.
    numbers.fold(BigInt::one(), |multiple, number| {
        BigRational::new(&multiple % number, number.clone()).denom() * multiple
    })
}

/// The coefficients of the product of `x − root`, the constant first.
fn with_roots<'a>(roots: impl Iterator<Item = &'a BigInt>) -> Vec<BigInt> {
    let mut product = vec![BigInt::one()];
    for root in roots {
        product.insert(0, BigInt::zero());
        for at in 0..product.len() - 1 {
            let lowered = &product[at + 1] * root;
            product[at] -= lowered;
        }
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(points: &[(&str, &str)]) -> Result<Polynomial, Refusal> {
        Polynomial::through(
            &points.iter().map(|(x, y)| (parse(x).unwrap(), parse(y).unwrap())).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn numbers_are_read_exactly() {
        for (text, fraction) in [("-0.25", "-1/4"), (".1", "1/10"), ("1.5E3", "1500"), ("2/6", "1/3")] {
            assert_eq!(parse(text).unwrap().to_string(), fraction);
        }
        for text in ["", "-", ".", "nan", "1/0", "1.2.3", ".-5", "1e999999999", "1e-2147483648"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn terms_that_cancel_are_left_out() {
        let text = |points| through(points).unwrap().to_string();
        assert_eq!(text(&[("0", "1"), ("1", "0"), ("2", "-3"), ("3", "-8")]), "-x^2 + 1");
        assert_eq!(text(&[("0", "0"), ("2", "1")]), "x/2");
        assert_eq!(text(&[("4", "0"), ("5", "0")]), "0");
    }

    #[test]
    fn the_polynomial_passes_through_its_points() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut fraction = |whole: i32| BigRational::new((9 * whole + random.i32(0..9)).into(), 63.into());
        let points: Vec<_> = (-6..6).map(|at| (fraction(at), fraction(at * at % 5))).collect();
        let polynomial = Polynomial::through(&points).unwrap();
        points.iter().for_each(|(x, y)| assert_eq!(polynomial.at(x).reduced(), *y));
    }

    #[test]
    fn a_repeated_x_is_refused_however_it_is_written() {
        let refusal = through(&[("0.5", "1"), ("1", "2"), ("1/2", "3")]).unwrap_err();
        assert_eq!(refusal, Refusal::Repeated(parse("0.5").unwrap()));
    }
}
