//! A matrix in words: why a cell is no pass, and where a regression shows.

use indexmap::{IndexMap, IndexSet};

use super::names::named_in;
use super::objections;
use crate::display::{change, counted, direction_words, listed, share_of, shortened};
use crate::model::{
    Cause, Extent, Finding, Findings, Matrix, MatrixCell, Objection, PLATFORM, Presence, Spread, Verdict,
};

/// A phrase for each of a cell's objections.
pub fn reasons(cell: &MatrixCell, findings: &Findings) -> Vec<String> {
    let phrase = |cause: &Cause| match (cause, cell.geomeans.first()) {
        (Cause::Suite, Some((metric, mean))) if mean.speedup < 1.0 => {
            format!("the suite as a whole is {}", change(mean.speedup, metric, findings.unit(metric)))
        }
        (Cause::Suite, _) => "the suite as a whole is worse".into(),
        (Cause::MissingFiles(_), _) => "missing from the new run".into(),
        _ => objections(&[Objection { cause: cause.clone(), comparison: None }], findings).concat(),
    };
    cell.causes.iter().map(phrase).collect()
}

/// `everywhere`, `only with compiler clang`, `only on mi100/gcc`. With cells that cannot tell, there is no `only`.
pub fn extent(spread: &Spread, matrix: &Matrix) -> String {
    let only = if spread.unsure == 0 && spread.judged > spread.cells.len() { "only " } else { "" };
    match spread.extent {
        Extent::Everywhere if spread.judged < matrix.cells.len() => "wherever it ran".into(),
        _ => format!("{only}{}", phrase(&spread.extent, matrix)),
    }
}

fn phrase(extent: &Extent, matrix: &Matrix) -> String {
    match extent {
        Extent::Everywhere => "everywhere".into(),
        Extent::Values(dimension, values) => {
            format!("with {} {}", matrix.dimensions[*dimension], listed(values, 3))
        }
        Extent::Cells(cells) => format!("on {}", listed(cells.iter().map(|&at| matrix.cells[at].label()), 3)),
    }
}

/// For each extent that some changes have, a sentence: `2 benchmarks of gemm are slower only with device heron`.
pub fn whereabouts<'a>(
    spreads: impl Iterator<Item = &'a Spread>,
    matrix: &Matrix,
    findings: &Findings,
) -> Vec<String> {
    let mut alike: IndexMap<_, Vec<&Spread>> = IndexMap::new();
    for spread in once_each(spreads, matrix, findings) {
        alike.entry((&spread.extent, &spread.cells)).or_default().push(spread);
    }
    let differences = differences(matrix);
    let sentence = |spreads: &Vec<&Spread>| {
        let (first, worst) = (spreads[0], matrix.worst(spreads[0], findings));
        let cases = || spreads.iter().map(|it| matrix.worst(it, findings));
        let groups =
            IndexSet::<_>::from_iter(cases().map(|case| bare_title(case.group_at, matrix, findings)));
        let has_groups =
            (0..findings.groups.len()).any(|at| !groups.contains(bare_title(at, matrix, findings)));
        let subject = match (spreads.len(), &Vec::from_iter(groups)[..]) {
            (1, _) => {
                format!("{} is", named(worst, matrix, findings))
            }
            (count, groups @ ([_] | [_, _])) if has_groups => {
                format!("{} of {} are", counted(count, "benchmark"), listed(groups, 2))
            }
            (count, _) => format!("{} are", counted(count, "benchmark")),
        };
        let probably = if cases().all(|case| case.verdict == Verdict::Suspect) { "probably " } else { "" };
        let (gain, loss) = direction_words(&worst.metric, &worst.unit);
        let direction = if worst.verdict.is_worse() { loss } else { gain };
        let vaguest = spreads.iter().max_by_key(|it| it.unsure).unwrap_or(&first);
        let place = match first.extent == Extent::Everywhere && first.judged < matrix.cells.len() {
            true => format!("on {} that could be compared", share_of(first.judged, first.judged, PLATFORM)),
            false => extent(vaguest, matrix),
        };
        let mut text = format!("{subject} {probably}{direction} {place}");
        let own = differences.iter().filter(|(_, cells)| *cells == first.cells);
        let own = listed(own.map(|(change, _)| change), 2);
        if !own.is_empty() && first.extent != Extent::Everywhere {
            text += &format!(" (which has {own})");
        }
        match vaguest.unsure {
            0 => text + ".",
            1 => text + "; 1 other platform is too noisy to tell.",
            unsure => format!("{text}; {unsure} other platforms are too noisy to tell."),
        }
    };
    alike.values().map(sentence).collect()
}

/// The first of each benchmark's changes, which may be in several metrics.
pub fn once_each<'a>(
    spreads: impl Iterator<Item = &'a Spread>,
    matrix: &Matrix,
    findings: &Findings,
) -> Vec<&'a Spread> {
    let mut seen = IndexSet::new();
    spreads.filter(|spread| seen.insert(findings.benchmark(matrix.worst(spread, findings)))).collect()
}

/// A case in running text, without its cell.
pub fn named(case: &Finding, matrix: &Matrix, findings: &Findings) -> String {
    named_in(bare_title(case.group_at, matrix, findings), case, findings)
}

/// A group's title without its cell.
fn bare_title<'a>(group: usize, matrix: &Matrix, findings: &'a Findings) -> &'a str {
    matrix.within_cell(group, &findings.groups[group].title)
}

/// Each change in any cell's own specifications, with the cells that have it: `driver 6.2.4 → 6.3.0`.
pub fn differences(matrix: &Matrix) -> Vec<(String, Vec<usize>)> {
    let mut changes: IndexMap<String, Vec<usize>> = IndexMap::new();
    for (at, cell) in matrix.cells.iter().enumerate() {
        for line in cell.spec_lines.iter().filter(|line| line.differs) {
            let values = Vec::from_iter(line.values.iter().flatten().map(|value| shortened(value, 40)));
            changes.entry(format!("{} {}", line.key, values.join(" → "))).or_default().push(at);
        }
    }
    changes.into_iter().collect()
}

/// Some of the cells that were compared: `everywhere`, `with device heron`, `on heron/gcc and osprey/gcc`.
pub fn cells_named(cells: &[usize], matrix: &Matrix) -> String {
    let is_other = |at: &usize| matrix.cells[*at].presence == Presence::Compared && !cells.contains(at);
    let others = Vec::from_iter((0..matrix.cells.len()).filter(is_other));
    match matrix.telling_values(cells, &others) {
        _ if others.is_empty() && cells.len() > 1 => phrase(&Extent::Everywhere, matrix),
        found => phrase(&found.unwrap_or_else(|| Extent::Cells(cells.into())), matrix),
    }
}

/// What a group's figure of all the platforms shows. `groups` are its counterparts.
pub fn side_by_side_finding(groups: &[usize], matrix: &Matrix, findings: &Findings) -> String {
    let sentences = |spreads: &[Spread]| {
        let own = spreads.iter().filter(|it| groups.contains(&matrix.worst(it, findings).group_at));
        whereabouts(own, matrix, findings)
    };
    let cases = Vec::from_iter(groups.iter().flat_map(|&at| {
        let comparison = matrix.cells[matrix.cell_of_group[at]].comparison;
        findings.groups[at].rows.iter().filter_map(move |row| findings.compared(row, comparison))
    }));
    let cells_with = |is_wanted: fn(&Finding) -> bool| {
        let cells =
            cases.iter().filter(|case| is_wanted(case)).map(|case| matrix.cell_of_group[case.group_at]);
        Vec::from_iter(IndexSet::<_>::from_iter(cells))
    };
    let first_of = |sentences: Vec<String>| {
        let more = if sentences.len() > 1 { ", and others elsewhere" } else { "" };
        sentences.first().map(|first| format!("{}{more}", first.trim_end_matches('.')))
    };
    let placed = |what: &str, cells: Vec<usize>| {
        (!cells.is_empty()).then(|| format!("{what} {}", cells_named(&cells, matrix)))
    };
    let finding = first_of(sentences(&matrix.regressions))
        .or_else(|| placed("failures", cells_with(|it| it.verdict == Verdict::Failed)))
        .or_else(|| placed("accepted regressions", cells_with(|it| it.verdict.is_worse())))
        .or_else(|| placed("unproven slowdowns", cells_with(looks_worse)))
        .or_else(|| first_of(sentences(&matrix.improvements)))
        .unwrap_or_else(|| match (cells_with(|it| it.verdict.is_judged()).len(), &findings.history) {
            (0, _) => "nothing could be judged".into(),
            (judged, None) => format!("no clear change on {}", counted(judged, PLATFORM)),
            (judged, Some(_)) => format!("nothing new on {}", counted(judged, PLATFORM)),
        });
    let group = &findings.groups[groups[0]];
    let title = shortened(bare_title(groups[0], matrix, findings), 60);
    let finding = finding.replacen(&format!(" of {title} are"), " are", 1);
    match group.metric == findings.metric {
        true if finding.starts_with(&format!("{title}/")) => finding,
        true => format!("{title}: {finding}"),
        false => format!("{title} ({}): {finding}", group.metric),
    }
}

/// Whether a case reads a tenth worse or more, though nothing is proven.
pub fn looks_worse(case: &Finding) -> bool {
    case.verdict == Verdict::Inconclusive && case.speedup.is_some_and(|speedup| speedup.recip() >= 1.1)
}
