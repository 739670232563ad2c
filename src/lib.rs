//! Turns directories of benchmark results into a report that a release reviewer can decide from.
//!
//! ```
//! use perfpress::{Report, Settings};
//!
//! let mut settings = Settings::default();
//! settings.threshold = 5.0;
//!
//! let runs = ["sample-runs/numpy-fft/1.26.4", "sample-runs/numpy-fft/2.4.6"];
//! let report = Report::from_runs(runs, &settings)?;
//! assert!(!report.passed());
//!
//! let pdf: Vec<u8> = report.to_pdf()?;
//! assert!(pdf.starts_with(b"%PDF"));
//! # Ok::<(), perfpress::Error>(())
//! ```
//!
//! # The pipeline
//!
//! 1. **Read.** Each path is walked, its files are recognised by their content, and their cases are
//!    gathered into a run, in base units and with each process's samples kept apart.
//! 2. **Compare.** Cases are paired and judged by the [`Settings`] on the best evidence there is.
//!    The result is the [`Report`], which holds every number and verdict.
//! 3. **Draw.** The report's figures are drawn as SVG.
//! 4. **Typeset.** Typst sets the report and its figures as a PDF, inside this process.
//!
//! [`Report::from_runs`] and [`Report::from_history`] do the first two, and [`Report::to_pdf`] the
//! others. The `perfpress` program runs the same stages, and offers more settings and outputs.

mod analysis;
#[doc(hidden)]
pub mod cli;
mod figures;
mod files;
mod formats;
mod library;
mod load;
mod model;
mod output;
mod rocfft;
mod stats;

pub use library::Report;
pub use model::{Center, Correction, Error, Settings, Test};
