//! Everything that bears on a report's numbers and verdicts.

use clap::ValueEnum;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Better, Budget, Error, MetricName, Pattern, Statistic, Verdict};

/// How runs are judged. The report states all of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Settings {
    /// The statistic that stands for a process's samples.
    pub center: Center,
    /// The significance test.
    pub test: Test,
    /// The correction for testing many cases.
    pub correction: Correction,
    /// The significance level, between 0 and 1.
    pub alpha: f64,
    /// The smallest change that matters, in percent.
    pub threshold: f64,
    /// Samples to drop from the start of each replicate.
    pub warmup: usize,
    /// A doubtful run does not pass.
    pub strict: bool,
    /// The dimension whose values take the place of runs: a parameter, a column, a folder level, or `name`.
    pub compare: Option<String>,
    /// The value, or the run, that the others are held against, if not the first.
    pub baseline: Option<String>,
    /// Dimensions or folder levels, each combination of which gets a verdict.
    pub matrix: Vec<String>,
    /// The runs are ranked, and none is held against another.
    pub(crate) rank: Option<Rank>,
    #[serde(skip)]
    pub(crate) picks: Picks,
    /// Directions by metric, over those that the units imply.
    pub(crate) better: IndexMap<String, Better>,
    pub(crate) fail_on: Vec<FailOn>,
    /// If there are any, a case's name or group must match one.
    pub(crate) filter: Vec<Pattern>,
    pub(crate) exclude: Vec<Pattern>,
    /// If there are any, only these metrics are kept.
    pub(crate) metric: Vec<String>,
    /// Statistics of the samples to add as metrics.
    pub(crate) stat: Vec<Statistic>,
    /// The metric that leads the report.
    pub(crate) lead: Option<String>,
    pub(crate) budgets: Vec<Budget>,
    /// Later rules win.
    pub(crate) rules: Vec<Rule>,
    /// What to show for a case's or a group's name.
    pub(crate) names: IndexMap<String, String>,
    /// A case's former name, then its present one.
    pub(crate) renames: IndexMap<String, String>,
    pub(crate) accepted: Vec<Acceptance>,
    /// `--last`; without it, the number of runs of a history that were read, but at least the default.
    pub(crate) last: usize,
    /// The label of the run in a history whose level is the baseline.
    pub(crate) since: Option<String>,
    /// What figures draw instead of time.
    pub(crate) rate: Option<Rate>,
    /// The device's peak bandwidth in B/s.
    pub(crate) peak: Option<f64>,
    /// The device's clock in Hz.
    pub(crate) clock: Option<f64>,
    /// Whether and how sweeps get cost models.
    pub(crate) fit: Option<Degree>,
    #[serde(skip)]
    pub(crate) procedure: Procedure,
    /// The runs are only shown side by side, so they need not share a case.
    #[serde(skip)]
    pub(crate) side_by_side: bool,
    /// The day that acceptances expire against, as `YYYY-MM-DD`.
    #[serde(skip)]
    pub(crate) today: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            center: Center::Median,
            test: Test::Auto,
            correction: Correction::Bh,
            alpha: 0.05,
            threshold: 2.0,
            warmup: 0,
            strict: false,
            compare: None,
            baseline: None,
            matrix: Vec::new(),
            rank: None,
            picks: Picks::default(),
            better: IndexMap::new(),
            fail_on: [Verdict::Regressed, Verdict::Suspect, Verdict::Failed].map(FailOn::Verdict).into(),
            filter: Vec::new(),
            exclude: Vec::new(),
            metric: Vec::new(),
            stat: Vec::new(),
            lead: None,
            budgets: Vec::new(),
            rules: Vec::new(),
            names: IndexMap::new(),
            renames: IndexMap::new(),
            accepted: Vec::new(),
            last: 60,
            since: None,
            rate: None,
            peak: None,
            clock: None,
            fit: None,
            procedure: Procedure::default(),
            side_by_side: false,
            today: None,
        }
    }
}

/// How runs are ranked.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rank {
    /// Only the cases that every run has count.
    pub shared: bool,
}

/// Which values of a compared dimension are kept, in order, and what to call them.
#[derive(Clone, Debug, Default)]
pub struct Picks {
    pub values: Vec<String>,
    pub labels: Vec<String>,
}

/// The finer points of judging, which other tools settle differently.
#[derive(Clone, Debug)]
pub struct Procedure {
    /// A dimension that paired cases must share, even where their names alone would pair them.
    pub pair_within: Option<&'static str>,
    pub exact_rule: ExactRule,
    /// Counts and sizes that hold still are judged without a test.
    pub finds_exact: bool,
    /// A large slowdown that is not proven is `suspect`.
    pub finds_suspects: bool,
    /// A suite can be worse though none of its cases is proven so.
    pub judges_suite: bool,
    /// A change at the edge of what can be measured is none, and neither is a time of zero or a growing tail trusted.
    pub screens_values: bool,
    /// A `q` that equals alpha is significant.
    pub accepts_alpha: bool,
    /// A proven change whose two centres are equal is a regression.
    pub accepts_no_change: bool,
    /// The correction also counts the cases that could not be tested.
    pub corrects_for_untested: bool,
}

impl Default for Procedure {
    fn default() -> Self {
        Self {
            pair_within: None,
            exact_rule: ExactRule::Wide,
            finds_exact: true,
            finds_suspects: true,
            judges_suite: true,
            screens_values: true,
            accepts_alpha: true,
            accepts_no_change: false,
            corrects_for_untested: false,
        }
    }
}

/// When the Mann-Whitney test is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExactRule {
    /// Without ties up to 50 values a side, and with ties up to 20 values in all.
    Wide,
    /// Without ties, where one side has at most 8 values.
    Scipy,
}

impl Settings {
    /// Refuses the numbers that a caller of the library can set but that mean nothing.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        if !(self.alpha > 0.0 && self.alpha < 1.0) {
            return Err(Error::new(format!("alpha is {}, but must be between 0 and 1", self.alpha)));
        }
        if !(0.0..f64::INFINITY).contains(&self.threshold) {
            return Err(Error::new(format!("the threshold is {}, but must be 0% or more", self.threshold)));
        }
        Ok(())
    }
}

/// The statistic that stands for a process's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Center {
    /// Unmoved by a few slow samples.
    Median,
    /// Counts every sample.
    Mean,
    /// The best sample, for machines whose noise only ever adds time.
    Min,
}

/// A two-sided significance test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Test {
    /// Whichever suits a case's evidence.
    Auto,
    /// Mann-Whitney U.
    Mwu,
    /// Welch's t-test.
    Welch,
    /// Student's t-test, with pooled variance.
    Ttest,
    /// Mood's median test.
    Moods,
    /// No test: the threshold alone decides.
    None,
}

/// The correction for testing many cases at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Correction {
    /// Benjamini-Hochberg: bounds the expected share of false findings.
    Bh,
    /// Bounds the chance of any false finding.
    Bonferroni,
    /// Each case stands alone.
    None,
}

/// Something that fails the gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Warning,
    /// An earlier regression of a history that is neither fixed nor accepted.
    Open,
    Drifting,
    #[serde(untagged)]
    Verdict(Verdict),
}

/// Other settings for the cases whose name or group matches.
#[derive(Clone, Debug, Serialize)]
pub struct Rule {
    pub pattern: Pattern,
    /// `None` takes in every metric.
    pub metric: Option<MetricName>,
    /// In percent.
    pub threshold: Option<f64>,
    pub better: Option<Better>,
    pub ignore: bool,
}

/// Regressions that the team has agreed to ship.
#[derive(Clone, Debug, Serialize)]
pub struct Acceptance {
    pub pattern: Pattern,
    /// `None` takes in every metric.
    pub metric: Option<MetricName>,
    /// The largest slowdown covered, in percent. Where none was given it is infinite, and null in the JSON.
    pub limit: f64,
    pub reason: String,
    /// Who answers for it.
    pub owner: Option<String>,
    /// Where it is tracked.
    pub ticket: Option<String>,
    /// The last day on which it holds, as `YYYY-MM-DD`.
    pub expires: Option<String>,
}

/// A rate that figures draw instead of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Rate {
    Gflops,
    Bandwidth,
    /// Bandwidth as a share of the device's peak.
    Efficiency,
}

/// The kind of cost model to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Degree {
    /// The best of the usual orders of growth.
    Auto,
    /// The polynomial through every point.
    Exact,
    /// A least-squares polynomial.
    #[serde(untagged)]
    Polynomial(usize),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn meaningless_numbers_are_refused() {
        let is_valid =
            |alpha, threshold| Settings { alpha, threshold, ..Settings::default() }.validate().is_ok();
        assert!(is_valid(0.05, 0.0));
        assert!([0.0, 1.0, f64::NAN].into_iter().all(|alpha| !is_valid(alpha, 2.0)));
        assert!([-1.0, f64::INFINITY, f64::NAN].into_iter().all(|threshold| !is_valid(0.05, threshold)));
    }
}
