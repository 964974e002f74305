//! Sentences on the errors that leave a function.

use super::behaviour::Narrator;
use super::body::When;
use super::fact::{Fact, worth};
use super::{Prose, code};
use crate::base::order::Order;
use crate::base::text::{is_among, is_chinese, split_identifier};
use crate::graph::{Name, SymbolKind};
use crate::index::Outcome;
use crate::index::facts::{Context, ExprId, Site};
use crate::index::lang::Errors;
use rustc_hash::FxHashSet;

/// So many of a body's raises are read.
const MOST_RAISES: usize = 200;
/// An error that is raised at more sites is told without its conditions.
const MOST_OCCASIONS: usize = 2;

/// Functions and macros that make an error from its message.
const MESSAGE_TAKERS: [&str; 4] = ["error", "anyhow", "bail", "new"];

/// First words of functions that refuse, and of those whose result does.
const REFUSERS: &str = "abort fail";
const RETURNED_REFUSERS: &str = "errorf failed forbidden unauthorized bad";
const MOST_MESSAGES: usize = 3;

/// One error, with the sites that raise it.
pub struct Failure<'g> {
    /// Empty for a panic.
    pub name: Prose,
    sites: Vec<&'g Site>,
}

impl<'g> Narrator<'_, 'g> {
    pub fn failures(&self) -> Vec<Fact> {
        let verb = self.failing_verb(self.symbol);
        let mut facts = Vec::new();
        let mut vague = Vec::new();
        let mut told: Vec<&Site> = Vec::new();
        for error in self.errors() {
            match self.tell_exactly(verb, &error, facts.len()) {
                Some(fact) => {
                    facts.push(fact);
                    told.extend(error.sites);
                }
                None => vague.push(error.name),
            }
        }
        let messages = self.refusals(&told);
        if !messages.is_empty() {
            vague.retain(|name| !messages.contains(name));
            let listed = self.book.cut_list(&messages, self.limit.min(MOST_MESSAGES), Prose::clone);
            facts.push(self.fact(worth::MAJOR, self.book.say("fail.may", [listed])));
        }
        let sites: Vec<&Site> = self.body.raises.iter().copied().filter(|site| self.body.is_panic(site)).collect();
        if !sites.is_empty() {
            let exact = self.tell_exactly("panic", &Failure { name: Prose::default(), sites }, facts.len());
            facts.push(exact.unwrap_or_else(|| self.state(worth::FAIR, "panic.may", [])));
        }
        if !vague.is_empty() {
            let names = self.book.cut_list(&vague, self.limit, Prose::clone);
            facts.push(self.state(worth::FAIR, &format!("{verb}.may"), [names]));
        }
        facts
    }

    /// The messages with which it turns its caller away, but for those of the sites that are `told`.
    fn refusals(&self, told: &[&Site]) -> Vec<Prose> {
        let facts = self.body.facts;
        let raises = self.body.raises.iter().copied().filter(|site| is_refusal(site) && !self.body.is_panic(site));
        let mut sites: Vec<&Site> = raises.take(MOST_RAISES).chain(self.refusing_calls()).collect();
        sites.retain(|site| told.iter().all(|known| known.line != site.line));
        sites.order_by(|site| site.line);
        let message = |site: &Site| {
            let arguments = facts.arguments(self.source_of(site.expr)).iter();
            let mut texts = arguments.filter_map(|&argument| self.message(code::unwrapped(facts, argument)));
            texts.find(|text| text.plain().contains(|c: char| c == ' ' || is_chinese(c)))
        };
        let mut seen = FxHashSet::default();
        sites.into_iter().filter_map(message).filter(|message| seen.insert(message.clone())).collect()
    }

    /// The calls in branches that end the work with an error, as `abort("no stock")` does. In order.
    pub fn refusing_calls(&self) -> Vec<&'g Site> {
        let facts = self.body.facts;
        let exits: FxHashSet<u32> = self.body.returns.iter().chain(&self.body.raises).map(|site| site.line).collect();
        let refuses = |site: &&Site| {
            let name = facts.last_name(site.expr).unwrap_or_default();
            split_identifier(&name).first().is_some_and(|verb| {
                is_among(verb, REFUSERS) || exits.contains(&site.line) && is_among(verb, RETURNED_REFUSERS)
            })
        };
        let in_branches =
            self.body.call_sites.values().map(|call| call.site).filter(|site| When::of(site) == When::Branch);
        let mut sites: Vec<&Site> = in_branches.filter(|site| is_refusal(site)).filter(refuses).collect();
        sites.order_by(|site| (site.line, site.expr));
        sites.truncate(MOST_RAISES);
        sites
    }

    /// The sentence on when a failure happens, if that can be said and there is room after those `told` already.
    fn tell_exactly(&self, verb: &str, Failure { name, sites }: &Failure, told: usize) -> Option<Fact> {
        let body = &self.body;
        if body.is_stub() {
            return Some(self.state(worth::WHOLE, "result.stub", [name.clone()]));
        }
        let is_certain = When::of(sites[0]) == When::Always && sites[0].guard.is_none() && body.returns.is_empty();
        if is_certain && body.raises.len() == 1 {
            return Some(self.state(worth::WHOLE, &format!("{verb}.always"), [name.clone()]));
        }
        if sites.len() > MOST_OCCASIONS || told >= self.limit / 2 {
            return None;
        }
        let mut occasions = sites.iter().map(|site| self.occasion(site)).collect::<Option<Vec<_>>>()?;
        occasions.dedup();
        Some(self.state(worth::MAJOR, &format!("{verb}.when"), [name.clone(), self.book.either(occasions)]))
    }

    /// The errors that leave the function, panics aside.
    pub fn errors(&self) -> Vec<Failure<'g>> {
        let mut errors: Vec<Failure> = Vec::new();
        // One raised inside `try` may be caught there.
        let leaves = |site: &&Site| !site.context.contains(Context::TRY) && !self.body.is_panic(site);
        for site in self.body.raises.iter().copied().filter(leaves).take(MOST_RAISES) {
            let Some(name) = self.error_name(site) else { continue };
            // Where errors are values, nearly every function hands one on with a few words before it.
            if When::of(site) == When::Handler && ["%w", "%v"].iter().any(|cause| name.plain().contains(cause)) {
                continue;
            }
            match errors.iter_mut().find(|known| known.name == name) {
                Some(known) => known.sites.push(site),
                None => errors.push(Failure { name, sites: vec![site] }),
            }
        }
        errors
    }

    /// What is raised: a type or constant, or else the error's message or maker.
    fn error_name(&self, site: &Site) -> Option<Prose> {
        let graph = self.graph;
        let facts = self.body.facts;
        let error = self.source_of(site.expr);
        let Some(name) = facts.last_name(error) else { return self.message(error) };
        let outcome = self.body.outcome(error);
        // `return f()` hands on whatever `f` gives, which may be no error at all.
        let may_be_no_error = outcome.is_some() && graph.traits(self.symbol).errors == Errors::Returned;
        if let Some(maker) = outcome.and_then(Outcome::sure_target) {
            return match self.constructed(maker) {
                Some(class) => Some(self.mention(class, self.symbol)),
                None if graph[maker].kind.is_value() => Some(self.mention(maker, self.symbol)),
                None if may_be_no_error => None,
                None => Some(self.book.say("fail.made_by", [self.mention(maker, self.symbol)])),
            };
        }
        if MESSAGE_TAKERS.contains(&name.trim_end_matches('!')) {
            return facts.arguments(error).iter().find_map(|&argument| self.message(argument));
        }
        let callee = code::callee(facts, error);
        if let Some(symbol) = graph.symbol_at(self.body.file, callee)
            && graph[symbol].kind != SymbolKind::Field
        {
            return Some(self.mention(symbol, self.symbol));
        }
        let root = code::root(facts, callee);
        let is_variable = code::is_local_variable(facts, root) || code::is_parameter(facts, root);
        let is_error_type = |name: Name| name.ends_with("Error") || name.ends_with("Exception");
        let is_variant = facts.last_name(root).is_some_and(is_error_type);
        let names_error = code::is_capitalised(name) || name.starts_with("err") || is_variant;
        code::written(facts, callee).filter(|_| names_error && !is_variable && !may_be_no_error).map(Prose::code)
    }

    fn message(&self, expr: ExprId) -> Option<Prose> {
        code::literal(self.body.facts, expr).filter(|text| text.starts_with('"')).map(Prose::code)
    }
}

/// An error that it makes itself and does not catch, rather than one that it hands on.
fn is_refusal(site: &Site) -> bool {
    !site.context.intersects(Context::TRY | Context::HANDLER)
}
