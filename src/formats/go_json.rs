//! Not written yet.

use super::Format;

pub const FORMAT: Format =
    Format { name: "go_json", sampling_flag: None, recognise: |_| false, read: |_| Ok(Vec::new()) };
