//! `accept`: adds an `[[accepted]]` table to the configuration file, and changes nothing else in it.

use std::path::{Path, PathBuf};

use clap::Args;
use toml_edit::{ArrayOfTables, Datetime, DocumentMut, Item, Table, Value};

use super::config::{self, Config};
use super::context::Context;
use super::flags::GeneralFlags;
use super::values;
use crate::display::{plain, printable};
use crate::model::{Error, Pattern};
use crate::system::files;

pub const EXAMPLES: &str = "\
Examples:
  perfpress accept 'BM_parse/*' --limit 15 --reason 'The parser now validates UTF-8.'
  perfpress accept BM_sort/1024 --limit 40 --reason 'A fix is in review.' \\
      --owner storage-team --ticket PERF-812 --expires 2027-03-31";

/// The arguments of `accept`.
#[derive(Args)]
pub struct AcceptArguments {
    /// A case's name, or a glob or regular expression for names or groups
    #[arg(value_parser = values::pattern)]
    pattern: Pattern,
    /// Why the regression may ship; reports show it
    #[arg(long, value_name = "TEXT", value_parser = values::text)]
    reason: String,
    /// Only this metric, such as p99 [default: all]
    #[arg(long, value_name = "METRIC", value_parser = values::text)]
    metric: Option<String>,
    /// The largest slowdown covered, in percent [default: any]
    #[arg(long, value_name = "PERCENT", value_parser = values::percentage, allow_negative_numbers = true)]
    limit: Option<f64>,
    /// Who answers for it
    #[arg(long, value_name = "NAME", value_parser = values::text)]
    owner: Option<String>,
    /// Where it is tracked
    #[arg(long, value_name = "TEXT", value_parser = values::text)]
    ticket: Option<String>,
    /// The last day on which it holds, such as 2027-03-31
    #[arg(long, value_name = "DAY", value_parser = values::day)]
    expires: Option<String>,
}

pub fn run(arguments: &AcceptArguments, general: &GeneralFlags, context: &Context) -> Result<(), Error> {
    if general.no_config {
        return Err(Error::new("`accept` writes to the configuration file").hint("Leave out --no-config."));
    }
    let today = context.settings().today;
    if let Some(day) = arguments.expires.as_ref().filter(|&day| Some(day) < today.as_ref()) {
        return Err(Error::new(format!("{day} has passed, so nothing would be accepted"))
            .hint("Give --expires today or a later day."));
    }
    let path = general.config.clone().unwrap_or_else(|| PathBuf::from(config::FILE_NAME));
    let text = edited(&path, arguments).map_err(|error| error.file(path.display().to_string()))?;
    files::write_all(&[(path.clone(), text.into())])?;
    context.say(|| {
        let (pattern, path) = (printable(arguments.pattern.as_str()), path.display());
        match arguments.limit {
            Some(limit) => format!("Accepted `{pattern}` up to {}% worse, in {path}\n", plain(limit)),
            None => {
                format!("Accepted `{pattern}` however much worse it gets, in {path}; --limit sets a bound\n")
            }
        }
    })
}

/// The file's text with the new entry last, where it wins over the others.
fn edited(path: &Path, arguments: &AcceptArguments) -> Result<String, Error> {
    let text = if path.symlink_metadata().is_ok() { config::read_text(path)? } else { String::new() };
    // So that a mistake in the file gets its usual message.
    Config::parse(&text, path)?;
    let mut document: DocumentMut =
        text.parse().map_err(|cause| Error::new(format!("not valid TOML: {cause}")))?;
    let line_ends = |new: String| {
        if text.contains("\r\n") { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new }
    };

    if let Some(inline) = document.get_mut("accepted").and_then(Item::as_array_mut) {
        inline.push(table(arguments).into_inline_table());
        return Ok(line_ends(document.to_string()));
    }
    // Appended as text. In the document it would come before the closing comments, which are often keys to switch on.
    let entry = DocumentMut::from(Table::from_iter([(
        "accepted",
        Item::ArrayOfTables(ArrayOfTables::from_iter([table(arguments)])),
    )]));
    let gap = match text.as_str() {
        "" => "",
        text if text.ends_with('\n') => "\n",
        _ => "\n\n",
    };
    Ok(text.clone() + &line_ends(format!("{gap}{entry}")))
}

fn table(
    AcceptArguments { pattern, reason, metric, limit, owner, ticket, expires }: &AcceptArguments,
) -> Table {
    let text = |text: &Option<String>| text.as_ref().map(Value::from);
    let keys = [
        ("pattern", Some(pattern.as_str().into())),
        ("metric", text(metric)),
        // Through text, so that 15 is not written as 15.0.
        ("limit", limit.map(|limit| plain(limit).parse().unwrap_or_else(|_| limit.into()))),
        ("reason", Some(reason.into())),
        ("owner", text(owner)),
        ("ticket", text(ticket)),
        (
            "expires",
            expires.as_ref().map(|day| day.parse::<Datetime>().map_or_else(|_| day.into(), Value::from)),
        ),
    ];
    keys.into_iter().filter_map(|(key, value): (_, Option<Value>)| Some((key, value?))).collect()
}
