//! Font files from the user's folders and from the system.

use std::path::Path;

use crate::model::Error;

/// The contents of every font file below a folder.
pub fn in_folder(_folder: &Path) -> Result<Vec<Vec<u8>>, Error> {
    Ok(Vec::new())
}

/// The contents of system fonts that between them cover as many of the characters as can be.
pub fn covering(_characters: &[char]) -> Vec<Vec<u8>> {
    Vec::new()
}
