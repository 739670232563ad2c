//! Cost models: each sweep as a formula in its parameter.

mod caveats;

use num_traits::ToPrimitive;

use super::curve::{self, GroupSweep, Point};
use super::is_rate;
use crate::display;
use crate::model::{Degree, Findings, Name, Warning};
use crate::parallel;
use crate::stats::fit::{self, Growth, Order};
use crate::stats::lagrange::{self, Polynomial};
use crate::stats::shape::Bins;

/// The cost models of one sweep.
#[derive(Clone, Debug)]
pub struct SweepFit {
    pub sweep: String,
    pub metric: Name,
    pub unit: Name,
    /// Positions in [`Findings::groups`] and [`crate::model::Group::sweeps`].
    pub group_at: usize,
    pub sweep_at: usize,
    /// The order of growth differs between the runs.
    pub growth_differs: bool,
    pub models: Vec<CostModel>,
}

/// One run's cost as a function of the swept parameter.
#[derive(Clone, Debug, Default)]
pub struct CostModel {
    pub run: String,
    /// Its position in [`Findings::runs`].
    pub run_at: usize,
    /// Such as `n log n`; `None` where no model fits.
    pub order: Option<String>,
    /// Such as `6 µs + 2.1 ns · n log n`.
    pub formula: String,
    /// In base units, the constant first.
    pub coefficients: Vec<f64>,
    /// The root mean square of the relative errors.
    pub error: f64,
    /// Points along the model, for drawing.
    pub curve: Vec<Point>,
}

/// How a group's values relate to a cost, which is what has an order of growth.
#[derive(Clone, Copy)]
pub enum Cost {
    /// The values are costs.
    Direct,
    /// The values are rates of operations, so one costs 1 / rate.
    PerOperation,
    /// The values are rates of bytes or items, so n of them cost n / rate.
    PerSize,
}

impl Cost {
    /// The relation that a unit implies.
    pub fn of(unit: &str) -> Self {
        match unit {
            "B/s" | "items/s" => Self::PerSize,
            _ if is_rate(unit) => Self::PerOperation,
            _ => Self::Direct,
        }
    }

    /// A value as a cost, or a cost as a value: each relation is its own inverse.
    pub fn convert(self, n: f64, amount: f64) -> f64 {
        match self {
            Self::Direct => amount,
            Self::PerOperation => amount.recip(),
            Self::PerSize => n / amount,
        }
    }

    /// The points that have a positive cost, with that cost.
    pub fn points(self, points: &[Point]) -> Vec<Point> {
        let costs = points.iter().map(|&(n, value)| (n, self.convert(n, value)));
        costs.filter(|&(_, cost)| cost > 0.0 && cost.is_finite()).collect()
    }

    /// A model of the cost, as a formula for the values.
    pub fn formula(self, growth: &Growth, unit: &str) -> String {
        let terms = [(growth.constant, String::new()), (growth.factor, growth.order.text().into())];
        match self {
            Self::Direct => sum(terms.into_iter(), unit),
            Self::PerOperation => format!("1 / ({})", sum(terms.into_iter(), "s")),
            Self::PerSize => format!("n / ({})", sum(terms.into_iter(), "s")),
        }
    }
}

/// The models of every sweep that has enough points, if the settings ask for them.
pub fn fits(findings: &Findings, warnings: &mut Vec<Warning>) -> Vec<SweepFit> {
    let Some(degree) = findings.settings.fit else { return Vec::new() };
    let sweeps: Vec<_> = curve::sweeps(findings).collect();
    let all = parallel::map(sweeps, |swept| sweep_fit(findings, swept, degree)).into_iter();
    let (fits, unfitted): (Vec<SweepFit>, Vec<SweepFit>) = all.partition(|fit| !fit.models.is_empty());
    warnings.extend(caveats::of(findings, &fits, &unfitted, degree));
    fits
}

fn sweep_fit(findings: &Findings, swept: GroupSweep, degree: Degree) -> SweepFit {
    let GroupSweep { group, sweep, group_at, sweep_at } = swept;
    let mut models = Vec::new();
    let mut plausible: Vec<Vec<Order>> = Vec::new();
    for (run_at, run) in findings.runs.iter().enumerate() {
        let points = swept.points(findings, run_at);
        let model = match degree {
            Degree::Auto => growth_model(&points, &group.unit).map(|(model, orders)| {
                plausible.extend(model.order.is_some().then_some(orders));
                model
            }),
            Degree::Polynomial(degree) => least_squares_model(&points, degree, &group.unit),
            Degree::Exact => exact_model(&points, &group.unit),
        };
        models.extend(model.map(|model| CostModel { run: run.info.label.clone(), run_at, ..model }));
    }
    // Over a narrow range, noise alone picks between n and n log n. That is no difference.
    let suits_all = |order: &Order| plausible.iter().all(|orders| orders.contains(order));
    let growth_differs = plausible.first().is_some_and(|orders| !orders.iter().any(suits_all));
    let (metric, unit) = (group.metric.clone(), group.unit.clone());
    SweepFit { sweep: sweep.name.clone(), metric, unit, group_at, sweep_at, growth_differs, models }
}

/// The best order's model, and all the orders that would do nearly as well.
fn growth_model(points: &[Point], unit: &str) -> Option<(CostModel, Vec<Order>)> {
    let cost = Cost::of(unit);
    let costs = cost.points(points);
    let growths = fit::plausible_growths(&costs);
    let best = growths.first().filter(|_| costs.len() > 2)?;
    let model = if best.fits {
        CostModel {
            order: Some(best.order.text().into()),
            formula: cost.formula(best, unit),
            coefficients: vec![best.constant, best.factor],
            error: best.error,
            curve: trace(&costs, |n| cost.convert(n, best.at(n))),
            ..CostModel::default()
        }
    } else {
        let formula = "none of the usual orders fits".into();
        CostModel { formula, error: best.error, ..CostModel::default() }
    };
    Some((model, growths.iter().map(|growth| growth.order).collect()))
}

fn least_squares_model(points: &[Point], degree: usize, unit: &str) -> Option<CostModel> {
    let coefficients = fit::polynomial(points, degree)?;
    Some(polynomial_model(points, &coefficients, unit, |n| fit::polynomial_at(&coefficients, n)))
}

fn exact_model(points: &[Point], unit: &str) -> Option<CostModel> {
    // From the decimal form, so that 0.1 is a tenth and terms that should cancel do.
    let exact = |value: f64| lagrange::parse(&format!("{value:.14e}"));
    let fractions: Option<Vec<_>> = points.iter().map(|&(n, value)| exact(n).zip(exact(value))).collect();
    let polynomial = Polynomial::through(&fractions.filter(|points| !points.is_empty())?).ok()?;
    // Rounded coefficients would not even give back the points.
    let at = |n| exact(n).and_then(|n| polynomial.at(&n).to_f64()).unwrap_or(f64::NAN);
    Some(polynomial_model(points, &polynomial.approximate(), unit, at))
}

fn polynomial_model(
    points: &[Point],
    coefficients: &[f64],
    unit: &str,
    at: impl Fn(f64) -> f64,
) -> CostModel {
    let power = |exponent: usize| match exponent {
        0 => String::new(),
        1 => "n".into(),
        _ => format!("n{}", display::superscript(exponent)),
    };
    CostModel {
        order: Some(format!("degree {}", coefficients.len().saturating_sub(1))),
        formula: sum(coefficients.iter().copied().zip((0..).map(power)), unit),
        coefficients: coefficients.to_vec(),
        error: fit::relative_error(points, &at),
        curve: trace(points, at),
        ..CostModel::default()
    }
}

/// Coefficients with what they multiply: `6.00 µs + 2.10 ns · n log n`.
fn sum(terms: impl Iterator<Item = (f64, String)>, unit: &str) -> String {
    // Below the smallest prefix, a fraction of it reads better than an exponent.
    let value = |value: f64| display::Scale::fitting(value.abs().max(1e-12), unit).show(value);
    let mut text = String::new();
    for (coefficient, variable) in terms.filter(|(coefficient, _)| *coefficient != 0.0) {
        text += &match (text.is_empty(), coefficient < 0.0) {
            (true, _) => value(coefficient),
            (false, true) => format!(" − {}", value(-coefficient)),
            (false, false) => format!(" + {}", value(coefficient)),
        };
        if !variable.is_empty() {
            text += &format!(" · {variable}");
        }
    }
    if text.is_empty() { "0".into() } else { text }
}

/// Points along a model, over the range of the measured ones.
fn trace(points: &[Point], model: impl Fn(f64) -> f64) -> Vec<Point> {
    const SEGMENTS: usize = 48;
    let range = Bins::spanning(points[0].0, points[points.len() - 1].0, SEGMENTS);
    let places = (0..=SEGMENTS).map(|at| range.at(at as f64 / SEGMENTS as f64));
    places.map(|n| (n, model(n))).filter(|(_, value)| value.is_finite()).collect()
}
