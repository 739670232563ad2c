//! The largest moves that a history has shown.

/// A record is beaten now and then by chance, so a move may exceed the largest one by this factor.
pub const MARGIN: f64 = 1.1;

/// How far something has moved in each direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    /// Not positive.
    pub better: f64,
    /// Not negative.
    pub worse: f64,
}

impl Span {
    /// Widens the span to hold a move; a gap changes nothing.
    pub fn admit(&mut self, moved: f64) {
        *self = Self { better: self.better.min(MARGIN * moved), worse: self.worse.max(MARGIN * moved) };
    }

    /// Whether a move goes further.
    pub fn excludes(self, moved: f64) -> bool {
        moved < self.better || moved > self.worse
    }

    /// As much of a move as has been seen before.
    pub fn limit(self, moved: f64) -> f64 {
        moved.clamp(self.better, self.worse)
    }

    /// The span of the difference between two runs, either of which may be the disturbed one.
    pub fn of_difference(self) -> Self {
        let size = self.worse.hypot(self.better);
        Self { better: -size, worse: size }
    }
}
