//! Turns directories of benchmark results into a report that a release reviewer can decide from.
//!
//! ```
//! use perfpress::{Dataset, Decision, Output, Presentation, Report, Run, Settings, Verdict};
//!
//! let (mut old, mut new) = (Run::new("old"), Run::new("new"));
//! for process in [0.0, 0.1, 0.2] {
//!     old.add("sort/size=1024", "ms", [10.0 + process, 10.2]);
//!     new.add("sort/size=1024", "ms", [15.0 + process, 15.3]);
//! }
//! // Or `Dataset::read(["results/old", "results/new"])`.
//! let report = Report::new(Dataset::of_runs([old, new])?, &Settings::default())?;
//! assert_eq!(report.decision(), Decision::Fail);
//!
//! let worst = report.comparisons().flat_map(|comparison| comparison.findings()).next().unwrap();
//! assert_eq!((worst.name, worst.verdict), ("sort/size=1024", Verdict::Regressed));
//!
//! let summary = report.render(Output::Markdown, &Presentation::default())?;
//! assert!(String::from_utf8_lossy(&summary).contains("1.50× slower"));
//! # Ok::<(), perfpress::Error>(())
//! ```
//!
//! # The pipeline
//!
//! 1. **Read.** Each path is walked and its files are recognised by their content. The result is a [`Dataset`] of
//!    measurements with named dimensions, in base units and with each process's samples kept apart.
//! 2. **Judge.** [`Report::new`] pairs the measurements, tests each pair on the best evidence there is, as the
//!    [`Settings`] say, and reaches a [`Decision`].
//! 3. **Word.** The findings become one document of text, tables and figures.
//! 4. **Render.** [`Report::render`] lays that out as an [`Output`]. Typst sets the PDF, inside this process.
//!
//! The `perfpress` program calls the same functions. Without the default feature `pdf`, the crate builds several
//! times faster and has every output but the PDF.

// The PDF's options are still parsed and checked without it.
#![cfg_attr(not(feature = "pdf"), allow(dead_code, unused_imports))]

#[doc(hidden)]
pub mod cli;
mod display;
mod document;
mod explain;
mod figures;
mod judge;
mod library;
mod model;
mod order;
mod parallel;
mod read;
mod render;
mod report;
mod rocfft;
mod stats;
mod system;
mod words;

pub use document::Presentation;
pub use library::{Case, Comparison, Dataset, Finding, Output, Report, Run, RunView};
pub use model::{
    Center, Correction, Decision, Error, Evidence, Geomean, Settings, Severity, Test, Verdict, Warning,
};
