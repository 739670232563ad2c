//! NVBench's `--json`, with the samples that `--jsonbin` writes beside it.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::benchmark::Benchmark;
use super::json::{self, Document, Number, Text};
use super::measure::{Measure, Metric, work_at};
use super::{Format, Part, Source};
use crate::display;
use crate::model::{Dimension, Error, Sampling, Summary, TIME, Warning, Work};
use crate::order::Sort;

/// NVBench's JSON.
pub const FORMAT: Format =
    Format { name: "NVBench", sampling: Some(Sampling::Samples("--jsonbin FILE")), recognise, read };

/// The kinds of measurement, by preference: the prefix of their tags, their clock and their metric.
const MEASUREMENTS: [(&str, &str, &str); 3] =
    [("nv/cold", "gpu", TIME), ("nv/cpu_only", "cpu", TIME), ("nv/batch", "gpu", "batch time")];

#[derive(Deserialize)]
struct NvbenchOutput<'a> {
    #[serde(default)]
    meta: serde_json::Value,
    devices: Option<Vec<Device>>,
    #[serde(borrow)]
    benchmarks: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Device {
    id: Text,
    name: Text,
    number_of_sms: Text,
    sm_default_clock_rate: Number,
    global_memory_size: Number,
    global_memory_bus_bandwidth: Number,
    ecc_state: bool,
}

#[derive(Deserialize)]
struct Family<'a> {
    name: Text,
    #[serde(borrow)]
    states: Option<Vec<&'a RawValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct State {
    device: Text,
    axis_values: Option<Vec<Field>>,
    summaries: Option<Vec<Tagged>>,
    is_skipped: bool,
    skip_reason: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tagged {
    tag: Text,
    data: Option<Vec<Field>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Field {
    name: Text,
    r#type: Text,
    value: Text,
}

impl Field {
    /// Ranges of floats are built by addition, which leaves values such as 0.00030000000000000003.
    fn shown(&self) -> String {
        let float = self.value.parse::<f64>().ok().filter(|_| &*self.r#type == "float64");
        let rounded = float.and_then(|value| format!("{value:.11e}").parse::<f64>().ok());
        rounded.map_or_else(|| self.value.to_string(), |value| value.to_string())
    }
}

impl State {
    fn text(&self, tag: &str, field: &str) -> Option<&str> {
        let summary = self.summaries.iter().flatten().find(|summary| &*summary.tag == tag)?;
        summary.data.iter().flatten().find(|found| &*found.name == field).map(|found| &*found.value)
    }

    fn number(&self, tag: &str) -> Option<f64> {
        self.text(tag, "value")?.parse().ok()
    }
}

fn recognise(source: &Source) -> bool {
    let has = |paths| json::has_paths(source.text, paths);
    has(&["benchmarks/[]/states/[]/axis_values"]) || has(&["meta/version/nvbench"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let file: NvbenchOutput = document.salvage(&mut part.warnings)?;
    let mut states = Vec::new();
    for family in document.records(&file.benchmarks, &mut part.warnings, Ok::<Family, _>) {
        let list = family.states.unwrap_or_default();
        states.extend(
            document.records(&list, &mut part.warnings, |state: State| Ok((family.name.clone(), state))),
        );
    }
    let mut used: Vec<&str> =
        states.iter().map(|(_, state)| &*state.device).filter(|id| !id.is_empty()).collect();
    used.order_by(Ord::cmp);
    used.dedup();

    let mut lacks_samples = false;
    let benchmarks = states.iter().map(|(family, state)| {
        let (measure, work) = measure(state, source, &mut lacks_samples);
        Benchmark { work, measures: vec![measure], ..identify(family, state, used.len() > 1) }
    });
    part.add_benchmarks(benchmarks.collect());
    if lacks_samples {
        let message =
            "Some of NVBench's sample files are missing or of the wrong length; summaries were read instead.";
        part.warnings
            .push(Warning::note("samples-missing", message).hint("Keep the -bin folder beside the JSON."));
    }
    for device in file.devices.iter().flatten().filter(|device| used.contains(&&*device.id)) {
        describe(&mut part, device, used.len() > 1);
    }
    part.spec("Software", "NVBench", file.meta["version"]["nvbench"]["string"].as_str().unwrap_or_default());
    Ok(vec![part])
}

/// A state's own name rounds its values and can repeat, so it is rebuilt.
fn identify(family: &str, state: &State, has_several_devices: bool) -> Benchmark {
    let mut benchmark = Benchmark::new(family, family);
    // It names a device, and is no axis to sweep.
    let device = Dimension::at("GPU".into(), (*state.device).into(), None);
    let is_named = has_several_devices && !state.device.is_empty();
    if is_named { &mut benchmark.params } else { &mut benchmark.conditions }.add(device);
    let mut axes = String::new();
    for axis in state.axis_values.iter().flatten() {
        let value = axis.shown();
        axes += &format!(" {}={value}", axis.name);
        benchmark.push_param(&axis.name, &value);
    }
    benchmark.bare_name = is_named.then(|| format!("{family}{axes}"));
    benchmark.name += &if is_named { format!(" Device={}{axes}", state.device) } else { axes };
    benchmark
}

fn measure(state: &State, source: &Source, lacks_samples: &mut bool) -> (Measure, Work) {
    let found = MEASUREMENTS.iter().find_map(|&(kind, clock, metric)| {
        Some((kind, clock, metric, state.number(&format!("{kind}/time/{clock}/mean"))?))
    });
    let Some((kind, clock, metric, mean)) = found.filter(|_| !state.is_skipped) else {
        // NVBench records an exception as a skip.
        let is_skip = state.is_skipped && !state.skip_reason.starts_with("Unexpected error");
        let stop = if is_skip { Metric::skipped } else { Metric::failed };
        return (stop(Metric::seconds(), &state.skip_reason), Work::default());
    };
    let metric = Metric::seconds().named(metric);
    let work_of = |rate: &str| work_at(state.number(&format!("{kind}/bw/{rate}"))?, mean);
    let work =
        Work { bytes: work_of("global/bytes_per_second"), items: work_of("item_rate"), ..Work::default() };

    let tag = format!("nv/json/bin:{kind}/sample_times");
    if let Some(path) = state.text(&tag, "filename") {
        match samples(source, path, state.text(&tag, "size")) {
            Some(samples) => return (metric.samples(samples), work),
            None => *lacks_samples = true,
        }
    }
    let statistic = |name: &str| state.number(&format!("{kind}/time/{clock}/{name}"));
    let summary = Summary {
        mean,
        median: statistic("median"),
        best: statistic("min"),
        deviation: statistic("stdev/relative").map(|fraction| fraction * mean),
        quartile_range: statistic("iqr/absolute"),
        margin: None,
        n: state.number(&format!("{kind}/sample_size")).map(|n| n as usize),
    };
    (metric.summary(summary), work)
}

/// The recorded path starts from wherever the harness ran, so only its last folder is trusted.
fn samples(source: &Source, path: &str, size: Option<&str>) -> Option<Vec<f64>> {
    let mut parts = path.rsplit(['/', '\\']);
    let (file, folder) = (parts.next()?, parts.next().filter(|folder| folder.ends_with("-bin"))?);
    let bytes = source.neighbours.bytes(&format!("{folder}/{file}"))?;
    let (floats, remainder) = bytes.as_chunks();
    let is_whole = remainder.is_empty() && !floats.is_empty() && Ok(floats.len()) == size?.parse();
    is_whole.then(|| floats.iter().map(|&float| f32::from_le_bytes(float).into()).collect())
}

fn describe(part: &mut Part, device: &Device, is_one_of_several: bool) {
    let section = if is_one_of_several { format!("Device {}", device.id) } else { "Device".into() };
    let shown =
        |number: Number, unit| number.finite().map(|value| display::value(value, unit)).unwrap_or_default();
    part.spec(&section, "gpu", &device.name);
    part.spec(&section, "multiprocessors", &device.number_of_sms);
    part.spec(&section, "clock", shown(device.sm_default_clock_rate, "Hz"));
    part.spec(&section, "memory", shown(device.global_memory_size, "B"));
    part.spec(&section, "peak bandwidth", shown(device.global_memory_bus_bandwidth, "B/s"));
    part.spec(&section, "error correction", if device.ecc_state { "on" } else { "off" });
}
