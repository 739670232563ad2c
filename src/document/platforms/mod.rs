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
use crate::model::{Finding, Findings, Matrix, PLATFORM, Spread, Verdict};
use crate::words;

/// The section's label.
pub const ANCHOR: &str = "platforms";
/// A longer phrase would crowd the names out of a table.
const LONGEST_EXTENT: usize = 28;

pub fn blocks(context: &Context) -> Vec<Block> {
    let Some(matrix) = &context.findings.matrix else { return Vec::new() };
    let platforms = Platform::all(context, matrix);
    let mut tables = Vec::new();
    if context.medium != Medium::Glance {
        // Without a grid, the summary has the list.
        let has_grid = is_drawn(context) || Grid::new(&platforms, matrix, "").table().is_some();
        tables.extend(has_grid.then(|| list(context, &platforms)));
        let all = &matrix.regressions;
        let shown = all.iter().take(context.rows(all.len())).map(|it| (it, 0));
        tables.push(spreads(context, matrix, Verdict::Regressed, shown, true).out_of(all.len()));
    }
    let groups = if is_drawn(context) && !context.is_brief() {
        matrix.side_by_side(context.findings)
    } else {
        Vec::new()
    };
    let figures = groups.into_iter().flat_map(|group| context.figures(Subject::Platforms { group }));
    Block::tables(tables).chain(figures).collect()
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
        shown.sort_by_key(|it| it.urgency());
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
