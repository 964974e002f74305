//! A facade passes each static call on to an object that a container holds.

use super::Reader;
use crate::graph::{Confidence, Edge, EdgeKind, SymbolId};
use crate::index::facts::Expr;
use crate::index::frameworks::Words;
use crate::index::link::values::{self, At};
use crate::index::link::{classes, receivers, slots};
use rustc_hash::FxHashMap;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facades {
    base: Words,
    /// The method that gives the object's class, or its name in the container.
    accessor: String,
    /// Calls that put an object in the container under a name.
    binds: Words,
    /// The bases and fields of the classes that list such names.
    providers: Words,
    maps: Words,
}

impl Reader<'_, '_> {
    pub(super) fn through_facades(&self, rule: &Facades) -> Vec<Edge> {
        let graph = self.context.graph;
        let facades = self.heirs(&rule.base);
        let bound = if facades.is_empty() { FxHashMap::default() } else { self.bound_names(rule) };
        let mut edges = Vec::new();
        for facade in facades {
            let accessor = classes::member(graph, facade, &rule.accessor);
            let mut given = accessor.into_iter().flat_map(|accessor| receivers::yielded(graph, accessor));
            let behind = |at| values::class(graph, at).or_else(|| bound.get(&values::text(graph, at)?).copied());
            let Some(target) = given.find_map(behind) else { continue };
            for method in classes::methods(graph, &classes::with_bases(graph, target)) {
                for call in self.context.lookup.calls(graph.name(method)) {
                    let receiver = values::receiver(graph.facts(call.file), call.site.expr);
                    let is_on_facade = receiver.and_then(|class| graph.symbol_at(call.file, class)) == Some(facade);
                    if is_on_facade && call.outcome.sure_target().is_none() {
                        let tie = self.context.tie(call.file, &call.site, Confidence::Inferred);
                        edges.push(tie.edge_to(method, EdgeKind::Calls));
                    }
                }
            }
        }
        edges
    }

    fn bound_names(&self, rule: &Facades) -> FxHashMap<String, SymbolId> {
        let graph = self.context.graph;
        let members = self.heirs(&rule.providers).into_iter().flat_map(|provider| graph.children(provider));
        let maps = members.filter(|&member| rule.maps.has(graph.name(member)));
        let maps = maps.flat_map(|member| receivers::yielded(graph, member));
        let mut pairs: Vec<(At, At)> = maps.flat_map(|map| receivers::pairs(graph, map)).collect();
        for call in rule.binds.iter().flat_map(|name| self.context.lookup.calls(name)) {
            let mut arguments = slots::positional(graph.facts(call.file), call.site.expr).map(|it| call.at().with(it));
            if let (Some(first), Some(second)) = (arguments.next(), arguments.next())
                && self.context.applies(self.framework, call.file)
            {
                // An alias has its name last.
                pairs.extend([(first, second), (second, first)]);
            }
        }
        let bound = |(name, value)| Some((values::text(graph, name)?, self.class_given(value)?));
        pairs.into_iter().filter_map(bound).collect()
    }

    /// A class, an instance of it, or a closure that returns one or asks the container for one.
    fn class_given(&self, value: At) -> Option<SymbolId> {
        let graph = self.context.graph;
        let facts = graph.facts(value.file);
        let result = match facts[value.expr] {
            Expr::Function(scope) => value.with(*facts[scope].callable.as_ref()?.returned.first()?),
            _ => value,
        };
        let asked_for = || values::class(graph, result.with(*facts.arguments(result.expr).first()?));
        self.receivers.types(result).iter().find_map(|found| found.symbol()).or_else(asked_for)
    }
}
