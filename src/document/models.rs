//! The cost model of each sweep, those whose order of growth differs between the runs first.

use super::Block;
use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table};
use crate::display::{percent, shortened};
use crate::explain::{CostModel, SweepFit};
use crate::model::Verdict;

const LEGEND: &str = "Each model gives a sweep's cost, where n is the swept parameter and logarithms are to base 2. \
                      The error is the root mean square of the relative differences from the measurements.";

pub fn blocks(context: &Context) -> Vec<Block> {
    let (findings, fits) = (context.findings, &context.report.explanation().fits);
    let row = |&(fit, model): &(&SweepFit, &CostModel)| {
        // On a page, a long polynomial goes below its row.
        let is_long = context.medium == Medium::Pdf && model.formula.chars().count() > 36;
        let formula = Some(model.formula.clone());
        let (formula, note) = if is_long { (None, formula) } else { (formula, None) };
        let run = if findings.runs.len() > 1 { &model.run } else { "" };
        let axis = &findings.groups[fit.group_at].sweeps[fit.sweep_at].axis;
        let texts =
            [run, axis, model.order.as_deref().unwrap_or("–")].map(|text| Cell::text(shortened(text, 16)));
        let cells = [Cell::of(Some(model.error), percent), Cell::text(formula.unwrap_or_else(|| "–".into()))];
        let metric = (fit.metric != findings.metric).then(|| fit.metric.clone());
        let row = Row::new(&fit.sweep, texts.into_iter().chain(cells));
        Row {
            place: metric.as_deref().map(String::from),
            metric,
            anchor: context.anchor(fit.group_at),
            note,
            ..row
        }
    };
    let list = |title, differs: bool| {
        let chosen = fits.iter().filter(|fit| fit.growth_differs == differs);
        let models = Vec::from_iter(chosen.flat_map(|fit| fit.models.iter().map(move |model| (fit, model))));
        let last = if context.medium == Medium::Pdf { Kind::Text } else { Kind::Remark };
        let columns = [
            ("Run", Kind::Text),
            ("n", Kind::Text),
            ("Growth", Kind::Text),
            ("Error", Kind::Value),
            ("Model", last),
        ];
        let rows = models.iter().take(context.rows(models.len())).map(row);
        Table::new(title, &columns, rows).of("sweep").out_of(models.len())
    };
    let changed = list("Order of growth differs between the runs", true).toned(Verdict::Suspect);
    let others = list(if changed.rows.is_empty() { "Sweeps" } else { "Other sweeps" }, false);
    fits.first().map(|_| Block::aside(LEGEND)).into_iter().chain(Block::tables([changed, others])).collect()
}
