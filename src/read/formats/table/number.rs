//! Numbers as spreadsheets write them: `1,234.5`, `1.234,5`, `1 234,5`, `12.5 ms`.

use std::borrow::Cow;

use crate::model::unit;

/// A cell's digits and marks, and the unit after them, if it is a number at all.
pub fn split(cell: &str) -> Option<(Cow<'_, str>, &str)> {
    if cell.parse::<f64>().is_ok() {
        return Some((cell.into(), ""));
    }
    let is_grouping = |c: char| c.is_whitespace() || matches!(c, '\'' | '’');
    let suffix =
        cell.trim_start_matches(|c: char| c.is_ascii_digit() || is_grouping(c) || "+-−.,eE".contains(c));
    let written = cell[..cell.len() - suffix.len()].trim();
    let digits = written.replace('−', "-").replace(is_grouping, "");
    let is_grouped = written
        .split(is_grouping)
        .skip(1)
        .all(|group| group.split(['.', ',']).next().map(str::len) == Some(3));
    let is_number = is_grouped && digits.replace(['.', ','], "").parse::<f64>().is_ok();
    let is_unit = suffix.is_empty() || suffix == "%" || unit::parse(suffix).is_some();
    (is_number && is_unit).then(|| (digits.into(), suffix))
}

/// Whether the cell is a number, with either decimal mark.
pub fn is_number(cell: &str) -> bool {
    split(cell)
        .is_some_and(|(digits, _)| ['.', ','].into_iter().any(|mark| with_mark(&digits, mark).is_some()))
}

/// The unit that is written after the cell's number.
pub fn unit_in(cell: &str) -> Option<&str> {
    split(cell).map(|(_, unit)| unit).filter(|unit| !unit.is_empty())
}

/// The number, given its decimal mark. The other mark may only group thousands.
pub fn with_mark(digits: &str, mark: char) -> Option<f64> {
    let grouping = if mark == '.' { ',' } else { '.' };
    if mark == '.' && !digits.contains(grouping) {
        return digits.parse().ok();
    }
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    if let Some((first, rest)) = whole.trim_start_matches(['-', '+']).split_once(grouping) {
        let is_group = |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        if !(1..=3).contains(&first.len()) || first.starts_with('0') || !rest.split(grouping).all(is_group) {
            return None;
        }
    }
    let point = if digits.contains(mark) { "." } else { "" };
    format!("{}{point}{fraction}", whole.replace(grouping, "")).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_text_is_no_number() {
        for cell in ["", "e", "1.2.3", "1,2,3", "12 13", "2024-01-05", "about 5", "5 apples", "#DIV/0!"] {
            assert!(!is_number(cell), "{cell}");
        }
    }
}
