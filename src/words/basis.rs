//! What most verdicts of a comparison rest on.

use indexmap::IndexMap;

use crate::display::count;
use crate::model::Findings;
use crate::model::{CaseSummary, Evidence, Method, Verdict};

/// The commonest evidence in the first metric that has any, as a phrase, and whether it is provisional.
pub fn basis(findings: &Findings, comparison: usize) -> (String, bool) {
    let [baseline, candidate] = findings.comparisons[comparison].runs();
    let paired = findings.groups.iter().flat_map(|group| &group.rows).filter_map(|row| {
        let case = findings.compared(row, comparison).filter(|case| case.is_paired())?;
        Some((case, [findings.summary(row, baseline)?, findings.summary(row, candidate)?]))
    });
    let leader = paired.clone().min_by_key(|(case, _)| case.verdict == Verdict::Unjudged);
    let mut kinds: IndexMap<_, Vec<[&CaseSummary; 2]>> = IndexMap::new();
    for (case, sides) in
        paired.filter(|(case, _)| leader.is_some_and(|(leader, _)| leader.metric == case.metric))
    {
        kinds.entry((case.evidence, case.test)).or_default().push(sides);
    }
    let Some((&(evidence, test), members)) =
        kinds.iter().max_by_key(|(kind, members)| (members.len(), **kind))
    else {
        return ("no case measured on both sides".into(), false);
    };
    let sizes = |size: fn(&CaseSummary) -> usize, noun| {
        let [before, after] = [0, 1].map(|side| members.iter().map(move |sides| size(sides[side])));
        match (extent(before.clone()), extent(after.clone()), extent(before.chain(after))) {
            (.., (least, most)) if least == most => format!("{} {noun} a side", count(least)),
            ((n, most_n), (m, most_m), _) if (n, m) == (most_n, most_m) => {
                format!("{} and {} {noun}", count(n), count(m))
            }
            (.., (least, most)) => format!("{} to {} {noun} a side", count(least), count(most)),
        }
    };
    let most = if kinds.len() > 1 { "mostly " } else { "" };
    let values = match evidence {
        Evidence::Exact => "exact values".into(),
        Evidence::History => return (format!("{most}judged against the noise of earlier runs"), false),
        Evidence::Replicates if test == Some(Method::Prediction) => "one process against replicates".into(),
        Evidence::Replicates => sizes(|side| side.replicates, "replicates"),
        Evidence::Samples => format!("{} from one process", sizes(|side| side.n, "samples")),
        Evidence::Summary => format!("summaries of {}", sizes(|side| side.n, "samples")),
        Evidence::None => "one value a side".into(),
    };
    (format!("{most}{values}, {}", test_name(test)), evidence.is_provisional())
}

/// The least and the most.
fn extent(sizes: impl Iterator<Item = usize>) -> (usize, usize) {
    sizes.fold((usize::MAX, 0), |(least, most), size| (least.min(size), most.max(size)))
}

fn test_name(test: Option<Method>) -> &'static str {
    match test {
        None => "no test possible",
        Some(Method::Mwu) => "Mann-Whitney U test",
        Some(Method::Welch) => "Welch's t-test",
        Some(Method::Ttest) => "Student's t-test",
        Some(Method::Moods) => "Mood's median test",
        Some(Method::Prediction) => "prediction interval",
        Some(Method::Threshold) => "the threshold alone",
    }
}
