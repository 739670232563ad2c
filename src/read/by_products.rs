//! Files that hold numbers, but are no results of their own.

use super::formats::{Source, json, split_extension};

/// Whether this program wrote the file, or a harness wrote it beside the results that are read.
pub fn is_by_product(source: &Source) -> bool {
    is_own_report(source.text) || is_asv_index(source) || is_nvbench_csv(source)
}

fn is_own_report(text: &str) -> bool {
    let is_json = text.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with("\"schema\":"))
        && json::has_keys(&text[..text.floor_char_boundary(200)], &["version", "settings"]);
    is_json
        || text.starts_with("baseline_run,candidate_run,group,")
        || text.starts_with("described_run,group,")
}

/// asv's list of benchmarks, with the settings of each.
fn is_asv_index(source: &Source) -> bool {
    split_extension(source.path).0 == "benchmarks" && json::has_paths(source.text, &["*/param_names"])
}

fn is_nvbench_csv(source: &Source) -> bool {
    source.text.starts_with("Benchmark,Device,Device Name,")
        && source.neighbours.is_read(&format!("{}.json", split_extension(source.path).0))
}
