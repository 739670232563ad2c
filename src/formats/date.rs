//! Dates as harnesses write them.

use time::format_description::well_known::Rfc3339;
use time::{OffsetDateTime, PrimitiveDateTime};

/// Seconds since the Unix epoch of `2024-05-01T12:00:00+02:00`, or of `2024-05-01 12:00:00.5` taken as UTC.
pub fn parse(text: &str) -> Option<i64> {
    let text = text.trim().replacen(' ', "T", 1);
    let zoned = OffsetDateTime::parse(&text, &Rfc3339);
    let date =
        zoned.or_else(|_| PrimitiveDateTime::parse(&format!("{text}Z"), &Rfc3339).map(|at| at.assume_utc()));
    date.ok().map(OffsetDateTime::unix_timestamp)
}

/// Seconds of a JavaScript or Java timestamp.
pub fn from_milliseconds(milliseconds: f64) -> Option<i64> {
    milliseconds.is_finite().then_some((milliseconds / 1e3) as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_with_and_without_a_zone() {
        assert_eq!(parse("2001-09-09T03:46:40+02:00"), Some(1_000_000_000));
        assert_eq!(parse("2001-09-09 01:46:40.25"), Some(1_000_000_000));
        assert_eq!(parse("09/09/01 01:46:40"), None);
    }
}
