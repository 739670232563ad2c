//! Makes one run of the parts that its files hold.

use indexmap::map::Entry;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};

use super::file::Reading;
use super::lookalikes;
use super::replicates::{self, Place};
use crate::formats::Part;
use crate::model::display::{counted, shortened};
use crate::model::{Case, Name, Outcome, Run, Severity, Specs, Warning, listed};

/// A part, with where it came from.
pub struct Piece<'a> {
    pub file: &'a Reading,
    pub part: Part,
    pub place: Option<Place>,
    /// The file's path inside the run, less what numbers its replicates.
    pub template: String,
}

impl<'a> Piece<'a> {
    pub fn new(file: &'a Reading, part: Part, declared: bool) -> Self {
        let name = &file.entry.name;
        let mut place = replicates::place(name, declared);
        if let Some(run) = part.run.as_ref().filter(|run| replicates::is_repetition(run)) {
            place = Some(match place {
                Some(outer) => Place { instance: format!("{} {run}", outer.instance), ..outer },
                None => Place { family: name.clone(), instance: run.clone(), kind: "runs" },
            });
        }
        Self { file, part, place, template: replicates::template(name, declared) }
    }
}

/// What makes a case the same case.
pub type Key = (Name, Name, Name);

/// A case's group, name and metric.
pub fn key(case: &Case) -> Key {
    (case.group.clone(), case.name.clone(), case.metric.clone())
}

/// The run that the pieces make up. They come in natural order, so every case's replicates do too.
pub fn merge(mut pieces: Vec<Piece>) -> Run {
    let mut run =
        Run { warnings: lookalikes::separate(&mut pieces), specs: specs(&pieces), ..Run::default() };
    record_files(&pieces, &mut run);
    let mut cases = Cases::default();
    let mut sources = IndexSet::new();
    for Piece { part, place, .. } in &mut pieces {
        run.warnings.append(&mut part.warnings);
        for case in std::mem::take(&mut part.cases) {
            run.warnings.extend(cases.add(case, place.as_ref()));
        }
        for (group, layout) in std::mem::take(&mut part.layouts) {
            run.layouts.entry(group).or_insert(layout);
        }
        run.date = run.date.into_iter().chain(part.date).min();
        run.commit = run.commit.take().or(part.commit.take());
        sources.extend(part.replicate_source.take());
    }
    let sources: Vec<String> = cases.source().into_iter().chain(sources).collect();
    run.replicate_source = (!sources.is_empty()).then(|| sources.join(" and "));
    run.warnings.extend(cases.uneven());
    say_once(&mut run.warnings);
    run.cases = cases.found.into_values().map(|found| found.case).collect();
    run.cases.shrink_to_fit();
    run
}

/// What many files say alike, such as that frequency scaling was on, is said of the first. Losses all stay.
fn say_once(warnings: &mut Vec<Warning>) {
    let mut said = FxHashSet::default();
    warnings.retain(|warning| {
        warning.line.is_some() || warning.severity == Severity::Loss || said.insert(warning.message.clone())
    });
}

fn record_files(pieces: &[Piece], run: &mut Run) {
    let mut digest = Sha256::new();
    for pieces in pieces.chunk_by(|a, b| std::ptr::eq(a.file, b.file)) {
        let file = pieces[0].file;
        digest.update([file.entry.name.as_bytes(), b"\0", &file.digest].concat());
        run.files += 1;
        let has_cases = pieces.iter().any(|piece| !piece.part.cases.is_empty());
        if let Some(format) = file.format.filter(|format| has_cases && !run.formats.contains(&format.name)) {
            run.formats.push(format.name);
            run.sampling_flags.extend(format.sampling_flag.filter(|flag| !run.sampling_flags.contains(flag)));
        }
    }
    run.digest = digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
}

/// Where the files disagree on a line, it shows each value, unless it is one that always differs.
fn specs(pieces: &[Piece]) -> Specs {
    const MOMENTARY: &[&str] = &["date", "time", "load", "mhz", "frequency", "duration"];
    let mut all: IndexMap<&String, IndexMap<&String, IndexSet<&str>>> = IndexMap::new();
    for (section, lines) in pieces.iter().flat_map(|piece| &piece.part.specs) {
        for (key, value) in lines {
            all.entry(section).or_default().entry(key).or_default().insert(value);
        }
    }
    let line = |(key, values): (&String, IndexSet<&str>)| {
        let is_momentary = key.to_lowercase().split([' ', '_']).any(|word| MOMENTARY.contains(&word));
        let values: Vec<&str> = values.into_iter().take(if is_momentary { 1 } else { usize::MAX }).collect();
        (key.clone(), if let [only] = values[..] { only.into() } else { listed(&values, 4) })
    };
    all.into_iter().map(|(section, lines)| (section.clone(), lines.into_iter().map(line).collect())).collect()
}

/// The run's cases as they gather.
#[derive(Default)]
struct Cases<'a> {
    found: IndexMap<Key, Found<'a>, FxBuildHasher>,
    /// The places that turned out to share a case.
    replicates: IndexSet<&'a Place, FxBuildHasher>,
}

struct Found<'a> {
    case: Case,
    first_place: Option<&'a Place>,
    /// How many files held it.
    files: usize,
}

impl<'a> Cases<'a> {
    /// A case that is already there can only be a replicate, since the lookalikes have been set apart.
    fn add(&mut self, case: Case, place: Option<&'a Place>) -> Option<Warning> {
        let found = match self.found.entry(key(&case)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(Found { case, first_place: place, files: 1 });
                return None;
            }
        };
        if found.case.unit != case.unit || found.first_place == place {
            let message = format!(
                "{} occurs again but is no replicate; the first was kept.",
                shortened(&case.name, 60)
            );
            return Some(
                Warning::caution("duplicate-case", message).hint("Give each case one name and one unit."),
            );
        }
        if found.files == 1 {
            self.replicates.extend(found.first_place);
        }
        self.replicates.extend(place);
        found.files += 1;
        match (&mut found.case.outcome, case.outcome) {
            (Outcome::Measured(replicates), Outcome::Measured(more)) => replicates.extend(more),
            // A case that fails in one execution has failed, however the others went.
            (Outcome::Failed(_), _) | (_, Outcome::Skipped(_)) => {}
            (outcome, graver) => *outcome = graver,
        }
        None
    }

    /// Such as `folders run-1 to run-5`.
    fn source(&self) -> Option<String> {
        let mut names: Vec<&str> =
            self.replicates.iter().filter_map(|place| place.instance.rsplit('/').next()).collect();
        names.sort_by(|a, b| super::natural::order(a, b));
        names.dedup();
        let (kind, first, last) = (self.replicates.first()?.kind, names.first()?, names.last()?);
        Some(match names.len() {
            1 => format!("{kind} named {first}"),
            2 => format!("{kind} {first} and {last}"),
            _ => format!("{kind} {first} to {last}"),
        })
    }

    fn uneven(&self) -> Option<Warning> {
        let mut sizes: FxHashMap<&str, usize> = FxHashMap::default();
        for place in &self.replicates {
            *sizes.entry(&place.family).or_default() += 1;
        }
        let is_short = |found: &&Found| {
            found
                .first_place
                .and_then(|place| sizes.get(&*place.family))
                .is_some_and(|&size| found.files < size)
        };
        let short: Vec<&Found> = self.found.values().filter(is_short).collect();
        let (cases, example) = (counted(short.len(), "case"), shortened(&short.first()?.case.name, 60));
        let message = format!("Some replicates lack {cases}, such as {example}.");
        Some(
            Warning::caution("uneven-replicates", message)
                .hint("Check whether one of the executions ended early."),
        )
    }
}
