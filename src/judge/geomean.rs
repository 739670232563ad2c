//! The geometric mean of any set of compared cases, with its interval.

use crate::model::{Finding, Geomean, Uncertainty};
use crate::stats::student::Estimate;

/// Covers those of `cases` that have a speedup and a direction; `None` if none has.
pub fn of<'a>(cases: impl IntoIterator<Item = &'a Finding>, alpha: f64) -> Option<Geomean> {
    let cases: Vec<(f64, &Finding)> = (cases.into_iter())
        .filter(|case| case.counts_in_geomean())
        .filter_map(|case| Some((case.speedup?, case)))
        .collect();
    let errors: Errors = cases.iter().map(|(_, case)| &case.uncertainty).collect();
    let (speedup, (low, high)) = match cases[..] {
        [] => return None,
        [(speedup, only)] => (speedup, (only.low, only.high)),
        _ => {
            let value = cases.iter().map(|(speedup, _)| speedup.ln()).sum::<f64>() / cases.len() as f64;
            let interval = errors.of_mean(value, cases.len()).map(|mean| mean.interval(alpha).map(f64::exp));
            let interval = interval.filter(|interval| interval.low > 0.0 && interval.high.is_finite());
            (value.exp(), interval.map(|interval| (interval.low, interval.high)).unzip())
        }
    };
    Some(Geomean { speedup, low, high, cases: cases.len(), provisional: !errors.own.is_empty() })
}

/// The errors in a sum of logarithms of speedups.
#[derive(Default)]
struct Errors {
    /// How many cases have a known error.
    known: usize,
    /// Independent errors, each with its degrees of freedom.
    own: Vec<(f64, f64)>,
    /// The baseline's and the candidate's.
    shared: [Processes; 2],
}

/// The error that each process of one side adds to the sum.
///
/// Where every case has the same replicates, this is the error among the geomeans of whole replicates.
#[derive(Default)]
struct Processes {
    terms: Vec<f64>,
    cases: usize,
    freedom: usize,
}

impl Processes {
    fn add(&mut self, terms: &[f64]) {
        if terms.is_empty() {
            return;
        }
        self.terms.resize(self.terms.len().max(terms.len()), 0.0);
        self.terms.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        self.cases += 1;
        self.freedom += terms.len() - 1;
    }

    /// The error, with the cases' mean degrees of freedom.
    fn error(&self) -> (f64, f64) {
        let variance: f64 = self.terms.iter().map(|term| term * term).sum();
        (variance.sqrt(), (self.freedom as f64 / self.cases as f64).max(1.0))
    }
}

impl<'a> FromIterator<&'a Uncertainty> for Errors {
    fn from_iter<I: IntoIterator<Item = &'a Uncertainty>>(uncertainties: I) -> Self {
        let mut errors = Self::default();
        for uncertainty in uncertainties {
            match uncertainty {
                Uncertainty::Unknown => continue,
                Uncertainty::Exact => {}
                Uncertainty::Own { error, freedom } => errors.own.push((*error, *freedom)),
                Uncertainty::Shared { baseline, candidate } => {
                    errors.shared[0].add(baseline);
                    errors.shared[1].add(candidate);
                }
            }
            errors.known += 1;
        }
        errors
    }
}

impl Errors {
    /// The mean of `cases` logarithms. Up to a tenth may have no known error, and count as typical.
    fn of_mean(&self, value: f64, cases: usize) -> Option<Estimate> {
        let all: Vec<_> = self.own.iter().copied().chain(self.shared.iter().map(Processes::error)).collect();
        let sum = Estimate::sum(value, &all);
        (self.known * 10 >= cases * 9).then(|| Estimate { error: sum.error / self.known as f64, ..sum })
    }
}
