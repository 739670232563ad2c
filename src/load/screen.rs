//! Tells a file that never held results from one that has lost them, and vets what the readers return.

use indexmap::IndexMap;
use memchr::memchr2_iter;
use serde::de::IgnoredAny;

use super::walk::Entry;
use crate::formats::warnings::cut_short_error;
use crate::formats::{Part, console, json, limits, split_extension};
use crate::model::display::{count, counted, shortened};
use crate::model::{Case, Error, Outcome, Replicate, Severity, Warning};

/// Documents, pictures, programs, and what rocfft-perf derives. Some of them quote results.
#[rustfmt::skip]
const OTHER_EXTENSIONS: &[&str] = &[
    "md", "markdown", "rst", "adoc", "html", "htm", "tex", "typ", "pdf", "docx", "ipynb", "svg", "png", "jpg",
    "jpeg", "gif", "css", "rs", "go", "py", "c", "cc", "cpp", "cu", "h", "hpp", "java", "cs", "sh", "toml",
    "yml", "yaml", "patch", "diff", "orig", "bak", "swp", "mdat", "sdat", "ptsdat",
];

/// How many warnings of one kind a file may raise before the rest are counted.
const ALIKE: usize = 10;

const MOVE_IT: &str = "Run the benchmark again, or move the file out of the run if it holds no results.";

/// Whether a file that was found in a folder need not be opened.
pub fn is_no_result_by_name(entry: &Entry) -> bool {
    let stem = split_extension(&entry.name).0;
    let is_editors = stem.starts_with("._") || stem.starts_with(".#") || entry.name.ends_with('~');
    !entry.is_given
        && (is_editors
            || stem.eq_ignore_ascii_case("readme")
            || OTHER_EXTENSIONS.contains(&&*entry.extension()))
}

/// Whether the text is a JSON or CSV report that this program wrote.
pub fn is_own_report(text: &str) -> bool {
    let is_json = text.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with("\"schema\":"))
        && json::has_keys(&text[..text.floor_char_boundary(200)], &["version", "settings"]);
    is_json
        || text.starts_with("baseline_run,candidate_run,group,")
        || text.starts_with("described_run,group,")
}

/// The warning for a file that is not text.
pub fn binary(entry: &Entry) -> Option<Warning> {
    entry.promises_results().then(|| Warning::unreadable(Error::new("the file is not text").hint(MOVE_IT)))
}

/// The warning for a file above the size limit.
pub fn too_large(entry: &Entry) -> Warning {
    let message =
        format!("The file is past the limit of {} MiB after decompression.", limits::FILE_BYTES >> 20);
    let severity = if entry.promises_results() { Severity::Loss } else { Severity::Caution };
    let hint = "Split the file, or move it out of the run if it holds no results.";
    Warning { severity, ..Warning::loss("too-large", message).hint(hint) }
}

/// Refuses a text of so many tiny pieces that parsing it would take many times its size in memory.
pub fn check_size(text: &str) -> Result<(), Error> {
    let check = |[a, b]: [u8; 2], limit, things| {
        let found = if text.len() > limit { memchr2_iter(a, b, text.as_bytes()).count() } else { 0 };
        limits::check(found, limit, things)
    };
    check(*b"{[", limits::OBJECTS, "objects and lists")?;
    check(*b",\n", limits::FILE_SAMPLES, "values and lines")
}

/// The warning for text in no known format, if it looks as though it was meant to be in one.
pub fn unrecognised(entry: &Entry, text: &str) -> Option<Warning> {
    if !entry.promises_results() {
        return console::advice(text);
    }
    if text.trim().is_empty() {
        return Some(Warning::unreadable(Error::new("the file is empty").hint(MOVE_IT)));
    }
    match &*entry.extension() {
        "json" => json::parse::<IgnoredAny>(text).err().map(Warning::unreadable),
        // rocfft-perf's reports leave the data of their histograms behind.
        "dat" if split_extension(&entry.name).0.starts_with("histogram") => None,
        "dat" | "csv" | "tsv" if !text.contains('\n') => Some(Warning::unreadable(cut_short_error().line(1))),
        "dat" => Some(
            Warning::caution("unrecognised", "The file has no row of a name, a count and times.")
                .hint(MOVE_IT),
        ),
        _ => None,
    }
}

/// Holds a part to the limits and to what the model promises, and names the file in its warnings.
pub fn vet(part: &mut Part, entry: &Entry) -> Result<(), Error> {
    let mut tally = limits::Tally::default();
    for case in &mut part.cases {
        let samples = case.replicates().iter().map(|replicate| replicate.samples().len()).sum();
        tally.case(&case.name).and(limits::check_name(&case.group)).and(tally.samples(samples, samples))?;
        part.warnings.extend(drop_unusable(case));
    }
    part.warnings = thinned(std::mem::take(&mut part.warnings));
    for warning in &mut part.warnings {
        warning.file = Some(entry.shown());
    }
    Ok(())
}

/// Drops infinite and undefined values and negative times, which a change of unit can also produce.
fn drop_unusable(case: &mut Case) -> Option<Warning> {
    let Outcome::Measured(replicates) = &mut case.outcome else { return None };
    let is_usable = |value: &f64| value.is_finite() && (*value >= 0.0 || &*case.unit != "s");
    if let Some(first) = replicates.first().filter(|_| !case.steps.is_empty()) {
        let mut kept = first.samples().iter().map(is_usable);
        case.steps.retain(|_| kept.next().unwrap_or(false));
    }
    let mut dropped = 0;
    replicates.retain_mut(|replicate| match replicate {
        Replicate::Samples(samples) => {
            let before = samples.len();
            samples.retain(is_usable);
            dropped += before - samples.len();
            !samples.is_empty()
        }
        Replicate::Summary(summary) => {
            summary.median = summary.median.filter(is_usable);
            summary.deviation =
                summary.deviation.filter(|deviation| deviation.is_finite() && *deviation >= 0.0);
            dropped += usize::from(!is_usable(&summary.mean));
            is_usable(&summary.mean)
        }
    });
    if replicates.is_empty() {
        case.outcome = Outcome::Failed("no usable value".into());
    }
    (dropped > 0).then(|| {
        let (metric, name, values) = (&case.metric, shortened(&case.name, 60), counted(dropped, "value"));
        let message =
            format!("The {metric} of {name} lost {values} for being negative, infinite or undefined.");
        Warning::caution("bad-value", message).hint("Check how the benchmark measures it.")
    })
}

/// The first few warnings of each kind, and a count of the rest.
fn thinned(warnings: Vec<Warning>) -> Vec<Warning> {
    let mut kinds: IndexMap<(&str, Severity), Vec<Warning>> = IndexMap::new();
    for warning in warnings {
        kinds.entry((warning.code, warning.severity)).or_default().push(warning);
    }
    let thin = |mut alike: Vec<Warning>| {
        if alike.len() > ALIKE + 1 {
            let bound = if alike.len() >= limits::WARNINGS { "at least " } else { "" };
            alike[ALIKE].message =
                format!("From here on, {bound}{} more of these follow.", count(alike.len() - ALIKE));
            alike.truncate(ALIKE + 1);
        }
        alike
    };
    kinds.into_values().flat_map(thin).collect()
}
