//! How a case's change is marked, the same in every figure.

use rustc_hash::FxHashSet;

use super::drawing::theme::{self, BAND};
use super::drawing::{Colour, Entry, Layer, Mark, Shape, Swatch};
use super::runs;
use crate::display;
use crate::model::{Finding, Findings, Group, Verdict};
use crate::stats::location::extent;

/// Among more cases than this, intervals would merge into a wall, so they are not drawn.
pub const MOST_INTERVALS: usize = 900;

/// The smallest change that matters in a case, as a factor above 1; none if it is not judged.
pub fn threshold_of(case: &Finding) -> Option<f64> {
    case.verdict.is_judged().then(|| 1.0 + case.threshold / 100.0)
}

/// The same for a mean of many cases.
pub fn threshold(findings: &Findings) -> f64 {
    1.0 + findings.settings.threshold / 100.0
}

/// The words for a gain and a loss in the leading metric.
pub fn words(findings: &Findings) -> (&'static str, &'static str) {
    findings.groups.first().map_or(("higher", "lower"), Group::direction_words)
}

/// A speedup of the leading metric in words.
pub fn text(findings: &Findings, speedup: f64) -> String {
    display::worded(speedup, words(findings))
}

/// Whether a verdict must never be thinned away or hidden.
pub fn stands_out(verdict: Verdict) -> bool {
    verdict.is_grave() || verdict == Verdict::Improved
}

/// ▼ regressed and ▲ improved are filled; what is not proven is hollow.
pub fn mark(verdict: Verdict) -> Mark {
    let (shape, radius, layer) = match verdict {
        Verdict::Regressed => (Shape::Down, 2.5, Layer::Finding),
        Verdict::Improved => (Shape::Up, 2.5, Layer::Finding),
        Verdict::Failed => (Shape::Cross, 2.5, Layer::Finding),
        Verdict::Suspect => (Shape::HollowDown, 2.7, Layer::Mark),
        _ => (Shape::Ring, 2.1, Layer::Mark),
    };
    Mark { shape, colour: theme::verdict_colour(verdict), radius, layer }
}

/// Where a case goes on an axis of speedups. A move from or to zero is off the scale, and so on its
/// edge; a failure is on the line of no change.
pub fn position(case: &Finding) -> Option<f64> {
    case.speedup.or(match case.verdict {
        Verdict::Regressed | Verdict::Suspect => Some(0.0),
        Verdict::Improved => Some(f64::INFINITY),
        Verdict::Failed | Verdict::Unchanged => Some(1.0),
        _ => None,
    })
}

/// The range of an axis for speedups with their intervals. It shows the threshold with room to spare,
/// and cuts an interval short before letting it flatten the estimates.
pub fn range(estimates: impl Iterator<Item = [Option<f64>; 3]> + Clone, threshold: f64) -> (f64, f64) {
    let least = threshold.powf(2.6).max(1.01);
    let centres = estimates.clone().filter_map(|[speedup, ..]| speedup);
    let (low, high) = extent(centres.chain([least.recip(), least])).unwrap_or((1.0, 1.0));
    let slack = (high / low).powf(0.4);
    let ends = estimates.flatten().flatten().map(|end| end.clamp(low / slack, high * slack));
    extent(ends.chain([low, high])).unwrap_or((low, high))
}

/// [`range`] for cases.
pub fn range_of<'a>(cases: impl Iterator<Item = &'a Finding> + Clone, findings: &Findings) -> (f64, f64) {
    let has_intervals = cases.clone().count() <= MOST_INTERVALS;
    let end = move |end: Option<f64>| end.filter(|_| has_intervals);
    let least = cases.clone().filter_map(threshold_of).reduce(f64::min).unwrap_or(threshold(findings));
    range(cases.map(move |case| [case.speedup, end(case.low), end(case.high)]), least)
}

/// The legend of the marks that these cases get, and of their thresholds' band.
pub fn legend<'a>(cases: impl Iterator<Item = &'a Finding> + Clone, findings: &Findings) -> Vec<Entry> {
    let present: FxHashSet<Verdict> = cases.clone().map(|case| case.verdict).collect();
    let by_verdict = findings.comparisons.len() == 1;
    let entry = |verdict, text| {
        let mark = if by_verdict { mark(verdict) } else { Mark { colour: Colour::Muted, ..mark(verdict) } };
        Entry::new(Swatch::Mark(mark), text)
    };
    let proven =
        Verdict::ALL.iter().copied().filter(|&verdict| stands_out(verdict) && present.contains(&verdict));
    let mut entries: Vec<Entry> = proven.map(|verdict| entry(verdict, verdict.label())).collect();
    let rest =
        match [Verdict::Unchanged, Verdict::Inconclusive, Verdict::Unjudged].map(|v| present.contains(&v)) {
            [false, false, false] => None,
            [true, false, false] => Some("unchanged"),
            [false, true, false] => Some("no clear change"),
            [false, false, true] => Some("no known direction"),
            _ => Some("no proven change"),
        };
    entries.extend(rest.map(|text| entry(Verdict::Unchanged, text)));
    if let Some((least, most)) = extent(cases.filter_map(threshold_of)).filter(|&(_, most)| most > 1.0) {
        let size = if least == most {
            format!("{}%", display::plain(100.0 * (most - 1.0)))
        } else {
            "its own threshold".into()
        };
        entries.push(Entry::new(Swatch::Block(BAND), format!("within {size}")));
    }
    entries
}

/// A case's mark in one comparison. Among several candidates, colour tells whose it is.
pub fn mark_in(findings: &Findings, comparison: usize, verdict: Verdict) -> Mark {
    match &findings.comparisons[..] {
        [_] => mark(verdict),
        all => Mark { colour: runs::mark(findings, all[comparison].candidate).colour, ..mark(verdict) },
    }
}
