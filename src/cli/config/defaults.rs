//! Flags' values in the configuration file. They are checked by the flags' own parsers.

use std::error::Error as _;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::builder::PossibleValue;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, CommandFactory, ValueHint};
use toml::Value;

use super::entry::Entry;
use crate::cli::arguments::Arguments;
use crate::model::Error;

/// Values by the flag's long name. They are leaked, since clap keeps only static text.
#[derive(Default)]
pub struct Defaults(Vec<(String, Vec<&'static OsStr>)>);

/// The flags that the file may set: those of `report`, which the other commands choose from.
pub fn flags() -> Vec<Arg> {
    let program = Arguments::command();
    let report = program.find_subcommand("report").into_iter().flat_map(Command::get_arguments);
    let is_settable =
        |flag: &&Arg| flag.get_long().is_some_and(|name| !matches!(name, "config" | "no-config"));
    report.chain(program.get_arguments()).filter(is_settable).cloned().collect()
}

impl Defaults {
    /// Takes the value of one of `flags`. A path is relative to `folder`.
    pub fn add(&mut self, entry: &Entry, flags: &[Arg], folder: &Path) -> Result<(), Error> {
        let flag = flags.iter().find(|flag| flag.get_long() == Some(entry.key)).expect("the key is known");
        let is_path =
            matches!(flag.get_value_hint(), ValueHint::AnyPath | ValueHint::FilePath | ValueHint::DirPath);
        let mut values = Vec::new();
        for word in words(entry, flag)? {
            validate(&word, flag).map_err(|problem| entry.error(&problem))?;
            let value: OsString = if is_path { folder.join(word).into() } else { word.into() };
            values.push(&*value.leak());
        }
        self.0.push((entry.key.into(), values));
        Ok(())
    }

    /// The words that the file gives a flag.
    pub fn words(&self, key: &str) -> impl Iterator<Item = &str> {
        let values = self.0.iter().filter(move |(known, _)| known == key).flat_map(|(_, values)| values);
        values.filter_map(|value| value.to_str()).flat_map(|value| value.split(','))
    }

    /// The program's command line with these defaults, if there are any.
    pub fn command(&self, matches: &ArgMatches) -> Option<Command> {
        let name = matches.subcommand_name().filter(|_| !self.0.is_empty())?;
        let is_given = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
        let applies = |key: &str| match key {
            // A look at the samples or an estimate must not replace the configured report.
            "output" | "figures" => matches!(name, "report" | "check"),
            // Those name the runs of a comparison.
            "label" => name != "record",
            "quiet" | "verbose" => !is_given("quiet") && !is_given("verbose"),
            _ => true,
        };
        let with_default = |flag: Arg| match self.0.iter().find(|(key, _)| flag.get_long() == Some(key)) {
            Some((key, values)) if applies(key) => flag.default_values(values.iter().copied()),
            _ => flag,
        };
        Some(
            Arguments::command()
                .mut_args(with_default)
                .mut_subcommand(name, |command| command.mut_args(with_default)),
        )
    }
}

/// The entry's values as the command line would have them. A table's become `key=value`.
fn words(entry: &Entry, flag: &Arg) -> Result<Vec<String>, Error> {
    let takes_pairs = flag.get_value_names().unwrap_or_default().iter().any(|name| name.contains('='));
    match (flag.get_action(), &entry.value) {
        (ArgAction::SetTrue, _) => Ok(vec![entry.boolean()?.to_string()]),
        (ArgAction::Append, Value::Array(items)) => items.iter().map(|item| entry.word(item)).collect(),
        (_, Value::Table(pairs)) if takes_pairs => {
            pairs.iter().map(|(key, value)| Ok(format!("{key}={}", entry.word(value)?))).collect()
        }
        (_, value) => Ok(vec![entry.word(value)?]),
    }
}

fn validate(word: &str, flag: &Arg) -> Result<(), String> {
    let alone = Arg::new("value")
        .value_parser(flag.get_value_parser().clone())
        .value_delimiter(flag.get_value_delimiter());
    let Err(failure) = Command::new("").arg(alone).try_get_matches_from(["", "--", word]) else {
        return Ok(());
    };
    let choices = flag.get_possible_values();
    let choices: Vec<&str> = choices.iter().map(PossibleValue::get_name).collect();
    Err(match failure.source() {
        Some(cause) => cause.to_string(),
        None if choices.is_empty() => "it is empty".into(),
        None => format!("`{word}` is not one of {}", choices.join(", ")),
    })
}
