//! What the regressions have in common, where that is well beyond chance.

use std::ops::Range;

use statrs::function::factorial::ln_binomial;

use super::factors::{Factor, GROUP, POINTS, SUITE};
use crate::display;
use crate::judge::verdict::ROUNDING;
use crate::order::Sort;
use crate::stats::location::sorted;

/// How often regressions that fall at random may be given a cause, over all that is tried.
const CHANCE: f64 = 0.001;
/// All the regressions are looked at, and then the worse half.
const LOOKS: f64 = 2.0;
/// A cause accounts for at least this share of the regressions.
const COVERS: f64 = 2.0 / 3.0;
/// Cases that have it regress at least this many times as often as the others.
const RISK: f64 = 3.0;
/// A pair must be this many times less likely than a single value to be named instead.
const PAIR_HANDICAP: f64 = 1000.0;
/// Only so many of the best values are paired, which bounds the work.
const PAIRED: usize = 16;

/// A value of a factor, or a stretch of an ordered one.
#[derive(Clone)]
struct Condition<'a> {
    factor: &'a Factor,
    levels: Range<usize>,
}

/// How the cases that meet some conditions overlap with the regressions.
#[derive(Clone, Copy)]
struct Overlap {
    cases: usize,
    regressions: usize,
    matching: usize,
    both: usize,
}

/// One or two conditions that set the regressions apart.
pub struct Cause<'a> {
    conditions: Vec<Condition<'a>>,
    overlap: Overlap,
}

/// The cause of the regressions or else of their worse half, which many slight ones can drown out,
/// and whether it is the latter. `speedups` has one for each case that regressed.
pub fn find<'a>(factors: &'a [Factor], speedups: &[Option<f64>]) -> Option<(Cause<'a>, bool)> {
    let sorted = sorted(&speedups.iter().flatten().copied().collect::<Vec<_>>());
    let (middle, mildest) = (sorted.get(sorted.len().checked_sub(1)? / 2)?, sorted.last()?);
    [(mildest, false), (middle, true)].into_iter().find_map(|(limit, is_half)| {
        // Equal slowdowns stay together, whatever rounding has done to them.
        let is_within = |speedup: &Option<f64>| speedup.is_some_and(|it| it <= limit * (1.0 + ROUNDING));
        Some((least_likely(factors, &speedups.iter().map(is_within).collect::<Vec<_>>())?, is_half))
    })
}

/// The least likely cause, if it survives a Bonferroni correction for every value and pair.
fn least_likely<'a>(factors: &'a [Factor], regressed: &[bool]) -> Option<Cause<'a>> {
    let regressions = regressed.iter().filter(|is| **is).count();
    let overlap = |members: &mut dyn Iterator<Item = usize>| {
        let (matching, both) =
            members.fold((0, 0), |(all, both), at| (all + 1, both + usize::from(regressed[at])));
        Overlap { cases: regressed.len(), regressions, matching, both }
    };
    let conditions: Vec<Condition> = factors.iter().flat_map(Condition::all).collect();
    let tried = LOOKS * conditions.len() as f64 * (conditions.len() + 1) as f64 / 2.0;
    let singles = conditions.into_iter().map(|condition| {
        let overlap = overlap(&mut condition.cases());
        Cause { conditions: vec![condition], overlap }
    });
    // A pair can cover the regressions only if each half does.
    let mut causes: Vec<Cause> = singles.filter(|cause| cause.overlap.covers()).collect();
    causes.order_by(|a, b| a.score().total_cmp(&b.score()));
    causes.truncate(PAIRED);
    let mut pairs = Vec::new();
    for (at, first) in causes.iter().map(|cause| &cause.conditions[0]).enumerate() {
        let mut meets_first = vec![false; regressed.len()];
        first.cases().for_each(|case| meets_first[case] = true);
        for second in causes[at + 1..].iter().filter(|cause| !cause.involves(first.factor)) {
            let second = &second.conditions[0];
            let overlap = overlap(&mut second.cases().filter(|&case| meets_first[case]));
            pairs.push(Cause { conditions: vec![first.clone(), second.clone()], overlap });
        }
    }
    (causes.into_iter().chain(pairs))
        .filter(|cause| cause.overlap.sets_apart() && cause.overlap.log_p() <= (CHANCE / tried).ln())
        .min_by(|a, b| a.score().total_cmp(&b.score()))
}

impl Overlap {
    fn covers(self) -> bool {
        self.both as f64 >= COVERS * self.regressions as f64
    }

    fn sets_apart(self) -> bool {
        let inside = self.both as f64 / self.matching as f64;
        let outside = (self.regressions - self.both) as f64 / (self.cases - self.matching) as f64;
        self.covers() && inside >= RISK * outside
    }

    /// The logarithm of Fisher's one-sided p. The p itself underflows in a large suite, where causes
    /// still have to be ranked.
    fn log_p(self) -> f64 {
        let [cases, regressions, matching, both] =
            [self.cases, self.regressions, self.matching, self.both].map(|count| count as u64);
        if both * cases <= regressions * matching {
            return 0.0;
        }
        let ways = |both| ln_binomial(matching, both) + ln_binomial(cases - matching, regressions - both);
        let first = ways(both);
        // Above the expected overlap, the terms only fall.
        let terms = (both..=regressions.min(matching)).map(|both| (ways(both) - first).exp());
        first + terms.take_while(|term| *term > 1e-12).sum::<f64>().ln() - ln_binomial(cases, regressions)
    }
}

impl Cause<'_> {
    fn score(&self) -> f64 {
        self.overlap.log_p() + if self.conditions.len() > 1 { PAIR_HANDICAP.ln() } else { 0.0 }
    }

    /// Whether one of its conditions is on this factor.
    pub fn involves(&self, factor: &Factor) -> bool {
        self.conditions.iter().any(|condition| condition.factor.name == factor.name)
    }

    /// `38 of the 41 regressions are single precision, against 50% of all benchmarks.`
    pub fn sentence(&self, noun: &str) -> String {
        let Overlap { cases, regressions, matching, both } = self.overlap;
        let subject = match (display::count(both), display::count(regressions)) {
            (both, all) if both == all => format!("All {all}"),
            (both, all) => format!("{both} of the {all}"),
        };
        let (verb, mut predicate) = self.conditions[0].predicate();
        match self.conditions.get(1).map(Condition::predicate) {
            Some((same, second)) if same == verb => predicate += &format!(" and {second}"),
            Some((other, second)) => predicate += &format!(" and {other} {second}"),
            None => {}
        }
        let base_rate = match matching as f64 / cases as f64 {
            ..0.0005 => "under 0.1%".into(),
            share => display::percent(share),
        };
        format!("{subject} {noun} {verb} {predicate}, against {base_rate} of all benchmarks.")
    }
}

impl<'a> Condition<'a> {
    fn all(factor: &'a Factor) -> impl Iterator<Item = Self> {
        let count = factor.levels.len();
        let longest = if factor.ordered { count - 1 } else { 1 };
        (1..=longest).flat_map(move |length| {
            (0..=count - length).map(move |start| Self { factor, levels: start..start + length })
        })
    }

    fn cases(&self) -> impl Iterator<Item = usize> {
        self.factor.levels[self.levels.clone()].iter().flat_map(|level| level.cases.iter().copied())
    }

    /// A verb and what follows it.
    fn predicate(&self) -> (&'static str, String) {
        let Factor { name, levels, .. } = self.factor;
        let (first, last) = (&levels[self.levels.start].first, &levels[self.levels.end - 1].last);
        let value = match (self.levels.start, self.levels.end) {
            _ if first == last => first.clone(),
            (0, _) => format!("{last} or less"),
            (_, end) if end == levels.len() => format!("{first} or more"),
            _ => self.factor.text(self.levels.clone()),
        };
        match (name.as_str(), value.as_str()) {
            ("precision", "half" | "single" | "double") => ("are", format!("{value} precision")),
            (_, "real" | "complex" | "forward" | "inverse" | "backward" | "in-place" | "out-of-place")
            | (_, "1D" | "2D" | "3D") => ("are", value),
            (POINTS, _) => ("have", format!("{} points", value.replace("less", "fewer"))),
            (GROUP | SUITE | "package", _) => ("are", format!("in the {name} {value}")),
            ("threads" | "devices", "1") => ("use", format!("one {}", name.trim_end_matches('s'))),
            ("threads" | "devices", _) => ("use", format!("{} {name}", value.replace("less", "fewer"))),
            _ if first == last => ("have", format!("{name} = {value}")),
            _ => ("have", format!("{name} {value}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::factors::Level;

    const CASES: usize = 240;

    /// A full design: 2 precisions × 2 placements × 3 thread counts × 4 lengths × 5 suites.
    fn design() -> Vec<Factor> {
        let table: [(&str, &[&str]); 5] = [
            ("precision", &["single", "double"]),
            ("placement", &["in-place", "out-of-place"]),
            ("threads", &["1", "4", "16"]),
            ("length", &["64", "256", "1024", "4096"]),
            (SUITE, &["a", "b", "c", "d", "e"]),
        ];
        let mut period = 1;
        let factor = |(name, values): (&str, &[&str])| {
            let level = |(at, value): (usize, &&str)| {
                let cases = (0..CASES).filter(|case| case / period % values.len() == at).collect();
                Level { first: (*value).into(), last: (*value).into(), cases }
            };
            let levels = values.iter().enumerate().map(level).collect();
            period *= values.len();
            Factor { name: name.into(), ordered: values[0].parse::<u32>().is_ok(), levels }
        };
        table.map(factor).into()
    }

    fn sentence(regresses: impl Fn(usize) -> bool) -> Option<String> {
        let speedups: Vec<_> = (0..CASES).map(|case| regresses(case).then_some(0.8)).collect();
        find(&design(), &speedups).map(|(cause, _)| cause.sentence("regressions"))
    }

    #[test]
    fn a_value_a_stretch_or_a_pair_is_named() {
        assert_eq!(
            sentence(|case| case % 2 == 0 && case % 7 < 2 || case == 1).unwrap(),
            "35 of the 36 regressions are single precision, against 50% of all benchmarks."
        );
        assert_eq!(
            sentence(|case| case / 12 % 4 >= 2).unwrap(),
            "All 120 regressions have length 1024 or more, against 50% of all benchmarks."
        );
        assert_eq!(
            sentence(|case| case % 12 == 9 || case % 12 == 11).unwrap(),
            "All 40 regressions use 16 threads and are double precision, against 17% of all benchmarks."
        );
    }

    #[test]
    fn none_all_or_a_handful_have_no_cause() {
        assert_eq!(sentence(|_| false), None);
        assert_eq!(sentence(|_| true), None);
        assert_eq!(sentence(|case| [0, 48, 96].contains(&case)), None);
    }

    #[test]
    fn random_regressions_have_no_cause() {
        let (factors, mut random) = (design(), fastrand::Rng::with_seed(1));
        for trial in 0..600 {
            let rate = [0.02, 0.1, 0.4][trial % 3];
            let speedups: Vec<_> = (0..CASES).map(|_| (random.f64() < rate).then(|| random.f64())).collect();
            assert!(find(&factors, &speedups).is_none(), "trial {trial}");
        }
    }

    #[test]
    fn the_p_value_is_that_of_scipy() {
        // scipy.stats.hypergeom.logsf(both - 1, cases, regressions, matching)
        for (cases, regressions, matching, both, expected) in
            [(200, 41, 100, 38, -22.840631096), (88_000, 5000, 44_000, 4900, -3117.5759834)]
        {
            let found = Overlap { cases, regressions, matching, both }.log_p();
            assert!((found / expected - 1.0).abs() < 1e-8, "{found}");
        }
    }
}
