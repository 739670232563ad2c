//! A print of names and numbers with no unit, as `sort: 0.0125`. It is read so that the user can be asked for one.

use super::printed_line::Values;
use super::printed_records::{self, Record, UNITLESS};
use crate::model::Error;
use crate::read::formats::heading::Heading;
use crate::read::records::number;
use crate::read::records::roles::words;
use crate::read::resemblance;

/// Its records and their lines, if there are several and most have more digits than a setting or a version has.
pub fn records(text: &str) -> Result<(Vec<Record<'_>>, Vec<usize>), Error> {
    let (records, lines) = printed_records::records(text, &[], pair)?;
    let is_fine = |cell: &&String| cell.len() > 4 && cell.trim_matches(['0', '.']).len() > 1;
    let fine = records.iter().flat_map(|record| record.values.values()).filter(is_fine).count();
    Ok(if fine > 1 && fine * 2 > records.len() { (records, lines) } else { Default::default() })
}

fn pair(line: &str) -> (&str, Values) {
    let pair = line.rsplit_once([':', '=', ' ', '\t']).filter(|(name, value)| {
        value.contains(['.', 'e', ','])
            && number::with_mark(value, '.').is_some()
            && name.contains(char::is_alphabetic)
            && !name.split(' ').any(resemblance::is_unround)
            // The statistics of one thing are no cases.
            && !words::is_only_statistic(&Heading::new(name))
    });
    pair.map(|(name, value)| (name, Values::from([(UNITLESS.into(), value.into())]))).unwrap_or_default()
}
