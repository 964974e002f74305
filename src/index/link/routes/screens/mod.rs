//! The screens that a front end's router declares in a tree of objects, elements or calls.

mod components;
mod nodes;
mod rules;

pub use components::{exported, of_file};
pub use rules::Screens;

use super::guards::{Guards, Subject};
use super::route::Declaration;
use super::routers::is_imported;
use super::rules::Routing;
use super::syntax;
use super::url::{join, without_layouts};
use crate::base::order::Order;
use crate::graph::system::{Guard, Handler, Route};
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, special};
use crate::index::link::Context;
use crate::index::link::values::{self, At, MAX_STEPS, UNKNOWN, Value};
use nodes::Node;
use rustc_hash::{FxHashMap, FxHashSet};

/// A tree whose lists are shared by many entries is walked no further than this.
const MAX_ENTRIES: usize = 200_000;

/// What the entries above one pass on to it.
#[derive(Clone, Default)]
struct Above {
    path: String,
    guards: Vec<Guard>,
    entries: Vec<At>,
    is_mounted: bool,
}

struct Screen {
    route: Route,
    is_layout: bool,
    /// The entries that lead to it, and last its own.
    entries: Vec<At>,
}

struct Walk<'w, 'c, 'g> {
    graph: &'g CodeGraph,
    framework: &'static str,
    routing: &'static Routing,
    rules: &'static Screens,
    guards: &'w Guards<'c, 'g>,
    /// Every call that the rules name.
    calls: Vec<Node<'g>>,
    by_id: FxHashMap<String, Node<'g>>,
    /// The entries that were reached from another.
    nested: FxHashSet<At>,
    /// Each entry, with a path at which one below it is shown or redirects.
    covered: FxHashSet<(At, String)>,
    redirected: FxHashSet<String>,
    budget: usize,
    screens: Vec<Screen>,
}

pub fn find<'g>(
    context: &Context<'g>,
    framework: &'static str,
    routing: &'static Routing,
    files: &[FileId],
    guards: &mut Guards<'_, 'g>,
) -> Vec<Route> {
    let Some(rules) = &routing.screens else { return Vec::new() };
    let graph = context.graph;
    let mut walk = Walk {
        graph,
        framework,
        routing,
        rules,
        guards,
        calls: Vec::new(),
        by_id: FxHashMap::default(),
        nested: FxHashSet::default(),
        covered: FxHashSet::default(),
        redirected: FxHashSet::default(),
        budget: MAX_ENTRIES,
        screens: Vec::new(),
    };
    let named = rules.calls.iter().flat_map(|shape| shape.names.iter()).flat_map(|name| context.lookup.calls(name));
    let own = named.filter(|call| files.binary_search(&call.file).is_ok());
    walk.calls = own.filter_map(|call| walk.call(call.at())).collect();
    walk.calls.order_by(|node| (node.at.file, node.at.expr));
    walk.calls.dedup_by_key(|node| node.at);
    walk.by_id =
        walk.calls.iter().filter(|node| node.shape.curried).filter_map(|&node| Some((node.id()?, node))).collect();

    // Any entry may be a root; what was walked from one that turns out to be nested is dropped.
    for root in walk.calls.clone() {
        let above = walk.above(root, MAX_STEPS);
        walk.visit(root, &above);
    }
    for root in walk.listed_in_variables(files) {
        if !walk.nested.contains(&root.at) {
            walk.visit(root, &Above::default());
        }
    }
    let mut routes = walk.into_routes();
    for route in &mut routes {
        let mut global = guards.of(None, &Subject::new(route));
        global.append(&mut route.guards);
        global.dedup_by(|one, other| one.name == other.name);
        route.guards = global;
    }
    routes
}

impl<'g> Walk<'_, '_, 'g> {
    fn call(&self, at: At) -> Option<Node<'g>> {
        let graph = self.graph;
        let facts = graph.facts(at.file);
        let name = syntax::name_of(graph, at);
        let shape = self.rules.calls.iter().find(|shape| shape.names.has(name))?;
        let callee = values::callee(facts, at.expr)?;
        let is_curried = values::callee(facts, callee).is_some();
        let first = if is_curried { at.with(callee) } else { at };
        let is_frameworks = values::library_path(graph, first).is_some_and(|path| self.routing.owns(&path));
        (is_frameworks && is_curried == shape.curried).then_some(Node { graph, at, shape })
    }

    /// An element of the project's own, such as `<PrivateRoute path="/account" />`, among the framework's.
    fn wrapper(&self, at: At) -> Option<Node<'g>> {
        let shape = self.rules.calls.iter().find(|shape| shape.wrapped)?;
        Some(Node { graph: self.graph, at, shape }).filter(|node| node.part(&shape.path).is_some())
    }

    /// The entries in a list, also in one that is loaded late or that a function gives.
    fn entries(&self, list: At, depth: usize) -> Vec<Node<'g>> {
        let graph = self.graph;
        let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
        let mut entries = Vec::new();
        for item in syntax::listed(graph, list) {
            let found = values::follow_expr(graph, item);
            let facts = graph.facts(found.file);
            if let Some(call) = self.call(found) {
                entries.push(call);
            } else if matches!(facts[found.expr], Expr::Table { .. }) {
                entries.push(Node { graph, at: found, shape: &self.rules.objects });
            } else if let Some(wrapper) = self.wrapper(found) {
                entries.push(wrapper);
            } else if let Some(loaded) = components::loaded(graph, item) {
                entries.extend(self.loaded_entries(loaded, depth / 2));
            } else if values::callee(facts, found.expr).is_some() {
                // A function that makes routes, or one that adds something to those that it is given.
                let results = values::called(graph, found).map(|function| syntax::results(graph, function));
                let sources = results.into_iter().flatten().chain(self.passed_routes(found));
                entries.extend(sources.flat_map(|source| self.entries(source, depth / 2)));
            }
        }
        entries
    }

    /// The arguments of a call, where an element stands for its children.
    fn passed_routes(&self, call: At) -> Vec<At> {
        let graph = self.graph;
        let open = |argument: At| match graph.facts(argument.file)[argument.expr] {
            Expr::Table { .. } => syntax::field(graph, argument, "children"),
            _ => Some(argument),
        };
        syntax::arguments(graph, call).into_iter().filter_map(open).collect()
    }

    /// A list that a module exports, or the routes of a module's class: in its file, else in those that it imports.
    fn loaded_entries(&self, loaded: components::Loaded, depth: usize) -> Vec<Node<'g>> {
        let graph = self.graph;
        let value = match loaded.value(graph) {
            Some(Value::Expr(at)) => Some(values::follow(graph, at)),
            other => other,
        };
        let file = match value {
            Some(Value::Expr(list)) => return self.entries(list, depth),
            Some(Value::Symbol(class)) => graph[class].file,
            _ => loaded.file,
        };
        let own = self.calls_in(file);
        if !own.is_empty() {
            return own.to_vec();
        }
        let imports =
            graph.edges_from(graph[file].symbol).iter().filter(|edge| edge.kind.is_import() && !edge.deferred);
        imports.flat_map(|edge| self.calls_in(graph[edge.to].file)).copied().collect()
    }

    fn calls_in(&self, file: FileId) -> &[Node<'g>] {
        let rest = &self.calls[self.calls.partition_point(|node| node.file() < file)..];
        &rest[..rest.partition_point(|node| node.file() == file)]
    }

    /// The entries in the variables that hold routes by their type or their file, for routes that are added late.
    fn listed_in_variables(&self, files: &[FileId]) -> Vec<Node<'g>> {
        let graph = self.graph;
        let mut lists = Vec::new();
        for &file in files {
            let facts = graph.facts(file);
            let is_home = self.rules.files.as_ref().is_some_and(|homes| homes.fit(&graph[file].path));
            if !is_home && !is_imported(graph, self.routing, file) {
                continue;
            }
            let is_typed = |declared| {
                let item = if let Expr::Generic { args, .. } = facts[declared] {
                    facts.items(args).first().copied()
                } else {
                    None
                };
                facts.last_name(item.unwrap_or(declared)).is_some_and(|name| self.rules.types.has(&name))
            };
            let variables = facts.defs.iter().filter(|def| def.parent.is_none() && (is_home || is_typed(def.declared)));
            lists.extend(variables.filter_map(|def| def.value.known()).map(|value| At::new(file, value)));
            if let Some(Value::Expr(exported)) = values::export(graph, file, special::DEFAULT).filter(|_| is_home) {
                lists.push(exported);
            }
        }
        let mut seen = FxHashSet::default();
        let entries = lists.into_iter().flat_map(|list| self.entries(list, MAX_STEPS));
        entries.filter(|entry| entry.shape.names.is_empty() && seen.insert(entry.at)).collect()
    }

    /// For an entry that names its parent, or whose id continues its parent's.
    fn above(&self, node: Node<'g>, depth: usize) -> Above {
        let Some((parent, depth)) = self.parent(node).zip(depth.checked_sub(1)) else {
            return Above { is_mounted: true, ..Above::default() };
        };
        let outer = self.above(parent, depth);
        let path = parent.paths().and_then(|paths| paths.into_iter().next());
        self.enter(parent, &outer, path.as_deref(), &parent.content())
    }

    fn parent(&self, node: Node<'g>) -> Option<Node<'g>> {
        if node.shape.curried {
            let id = node.id()?;
            let mut shorter = id.rmatch_indices('/').map(|(slash, _)| &id[..slash]);
            return shorter.find_map(|id| self.by_id.get(id).copied());
        }
        let getter = node.part(&node.shape.parent)?;
        let facts = self.graph.facts(getter.file);
        let Expr::Function(scope) = facts[getter.expr] else { return None };
        let parent = *facts[scope].callable.as_ref()?.returned.first()?;
        self.call(values::follow_expr(self.graph, getter.with(parent)))
    }

    fn enter(&self, node: Node, above: &Above, path: Option<&str>, content: &nodes::Content) -> Above {
        let mut inside = above.clone();
        inside.entries.push(node.at);
        inside.guards.extend(node.guards(self.guards, content));
        match path {
            Some(id) if node.shape.curried => inside.path = without_layouts(id),
            Some(path) if path.starts_with('/') && node.shape.parent.is_empty() && !above.path.ends_with('*') => {
                inside.path = path.into();
                inside.is_mounted = true;
            }
            Some(path) => inside.path = join(above.path.trim_end_matches('*'), &join("/", path)),
            None => {}
        }
        inside
    }

    fn visit(&mut self, node: Node<'g>, above: &Above) {
        if self.budget == 0 || above.entries.len() > MAX_STEPS || above.entries.contains(&node.at) {
            return;
        }
        self.budget -= 1;
        let content = node.content();
        let paths: Vec<Option<String>> = node.paths().map_or(vec![None], |paths| paths.into_iter().map(Some).collect());
        let lists = node.parts(&node.shape.children);
        let mut children: Vec<Node> = lists.into_iter().flat_map(|list| self.entries(list, MAX_STEPS)).collect();
        for path in paths {
            let inside = self.enter(node, above, path.as_deref(), &content);
            if path.is_some() && node.part(&node.shape.unless).is_some() {
                self.redirected.insert(shown_path(&inside));
            }
            if path.is_some() && (content.handler.is_some() || children.is_empty()) {
                self.covered.extend(above.entries.iter().map(|&layout| (layout, shown_path(&inside))));
            }
            if let Some(handler) =
                content.handler.as_ref().filter(|_| path.as_deref().is_some_and(|path| is_screen(node, path)))
            {
                self.add(node, handler, &inside);
                if let Some(component) = handler.symbol().filter(|_| inside.path.ends_with('*')) {
                    children.extend(self.calls_of(component));
                }
            }
            for &child in &children {
                self.nested.insert(child.at);
                self.visit(child, &inside);
            }
        }
    }

    /// The outermost entries that a component shows in its own place.
    fn calls_of(&self, component: SymbolId) -> Vec<Node<'g>> {
        let calls = self.calls_in(self.graph[component].file).iter().copied();
        calls.filter(|node| node.owner() == Some(component) && node.shape.path.is_empty()).collect()
    }

    fn add(&mut self, node: Node, handler: &Handler, inside: &Above) {
        if matches!(handler, Handler::Written(name) if self.rules.redirects.has(name)) {
            return;
        }
        let declaration = Declaration {
            framework: self.framework,
            method: "GET".into(),
            path: shown_path(inside),
            handler: handler.clone(),
            file: node.file(),
            line: node.line(),
        };
        let route = Route {
            is_mounted: inside.is_mounted,
            summary: node.title(),
            guards: inside.guards.clone(),
            ..declaration.into_page(self.graph)
        };
        let is_layout = node.part(&node.shape.children).is_some();
        self.screens.push(Screen { route, is_layout, entries: inside.entries.clone() });
    }

    /// Without those that were walked from a nested entry, and the layouts that have a screen at their own path.
    fn into_routes(mut self) -> Vec<Route> {
        self.screens.retain(|screen| !self.nested.contains(&screen.entries[0]));
        self.screens.retain(|screen| !screen.is_layout || !self.redirected.contains(&screen.route.path));
        let is_covered = |screen: &Screen| {
            screen.entries.last().is_some_and(|&own| self.covered.contains(&(own, screen.route.path.clone())))
        };
        std::mem::take(&mut self.screens)
            .into_iter()
            .filter(|screen| !is_covered(screen))
            .map(|screen| screen.route)
            .collect()
    }
}

fn shown_path(inside: &Above) -> String {
    if inside.path.is_empty() { "/".into() } else { inside.path.clone() }
}

/// Not if its path is wholly unknown, or is the id of a layout.
fn is_screen(node: Node, path: &str) -> bool {
    let last = path.rsplit('/').next().unwrap_or(path);
    path != UNKNOWN && !(node.shape.curried && last.starts_with(['_', '(']))
}
