//! Turns a harness's benchmarks into cases, in groups that make good figures.
//!
//! A family whose members differ in their parameters is a group of its own. All other benchmarks
//! share the group of their suite: a package, class or file.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Part;
use super::measure::Measure;
use crate::model::{Case, Layout, Name, Params, Warning, Work, display, unit};

/// The suite of a harness that has none.
const ALL: &str = "Benchmarks";

/// The group of suites that would each have a figure with a single case.
const OTHERS: &str = "Other benchmarks";

/// Fewer single-case suites than this keep their own groups.
const FEWEST_POOLED: usize = 3;

/// The keys of parameters that the harness gave no name.
const NUMERIC_KEY: &str = "argument";
const TEXT_KEY: &str = "variant";

/// The name of a group, and the shorter one to show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heading {
    name: Name,
    title: Name,
}

impl Heading {
    /// `name` must tell it from every other group; `title` need not.
    pub fn new(name: &str, title: &str) -> Self {
        if name.is_empty() { Self::plain(ALL) } else { Self { name: name.into(), title: title.into() } }
    }

    /// A name that is shown as it is.
    pub fn plain(name: &str) -> Self {
        Self::new(name, name)
    }
}

/// One benchmark with one set of parameters, and all that was measured of it.
pub struct Benchmark {
    /// The harness's own full name.
    pub name: String,
    /// Its name inside its suite, without parameters.
    pub function: String,
    pub suite: Heading,
    pub family: Heading,
    pub params: Params,
    pub work: Work,
    pub revision: Option<Name>,
    pub measures: Vec<Measure>,
}

impl Benchmark {
    /// A benchmark in no suite, with no parameters or measures yet.
    pub fn new(name: &str, function: &str) -> Self {
        Self {
            name: name.into(),
            function: function.into(),
            suite: Heading::plain(ALL),
            family: Heading::plain(function),
            params: Params::default(),
            work: Work::default(),
            revision: None,
            measures: Vec::new(),
        }
    }

    /// Takes the function and the parameters from a path such as `sort/random/size=1024`.
    pub fn from_path(name: &str, path: &str) -> Self {
        let mut parts = path.split('/').filter(|part| !part.is_empty());
        let mut benchmark = Self::new(name, parts.next().unwrap_or(name));
        parts.for_each(|part| benchmark.push_argument(part));
        benchmark
    }

    /// Puts it in a package, class or file, whose name and `separator` then qualify its family's.
    pub fn within(self, suite: Heading, separator: &str) -> Self {
        if &*suite.name == ALL {
            return self;
        }
        let qualified = |prefix: &str| format!("{prefix}{separator}{}", self.function);
        Self { family: Heading::new(&qualified(&suite.name), &qualified(&suite.title)), suite, ..self }
    }

    /// Adds a parameter written as `size=8`, `size:8`, `size-8`, `size_8` or a bare value.
    pub fn push_argument(&mut self, text: &str) {
        let is_key = |key: &str| key.starts_with(char::is_alphabetic) && !key.contains([':', '=', '<', '(']);
        let numeric_after = |separator: char| {
            text.rsplit_once(separator).filter(|(_, value)| unit::magnitude(value).is_some())
        };
        let named = text.split_once('=').or_else(|| [':', '-', '_'].into_iter().find_map(numeric_after));
        match named.filter(|(key, _)| is_key(key)) {
            Some((key, value)) => self.push_param(key, value),
            None => self.push_unnamed(text),
        }
    }

    /// Adds a parameter that has no name.
    pub fn push_unnamed(&mut self, text: &str) {
        self.push_param(if unit::magnitude(text).is_some() { NUMERIC_KEY } else { TEXT_KEY }, text);
    }

    /// Adds a parameter, numbering its key if that is taken.
    pub fn push_param(&mut self, key: &str, text: &str) {
        // No harness has more, and the search for a free key is quadratic.
        const MOST: usize = 32;
        let taken = self.params.0.iter().filter(|param| base_key(&param.key) == key).count();
        match taken {
            _ if self.params.0.len() >= MOST => {}
            0 => self.params.push(key, text),
            _ => self.params.push(format!("{key} {}", taken + 1), text),
        }
    }

    /// Ends the name with what sets it apart, if anything does: `name (size=8, threads=2)`.
    pub fn append_to_name(&mut self, details: impl IntoIterator<Item = String>) {
        let details: Vec<String> = details.into_iter().collect();
        if !details.is_empty() {
            self.name += &format!(" ({})", details.join(", "));
        }
    }

    /// The parameters that pass the filter, as `random, size=1024`.
    fn describe_params(&self, is_shown: impl Fn(&str, &str) -> bool) -> String {
        let shown = self.params.0.iter().filter(|param| is_shown(&param.key, &param.text));
        let shown = shown.map(|param| match base_key(&param.key) {
            NUMERIC_KEY | TEXT_KEY => param.text.to_string(),
            _ => format!("{}={}", param.key, param.text),
        });
        shown.collect::<Vec<_>>().join(", ")
    }

    fn label_in_suite(&self) -> String {
        match &*self.describe_params(|_, _| true) {
            "" => self.function.clone(),
            params => format!("{} ({params})", self.function),
        }
    }
}

/// A key without the number that [`Benchmark::push_param`] may have added.
fn base_key(key: &str) -> &str {
    key.rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(key, |(base, _)| base)
}

/// Where a benchmark is shown.
struct Place {
    group: Heading,
    label: String,
    in_family: bool,
}

impl Place {
    fn in_suite(benchmark: &Benchmark) -> Self {
        Self { group: benchmark.suite.clone(), label: benchmark.label_in_suite(), in_family: false }
    }
}

impl Part {
    /// Adds all the benchmarks of a file, or of one run in it, as cases.
    pub(super) fn add_benchmarks(&mut self, benchmarks: Vec<Benchmark>) {
        let mut places = places(&benchmarks);
        pool_lone_suites(&benchmarks, &mut places);
        self.add_placed(benchmarks, places);
    }

    /// Adds a benchmark whose family, if it has parameters, is spread over many files.
    pub(super) fn add_member(&mut self, benchmark: Benchmark) {
        let place = match benchmark.describe_params(|_, _| true) {
            label if label.is_empty() => Place::in_suite(&benchmark),
            label => Place { group: benchmark.family.clone(), label, in_family: true },
        };
        self.add_placed(vec![benchmark], vec![place]);
    }

    fn add_placed(&mut self, benchmarks: Vec<Benchmark>, places: Vec<Place>) {
        let mut cases = Vec::with_capacity(benchmarks.len());
        for (benchmark, Place { group, label, in_family }) in benchmarks.into_iter().zip(places) {
            if group.title != group.name || !in_family && !benchmark.params.0.is_empty() {
                let title = (group.title != group.name).then(|| group.title.to_string());
                let layout =
                    self.layouts.entry(group.name.clone()).or_insert(Layout { title, ..Layout::default() });
                // Unrelated functions make no sweep, even if they share a parameter.
                layout.bars |= !in_family;
            }
            let (name, label): (Name, Name) = (benchmark.name.into(), label.into());
            cases.extend(benchmark.measures.into_iter().map(|Measure { metric, outcome }| Case {
                label: Some(label.clone()),
                params: benchmark.params.clone(),
                metric: metric.name.into(),
                unit: metric.unit.into(),
                better: metric.better,
                exact: metric.exact,
                work: benchmark.work,
                revision: benchmark.revision.clone(),
                ..Case::time(group.name.clone(), name.clone(), outcome)
            }));
        }
        self.warnings.extend(number_duplicates(&mut cases));
        self.cases.append(&mut cases);
    }
}

fn places(benchmarks: &[Benchmark]) -> Vec<Place> {
    let mut members: FxHashMap<&Heading, usize> = FxHashMap::default();
    let mut sharing: FxHashMap<(&Heading, &str, &str), usize> = FxHashMap::default();
    for benchmark in benchmarks.iter().filter(|benchmark| !benchmark.params.0.is_empty()) {
        *members.entry(&benchmark.family).or_default() += 1;
        for param in &benchmark.params.0 {
            *sharing.entry((&benchmark.family, &param.key, &param.text)).or_default() += 1;
        }
    }
    let place = |benchmark: &Benchmark| match members.get(&benchmark.family) {
        Some(&count) if count > 1 && !benchmark.params.0.is_empty() => {
            let label =
                benchmark.describe_params(|key, text| sharing[&(&benchmark.family, key, text)] < count);
            let label = if label.is_empty() { benchmark.label_in_suite() } else { label };
            Place { group: benchmark.family.clone(), label, in_family: true }
        }
        _ => Place::in_suite(benchmark),
    };
    benchmarks.iter().map(place).collect()
}

/// A name that several suites use stays in its suite, which is what tells them apart.
fn pool_lone_suites(benchmarks: &[Benchmark], places: &mut [Place]) {
    let mut sizes: FxHashMap<Name, usize> = FxHashMap::default();
    let (mut names, mut repeated) = (FxHashSet::default(), FxHashSet::default());
    for (benchmark, place) in benchmarks.iter().zip(&*places) {
        *sizes.entry(place.group.name.clone()).or_default() += 1;
        if !names.insert(&benchmark.name) {
            repeated.insert(&benchmark.name);
        }
    }
    let lone: Vec<&mut Place> = (benchmarks.iter().zip(places))
        .filter(|(benchmark, place)| sizes[&place.group.name] == 1 && !repeated.contains(&benchmark.name))
        .map(|(_, place)| place)
        .collect();
    if lone.len() >= FEWEST_POOLED {
        let pool = Heading::plain(if lone.len() == sizes.len() { ALL } else { OTHERS });
        for place in lone {
            place.label = format!("{}: {}", place.group.title, place.label);
            place.group = pool.clone();
        }
    }
}

/// Makes the second `name` into `name #2`, since merging different benchmarks would hide a change.
fn number_duplicates(cases: &mut [Case]) -> Option<Warning> {
    let mut seen: FxHashMap<(Name, Name, Name), usize> = FxHashMap::default();
    let mut first = None;
    for case in cases {
        let count = seen.entry((case.group.clone(), case.name.clone(), case.metric.clone())).or_default();
        *count += 1;
        if *count > 1 {
            first.get_or_insert_with(|| case.name.clone());
            case.name = format!("{} #{count}", case.name).into();
            case.label = case.label.as_ref().map(|label| format!("{label} #{count}").into());
        }
    }
    let name = first?;
    let message = format!(
        "Several benchmarks share a name, such as `{}`; they were numbered, and pair by their order.",
        display::shortened(&name, 80)
    );
    Some(Warning::note("duplicate-name", message).hint("Give each benchmark a name of its own."))
}
