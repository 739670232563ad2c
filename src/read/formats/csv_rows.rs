//! The rows of any CSV text, each with its place in that text.

use csv::{ReaderBuilder, StringRecord};

/// The cells of one row.
#[derive(Clone, Default)]
pub struct Row {
    record: StringRecord,
    /// The line on which it ends, from 1.
    pub line: usize,
    /// Only empty rows follow.
    is_last: bool,
    /// The text ends inside it, with no line break.
    is_open: bool,
    /// A quote that is never closed has swallowed the rest of the text.
    is_unclosed: bool,
}

/// Reads rows of any width, and passes over blank lines and `#` comments.
pub struct Reader<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    /// Where the empty rows at the end start.
    filled: usize,
    row: Row,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        Self::with_comments(text, delimiter, Some(b'#'))
    }

    /// The same with another mark of comments, or none.
    pub fn with_comments(text: &'a str, delimiter: u8, mark: Option<u8>) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).comment(mark);
        let filled = text.trim_end_matches(['\n', ',', ';', '\t']).len();
        Self { text, reader: builder.from_reader(text.as_bytes()), filled, row: Row::default() }
    }

    /// The next row, in the buffer of the one before.
    pub fn next_row(&mut self) -> Option<&Row> {
        let row = &mut self.row;
        self.reader.read_record(&mut row.record).ok().filter(|&has_read| has_read)?;
        let end = self.reader.position();
        let is_at_end = end.byte() as usize == self.text.len();
        row.is_open = is_at_end && !self.text.ends_with('\n');
        row.is_unclosed = is_at_end && row.record.iter().next_back().is_some_and(|cell| cell.ends_with('\n'));
        row.is_last = end.byte() as usize >= self.filled;
        row.line = end.line() as usize - usize::from(!row.is_open);
        Some(row)
    }
}

impl Row {
    /// The cells of a line, unless it needs a [`Reader`], which takes far longer to build than a small file to read.
    pub fn of_plain(line: &str, delimiter: u8) -> Option<Self> {
        let is_plain = !line.starts_with('#') && !line.contains('"');
        is_plain.then(|| Self { record: line.split(char::from(delimiter)).collect(), ..Self::default() })
    }

    /// The cell in a column; empty where either is absent.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.record.get(column)).map_or("", clean)
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.record.len()).map(|column| self.cell(column))
    }

    /// How many cells there are up to the last that holds something.
    pub fn width(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether the text ends before the row has all its columns.
    pub fn is_cut(&self, columns: usize) -> bool {
        self.is_unclosed || (self.is_open && self.record.len() < columns)
    }

    /// Whether it is a spreadsheet's closing row. A case may be called `Total` too, so the caller must confirm it.
    pub fn is_total(&self, is_confirmed: impl FnOnce() -> bool) -> bool {
        self.is_last && self.cell(0).eq_ignore_ascii_case("total") && is_confirmed()
    }
}

/// A space after the separator hides the quotes from the CSV reader.
fn clean(cell: &str) -> &str {
    let trimmed = cell.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    let spaced = Some(trimmed).filter(|_| cell.as_bytes().first() == Some(&b' '));
    spaced.and_then(|it| it.strip_prefix('"')?.strip_suffix('"')).unwrap_or(trimmed)
}
