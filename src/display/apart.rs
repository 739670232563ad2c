//! Shortens names so that those that differ still do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shortened;

/// The text, without as much of its middle as it takes for its `width` to fit the room.
pub fn fitted(text: &str, room: f64, width: &dyn Fn(&str) -> f64) -> String {
    /// No page or screen has room for more characters.
    const LONGEST: usize = 2_000;
    if width(text) <= room {
        return text.into();
    }
    let limits = Vec::from_iter(1..=text.len().min(LONGEST));
    let fitting = limits.partition_point(|&limit| width(&shortened(text, limit)) <= room);
    shortened(text, fitting.max(1)).into_owned()
}

/// Like [`fitted`] for texts that stand together. Where two would read alike, they keep the part that
/// differs, and failing that they are numbered.
pub fn fitted_apart(texts: &[&str], room: f64, width: &dyn Fn(&str) -> f64) -> Vec<String> {
    let mut short = around_difference(texts, room, width);
    let mut alike = clashes(texts, &short).concat();
    // They differ in several places.
    if !alike.is_empty() {
        let telling = without_shared_words(texts);
        let other = around_difference(&Vec::from_iter(telling.iter().map(String::as_str)), room, width);
        let still_alike = clashes(texts, &other).concat();
        if still_alike.len() < alike.len() {
            (short, alike) = (other, still_alike);
        }
    }
    for at in alike {
        let number = format!(" ({})", at + 1);
        short[at] = fitted(&short[at], room - width(&number), width) + &number;
    }
    short
}

/// Each without its middle or, where that leaves two alike, without what lies around the part that differs.
fn around_difference(texts: &[&str], room: f64, width: &dyn Fn(&str) -> f64) -> Vec<String> {
    let mut short = Vec::from_iter(texts.iter().map(|text| fitted(text, room, width)));
    for clash in clashes(texts, &short) {
        let letters = Vec::from_iter(clash.iter().map(|&at| Vec::from_iter(texts[at].chars())));
        let (head, tail) = shared_ends(&letters);
        for (at, letters) in clash.into_iter().zip(&letters) {
            let (before, rest) = letters.split_at(head);
            let (part, after) = rest.split_at(rest.len() - tail);
            let part = fitted(&String::from_iter(part), room * 0.6, width);
            let after = end_of(after, (room - width(&part)) * 0.45, width);
            short[at] = start_of(before, room - width(&part) - width(&after), width) + &part + &after;
        }
    }
    short
}

/// Each with an ellipsis for the words that all have, and for those that it has said before.
fn without_shared_words(texts: &[&str]) -> Vec<String> {
    let is_gap = |c: char| !c.is_alphanumeric();
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for word in texts.iter().flat_map(|text| FxHashSet::from_iter(text.split(is_gap))) {
        *counts.entry(word).or_default() += 1;
    }
    let reduced = |text: &&str| {
        let (mut kept, mut said) = (String::new(), FxHashSet::default());
        for piece in text.split_inclusive(is_gap) {
            let word = piece.trim_end_matches(is_gap);
            let is_new = said.insert(word) || word.contains(char::is_numeric);
            if is_new && !word.is_empty() && counts[word] < texts.len() {
                kept += piece;
            } else if !kept.ends_with('…') {
                kept = format!("{}…", kept.trim_end_matches(is_gap));
            }
        }
        kept
    };
    texts.iter().map(reduced).collect()
}

/// The sets of positions whose texts differ but whose short forms do not.
fn clashes(texts: &[&str], short: &[String]) -> Vec<Vec<usize>> {
    let mut alike: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (at, text) in short.iter().enumerate() {
        alike.entry(text).or_default().push(at);
    }
    alike.into_values().filter(|set| set.iter().any(|&at| texts[at] != texts[set[0]])).collect()
}

/// How many characters all the texts begin with and end with, short of the word in which they differ.
fn shared_ends(texts: &[Vec<char>]) -> (usize, usize) {
    const LONGEST_WORD: usize = 12;
    let (first, shortest) = (&texts[0], texts.iter().map(Vec::len).min().unwrap_or(0));
    let head = (0..shortest).take_while(|&at| texts.iter().all(|text| text[at] == first[at])).count();
    let ends_alike =
        |back: &usize| texts.iter().all(|text| text[text.len() - back] == first[first.len() - back]);
    let tail = (1..=shortest - head).take_while(ends_alike).count();
    let in_word = |c: &&char| c.is_alphanumeric();
    let before = first[..head].iter().rev().take(LONGEST_WORD).take_while(in_word).count();
    let after = first[first.len() - tail..].iter().take(LONGEST_WORD).take_while(in_word).count();
    (head - before, tail - after)
}

fn start_of(letters: &[char], room: f64, width: &dyn Fn(&str) -> f64) -> String {
    let kept = fitting(letters.iter(), room, width);
    String::from_iter(&letters[..kept]) + if kept < letters.len() { "…" } else { "" }
}

fn end_of(letters: &[char], room: f64, width: &dyn Fn(&str) -> f64) -> String {
    let cut = letters.len() - fitting(letters.iter().rev(), room, width);
    String::from(if cut > 0 { "…" } else { "" }) + &String::from_iter(&letters[cut..])
}

/// How many of the characters fit beside an ellipsis.
fn fitting<'a>(letters: impl Iterator<Item = &'a char>, room: f64, width: &dyn Fn(&str) -> f64) -> usize {
    let mut left = room - width("…");
    let fits = |c: &&char| {
        left -= width(c.encode_utf8(&mut [0; 4]));
        left >= 0.0
    };
    letters.take_while(fits).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apart(names: &[String], room: f64) -> Vec<String> {
        let names = Vec::from_iter(names.iter().map(String::as_str));
        let short = fitted_apart(&names, room, &|text| text.chars().count() as f64);
        assert!(short.iter().all(|name| name.chars().count() as f64 <= room), "{short:?}");
        short
    }

    #[test]
    fn names_keep_the_word_that_differs_and_their_ends() {
        let filler = "padding<".repeat(12);
        let name = |(kind, size)| format!("Insert<{filler}Value{kind}, {filler}>/{size}");
        let cases = [("A", 64), ("B", 64), ("A", 128), ("B", 128)];
        for (short, (kind, size)) in apart(&cases.map(name), 40.0).iter().zip(cases) {
            let has_ends = short.starts_with("Insert<") && short.ends_with(&format!("/{size}"));
            assert!(has_ends && short.contains(&format!("…Value{kind}…")), "{short}");
        }
    }

    #[test]
    fn names_that_differ_in_several_places_keep_only_those() {
        let name = |(solver, board, rounds)| {
            format!(
                "python3 ../solvers/{solver}_solver/main.py --input boards/{board}/standard.sudoku --rounds {rounds}/quiet/default"
            )
        };
        let cases = [("naive", "easy", 1), ("naive", "hard", 1), ("tuned", "easy", 1), ("tuned", "easy", 2)];
        assert_eq!(
            apart(&cases.map(name), 20.0),
            cases.map(|(solver, board, rounds)| format!("…{solver}…{board}…{rounds}…"))
        );
    }

    #[test]
    fn names_stay_distinct_in_hardly_any_room() {
        let names = Vec::from_iter((0..30).map(|n| format!("{0}{1}{0}{2}{0}", "x".repeat(50), n / 6, n % 6)));
        assert_eq!(FxHashSet::from_iter(apart(&names, 10.0)).len(), 30);
    }
}
