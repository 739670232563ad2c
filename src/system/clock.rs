//! The date of a report.

use crate::display;
use crate::model::Error;

/// `SOURCE_DATE_EPOCH` if it is set, else the clock, in seconds since the Unix epoch.
pub fn now() -> Result<i64, Error> {
    let Some(text) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|text| !text.is_empty()) else {
        return Ok(time::OffsetDateTime::now_utc().unix_timestamp());
    };
    let text = text.to_string_lossy();
    text.trim().parse().ok().filter(|&seconds| display::timestamp(seconds).is_some()).ok_or_else(|| {
        Error::new(format!("SOURCE_DATE_EPOCH is `{text}`, which is not a date"))
            .hint("Give whole seconds since 1970, as `date +%s` prints them.")
    })
}
