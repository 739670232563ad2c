//! The data that the stages hand to each other. Nothing here does I/O.
//!
//! Readers produce a [`Run`], the analysis turns runs into a [`Report`], and [`display`] is the one
//! place where numbers become text.

mod case;
mod comparison;
mod diagnostic;
pub mod display;
mod explanation;
mod figure;
mod group;
mod history;
mod outline;
mod pattern;
mod presentation;
mod report;
mod run;
mod settings;
pub mod typeface;
pub mod unit;

pub use case::*;
pub use comparison::*;
pub use diagnostic::*;
pub use explanation::*;
pub use figure::*;
pub use group::*;
pub use history::*;
pub use pattern::*;
pub use presentation::*;
pub use report::*;
pub use run::*;
pub use settings::*;

/// A name that many cases share or that several stages keep; cheap to clone.
pub type Name = std::sync::Arc<str>;

/// The metric of every duration.
pub const TIME: &str = "time";
