//! Finds the code that a text names, such as `shop.tasks.restock`, `Stats.fill!` or `App\Mailer@send`.

use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::link::classes;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

pub struct Names<'g> {
    graph: &'g CodeGraph,
    by_name: OnceCell<FxHashMap<Name, Vec<SymbolId>>>,
}

impl<'g> Names<'g> {
    pub fn new(graph: &'g CodeGraph) -> Self {
        Self { graph, by_name: OnceCell::new() }
    }

    /// `None` unless one fits better than all others. A function needs its module or class before it.
    pub fn find(&self, text: &str) -> Option<SymbolId> {
        let words = words(text);
        let (last, before) = words.split_last()?;
        let member = || classes::member(self.graph, self.best(before).filter(|&it| self.is_type(it))?, last);
        self.best(&words).or_else(member)
    }

    fn is_type(&self, symbol: SymbolId) -> bool {
        self.graph[symbol].kind.is_type()
    }

    fn best(&self, words: &[&str]) -> Option<SymbolId> {
        let (last, before) = words.split_last()?;
        let candidates = self.all().get(&Name::from_existing(last)?)?;
        let mut ranked: Vec<(usize, SymbolId)> = candidates.iter().map(|&it| (self.shared(it, before), it)).collect();
        ranked.retain(|&(shared, symbol)| if before.is_empty() { self.is_type(symbol) } else { shared > 0 });
        // Of two classes of one name, the one that is nested less is what the bare name means.
        let rank = |&(shared, symbol): &(usize, SymbolId)| {
            (std::cmp::Reverse(shared), self.graph.qualified_name(symbol).matches('.').count())
        };
        ranked.order_by(rank);
        match ranked[..] {
            [first, second, ..] if rank(&first) == rank(&second) => None,
            _ => ranked.first().map(|&(_, symbol)| symbol),
        }
    }

    /// How many of the words end the names of what lies around a symbol: its classes, its file and its folders.
    fn shared(&self, symbol: SymbolId, words: &[&str]) -> usize {
        let path = self.graph.file_of(symbol).path.as_str();
        let module = paths::stem(path);
        let is_named_by_file = module != "__init__" && !module.eq_ignore_ascii_case(self.graph.name(symbol));
        let outer = self.graph.qualified_name(symbol).rsplit('.').skip(1);
        let around = outer.chain(Some(module).filter(|_| is_named_by_file)).chain(paths::folder(path).rsplit('/'));
        around.zip(words.iter().rev()).take_while(|(name, word)| name.eq_ignore_ascii_case(word)).count()
    }

    fn all(&self) -> &FxHashMap<Name, Vec<SymbolId>> {
        self.by_name.get_or_init(|| {
            let graph = self.graph;
            let mut by_name: FxHashMap<Name, Vec<SymbolId>> = FxHashMap::default();
            let is_code = |&symbol: &SymbolId| graph[symbol].kind.is_callable() || graph[symbol].kind.is_type();
            for symbol in graph.symbol_ids().filter(is_code).filter(|&symbol| graph.is_own(symbol)) {
                by_name.entry(graph[symbol].name).or_default().push(symbol);
            }
            by_name
        })
    }
}

/// The names of a chain, without arguments, and without the step from a class to its instance.
fn words(text: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let mut words = Vec::new();
    for piece in text.trim().split_inclusive(['.', ':', '@', '#', '\\', '(', ')', ' ']) {
        let word = piece.trim_end_matches(['.', ':', '@', '#', '\\', '(', ')', ' ']);
        if depth == 0 && !word.is_empty() && word != "new" {
            words.push(word);
        }
        match piece.chars().next_back() {
            Some('(') => depth += 1,
            Some(')') => depth = depth.saturating_sub(1),
            Some(' ') if depth == 0 => break,
            _ => {}
        }
    }
    words
}
