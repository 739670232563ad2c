//! The XML of Catch2's `-r xml`, which holds summaries only.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::benchmark::{Benchmark, GroupName};
use super::json::DEEPEST;
use super::measure::Metric;
use super::{Format, Part, Source, warnings};
use crate::display;
use crate::model::{Error, Summary, Warning};

/// Catch2's XML.
pub const FORMAT: Format =
    Format { name: "Catch2 XML", sampling: None, recognise: |source| root(source.text).is_some(), read };

/// Where the root element of version 3 or 2 starts.
fn root(text: &str) -> Option<usize> {
    let start = memchr::memmem::find(text.as_bytes(), b"<Catch")?;
    let name = text[start + 1..].split([' ', '\n', '>']).next();
    matches!(name, Some("Catch2TestRun" | "Catch")).then_some(start)
}

/// A `BenchmarkResults` element, as far as it has been read.
#[derive(Default)]
struct OpenResults {
    name: String,
    samples: Option<usize>,
    mean: Option<f64>,
    /// Half of the interval of the mean.
    margin: Option<f64>,
    deviation: Option<f64>,
    failure: Option<String>,
}

/// The state of the walk through the elements.
#[derive(Default)]
struct Elements {
    /// The test case, then its sections.
    scopes: Vec<String>,
    open: Option<OpenResults>,
    benchmarks: Vec<Benchmark>,
    part: Part,
    depth: usize,
    /// A benchmark of the present test case has failed.
    has_failed_benchmark: bool,
    is_complete: bool,
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let start = root(source.text).unwrap_or(0);
    let mut reader = Reader::from_str(&source.text[start..]);
    let config = reader.config_mut();
    // What a test prints may be mixed in.
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    let line = |offset: u64| {
        source.text.bytes().take(start + offset as usize).filter(|&byte| byte == b'\n').count() + 1
    };
    let mut walk = Elements::default();
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if walk.depth == DEEPEST => {
                let message = format!("The XML is nested more than {DEEPEST} levels deep.");
                return Err(Error::new(message)
                    .hint("Use fewer nested sections.")
                    .line(line(reader.buffer_position())));
            }
            Ok(Event::Start(element)) => walk.enter(&element),
            Ok(Event::End(element)) => walk.leave(element.name().as_ref()),
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_)) => break,
            Ok(_) => {}
            Err(error) => {
                return Err(Error::new(format!("The XML is malformed: {error}."))
                    .hint("Have Catch2 write the file itself, with `-r xml -o FILE`.")
                    .line(line(reader.error_position())));
            }
        }
    }
    let Elements { benchmarks, mut part, is_complete, .. } = walk;
    if !is_complete {
        part.warnings.push(warnings::cut_short().line(source.text.lines().count()));
    } else if benchmarks.is_empty() && part.warnings.is_empty() {
        return Ok(Vec::new());
    }
    part.add_benchmarks(benchmarks);
    Ok(vec![part])
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.unescape_value().ok()?.into_owned())
}

impl Elements {
    fn enter(&mut self, element: &BytesStart) {
        self.depth += 1;
        let text = |name| attribute(element, name).unwrap_or_default();
        match (element.name().as_ref(), &mut self.open) {
            (b"Catch2TestRun" | b"Catch", _) => {
                self.is_complete = false;
                self.part.spec("Software", "Catch2", text("catch2-version"));
            }
            (b"TestCase", _) => {
                self.has_failed_benchmark = false;
                self.scopes.push(text("name"));
            }
            (b"Section", _) => self.scopes.push(text("name")),
            (b"BenchmarkResults", open) => {
                *open = Some(OpenResults {
                    name: text("name"),
                    samples: text("samples").parse().ok(),
                    ..OpenResults::default()
                });
            }
            (b"mean", Some(open)) => {
                let number = |name| text(name).parse::<f64>().ok();
                open.mean = number("value");
                open.margin =
                    number("upperBound").zip(number("lowerBound")).map(|(high, low)| (high - low) / 2.0);
            }
            (b"standardDeviation", Some(open)) => open.deviation = text("value").parse().ok(),
            (b"failed", Some(open)) => {
                open.failure = Some(text("message"));
                self.has_failed_benchmark = true;
            }
            (b"OverallResult", _) if text("success") == "false" => self.part.warn(self.failed_test()),
            _ => {}
        }
    }

    /// A loss, unless a failed benchmark already stands for it.
    fn failed_test(&self) -> Warning {
        let name = display::shortened(self.scopes.first().map_or("", String::as_str), 80);
        let message = format!("The test case `{name}` failed, so its benchmarks may be wrong or missing.");
        let warning = if self.has_failed_benchmark { Warning::caution } else { Warning::loss };
        warning("test-failed", message).hint("Fix the test first.")
    }

    fn leave(&mut self, element: &[u8]) {
        self.depth = self.depth.saturating_sub(1);
        match element {
            b"Catch2TestRun" | b"Catch" => self.is_complete = true,
            b"TestCase" | b"Section" => drop(self.scopes.pop()),
            b"BenchmarkResults" => {
                self.benchmarks.extend(self.open.take().map(|open| open.finish(&self.scopes)))
            }
            _ => {}
        }
    }
}

impl OpenResults {
    fn finish(self, scopes: &[String]) -> Benchmark {
        let metric = Metric::nanoseconds();
        let measure = match (self.failure, self.mean) {
            (None, Some(mean)) => metric.summary(Summary {
                mean,
                margin: self.margin,
                deviation: self.deviation,
                n: self.samples,
                ..Summary::default()
            }),
            (failure, _) => metric.failed(&failure.unwrap_or_default()),
        };
        let path: Vec<&str> = scopes.iter().chain([&self.name]).map(|name| name.trim()).collect();
        let (case, inside) = path.split_at(scopes.len().min(1));
        let benchmark = Benchmark::new(&path.join(" / "), &inside.join(" / "));
        Benchmark { suite: GroupName::plain(&case.concat()), measures: vec![measure], ..benchmark }
    }
}
