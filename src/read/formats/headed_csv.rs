//! The CSV of a harness: a known header, perhaps below other text or re-saved by a spreadsheet.

use super::csv_rows::{Reader, Row};
use super::{warnings, whole_lines};
use crate::model::Warning;

/// The rows under a header.
pub struct HeadedCsv<'a> {
    /// What precedes the header.
    pub preamble: &'a str,
    /// From the header on.
    text: &'a str,
    delimiter: char,
    /// As written, without the empty ones that trailing separators leave.
    pub columns: Vec<&'a str>,
}

impl<'a> HeadedCsv<'a> {
    /// Finds the first line that has all these columns.
    pub fn find(text: &'a str, required: &[&str]) -> Option<Self> {
        // Enough for a build log, while a large file of another kind is soon dismissed.
        const LINES_SEARCHED: usize = 2_000;
        const LONGEST_HEADER: usize = 1 << 13;
        let (mut offset, shortest) = (0, required.iter().map(|key| key.len()).sum());
        for line in whole_lines(text).take(LINES_SEARCHED) {
            // A header is longer than its names together, and most rows of a small table are not.
            let could_be = (shortest..LONGEST_HEADER).contains(&line.len());
            let delimiter =
                line.bytes().take(32).find(|byte| matches!(byte, b',' | b';' | b'\t')).map(char::from);
            if let Some(delimiter) = delimiter.filter(|_| could_be) {
                let cells = line.trim_end().trim_end_matches(delimiter).split(delimiter);
                let columns = cells.map(|cell| cell.trim().trim_matches('"'));
                if required.iter().all(|key| columns.clone().any(|column| is_called(column, key))) {
                    let (preamble, text) = text.split_at(offset);
                    return Some(Self { preamble, text, delimiter, columns: columns.collect() });
                }
            }
            offset += line.len();
        }
        None
    }

    /// The position of a column.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| is_called(column, name))
    }

    /// Whether the header comes again, as where several executions were appended.
    pub fn has_repeated_header(&self) -> bool {
        let mut lines = self.text.lines();
        lines.next().is_some_and(|header| lines.any(|line| line == header))
    }

    /// Converts each row that has at least `width` cells. Others, and those that fail, are lost with a warning.
    pub fn rows<T>(
        &self,
        width: usize,
        warnings: &mut Vec<Warning>,
        mut convert: impl FnMut(&Row) -> Result<T, String>,
    ) -> Vec<T> {
        let (mut reader, mut rows) = (Reader::new(self.text, self.delimiter as u8), Vec::new());
        let lines_before = self.preamble.lines().count();
        // The header.
        reader.next_row();
        // Of the second column, which is numeric in every harness's CSV.
        let mut sum = 0.0;
        while let Some(row) = reader.next_row() {
            let (cells, second) = (row.cells().len(), self.number(row, Some(1)));
            let is_repeated_header = row.cells().take(2).eq(self.columns.iter().copied().take(2));
            let has_digits = || row.cells().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
            let is_units = rows.is_empty() && row.cell(0).is_empty() && !has_digits();
            let warning = if row.is_total(|| second.is_some_and(|total| (total - sum).abs() < 1e-3 * sum)) {
                Some(warnings::total_row())
            } else if row.is_cut(self.columns.len()) {
                Some(warnings::cut_short())
            } else if cells == 1 || is_repeated_header || is_units || row.width() == 0 {
                None
            } else if cells < width {
                Some(warnings::bad_record(&format!("its row has {cells} cells, not {width}")))
            } else if row.width() > self.columns.len() {
                Some(warnings::bad_record("its row has more cells than the header"))
            } else {
                convert(row).map(|row| rows.push(row)).err().map(|cause| warnings::bad_record(&cause))
            };
            if let Some(warning) = warning {
                warnings::add(warnings, warning.line(lines_before + row.line));
            }
            sum += second.unwrap_or_default();
        }
        rows
    }

    /// The number in a row's column, if there is one. Only commas between the cells rule out a decimal comma.
    pub fn number(&self, row: &Row, column: Option<usize>) -> Option<f64> {
        let text = row.cell(column);
        text.parse().ok().or_else(|| (self.delimiter != ',').then(|| text.replace(',', ".").parse().ok())?)
    }
}

/// Whether a header is this name, also as someone may have retyped it: `Real Time` for `real_time`.
fn is_called(header: &str, name: &str) -> bool {
    header.bytes().map(|byte| if byte == b' ' { b'_' } else { byte.to_ascii_lowercase() }).eq(name.bytes())
}
