//! The hash of a file's content, by which copies are known and a report names its inputs.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use sha2::{Digest as _, Sha256};

use super::ReadOptions;

/// A hash as it grows.
pub enum Digest {
    Sha256(Sha256),
    /// Several times faster, for a command that shows no digest.
    Quick(FxHasher),
}

impl Digest {
    pub fn new(options: &ReadOptions) -> Self {
        if options.skips_sha256 { Self::Quick(FxHasher::default()) } else { Self::Sha256(Sha256::new()) }
    }

    pub fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Sha256(hasher) => hasher.update(bytes),
            Self::Quick(hasher) => hasher.write(bytes),
        }
    }

    pub fn finish(self) -> [u8; 32] {
        match self {
            Self::Sha256(hasher) => hasher.finalize().into(),
            Self::Quick(hasher) => std::array::from_fn(|at| hasher.finish().to_le_bytes()[at % 8]),
        }
    }
}
