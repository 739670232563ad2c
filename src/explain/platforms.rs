//! The groups of a matrix across its cells, and which of them are worth a figure.

use indexmap::IndexSet;

use crate::model::{Findings, Group, Matrix, Verdict};

/// Beyond this many groups, only those that changed are shown with the platforms side by side.
const FEW_GROUPS: usize = 12;
const MOST_SIDE_BY_SIDE: usize = 60;

impl Matrix {
    /// The positions of the groups that are this one in each cell, itself included.
    pub fn counterparts(&self, group: usize, findings: &Findings) -> Vec<usize> {
        let wanted = self.identity(group, findings);
        (0..findings.groups.len()).filter(|&at| self.identity(at, findings) == wanted).collect()
    }

    /// The first counterpart of each group to show side by side, those that fared worst first.
    pub fn side_by_side(&self, findings: &Findings) -> Vec<usize> {
        let mut seen = IndexSet::new();
        let worst = findings.worst_groups().into_iter().filter(|&at| {
            let group = &findings.groups[at];
            let has_room = seen.len() < FEW_GROUPS && group.metric == findings.metric;
            (has_room || has_changed(group)) && seen.insert(self.identity(at, findings))
        });
        worst.take(MOST_SIDE_BY_SIDE).map(|at| self.counterparts(at, findings)[0]).collect()
    }

    fn identity<'a>(&self, at: usize, findings: &'a Findings) -> [&'a str; 3] {
        let group = &findings.groups[at];
        [self.within_cell(at, &group.name), &group.metric, &group.unit]
    }
}

fn has_changed(group: &Group) -> bool {
    let is_change = |verdict: Verdict| verdict.is_grave() || verdict == Verdict::Improved;
    group.results.iter().any(|result| result.counts.matching(is_change) > 0)
}
