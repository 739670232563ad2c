//! Excel workbooks. Their sheets become CSV text, so that they are read as an export of them would be.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};

use super::delimited;
use crate::model::Error;
use crate::order::Sort;
use crate::read::formats::{Source, limits};
use crate::read::records::table::Table;

/// Stands before each sheet's name, on a line of its own.
const SHEET: &str = "\u{c}sheet ";

/// Whether a file that starts with these bytes is a zip of Office's kind.
pub fn is_workbook(head: &[u8]) -> bool {
    let first_name = head.strip_prefix(b"PK\x03\x04").and_then(|rest| rest.get(26..)).unwrap_or_default();
    ["[Content_Types].xml", "_rels/", "docProps/", "xl/"]
        .iter()
        .any(|name| first_name.starts_with(name.as_bytes()))
}

/// The text of its sheets. `None` if it is another kind of document; an error if it is damaged or above the limit.
pub fn text(bytes: &[u8], limit: u64) -> io::Result<Option<String>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("xl/workbook.xml").is_none() {
        return Ok(None);
    }
    let mut room = limit;
    for at in 0..archive.len() {
        room -= io::copy(&mut archive.by_index(at).map_err(damaged)?.take(room), &mut io::sink())?;
        if room == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
    }
    let (mut workbook, mut text) = (Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, String::new());
    for name in workbook.sheet_names() {
        // A sheet may be a chart.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut filled = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            filled.extend(written(cell.get_value()).map(|text| (cell.get_position(), text)));
        }
        text.extend([SHEET, &name.replace('\n', " "), "\n"]);
        write_rows(filled, &mut text, limit)?;
    }
    Ok(Some(text))
}

fn damaged(_: impl std::error::Error) -> io::Error {
    io::ErrorKind::InvalidData.into()
}

/// One line for each row, so that messages give the row's number. Empty columns at the sides are left out.
fn write_rows(mut cells: Vec<((u32, u32), String)>, text: &mut String, limit: u64) -> io::Result<()> {
    cells.order_by_key(|(position, _)| *position);
    let columns = || cells.iter().map(|((_, column), _)| *column as usize);
    let (first, last) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
    let (mut lines, rows) = (0, cells.last().map_or(0, |((row, _), _)| u64::from(*row)));
    let size =
        (rows + 1) * (last - first + 1) as u64 + cells.iter().map(|(_, cell)| cell.len() as u64).sum::<u64>();
    if text.len() as u64 + size > limit || last - first > limits::COLUMNS {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    for row in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
        let mut line = vec![""; last - first + 1];
        row.iter().for_each(|((_, column), cell)| line[*column as usize - first] = cell);
        text.extend([&*"\n".repeat(row[0].0.0 as usize - lines), &line.join("\t"), "\n"]);
        lines = row[0].0.0 as usize + 1;
    }
    Ok(())
}

fn written(value: &DataRef) -> Option<String> {
    let quoted = |text: &str| {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        if words.starts_with('"') { format!("\"{}\"", words.replace('"', "\"\"")) } else { words }
    };
    Some(match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => quoted(text),
        DataRef::SharedString(text) => quoted(text),
        // Without quotes, its `#` would start a comment in the first column.
        DataRef::Error(error) => format!("\"{error}\""),
        DataRef::DateTime(days) if days.is_duration() || days.as_f64() < 1.0 => {
            format!("{} s", days.as_f64() * 86400.0)
        }
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
    })
}

pub fn recognise(source: &Source) -> bool {
    source.text.starts_with(SHEET)
}

/// The tables of each sheet, with its name as their title.
pub fn tables(source: &Source) -> Result<Vec<Table>, Error> {
    let mut tables = Vec::new();
    for (name, text) in source.text.split(SHEET).filter_map(|sheet| sheet.split_once('\n')) {
        let found = delimited::tables(&Source { path: "sheet.tsv", text, ..*source })?;
        let filled = found.into_iter().filter(|table| !table.is_empty());
        tables.extend(filled.map(|table| table.titled(name)));
    }
    Ok(tables)
}
