//! The ways in which a handler is given: by name, as an argument, or as a value in an object.

use crate::graph::system::{Handler, InlineHandler, Tie};
use crate::graph::{Confidence, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId};
use crate::index::link::values::{self, At, Value};
use crate::index::link::{CallSite, Context};

/// A handler, and where it is put in place.
#[derive(Clone)]
pub struct Served {
    pub handler: Handler,
    pub at: Tie,
}

impl Served {
    pub fn by(graph: &CodeGraph, function: SymbolId) -> Self {
        Self { handler: Handler::Symbol(function), at: graph.tie_at(function) }
    }

    /// The function that is the last argument of a call.
    pub fn by_argument(context: &Context, call: CallSite) -> Option<Self> {
        let graph = context.graph;
        let &argument = graph.facts(call.file).arguments(call.site.expr).last()?;
        let handler = match function(graph, call.at().with(argument)) {
            Some(symbol) => Handler::Symbol(symbol),
            None => Handler::Inline(values::inline_handler(graph, call.at())),
        };
        Some(Self { handler, at: context.tie(call.file, &call.site, Confidence::Exact) })
    }

    /// The functions among the values of an object, each with its key.
    pub fn in_object(graph: &CodeGraph, object: At) -> Vec<(&str, Self)> {
        let facts = graph.facts(object.file);
        let Expr::Table { entries, .. } = facts[object.expr] else { return Vec::new() };
        let mut served = Vec::new();
        let mut previous = None;
        for &entry in facts.items(entries) {
            let Expr::Pair { key, value } = facts[entry] else { continue };
            let by_name = function(graph, object.with(value)).map(|symbol| Self::by(graph, symbol));
            let found = by_name.or_else(|| Self::inline(graph, object.with(value), previous));
            served.extend(facts.literal(key).zip(found));
            previous = Some(entry);
        }
        served
    }

    /// A function without a name, written after the expression `after`.
    fn inline(graph: &CodeGraph, closure: At, after: Option<ExprId>) -> Option<Self> {
        let facts = graph.facts(closure.file);
        let Expr::Function(scope) = facts[closure.expr] else { return None };
        let is_inside = |expr: &Expr| match *expr {
            Expr::Name { scope: inner, .. } => Some(facts.scope_chain(inner).any(|outer| outer == scope)),
            _ => None,
        };
        let earlier = after.map_or(0, |after| after.index());
        let outside = facts.exprs[earlier..closure.expr.index()].iter().rposition(|it| is_inside(it) == Some(false));
        let first = ExprId::at(earlier + outside.map_or(0, |position| position + 1));
        let sites = || facts.sites.iter().filter(|site| (first..closure.expr).contains(&site.expr));
        let lines = sites().map(|site| site.line).min()?..=sites().map(|site| site.line).max()?;
        let called = values::calls_between(graph, closure.file, first, closure.expr).iter();
        let mut calls: Vec<SymbolId> = called.filter_map(|(_, outcome)| outcome.sure_target()).collect();
        calls.retain(|&callee| graph.is_own(callee));
        calls.sort_unstable();
        calls.dedup();
        let at = Tie { line: *lines.start(), ..graph.tie_at(graph[closure.file].symbol) };
        let handler = Handler::Inline(InlineHandler { file: closure.file, lines, calls });
        Some(Self { handler, at })
    }
}

/// The project's function that an expression names, defines or binds.
pub fn function(graph: &CodeGraph, at: At) -> Option<SymbolId> {
    match values::follow(graph, at) {
        Value::Symbol(symbol) => Some(symbol).filter(|&symbol| graph[symbol].kind.is_callable()),
        Value::Expr(At { file, expr }) => {
            let facts = graph.facts(file);
            match facts[expr] {
                Expr::Function(scope) => Some(graph.symbol_of(file, facts[scope].def?)),
                Expr::Call { .. } if facts.last_name(expr)? == "bind" => {
                    let symbol = graph.symbol_at(file, values::receiver(facts, expr)?)?;
                    graph[symbol].kind.is_callable().then_some(symbol)
                }
                _ => None,
            }
        }
        Value::Param(_) => None,
    }
}
