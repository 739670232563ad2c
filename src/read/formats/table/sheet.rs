//! A table's header and rows, among titles, comments and other output.

use super::{number, words};
use crate::model::{Error, Warning, unit};
use crate::read::formats::csv_rows::{Reader, Row};
use crate::read::formats::heading::Heading;
use crate::read::formats::{Part, limits, warnings};

/// Enough for a build's output above the table, while a long file of another kind is soon dismissed.
const LINES_SEARCHED: usize = 1000;
/// How many bytes of would-be headers are parsed, counting a short one as a thousand.
const EFFORT: usize = 200_000;
/// The longest header, and as much of what follows as is looked at to judge it.
const LONGEST_LINE: usize = 4 << 20;

/// Whether a visit to the rows goes on.
pub type Flow = std::ops::ControlFlow<()>;

/// A line that may be a header, and what follows it.
pub struct Sheet<'a> {
    /// Without the empty ones that trailing separators leave.
    pub headings: Vec<Heading>,
    /// The first row, which shows what the columns hold; empty if there is none.
    pub sample: Row,
    pub delimiter: u8,
    pub header_line: usize,
    /// The header stands behind a `#`, as NumPy writes it.
    pub is_commented: bool,
    body: &'a str,
    lines_above_body: usize,
}

/// The first row that has several cells.
fn first_row(text: &str, delimiter: u8) -> Row {
    let mut reader = Reader::new(&text[..text.floor_char_boundary(LONGEST_LINE)], delimiter);
    let mut rows = std::iter::from_fn(|| reader.next_row().cloned()).take(20);
    rows.find(|row| row.cells().len() > 1 && row.width() > 0).unwrap_or_default()
}

/// The first lines that could be a header, with each separator that they hold.
pub fn candidates(text: &str) -> impl Iterator<Item = Sheet<'_>> {
    let (mut end, mut effort) = (0, 0);
    let lines = text.split_inclusive('\n').take(LINES_SEARCHED).zip(1..).map(move |(line, number)| {
        end += line.len();
        (line, number, &text[end..])
    });
    let is_markup = |line: &str| line.trim_start().starts_with(['{', '[', '<']) || line.contains("\": ");
    lines
        .filter(move |(line, ..)| line.len() <= LONGEST_LINE && !is_markup(line))
        .flat_map(|place| b"\t;,|".iter().map(move |&delimiter| (place, delimiter)))
        .filter(|&((line, ..), delimiter)| could_be_header(line, delimiter.into()))
        .take_while(move |((line, ..), _)| {
            let is_affordable = effort < EFFORT;
            effort += line.len().max(1000);
            is_affordable
        })
        .filter_map(|((line, number, body), delimiter)| Sheet::new(line, number, body, delimiter))
}

/// Building a CSV reader takes far longer than dismissing a row of data without one.
fn could_be_header(line: &str, delimiter: char) -> bool {
    let is_decimal = |cell: &str| cell.contains('.') && cell.trim().parse::<f64>().is_ok();
    line.contains(delimiter) && !line.split(delimiter).any(is_decimal)
}

impl<'a> Sheet<'a> {
    fn new(line: &str, header_line: usize, body: &'a str, delimiter: u8) -> Option<Self> {
        let header = first_row(line.trim_start_matches('#'), delimiter);
        if !(2..=limits::COLUMNS).contains(&header.width()) {
            return None;
        }
        let mut sheet = Self {
            headings: header.cells().take(header.width()).map(Heading::new).collect(),
            sample: first_row(body, delimiter),
            delimiter,
            header_line,
            is_commented: line.starts_with('#'),
            body,
            lines_above_body: header_line,
        };
        sheet.take_units_row();
        Some(sheet)
    }

    /// Some tables give their units in a second row.
    fn take_units_row(&mut self) {
        let unit_in = |cell: &str| cell.trim_matches(['(', ')', '[', ']']).to_owned();
        let (line, rest) = self.body.split_once('\n').unwrap_or_default();
        let is_unit = |cell: &str| unit::parse(&unit_in(cell)).is_some();
        let is_units_row = self.sample.cells().all(|cell| is_unit(cell) || words::is_blank(cell));
        if self.sample.width() == 0 || !is_units_row || !line.contains(char::from(self.delimiter)) {
            return;
        }
        for (heading, cell) in
            self.headings.iter_mut().zip(self.sample.cells()).filter(|(_, cell)| is_unit(cell))
        {
            heading.unit.get_or_insert_with(|| unit_in(cell));
        }
        (self.body, self.sample) = (rest, first_row(rest, self.delimiter));
        self.lines_above_body += 1;
    }

    /// Whether the first row is as wide as the header and holds a number, so that this is no line of prose.
    pub fn has_fitting_row(&self) -> bool {
        (self.sample.width()..=self.sample.cells().len()).contains(&self.headings.len())
            && self.sample.cells().any(number::is_number)
    }

    /// Visits each sound row with its line, and returns the warnings of the visits and of the other rows.
    pub fn rows(
        &self,
        mut visit: impl FnMut(&Row, &mut Faults) -> Result<Flow, Error>,
    ) -> Result<Vec<Warning>, Error> {
        let mut reader = Reader::new(self.body, self.delimiter);
        let mut faults = Faults::default();
        while let Some(row) = reader.next_row() {
            faults.line = self.lines_above_body + row.line;
            let (cells, columns) = (row.cells().len(), self.headings.len());
            if row.width() == 0 || row.cell(0).starts_with('#') || self.is_header(row) {
                continue;
            } else if row.is_cut(columns) {
                faults.add(warnings::cut_short());
            } else if cells == 1 {
                continue;
            } else if cells < columns || row.width() > columns {
                faults.damaged(&format!(
                    "its row has {} cells, and the header {columns}",
                    cells.min(row.width().max(1))
                ));
            } else if visit(row, &mut faults).map_err(|error| error.line(faults.line))?.is_break() {
                break;
            }
        }
        Ok(faults.found.warnings)
    }

    /// Files that were joined repeat their header.
    fn is_header(&self, row: &Row) -> bool {
        row.cells().take(self.headings.len()).eq(self.headings.iter().map(|heading| &heading.text))
    }
}

/// The warnings of a table, and the line that is being read.
#[derive(Default)]
pub struct Faults {
    found: Part,
    pub line: usize,
}

impl Faults {
    /// Adds a warning on this line.
    pub fn add(&mut self, warning: Warning) {
        self.found.warn(warning.line(self.line));
    }

    /// Says that a result on this line was left out, and why.
    pub fn damaged(&mut self, cause: &str) {
        self.add(warnings::bad_record(cause));
    }
}
