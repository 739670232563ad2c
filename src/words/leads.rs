//! Who is best in one group of a ranking, and where along its sweeps the lead changes.

use indexmap::IndexMap;

use crate::display::{self, counted, direction_words, listed, share_of, shortened};
use crate::explain::{Lead, leads};
use crate::model::{Findings, Group, Place, Ranking, Sweep, SweepPoint, TIME, binary_size};
use crate::order::Sort;

/// With more stretches than this, a list of them is harder to read than the figure.
const MOST_LEADS: usize = 4;

/// Some entries by name.
pub fn entries(runs: impl IntoIterator<Item = usize>, findings: &Findings) -> String {
    listed(runs.into_iter().map(|run| shortened(findings.label(run), 40)), 3)
}

/// `fastest` or `best`.
pub fn superlative(metric: &str, findings: &Findings) -> &'static str {
    if direction_words(metric, findings.unit(metric)) == direction_words(TIME, "s") {
        "fastest"
    } else {
        "best"
    }
}

/// The title of a group's figure.
pub fn finding(at: usize, ranking: &Ranking, findings: &Findings) -> String {
    let (group, contests) = (&findings.groups[at], &ranking.contests[at]);
    if let Some((sentence, _)) = sweep_sentences(at, ranking, findings).into_iter().next() {
        return sentence;
    }
    let wins = |run: usize| contests.iter().filter(|it| it.places[run] == Some(Place::Best)).count();
    let mut winners = Vec::from_iter((0..findings.runs.len()).filter(|&run| wins(run) > 0));
    winners.order_by_key(|&run| std::cmp::Reverse(wins(run)));
    let best = superlative(&group.metric, findings);
    let has_lead = contests.iter().any(|it| it.places.contains(&Some(Place::Behind)));
    let clause = |(nth, &run): (usize, &usize)| match (nth, entries([run], findings)) {
        (0, name) if contests.len() == 1 => format!("{name} is {best}"),
        (0, name) => format!("{name} is {best} in {}", share_of(wins(run), contests.len(), "benchmark")),
        (_, name) => format!("{name} in {}", wins(run)),
    };
    match &contests[..] {
        _ if winners.is_empty() => range(group, findings),
        _ if !has_lead => format!("No entry is clearly {best}"),
        [only] if only.leaders().count() > 1 => {
            format!("{} tie for {best}", entries(only.leaders(), findings))
        }
        _ => listed(winners.iter().enumerate().map(clause), 3),
    }
}

/// A sentence for each course that the lead takes in a group's sweeps, with whether it changes. Those come first.
pub fn sweep_sentences(at: usize, ranking: &Ranking, findings: &Findings) -> Vec<(String, bool)> {
    let group = &findings.groups[at];
    let mut courses: IndexMap<(String, bool), Vec<&str>> = IndexMap::new();
    for sweep in &group.sweeps {
        let leads = leads(sweep, &ranking.contests[at]);
        if let Some(course) = course(&leads, sweep, group, findings) {
            courses.entry((course, leads.len() > 1)).or_default().push(&sweep.fixed);
        }
    }
    courses.sort_by(|one, _, other, _| other.1.cmp(&one.1));
    let sentence = |((course, changes), sweeps): ((String, bool), Vec<&str>)| match sweeps.len() {
        all if all == group.sweeps.len() => (course, changes),
        _ => (format!("With {}, {course}", listed(sweeps, 3)), changes),
    };
    courses.into_iter().map(sentence).collect()
}

/// `quick leads up to size 1024, and radix from 4096`.
fn course(leads: &[Lead], sweep: &Sweep, group: &Group, findings: &Findings) -> Option<String> {
    let in_bytes = sweep.is_binary() && group.counts_bytes(sweep);
    let at =
        |point: &SweepPoint| if in_bytes { binary_size(point.x) } else { shortened(&point.text, 20).into() };
    let who = |lead: &Lead| entries(lead.runs.iter().copied(), findings);
    let subject =
        |lead: &Lead| format!("{} {}", who(lead), if lead.runs.len() == 1 { "leads" } else { "tie" });
    let axis = shortened(&sweep.axis, 30);
    Some(match leads {
        [] => return None,
        [only] if [only.from.row, only.to.row] == [sweep.points.first()?.row, sweep.points.last()?.row] => {
            format!("{} at every {axis}", subject(only))
        }
        [only] => format!("{} at every {axis} that has a rival", subject(only)),
        [.., last] if leads.len() > MOST_LEADS => format!(
            "{} from {axis} {}; below that the lead changes {}",
            subject(last),
            at(last.from),
            counted(leads.len() - 2, "time")
        ),
        [first, between @ .., last] => {
            let stretch = |lead: &Lead| match lead.from.row == lead.to.row {
                true => format!(", {} at {}", who(lead), at(lead.from)),
                false => format!(", {} from {} to {}", who(lead), at(lead.from), at(lead.to)),
            };
            let between = String::from_iter(between.iter().map(stretch));
            let (end, start) = (at(first.to), at(last.from));
            format!("{} up to {axis} {end}{between}, and {} from {start}", subject(first), who(last))
        }
    })
}

/// The least and the greatest value of a group in which nothing is ranked.
fn range(group: &Group, findings: &Findings) -> String {
    let runs = 0..findings.runs.len();
    let values = runs.flat_map(|run| {
        group.rows.iter().filter_map(move |row| Some((findings.summary(row, run)?.center?, run)))
    });
    let by_value = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0);
    let show =
        |(value, run)| format!("{} ({})", display::value(value, &group.unit), entries([run], findings));
    match values.clone().min_by(by_value).zip(values.max_by(by_value)) {
        None => "Nothing was measured".into(),
        Some((least, most)) if least == most => format!("Not ranked: {}", show(least)),
        Some((least, most)) => format!("Not ranked: from {} to {}", show(least), show(most)),
    }
}
