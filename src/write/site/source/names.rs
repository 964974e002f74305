//! Tells what each name in a file's text stands for. Facts have lines but no columns, so a name is
//! found by its line and by what stands before it, and is left alone where that fits two things.

use crate::base::order::Order;
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, FileFacts};
use rustc_hash::FxHashMap;

const MEMBER_MARKS: [&str; 6] = ["?.", "?->", "->", "::", ".", ":"];
const MAX_CHAIN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Use(SymbolId),
    Definition(SymbolId),
}

struct Mention {
    /// For a member, the name before it; empty if that is a call or the like.
    owner: Option<&'static str>,
    symbol: Option<SymbolId>,
}

pub struct Names<'g> {
    graph: &'g CodeGraph,
    /// By line and name.
    mentions: FxHashMap<u32, FxHashMap<&'static str, Vec<Mention>>>,
    /// The definitions whose name has not been met yet, the last in the file first.
    awaited: FxHashMap<&'static str, Vec<SymbolId>>,
}

impl<'g> Names<'g> {
    /// With no file, no name has a meaning.
    pub fn new(graph: &'g CodeGraph, file: Option<FileId>) -> Self {
        let mut names = Self { graph, mentions: FxHashMap::default(), awaited: FxHashMap::default() };
        let Some(file) = file else { return names };
        let facts = graph.facts(file);
        let mut called: FxHashMap<ExprId, Option<SymbolId>> = FxHashMap::default();
        for &(site, outcome) in graph.outcomes(file) {
            called.entry(named(facts, facts[site].expr)).or_insert(outcome.sure_target());
        }
        for site in &facts.sites {
            let mut expr = named(facts, site.expr);
            for _ in 0..MAX_CHAIN {
                let (name, of) = match facts[expr] {
                    Expr::Name { name, .. } => (name, None),
                    Expr::Member { name, of, .. } => (name, Some(of)),
                    _ => break,
                };
                let owner = of.map(|of| match facts[of] {
                    Expr::Name { name, .. } | Expr::Member { name, .. } => name.as_str(),
                    _ => "",
                });
                let symbol = called.get(&expr).copied().unwrap_or_else(|| graph.symbol_at(file, expr));
                let on_line = names.mentions.entry(site.line).or_default();
                on_line.entry(name.as_str()).or_default().push(Mention { owner, symbol });
                let Some(of) = of else { break };
                expr = of;
            }
        }
        let mut defined: Vec<SymbolId> = graph.symbols_in(file).collect();
        defined.order_by(|&symbol| graph[symbol].line);
        for symbol in defined.into_iter().rev() {
            names.awaited.entry(graph.name(symbol)).or_default().push(symbol);
        }
        names
    }

    /// Names must be asked for in the order of the text. `before` is what precedes this one on its line.
    pub fn meaning(&mut self, line: u32, before: &str, name: &str) -> Option<Meaning> {
        let graph = self.graph;
        let defined = self.awaited.get_mut(name).and_then(|awaited| {
            while awaited.pop_if(|symbol| graph[*symbol].end_line < line).is_some() {}
            awaited.pop_if(|symbol| graph[*symbol].line <= line && !before.ends_with('@'))
        });
        defined.map(Meaning::Definition).or_else(|| self.used(line, before, name).map(Meaning::Use))
    }

    fn used(&self, line: u32, before: &str, name: &str) -> Option<SymbolId> {
        let mentions = self.mentions.get(&line)?.get(name)?;
        let owner = owner_in(before);
        let agreed = |fits: &dyn Fn(&Mention) -> bool| {
            let mut symbols = mentions.iter().filter(|mention| fits(mention)).map(|mention| mention.symbol);
            let first = symbols.next()?;
            Some(first.filter(|_| symbols.all(|other| other == first)))
        };
        let same_owner = agreed(&|mention| mention.owner == owner);
        // `this.total` and `self::total` have no name before them in the facts.
        let same_form = || agreed(&|mention| owner.is_some() && mention.owner == Some(""));
        // A colon also stands before a type or a value.
        let bare = || agreed(&|mention| before.ends_with(':') && mention.owner.is_none());
        same_owner.or_else(same_form).or_else(bare).flatten()
    }
}

/// The name or member that a call, a construction or a type with arguments goes by.
fn named(facts: &FileFacts, mut expr: ExprId) -> ExprId {
    for _ in 0..MAX_CHAIN {
        match facts[expr] {
            Expr::Call { callee: inner, .. }
            | Expr::New { class: inner, .. }
            | Expr::Generic { base: inner, .. }
            | Expr::Unwrap(inner) => expr = inner,
            _ => break,
        }
    }
    expr
}

/// `cart` for `cart.`, empty for `cart().`, and `None` unless the text ends as that before a member does.
fn owner_in(before: &str) -> Option<&str> {
    let owner = MEMBER_MARKS.iter().find_map(|mark| before.strip_suffix(mark)).filter(|_| !before.ends_with(".."))?;
    Some(&owner[owner.trim_end_matches(is_in_name).len()..])
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}
