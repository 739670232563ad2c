//! The machine and the software of a run.

use indexmap::IndexMap;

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
    key.split(|c: char| !c.is_alphabetic())
        .any(|word| words.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
}
