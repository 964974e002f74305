//! Turns the expressions that a rule points at into guards, and leaves out what guards nothing.

use super::body::Body;
use super::rules::{GuardRule, Keep, Position};
use super::spelling::{bare, spelled};
use super::words;
use crate::base::order::Order;
use crate::graph::system::{Guard, Place};
use crate::graph::{FileId, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Expr, ExprId};
use crate::index::link::routes::handlers::function_scope;
use crate::index::link::routes::reader::module_named;
use crate::index::link::routes::rules::{Does, Routing};
use crate::index::link::routes::syntax;
use crate::index::link::values::{self, At, MAX_STEPS, Value};
use crate::index::link::{Context, classes, slots};
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};

/// A guard that has no name.
const INLINE: &str = "(inline)";

/// A guard, or the removal of one.
#[derive(Clone)]
pub struct Step {
    pub guard: Guard,
    /// Its name without arguments, by which another step removes it.
    pub key: String,
    pub rule: &'static GuardRule,
}

/// Where and by which rule something is read.
#[derive(Clone, Copy)]
pub struct Source {
    pub rule: &'static GuardRule,
    pub place: Place,
    /// The class among whose methods a text names one.
    pub class: Option<SymbolId>,
}

impl Source {
    pub fn new(rule: &'static GuardRule, place: Place) -> Self {
        Self { rule, place, class: None }
    }

    pub fn step(self, name: String, symbol: Option<SymbolId>) -> Step {
        let key = name.split('(').next().and_then(|name| name.rsplit('.').next()).unwrap_or_default().into();
        Step { guard: Guard { name, at: self.place, symbol }, key, rule: self.rule }
    }
}

pub struct Reading<'c, 'g> {
    pub context: &'c Context<'g>,
    pub graph: &'g CodeGraph,
    pub routing: &'static Routing,
    pub files: &'c [FileId],
    /// What each short name for middleware stands for.
    aliases: OnceCell<FxHashMap<String, Vec<At>>>,
    refusing: RefCell<FxHashMap<SymbolId, bool>>,
}

impl<'c, 'g> Reading<'c, 'g> {
    pub fn new(context: &'c Context<'g>, routing: &'static Routing, files: &'c [FileId]) -> Self {
        Self { context, graph: context.graph, routing, files, aliases: OnceCell::new(), refusing: RefCell::default() }
    }

    pub fn rules(&self, position: Position) -> impl Iterator<Item = &'static GuardRule> + use<> {
        self.routing.guards.iter().filter(move |rule| rule.position == position)
    }

    /// The guards that the rules for a position find in a call.
    pub fn of_call(&self, position: Position, call: At) -> Vec<Step> {
        let name = syntax::name_of(self.graph, call);
        let rules = self.rules(position).filter(|rule| rule.names.has(name) || rule.names.is_empty());
        rules.flat_map(|rule| self.in_slot(Source::new(rule, syntax::place_of_call(self.graph, call)), call)).collect()
    }

    /// The guards in the slot of a call or decorator.
    pub fn in_slot(&self, source: Source, call: At) -> Vec<Step> {
        if source.rule.slot.has("self") {
            let mut steps = self.named(source, call, source.rule.keep);
            // What a method of the framework is called on says nothing.
            for step in steps.iter_mut().filter(|_| !source.rule.names.is_empty()) {
                step.guard.name.drain(..step.guard.name.find(&step.key).unwrap_or(0));
            }
            return steps;
        }
        self.given(source.rule, call).into_iter().flat_map(|given| self.read(source, given)).collect()
    }

    fn given(&self, rule: &GuardRule, call: At) -> Vec<At> {
        let facts = self.graph.facts(call.file);
        let positional = syntax::arguments(self.graph, call);
        if rule.slot.is_empty() {
            return positional;
        }
        let mut given = Vec::new();
        for place in rule.slot.iter() {
            match (place, place.parse::<usize>()) {
                (_, Ok(position)) => given.extend(positional.get(position)),
                ("others", _) => given.extend(self.other_arguments(call, &positional)),
                _ => given.extend(slots::named(facts, call.expr, place).map(|value| call.with(value))),
            }
        }
        given
    }

    /// The arguments of a route or group that are neither its path, its methods nor its handler.
    fn other_arguments(&self, call: At, positional: &[At]) -> Vec<At> {
        let graph = self.graph;
        let facts = graph.facts(call.file);
        let name = syntax::name_of(graph, call);
        let Some(rule) = self.routing.calls.iter().find(|rule| rule.names.has(name)) else { return Vec::new() };
        let handler = rule.handler.argument(facts, call.expr).filter(|_| rule.declares_route());
        let methods = rule.methods.argument(facts, call.expr);
        let is_path = |&first: &ExprId| function_scope(graph, call.with(first)).is_none() && !self.is_on_endpoint(call);
        let path = rule.path.argument(facts, call.expr).filter(is_path);
        let mut others = Vec::new();
        for &argument in positional.iter().filter(|argument| ![methods, path].contains(&Some(argument.expr))) {
            let mut items = syntax::listed(graph, argument);
            if Some(argument.expr) == handler {
                items.pop();
            }
            others.extend(items.into_iter().filter(|&item| is_code(graph, item)));
        }
        others
    }

    /// Whether the path was given earlier, as in `route("/cart").get(signedIn, show)`.
    fn is_on_endpoint(&self, call: At) -> bool {
        let graph = self.graph;
        let earlier = |&at: &At| syntax::receiver(graph, at).map(|receiver| values::follow_expr(graph, receiver));
        let chain = std::iter::successors(earlier(&call), earlier).take(MAX_STEPS);
        let mut names = chain
            .filter(|at| values::callee(graph.facts(at.file), at.expr).is_some())
            .map(|at| syntax::name_of(graph, at));
        names.any(|name| self.routing.calls.iter().any(|rule| rule.does == Does::Endpoint && rule.names.has(name)))
    }

    /// One guard, or a list of them.
    pub fn read(&self, source: Source, given: At) -> Vec<Step> {
        syntax::listed(self.graph, given).into_iter().flat_map(|item| self.item(source, item)).collect()
    }

    fn item(&self, source: Source, item: At) -> Vec<Step> {
        let graph = self.graph;
        let item = self.without_adapter(item);
        if let Some(text) = values::text(graph, item) {
            return self.by_text(source, &text);
        }
        match graph.facts(item.file)[item.expr] {
            Expr::Function(scope) => match graph.facts(item.file)[scope].def {
                Some(def) => Vec::from_iter(self.of_symbol(source, graph.symbol_of(item.file, def))),
                None => self.of_closure(source, item),
            },
            _ => self.named(source, item, source.rule.keep),
        }
    }

    fn without_adapter(&self, item: At) -> At {
        let facts = self.graph.facts(item.file);
        let is_adapter =
            values::callee(facts, item.expr).is_some() && words::is_adapter(syntax::name_of(self.graph, item));
        let inner = is_adapter.then(|| syntax::arguments(self.graph, item).pop()).flatten();
        let bound = syntax::receiver(self.graph, item).filter(|_| syntax::name_of(self.graph, item) == "bind");
        inner.or(bound).unwrap_or(item)
    }

    fn of_closure(&self, source: Source, closure: At) -> Vec<Step> {
        let body = Body::of_closure(self.graph, closure);
        let checks = body.checks();
        if checks.is_empty() && !source.rule.skips && (body.refuses() || body.asks_who()) {
            return vec![source.step(INLINE.into(), None)];
        }
        checks.into_iter().map(|check| Source { place: check.at, ..source }.step(check.name, check.symbol)).collect()
    }

    pub fn of_symbol(&self, source: Source, symbol: SymbolId) -> Option<Step> {
        self.of_name(source, self.graph.name(symbol), symbol)
    }

    pub fn of_name(&self, source: Source, name: &str, symbol: SymbolId) -> Option<Step> {
        self.keeps(source.rule.keep, name, Some(symbol), false).then(|| source.step(name.into(), Some(symbol)))
    }

    /// A name, or a call that makes or is a guard.
    pub fn named(&self, source: Source, at: At, keep: Keep) -> Vec<Step> {
        let graph = self.graph;
        let facts = graph.facts(at.file);
        let is_combination = matches!(facts[at.expr], Expr::Binary { .. });
        let name = bare(facts, at.expr);
        if name == values::UNKNOWN && !is_combination || source.rule.ignores(syntax::name_of(graph, at)) {
            return Vec::new();
        }
        let symbol = self.symbol_of(at);
        // A variable may hold what a library made.
        let origin = values::follow_expr(graph, at);
        let maker = values::library_path(graph, origin).filter(|_| values::called(graph, origin).is_none());
        let is_foreign =
            maker.is_some() && (symbol.is_none() || origin != at) || symbol.is_none() && !self.is_local(at);
        let words = format!("{name} {}", bare(graph.facts(origin.file), origin.expr));
        let maker_symbol = values::called(graph, origin).or(symbol);
        if !self.keeps(keep, &words, maker_symbol, is_foreign) {
            return Vec::new();
        }
        vec![source.step(spelled(facts, at.expr), symbol)]
    }

    fn symbol_of(&self, at: At) -> Option<SymbolId> {
        let graph = self.graph;
        let facts = graph.facts(at.file);
        let named = values::callee(facts, at.expr).unwrap_or(at.expr);
        let followed = || match values::follow(graph, at.with(named)) {
            Value::Symbol(symbol) => Some(symbol),
            _ => None,
        };
        let found = values::called(graph, at).or_else(|| values::class(graph, at)).or_else(followed);
        let symbol = found.or_else(|| graph.symbol_at(at.file, named))?;
        let made = graph.owner(symbol).filter(|_| graph[symbol].kind == SymbolKind::Constructor);
        Some(made.unwrap_or(symbol)).filter(|&symbol| graph.is_own(symbol))
    }

    /// Whether a name starts at a variable, a parameter or the receiver, rather than at an import.
    fn is_local(&self, at: At) -> bool {
        let facts = self.graph.facts(at.file);
        let outer = |&expr: &_| match facts[expr] {
            Expr::Member { of, .. } | Expr::Call { callee: of, .. } => Some(of),
            _ => None,
        };
        let root = std::iter::successors(Some(at.expr), outer).take(MAX_STEPS).last().unwrap_or(at.expr);
        facts.is_receiver(root)
            || facts.local_binding(root).is_some_and(|binding| !matches!(binding.bound, Bound::Alias(_)))
    }

    pub fn keeps(&self, keep: Keep, name: &str, symbol: Option<SymbolId>, is_foreign: bool) -> bool {
        let is_router = name.split(' ').next().is_some_and(|name| name.ends_with("outer") || name.ends_with("outes"));
        if keep == Keep::All || words::is_about_access(name) && !is_router {
            return true;
        }
        if is_foreign || words::is_plumbing(name) {
            return false;
        }
        keep == Keep::Most || symbol.is_some_and(|symbol| self.refuses(symbol))
    }

    /// Whether it, or something that it uses directly, turns requests away.
    fn refuses(&self, symbol: SymbolId) -> bool {
        let graph = self.graph;
        *self.refusing.borrow_mut().entry(symbol).or_insert_with(|| {
            let own = graph.with_members(&[symbol]);
            let edges = own.iter().flat_map(|&part| graph.edges_from(part)).filter(|edge| edge.confidence.is_sure());
            let used = edges.map(|edge| edge.to).filter(|&used| graph[used].kind.is_callable());
            own.iter().copied().chain(used).any(|part| Body::of(graph, part).refuses())
        })
    }

    /// A method of the controller, a short name for middleware, or the dotted path of a class.
    fn by_text(&self, source: Source, text: &str) -> Vec<Step> {
        let graph = self.graph;
        let alias = text.split(':').next().unwrap_or(text);
        match self.aliases().get(alias).map(Vec::as_slice) {
            Some(&[one]) if values::text(graph, one).is_none() && !source.rule.ignores(alias) => {
                return vec![source.step(text.into(), self.symbol_of(one))];
            }
            Some(group) => return group.iter().flat_map(|&member| self.group_member(source, member)).collect(),
            None if source.rule.ignores(alias) => return Vec::new(),
            None => {}
        }
        let names_classes = source.rule.position == Position::Setting || source.rule.setting.is_some();
        if !names_classes || alias != text || !text.contains('.') {
            let method = source.class.and_then(|class| classes::member(graph, class, text));
            return vec![source.step(text.into(), method)];
        }
        let name = text.rsplit('.').next().unwrap_or(text);
        let symbol = self.symbol_by_path(text);
        let is_kept = !source.rule.ignores(name) && self.keeps(source.rule.keep, name, symbol, symbol.is_none());
        Vec::from_iter(is_kept.then(|| source.step(name.into(), symbol)))
    }

    /// Most of a group is plumbing.
    fn group_member(&self, source: Source, member: At) -> Vec<Step> {
        match values::text(self.graph, member) {
            Some(text) if words::is_about_access(&text) => vec![source.step(text, None)],
            Some(_) => Vec::new(),
            None => {
                let mut steps = self.named(source, member, Keep::Checks);
                steps.iter_mut().for_each(|step| step.guard.name.clone_from(&step.key));
                steps
            }
        }
    }

    fn symbol_by_path(&self, dotted: &str) -> Option<SymbolId> {
        let graph = self.graph;
        let (module, name) = dotted.rsplit_once('.')?;
        let file = module_named(graph, self.files, *self.files.first()?, module)?;
        graph.symbols_in(file).find(|&symbol| graph[symbol].name == name)
    }

    fn aliases(&self) -> &FxHashMap<String, Vec<At>> {
        self.aliases.get_or_init(|| {
            let mut aliases: FxHashMap<String, Vec<At>> = FxHashMap::default();
            for rule in self.rules(Position::Aliases) {
                for (name, meaning) in self.alias_entries(rule) {
                    aliases.entry(name).or_default().extend(syntax::listed(self.graph, meaning));
                }
            }
            aliases
        })
    }

    /// From the tables that fields hold or calls are given, and from calls that take a name and its meaning.
    fn alias_entries(&self, rule: &GuardRule) -> Vec<(String, At)> {
        let graph = self.graph;
        let mut tables: Vec<At> =
            self.variables(rule).into_iter().filter_map(|field| syntax::value_of(graph, field)).collect();
        let mut entries = Vec::new();
        for call in self.calls(rule) {
            match syntax::arguments(graph, call)[..] {
                [table] => tables.push(table),
                [name, meaning] => entries.extend(values::text(graph, name).map(|name| (name, meaning))),
                _ => {}
            }
        }
        let pairs = tables.into_iter().flat_map(|table| syntax::pairs(graph, table));
        entries.extend(pairs.map(|(name, meaning)| (name.to_owned(), meaning)));
        entries
    }

    /// The files in which a rule looks.
    pub fn files_of(&self, rule: &GuardRule) -> Vec<FileId> {
        self.files.iter().copied().filter(|&file| rule.is_for_file(&self.graph[file].path)).collect()
    }

    /// The variables and fields that a rule names.
    pub fn variables(&self, rule: &GuardRule) -> Vec<SymbolId> {
        let graph = self.graph;
        let symbols = self.files_of(rule).into_iter().flat_map(|file| graph.symbols_in(file));
        symbols
            .filter(|&symbol| {
                graph[symbol].kind.is_value() && rule.names.has(graph.name(symbol).trim_start_matches('$'))
            })
            .collect()
    }

    /// The calls that a rule names, anywhere in the project's own code, in the order in which they are written.
    pub fn calls(&self, rule: &GuardRule) -> Vec<At> {
        let graph = self.graph;
        let is_on_receiver = |&call: &At| {
            let receiver = syntax::receiver(graph, call).map(|receiver| syntax::name_of(graph, receiver));
            rule.on.is_empty() || receiver.is_some_and(|name| rule.on.has(name.trim_start_matches('$')))
        };
        let found = rule.names.iter().flat_map(|name| self.context.lookup.calls(name));
        let own = found
            .filter(|call| self.files.binary_search(&call.file).is_ok() && rule.is_for_file(&graph[call.file].path));
        let mut calls: Vec<At> = own.map(|call| call.at()).filter(is_on_receiver).collect();
        calls.order_by(|call| (call.file, call.expr));
        calls
    }
}

/// Whether an argument may be middleware, rather than a path or an object of options.
pub fn is_code(graph: &CodeGraph, argument: At) -> bool {
    let found = values::follow_expr(graph, argument);
    let is_data =
        matches!(graph.facts(found.file)[found.expr], Expr::Literal { .. } | Expr::Table { .. } | Expr::Cast { .. });
    !is_data && values::text(graph, argument).is_none()
}
