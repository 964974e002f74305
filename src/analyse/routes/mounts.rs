//! Gives declared routes their full paths, by following their routers up to an application.

use super::Route;
use super::handlers::{Controllers, Given};
use super::routers::{Declared, Key, Link, Routers};
use super::values::{self, At, MAX_STEPS};
use crate::graph::{FileId, SymbolId};
use crate::index::Outcome;
use crate::index::facts::{Name, SiteKind};
use rustc_hash::FxHashMap;

/// A router that is mounted in more places than this is listed for the first ones.
const MAX_PREFIXES: usize = 16;

impl Routers<'_> {
    /// Puts each parameter that is used as a router below the routers that callers pass for it.
    fn link_parameters(&mut self, files: &[FileId]) {
        let (graph, mut next, mut foreign_calls) = (self.graph, 0, None);
        while let Some(&(file, scope, position)) = self.unlinked.get(next) {
            next += 1;
            let (facts, key) = (graph.facts(file), Key::Param(file, scope, position));
            let Some(function) = facts[scope].def.map(|def| values::symbol_of(graph, file, def)) else { continue };
            let mut calls = self.calls_to(function);
            // An extension of a library's type is called like one of the library's own methods.
            if calls.is_empty()
                && position == 0
                && self.get(key).is_real
                && graph.signature(function).contains("(this ")
            {
                let foreign = foreign_calls.get_or_insert_with(|| self.foreign_calls(files));
                calls.extend(foreign.get(&graph[function].name).into_iter().flatten());
            }
            for At(from, call) in calls {
                let (facts, is_extension) = (graph.facts(from), graph.signature(function).contains("(this "));
                let receiver = values::receiver(facts, call).filter(|_| is_extension);
                let passed = receiver.into_iter().chain(facts.arguments(call).iter().copied()).nth(position as usize);
                if let Some(parent) = passed.and_then(|it| self.key_of(At(from, it))) {
                    self.get(key).links.push(Link::derived(parent, String::new()));
                }
            }
        }
    }

    fn calls_to(&self, function: SymbolId) -> Vec<At> {
        let graph = self.graph;
        let edges = graph.edges_to(function).filter(|edge| edge.is_sure_call() && graph.is_own(edge.from));
        let mut callers: Vec<SymbolId> = edges.map(|edge| edge.from).take(4 * MAX_PREFIXES).collect();
        callers.dedup();
        let calls = callers.into_iter().flat_map(|caller| {
            let sites = graph.facts(graph[caller].file).sites_of(graph[caller].def);
            sites.filter(|it| it.1.kind == SiteKind::Call).map(move |(_, site)| At(graph[caller].file, site.expr))
        });
        calls.filter(|&call| values::called(graph, call) == Some(function)).collect()
    }

    /// The calls that seem to leave the project, by name.
    fn foreign_calls(&self, files: &[FileId]) -> FxHashMap<Name, Vec<At>> {
        let mut calls: FxHashMap<Name, Vec<At>> = FxHashMap::default();
        for &file in files.iter().filter(|&&file| self.is_used_in(file)) {
            let facts = self.graph.facts(file);
            for &(site, _) in self.graph.outcomes(file).iter().filter(|it| !matches!(it.1, Outcome::Resolved(..))) {
                let call = facts[site].expr;
                facts.last_name(call).into_iter().for_each(|name| calls.entry(name).or_default().push(At(file, call)));
            }
        }
        calls
    }

    /// Gives each real route once for every place where its router is mounted.
    pub fn complete(mut self, declared: Vec<Declared>, files: &[FileId]) -> Vec<Route> {
        self.link_parameters(files);
        let (graph, mut mounts, mut controllers) = (self.graph, FxHashMap::default(), None);
        let mut routes = Vec::new();
        for Declared { router, method, path, handler, at, line } in declared {
            for (prefix, is_mounted) in self.mounts(router, &mut mounts, 0) {
                let keeps_slash = self.framework.keeps_slash && path == "/";
                let mut path = join(&prefix, &path);
                if path.is_empty() || keeps_slash && !path.ends_with('/') {
                    path.push('/');
                }
                let handler = match &handler {
                    Given::Found(handler) => handler.clone(),
                    Given::Action(class, action) => controllers
                        .get_or_insert_with(|| Controllers::new(graph, files))
                        .find(graph, class, action, &path),
                };
                let (framework, method) = (self.framework.name.as_str(), method.clone());
                routes.push(Route { framework, method, path, is_mounted, handler, file: at.0, line });
            }
        }
        routes
    }

    /// Each full prefix of a router, and whether it leads up to an application. None if the router is not real.
    fn mounts(&self, key: Key, known: &mut FxHashMap<Key, Vec<(String, bool)>>, depth: usize) -> Vec<(String, bool)> {
        let Some(router) = self.all.get(&key).filter(|_| depth <= MAX_STEPS) else { return Vec::new() };
        if let Some(mounts) = known.get(&key) {
            return mounts.clone();
        }
        known.insert(key, Vec::new());
        let fallback = router.fallback.filter(|_| router.links.is_empty()).map(|it| Link::derived(it, String::new()));
        let mut mounts = Vec::new();
        for link in router.links.iter().chain(&fallback).filter(|link| link.derives || router.is_real) {
            let own = if link.replaces { "" } else { &router.prefix };
            let mut outer = self.mounts(link.parent, known, depth + 1);
            if outer.is_empty() && router.is_real && !link.derives {
                outer.push((String::new(), false));
            }
            mounts.extend(outer.into_iter().map(|(prefix, is_app)| (join(&join(&prefix, &link.prefix), own), is_app)));
        }
        if mounts.is_empty() && router.is_real {
            mounts.push((join("", &router.prefix), router.is_app));
        }
        mounts.sort();
        mounts.dedup();
        mounts.truncate(MAX_PREFIXES);
        known.insert(key, mounts.clone());
        mounts
    }
}

/// Joins two parts of a path with one slash. A leading `^` replaces a parameter that ends the prefix.
pub fn join(prefix: &str, path: &str) -> String {
    let head = prefix.trim_end_matches('/');
    if let Some(replacement) = path.strip_prefix('^') {
        return match head.rsplit_once("/:") {
            Some((stem, last)) if !last.contains('/') => join(stem, replacement),
            _ => prefix.into(),
        };
    }
    match path {
        "" => prefix.into(),
        "/" if !head.is_empty() => head.into(),
        _ if head.is_empty() && path.starts_with(['*', '…']) => path.into(),
        _ => format!("{head}/{}", path.trim_start_matches('/')),
    }
}
