//! Dates as harnesses and people write them.

use std::sync::LazyLock;

use regex::Regex;
use time::{Date, Month};

static YEAR_FIRST: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})";
    let clock = r"[T_ ] *([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?";
    let zone = r" *(?:Z|UTC|GMT)?(?:([-+])([0-9]{2}):?([0-9]{2})?)?";
    Regex::new(&format!("^{date}(?:{clock}{zone})?$")).expect("the pattern is valid")
});

/// Seconds since the Unix epoch, from a date that starts with its year or from epoch seconds or
/// milliseconds. A time with no zone counts as UTC. `01/02/2024` is ambiguous, so it is no date.
pub fn parse(text: &str) -> Option<i64> {
    let text = text.trim();
    if let Ok(number) = text.parse::<f64>() {
        // From 2001 to 2096; a smaller number is more likely a build's than a date.
        return [number, number / 1e3]
            .into_iter()
            .find(|seconds| (1e9..4e9).contains(seconds))
            .map(|s| s as i64);
    }
    let fields = YEAR_FIRST.captures(text)?;
    let field = |index| fields.get(index).and_then(|field| field.as_str().parse::<u8>().ok()).unwrap_or(0);
    let date =
        Date::from_calendar_date(fields[1].parse().ok()?, Month::try_from(field(2)).ok()?, field(3)).ok()?;
    let local = date.with_hms(field(4), field(5), field(6)).ok()?.assume_utc().unix_timestamp();
    let offset = i64::from(field(8)) * 3600 + i64::from(field(9)) * 60;
    Some(if fields.get(7).is_some_and(|sign| sign.as_str() == "-") { local + offset } else { local - offset })
}

/// Seconds of a JavaScript or Java timestamp.
pub fn from_milliseconds(milliseconds: f64) -> Option<i64> {
    milliseconds.is_finite().then_some((milliseconds / 1e3) as i64)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn one_moment_is_read_in_all_its_spellings() {
        for text in [
            "2024-01-01T02:00:00Z",
            "2024-01-01 02:00",
            "2024.01.01 3:00:00 +0100",
            "2023/12/31T20:30:00.123456-05:30",
            "1704074400",
            "1704074400000",
        ] {
            assert_eq!(parse(text), Some(1_704_074_400), "{text}");
        }
    }

    #[test]
    fn what_is_ambiguous_or_impossible_is_no_date() {
        for text in ["01/02/2024", "2024-02-30", "2024-01-01 25:00", "6.2.4", "1234", "nan", ""] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
