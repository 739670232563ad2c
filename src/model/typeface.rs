//! The embedded fonts, which figures measure with and the PDF is set in.

/// The family of all text.
pub const FAMILY: &str = "Source Sans 3";

pub static REGULAR: &[u8] = include_bytes!("../../fonts/SourceSans3-Regular.otf");
pub static SEMIBOLD: &[u8] = include_bytes!("../../fonts/SourceSans3-Semibold.otf");
pub static ITALIC: &[u8] = include_bytes!("../../fonts/SourceSans3-It.otf");
pub static MONO: &[u8] = include_bytes!("../../fonts/JetBrainsMono-Regular.ttf");
