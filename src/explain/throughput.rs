//! Cases as rates, against the device's peak.

use super::curve::{self, value_text};
use super::{Reading, is_rate, quoted};
use crate::display;
use crate::model::{
    CaseSummary, Findings, Group, Name, Rate, Row, RunSummary, Warning, Work, binary_size, unit,
};
use crate::parallel;

/// A group's cases as rates.
#[derive(Clone, Debug)]
pub struct Throughput {
    pub group: Name,
    /// Its position in [`Findings::groups`].
    pub group_at: usize,
    /// The axis's name, such as `bandwidth`.
    pub quantity: Name,
    /// `FLOP/s`, `B/s`, `items/s`, or `%` of the peak.
    pub unit: Name,
    /// The figure draws these rates instead of the group's own values.
    pub drawn: bool,
    /// The device's peak, in `unit`.
    pub ceiling: Option<f64>,
    /// The names of the group's cases, by row.
    pub names: Vec<Name>,
    /// By run, then by row.
    pub rates: Vec<Vec<Option<Reading>>>,
    pub peaks: Vec<Peak>,
}

/// The top of one run's throughput curve.
#[derive(Clone, Debug)]
pub struct Peak {
    pub run: String,
    pub sweep: String,
    /// Positions in [`Findings::runs`] and [`Group::sweeps`].
    pub run_at: usize,
    pub sweep_at: usize,
    /// In base units, even where the rates are shares of the device's peak.
    pub peak: f64,
    pub at: f64,
    /// Where the curve first reaches half of the peak.
    pub half_at: Option<f64>,
    pub bytes_per_cycle: Option<f64>,
    /// All of it in words.
    pub sentence: String,
}

/// The base units of rates.
pub const BANDWIDTH: &str = "B/s";
pub const FLOPS: &str = "FLOP/s";
pub const ITEMS: &str = "items/s";
/// The unit of bandwidth as a share of the device's peak.
pub const SHARE: &str = "%";

/// The groups whose metric is a rate and, with `--rate`, those whose work is known.
pub fn curves(findings: &Findings, warnings: &mut Vec<Warning>) -> Vec<Throughput> {
    let limits: Vec<Option<f64>> =
        findings.runs.iter().map(|run| findings.settings.peak.or_else(|| stated_peak(run))).collect();
    let curves = parallel::flat_map(0..findings.groups.len(), |at| throughput(findings, at, &limits));
    let Some(rate) = findings.settings.rate else { return curves };
    let wanted: &[&str] = if rate == Rate::Gflops { &[FLOPS] } else { &[BANDWIDTH] };
    if !curves.iter().any(|curve| curve.drawn || wanted.contains(&&*curve.unit)) {
        let work = if rate == Rate::Gflops { "floating-point operations it does" } else { "bytes it moves" };
        let message = format!("No case says how many {work}, so --rate changes no figure.");
        let hint = "A rate needs FFT tokens, or a harness that records the bytes or items of an iteration.";
        warnings.push(Warning::note("unknown-work", message).hint(hint));
    } else if let (Rate::Efficiency, Some(run)) = (rate, limits.iter().position(Option::is_none)) {
        let message = format!(
            "The peak bandwidth of {} is unknown, so the figures show bandwidth and not efficiency.",
            quoted(findings.label(run))
        );
        let hint =
            "Give it as in --peak 1.6TB/s, or add a line such as `peak bandwidth: 1.6 TB/s` to specs.txt.";
        warnings.push(Warning::note("no-peak", message).hint(hint));
    }
    curves
}

/// The `peak bandwidth` line of a run's specifications, in B/s.
pub fn stated_peak(run: &RunSummary) -> Option<f64> {
    let mut lines = run.info.specs.values().flatten();
    let (_, text) = lines.find(|(key, _)| key.eq_ignore_ascii_case("peak bandwidth"))?;
    unit::quantity(text).filter(|&(peak, unit)| unit == BANDWIDTH && peak > 0.0).map(|(peak, _)| peak)
}

/// The work of one iteration, in the amount that `unit` counts.
fn amount(work: Work, unit: &str) -> Option<f64> {
    match unit {
        FLOPS => work.flops,
        BANDWIDTH => work.bytes,
        _ => work.items,
    }
}

/// The unit of a group's rates, if it has any. Items stand in where a harness counts nothing else.
fn rate_unit<'a>(findings: &Findings, group: &'a Group) -> Option<&'a str> {
    if is_rate(&group.unit) {
        return Some(&group.unit);
    }
    let wanted = findings.settings.rate.filter(|_| &*group.unit == "s")?;
    let is_known = |unit: &&str| {
        let cases = group.rows.iter().flat_map(|row| findings.measurements(row));
        // A figure of rates would silently lose the cases whose work is unknown.
        let mut measured = cases.filter(|case| case.is_measured()).peekable();
        measured.peek().is_some() && measured.all(|case| amount(case.work, unit).is_some())
    };
    [if wanted == Rate::Gflops { FLOPS } else { BANDWIDTH }, ITEMS].into_iter().find(is_known)
}

/// A case's rate: its own value or, given its work, that over its time.
fn reading(case: &CaseSummary, work: Option<f64>) -> Option<Reading> {
    let Some(work) = work else { return Reading::of(case) };
    let rate = |time: Option<f64>| Some(work / time?).filter(|rate| rate.is_finite() && *rate >= 0.0);
    Some(Reading { center: rate(case.center)?, low: rate(case.high), high: rate(case.low) })
}

fn throughput(findings: &Findings, group_at: usize, limits: &[Option<f64>]) -> Option<Throughput> {
    let group = &findings.groups[group_at];
    let unit = rate_unit(findings, group)?;
    let from_times = !is_rate(&group.unit);
    let of_run = |run| {
        let of_row = |row| {
            let work =
                if from_times { Some(amount(findings.measurement(row, run)?.work, unit)?) } else { None };
            reading(findings.summary(row, run)?, work)
        };
        group.rows.iter().map(of_row).collect()
    };
    let name = |row: &Row| findings.measurements(row).next().map_or(&row.label, |case| &case.name).clone();
    let limit = |run: usize| limits[run].filter(|_| unit == BANDWIDTH);
    let quantity = match unit {
        _ if !from_times => &group.metric,
        BANDWIDTH => "bandwidth",
        _ => "throughput",
    };
    let mut curve = Throughput {
        group: group.name.clone(),
        group_at,
        quantity: quantity.into(),
        unit: unit.into(),
        drawn: from_times,
        ceiling: limit(0).filter(|_| limits.iter().all(|limit| *limit == limits[0])),
        names: group.rows.iter().map(name).collect(),
        rates: (0..findings.runs.len()).map(of_run).collect(),
        peaks: Vec::new(),
    };
    let sweeps =
        (0..group.sweeps.len()).flat_map(|sweep| (0..findings.runs.len()).map(move |run| (sweep, run)));
    curve.peaks = sweeps.filter_map(|(sweep, run)| peak(findings, &curve, sweep, run, limit(run))).collect();
    Some(match (0..findings.runs.len()).map(limit).collect::<Option<Vec<f64>>>() {
        Some(limits) if findings.settings.rate == Some(Rate::Efficiency) => as_efficiency(curve, &limits),
        _ => curve,
    })
}

/// Bandwidths as percentages of each run's own peak.
fn as_efficiency(mut curve: Throughput, limits: &[f64]) -> Throughput {
    for (rates, limit) in curve.rates.iter_mut().zip(limits) {
        let share = |rate: f64| 100.0 * rate / limit;
        for rate in rates.iter_mut().flatten() {
            *rate =
                Reading { center: share(rate.center), low: rate.low.map(share), high: rate.high.map(share) };
        }
    }
    Throughput {
        quantity: "efficiency".into(),
        unit: SHARE.into(),
        drawn: true,
        ceiling: Some(100.0),
        ..curve
    }
}

fn peak(
    findings: &Findings,
    curve: &Throughput,
    sweep_at: usize,
    run: usize,
    limit: Option<f64>,
) -> Option<Peak> {
    let group = &findings.groups[curve.group_at];
    let sweep = &group.sweeps[sweep_at];
    let rate = |row: usize| curve.rates[run][row].map(|rate| rate.center);
    let points: Vec<_> = sweep.points.iter().filter_map(|point| Some((point.x, rate(point.row)?))).collect();
    let (at, peak) = curve::top(&points).filter(|&(_, peak)| points.len() > 1 && peak > 0.0)?;
    let reached = points.iter().position(|&(_, rate)| rate >= peak / 2.0)?;
    let swapped = |at: usize| (points[at].1, points[at].0);
    let half_at =
        (reached > 0).then(|| curve::interpolate(swapped(reached - 1), swapped(reached), peak / 2.0));
    let bytes_per_cycle = bytes_per_cycle(findings, peak, &curve.unit);
    let notes: Vec<String> = [
        limit.map(|limit| format!("{} of the device's peak", display::percent(peak / limit))),
        bytes_per_cycle.map(|bytes| format!("{} bytes per cycle", display::significant(bytes, 3))),
    ]
    .into_iter()
    .flatten()
    .collect();
    let label = findings.label(run);
    let in_bytes = sweep.is_binary() && group.counts_bytes(sweep);
    let summit = sweep.points.iter().find(|point| point.x == at)?;
    let sentence = format!(
        "{} peaks at {}{} at {} = {}{}.",
        curve::subject(label, sweep),
        display::value(peak, &curve.unit),
        if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) },
        sweep.axis,
        if in_bytes { binary_size(at) } else { value_text(&summit.text) },
        match half_at {
            Some(x) => {
                let place = if in_bytes { binary_size(x) } else { curve::rough(x) };
                format!(", and reaches half of that at about {place}")
            }
            None if at == points[0].0 => ", where the sweep starts".into(),
            None => ", and starts above half of that".into(),
        },
    );
    let (run_at, run, sweep) = (run, label.into(), sweep.name.clone());
    Some(Peak { run, sweep, run_at, sweep_at, peak, at, half_at, bytes_per_cycle, sentence })
}

/// A bandwidth over the device's clock, if that was given.
pub fn bytes_per_cycle(findings: &Findings, rate: f64, unit: &str) -> Option<f64> {
    findings.settings.clock.filter(|_| unit == BANDWIDTH).map(|clock| rate / clock)
}
