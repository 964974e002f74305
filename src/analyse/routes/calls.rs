//! Routes and mounts that are declared by calls, decorators that run included.

use super::handlers::{self, Given};
use super::mounts::join;
use super::routers::{Declared, Key, Link, Routers};
use super::rules::{self, Does, Rule, symbol_text};
use super::values::{self, At, Value};
use super::{Handler, UNKNOWN};
use crate::analyse::conventions::singular;
use crate::graph::FileId;
use crate::index::CodeGraph;
use crate::index::facts::{Context, DefFlags, Expr, ExprId, Site};

pub fn find(routers: &mut Routers, files: &[FileId]) -> Vec<Declared> {
    let mut reader = Reader { graph: routers.graph, routers, files, declared: Vec::new() };
    for &file in files.iter().filter(|_| !reader.routers.framework.calls.is_empty()).collect::<Vec<_>>() {
        reader.file(file);
    }
    reader.declared
}

/// A path of a resource's action, or the prefix of what is nested in it.
pub fn for_resource(pattern: &str, name: &str) -> String {
    let name = symbol_text(name).trim_matches(['^', '/']);
    let one = singular(name.rsplit('/').next().unwrap_or(name)).replace('-', "_");
    pattern.replace("{name}", name).replace("{one}", &one)
}

struct Reader<'r, 'g> {
    graph: &'g CodeGraph,
    routers: &'r mut Routers<'g>,
    files: &'r [FileId],
    declared: Vec<Declared>,
}

/// One call that a rule names.
#[derive(Clone, Copy)]
struct Call<'g> {
    at: At,
    site: &'g Site,
    rule: &'static Rule,
    router: Key,
}

impl<'g> Reader<'_, 'g> {
    fn file(&mut self, file: FileId) {
        let (graph, facts) = (self.graph, self.graph.facts(file));
        let mut sites: Vec<&Site> = graph.outcomes(file).iter().map(|&(site, _)| &facts[site]).collect();
        sites.dedup_by_key(|site| site.expr);
        if self.routers.is_used_in(file) {
            self.read_setup(file, &sites);
        }
        if let Some(root) = self.root_named_in(file) {
            self.routers.get(Key::File(root)).is_app = true;
        }
        for site in sites {
            let at = At(file, site.expr);
            let Some(rule) = self.routers.rule_of(at) else { continue };
            if site.owner.is_some_and(|owner| facts[owner].flags.contains(DefFlags::TEST)) {
                continue;
            }
            if rule.does == Does::PrefixAll && self.routers.is_used_in(file) {
                self.routers.get(Key::Top).prefix = self.routers.prefix_in(at, &rule.path).unwrap_or_default();
            } else if self.may_declare(at, rule)
                && let Some(router) = self.routers.router_of_call(at, rule)
            {
                self.call(Call { at, site, rule, router });
            }
        }
    }

    /// Spares the search for a router where a `get` is plainly something else.
    fn may_declare(&self, at: At, rule: &Rule) -> bool {
        let facts = self.graph.facts(at.0);
        let is_path =
            |it| values::texts(self.graph, At(at.0, it)).first().is_some_and(|it| it.contains('/') || it.is_empty());
        rule.does != Does::Route
            || self.routers.is_used_in(at.0)
            || rule.path.argument(facts, at.1).is_some_and(is_path)
            || values::receiver(facts, at.1).is_some_and(|it| self.routers.rule_of(At(at.0, it)).is_some())
    }

    /// Notes which group each call is written in.
    fn read_setup(&mut self, file: FileId, sites: &[&Site]) {
        let (facts, mut open) = (self.graph.facts(file), Vec::<(ExprId, ExprId)>::new());
        for site in sites.iter().rev() {
            while open.pop_if(|(start, _)| site.expr <= *start).is_some() {}
            if let Some(&(_, group)) = open.last() {
                self.routers.enclosing.insert(At(file, site.expr), At(file, group));
            }
            if self
                .routers
                .rule_of(At(file, site.expr))
                .is_some_and(|it| matches!(it.does, Does::Group | Does::Resource))
            {
                open.extend(values::callee(facts, site.expr).map(|start| (start, site.expr)));
            }
        }
    }

    fn root_named_in(&self, file: FileId) -> Option<FileId> {
        let setting = self.routers.framework.root.as_deref()?;
        let def = self.graph.facts(file).defs.iter().find(|def| def.parent.is_none() && def.name == setting)?;
        self.module_named(file, &values::text(self.graph, At(file, def.value))?)
    }

    /// The file of a dotted module name; the nearest, if there are several.
    fn module_named(&self, from: FileId, dotted: &str) -> Option<FileId> {
        let wanted = dotted.replace('.', "/");
        let is_it = |&file: &FileId| {
            let path = self.graph[file].path.as_str();
            let module = path.rsplit_once('.').map_or(path, |it| it.0).trim_end_matches("/__init__");
            module.strip_suffix(&wanted).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        let nearness =
            |&file: &FileId| crate::base::paths::shared_depth(&self.graph[from].path, &self.graph[file].path);
        self.files.iter().rev().copied().filter(is_it).max_by_key(nearness)
    }

    fn call(&mut self, call: Call) {
        let Call { at, rule, router, .. } = call;
        match rule.does {
            Does::Route => drop(self.route(call)),
            Does::Resource => drop(self.resource(call)),
            Does::Filter => drop(self.filter(call)),
            Does::Mount | Does::Plugin => self.mount(call),
            Does::Prefix => {
                self.routers.get(router).prefix = self.routers.prefix_in(at, &rule.path).unwrap_or_default()
            }
            Does::Group | Does::Endpoint | Does::PrefixAll | Does::Skip => {}
        }
    }

    fn mount(&mut self, Call { at, rule, router, .. }: Call) {
        let (graph, facts) = (self.graph, self.graph.facts(at.0));
        let slot = rule.path.argument(facts, at.1);
        let mut prefixes = slot.map(|it| values::texts(graph, At(at.0, it))).unwrap_or_default();
        // In first place may as well be a middleware, so only text counts there.
        if prefixes.is_empty() && slot.is_some_and(|it| facts.arguments(at.1).first() != Some(&it)) {
            prefixes.push(UNKNOWN.into());
        }
        let replaces = rule.replaces && !prefixes.is_empty();
        prefixes.resize(prefixes.len().max(1), String::new());
        for argument in facts.arguments(at.1).iter().flat_map(|&it| values::items(facts, it)) {
            let argument = At(at.0, if let Expr::Named { value, .. } = facts[argument] { value } else { argument });
            let child = match rule.does {
                Does::Plugin => {
                    handlers::function_scope(graph, argument).map(|(file, scope)| Key::Param(file, scope, 0))
                }
                _ => self.routers.key_of(argument),
            };
            let Some(child) = child.filter(|&child| child != router) else { continue };
            let derives = rule.does == Does::Plugin;
            let links =
                prefixes.iter().map(|prefix| Link { parent: router, prefix: prefix.clone(), replaces, derives });
            self.routers.get(child).links.extend(links);
        }
    }

    fn route(&mut self, mut call: Call) -> Option<()> {
        let Call { at, site, rule, .. } = call;
        let (graph, facts) = (self.graph, self.graph.facts(at.0));
        let mut slots = (rule.path.argument(facts, at.1), rule.handler.argument(facts, at.1));
        // `get "/cart" => "carts#show"`
        if slots.0.is_none()
            && rule.handler.has("named")
            && let Some(Expr::Pair { key, value }) = rules::entries(facts, at.1).next().map(|it| facts[it])
        {
            slots = (Some(key), Some(value));
        }
        let is_endpoint = self.routers.get(call.router).is_endpoint;
        let mut paths = match (slots.0, &rule.fixed) {
            _ if is_endpoint => vec![String::new()],
            (Some(path), _) => values::texts(graph, At(at.0, path)),
            (None, fixed) => Vec::from_iter(fixed.clone()),
        };
        paths.retain(|path| path != UNKNOWN);
        let mut methods = rule.methods_of(facts, at.1, &facts.last_name(at.1)?);
        for path in &mut paths {
            // `"GET /cart"`
            if let Some((method, rest)) = path.split_once(' ').and_then(|(a, b)| Some((rules::method_named(a)?, b))) {
                (methods, *path) = (vec![method.into()], rest.trim().into());
            }
            *path = path.trim_start_matches('^').trim_end_matches('$').into();
        }
        if self.routers.framework.root.is_some() {
            call.router = self.listed(call);
        }
        let argument = slots.1.filter(|&it| is_endpoint || Some(it) != slots.0).map(|it| At(at.0, it));
        if let Some(wrapper) = argument.filter(|it| facts.last_name(it.1).is_some_and(|name| rule.wraps.has(&name)))
            && self.include(call, wrapper, paths.first().map_or(UNKNOWN, String::as_str))
        {
            return None;
        }
        let handled: Vec<(String, Given)> = match argument {
            _ if rule.handler.has("decorated") => {
                let function = site.owner.filter(|_| site.context.contains(Context::DECORATOR))?;
                let handler = Given::Found(Handler::Symbol(values::symbol_of(graph, at.0, function)));
                methods.into_iter().map(|method| (method, handler.clone())).collect()
            }
            Some(chain) if rule.verbs => verbs(graph, chain),
            _ if rule.handler.has("named") => {
                let handler = self.named_action(&mut call, argument, &mut paths)?;
                methods.into_iter().map(|method| (method, handler.clone())).collect()
            }
            _ => {
                let handler = handlers::given(graph, argument?, at)?;
                methods.into_iter().map(|method| (method, handler.clone())).collect()
            }
        };
        for (path, (method, handler)) in paths.iter().flat_map(|path| handled.iter().cloned().map(move |it| (path, it)))
        {
            self.declared.push(Declared {
                router: call.router,
                method,
                path: path.clone(),
                handler,
                at,
                line: site.line,
            });
        }
        Some(())
    }

    /// Where routes are items of lists, each belongs to its file unless its list is mounted.
    fn listed(&mut self, call: Call) -> Key {
        let item = self.routers.get(Key::Made(call.at));
        (item.is_real, item.fallback) = (true, Some(call.router).filter(|_| call.site.owner.is_none()));
        Key::Made(call.at)
    }

    /// Mounts the module, list or router in a call such as `include(...)`. False if it holds none.
    fn include(&mut self, call: Call, At(file, wrapper): At, prefix: &str) -> bool {
        let (graph, mut children) = (self.graph, Vec::new());
        let mut arguments: Vec<ExprId> = rules::positional(graph.facts(file), wrapper).collect();
        if let Some(&[first, ..]) = arguments.first().and_then(|&it| match graph.facts(file)[it] {
            Expr::Tuple(list) => Some(graph.facts(file).items(list)),
            _ => None,
        }) {
            arguments = vec![first];
        }
        for argument in arguments.into_iter().map(|it| At(file, it)) {
            match values::follow(graph, argument) {
                Value::Symbol(module) if graph[module].def.is_none() => children.push(Key::File(graph[module].file)),
                Value::Expr(At(home, list)) if matches!(graph.facts(home)[list], Expr::List(_)) => {
                    children
                        .extend(values::items(graph.facts(home), list).into_iter().map(|it| Key::Made(At(home, it))));
                }
                _ => match values::text(graph, argument) {
                    Some(dotted) => children.extend(self.module_named(file, &dotted).map(Key::File)),
                    None => children.extend(self.routers.key_of(argument).filter(|&it| self.routers.get(it).is_real)),
                },
            }
        }
        let link = Link { parent: call.router, prefix: prefix.into(), replaces: false, derives: false };
        children.iter().for_each(|&child| self.routers.get(child).links.push(link.clone()));
        !children.is_empty()
    }

    /// The handler of a route that may name it by its path alone, as in `get :preview, on: :member`.
    fn named_action(&mut self, call: &mut Call, argument: Option<At>, paths: &mut [String]) -> Option<Given> {
        let (graph, facts, path) = (self.graph, self.graph.facts(call.at.0), paths.first_mut()?);
        if path.starts_with(':') && !path.contains('/') {
            *path = symbol_text(path).into();
        }
        let place = rules::named(facts, call.at.1, "on").find_map(|it| facts.literal(it)).map(symbol_text);
        if let Some(rule) = place.and_then(|it| self.routers.framework.calls.iter().find(|rule| rule.names.has(it))) {
            let link = Link::derived(call.router, rule.fixed.clone().unwrap_or_default());
            call.router = Key::Made(call.at);
            self.routers.get(call.router).links.push(link);
        }
        let action = match argument.map(|it| (it, facts.literal(it.1))) {
            Some((_, Some(action))) if !action.contains('#') => symbol_text(action),
            Some((argument, _)) => return handlers::given(graph, argument, call.at),
            None => path,
        };
        let groups = std::iter::successors(Some(call.at), |it| self.routers.enclosing.get(it).copied());
        let resource =
            groups.filter_map(|it| Some((it, self.routers.rule_of(it)?))).find(|it| it.1.does == Does::Resource);
        let owner =
            resource.and_then(|(at, rule)| handlers::class_name(graph, At(at.0, rule.handler.argument(facts, at.1)?)));
        let (class, action) = match (owner, action.trim_matches('/').rsplit_once('/')) {
            (Some(class), _) => (class, action),
            (None, Some((class, action))) => (class.into(), action),
            (None, None) => return Some(Given::Found(Handler::Written(String::new()))),
        };
        Some(Given::Action(class, action.into()))
    }

    fn resource(&mut self, Call { at, site, rule, router }: Call) -> Option<()> {
        let (graph, facts) = (self.graph, self.graph.facts(at.0));
        let name = values::text(graph, At(at.0, rule.path.argument(facts, at.1)?))?;
        let argument = At(at.0, rule.handler.argument(facts, at.1)?);
        let class = handlers::class_name(graph, argument)?;
        let listed = |key| rules::named(facts, at.1, key).next().map(|it| values::texts(graph, At(at.0, it)));
        let (only, except) = (listed("only"), listed("except"));
        for (action, pattern) in &rule.actions {
            let is_in = |names: &Vec<String>| names.iter().any(|it| symbol_text(it) == action);
            if !only.as_ref().is_none_or(is_in) || except.as_ref().is_some_and(is_in) {
                continue;
            }
            let (methods, pattern) = pattern.split_once(' ')?;
            for method in methods.split(',') {
                let handler = match method {
                    rules::ANY => handlers::given(graph, argument, at)?,
                    _ => Given::Action(class.clone(), action.clone()),
                };
                let path = join("", &for_resource(pattern, &name));
                self.declared.push(Declared { router, method: method.into(), path, handler, at, line: site.line });
            }
        }
        Some(())
    }

    /// `resource(...).only([...])`, perhaps with other calls between.
    fn filter(&mut self, Call { at, .. }: Call) -> Option<()> {
        let (graph, facts) = (self.graph, self.graph.facts(at.0));
        let resource = self.declared.last()?.at;
        std::iter::successors(Some(at.1), |&it| values::receiver(facts, it)).find(|&it| At(at.0, it) == resource)?;
        let names: Vec<String> =
            facts.arguments(at.1).iter().flat_map(|&it| values::texts(graph, At(at.0, it))).collect();
        let keeps = facts.last_name(at.1)? == "only";
        let first = self.declared.iter().rposition(|it| it.at != resource).map_or(0, |it| it + 1);
        let mut actions = self.declared.split_off(first);
        actions.retain(|it| matches!(&it.handler, Given::Action(_, action) if names.contains(action) == keeps));
        self.declared.extend(actions);
        Some(())
    }
}

/// The methods and handlers of a chain such as `get(list).post(create)` or `web::get().to(list)`.
fn verbs(graph: &CodeGraph, chain: At) -> Vec<(String, Given)> {
    let Value::Expr(At(file, last)) = values::follow(graph, chain) else { return Vec::new() };
    let (facts, mut found, mut waiting) = (graph.facts(file), Vec::new(), None);
    for call in std::iter::successors(Some(last), |&it| values::receiver(facts, it)) {
        let Some(name) = facts.last_name(call) else { break };
        let handler = facts.arguments(call).last().and_then(|&it| handlers::given(graph, At(file, it), At(file, call)));
        match rules::method_in(&name).or((name == "any").then_some(rules::ANY)) {
            Some(method) => found.extend(handler.or(waiting.take()).map(|handler| (method.into(), handler))),
            None if name == "to" => waiting = handler,
            None => {}
        }
    }
    found.extend(waiting.map(|handler| (rules::ANY.into(), handler)));
    found
}
