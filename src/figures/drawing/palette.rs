//! The colours that figures share with the document around them.

use plotters::style::RGBColor;

/// What a theme may choose. The defaults differ in lightness too, for grey print.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub ink: RGBColor,
    pub muted: RGBColor,
    pub rule: RGBColor,
    pub regressed: RGBColor,
    pub improved: RGBColor,
    pub suspect: RGBColor,
    pub unchanged: RGBColor,
    pub inconclusive: RGBColor,
    pub baseline: RGBColor,
    pub candidate: RGBColor,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            ink: rgb(0x1b2330),
            muted: rgb(0x5d6877),
            rule: rgb(0xd5dae1),
            regressed: rgb(0xc2410c),
            improved: rgb(0x0f6fb5),
            suspect: rgb(0xd99a1b),
            unchanged: rgb(0x8f99a7),
            inconclusive: rgb(0xcbd1da),
            baseline: rgb(0xaeb6c2),
            candidate: rgb(0x14585a),
        }
    }
}

/// A colour of the palette, or one that is the same in all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    Ink,
    Muted,
    Rule,
    Regressed,
    Improved,
    Suspect,
    /// Darker, since amber is too pale for small text.
    SuspectText,
    Unchanged,
    Inconclusive,
    Baseline,
    /// The first candidate, or a lone run.
    Candidate,
    Fixed(RGBColor),
}

impl Palette {
    /// Each colour under its name in a theme.
    pub fn named(&mut self) -> [(&'static str, &mut RGBColor); 10] {
        [
            ("ink", &mut self.ink),
            ("muted", &mut self.muted),
            ("rule", &mut self.rule),
            ("regressed", &mut self.regressed),
            ("improved", &mut self.improved),
            ("suspect", &mut self.suspect),
            ("unchanged", &mut self.unchanged),
            ("inconclusive", &mut self.inconclusive),
            ("baseline", &mut self.baseline),
            ("candidate", &mut self.candidate),
        ]
    }

    pub fn get(&self, colour: Colour) -> RGBColor {
        match colour {
            Colour::Ink => self.ink,
            Colour::Muted => self.muted,
            Colour::Rule => self.rule,
            Colour::Regressed => self.regressed,
            Colour::Improved => self.improved,
            Colour::Suspect => self.suspect,
            Colour::SuspectText => blend(self.suspect, self.ink, 0.35),
            Colour::Unchanged => self.unchanged,
            Colour::Inconclusive => self.inconclusive,
            Colour::Baseline => self.baseline,
            Colour::Candidate => self.candidate,
            Colour::Fixed(colour) => colour,
        }
    }
}

/// The colour that lies `share` of the way from one to another.
pub fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

pub const fn rgb(hex: u32) -> RGBColor {
    RGBColor((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}
