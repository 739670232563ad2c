//! Patterns that select cases by name.

use std::str::FromStr;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::Error;

/// A glob that matches a whole name, or a regular expression that is searched for in it.
///
/// A name always matches itself, whatever characters it has, so that it can be pasted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Pattern {
    text: String,
    regex: Regex,
}

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn matches(&self, name: &str) -> bool {
        name == self.text || self.regex.is_match(name)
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
        let source = if is_glob(text) {
            format!("(?s)^{}$", regex::escape(text).replace(r"\*", ".*").replace(r"\?", "."))
        } else {
            text.to_owned()
        };
        let regex = Regex::new(&source).map_err(|cause| {
            let cause = cause.to_string();
            let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Error::new(format!("`{text}` is not a valid pattern: {cause}"))
                .hint("Write a glob such as `BM_sort/*`, or put a backslash before brackets.")
        })?;
        Ok(Self { text: text.to_owned(), regex })
    }
}

impl TryFrom<String> for Pattern {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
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
