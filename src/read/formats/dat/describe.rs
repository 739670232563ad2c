//! The parameters and the short label of a transform, in view of the others in its file.

use rustc_hash::FxHashSet;

use crate::display::counted;
use crate::model::{Dimension, Measurement, Name};
use crate::read::formats::fft_token::Token;

/// The keys of the parameters that can be swept.
pub const LENGTH: &str = "length";
pub const BATCH: &str = "batch";
pub const DEVICES: &str = "devices";

type Word = fn(&Token) -> &'static str;

/// The parameters that are words. A file's title usually fixes them.
const KINDS: [(&str, Word); 4] = [
    ("precision", |token| token.precision.into()),
    ("transform", |token| if token.real { "real" } else { "complex" }),
    ("direction", |token| if token.inverse { "inverse" } else { "forward" }),
    ("placement", |token| if token.in_place { "in-place" } else { "out-of-place" }),
];

/// Describes the tokens of one file.
pub struct Describer {
    /// The kinds in which the tokens differ, which their labels must therefore show.
    varying: Vec<Word>,
    lengths_vary: bool,
    shows_devices: bool,
    /// Each word once, since a long history holds a million parameters.
    words: FxHashSet<Name>,
}

impl Describer {
    pub fn new(tokens: &[Option<Token>], sweeps_devices: bool) -> Self {
        let tokens: Vec<&Token> = tokens.iter().flatten().collect();
        let varies = |word: &Word| tokens.windows(2).any(|pair| word(pair[0]) != word(pair[1]));
        Self {
            varying: KINDS.iter().map(|&(_, word)| word).filter(varies).collect(),
            lengths_vary: tokens.windows(2).any(|pair| pair[0].lengths != pair[1].lengths),
            shows_devices: sweeps_devices || tokens.iter().any(|token| token.devices() > 1),
            words: FxHashSet::default(),
        }
    }

    /// The swept parameter, where no header names one.
    pub fn natural_axis(&self) -> Option<Name> {
        self.lengths_vary.then(|| LENGTH.into())
    }

    /// Gives a case the label, parameters and work of its token.
    pub fn describe(&mut self, token: &Token, case: &mut Measurement) {
        let lengths = token.lengths.iter().map(u64::to_string).collect::<Vec<_>>().join(" × ");
        let noun = if token.lengths.len() == 1 { "length " } else { "" };
        let mut label = format!("{noun}{lengths}, batch {}", token.batch);
        let mut params = Vec::with_capacity(KINDS.len() + 3 + usize::from(self.shows_devices));
        params.push(self.param(LENGTH, &lengths, token.lengths.first().copied()));
        params.push(self.param("dimension", &format!("{}D", token.lengths.len()), None));
        params.extend(KINDS.map(|(key, word)| self.param(key, word(token), None)));
        params.push(self.param(BATCH, &token.batch.to_string(), Some(token.batch)));
        if self.shows_devices {
            let devices = token.devices();
            params.push(self.param(DEVICES, &devices.to_string(), Some(devices)));
            label.extend([", ", &counted(devices as usize, "device")]);
        }
        let extras = [(token.callbacks, "callbacks"), (token.scaled, "scaled")];
        let extras = extras.into_iter().filter_map(|(present, word)| present.then_some(word));
        label.extend(self.varying.iter().map(|word| word(token)).chain(extras).flat_map(|word| [", ", word]));
        (case.label, case.key.parameters, case.work) =
            (Some(label.into()), params.into_iter().collect(), token.work());
    }

    fn param(&mut self, key: &str, text: &str, number: Option<u64>) -> Dimension {
        Dimension::at(self.word(key), self.word(text), number.map(|number| number as f64))
    }

    fn word(&mut self, text: &str) -> Name {
        self.words.get(text).cloned().unwrap_or_else(|| {
            let word = Name::from(text);
            self.words.insert(word.clone());
            word
        })
    }
}
