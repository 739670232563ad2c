//! The `-GOMAXPROCS` that Go appends to its names, which must not keep two machines' results apart.

use rustc_hash::FxHashSet;

use crate::model::{Case, Run, Warning};

/// The two runs' different `-GOMAXPROCS` suffixes, if no Go benchmark has paired by its whole name.
pub fn differing<'a>(
    baseline: &'a Run,
    candidate: &'a Run,
    partners: &[Option<usize>],
) -> Option<[&'a str; 2]> {
    let is_paired = |(case, partner): (&Case, &Option<usize>)| partner.is_some() && is_go_result(case);
    if candidate.cases.iter().zip(partners).any(is_paired) {
        return None;
    }
    Some([uniform_suffix(baseline)?, uniform_suffix(candidate)?]).filter(|[before, after]| before != after)
}

fn is_go_result(case: &Case) -> bool {
    case.name.starts_with("Benchmark") && !case.replicates().is_empty()
}

/// The `-N` that ends every Go benchmark of a run, which is empty on one processor.
fn uniform_suffix(run: &Run) -> Option<&str> {
    fn suffix(name: &str) -> &str {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        stem.strip_suffix('-').filter(|_| stem.len() < name.len()).map_or("", |stem| &name[stem.len()..])
    }
    let is_go =
        |format: &&str| format.split(' ').any(|word| word.trim_matches('`').eq_ignore_ascii_case("go"));
    run.formats.iter().copied().find(is_go)?;
    let names: FxHashSet<&str> =
        run.cases.iter().filter(|case| is_go_result(case)).map(|case| &*case.name).collect();
    let first = suffix(names.iter().next()?);
    if names.iter().all(|name| suffix(name) == first) {
        return Some(first);
    }
    // `Foo/size-100` beside `Bar` has no suffix, but `Foo-4` beside `Foo` is a sweep over processors.
    let extends_another =
        |name: &&str| !suffix(name).is_empty() && names.contains(&name[..name.len() - suffix(name).len()]);
    (names.iter().any(|name| suffix(name).is_empty()) && !names.iter().any(extends_another)).then_some("")
}

/// Says that the suffixes were set aside.
pub fn note(suffixes: [&str; 2], baseline: &Run, candidate: &Run) -> Warning {
    let [before, after] = suffixes.map(|suffix| suffix.strip_prefix('-').unwrap_or("1"));
    let message = format!(
        "GOMAXPROCS was {before} in {} and {after} in {}, so the names were paired without that suffix.",
        baseline.label, candidate.label
    );
    Warning::note("gomaxprocs-differs", message)
        .hint("Give both runs the same `-cpu` if any benchmark is parallel.")
}
