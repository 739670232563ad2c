//! Reads the SVG files that the program writes.

use std::collections::BTreeMap;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::support::Scratch;

/// Ten to a point.
pub const UNITS: f64 = 10.0;
pub const REGRESSED: &str = "#C2410C";
pub const IMPROVED: &str = "#0F6FB5";

/// A line of text with the box of its letters.
#[derive(Debug)]
pub struct Text {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

/// A figure, without the title above it.
#[derive(Default)]
pub struct Svg {
    pub title: String,
    pub alt: String,
    /// Of the file, less the title and the margins.
    pub height: f64,
    pub texts: Vec<Text>,
    /// Each one's fill and data.
    paths: Vec<(String, String)>,
}

/// The figures of `perfpress report` with these arguments, by the stems of their files.
pub fn figures(scratch: &Scratch, arguments: &[&str]) -> BTreeMap<String, Svg> {
    scratch.report(&[arguments, &["--figures", "figures"]].concat());
    let files = std::fs::read_dir(scratch.path("figures")).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| {
        (
            path.file_stem().unwrap().display().to_string(),
            Svg::parse(&std::fs::read_to_string(&path).unwrap()),
        )
    };
    files.map(read).collect()
}

impl Svg {
    /// Panics unless the source is well-formed XML.
    fn parse(source: &str) -> Self {
        const MARGIN: f64 = 14.0 * UNITS;
        let mut svg = Self::default();
        let mut reader = Reader::from_str(source);
        loop {
            match reader.read_event().unwrap() {
                Event::Eof => return svg,
                Event::Empty(tag) => svg.paths.push((attribute(&tag, "fill"), attribute(&tag, "d"))),
                Event::Start(tag) => {
                    let mut content =
                        || unescape(&reader.read_text(tag.name()).unwrap()).unwrap().into_owned();
                    let last_number = |name| {
                        attribute(&tag, name)
                            .trim_end_matches(')')
                            .rsplit(' ')
                            .next()
                            .unwrap()
                            .parse::<f64>()
                            .unwrap()
                    };
                    match tag.name().as_ref() {
                        b"svg" => svg.height = last_number("viewBox") - MARGIN,
                        b"g" => (svg.height, svg.texts) = (svg.height - last_number("transform"), Vec::new()),
                        b"title" => svg.title = content(),
                        b"desc" => svg.alt = content(),
                        b"text" => svg.texts.push(Text::new(&tag, content())),
                        other => panic!("unexpected element {}", String::from_utf8_lossy(other)),
                    }
                }
                _ => {}
            }
        }
    }

    #[track_caller]
    pub fn text(&self, wanted: &str) -> &Text {
        let found = self.texts.iter().find(|text| text.text == wanted);
        found.unwrap_or_else(|| {
            panic!("no {wanted:?} in {:?}", Vec::from_iter(self.texts.iter().map(|text| &text.text)))
        })
    }

    pub fn elements(&self) -> usize {
        self.texts.len() + self.paths.len()
    }

    /// The corners of each polygon with this fill.
    pub fn polygons(&self, fill: &str) -> Vec<Vec<(f64, f64)>> {
        let corner =
            |pair: &str| pair.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap();
        let pieces =
            self.paths.iter().filter(|path| path.0 == fill).flat_map(|path| path.1.split('M').skip(1));
        pieces.map(|piece| piece.split(' ').map(corner).collect()).collect()
    }
}

impl Text {
    fn new(tag: &BytesStart, text: String) -> Self {
        let number = |name| attribute(tag, name).parse::<f64>().unwrap();
        let (width, top) = (number("textLength"), number("y") - number("font-size") * 0.76);
        let left = number("x")
            - match &*attribute(tag, "text-anchor") {
                "end" => width,
                "middle" => width / 2.0,
                _ => 0.0,
            };
        Self { text, left, right: left + width, top, bottom: top + number("font-size") * 0.88 }
    }

    pub fn middle(&self) -> (f64, f64) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.try_get_attribute(name).unwrap();
    found.map(|attribute| String::from_utf8_lossy(&attribute.value).into()).unwrap_or_default()
}
