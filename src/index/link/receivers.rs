//! What a call is made on: the chain of calls that leads to it, its type, and the names by which it is known.

use super::values::{self, At};
use super::{Context, classes};
use crate::graph::system::Tie;
use crate::graph::{FileId, Name, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, FileFacts};
use crate::index::resolve::{FileTypes, Type, TypeName};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Keeps the evaluator of each file that was asked about.
pub struct Receivers<'r, 'g> {
    context: &'r Context<'g>,
    evaluators: RefCell<FxHashMap<FileId, FileTypes<'g>>>,
}

impl<'r, 'g> Receivers<'r, 'g> {
    pub fn new(context: &'r Context<'g>) -> Self {
        Self { context, evaluators: RefCell::default() }
    }

    pub fn ask<T>(&self, file: FileId, question: impl FnOnce(&mut FileTypes<'g>) -> T) -> T {
        question(self.evaluators.borrow_mut().entry(file).or_insert_with(|| self.context.types(file)))
    }

    pub fn types(&self, value: At) -> Vec<Type> {
        self.ask(value.file, |types| types.of_value(value.expr))
    }

    /// The dotted path of the library's function or type that an expression calls or names.
    pub fn library_path(&self, at: At) -> Option<Name> {
        let graph = self.context.graph;
        let named = values::callee(graph.facts(at.file), at.expr).unwrap_or(at.expr);
        values::library_path(graph, at).or_else(|| {
            self.types(at.with(named)).into_iter().find_map(|found| match found.name {
                TypeName::Library(path) => Some(path),
                TypeName::Own(_) => None,
            })
        })
    }

    /// Whether one fits of the names in which a value is written and was made, or of its type and that type's bases.
    pub fn is_named(&self, value: At, fits: impl Fn(&str) -> bool) -> bool {
        let graph = self.context.graph;
        let is_written_so = |at: At| {
            let facts = graph.facts(at.file);
            chain(facts, at.expr).filter_map(|link| facts.last_name(link)).any(|name| fits(&name))
        };
        let is_called_so = |found: Type| match found.name {
            TypeName::Own(class) => ancestry(graph, class).into_iter().any(&fits),
            TypeName::Library(path) => path.split(['.', '/', '(', ')']).any(&fits),
        };
        is_written_so(value)
            || is_written_so(values::follow_expr(graph, value))
            || self.types(value).into_iter().any(is_called_so)
    }
}

/// An expression, then each that it is a member, call or result of: `a.b().c`, `a.b()`, `a.b`, `a`.
pub fn chain(facts: &FileFacts, expr: ExprId) -> impl Iterator<Item = ExprId> {
    std::iter::successors(Some(expr), |&link| match facts[link] {
        Expr::Member { of: inner, .. }
        | Expr::Call { callee: inner, .. }
        | Expr::Generic { base: inner, .. }
        | Expr::Unwrap(inner) => Some(inner),
        _ => None,
    })
}

/// The first link of a chain that is one of the project's types.
pub fn root_class(graph: &CodeGraph, at: At) -> Option<SymbolId> {
    let mut named = chain(graph.facts(at.file), at.expr).filter_map(|link| graph.symbol_at(at.file, link));
    named.find(|&symbol| graph[symbol].kind.is_type())
}

/// The names of a class and of all that it extends or implements, in the project or outside it.
pub fn ancestry(graph: &CodeGraph, class: SymbolId) -> Vec<&'static str> {
    let mut names = Vec::new();
    for base in classes::with_bases(graph, class) {
        let Some(def) = graph.def(base) else { continue };
        let facts = graph.facts(graph[base].file);
        let written = facts.items(def.supertypes).iter().filter_map(|&supertype| facts.last_name(supertype));
        names.push(graph.name(base));
        names.extend(written.map(|name| name.as_str()));
    }
    names
}

/// The innermost type or module around a place.
pub fn class_around(graph: &CodeGraph, tie: Tie) -> Option<SymbolId> {
    // What a module's body does is counted towards its file.
    let is_at_top = graph[tie.symbol].kind == SymbolKind::File;
    let symbol = if is_at_top { graph.symbol_at_line(tie.file, tie.line) } else { tie.symbol };
    graph.lineage(symbol).find(|&around| graph[around].kind.is_type() || graph[around].kind == SymbolKind::Module)
}

/// The decorators of a symbol, each with its last name.
pub fn decorators(graph: &CodeGraph, symbol: SymbolId) -> impl Iterator<Item = (Name, At)> {
    let file = graph[symbol].file;
    let facts = graph.facts(file);
    let written = graph.def(symbol).map_or(&[][..], |def| facts.items(def.decorators));
    written.iter().filter_map(move |&decorator| Some((facts.last_name(decorator)?, At::new(file, decorator))))
}

/// The value of a field or constant, or the values that a method returns.
pub fn yielded(graph: &CodeGraph, member: SymbolId) -> Vec<At> {
    let file = graph[member].file;
    let Some(def) = graph[member].def else { return Vec::new() };
    let facts = graph.facts(file);
    match facts.callable(def) {
        Some(callable) => callable.returned.iter().map(|&value| At::new(file, value)).collect(),
        None => facts[def].value.known().map(|value| At::new(file, value)).into_iter().collect(),
    }
}

/// The keys and values of a map that is written out.
pub fn pairs(graph: &CodeGraph, map: At) -> Vec<(At, At)> {
    let map = values::follow_expr(graph, map);
    let facts = graph.facts(map.file);
    let Expr::Table { entries, .. } = facts[map.expr] else { return Vec::new() };
    let pair = |&entry: &ExprId| match facts[entry] {
        Expr::Pair { key, value } => Some((map.with(key), map.with(value))),
        _ => None,
    };
    facts.items(entries).iter().filter_map(pair).collect()
}
