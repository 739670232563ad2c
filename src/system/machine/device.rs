//! The GPUs, as `amd-smi`, `rocm-smi` or `nvidia-smi` describes them: how many there are, and the first in full.

use std::collections::BTreeSet;

use super::program::{PATIENCE, Silence, ask};
use super::{Facts, gibibytes};

/// A vendor's program, and how to read its answer.
struct Tool {
    program: &'static str,
    /// The arguments of each call. The answers are read as one.
    questions: &'static [&'static [&'static str]],
    /// `None` if it lists no GPU.
    read: fn(&str) -> Option<Facts>,
}

const TOOLS: [Tool; 3] = [
    // All of `static`, since its flags differ between versions.
    Tool { program: "amd-smi", questions: &[&["static"], &["metric", "--clock", "--perf-level"]], read: amd },
    // Deprecated, but all that older releases of ROCm have.
    Tool {
        program: "rocm-smi",
        questions: &[&[
            "--showproductname",
            "--showvbios",
            "--showperflevel",
            "--showclocks",
            "--showmeminfo",
            "vram",
        ]],
        read: rocm,
    },
    Tool {
        program: "nvidia-smi",
        // The highest clocks, since the present ones only say how idle the device is.
        questions: &[&[
            "--query-gpu=name,driver_version,vbios_version,memory.total,clocks.max.sm,clocks.max.memory",
            "--format=csv,noheader,nounits",
        ]],
        read: nvidia,
    },
];

/// The answer of the first tool that lists a GPU; nothing where no tool is installed.
pub fn facts() -> Facts {
    let mut trouble = None;
    for Tool { program, questions, read } in TOOLS {
        let answers: Result<String, Silence> =
            questions.iter().map(|it| ask(program, it, PATIENCE)).collect();
        match answers.map(|answers| read(&answers)) {
            Ok(Some(facts)) => return facts,
            Ok(None) => trouble = Some(format!("unknown ({program} lists no GPU)")),
            Err(Silence::TimedOut) => trouble = Some(format!("unknown ({program} did not answer in time)")),
            Err(Silence::NotInstalled) => {}
        }
    }
    vec![("device", trouble)]
}

/// Reads `GPU: 0` and the indented headings and `KEY: value` lines below it.
fn amd(answer: &str) -> Option<Facts> {
    let (mut gpus, mut gpu, mut heading) = (BTreeSet::new(), "", "");
    let mut entries = Vec::new();
    for (key, value) in answer.lines().filter_map(|line| line.split_once(':')) {
        match (key.trim(), value.trim()) {
            ("GPU", number) => {
                gpus.insert(number);
                gpu = number;
            }
            (key, "") => heading = key,
            (key, value) => entries.push((gpu, heading, key, value)),
        }
    }
    let first = *gpus.first()?;
    let value = |headings: &[&str], wanted: &str| {
        let mut of_first = entries.iter().filter(|entry| entry.0 == first && entry.2 == wanted);
        known(of_first.find(|entry| headings.is_empty() || headings.contains(&entry.1))?.3)
    };
    let mebibytes = value(&["VRAM"], "SIZE").and_then(|size| size.strip_suffix(" MB")?.parse::<u64>().ok());
    let level = value(&[], "PERF_LEVEL")
        .map(|level| level.trim_start_matches("AMDSMI_DEV_PERF_LEVEL_").to_lowercase());
    Some(vec![
        ("device", value(&["ASIC"], "MARKET_NAME")),
        ("device count", Some(gpus.len().to_string())),
        ("vbios version", value(&["VBIOS", "IFWI"], "PART_NUMBER")),
        ("vram", mebibytes.and_then(|size| size.checked_mul(1 << 20)).map(gibibytes)),
        ("performance level", level),
        ("system clock", value(&["GFX_0"], "MAX_CLK")),
        ("memory clock", value(&["MEM_0"], "MAX_CLK")),
    ])
}

/// Reads lines such as `GPU[0] : sclk clock level: 1: (800Mhz)`. Versions differ in their capitals.
fn rocm(answer: &str) -> Option<Facts> {
    let entries: Vec<(&str, &str, &str)> = (answer.lines())
        .filter_map(|line| {
            let (gpu, entry) = line.strip_prefix("GPU[")?.split_once(':')?;
            let (key, value) = entry.split_once(':')?;
            Some((gpu.trim(), key.trim(), value.trim()))
        })
        .collect();
    let (first, ..) = *entries.first()?;
    let value = |wanted: &str| {
        let found = entries.iter().find(|&&(gpu, key, _)| gpu == first && key.eq_ignore_ascii_case(wanted));
        known(found?.2)
    };
    let clock = |key| Some(value(key)?.rsplit_once('(')?.1.trim_end_matches(')').to_owned());
    let gpus: BTreeSet<&str> = entries.iter().map(|&(gpu, ..)| gpu).collect();
    Some(vec![
        ("device", value("card series").or_else(|| value("card model"))),
        ("device count", Some(gpus.len().to_string())),
        ("vbios version", value("vbios version")),
        ("vram", value("vram total memory (B)").and_then(|bytes| bytes.parse().ok()).map(gibibytes)),
        ("performance level", value("performance level")),
        ("system clock", clock("sclk clock level")),
        ("memory clock", clock("mclk clock level")),
    ])
}

/// Reads a line of values for each GPU, in the order of the query.
fn nvidia(answer: &str) -> Option<Facts> {
    let mut gpus = answer.lines().filter_map(|line| {
        <[Option<String>; 6]>::try_from(line.split(',').map(known).collect::<Vec<_>>()).ok()
    });
    let [name, driver, vbios, mebibytes, system_clock, memory_clock] = gpus.next()?;
    let megahertz = |clock: Option<String>| clock.map(|clock| clock + " MHz");
    Some(vec![
        ("device", name),
        ("device count", Some((1 + gpus.count()).to_string())),
        ("driver version", driver),
        ("vbios version", vbios),
        ("vram", mebibytes.and_then(|size| size.parse::<u64>().ok()?.checked_mul(1 << 20)).map(gibibytes)),
        ("system clock", megahertz(system_clock)),
        ("memory clock", megahertz(memory_clock)),
    ])
}

/// A value, unless it stands for none: `N/A`, `[N/A]`, `[Not Supported]`.
fn known(value: &str) -> Option<String> {
    let value = value.trim();
    (value != "N/A" && !value.starts_with('[')).then(|| value.into())
}
