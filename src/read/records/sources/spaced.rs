//! The cells of a table that has single spaces between them, as gnuplot's data has.

use super::printed::LONGEST_LINE;
use crate::read::records::number;
use crate::read::records::status::{self, Ending};

/// Those of a header such as `# size time (ms)`, if the next two lines are rows of as many.
pub fn header<'a>(line: &str, below: impl Iterator<Item = &'a str>) -> Option<Vec<String>> {
    if line.contains([':', '=']) || line.ends_with('.') {
        return None;
    }
    let mut header = Vec::<String>::new();
    for word in line.trim_start_matches('#').split_whitespace() {
        match header.last_mut().filter(|_| word.starts_with(['(', '['])) {
            Some(last) => *last = format!("{last} {word}"),
            None => header.push(word.into()),
        }
    }
    let is_title = |cell: &String| cell.contains(char::is_alphabetic) && !number::is_number(cell);
    let rows = below.take(2).take_while(|line| is_row(line, header.len())).count();
    (rows == 2 && header.iter().all(is_title)).then_some(header)
}

/// Whether it has so many words, and all but the first are values.
fn is_row(line: &str, columns: usize) -> bool {
    let mut words = line.split_whitespace();
    line.len() <= LONGEST_LINE
        && columns > 1
        && words.clone().count() == columns
        && words.next().is_some_and(|first| !first.ends_with(':'))
        && words.all(is_value)
}

/// Whether the line after a gap is a further row. A plot's next curve starts with the same number as its first.
pub fn goes_on(line: &str, first_row: &[String]) -> bool {
    let start = line.split_whitespace().next().unwrap_or_default();
    is_row(line, first_row.len()) && !(first_row[0] == start && number::is_number(start))
}

/// A row's cells. The words that are left over before its values are all its name.
pub fn row(line: &str, columns: usize) -> Vec<String> {
    if line.len() > LONGEST_LINE || line.contains(": ") || !line.split_whitespace().any(is_value) {
        return Vec::new();
    }
    let words = Vec::from_iter(line.split_whitespace());
    // As in `sort crashed (SIGSEGV)`.
    if let [name, ending, ..] = words[..]
        && status::of_word(ending) != Ending::Ran
        && words.len() != columns
    {
        return [name.into()].into_iter().chain(vec![words[1..].join(" "); columns - 1]).collect();
    }
    let (name, values) = words.split_at((words.len() + 1).saturating_sub(columns));
    match !name.is_empty() && values.iter().copied().all(is_value) && !name[1..].iter().copied().any(is_value)
    {
        true => [name.join(" ")].into_iter().chain(values.iter().map(|&it| it.into())).collect(),
        false => words.into_iter().map(String::from).collect(),
    }
}

fn is_value(word: &str) -> bool {
    status::is_result(word) || number::is_blank(word)
}
