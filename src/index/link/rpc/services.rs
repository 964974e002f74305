//! Joins the services of `.proto` files to the code that serves them. One that nothing serves is someone else's.

use super::rules::ProtoRules;
use super::{Kit, Served, folded, guards};
use crate::base::order::Order;
use crate::graph::system::{Guard, Route, RouteKind};
use crate::graph::{FileId, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::formats::Content;
use crate::index::formats::proto::{Method, Service};
use crate::index::frameworks::Words;
use crate::index::link::values::{self, At};
use crate::index::link::{CallSite, Context, classes, slots};
use rustc_hash::{FxHashMap, FxHashSet};

/// One implementation of a service.
struct Server {
    /// By folded name.
    methods: FxHashMap<String, Served>,
    /// Where it is put to work, or else where it is written.
    file: FileId,
}

struct Finder<'c, 'g> {
    context: &'c Context<'g>,
    kit: Kit,
    rules: &'static ProtoRules,
    service: &'g Service,
    extended: &'c FxHashMap<Name, Vec<SymbolId>>,
}

pub fn routes(context: &Context, kit: Kit) -> Vec<Route> {
    let Some(rules) = &kit.rules.proto else { return Vec::new() };
    let mut by_name: FxHashMap<&str, Vec<&Service>> = FxHashMap::default();
    let services = all(context.graph);
    for service in &services {
        by_name.entry(&service.name).or_default().push(service);
    }
    let extended = &extended(context, kit, |name| by_name.contains_key(name));
    let mut routes = Vec::new();
    for &service in &services {
        routes.extend(Finder { context, kit, rules, service, extended }.routes(&by_name[service.name.as_str()]));
    }
    routes
}

/// The types that take on a service's own trait from outside, as in `impl Shop for Server`, by its name.
fn extended(context: &Context, kit: Kit, is_service: impl Fn(&str) -> bool) -> FxHashMap<Name, Vec<SymbolId>> {
    let mut extended: FxHashMap<Name, Vec<SymbolId>> = FxHashMap::default();
    for file in context.files(kit.framework) {
        let facts = context.graph.facts(file);
        for extension in &facts.extensions {
            let names = facts.items(extension.supertypes).iter().filter_map(|&supertype| facts.last_name(supertype));
            for name in names.filter(|name| is_service(name)) {
                extended.entry(name).or_default().extend(context.types(file).named(extension.target));
            }
        }
    }
    extended
}

/// Each once, though a client often holds a copy of the file.
fn all(graph: &CodeGraph) -> Vec<&Service> {
    let documents = graph.documents.iter().filter(|document| document.path.ends_with(".proto"));
    let mut services: Vec<&Service> = Vec::new();
    for document in documents {
        if let Some(Content::Proto(declared)) = document.content() {
            services.extend(declared);
        }
    }
    services.order_by(|service| std::cmp::Reverse(service.methods.len()));
    let mut seen = FxHashSet::default();
    services.retain(|service| seen.insert((&service.package, &service.name)));
    services
}

/// Whether a file means this package, among those that have a service of one name: `shop.v1` and `shop.v2`.
pub fn means_package(graph: &CodeGraph, file: FileId, package: &str, rivals: &[&str]) -> bool {
    let imports = graph.facts(file).imports.iter().map(|import| import.text.as_str());
    let texts: Vec<String> = imports.chain([graph.path(file)]).map(str::to_lowercase).collect();
    let mentions = |package: &str| {
        let words_in = |text: &String| package.split('.').filter(|word| text.contains(&word.to_lowercase())).count();
        texts.iter().map(words_in).max()
    };
    rivals.len() < 2 || rivals.iter().all(|rival| mentions(rival) <= mentions(package))
}

impl Finder<'_, '_> {
    fn routes(&self, namesakes: &[&Service]) -> Vec<Route> {
        let (graph, service) = (self.context.graph, self.service);
        let packages: Vec<&str> = namesakes.iter().map(|namesake| namesake.package.as_str()).collect();
        let serves = |server: &Server| {
            service.methods.iter().any(|method| server.methods.contains_key(&folded(&method.name)))
                && means_package(graph, server.file, &service.package, &packages)
        };
        let mut servers = self.registered(&self.rules.registers);
        servers.extend(self.added());
        servers.extend(self.decorated());
        servers.retain(serves);
        let families: Vec<&str> = servers.iter().map(|server| graph[server.file].family).collect();
        servers.extend(self.inheriting().filter(|heir| serves(heir) && !families.contains(&graph[heir.file].family)));
        let mut gateways = self.registered(&self.rules.gateways);
        gateways.retain(serves);
        if servers.is_empty() {
            servers = std::mem::take(&mut gateways);
        }

        let mut routes = Vec::new();
        for server in &servers {
            let interceptors = guards::beside(self.context, self.kit, server.file);
            routes.extend(self.calls(server, &interceptors));
            if gateways.is_empty() {
                routes.extend(self.bindings(server, &interceptors));
            }
        }
        // A gateway that is given the server itself calls it past its interceptors.
        routes.extend(gateways.iter().flat_map(|gateway| self.bindings(gateway, &[])));
        routes
    }

    fn calls(&self, server: &Server, interceptors: &[Guard]) -> Vec<Route> {
        let Service { package, name, methods } = self.service;
        let whole_name = if package.is_empty() { name.clone() } else { format!("{package}.{name}") };
        let route = |method: &Method| {
            self.route(server, interceptors, method, "POST", format!("/{whole_name}/{}", method.name))
        };
        methods.iter().filter_map(route).collect()
    }

    fn bindings(&self, server: &Server, interceptors: &[Guard]) -> Vec<Route> {
        let mut routes = Vec::new();
        for method in &self.service.methods {
            for binding in &method.bindings {
                let route = self.route(server, interceptors, method, &binding.verb, binding.path.clone());
                routes.extend(route.map(|route| Route { kind: RouteKind::Http, ..route }));
            }
        }
        routes
    }

    fn route(
        &self,
        server: &Server,
        interceptors: &[Guard],
        method: &Method,
        verb: &str,
        path: String,
    ) -> Option<Route> {
        let served = server.methods.get(&folded(&method.name))?;
        let route = self.kit.route(self.context.graph, verb, path, served.clone());
        let guards = [interceptors, &route.guards].concat();
        Some(Route { summary: method.summary.clone(), tag: self.service.name.clone(), guards, ..route })
    }

    fn names(&self, patterns: &Words) -> Vec<String> {
        patterns.iter().map(|pattern| pattern.replace("{}", &self.service.name)).collect()
    }

    fn own_calls(&self, names: &[String]) -> Vec<CallSite> {
        let calls = names.iter().flat_map(|name| self.context.lookup.calls(name)).copied();
        calls.filter(|call| self.context.applies(self.kit.framework, call.file)).collect()
    }

    /// `RegisterShopServer(server, &shop{})`
    fn registered(&self, patterns: &Words) -> Vec<Server> {
        let of_call = |call: CallSite| {
            let arguments = self.context.graph.facts(call.file).arguments(call.site.expr);
            let servers = arguments.iter().filter_map(|&argument| self.given(call.at().with(argument)));
            servers.max_by_key(|server| {
                self.service.methods.iter().filter(|it| server.methods.contains_key(&folded(&it.name))).count()
            })
        };
        self.own_calls(&self.names(patterns)).into_iter().filter_map(of_call).collect()
    }

    /// `server.addService(proto.Shop.service, { getItem })`
    fn added(&self) -> Vec<Server> {
        let (graph, name) = (self.context.graph, &self.service.name);
        let of_call = |call: CallSite| {
            let facts = graph.facts(call.file);
            let &[service, implementation, ..] = facts.arguments(call.site.expr) else { return None };
            let written = facts.dotted(service)?;
            written.split('.').find(|part| part == name || part.strip_suffix("Service") == Some(name))?;
            self.given(call.at().with(implementation))
        };
        self.own_calls(&self.names(&self.rules.adds)).into_iter().filter_map(of_call).collect()
    }

    /// An object of functions, or an instance of a class.
    fn given(&self, value: At) -> Option<Server> {
        let graph = self.context.graph;
        let functions = Served::in_object(graph, values::follow_expr(graph, value));
        if !functions.is_empty() {
            let methods = functions.into_iter().map(|(key, served)| (folded(key), served)).collect();
            return Some(Server { methods, file: value.file });
        }
        let class = self.context.types(value.file).of_value(value.expr).first()?.symbol()?;
        (!graph[class].kind.is_contract()).then(|| Server { file: value.file, ..self.of_class(class) })
    }

    fn inheriting(&self) -> impl Iterator<Item = Server> {
        let graph = self.context.graph;
        let mut classes: Vec<SymbolId> =
            self.names(&self.rules.bases).iter().flat_map(|name| self.context.lookup.heirs(name)).collect();
        classes.extend(
            Name::from_existing(&self.service.name).and_then(|name| self.extended.get(&name)).into_iter().flatten(),
        );
        classes.retain(|&class| graph.is_own(class));
        classes.sort_unstable();
        classes.dedup();
        classes.into_iter().map(|class| self.of_class(class))
    }

    fn of_class(&self, class: SymbolId) -> Server {
        let graph = self.context.graph;
        let members = classes::with_bases(graph, class).into_iter().rev().flat_map(|base| graph.children(base));
        let written = members.filter(|&member| graph[member].kind.is_callable() && graph.is_own(member));
        let methods = written.map(|method| (folded(graph.name(method)), Served::by(graph, method))).collect();
        Server { methods, file: graph[class].file }
    }

    /// `@GrpcMethod("Shop", "GetItem")`, where either may be left to the names of the class and the method.
    fn decorated(&self) -> Option<Server> {
        let graph = self.context.graph;
        let mut server: Option<Server> = None;
        for mark in self.rules.decorators.iter().flat_map(|name| self.context.lookup.decorators(name)) {
            let mut given = slots::positional(graph.facts(mark.at.file), mark.at.expr);
            let mut next_text = || values::text(graph, mark.at.with(given.next()?));
            let service = next_text().or_else(|| Some(graph.name(graph.owner(mark.symbol)?).into()));
            if service.as_ref() == Some(&self.service.name) && graph.is_own(mark.symbol) {
                let name = next_text().unwrap_or_else(|| graph.name(mark.symbol).into());
                let server = server.get_or_insert_with(|| Server { methods: FxHashMap::default(), file: mark.at.file });
                server.methods.insert(folded(&name), Served::by(graph, mark.symbol));
            }
        }
        server
    }
}
