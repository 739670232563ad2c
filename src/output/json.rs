//! `report.json`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CompactFormatter, Formatter};

use crate::model::Report;

/// More than any benchmark measures. The digits beyond are the dust of binary fractions, which would
/// turn 0.119 ms into 0.00011899999999999999 s and which do not compress.
const DIGITS: i32 = 12;

/// The report as one line of JSON. A number that is not finite becomes null.
pub fn render(report: &Report) -> Vec<u8> {
    let mut json = Vec::new();
    let mut serializer = Serializer::with_formatter(&mut json, Rounding);
    report.serialize(&mut serializer).expect("a report has only string keys");
    json.push(b'\n');
    json
}

struct Rounding;

impl Formatter for Rounding {
    fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        CompactFormatter.write_f64(writer, rounded(value))
    }
}

/// Whole numbers stay as they are, since they may be exact counts.
pub(super) fn rounded(value: f64) -> f64 {
    if value.fract() == 0.0 {
        return value;
    }
    match DIGITS - 1 - value.abs().log10().floor() as i32 {
        // These powers of ten are exact, so the quotient is the number nearest to the decimal.
        places @ 0..=22 => (value * 10_f64.powi(places)).round() / 10_f64.powi(places),
        _ => format!("{value:.*e}", DIGITS as usize - 1).parse().unwrap_or(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_dust_goes() {
        assert_eq!(rounded(0.1 + 0.2), 0.3);
        assert_eq!(rounded(-2.0 / 3.0), -0.666666666667);
        assert_eq!(rounded(1.0000000000000002e-300), 1e-300);
        assert_eq!(rounded(1_000_000_000.25), 1_000_000_000.25);
        assert_eq!(rounded(123_456_789_012_345.0), 123_456_789_012_345.0);
    }
}
