//! The cells of a matrix at a glance.

use indexmap::IndexSet;
use serde::Serialize;

use super::cell::Platform;
use crate::display::{self, listed, shortened};
use crate::document::Tone;
use crate::document::table::{Cell, Kind, Row, Table, name};
use crate::model::Matrix;
use crate::order::Sort;

/// As many tiles as leave page one room for its banner.
const MOST_TILES: usize = 60;
const MOST_COLUMNS: usize = 8;
const MOST_ROWS: usize = 20;

/// A tile for each cell. Either rows and columns have heads, or else each tile has its name.
#[derive(Serialize)]
pub struct Grid {
    pub title: String,
    /// What a tile says.
    pub legend: String,
    pub columns: Vec<String>,
    pub rows: Vec<GridRow>,
    /// The tiles are too many for a line to each of their parts.
    pub is_dense: bool,
}

#[derive(Serialize)]
pub struct GridRow {
    pub head: Option<String>,
    /// `None` for a combination that neither run has.
    pub tiles: Vec<Option<Tile>>,
}

#[derive(Serialize)]
pub struct Tile {
    pub name: Option<String>,
    pub word: &'static str,
    pub tone: Tone,
    pub geomean: Option<String>,
    pub counts: String,
    pub note: Option<String>,
    pub anchor: String,
}

impl Grid {
    pub(super) fn new(platforms: &[Platform], matrix: &Matrix, metric: &str) -> Self {
        let crossing = crossing(matrix);
        let is_dense = platforms.len() > 16
            || crossing.as_ref().is_some_and(|it| it.columns.len() > 4 || it.rows.len() > 5);
        let tile = |it: &Platform, has_name: bool| Tile {
            name: has_name.then(|| head(&it.cell.label())),
            word: it.word,
            tone: it.tone,
            geomean: it.geomean.as_ref().map(|(_, change)| change.clone()),
            counts: it.counts.clone(),
            note: it.note().filter(|_| !is_dense).map(|note| shortened(&name(&note), 90).into()),
            anchor: it.anchor.clone().unwrap_or_else(|| super::ANCHOR.into()),
        };
        let mut title = format!("By {}", name(&listed(&matrix.dimensions, 4)));
        let legend = format!("decision, geometric mean of {}, and changed benchmarks", shortened(metric, 30));
        if let Some(Crossing { rows, columns, cells }) = crossing {
            let row = |(label, cells): (&String, &[Option<usize>])| GridRow {
                head: Some(head(label)),
                tiles: cells.iter().map(|at| Some(tile(&platforms[(*at)?], false))).collect(),
            };
            let rows = rows.iter().zip(cells.chunks(columns.len())).map(row).collect();
            return Self {
                title,
                legend,
                columns: columns.iter().map(|it| head(it)).collect(),
                rows,
                is_dense,
            };
        }
        let mut shown = Vec::from_iter(platforms);
        if shown.len() > MOST_TILES {
            shown.order_by_key(|it| it.urgency());
            shown.truncate(MOST_TILES);
            title += &format!(": the worst {MOST_TILES} of {}", display::count(platforms.len()));
        }
        let most = if shown.len() > 24 { 6 } else { 4 };
        let across = shown.len().div_ceil(shown.len().div_ceil(most));
        let row = |tiles: &[&Platform]| GridRow {
            head: None,
            tiles: tiles.iter().map(|it| Some(tile(it, true))).collect(),
        };
        Self { title, legend, columns: Vec::new(), rows: shown.chunks(across).map(row).collect(), is_dense }
    }

    /// The decisions and geomeans as an ordinary table, if the rows and columns have heads.
    pub(super) fn table(&self) -> Option<Table> {
        let cell = |tile: &Option<Tile>| match tile {
            Some(Tile { word, geomean: Some(geomean), .. }) => Cell::text(format!("{word}, {geomean}")),
            Some(tile) => Cell::text(tile.word),
            None => Cell::text("–"),
        };
        let rows = self.rows.iter().map(|row| Some(Row::new(row.head.as_ref()?, row.tiles.iter().map(cell))));
        let columns = Vec::from_iter(self.columns.iter().map(|head| (&**head, Kind::Run)));
        Some(Table::new(&self.title, &columns, rows.collect::<Option<Vec<_>>>()?).of("platform"))
    }
}

fn head(label: &str) -> String {
    shortened(&name(label), 32).into()
}

/// The heads of a grid, and row by row the position of each cell.
struct Crossing {
    rows: Vec<String>,
    columns: Vec<String>,
    cells: Vec<Option<usize>>,
}

/// The last dimensions across and the others down or, where that does not fit a page, the nearest split that does.
fn crossing(matrix: &Matrix) -> Option<Crossing> {
    let splits = (1..matrix.dimensions.len()).rev();
    let ways = splits.clone().map(|at| (at, false)).chain(splits.map(|at| (at, true)));
    let crossings = ways.filter_map(|(at, is_turned)| {
        let (mut rows, mut columns) = (IndexSet::new(), IndexSet::new());
        let places = Vec::from_iter(matrix.cells.iter().map(|cell| {
            let (first, last) = cell.values.split_at(at.min(cell.values.len()));
            let (down, across) = if is_turned { (last, first) } else { (first, last) };
            (rows.insert_full(down.join("/")).0, columns.insert_full(across.join("/")).0)
        }));
        let size = rows.len() * columns.len();
        let fits = columns.len() <= MOST_COLUMNS && rows.len() <= MOST_ROWS && size <= MOST_TILES * 6 / 5;
        (fits && size <= 2 * places.len()).then(|| {
            let mut cells = vec![None; size];
            for (at, (row, column)) in places.into_iter().enumerate() {
                cells[row * columns.len() + column] = Some(at);
            }
            Crossing { rows: rows.into_iter().collect(), columns: columns.into_iter().collect(), cells }
        })
    });
    crossings.min_by_key(|it| it.columns.len() > 6)
}
