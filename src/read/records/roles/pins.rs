//! The roles that the user or a declaration has settled.

use indexmap::IndexMap;

use super::role::Role;
use crate::model::Better;
use crate::read::formats::ReadOptions;
use crate::read::formats::heading::Heading;

/// Fields by their headers, in any letter case. Whatever is not pinned is decided as in any table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pins {
    /// If given, there are no others. Unless `roles` has a name, `name` or else the likeliest text names the cases.
    pub dimensions: Option<Vec<String>>,
    /// If there are any, there are no others.
    pub metrics: IndexMap<String, PinnedMetric>,
    /// Any other role, such as name, group, spread, count, status, unit or description.
    ///
    /// A spread's header says which statistic it is, and of which metric if there are several: `stddev`, `time_margin`,
    /// `lower` and `upper`, `min`, `max`, `iqr`, `median`. A status is read as [`super::super::status`] describes.
    pub roles: IndexMap<String, Role>,
}

/// What is known of a metric beyond its header and cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PinnedMetric {
    /// That of bare numbers; may be empty.
    pub unit: String,
    /// Overrules the unit and the header.
    pub better: Option<Better>,
    /// Overrules the name that the header suggests.
    pub name: Option<String>,
}

impl Pins {
    /// These, overruled by `--name-column` and `--value-column` where the headings have such columns.
    pub fn with_flags<'a>(
        &self,
        options: &ReadOptions,
        headings: impl Iterator<Item = &'a Heading> + Clone,
    ) -> Self {
        let is_there = |name: &&String| headings.clone().any(|heading| heading.is_called(name));
        let mut pins = self.clone();
        if let Some(name) = options.name_column.as_ref().filter(is_there) {
            pins.roles
                .values_mut()
                .filter(|role| **role == Role::Name)
                .for_each(|role| *role = Role::Dimension);
            pins.roles.shift_insert(0, name.clone(), Role::Name);
        }
        let with_unit = |name: &String| (name.clone(), self.metrics.get(name).cloned().unwrap_or_default());
        let given: IndexMap<_, _> = options.value_columns.iter().filter(is_there).map(with_unit).collect();
        if !given.is_empty() {
            pins.metrics = given;
        }
        pins
    }

    /// The role that a field was given.
    pub fn role(&self, heading: &Heading) -> Option<Role> {
        let is_dimension = || self.dimensions.iter().flatten().any(|name| heading.is_called(name));
        (self.roles.iter().find(|(name, _)| heading.is_called(name)).map(|(_, role)| *role))
            .or_else(|| self.metric(heading).map(|_| Role::Metric))
            .or_else(|| is_dimension().then_some(Role::Dimension))
    }

    pub fn metric(&self, heading: &Heading) -> Option<&PinnedMetric> {
        self.metrics.iter().find(|(name, _)| heading.is_called(name)).map(|(_, metric)| metric)
    }

    /// The unit that a metric was given.
    pub fn unit(&self, heading: &Heading) -> Option<&str> {
        self.metric(heading).map(|metric| metric.unit.as_str()).filter(|unit| !unit.is_empty())
    }
}
