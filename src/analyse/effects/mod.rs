//! What code does to the world outside it, itself and through what it calls.

mod dealings;
mod library;
mod served;

pub use dealings::{Dealing, Dealings};
pub use library::Library;
pub use served::Served;

use crate::graph::digest::Digest;
use crate::graph::{DefFlags, EdgeKind, Name, SymbolId, SymbolKind, reads};
use crate::index::facts::{Bound, Context, Expr, ExprId, FileFacts, Site, SiteId, SiteKind};
use crate::index::lang;
use crate::index::{CodeGraph, Outcome};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

/// Beyond this many calls nearly everything reaches every effect, and saying so tells nothing.
const MOST_HOPS: usize = 3;

/// An effect is widespread if so many functions have it through callees, which are this share of all.
const WIDESPREAD_FUNCTIONS: usize = 30;
const WIDESPREAD_PERCENT: usize = 12;

/// Any other decorator may wrap the function in code that we do not see.
const INERT_DECORATORS: &[&str] = &["property", "staticmethod", "classmethod", "Override", "inline", "must_use"];

/// In the order of how much a reader needs to know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Effect {
    Network,
    Database,
    Processes,
    WritesFiles,
    ReadsFiles,
    OpensFiles,
    Exits,
    SetsEnvironment,
    ReadsEnvironment,
    Concurrency,
    Waits,
    Prints,
    Logs,
    Random,
    Clock,
}

impl Effect {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// Whether callers, types and files are said to have it too.
    pub fn is_major(self) -> bool {
        self <= Self::ReadsEnvironment
    }
}

/// An effect in a symbol's own body.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Direct {
    pub effect: Effect,
    /// The call or variable that has it, in the facts of the symbol's file.
    pub site: SiteId,
}

#[derive(Debug, Default)]
pub struct Effects {
    direct: FxHashMap<SymbolId, Vec<Direct>>,
    indirect: FxHashMap<SymbolId, Vec<(Effect, SymbolId)>>,
    may_change_state: Vec<bool>,
    widespread: FxHashSet<Effect>,
}

impl Effects {
    pub fn new(graph: &CodeGraph) -> Self {
        let mut effects = Self { may_change_state: vec![true; graph.symbols.len()], ..Self::default() };
        for file in graph.file_ids() {
            let graph = &*graph.view();
            for symbol in graph.whole_file(file).filter(|&symbol| !graph.is_test(symbol)) {
                effects.read_body(graph, symbol);
            }
        }
        effects.spread_effects(graph);
        effects.spread_changes(graph);
        effects.find_widespread(graph);
        effects
    }

    /// In source order, one for each site.
    pub fn direct(&self, symbol: SymbolId) -> &[Direct] {
        reads::note_symbol(symbol);
        self.direct.get(&symbol).map_or(&[], Vec::as_slice)
    }

    /// The major effects that it has only through callees, each with the callee nearest to the effect.
    pub fn indirect(&self, symbol: SymbolId) -> &[(Effect, SymbolId)] {
        reads::note_symbol(symbol);
        self.indirect.get(&symbol).map_or(&[], Vec::as_slice)
    }

    /// As [`Self::indirect`], without those that so much of the project has that they tell nothing.
    pub fn surprising(&self, symbol: SymbolId) -> impl Iterator<Item = (Effect, SymbolId)> {
        self.indirect(symbol).iter().copied().filter(|(effect, _)| !self.widespread.contains(effect))
    }

    /// Whether it has a major effect, itself or through callees.
    pub fn has_major(&self, symbol: SymbolId) -> bool {
        !self.indirect(symbol).is_empty() || self.direct(symbol).iter().any(|it| it.effect.is_major())
    }

    /// True only if it assigns nothing but its own locals, and the same is known of everything it calls.
    pub fn changes_nothing(&self, symbol: SymbolId) -> bool {
        reads::note_symbol(symbol);
        !self.may_change_state[symbol.index()]
    }

    pub(super) fn digest_shared(&self, digest: &mut Digest) {
        digest.add_in_any_order(&self.widespread);
    }

    fn read_body(&mut self, graph: &CodeGraph, symbol: SymbolId) {
        let id = graph[symbol].file;
        let file = graph.file_of(symbol);
        if graph[symbol].kind.is_value() {
            return;
        }
        let facts = graph.facts(id);
        let library = Library::of(file.family);
        let mut changes = !has_one_known_body(graph, symbol) && !is_bare_error(graph, symbol);
        let is_run = |site: &Site| !site.context.intersects(Context::TYPE | Context::DECORATOR);
        for (site_id, site) in facts.sites_of(graph[symbol].def).filter(|(_, site)| is_run(site)) {
            let mut found = library.variable_effect(graph, id, site);
            match site.kind {
                SiteKind::Call => {
                    let mut outcomes = graph.outcomes_at(id, site_id).peekable();
                    changes |= outcomes.peek().is_none();
                    for outcome in outcomes {
                        match outcome {
                            Outcome::External(path) => {
                                let verdict = library.verdict_in(facts, path);
                                found = found
                                    .or(verdict.effect.and_then(|effect| by_arguments(effect, path, facts, site.expr)));
                                changes |= !verdict.is_pure || passes_function(facts, site.expr);
                            }
                            Outcome::Resolved(_, confidence) => changes |= !confidence.is_sure(),
                            Outcome::Ambiguous | Outcome::Unknown => changes = true,
                        }
                    }
                }
                SiteKind::Write { .. } => changes |= !is_local(facts, symbol, graph, site.expr),
                _ => {}
            }
            if let Some(effect) = found {
                self.direct.entry(symbol).or_default().push(Direct { effect, site: site_id });
            }
        }
        self.may_change_state[symbol.index()] = changes;
    }

    fn spread_effects(&mut self, graph: &CodeGraph) {
        let major = |(&symbol, direct): (&SymbolId, &Vec<Direct>)| {
            direct.iter().filter(|it| it.effect.is_major()).map(|it| (it.effect, symbol)).collect::<Vec<_>>()
        };
        let mut frontier: Vec<(Effect, SymbolId)> = self.direct.iter().flat_map(major).collect();
        let mut seen: FxHashSet<_> = frontier.iter().copied().collect();
        for _ in 0..MOST_HOPS {
            frontier.sort_unstable();
            frontier.dedup();
            for (effect, callee) in std::mem::take(&mut frontier) {
                for edge in graph.edges_to(callee).filter(|edge| edge.is_sure_call() && !graph.is_test(edge.from)) {
                    if seen.insert((effect, edge.from)) {
                        self.indirect.entry(edge.from).or_default().push((effect, callee));
                        frontier.push((effect, edge.from));
                    }
                }
            }
        }
        self.indirect.values_mut().for_each(|effects| effects.sort_unstable());
    }

    fn find_widespread(&mut self, graph: &CodeGraph) {
        let functions = graph.symbol_ids().filter(|&symbol| graph[symbol].kind.is_callable() && graph.is_own(symbol));
        let most = WIDESPREAD_FUNCTIONS.max(functions.count() * WIDESPREAD_PERCENT / 100);
        let mut counts: FxHashMap<Effect, usize> = FxHashMap::default();
        for &(effect, _) in self.indirect.values().flatten() {
            *counts.entry(effect).or_default() += 1;
        }
        self.widespread.extend(counts.into_iter().filter(|&(_, count)| count >= most).map(|(effect, _)| effect));
        // A callee's configuration is its own affair, and where tables are known they are named instead.
        self.widespread.insert(Effect::ReadsEnvironment);
        if !graph.system.tables.is_empty() {
            self.widespread.insert(Effect::Database);
        }
    }

    fn spread_changes(&mut self, graph: &CodeGraph) {
        let mut pending: Vec<SymbolId> = graph.symbol_ids().filter(|it| self.may_change_state[it.index()]).collect();
        while let Some(symbol) = pending.pop() {
            // A function that is only named may be a property, or be called by whatever receives it.
            let runs = |kind: EdgeKind| kind.is_call() || kind.is_reference() && graph[symbol].kind.is_callable();
            for edge in graph.edges_to(symbol).filter(|edge| runs(edge.kind)) {
                if !std::mem::replace(&mut self.may_change_state[edge.from.index()], true) {
                    pending.push(edge.from);
                }
            }
        }
    }
}

/// Whether calling the symbol runs the body that we see, and nothing in its signature announces a change.
fn has_one_known_body(graph: &CodeGraph, symbol: SymbolId) -> bool {
    let open = DefFlags::ABSTRACT | DefFlags::DECLARATION | DefFlags::GENERATOR | DefFlags::ASYNC;
    let signature = graph.signature(symbol);
    matches!(graph[symbol].kind, SymbolKind::Function | SymbolKind::Method)
        && !graph[symbol].flags.intersects(open)
        && !["mut ", "mutating ", "inout ", "chan ", "<-"].iter().any(|mark| signature.contains(mark))
        && graph.overriders(symbol).next().is_none()
        && graph.def(symbol).is_some_and(|def| {
            let facts = graph.facts(graph[symbol].file);
            let mut names = facts.items(def.decorators).iter().filter_map(|&it| facts.last_name(it));
            !def.sites.is_empty() && names.all(|name| INERT_DECORATORS.contains(&name.as_str()))
        })
}

/// Whether it is an error type with no code of the project's behind it, so that making one changes nothing.
fn is_bare_error(graph: &CodeGraph, symbol: SymbolId) -> bool {
    let facts = graph.facts(graph[symbol].file);
    let is_error =
        |&base: &ExprId| facts.last_name(base).is_some_and(|it| it.ends_with("Error") || it.ends_with("Exception"));
    graph[symbol].kind == SymbolKind::Class
        && graph.def(symbol).is_some_and(|def| matches!(facts.items(def.supertypes), [base] if is_error(base)))
        && graph.children(symbol).next().is_none()
        && graph.edges_from(symbol).iter().all(|edge| !edge.kind.inherits_code())
}

fn is_local(facts: &FileFacts, symbol: SymbolId, graph: &CodeGraph, expr: ExprId) -> bool {
    let body = graph.def(symbol).and_then(|def| def.body);
    facts.local_binding(expr).is_some_and(|binding| {
        !matches!(binding.bound, Bound::Def(_) | Bound::Alias(_) | Bound::Param(_))
            && facts.scope_chain(binding.scope).any(|it| Some(it) == body)
    }) && graph.symbol_at(graph[symbol].file, expr).is_none()
}

/// Whether a parameter is handed to `map`, `sorted` and the like, which would call it.
fn passes_function(facts: &FileFacts, call: ExprId) -> bool {
    const CALLERS: &[&str] = &["map", "filter", "sorted", "find", "some", "every", "reduce", "flatMap", "and_then"];
    let is_param = |&arg: &ExprId| facts.local_binding(arg).is_some_and(|it| matches!(it.bound, Bound::Param(_)));
    facts.last_name(call).is_some_and(|name| CALLERS.contains(&name.as_str()))
        && facts.arguments(call).first().is_some_and(is_param)
}

/// The effect that a call has with these arguments, where they tell more than its name.
fn by_arguments(effect: Effect, path: Name, facts: &FileFacts, call: ExprId) -> Option<Effect> {
    let arguments = facts.arguments(call);
    let traits = || lang::traits(&facts.language);
    let is_on_file = matches!(effect, Effect::OpensFiles | Effect::ReadsFiles | Effect::WritesFiles);
    let address = arguments.first().and_then(|&first| facts.literal(first)).filter(|_| is_on_file);
    match (address.and_then(|it| it.split_once("://")), path.as_str()) {
        (Some(("http" | "https" | "ftp", _)), _) => Some(Effect::Network),
        (Some((scheme, _)), _) if traits().stream_scheme == Some(scheme) => None,
        (_, "connect" | "accept") if traits().shadows_socket_functions => {
            let is_socket_call = matches!(*arguments, [_, _, last] if !matches!(facts[last], Expr::Function(_)));
            is_socket_call.then_some(effect)
        }
        _ => Some(with_mode(effect, facts, call)),
    }
}

/// A literal mode, as in `open(path, "w")`, tells reading from writing.
fn with_mode(effect: Effect, facts: &FileFacts, call: ExprId) -> Effect {
    let value = |&arg: &ExprId| match facts[arg] {
        Expr::Named { name, value } => facts.literal(value).filter(|_| name == "mode"),
        _ => facts.literal(arg),
    };
    let is_mode = |text: &&str| (1..=3).contains(&text.len()) && text.chars().all(|c| "rwaxbt+".contains(c));
    match facts.arguments(call).iter().skip(1).filter_map(value).find(is_mode) {
        Some(mode) if effect == Effect::OpensFiles && mode.contains(['w', 'a', 'x', '+']) => Effect::WritesFiles,
        Some(_) if effect == Effect::OpensFiles => Effect::ReadsFiles,
        _ => effect,
    }
}
