//! Which text names the cases.

use rustc_hash::FxHashMap;

use super::Long;
use crate::read::records::roles::candidate::MOST_MOVED;
use crate::read::records::roles::evidence::{Groups, Member};
use crate::read::records::roles::field::{Field, Kind};
use crate::read::records::roles::role::{Doubt, Role};
use crate::read::records::roles::{headers, words};
use crate::read::records::status;

impl Long<'_> {
    pub(super) fn choose_name(&mut self, members: &[Member]) {
        if self.roles.contains(&Some(Role::Name)) {
            return;
        }
        let is_free = |at: &usize| match self.roles[*at] {
            None => self.pins.dimensions.is_none(),
            role => role == Some(Role::Dimension),
        };
        let could_name = |&at: &usize| {
            let field = &self.fields[at];
            // Where a project was checked out differs between machines.
            let is_first = at == 0
                && !field
                    .cells
                    .first()
                    .is_some_and(|cell| cell.starts_with('/') && words::has(&field.words, &["path", "dir"]));
            let is_telling = field.varies || words::subject_rank(&field.words).is_some() || is_first;
            field.kind == Kind::Text
                && is_telling
                && !field.cells.iter().all(|cell| status::is_verdict(cell))
                && !self.options.is_dimension(field.heading)
                && !words::is_surrounding(&field.words)
                && !words::is_answer(&field.words)
                && !is_the_device(field, members)
                // An id or a cluster's node that is new in each run would leave every case without a counterpart.
                && !((words::is_numbering(&field.words) || field.key == "node")
                    && words::subject_rank(&field.words).is_none()
                    && Groups::new(members, None).behaviour(field).moved >= MOST_MOVED)
        };
        let candidates = Vec::from_iter((0..self.fields.len()).filter(is_free).filter(could_name));
        let Some(best) = headers::best_name(self.fields, candidates.iter().copied()) else { return };
        let next = headers::best_name(self.fields, candidates.into_iter().filter(|&at| at != best));
        match next.filter(|&at| at < best && self.fields[at].varies) {
            Some(next) if self.is_picked(best, members) => {
                (self.roles[best], self.roles[next]) = (Some(Role::Description), Some(Role::Name));
                self.doubts.push((best, Doubt::Picked));
            }
            _ => self.roles[best] = Some(Role::Name),
        }
    }

    /// Whether it holds what a library picked: it follows from the fields before it, but not alike in all the runs.
    /// In a name, it would leave the changed case with no counterpart.
    pub(super) fn is_picked(&self, at: usize, members: &[Member]) -> bool {
        let field = &self.fields[at];
        if self.roles[at].is_some() || self.pins.dimensions.is_some() || !words::may_be_picked(&field.words) {
            return false;
        }
        let is_size = |it: &Field| words::is_setting(it.heading) && it.varies && it.key != "seed";
        // Beside a lone text, such as a rank or a device, it is what was run.
        if !field.varies || !self.fields[..at].iter().any(is_size) {
            return false;
        }
        let mut groups = self.runs(members);
        for (input, role) in self.fields[..at].iter().zip(&self.roles) {
            if matches!(role, None | Some(Role::Name | Role::Group | Role::Dimension))
                && (input.kind == Kind::Text || is_size(input))
            {
                groups.divide(input);
            }
        }
        let seen = groups.behaviour(field);
        !seen.splits && seen.moved > 0.0
    }
}

/// Whether it names the one device that each run has, which may be another in the next.
fn is_the_device(field: &Field, members: &[Member]) -> bool {
    let mut devices = FxHashMap::default();
    let mut firsts = (members.iter().zip(&field.columns))
        .filter_map(|(member, column)| Some((member.input, member.table.column((*column)?).next()?)));
    ["gpu", "cpu", "device", "gpu_name", "device_name"].contains(&&*field.key)
        && !field.varies
        && firsts.all(|(input, device)| *devices.entry(input).or_insert(device) == device)
}
