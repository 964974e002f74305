//! The calls that stand around a call: before it and after it in its chain, and those whose block it is in.

use super::reader::Reader;
use crate::graph::system::Tie;
use crate::index::facts::{Expr, ExprId};
use crate::index::link::values::{self, At};
use crate::index::link::{CallSite, receivers, slots};

/// How far the next link of a chain is looked for, in calls.
const MAX_CALLS_BETWEEN: usize = 64;

impl Reader<'_, '_> {
    /// Whether it is passed by position or by name.
    pub fn first_argument(&self, call: At) -> Option<At> {
        let facts = self.graph.facts(call.file);
        let first = *facts.arguments(call.expr).first()?;
        Some(call.with(if let Expr::Named { value, .. } = facts[first] { value } else { first }))
    }

    /// The call itself or the nearest before it in its chain, of such a name.
    pub fn earlier_call(&self, call: At, is_wanted: impl Fn(&str) -> bool) -> Option<At> {
        let facts = self.graph.facts(call.file);
        let is_it = |&link: &ExprId| {
            values::callee(facts, link).is_some() && facts.last_name(link).is_some_and(|name| is_wanted(&name))
        };
        receivers::chain(facts, call.expr).find(is_it).map(|link| call.with(link))
    }

    /// The calls that are made on a call's result, one on the other.
    pub fn later_calls(&self, call: At) -> impl Iterator<Item = At> {
        let facts = self.graph.facts(call.file);
        let next = move |&link: &At| {
            let mut later = self.calls_after(link).take(MAX_CALLS_BETWEEN);
            later.find(|later| values::receiver(facts, later.expr) == Some(link.expr))
        };
        std::iter::successors(Some(call), next).skip(1)
    }

    /// The first argument of each call of this name whose arguments hold the call, innermost first.
    pub fn arguments_around(&self, call: At, name: &str) -> Vec<At> {
        let facts = self.graph.facts(call.file);
        let all = self.context.lookup.calls(name);
        let later = &all[all.partition_point(|other| (other.file, other.site.expr) <= (call.file, call.expr))..];
        let in_file = later.iter().take_while(|other| other.file == call.file).map(|other| other.site.expr);
        let around = in_file.filter(|&other| values::callee(facts, other).is_some_and(|callee| callee < call.expr));
        around.filter_map(|other| slots::positional(facts, other).next()).map(|first| call.with(first)).collect()
    }

    /// The first argument of the next call of this name in the same function or class, or else of all earlier ones,
    /// or else of the only one in the file. Of an object, its first value.
    pub fn arguments_beside(&self, tie: Tie, name: &str) -> Vec<At> {
        let all = self.context.lookup.calls(name);
        let in_file = &all[all.partition_point(|call| call.file < tie.file)..];
        let in_file = &in_file[..in_file.partition_point(|call| call.file == tie.file)];
        let is_near = |call: &&CallSite| {
            let mut around = self.graph.lineage(self.context.owner(call.file, &call.site));
            in_file.len() == 1 || around.any(|symbol| symbol == tie.symbol)
        };
        let near = in_file.iter().filter(is_near);
        let next = near.clone().find(|call| call.site.line >= tie.line);
        let calls: Vec<&CallSite> = next.map_or_else(|| near.collect(), |next| vec![next]);
        let opened =
            |argument: At| receivers::pairs(self.graph, argument).first().map_or(argument, |&(_, value)| value);
        calls.into_iter().filter_map(|call| self.first_argument(call.at())).map(opened).collect()
    }

    fn calls_after(&self, call: At) -> impl Iterator<Item = At> {
        let facts = self.graph.facts(call.file);
        let later = values::calls_between(self.graph, call.file, call.expr, ExprId::END).iter();
        later.map(move |&(site, _)| call.with(facts[site].expr))
    }
}
