//! How a report's parts hang together, for the outputs that lay them out.

use super::{Report, display};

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
