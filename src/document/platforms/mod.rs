//! A matrix: each cell's decision, how far each regression reaches, and the platforms side by side.

mod cell;
mod grid;

use self::cell::Platform;
pub use self::grid::{Grid, Tile};
use super::case_tables::Scope;
use super::context::{Context, Medium};
use super::table::{Cell, Kind, Row, Table};
use super::{Block, Fact};
use crate::display::{self, capitalised, share_of};
use crate::figures::Subject;
use crate::model::{Finding, Findings, Matrix, PLATFORM, Presence, Spread, Verdict};
use crate::order::Sort;
use crate::words;

/// The section's label.
pub const ANCHOR: &str = "platforms";
/// A longer phrase would crowd the names out of a table.
const LONGEST_EXTENT: usize = 28;

pub fn blocks(context: &Context) -> Vec<Block> {
    let Some(matrix) = &context.findings.matrix else { return Vec::new() };
    let platforms = Platform::all(context, matrix);
    // Without a grid, the summary has the list.
    let has_grid = is_drawn(context) || Grid::new(&platforms, matrix, "").table().is_some();
    let mut tables =
        Vec::from_iter((has_grid && context.medium != Medium::Glance).then(|| list(context, &platforms)));
    tables.extend((!tells_once(context)).then(|| all_spreads(context, matrix, Verdict::Regressed)));
    let mut blocks = Vec::from_iter(Block::tables(tables));
    if is_drawn(context) && !context.is_brief() {
        let groups = matrix.side_by_side(context.findings).into_iter();
        blocks.extend(groups.flat_map(|group| context.figures(Subject::Platforms { group })));
        let rest = "“Groups” has only the groups that changed most, each on one platform; `--all-cases` draws them all.";
        let is_cut = context.medium == Medium::Pdf && context.in_full.len() < context.findings.groups.len();
        blocks.extend(is_cut.then(|| Block::aside(rest)));
    }
    blocks
}

/// Whether a change has one row for all its platforms. A web page can sort and filter a row for each.
fn tells_once(context: &Context) -> bool {
    context.findings.comparisons.len() == 1
        && !context.presentation.all_cases
        && context.medium != Medium::Html
}

/// What takes the place of the table of a verdict's cases, if anything does.
pub fn told_once(context: &Context, verdict: Verdict) -> Option<Table> {
    let is_change = verdict.is_worse() || verdict == Verdict::Improved;
    let matrix = context.findings.matrix.as_ref().filter(|_| is_change && tells_once(context))?;
    Some(all_spreads(context, matrix, verdict))
}

/// Whether a case is only part of a platform that is missing or new as a whole, which the grid shows.
pub fn is_implied(context: &Context, case: &Finding) -> bool {
    let is_unpaired = |matrix: &Matrix| matrix.cell_of(case).presence != Presence::Compared;
    matches!(case.verdict, Verdict::Removed | Verdict::Added)
        && tells_once(context)
        && context.findings.matrix.as_ref().is_some_and(is_unpaired)
}

fn all_spreads(context: &Context, matrix: &Matrix, verdict: Verdict) -> Table {
    let all = matrix.regressions.iter().chain(&matrix.improvements);
    let all = Vec::from_iter(all.filter(|it| matrix.worst(it, context.findings).verdict == verdict));
    let room = context.rows_of(verdict, all.len(), all.len());
    spreads(context, matrix, verdict, all.iter().take(room).map(|&it| (it, 0)), true).out_of(all.len())
}

/// How the cells were judged, if there are any.
pub fn method(context: &Context) -> Option<Fact> {
    let text = "Each platform is held only against itself, by the rules of a whole run. In the totals a benchmark counts \
                once, where it fared worst. A regression is “only” somewhere if every other platform rules the same slowdown out.";
    context.findings.matrix.as_ref().map(|_| Fact::new("Platforms", text))
}

/// The cells for the summary: a grid, or what comes nearest to one in text.
pub fn overview(context: &Context, matrix: &Matrix) -> Block {
    let platforms = Platform::all(context, matrix);
    match Grid::new(&platforms, matrix, &context.findings.metric) {
        grid if is_drawn(context) => Block::Grid(grid),
        grid => Block::Table(grid.table().unwrap_or_else(|| list(context, &platforms))),
    }
}

fn is_drawn(context: &Context) -> bool {
    matches!(context.medium, Medium::Html | Medium::Pdf)
}

/// A row for each cell. Where not all have room, those that need a look come first.
fn list(context: &Context, platforms: &[Platform]) -> Table {
    const LEAST_ROWS: usize = 12;
    let (mut shown, room) = (Vec::from_iter(platforms), context.rows(platforms.len()).max(LEAST_ROWS));
    if shown.len() > room {
        shown.order_by_key(|it| it.urgency());
        shown.truncate(room);
    }
    let row = |it: &Platform| {
        let (mean, change) = it.geomean.clone().unzip();
        let (findings, ends) = (context.findings, mean.and_then(|mean| mean.low.zip(mean.high)));
        let words = display::direction_words(&findings.metric, findings.unit(&findings.metric));
        let interval =
            ends.filter(|(low, high)| low < high).map(|(low, high)| display::bare_range(low, high, words));
        let cells = [
            Cell::text(it.word),
            Cell { text: change.unwrap_or_else(|| "–".into()), value: mean.map(|mean| mean.speedup) },
            Cell::text(interval.unwrap_or_default()),
        ];
        // Long counts would widen their column for every row.
        let (counts, long) = if it.counts.len() > LONGEST_EXTENT {
            ("", Some(it.counts.clone()))
        } else {
            (&*it.counts, None)
        };
        let note = Vec::from_iter(long.into_iter().chain(it.note())).join("; ");
        Row {
            tone: Some(it.tone),
            anchor: it.anchor.clone(),
            note: Some(note).filter(|note| !note.is_empty()),
            ..Row::new(it.cell.label(), cells.into_iter().chain([Cell::text(counts)]))
        }
    };
    let interval = format!("{} interval", context.level());
    let columns = [
        ("Decision", Kind::Change),
        ("Geomean", Kind::Value),
        (&interval, Kind::Range),
        ("Benchmarks", Kind::Text),
    ];
    Table::new("Every platform", &columns, shown.into_iter().map(row)).of(PLATFORM).out_of(platforms.len())
}

/// Some regressions or improvements, each where it is largest and with how many more it stands for.
/// `has_notes` spells out the platforms that are too many for their column.
pub fn spreads<'a>(
    context: &Context,
    matrix: &Matrix,
    verdict: Verdict,
    spreads: impl Iterator<Item = (&'a Spread, usize)>,
    has_notes: bool,
) -> Table {
    let findings = context.findings;
    let row = |(spread, more): (&Spread, usize)| {
        let (case, extent) = (matrix.worst(spread, findings), words::matrix::extent(spread, matrix));
        let (extent, note) = match extent.chars().count() <= LONGEST_EXTENT {
            true => (extent, None),
            false => (
                format!("on {}", share_of(spread.cells.len(), spread.judged, PLATFORM)),
                Some(capitalised(&extent)),
            ),
        };
        let mut cells = Vec::from(Cell::pair([case.baseline, case.candidate], &case.unit));
        cells.push(Cell { text: case.change_text(), value: case.gain.map(|gain| gain.estimate) });
        cells.push(Cell::text(extent));
        cells.push(Cell::text(if more > 0 { format!("+{}", display::count(more)) } else { String::new() }));
        let row = context.row(&case.name, &case.label, case.group_at, Scope::Report);
        Row { cells, note: note.filter(|_| has_notes), tone: Some(case.verdict), ..row }
            .on_platform(case, findings)
    };
    let [before, after] = match &findings.comparisons[..] {
        [only] => context.run_columns(only),
        _ => [("Before", Kind::Value), ("After", Kind::Value)],
    };
    let columns =
        [before, after, ("Change", Kind::Change), ("Where", Kind::Text), ("More in group", Kind::Number)];
    let title = match verdict {
        Verdict::Improved => "Improvements, each on its best platform",
        Verdict::Suspect => "Probably worse, each on its worst platform",
        _ => "Regressions, each on its worst platform",
    };
    Table::new(title, &columns, spreads.map(row)).toned(verdict)
}

impl Row {
    /// In a matrix, names the benchmark in full, and gives its platform as its place.
    pub fn on_platform(self, case: &Finding, findings: &Findings) -> Self {
        let Some(matrix) = &findings.matrix else { return self };
        let metric = (case.metric != findings.metric).then(|| format!(" ({})", case.metric));
        let place = matrix.cell_of(case).label() + &metric.unwrap_or_default();
        Self { label: words::matrix::named(case, matrix, findings), place: Some(place), ..self }
    }
}
