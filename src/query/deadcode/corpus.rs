//! One pass over every text file of the project, indexed or not, but for files of secrets. No text is kept.

use super::mentions::{Mentions, Wanted};
use super::signs::Signs;
use crate::base::error::Result;
use crate::base::secrets;
use crate::driver::Snapshot;
use crate::graph::{Name, SymbolId};
use crate::index::discover::{self, Reason};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::fmt::{self, Display};
use std::hash::Hash;

/// A larger text file is not searched, and then nothing is certain.
const MAX_TEXT_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub path: Name,
    pub line: u32,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.path, self.line)
    }
}

/// What the project's text says of the suspects, whatever the resolver made of it.
#[derive(Default)]
pub struct Corpus {
    pub mentions: Mentions,
    pub signs: Signs,
    /// The first file that could not be searched.
    pub unread: Option<Name>,
}

impl Corpus {
    /// `suspects` are in the graph's order.
    pub fn search(snapshot: &Snapshot, suspects: &[SymbolId]) -> Result<Self> {
        if suspects.is_empty() {
            return Ok(Self::default());
        }
        let graph = &*snapshot.graph;
        let wanted = Wanted::new(graph, suspects);
        let search_file = |&path: &Name| {
            if secrets::secret_file(&path).is_some() && !secrets::is_example(&path) {
                return Self { unread: Some(path).filter(|path| secrets::may_hold_settings(path)), ..Self::default() };
            }
            let absolute = snapshot.project.root.join(path.as_str());
            let read = discover::read_if_text(&absolute, MAX_TEXT_BYTES, snapshot.config.index.encoding);
            let (text, unread) = match read {
                Ok(text) => (text, None),
                Err(Reason::Binary) => (String::new(), None),
                Err(_) => (String::new(), Some(path)),
            };
            let signs = graph.file_at(&path).map(|file| Signs::in_file(graph, file, &text, suspects));
            Self { mentions: Mentions::in_file(graph, &wanted, path, &text), signs: signs.unwrap_or_default(), unread }
        };
        let paths = discover::with_excluded(&snapshot.project, &snapshot.config.index, &graph.inventory)?;
        Ok(paths.par_iter().map(search_file).reduce(Self::default, Self::merged))
    }

    fn merged(self, later: Self) -> Self {
        Self {
            mentions: self.mentions.merged(later.mentions),
            signs: self.signs.merged(later.signs),
            unread: self.unread.or(later.unread),
        }
    }
}

pub fn keep_first<K: Eq + Hash>(places: &mut FxHashMap<K, Place>, later: FxHashMap<K, Place>) {
    for (key, place) in later {
        places.entry(key).or_insert(place);
    }
}
