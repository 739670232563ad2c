//! The groups of a matrix across its cells, and which of them are worth a figure.

use indexmap::IndexSet;

use crate::model::{Findings, Group, Matrix, Presence, Verdict};

/// Beyond this many groups, only those that changed are shown with the platforms side by side.
const FEW_GROUPS: usize = 12;
const MOST_SIDE_BY_SIDE: usize = 60;
/// Beyond this many groups in full, only a cell that would have none gets one.
const MOST_IN_FULL: usize = 24;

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

    /// Of some groups, given worst first, those worth a figure of their own: the first that changed, and the worst
    /// of each cell that is no pass. The others are in the figures side by side.
    pub fn notable(&self, mut groups: Vec<usize>, findings: &Findings) -> Vec<usize> {
        let (mut is_shown, mut kept) = (vec![false; self.cells.len()], 0);
        groups.retain(|&at| {
            let position = self.cell_of_group[at];
            let cell = &self.cells[position];
            let is_needed = kept == 0 || !is_shown[position] && !cell.causes.is_empty();
            let is_wanted = kept < MOST_IN_FULL && has_changed(&findings.groups[at]);
            let is_kept = cell.presence != Presence::Missing && (is_needed || is_wanted);
            is_shown[position] |= is_kept;
            kept += usize::from(is_kept);
            is_kept
        });
        groups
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
