//! The `-N` that ends a name: GOMAXPROCS, unless that was 1 and the name itself ends so.

use rustc_hash::FxHashSet;

/// What the suffixes of one file mean.
pub enum Procs {
    /// Every name has this one.
    Uniform(String),
    /// These came from `-cpu`; any other belongs to its name.
    Swept(FxHashSet<String>),
}

fn suffixed(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once('-').filter(|(_, count)| count.parse::<u16>().is_ok())
}

impl Procs {
    /// Judges by the names of all the measured benchmarks.
    pub fn of(names: &[&str]) -> Self {
        let mut counts = names.iter().map(|name| suffixed(name).map(|(_, count)| count));
        if let Some(Some(first)) = counts.next()
            && counts.all(|count| count == Some(first))
        {
            return Self::Uniform(first.into());
        }
        // `Sort/size-100` may be a whole name, but `Sort-4`, `Sort/size=100-4` and `Sort/100-4` are not.
        let all: FxHashSet<&str> = names.iter().copied().collect();
        let is_whole = |base: &str| match base.rsplit_once('/') {
            Some((_, last)) => {
                last.contains('=') || last.ends_with(|c: char| c.is_ascii_digit()) || all.contains(base)
            }
            None => true,
        };
        let certain = names.iter().filter_map(|name| suffixed(name)).filter(|(base, _)| is_whole(base));
        Self::Swept(certain.map(|(_, count)| count.into()).collect())
    }

    /// The count that all the benchmarks ran with, where the names say it.
    pub fn uniform(&self) -> Option<&str> {
        match self {
            Self::Uniform(count) => Some(count),
            Self::Swept(_) => None,
        }
    }

    /// A name without its suffix, and the count if that is a parameter.
    pub fn split<'a>(&self, name: &'a str) -> (&'a str, Option<&'a str>) {
        match (self, suffixed(name)) {
            (Self::Uniform(_), Some((base, _))) => (base, None),
            (Self::Swept(counts), Some((base, count))) if counts.contains(count) => (base, Some(count)),
            (Self::Swept(counts), _) if !counts.is_empty() => (name, Some("1")),
            _ => (name, None),
        }
    }

    /// The name as a result would have it.
    pub fn complete(&self, name: String) -> String {
        match self.uniform() {
            Some(count) if suffixed(&name).is_none_or(|(_, own)| own != count) => format!("{name}-{count}"),
            _ => name,
        }
    }
}
