//! What is said of each cell of a matrix.

use strum::VariantArray;

use crate::display::{self, count};
use crate::document::Tone;
use crate::document::context::Context;
use crate::model::{Cause, Decision, Geomean, Matrix, MatrixCell, Presence, Verdict};
use crate::words::{self, Benchmarks, State};

/// One cell in words.
pub struct Platform<'a> {
    pub cell: &'a MatrixCell,
    /// Its decision, or `Missing` or `New`.
    pub word: &'static str,
    pub tone: Tone,
    /// In the metric that fared worst, with the change in words.
    pub geomean: Option<(Geomean, String)>,
    /// `4 slower, 1 faster`.
    pub counts: String,
    /// What speaks against a pass, beyond the counts.
    pub reasons: Vec<String>,
    /// The changes in its specifications that not every cell has.
    pub differences: Vec<String>,
    /// Its group that fared worst, of those that the document has.
    pub anchor: Option<String>,
}

impl<'a> Platform<'a> {
    /// One for each cell, in order.
    pub fn all(context: &Context, matrix: &'a Matrix) -> Vec<Self> {
        let findings = context.findings;
        let benchmarks =
            Vec::from_iter(findings.comparisons.iter().map(|it| Benchmarks::by_platform(it, findings)));
        let compared = matrix.cells.iter().filter(|cell| cell.presence == Presence::Compared).count();
        let differences = words::matrix::differences(matrix);
        let platform = |(at, cell): (usize, &'a MatrixCell)| {
            let own = benchmarks[cell.comparison].only(|it| matrix.cell_of_group[it.case.group_at] == at);
            let (word, tone) = standing(cell, &own);
            let worst = own.all().first().filter(|it| it.state <= State::ProbablyWorse);
            let geomean = worst.and_then(|it| cell.geomeans.get_key_value(&it.case.metric));
            let geomean = geomean.or(cell.geomeans.first()).map(|(metric, mean)| {
                let mut change = display::change(mean.speedup, metric, findings.unit(metric));
                change.extend(
                    (*metric != findings.metric).then(|| format!(" in {}", display::shortened(metric, 20))),
                );
                (*mean, change)
            });
            // The counts say it, or else the banner does.
            let is_counted = |cause: &Cause| {
                matches!(cause, Cause::Cases(..) | Cause::Open(_))
                    || cell.presence == Presence::Missing
                    || matrix.cells.iter().all(|other| other.causes.contains(cause))
            };
            let reasons = words::matrix::reasons(cell, findings).into_iter().zip(&cell.causes);
            let mut reasons = Vec::from_iter(reasons.filter(|it| !is_counted(it.1)).map(|it| it.0));
            if findings.comparisons.len() > 1 {
                reasons
                    .insert(0, format!("in {}", findings.labels(&findings.comparisons[cell.comparison])[1]));
            }
            let differences = differences.iter().filter(|it| it.1.len() < compared && it.1.contains(&at));
            let groups = context.groups.iter().filter(|&&group| matrix.cell_of_group[group] == at);
            Self {
                cell,
                word,
                tone,
                geomean,
                counts: counts(cell, &own),
                reasons,
                differences: differences.map(|it| it.0.clone()).collect(),
                anchor: groups.filter_map(|&group| context.anchor(group)).next(),
            }
        };
        matrix.cells.iter().enumerate().map(platform).collect()
    }

    /// Its reasons and its differences in one line.
    pub fn note(&self) -> Option<String> {
        let mut parts = self.reasons.clone();
        parts.extend((!self.differences.is_empty()).then(|| display::listed(&self.differences, 2)));
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    /// Sorts those that need a look first.
    pub fn urgency(&self) -> impl Ord + use<> {
        (self.cell.decision().unwrap_or(Decision::Pass), self.tone)
    }
}

fn standing(cell: &MatrixCell, benchmarks: &Benchmarks) -> (&'static str, Tone) {
    match cell.decision() {
        None => ("New", Verdict::Added),
        Some(Decision::Doubtful) if cell.presence == Presence::Missing => ("Missing", Verdict::Removed),
        Some(Decision::Pass) if !benchmarks.with(State::Open).is_empty() => {
            ("Not yet fixed", Verdict::Regressed)
        }
        // Grey, so that the others stand out.
        Some(Decision::Pass) => (Decision::Pass.lead(), Verdict::Unchanged),
        Some(Decision::Broken) => (Decision::Broken.lead(), Verdict::Failed),
        Some(decision) => (decision.lead(), decision.tone()),
    }
}

fn counts(cell: &MatrixCell, benchmarks: &Benchmarks) -> String {
    let all = count(benchmarks.all().len());
    let news = State::VARIANTS.iter().filter(|&&it| it != State::Steady && !benchmarks.with(it).is_empty());
    let news = Vec::from_iter(
        news.map(|&it| format!("{} {}", count(benchmarks.with(it).len()), benchmarks.label(it))),
    );
    match cell.presence {
        Presence::Missing => format!("{all} not run"),
        _ if news.is_empty() => benchmarks.label(State::Steady),
        _ => news.join(", "),
    }
}
