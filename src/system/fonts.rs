//! Font files from the user's folders and from the system.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use fontdb::{Database, FaceInfo, Source, Style, Weight};

use crate::model::Error;
use crate::order::Sort;

/// The contents of every font file below a folder.
pub fn in_folder(folder: &Path) -> Result<Vec<Vec<u8>>, Error> {
    let mut database = Database::new();
    database.load_fonts_dir(folder);
    let paths = BTreeSet::from_iter(database.faces().filter_map(path));
    if paths.is_empty() {
        let problem = if folder.is_dir() { "this folder holds no fonts" } else { "there is no such folder" };
        let hint = "Give --font-dir a folder of .ttf, .otf or .ttc files.";
        return Err(Error::new(problem).file(folder.display().to_string()).hint(hint));
    }
    let read = |path: &Path| {
        let unreadable = |cause| Error::new(format!("the font cannot be read: {cause}"));
        fs::read(path).map_err(|cause| unreadable(cause).file(path.display().to_string()))
    };
    paths.into_iter().map(read).collect()
}

/// The contents of system fonts that between them cover as many of the characters as can be.
pub fn covering(characters: &[char]) -> Vec<Vec<u8>> {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces = Vec::from_iter(database.faces());
    // Plain sans-serif faces suit the document best; the path makes the choice the same every time.
    faces.order_by_key(|face| {
        let is_sans = face.post_script_name.contains("Sans") && !face.monospaced;
        (face.style != Style::Normal, face.weight != Weight::NORMAL, !is_sans, path(face))
    });

    let mut missing = characters.to_vec();
    let mut files = Vec::new();
    for face in faces {
        let before = missing.len();
        database.with_face_data(face.id, |bytes, index| {
            let Ok(parsed) = ttf_parser::Face::parse(bytes, index) else { return };
            // The LastResort font has a box for everything, which is what this search is to avoid.
            missing
                .retain(|&c| face.post_script_name.contains("LastResort") || parsed.glyph_index(c).is_none());
            files.extend((missing.len() < before).then(|| bytes.to_vec()));
        });
        if missing.is_empty() {
            break;
        }
    }
    files
}

fn path(face: &FaceInfo) -> Option<&Path> {
    match &face.source {
        Source::File(path) => Some(path),
        _ => None,
    }
}
