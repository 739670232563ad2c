//! A ranking in neutral words: no entry is the baseline, so none regresses.

use indexmap::IndexMap;

use super::leads::{self, entries, superlative};
use crate::display::{self, count, counted, listed, share_of, shortened};
use crate::judge::verdict::limit;
use crate::model::{Contest, Findings, RankedEntry, Ranking};
use crate::order::Sort;

fn change(speedup: f64, ranking: &Ranking, findings: &Findings) -> String {
    display::change(speedup, &ranking.metric, findings.unit(&ranking.metric))
}

/// How an entry compares with the first: `1.22× slower`.
pub fn against_first(entry: &RankedEntry, ranking: &Ranking, findings: &Findings) -> Option<String> {
    let direct = entry.against_first?;
    Some(change(direct.speedup, ranking, findings).replace("no change", "the same"))
}

/// An entry's geomean and its interval: `1.40` and `1.39 to 1.41`.
pub fn geomean(entry: &RankedEntry) -> [String; 2] {
    let show = |value: f64| display::significant(value, 3);
    let ends = entry.low.zip(entry.high).filter(|(low, high)| low < high);
    let interval = ends.map(|(low, high)| match [low, high].map(show) {
        [from, to] if from == to => [low, high].map(|end| display::significant(end, 4)).join(" to "),
        ends => ends.join(" to "),
    });
    [entry.geomean.map_or("–".into(), show), interval.unwrap_or_default()]
}

/// `3`, or `=3` for a rank that is shared.
pub fn rank(entry: &RankedEntry, ranking: &Ranking) -> String {
    let is_shared = ranking.entries.iter().any(|other| other.run != entry.run && other.rank == entry.rank);
    entry.rank.map_or("–".into(), |rank| format!("{}{rank}", if is_shared { "=" } else { "" }))
}

/// Who wins, and by how much. The margin is always that on the benchmarks that both entries ran.
pub fn headline(ranking: &Ranking, findings: &Findings) -> String {
    let (leaders, best) = (ranking.leaders(), superlative(&ranking.metric, findings));
    let Some(first) = leaders.first() else { return "No entry could be ranked".into() };
    let names = entries(leaders.iter().map(|it| it.run), findings);
    let rest = ranking.entries[leaders.len()..].iter().filter_map(|it| Some((it.run, it.against_first?)));
    let on = |cases: usize| match cases < ranking.cases {
        true => format!(" on the {} that both ran", counted(cases, "benchmark")),
        false => String::new(),
    };
    let ranks = if leaders.len() == 1 { "ranks" } else { "rank" };
    let challenger = rest.clone().find(|(_, it)| it.speedup.ln() > limit(findings.settings.threshold));
    match (challenger, rest.clone().next()) {
        (Some((run, it)), _) => {
            let (margin, name) = (change(it.speedup, ranking, findings), entries([run], findings));
            let than = if leaders.len() == 1 {
                String::new()
            } else {
                format!(" than {}", entries([first.run], findings))
            };
            format!("{names} {ranks} first, but {name} is {margin}{than}{}", on(it.cases))
        }
        _ if leaders.len() == ranking.entries.len() => {
            format!("No entry is clearly {best} overall: {names} tie")
        }
        _ if leaders.len() > 1 => format!("{names} tie for {best}"),
        (_, Some((run, it))) if it.speedup < 1.0 => {
            let (margin, name) = (change(it.speedup.recip(), ranking, findings), entries([run], findings));
            let overall = if first.wins < first.cases && it.cases == ranking.cases { " overall" } else { "" };
            match ranking.entries.len() {
                2 => format!("{names} is {margin} than {name}{overall}{}", on(it.cases)),
                _ => {
                    let rank = ranking.entries[leaders.len()].rank;
                    let next = entries(
                        ranking.entries.iter().filter(|it| it.rank == rank).map(|it| it.run),
                        findings,
                    );
                    format!("{names} is {best}{overall}: {margin} than the next, {next}{}", on(it.cases))
                }
            }
        }
        _ => format!("{names} ranks first"),
    }
}

/// `quick is fastest in 10 of 18 benchmarks and radix in 8`.
pub fn wins(ranking: &Ranking, findings: &Findings) -> String {
    let mut winners = Vec::from_iter(ranking.entries.iter().filter(|entry| entry.wins > 0));
    winners.order_by_key(|entry| std::cmp::Reverse(entry.wins));
    let (best, all) = (superlative(&ranking.metric, findings), ranking.contested);
    let clause = |(nth, entry): (usize, &&RankedEntry)| match (nth, entries([entry.run], findings)) {
        (0, name) => format!("{name} is {best} in {}", share_of(entry.wins, all, "benchmark")),
        (_, name) => format!("{name} in {}", count(entry.wins)),
    };
    let mut clauses = Vec::from_iter(winners.iter().enumerate().take(3).map(clause));
    let others: usize = winners.iter().skip(3).map(|entry| entry.wins).sum();
    clauses.extend((others > 0).then(|| format!("others in {}", count(others))));
    let narrow = contests(ranking, findings).filter(|it| it.leaders().count() > 1).count();
    let caveat = (narrow > 0).then(|| format!(" In {}, the lead is too small to tell.", count(narrow)));
    format!("{}.{}", listed(clauses, usize::MAX), caveat.unwrap_or_default())
}

/// Where along the sweeps of the ranked metric the lead changes, if it does.
pub fn lead_changes(ranking: &Ranking, findings: &Findings) -> Option<String> {
    const MOST: usize = 3;
    let groups =
        Vec::from_iter(findings.groups.iter().enumerate().filter(|it| it.1.metric == ranking.metric));
    let mut alike: IndexMap<String, Vec<_>> = IndexMap::new();
    for &(at, group) in &groups {
        for (sentence, _) in leads::sweep_sentences(at, ranking, findings).into_iter().filter(|it| it.1) {
            alike.entry(sentence).or_default().push(shortened(&group.title, 40));
        }
    }
    let mut sentences = Vec::from_iter(alike.iter().map(|(sentence, titles)| match groups.len() {
        1 => format!("{sentence}."),
        _ => format!("In {}: {sentence}.", listed(titles, 3)),
    }));
    let rest = sentences.split_off(MOST.min(sentences.len())).len();
    sentences.extend((rest > 0).then(|| format!("The groups' figures show {} more.", count(rest))));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// The entry that comes last, where that is not the runner-up.
pub fn last(ranking: &Ranking, findings: &Findings) -> Option<String> {
    let last = ranking.entries.iter().skip(ranking.leaders().len() + 1).rfind(|it| it.rank.is_some())?;
    let [name, first] = [last, &ranking.entries[0]].map(|it| entries([it.run], findings));
    let both = if last.against_first?.cases < ranking.cases { " where both ran" } else { "" };
    Some(format!("{name}, {} than {first}{both}.", against_first(last, ranking, findings)?))
}

/// Which entries lack benchmarks, and who is best on those that all have.
pub fn unevenness(ranking: &Ranking, findings: &Findings) -> Option<String> {
    let short = Vec::from_iter(ranking.entries.iter().filter(|entry| entry.cases < ranking.cases));
    let has = |entry: &&RankedEntry| format!("{} has {}", entries([entry.run], findings), count(entry.cases));
    let lacking = match short.len() {
        0 => return None,
        1..=3 => format!("of {}, {}", count(ranking.cases), listed(short.iter().map(has), 3)),
        many => format!("{} of them lack some of the {}", count(many), count(ranking.cases)),
    };
    let shared = match ranking.shared_leader {
        Some(run) => format!(
            "On the {} that all have, {} is {}.",
            count(ranking.shared_cases),
            entries([run], findings),
            superlative(&ranking.metric, findings)
        ),
        None => "No benchmark was run by all.".into(),
    };
    Some(format!("The entries did not run the same benchmarks: {lacking}. {shared}"))
}

/// What the reader should do with the ranking.
pub fn next_step(ranking: &Ranking, findings: &Findings) -> String {
    let is_unbeaten =
        |run: &usize| contests(ranking, findings).all(|it| it.leaders().any(|leader| leader == *run));
    let unbeaten = Vec::from_iter(ranking.leaders().iter().map(|it| it.run).filter(is_unbeaten));
    let (names, metric) = (entries(unbeaten.iter().copied(), findings), shortened(&ranking.metric, 40));
    match unbeaten.len() {
        1 => format!("If {metric} decides, choose {names}: nothing clearly beats it in any benchmark."),
        0 if (1..ranking.cases).contains(&ranking.shared_cases) => {
            "Choose by the benchmarks nearest your own use. `--shared` ranks on those that all ran.".into()
        }
        0 => "Choose by the benchmarks nearest your own use, as no entry is best in all.".into(),
        _ => format!("Choose among {names} on other grounds, or measure more runs to tell them apart."),
    }
}

/// Those of the ranked metric that have a winner.
fn contests<'a>(ranking: &'a Ranking, findings: &'a Findings) -> impl Iterator<Item = &'a Contest> {
    let groups = findings.groups.iter().zip(&ranking.contests).filter(|it| it.0.metric == ranking.metric);
    groups.flat_map(|(_, contests)| contests).filter(|it| it.leaders().next().is_some())
}
