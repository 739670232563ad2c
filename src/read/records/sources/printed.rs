//! The numbers in a line that a program printed.

use std::sync::LazyLock;

use regex::Regex;

use crate::read::formats::heading;

/// No print that is meant to be read has longer lines.
pub const LONGEST_LINE: usize = 4000;

/// A number that stands alone, and the word after it, bare or in brackets, which may be its unit.
pub static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(?:[0-9]+(?:m|min) ?)?[0-9]+(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?";
    let margin = r"(?: *(?:±|\+/-) *[0-9.,]+)";
    let unit = r"(?:[kKMG] )?[A-Za-zµμ]+(?:/[A-Za-z]+)?";
    let unit = format!(r"(?<unit>{unit})|[(\[](?<bracketed>{unit})[)\]]");
    Regex::new(&format!(r"(?:^|[\s:=(\[~|])(?<number>{number})(?:{margin}? *(?:{unit}))?"))
        .expect("it is valid")
});

/// Whether the text holds a time or a rate.
pub fn has_time(text: &str) -> bool {
    NUMBER
        .captures_iter(text)
        .any(|found| found.name("unit").is_some_and(|it| heading::is_timed(it.as_str())))
}

/// Whether the line times the build or the whole program.
pub fn is_chore(line: &str) -> bool {
    static CHORE: LazyLock<Regex> = LazyLock::new(|| {
        let cargo = r"(Compiling|Download(ing|ed)) |Finished .*target\(s\)|test result: ";
        let go = r"(ok|FAIL) *\t\S+\t";
        let whole = r"((all|the|benchmarks?|tests?|suite|run|build) )*(completed|finished|built) in ";
        let pause = r"build (failed|successful) in |(retrying|waiting|sleeping) (?u:[^:=])*$";
        Regex::new(&format!(r"^[^A-Za-z]*({cargo}|{go}|(?i-u:{whole}|{pause}))")).expect("it is valid")
    });
    CHORE.is_match(line)
}

/// A line without a logger's level and place in the source. That place varies, so it is no prefix of a log.
pub fn message(line: &str) -> &str {
    static LOGGED: LazyLock<Regex> = LazyLock::new(|| {
        let place = r"[A-Za-z_][A-Za-z0-9_.<>:]*:[0-9]+ ?[-:\]]";
        Regex::new(&format!(r"^[^A-Za-z]*(INFO|DEBUG)[\]:| -]+{place} ?")).expect("it is valid")
    });
    let may_be_logged = line.contains("INFO") || line.contains("DEBUG");
    may_be_logged.then(|| LOGGED.find(line)).flatten().map_or(line, |found| &line[found.end()..])
}
