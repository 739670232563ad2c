//! Values read off a measured curve.

use indexmap::IndexSet;

use super::cost::Cost;
use super::curve::{self, GroupSweep};
use super::is_rate;
use super::throughput::bytes_per_cycle;
use crate::display::{self, listed};
use crate::model::{Error, Findings, Name, Warning};
use crate::stats::fit::plausible_growths;

/// A sweep's value at one place.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub sweep: String,
    pub metric: Name,
    pub at: f64,
    pub value: f64,
    pub unit: Name,
    pub source: EstimateSource,
    pub bytes_per_cycle: Option<f64>,
}

/// Where an estimate comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum EstimateSource {
    Measured,
    /// On the straight line between two measured points.
    Interpolated,
    /// A rate beyond its last point.
    Saturated,
    /// By the sweep's cost model.
    Extrapolated,
    /// The device's peak, for want of a sweep.
    Theoretical,
}

/// A rate that ends below this share of its peak has not levelled off there.
const LEVEL: f64 = 0.9;

/// The value of a sweep in the report's first run at each of `places`, with any doubts about them.
pub fn estimate(
    findings: &Findings,
    name: &str,
    places: &[f64],
) -> Result<(Vec<Estimate>, Vec<Warning>), Error> {
    let estimate = |sweep: &str, metric: Name, unit: Name, at, (value, source)| {
        let bytes_per_cycle = bytes_per_cycle(findings, value, &unit);
        Estimate { sweep: sweep.into(), metric, at, value, unit, source, bytes_per_cycle }
    };
    let Some(swept @ GroupSweep { group, sweep, .. }) = find(findings, name)? else {
        let (message, sweeps) = (format!("has no sweep named `{name}`"), available(findings));
        let Some(peak) = findings.settings.peak else {
            let hint = format!("{sweeps} For a theoretical bandwidth instead, give --peak.");
            return Err(Error::new(format!("the run {message}")).hint(hint));
        };
        let warning = Warning::note("no-such-sweep", format!("The run {message}, so the peak stands in."));
        let theoretical =
            |&at| estimate(name, "bandwidth".into(), "B/s".into(), at, (peak, EstimateSource::Theoretical));
        return Ok((places.iter().map(theoretical).collect(), vec![warning.hint(sweeps)]));
    };
    let points = swept.points(findings, 0);
    let mut estimator =
        Estimator { name: &sweep.name, unit: &group.unit, points: &points, warnings: Vec::new() };
    let read =
        |&at| Ok(estimate(&sweep.name, group.metric.clone(), group.unit.clone(), at, estimator.read(at)?));
    Ok((places.iter().map(read).collect::<Result<_, _>>()?, estimator.warnings))
}

/// The sweep with this name, or the only one of a group with it. Of several metrics, a rate is taken.
fn find<'a>(findings: &'a Findings, name: &str) -> Result<Option<GroupSweep<'a>>, Error> {
    let all = || curve::sweeps(findings);
    let mut found: Vec<_> = all().filter(|it| it.sweep.name == name).collect();
    if found.is_empty() {
        let is_named = |text: &str| text.eq_ignore_ascii_case(name);
        found = all().filter(|it| is_named(&it.sweep.name) || is_named(&it.group.name)).collect();
    }
    if found.iter().any(|it| it.sweep.name != found[0].sweep.name) {
        let error = Error::new(format!("`{name}` has several sweeps"));
        return Err(error.hint(format!("Choose among {}.", names(found.into_iter()))));
    }
    Ok(found.iter().find(|it| is_rate(&it.group.unit)).or(found.first()).copied())
}

fn available(findings: &Findings) -> String {
    match names(curve::sweeps(findings)) {
        none if none.is_empty() => "It has no cases that differ in one numeric parameter.".into(),
        names => format!("It has {names}."),
    }
}

fn names<'a>(sweeps: impl Iterator<Item = GroupSweep<'a>>) -> String {
    listed(IndexSet::<String>::from_iter(sweeps.map(|it| format!("`{}`", it.sweep.name))), 50)
}

struct Estimator<'a> {
    name: &'a str,
    unit: &'a str,
    points: &'a [(f64, f64)],
    warnings: Vec<Warning>,
}

impl Estimator<'_> {
    fn read(&mut self, at: f64) -> Result<(f64, EstimateSource), Error> {
        let (below, above) = self.points.split_at(self.points.partition_point(|&(x, _)| x < at));
        Ok(match (below.last(), above.first()) {
            (_, Some(&(x, value))) if x == at => (value, EstimateSource::Measured),
            (Some(&left), Some(&right)) => {
                (curve::interpolate(left, right, at), EstimateSource::Interpolated)
            }
            (Some(&(_, last)), None) if is_rate(self.unit) => {
                (self.saturate(last), EstimateSource::Saturated)
            }
            _ => (self.extrapolate(at)?, EstimateSource::Extrapolated),
        })
    }

    fn saturate(&mut self, last: f64) -> f64 {
        let peak = curve::top(self.points).map_or(last, |(_, peak)| peak);
        if last >= LEVEL * peak {
            return peak;
        }
        let message = format!(
            "`{}` has fallen to {} of its peak by its last point, so that point's value stands for larger sizes.",
            self.name,
            display::percent(last / peak),
        );
        self.warn(Warning::note("falling-curve", message).hint("It may fall further; measure larger sizes."));
        last
    }

    fn extrapolate(&mut self, at: f64) -> Result<f64, Error> {
        let (name, cost) = (self.name, Cost::of(self.unit));
        let growth = plausible_growths(&cost.points(self.points)).first().copied();
        let modelled = growth.map(|growth| (growth, cost.convert(at, growth.at(at))));
        let Some((growth, value)) = modelled.filter(|(_, value)| value.is_finite() && *value >= 0.0) else {
            let message = format!("`{name}` has no cost model that reaches {}", curve::position(at));
            return Err(Error::new(message).hint("Measure a size nearer to it."));
        };
        let (formula, error) = (cost.formula(&growth, self.unit), display::percent(growth.error));
        let doubt = match self.points.len() {
            ..3 => "which rests on too few points to be checked".into(),
            _ if growth.fits => format!("which is typically {error} off the measured points"),
            _ => format!("although no model fits: this one is typically {error} off the measured points"),
        };
        let message = format!("Outside its measured range, `{name}` is extrapolated as {formula}, {doubt}.");
        self.warn(Warning::note("extrapolated", message).hint("For a firmer figure, measure that size."));
        Ok(value)
    }

    fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
