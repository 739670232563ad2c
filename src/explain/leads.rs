//! Who leads along each sweep of a ranking.

use crate::model::{Contest, Findings, Ranking, Sweep, SweepPoint};

/// A stretch of a sweep in which no entry is proven better than these.
pub struct Lead<'a> {
    pub runs: Vec<usize>,
    pub from: &'a SweepPoint,
    pub to: &'a SweepPoint,
}

/// The fewest stretches that cover a sweep. An entry keeps the lead through a tie, so noise does not change it.
pub fn leads<'a>(sweep: &'a Sweep, contests: &[Contest]) -> Vec<Lead<'a>> {
    let mut leads: Vec<Lead> = Vec::new();
    for point in &sweep.points {
        let runs = Vec::from_iter(contests[point.row].leaders());
        match leads.last_mut() {
            _ if runs.is_empty() => {}
            Some(lead) if lead.runs.iter().any(|run| runs.contains(run)) => {
                lead.runs.retain(|run| runs.contains(run));
                lead.to = point;
            }
            _ => leads.push(Lead { runs, from: point, to: point }),
        }
    }
    leads
}

/// The group whose figure tells most: one in which the lead changes, and else the largest.
pub fn telling_group(ranking: &Ranking, findings: &Findings) -> Option<usize> {
    let groups = findings.groups.iter().enumerate().filter(|(_, group)| group.metric == ranking.metric);
    let best = groups.rev().max_by_key(|&(at, group)| {
        let changes = group.sweeps.iter().any(|sweep| leads(sweep, &ranking.contests[at]).len() > 1);
        (changes, group.rows.len())
    });
    best.map(|(at, _)| at)
}
