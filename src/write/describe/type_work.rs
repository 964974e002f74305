//! Sentences on what the methods of a type do, taken together.

use super::callees::COMMONPLACE_CALLERS;
use super::fact::{Fact, worth};
use super::members::Group;
use super::roles::MOST_ANCESTORS;
use super::tally::{commonest_first, tally};
use super::types::Method;
use super::{Describer, Prose, SUMMARY_ITEMS, code};
use crate::base::order::Order;
use crate::graph::{DefFlags, EdgeKind, Name, SymbolId, SymbolKind};
use std::cmp::Reverse;

/// A method with more calls does more than pass one on.
const MOST_FORWARDING_CALLS: usize = 3;
/// A workhorse is among the methods that are called most, and has at least so many callers.
const WORKHORSE_CANDIDATES: usize = 4;
const WORKHORSE_CALLERS: usize = 3;

impl Describer<'_> {
    /// Its main operations, for a summary; a page lists them anyway.
    pub(super) fn offer(&self, class: SymbolId, methods: &[SymbolId], limit: usize) -> Option<Fact> {
        if limit > SUMMARY_ITEMS {
            return None;
        }
        let is_main = |&method: &SymbolId| {
            !code::is_boilerplate(self.graph[method].name) && self.group_of(class, method) == Group::Operations
        };
        let mut operations: Vec<SymbolId> = methods.iter().copied().filter(is_main).collect();
        if operations.len() < 2 {
            return None;
        }
        operations.order_by(|&method| Reverse(self.weight(method)));
        Some(self.state(worth::MAJOR, "type.offers", [self.names(&operations, class, limit + 1)]))
    }

    /// An adapter: most of its methods pass the call on to one field.
    pub(super) fn wrapping(&self, class: SymbolId, methods: &[Method]) -> Option<Fact> {
        let methods = methods.iter().filter(|method| self.graph[method.symbol].kind == SymbolKind::Method);
        let total = methods.clone().count();
        let (field, count) = *tally(methods.filter_map(|method| self.forwards_to(method))).first()?;
        let is_wrapper = count > 1 && 2 * count >= total && !self.graph[class].kind.is_contract();
        is_wrapper.then(|| self.state(worth::MAIN, "type.wraps", [code::field(field), number(count), number(total)]))
    }

    /// The only field that a method reads, if it calls its own namesake on that.
    fn forwards_to(&self, Method { symbol, body }: &Method) -> Option<Name> {
        if body.call_sites.len() > MOST_FORWARDING_CALLS || body.reads.len() != 1 {
            return None;
        }
        let name = self.graph[*symbol].name;
        let mut namesakes = body.call_sites.keys().filter(|&&call| body.facts.last_name(call) == Some(name));
        namesakes.find_map(|&call| self.graph.receiver_field(body.file, code::callee(body.facts, call)))
    }

    /// The method that many of the others rely on.
    pub(super) fn workhorse(&self, class: SymbolId, methods: &[Method]) -> Option<Fact> {
        let graph = self.graph;
        let bases = self.related(class, EdgeKind::inherits_code);
        let is_kin = |owner: SymbolId| owner == class || bases.contains(&owner);
        let mut callees = Vec::new();
        for method in methods {
            let called = method.body.calls.iter().filter_map(|called| called.symbol());
            callees.extend(called.filter(|&callee| callee != method.symbol && graph.owner(callee).is_some_and(is_kin)));
        }
        let is_work = |&(callee, _): &(SymbolId, usize)| {
            graph[callee].kind == SymbolKind::Method && self.group_of(class, callee) != Group::Accessors
        };
        let (callee, callers) = tally(callees).into_iter().take(WORKHORSE_CANDIDATES).find(is_work)?;
        if callers < WORKHORSE_CALLERS {
            return None;
        }
        let key = if callers == methods.len() { "type.only_workhorse" } else { "type.workhorse" };
        let worth = if 2 * callers >= methods.len() { worth::MAIN } else { worth::FAIR };
        Some(self.state(worth, key, [self.mention(callee, class), number(callers), number(methods.len())]))
    }

    /// The other types and functions that its methods call most.
    pub(super) fn collaborators(&self, class: SymbolId, methods: &[SymbolId], limit: usize) -> Option<Fact> {
        let graph = self.graph;
        let base = |&class: &SymbolId| self.related(class, EdgeKind::inherits_code).first().copied();
        let mut kin: Vec<SymbolId> = std::iter::successors(Some(class), base).take(MOST_ANCESTORS).collect();
        kin.extend(self.related(class, EdgeKind::is_subtyping));

        let calls = methods.iter().flat_map(|&method| graph.edges_from(method)).filter(|edge| edge.is_sure_call());
        let calls = calls.filter(|edge| self.analysis.fan_in(edge.to) < COMMONPLACE_CALLERS);
        let mut used = commonest_first(calls.map(|edge| graph.owner(edge.to).unwrap_or(edge.to)));
        used.retain(|&other| {
            !kin.contains(&other)
                && graph.is_core(other)
                && !graph[other].flags.contains(DefFlags::LOCAL)
                && !code::is_logging(graph[other].name)
                && (!graph[other].kind.is_type() || self.inherited_role(other).is_none())
        });
        (!used.is_empty()).then(|| self.state(worth::FAIR, "type.relies_on", [self.names(&used, class, limit)]))
    }

    /// The errors of its methods that have names; messages and makers are left out.
    pub(super) fn type_errors(&self, class: SymbolId, methods: &[Method], limit: usize) -> Option<Fact> {
        let raising = methods.iter().filter(|method| !method.body.raises.is_empty() && !method.body.is_stub());
        let errors = raising.flat_map(|method| self.narrator(method.symbol, limit).errors());
        let mut names = commonest_first(errors.map(|error| error.name));
        names.retain(|name| name.0.len() == 1 && !name.plain().starts_with('"'));
        if names.is_empty() {
            return None;
        }
        let key = format!("{}.methods", self.failing_verb(class));
        Some(self.state(worth::MINOR, &key, [self.book.cut_list(&names, limit, Prose::clone)]))
    }
}

fn number(count: usize) -> Prose {
    Prose::text(count.to_string())
}
