//! Values as Python prints them, since scripts parse rocfft-perf's lines and files.

use std::path::{Component, Path, PathBuf};

use crate::display::printable;

/// The shortest text that reads back as the same number: `1.0`, `0.0001`, `1e-05`, `inf`.
pub fn float(value: f64) -> String {
    // Rust turns to an exponent where Python does, but neither signs nor pads it.
    let text = format!("{value:?}").to_ascii_lowercase();
    match text.split_once('e') {
        Some((digits, exponent)) => format!("{digits}e{:+03}", exponent.parse().unwrap_or(0)),
        None => text,
    }
}

/// A string inside a list.
pub fn quoted(text: &str) -> String {
    format!("'{}'", printable(&text.replace('\\', r"\\")).replace('\'', r"\'"))
}

/// A path with no `./` before it and no `/` after it.
pub fn path(path: &Path) -> String {
    let tidy: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    if tidy.as_os_str().is_empty() { ".".into() } else { printable(&tidy.to_string_lossy()).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_written_as_python_writes_them() {
        for text in
            ["1.0", "0.0001", "1e-05", "1.8744684504065423e-09", "1e-300", "1000000000000000.0", "1e+16"]
        {
            assert_eq!(float(text.parse().unwrap()), text);
        }
        assert_eq!([f64::INFINITY, f64::NAN].map(float), ["inf", "nan"]);
    }

    #[test]
    fn paths_are_tidied_as_pathlib_tidies_them() {
        assert_eq!(
            ["./ref/", "a//b", "./", "../x"].map(|text| path(Path::new(text))),
            ["ref", "a/b", ".", "../x"]
        );
    }
}
