//! What most verdicts of a comparison rest on.

use indexmap::IndexMap;

use crate::display::{count, counted};
use crate::model::{CaseSummary, Center, Evidence, Findings, Method, Verdict};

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
        return ("nothing was measured in both runs".into(), false);
    };
    let sizes = |size: fn(&CaseSummary) -> usize, noun| {
        let [before, after] = [0, 1].map(|side| members.iter().map(move |sides| size(sides[side])));
        match (extent(before.clone()), extent(after.clone()), extent(before.chain(after))) {
            (.., (least, most)) if least == most => format!("{} of each version", counted(least, noun)),
            ((n, most_n), (m, most_m), _) if (n, m) == (most_n, most_m) => {
                format!("{} before and {} after", counted(n, noun), count(m))
            }
            (.., (least, most)) => format!("{} to {} of each version", count(least), counted(most, noun)),
        }
    };
    let earlier = findings.history.as_ref().map_or(0, |history| history.earlier);
    let values = match evidence {
        Evidence::Exact => "exact values".into(),
        Evidence::History => format!("judged against the noise of {}", counted(earlier, "earlier run")),
        Evidence::Replicates => sizes(|side| side.replicates, "run"),
        Evidence::Summary if members.iter().flatten().all(|side| side.n == 1) => {
            "the harness's estimates and their errors, from one run of each version".into()
        }
        Evidence::Samples | Evidence::Summary => format!("{}, from one run", sizes(|side| side.n, "sample")),
        Evidence::None => "one value of each version".into(),
    };
    let center = match leader.and_then(|(case, _)| case.center).filter(|_| evidence > Evidence::History) {
        Some(Center::Median) => ", by their medians",
        Some(Center::Mean) => ", by their means",
        Some(Center::Min) => ", by their best samples",
        None => "",
    };
    let most = if kinds.len() > 1 { "mostly " } else { "" };
    let is_untested = test == Some(Method::Threshold) && evidence != Evidence::Exact;
    let rule = if is_untested { ", judged on the threshold alone" } else { "" };
    (format!("{most}{values}{center}{rule}"), evidence.is_provisional())
}

/// The least and the most.
fn extent(sizes: impl Iterator<Item = usize>) -> (usize, usize) {
    sizes.fold((usize::MAX, 0), |(least, most), size| (least.min(size), most.max(size)))
}
