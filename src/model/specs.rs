//! The machine and the software of a run.

use indexmap::{IndexMap, IndexSet};

use crate::display::listed;

/// Section, then key, then value.
pub type Specs = IndexMap<String, IndexMap<String, String>>;

/// One line of the specifications, across the runs.
#[derive(Clone, Debug)]
pub struct SpecLine {
    pub section: String,
    pub key: String,
    /// One for each run.
    pub values: Vec<Option<String>>,
    /// The values differ in a way that could matter; a date or a load average does not.
    pub differs: bool,
}

/// The specifications of several files as one. Where they disagree on a line, it shows each value, unless it is one that always differs.
pub fn merged_specs<'a>(files: impl Iterator<Item = &'a Specs>) -> Specs {
    let mut all: IndexMap<&String, IndexMap<&String, IndexSet<&str>>> = IndexMap::new();
    for (section, lines) in files.flatten() {
        for (key, value) in lines {
            all.entry(section).or_default().entry(key).or_default().insert(value);
        }
    }
    let line = |(key, values): (&String, IndexSet<&str>)| {
        (
            key.clone(),
            if values.len() == 1 || is_fleeting(key) { values[0].into() } else { listed(values, 4) },
        )
    };
    all.into_iter().map(|(section, lines)| (section.clone(), lines.into_iter().map(line).collect())).collect()
}

/// Whether a line changes from run to run without bearing on the results, as a date or a load does.
pub fn is_fleeting(key: &str) -> bool {
    const WORDS: &str = "date datetime time timestamp started duration load loadavg uptime pid mhz actual current \
                         temperature free available used executable";
    mentions(key, WORDS)
}

/// Whether a line identifies the machine, and is neither a setting nor software.
pub fn is_hardware(key: &str) -> bool {
    const WORDS: &str = "cpu cpus processor processors cores gpu gpus device devices host hostname machine node arch \
                         architecture goarch";
    const OTHER: &str = "version driver runtime scaling governor clock frequency affinity config flags";
    mentions(key, WORDS) && !mentions(key, OTHER)
}

/// Whether such a line only names the machine, and says nothing of its kind.
pub fn is_host_name(key: &str) -> bool {
    mentions(key, "host hostname machine node")
}

fn mentions(key: &str, words: &str) -> bool {
    // What follows in brackets names a cell of a matrix.
    let key = key.split_once(" [").map_or(key, |(key, _)| key);
    key.split(|c: char| !c.is_alphabetic())
        .any(|word| words.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}
