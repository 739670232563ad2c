//! A table's header and rows, among titles, comments and other output.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{number, words};
use crate::model::{Error, Warning, unit};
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

/// The cells of one row.
#[derive(Clone, Default)]
pub struct Row(StringRecord);

impl Row {
    /// The cell in a column; empty where either is absent.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.0.get(column)).map_or("", clean)
    }

    fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.0.len()).map(|column| self.cell(column))
    }

    /// How many cells there are up to the last that holds something.
    fn width(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

/// A space after the separator hides the quotes from the CSV reader.
fn clean(cell: &str) -> &str {
    let trimmed = cell.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    let unquoted = trimmed.strip_prefix('"').and_then(|inside| inside.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .comment(Some(b'#'))
        .from_reader(text.as_bytes())
}

/// The first row that has several cells.
fn first_row(text: &str, delimiter: u8) -> Row {
    let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
    let rows = reader(text, delimiter).into_records().take(20).map_while(Result::ok).map(Row);
    rows.into_iter().find(|row| row.0.len() > 1 && row.width() > 0).unwrap_or_default()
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
        (self.sample.width()..=self.sample.0.len()).contains(&self.headings.len())
            && self.sample.cells().any(number::is_number)
    }

    /// Visits each sound row with its line, and returns the warnings of the visits and of the other rows.
    pub fn rows(
        &self,
        mut visit: impl FnMut(&Row, &mut Faults) -> Result<Flow, Error>,
    ) -> Result<Vec<Warning>, Error> {
        let (mut reader, mut row) = (reader(self.body, self.delimiter), Row::default());
        let mut faults = Faults { found: Part::default(), line: 0, is_last: false };
        let filled = self.body.trim_end_matches(['\n', ',', ';', '\t']).len();
        while reader.read_record(&mut row.0).unwrap_or(false) {
            let end = reader.position();
            let is_last = end.byte() as usize == self.body.len();
            let is_ended = !is_last || self.body.ends_with('\n');
            faults.line = self.lines_above_body + end.line() as usize - usize::from(is_ended);
            faults.is_last = end.byte() as usize >= filled;
            let (cells, columns) = (row.0.len(), self.headings.len());
            // A quote that is never closed swallows the rest of the file.
            let is_unclosed = is_last && row.0.iter().next_back().is_some_and(|cell| cell.ends_with('\n'));
            if row.width() == 0 || row.cell(0).starts_with('#') || self.is_header(&row) {
                continue;
            } else if is_unclosed || (!is_ended && cells < columns) {
                faults.add(warnings::cut_short());
            } else if cells == 1 {
                continue;
            } else if cells < columns || row.width() > columns {
                faults.damaged(&format!(
                    "its row has {} cells, and the header {columns}",
                    cells.min(row.width().max(1))
                ));
            } else if visit(&row, &mut faults).map_err(|error| error.line(faults.line))?.is_break() {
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
pub struct Faults {
    found: Part,
    line: usize,
    is_last: bool,
}

impl Faults {
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether only empty rows follow.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// Adds a warning on this line.
    pub fn add(&mut self, warning: Warning) {
        self.found.warn(warning.line(self.line));
    }

    /// Says that a result on this line was left out, and why.
    pub fn damaged(&mut self, cause: &str) {
        self.add(warnings::bad_record(cause));
    }
}
