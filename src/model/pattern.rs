//! Patterns that select cases by name.

use std::str::FromStr;

use regex::Regex;
use rustc_hash::FxHashSet;
use serde::Serialize;
use wildmatch::WildMatch;

use super::{Error, Name};

/// A glob that matches a whole name, or a regular expression that is searched for in it.
///
/// A name always matches itself, whatever characters it has, so that it can be pasted.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "String")]
pub struct Pattern {
    text: String,
    matcher: Matcher,
}

#[derive(Clone, Debug)]
enum Matcher {
    Glob(WildMatch),
    Regex(Regex),
    Names(FxHashSet<Name>),
}

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn matches(&self, name: &str) -> bool {
        name == self.text
            || match &self.matcher {
                Matcher::Glob(glob) => glob.matches(name),
                Matcher::Regex(regex) => regex.is_match(name),
                Matcher::Names(names) => names.contains(name),
            }
    }

    /// Makes it match only itself and these names.
    pub fn narrow_to(&mut self, names: FxHashSet<Name>) {
        self.matcher = Matcher::Names(names);
    }

    /// Whether it matches a case's name or its group.
    pub fn selects(&self, group: &str, name: &str) -> bool {
        self.matches(name) || self.matches(group)
    }
}

/// Whether the only operators are a bare `*` or `?`. Read as a regular expression, `len_64*` would
/// also take `len_600`.
fn is_glob(text: &str) -> bool {
    text.contains(['*', '?'])
        && !text.contains(".*")
        && !text.contains(['^', '$', '|', '\\', '(', '[', '{', '+'])
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if is_glob(text) {
            return Ok(Self { text: text.to_owned(), matcher: Matcher::Glob(WildMatch::new(text)) });
        }
        let regex = Regex::new(text).map_err(|cause| {
            let cause = cause.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::new(format!("`{text}` is not a valid pattern: {cause}"))
                .hint("Write a glob such as `BM_sort/*`, or put a backslash before brackets.")
        })?;
        Ok(Self { text: text.to_owned(), matcher: Matcher::Regex(regex) })
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, name: &str) -> bool {
        pattern.parse::<Pattern>().unwrap().matches(name)
    }

    #[test]
    fn a_glob_takes_the_whole_name() {
        assert!(matches("len_64*", "len_64_single"));
        assert!(!matches("len_64*", "len_600"));
        assert!(!matches("len_64*", "real_len_64"));
    }

    #[test]
    fn anything_else_is_searched_for() {
        assert!(matches("sort", "BM_sort/8"));
        assert!(matches("^BM_(sort|find)/.*", "BM_find/8"));
        assert!(!matches("^sort", "BM_sort/8"));
    }

    #[test]
    fn a_pasted_name_matches_itself() {
        assert!(matches("test_sum[100]", "test_sum[100]"));
    }
}
