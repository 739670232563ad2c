//! What the name of a metric says, so that `p99` can find `latency p99` and `p99_ms`.

use serde::Serialize;

use super::{Statistic, TIME, unit};
use crate::order::Sort;

/// Words for the duration of the benchmark itself. Readers call that `time`, whatever its column was called.
const DURATIONS: &[&str] = &[TIME, "latency", "lat", "duration", "elapsed", "response", "runtime"];

/// A name such as `p50_tpot_ms`, in its parts.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "String")]
pub struct MetricName {
    pub statistic: Option<Statistic>,
    /// What was measured, in lower case and in alphabetical order.
    pub words: Vec<String>,
    pub unit: Option<String>,
    pub text: String,
}

/// How well a name that the user wrote fits a metric, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    /// It has the same words. None at all stand for `time`.
    SameWords,
    /// Both are words for the benchmark's own duration.
    Synonym,
    /// The metric has further words.
    Part,
}

impl MetricName {
    pub fn new(text: &str) -> Self {
        let mut name = Self { statistic: None, words: Vec::new(), unit: None, text: text.trim().into() };
        let is_unit = |text: &str| text.parse::<Statistic>().is_err() && unit::parse(text).is_some();
        if is_unit(text) {
            return Self { unit: Some(text.trim().into()), ..name };
        }
        for word in words(text) {
            match word.parse() {
                Ok(statistic) if name.statistic.is_none() => name.statistic = Some(statistic),
                // A lone letter is more often a name than a unit.
                _ if is_unit(&word) && (word.len() > 1 || word == "s") => name.unit = Some(word),
                _ if word.eq_ignore_ascii_case("percentile") => {}
                _ => name.words.push(word.to_lowercase()),
            }
        }
        name.words.order_by(Ord::cmp);
        name
    }

    /// How well this name fits a metric's. Their statistics must agree.
    pub fn fit(&self, metric: &Self) -> Option<Fit> {
        if self.text.eq_ignore_ascii_case(&metric.text) {
            return Some(Fit::Exact);
        }
        self.fit_of_words(metric).filter(|_| self.statistic == metric.statistic)
    }

    /// The same for what was measured, whatever the statistic.
    pub fn fit_of_words(&self, metric: &Self) -> Option<Fit> {
        let is_same = match self.words.is_empty() {
            true => self.base() == metric.base() && (metric.words.is_empty() || metric.words == [TIME]),
            false => self.words == metric.words,
        };
        if is_same {
            Some(Fit::SameWords)
        } else if self.is_duration() && metric.is_duration() {
            Some(Fit::Synonym)
        } else {
            self.words.iter().all(|word| metric.words.contains(word)).then_some(Fit::Part)
        }
    }

    /// Whether a rule that names this metric applies to that one. `p99` alone takes in every p99.
    pub fn covers(&self, metric: &str) -> bool {
        match self.fit(&Self::new(metric)) {
            Some(Fit::Exact | Fit::SameWords) => true,
            fit => fit.is_some() && self.words.is_empty() && self.statistic.is_some(),
        }
    }

    fn is_duration(&self) -> bool {
        self.base() == "s" && self.words.iter().all(|word| DURATIONS.contains(&&**word))
    }

    /// The base unit that the name gives, or else that of a duration.
    pub fn base(&self) -> &'static str {
        self.unit.as_deref().and_then(unit::parse).map_or("s", |unit| unit.base)
    }
}

/// Whether a setting that may name a metric applies to this one.
pub fn applies_to(named: &Option<MetricName>, metric: &str) -> bool {
    named.as_ref().is_none_or(|named| named.covers(metric))
}

impl From<MetricName> for String {
    fn from(name: MetricName) -> Self {
        name.text
    }
}

/// The words of a name. `p(99)`, `p99.9` and `p99_9` are one each.
fn words(text: &str) -> Vec<String> {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words: Vec<String> = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '%').filter(|word| !word.is_empty()) {
        let is_decimals = is_number(word.trim_end_matches("th").trim_end_matches('%'));
        match words.last_mut() {
            Some(last) if is_number(word) && ["p", "percentile"].contains(&&*last.to_lowercase()) => {
                *last = format!("p{word}");
            }
            Some(last) if is_decimals && is_number(last.strip_prefix(['p', 'P']).unwrap_or(last)) => {
                *last = format!("{last}.{word}");
            }
            _ => words.push(word.into()),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_found_as_tools_spell_them() {
        for (text, percent, words) in [
            ("time p99", 99.0, "time"),
            ("p50_tpot_ms", 50.0, "tpot"),
            ("http_req_duration p(95)", 95.0, "duration http req"),
            ("P99.9 Latency (ms)", 99.9, "latency"),
            ("p99_9_us", 99.9, ""),
            ("lat.p999", 99.9, "lat"),
            ("99.99%", 99.99, ""),
            ("95th percentile", 95.0, ""),
            ("percentile_90", 90.0, ""),
            ("median_ttft_ms", 50.0, "ttft"),
            ("p99-ns", 99.0, ""),
        ] {
            let name = MetricName::new(text);
            assert_eq!(
                (name.statistic, &*name.words.join(" ")),
                (Some(Statistic::Percentile(percent)), words)
            );
        }
        for text in ["p256", "p2p", "ops", "error_rate", "p"] {
            assert_eq!(MetricName::new(text).statistic, None, "{text}");
        }
    }

    #[test]
    fn a_rule_covers_no_more_than_it_names() {
        let covers = |rule, metric| MetricName::new(rule).covers(metric);
        assert!(covers("p99", "time p99") && covers("p99", "p99_ttft") && covers("Error rate", "error_rate"));
        assert!(!covers("time", "time p99") && !covers("time", "cpu_time") && !covers("p99", "time p99.9"));
        assert!(!covers("allocs", "time") && !covers("time", "allocations"));
    }
}
