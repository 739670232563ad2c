//! Page one of a matrix: which platforms fail, and how far each regression reaches.

use indexmap::{IndexMap, IndexSet};

use super::{Summary, highlights};
use crate::display::{count, counted, listed, share_of, shortened};
use crate::document::context::{Context, Medium};
use crate::document::{Fact, Table, platforms};
use crate::figures::Subject;
use crate::model::{
    Cause, Comparison, Decision, Matrix, MatrixCell, PLATFORM, Presence, Spread, Verdict, is_hardware,
    is_host_name,
};
use crate::order::Sort;
use crate::words::{self, Benchmarks, State};

/// How many extents, and how many differences, are spelled out.
const MOST: usize = 3;
const MOST_ROWS: usize = 8;

impl Summary {
    /// Divides the summary of a comparison by platform, if there is a matrix.
    pub(super) fn with_matrix(
        mut self,
        context: &Context,
        comparison: &Comparison,
        benchmarks: &Benchmarks,
    ) -> Self {
        let findings = context.findings;
        let Some(matrix) = &findings.matrix else { return self };
        self.scope += &format!(" on {}", counted(matrix.cells.len(), PLATFORM));
        let gate = &context.report.gate;
        if !gate
            .objections
            .first()
            .is_some_and(|it| matches!(it.cause, Cause::InCell(..) | Cause::MissingFiles(_)))
        {
            place_headline(&mut self.banner.headline, gate.decision, matrix);
        }
        let facts = &mut self.banner.facts;
        let worst = benchmarks.all().first().map(|it| matrix.cell_of(it.case).label());
        if let Some((fact, cell)) = facts.iter_mut().find(|it| it.key == "Worst").zip(worst)
            && !fact.value.contains(&cell)
        {
            *fact = Fact::new(&fact.key, format!("On {}, {}", shortened(&cell, 60), fact.value));
        }
        let mut places = words::matrix::whereabouts(matrix.regressions.iter(), matrix, findings);
        if places.len() > MOST {
            places.truncate(MOST - 1);
            places.push("Others are worse on other platforms.".into());
        } else {
            // These sentences tell all of it.
            facts.retain(|it| it.key != "In common");
        }
        if !places.is_empty() {
            facts.insert(1.min(facts.len()), Fact::new("Where", places.join(" ")));
        }
        // A mean over unlike platforms would only distract from theirs.
        self.numbers.clear();
        self.tallies.clear();
        self.outcomes
            .iter_mut()
            .for_each(|it| it.facts.retain(|fact| !["Geomean", "Ruled out"].contains(&&*fact.key)));
        self.blocks.insert(0, platforms::overview(context, matrix));
        self.circumstances = circumstances(matrix, findings.history.is_some());

        if context.medium == Medium::Pdf {
            let mut seen = IndexSet::new();
            let rest = Benchmarks::by_platform(comparison, findings).only(|it| {
                (State::Failed..State::Better).contains(&it.state)
                    && matrix.cell_of(it.case).presence != Presence::Missing
                    && seen.insert((it.state as u8, findings.benchmark(it.case)))
            });
            self.highlights = Vec::from_iter(table(context, matrix, Verdict::Regressed));
            if !rest.all().is_empty() {
                self.highlights.extend(highlights::tables(context, comparison, &rest));
            }
            self.highlights.extend(table(context, matrix, Verdict::Improved));
        }
        let worst =
            benchmarks.all().first().filter(|it| it.state != State::Open && it.state != State::Missing);
        let group = worst.map(|it| matrix.counterparts(it.case.group_at, findings)[0]);
        self.figures
            .splice(..0, group.into_iter().flat_map(|group| context.pictures(Subject::Platforms { group })));
        self
    }
}

/// Makes `Fail on 4 of 6 platforms: …` of `Fail: …`.
fn place_headline(headline: &mut String, decision: Decision, matrix: &Matrix) {
    let cells = Vec::from_iter(matrix.cells.iter().filter(|cell| cell.decision() == Some(decision)));
    let place = match cells[..] {
        [] => return,
        _ if decision == Decision::Pass && cells.len() < matrix.cells.len() => return,
        [only] => shortened(&only.label(), 40).into_owned(),
        _ => share_of(cells.len(), matrix.cells.len(), PLATFORM),
    };
    if let Some(rest) = headline.strip_prefix(decision.lead()) {
        *headline = format!("{} on {place}{rest}", decision.lead());
    }
}

/// Each regression or improvement once. If they are many, one row stands for those of its group that reach as far.
fn table(context: &Context, matrix: &Matrix, verdict: Verdict) -> Option<Table> {
    let (all, room) = match verdict {
        Verdict::Improved => (&matrix.improvements, MOST_ROWS / 2),
        _ => (&matrix.regressions, MOST_ROWS),
    };
    let all = words::matrix::once_each(all.iter(), matrix, context.findings);
    let mut alike: IndexMap<_, (&Spread, usize)> = IndexMap::new();
    for (at, &spread) in all.iter().enumerate() {
        let case = matrix.worst(spread, context.findings);
        let key = (
            matrix.within_cell(case.group_at, &case.group),
            &spread.extent,
            (all.len() <= room).then_some(at),
        );
        alike.entry(key).and_modify(|it| it.1 += 1).or_insert((spread, 0));
    }
    platforms::spreads(context, matrix, verdict, alike.into_values().take(room), false)
        .out_of(all.len())
        .if_any()
}

/// The cells' machines, and each change in their specifications with where it is.
fn circumstances(matrix: &Matrix, has_history: bool) -> Vec<Fact> {
    let machine = |cell: &MatrixCell| {
        let hardware = cell.spec_lines.iter().filter(|line| is_hardware(&line.key));
        let values =
            hardware.filter_map(|line| Some((is_host_name(&line.key), line.values.iter().flatten().last()?)));
        // A model has a name, which a count of cores has not.
        let best = values
            .filter(|it| it.1.starts_with(char::is_alphabetic))
            .min_by_key(|it| (it.0, !it.1.contains(' ')));
        best.map(|(_, value)| shortened(value, 40).into_owned())
    };
    let machines = IndexSet::<_>::from_iter(matrix.cells.iter().filter_map(machine));
    let machines = if machines.is_empty() { "Not recorded".into() } else { listed(machines, MOST + 1) };
    let mut facts = vec![Fact::new("Machines", machines)];

    let mut differences = words::matrix::differences(matrix);
    // What few platforms have is the likelier cause of what few platforms show.
    differences.order_by_key(|(_, cells)| cells.len());
    let placed = |(change, cells): &(String, Vec<usize>)| {
        format!("{change} {}", words::matrix::cells_named(cells, matrix))
    };
    let mut parts = Vec::from_iter(differences.iter().take(MOST + 1).map(placed));
    parts.push(match differences.len() - parts.len() {
        0 if parts.is_empty() => "No difference is recorded".into(),
        0 => "nothing else that the runs record".into(),
        more => format!("and {} more", count(more)),
    });
    let is_recorded = matrix.cells.iter().any(|cell| !cell.spec_lines.is_empty());
    facts.extend(
        (is_recorded && !(has_history && differences.is_empty()))
            .then(|| Fact::new("What differs", parts.join("; "))),
    );
    facts
}
