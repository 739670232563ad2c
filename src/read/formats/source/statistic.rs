//! The statistics that a header can name.

/// What a column says of the samples behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Statistic {
    Mean,
    Median,
    Percentile,
    Min,
    Max,
    Deviation,
    Variance,
    StandardError,
    /// Half the width of an interval.
    Margin,
    /// The ends of an interval.
    Lower,
    Upper,
    QuartileRange,
    /// A spread for which a summary has no place.
    Other,
}

impl Statistic {
    /// The one that a word in lower case names.
    pub fn of_word(word: &str) -> Option<Self> {
        let is_rank =
            |digits: Option<&str>| digits.is_some_and(|it| it.len() > 1 && it.parse::<u32>().is_ok());
        Some(match word {
            "mean" | "avg" | "average" => Self::Mean,
            "median" | "med" => Self::Median,
            "percentile" => Self::Percentile,
            "min" | "minimum" | "fastest" | "best" => Self::Min,
            "max" | "maximum" | "slowest" | "worst" => Self::Max,
            "stddev" | "stdev" | "std" | "sd" | "stdv" | "dev" | "deviation" | "sigma" => Self::Deviation,
            "variance" | "var" => Self::Variance,
            "stderr" | "sem" | "se" => Self::StandardError,
            "ci" | "ci95" | "moe" | "margin" => Self::Margin,
            "lower" | "low" | "lo" | "cilow" | "cilower" => Self::Lower,
            "upper" | "high" | "hi" | "cihigh" | "ciupper" => Self::Upper,
            "iqr" => Self::QuartileRange,
            "mad" | "cv" | "rsd" | "rme" | "q1" | "q3" => Self::Other,
            _ if is_rank(word.strip_prefix('p')) || is_rank(word.strip_suffix("th")) => Self::Percentile,
            _ => return None,
        })
    }

    /// Whether it is a value in its own right, and no mere spread of one.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Mean | Self::Median | Self::Percentile)
    }
}
