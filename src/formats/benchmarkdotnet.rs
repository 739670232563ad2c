//! Not written yet.

use super::Format;

pub const FORMAT: Format =
    Format { name: "benchmarkdotnet", sampling_flag: None, recognise: |_| false, read: |_| Ok(Vec::new()) };
