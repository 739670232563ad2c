//! The error of a weighted sum of the logarithms of measured values.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::judge::values::{Observations, Values, are_positive};
use crate::judge::verdict::{ROUNDING, limit};
use crate::model::{Center, Measurement, Settings, Test};
use crate::stats::interval::error_of_median;
use crate::stats::location::{logarithms, mean};
use crate::stats::student::Estimate;

/// The error of the logarithm of one case's centre in one run.
pub enum Noise {
    Unknown,
    Exact,
    /// A standard error from inside one process, with its degrees of freedom.
    Own(f64, f64),
    /// One term for each process; their squares add up to the variance.
    Processes(Vec<f64>),
}

impl Noise {
    pub fn of(case: &Measurement, values: &Values, settings: &Settings) -> Self {
        match &values.observations {
            _ if case.exact || values.is_constant => Self::Exact,
            _ if values.size() < 2 || values.center <= 0.0 => Self::Unknown,
            Observations::Replicates(centers) if are_positive(centers) => {
                let logarithms = logarithms(centers);
                let (n, center) = (centers.len() as f64, mean(&logarithms));
                Self::Processes(logarithms.iter().map(|it| (it - center) / (n * (n - 1.0)).sqrt()).collect())
            }
            Observations::Samples(sorted) if settings.center == Center::Median && are_positive(sorted) => {
                let (error, freedom) = error_of_median(&logarithms(sorted));
                Self::Own(error, freedom)
            }
            _ => Self::Own(values.mean().logarithm().error(), values.mean().freedom()),
        }
    }
}

/// A weighted sum. A measurement that enters it twice counts once, with the sum of its weights.
#[derive(Clone)]
pub struct Sum<'a> {
    pub value: f64,
    /// By the address of the measurement's noise: its run, its noise and its weight.
    terms: IndexMap<*const Noise, (usize, &'a Noise, f64), FxBuildHasher>,
}

impl<'a> Sum<'a> {
    pub fn of(value: f64) -> Self {
        Self { value, terms: IndexMap::default() }
    }

    /// Adds the errors of measurements, each with its run and its weight.
    pub fn add(&mut self, terms: impl IntoIterator<Item = (usize, &'a Noise, f64)>) {
        for (run, noise, weight) in terms {
            self.terms.entry(noise).or_insert((run, noise, 0.0)).2 += weight;
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        let mut difference = Self { value: self.value - other.value, ..self.clone() };
        difference.add(other.terms.values().map(|&(run, noise, weight)| (run, noise, -weight)));
        difference
    }

    /// `None` if over a tenth of the terms have no known error.
    ///
    /// A process moves all its cases alike, so its terms are added before they are squared.
    pub fn estimate(&self) -> Option<Estimate> {
        let (mut errors, mut unknown) = (Vec::new(), 0);
        let mut processes: IndexMap<usize, Vec<f64>, FxBuildHasher> = IndexMap::default();
        for &(run, noise, weight) in self.terms.values() {
            match noise {
                Noise::Unknown => unknown += 1,
                Noise::Exact => {}
                Noise::Own(error, freedom) => errors.push((weight.abs() * error, *freedom)),
                Noise::Processes(terms) => {
                    let sums = processes.entry(run).or_default();
                    sums.resize(sums.len().max(terms.len()), 0.0);
                    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
                }
            }
        }
        let size = |terms: &[f64]| terms.iter().fold(0.0_f64, |size, term| size.hypot(*term));
        errors.extend(processes.values().map(|terms| (size(terms), terms.len() as f64 - 1.0)));
        (10 * unknown <= self.terms.len()).then(|| Estimate::sum(self.value, &errors))
    }

    /// Whether it reaches a threshold in percent and, where its error is known, is unlikely to be chance.
    pub fn exceeds(&self, threshold: f64, settings: &Settings) -> bool {
        let is_proven = || self.estimate().is_none_or(|estimate| estimate.p_value() <= settings.alpha);
        self.value > ROUNDING
            && self.value >= limit(threshold)
            && (settings.test == Test::None || is_proven())
    }
}
