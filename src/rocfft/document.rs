//! `pdf` and `html`: perfpress's own report, with the verdicts of `test`.

use std::path::PathBuf;

use super::arguments::{DocumentArguments, Measure};
use super::folder::{self, Folder};
use super::judge::{self, Matches};
use super::log::Log;
use super::python;
use crate::display::printable;
use crate::document::Presentation;
use crate::library::{Output, Report};
use crate::model::{Error, Findings};
use crate::system::{clock, files, streams};
use crate::words;

/// The kind of document.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pdf,
    Html,
}

impl Format {
    /// A report has one reference, so each set of `--ngroup` has a document of its own.
    fn file_name(self, set: usize) -> String {
        let extension = if self == Self::Pdf { "pdf" } else { "html" };
        if set == 0 { format!("figs.{extension}") } else { format!("figs-group_{set}.{extension}") }
    }

    fn render(self, report: &Report, presentation: &Presentation, log: &Log) -> Result<Vec<u8>, Error> {
        let (output, mut warnings) = (if self == Self::Pdf { Output::Pdf } else { Output::Html }, Vec::new());
        let document = report.render_and_warn(output, presentation, &mut warnings)?;
        log.warn(&warnings);
        Ok(document)
    }
}

/// Writes the documents, and then prints what they hold.
pub fn run(format: Format, arguments: &DocumentArguments, log: &Log) -> Result<(), Error> {
    let DocumentArguments { folders: paths, judging } = arguments;
    let date = Some(clock::now()?);
    let (folders, mut runs) = folder::read(&paths.runs, &judging.label)?;
    let sets: Vec<&[Folder]> = folders.chunks(paths.set_size()).collect();
    let reports = (sets.iter())
        .map(|set| judge::judge(runs.drain(..set.len()).collect(), judging, log))
        .collect::<Result<Vec<Report>, Error>>()?;

    files::create_folder(&paths.doc)?;
    let mut documents: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    let mut text = folder::reading(&paths.runs, log);
    for (at, (set, report)) in sets.iter().zip(&reports).enumerate() {
        let note = other_sets(format, &reports, at);
        let presentation = Presentation { note, date, ..Presentation::default() };
        documents.push((paths.doc.join(format.file_name(at)), format.render(report, &presentation, log)?));
        text += &summary(format, set, &report.inner.findings, judging.centre());
    }
    folder::write(&documents)?;
    streams::print(&text)
}

/// Tells the reader of one set's document what the others found.
fn other_sets(format: Format, reports: &[Report], own: usize) -> Option<String> {
    let others = reports.iter().enumerate().filter(|&(set, _)| set != own).flat_map(|(set, report)| {
        let findings = &report.inner.findings;
        findings.comparisons.iter().map(move |comparison| {
            let ([baseline, candidate], headline) = (
                findings.labels(comparison),
                words::headline(comparison, &words::Benchmarks::of(comparison, findings), findings),
            );
            format!("{} compares {candidate} with {baseline}. {headline}.", format.file_name(set))
        })
    });
    Some(others.collect::<Vec<_>>().join(" ")).filter(|note| !note.is_empty())
}

/// The lines of each pair in a set.
fn summary(format: Format, set: &[Folder], findings: &Findings, measure: Measure) -> String {
    if findings.comparisons.is_empty() {
        return if format == Format::Pdf { "ncompare: 0\ngeomean: None\n" } else { "ncompare: 0\n" }.into();
    }
    let mut text = String::new();
    for (other, comparison) in set[1..].iter().zip(&findings.comparisons) {
        let matches = Matches::new(&set[0], other, comparison);
        text += &format!("ncompare: {}\n", matches.compared.len());
        if format == Format::Pdf {
            text += &counts(matches, findings.labels(comparison), measure);
        }
    }
    text
}

fn counts(
    Matches { compared, faster, slower }: Matches,
    [baseline, candidate]: [&str; 2],
    measure: Measure,
) -> String {
    let [new, reference] = [candidate, baseline].map(|label| format!("({} is faster):", printable(label)));
    let width = new.chars().count().max(reference.chars().count());
    let mut text = format!(
        "geomean: {}\nnspeedup  {new:width$}  {}\nnslowdown {reference:width$}  {}\ngeometric mean: {}\n",
        judge::geomean(&compared, Measure::Median),
        faster.len(),
        slower.len(),
        judge::geomean(&compared, measure),
    );
    if !slower.is_empty() {
        text += &format!("There were {} regressions.  The tokens are:\n", slower.len());
    }
    for matched in slower {
        text += &format!("{} {}\n", printable(&matched.case.name), python::float(matched.speedup(measure)));
    }
    text
}
