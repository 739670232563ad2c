//! Where a JSON text has its keys, which tells formats apart whatever keys the user added elsewhere.

use memchr::memmem;

use super::repair::{start, tokens};

/// In a path, any element of a list.
const ELEMENT: &str = "[]";
/// In a path, any key of an object.
const ANY_KEY: &str = "*";

/// Whether the text is JSON with a key at each of these paths, such as `benchmarks/[]/params/*`.
///
/// It may be cut short, or hold one document on each line.
pub fn has_paths(text: &str, paths: &[&str]) -> bool {
    let Some(body) = start(text).map(|start| &text[start..]) else { return false };
    // A search for the bare words dismisses most files far faster than a walk through their tokens.
    let occurs = |step: &str| {
        matches!(step, ELEMENT | ANY_KEY) || memmem::find(body.as_bytes(), step.as_bytes()).is_some()
    };
    paths.iter().flat_map(|path| path.rsplit('/')).all(occurs)
        && paths.iter().all(|path| has_path(body, path))
}

fn has_path(body: &str, path: &str) -> bool {
    let wanted: Vec<&str> = path.split('/').collect();
    // The key that is being read in each open object, and `None` for each open list.
    let mut place: Vec<Option<&str>> = Vec::new();
    let mut previous = "";
    for token in tokens(body) {
        match token {
            "[" => place.push(None),
            "{" => place.push(Some("")),
            "]" | "}" => drop(place.pop()),
            ":" => {
                if let Some(Some(key)) = place.last_mut() {
                    *key = previous.trim_matches('"');
                }
                if place.len() == wanted.len()
                    && place.iter().zip(&wanted).all(|(&key, step)| fits(key, step))
                {
                    return true;
                }
            }
            _ => {}
        }
        previous = token;
    }
    false
}

fn fits(key: Option<&str>, step: &str) -> bool {
    match key {
        Some(key) => step == key || step == ANY_KEY,
        None => step == ELEMENT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_counts_only_in_its_place() {
        let cut = "log\n{\"a\": [{\"b\": {\"c\": 1}}, {\"d\": \"e\"}], \"f\": {\"g\"";
        assert!(has_paths(cut, &["a", "a/[]/b/c", "*/[]/d", "f"]));
        for path in ["c", "a/[]/c", "a/*/b", "a/[]/d/e", "[]/a"] {
            assert!(!has_paths(cut, &["a", path]), "{path}");
        }
    }
}
