//! The signs of a disturbance in part of one run.

use super::robust::middle;

/// A stretch is a majority of this many neighbours: the fewest that two real changes cannot fake.
pub const WINDOW: usize = 5;

/// How one run departs from what was expected of it. Positive is worse.
#[derive(Clone, Debug)]
pub struct Departure {
    /// That of the median case.
    pub suite: f64,
    /// That of each case, in the order of measurement.
    pub moves: Vec<f64>,
    /// How much further than usual each case's centre is from its best sample.
    pub slack: Vec<f64>,
}

/// The marks of a disturbance on one run, by case.
pub struct Marks {
    /// The moves beyond what the suite shares.
    pub moves: Vec<f64>,
    /// The move of the stretch that a case is in; zero outside one.
    pub stretches: Vec<f64>,
    /// Zero where it is no more than noise.
    pub slack: Vec<f64>,
}

impl Marks {
    /// `suite` is what every case shares, and `loud` the move that stands out from each case's noise.
    pub fn of(run: &Departure, suite: f64, loud: &[f64]) -> Self {
        let moves: Vec<f64> = run.moves.iter().map(|moved| moved - suite).collect();
        let if_loud = |(&moved, &loud): (&f64, &f64)| if moved.abs() > loud { moved } else { 0.0 };
        let loud_moves: Vec<f64> = moves.iter().zip(loud).map(if_loud).collect();
        let slack = run.slack.iter().zip(loud).map(if_loud).zip(&loud_moves);
        let slack: Vec<f64> = slack.map(|(slack, &moved)| within(slack, moved)).collect();

        let measured: Vec<usize> = (0..moves.len()).filter(|&case| moves[case].is_finite()).collect();
        let mut stretches = vec![0.0; moves.len()];
        for (place, &case) in measured.iter().enumerate().filter(|&(_, &case)| loud_moves[case] != 0.0) {
            let start = place.saturating_sub(WINDOW / 2).min(measured.len().saturating_sub(WINDOW));
            let Some(window) = measured.get(start..start + WINDOW) else { continue };
            let agreeing = window.iter().filter(|&&other| loud_moves[other] * moves[case] > 0.0).count();
            stretches[case] = if agreeing > WINDOW / 2 {
                middle(window.iter().map(|&other| moves[other]))
            } else {
                // One neighbour is enough if its own samples show that it was slowed.
                let beside = measured[place.saturating_sub(1)..measured.len().min(place + 2)].iter();
                beside.filter(|&&other| other != case).map(|&other| slack[other]).fold(0.0, f64::max)
            };
        }
        Self { moves, stretches, slack }
    }
}

/// As much of a mark as lies between zero and the move that it would excuse.
pub fn within(mark: f64, moved: f64) -> f64 {
    mark.clamp(moved.min(0.0), moved.max(0.0))
}
