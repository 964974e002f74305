//! Plain words about code, from doc comments, facts and a dictionary. It knows no files, SQL or Markdown.

mod members;
mod phrasebook;
mod prose;
mod terms;

pub use members::MethodGroup;
pub use prose::{Prose, Span};
pub use terms::{Dictionary, Reading, names_translated};

use crate::analyse::Analysis;
use crate::graph::{Graph, SymbolId};
use crate::locale::Locale;
use phrasebook::Phrasebook;

/// Safe to share between threads. Any method may return nothing: no sentence is better than filler.
pub struct Describer<'a> {
    graph: &'a Graph,
    analysis: &'a Analysis,
    dictionary: &'a Dictionary,
    book: &'static Phrasebook,
}

impl<'a> Describer<'a> {
    pub fn new(graph: &'a Graph, analysis: &'a Analysis, dictionary: &'a Dictionary, locale: Locale) -> Self {
        Self { graph, analysis, dictionary, book: Phrasebook::of(locale) }
    }

    /// One short sentence on what a symbol or file is for, for table rows and properties.
    pub fn summary(&self, symbol: SymbolId) -> Prose {
        Prose(self.graph.doc(symbol).lines().take(1).map(|line| Span::Text(line.into())).collect())
    }

    /// A few sentences for a symbol listed on its parent's page: the author's words, then what it does.
    pub fn entry(&self, symbol: SymbolId) -> Prose {
        self.summary(symbol)
    }

    /// The paragraphs of "In plain words" on a file, class or hub page.
    pub fn plain_words(&self, symbol: SymbolId) -> Vec<Prose> {
        vec![self.summary(symbol)]
    }

    /// The paragraphs of "If you change it" on a class or hub page.
    pub fn if_changed(&self, _symbol: SymbolId) -> Vec<Prose> {
        Vec::new()
    }

    /// What a folder is for.
    pub fn folder(&self, _path: &str) -> Prose {
        Prose::default()
    }

    /// An identifier in Chinese, or `None` if none of its words is known.
    pub fn chinese_name(&self, identifier: &str) -> Option<String> {
        self.dictionary.translate(identifier, Reading::Either)
    }

    pub fn dictionary(&self) -> &Dictionary {
        self.dictionary
    }
}
