//! A harness's output that was pasted under headings such as `## Before` and `## After`, and so is no repetition.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::title;
use crate::model::{DEFAULT_GROUP, Measurement, Outcome};
use crate::read::formats::{Format, Part, Source, whole_lines};

/// More headings than this are the harness's own.
const MOST_HEADINGS: usize = 32;

/// Makes a group of each heading, where the `part` pooled executions that stand under different ones.
pub fn separate(part: &mut Part, format: &Format, source: &Source) -> Option<()> {
    let mut sections = Vec::new();
    for (heading, text) in by_heading(source.text)? {
        let parts = (format.read)(&Source { text: &text, ..*source }).ok()?;
        sections.extend(parts.into_iter().find(|own| !own.cases.is_empty()).map(|own| (heading, own)));
    }
    let titles = titles(sections.iter().map(|(heading, _)| *heading))?;
    let cases = || sections.iter().flat_map(|(_, own)| &own.cases);
    // A heading that a benchmark printed stands within an execution, so another case comes first below it.
    let are_whole = sections.iter().all(|(_, own)| own.cases[0].name == part.cases[0].name);
    let are_sound = part.cases.iter().chain(cases()).all(|case| !matches!(case.outcome, Outcome::Failed(_)));
    (are_whole && are_sound && values(cases()) == values(part.cases.iter())).then_some(())?;

    part.cases.clear();
    part.warnings.retain(|warning| warning.code != "rows-pooled");
    let executions = part.replicate_source.take();
    for (title, (_, own)) in titles.iter().zip(sections) {
        let titled = |group: &str| match group {
            "" | DEFAULT_GROUP => title.as_str().into(),
            group => format!("{title}: {group}").into(),
        };
        part.layouts.extend(own.layouts.into_iter().map(|(group, layout)| (titled(&group), layout)));
        for mut case in own.cases {
            (case.group, case.key.suite) = (titled(&case.group), titled(&case.key.suite));
            part.cases.push(case);
        }
    }
    executions.inspect(|executions| part.name_executions(executions));
    Some(())
}

/// All the text under each heading, if there are several.
fn by_heading(text: &str) -> Option<IndexMap<&str, String>> {
    let headings = FxHashSet::from_iter(headed(text).map(|(heading, _)| heading).filter(|it| !it.is_empty()));
    (2..=MOST_HEADINGS).contains(&headings.len()).then_some(())?;
    let (mut sections, mut open) = (IndexMap::<_, String>::new(), "");
    for (heading, line) in headed(text) {
        open = if heading.is_empty() { open } else { heading };
        sections.entry(open).or_default().push_str(line);
    }
    Some(sections)
}

/// Each line, after the heading that it holds, if any.
fn headed(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut lines, mut above) = (whole_lines(text).peekable(), "");
    std::iter::from_fn(move || {
        let line = lines.next()?;
        let is_boxed = above.starts_with("====") && lines.peek().is_some_and(|next| next.starts_with("===="));
        let is_marked =
            line.starts_with(['#', '=', '-']) && ["# ", "== ", "-- "].iter().any(|it| line.contains(it));
        above = line;
        let heading = is_marked.then(|| title::marked(line.trim())).flatten();
        Some((heading.or(is_boxed.then(|| line.trim())).unwrap_or_default(), line))
    })
}

/// The headings as names, if they differ in something that will be the same in the next run and is no mere count.
fn titles<'a>(headings: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<String>> {
    let is_stamp = |word: &str| {
        let is_hash = word.len() > 6 && word.chars().all(|c| c.is_ascii_hexdigit());
        word == "seed"
            || (word.contains(char::is_numeric) && (is_hash || word.matches([':', '-', '/']).count() > 1))
    };
    let number = |word: &str| word.split('/').next()?.parse::<u64>().ok();
    let numbers = Vec::from_iter(headings.clone().filter_map(|it| it.split(title::is_gap).find_map(number)));
    let titles = Vec::from_iter(headings.clone().map(title::of_section));
    let words = FxHashSet::from_iter(titles.iter().map(|it| it.replace(char::is_numeric, "")));
    let is_count =
        words.len() == 1 && numbers.len() > 1 && numbers.windows(2).all(|it| it[1].abs_diff(it[0]) == 1);
    let has_stamp =
        headings.flat_map(str::split_whitespace).any(|word| is_stamp(word.trim_matches(title::is_gap)));
    let are_named = FxHashSet::from_iter(titles.iter().filter(|it| !it.is_empty())).len() == titles.len();
    (titles.len() > 1 && are_named && !is_count && !has_stamp).then_some(titles)
}

/// How many values the cases have.
fn values<'a>(cases: impl Iterator<Item = &'a Measurement>) -> usize {
    cases.flat_map(Measurement::replicates).map(|replicate| replicate.samples().len().max(1)).sum()
}
