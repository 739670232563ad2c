//! A program's own print, in which each value follows its label: `sort: 12 ms`, or `Mean: 3 µs` below a title.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::printed::{LONGEST_LINE, NUMBER, is_chore};
use super::title::{self, is_gap, steady};
use super::{drawn, unread};
use crate::display::shortened;
use crate::model::{Error, Warning, unit};
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::statistic::Statistic;
use crate::read::formats::{Metric, Source, limits};
use crate::read::records::cases::UNNAMED;
use crate::read::records::roles::words;
use crate::read::records::table::{Syntax, Table};
use crate::read::resemblance;

pub fn recognise(source: &Source) -> bool {
    let name = source.path.rsplit('/').next().unwrap_or_default();
    let is_meant =
        source.options.format.is_some() || source.neighbours.is_alone() || resemblance::is_named(name);
    drawn::is_own_print(source)
        && !resemblance::is_keyed(name, source.text)
        && source.extension() != "dat"
        && (is_meant || resemblance::first_result_line(name, source.text).is_some())
}

/// One benchmark's values, from one line or from several that follow each other.
struct Record<'a> {
    /// Its title and its own name, of which either may be empty.
    subject: (String, String),
    /// The last title above it that the file has only once.
    section: &'a str,
    text: &'a str,
    line: usize,
    /// Its number, where the print counts its repetitions.
    repetition: Option<u32>,
    values: IndexMap<String, String>,
    doubt: Option<Warning>,
}

impl Record<'_> {
    /// The words of its line that hold no digit.
    fn words(&self) -> impl Iterator<Item = &str> {
        let is_word = |word: &&str| !word.contains(char::is_numeric) && unit::parse(word).is_none();
        self.text.split(is_gap).filter(|word| !word.is_empty()).filter(is_word)
    }

    /// Whether its line is its name and then its values, with nothing else.
    fn is_plain(&self) -> bool {
        let name = &self.subject.1;
        let rest = self.text.strip_prefix(name).filter(|_| !name.is_empty());
        rest.is_some_and(|rest| {
            let rest = self.values.values().fold(rest.to_owned(), |rest, cell| rest.replacen(cell, "", 1));
            rest.chars().all(is_gap)
        })
    }
}

/// Where records of different sections have the same title and name, the sections' titles tell them apart.
fn part_namesakes(records: &mut [Record]) {
    let mut first = FxHashMap::default();
    let has_namesakes = records.iter().any(|it| {
        it.repetition.is_none_or(|number| number <= 1)
            && *first.entry(&it.subject).or_insert(it.section) != it.section
    });
    for record in records.iter_mut().filter(|_| has_namesakes) {
        let (section, (title, own)) = (steady(record.section), &mut record.subject);
        if section.is_empty() || section == *title {
            continue;
        } else if own.is_empty() {
            *own = std::mem::replace(title, section);
        } else {
            *title = format!("{section}: {title}");
        }
    }
}

pub fn tables(source: &Source) -> Result<Vec<Table>, Error> {
    let (mut records, lines) = records(source.text)?;
    part_namesakes(&mut records);
    let mut table = Table::new(Syntax::Labelled, Vec::new());
    table.is_guessed = !records.iter().all(Record::is_plain);
    table.warnings.extend(records.iter().find_map(|record| record.doubt.clone()));
    table.warnings.extend(unread::warning(source.text, lines));
    let mut namesakes: FxHashMap<&(String, String), (usize, Option<u32>)> = FxHashMap::default();
    // Lines that repeat each other are samples, as are counted repetitions. Any other namesake may be of something else.
    for samples in
        records.chunk_by(|a, b| a.subject == b.subject && a.line + 1 == b.line && a.words().eq(b.words()))
    {
        let (title, own) = &samples[0].subject;
        let (group, name) = if own.is_empty() { ("", title) } else { (&**title, own) };
        let name = if name.is_empty() { UNNAMED } else { name };
        let (seen, latest) = namesakes.entry(&samples[0].subject).or_default();
        *seen += usize::from(latest.is_none() || samples[0].repetition <= *latest);
        *latest = samples[samples.len() - 1].repetition;
        let name = match *seen {
            1 => name.into(),
            number => format!("{name} #{number}"),
        };
        table.is_guessed |= *seen > 1;
        for record in samples {
            let values = record.values.iter().map(|(field, cell)| (&**field, &**cell));
            let fields = [("group", group), ("name", &name)].into_iter().chain(values);
            table.push_fields(fields, Some(record.line))?;
        }
    }
    // The graver warning says as much.
    table.is_guessed &= records.iter().all(|record| record.doubt.is_none());
    Ok(Vec::from_iter((!table.is_empty()).then_some(table)))
}

/// The records, and the lines that they were read from.
fn records(text: &str) -> Result<(Vec<Record<'_>>, Vec<usize>), Error> {
    let (mut uses, mut section) = (FxHashMap::<&str, usize>::default(), "");
    text.lines().take(limits::CASES).for_each(|line| *uses.entry(line.trim()).or_default() += 1);
    let (mut lines, mut repetition) = (Vec::new(), None);
    let (mut records, mut title, mut is_marked) = (Vec::<Record>::new(), String::new(), false);
    for (text, line) in text.lines().map(str::trim).zip(1..).filter(|(it, _)| it.len() <= LONGEST_LINE) {
        if is_chore(text) {
            continue;
        }
        let (name, values) = values(text);
        if values.is_empty() {
            let marked = title::marked(text);
            if let Some(number) = title::repetition(text) {
                repetition = Some(number);
            } else if let Some(found) =
                marked.or((!is_marked).then_some(text)).filter(|it| could_be_title(it))
            {
                section = if uses.get(text) == Some(&1) { found } else { section };
                (title, is_marked) = (steady(found), marked.is_some());
            }
            continue;
        }
        is_marked = false;
        lines.push(line);
        let own_repetition = title::repetition(without_verb(name));
        let (name, repetition) =
            if own_repetition.is_some() { ("", own_repetition) } else { (name, repetition) };
        let subject = (title.clone(), steady(without_verb(name)));
        let doubt = doubt(name, &values).map(|doubt| doubt.line(line));
        let is_new = |last: &Record| values.keys().all(|field| !last.values.contains_key(field));
        match records.last_mut() {
            Some(last) if last.subject == subject && is_new(last) => last.values.extend(values),
            _ => records.push(Record { subject, section, text, line, repetition, values, doubt }),
        }
        limits::check(records.len(), limits::CASES, "lines of results")?;
    }
    Ok((records, lines))
}

/// What a line is about, and its measurements by their fields.
fn values(line: &str) -> (&str, IndexMap<String, String>) {
    let (mut name, mut values, mut taken) = ("", IndexMap::<String, String>::new(), 0);
    if let Some((name, status)) = failure(line) {
        return (name, IndexMap::from([("status".into(), status.into())]));
    }
    for found in NUMBER.captures_iter(line) {
        let number = found.name("number").expect("it is not optional");
        let (before, label) = split_label(&line[taken..number.start()]);
        // What stands in brackets beside a label is a remark, unless it is a known unit.
        let header = Heading::new(label);
        let is_remark =
            header.unit.as_deref().is_some_and(|it| unit::parse(it).is_none() && !heading::is_timed(it));
        let header = if is_remark { Heading { unit: None, ..header } } else { header };
        // As in `error at main.c:41`.
        let is_place = line[..number.start()].ends_with(':')
            && label.rsplit(' ').next().is_some_and(|it| it.contains('.'));
        let is_announced = line[..number.start()].trim_end().ends_with([':', '='])
            && words::is_measured(&header)
            && !is_place;
        let unit = found.name("unit").filter(|unit| {
            let is_per_call = unit.as_str().contains('/');
            heading::is_timed(unit.as_str())
                || ((is_announced || is_per_call) && Metric::of_unit(unit.as_str()).better.is_some())
        });
        let end = unit.unwrap_or(number).end();
        let is_whole = !line[end..].starts_with(|c: char| c.is_alphanumeric() || "_:-".contains(c));
        let is_margin = ["±", "+/-"].iter().any(|sign| line[..number.start()].trim_end().ends_with(sign));
        // As in `poll (50 ms): 1.2 ms`.
        let is_in_label = line[end..].strip_prefix("):").is_some_and(starts_with_quantity);
        if is_margin || words::is_bound(&header) {
            taken = if values.is_empty() { taken } else { end };
            continue;
        } else if !is_whole || is_in_label || (unit.is_none() && !is_announced) {
            continue;
        }
        // As in `small  read=1.2ms write=3.4ms`.
        let is_pair = line[..number.start()].trim_end().ends_with('=')
            && !before.is_empty()
            && line[end..].contains('=');
        let is_field = unit.is_none()
            || (is_pair && is_word(label))
            || words::is_field_name(&header)
            || (!values.is_empty() && is_word(label));
        if values.is_empty() {
            name = if is_field { before } else { &line[..number.start()] };
        }
        let field = if is_field && is_remark {
            label.to_lowercase().replace(['(', ')', '[', ']'], "")
        } else if is_field {
            label.to_lowercase()
        } else if let Some(word) = qualifier(&line[end..]) {
            word.to_lowercase()
        } else {
            Metric::of_unit(unit.map_or("", |it| it.as_str())).name
        };
        let field = if values.contains_key(&field) { format!("{field} {}", values.len() + 1) } else { field };
        values.insert(field, line[number.start()..end].into());
        taken = end;
    }
    (name, values)
}

/// The two halves of `sort: FAILED (no memory)` or `sort: timeout`.
fn failure(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once(": ")?;
    let word = rest.trim_start().split([' ', ':']).next()?;
    let is_verdict = word == rest.trim() || !word.contains(char::is_lowercase);
    let is_failure =
        ["fail", "failed", "error", "timeout", "crash", "crashed", "oom"].contains(&&*word.to_lowercase());
    (is_verdict
        && is_failure
        && !NUMBER
            .captures_iter(name)
            .any(|it| it.name("unit").is_some_and(|it| heading::is_timed(it.as_str()))))
    .then_some((name, rest.trim()))
}

/// The word that closes a value and says which of several it is, as in `12 ms total, 3 ms avg`.
fn qualifier(after: &str) -> Option<&str> {
    let (word, rest) = after.split_once([',', ';', '|', '/', '('])?;
    let word = word.trim();
    let is_known = word == "total" || Statistic::of_word(&word.to_lowercase()).is_some();
    (is_known && starts_with_quantity(rest)).then_some(word)
}

/// A line was not understood if its name holds what looks like a measurement, or if nothing tells two values apart.
fn doubt(name: &str, values: &IndexMap<String, String>) -> Option<Warning> {
    let mut numbers = NUMBER.captures_iter(name).filter_map(|found| found.name("number"));
    let in_name =
        numbers.find(|number| resemblance::is_unround(number.as_str())).map(|number| number.as_str());
    let is_numbered =
        |field: &str| field.rsplit_once(' ').is_some_and(|(first, _)| values.contains_key(first));
    let number =
        in_name.or_else(|| values.iter().find(|(field, _)| is_numbered(field)).map(|(_, cell)| &**cell))?;
    let message =
        format!("The number {} was not understood, so the file may be misread.", shortened(number, 40));
    let hint =
        "See what was read with `perfpress inspect`. A [[readers]] entry with a `regex` says how to read it.";
    Some(Warning::caution("unclear-table", message).hint(hint))
}

/// Whether a time, a rate or a percentage comes first.
fn starts_with_quantity(text: &str) -> bool {
    let first = NUMBER.captures(text.trim_start()).filter(|found| found.get_match().start() == 0);
    first.is_some_and(|found| match found.name("unit") {
        Some(unit) => heading::is_timed(unit.as_str()),
        None => text.trim_start()[found.get_match().end()..].starts_with('%'),
    })
}

/// `sort` for `sort took`.
fn without_verb(name: &str) -> &str {
    let last = name.trim_end_matches(is_gap).rsplit_once(' ');
    last.filter(|(_, word)| ["took", "takes", "in", "is", "was"].contains(word))
        .map_or(name, |(rest, _)| rest)
}

/// The text before a number, as what leads up to its label and that label.
fn split_label(text: &str) -> (&str, &str) {
    // In `12 ms total, 3 µs`, the word belongs to the value before.
    if text.trim_end().ends_with([',', ';']) {
        return (text, "");
    }
    let is_pair = text.ends_with('=') && !text.ends_with(" =");
    let text = text.trim_end_matches(|c| is_gap(c) && !")]".contains(c));
    let after = |mark: &str| text.rfind(mark).map(|at| at + mark.len());
    let marks = [",", ";", "|", ": ", "\t", "  ", " - "].into_iter().chain(is_pair.then_some(" "));
    let (before, label) = text.split_at(marks.filter_map(after).max().unwrap_or(0));
    (before, label.trim_start_matches(is_gap))
}

fn is_word(label: &str) -> bool {
    label.starts_with(char::is_alphabetic) && !label.contains(char::is_whitespace)
}

/// It has words, and is neither a time stamp nor the like of `Found: 4711`.
fn could_be_title(line: &str) -> bool {
    let is_digit = |text: &str| text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let is_chosen = |label, value| words::is_setting(&Heading::new(label)) && !steady(value).is_empty();
    let is_value = |(label, value)| is_digit(value) && !is_chosen(label, value);
    line.len() <= 80 && line.contains(char::is_alphabetic) && !line.split_once(':').is_some_and(is_value)
}
