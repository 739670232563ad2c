//! From a file's bytes to clean text, however it was compressed, encoded or coloured.

use std::io::{self, Read};

use anstream::adapter::strip_str;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;
use memchr::memchr;

use super::records::workbook;

/// As much as is read of a file to tell whether it is text.
const HEAD: u64 = 4096;

/// How a gzip file starts.
pub const GZIP: [u8; 2] = [0x1f, 0x8b];

/// What a file holds, after decompression.
pub enum Content {
    Text(String),
    /// Only its start was read.
    Binary,
    /// More than the limit.
    TooLarge,
}

/// Reads a stream of about `size` bytes, through gzip if it starts like that, and no further than is needed.
pub fn content(mut stream: &mut dyn Read, size: u64, limit: u64) -> io::Result<Content> {
    let start = head(&mut stream)?;
    if !start.starts_with(&GZIP) {
        return rest(start, stream, size, limit);
    }
    let mut unzipped = MultiGzDecoder::new(start.chain(stream));
    rest(head(&mut unzipped)?, unzipped, 0, limit)
}

fn head(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(HEAD as usize);
    stream.take(HEAD).read_to_end(&mut head)?;
    Ok(head)
}

fn rest(mut bytes: Vec<u8>, stream: impl Read, size: u64, limit: u64) -> io::Result<Content> {
    if workbook::is_workbook(&bytes) {
        stream.take(limit).read_to_end(&mut bytes)?;
        return match (bytes.len() as u64 <= limit).then(|| workbook::text(&bytes, limit)) {
            Some(Ok(text)) => Ok(text.map_or(Content::Binary, Content::Text)),
            Some(Err(error)) if error.kind() != io::ErrorKind::FileTooLarge => Err(error),
            _ => Ok(Content::TooLarge),
        };
    }
    if is_binary(&bytes) {
        return Ok(Content::Binary);
    }
    if size > limit {
        return Ok(Content::TooLarge);
    }
    bytes.try_reserve_exact((size as usize).saturating_sub(bytes.len()))?;
    let mut stream = stream.take(limit - bytes.len() as u64);
    stream.read_to_end(&mut bytes)?;
    let has_more = stream.limit() == 0 && stream.into_inner().read(&mut [0])? > 0;
    Ok(if has_more { Content::TooLarge } else { Content::Text(text(bytes)) })
}

/// About a tenth of random bytes are control characters; text has a stray one at most.
fn is_binary(head: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=0x07 | 0x0b | 0x0e..=0x1a | 0x1c..=0x1f);
    // Searching is much quicker than counting, and binary data has some of these three.
    let controls = memchr::memchr3(0, 1, 2, head).map_or(0, |_| head.iter().filter(is_control).count());
    head.starts_with(b"%PDF-")
        || (controls > 8 && controls * 20 > head.len() && Encoding::for_bom(head).is_none())
}

/// The bytes as text with `\n` between its lines, and with no byte-order mark or colour codes.
pub fn text(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| decoded(error.as_bytes()));
    if memchr(0x1b, text.as_bytes()).is_some() {
        // Line by line, since the stripper drops other control characters too, and all that follows an open code.
        let plain = |line: &str| match line.contains('\x1b') {
            // Some programs end an application's string with a bell, as the stripper expects only of a system's.
            true => strip_str(&line.replace("\x1b_", "\x1b]")).collect(),
            false => line.to_owned(),
        };
        text = Vec::from_iter(text.split('\n').map(plain)).join("\n");
    }
    // Files that were joined have several byte-order marks, and text from a web page has no-break spaces.
    for (odd, plain) in [("\u{feff}", ""), ("\u{a0}", " "), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")] {
        if memchr(odd.as_bytes()[0], text.as_bytes()).is_some() {
            text = text.replace(odd, plain);
        }
    }
    // PowerShell takes a program's UTF-8 for the console's code page, or for the system's.
    let by_console = [("┬╡", "µ"), ("╬╝", "µ"), ("┬▒", "±"), ("Γöé", "│"), ("ΓöÇ", "─")];
    for (garbled, meant) in by_console.into_iter().chain([("Âµ", "µ"), ("Î¼", "µ"), ("Â±", "±")]) {
        if memchr(garbled.as_bytes()[0], text.as_bytes()).is_some() && text.contains(garbled) {
            text = text.replace(garbled, meant);
        }
    }
    // DOS programs mark the end of a file so.
    text.truncate(text.trim_end_matches('\x1a').len());
    text
}

/// Decodes by the byte-order mark, or else as chardetng says.
///
/// It is shown the first word that is not ASCII, as from a Western domain. `µs` is also a character of
/// Big5, for which it takes a whole file that repeats that unit.
fn decoded(bytes: &[u8]) -> String {
    const LONGEST_WORD: usize = 64;
    let mut words = bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let word = words.find(|word| !word.is_ascii()).unwrap_or_default();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&word[..word.len().min(LONGEST_WORD)], true);
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0.into_owned()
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
            b"name,time (\xb5s)\ncaf\xe9,1.5\n".to_vec(),
        ] {
            assert!(!is_binary(&bytes), "{bytes:?}");
            assert_eq!(text(bytes), CLEAN);
        }
    }

    #[test]
    fn windows_1252_is_known_by_one_character_however_often_it_comes() {
        for line in ["time (µs)\n", "a\t12µs\t14µs\n", "1,café", "é\n", "1.2 ± 0.3\n", "Größe,£\n"] {
            for clean in [line.to_owned(), line.repeat(1000)] {
                assert_eq!(text(encoding_rs::WINDOWS_1252.encode(&clean).0.into()), clean);
            }
        }
    }

    #[test]
    fn line_ends_and_colours_are_cleaned() {
        for dirty in [
            "name,time (µs)\r\ncafé,1.5\r\n",
            "name,time (µs)\rcafé,1.5\r",
            "name,time (µs)\r\r\ncafé,1.5\n\x1a",
            "\x1b[1;32mname\x1b(B\x1b[m,time (µs)\n\x1b]0;title\x07café,1.5\x1b[K\n",
            "\x1b_bk;t=1767607872000\x07name,time (µs)\n\x1b_bk;t=1767607873000\x07café,1.5\n",
        ] {
            assert_eq!(text(dirty.into()), CLEAN, "{dirty:?}");
        }
        assert_eq!(text("a\r\nb".into()), "a\nb");
        assert_eq!(text("\x1b[1ma\t1\x1b]open\nb\x07\t2".into()), "a\t1\nb\x07\t2");
    }

    #[test]
    fn an_endless_stream_is_left_at_the_limit_or_at_once() {
        assert!(matches!(content(&mut io::repeat(b'a'), 0, 10_000), Ok(Content::TooLarge)));
        assert!(matches!(content(&mut io::repeat(0), 0, u64::MAX), Ok(Content::Binary)));
    }
}
