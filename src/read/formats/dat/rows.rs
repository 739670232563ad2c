//! The lines of a `.dat` file, and what can be wrong with them.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::display::{counted, shortened};
use crate::model::{Error, Name, Warning};
use crate::read::formats::limits::{self, Tally};
use crate::read::formats::{Part, Source, fft_token, warnings};

/// A `.dat` file as it was written, less its damaged rows.
#[derive(Clone, Debug, Default)]
pub struct DatFile {
    /// In order, with the keys in lower case.
    pub headers: Vec<(String, String)>,
    /// Each name's times in milliseconds; none where the benchmark gave none.
    pub rows: IndexMap<Name, Vec<f64>, FxBuildHasher>,
}

impl DatFile {
    /// Reads the file, with a warning for each row that is damaged or repeated.
    pub fn parse(source: &Source) -> Result<(Self, Vec<Warning>), Error> {
        let (mut file, mut faults, mut tally) = (Self::default(), Part::default(), Tally::default());
        let open_line = source.open_line();
        for (line, number) in source.text.lines().map(str::trim).zip(1..) {
            let is_open = open_line == Some(number);
            let warning = if line.is_empty() || line.trim_start_matches('"').starts_with('#') {
                file.add_header(line).map(|()| None)
            } else {
                file.add_row(line, is_open, &mut tally)
            };
            if let Some(warning) = warning.map_err(|error| error.line(number))? {
                faults.warn(warning.line(number));
            }
        }
        if file.rows.is_empty() && faults.warnings.is_empty() {
            return Err(warnings::cut_short_error().line(source.text.lines().count().max(1)));
        }
        Ok((file, faults.warnings))
    }

    fn add_header(&mut self, line: &str) -> Result<(), Error> {
        if let Some((key, value)) = header(line) {
            limits::check_name(value)?;
            self.headers.push((key, value.into()));
        }
        limits::check(self.headers.len(), limits::COLUMNS, "headers")
    }

    fn add_row(&mut self, line: &str, is_open: bool, tally: &mut Tally) -> Result<Option<Warning>, Error> {
        let mut fields = fields(line);
        let Some(name) = fields.next() else { return Ok(None) };
        if !line.contains('\t') && !is_whole_row(line) && fft_token::parse(name).is_none() {
            // Other output around the results, unless it is the start of a row that was never finished.
            let is_word = name.len() == line.len();
            return Ok((is_word && (is_open || name.contains("_len_"))).then(warnings::cut_short));
        }
        let times = match times(fields) {
            Ok(times) => times,
            Err(Damage::Limit(error)) => return Err(error),
            Err(_) if is_open => return Ok(Some(warnings::cut_short())),
            Err(Damage::Short(cause)) => {
                let message = format!("A row is cut short: {} {cause}.", shortened(name, 60));
                return Ok(Some(Warning { message, ..warnings::cut_short() }));
            }
            Err(Damage::Row(cause)) => {
                return Ok(Some(warnings::bad_record(&format!("{} {cause}", shortened(name, 60)))));
            }
        };
        if is_open && ends_inside_a_number(line) {
            return Ok(Some(warnings::cut_short()));
        }
        if let Some(earlier) = self.rows.get_mut(name) {
            tally.samples(times.len(), earlier.len() + times.len())?;
            earlier.extend(times);
            let message = format!("{} is repeated; its samples were added together.", shortened(name, 60));
            let hint =
                "Write each run of the benchmark to a folder of its own, named run-1, run-2 and so on.";
            return Ok(Some(Warning::caution("repeated-row", message).hint(hint)));
        }
        tally.case(name).and(tally.samples(times.len(), times.len()))?;
        self.rows.insert(name.into(), times);
        Ok(None)
    }
}

/// The key, in lower case, and the value of a `# key: value` line.
pub fn header(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.trim_start_matches([' ', '\t', '"']).strip_prefix('#')?.split_once(':')?;
    let (key, value) = (key.trim(), value.trim_end_matches([';', ',', '\t']).trim());
    let value = if line.starts_with('"') { value.trim_end_matches('"') } else { value };
    (!key.is_empty() && !key.contains(' ')).then(|| (key.to_ascii_lowercase(), value))
}

/// Whether the line is a name, a count and that many times.
pub fn is_whole_row(line: &str) -> bool {
    !line.trim_start().starts_with('#') && times(fields(line).skip(1)).is_ok_and(|times| !times.is_empty())
}

/// Tabs separate the fields, unless a spreadsheet or an editor has saved the file again.
/// No CSV reader can do this: each line has its own separator, and a quote in a log must not join lines.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let separator = ['\t', ';'].into_iter().find(|&separator| line.contains(separator)).unwrap_or(' ');
    line.split(separator).map(unquoted).filter(|field| !field.is_empty())
}

fn unquoted(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).unwrap_or(field)
}

enum Damage {
    /// What is wrong with the row, to follow its name.
    Row(String),
    /// The same for a row that ends early.
    Short(String),
    Limit(Error),
}

/// Reads what follows a row's name.
fn times<'a>(mut fields: impl Iterator<Item = &'a str>) -> Result<Vec<f64>, Damage> {
    let count = fields.next().ok_or_else(|| Damage::Short("has no samples".into()))?;
    let count: usize = count.parse().map_err(|_| Damage::Row("has no count of samples".into()))?;
    limits::check(count, limits::SAMPLES, "samples of one case").map_err(Damage::Limit)?;
    let mut times = Vec::with_capacity(count.min(1 << 12));
    for field in fields {
        let time = field.parse().or_else(|_| field.replace(',', ".").parse::<f64>());
        match time {
            Ok(time) if time.is_finite() && time >= 0.0 => times.push(time.abs()),
            _ => return Err(Damage::Row(format!("has `{}` for a time", shortened(field, 24)))),
        }
        if times.len() > count {
            return Err(Damage::Row(format!("counts {} but has more", counted(count, "sample"))));
        }
    }
    if times.len() < count {
        let cause = format!("counts {} but has {}", counted(count, "sample"), times.len());
        return Err(Damage::Short(cause));
    }
    Ok(times)
}

/// Whether the last time of a file that no line break ends has lost digits. Trailing zeros are not
/// written, so a whole number is often one digit shorter than its neighbours, but seldom two.
fn ends_inside_a_number(line: &str) -> bool {
    let mut widths: Vec<usize> = fields(line).skip(2).map(str::len).collect();
    let Some(last) = widths.pop() else { return false };
    widths.sort_unstable();
    line.ends_with('.') || (widths.len() >= 2 && last < widths[0] && last + 2 <= widths[widths.len() / 2])
}
