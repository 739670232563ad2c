//! Least squares: polynomials, and the order of growth that a cost follows.

use crate::order::Sort;

/// A model fits if the root mean square of its relative errors is below the first of these. Up to
/// the second, it must also leave no more than a quarter of a constant's error.
const TOLERATED: (f64, f64) = (0.08, 0.15);

/// An order of growth. Logarithms are to base 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Constant,
    Logarithmic,
    Linear,
    Linearithmic,
    Quadratic,
    Cubic,
}

impl Order {
    const GROWING: [Self; 5] =
        [Self::Logarithmic, Self::Linear, Self::Linearithmic, Self::Quadratic, Self::Cubic];

    /// As it is written in a formula.
    pub fn text(self) -> &'static str {
        match self {
            Self::Constant => "1",
            Self::Logarithmic => "log n",
            Self::Linear => "n",
            Self::Linearithmic => "n log n",
            Self::Quadratic => "n²",
            Self::Cubic => "n³",
        }
    }

    fn at(self, n: f64) -> f64 {
        match self {
            Self::Constant => 1.0,
            Self::Logarithmic => n.log2(),
            Self::Linear => n,
            Self::Linearithmic if n == 0.0 => 0.0,
            Self::Linearithmic => n * n.log2(),
            Self::Quadratic => n * n,
            Self::Cubic => n * n * n,
        }
    }
}

/// The cost `constant + factor · order(n)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    pub order: Order,
    pub constant: f64,
    pub factor: f64,
    /// See [`relative_error`].
    pub error: f64,
    /// It is near enough to the points to stand for them.
    pub fits: bool,
}

impl Growth {
    /// The cost at `n`.
    pub fn at(&self, n: f64) -> f64 {
        self.constant + self.factor * self.order.at(n)
    }
}

/// The orders that describe points of positive cost about equally well, the best first.
///
/// Errors are relative, since otherwise the largest size alone would decide.
pub fn plausible_growths(points: &[(f64, f64)]) -> Vec<Growth> {
    let Some(level) = growth(points, Order::Constant) else { return Vec::new() };
    let (first, last) = (points[0].0, points[points.len() - 1].0);
    // A second coefficient always lowers the error, so it has to earn its place.
    let earns_its_place = |model: &Growth| {
        model.factor > 0.0 && model.at(last) > 1.1 * model.at(first) && model.error < 0.6 * level.error
    };
    let orders = if points.len() > 2 { &Order::GROWING[..] } else { &[Order::Linear] };
    let mut models: Vec<Growth> =
        orders.iter().filter_map(|&order| growth(points, order)).filter(earns_its_place).collect();
    models.push(level);
    models.order_by(|a, b| a.error.total_cmp(&b.error));
    let best = models[0].error;
    models.retain(|model| model.error <= 2.0 * best + 0.01);
    let tolerated = (level.error / 4.0).clamp(TOLERATED.0, TOLERATED.1);
    models.into_iter().map(|model| Growth { fits: model.error <= tolerated, ..model }).collect()
}

fn growth(points: &[(f64, f64)], order: Order) -> Option<Growth> {
    // Dividing each equation by its cost makes its error relative.
    let column = |order: Order| points.iter().map(|&(n, cost)| order.at(n) / cost).collect();
    let solve = |columns| least_squares(columns, vec![1.0; points.len()]);
    let (constant, factor) = if order == Order::Constant {
        (solve(vec![column(order)])?[0], 0.0)
    } else {
        match solve(vec![column(Order::Constant), column(order)])?[..] {
            // No overhead is negative, but beside a logarithm the constant also sets the unit of n.
            [constant, factor] if constant >= 0.0 || order == Order::Logarithmic => (constant, factor),
            _ => (0.0, solve(vec![column(order)])?[0]),
        }
    };
    let model = Growth { order, constant, factor, error: 0.0, fits: false };
    Some(Growth { error: relative_error(points, |n| model.at(n)), ..model })
}

/// The root mean square of a model's relative errors, over the points that are not zero.
pub fn relative_error(points: &[(f64, f64)], model: impl Fn(f64) -> f64) -> f64 {
    let errors = points.iter().filter(|(_, y)| *y != 0.0).map(|&(x, y)| (model(x) / y - 1.0).powi(2));
    let (sum, count) = errors.fold((0.0, 0), |(sum, count), error| (sum + error, count + 1));
    (sum / f64::from(count.max(1))).sqrt()
}

/// The coefficients of the ordinary least-squares polynomial, the constant first; `None` where the
/// points do not determine them.
pub fn polynomial(points: &[(f64, f64)], degree: usize) -> Option<Vec<f64>> {
    if degree >= points.len() {
        return None;
    }
    let column = |power: usize| points.iter().map(|(x, _)| x.powi(power as i32)).collect();
    least_squares((0..=degree).map(column).collect(), points.iter().map(|(_, y)| *y).collect())
}

/// The value of a polynomial whose constant comes first.
pub fn polynomial_at(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// The weights that bring a sum of the columns nearest to `target`.
///
/// This is QR by modified Gram-Schmidt; the normal equations would lose twice as many digits.
fn least_squares(mut columns: Vec<Vec<f64>>, mut target: Vec<f64>) -> Option<Vec<f64>> {
    /// A column with less than this left of it only repeats the others.
    const DEPENDENT: f64 = 1e-13;
    let largest = |column: &Vec<f64>| column.iter().fold(0.0, |most, value| value.abs().max(most));
    let sizes: Vec<f64> = columns.iter().map(largest).collect();
    let mut triangle = Vec::new();
    let mut weights = Vec::new();
    for (at, &size) in sizes.iter().enumerate() {
        let (done, rest) = columns.split_at_mut(at);
        let column = &mut rest[0];
        divide(column, size);
        let mut shares: Vec<f64> = done.iter().map(|earlier| take_out(column, earlier)).collect();
        let length = Some(dot(column, column).sqrt()).filter(|length| *length > DEPENDENT)?;
        divide(column, length);
        shares.push(length);
        triangle.push(shares);
        weights.push(take_out(&mut target, column));
    }
    for at in (0..weights.len()).rev() {
        let later: f64 = (at + 1..weights.len()).map(|next| triangle[next][at] * weights[next]).sum();
        weights[at] = (weights[at] - later) / triangle[at][at];
    }
    weights.iter().zip(sizes).map(|(weight, size)| Some(weight / size).filter(|w| w.is_finite())).collect()
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

fn divide(vector: &mut [f64], divisor: f64) {
    vector.iter_mut().for_each(|value| *value /= divisor);
}

/// Removes from `vector` its part along a unit vector, and returns that part's size.
fn take_out(vector: &mut [f64], direction: &[f64]) -> f64 {
    let share = dot(vector, direction);
    vector.iter_mut().zip(direction).for_each(|(value, along)| *value -= share * along);
    share
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sizes from 16 to 65,536, with costs that are up to 3% off.
    fn sweep(random: &mut fastrand::Rng, cost: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
        (4..=16).map(|power| 2_f64.powi(power)).map(|n| (n, cost(n) * (0.97 + 0.06 * random.f64()))).collect()
    }

    #[test]
    fn a_planted_order_is_found() {
        let mut random = fastrand::Rng::with_seed(3);
        for order in Order::GROWING.into_iter().chain([Order::Constant]) {
            for _ in 0..50 {
                let best = plausible_growths(&sweep(&mut random, |n| 2e-8 + 3e-9 * order.at(n)))[0];
                assert_eq!((best.order, best.fits), (order, true));
            }
        }
    }

    #[test]
    fn other_shapes_fit_no_order() {
        let mut random = fastrand::Rng::with_seed(3);
        let shapes: [fn(f64) -> f64; 3] = [|n| n.powf(1.5), f64::recip, |n| 1.0 + 9.0 * (n.log2() % 2.0)];
        for shape in shapes {
            assert!(!plausible_growths(&sweep(&mut random, shape))[0].fits);
        }
    }

    #[test]
    fn coefficients_are_those_of_numpy() {
        let points = [(10.0, 3.1), (100.0, 4.9), (1000.0, 24.0), (1e4, 198.0), (1e5, 2050.0)];
        let is_close = |a: f64, b: f64| (a / b - 1.0).abs() < 1e-9;
        // numpy.polyfit(x, y, 2)
        let found = polynomial(&points, 2).unwrap();
        assert!(
            found
                .iter()
                .zip([3.4609244737, 0.0193551751055, 1.11020452949e-08])
                .all(|(a, b)| is_close(*a, b)),
            "{found:?}"
        );
        // numpy.polyfit(x, y, 1, w=1 / y)
        let best = plausible_growths(&points)[0];
        assert!(is_close(best.constant, 2.89988155237) && is_close(best.factor, 0.020251147549), "{best:?}");
    }

    #[test]
    fn too_few_points_determine_no_polynomial() {
        assert_eq!(polynomial(&[(1.0, 1.0), (2.0, 3.0)], 2), None);
        assert!(plausible_growths(&[]).is_empty());
    }
}
