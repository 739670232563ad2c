//! A reading as the user sees it: its fields' roles, and the `[[readers]]` entry that pins them.

use indexmap::{IndexMap, IndexSet};
use toml_edit::{Array, InlineTable, Value};

use super::reading::Reading;
use super::roles::Role;
use super::table::Syntax;
use crate::read::formats::heading::Heading;
use crate::read::formats::{ReadOptions, split_extension};

/// One field of a file's records.
pub struct FieldView {
    pub header: String,
    pub role: Role,
    /// Its first few different cells.
    pub examples: Vec<String>,
}

impl FieldView {
    /// Those of every table, each once.
    pub fn all(reading: &Reading) -> Vec<Self> {
        let mut found: IndexMap<(&str, Role), IndexSet<&str>> = IndexMap::new();
        for (table, roles) in reading.tables.iter().zip(&reading.roles) {
            for (column, (heading, &role)) in table.headings.iter().zip(&roles.roles).enumerate() {
                let cells = table.column(column).filter(|cell| !cell.is_empty()).take(1000);
                found.entry((&heading.text, role)).or_default().extend(cells);
            }
        }
        let view = |((header, role), cells): ((&str, Role), IndexSet<&str>)| Self {
            header: header.into(),
            role,
            examples: cells.into_iter().take(3).map(String::from).collect(),
        };
        found.into_iter().map(view).collect()
    }
}

/// The entry that reads the files with these `names` in the same way. None if a declared reader found the records.
pub fn entry(reading: &Reading, names: &[&str], options: &ReadOptions) -> Option<String> {
    (reading.tables.first()?.syntax != Syntax::Declared).then_some(())?;
    // A field has one entry for all the tables, so it takes its role from one in which it is read.
    let mut fields: IndexMap<&str, (&Heading, Role)> = IndexMap::new();
    for (table, roles) in reading.tables.iter().zip(&reading.roles) {
        for (heading, &role) in table.headings.iter().zip(&roles.roles) {
            let known = fields.entry(&heading.text).or_insert((heading, role));
            if known.1 == Role::Description {
                known.1 = role;
            }
        }
    }
    let (mut dimensions, mut metrics, mut others) = (Array::new(), InlineTable::new(), InlineTable::new());
    for (header, (heading, role)) in fields {
        if matches!(role, Role::Metric | Role::Series) {
            metrics.insert(header, heading.unit_with(options).unwrap_or_default().into());
        }
        match role {
            Role::Metric => {}
            Role::Dimension => dimensions.push(header),
            _ => _ = others.insert(header, role.to_string().into()),
        }
    }
    let roles = if others.is_empty() { String::new() } else { format!("roles = {others}\n") };
    Some(format!(
        "[[readers]]\nfiles = {}\ndimensions = {dimensions}\nmetrics = {metrics}\n{roles}",
        files(names)
    ))
}

/// The files' one name, or else their one extension, since later runs will have yet other names.
fn files(names: &[&str]) -> Value {
    let names = IndexSet::<&str>::from_iter(names.iter().map(|name| name.rsplit('/').next().unwrap_or(name)));
    let extension = split_extension(names[0]).1;
    match names.len() {
        1 => names[0].into(),
        _ if !extension.is_empty() && names.iter().all(|name| split_extension(name).1 == extension) => {
            format!("*.{extension}").into()
        }
        _ => Array::from_iter(names).into(),
    }
}
