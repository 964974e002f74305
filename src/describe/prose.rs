//! Sentences as data, so that each reader can escape and link them in its own way.

use crate::graph::SymbolId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    /// Plain text, not escaped; it may come from a source comment.
    Text(String),
    Code(String),
    /// A symbol or file, shown as `label`.
    Link {
        to: SymbolId,
        label: String,
    },
}

impl Prose {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text with no markup.
    pub fn plain(&self) -> String {
        self.0
            .iter()
            .map(|(Span::Text(text) | Span::Code(text) | Span::Link { label: text, .. })| text.as_str())
            .collect()
    }
}
