//! Turns lenient JSON into strict JSON with the same line numbers.
//!
//! By hand, because JSON5 parsers neither keep the records before a cut nor pass over a log around them.

use crate::model::Error;

/// As deep as serde_json goes. No harness comes near it.
pub const DEEPEST: usize = 127;

/// Strict JSON, unless the original was beyond repair.
pub struct Repaired {
    pub text: String,
    /// The original ends early. The text is closed after the last complete element of an outermost list.
    pub cut: bool,
}

/// Where the JSON starts: at the first line that opens like JSON, and not like `[ 50%] Built`.
pub fn start(text: &str) -> Option<usize> {
    memchr::memchr2_iter(b'{', b'[', text.as_bytes()).find(|&at| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n') || before.ends_with("*/")) && opens(&text[at..])
    })
}

fn opens(text: &str) -> bool {
    let inside = text[1..].trim_start();
    if inside.is_empty() || inside.starts_with('"') || inside.starts_with("//") || inside.starts_with("/*") {
        return true;
    }
    if text.starts_with('{') {
        return inside.starts_with(['}', '#']);
    }
    let after_number = inside.trim_start_matches(|c: char| c.is_ascii_digit() || ".-+e".contains(c));
    inside.starts_with(['{', '[', ']']) || inside.starts_with("# ") || after_number.starts_with(',')
}

/// Drops comments, trailing commas and the text around the document, and quotes `NaN` and its kin.
pub fn repair(text: &str) -> Result<Repaired, Error> {
    let start = start(text).unwrap_or(0);
    let mut copy = Strict::default();
    copy.keep_lines(&text[..start]);
    let mut rest = &text[start..];
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        rest = after;
        copy.push(token);
        if copy.closers.len() > DEEPEST {
            return Err(Error::new(format!("The JSON is nested more than {DEEPEST} levels deep."))
                .hint("Move the file out of the run if it holds no results.")
                .line(copy.text.lines().count()));
        }
        if copy.closers.is_empty() && matches!(token, "}" | "]") {
            refuse_second_document(text, start, text.len() - rest.len())?;
            break;
        }
    }
    Ok(copy.finish())
}

/// Reading only the first of two appended documents would lose results in silence.
fn refuse_second_document(text: &str, first: usize, end: usize) -> Result<(), Error> {
    let first_key = |at: usize| text[at..].split('"').nth(1);
    match start(&text[end..]).map(|offset| end + offset) {
        Some(second) if first_key(second) == first_key(first) => {
            Err(Error::new("A second JSON document starts here.")
                .hint("Keep each in a file of its own; files named run-1, run-2 and so on are replicates.")
                .line(text[..=second].lines().count()))
        }
        _ => Ok(()),
    }
}

/// The strings, words and punctuation of a JSON text.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let all = std::iter::from_fn(move || {
        let token;
        (token, text) = text.split_at(token_length(text));
        (!token.is_empty()).then_some(token)
    });
    all.filter(|token| !is_filler(token))
}

fn is_filler(token: &str) -> bool {
    token.starts_with(|c: char| c.is_whitespace() || c == '/' || c == '#')
}

/// The length of the string, comment, word, white space or single character that starts the text.
fn token_length(text: &str) -> usize {
    let is_word = |c: char| c.is_alphanumeric() || "+-.()".contains(c);
    let length = if text.starts_with('"') {
        let mut escaped = false;
        let closing = text.bytes().skip(1).position(|byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        closing.map(|at| at + 2)
    } else if text.starts_with("//") || text.starts_with('#') {
        text.find('\n')
    } else if let Some(comment) = text.strip_prefix("/*") {
        comment.find("*/").map(|at| at + 4)
    } else if text.starts_with(is_word) {
        text.find(|c| !is_word(c))
    } else if text.starts_with(char::is_whitespace) {
        text.find(|c: char| !c.is_whitespace())
    } else {
        text.chars().next().map(char::len_utf8)
    };
    length.unwrap_or(text.len())
}

/// The strict copy, as it grows.
#[derive(Default)]
struct Strict {
    text: String,
    /// The brackets that are still to come, the innermost last.
    closers: Vec<char>,
    /// A comma is held back until it is known not to trail.
    comma: bool,
    /// The length of the text and the brackets owed after the last complete element of an outermost list.
    last_record: Option<(usize, String)>,
}

impl Strict {
    fn push(&mut self, token: &str) {
        match token {
            "," => self.comma = true,
            "}" | "]" => self.close(token),
            _ if is_filler(token) => self.keep_lines(token),
            _ => self.push_value(token),
        }
    }

    fn push_value(&mut self, token: &str) {
        if std::mem::take(&mut self.comma) {
            self.text.push(',');
        }
        match token {
            "{" => self.closers.push('}'),
            "[" => self.closers.push(']'),
            _ => {}
        }
        match super::scalar::number(token) {
            Some(number) if !number.is_finite() => self.text.extend(["\"", token, "\""]),
            _ => self.text.push_str(token),
        }
    }

    fn close(&mut self, bracket: &str) {
        self.comma = false;
        self.closers.pop();
        self.text.push_str(bracket);
        if self.closers.split_last().is_some_and(|(last, outer)| *last == ']' && !outer.contains(&']')) {
            self.last_record = Some((self.text.len(), self.closers.iter().rev().collect()));
        }
    }

    fn keep_lines(&mut self, dropped: &str) {
        self.text.push(' ');
        self.text.extend(dropped.matches('\n'));
    }

    fn finish(mut self) -> Repaired {
        let cut = !self.closers.is_empty();
        if let (true, Some((length, closers))) = (cut, self.last_record) {
            self.text.truncate(length);
            self.text.push_str(&closers);
        }
        Repaired { text: self.text, cut }
    }
}
