//! `perfpress.toml`: defaults for the flags, and the rules that no flag can express.
//!
//! Keys are read by hand and not by serde, so that each has its flag's own parser, and a mistyped one gets the nearest.

mod defaults;
mod entry;
mod tables;

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use self::defaults::Defaults;
use self::entry::{Section, Source};
use super::values;
use crate::model::{Error, Settings};
use crate::read::declared::{self, Readers};
use crate::system::files;

/// The name that is looked for in the working directory.
pub const FILE_NAME: &str = "perfpress.toml";

/// What `perfpress init` writes.
pub const STARTER: &str = include_str!("starter.toml");

/// The commands that read the file. The others must work while it is broken.
const CONFIGURED: &[&str] = &["report", "check", "describe", "inspect", "estimate", "fit", "record"];

/// A configuration file, checked throughout.
#[derive(Default)]
pub struct Config {
    /// The default settings, with the file's rules, names, renames and accepted regressions.
    pub settings: Settings,
    pub readers: Readers,
    defaults: Defaults,
}

/// The arrays of tables. They are parsed apart, because a [`toml::Value`] forgets where its keys were.
#[derive(Deserialize)]
struct Arrays {
    #[serde(default)]
    rules: Vec<Section>,
    #[serde(default)]
    accepted: Vec<Section>,
    #[serde(default)]
    readers: Vec<Section>,
    #[serde(default)]
    budgets: Vec<Section>,
}

impl Config {
    /// The file that the command line names or the working directory has; else an empty one.
    pub fn find(matches: &ArgMatches) -> Result<Self, Error> {
        let is_configured = matches.subcommand_name().is_some_and(|name| CONFIGURED.contains(&name));
        let path = match matches.get_one::<PathBuf>("config") {
            _ if !is_configured || matches.get_flag("no_config") => return Ok(Self::default()),
            Some(path) => path,
            None if Path::new(FILE_NAME).symlink_metadata().is_ok() => Path::new(FILE_NAME),
            None => return Ok(Self::default()),
        };
        let read = read_text(path).and_then(|text| Self::parse(&text, path.parent().unwrap_or(path)));
        read.map_err(|error| error.file(path.display().to_string()))
    }

    /// The program's command line with this file's values as its defaults, so that flags win over them.
    pub fn as_defaults(&self, matches: &ArgMatches) -> Option<clap::Command> {
        self.defaults.command(matches)
    }

    /// Checks a file's text. Its paths are relative to `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, Error> {
        let source = Source(text);
        let flags = defaults::flags();
        let mut known: Vec<&str> = flags.iter().filter_map(clap::Arg::get_long).collect();
        known.extend(["readers", "rules", "names", "renames", "accepted", "budgets"]);

        let mut config = Self::default();
        for entry in source.entries(&parse_as(source)?, &known)? {
            match entry.key {
                "readers" | "rules" | "accepted" | "budgets" => entry.expect_tables()?,
                "names" => config.settings.names = entry.text_table()?,
                "renames" => config.settings.renames = entry.text_table()?,
                _ => config.defaults.add(&entry, &flags, folder)?,
            }
        }
        // So that `--fail-on +WORD` adds to the file's list.
        let fail_on =
            Vec::from_iter(config.defaults.words("fail-on").filter_map(|word| values::fail_on(word).ok()));
        config.settings.fail_on = values::fail_on_list(&fail_on, &config.settings.fail_on);
        let Arrays { rules, accepted, readers, budgets } = parse_as(source)?;
        readers.iter().try_for_each(|section| source.entries(section, &declared::KEYS).map(drop))?;
        config.readers = Readers::parse(text)?;
        for section in &rules {
            config.settings.rules.push(tables::rule(source, section)?);
        }
        for section in &accepted {
            config.settings.accepted.push(tables::acceptance(source, section)?);
        }
        for section in &budgets {
            config.settings.budgets.extend(tables::budgets(source, section)?);
        }
        Ok(config)
    }
}

/// The text of a configuration file.
pub fn read_text(path: &Path) -> Result<String, Error> {
    String::from_utf8(files::read(path)?)
        .map_err(|_| Error::new("is not UTF-8 text").hint("Save it as UTF-8, which TOML requires."))
}

fn parse_as<T: DeserializeOwned>(source: Source) -> Result<T, Error> {
    toml::from_str(source.0).map_err(|cause| {
        let error = Error::new(format!("not valid TOML: {}", cause.message().trim().replace('\n', "; ")))
            .hint("Text goes in quotes, and a pattern with backslashes in single quotes.");
        Error { line: cause.span().map(|span| source.line(span.start)), ..error }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The starter file with every example switched on.
    fn uncommented() -> String {
        STARTER
            .lines()
            .map(|line| line.strip_prefix('#').filter(|rest| !rest.starts_with([' ', '#'])).unwrap_or(line))
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[test]
    fn the_starters_examples_are_valid() {
        let config = Config::parse(&uncommented(), Path::new("")).unwrap();
        assert_eq!((config.settings.rules.len(), config.settings.accepted.len()), (3, 1));
    }

    #[test]
    fn the_starter_shows_every_flag() {
        let shown: toml::Table = toml::from_str(&uncommented()).unwrap();
        for flag in defaults::flags() {
            assert!(shown.contains_key(flag.get_long().unwrap()), "{:?}", flag.get_long());
        }
    }
}
