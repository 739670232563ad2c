//! Which spreads and counts make a summary with a metric.

use super::Long;
use crate::order::Sort;
use crate::read::formats::statistic::Statistic;
use crate::read::records::roles::candidate::count_rank;
use crate::read::records::roles::evidence::Groups;
use crate::read::records::roles::field::Kind;
use crate::read::records::roles::role::{Doubt, Role};
use crate::read::records::roles::spreads::{self, Measure};

impl Long<'_> {
    /// Makes spreads of the statistics that have a metric to belong to.
    pub(super) fn find_spreads(&mut self) {
        let measures = Vec::from_iter(
            self.fields.iter().map(|it| Measure::new(it.heading, it.cell_unit, it.filled.clone())),
        );
        let is_free = |at: usize| self.pins.role(self.fields[at].heading).is_none();
        let (mut metrics, mut owners) = (self.with(Some(Role::Metric)), Vec::new());
        metrics.retain(|&at| !measures[at].is_spread() || !is_free(at));
        for (at, field) in self.fields.iter().enumerate() {
            let is_open = matches!(self.roles[at], None | Some(Role::Metric | Role::Spread)) && is_free(at);
            if is_open
                && measures[at].is_spread()
                && matches!(field.kind, Kind::Number | Kind::Blank)
                && let Some(owner) = spreads::owner(&measures, at, &metrics)
                && !self.is_lookalike(at, owner, &measures)
            {
                self.roles[at] = Some(Role::Spread);
                owners.push(owner);
            }
        }
        // Beside a spread, a mean and a median make one summary.
        for at in metrics.into_iter().filter(|&at| is_free(at) && self.pins.metrics.is_empty()) {
            let own = &measures[at];
            let yields_to = |&owner: &usize| {
                own.is_akin(&measures[owner])
                    && measures[owner].rank() < own.rank()
                    && self.fields[owner].kind != Kind::List
                    && self.fields[owner].covers(&self.fields[at])
            };
            if matches!(own.statistic, Some(Statistic::Mean | Statistic::Median))
                && owners.iter().any(yields_to)
            {
                self.roles[at] = Some(Role::Spread);
            }
        }
    }

    /// Whether it is only headed like a spread of `owner`: the `low` end of an input, or `dev_ms` beside `host_ms`.
    fn is_lookalike(&self, at: usize, owner: usize, measures: &[Measure]) -> bool {
        let field = &self.fields[at];
        let is_input = at < owner
            && field.heading.unit.is_none()
            && field.is_whole()
            && field.largest() > self.fields[owner].largest()
            && self.fields[owner].is_fine();
        let is_far = || {
            let sizes = field.largest_in_base().zip(self.fields[owner].largest_in_base());
            sizes.is_some_and(|(a, b)| a > 4.0 * b || b > 4.0 * a)
        };
        let is_device = field.words == ["dev"] && field.heading.unit.is_some();
        is_input
            || (measures[owner].statistic.is_none()
                && (is_device || measures[at].is_beside(&measures[owner], is_far)))
    }

    /// One count serves a summary. Without a summary it is no count of samples.
    pub(super) fn settle_counts(&mut self, groups: &Groups) {
        let mut counts = self.with(Some(Role::Count));
        counts.order_by_key(|&at| {
            (self.pins.role(self.fields[at].heading).is_none(), count_rank(&self.fields[at]))
        });
        let has_summary = self.roles.contains(&Some(Role::Spread));
        let first_metric = self.with(Some(Role::Metric)).first().copied().unwrap_or(0);
        let mut is_wanted = has_summary;
        for at in counts {
            let field = &self.fields[at];
            // Ahead of the values, `n` is more often a size. The calls that fitted into a fixed time are none.
            let may_be_size = matches!(&*field.key, "n" | "count")
                && at < first_metric
                && (field.is_round() || groups.behaviour(field).moved == 0.0);
            if self.pins.role(field.heading).is_some()
                || (is_wanted && !(may_be_size && field.largest() > 100.0))
            {
                is_wanted = false;
            } else if (may_be_size || !field.varies) && self.pins.dimensions.is_none() {
                self.roles[at] = Some(Role::Attribute);
            } else {
                self.roles[at] = Some(Role::Description);
                self.doubts.extend(self.pins.metrics.is_empty().then_some((at, Doubt::LeftOut)));
            }
        }
    }
}
