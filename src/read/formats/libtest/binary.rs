//! The binary that one of cargo's `Running` lines announces.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

/// One benchmark binary.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Binary<'a> {
    /// Its source file, or its crate where an old cargo does not give that.
    pub target: &'a str,
    /// Its crate and a hash, such as `parser-0123456789abcdef`.
    file: &'a str,
}

impl<'a> Binary<'a> {
    /// Reads `Running benches/parser.rs (target/release/deps/parser-0123456789abcdef)`, or the path alone.
    pub fn announced_by(line: &'a str) -> Option<Self> {
        let running = line.trim().strip_prefix("Running ")?;
        let (source, path) = running.split_once(" (").unwrap_or(("", running));
        // A CI system's `Running step 2` has no path.
        let (_, file) = path.rsplit_once(['/', '\\'])?;
        let file = file.split([' ', ')', '`']).next()?.trim_end_matches(".exe");
        let target = if source.is_empty() { crate_of(file) } else { source.trim_start_matches("unittests ") };
        Some(Self { target, file })
    }
}

fn crate_of(file: &str) -> &str {
    let is_hash = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
    file.rsplit_once('-').filter(|(_, hash)| is_hash(hash)).map_or(file, |(name, _)| name)
}

/// The name of each binary's crate. A workspace may have several of one name, which are numbered, since their hashes
/// change from build to build.
pub fn crate_names<'a>(binaries: impl Iterator<Item = &'a Binary<'a>>) -> Vec<String> {
    let mut files: FxHashMap<(&str, &str), IndexSet<&str>> = FxHashMap::default();
    let name = |binary: &Binary<'a>| {
        let name = crate_of(binary.file);
        match files.entry((binary.target, name)).or_default().insert_full(binary.file) {
            (0, _) => name.into(),
            (earlier, _) => format!("{name} #{}", earlier + 1),
        }
    };
    binaries.map(name).collect()
}
