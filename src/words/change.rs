//! A case's change and a geometric mean, in words.

use crate::display::{self, bare_range, direction_words, factor, significant, worded};
use crate::model::{Finding, Geomean, Verdict};

impl Finding {
    fn words(&self) -> (&'static str, &'static str) {
        match self.verdict {
            Verdict::Unjudged => ("higher", "lower"),
            _ => direction_words(&self.metric, &self.unit),
        }
    }

    /// The change in words, or what happened where there is no speedup.
    pub fn change_text(&self) -> String {
        match (self.speedup, self.baseline, self.candidate) {
            (Some(speedup), ..) => worded(speedup, self.words()),
            (None, Some(before), Some(after)) if before == after => "no change".into(),
            (None, Some(0.0), Some(_)) => "from zero".into(),
            (None, Some(_), Some(0.0)) => "to zero".into(),
            _ => self.verdict.word().into(),
        }
    }

    /// The same, but with its two values where it has no speedup.
    pub fn change_or_values(&self) -> String {
        match (self.speedup, self.baseline, self.candidate) {
            (None, Some(before), Some(after)) if before != after => {
                format!(
                    "from {} to {}",
                    display::value(before, &self.unit),
                    display::value(after, &self.unit)
                )
            }
            _ => self.change_text(),
        }
    }

    /// The interval, to stand beside [`Self::change_text`].
    pub fn interval_text(&self) -> Option<String> {
        let (low, high) = self.low.zip(self.high).filter(|(low, high)| low < high)?;
        Some(bare_range(low, high, self.words()))
    }
}

impl Geomean {
    /// The speedup as a factor: `1.004×`.
    pub(crate) fn factor_text(&self) -> String {
        format!("{}×", factor(self.speedup))
    }

    /// Its interval as factors: `0.991 to 1.017`.
    pub(crate) fn interval_text(&self) -> Option<String> {
        let (low, high) = self.low.zip(self.high).filter(|(low, high)| low < high)?;
        Some(match [low, high].map(factor) {
            [from, to] if from == to => format!("{} to {}", significant(low, 5), significant(high, 5)),
            [from, to] => format!("{from} to {to}"),
        })
    }
}
