//! Finds the code that a rule's spot hands to the framework.

use super::keys::{Key, Subject};
use super::origins::{Origin, Trail};
use super::reader::Reader;
use super::rules::Rule;
use super::spots::{Form, Spot};
use crate::graph::system::{InlineHandler, WorkerKind};
use crate::graph::{DefFlags, SymbolId, Visibility};
use crate::index::facts::{Context, Expr, ExprId, ScopeId, Site};
use crate::index::link::values::{self, At};
use crate::index::link::{classes, receivers};
use crate::index::{CodeGraph, Outcome};
use rustc_hash::FxHashSet;

/// A closure with one call of the project's code and at most so many others only hands over to it.
const MAX_CALLS_AROUND: usize = 2;

#[derive(Clone)]
pub enum Code {
    Function(Function),
    Inline(InlineHandler),
    /// The name of a task or command, or code in a string.
    Named(String),
}

#[derive(Clone, Copy)]
pub struct Function {
    pub symbol: SymbolId,
    /// The class through which it was found, which may inherit it.
    pub class: Option<SymbolId>,
    /// Its decorator that the rule asks for.
    pub mark: Option<At>,
}

pub struct Handed {
    pub code: Code,
    pub trail: Trail,
    /// What a map lists it under.
    pub key: Option<Key>,
}

impl Code {
    pub fn of(symbol: SymbolId) -> Self {
        Self::Function(Function { symbol, class: None, mark: None })
    }

    pub fn function(&self) -> Option<Function> {
        if let &Self::Function(function) = self { Some(function) } else { None }
    }
}

impl<'g> Reader<'_, 'g> {
    pub fn handed(&self, rule: &Rule, spot: &Spot) -> Vec<Handed> {
        let start = Trail::default();
        let subject = Subject::at(spot, &start);
        let plain = |code| Handed { code, trail: Trail::default(), key: None };
        if !rule.map.is_empty() {
            return self.mapped(rule, spot);
        }
        if rule.handler.is_empty() && rule.named.is_empty() {
            let own_base = if let Form::Heir { own_base, .. } = spot.form { own_base } else { None };
            return self.code_of(rule, own_base, spot.tie.symbol).into_iter().map(plain).collect();
        }
        let mut handed = Vec::new();
        for slot in &rule.handler.0 {
            for origin in self.origins_in(slot, subject) {
                let found = self
                    .on_type_argument(spot, origin.at)
                    .map_or_else(|| self.code_at(rule, &origin), |code| vec![code]);
                let found = found.into_iter();
                handed.extend(found.map(|code| Handed { code, trail: origin.trail.clone(), key: None }));
            }
            let classes = self.plain_keys(slot, subject).into_iter().filter_map(|key| key.symbol);
            handed.extend(classes.flat_map(|class| self.code_of(rule, None, class)).map(plain));
            if !handed.is_empty() {
                return handed;
            }
        }
        for origin in rule.named.0.iter().flat_map(|slot| self.origins_in(slot, subject)) {
            handed.extend(self.named(spot, origin.at).map(|code| Handed { code, trail: origin.trail, key: None }));
        }
        handed
    }

    /// The handlers that a member of the class lists under their events.
    fn mapped(&self, rule: &Rule, spot: &Spot) -> Vec<Handed> {
        let graph = self.graph;
        let start = Trail::default();
        let members = graph.children(spot.tie.symbol).filter(|&member| rule.map.has(graph.name(member)));
        let maps = members.flat_map(|member| receivers::yielded(graph, member));
        let mut handed = Vec::new();
        for (event, handlers) in maps.flat_map(|map| receivers::pairs(graph, map)) {
            let key = self.origins(event, &start).first().map(|origin| self.key_at(origin));
            for origin in self.origins(handlers, &start) {
                let found = self.code_at(rule, &origin).into_iter().chain(self.named(spot, origin.at));
                handed.extend(found.map(|code| Handed { code, trail: Trail::default(), key: key.clone() }));
            }
        }
        handed
    }

    /// A method of the class around the spot, if it has one of that name.
    fn named(&self, spot: &Spot, at: At) -> Option<Code> {
        let graph = self.graph;
        let name = values::text(graph, at)?;
        let class = receivers::class_around(graph, spot.tie).filter(|_| self.mechanism.immediate);
        let in_heir = |class| graph.subtypes(class).find_map(|heir| classes::member(graph, heir, &name));
        let method = class.and_then(|class| classes::member(graph, class, &name).or_else(|| in_heir(class)));
        Some(method.filter(|&method| graph[method].kind.is_callable()).map_or(Code::Named(name), Code::of))
    }

    /// `Run` of `Reports` for `Enqueue<Reports>(reports => reports.Run())`.
    fn on_type_argument(&self, spot: &Spot, closure: At) -> Option<Code> {
        let facts = self.graph.facts(closure.file);
        let Expr::Function(scope) = facts[closure.expr] else { return None };
        let class = self.type_arguments(spot.at?, &[]).into_iter().next()??.symbol()?;
        let (last, _) = calls_in(self.graph, closure, scope).pop()?;
        let method = classes::member(self.graph, class, &facts.last_name(last.expr)?)?;
        Some(Code::of(implementation(self.graph, method)))
    }

    fn code_at(&self, rule: &Rule, origin: &Origin) -> Vec<Code> {
        let graph = self.graph;
        let at = origin.at;
        let facts = graph.facts(at.file);
        if let Some(symbol) = origin.code.or_else(|| self.class_made(at)) {
            return self.code_of(rule, None, symbol);
        }
        if let Expr::Function(scope) = facts[at.expr] {
            let named = facts[scope].def.map(|def| Code::of(graph.symbol_of(at.file, def)));
            return named.or_else(|| self.closure(at, scope)).into_iter().collect();
        }
        let classes = self.receivers.types(at).into_iter().filter_map(|found| found.symbol());
        let methods: Vec<Code> = classes.flat_map(|class| self.code_of(rule, None, class)).collect();
        if !methods.is_empty() {
            return methods;
        }
        // `wrap(job)` runs the function that it is given.
        let wrapped = facts.arguments(at.expr).iter().filter_map(|&argument| match facts[argument] {
            Expr::Function(scope) => self.closure(at.with(argument), scope),
            _ => graph.symbol_at(at.file, argument).filter(|&it| graph[it].kind.is_callable()).map(Code::of),
        });
        wrapped.collect()
    }

    /// `None` for one that calls nothing.
    fn closure(&self, at: At, scope: ScopeId) -> Option<Code> {
        let graph = self.graph;
        // A callback works on its model, whatever it calls.
        let may_hand_over = self.mechanism.kind != WorkerKind::Callback;
        let calls = calls_in(graph, at, scope);
        let lines = calls.iter().map(|(site, _)| site.line);
        let lines = lines.clone().min()?..=lines.max()?;
        let own = |&(site, outcome): &(&Site, Outcome)| {
            Some((site.expr, outcome.sure_target().filter(|&it| graph.is_own(it))?))
        };
        let own: Vec<(ExprId, SymbolId)> = calls.iter().filter_map(own).collect();
        if let Some(&(last, target)) =
            own.last().filter(|&&(_, target)| may_hand_over && graph[target].kind.is_callable())
        {
            // What its arguments and its receiver call comes before it, from the first link of its chain on.
            let first = receivers::chain(graph.facts(at.file), last).min().unwrap_or(last);
            let others = calls.iter().filter(|(site, _)| !(first..=last).contains(&site.expr)).count();
            if others <= MAX_CALLS_AROUND && own.iter().all(|&(call, _)| call >= first) {
                return Some(Code::of(implementation(graph, target)));
            }
        }
        let mut seen = FxHashSet::default();
        let calls = own.into_iter().map(|(_, target)| target).filter(|&target| seen.insert(target));
        Some(Code::Inline(InlineHandler { file: at.file, lines, calls: calls.collect() }))
    }

    /// A function itself, or those methods of a class that the rule names or that the project's own base asks for.
    pub fn code_of(&self, rule: &Rule, own_base: Option<SymbolId>, symbol: SymbolId) -> Vec<Code> {
        let graph = self.graph;
        if !graph[symbol].kind.is_type() {
            return graph[symbol].kind.is_callable().then(|| Code::of(symbol)).into_iter().collect();
        }
        let mut asked = own_base.into_iter().flat_map(|base| graph.children(base));
        let takes_message = |&member: &SymbolId| is_open(graph, member) && !self.parameter_keys(member).is_empty();
        let declared = asked.find(takes_message).map(|member| graph.name(member));
        let mut found = Vec::new();
        for method in classes::with_bases(graph, symbol).into_iter().flat_map(|base| graph.children(base)) {
            let name = graph.name(method);
            let mut marks = receivers::decorators(graph, method).filter(|(name, _)| rule.marked.has(name));
            let mark = marks.next().map(|(_, mark)| mark);
            let is_listed = rule.methods.as_ref().is_some_and(|methods| methods.fit(name));
            let is_named = mark.is_some()
                || declared == Some(name)
                || is_listed && graph[method].visibility != Visibility::Private;
            if is_named && is_run_by(graph, symbol, method) {
                found.push(Code::Function(Function { symbol: method, class: Some(symbol), mark }));
            }
        }
        if rule.once {
            found.truncate(1);
        }
        found
    }
}

fn is_open(graph: &CodeGraph, method: SymbolId) -> bool {
    graph[method].flags.intersects(DefFlags::ABSTRACT | DefFlags::DECLARATION)
}

/// Whether a member of a class or of its bases is a method with a body, which no nearer class replaces.
fn is_run_by(graph: &CodeGraph, class: SymbolId, method: SymbolId) -> bool {
    let nearest = classes::member(graph, class, graph.name(method)).and_then(|nearest| graph.owner(nearest));
    graph[method].kind.is_callable() && !is_open(graph, method) && nearest == graph.owner(method)
}

/// The calls in a closure, in order. They come just before it, and their names lie in its scope or in later ones.
fn calls_in(graph: &CodeGraph, closure: At, scope: ScopeId) -> Vec<(&Site, Outcome)> {
    let facts = graph.facts(closure.file);
    let is_outside = |link: ExprId| match facts[link] {
        Expr::Name { scope: used, .. } | Expr::This(used) | Expr::SelfType(used) => used < scope,
        _ => false,
    };
    let before = values::calls_between(graph, closure.file, ExprId::UNKNOWN, closure.expr).iter().rev();
    let inside = before.map(|&(site, outcome)| (&facts[site], outcome)).take_while(|(site, _)| {
        let callee = values::callee(facts, site.expr).unwrap_or(site.expr);
        site.context.contains(Context::CLOSURE) && !receivers::chain(facts, callee).any(is_outside)
    });
    let mut calls: Vec<_> = inside.collect();
    calls.reverse();
    calls
}

/// The one method that implements an interface's, or else that method itself.
fn implementation(graph: &CodeGraph, method: SymbolId) -> SymbolId {
    let mut bodies = graph.overriders(method).filter(|&body| graph.is_own(body));
    match (bodies.next(), bodies.next()) {
        (Some(only), None) if is_open(graph, method) => only,
        _ => method,
    }
}
