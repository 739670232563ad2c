//! A result's `range`, which is free text.

use crate::model::unit;
use crate::read::formats::measure::Metric;

/// What `± 3`, `+/- 1,200`, `±1.5%`, `± 3 ms` or `stddev: 3` adds to a value, in the value's own unit.
pub fn margin(range: &str, value: f64, metric: &Metric) -> Option<f64> {
    let signs = ["±", "+/-", "+-", "stddev:"];
    let range = range.trim();
    let amount =
        signs.iter().find_map(|sign| range.strip_prefix(sign)).unwrap_or(range).trim().replace(',', "");
    if let Some(percent) = amount.strip_suffix('%') {
        return Some(percent.trim().parse::<f64>().ok()? / 100.0 * value.abs());
    }
    amount.parse().ok().or_else(|| {
        let (margin, base) = unit::quantity(&amount)?;
        (base == metric.unit).then(|| margin / metric.factor)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_are_read_and_no_others() {
        let of = |range| margin(range, 200.0, &Metric::of_unit("ms"));
        for range in ["± 2000", "+/- 2,000", "±1000%", "± 2 s", "stddev: 2e3", "2000"] {
            assert_eq!(of(range), Some(2000.0), "{range}");
        }
        for range in ["", "190 - 210", "± 3 MB", "see the log"] {
            assert_eq!(of(range), None, "{range}");
        }
    }
}
