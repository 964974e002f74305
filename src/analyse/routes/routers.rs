//! One framework's routers, and which of them an expression stands for.

use super::UNKNOWN;
use super::handlers::Given;
use super::rules::{Does, Framework, Rule, Words};
use super::values::{self, At, Value};
use crate::base::paths;
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Expr, ExprId, Name, ScopeId};
use globset::{Glob, GlobSet};
use rustc_hash::{FxHashMap, FxHashSet};

/// A router is followed through this many chained calls.
const MAX_CHAIN: usize = 2000;

/// Something that routes may be declared on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// What this expression makes or names.
    Made(At),
    Param(FileId, ScopeId, u32),
    Symbol(SymbolId),
    File(FileId),
    /// The application, where nothing names it.
    Top,
}

#[derive(Clone, Default)]
pub struct Router {
    pub prefix: String,
    pub links: Vec<Link>,
    /// Where it belongs if nothing mounts it.
    pub fallback: Option<Key>,
    /// It is known to come from the framework.
    pub is_real: bool,
    /// It serves requests without being mounted.
    pub is_app: bool,
    /// It stands for one path, so its routes give none.
    pub is_endpoint: bool,
    /// It is a parameter, and among those to link.
    is_queued: bool,
}

#[derive(Clone)]
pub struct Link {
    pub parent: Key,
    pub prefix: String,
    /// The prefix stands in place of the router's own.
    pub replaces: bool,
    /// The router is the parent, or is made by it, and so is real if the parent is.
    pub derives: bool,
}

impl Link {
    pub fn derived(parent: Key, prefix: String) -> Self {
        Self { parent, prefix, replaces: false, derives: true }
    }
}

/// A route, before the prefixes of its router are known.
pub struct Declared {
    pub router: Key,
    pub method: String,
    pub path: String,
    pub handler: Given,
    pub at: At,
    pub line: u32,
}

pub struct Routers<'g> {
    pub graph: &'g CodeGraph,
    pub framework: &'static Framework,
    users: FxHashSet<FileId>,
    /// The files that hold routes by their place alone.
    pub homes: FxHashSet<FileId>,
    rules: FxHashMap<Name, &'static Rule>,
    pub all: FxHashMap<Key, Router>,
    known: FxHashMap<At, Option<Key>>,
    /// The group whose arguments hold each call of the file being read.
    pub enclosing: FxHashMap<At, At>,
    /// The parameters whose callers are still to be looked at.
    pub unlinked: Vec<(FileId, ScopeId, u32)>,
    depth: usize,
}

impl<'g> Routers<'g> {
    /// `None` if none of the files uses the framework.
    pub fn new(graph: &'g CodeGraph, framework: &'static Framework, files: &[FileId]) -> Option<Self> {
        let globs = GlobSet::new(framework.files.iter().filter_map(|it| Glob::new(it).ok())).ok()?;
        let homes: FxHashSet<FileId> = files.iter().copied().filter(|&it| globs.is_match(&*graph[it].path)).collect();
        let packages = packages_using(graph, framework);
        let uses = |&file: &FileId| {
            homes.contains(&file)
                || packages.iter().any(|folder| paths::is_within(&graph[file].path, folder))
                || graph.facts(file).imports.iter().any(|import| framework.owns(&import.text))
        };
        let users: FxHashSet<FileId> = files.iter().copied().filter(uses).collect();
        let rules = framework.calls.iter().flat_map(|rule| rule.names.iter().map(move |name| (name.into(), rule)));
        let all = FxHashMap::from_iter([(Key::Top, Router { is_real: true, is_app: true, ..Router::default() })]);
        let (rules, (known, enclosing, unlinked)) = (rules.collect(), Default::default());
        (!users.is_empty()).then(|| Self {
            graph,
            framework,
            users,
            homes,
            rules,
            all,
            known,
            enclosing,
            unlinked,
            depth: 0,
        })
    }

    pub fn is_used_in(&self, file: FileId) -> bool {
        self.users.contains(&file)
    }

    pub fn rule_of(&self, At(file, call): At) -> Option<&'static Rule> {
        self.rules.get(&self.graph.facts(file).last_name(call)?).copied()
    }

    pub fn get(&mut self, key: Key) -> &mut Router {
        self.all.entry(key).or_default()
    }

    /// The router that an expression stands for, if it may be one.
    pub fn key_of(&mut self, at: At) -> Option<Key> {
        if self.depth > MAX_CHAIN {
            return None;
        }
        if let Some(&known) = self.known.get(&at) {
            return known;
        }
        self.known.insert(at, None);
        self.depth += 1;
        let key = self.find_key(at);
        self.depth -= 1;
        self.known.insert(at, key);
        key
    }

    fn find_key(&mut self, written: At) -> Option<Key> {
        let graph = self.graph;
        let at = match values::follow(graph, written) {
            Value::Param(file, scope, position) => return Some(self.param(file, scope, position)),
            Value::Symbol(symbol) => {
                let declared = graph.def(symbol).map_or(ExprId::UNKNOWN, |def| def.declared);
                return Some(self.typed(Key::Symbol(symbol), At(graph[symbol].file, declared)));
            }
            Value::Expr(at) => at,
        };
        let facts = graph.facts(at.0);
        match facts[at.1] {
            Expr::Call { .. } | Expr::New { .. } if at == written => self.result_of(at),
            Expr::Call { .. } | Expr::New { .. } => self.key_of(at),
            Expr::Member { of, name, .. } if self.framework.through.has(&name) => self.key_of(At(at.0, of)),
            Expr::Name { .. } | Expr::Member { .. } => Some(Key::Made(at)),
            _ => None,
        }
    }

    fn result_of(&mut self, call: At) -> Option<Key> {
        let (graph, framework, facts) = (self.graph, self.framework, self.graph.facts(call.0));
        let (key, rule) = (Key::Made(call), self.rule_of(call));
        if let Some(maker) = self.maker(call) {
            let prefix = self.prefix_in(call, &framework.prefix).unwrap_or_default();
            let (is_app, is_endpoint) = (framework.apps.has(maker), framework.resources.has(maker));
            let router = self.get(key);
            *router = Router { prefix, is_real: true, is_app, is_endpoint, ..std::mem::take(router) };
            return Some(key);
        }
        if let Some(function) = values::called(graph, call) {
            let file = graph[function].file;
            let returned = &graph.facts(file).callable(graph[function].def?)?.returned;
            return returned.iter().rev().take(4).find_map(|&it| self.key_of(At(file, it)));
        }
        match rule {
            Some(rule) if matches!(rule.does, Does::Group | Does::Endpoint | Does::Resource) => {
                let parent = self.router_of_call(call, rule)?;
                let prefix = match (rule.does, &rule.fixed) {
                    (Does::Resource, fixed) => {
                        super::calls::for_resource(fixed.as_deref().unwrap_or(""), &self.prefix_in(call, &rule.path)?)
                    }
                    (_, Some(fixed)) => fixed.clone(),
                    _ => self.prefix_in(call, &rule.path).unwrap_or_default(),
                };
                self.get(key).links.push(Link::derived(parent, prefix));
                self.get(key).is_endpoint = rule.does == Does::Endpoint;
                Some(key)
            }
            // `app.get("cache")` reads a setting.
            Some(rule)
                if rule.does == Does::Route
                    && matches!(facts.arguments(call.1), &[it] if facts.literal(it).is_some()) =>
            {
                None
            }
            None if !framework.through.has("*") && !framework.through.has(&facts.last_name(call.1)?) => None,
            _ => self.receiver_of(call),
        }
    }

    /// The name of the framework's function or type with which a call makes a router.
    fn maker(&self, call: At) -> Option<&'static str> {
        let (graph, framework) = (self.graph, self.framework);
        let is_maker =
            |name: &&str| [&framework.apps, &framework.routers, &framework.resources].iter().any(|it| it.has(name));
        if let Some(symbol) = values::called(graph, call) {
            let class = Some(graph.owner(symbol).unwrap_or(symbol)).filter(|&it| self.is_used_in(graph[it].file))?;
            let (facts, bases) = (graph.facts(graph[class].file), graph.def(class)?.supertypes);
            let is_made = class == symbol || graph[symbol].kind == crate::index::facts::SymbolKind::Constructor;
            return facts
                .items(bases)
                .iter()
                .filter_map(|&it| Some(facts.last_name(it)?.as_str()))
                .find(is_maker)
                .filter(|_| is_made);
        }
        let path = values::library_path(graph, call).filter(|path| framework.owns(path))?.as_str();
        path.rsplit('.').find(|part| !matches!(*part, "new" | "default" | "(new)")).filter(is_maker)
    }

    fn param(&mut self, file: FileId, scope: ScopeId, position: u32) -> Key {
        let (key, facts) = (Key::Param(file, scope, position), self.graph.facts(file));
        if !std::mem::replace(&mut self.get(key).is_queued, true) {
            self.unlinked.push((file, scope, position));
        }
        let callable = facts[scope].callable.as_deref();
        let declared = callable.and_then(|it| it.params.get(position as usize)?.declared.known());
        // `const plugin: FastifyPluginAsync = (app) => ...`
        let expected = callable.filter(|_| position == 0).map(|it| facts[it.expected]);
        let whole = expected.and_then(|it| if let Expr::Cast { to, .. } = it { Some(to) } else { None });
        self.typed(key, At(file, declared.or(whole).unwrap_or_default()))
    }

    fn typed(&mut self, key: Key, At(file, declared): At) -> Key {
        let is_foreign = self.graph.symbol_at(file, declared).is_none() && self.is_used_in(file);
        if let Some(name) = self.graph.facts(file).last_name(declared).filter(|_| is_foreign) {
            self.vouch(key, &name);
        }
        key
    }

    /// Notes that a router has this type of the framework.
    fn vouch(&mut self, key: Key, type_name: &str) {
        let (is_app, is_router) = (self.framework.apps.has(type_name), self.framework.routers.has(type_name));
        let router = self.get(key);
        (router.is_real, router.is_app) = (router.is_real || is_app || is_router, router.is_app || is_app);
    }

    fn receiver_of(&mut self, call: At) -> Option<Key> {
        let facts = self.graph.facts(call.0);
        let receiver = values::receiver(facts, call.1)?;
        let is_facade = values::callee(facts, receiver).is_none()
            && facts.last_name(receiver).is_some_and(|name| self.framework.facade.has(&name));
        if is_facade && self.is_used_in(call.0) { self.surroundings(call) } else { self.key_of(At(call.0, receiver)) }
    }

    /// The router on which a rule's call acts.
    pub fn router_of_call(&mut self, call: At, rule: &Rule) -> Option<Key> {
        let facts = self.graph.facts(call.0);
        let path = values::library_path(self.graph, call).filter(|path| self.framework.owns(path));
        let owner = path.and_then(|path| path.as_str().rsplit('.').nth(1));
        let is_method = owner.is_some_and(|it| it.starts_with(char::is_uppercase) || it.ends_with(')'));
        let is_bare = values::receiver(facts, call.1).is_none_or(|it| facts.is_receiver(it));
        if rule.free && (path.is_some() && !is_method || is_bare && self.homes.contains(&call.0)) {
            return self.surroundings(call);
        }
        let key = self.receiver_of(call)?;
        if !matches!(key, Key::Made(At(file, expr)) if values::callee(self.graph.facts(file), expr).is_some()) {
            self.vouch(key, owner.unwrap_or_default());
        }
        Some(key)
    }

    /// The group around a call that names no router, else its file.
    fn surroundings(&mut self, call: At) -> Option<Key> {
        match self.enclosing.get(&call) {
            Some(&group) => self.key_of(group),
            None => Some(self.file(call.0)),
        }
    }

    pub fn file(&mut self, file: FileId) -> Key {
        let (framework, path) = (self.framework, self.graph[file].path);
        let prefix = framework.file_prefixes.iter().find(|(end, _)| path.ends_with(end.as_str()));
        let router = self.get(Key::File(file));
        router.is_real = true;
        router.is_app |= framework.root.is_none();
        router.prefix = prefix.map(|it| it.1.clone()).unwrap_or_default();
        Key::File(file)
    }

    /// The prefix in a slot of a call. One that is passed by name counts even if its value is not known.
    pub fn prefix_in(&self, call: At, slot: &Words) -> Option<String> {
        let facts = self.graph.facts(call.0);
        let argument = slot.argument(facts, call.1)?;
        let is_code = matches!(facts[argument], Expr::Function(_) | Expr::Table { .. });
        values::text(self.graph, At(call.0, argument)).or_else(|| (!is_code).then(|| UNKNOWN.into()))
    }
}

/// The folders of the manifests that name the framework.
pub fn packages_using<'g>(graph: &'g CodeGraph, framework: &Framework) -> Vec<&'g str> {
    let Some(sign) = &framework.manifest else { return Vec::new() };
    let manifests =
        graph.inventory.manifests.iter().filter(|(path, _)| !paths::stem(path).eq_ignore_ascii_case("readme"));
    manifests.filter(|(_, text)| text.contains(sign)).map(|(path, _)| paths::folder(path.as_str())).collect()
}
