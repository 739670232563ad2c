//! How a report's parts hang together, for the outputs that lay them out.

use std::cmp::Reverse;

use super::{Report, Verdict, display};

/// Typesetting a group takes about a megabyte of memory, and nobody leafs through more.
const MOST_ILLUSTRATED: usize = 1_200;

impl Report {
    /// What was compared, as a title: `2.4.6 against 1.26.4`.
    pub fn subject(&self) -> String {
        let labels = Vec::from_iter(self.runs.iter().map(|run| display::shortened(&run.label, 60)));
        match &labels[..] {
            [] => String::new(),
            [only] => only.to_string(),
            [baseline, candidate] => format!("{candidate} against {baseline}"),
            [baseline, first, second] => format!("{first} and {second} against {baseline}"),
            [baseline, candidates @ ..] => format!("{} runs against {baseline}", candidates.len()),
        }
    }

    /// The unit of a metric's cases.
    pub fn unit(&self, metric: &str) -> &str {
        self.groups.iter().find(|group| &*group.metric == metric).map_or("", |group| &group.unit)
    }

    /// The positions of the groups that get figures, those that fared worst first.
    pub fn illustrated_groups(&self) -> Vec<usize> {
        let count = |at: usize, verdicts: &[Verdict]| -> usize {
            let results = self.groups[at].results.iter();
            results.flat_map(|result| verdicts.iter().map(|&verdict| result.counts.of(verdict))).sum()
        };
        let mut groups = Vec::from_iter(0..self.groups.len());
        let speedup = |at: usize| {
            let means = self.groups[at].results.iter().filter_map(|result| result.geomean);
            means.map(|mean| mean.speedup).fold(f64::INFINITY, f64::min)
        };
        // The second sort is stable, so the geomean breaks its ties.
        groups.sort_by(|&one, &other| speedup(one).total_cmp(&speedup(other)));
        groups.sort_by_cached_key(|&at| {
            let worse = count(at, &[Verdict::Regressed, Verdict::Suspect, Verdict::Failed]);
            Reverse((worse, count(at, &[Verdict::Improved])))
        });
        groups.truncate(MOST_ILLUSTRATED);
        groups
    }

    /// By group, the sentences on its steps, throughput and scaling.
    pub fn group_notes(&self) -> Vec<Vec<&str>> {
        let explanation = &self.explanation;
        let steps = explanation.steps.iter().map(|steps| (steps.group_at, &steps.sentence));
        let peaks = (explanation.throughput.iter())
            .flat_map(|curve| curve.peaks.iter().map(|peak| (curve.group_at, &peak.sentence)));
        let scaling = explanation.scaling.iter().map(|curve| (curve.at.1, &curve.sentence));
        let mut notes = vec![Vec::new(); self.groups.len()];
        for (group_at, sentence) in steps.chain(peaks).chain(scaling).filter(|(_, text)| !text.is_empty()) {
            notes[group_at].push(sentence.as_str());
        }
        notes
    }
}
