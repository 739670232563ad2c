//! A drawn figure, as the outputs receive it.

use super::drawing::Area;
use super::drawing::image::{self, Image};

/// What a figure shows. Numbers are positions in the report's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Subject {
    /// The histogram of a comparison's changes.
    Histogram { comparison: usize },
    /// A group's lines or bars. A group that is too tall for a page has several, in order.
    Group { group: usize },
    /// The groups that have no figure of their own in the PDF, as small multiples.
    OtherGroups,
    /// A per-step log's phases by step.
    Steps { group: usize },
    /// The forest plot of a comparison's roll-up.
    Forest { comparison: usize },
    /// The raw samples of the worst regressions, as small multiples.
    Samples,
    /// The measured values against their budgets' limits.
    Budgets,
    /// The same in each run of a history.
    BudgetTrends,
    /// Durations by percentile, as small multiples.
    Percentiles,
    /// A history's geomean over time.
    Trend,
    /// A history's groups by runs.
    HeatMap,
    /// Changed cases' histories, as small multiples; there may be several.
    Tracks,
    /// The first row of those, for page one.
    WorstTracks,
    /// A history's noisiest cases.
    Noise,
    /// A group of a matrix, given by its first cell's, with the platforms side by side.
    Platforms { group: usize },
    /// A ranking's entries in order.
    Ranking,
}

/// An SVG image with the words that go with it.
#[derive(Clone, Debug)]
pub struct Figure {
    pub subject: Subject,
    /// Unique in the report, and safe as a file's stem.
    pub slug: String,
    /// The group or the runs that it is about, for where no heading says so.
    pub topic: Option<String>,
    /// States the finding. It is not part of the image, so that each output can set it as text.
    pub title: String,
    /// It goes on from the figure before it.
    pub continues: bool,
    /// Alternative text.
    pub alt: String,
    /// In points.
    pub width: f64,
    pub height: f64,
    /// From the top down.
    pub(super) strips: Vec<Image>,
    /// Where an interactive output has more to say. They are not part of the image.
    pub hotspots: Vec<(Area, Detail)>,
}

/// What a hotspot stands for.
#[derive(Clone, Debug)]
pub enum Detail {
    /// A position in the rows of the figure's group. Only an output that shows it pays for its words.
    Row(usize),
    Text(String),
    /// The whole chart of the track at this position in the history, which links may lead to.
    Track(usize),
}

impl Detail {
    pub fn track_anchor(at: usize) -> String {
        format!("chart-{}", at + 1)
    }
}

impl Figure {
    /// The width of a page's text in points, on either paper.
    pub const WIDTH: f64 = 495.0;
    /// The height above which a figure would not fit on a page with its heading.
    pub const MAX_HEIGHT: f64 = 590.0;

    pub fn svg(&self) -> String {
        image::svg((self.width, self.height), "", &self.elements())
    }

    pub(super) fn elements(&self) -> String {
        self.strips.iter().map(Image::elements).collect()
    }

    /// The parts between which a page may end, each with its height.
    pub fn strips(&self) -> impl Iterator<Item = (&Image, f64)> {
        let bottoms = self.strips.iter().skip(1).map(|strip| strip.top).chain([self.height]);
        self.strips.iter().zip(bottoms).map(|(strip, bottom)| (strip, bottom - strip.top))
    }
}
