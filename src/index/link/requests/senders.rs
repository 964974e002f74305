//! Finds the calls that send a request, by the frameworks' rules.

use super::rules::{CallRule, Receiver, Requesting};
use crate::graph::{FileId, Name, address};
use crate::index::facts::{Context as Within, Expr, ExprId, FileFacts, SiteId};
use crate::index::frameworks::{Framework, lies_in};
use crate::index::link::{CallSite, Context, slots, values};
use crate::index::{CodeGraph, Outcome};
use rustc_hash::FxHashMap;

/// In `names`: any call that has the arguments that the rule needs.
const ANY_NAME: &str = "*";
/// How far along a chain of calls its client is looked for.
const MAX_CHAIN: usize = 12;

#[derive(Clone, Copy)]
pub struct Sender {
    pub call: CallSite,
    pub rule: &'static CallRule,
    pub requesting: &'static Requesting,
    pub evidence: Evidence,
}

/// Why a call is taken for a request.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// It is a client library's.
    Library,
    /// Its receiver is called like a client.
    Name,
    /// Only its URL speaks for it.
    Url,
}

#[derive(Clone, Copy)]
struct Entry {
    framework: &'static Framework,
    requesting: &'static Requesting,
    rule: &'static CallRule,
}

pub struct Senders {
    /// By the [`address`] of a name.
    by_name: FxHashMap<usize, Vec<Entry>>,
    for_any_name: Vec<Entry>,
}

impl Senders {
    pub fn new(context: &Context) -> Self {
        let mut senders = Self { by_name: FxHashMap::default(), for_any_name: Vec::new() };
        for &framework in context.frameworks {
            let Some(requesting) = &framework.requests else { continue };
            for rule in &requesting.calls {
                let entry = Entry { framework, requesting, rule };
                for name in rule.names.iter() {
                    match Name::from_existing(name) {
                        _ if name == ANY_NAME => senders.for_any_name.push(entry),
                        Some(name) => senders.by_name.entry(address(name)).or_default().push(entry),
                        None => {}
                    }
                }
            }
        }
        senders
    }

    pub fn in_file(&self, context: &Context, file: FileId) -> Vec<Sender> {
        let graph = context.graph;
        let family = graph[file].family;
        if !context.frameworks.iter().any(|framework| framework.requests.is_some() && framework.families.has(family)) {
            return Vec::new();
        }
        let facts = graph.facts(file);
        let applies = |entry: &&Entry| entry.framework.families.has(family);
        let for_any_name: Vec<&Entry> = self.for_any_name.iter().filter(applies).collect();
        let sender = |targets: &[(SiteId, Outcome)]| {
            let (site, outcome) = targets[0];
            let call = CallSite { file, site: facts[site], outcome };
            if facts.arguments(call.site.expr).is_empty() || call.site.context.contains(Within::DECORATOR) {
                return None;
            }
            let named = facts.last_name(call.site.expr).and_then(|name| self.by_name.get(&address(name)));
            let mut entries = named.into_iter().flatten().filter(applies).chain(for_any_name.iter().copied());
            entries.find_map(|entry| {
                let evidence = entry.evidence(context, call)?;
                Some(Sender { call, rule: entry.rule, requesting: entry.requesting, evidence })
            })
        };
        graph.outcomes(file).chunk_by(|(site, _), (next, _)| site == next).filter_map(sender).collect()
    }
}

impl Entry {
    /// `supertest().get` lies in `supertest`.
    fn is_library(&self, path: &str) -> bool {
        let start = path.split('(').next().unwrap_or(path);
        self.requesting.libraries.iter().any(|library| lies_in(start, library))
    }

    fn evidence(&self, context: &Context, call: CallSite) -> Option<Evidence> {
        let (graph, rule) = (context.graph, self.rule);
        let (facts, expr) = (graph.facts(call.file), call.site.expr);
        let has = |key: &str| slots::named(facts, expr, key).next().is_some();
        if !rule.needs.iter().all(has) || rule.unless.iter().any(has) {
            return None;
        }
        if rule.tests && !graph.is_test(context.owner(call.file, &call.site)) {
            return None;
        }
        if rule.on == Receiver::Instance {
            let is_client =
                matches!(call.outcome, Outcome::External(path) if path.ends_with("()") && self.is_library(&path));
            return is_client.then_some(Evidence::Library);
        }
        let receiver = values::receiver(facts, expr);
        let path = values::library_path(graph, call.at());
        let names = receiver.map_or_else(Vec::new, |receiver| chain_names(facts, receiver));
        let others = &self.requesting.others;
        let is_other = names.first().is_some_and(|name| others.name(name))
            || path.is_some_and(|path| others.iter().any(|library| lies_in(&path, library)));
        if is_other || names.is_empty() && facts.last_name(expr).is_some_and(|name| others.name(&name)) {
            return None;
        }
        match rule.on {
            Receiver::Anything => return Some(Evidence::Library),
            Receiver::Nothing => return receiver.is_none_or(|it| facts.is_receiver(it)).then_some(Evidence::Library),
            Receiver::Client | Receiver::Known | Receiver::Instance => {}
        }
        if path.is_some_and(|path| self.is_library(&path)) {
            return Some(Evidence::Library);
        }
        if names.iter().any(|name| self.requesting.clients.name(name)) {
            return Some(Evidence::Name);
        }
        let is_anothers = matches!(call.outcome, Outcome::External(_));
        (rule.on == Receiver::Client && !is_anothers && !takes_handler(graph, call)).then_some(Evidence::Url)
    }
}

/// The name of a receiver, and while that is a call, of what the call is made on.
fn chain_names(facts: &FileFacts, receiver: ExprId) -> Vec<Name> {
    let further = |&expr: &ExprId| match facts[expr] {
        Expr::Unwrap(inner) | Expr::Cast { value: inner, .. } | Expr::Binary { right: inner, .. } => Some(inner),
        _ => values::receiver(facts, expr),
    };
    let name = |expr: ExprId| if facts.is_receiver(expr) { Some("this".into()) } else { facts.last_name(expr) };
    std::iter::successors(Some(receiver), further).take(MAX_CHAIN).filter_map(name).collect()
}

/// A call with a path and a function more likely declares a route, or a stand-in for one.
fn takes_handler(graph: &CodeGraph, call: CallSite) -> bool {
    let facts = graph.facts(call.file);
    slots::positional(facts, call.site.expr).skip(1).any(|argument| {
        let named = graph.symbol_at(call.file, argument);
        matches!(facts[argument], Expr::Function(_)) || named.is_some_and(|symbol| graph[symbol].kind.is_callable())
    })
}
