//! The CSV of a harness: a known header, perhaps below other text or re-saved by a spreadsheet.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::warnings;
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

/// One row.
pub struct Cells<'a> {
    record: &'a StringRecord,
    decimal_comma: bool,
}

impl<'a> HeadedCsv<'a> {
    /// Finds the first line that has all these columns.
    pub fn find(text: &'a str, required: &[&str]) -> Option<Self> {
        // Enough for a build log, while a large file of another kind is soon dismissed.
        const LINES_SEARCHED: usize = 2_000;
        const LONGEST_HEADER: usize = 1 << 13;
        let mut offset = 0;
        for line in text.split_inclusive('\n').take(LINES_SEARCHED) {
            let delimiter = line.chars().take(32).find(|c| matches!(c, ',' | ';' | '\t'));
            if let Some(delimiter) = delimiter.filter(|_| line.len() < LONGEST_HEADER) {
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

    /// Converts each row that has at least `width` cells. Others, and those that fail, are lost with a warning.
    pub fn rows<T>(
        &self,
        width: usize,
        warnings: &mut Vec<Warning>,
        mut convert: impl FnMut(Cells) -> Result<T, String>,
    ) -> Vec<T> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.delimiter as u8).flexible(true).trim(Trim::All).comment(Some(b'#'));
        let mut reader = builder.from_reader(self.text.as_bytes());
        let (mut record, mut rows) = (StringRecord::new(), Vec::new());
        let lines_before = self.preamble.lines().count();
        let filled = self.text.trim_end_matches(['\n', self.delimiter]).len();
        // Of the second column, which is numeric in every harness's CSV.
        let mut sum = 0.0;
        while reader.read_record(&mut record).unwrap_or(false) {
            let line = lines_before + record.position().map_or(1, |position| position.line() as usize);
            let is_unended =
                reader.position().byte() as usize == self.text.len() && !self.text.ends_with('\n');
            let is_repeated_header = record.iter().take(2).eq(self.columns.iter().copied().take(2));
            let cells = Cells { record: &record, decimal_comma: self.delimiter != ',' };
            let is_units = rows.is_empty()
                && cells.text(Some(0)).is_empty()
                && !record.as_slice().contains(|c: char| c.is_ascii_digit());
            let is_total = reader.position().byte() as usize >= filled
                && cells.text(Some(0)).eq_ignore_ascii_case("total")
                && cells.number(Some(1)).is_some_and(|total| (total - sum).abs() < 1e-3 * sum);
            sum += cells.number(Some(1)).unwrap_or_default();
            if is_total {
                warnings.push(warnings::total_row().line(line));
            } else if record.len() < self.columns.len() && is_unended {
                warnings.push(warnings::cut_short().line(line));
            } else if record.len() == 1 || is_repeated_header || is_units || record.iter().all(str::is_empty)
            {
                continue;
            } else if record.len() < width {
                let cause = format!("its row has {} cells, not {width}", record.len());
                warnings.push(warnings::bad_record(&cause).line(line));
            } else if record.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
                warnings.push(warnings::bad_record("its row has more cells than the header").line(line));
            } else {
                match convert(cells) {
                    Ok(row) => rows.push(row),
                    Err(cause) => warnings.push(warnings::bad_record(&cause).line(line)),
                }
            }
        }
        rows
    }
}

/// Whether a header is this name, also as someone may have retyped it: `Real Time` for `real_time`.
fn is_called(header: &str, name: &str) -> bool {
    header.bytes().map(|byte| if byte == b' ' { b'_' } else { byte.to_ascii_lowercase() }).eq(name.bytes())
}

impl Cells<'_> {
    /// The cell in a column; empty where either is absent.
    pub fn text(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.record.get(column)).unwrap_or_default()
    }

    /// The number in a column, if there is one.
    pub fn number(&self, column: Option<usize>) -> Option<f64> {
        let text = self.text(column);
        text.parse().ok().or_else(|| self.decimal_comma.then(|| text.replace(',', ".").parse().ok())?)
    }
}
