//! Where a series steps from one level to another, and whether it creeps instead.
//!
//! Steps are proposed generously, by binary segmentation over windows of every size, and then
//! dropped, weakest first, until each passes a t-test against the spread that the others leave.

use std::ops::Range;

use super::location::median;
use super::student::t_p_value;

/// A value this many deviations from its neighbours' median is a spike.
const SPIKE: f64 = 4.0;

/// A split is proposed if it explains this many variances: a t of 3, below what any test passes.
const PROPOSED: f64 = 9.0;

/// Fewer values cannot tell a slope from a step.
const SHORTEST_SLOPE: usize = 8;

/// Turns the median size of normal errors into their deviation.
pub const MEDIAN_TO_DEVIATION: f64 = 1.4826;

/// What counts as a step.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// The fewest values at one level. Shorter excursions are spikes.
    pub shortest: usize,
    /// The smallest difference of levels that matters.
    pub smallest: f64,
    /// The chance of finding anything in a series that never changes.
    pub false_rate: f64,
    /// The deviation of similar series, which steadies that of a short one.
    pub typical: Option<f64>,
}

/// How a series changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// The position of the first value at each new level, rising.
    pub steps: Vec<usize>,
    /// After the last step, the values follow a slope.
    pub drifts: bool,
}

/// The steps in a series of finite values.
pub fn find(values: &[f64], search: Search) -> Changes {
    if values.len() < 2 * search.shortest {
        return Changes::default();
    }
    let deviation = successive_deviation(values);
    let sums = Sums::of(&without_spikes(values, search.shortest, SPIKE * deviation));
    let finder = Finder { sums, search };
    let mut bounds = finder.propose(PROPOSED * deviation.powi(2));
    finder.prune(&mut bounds);
    let slope = (0..bounds.len() - 1).find(|&from| finder.is_slope(&bounds, from));
    Changes { steps: bounds[1..=slope.unwrap_or(bounds.len() - 2)].to_vec(), drifts: slope.is_some() }
}

/// The deviation of two or more values, from their successive differences, which steps barely touch.
pub fn successive_deviation(values: &[f64]) -> f64 {
    let differences: Vec<f64> = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
    MEDIAN_TO_DEVIATION * median(&differences) / 2_f64.sqrt()
}

/// Hampel's filter: a value beyond `reach` of its window's median becomes that median.
fn without_spikes(values: &[f64], shortest: usize, reach: f64) -> Vec<f64> {
    let mut window = vec![0.0; 2 * shortest - 1];
    let filter = |(at, &value): (usize, &f64)| {
        let (width, half) = (window.len(), shortest - 1);
        let start = at.saturating_sub(half).min(values.len() - width);
        window.copy_from_slice(&values[start..start + width]);
        window.sort_unstable_by(f64::total_cmp);
        if (value - window[half]).abs() > reach { window[half] } else { value }
    };
    values.iter().enumerate().map(filter).collect()
}

/// Running sums, which give any range's moments in constant time.
struct Sums(Vec<Sum>);

#[derive(Clone, Copy, Default)]
struct Sum {
    values: f64,
    squares: f64,
    /// Each value times its position.
    moments: f64,
    /// The squared differences from the value before.
    jumps: f64,
}

impl Sums {
    fn of(values: &[f64]) -> Self {
        let mut sums = vec![Sum::default()];
        for (at, &raw) in values.iter().enumerate() {
            let (sum, value) = (sums[at], raw - values[0]);
            sums.push(Sum {
                values: sum.values + value,
                squares: sum.squares + value * value,
                moments: sum.moments + value * at as f64,
                jumps: sum.jumps + (raw - values[at.saturating_sub(1)]).powi(2),
            });
        }
        Self(sums)
    }

    fn len(&self) -> usize {
        self.0.len() - 1
    }

    fn mean(&self, range: Range<usize>) -> f64 {
        (self.0[range.end].values - self.0[range.start].values) / range.len() as f64
    }

    /// The sum of squares about the mean.
    fn scatter(&self, range: Range<usize>) -> f64 {
        let squares = self.0[range.end].squares - self.0[range.start].squares;
        (squares - self.mean(range.clone()).powi(2) * range.len() as f64).max(0.0)
    }

    /// The difference of the means on either side of `at`, and the scatter that it explains.
    fn split(&self, range: Range<usize>, at: usize) -> (f64, f64) {
        let step = self.mean(at..range.end) - self.mean(range.start..at);
        (step, step * step * (at - range.start) as f64 * (range.end - at) as f64 / range.len() as f64)
    }

    /// How far the least-squares line rises over the range, and the scatter that it explains.
    fn line(&self, range: Range<usize>) -> (f64, f64) {
        let (n, middle) = (range.len() as f64, (range.start + range.end - 1) as f64 / 2.0);
        let moments = self.0[range.end].moments - self.0[range.start].moments;
        let covariance = moments - middle * n * self.mean(range);
        let slope = covariance / (n * (n * n - 1.0) / 12.0);
        (slope * (n - 1.0), slope * covariance)
    }
}

/// The noise that is left around some fitted levels.
struct Residue {
    variance: f64,
    freedom: f64,
    /// How much wandering inflates the variance of a mean; 1 for independent values.
    inflation: f64,
}

/// Works on `bounds`: 0, each step, and the length.
struct Finder {
    sums: Sums,
    search: Search,
}

impl Finder {
    fn propose(&self, least_gain: f64) -> Vec<usize> {
        let mut bounds = vec![0, self.sums.len()];
        let mut pending = vec![(0, self.sums.len())];
        while let Some((start, end)) = pending.pop() {
            let splits = self.windows(start..end).filter_map(|window| self.best_split(window));
            let best = splits.max_by(|a, b| a.1.total_cmp(&b.1));
            // The second bound keeps rounding errors from splitting a constant.
            if let Some((at, _)) = best.filter(|best| best.1 > least_gain.max(self.rounding())) {
                bounds.push(at);
                pending.extend([(start, at), (at, end)]);
            }
        }
        bounds.sort_unstable();
        bounds
    }

    fn rounding(&self) -> f64 {
        1e-12 * self.sums.0[self.sums.len()].squares
    }

    /// The range, its halves, its quarters and so on, overlapping: a short excursion shows in a small one.
    fn windows(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (Range { start, end }, narrowest) = (range, 2 * self.search.shortest);
        let widths = std::iter::successors(Some(end - start), |width| Some(width / 2));
        widths.take_while(move |&width| width >= narrowest).flat_map(move |width| {
            let starts = (start..end - width).step_by(width / 2).chain([end - width]);
            starts.map(move |start| start..start + width)
        })
    }

    fn best_split(&self, range: Range<usize>) -> Option<(usize, f64)> {
        let places = range.start + self.search.shortest..=range.end - self.search.shortest;
        places.map(|at| (at, self.sums.split(range.clone(), at).1)).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn prune(&self, bounds: &mut Vec<usize>) {
        // A step could have been at any position, so each gets its share of the false rate.
        let level = self.search.false_rate / self.sums.len() as f64;
        while bounds.len() > 2 {
            let residue = self.residue(bounds, self.scatter(bounds));
            let strengths = (1..bounds.len() - 1).map(|step| (step, self.strength(bounds, step, &residue)));
            match strengths.min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((step, t)) if t_p_value(t, residue.freedom) > level => bounds.remove(step),
                _ => break,
            };
            self.settle(bounds);
        }
    }

    /// Moves each step to the best place between its neighbours.
    fn settle(&self, bounds: &mut [usize]) {
        for step in 1..bounds.len() - 1 {
            if let Some((at, _)) = self.best_split(bounds[step - 1]..bounds[step + 1]) {
                bounds[step] = at;
            }
        }
    }

    /// A step's t statistic; zero if it is too small to matter.
    fn strength(&self, bounds: &[usize], step: usize, residue: &Residue) -> f64 {
        let both = bounds[step - 1]..bounds[step + 1];
        let (size, gain) = self.sums.split(both.clone(), bounds[step]);
        // Where the series is noisier than elsewhere, that noise is what counts.
        let nearby = self.scatter(&bounds[step - 1..=step + 1]) / (both.len() - 2) as f64;
        let variance = residue.variance.max(nearby) * residue.inflation;
        if size.abs() < self.search.smallest { 0.0 } else { (gain / variance).sqrt() }
    }

    fn scatter(&self, bounds: &[usize]) -> f64 {
        bounds.windows(2).map(|level| self.sums.scatter(level[0]..level[1])).sum()
    }

    fn residue(&self, bounds: &[usize], scatter: f64) -> Residue {
        /// How many values the typical deviation is worth.
        const BORROWED: f64 = 2.0;
        let own = (self.sums.len() + 1 - bounds.len()) as f64;
        let (lent, borrowed) = self.search.typical.map_or((0.0, 0.0), |typical| (typical.powi(2), BORROWED));
        let variance = (scatter + borrowed * lent) / (own + borrowed);

        // Von Neumann's ratio gives the autocorrelation, of which only what exceeds its error counts.
        let jumps = |level: &[usize]| self.sums.0[level[1]].jumps - self.sums.0[level[0] + 1].jumps;
        let correlation = 1.0 - bounds.windows(2).map(jumps).sum::<f64>() / (2.0 * scatter);
        let correlation = (correlation - 2.0 / own.sqrt()).max(0.0);
        Residue {
            variance: variance.max(self.rounding() / own).max(f64::MIN_POSITIVE),
            freedom: own + borrowed,
            inflation: (1.0 + correlation) / (1.0 - correlation),
        }
    }

    /// Whether one line from `bounds[from]` to the end is both real and as good as the steps there.
    fn is_slope(&self, bounds: &[usize], from: usize) -> bool {
        let range = bounds[from]..self.sums.len();
        let (rise, gain) = self.sums.line(range.clone());
        if range.len() < SHORTEST_SLOPE || rise.abs() < self.search.smallest {
            return false;
        }
        let left = (self.sums.scatter(range) - gain).max(0.0);
        let stepped = self.residue(bounds, self.scatter(bounds));
        // Akaike's criterion: a step costs a place and a level, the line only a slope.
        let saved = (2 * (bounds.len() - 2 - from)) as f64 - 1.0;
        if left > self.scatter(&bounds[from..]) + 2.0 * saved * stepped.variance {
            return false;
        }
        let kept = [&bounds[..=from], &[self.sums.len()]].concat();
        let sloped = self.residue(&kept, self.scatter(&bounds[..=from]) + left);
        let t = (gain / (sloped.variance * sloped.inflation)).sqrt();
        t_p_value(t, (sloped.freedom - 1.0).max(1.0)) <= self.search.false_rate / 4.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEARCH: Search = Search { shortest: 2, smallest: 0.02, false_rate: 0.01, typical: None };

    /// A shape with uniform noise of ±1%.
    fn noisy(length: usize, seed: u64, shape: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut rng = fastrand::Rng::with_seed(seed);
        (0..length).map(|at| shape(at) + 0.02 * (rng.f64() - 0.5)).collect()
    }

    #[test]
    fn a_short_excursion_is_found_in_a_long_series() {
        let values = noisy(500, 1, |at| if (200..204).contains(&at) { 0.1 } else { 0.0 });
        assert_eq!(find(&values, SEARCH), Changes { steps: vec![200, 204], drifts: false });
    }

    #[test]
    fn a_spike_is_no_step_wherever_it_falls() {
        for spike in 0..20 {
            let values = noisy(20, 2, |at| if at == spike { 1.0 } else { 0.0 });
            assert_eq!(find(&values, SEARCH), Changes::default(), "{spike}");
        }
    }

    #[test]
    fn a_slope_is_not_cut_into_steps() {
        let values = noisy(40, 3, |at| 0.005 * at as f64);
        assert_eq!(find(&values, SEARCH), Changes { steps: vec![], drifts: true });
    }

    #[test]
    fn noise_rarely_has_changes() {
        let changes = |seed: &u64| find(&noisy(30, *seed, |_| 0.0), Search { smallest: 0.0, ..SEARCH });
        assert!((0..500).filter(|seed| changes(seed) != Changes::default()).count() <= 10);
    }

    #[test]
    fn series_without_noise_step_exactly() {
        assert_eq!(find(&[0.3; 12], Search { smallest: 0.0, ..SEARCH }), Changes::default());
        assert_eq!(find(&[1.0, 1.0, 1.0, 1.0, 2.0, 2.0], SEARCH).steps, [4]);
        assert_eq!(find(&[1.0, 2.0, 3.0], SEARCH), Changes::default());
    }
}
