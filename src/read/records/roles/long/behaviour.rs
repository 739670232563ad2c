//! The roles that only a field's behaviour among the records can show.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Long;
use crate::model::unit;
use crate::order::Sort;
use crate::read::records::number;
use crate::read::records::roles::candidate::{Candidate, likelihood};
use crate::read::records::roles::evidence::{Groups, Member};
use crate::read::records::roles::field::{Field, Kind};
use crate::read::records::roles::role::{Doubt, Role};
use crate::read::records::roles::words;
use crate::read::records::table::Syntax;

impl Long<'_> {
    /// Takes the open fields one by one, the likeliest dimensions first, and asks what each adds to those before it.
    pub(super) fn weigh(&mut self, members: &[Member]) {
        let fields = self.fields;
        let mut groups = self.runs(members);
        let known = |role| self.with(Some(role)).into_iter().map(|at| &fields[at]);
        known(Role::Name)
            .chain(known(Role::Group))
            .chain(known(Role::MetricName))
            .for_each(|it| groups.divide(it));
        let namesakes = groups.clone();
        known(Role::Dimension).for_each(|field| groups.divide(field));

        // With no plainly measured field, all but the first may be measured.
        let first_metric = self.with(Some(Role::Metric)).first().copied();
        let has_released_names = matches!(members[0].table.syntax, Syntax::Delimited(_))
            && known(Role::Name).any(|field| words::NAMES.contains(&&*field.key));
        let has_metric_names = first_metric.is_some() && self.roles.contains(&Some(Role::MetricName));
        let mut open = self.with(None);
        open.order_by_key(|&at| likelihood(&fields[at], at < first_metric.unwrap_or(1)));
        for at in open {
            let field = &fields[at];
            let candidate = Candidate {
                field,
                seen: groups.behaviour(field),
                // A blank is a value of a text too, as where only the cases that ran were verified.
                is_in_names: (field.varies || field.kind == Kind::Text) && namesakes.behaviour(field).splits,
                is_ahead: at < first_metric.unwrap_or(1),
                has_released_names,
            };
            let role = match candidate.role() {
                Role::Count if first_metric.is_none() && candidate.seen.moved > 0.0 => Role::Metric,
                // Where each record names its metric, a size ahead of the value is not a second one.
                Role::Metric
                    if has_metric_names
                        && candidate.is_ahead
                        && candidate.seen.moved == 0.0
                        && !field.is_fine()
                        && self.pins.dimensions.is_none() =>
                {
                    Role::Attribute
                }
                Role::Dimension | Role::Attribute if self.pins.dimensions.is_some() => Role::Description,
                Role::Dimension
                    if field.kind == Kind::Text && candidate.is_in_names && self.is_picked(at, members) =>
                {
                    self.doubts.push((at, Doubt::Picked));
                    self.roles[at] = Some(Role::Description);
                    continue;
                }
                role => role,
            };
            if role == Role::Dimension {
                groups.divide(field);
                self.doubts.extend(candidate.doubt().map(|doubt| (at, doubt)));
            }
            self.doubts.extend((role == Role::Metric && field.is_clock()).then_some((at, Doubt::Clock)));
            // It looks like a sweep, whose sizes have all changed.
            let may_be_swept = role == Role::Metric
                && candidate.is_ahead
                && candidate.seen.is_balanced
                && candidate.seen.moved > 0.0
                && field.is_round()
                && field.largest() > 100.0;
            let is_pooled = (role == Role::Description || may_be_swept)
                && candidate.seen.splits
                && self.pins.dimensions.is_none();
            self.doubts.extend(is_pooled.then_some((at, Doubt::Pooled)));
            let is_lost = !words::is_surrounding(&field.words)
                && field.kind == Kind::Text
                && candidate.seen.moved > 0.0
                && self.pins.metrics.is_empty()
                && field.cells.iter().all(|cell| number::split_any(cell).is_some());
            self.doubts.extend(is_lost.then_some((at, Doubt::NotNumbers)));
            self.roles[at] = Some(role);
        }
        // A later dimension may tell apart all the rows that an id does.
        self.doubts.retain(|&(at, doubt)| doubt != Doubt::Pooled || groups.behaviour(&fields[at]).splits);
        self.settle_counts(&groups);
        if self.pins.metrics.is_empty() {
            self.drop_restatements();
            self.find_settings(&mut groups);
        }
    }

    /// Of `time_ns` and `time_ms` with the same values, the less rounded is enough. Both would pass for two samples.
    fn drop_restatements(&mut self) {
        let (mut first, mut metrics) = (FxHashMap::default(), self.with(Some(Role::Metric)));
        metrics.order_by_key(|&at| (!self.fields[at].is_everywhere(), Reverse(self.fields[at].precision())));
        for at in metrics {
            let field = &self.fields[at];
            let Some(unit) = field.heading.unit.as_deref().and_then(unit::parse) else { continue };
            let (largest, factor) = (field.largest() * unit.factor, unit.factor);
            let (original, its_factor) = *first.entry((&field.key, unit.base)).or_insert((largest, factor));
            // A kilobyte may be 1,024 bytes, and a gigabyte then 7% more.
            if factor != its_factor && (largest / original - 1.0).abs() < 0.1 {
                self.roles[at] = Some(Role::Description);
            }
        }
    }

    /// A setting may look like a measurement, as `memory` and `delay_ms` do. Unlike one, it is the same in every run.
    fn find_settings(&mut self, groups: &mut Groups) {
        let metrics = self.with(Some(Role::Metric));
        if metrics.len() < 2 {
            return;
        }
        let moved = metrics.iter().copied().find(|&at| groups.behaviour(&self.fields[at]).moved > 0.0);
        let has_moved = moved.is_some();
        // A whole number that stays put while others move was chosen, however uneven.
        let is_round = |field: &Field| field.is_round() || (has_moved && field.is_whole());
        let is_uneven =
            |&at: &usize| !self.fields[at].is_round() && (moved == Some(at) || !is_round(&self.fields[at]));
        let Some(uneven) = metrics.iter().copied().find(is_uneven) else { return };
        for at in metrics {
            let (field, seen) = (&self.fields[at], groups.behaviour(&self.fields[at]));
            let is_named = words::names_a_measure(field.heading) || field.words.is_empty();
            let has_own_unit = field.cell_unit.is_some() && !words::is_measured(field.heading);
            let is_chosen = (is_round(field) && at < uneven) || (field.is_round() && has_own_unit);
            if seen.moved > 0.0 {
                continue;
            } else if is_chosen && seen.splits && (seen.recurs || (seen.is_balanced && at < uneven)) {
                // Taken for a metric, it would pool different cases.
                let is_sure =
                    has_moved || (seen.is_balanced && field.heading.unit_with(self.options).is_none());
                if is_sure && field.kind == Kind::Number && self.pins.dimensions.is_none() {
                    groups.divide(field);
                    self.roles[at] = Some(Role::Dimension);
                    self.doubts.push((at, Doubt::InName));
                } else {
                    self.doubts.push((at, Doubt::Pooled));
                }
            } else if has_moved
                && (at < uneven || !is_named)
                && field.heading.unit.is_some()
                && field.is_everywhere()
            {
                self.doubts.push((at, Doubt::Constant));
            }
        }
    }
}
