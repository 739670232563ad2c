//! A `[[readers]]` table as it is written.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use crate::model::Better;
use crate::read::records::{PinnedMetric, Pins, Role};

/// The keys of a [`Declaration`].
pub const KEYS: [&str; 9] =
    ["files", "regex", "context", "jq", "slurp", "measurements", "dimensions", "metrics", "roles"];

/// docs/readers.md explains each key.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declaration {
    pub files: Option<Texts>,
    pub regex: Option<Spanned<Texts>>,
    pub context: Option<Spanned<Texts>>,
    pub jq: Option<Spanned<String>>,
    pub slurp: bool,
    pub measurements: bool,
    pub dimensions: Option<Spanned<Texts>>,
    pub metrics: Option<Spanned<Metrics>>,
    pub roles: IndexMap<String, Role>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text in quotes, or a list of them")]
pub enum Texts {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected fields with their units, such as { time = \"ms\", score = { better = \"higher\" } }"
)]
pub enum Metrics {
    Described(IndexMap<String, Description>),
    Named(Vec<String>),
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Description {
    Unit(String),
    Full {
        #[serde(default)]
        unit: String,
        better: Option<Better>,
        name: Option<String>,
    },
}

impl Texts {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}

impl Declaration {
    /// The roles that it settles.
    pub fn pins(&self) -> Pins {
        let pinned = |description: &Description| match description {
            Description::Unit(unit) => PinnedMetric { unit: unit.clone(), ..PinnedMetric::default() },
            Description::Full { unit, better, name } => {
                PinnedMetric { unit: unit.clone(), better: *better, name: name.clone() }
            }
        };
        let metrics = match self.metrics.as_ref().map(Spanned::get_ref) {
            Some(Metrics::Described(all)) => {
                all.iter().map(|(field, it)| (field.clone(), pinned(it))).collect()
            }
            Some(Metrics::Named(all)) => {
                all.iter().map(|field| (field.clone(), PinnedMetric::default())).collect()
            }
            None => IndexMap::new(),
        };
        let dimensions = self.dimensions.as_ref().map(|fields| fields.get_ref().all().to_vec());
        Pins { dimensions, metrics, roles: self.roles.clone() }
    }
}
