//! The sections on shared causes, measurement quality and cost models.

use serde_json::{Value, json};

use super::Material;
use super::table::{self, Kind, Row, Table};
use crate::model::{CostModel, Quality, RunQuality, Spread, Subject, display};

/// Each comparison's roll-up that has a figure.
pub fn causes(material: &Material) -> Value {
    let rollups = material.report.explanation.rollups.iter().enumerate();
    let entries = rollups.filter_map(|(comparison, rollup)| {
        let figures = material.figures(Subject::Forest { comparison });
        let shared = rollup.shared.as_deref().map(table::sentence);
        (!figures.is_empty()).then(
            || json!({ "candidate": table::name(&rollup.candidate), "shared": shared, "figures": figures }),
        )
    });
    entries.collect()
}

/// How steady each run is, then its least steady groups.
pub fn quality(material: &Material) -> Value {
    const GROUPS: usize = 8;
    let runs = &material.report.explanation.quality;
    if runs.is_empty() || material.presentation.brief {
        return Value::Null;
    }
    let overall = runs.iter().map(|run| Row { label: run.run.clone(), ..quality_row(&run.overall) });
    let mut tables = vec![quality_table("Whole runs", overall)];
    let groups_of = |run: &RunQuality| {
        let rows = run.groups.iter().take(GROUPS).map(|group| Row {
            label: material.group_title(group.group_at),
            anchor: material.anchor(group.group_at),
            ..quality_row(&group.quality)
        });
        quality_table(&format!("Least steady in {}", display::shortened(&run.run, 30)), rows)
    };
    tables.extend(runs.iter().filter(|run| run.groups.len() > 3).take(3).map(groups_of));
    let sentences = Vec::from_iter(runs.iter().take(3).map(|run| table::sentence(&run.sentence)));
    json!({ "sentences": sentences, "tables": tables })
}

fn quality_table(title: &str, rows: impl Iterator<Item = Row>) -> Table {
    let heads = ["Range", "Widest", "Max / min", "Outliers", "Trend", "Modes", "Coarse"];
    Table::new(title, &heads.map(|head| (head, Kind::Value)), rows)
}

fn quality_row(quality: &Quality) -> Row {
    let show = |spread: Option<Spread>, text: fn(Spread) -> String| spread.map_or_else(|| "–".into(), text);
    let mut cells = vec![
        show(quality.range, |range| display::percent(range.median)),
        show(quality.range, |range| display::percent(range.max)),
        show(quality.dynamic_range, |range| format!("{}×", display::significant(range.max, 3))),
        show(quality.outliers, |outliers| display::percent(outliers.mean)),
    ];
    cells.extend([quality.trending, quality.bimodal, quality.coarse].map(display::count));
    Row { cells, ..Row::default() }
}

/// The cost models, those whose order of growth differs between the runs first.
pub fn models(material: &Material) -> Value {
    let fits = &material.report.explanation.fits;
    if fits.is_empty() || material.presentation.brief {
        return Value::Null;
    }
    // A long polynomial goes below its row.
    let is_short = |model: &CostModel| model.formula.chars().count() <= 36;
    let list = |title, differs: bool| {
        let chosen = fits.iter().filter(|fit| fit.growth_differs == differs);
        let models = Vec::from_iter(chosen.flat_map(|fit| fit.models.iter().map(move |model| (fit, model))));
        let rows = models.iter().take(material.allowance(models.len())).map(|(fit, model)| Row {
            label: fit.sweep.clone(),
            place: (fit.metric != material.report.metric).then(|| fit.metric.to_string()),
            anchor: material.anchor(fit.at.0),
            cells: vec![
                display::shortened(&model.run, 16).into_owned(),
                model
                    .order
                    .as_deref()
                    .map_or("none fits".into(), |order| display::shortened(order, 16).into()),
                model
                    .order
                    .as_ref()
                    .filter(|_| is_short(model))
                    .map_or("–".into(), |_| model.formula.clone()),
                display::percent(model.error),
            ],
            note: model.order.as_ref().filter(|_| !is_short(model)).map(|_| model.formula.clone()),
            tone: None,
        });
        let columns =
            [("Run", Kind::Text), ("Growth", Kind::Text), ("Model", Kind::Text), ("Error", Kind::Value)];
        Table::new(title, &columns, rows).out_of(models.len()).if_any()
    };
    let changed = list("Order of growth differs between the runs", true).map(|table| table.toned("suspect"));
    let others = list(if changed.is_some() { "Other sweeps" } else { "Sweeps" }, false);
    json!({ "tables": changed.into_iter().chain(others).collect::<Vec<_>>() })
}
