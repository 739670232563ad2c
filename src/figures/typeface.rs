//! The embedded fonts, which figures measure with and the PDF is set in.

/// The family of all text.
pub const FAMILY: &str = "Source Sans 3";

pub static REGULAR: &[u8] = include_bytes!("../../fonts/SourceSans3-Regular.ttf");
pub static SEMIBOLD: &[u8] = include_bytes!("../../fonts/SourceSans3-Semibold.ttf");
pub static ITALIC: &[u8] = include_bytes!("../../fonts/SourceSans3-It.ttf");
pub static MONO: &[u8] = include_bytes!("../../fonts/JetBrainsMono-Regular.ttf");
