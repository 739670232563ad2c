//! Feeds every reader damaged copies of the samples. None may panic or break the model's promises.
//!
//! The tests run a short, seeded round. docs/limits.md says how to run a long one.

use std::io::{Cursor, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use fastrand::Rng;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::declared::Readers;
use super::decode::Content;
use super::entry::Entry;
use super::file::{self, ParsedFile};
use super::input::Input;
use super::walk::{self, Listing};
use super::{Options, decode};
use crate::model::{Outcome, Replicate, Run};

/// What parsers tend to trip over.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "0", "-0", "-1", "1e-320", "1e308", "1e999", "NaN", "-inf", "null", "true", "18446744073709551616",
    "4294967295", "\"\"", "\"", "[]", "{}", "[", "]", "{", "}", "<", ">", "/", "\\", ",", ";", ":", "\t", "\n",
    " ", "#", "_", "-", "=", ".", "(", ")", "$", "é", "µs", "\u{2028}", "\0", "\x1b[", "ms", "GB/s", "run", "step",
];
/// Larger samples slow the search and show nothing more.
const LARGEST_SAMPLE: u64 = 32 << 10;
const LARGEST_TEXT: u64 = 1 << 20;

/// The samples below the folders, by format, so that each reader gets an equal share.
fn samples(folders: &[PathBuf]) -> IndexMap<&'static str, Vec<(Entry, Vec<u8>)>> {
    let mut samples: IndexMap<_, Vec<_>> = IndexMap::new();
    for entry in folders.iter().flat_map(|folder| walk::list(folder, &[]).unwrap().files) {
        if entry.path.metadata().unwrap().len() <= LARGEST_SAMPLE {
            let bytes = fs::read(&entry.path).unwrap();
            if let Some(format) = read(&entry, &bytes).format {
                samples.entry(format.name).or_default().push((entry, bytes));
            }
        }
    }
    samples
}

fn read(entry: &Entry, bytes: &[u8]) -> ParsedFile {
    let text = match decode::content(&mut &*bytes, 0, LARGEST_TEXT) {
        Ok(Content::Text(text)) => text,
        _ => decode::text(bytes.into()),
    };
    ParsedFile::of_text(entry, &text, &Default::default(), file::parse)
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
    let around = |at: usize, is_inside: &dyn Fn(&u8) -> bool| {
        let before = bytes[..at].iter().rev().take_while(|byte| is_inside(byte)).count();
        at - before..at + bytes[at..].iter().take_while(|byte| is_inside(byte)).count()
    };
    let (at, elsewhere) = (rng.usize(..=bytes.len()), rng.usize(..=bytes.len()));
    let line = |at| around(at, &|byte| *byte != b'\n');
    let piece = PIECES[rng.usize(..PIECES.len())].as_bytes().to_vec();
    let (range, replacement) = match rng.u8(..12) {
        0 => (at..bytes.len(), Vec::new()),
        1 => (at..bytes.len().min(at + 1), vec![rng.u8(..)]),
        2 => (at..at, piece),
        3 => (line(at), Vec::new()),
        4 => (line(at), bytes[line(elsewhere)].to_vec()),
        5 => {
            (at..at, bytes[elsewhere..bytes.len().min(elsewhere + rng.usize(..200))].repeat(rng.usize(1..20)))
        }
        6 | 7 => (around(at, &is_word), bytes[around(elsewhere, &is_word)].to_vec()),
        8 => (around(at, &|byte| *byte != b'"'), piece),
        _ => (around(at, &is_word), piece),
    };
    bytes.splice(range, replacement);
}

fn load(entry: &Entry, bytes: &[u8]) {
    assert_sound_if_read(Input::new(&entry.path, Listing::default(), vec![read(entry, bytes)]));
}

fn assert_sound_if_read(input: Input) {
    if input.require_results().is_ok() {
        input.into_runs(true, &Options::default()).unwrap().iter().for_each(|run| assert_sound(&run.run));
    }
}

fn assert_sound(run: &Run) {
    let mut keys = FxHashSet::default();
    for case in &run.cases {
        assert!(keys.insert((&case.group, &case.name, &case.metric)), "{} occurs twice", case.name);
        assert!(case.key.parameters.iter().filter_map(|param| param.number()).all(f64::is_finite));
        let work = [case.work.flops, case.work.bytes, case.work.items];
        assert!(work.into_iter().flatten().all(f64::is_finite), "{case:?}");
        let Outcome::Measured(replicates) = &case.outcome else { continue };
        assert!(case.steps.is_empty() || case.steps.len() == replicates[0].samples().len());
        assert!(!replicates.is_empty());
        assert!(replicates.iter().all(|replicate| match replicate {
            Replicate::Samples(samples) =>
                !samples.is_empty() && samples.iter().all(|value| value.is_finite()),
            Replicate::Summary(summary) => summary.mean.is_finite() && summary.n != Some(0),
        }));
    }
}

/// Gives each format a damaged sample, round after round, and returns the files in which failures were kept.
fn fuzz(folders: &[PathBuf], seed: u64, mut goes_on: impl FnMut(usize) -> bool) -> Vec<PathBuf> {
    const MOST_FAILURES: usize = 20;
    let (samples, mut rng, mut failures) = (samples(folders), Rng::with_seed(seed), Vec::new());
    let mut names = super::formats::FORMATS.iter().map(|format| format.name);
    assert_eq!(names.find(|name| !samples.contains_key(name)), None, "a format has no sample");
    for round in (0..).take_while(|&round| goes_on(round)) {
        for of_format in samples.values() {
            let (entry, bytes) = &of_format[rng.usize(..of_format.len())];
            let mut bytes = bytes.clone();
            (0..1 << rng.u8(..4)).for_each(|_| mutate(&mut bytes, &mut rng));
            if panic::catch_unwind(AssertUnwindSafe(|| load(entry, &bytes))).is_err() {
                let name = entry.path.file_name().unwrap().display();
                failures.push(env::temp_dir().join(format!("perfpress-fuzz-{seed}-{round}-{name}")));
                fs::write(&failures[failures.len() - 1], bytes).unwrap();
            }
        }
        if failures.len() >= MOST_FAILURES {
            break;
        }
    }
    failures
}

fn project_samples() -> Vec<PathBuf> {
    ["tests/fixtures", "sample-runs"].map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).into()
}

#[test]
fn damaged_samples_are_survived() {
    assert_eq!(fuzz(&project_samples(), 1, |round| round < 40), [] as [PathBuf; 0]);
}

#[test]
fn damaged_declarations_are_survived() {
    let mut rng = Rng::with_seed(1);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/read/declared/tools");
    for entry in walk::list(&folder, &[]).unwrap().files.iter().filter(|entry| entry.extension() == "toml") {
        let whole = format!("[[readers]]\nfiles = '*'\n{}", fs::read_to_string(&entry.path).unwrap());
        assert!(Readers::parse(&whole).is_ok(), "{}", entry.name);
        for _ in 0..10 {
            let mut bytes = whole.clone().into_bytes();
            mutate(&mut bytes, &mut rng);
            let error = Readers::parse(&String::from_utf8_lossy(&bytes)).err();
            assert!(error.as_ref().is_none_or(|error| error.line.is_some()), "{error:?}");
        }
    }
}

/// A zip and a tar file of a few samples.
fn archives() -> [Vec<u8>; 2] {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut tar = tar::Builder::new(Vec::new());
    for name in ["real/go/cpu.txt", "real/hyperfine/new.csv"] {
        let path = project_samples()[0].join(name);
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&fs::read(&path).unwrap()).unwrap();
        tar.append_path_with_name(path, name).unwrap();
    }
    [zip.finish().unwrap().into_inner(), tar.into_inner().unwrap()]
}

#[test]
fn damaged_archives_are_survived() {
    let (mut rng, file) = (Rng::with_seed(1), tempfile::NamedTempFile::with_suffix(".zip").unwrap());
    for mut bytes in archives().into_iter().cycle().take(200) {
        (0..1 << rng.u8(..3)).for_each(|_| mutate(&mut bytes, &mut rng));
        fs::write(&file, bytes).unwrap();
        if let Ok(input) = Input::read(file.path(), &Options::default()) {
            assert_sound_if_read(input);
        }
    }
}

/// Damage to the zip itself seldom gets past its checksums, so this damages the XML inside.
#[test]
fn damaged_workbooks_are_survived() {
    let (mut rng, entry) =
        (Rng::with_seed(1), Entry::child(&project_samples()[0].join("plain/workbook.xlsx")));
    let mut sound = zip::ZipArchive::new(fs::File::open(&entry.path).unwrap()).unwrap();
    for damaged in (0..sound.len()).cycle().take(400) {
        let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for at in 0..sound.len() {
            let (mut member, mut bytes) = (sound.by_index(at).unwrap(), Vec::new());
            if at != damaged {
                copy.raw_copy_file(member).unwrap();
                continue;
            }
            member.read_to_end(&mut bytes).unwrap();
            (0..1 << rng.u8(..3)).for_each(|_| mutate(&mut bytes, &mut rng));
            copy.start_file(member.name().unwrap(), zip::write::SimpleFileOptions::default()).unwrap();
            copy.write_all(&bytes).unwrap();
        }
        load(&entry, &copy.finish().unwrap().into_inner());
    }
}

#[test]
#[ignore = "runs for minutes"]
fn a_long_search_finds_nothing() {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(number("FUZZ_SECONDS", 300));
    let mut folders = project_samples();
    folders.extend(env::var_os("FUZZ_SAMPLES").map(PathBuf::from));
    let mut rounds = 0;
    let failures = fuzz(&folders, number("FUZZ_SEED", 2), |round| {
        rounds = round;
        Instant::now() < end
    });
    println!("{rounds} damaged samples of each format");
    assert_eq!(failures, [] as [PathBuf; 0]);
}
