//! What each kind of newcomer should read first. A role with no evidence has no route.

use super::{Category, FileCategory, Import, Place, Profile, ProjectKind, depth, is_ours};
use crate::analyse::conventions::{Tier, tier_of_path};
use crate::analyse::{Analysis, Flow, Handler, Route};
use crate::base::paths;
use crate::graph::system::Part;
use crate::graph::{FileId, FileRole, SymbolId};
use crate::index::CodeGraph;
use crate::index::stack::is_deployed;
use rustc_hash::FxHashSet;

/// How many stops a route has for one reason.
const PER_REASON: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Backend,
    Frontend,
    Data,
    Test,
    Operations,
}

/// The reason for a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Why {
    Program,
    Routes,
    Handler,
    Logic,
    Storage,
    Screen,
    Model,
    Database,
    Schema,
    Tests,
    Setup,
    Ci,
    Container,
    Infrastructure,
    Config,
}

#[derive(Debug)]
pub struct RoleStop {
    pub why: Why,
    pub at: Place,
    /// Absent for a file that is not source code.
    pub symbol: Option<SymbolId>,
    /// A route or a tool.
    pub about: String,
    /// The file that a test calls.
    pub covers: Option<SymbolId>,
}

struct Guide<'a> {
    graph: &'a CodeGraph,
    analysis: &'a Analysis,
    profile: &'a Profile,
    stops: Vec<RoleStop>,
}

impl Profile {
    pub fn reading_routes(&self, graph: &CodeGraph, analysis: &Analysis) -> Vec<(Role, Vec<RoleStop>)> {
        let routes = [Role::Backend, Role::Frontend, Role::Data, Role::Test, Role::Operations].map(|role| {
            let mut guide = Guide { graph, analysis, profile: self, stops: Vec::new() };
            match role {
                Role::Backend => guide.backend(),
                Role::Frontend => guide.frontend(),
                Role::Data => guide.data(),
                Role::Test => guide.test(),
                Role::Operations => guide.operations(),
            }
            (role, guide.stops)
        });
        routes.into_iter().filter(|(_, stops)| !stops.is_empty()).collect()
    }
}

impl Guide<'_> {
    fn add(&mut self, why: Why, stops: impl IntoIterator<Item = RoleStop>) {
        let most = self.stops.len() + PER_REASON;
        for stop in stops {
            if self.stops.len() == most {
                break;
            }
            let is_repeat = |it: &RoleStop| it.at.path == stop.at.path && (it.why == why || it.symbol == stop.symbol);
            if !self.stops.iter().any(is_repeat) {
                self.stops.push(RoleStop { why, ..stop });
            }
        }
    }

    /// The product's files that pass a test, some `first` and then the most important.
    fn add_files(&mut self, why: Why, first: &[FileId], wanted: impl Fn(FileId) -> bool) {
        let graph = self.graph;
        let files = first.iter().filter(|&&it| graph[it].is_core()).chain(self.analysis.ranked_files());
        let files = files.filter(|&&it| wanted(it) && is_ours(&graph[it].path));
        self.add(why, files.map(|&it| at_symbol(graph, graph[it].symbol)));
    }

    fn add_notable(&mut self, why: Why, category: FileCategory) {
        let (graph, files) = (self.graph, self.profile.files.iter());
        let files = files.filter(|it| it.category == category && it.kind != "tooling");
        self.add(
            why,
            files.map(|it| RoleStop {
                why,
                at: Place::new(&it.path, 1),
                symbol: graph.file_at(&it.path).map(|file| graph[file].symbol),
                about: if it.kind.contains(char::is_uppercase) { it.kind.into() } else { String::new() },
                covers: None,
            }),
        );
    }

    fn backend(&mut self) {
        let graph = self.graph;
        let is_served =
            |it: &&Route| it.is_mounted && !it.is_page() && is_ours(&graph[it.file].path) && !is_screen(graph, it.file);
        let routes: Vec<&Route> = graph.system.routes.iter().filter(is_served).collect();
        if routes.is_empty() || self.profile.kind == ProjectKind::Library {
            return;
        }
        let flows = self.analysis.key_flows(graph);
        let of_key_flows = flows.iter().filter_map(|flow| match flow.trigger? {
            Part::Route(route) => Some(&graph.system[route]).filter(|it| it.is_mounted),
            _ => None,
        });
        let routes: Vec<&Route> = of_key_flows.chain(routes).collect();
        let service = |file: FileId| graph.system.service_of(graph.path(file)).map(|service| &service.name);
        let serves_first =
            |&it: &SymbolId| service(graph[it].file).is_some_and(|it| Some(it) == service(routes[0].file));
        let is_product = |&it: &SymbolId| is_deployed(&graph.file_of(it).path);
        let main = self.profile.main_program(graph).filter(is_product);
        let mut programs = main.into_iter().chain(self.profile.programs.iter().copied().filter(is_product));
        let program = programs.find(serves_first).or(main);
        self.add(Why::Program, program.map(|it| at_symbol(graph, it)));
        let declared = |it: &Route| RoleStop {
            at: Place { path: graph[it.file].path, line: it.line },
            about: it.label(),
            ..at_symbol(graph, graph[it.file].symbol)
        };
        let handler = |it: &Route| match it.handler {
            Handler::Symbol(handler) if graph[handler].file != it.file => {
                Some(RoleStop { about: it.label(), ..at_symbol(graph, handler) })
            }
            _ => None,
        };
        self.add(Why::Routes, routes.iter().map(|it| declared(it)));
        self.add(Why::Handler, routes.iter().copied().filter_map(handler));
        let on_flows: Vec<FileId> = flows.iter().flat_map(Flow::symbols).map(|it| graph[it].file).collect();
        let families: FxHashSet<&str> = routes.iter().map(|route| graph[route.file].family).collect();
        for (why, tier) in [(Why::Logic, Tier::Logic), (Why::Storage, Tier::Storage)] {
            // A browser's state is kept in a `store` too.
            let fits = |it: FileId| tier != Tier::Storage || on_flows.contains(&it) || touches_tables(graph, it);
            self.add_files(why, &on_flows, |it| {
                families.contains(graph[it].family) && is_in_tier(graph, it, tier) && fits(it)
            });
        }
    }

    fn frontend(&mut self) {
        let graph = self.graph;
        let toolkits = self.profile.stack.iter().filter(|it| it.category == Category::Ui);
        let users: FxHashSet<FileId> = toolkits.flat_map(|tool| &tool.imports).map(|import| import.file).collect();
        if let Some(at) = self.profile.evidence.filter(|_| self.profile.kind == ProjectKind::App) {
            let symbol = graph.file_at(&at.path).map(|file| graph[file].symbol);
            self.add(Why::Program, [RoleStop { why: Why::Program, at, symbol, about: String::new(), covers: None }]);
        }
        self.add_files(Why::Screen, &[], |it| is_screen(graph, it) || users.contains(&it));
    }

    fn data(&mut self) {
        let (graph, analysis) = (self.graph, self.analysis);
        let stores = self.profile.stack.iter().filter(|it| it.category == Category::Data);
        let best = stores.filter_map(|tool| {
            let &Import { file, line } =
                tool.imports.iter().rev().max_by_key(|import| analysis.importance(graph[import.file].symbol) / 16)?;
            let at = Place { path: graph[file].path, line };
            Some(RoleStop { at, about: tool.name.into(), ..at_symbol(graph, graph[file].symbol) })
        });
        let best: Vec<RoleStop> = best.collect();
        // Without a database, a file called `model` may be anything.
        if !best.is_empty() && self.profile.kind != ProjectKind::Library {
            let tables =
                analysis.main_areas().filter_map(|area| analysis.tables_of_feature(graph, area).first().copied());
            let models = tables.filter_map(|table| graph.system[table].models.first());
            let models: Vec<FileId> = models.map(|&model| graph[model].file).collect();
            self.add_files(Why::Model, &models, |it| models.contains(&it) || is_in_tier(graph, it, Tier::Model));
        }
        self.add(Why::Database, best);
        self.add_notable(Why::Schema, FileCategory::Schema);
    }

    fn test(&mut self) {
        let graph = self.graph;
        let is_setup = |it: &FileId| {
            let stem = paths::stem(&graph[*it].path);
            graph[*it].role == FileRole::Test
                && matches!(stem, "conftest" | "runtests" | "spec_helper" | "test_helper" | "setupTests")
        };
        let setup = graph.file_ids().filter(is_setup).min_by_key(|&it| depth(&graph[it].path));
        self.add(Why::Setup, setup.map(|it| at_symbol(graph, graph[it].symbol)));
        let tested = self.analysis.ranked_files().iter().take(20).filter_map(|&file| {
            let test = best_test(graph, file)?;
            Some(RoleStop { covers: Some(graph[file].symbol), ..at_symbol(graph, graph[test].symbol) })
        });
        self.add(Why::Tests, tested);
    }

    fn operations(&mut self) {
        self.add_notable(Why::Container, FileCategory::Container);
        self.add_notable(Why::Infrastructure, FileCategory::Infrastructure);
        self.add_notable(Why::Ci, FileCategory::Ci);
        if !self.stops.is_empty() && self.profile.kind != ProjectKind::Library {
            self.add_notable(Why::Config, FileCategory::Config);
        }
    }
}

fn at_symbol(graph: &CodeGraph, symbol: SymbolId) -> RoleStop {
    RoleStop { why: Why::Program, at: graph.place_of(symbol), symbol: Some(symbol), about: String::new(), covers: None }
}

fn is_in_tier(graph: &CodeGraph, file: FileId, tier: Tier) -> bool {
    !is_screen(graph, file) && tier_of_path(&graph[file].path) == Some(tier)
}

fn touches_tables(graph: &CodeGraph, file: FileId) -> bool {
    graph.symbols_in(file).flat_map(|symbol| graph.ties_of(symbol)).any(|tie| tie.part.table().is_some())
}

fn is_screen(graph: &CodeGraph, file: FileId) -> bool {
    graph.traits(graph[file].symbol).screen_extensions.contains(&paths::extension(&graph[file].path))
}

/// The test file that calls into a file and is named after it, else the one that calls it most.
fn best_test(graph: &CodeGraph, file: FileId) -> Option<FileId> {
    let mut calls: std::collections::BTreeMap<FileId, usize> = Default::default();
    for edge in graph.symbols_in(file).flat_map(|it| graph.edges_to(it)) {
        if edge.is_sure_call() && graph[edge.file].role == FileRole::Test {
            *calls.entry(edge.file).or_default() += 1;
        }
    }
    calls.retain(|&test, _| super::holds_tests(graph, test));
    let stem = paths::stem(&graph[file].path).to_lowercase();
    let is_namesake =
        |test: FileId| stem != "__init__" && paths::tail(&graph[test].path).to_lowercase().contains(&stem);
    calls.into_iter().rev().max_by_key(|&(test, count)| (is_namesake(test), count.ilog2())).map(|(test, _)| test)
}
