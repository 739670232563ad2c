//! A case's change and a geometric mean, in words.

use crate::display::{self, bare_range, direction_words, factor, significant, worded};
use crate::model::{Finding, Geomean, Verdict};

impl Verdict {
    /// What readers see in place of the JSON's word.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Suspect => "probably worse",
            Self::Inconclusive => "no clear change",
            Self::Unjudged => "no known direction",
            Self::Added => "new",
            Self::Removed => "missing",
            _ => self.word(),
        }
    }
}

impl Finding {
    fn words(&self) -> (&'static str, &'static str) {
        match self.verdict {
            Verdict::Unjudged => ("higher", "lower"),
            _ => direction_words(&self.metric, &self.unit),
        }
    }

    /// The change in words, or what happened where there is no speedup.
    pub fn change_text(&self) -> String {
        let value = |value| display::value(value, &self.unit);
        match (self.speedup, self.baseline.zip(self.candidate)) {
            (Some(speedup), _) => worded(speedup, self.words()),
            (None, Some((before, after))) if before == after => "no change".into(),
            (None, Some((before, after))) => {
                let sign = if after > before { "+" } else { "−" };
                let was = if before == 0.0 { "0".into() } else { value(before) };
                format!("{sign}{} (was {was})", value((after - before).abs()))
            }
            (None, None) => self.verdict.label().into(),
        }
    }

    /// The interval, to stand beside [`Self::change_text`].
    pub fn interval_text(&self) -> Option<String> {
        let (low, high) = self.low.zip(self.high).filter(|(low, high)| low < high)?;
        Some(bare_range(low, high, self.words()))
    }
}

impl Geomean {
    /// The interval, to stand beside the change in the same words.
    pub(crate) fn range_text(&self, words: (&str, &str)) -> Option<String> {
        let (low, high) = self.low.zip(self.high).filter(|(low, high)| low < high)?;
        Some(bare_range(low, high, words))
    }

    /// The speedup as a factor, for users' templates: `1.004×`.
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
