//! Cost models and estimates as tables.

use crate::model::{CostModel, Estimate, Report, SweepFit, Verdict, display};
use crate::output::listing::{Kind, Listing};
use crate::output::terminal::layout::{paragraph, tables};
use crate::output::terminal::style::FAINT;

const LEGEND: &str = "n is the swept parameter, logarithms are to base 2, and the error is the root mean square \
                      of the relative errors.";

/// A line for each sweep and run.
pub fn models(report: &Report) -> String {
    let fits = &report.explanation.fits;
    let models: Vec<_> =
        fits.iter().flat_map(|fit| fit.models.iter().map(move |model| (fit, model))).collect();
    let has_several_metrics = fits.iter().any(|fit| fit.metric != report.metric);
    let columns = [
        ("sweep", Kind::Name),
        ("metric", Kind::Word),
        ("run", Kind::Word),
        ("n", Kind::Word),
        ("order", Kind::Word),
        ("error", Kind::Value),
        ("model", Kind::Remark),
    ];
    let cells = |(fit, model): &(&SweepFit, &CostModel)| {
        [
            fit.sweep.clone(),
            if has_several_metrics { fit.metric.to_string() } else { String::new() },
            if report.runs.len() > 1 { model.run.clone() } else { String::new() },
            report.groups[fit.at.0].sweeps[fit.at.1].axis.to_string(),
            model.order.clone().unwrap_or_else(|| "–".into()),
            display::percent(model.error),
            model.formula.clone(),
        ]
    };
    let listing = Listing::new(("Models", Verdict::Unchanged), columns, &models, usize::MAX, cells);
    tables(listing.as_slice(), None, "") + &paragraph(FAINT, LEGEND, None)
}

/// A line for each estimate.
pub fn estimates(estimates: &[Estimate]) -> String {
    let columns = [
        ("sweep", Kind::Name),
        ("at", Kind::Value),
        (estimates.first().map_or("value", |estimate| &estimate.metric), Kind::Value),
        ("bytes/cycle", Kind::Value),
        ("source", Kind::Word),
    ];
    let cells = |estimate: &Estimate| {
        [
            estimate.sweep.clone(),
            if estimate.at < 1e15 { estimate.at.to_string() } else { display::significant(estimate.at, 3) },
            display::value(estimate.value, &estimate.unit),
            estimate.bytes_per_cycle.map(|bytes| display::significant(bytes, 3)).unwrap_or_default(),
            <&str>::from(estimate.source).into(),
        ]
    };
    let listing = Listing::new(("Estimates", Verdict::Unchanged), columns, estimates, usize::MAX, cells);
    tables(listing.as_slice(), None, "").trim_end().to_owned() + "\n"
}
