//! Dates as harnesses and people write them.

use time::format_description::BorrowedFormatItem;
use time::macros::format_description;
use time::parsing::Parsed;
use time::{Date, Time, UtcOffset};

const YEAR_FIRST: &[BorrowedFormatItem] = format_description!(
    version = 2,
    "[year][first [-][.][/]][month padding:none][first [-][.][/]][day padding:none]\
     [optional [[first [T][_][ ]][optional [ ]][hour padding:none]:[minute]\
     [optional [:[second][optional [[first [.][,]][subsecond]]]]]\
     [optional [ ]][optional [[first [Z][UTC][GMT]]]]\
     [optional [[offset_hour sign:mandatory][optional [:]][optional [[offset_minute]]]]]]]"
);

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
    if text.starts_with(char::is_alphabetic) {
        return None;
    }
    let mut parsed = Parsed::new();
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    parsed.parse_items(words.as_bytes(), YEAR_FIRST).ok().filter(|rest| rest.is_empty())?;
    let clock = if parsed.hour_24().is_some() { Time::try_from(parsed).ok()? } else { Time::MIDNIGHT };
    let zone = UtcOffset::try_from(parsed).unwrap_or(UtcOffset::UTC);
    Some(Date::try_from(parsed).ok()?.with_time(clock).assume_offset(zone).unix_timestamp())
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
            "2024/1/1_1:30:00,5 UTC-0030",
            "2024-01-01  04:00:00+02",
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
