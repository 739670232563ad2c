//! What a reader should know about the cost models. Each warning names all the sweeps that it concerns.

use super::SweepFit;
use crate::display::listed;
use crate::model::{Degree, Findings, Warning};

/// The warnings about the sweeps that got models and those that got none.
pub fn of(findings: &Findings, fits: &[SweepFit], unfitted: &[SweepFit], degree: Degree) -> Vec<Warning> {
    if fits.is_empty() && unfitted.is_empty() {
        let warning = Warning::note("no-sweeps", "There is no sweep to fit a cost model to.");
        return vec![warning.hint("A sweep is a group's cases that differ in one numeric parameter.")];
    }
    let swing = swing_warning(fits).filter(|_| degree == Degree::Exact);
    let warnings =
        [unfitted_warning(unfitted, degree), growth_warning(fits), follower_warning(findings, fits), swing];
    warnings.into_iter().flatten().collect()
}

fn names<'a>(fits: impl Iterator<Item = &'a SweepFit>) -> Option<String> {
    let names: Vec<String> = fits.map(|fit| format!("`{}`", fit.sweep)).collect();
    (!names.is_empty()).then(|| listed(&names, 3))
}

fn unfitted_warning(unfitted: &[SweepFit], degree: Degree) -> Option<Warning> {
    let hint = match degree {
        Degree::Auto => "An order of growth needs three or more points with positive values.",
        Degree::Polynomial(_) => {
            "A polynomial needs more points than its degree. Lower --degree, or measure more sizes."
        }
        Degree::Exact => "An exact polynomial can pass through a few dozen points at most. Try --degree 2.",
    };
    let message = format!("No model was fitted to {}.", names(unfitted.iter())?);
    Some(Warning::note("not-fitted", message).hint(hint))
}

fn growth_warning(fits: &[SweepFit]) -> Option<Warning> {
    let names = names(fits.iter().filter(|fit| fit.growth_differs))?;
    let message = format!("The order of growth differs between the runs in {names}.");
    let hint = "Expect the gap to widen at sizes beyond those that were measured.";
    Some(Warning::caution("growth-differs", message).hint(hint))
}

fn swing_warning(fits: &[SweepFit]) -> Option<Warning> {
    /// Up to a cubic, an interpolating polynomial stays near its points.
    const CALM: usize = 4;
    let names =
        names(fits.iter().filter(|fit| fit.models.iter().any(|model| model.coefficients.len() > CALM)))?;
    let message =
        format!("A polynomial through many noisy points swings between and beyond them, as in {names}.");
    let hint = "To predict a cost, use --degree auto or a low degree.";
    Some(Warning::note("exact-fit-swings", message).hint(hint))
}

fn follower_warning(findings: &Findings, fits: &[SweepFit]) -> Option<Warning> {
    let key = fits.iter().find_map(|fit| follower(findings, fit))?;
    let names = names(fits.iter().filter(|fit| follower(findings, fit) == Some(key)))?;
    let message = format!("`{key}` changes along {names}, so a model there shows its effect too.");
    Some(Warning::note("confounded-sweep", message).hint("To learn the order of growth, hold it fixed."))
}

/// A parameter that changes with the swept one, like a batch that falls as the length grows.
fn follower<'a>(findings: &'a Findings, fit: &SweepFit) -> Option<&'a str> {
    let group = &findings.groups[fit.group_at];
    let (sweep, run) = (&group.sweeps[fit.sweep_at], fit.models.first()?.run_at);
    let mut cases = sweep.points.iter().filter_map(|point| findings.summary(&group.rows[point.row], run));
    let (first, last) = (cases.next()?, cases.next_back()?);
    let mut others = first.measurement.key.parameters.iter().filter(|param| param.name != sweep.axis);
    others
        .find(|param| last.measurement.key.parameters.get(&param.name) != Some(param))
        .map(|param| &*param.name)
}
