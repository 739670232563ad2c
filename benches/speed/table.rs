//! The results as a Markdown table.

use crate::job::Cost;
use crate::rows::{Row, Target};

/// The names of the columns, and the rule below them.
pub const HEADER: &str = "\
| Workload | Tool | CPU | Wall | Memory | Output | Ratio | Must | Aim |
|---|---|--:|--:|--:|--:|---|---|---|";

const MEGABYTE: f64 = 1e6;

/// The line of a row that had no input.
pub fn skipped(row: &Row) -> String {
    format!("| {} | not measured: no input | | | | | | | |", row.workload)
}

/// What one workload cost each tool that is there.
#[derive(Clone, Copy)]
pub struct Costs {
    pub ours: Cost,
    pub rival: Option<Cost>,
    /// An earlier release of perfpress.
    pub earlier: Option<Cost>,
}

/// A line for perfpress, one for its rival, and one for any earlier release.
pub fn measured(row: &Row, costs: Costs, judged: bool) -> String {
    let Costs { ours, rival, earlier } = costs;
    let verdicts = |targets: &[Target]| {
        let verdicts = targets.iter().map(|&target| match is_met(target, costs).filter(|_| judged) {
            Some(true) => format!("{}: met", describe(target)),
            Some(false) => format!("{}: **missed**", describe(target)),
            None => format!("{}: not judged", describe(target)),
        });
        verdicts.collect::<Vec<_>>().join("; ")
    };
    let ratio = rival.map(|rival| ratios(ours, rival)).unwrap_or_default();
    let (must, aim) = (verdicts(row.must), verdicts(row.aim));
    let theirs = rival.map_or("not installed | | |".into(), cells);
    format!(
        "| {} | perfpress | {} | {ratio} | {must} | {aim} |\n| | {} | {theirs} | | | |",
        row.workload,
        cells(ours),
        row.rival
    ) + &earlier
        .map(|it| format!("\n| | the earlier perfpress | {} | {} | | |", cells(it), ratios(ours, it)))
        .unwrap_or_default()
}

/// `None` where that takes another tool, and it is not there.
fn is_met(target: Target, Costs { ours, rival, earlier }: Costs) -> Option<bool> {
    Some(match target {
        Target::LessCpu(factor) => rival?.cpu >= factor * ours.cpu,
        Target::Faster(factor) => rival?.wall >= factor * ours.wall,
        Target::AtMostTimes(factor) => ours.wall <= factor * rival?.wall,
        Target::LessCpuThanEarlier(factor) => earlier?.cpu >= factor * ours.cpu,
        Target::LessMemory => ours.memory < rival?.memory,
        Target::Memory(limit) => ours.memory <= limit * MEGABYTE,
        Target::Size(limit) => ours.size <= limit * MEGABYTE,
    })
}

fn describe(target: Target) -> String {
    match target {
        Target::LessCpu(factor) => format!("{factor}× less CPU"),
        Target::Faster(1.0) => "faster".into(),
        Target::Faster(factor) => format!("{factor}× faster"),
        Target::AtMostTimes(factor) => format!("≤ {factor}× the time"),
        Target::LessCpuThanEarlier(factor) => format!("{factor}× less CPU than 0.1"),
        Target::LessMemory => "less memory".into(),
        Target::Memory(limit) => format!("memory ≤ {limit} MB"),
        Target::Size(limit) => format!("output ≤ {limit} MB"),
    }
}

fn ratios(ours: Cost, rival: Cost) -> String {
    let ratio = |ours: f64, theirs: f64, less: &str, more: &str| {
        let words = if ours <= theirs { less } else { more };
        format!("{}× {words}", rounded(ours.max(theirs) / ours.min(theirs)))
    };
    let wall = ratio(ours.wall, rival.wall, "faster", "the time");
    format!("{wall}, {}", ratio(ours.cpu, rival.cpu, "less CPU", "the CPU"))
}

fn cells(cost: Cost) -> String {
    [seconds(cost.cpu), seconds(cost.wall), bytes(cost.memory), bytes(cost.size)].join(" | ")
}

fn seconds(time: f64) -> String {
    if time < 1.0 { format!("{} ms", rounded(time * 1e3)) } else { format!("{} s", rounded(time)) }
}

fn bytes(size: f64) -> String {
    if size < MEGABYTE {
        format!("{} kB", rounded(size / 1e3))
    } else {
        format!("{} MB", rounded(size / MEGABYTE))
    }
}

/// To three digits, or to a whole number.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 2.0) as usize;
    format!("{value:.decimals$}")
}
