//! A declaration, checked and compiled, and how it reads a file.

use regex::Regex;
use serde_json::Value;
use toml::Spanned;

use super::declaration::{Declaration, Texts};
use super::documents::documents;
use super::jq::{Outputs, Program, Worker};
use super::measurements;
use super::patterns::{self, Match, Patterns};
use crate::model::{Error, Warning};
use crate::read::formats::heading::Heading;
use crate::read::formats::{Part, Source, json, limits, warnings};
use crate::read::records::{self, Pins, Table};

/// Makes cases of a text in up to three steps: its records, a jq program over them, and the roles of their fields.
pub struct Reader {
    patterns: Option<Patterns>,
    jq: Option<Jq>,
    slurp: bool,
    /// `None` where the program yields measurements, whose fields have their roles by name.
    pins: Option<Pins>,
}

enum Jq {
    BuiltIn(Program),
    Users(Worker),
}

/// Whose declaration it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    BuiltIn,
    User,
}

/// A value, with the line that it came from.
type Located = (Option<usize>, Value);

/// The line of an offset into a text, from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

impl Reader {
    /// `toml` is the text in which the declaration stands. An error without a line concerns the whole declaration.
    pub fn new(declaration: &Declaration, toml: &str, author: Author) -> Result<Self, Error> {
        let records = regexes("regex", declaration.regex.as_ref(), toml)?;
        let context = regexes("context", declaration.context.as_ref(), toml)?;
        let jq = declaration.jq.as_ref().map(|code| program(code, toml, author)).transpose()?;
        let pins = declaration.pins();
        let needs =
            |key: &str, other: &str| Err(Error::new(format!("a reader with `{key}` needs `{other}`")));
        match declaration {
            Declaration { context: Some(_), regex: None, .. } => return needs("context", "regex"),
            Declaration { slurp: true, jq: None, .. } => return needs("slurp", "jq"),
            Declaration { measurements: true, jq: None, .. } => return needs("measurements", "jq"),
            Declaration { measurements: true, .. } if pins != Pins::default() => {
                return Err(Error::new(
                    "a reader with `measurements` takes no `dimensions`, `metrics` or `roles`",
                ));
            }
            Declaration { regex: Some(_), jq: None, .. } => {
                let groups = records.iter().chain(&context).flat_map(patterns::groups);
                check_fields(declaration, &Vec::from_iter(groups), toml)?;
            }
            _ => {}
        }
        Ok(Self {
            patterns: declaration.regex.is_some().then_some(Patterns { records, context }),
            jq,
            slurp: declaration.slurp,
            pins: (!declaration.measurements).then_some(pins),
        })
    }

    /// No parts means that it found no records.
    pub fn read(&self, source: &Source) -> Result<Vec<Part>, Error> {
        let mut warnings = Vec::new();
        let tables = match (&self.jq, &self.patterns) {
            (None, None) => records::tables(source)?,
            (None, Some(patterns)) => vec![table_of_matches(&patterns.matches(source.text)?)?],
            (Some(jq), _) => {
                let inputs = self.inputs(source, &mut warnings)?;
                let outputs = jq.outputs(&inputs, source, &mut warnings)?;
                if self.pins.is_none() {
                    return measurements::parts(outputs, source.options, warnings);
                }
                let mut table = Table::default();
                outputs.iter().try_for_each(|(line, value)| table.push_json(value, *line))?;
                vec![table]
            }
        };
        let tables = Vec::from_iter(tables.into_iter().filter(|table| !table.is_empty()));
        let parts = match &self.pins {
            Some(pins) if !tables.is_empty() => records::read(tables, pins, source)?,
            _ => Vec::new(),
        };
        Ok(parts.into_iter().chain(Part::of_warnings(warnings)).collect())
    }

    /// What the program runs on: the matches, or else the JSON documents, or else the rows of the file's tables.
    fn inputs(&self, source: &Source, warnings: &mut Vec<Warning>) -> Result<Vec<Located>, Error> {
        let check_size =
            |values: usize| limits::check(values, limits::TREE_VALUES, "values for a jq program");
        let inputs: Vec<Located> = match &self.patterns {
            Some(patterns) => {
                let matches = patterns.matches(source.text)?;
                check_size(matches.iter().map(|it| it.fields.len() + 2).sum())?;
                matches.into_iter().map(|it| (Some(it.line), it.to_json())).collect()
            }
            None if json::body(source.text).is_some() => {
                check_size(json::count_values(source.text))?;
                documents(source.text, warnings)?
            }
            None => {
                // The program knows which tables of a log it wants, so none is passed over for its headers.
                let ruled = records::ruled_tables(source)?;
                let mut tables = if ruled.is_empty() { records::tables(source)? } else { ruled };
                check_size(tables.iter().map(|table| table.len() * table.headings.len()).sum())?;
                tables.iter_mut().for_each(|table| warnings.append(&mut table.warnings));
                tables.iter().flat_map(rows).collect()
            }
        };
        Ok(if self.slurp {
            vec![(None, inputs.into_iter().map(|(_, value)| value).collect())]
        } else {
            inputs
        })
    }
}

impl Jq {
    /// An error of the program costs what it had still to make of that input.
    fn outputs(
        &self,
        inputs: &[Located],
        source: &Source,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Located>, Error> {
        let (values, file) = (Vec::from_iter(inputs.iter().map(|(_, value)| value)), source.path);
        let all = match self {
            Self::BuiltIn(program) => values.iter().map(|value| program.run(value, file)).collect(),
            Self::Users(worker) => worker.run(&values, file).map_err(|cause| {
                Error::new(format!("the reader's jq program {cause}"))
                    .hint("Correct the program in its [[readers]] table.")
            })?,
        };
        let mut outputs = Vec::new();
        for (&(line, _), Outputs { values, error }) in inputs.iter().zip(all) {
            outputs.extend(values.into_iter().map(|value| (line, value)));
            warnings.extend(error.map(|error| Warning { line, ..self.fault(&error) }));
        }
        Ok(outputs)
    }

    fn fault(&self, error: &str) -> Warning {
        match self {
            Self::BuiltIn(_) => warnings::bad_record(&format!("it is not as the tool writes it ({error})")),
            Self::Users(_) => warnings::bad_record(&format!("the reader's jq program failed ({error})"))
                .hint("Correct the program in its [[readers]] table, or narrow its `files`."),
        }
    }
}

fn table_of_matches(matches: &[Match]) -> Result<Table, Error> {
    let mut table = Table::default();
    for Match { line, fields, .. } in matches {
        table.push_fields(fields.iter().map(|(&name, &text)| (name, text)), Some(*line))?;
    }
    Ok(table)
}

fn rows(table: &Table) -> impl Iterator<Item = Located> {
    table.records().map(|record| {
        let cells = table.headings.iter().enumerate().map(|(at, heading)| (&*heading.text, record.cell(at)));
        (record.line, cells.collect())
    })
}

fn regexes(key: &str, written: Option<&Spanned<Texts>>, toml: &str) -> Result<Vec<Regex>, Error> {
    let Some(written) = written else { return Ok(Vec::new()) };
    let compile = |pattern: &String| {
        let error = |problem: &str| {
            Error::new(format!("invalid `{key}`: {problem}")).line(line_within(written, pattern, 0, toml))
        };
        let regex = patterns::compile(pattern).map_err(|problem| error(&problem))?;
        match patterns::groups(&regex).next() {
            None if key == "regex" => {
                Err(error("it has no named group").hint(r"Give each field a name, as in (?<time>[\d.]+)."))
            }
            _ => Ok(regex.clone()),
        }
    };
    written.get_ref().all().iter().map(compile).collect()
}

fn program(written: &Spanned<String>, toml: &str, author: Author) -> Result<Jq, Error> {
    let code = written.get_ref();
    let program = Program::compile(code).map_err(|mistake| {
        Error::new(format!("invalid `jq`: {}", mistake.message)).line(line_within(
            written,
            code,
            mistake.offset,
            toml,
        ))
    })?;
    Ok(if author == Author::BuiltIn { Jq::BuiltIn(program) } else { Jq::Users(Worker::new(code)) })
}

/// The line of an offset into a text that is part of a value; the value's first, if escapes have changed that text.
fn line_within<T>(value: &Spanned<T>, text: &str, offset: usize, toml: &str) -> usize {
    let inside = toml[value.span()].find(text).map_or(0, |start| start + offset);
    line_at(toml, value.span().start + inside)
}

/// Fails if a field is named that no group captures.
fn check_fields(declaration: &Declaration, groups: &[&str], toml: &str) -> Result<(), Error> {
    let Pins { dimensions, metrics, .. } = declaration.pins();
    let dimensions =
        dimensions.iter().flatten().map(|it| (it, declaration.dimensions.as_ref().map(Spanned::span)));
    let mut named =
        dimensions.chain(metrics.keys().map(|it| (it, declaration.metrics.as_ref().map(Spanned::span))));
    let is_captured = |field: &str| groups.iter().any(|group| Heading::new(group).is_called(field));
    let Some((field, span)) = named.find(|(field, _)| !is_captured(field)) else { return Ok(()) };
    let error = Error::new(format!("the reader's `regex` has no group named `{field}`"))
        .hint(format!("Its groups are {}.", groups.join(", ")));
    Err(Error { line: span.map(|span| line_at(toml, span.start)), ..error })
}
