//! The numbers of one measurement, from how a tool writes them to base units.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use crate::display::shortened;
use crate::model::{Replicate, Summary, Work, unit};
use crate::read::formats::heading::Heading;
use crate::read::formats::{Metric, ReadOptions, work_at};
use crate::read::records::number;
use crate::stats::student::{t_critical, z_critical};

/// Each is a number, a text such as `1,200.5 ns`, or null.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Written {
    /// That of numbers without one.
    unit: Option<String>,
    samples: Vec<Value>,
    /// One sample or, beside any of the statistics below, the mean.
    value: Value,
    median: Value,
    best: Value,
    /// With `best`, it bounds a deviation that is not given.
    worst: Value,
    deviation: Value,
    quartile_range: Value,
    /// Half the width of the value's interval; may be in percent.
    margin: Value,
    /// The ends of that interval.
    interval: Option<[Value; 2]>,
    /// The interval's level in percent, if that is not 95.
    confidence: Option<f64>,
    count: Value,
    /// The samples behind the value, as pairs of a value and its count.
    histogram: Vec<(Value, u64)>,
    /// A rate that restates a time, such as `2.4 GiB/s`.
    rate: Value,
}

/// The same in base units.
pub struct Values {
    pub replicate: Replicate,
    pub work: Option<Work>,
    pub bins: Vec<(f64, u64)>,
}

impl Written {
    /// Whether nothing was measured.
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty() && self.value.is_null()
    }

    fn cells(&self) -> impl Iterator<Item = &Value> {
        self.samples.iter().chain([&self.value, &self.median, &self.deviation, &self.margin])
    }
}

/// How one file writes its numbers.
pub struct Notation<'a> {
    mark: char,
    options: &'a ReadOptions,
}

impl<'a> Notation<'a> {
    /// The decimal mark is that of the first number which allows only one, or else the point.
    pub fn of<'w>(all: impl Iterator<Item = &'w Written>, options: &'a ReadOptions) -> Self {
        let only_mark = |cell: &Value| {
            let (digits, _) = number::split_any(cell.as_str()?)?;
            let mut marks = ['.', ','].into_iter().filter(|&mark| number::with_mark(&digits, mark).is_some());
            marks.next().filter(|_| marks.next().is_none())
        };
        Self {
            mark: all.flat_map(Written::cells).find_map(only_mark).or(options.decimal).unwrap_or('.'),
            options,
        }
    }

    /// The metric of a measurement, named after its unit unless it has a name. Its factor is that of bare numbers.
    pub fn metric(&self, written: &Written, name: Option<&str>) -> Metric {
        let beside = written.cells().find_map(|cell| self.split(cell)).map(|(_, unit)| unit);
        let given = self.options.units.get(name.unwrap_or_default()).map(String::as_str);
        let (units, heading) =
            ([written.unit.as_deref(), beside, given], Heading::new(name.unwrap_or_default()));
        let metric = match units.into_iter().flatten().find(|unit| !unit.is_empty()) {
            None if written.is_empty() => Metric::seconds(),
            unit => heading.metric(unit.unwrap_or_default()),
        };
        Metric { name: name.map_or(metric.name, Into::into), ..metric }
    }

    /// An error completes a sentence that starts with the benchmark's name.
    pub fn values(&self, written: &Written, metric: &Metric) -> Result<Values, String> {
        let required = |cell: &Value| {
            let text = cell.as_str().map_or_else(|| Cow::from(cell.to_string()), Cow::from);
            self.convert(cell, written, metric)
                .ok_or_else(|| format!("has the value `{}`", shortened(&text, 40)))
        };
        let bins = written.histogram.iter().map(|(value, count)| Ok((required(value)?, *count)));
        let bins = bins.collect::<Result<_, String>>()?;
        if !written.samples.is_empty() {
            let samples = written.samples.iter().map(required).collect::<Result<Vec<_>, _>>()?;
            let work = self.work(&written.rate, samples.iter().sum::<f64>() / samples.len() as f64);
            return Ok(Values { replicate: Replicate::Samples(samples), work, bins });
        }
        let mean = required(&written.value)?;
        let summary = self.summary(mean, written, metric);
        let is_bare = summary == Summary { mean, ..Summary::default() };
        let replicate =
            if is_bare { Replicate::Samples(vec![mean]) } else { Replicate::Summary(summary.into()) };
        Ok(Values { replicate, work: self.work(&written.rate, mean), bins })
    }

    /// Tools write a spread of 0 or NaN where they have none.
    fn summary(&self, mean: f64, written: &Written, metric: &Metric) -> Summary {
        let value = |cell: &Value| self.convert(cell, written, metric);
        let spread = |spread: Option<f64>| spread.filter(|&spread| spread > 0.0 && spread.is_finite());
        let n = self.split(&written.count).map(|(count, _)| count as usize).filter(|&n| n > 0);
        let margin = match (&written.interval, self.split(&written.margin)) {
            (Some([low, high]), _) => value(high).zip(value(low)).map(|(high, low)| (high - low) / 2.0),
            (None, Some((percent, "%"))) => Some(mean * percent / 100.0),
            (None, _) => value(&written.margin),
        };
        let critical =
            |alpha| n.filter(|&n| n > 1).map_or(z_critical(alpha), |n| t_critical(alpha, n as f64 - 1.0));
        let level = written.confidence.filter(|level| (50.0..100.0).contains(level));
        let narrowing = level.map_or(1.0, |level| critical(0.05) / critical(1.0 - level / 100.0));
        // The Bhatia-Davis inequality. The bound is close where one sample lies far out, as is usual in timings.
        let widest = || Some(((value(&written.worst)? - mean) * (mean - value(&written.best)?)).sqrt());
        Summary {
            mean,
            median: value(&written.median),
            best: value(&written.best),
            deviation: spread(value(&written.deviation).or_else(|| n.and_then(|_| widest()))),
            quartile_range: spread(value(&written.quartile_range)),
            margin: spread(margin.map(|margin| margin * narrowing)),
            n,
        }
    }

    fn work(&self, rate: &Value, seconds: f64) -> Option<Work> {
        let (rate, written) = self.split(rate)?;
        let unit = unit::parse(written)?;
        let work = |base: &str| work_at(rate * unit.factor, seconds).filter(|_| unit.base == base);
        Some(Work { bytes: work("B/s"), items: work("items/s"), flops: work("FLOP/s"), fft: false })
    }

    /// The finite value of a cell in the metric's base unit, if its own unit allows that.
    fn convert(&self, cell: &Value, written: &Written, metric: &Metric) -> Option<f64> {
        let (number, beside) = self.split(cell)?;
        let factor = match Some(beside).filter(|unit| !unit.is_empty()).or(written.unit.as_deref()) {
            Some(unit) => match unit::parse(unit) {
                Some(known) => (known.base == metric.unit).then_some(known.factor)?,
                None => (unit.trim() == metric.unit).then_some(1.0)?,
            },
            None => metric.factor,
        };
        Some(number * factor).filter(|value| value.is_finite())
    }

    fn split<'c>(&self, cell: &'c Value) -> Option<(f64, &'c str)> {
        let Some(text) = cell.as_str() else { return Some((cell.as_f64()?, "")) };
        let (digits, unit) = number::split_any(text.trim())?;
        // A console with another code page garbles the `µ`, as in `┬╡s` and `?s`.
        let is_garbled = |micro: &str| !micro.is_empty() && micro.chars().all(|c| c == '?' || !c.is_ascii());
        let unit = match unit.trim() {
            "m" => "min",
            unit if unit.strip_suffix('s').is_some_and(is_garbled) => "µs",
            unit => unit,
        };
        Some((number::with_mark(&digits, self.mark)?, unit))
    }
}
