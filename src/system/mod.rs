//! The outside world, but for results: files, streams, the clock, fonts, templates and this machine.

pub mod clock;
pub mod files;
#[cfg(feature = "pdf")]
pub mod fonts;
pub mod machine;
pub mod staging;
pub mod streams;
pub mod template;
