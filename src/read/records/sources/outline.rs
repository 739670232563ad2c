//! The titles that stand above a line of a program's own print.
//!
//! A title replaces the last one that looks like it, with all that followed that one. So nothing has to know which
//! looks a program gives its sections.

use rustc_hash::FxHashMap;

use super::blocks::is_rule;
use super::title;
use crate::read::formats::heading::Heading;
use crate::read::records::roles::words;

/// A line without results, as it bears on those that follow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Title<'a> {
    pub text: &'a str,
    pub level: Level<'a>,
    /// It is one of several such as `--- float ---`.
    is_section: bool,
}

/// What titles that replace each other have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Level<'a> {
    pub kind: Kind,
    indent: usize,
    /// Its marks, or the word that it starts with as others do.
    look: &'a str,
}

/// In rising order of fitness for a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// As `Found: 4711`. It may differ in the next run, so it tells results apart but is never shown.
    Outcome,
    /// As `Testing quicksort.`
    Sentence,
    /// As `Threads: 4`.
    Size,
    /// As `Algorithm: quick`.
    Setting,
    Plain,
    /// As `=== Sorting ===`.
    Marked,
}

impl Level<'_> {
    /// Whether no marks show how deep its titles stand. A closing colon shows nothing.
    pub fn is_bare(&self) -> bool {
        self.kind >= Kind::Plain && self.look.chars().next().is_none_or(char::is_alphanumeric)
    }

    /// Higher for a level whose titles more likely say what was run.
    pub fn fitness(&self) -> impl Ord + use<> {
        let is_subject =
            self.kind == Kind::Setting && words::subject_rank(&Heading::new(self.look).words()).is_some();
        (self.kind == Kind::Marked, self.kind != Kind::Sentence, is_subject, self.kind != Kind::Size)
    }
}

/// The titles that are open, the outermost first.
pub struct Outline<'a> {
    pub titles: Vec<Title<'a>>,
    /// How many of them have a result below them.
    used: usize,
    /// For each first word, a line that starts with it; none if different lines do.
    openers: FxHashMap<&'a str, Option<&'a str>>,
}

impl<'a> Outline<'a> {
    /// For a print whose lines without results are these.
    pub fn new(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut openers = FxHashMap::default();
        for line in lines.map(str::trim) {
            let known = openers.entry(first_word(line)).or_insert(Some(line));
            *known = known.filter(|known| *known == line);
        }
        Self { titles: Vec::new(), used: 0, openers }
    }

    /// Takes in that a result follows the open titles.
    pub fn mark_used(&mut self) {
        self.used = self.titles.len();
    }

    /// Takes in the next line without results. A rule may stand above it, and below it.
    pub fn add(&mut self, line: &'a str, [is_below_rule, is_underlined]: [bool; 2]) {
        /// Deeper than any print nests on purpose.
        const DEEPEST: usize = 16;
        let (bare, is_boxed) = (line.trim(), is_below_rule && is_underlined);
        let is_sentence = bare.ends_with(['.', '!']) && !bare.ends_with("..");
        if bare.len() > 120 || !bare.contains(char::is_alphabetic) {
            return;
        }
        let marked = title::marked(bare);
        let text = marked.unwrap_or(bare);
        let marks = &bare[..bare.find(char::is_alphanumeric).unwrap_or(0)];
        // A lone `threads=8` is a setting, as `Algorithm: quick` is.
        let is_pair = text.matches('=').count() == 1 && !text.contains([':', ' ']);
        let sign = if is_pair { '=' } else { ':' };
        let kind = match text.split_once(sign).filter(|(_, value)| !value.starts_with(':')) {
            _ if is_sentence => Kind::Sentence,
            _ if marked.is_some() && !marks.is_empty() => Kind::Marked,
            Some((label, value))
                if !is_pair && value.trim_start().starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let label = Heading::new(label);
                let is_chosen = match words::subject_rank(&label.words()) {
                    Some(_) => value.contains(char::is_alphabetic),
                    None => words::is_setting(&label) && !title::steady(first_word(value)).is_empty(),
                };
                if is_chosen { Kind::Size } else { Kind::Outcome }
            }
            _ if is_boxed || marked.is_some() => Kind::Marked,
            Some(_) => Kind::Setting,
            None => Kind::Plain,
        };
        let look = match kind {
            _ if !marks.is_empty() && kind > Kind::Setting => &marks[..marks.ceil_char_boundary(3)],
            Kind::Sentence => first_word(bare),
            // `Query 2: join` replaces `Query 1: scan`.
            Kind::Outcome | Kind::Size | Kind::Setting => {
                let label = text.split(sign).next().unwrap_or_default();
                label
                    .rsplit_once(' ')
                    .filter(|(_, last)| last.parse::<u32>().is_ok())
                    .map_or(label, |it| it.0)
            }
            _ if self.has_fellows(bare) => first_word(bare),
            _ => "",
        };
        // A banner is often centred.
        let is_banner = is_boxed || (is_underlined && matches!(kind, Kind::Size | Kind::Setting));
        let indent = if is_banner { 0 } else { line.len() - line.trim_start().len() };
        let level = Level { kind, indent, look };
        // `Dataset 2: b` adds to a `Dataset 1: a` that has no result yet.
        let is_fellow = |(at, title): (usize, &Title)| {
            kind == Kind::Setting
                && at >= self.used
                && title.text.split(sign).next() != text.split(sign).next()
        };
        let is_closed =
            |it: (usize, &Title)| it.1.level.indent > indent || (it.1.level == level && !is_fellow(it));
        let open = self.titles.iter().enumerate().position(is_closed).unwrap_or(DEEPEST - 1);
        // A line of the preamble may look like this one, but heads nothing, so the section below it stays open.
        let is_below_preamble = open >= self.used && level.is_bare();
        let closed = self.titles.split_off(open.min(self.titles.len()));
        self.titles.extend(
            closed.into_iter().filter(|it| is_below_preamble && it.is_section && it.level.indent <= indent),
        );
        self.used = self.used.min(open);
        let is_section = is_rule(first_word(bare)) && self.has_fellows(bare);
        self.titles.push(Title { text, level, is_section });
    }

    /// Whether another line starts with the same word.
    fn has_fellows(&self, line: &str) -> bool {
        self.openers.get(first_word(line)) == Some(&None)
    }
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}
