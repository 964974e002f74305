//! Guards that a route has from the routers and groups above it, and from the call that declares it.

use super::Subject;
use super::patterns::Pattern;
use super::reading::{self, Reading, Source, Step};
use super::rules::{Covers, GuardRule, Keep, Position};
use super::words::is_about_access;
use crate::base::order::Order;
use crate::graph::SymbolKind;
use crate::graph::system::Route;
use crate::index::CodeGraph;
use crate::index::facts::Context;
use crate::index::link::routes::routers::{Key, Routers};
use crate::index::link::routes::rules::Does;
use crate::index::link::routes::url::join;
use crate::index::link::routes::{handlers, nesting, rounds, syntax};
use crate::index::link::values::{self, At, MAX_STEPS, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::LazyLock;

/// The rule for a function that wraps a handler, which any framework allows.
static WRAPPER: LazyLock<GuardRule> = LazyLock::new(GuardRule::default);

/// A call that adds middleware to a router.
#[derive(Clone)]
pub struct Use {
    call: At,
    rule: &'static GuardRule,
    /// Its arguments that are neither paths nor routers.
    given: Vec<At>,
    paths: Vec<String>,
    /// Its path is not known, so it counts only for the router that the same call mounts.
    is_for_mount: bool,
    /// Where it takes effect: at the call, or where the function around it is passed the router.
    position: At,
}

/// Notes a call if it adds middleware to a router, or serves one through wrappers.
pub fn note(routers: &mut Routers, call: At) {
    let graph = routers.graph;
    let name = syntax::name_of(graph, call);
    for rule in routers.framework.guards.iter().filter(|rule| matches!(rule.position, Position::Use | Position::Server))
    {
        if !rule.names.has(name) {
            continue;
        }
        if rule.position == Position::Use {
            note_use(routers, rule, call);
        } else if let Some(handler) = rule.slot.argument(graph.facts(call.file), call.expr)
            && let Some(wrapped) = nesting::wrapped_router(routers, call.with(handler))
        {
            routers.get(wrapped.router).wrappers.extend(wrapped.wrappers);
        }
    }
}

fn note_use(routers: &mut Routers, rule: &'static GuardRule, call: At) {
    let graph = routers.graph;
    let facts = graph.facts(call.file);
    let arguments = syntax::arguments(graph, call);
    let event = arguments.first().and_then(|first| facts.literal(first.expr));
    if !rule.when.is_empty() && !event.is_some_and(|event| rule.when.has(event))
        || is_for_one_route(routers, rule, call)
    {
        return;
    }
    let Some(router) = routers.receiver_of(call) else { return };
    let mut given: Vec<At> = arguments.into_iter().flat_map(|argument| syntax::listed(graph, argument)).collect();
    given.retain(|&item| rounds::column(graph, item).is_none());
    let last_router = given.iter().rposition(|&item| routers.is_router(item));
    given.truncate(last_router.unwrap_or(given.len()));
    // Before a router, a name that leads to no code is a path that is only known when the program runs.
    let is_path = |&first: &At| {
        let found = values::follow(graph, first);
        let is_plain_name = |at: At| {
            values::callee(graph.facts(at.file), at.expr).is_none() && graph.facts(at.file).last_name(at.expr).is_some()
        };
        matches!(found, Value::Expr(at) if is_plain_name(at)) && !is_about_access(syntax::name_of(graph, first))
    };
    let is_for_mount = last_router.is_some() && given.first().is_some_and(is_path);
    given.drain(..usize::from(is_for_mount));
    given.retain(|&item| reading::is_code(graph, item) && !routers.is_router(item));
    let paths = rule.paths.argument(facts, call.expr).map(|paths| values::texts(graph, call.with(paths)));
    routers.get(router).uses.push(Use {
        call,
        rule,
        given,
        paths: paths.unwrap_or_default(),
        is_for_mount,
        position: call,
    });
}

/// Whether the chain before a call maps an endpoint, to which the call then applies.
fn is_for_one_route(routers: &Routers, rule: &GuardRule, call: At) -> bool {
    let graph = routers.graph;
    let Some(ends) = &rule.ends else { return false };
    let before = |&at: &At| Some(values::follow_expr(graph, syntax::receiver(graph, at)?));
    let earlier = std::iter::successors(before(&call), before).take(MAX_STEPS);
    let gives_group = |at: At| {
        values::called(graph, at).is_some() || routers.rule_of(at).is_some_and(|rule| rule.does == Does::Group)
    };
    earlier.take_while(|&at| !gives_group(at)).any(|at| ends.fit(syntax::name_of(graph, at)))
}

/// What a function adds to a router that it is passed, it adds to its caller's.
pub fn hoist(routers: &mut Routers) {
    let mut pending: Vec<(Key, Use)> = Vec::new();
    for passed in &routers.unlinked {
        let uses = routers.all.get(&passed.key).into_iter().flat_map(|router| &router.uses);
        pending.extend(uses.map(|used| (passed.key, used.clone())));
    }
    let mut seen = FxHashSet::default();
    for _ in 0..MAX_STEPS {
        for (key, used) in std::mem::take(&mut pending) {
            for link in routers.get(key).links.clone().into_iter().filter(|link| link.is_same_router) {
                let hoisted = Use { position: link.call.unwrap_or(used.position), ..used.clone() };
                if seen.insert((link.parent, hoisted.call, hoisted.position)) {
                    routers.get(link.parent).uses.push(hoisted.clone());
                    pending.push((link.parent, hoisted));
                }
            }
        }
    }
}

/// What has been read of the calls that many routes share.
#[derive(Default)]
pub struct Middleware {
    of_calls: FxHashMap<At, Vec<Step>>,
    of_routers: FxHashMap<Key, Vec<(Use, Vec<Step>)>>,
}

impl Middleware {
    /// From the application down to the route's own router.
    pub fn above(&mut self, reading: &Reading, routers: &Routers, subject: &Subject) -> Vec<Step> {
        let mut steps = Vec::new();
        for (index, hop) in subject.trail.iter().enumerate() {
            let Some(router) = routers.all.get(&hop.router) else { continue };
            for call in hop.calls() {
                let calls = || std::iter::once(call).chain(base_constructions(reading.graph, call));
                let read = || calls().flat_map(|call| reading.of_call(Position::Arguments, call)).collect();
                steps.extend_from_slice(self.of_calls.entry(call).or_insert_with(read));
            }
            steps.extend(of_wrappers(reading, &router.wrappers));
            let entered = subject.trail.get(index + 1).map_or(subject.call, |next| next.call);
            let uses = self.of_routers.entry(hop.router).or_insert_with(|| of_uses(reading, &router.uses));
            for (used, own) in uses {
                let fits =
                    |path: &String| Pattern::new(&join(&hop.prefix, path), used.rule.below).fits(&subject.route.path);
                if (used.paths.is_empty() || used.paths.iter().any(fits))
                    && reaches(reading.graph, used, entered, index == 0)
                {
                    steps.extend_from_slice(own);
                }
            }
        }
        steps
    }
}

/// Where a call makes the project's own kind of router: the calls by which its constructor runs that of its base.
fn base_constructions(graph: &CodeGraph, call: At) -> Vec<At> {
    let made = values::called(graph, call).into_iter().flat_map(|made| graph.children(made).chain([made]));
    let mut calls = Vec::new();
    for constructor in made.filter(|&it| graph[it].kind == SymbolKind::Constructor) {
        let file = graph[constructor].file;
        let sites = graph.facts(file).sites_of(graph[constructor].def).map(|(_, site)| At::new(file, site.expr));
        calls.extend(sites.filter(|&inner| syntax::name_of(graph, inner) == graph.name(constructor)));
    }
    calls
}

/// Those that add a guard, in the order in which they run.
fn of_uses(reading: &Reading, uses: &[Use]) -> Vec<(Use, Vec<Step>)> {
    let mut read: Vec<(Use, Vec<Step>)> = uses.iter().map(|used| (used.clone(), of_use(reading, used))).collect();
    read.retain(|(_, steps)| !steps.is_empty());
    read.order_by(|(used, _)| {
        let position = used.position.expr.index() as i64;
        (used.position.file, if used.rule.reversed { -position } else { position })
    });
    read
}

fn of_use(reading: &Reading, used: &Use) -> Vec<Step> {
    let graph = reading.graph;
    let source = Source::new(used.rule, syntax::place_of_call(graph, used.call));
    if used.rule.slot.has("decorated") {
        let site = values::site_of(graph, used.call).filter(|site| site.context.contains(Context::DECORATOR));
        if let Some(function) = site.and_then(|site| site.owner).map(|def| graph.symbol_of(used.call.file, def)) {
            let mut steps = super::controllers::of_decorators(reading, &[function]);
            steps.extend(reading.of_symbol(source, function));
            return steps;
        }
    } else if !used.rule.slot.is_empty() {
        return reading.in_slot(source, used.call);
    }
    used.given.iter().flat_map(|&given| reading.read(source, layer(graph, used, given))).collect()
}

/// `builder.layer(auth)` that is itself passed to `layer` stands for its argument.
fn layer(graph: &CodeGraph, used: &Use, given: At) -> At {
    let is_nested = used.rule.names.has(syntax::name_of(graph, given));
    syntax::arguments(graph, given).pop().filter(|_| is_nested).unwrap_or(given)
}

/// Whether middleware applies to what is put on its router at `entered`. Order is known only within one function.
fn reaches(graph: &CodeGraph, used: &Use, entered: Option<At>, is_on_app: bool) -> bool {
    if used.is_for_mount {
        return entered == Some(used.call);
    }
    let owner = |call: At| (call.file, values::site_of(graph, call).map(|site| site.owner));
    let Some(entered) = entered.filter(|&entered| owner(entered) == owner(used.position)) else { return true };
    match used.rule.covers {
        Covers::All => true,
        Covers::LaterInGroups if is_on_app => true,
        // Middleware that is passed along with a router comes before it.
        Covers::Later | Covers::LaterInGroups => used.position.expr < entered.expr || used.call == entered,
        Covers::Earlier => used.position.expr > entered.expr,
    }
}

/// From the call that declares a route: its arguments, the calls chained to it, and what wraps its handler.
pub fn of_declaration(reading: &Reading, call: At, route: &Route) -> Vec<Step> {
    let graph = reading.graph;
    let mut steps = reading.of_call(Position::Arguments, call);
    steps.extend(syntax::later_calls(graph, call).flat_map(|later| reading.of_call(Position::Chain, later)));
    let name = syntax::name_of(graph, call);
    let rule = reading.routing.calls.iter().find(|rule| rule.names.has(name) && rule.declares_route());
    let Some(handler) = rule.and_then(|rule| rule.handler.argument(graph.facts(call.file), call.expr)) else {
        return steps;
    };
    if rule.is_some_and(|rule| rule.verbs) {
        let chain = std::iter::successors(Some(call.with(handler)), |&inner| syntax::receiver(graph, inner));
        steps.extend(chain.flat_map(|layer| reading.of_call(Position::Chain, layer)));
    } else {
        let is_in_helper = syntax::place_of_call(graph, call) != syntax::place(graph, route.file, route.line);
        steps.extend(of_wrappers(reading, &handlers::wrappers(graph, call.with(handler), is_in_helper)));
    }
    steps
}

pub fn of_wrappers(reading: &Reading, wrappers: &[At]) -> Vec<Step> {
    let read = |&wrapper: &At| {
        let source = Source::new(&WRAPPER, syntax::place_of_call(reading.graph, wrapper));
        reading.named(source, wrapper, Keep::Checks)
    };
    wrappers.iter().flat_map(read).collect()
}
