//! rocfft-perf's `.dat` files: `# key: value` headers, then rows of a name, a count and times in milliseconds.

mod describe;
mod latex;
mod rows;

pub use rows::DatFile;

use super::{Format, Part, Source, fft_token, json, split_extension};
use crate::model::{Dimension, Error, Layout, Measurement, Name, Outcome, Scaling, Warning};
use describe::Describer;

/// Reads one group, named by the `title` header.
pub const FORMAT: Format = Format { name: "rocfft-perf .dat", sampling: None, recognise, read };

/// The dimension that tells one file's cases from another's.
pub const TITLE: &str = "title";

fn recognise(source: &Source) -> bool {
    // Enough to get past a build's output, without reading the whole of somebody else's file.
    const LINES: usize = 1000;
    let is_named = source.extension() == "dat";
    if !is_named && json::is_document(source.text) {
        return false;
    }
    let mut is_titled = false;
    for line in source.text.lines().take(LINES) {
        if let Some((key, _)) = rows::header(line) {
            is_titled |= key == "title";
        } else if line.starts_with("token\t") || line.starts_with("suite,token,") {
            // One of the files that `post` derives, which repeat the headers.
            return false;
        } else if (is_named
            || is_titled
            || line.split_whitespace().next().and_then(fft_token::parse).is_some())
            && rows::is_whole_row(line)
        {
            return true;
        }
    }
    is_named && is_titled
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (file, warnings) = DatFile::parse(source)?;
    let group = file.header("title").unwrap_or(split_extension(source.path).0);
    Ok(vec![file.to_part(group, warnings)])
}

impl DatFile {
    /// The rows as the cases of one group.
    pub fn to_part(&self, group: &str, warnings: Vec<Warning>) -> Part {
        let tokens: Vec<_> = self.rows.keys().map(|name| fft_token::parse(name)).collect();
        let mut layout = self.layout(group);
        let mut describer = Describer::new(&tokens, layout.axis.as_deref() == Some(describe::DEVICES));
        layout.axis = layout.axis.or_else(|| describer.natural_axis());

        let group = Name::from(group);
        let mut blank = Measurement::time(group.clone(), "", Outcome::Failed("no samples".into()));
        blank.key.conditions.add(Dimension::at(TITLE.into(), group.clone(), None));
        // rocfft-perf's titles start with their suite: `pow2_1D_single_…`.
        let suite_end = ["_1D_", "_2D_", "_3D_"].iter().find_map(|mark| group.rfind(mark));
        blank.key.suite = group[..suite_end.unwrap_or(0)].into();
        let cases = self.rows.iter().zip(&tokens).map(|((name, times), token)| {
            let mut case = Measurement { name: name.clone(), ..blank.clone() };
            case.key.benchmark = name.clone();
            if !times.is_empty() {
                case.outcome = Outcome::samples(times.iter().map(|time| time / 1e3).collect());
            }
            if let Some(token) = token {
                describer.describe(token, &mut case);
            }
            case
        });
        Part { cases: cases.collect(), layouts: [(group, layout)].into(), warnings, ..Part::default() }
    }

    /// The value of the first header with this key.
    pub fn header(&self, key: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(known, value)| known == key && !value.is_empty())
            .map(|(_, value)| &**value)
    }

    fn layout(&self, group: &str) -> Layout {
        let scaling = match self.header("scaling") {
            Some("strong") => Some(Scaling::Strong),
            Some("weak") => Some(Scaling::Weak),
            _ => None,
        };
        let variable = self.header("ivariable");
        let axis = match variable {
            Some("length" | "lengths") => Some(describe::LENGTH),
            Some("batch") => Some(describe::BATCH),
            Some("ndev") => Some(describe::DEVICES),
            _ => scaling.map(|_| describe::DEVICES),
        };
        let title = self.header("title").unwrap_or(group).replace('_', " ");
        Layout {
            caption: self.header("caption").map(latex::plain).filter(|caption| *caption != title),
            title: Some(title),
            bars: self.header("figtype") == Some("bargraph") || variable == Some("placeness"),
            axis: axis.map(Name::from),
            scaling,
        }
    }
}
