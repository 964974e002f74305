//! Which code each of the project's documents names, and what it names that is not there.

use crate::analyse::is_generic;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::split_identifier;
use crate::graph::digest::Digest;
use crate::graph::{DefFlags, Name, SymbolId};
use crate::index::formats::prose::{Mention, Prose};
use crate::index::{CodeGraph, lang};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// How many documents have an entry in the guide.
const MAX_LISTED: usize = 300;
/// Words in the path of a document that tells of the past or of a plan, and may well name what is not there.
#[rustfmt::skip]
const HISTORIES: &[&str] = &[
    "adr", "blog", "changelog", "changes", "history", "migration", "news", "plans", "proposals", "release", "releases",
    "rfcs", "specs", "upgrade", "upgrading",
];
/// Words of a name that stands for whatever the reader will write.
const PLACEHOLDERS: &[&str] = &["bar", "custom", "example", "foo", "my", "name", "new", "some", "xxx", "your"];

pub struct Tied<'g> {
    pub path: &'static str,
    pub prose: &'g Prose,
    /// Symbols and files, in the order of their first mention.
    pub named: Vec<SymbolId>,
    pub missing: Vec<&'g Mention>,
    /// Whether the guide has room for it.
    pub is_listed: bool,
}

pub struct Documents<'g> {
    /// In order of path.
    pub all: Vec<Tied<'g>>,
    naming: FxHashMap<SymbolId, Vec<usize>>,
}

impl<'g> Documents<'g> {
    pub fn new(graph: &'g CodeGraph, project_name: &str) -> Self {
        let written: Vec<(&'static str, &Prose)> = (graph.documents.iter())
            .filter_map(|document| Some((document.path.as_str(), document.prose()?)))
            .filter(|(_, prose)| !prose.title.is_empty() || !prose.opening.is_empty())
            .collect();
        if written.is_empty() {
            return Self { all: Vec::new(), naming: FxHashMap::default() };
        }
        let mut names = Names::new(graph);
        // A document that writes the project's name seldom means the class of that name.
        names.symbols.retain(|name, _| !name.eq_ignore_ascii_case(project_name));
        let mut all: Vec<Tied> = written.into_par_iter().map(|(path, prose)| names.tie(path, prose)).collect();
        let mut ranked: Vec<&mut Tied> = all.iter_mut().collect();
        ranked.order_by(|document| (is_history(document.path), document.path.matches('/').count()));
        ranked.into_iter().take(MAX_LISTED).for_each(|document| document.is_listed = true);
        let mut naming: FxHashMap<SymbolId, Vec<usize>> = FxHashMap::default();
        for (index, document) in
            all.iter().enumerate().filter(|(_, document)| document.is_listed && !is_history(document.path))
        {
            document.named.iter().for_each(|&symbol| naming.entry(symbol).or_default().push(index));
        }
        Self { all, naming }
    }

    pub fn at(&self, path: &str) -> Option<&Tied<'g>> {
        self.all.binary_search_by(|document| document.path.cmp(path)).ok().map(|index| &self.all[index])
    }

    /// What they are tied to. Their text is no part of it.
    pub fn digest(&self, digest: &mut Digest) {
        for Tied { path, prose: _, named, missing, is_listed } in &self.all {
            digest.add((path, named, is_listed));
            digest.add_each(missing.iter().map(|mention| &mention.text));
        }
    }

    /// The listed documents that name a symbol or file.
    pub fn naming(&self, symbol: SymbolId) -> impl Iterator<Item = &Tied<'g>> {
        self.naming.get(&symbol).into_iter().flatten().map(|&index| &self.all[index])
    }
}

fn is_history(path: &str) -> bool {
    has_word(path, HISTORIES)
}

fn has_word(text: &str, words: &[&str]) -> bool {
    split_identifier(text).iter().any(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// What a mention may stand for.
struct Names<'g> {
    graph: &'g CodeGraph,
    /// The core's types and functions by qualified name.
    symbols: FxHashMap<Name, Vec<SymbolId>>,
    /// The last names of all symbols.
    defined: FxHashSet<Name>,
    /// Every path, by its file's name.
    files: FxHashMap<&'static str, Vec<&'static str>>,
}

impl<'g> Names<'g> {
    fn new(graph: &'g CodeGraph) -> Self {
        let mut names =
            Self { graph, symbols: FxHashMap::default(), defined: FxHashSet::default(), files: FxHashMap::default() };
        for id in graph.symbol_ids() {
            let symbol = &graph[id];
            names.defined.insert(symbol.name);
            if (symbol.kind.is_type() || symbol.kind.is_callable())
                && graph.is_core(id)
                && !symbol.flags.contains(DefFlags::LOCAL)
            {
                names.symbols.entry(symbol.qualified_name).or_default().push(id);
            }
        }
        for path in &graph.inventory.paths {
            names.files.entry(paths::file_name(path.as_str())).or_default().push(path.as_str());
        }
        names
    }

    fn tie(&self, path: &'static str, prose: &'g Prose) -> Tied<'g> {
        let mut tied = Tied { path, prose, named: Vec::new(), missing: Vec::new(), is_listed: false };
        let mut seen = FxHashSet::default();
        let tells_of_today = !is_history(path);
        for mention in &prose.mentions {
            let found = if lang::is_source(&mention.text) { self.file(path, mention) } else { None };
            let found = found.or_else(|| self.symbol(&mention.text).filter(|_| !mention.is_link));
            match found {
                Some(symbol) if seen.insert(symbol) => tied.named.push(symbol),
                None if tells_of_today && (self.is_lost_file(path, mention) || self.is_lost_member(&mention.text)) => {
                    tied.missing.push(mention);
                }
                _ => {}
            }
        }
        tied
    }

    /// The paths that end as a mention does.
    fn endings(&self, written: &str) -> impl Iterator<Item = &'static str> {
        let tail = written.trim_start_matches(['.', '/']);
        let fits =
            move |path: &&str| path.strip_suffix(tail).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
        self.files.get(paths::file_name(written)).into_iter().flatten().copied().filter(fits)
    }

    fn file(&self, document: &str, mention: &Mention) -> Option<SymbolId> {
        let graph = self.graph;
        let written = &*mention.text;
        let at = |folder: &str| graph.file_at(&paths::join(folder, written.trim_start_matches('/'))?);
        let by_ending = || {
            let is_telling = written.contains('/') || !is_generic(paths::stem(written));
            graph.file_at(only(self.endings(written))?).filter(|_| is_telling)
        };
        at(paths::folder(document)).or_else(|| at("")).or_else(by_ending).map(|file| graph[file].symbol)
    }

    /// `Cart`, `Cart.total`, `Cart::total` or `shop.cart.Cart`. A plain word such as `run` may mean anything.
    fn symbol(&self, written: &str) -> Option<SymbolId> {
        let parts: Vec<&str> = written.split(['.', ':', '#']).filter(|part| !part.is_empty()).collect();
        (parts.len().saturating_sub(2)..parts.len()).find_map(|start| {
            let (modules, name) = parts.split_at(start);
            let candidates = self.symbols.get(&Name::from_existing(&name.join("."))?)?;
            let lies_there = |&symbol: &SymbolId| {
                let path = self.graph.file_of(symbol).path;
                modules.iter().all(|module| path.split(['/', '.']).any(|part| part == *module))
            };
            let symbol = only(candidates.iter().copied().filter(lies_there))?;
            let is_type = self.graph[symbol].kind.is_type() && written.starts_with(char::is_uppercase);
            (parts.len() > 1 || is_type || split_identifier(written).len() > 1).then_some(symbol)
        })
    }

    /// A source file that is nowhere, though a link leads to it or the folder in which it is said to lie is there.
    fn is_lost_file(&self, document: &str, mention: &Mention) -> bool {
        let written = &*mention.text;
        let is_absent = lang::is_source(written) && self.endings(written).next().is_none();
        if !is_absent || has_word(written, PLACEHOLDERS) || written.contains("...") {
            return false;
        }
        let folder = paths::folder(written);
        let holds_code = |base: &str| {
            let folder = paths::join(base, folder).filter(|folder| !folder.is_empty());
            folder.is_some_and(|folder| self.graph.files_within(&folder).len() > 0)
        };
        let is_link_within = mention.is_link && paths::join(paths::folder(document), written).is_some();
        is_link_within || !folder.is_empty() && (holds_code("") || holds_code(paths::folder(document)))
    }

    /// `Cart.total` where `Cart` inherits nothing, and nothing at all is called `total`.
    fn is_lost_member(&self, written: &str) -> bool {
        let Some((owner, member)) = written.split_once("::").or(written.split_once(['.', '#'])) else { return false };
        let Some(&[owner]) = Name::from_existing(owner).and_then(|it| self.symbols.get(&it)).map(Vec::as_slice) else {
            return false;
        };
        let is_whole = self.graph.def(owner).is_some_and(|def| def.supertypes.len == 0 && def.decorators.len == 0);
        self.graph[owner].kind.is_type()
            && is_whole
            && self.graph.children(owner).next().is_some()
            && member.chars().all(|c| c.is_alphanumeric() || c == '_')
            && split_identifier(member).len() > 1
            && !Name::from_existing(member).is_some_and(|it| self.defined.contains(&it))
            && !has_word(member, PLACEHOLDERS)
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
