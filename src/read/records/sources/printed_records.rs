//! The records of a program's own print: the lines that hold values, each with the titles above it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::is_rule;
use super::outline::{Kind, Outline, Title};
use super::printed::{LONGEST_LINE, is_chore, is_completion, message};
use super::printed_line::{self, Values};
use super::title::{self, is_gap, steady};
use crate::model::{Error, Warning, unit};
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::limits;
use crate::read::records::number;
use crate::read::records::roles::words;

/// The field of a number that has only a name beside it.
pub const UNITLESS: &str = "value";

/// One benchmark's values, from one line or from several that follow each other.
pub struct Record<'a> {
    pub titles: Vec<Title<'a>>,
    /// What its own line calls it, if anything.
    pub name: String,
    /// The same, with the numbers that may differ in the next run.
    label: &'a str,
    text: &'a str,
    pub line: usize,
    /// It is indented below a title that starts a paragraph, and so plainly belongs to that.
    pub is_enclosed: bool,
    /// Its number, where the print counts its repetitions.
    pub repetition: Option<u32>,
    pub values: Values,
    pub doubt: Option<Warning>,
}

impl<'a> Record<'a> {
    /// The words of its line without their digits, but for values and checksums.
    fn words(&self) -> Vec<String> {
        let is_word = |word: &&str| {
            let is_checksum = word.contains(char::is_numeric) && word.chars().all(|c| c.is_ascii_hexdigit());
            !word.is_empty()
                && !word.starts_with(char::is_numeric)
                && !is_checksum
                && unit::parse(word).is_none()
        };
        self.text.split(is_gap).filter(is_word).map(|word| word.replace(char::is_numeric, "")).collect()
    }

    /// The number or the picture that its line starts with.
    fn marks(&self) -> &str {
        &self.text[..self.text.len() - printed_line::without_rank(self.text).trim_start_matches(is_gap).len()]
    }

    /// Whether its line is its name and then its values, with nothing else.
    pub fn is_plain(&self) -> bool {
        let rest = self.text.strip_prefix(&self.name).filter(|_| !self.name.is_empty());
        rest.is_some_and(|rest| {
            let rest = self.values.values().fold(rest.to_owned(), |rest, cell| rest.replacen(cell, "", 1));
            rest.chars().all(is_gap)
        })
    }

    /// Whether its line is a name, a colon and a time or rate, as `sort: 12.5 ms` is and `Compile time: 3 s` is not.
    pub fn is_named_time(&self) -> bool {
        let is_named = |cell: &String| {
            let lead = self.text.find(&**cell).map_or("", |at| self.text[..at].trim_end());
            lead.strip_suffix(':').is_some_and(|label| steady(label) == self.name && !label.contains(": "))
        };
        !self.name.is_empty()
            && self.doubt.is_none()
            && !self.is_total()
            && (self.values.values().next())
                .is_some_and(|cell| number::unit_in(cell).is_some_and(heading::is_timed) && is_named(cell))
    }

    /// Whether its line is a name and a statistic of times, as `sort  median 12.5 ms` is.
    pub fn is_named_summary(&self) -> bool {
        let is_summary = |(field, cell): (&String, &String)| {
            words::is_only_statistic(&Heading::new(field)) && number::unit_in(cell).is_some_and(unit::is_time)
        };
        self.name.starts_with(char::is_alphabetic) && self.values.first().is_some_and(is_summary)
    }

    pub fn has_failed(&self) -> bool {
        self.values.contains_key("status")
    }

    /// Whether it times the whole program or a chore.
    pub fn is_total(&self) -> bool {
        self.text.split(is_gap).any(|word| {
            ["total", "overall", "elapsed", "setup", "teardown"]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(word))
        }) && self.values.len() == 1
    }

    /// The `zstd` of `Fastest: zstd (1.2 ms)` or `zstd is the fastest at 1.2 ms`. Such a line restates another.
    fn winner(&self) -> Option<&str> {
        let is_rank = |word: &str| ["fastest", "slowest", "best", "winner"].contains(&&*word.to_lowercase());
        let announced =
            self.name.split_once(": ").filter(|(rank, _)| rank.split(' ').next().is_some_and(is_rank));
        let claimed = self.name.split_once(" is ").filter(|(_, claim)| claim.split(' ').any(is_rank));
        announced.and_then(|(_, name)| name.split(" (by").next()).or(claimed.map(|(name, _)| name))
    }

    /// Whether it has no name and no value of its own, as `Standard deviation: 0.2 ms` has.
    fn is_only_spread(&self) -> bool {
        let is_spread = |field: &String| {
            words::statistic(&Heading::new(field).words()).0.is_some_and(|it| !it.is_value())
        };
        self.name.is_empty() && self.values.keys().all(is_spread)
    }

    /// The titles that may be shown, the innermost first.
    pub fn shown_titles(&self) -> impl Iterator<Item = &Title<'a>> {
        self.titles.iter().rev().filter(|title| title.level.kind != Kind::Outcome)
    }

    /// Whether it measures again what its last namesake did: it counts on, or nothing but its values differs.
    pub fn is_sample_of(&self, last: &Self) -> bool {
        let is_alike = self.titles == last.titles
            && self.marks() == last.marks()
            && self.label == last.label
            && self.words() == last.words();
        match (last.repetition, self.repetition) {
            (Some(earlier), Some(later)) => earlier < later || (is_alike && last.line + 1 == self.line),
            _ => is_alike,
        }
    }
}

/// The records, and the lines that `read` found them in. It is not shown the `taken`, which are in rising order.
pub fn records<'a>(
    text: &'a str,
    taken: &[usize],
    read: fn(&str) -> (&str, Values),
) -> Result<(Vec<Record<'a>>, Vec<usize>), Error> {
    let is_data = |line: &str| {
        let line = line.trim_start_matches([' ', '\t', '[']);
        line.starts_with('{') || (line.starts_with('"') && line.contains("\":"))
    };
    // Beside other results, such lines time the program or its chores.
    let has_completions = text.lines().filter(|line| is_completion(line)).nth(1).is_some()
        && text.lines().all(|line| line.len() > LONGEST_LINE || is_chore(line) || read(line).1.is_empty());
    let has_recall = ["Recall", "recall", "F1"].iter().any(|word| text.contains(word));
    let is_printed = |(line, number): &(&str, usize)| {
        line.len() <= LONGEST_LINE
            && (!is_chore(line) || (has_completions && is_completion(line)))
            && !is_data(line)
            && taken.binary_search(number).is_err()
    };
    let printed = || text.lines().map(message).zip(1..).filter(is_printed);
    let mut outline = Outline::new(printed().take(limits::CASES).map(|(line, _)| line));
    let (mut records, mut lines, mut repetition) = (Vec::<Record>::new(), Vec::new(), None);
    let (mut printed, mut follows_rule) = (printed().peekable(), false);
    // The indent of the last line without results, if that follows a blank one.
    let (mut opener, mut follows_blank) = (None, true);
    let indent = |line: &str| line.len() - line.trim_start().len();
    while let Some((whole, line)) = printed.next() {
        let text = whole.trim();
        let follows_blank = std::mem::replace(&mut follows_blank, text.is_empty());
        let follows_rule = std::mem::replace(&mut follows_rule, is_rule(text));
        let (name, mut values) = read(text);
        // On its own, a precision is a tolerance.
        if !has_recall {
            values.shift_remove("precision");
        }
        if values.is_empty() {
            let is_underlined = printed.peek().is_some_and(|(next, _)| is_rule(next.trim()));
            let (number, rest) = match title::repetition(text) {
                None => title::closing_repetition(whole).map_or((None, whole), |(it, rest)| (Some(it), rest)),
                number => (number, ""),
            };
            repetition = number.or(repetition);
            opener = (follows_blank && !text.is_empty()).then(|| indent(whole));
            outline.add(rest, [follows_rule, is_underlined]);
            continue;
        }
        let last_line = lines.last().copied().unwrap_or_default();
        lines.push(line);
        outline.mark_used();
        // As in `Latency (ms):` above `p99: 30.2`.
        let heading = outline.titles.iter().rfind(|it| it.level.kind != Kind::Outcome);
        if let Some(unit) = heading.and_then(|it| title::unit(it.text)) {
            let is_bare = |field: &str| field == UNITLESS || words::is_only_statistic(&Heading::new(field));
            let bare = values
                .iter_mut()
                .filter(|(field, cell)| number::with_mark(cell, '.').is_some() && is_bare(field));
            bare.for_each(|(_, cell)| *cell = format!("{cell} {unit}"));
        }
        let (label, repetition) = title::repetition(name).map_or((name, repetition), |own| ("", Some(own)));
        let name = steady(label);
        let doubt = printed_line::doubt(label, &values)
            .or_else(|| printed_line::failure_mark(text))
            .or_else(|| outline.titles.last().and_then(|title| printed_line::failure_mark(title.text)))
            .map(|doubt| doubt.line(line));
        let (titles, is_enclosed) = (outline.titles.clone(), opener.is_some_and(|it| it < indent(whole)));
        let record = Record { titles, name, label, text, line, is_enclosed, repetition, values, doubt };
        let is_continued = |last: &Record| {
            (last.name == record.name || (last_line + 1 == line && record.is_only_spread()))
                && last.shown_titles().eq(record.shown_titles())
                && record.values.keys().all(|field| !last.values.contains_key(field))
        };
        match records.last_mut() {
            Some(last) if is_continued(last) => last.values.extend(record.values),
            _ => records.push(record),
        }
        limits::check(records.len(), limits::CASES, "lines of results")?;
    }
    number_repetitions(&mut records);
    keep_numbers_as_names(&mut records);
    let names = FxHashSet::from_iter(records.iter().map(|record| record.name.clone()));
    records.retain(|record| !record.winner().is_some_and(|name| !name.is_empty() && names.contains(name)));
    Ok((records, lines))
}

/// Where numbers name several lines, as in `99: 12 ms`, an uneven one such as `101` was chosen too.
fn keep_numbers_as_names(records: &mut [Record]) {
    let own =
        |record: &Record| record.text.split_once(": ").and_then(|(number, _)| number.parse::<u32>().ok());
    let mut named = records.iter().filter(|it| own(it).is_some_and(|number| number.to_string() == it.name));
    if named.nth(2).is_some() {
        for record in records.iter_mut().filter(|record| record.name.is_empty()) {
            record.name.extend(own(record).map(|number| number.to_string()));
        }
    }
}

/// Takes the `run 2` out of names, where such numbers follow each other. The `run 32` of a merge sort is a length.
fn number_repetitions(records: &mut [Record]) {
    let counted = Vec::from_iter(records.iter().map(|record| title::within_repetition(record.label)));
    let mut numbers: FxHashMap<&str, Vec<u32>> = FxHashMap::default();
    counted.iter().flatten().for_each(|(number, name)| numbers.entry(name).or_default().push(*number));
    numbers.retain(|_, numbers| {
        numbers.sort_unstable();
        numbers.dedup();
        numbers.windows(2).all(|pair| pair[1] - pair[0] == 1)
    });
    for (record, counted) in records.iter_mut().zip(&counted) {
        if let Some((number, name)) = counted.as_ref().filter(|(_, name)| numbers.contains_key(&**name)) {
            (record.repetition, record.name) = (Some(*number), name.clone());
        }
    }
}
