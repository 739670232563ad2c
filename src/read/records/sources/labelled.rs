//! A program's own print as one table: the lines that hold values, named by their labels and by the titles above them.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::is_rule;
use super::outline::{Kind, Level, Outline, Title};
use super::printed::{LONGEST_LINE, is_chore, message};
use super::printed_line::{self, Values};
use super::title::{self, is_gap, steady};
use super::{drawn, unread};
use crate::model::{Error, Warning, unit};
use crate::read::formats::heading::Heading;
use crate::read::formats::{Source, limits};
use crate::read::records::cases::UNNAMED;
use crate::read::records::roles::words;
use crate::read::records::table::{Syntax, Table};
use crate::read::resemblance;

pub fn recognise(source: &Source) -> bool {
    let name = source.path.rsplit('/').next().unwrap_or_default();
    let is_meant =
        source.options.format.is_some() || source.neighbours.is_alone() || resemblance::is_named(name);
    // A print may quote JSON at length.
    let is_keyed = source.extension() != "txt" && resemblance::is_keyed(name, source.text);
    drawn::is_own_print(source)
        && !is_keyed
        && source.extension() != "dat"
        && (is_meant || resemblance::first_result_line(name, source.text).is_some())
}

/// One benchmark's values, from one line or from several that follow each other.
struct Record<'a> {
    titles: Vec<Title<'a>>,
    /// What its own line calls it, if anything.
    name: String,
    /// The same, with the numbers that may differ in the next run.
    label: &'a str,
    text: &'a str,
    line: usize,
    /// Its number, where the print counts its repetitions.
    repetition: Option<u32>,
    values: Values,
    doubt: Option<Warning>,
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

    /// Whether its line is its name and then its values, with nothing else.
    fn is_plain(&self) -> bool {
        let rest = self.text.strip_prefix(&self.name).filter(|_| !self.name.is_empty());
        rest.is_some_and(|rest| {
            let rest = self.values.values().fold(rest.to_owned(), |rest, cell| rest.replacen(cell, "", 1));
            rest.chars().all(is_gap)
        })
    }

    /// The titles that may be shown, the innermost first.
    fn shown_titles(&self) -> impl Iterator<Item = &Title<'a>> {
        self.titles.iter().rev().filter(|title| title.level.kind != Kind::Outcome)
    }
}

pub fn tables(source: &Source) -> Result<Vec<Table>, Error> {
    let (records, lines) = records(source.text)?;
    let mut table = Table::new(Syntax::Labelled, Vec::new());
    table.is_guessed = !records.iter().all(Record::is_plain);
    table.warnings.extend(records.iter().find_map(|record| record.doubt.clone()));
    table.warnings.extend(unread::warning(source.text, lines));

    let subjects = subjects(&records);
    let mut namesakes: FxHashMap<_, (usize, &Record)> = FxHashMap::default();
    for (record, (group, name)) in records.iter().zip(&subjects) {
        let mut number = 1;
        for &(its_number, last) in
            record.values.keys().filter_map(|field| namesakes.get(&(group, name, field)))
        {
            number = number.max(its_number + usize::from(!is_sample_of(record, last)));
            table.is_guessed |= number > 1 || (record.repetition.is_none() && last.line + 1 != record.line);
        }
        namesakes.extend(record.values.keys().map(|field| ((group, name, field), (number, record))));
        let name = if number == 1 { name.clone() } else { format!("{name} #{number}") };
        let values = record.values.iter().map(|(field, cell)| (&**field, &**cell));
        table.push_fields(
            [("group", &**group), ("name", &name)].into_iter().chain(values),
            Some(record.line),
        )?;
    }
    // The graver warning says as much.
    table.is_guessed &= records.iter().all(|record| record.doubt.is_none());
    Ok(Vec::from_iter((!table.is_empty()).then_some(table)))
}

/// Whether it measures again what its last namesake did: it counts on, or nothing but its values differs.
fn is_sample_of(record: &Record, last: &Record) -> bool {
    let is_alike =
        record.titles == last.titles && record.label == last.label && record.words() == last.words();
    match (last.repetition, record.repetition) {
        (Some(earlier), Some(later)) => earlier < later || (is_alike && last.line + 1 == record.line),
        _ => is_alike,
    }
}

/// Each record's group and name. Namesakes take as many of their titles as it needs to tell them apart.
fn subjects(records: &[Record]) -> Vec<(String, String)> {
    let mut families: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (at, record) in records.iter().enumerate() {
        families.entry((&record.name, record.values.keys().next())).or_default().push(at);
    }
    let mut subjects = vec![Default::default(); records.len()];
    for family in families.values() {
        let telling = telling_titles(&Vec::from_iter(family.iter().map(|&at| &records[at])));
        for (&at, mut titles) in family.iter().zip(telling) {
            let record = &records[at];
            if titles.is_empty() {
                let fittest = record.shown_titles().min_by_key(|title| std::cmp::Reverse(title.level.kind));
                titles.extend(fittest.filter(|it| it.level.kind > Kind::Setting).map(|it| steady(it.text)));
            }
            titles.reverse();
            let name = Some(record.name.clone()).filter(|name| !name.is_empty()).or_else(|| titles.pop());
            subjects[at] = (titles.join(": "), name.filter(|it| !it.is_empty()).unwrap_or(UNNAMED.into()));
        }
    }
    subjects
}

/// For each record, its titles on the fewest levels that part the records as well as all levels do.
fn telling_titles<'a>(namesakes: &[&Record<'a>]) -> Vec<Vec<String>> {
    /// A log with more levels than this has no outline.
    const TRIED: usize = 16;
    let shown =
        |record: &&Record<'a>| Vec::from_iter(record.shown_titles().map(|it| (it.level, steady(it.text))));
    let all = Vec::from_iter(namesakes.iter().map(shown));
    let mut levels = IndexSet::<Level>::from_iter(all.iter().flatten().map(|(level, _)| *level));
    levels.truncate(TRIED);
    let on = |chosen: &[Level]| -> Vec<Vec<&String>> {
        let own = all.iter().map(|own| own.iter().filter(|it| chosen.contains(&it.0) && !it.1.is_empty()));
        own.map(|own| own.map(|(_, text)| text).collect()).collect()
    };
    let variety = |chosen: &[Level]| FxHashSet::from_iter(on(chosen)).len();
    let mut chosen = Vec::new();
    // Of equally telling levels, a marked one is best, a sentence worst, and then the innermost wins.
    while let Some(best) = levels.iter().rev().max_by_key(|it| {
        (variety(&[&chosen[..], &[**it]].concat()), it.kind == Kind::Marked, it.kind != Kind::Sentence)
    }) && variety(&[&chosen[..], &[*best]].concat()) > variety(&chosen)
    {
        chosen.push(*best);
    }
    on(&chosen).into_iter().map(|own| own.into_iter().cloned().collect()).collect()
}

/// The records, and the lines that they were read from.
fn records(text: &str) -> Result<(Vec<Record<'_>>, Vec<usize>), Error> {
    let is_data = |line: &str| {
        let line = line.trim_start_matches([' ', '\t', '[']);
        line.starts_with('{') || (line.starts_with('"') && line.contains("\":"))
    };
    let is_printed =
        |(line, _): &(&str, usize)| line.len() <= LONGEST_LINE && !is_chore(line) && !is_data(line);
    let printed = || text.lines().map(message).zip(1..).filter(is_printed);
    let mut outline = Outline::new(printed().take(limits::CASES).map(|(line, _)| line));
    let (mut records, mut lines, mut repetition) = (Vec::<Record>::new(), Vec::new(), None);
    let (mut printed, mut follows_rule) = (printed().peekable(), false);
    while let Some((whole, line)) = printed.next() {
        let text = whole.trim();
        let follows_rule = std::mem::replace(&mut follows_rule, is_rule(text));
        let (name, mut values) = printed_line::read(text);
        if values.is_empty() {
            let is_underlined = printed.peek().is_some_and(|(next, _)| is_rule(next.trim()));
            match title::repetition(text) {
                None => outline.add(whole, [follows_rule, is_underlined]),
                number => repetition = number,
            }
            continue;
        }
        lines.push(line);
        // As in `Latency (ms):` above `p99: 30.2`.
        if let Some(unit) = outline.titles.last().and_then(|it| title::unit(it.text)) {
            let is_bare = |field: &str| words::is_only_statistic(&Heading::new(field));
            let bare =
                values.iter_mut().filter(|(field, cell)| cell.parse::<f64>().is_ok() && is_bare(field));
            bare.for_each(|(_, cell)| *cell = format!("{cell} {unit}"));
        }
        let (name, repetition) = title::repetition(name).map_or((name, repetition), |own| ("", Some(own)));
        let doubt = printed_line::doubt(name, &values).map(|doubt| doubt.line(line));
        let record = Record {
            titles: outline.titles.clone(),
            name: steady(name),
            label: name,
            text,
            line,
            repetition,
            values,
            doubt,
        };
        let is_continued = |last: &Record| {
            last.name == record.name
                && last.shown_titles().eq(record.shown_titles())
                && record.values.keys().all(|field| !last.values.contains_key(field))
        };
        match records.last_mut() {
            Some(last) if is_continued(last) => last.values.extend(record.values),
            _ => records.push(record),
        }
        limits::check(records.len(), limits::CASES, "lines of results")?;
    }
    Ok((records, lines))
}
