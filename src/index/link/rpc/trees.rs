//! Routers that are objects of procedures and of further routers, and clients that spell the same path as members.

use super::rules::TreeRules;
use super::{Kit, Served, guards, is_written};
use crate::graph::Confidence;
use crate::graph::system::{Guard, Request, Route, RouteId};
use crate::index::facts::Expr;
use crate::index::link::values::{self, At};
use crate::index::link::{CallSite, Context};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_NESTING: usize = 8;

struct Walk<'c, 'g> {
    context: &'c Context<'g>,
    kit: Kit,
    rules: &'static TreeRules,
    /// The routers that are part of another.
    nested: FxHashSet<At>,
    /// Those being read, outermost first.
    open: Vec<At>,
}

pub fn routes(context: &Context, kit: Kit) -> Vec<Route> {
    let Some(rules) = &kit.rules.tree else { return Vec::new() };
    let calls = rules.routers.iter().chain(rules.merges.iter()).flat_map(|name| context.lookup.calls(name));
    let routers = calls.filter(|call| context.applies(kit.framework, call.file)).map(CallSite::at);
    let mut walk = Walk { context, kit, rules, nested: FxHashSet::default(), open: Vec::new() };
    let all: Vec<(At, Vec<Route>)> = routers.map(|router| (router, walk.read(router, ""))).collect();
    all.into_iter().filter(|(router, _)| !walk.nested.contains(router)).flat_map(|(_, routes)| routes).collect()
}

impl Walk<'_, '_> {
    fn read(&mut self, written: At, path: &str) -> Vec<Route> {
        let node = values::follow_expr(self.context.graph, written);
        if self.open.len() > 2 * MAX_NESTING || self.open.contains(&node) {
            return Vec::new();
        }
        if !self.open.is_empty() {
            self.nested.insert(node);
        }
        self.open.push(node);
        let routes = self.below(node, path);
        self.open.pop();
        routes
    }

    fn below(&mut self, node: At, path: &str) -> Vec<Route> {
        let facts = self.context.graph.facts(node.file);
        let mut routes = Vec::new();
        match (facts[node.expr], facts.last_name(node.expr)) {
            (Expr::Table { entries, members }, _) => {
                for &entry in facts.items(entries) {
                    let Expr::Pair { key, value } = facts[entry] else { continue };
                    let Some(key) = facts.literal(key) else { continue };
                    let path = if path.is_empty() { key.into() } else { format!("{path}.{key}") };
                    routes.extend(self.read(node.with(value), &path));
                }
                for spread in facts.globs.iter().filter(|glob| Some(glob.scope) == members) {
                    routes.extend(self.read(node.with(spread.from), path));
                }
            }
            (Expr::Call { .. }, Some(name)) if self.rules.routers.has(&name) || self.rules.merges.has(&name) => {
                for &argument in facts.arguments(node.expr) {
                    routes.extend(self.read(node.with(argument), path));
                }
            }
            (Expr::Call { .. }, Some(name)) if self.rules.procedures.has(&name) && !path.is_empty() => {
                routes.extend(self.procedure(node, &name, path));
            }
            _ => {}
        }
        routes
    }

    /// `protectedProcedure.use(limit).input(..).query(handler)`
    fn procedure(&self, end: At, kind: &str, path: &str) -> Option<Route> {
        let graph = self.context.graph;
        let facts = graph.facts(end.file);
        let &(site, outcome) = values::calls_between(graph, end.file, end.expr, end.expr).first()?;
        let served = Served::by_argument(self.context, CallSite { file: end.file, site: facts[site], outcome })?;
        let place = served.at.place(graph);
        let mut guards: Vec<Guard> = Vec::new();
        for link in std::iter::successors(values::receiver(facts, end.expr), |&link| values::receiver(facts, link)) {
            let name = facts.last_name(link).unwrap_or_default();
            let given = match values::receiver(facts, link) {
                None => Some(link).filter(|_| !self.rules.unguarded.has(&name)),
                Some(_) => facts.arguments(link).first().copied().filter(|_| self.rules.middleware.has(&name)),
            };
            guards.extend(given.and_then(|given| guards::named(graph, end.with(given), place)));
        }
        guards.reverse();
        let tag = path.rsplit_once('.').map_or("", |(router, _)| router).into();
        Some(Route { guards, tag, ..self.kit.route(graph, &kind.to_uppercase(), path.into(), served) })
    }
}

/// `api.post.list.useQuery()`, and `api.post.list()` on a server.
pub fn requests(context: &Context, kit: Kit, served: &[(RouteId, &Route)]) -> Vec<Request> {
    let Some(rules) = &kit.rules.tree else { return Vec::new() };
    let graph = context.graph;
    let mut by_path: FxHashMap<&str, Vec<RouteId>> = FxHashMap::default();
    for &(id, route) in served {
        by_path.entry(&route.path).or_default().push(id);
    }
    let own_names: FxHashSet<&str> = by_path.keys().filter_map(|path| path.rsplit('.').next()).collect();
    let mut requests = Vec::new();
    for name in rules.uses.iter().chain(own_names.into_iter().filter(|name| !rules.uses.has(name))) {
        for call in context.lookup.calls(name).iter().filter(|call| is_written(graph, call)) {
            let facts = graph.facts(call.file);
            let is_use = rules.uses.has(name);
            let member =
                if is_use { values::receiver(facts, call.site.expr) } else { values::callee(facts, call.site.expr) };
            let Some(dotted) = member.and_then(|member| facts.dotted(member)) else { continue };
            let mut splits = dotted.match_indices('.').map(|(dot, _)| (&dotted[..dot], &dotted[dot + 1..]));
            let Some((client, path)) = splits.find(|(_, path)| by_path.contains_key(path)) else { continue };
            let is_client = rules.clients.name(client.rsplit('.').next().unwrap_or(client));
            let is_own_function = !is_use && call.outcome.sure_target().is_some();
            if (is_client || is_use && path.contains('.')) && !is_own_function {
                let confidence = if by_path[path].len() == 1 { Confidence::Inferred } else { Confidence::Guess };
                let by = context.tie(call.file, &call.site, confidence);
                requests.extend(by_path[path].iter().map(|&route| Request { by, route }));
            }
        }
    }
    requests
}
