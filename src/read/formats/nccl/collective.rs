//! The collectives, and how each one's bus bandwidth follows from its time.

use super::columns::Row;

/// Longer names first, since they contain the shorter.
const COLLECTIVES: &[&str] = &[
    "reduce_scatter",
    "all_reduce",
    "all_gather",
    "alltoallv",
    "alltoall",
    "broadcast",
    "sendrecv",
    "hypercube",
    "scatter",
    "gather",
    "reduce",
];

/// The collective that a file's name or a line of the log mentions.
pub fn mentioned_in(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase().replace(['_', '-'], "");
    COLLECTIVES.iter().copied().find(|name| text.contains(&name.replace('_', "")))
}

/// The bus bandwidth over the size per time.
///
/// The rows of small sizes are rounded too far to give it, so it is taken from nccl-tests' own formulas. The name
/// may be unknown or wrong, so a formula must also agree with every row.
pub fn bus_factor(collective: &str, ranks: usize, rows: &[Row]) -> f64 {
    let others_share = (ranks as f64 - 1.0) / ranks as f64;
    let named = match collective {
        "all_reduce" => 2.0 * others_share,
        "broadcast" | "reduce" | "sendrecv" => 1.0,
        _ => others_share,
    };
    let rates = rows.iter().flat_map(|row| row.results.iter().map(|it| (it.plain_rate(row.size), it.bus)));
    let rates = rates.filter(|(plain, _)| plain.is_normal());
    let agrees = |factor: &f64| {
        const ROUNDING: f64 = 0.0051;
        *factor > 0.0
            && rates.clone().all(|(plain, bus)| (factor * plain - bus).abs() <= ROUNDING + 0.005 * bus)
    };
    let by_formula = [named, 2.0 * others_share, others_share, 1.0].into_iter().find(agrees);
    let by_largest_row = || rates.clone().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(plain, bus)| bus / plain);
    // One rank uses no bus.
    by_formula.or_else(by_largest_row).filter(|factor| factor.is_normal()).unwrap_or(1.0)
}
