//! Sentences on what code is for in an application: the route, screen, trigger, table or message that it stands behind.

use super::fact::{Fact, worth};
use super::routes::{shared_folder, shown_path};
use super::tally::commonest_first;
use super::{Describer, Prose, doc, roles};
use crate::base::order::Order;
use crate::graph::system::{Guard, Handler, Part, Role, RouteId, RouteKind, TableId, Tie, WorkerId, WorkerKind};
use crate::graph::{EdgeKind, SymbolId, SymbolKind};

/// Routes are long, so fewer are listed than names.
const SHOWN_ROUTES: usize = 2;
const SHOWN_USERS: usize = 2;
/// So many of a handler's routes are compared for the guards that they share.
const MOST_COMPARED: usize = 16;

impl Describer<'_> {
    /// The symbol itself and, for a type or a file, what is declared in it.
    pub(super) fn with_contents(&self, symbol: SymbolId) -> Vec<SymbolId> {
        let graph = self.graph;
        let mut all = if graph[symbol].kind.is_callable() { vec![symbol] } else { graph.with_members(&[symbol]) };
        all.retain(|&inner| inner == symbol || !graph.is_test(inner));
        all
    }

    /// The parts to which some symbols have a role, each once.
    fn tied(&self, symbols: &[SymbolId], role: Role) -> Vec<Part> {
        let ties = symbols.iter().flat_map(|&symbol| self.graph.ties_of(symbol));
        let mut parts: Vec<Part> = ties.filter(|tie| tie.role == role).map(|tie| tie.part).collect();
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    /// In reading order.
    pub(super) fn purpose(&self, symbol: SymbolId, limit: usize) -> Vec<Fact> {
        let system = &self.graph.system;
        let contents = self.with_contents(symbol);
        let is_function = self.graph[symbol].kind.is_callable();
        let mut screens = Vec::new();
        let mut routes = Vec::new();
        let mut workers = Vec::new();
        for part in self.tied(&contents, Role::Handles) {
            match part {
                _ if matches!(system.handler_of(part), Some(Handler::Inline(_))) => {}
                Part::Route(route) if system[route].is_page() => screens.push(route),
                Part::Route(route) => routes.push(route),
                Part::Worker(worker) if is_function || system[worker].kind != WorkerKind::Callback => {
                    workers.push(worker);
                }
                _ => {}
            }
        }
        let mut facts = Vec::new();
        for part in self.tied(&[symbol], Role::StandsFor).into_iter().take(1) {
            match part {
                Part::Table(table) => facts.extend(self.as_model(symbol, table, limit)),
                Part::Worker(_) => facts.extend(self.as_message(symbol, limit)),
                _ => {}
            }
        }
        if !screens.is_empty() {
            let paths = self.route_list(&screens);
            facts.push(self.fact(worth::PURPOSE, self.book.say_for("purpose.screen", screens.len(), [paths])));
        }
        facts.extend(self.as_handler(symbol, &routes, limit));
        facts.extend(self.as_worker(symbol, &workers));
        if facts.is_empty() {
            facts.extend(self.as_guard(symbol));
        }
        if facts.is_empty() {
            facts.extend(self.as_router(&contents));
        }
        facts
    }

    fn as_handler(&self, symbol: SymbolId, routes: &[RouteId], limit: usize) -> Option<Fact> {
        let system = &self.graph.system;
        let first = &system[*routes.first()?];
        let is_everywhere = |guard: &&Guard| {
            let has_it = |&route: &RouteId| system[route].guards.iter().any(|other| other.name == guard.name);
            routes.len() <= MOST_COMPARED && routes.iter().all(has_it)
        };
        let is_news = |guard: &&Guard| {
            !guard.name.starts_with('(') && !self.analysis.served(self.graph).is_usual_guard(first, guard)
        };
        let guards: Vec<&Guard> = first.guards.iter().filter(is_news).filter(is_everywhere).collect();
        let is_open = guards.iter().all(|guard| roles::opens_route(&guard.name));
        let guards = self.book.cut_list(&guards, limit, |guard| match guard.symbol {
            Some(code) => Prose::link(code, guard.name.as_str()),
            None => Prose::code(guard.name.as_str()),
        });
        let mut clause = self.book.say("purpose.handles", [self.route_list(routes)]);
        let views = self.views(symbol);
        if !views.is_empty() && self.graph[symbol].kind.is_callable() {
            clause = self.book.say_for("purpose.with_view", views.len(), [clause, self.view_list(&views)]);
        }
        if !guards.is_empty() {
            clause = self.book.say(if is_open { "purpose.open" } else { "purpose.behind" }, [clause, guards]);
        }
        Some(self.fact(worth::PURPOSE, clause))
    }

    /// The templates that it surely renders.
    pub(super) fn views(&self, symbol: SymbolId) -> Vec<SymbolId> {
        let edges = self.graph.edges_from(symbol).iter();
        commonest_first(edges.filter(|edge| edge.kind == EdgeKind::Renders && edge.is_sure()).map(|edge| edge.to))
    }

    pub(super) fn view_list(&self, views: &[SymbolId]) -> Prose {
        self.book.cut_list(views, SHOWN_ROUTES, |&view| match self.graph[view].kind {
            SymbolKind::File => Prose::link(view, self.with_place("", view)),
            _ => Prose::link(view, self.graph.name(view)),
        })
    }

    /// One sentence for the first kind of trigger, and one on who sets it going.
    fn as_worker(&self, symbol: SymbolId, workers: &[WorkerId]) -> Vec<Fact> {
        let system = &self.graph.system;
        let Some(first) = workers.iter().map(|&id| &system[id]).min_by_key(|one| (!one.is_registered, one.kind)) else {
            return Vec::new();
        };
        let is_alike =
            |&id: &WorkerId| (system[id].kind, system[id].is_registered) == (first.kind, first.is_registered);
        let alike: Vec<WorkerId> = workers.iter().copied().filter(is_alike).collect();
        let triggers = self.distinct_parts(alike.iter().map(|&id| Part::Worker(id)));
        let kind: &str = first.kind.into();
        // A service that keeps its own time has only its base type for a trigger.
        let has_timetable =
            !first.trigger.chars().all(char::is_alphabetic) || first.trigger.starts_with(char::is_lowercase);
        let key = match first.kind {
            _ if !first.is_registered => "worker.unregistered".to_owned(),
            WorkerKind::Schedule if !has_timetable => "worker.background".to_owned(),
            _ => format!("worker.{kind}"),
        };
        let names = self.book.cut_list(&triggers, SHOWN_ROUTES, Prose::clone);
        let mut facts = vec![self.fact(worth::PURPOSE, self.book.say_for(&key, triggers.len(), [names]))];
        if first.kind != WorkerKind::Callback && first.is_registered {
            let senders = alike.iter().flat_map(|&id| system[id].fired_by.iter().copied());
            facts.extend(self.users("worker.fired_by", senders, symbol));
        }
        facts
    }

    fn as_guard(&self, symbol: SymbolId) -> Option<Fact> {
        let guarded = self.tied(&self.with_contents(symbol), Role::Guards);
        let is_whole = self.graph[symbol].kind.is_callable() || self.graph.children(symbol).len() <= 4;
        let routes = match guarded.len() {
            _ if !is_whole && self.tied(&[symbol], Role::Guards).is_empty() => return None,
            0 => return None,
            1..=SHOWN_ROUTES => self.book.list(self.distinct_parts(guarded.into_iter())),
            count => self.about("routes", count, false),
        };
        Some(self.state(worth::PURPOSE, "purpose.guards", [routes]))
    }

    fn as_router(&self, contents: &[SymbolId]) -> Option<Fact> {
        let served = self.analysis.served(self.graph);
        let routes: Vec<RouteId> = contents.iter().flat_map(|&inner| served.declared_in(inner)).copied().collect();
        (!routes.is_empty()).then(|| self.state(worth::PURPOSE, "purpose.declares", [self.route_list(&routes)]))
    }

    fn as_model(&self, model: SymbolId, id: TableId, limit: usize) -> Vec<Fact> {
        let system = &self.graph.system;
        let table = &system[id];
        let mut opening = self.state(worth::PURPOSE, "purpose.model", [self.part_name(Part::Table(id))]);
        if doc::summary(self.graph.doc(model)).is_empty() {
            opening.sentence = super::joined([doc::summary(&table.comment), opening.sentence]);
        }
        let mut facts = vec![opening];
        let references = table.columns.iter().filter(|column| !column.is_guess);
        let others = references.filter_map(|column| system.table_named(column.references.as_ref()?));
        let others = self.distinct_parts(others.filter(|&other| other != id).map(Part::Table));
        if !others.is_empty() {
            let names = self.book.cut_list(&others, limit, Prose::clone);
            facts.push(self.state(worth::DEED, "purpose.points_to", [names]));
        }
        let writes = table.accesses.iter().filter(|access| access.action.is_write());
        facts.extend(self.users("purpose.written_by", writes.map(|access| access.by), model));
        facts
    }

    fn as_message(&self, message: SymbolId, limit: usize) -> Vec<Fact> {
        let system = &self.graph.system;
        let workers = self.tied(&[message], Role::StandsFor).into_iter().filter_map(|part| match part {
            Part::Worker(id) => Some(&system[id]).filter(|one| one.is_registered && one.kind != WorkerKind::Callback),
            _ => None,
        });
        let workers: Vec<_> = workers.collect();
        let mut handlers: Vec<SymbolId> = workers.iter().filter_map(|worker| worker.handler.symbol()).collect();
        // A job's own class stands for its message too.
        handlers.retain(|&handler| handler != message && self.graph.owner(handler) != Some(message));
        if handlers.is_empty() {
            return Vec::new();
        }
        let senders = workers.iter().flat_map(|worker| worker.fired_by.iter().copied());
        let service =
            |symbol: SymbolId| system.service_of(&self.graph.file_of(symbol).path).map(|one| one.name.as_str());
        let services: Option<Vec<&str>> = handlers.iter().map(|&handler| service(handler)).collect();
        let opening = match services.map(commonest_first) {
            // Each service has a handler of the same name.
            Some(services) if services.len() > 1 => {
                let names = self.book.cut_list(&services, limit, |&name| Prose::code(name));
                self.state(worth::PURPOSE, "purpose.message_between", [names])
            }
            _ => self.state(worth::PURPOSE, "purpose.message", [self.names(&handlers, message, limit)]),
        };
        [opening].into_iter().chain(self.users("purpose.sent_by", senders, message)).collect()
    }

    /// The sentence on the project's own code that surely holds some ties.
    fn users(&self, key: &str, ties: impl Iterator<Item = Tie>, subject: SymbolId) -> Option<Fact> {
        let sure =
            ties.filter(|tie| tie.confidence.is_sure() && self.graph.is_core(tie.symbol) && tie.symbol != subject);
        let mut users = commonest_first(sure.map(|tie| tie.symbol));
        users.order_by(|&user| (!self.graph[user].kind.is_callable(), user));
        (!users.is_empty()).then(|| self.state(worth::MAIN, key, [self.names(&users, subject, SHOWN_USERS)]))
    }

    /// The few routes, screens or workers that lead to code which is not itself a handler.
    pub(super) fn served(&self, symbol: SymbolId) -> Prose {
        let graph = self.graph;
        let system = &graph.system;
        if graph[symbol].kind.is_value()
            || !graph.is_own(symbol)
            || system.routes.is_empty() && system.workers.is_empty()
        {
            return Prose::default();
        }
        let contents = self.with_contents(symbol);
        let triggers = self.analysis.served(graph).triggers(&contents);
        if triggers.is_empty() || self.has_system_role(&contents) {
            return Prose::default();
        }
        let key = |trigger: &Part| match *trigger {
            Part::Route(route) if system[route].is_page() => "served.screen",
            Part::Worker(worker) if system[worker].kind == WorkerKind::Schedule => "served.schedule",
            Part::Worker(_) => "served.worker",
            _ => "served.route",
        };
        super::joined(triggers.chunk_by(|a, b| key(a) == key(b)).map(|run| {
            let names = self.distinct_parts(run.iter().copied());
            self.book.sentence(self.book.say_for(key(&run[0]), names.len(), [self.book.list(names)]))
        }))
    }

    /// Whether any of the symbols is a handler, a guard, a model or a message.
    pub(super) fn has_system_role(&self, symbols: &[SymbolId]) -> bool {
        let mut ties = symbols.iter().flat_map(|&symbol| self.graph.ties_of(symbol));
        ties.any(|tie| matches!(tie.role, Role::Handles | Role::Guards | Role::StandsFor))
    }

    /// A few routes by name, or else how many there are under the path that they share.
    fn route_list(&self, routes: &[RouteId]) -> Prose {
        let system = &self.graph.system;
        let names = self.distinct_parts(routes.iter().map(|&route| Part::Route(route)));
        let folder = shared_folder(routes.iter().map(|&route| &system[route]));
        if names.len() > SHOWN_ROUTES + 1 && !folder.is_empty() && routes.iter().all(|&id| !system[id].is_page()) {
            let folder = Prose::code(shown_path(&system[routes[0]], folder));
            return self.book.say("purpose.under", [self.book.count("routes", names.len()), folder]);
        }
        self.book.cut_list(&names, SHOWN_ROUTES, Prose::clone)
    }

    /// Their names, each once: an event with three listeners is three parts.
    pub(super) fn distinct_parts(&self, parts: impl Iterator<Item = Part>) -> Vec<Prose> {
        let mut seen = rustc_hash::FxHashSet::default();
        parts.map(|part| self.part_name(part)).filter(|name| seen.insert(name.plain())).collect()
    }

    pub(super) fn part_name(&self, part: Part) -> Prose {
        let system = &self.graph.system;
        let Part::Route(id) = part else { return Prose::part(part, system.name_of(part)) };
        let route = &system[id];
        let path = shown_path(route, &route.path);
        let label = match route.path.rsplit_once('.') {
            // `/shop.v1.Orders/Place` is known as `Orders/Place`.
            Some((_, call)) if route.kind == RouteKind::Rpc && call.contains('/') => call.to_owned(),
            _ if route.is_page() || route.method == "ANY" => path,
            _ => format!("{} {path}", route.method),
        };
        Prose::part(part, label)
    }
}
