//! The sentences that say what a report's rates mean.

use indexmap::IndexSet;

use super::throughput::{BANDWIDTH, FLOPS, ITEMS, SHARE, Throughput, stated_peak};
use super::{is_rate, quoted};
use crate::display::{self, listed};
use crate::model::{Findings, RunSummary};

/// Each convention that these curves use, once.
pub fn of(curves: &[Throughput], findings: &Findings) -> Vec<String> {
    let is_fft = |curve: &Throughput| {
        let row = &findings.groups[curve.group_at].rows[0];
        findings.measurements(row).any(|case| case.work.fft)
    };
    let mut sentences = IndexSet::<String>::new();
    for curve in curves {
        let from_times = !is_rate(&findings.groups[curve.group_at].unit);
        let is_bytes = [BANDWIDTH, SHARE].contains(&&*curve.unit);
        let clock = findings.settings.clock.filter(|_| is_bytes && !curve.peaks.is_empty());
        let used = [
            from_times.then(|| derivation(&curve.unit, is_fft(curve)).into()),
            (&*curve.unit == SHARE).then(|| efficiency(findings)),
            clock.map(|clock| format!("Bytes per cycle are at a clock of {}.", display::value(clock, "Hz"))),
            is_bytes.then(|| {
                "Prefixes are decimal: 1 GB/s is 1,000,000,000 bytes a second, or 0.931 GiB/s.".into()
            }),
        ];
        sentences.extend(used.into_iter().flatten());
    }
    sentences.into_iter().collect()
}

fn derivation(unit: &str, is_fft: bool) -> &'static str {
    match (unit, is_fft) {
        (FLOPS, true) => {
            "An FFT of N points counts as 5 N log₂ N floating-point operations, the radix-2 count, whatever its \
             algorithm. A real transform counts as half of that."
        }
        (FLOPS, false) => {
            "Throughput is the operations that the harness recorded for an iteration, over its time."
        }
        (ITEMS, _) => "Throughput is the items that the harness recorded for an iteration, over its time.",
        (_, true) => {
            "An FFT's bandwidth counts one read and one write of its data, however many passes the transform makes."
        }
        (_, false) => "Bandwidth is the bytes that the harness recorded for an iteration, over its time.",
    }
}

fn efficiency(findings: &Findings) -> String {
    let runs = &findings.runs;
    let stated = |run: &RunSummary| {
        Some(format!("{} in {}", display::value(stated_peak(run)?, BANDWIDTH), quoted(run.info.name())))
    };
    let common = stated_peak(&runs[0]).filter(|&peak| runs.iter().all(|run| stated_peak(run) == Some(peak)));
    let peak = match findings.settings.peak.or(common) {
        Some(peak) => display::value(peak, BANDWIDTH),
        None => listed(runs.iter().filter_map(stated), 4),
    };
    format!("Efficiency is bandwidth as a share of the device's peak, {peak}.")
}
