//! The best evidence that two measurements of a case offer, and what it says.

use super::values::{Observations, Values, are_positive};
use crate::model::{Center, Evidence, Histogram, Measurement, Method, Settings, TIME, Test, Uncertainty};
use crate::stats::interval::{self, Interval};
use crate::stats::location::{Mean, logarithms, mean, sorted};
use crate::stats::percentile;
use crate::stats::significance::{self};
use crate::stats::student::Estimate;

/// What the evidence says about one pair of cases, before any correction or threshold.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// The interval of ln(candidate / baseline), whichever direction is better.
    pub interval: Option<Interval>,
    pub p: Option<f64>,
    pub evidence: Evidence,
    pub test: Option<Method>,
    pub uncertainty: Uncertainty,
    /// The machine has moved like this before, which makes the case inconclusive.
    pub is_disturbed: bool,
}

/// Tests `after` against `before`, which are the measurements of the two `cases`.
pub fn test(cases: [&Measurement; 2], before: &Values, after: &Values, settings: &Settings) -> TestResult {
    let untested = TestResult {
        interval: None,
        p: None,
        evidence: Evidence::None,
        test: None,
        uncertainty: Uncertainty::Unknown,
        is_disturbed: false,
    };
    match (&before.observations, &after.observations) {
        _ if is_exact(cases, before, after) && settings.procedure.finds_exact => TestResult {
            interval: log_ratio(before.center, after.center).map(Interval::point),
            evidence: Evidence::Exact,
            test: Some(Method::Threshold),
            uncertainty: Uncertainty::Exact,
            ..untested
        },
        _ if before.size() == 1 && after.size() == 1 => untested,
        (Observations::Replicates(_), _) | (_, Observations::Replicates(_)) => {
            of_replicates(untested, [before, after].map(process_centers), settings)
        }
        (Observations::Samples(before), Observations::Samples(after)) => {
            of_samples(untested, before, after, settings)
        }
        (Observations::Percentile(before, share), Observations::Percentile(after, _)) => {
            of_percentiles(untested, [before, after], *share, settings)
        }
        _ if before.mean().n == 1 && after.mean().n == 1 => untested,
        _ => of_summaries(untested, before.mean(), after.mean(), settings),
    }
}

/// ln(after / before), for values of one sign.
pub fn log_ratio(before: f64, after: f64) -> Option<f64> {
    let same_sign = (before > 0.0 && after > 0.0) || (before < 0.0 && after < 0.0);
    same_sign.then(|| after.abs().ln() - before.abs().ln())
}

/// Whether a case is a time or a rate, which always has noise.
pub fn is_timed(case: &Measurement) -> bool {
    &*case.metric == TIME || matches!(&*case.unit, "s" | "Hz") || case.unit.ends_with("/s")
}

/// Whether a case that has these centres counts or sizes something, and so may have no noise.
pub fn is_count_or_size(case: &Measurement, centers: &[f64]) -> bool {
    !is_timed(case)
        && (matches!(&*case.unit, "B" | "allocs") || centers.iter().all(|center| center.fract() == 0.0))
}

fn is_exact([baseline, case]: [&Measurement; 2], before: &Values, after: &Values) -> bool {
    // One value cannot show that it is constant: peak memory is not. Counted allocations are.
    let one_value_is_enough = &*case.unit == "allocs"
        || case.metric.contains("alloc")
        || &*case.metric == "B/op"
        || before.center == 0.0
        || after.center == 0.0;
    let is_constant = |side: &Values| side.is_constant || (side.n == 1 && one_value_is_enough);
    case.exact
        || (baseline.exact && (after.is_constant || after.n == 1))
        || (is_count_or_size(case, &[before.center, after.center])
            && is_constant(before)
            && is_constant(after))
}

fn process_centers(side: &Values) -> &[f64] {
    match &side.observations {
        Observations::Replicates(centers) => centers,
        _ => std::slice::from_ref(&side.center),
    }
}

/// One value for each process. A lone process is predicted from the other side's replicates.
fn of_replicates(untested: TestResult, sides: [&[f64]; 2], settings: &Settings) -> TestResult {
    let has_logarithms = sides.into_iter().all(are_positive);
    let [before, after] = sides.map(|side| if has_logarithms { logarithms(side) } else { side.to_vec() });
    let (mean_before, mean_after) = (Mean::of(&before), Mean::of(&after));
    let difference = t_estimate(mean_before, mean_after, settings);
    let (p, test) = match settings.test {
        test @ (Test::Mwu | Test::Moods) => (
            significance::p_value(test, &sorted(&before), &sorted(&after), settings.procedure.exact_rule),
            method(test),
        ),
        _ => (difference.map(|difference| difference.p_value()), t_method(mean_before, mean_after, settings)),
    };
    let tested = TestResult { p, evidence: Evidence::Replicates, test: Some(test), ..untested };
    if !has_logarithms {
        return with_ratio_of_means(tested, mean_before, mean_after, settings);
    }
    TestResult {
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
fn of_samples(untested: TestResult, before: &[f64], after: &[f64], settings: &Settings) -> TestResult {
    // The best values of a few blocks are too few for ranks.
    let test = if (settings.test, settings.center) == (Test::Auto, Center::Min) {
        Test::Welch
    } else {
        settings.test
    };
    let p = significance::p_value(test, before, after, settings.procedure.exact_rule);
    let tested = TestResult { p, evidence: Evidence::Samples, test: Some(method(test)), ..untested };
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
    TestResult { interval, uncertainty: own_uncertainty(estimate), ..tested }
}

/// The same percentile of one process a side.
fn of_percentiles(
    untested: TestResult,
    sides: [&Histogram; 2],
    share: f64,
    settings: &Settings,
) -> TestResult {
    let interval = percentile::interval_of_log_ratio(sides, share, settings.alpha);
    let freedom = sides[0].count().min(sides[1].count()) as f64;
    let uncertainty =
        |interval| Uncertainty::Own { error: percentile::error_of(interval, settings.alpha), freedom };
    TestResult {
        interval,
        p: Some(percentile::p_value(sides, share)),
        evidence: Evidence::Samples,
        test: Some(Method::Fisher),
        uncertainty: interval.map_or(Uncertainty::Unknown, uncertainty),
        ..untested
    }
}

fn of_summaries(untested: TestResult, before: Mean, after: Mean, settings: &Settings) -> TestResult {
    let p = t_estimate(before, after, settings).map(|difference| difference.p_value());
    let test = Some(t_method(before, after, settings));
    with_ratio_of_means(
        TestResult { p, evidence: Evidence::Summary, test, ..untested },
        before,
        after,
        settings,
    )
}

/// Adds the interval of the ratio of two means, by the delta method.
fn with_ratio_of_means(tested: TestResult, before: Mean, after: Mean, settings: &Settings) -> TestResult {
    let estimate = log_ratio(before.value, after.value)
        .and_then(|_| t_estimate(before.logarithm(), after.logarithm(), settings))
        .filter(|estimate| estimate.error.is_finite());
    let interval = estimate.map(|estimate| estimate.interval(settings.alpha));
    TestResult { interval, uncertainty: own_uncertainty(estimate), ..tested }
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

fn t_method(before: Mean, after: Mean, settings: &Settings) -> Method {
    match settings.test {
        Test::Ttest => Method::Ttest,
        _ if before.n.min(after.n) == 1 => Method::Prediction,
        _ => Method::Welch,
    }
}

/// What a choice of test comes to for raw values.
pub fn method(test: Test) -> Method {
    match test {
        Test::Auto | Test::None | Test::Mwu => Method::Mwu,
        Test::Moods => Method::Moods,
        Test::Welch => Method::Welch,
        Test::Ttest => Method::Ttest,
    }
}
