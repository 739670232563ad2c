//! A budget's limit in the unit of a measurement.

use crate::model::{Limit, Measurement, MetricName, unit};

/// Tools and people scale these in many ways, so a bare number could be out by a factor of 100 or more.
const SCALED: &[&str] = &["s", "B", "B/s", "FLOP/s", "Hz", "%"];
/// One tool's requests are another's items.
const RATES: &[&str] = &["ops/s", "items/s"];

/// `None` where the units do not agree. A name such as `p99_ms` gives a bare limit its unit.
pub fn in_unit_of(case: &Measurement, limit: &Limit, wanted: &MetricName) -> Option<f64> {
    let (written, own) = (unit_of(limit, wanted), &*case.unit);
    match (written, known(written)) {
        _ if is_fraction(case, limit) => Some(limit.number / 100.0),
        ("%", _) if own.is_empty() => Some(limit.number),
        ("", _) => (limit.number == 0.0 || !SCALED.contains(&own)).then_some(limit.number),
        (_, Some(unit)) if unit.base == own || RATES.contains(&unit.base) && RATES.contains(&own) => {
            Some(limit.number * unit.factor)
        }
        // The column has the unit in its name, and the reader took its values as they stood.
        _ if own.is_empty() && MetricName::new(&case.metric).unit.as_deref() == Some(written) => {
            Some(limit.number)
        }
        (_, None) => written.eq_ignore_ascii_case(own).then_some(limit.number),
        _ => None,
    }
}

/// The limit in its own base unit, for where no measurement gives it one.
pub fn alone<'a>(limit: &'a Limit, wanted: &'a MetricName) -> (f64, &'a str) {
    let written = unit_of(limit, wanted);
    known(written).map_or((limit.number, written), |unit| (limit.number * unit.factor, unit.base))
}

/// Whether a limit in percent meets plain numbers, which are then taken for fractions.
pub fn is_fraction(case: &Measurement, limit: &Limit) -> bool {
    let says_percent = |word: &String| ["%", "pct", "percent", "percentage"].contains(&&**word);
    limit.unit == "%"
        && case.unit.is_empty()
        && ![&case.metric, &case.name].iter().any(|name| MetricName::new(name).words.iter().any(says_percent))
}

fn unit_of<'a>(limit: &'a Limit, wanted: &'a MetricName) -> &'a str {
    wanted.unit.as_deref().filter(|_| limit.unit.is_empty()).unwrap_or(&limit.unit)
}

/// Also reads the unit of `1000/s`.
fn known(written: &str) -> Option<unit::Unit> {
    unit::parse(written).or_else(|| unit::parse(&format!("1/{}", written.strip_prefix('/')?)))
}
