//! A benchmark as a harness names it: its suite, its family and its parameters.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::measure::Measure;
use crate::model::{DEFAULT_GROUP, Dimension, Dimensions, Name, Work, unit};

/// The keys of parameters that the harness gave no name.
const NUMERIC_KEY: &str = "argument";
const TEXT_KEY: &str = "variant";

/// The name of a group, and the shorter one to show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GroupName {
    pub name: Name,
    pub title: Name,
}

impl GroupName {
    /// `name` must tell it from every other group; `title` need not.
    pub fn new(name: &str, title: &str) -> Self {
        if name.is_empty() { Self::default() } else { Self { name: name.into(), title: title.into() } }
    }

    /// A name that is shown as it is.
    pub fn plain(name: &str) -> Self {
        let name = Name::from(name);
        if name.is_empty() { Self::default() } else { Self { title: name.clone(), name } }
    }
}

/// The suite of a harness that has none.
impl Default for GroupName {
    fn default() -> Self {
        static NAMELESS: LazyLock<GroupName> = LazyLock::new(|| GroupName::plain(DEFAULT_GROUP));
        NAMELESS.clone()
    }
}

/// One benchmark with one set of parameters, and all that was measured of it.
#[derive(Default)]
pub struct Benchmark {
    /// The harness's own full name.
    pub name: String,
    /// That name without a dimension that it has only in some files, where it has one.
    pub bare_name: Option<String>,
    /// Its name inside its suite, without parameters.
    pub function: String,
    pub suite: GroupName,
    pub family: GroupName,
    pub params: Dimensions,
    pub conditions: Dimensions,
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
            family: GroupName::plain(function),
            ..Self::default()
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
    pub fn within(self, suite: GroupName, separator: &str) -> Self {
        if suite == GroupName::default() {
            return self;
        }
        let qualified = |prefix: &str| [prefix, separator, &self.function].concat();
        Self { family: GroupName::new(&qualified(&suite.name), &qualified(&suite.title)), suite, ..self }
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
        let taken = self.params.iter().filter(|param| base_key(&param.name) == key).count();
        match taken {
            _ if self.params.len() >= MOST => {}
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

    /// The parameters that pass the filter, as `json/small, size=1024`.
    pub fn describe_params(&self, is_shown: impl Fn(&str, &str) -> bool) -> String {
        let shown: Vec<&Dimension> =
            self.params.iter().filter(|param| is_shown(&param.name, &param.value)).collect();
        let is_unnamed = |param: &Dimension| matches!(base_key(&param.name), NUMERIC_KEY | TEXT_KEY);
        let describe = |run: &[&Dimension]| match run {
            // A bare number would not read as a name.
            [param] if !is_unnamed(param) || shown.len() == 1 && param.number().is_some() => {
                [&param.name, "=", &param.value].concat()
            }
            _ => run.iter().map(|param| &*param.value).collect::<Vec<_>>().join("/"),
        };
        shown.chunk_by(|a, b| is_unnamed(a) && is_unnamed(b)).map(describe).collect::<Vec<_>>().join(", ")
    }

    /// Its label beside unrelated benchmarks.
    pub fn label_in_suite(&self) -> String {
        match &*self.describe_params(|_, _| true) {
            "" => self.function.clone(),
            params => format!("{} ({params})", self.function),
        }
    }
}

/// Gives each benchmark its value of a dimension, such as its job. Where that tells namesakes apart, it joins their
/// names: `name [value]`.
pub fn add_dimension(benchmarks: &mut [Benchmark], dimension: &str, values: &[&str]) {
    let mut seen: FxHashMap<(&GroupName, &str), (&str, bool)> = FxHashMap::default();
    for (benchmark, &value) in benchmarks.iter().zip(values) {
        let (first, varies) = seen.entry((&benchmark.suite, &benchmark.name)).or_insert((value, false));
        *varies |= *first != value;
    }
    let varies: Vec<bool> = benchmarks.iter().map(|it| seen[&(&it.suite, &*it.name)].1).collect();
    for ((benchmark, value), varies) in benchmarks.iter_mut().zip(values).zip(varies) {
        if varies {
            benchmark.bare_name = Some(benchmark.name.clone());
            benchmark.name += &format!(" [{value}]");
            benchmark.push_param(dimension, value);
        } else if !value.is_empty() {
            benchmark.conditions.push(dimension, value);
        }
    }
}

/// A key without the number that [`Benchmark::push_param`] may have added.
fn base_key(key: &str) -> &str {
    key.rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(key, |(base, _)| base)
}
