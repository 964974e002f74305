//! One file's syntax tree to plain facts. It knows no other file.

use crate::facts::FileFacts;

/// Changes whenever the same text would give other facts.
pub const MAX_DEPTH: usize = 1000;

/// Why a file has no facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unsupported,
    /// Nested more than [`MAX_DEPTH`] levels.
    TooDeep,
    /// The parser did far more work than a file of this size needs.
    TooComplex,
}

/// `text` is UTF-8 with `\n` line ends and no BOM. Needs a thread with a stack of 64 MB.
pub fn extract(_path: &str, _text: &str) -> Result<FileFacts, Refusal> {
    Err(Refusal::Unsupported)
}
