//! Judges each cell of a matrix as the whole report is judged, and finds how far each regression reaches.

mod extent;

use indexmap::{IndexMap, IndexSet};

use super::mismatch::are_copies;
use super::{budgets, doubts, gate, geomean, specs, suite};
use crate::model::{
    Cause, Decision, Finding, Findings, Matrix, MatrixCell, Measurement, Name, Presence, Reason, Run,
    Severity, Specs, Verdict, cell_values, is_hardware, is_host_name,
};
use crate::order::Sort;

/// `None` without a matrix or a comparison. `previous` is the run before the newest, in a history.
pub fn judge(findings: &Findings, previous: Option<&Run>) -> Option<Matrix> {
    let dimensions = &findings.settings.matrix;
    if dimensions.is_empty() || findings.comparisons.is_empty() {
        return None;
    }
    let mut keys = IndexSet::new();
    let cell_of_group = Vec::from_iter(findings.groups.iter().map(|group| {
        let case = group.rows.iter().flat_map(|row| findings.measurements(row)).next();
        keys.insert_full(case.map(|case| cell_values(&case.key, dimensions)).unwrap_or_default()).0
    }));
    let mut earlier = vec![Vec::new(); keys.len()];
    for case in previous.into_iter().flat_map(|run| &run.cases) {
        keys.get_index_of(&cell_values(&case.key, dimensions)).inspect(|&at| earlier[at].push(case));
    }
    let mut cells: Vec<Option<MatrixCell>> = vec![None; keys.len()];
    for (comparison, cases) in findings.comparisons.iter().map(|it| &it.cases).enumerate() {
        let mut members = vec![Vec::new(); keys.len()];
        cases.iter().for_each(|case| members[cell_of_group[case.group_at]].push(case));
        for (at, cases) in members.iter().enumerate().filter(|(_, cases)| !cases.is_empty()) {
            let cell = Members { findings, values: &keys[at], comparison, cases }.judge(&earlier[at]);
            let gravity = |cell: &MatrixCell| cell.decision().unwrap_or(Decision::Pass);
            if cells[at].as_ref().is_none_or(|worst| gravity(&cell) <= gravity(worst)) {
                cells[at] = Some(cell);
            }
        }
    }
    let cells = cells.into_iter().collect::<Option<_>>()?;
    let (dimensions, [regressions, improvements]) = (dimensions.clone(), Default::default());
    let matrix = Matrix { dimensions, cells, cell_of_group, regressions, improvements };
    let [regressions, improvements] = extent::spreads(&matrix, findings);
    Some(Matrix { regressions, improvements, ..matrix })
}

/// One cell's cases in one comparison.
struct Members<'a> {
    findings: &'a Findings,
    values: &'a Vec<Name>,
    comparison: usize,
    cases: &'a [&'a Finding],
}

impl Members<'_> {
    fn judge(&self, earlier: &[&Measurement]) -> MatrixCell {
        let Self { findings, values, comparison, cases } = *self;
        let (settings, runs) = (&findings.settings, findings.comparisons[comparison].runs());
        let mut families: IndexMap<&Name, Vec<&Finding>> = IndexMap::new();
        cases.iter().for_each(|case| families.entry(&case.metric).or_default().push(case));
        let means = families.iter().filter_map(|(&metric, family)| {
            Some((metric.clone(), geomean::of(family.iter().copied(), settings.alpha)?))
        });
        let is_gone = |case: &&Finding| matches!(case.verdict, Verdict::Removed | Verdict::Skipped);
        let no_specs = Specs::new();
        let sides = runs.map(|run| findings.runs[run].info.cell_specs.get(values).unwrap_or(&no_specs));
        let mut cell = MatrixCell {
            values: values.clone(),
            comparison,
            presence: match cases.iter().any(|case| case.baseline.is_some()) {
                false => Presence::New,
                true if cases.iter().all(is_gone) => Presence::Missing,
                true => Presence::Compared,
            },
            counts: cases.iter().map(|case| case.verdict).collect(),
            geomeans: means.collect(),
            causes: Vec::new(),
            spec_lines: specs::side_by_side(&sides),
        };

        // A move of the whole suite is laid to the cells that have at least half of it.
        let has_part = findings.comparisons[comparison].suite.as_ref().is_some_and(|whole| {
            cell.geomeans.get(&whole.metric).is_some_and(|mean| mean.speedup <= whole.speedup.sqrt())
        });
        let is_worse = has_part || families.values().any(|family| suite::change(family, settings).is_some());
        let mut causes = gate::failures(cases, is_worse, findings);
        let groups = IndexSet::<_>::from_iter(cases.iter().map(|case| case.group_at));
        let asked_for = gate::asked_for(findings, |group| groups.contains(&group));
        causes.extend(asked_for.into_iter().filter(|cause| !matches!(cause, Cause::Warnings(_))));
        match cell.presence {
            Presence::Compared => causes.extend(self.doubts(&cell, earlier)),
            Presence::Missing => causes.push(Cause::MissingFiles(vec![cell.label()])),
            Presence::New => {}
        }
        causes.retain(|cause| *cause != Cause::NothingMeasured || cell.presence == Presence::Compared);
        causes.extend(self.has_loss().then_some(Cause::Loss));
        causes.splice(..0, budgets::causes_in(cases, runs[1], &findings.budgets));
        causes.order_by_key(Cause::decision);
        cell.causes = causes;
        cell
    }

    fn doubts(&self, cell: &MatrixCell, earlier: &[&Measurement]) -> Vec<Cause> {
        let Self { findings, cases, .. } = *self;
        let comparison = &findings.comparisons[self.comparison];
        let [baseline, candidate] = comparison.runs().map(|run| {
            let all = findings.runs[run].cases.iter().map(|case| &case.measurement);
            let is_member = |case: &&Measurement| {
                let mut wanted = findings.settings.matrix.iter().zip(self.values);
                wanted.all(|(name, value)| case.key.conditions.get(name).is_some_and(|it| it.value == *value))
            };
            Vec::from_iter(all.filter(is_member))
        });
        let is_other_hardware = findings.history.is_none()
            && cell
                .spec_lines
                .iter()
                .any(|line| line.differs && is_hardware(&line.key) && !is_host_name(&line.key));
        let is_disturbed = cases.iter().any(|case| case.reason == Some(Reason::Disturbed));
        let doubts = [
            (are_copies(if earlier.is_empty() { &baseline } else { earlier }, &candidate), Cause::Copy),
            (is_disturbed && comparison.disturbance.is_some(), Cause::Disturbed),
            (is_other_hardware, Cause::OtherHardware),
        ];
        let doubts = doubts.into_iter().filter_map(|(applies, cause)| applies.then_some(cause));
        doubts.chain(doubts::of_cases(cases, findings)).collect()
    }

    /// Whether a file of the candidate that could not be read has the cell's values in its path.
    fn has_loss(&self) -> bool {
        let warnings = self.findings.warnings_of(self.findings.comparisons[self.comparison].candidate);
        warnings.filter(|it| it.severity == Severity::Loss).filter_map(|it| it.file.as_ref()).any(|file| {
            let path = format!("/{file}");
            self.values
                .iter()
                .all(|value| ['/', '.'].iter().any(|end| path.contains(&format!("/{value}{end}"))))
        })
    }
}
