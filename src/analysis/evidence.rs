//! The best evidence that two measurements of a case offer, and what it says.

use super::estimate::{Measured, Values, are_positive};
use crate::model::{Case, Center, Evidence, Settings, TIME, Test, Uncertainty};
use crate::stats::interval::{self, Interval};
use crate::stats::location::{Mean, logarithms, mean, sorted};
use crate::stats::significance::{self, ExactRule};
use crate::stats::student::Estimate;

/// What the evidence says about one pair of cases, before any correction or threshold.
#[derive(Clone, Debug)]
pub struct Weighing {
    /// The baseline's centre.
    pub baseline: f64,
    /// The candidate's centre.
    pub candidate: f64,
    /// The interval of ln(candidate / baseline), whichever direction is better.
    pub interval: Option<Interval>,
    pub p: Option<f64>,
    pub evidence: Evidence,
    pub test: Option<&'static str>,
    pub uncertainty: Uncertainty,
    /// A reason why no verdict can be trusted, which makes the case inconclusive.
    pub doubt: Option<String>,
}

/// Weighs `after` against `before`, which are the measurements of the two `cases`.
pub fn weigh(cases: [&Case; 2], before: &Measured, after: &Measured, settings: &Settings) -> Weighing {
    let untested = Weighing {
        baseline: before.center,
        candidate: after.center,
        interval: None,
        p: None,
        evidence: Evidence::None,
        test: None,
        uncertainty: Uncertainty::Unknown,
        doubt: None,
    };
    match (&before.values, &after.values) {
        _ if is_exact(cases, before, after) && !settings.rocfft_rules => Weighing {
            interval: log_ratio(before.center, after.center).map(Interval::point),
            evidence: Evidence::Exact,
            test: Some("threshold"),
            uncertainty: Uncertainty::Exact,
            ..untested
        },
        _ if before.size() == 1 && after.size() == 1 => untested,
        (Values::Replicates(_), _) | (_, Values::Replicates(_)) => {
            of_replicates(untested, [before, after].map(process_centers), settings)
        }
        (Values::Samples(before), Values::Samples(after)) => of_samples(untested, before, after, settings),
        _ => of_summaries(untested, before.mean(), after.mean(), settings),
    }
}

/// ln(after / before), for values of one sign.
pub fn log_ratio(before: f64, after: f64) -> Option<f64> {
    let same_sign = (before > 0.0 && after > 0.0) || (before < 0.0 && after < 0.0);
    same_sign.then(|| after.abs().ln() - before.abs().ln())
}

/// The rule that the settings choose for an exact Mann-Whitney test.
pub fn exact_rule(settings: &Settings) -> ExactRule {
    if settings.rocfft_rules { ExactRule::Scipy } else { ExactRule::Wide }
}

/// Whether a case that has these centres counts or sizes something, and so may have no noise.
pub fn is_count_or_size(case: &Case, centers: &[f64]) -> bool {
    let is_timed = &*case.metric == TIME || matches!(&*case.unit, "s" | "Hz") || case.unit.ends_with("/s");
    !is_timed && (matches!(&*case.unit, "B" | "allocs") || centers.iter().all(|center| center.fract() == 0.0))
}

fn is_exact([baseline, case]: [&Case; 2], before: &Measured, after: &Measured) -> bool {
    // One value cannot show that it is constant: peak memory is not. Counted allocations are.
    let one_value_is_enough = &*case.unit == "allocs"
        || case.metric.contains("alloc")
        || &*case.metric == "B/op"
        || before.center == 0.0
        || after.center == 0.0;
    let is_constant = |side: &Measured| side.is_constant || (side.n == 1 && one_value_is_enough);
    case.exact
        || (baseline.exact && (after.is_constant || after.n == 1))
        || (is_count_or_size(case, &[before.center, after.center])
            && is_constant(before)
            && is_constant(after))
}

fn process_centers(side: &Measured) -> &[f64] {
    match &side.values {
        Values::Replicates(centers) => centers,
        Values::Samples(_) | Values::Summary(_) => std::slice::from_ref(&side.center),
    }
}

/// One value for each process. A lone process is predicted from the other side's replicates.
fn of_replicates(untested: Weighing, sides: [&[f64]; 2], settings: &Settings) -> Weighing {
    let has_logarithms = sides.into_iter().all(are_positive);
    let [before, after] = sides.map(|side| if has_logarithms { logarithms(side) } else { side.to_vec() });
    let (mean_before, mean_after) = (Mean::of(&before), Mean::of(&after));
    let difference = t_estimate(mean_before, mean_after, settings);
    let (p, test) = match settings.test {
        test @ (Test::Mwu | Test::Moods) => (
            significance::p_value(test, &sorted(&before), &sorted(&after), exact_rule(settings)),
            test.word(),
        ),
        _ => (
            difference.map(|difference| difference.p_value()),
            t_test_name(mean_before, mean_after, settings),
        ),
    };
    let tested = Weighing { p, evidence: Evidence::Replicates, test: Some(test), ..untested };
    if !has_logarithms {
        return with_ratio_of_means(tested, mean_before, mean_after, settings);
    }
    Weighing {
        interval: difference.map(|difference| difference.interval(settings.alpha)),
        uncertainty: Uncertainty::Shared {
            baseline: error_terms(&before, after.len() == 1),
            candidate: error_terms(&after, before.len() == 1),
        },
        ..tested
    }
}

/// Each process's term in the error of their mean, and in that of a lone process predicted by them.
fn error_terms(logarithms: &[f64], predicts: bool) -> Vec<f64> {
    if logarithms.len() < 2 {
        return Vec::new();
    }
    let (n, center) = (logarithms.len() as f64, mean(logarithms));
    let scale = ((f64::from(predicts) + 1.0 / n) / (n - 1.0)).sqrt();
    logarithms.iter().map(|value| (value - center) * scale).collect()
}

/// The sorted samples of one process a side.
fn of_samples(untested: Weighing, before: &[f64], after: &[f64], settings: &Settings) -> Weighing {
    let test = if settings.test == Test::Auto { Test::Mwu } else { settings.test };
    let p = significance::p_value(test, before, after, exact_rule(settings));
    let tested = Weighing { p, evidence: Evidence::Samples, test: Some(test.word()), ..untested };
    if settings.center == Center::Mean || before[0] <= 0.0 || after[0] <= 0.0 {
        return with_ratio_of_means(tested, Mean::of(before), Mean::of(after), settings);
    }
    let (before, after) = (logarithms(before), logarithms(after));
    // Samples too few for ranks to reach the level still get an interval, by assuming log-normality.
    let interval = interval::of_shift(&before, &after, settings.alpha)
        .or_else(|| Some(Estimate::pooled(Mean::of(&before), Mean::of(&after))?.interval(settings.alpha)));
    let estimate = if before.len().min(after.len()) > 1 {
        Some(Estimate::sum(0.0, &[interval::error_of_median(&before), interval::error_of_median(&after)]))
    } else {
        Estimate::pooled(Mean::of(&before), Mean::of(&after))
    };
    Weighing { interval, uncertainty: own_uncertainty(estimate), ..tested }
}

fn of_summaries(untested: Weighing, before: Mean, after: Mean, settings: &Settings) -> Weighing {
    let p = t_estimate(before, after, settings).map(|difference| difference.p_value());
    let test = Some(t_test_name(before, after, settings));
    with_ratio_of_means(
        Weighing { p, evidence: Evidence::Summary, test, ..untested },
        before,
        after,
        settings,
    )
}

/// Adds the interval of the ratio of two means, by the delta method.
fn with_ratio_of_means(tested: Weighing, before: Mean, after: Mean, settings: &Settings) -> Weighing {
    let estimate = log_ratio(before.value, after.value)
        .and_then(|_| t_estimate(before.logarithm(), after.logarithm(), settings))
        .filter(|estimate| estimate.error.is_finite());
    let interval = estimate.map(|estimate| estimate.interval(settings.alpha));
    Weighing { interval, uncertainty: own_uncertainty(estimate), ..tested }
}

fn own_uncertainty(estimate: Option<Estimate>) -> Uncertainty {
    estimate
        .map_or(Uncertainty::Unknown, |Estimate { error, freedom, .. }| Uncertainty::Own { error, freedom })
}

fn t_estimate(before: Mean, after: Mean, settings: &Settings) -> Option<Estimate> {
    if settings.test == Test::Ttest {
        Estimate::pooled(before, after)
    } else {
        Estimate::welch(before, after)
    }
}

fn t_test_name(before: Mean, after: Mean, settings: &Settings) -> &'static str {
    match settings.test {
        Test::Ttest => Test::Ttest.word(),
        _ if before.n.min(after.n) == 1 => "prediction",
        _ => Test::Welch.word(),
    }
}
