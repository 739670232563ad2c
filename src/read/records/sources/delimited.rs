//! CSV and its kin: a header and its rows, among titles, comments and other output.

use super::{drawn, header, labelled, printed, tidy, title, unread};
use crate::model::{Error, Warning, unit};
use crate::read::formats::csv_rows::{Reader, Row};
use crate::read::formats::heading::Heading;
use crate::read::formats::{ReadOptions, Source, limits, warnings};
use crate::read::records::number;
use crate::read::records::roles::words;
use crate::read::records::status::{self, Ending};
use crate::read::records::table::{Syntax, Table};
use crate::read::resemblance;

const DELIMITERS: [u8; 4] = *b"\t;,|";
/// Enough for a build's output above the table, while a long file of another kind is soon dismissed.
const LINES_SEARCHED: usize = 1000;
/// How many bytes of would-be headers are parsed, counting a short one as a thousand.
const EFFORT: usize = 200_000;
/// The longest header, and as much of what follows as is looked at to judge it.
const LONGEST_LINE: usize = 4 << 20;

pub fn recognise(source: &Source) -> bool {
    find(source).is_some() || lacks_header(source)
}

/// Whether a lone file that is named as a table starts with a row of values.
fn lacks_header(source: &Source) -> bool {
    let first = source.text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    is_named_as_table(source)
        && source.neighbours.is_alone()
        && first.split([',', ';', '\t', '|']).any(|cell| cell.trim().parse::<f64>().is_ok())
}

/// The tables, if the first header promises results or the file is named as a table.
pub fn tables(source: &Source) -> Result<Vec<Table>, Error> {
    match find(source) {
        None if lacks_header(source) => Err(Error::new("the table has no header")
            .hint("Add a first line that names each column and gives its unit, such as `name,time_ms`.")),
        sheet => sections(sheet, source),
    }
}

/// The tables, whatever they hold.
pub fn any_table(source: &Source) -> Result<Vec<Table>, Error> {
    // A print's `sort: 4,377 µs` is no header.
    let is_header =
        |sheet: &Sheet| sheet.has_fitting_row() && !printed::is_labelled_number(&sheet.headings[0].text);
    let sheet = find(source).or_else(|| candidates(source.text).find(is_header));
    sections(sheet, source)
}

/// The first table, and each that follows it under another header or another title.
fn sections(mut next: Option<Sheet>, source: &Source) -> Result<Vec<Table>, Error> {
    let mut tables = Vec::new();
    if let Some(first) = &mut next {
        let above = source.text.lines().take(first.header_line - 1).filter(|line| !line.trim().is_empty());
        first.title = above.last().map(title::of_section).unwrap_or_default();
    }
    while let Some(mut sheet) = next {
        limits::check(tables.len(), limits::TABLES, "tables")?;
        next = sheet.split_off(source.options);
        tables.push(sheet.table()?);
    }
    if !is_named_as_table(source) && !tables.is_empty() {
        let rows =
            tables.iter().flat_map(|table| table.records().map(|it| it.line).chain([table.header_line]));
        let faults = tables.iter().flat_map(|table| &table.warnings).map(|warning| warning.line);
        let comments = source.text.lines().zip(1..).filter(|(line, _)| line.starts_with('#')).map(|it| it.1);
        let note = unread::note(source.text, rows.chain(faults).flatten().chain(comments).collect());
        tables[0].warnings.extend(note);
    }
    tables.into_iter().map(tidy::table).collect()
}

fn is_named_as_table(source: &Source) -> bool {
    ["csv", "tsv"].contains(&&*source.extension())
}

/// The first line that reads as a header of results. In a file that is named as a table, any header will do.
fn find<'a>(source: &Source<'a>) -> Option<Sheet<'a>> {
    let is_named = is_named_as_table(source) || source.options.format.is_some();
    if let Some(pairs) = is_named.then(|| Sheet::of_pairs(source.text)).flatten() {
        return Some(pairs);
    }
    let mut unpromising = None;
    for sheet in candidates(source.text) {
        let has = |key: &str| sheet.headings.iter().any(|heading| heading.key() == key);
        // Criterion's raw.csv and BenchmarkDotNet's report lie beside the file that is read.
        if has("sample_measured_value") || (has("method") && has("job") && has("analyzelaunchvariance")) {
            return None;
        }
        let fits = sheet.has_fitting_row();
        let is_row = sheet.is_row();
        // A later row must not pass for the header.
        if is_row && is_named && sheet.header_line == 1 && !sheet.is_commented {
            return None;
        }
        if is_row || sheet.is_banner() {
            continue;
        }
        if header::promises_results(&sheet.headings, &Vec::from_iter(sheet.sample.cells()), source.options)
            && (fits || (is_named && !sheet.is_commented && unpromising.is_none()))
            && (is_named || !sheet.is_prose())
            && (is_named || sheet.delimiter != b'|' || !drawn::ruled_results(source).any(|it| it.has_bars))
        {
            return Some(sheet);
        }
        unpromising = unpromising.or((fits && (is_named || sheet.is_whole_print(source))).then_some(sheet));
    }
    unpromising
}

/// Whether it is a piece of a sentence, of a log's line such as `took: 12 ms`, or of columns that are lined up with spaces.
fn is_prose(heading: &Heading) -> bool {
    let ends_in_decimal = heading.title.rsplit(' ').next().is_some_and(number::is_decimal);
    heading.text.contains(": ")
        || heading.text.contains('=')
        || heading.text.contains("  ")
        || heading.text.split(' ').count() > 6
        || (heading.unit.is_some() && (number::is_number(&heading.text) || ends_in_decimal))
}

/// Whether a row's first cell makes it a comment. A spreadsheet's errors, such as `#DIV/0!`, start alike.
fn is_comment(cell: &str) -> bool {
    let is_error = cell.ends_with(['!', '?']) && !cell.contains(|c: char| c.is_lowercase() || c == ' ');
    cell.starts_with('#') && !is_error && cell != "#N/A"
}

/// A line that may be a header, and what follows it.
struct Sheet<'a> {
    /// Without the empty ones that trailing separators leave.
    headings: Vec<Heading>,
    /// The first row, which shows what the columns hold; empty if there is none.
    sample: Row,
    delimiter: u8,
    header_line: usize,
    /// The header stands behind a `#`, as NumPy writes it.
    is_commented: bool,
    /// The file has no header, and the headings stand in for one.
    is_guessed: bool,
    body: &'a str,
    lines_above_body: usize,
    title: String,
}

/// The rows at the start of a text.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = Reader::new(&text[..text.floor_char_boundary(LONGEST_LINE)], delimiter);
    std::iter::from_fn(move || reader.next_row().cloned())
}

/// The first row that has several cells.
fn first_row(text: &str, delimiter: u8) -> Row {
    let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
    let is_filled = |row: &Row| row.cells().len() > 1 && row.width() > 0;
    let plain = text.lines().next().and_then(|line| Row::of_plain(line, delimiter)).filter(is_filled);
    plain.or_else(|| rows(text, delimiter).take(20).find(is_filled)).unwrap_or_default()
}

/// The first lines that could be a header, with each separator that they hold.
fn candidates(text: &str) -> impl Iterator<Item = Sheet<'_>> {
    let (mut end, mut effort) = (0, 0);
    let lines = text.split_inclusive('\n').take(LINES_SEARCHED).zip(1..).map(move |(line, number)| {
        end += line.len();
        (line, number, &text[end..])
    });
    let is_markup = |line: &str| line.trim_start().starts_with(['{', '[', '<', '|']) || line.contains("\": ");
    lines
        .filter(move |(line, ..)| line.len() <= LONGEST_LINE && !is_markup(line))
        .flat_map(|place| DELIMITERS.iter().map(move |&delimiter| (place, delimiter)))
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
    let is_duration = |cell: &str| number::unit_in(cell).is_some_and(unit::is_time);
    let is_decimal =
        |cell: &str| cell.contains('.') && (cell.trim().parse::<f64>().is_ok() || is_duration(cell.trim()));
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
            is_guessed: false,
            body,
            lines_above_body: header_line,
            title: String::new(),
        };
        sheet.take_lower_header();
        sheet.take_units_row();
        Some(sheet)
    }

    /// The text as names and values, if its lines are such pairs.
    fn of_pairs(text: &'a str) -> Option<Self> {
        let (start, delimiter) = text.bytes().enumerate().find(|(_, byte)| DELIMITERS.contains(byte))?;
        // Building a CSV reader takes far longer than this look at the first value.
        text[start + 1..].trim_start_matches([' ', '"']).starts_with(char::is_numeric).then_some(())?;
        let is_pair = |row: Row| {
            row.width() == 2
                && !is_comment(row.cell(0))
                && !number::is_number(row.cell(0))
                && number::is_number(row.cell(1))
        };
        let mut rows = rows(text, delimiter).take(LINES_SEARCHED).filter(|row| row.width() > 1).peekable();
        (rows.peek().is_some() && rows.all(is_pair)).then_some(())?;
        let header = ["name", "value"].join(&char::from(delimiter).to_string());
        Some(Self { is_guessed: true, lines_above_body: 0, ..Self::new(&header, 1, text, delimiter)? })
    }

    /// Ends the body where the next table starts, after a line that is no row.
    fn split_off(&mut self, options: &ReadOptions) -> Option<Self> {
        let (delimiter, mut start, mut gap) = (char::from(self.delimiter), 0, None::<&str>);
        for (line, number) in self.body.split_inclusive('\n').zip(self.lines_above_body + 1..) {
            let (above, rest) = (&self.body[..start], &self.body[start + line.len()..]);
            start += line.len();
            let filled = line.trim_end().trim_end_matches(delimiter);
            if !filled.contains(delimiter) || line.starts_with('#') {
                gap = Some(filled).filter(|it| it.contains(char::is_alphanumeric)).or(gap).or(Some(""));
                continue;
            }
            let is_value = |cell: &str| status::is_result(cell.trim());
            let Some(title) = gap.take().filter(|_| !filled.split(delimiter).any(is_value)) else { continue };
            let Some(next) = Self::new(line, number, rest, self.delimiter) else { continue };
            let next = Self { title: title::of_section(title), ..next };
            let is_other =
                next.headings != self.headings || (!next.title.is_empty() && next.title != self.title);
            let first_row = Vec::from_iter(next.sample.cells());
            if is_other
                && next.has_fitting_row()
                && header::promises_results(&next.headings, &first_row, options)
            {
                self.body = above;
                return Some(next);
            }
        }
        None
    }

    fn take_lower_header(&mut self) {
        if !self.headings[0].text.is_empty() && !self.sample.cell(0).is_empty() {
            return;
        }
        let below = Vec::from_iter(rows(self.body, self.delimiter).take(5).filter(|row| row.width() > 0));
        let cells = Vec::from_iter(below.iter().map(|row| row.cells().take(row.width()).collect()));
        if let Some((headings, taken)) = header::stacked(&self.headings, &cells) {
            self.headings = headings;
            self.skip_lines(below[taken - 1].line);
        }
    }

    /// Some tables give their units in a second row.
    fn take_units_row(&mut self) {
        let (line, _) = self.body.split_once('\n').unwrap_or_default();
        let cells = Vec::from_iter(self.sample.cells());
        if line.contains(char::from(self.delimiter)) && header::take_units(&mut self.headings, &cells) {
            self.skip_lines(1);
        }
    }

    fn skip_lines(&mut self, count: usize) {
        self.body = self.body.splitn(count + 1, '\n').nth(count).unwrap_or_default();
        self.sample = first_row(self.body, self.delimiter);
        self.lines_above_body += count;
    }

    /// Whether the first row is as wide as the header and holds a number, so that this is no line of prose.
    fn has_fitting_row(&self) -> bool {
        (self.sample.width()..=self.sample.cells().len()).contains(&self.headings.len())
            && self.sample.cells().any(number::is_number)
    }

    /// Whether it is a CSV of uneven numbers, and all that a text which should hold results has.
    fn is_whole_print(&self, source: &Source) -> bool {
        (self.header_line, self.delimiter) == (1, b',')
            && printed::is_meant(source)
            && !self.is_prose()
            && self.sample.cells().any(|cell| number::is_number(cell) && resemblance::is_unround(cell))
            && !labelled::has_results(source.text, &[])
    }

    /// Whether it is two lines of a print that happen to have as many commas.
    fn is_prose(&self) -> bool {
        let is_title = self.headings.last().is_some_and(|last| last.text.ends_with(':'));
        // As in `Throughput: 3,456 ops/sec`.
        let is_grouped = self.sample.cell(0).rsplit_once(": ").is_some_and(|(_, thousands)| {
            let rest = self.sample.cell(1).split(' ').next().unwrap_or_default();
            number::with_mark(&format!("{},{rest}", thousands.trim()), '.').is_some()
        });
        self.headings.iter().any(is_prose)
            || (is_grouped && self.delimiter == b',' && self.headings[0].text.contains(' '))
            || number::is_number(&self.headings[0].text)
            || (is_title && printed::is_labelled_number(self.sample.cell(0)))
            || (self.headings.iter().zip(self.sample.cells()).skip(1))
                .any(|(heading, cell)| heading.text.contains(' ') && printed::is_labelled_number(cell))
    }

    /// Whether it has a number, and a text that the row below repeats, and so is no header.
    fn is_row(&self) -> bool {
        let is_repeated =
            |(heading, cell): (&Heading, &str)| heading.text == cell && cell.contains(char::is_alphabetic);
        (self.headings[0].text == self.sample.cell(0)
            || self.headings.iter().zip(self.sample.cells()).any(is_repeated))
            && self.headings.iter().any(|heading| number::is_number(&heading.text))
    }

    /// Whether it is a spreadsheet's title, or the upper row of its header, with gaps and no numbers below it.
    fn is_banner(&self) -> bool {
        self.headings.iter().any(|heading| heading.text.is_empty())
            && self.sample.width() > 0
            && !self.sample.cells().any(status::is_result)
    }

    /// The sound rows, with warnings about the others.
    fn table(self) -> Result<Table, Error> {
        let mut table =
            Table::new(Syntax::Delimited(self.delimiter), self.headings.clone()).titled(&self.title);
        (table.header_line, table.is_guessed) = (Some(self.header_line), self.is_guessed);
        let is_error = |line: &str| {
            line.starts_with('#') && !line.split(char::from(self.delimiter)).next().is_some_and(is_comment)
        };
        let mark = (!self.body.lines().any(is_error)).then_some(b'#');
        let mut reader = Reader::with_comments(self.body, self.delimiter, mark);
        // Labelled values may follow the rows after a gap, as `Total time,12.5` does.
        let (mut last_line, mut footer) = (0, None);
        while let Some(row) = reader.next_row() {
            let line = self.lines_above_body + row.line;
            let (cells, columns) = (row.cells().len(), self.headings.len());
            // A total that was measured fills its row as the others do, while a spreadsheet's has no text to add up.
            let is_gap = |at: usize| row.cell(at).is_empty() && !self.sample.cell(at).is_empty();
            let is_remark = line > last_line + 1 && row.cell(0).contains(' ') && !table.is_empty();
            if row.width() == 0 || is_comment(row.cell(0)) || self.is_header(row) {
                continue;
            } else if row.is_cut(columns)
                && !(is_remark && cells == 1 && row.cell(0).contains(": ") && !row.cell(0).contains('\n'))
            {
                table.warn(warnings::cut_short().line(line));
            } else if cells == 1 {
                continue;
            } else if cells == 2
                && columns > 2
                && (footer.is_some() || is_remark)
                && status::of_word(row.cell(1)) == Ending::Ran
            {
                footer.get_or_insert(line);
            } else if (cells < columns && !self.lacks_only_remark(row)) || row.width() > columns {
                table.warn(warnings::misfit_row(cells.min(row.width().max(1)), columns).line(line));
            } else if row.is_total(|| (1..columns).any(is_gap)) {
                table.warn(warnings::total_row().line(line));
            } else {
                table.push(row.cells().take(columns), Some(line)).map_err(|error| error.line(line))?;
                last_line = line;
                if let Some(line) = footer.take() {
                    table.warn(warnings::misfit_row(2, columns).line(line));
                }
            }
        }
        let note = || Warning::note("lines-left-out", "The labelled values below the table were not read.");
        table.warnings.extend(footer.map(|line| note().line(line)));
        Ok(table)
    }

    /// People leave out an empty last column of notes, with its separator.
    fn lacks_only_remark(&self, row: &Row) -> bool {
        row.width() == row.cells().len()
            && matches!(&self.headings[row.width()..], [last] if words::REMARKS.contains(&&*last.key()))
    }

    /// Files that were joined repeat their header.
    fn is_header(&self, row: &Row) -> bool {
        row.cells().take(self.headings.len()).eq(self.headings.iter().map(|heading| &heading.text))
    }
}
