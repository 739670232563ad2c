//! From a file's bytes to clean text, however it was compressed, encoded or coloured.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr2, memchr3};
use regex::Regex;

/// As much as is read of a file to tell whether it is text.
const HEAD: u64 = 4096;

/// How a gzip file starts.
const GZIP: [u8; 2] = [0x1f, 0x8b];

/// Colours and other terminal sequences, and the byte-order marks of files that were joined.
static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[()][0-B])|\u{feff}")
        .expect("the pattern is valid")
});

/// What GitHub Actions puts before each line of a downloaded log.
static LOG_STAMPS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[0-9-]{10}T[0-9:]{8}\.[0-9]{7}Z ").expect("the pattern is valid"));

/// What a file holds, after decompression.
pub enum Content {
    Text(Vec<u8>),
    /// Only its start was read.
    Binary,
    /// More than the limit.
    TooLarge,
}

/// Reads a stream, through gzip if it starts like that, and no further than is needed.
pub fn content(mut stream: impl Read, size: u64, limit: u64) -> io::Result<Content> {
    let mut head = Vec::new();
    stream.by_ref().take(2).read_to_end(&mut head)?;
    let stream = head.chain(stream);
    if head == GZIP { bounded(MultiGzDecoder::new(stream), 0, limit) } else { bounded(stream, size, limit) }
}

/// Like [`content`], for a file that has been read whole.
pub fn content_of(bytes: Vec<u8>, limit: u64) -> io::Result<Content> {
    if bytes.starts_with(&GZIP) {
        return content(&*bytes, 0, limit);
    }
    Ok(if is_binary(&bytes[..bytes.len().min(HEAD as usize)]) {
        Content::Binary
    } else {
        Content::Text(bytes)
    })
}

fn bounded(mut stream: impl Read, size: u64, limit: u64) -> io::Result<Content> {
    let mut bytes = Vec::with_capacity(HEAD as usize);
    stream.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    if is_binary(&bytes) {
        return Ok(Content::Binary);
    }
    if size > limit {
        return Ok(Content::TooLarge);
    }
    bytes.try_reserve_exact((size as usize).saturating_sub(bytes.len()))?;
    stream.by_ref().take(limit - bytes.len() as u64).read_to_end(&mut bytes)?;
    Ok(if stream.read(&mut [0])? > 0 { Content::TooLarge } else { Content::Text(bytes) })
}

/// About a tenth of random bytes are control characters; text has a stray one at most.
fn is_binary(head: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=0x07 | 0x0b | 0x0e..=0x1a | 0x1c..=0x1f);
    // Most text has no control character but its line breaks, which is quick to see.
    let is_plain = head.iter().fold(true, |is_plain, &byte| is_plain & (byte >= 0x20 || byte == b'\n'));
    let controls = if is_plain { 0 } else { head.iter().filter(is_control).count() };
    head.starts_with(b"%PDF-") || (controls > 8 && controls * 20 > head.len() && utf_16(head).is_none())
}

/// Without a byte-order mark, UTF-16 shows in the zero beside each ASCII character.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let head = &bytes[..bytes.len().min(512)];
    memchr(0, head)?;
    let pairs = head.as_chunks::<2>().0;
    let is_mostly = |ascii: usize| {
        let is_ascii = |pair: &&[u8; 2]| pair[1 - ascii] == 0 && (b'\t'..=b'~').contains(&pair[ascii]);
        pairs.iter().filter(is_ascii).count() * 4 > pairs.len() * 3
    };
    [UTF_16LE, UTF_16BE]
        .into_iter()
        .enumerate()
        .find(|&(ascii, _)| is_mostly(ascii))
        .map(|(_, encoding)| encoding)
}

/// The bytes as text with `\n` between its lines, and with no byte-order mark or colour codes.
pub fn text(bytes: Vec<u8>) -> String {
    let mut text = match utf_16(&bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| with_windows_1252(error.as_bytes())),
    };
    // One pass shows that most files need no more. 0xef starts a byte-order mark.
    let is_marked = memchr3(0x1b, 0xef, b'\r', text.as_bytes()).is_some();
    if is_marked && memchr2(0x1b, 0xef, text.as_bytes()).is_some() {
        remove(&ESCAPES, &mut text);
    }
    if text.as_bytes().get(27..29) == Some(b"Z ") {
        remove(&LOG_STAMPS, &mut text);
    }
    if is_marked && text.contains('\r') {
        text = with_line_feeds(&text);
    }
    if memchr(0xa0, text.as_bytes()).is_some() {
        // As in text that was copied from a web page.
        text = text.replace('\u{a0}', " ");
    }
    // DOS programs mark the end of a file so.
    text.truncate(text.trim_end_matches('\x1a').len());
    text
}

/// Only the bytes that are not UTF-8 are read as Windows-1252, since one log can mix the two.
fn with_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.extend([chunk.valid(), &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]);
    }
    text
}

fn remove(pattern: &Regex, text: &mut String) {
    if let Cow::Owned(shorter) = pattern.replace_all(text, "") {
        *text = shorter;
    }
}

fn with_line_feeds(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let content = line.trim_end_matches(['\r', '\n']);
        clean.extend(content.split('\r').flat_map(|piece| [piece, "\n"]));
        if content.len() == line.len() {
            clean.pop();
        }
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "name,time (µs)\ncafé,1.5\n";

    #[test]
    fn every_encoding_gives_the_same_text() {
        let wide =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let marked = format!("\u{feff}{CLEAN}");
        for bytes in [
            marked.clone().into_bytes(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            wide(CLEAN, u16::to_le_bytes),
            wide(CLEAN, u16::to_be_bytes),
            b"name,time (\xb5s)\ncaf\xe9,1.5\n".to_vec(),
            b"name,time (\xc2\xb5s)\ncaf\xe9,1.5\n".to_vec(),
        ] {
            assert!(!is_binary(&bytes), "{bytes:?}");
            assert_eq!(text(bytes), CLEAN);
        }
    }

    #[test]
    fn line_ends_colours_and_log_stamps_are_cleaned() {
        for dirty in [
            "name,time (µs)\r\ncafé,1.5\r\n",
            "name,time (µs)\rcafé,1.5\r",
            "name,time (µs)\r\r\ncafé,1.5\n\x1a",
            "\x1b[1;32mname\x1b(B\x1b[m,time (µs)\n\x1b]0;title\x07café,1.5\x1b[K\n",
            "2026-01-05T10:00:00.1234567Z name,time (µs)\n2026-01-05T10:00:01.0000000Z café,1.5\n",
        ] {
            assert_eq!(text(dirty.into()), CLEAN, "{dirty:?}");
        }
        assert_eq!(text("a\r\nb".into()), "a\nb");
    }

    #[test]
    fn an_endless_stream_is_left_at_the_limit_or_at_once() {
        assert!(matches!(content(io::repeat(b'a'), 0, 10_000), Ok(Content::TooLarge)));
        assert!(matches!(content(io::repeat(0), 0, u64::MAX), Ok(Content::Binary)));
    }
}
