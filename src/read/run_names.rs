//! What the names of a history's runs say of their order, where no dates give it.

use crate::model::Error;

/// Names that people give to the newest run.
const NEWEST: &str =
    "latest newest new current today tonight nightly candidate next head main master trunk dev";

const DAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const MONTHS: &str = "january february march april may june july august september october november december";

/// The name with `#` for each word that holds a digit, so that the names of a history's runs are alike.
pub fn shape(name: &str) -> String {
    Vec::from_iter(words(name).map(|word| if has_digit(word) { "#" } else { word })).join("-")
}

/// Whether it is one such as `latest`.
pub fn means_newest(name: &str) -> bool {
    NEWEST.split(' ').any(|word| name.eq_ignore_ascii_case(word))
}

/// Those that have no place among the others: with no date where most have one, or else with no number.
pub fn misfits(names: &[String]) -> Vec<&String> {
    let has_year = |name: &str| words(name).any(starts_with_year);
    let is_usual = |test: &dyn Fn(&str) -> bool| {
        let count = names.iter().filter(|name| test(name)).count();
        count > 2 && 3 * count >= 2 * names.len()
    };
    // The builds 2098 and 2099 are no years.
    let are_dates = is_usual(&|name| has_year(name) && name.matches(char::is_numeric).count() >= 8);
    let are_numbered = is_usual(&has_digit);
    let is_misfit = |name: &str| are_dates && !has_year(name) || are_numbered && !has_digit(name);
    names.iter().filter(|name| is_misfit(name) && !means_newest(name)).collect()
}

/// Fails if the last of the names, which are in natural order, need not be that of the newest run.
pub fn check_order(names: &[String]) -> Result<(), Error> {
    let [earlier @ .., last] = names else { return Ok(()) };
    let Some((other, kind)) = earlier.iter().find_map(|other| Some((other, disorder(other, last)?))) else {
        return Ok(());
    };
    let message = format!(
        "the order of the runs is unknown: not all have a date, and `{other}` and `{last}` differ by {kind}"
    );
    Err(Error::new(message).hint(
        "Start each name with a date such as 2026-01-31 or a build number, or put a `date:` line in each run's \
         specs.txt. `perfpress record` does both.",
    ))
}

/// What two names differ by, if that does not sort by time.
fn disorder(one: &str, other: &str) -> Option<&'static str> {
    let pairs = Vec::from_iter(words(one).zip(words(other)));
    let (at, &(a, b)) = pairs.iter().enumerate().find(|(_, (a, b))| a != b)?;
    let is_hash = |word: &str| {
        word.len() >= 6
            && word.chars().all(|c| c.is_ascii_hexdigit())
            && !word.bytes().all(|c| c.is_ascii_digit())
    };
    let is_day_or_month = |word: &str| word.len() <= 2 && word.parse().is_ok_and(|number: u8| number <= 31);
    let year = pairs.iter().position(|(a, b)| a.len() == 4 && starts_with_year(a) && starts_with_year(b));
    // Within one month, a date sorts rightly in any notation.
    let is_year_last = year.is_some_and(|year| {
        (at + 1..=at + 2).contains(&year)
            && is_day_or_month(a)
            && pairs[at + 1..=year].iter().any(|(a, b)| a != b)
    });
    if a.len() == b.len() && (is_hash(a) || is_hash(b)) && a.get(..2) != b.get(..2) {
        Some("a commit's hash")
    } else if [a, b].into_iter().all(is_calendar_word) {
        Some("the name of a day or a month")
    } else {
        is_year_last.then_some("a date that ends with its year")
    }
}

fn is_calendar_word(word: &str) -> bool {
    let word = word.to_lowercase();
    word.len() >= 3 && DAYS.split(' ').chain(MONTHS.split(' ')).any(|name| name.starts_with(&word))
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric())
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn starts_with_year(word: &str) -> bool {
    word.get(..4).and_then(|year| year.parse().ok()).is_some_and(|year: u16| (1990..2100).contains(&year))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> Vec<String> {
        text.split(' ').map(Into::into).collect()
    }

    #[test]
    fn hashes_and_calendar_names_give_no_order() {
        for text in [
            "463951d 4abc123",
            "run-9459922 run-af3229d",
            "Fri Mon",
            "2026-dec-01 2026-nov-30",
            "01.12.2026 30.11.2026",
        ] {
            assert!(check_order(&names(text)).is_err(), "{text}");
        }
        for text in [
            "2026-01-01_4abc123 2026-01-01_af3229d 2026-01-02_4abc123",
            "20260101a 20260101b",
            "build-9 build-10",
            "v1.0-beta v1.0-rc",
            "29.11.2026 30.11.2026",
            "1786113396 1786286860",
        ] {
            assert!(check_order(&names(text)).is_ok(), "{text}");
        }
    }

    #[test]
    fn a_misfit_lacks_what_most_names_have() {
        for (text, expected) in [
            ("n1 n2 n3 baseline", &["baseline"][..]),
            ("2026-01-01 2026-01-02 2026-01-03 pr-12", &["pr-12"]),
            ("2097 2098 2099 2100", &[]),
            ("1.0 1.1 1.2 main", &[]),
            ("alpha beta v1", &[]),
        ] {
            assert_eq!(misfits(&names(text)), expected, "{text}");
        }
    }
}
