//! The open roles of a table whose records are samples or summaries.

mod behaviour;
mod name;
mod summaries;

use super::evidence::{Groups, Member};
use super::field::Field;
use super::pins::Pins;
use super::role::{Doubt, Role};
use super::{shape, words};
use crate::model::unit;
use crate::read::formats::{ReadOptions, limits};

/// The decision as it is made.
pub struct Long<'a> {
    pub fields: &'a [Field<'a>],
    pub pins: &'a Pins,
    pub options: &'a ReadOptions,
    pub roles: Vec<Option<Role>>,
    pub doubts: Vec<(usize, Doubt)>,
}

impl Long<'_> {
    /// Gives every field a role.
    pub fn settle(&mut self, members: &[Member]) {
        for at in self.with(Some(Role::Step)) {
            self.roles[at] = Some(Role::Dimension);
        }
        self.choose_name(members);
        self.find_row_numbers(members);
        self.find_spreads();
        if self.roles.contains(&None) || self.with(Some(Role::Metric)).len() > 1 {
            self.weigh(members);
            self.find_spreads();
        }
        self.keep_given_metrics();
        self.find_series();
        self.doubt_durations();
        // A JSON document may describe its machine in hundreds of fields.
        if self.with(Some(Role::Dimension)).len() + self.with(Some(Role::Attribute)).len()
            > limits::PARAMETERS
        {
            let is_dimension = |role: &Option<Role>| matches!(role, Some(Role::Dimension | Role::Attribute));
            let all = self.roles.iter_mut().zip(self.fields);
            all.filter(|(role, field)| is_dimension(role) && !field.varies)
                .for_each(|(role, _)| *role = Some(Role::Description));
        }
    }

    fn with(&self, role: Option<Role>) -> Vec<usize> {
        (0..self.roles.len()).filter(|&at| self.roles[at] == role).collect()
    }

    /// The records, as yet told apart only by their runs.
    fn runs<'m>(&self, members: &'m [Member]) -> Groups<'m> {
        let first = |role| self.with(Some(role)).first().map(|&at| &self.fields[at]);
        Groups::new(members, first(Role::Run).or(first(Role::Commit)))
    }

    /// A `run` that is new in each row, though the rows are of different cases, makes no runs that could be compared.
    fn find_row_numbers(&mut self, members: &[Member]) {
        let tables = Vec::from_iter(members.iter().map(|member| member.table));
        let tells_cases = |(field, role): (&Field, &Option<Role>)| {
            field.varies
                && (*role == Some(Role::Name) || (words::is_setting(field.heading) && field.is_round()))
        };
        for at in self.with(Some(Role::Run)) {
            let field = &self.fields[at];
            if field.counts()
                && self.pins.role(field.heading).is_none()
                && self.fields.iter().zip(&self.roles).any(tells_cases)
                && shape::variety(&tables, field)
                    .all(|(distinct, records)| distinct == records && records > 1)
            {
                self.roles[at] = Some(Role::Replicate);
            }
        }
    }

    /// Where the metrics were named, there are no others.
    fn keep_given_metrics(&mut self) {
        for at in self.with(Some(Role::Metric)).into_iter().filter(|_| !self.pins.metrics.is_empty()) {
            if self.pins.role(self.fields[at].heading).is_none() {
                self.roles[at] = Some(Role::Description);
            }
        }
    }

    /// `inserts_sec` is read as seconds, and may be a rate.
    fn doubt_durations(&mut self) {
        let is_unclear = |&at: &usize| {
            words::may_be_rate(self.fields[at].heading) && self.pins.role(self.fields[at].heading).is_none()
        };
        let measured = [Role::Metric, Role::Series].into_iter().flat_map(|role| self.with(Some(role)));
        self.doubts.extend(Vec::from_iter(measured.filter(is_unclear).map(|at| (at, Doubt::Rate))));
    }

    /// In `size,Triton,Torch` the headers name what was run, and not what was measured.
    fn find_series(&mut self) {
        let metrics = self.with(Some(Role::Metric));
        let headings = || metrics.iter().map(|&at| self.fields[at].heading);
        let are_numbers = headings().all(|heading| unit::magnitude(&heading.title).is_some());
        let is_swept = self.with(Some(Role::Dimension)).iter().any(|&at| self.fields[at].varies);
        let has_names =
            self.roles.contains(&Some(Role::Name)) || self.roles.contains(&Some(Role::MetricName));
        let are_alike = headings().all(|heading| {
            heading.unit == self.fields[metrics[0]].heading.unit
                && !heading.title.is_empty()
                && !words::names_a_measure(heading)
        });
        let mut bases = metrics.iter().filter_map(|&at| Some(unit::parse(self.fields[at].cell_unit?)?.base));
        let are_alike = are_alike && bases.next().is_none_or(|first| bases.all(|base| base == first));
        let is_open = self.pins.metrics.is_empty() && !self.roles.contains(&Some(Role::Spread));
        if metrics.len() > 1 && is_open && are_alike && (are_numbers || (is_swept && !has_names)) {
            metrics.into_iter().for_each(|at| self.roles[at] = Some(Role::Series));
        }
    }
}
