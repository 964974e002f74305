//! What an application consists of besides functions: services, routes, tables, workers, settings and outside systems.
//!
//! A part lists the code that is tied to it. Where one piece of code sets another going through a part, the graph
//! also has an edge between the two, so that the one traversal crosses it like a call.

mod listed;
mod part;
mod route;
mod service;
mod setting;
mod table;
mod worker;

pub use listed::Listed;
pub use part::{Part, PartTie, Role};
pub use route::{Guard, Handler, InlineHandler, Request, Route, RouteId, RouteKind};
pub use service::{Outside, OutsideKind, Service};
pub use setting::{Setting, SettingKind, SettingValue};
pub use table::{Access, Action, Column, Definition, Table, TableId};
pub use worker::{Detour, Worker, WorkerId, WorkerKind};

use super::digest::Identities;
use super::{Confidence, Edge, EdgeKind, FileId, Graph, Name, SymbolId};
use crate::base::paths;
use serde::{Deserialize, Serialize};
use std::hash::Hash;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct System {
    pub services: Listed<Service, 0>,
    /// By path, then by method.
    pub routes: Listed<Route, 1>,
    /// By file, then by line.
    pub requests: Listed<Request, 2>,
    /// By name.
    pub tables: Listed<Table, 3>,
    pub workers: Listed<Worker, 4>,
    /// By name.
    pub settings: Listed<Setting, 5>,
    pub outside: Listed<Outside, 6>,
    /// Frameworks that the project uses, and for whose parts there are no rules.
    pub unread: Listed<Unread, 7>,
    /// Where a schema or another document does not parse.
    pub faults: Listed<Place, 8>,
}

/// A line of any file of the project, source or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub path: Name,
    pub line: u32,
}

/// A place in code that has to do with a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tie {
    pub file: FileId,
    pub line: u32,
    /// The function, type or file in which it is written.
    pub symbol: SymbolId,
    pub confidence: Confidence,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Unread {
    pub framework: String,
    pub parts: PartKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PartKind {
    Routes,
    Tables,
    Workers,
}

impl Unread {
    pub fn sentence(&self) -> String {
        format!("The project uses {}, whose {} obs has no rules for.", self.framework, <&str>::from(self.parts))
    }
}

impl Place {
    pub fn new(path: &str, line: u32) -> Self {
        Self { path: path.into(), line }
    }
}

impl Tie {
    /// Where an edge is written.
    pub fn of(&Edge { from, file, line, confidence, .. }: &Edge) -> Self {
        Self { file, line, symbol: from, confidence }
    }

    pub fn edge_to(self, target: SymbolId, kind: EdgeKind) -> Edge {
        let Self { file, line, symbol, confidence } = self;
        Edge { kind, from: symbol, to: target, file, line, confidence, deferred: false }
    }

    pub fn place(self, graph: &Graph) -> Place {
        Place { path: graph[self.file].path, line: self.line }
    }
}

impl System {
    /// For each list, a digest of each item.
    pub fn digests(&self, identities: &Identities) -> Vec<Vec<u64>> {
        fn place<T: Hash, const LIST: u32>(items: &Listed<T, LIST>, identities: &Identities, all: &mut Vec<Vec<u64>>) {
            debug_assert_eq!(all.len(), LIST as usize);
            all.push(items.iter().map(|item| identities.digest_of(|digest| digest.add(item))).collect());
        }
        let Self { services, routes, requests, tables, workers, settings, outside, unread, faults } = self;
        let mut all = Vec::new();
        place(services, identities, &mut all);
        place(routes, identities, &mut all);
        place(requests, identities, &mut all);
        place(tables, identities, &mut all);
        place(workers, identities, &mut all);
        place(settings, identities, &mut all);
        place(outside, identities, &mut all);
        place(unread, identities, &mut all);
        place(faults, identities, &mut all);
        all
    }

    /// The service whose folder is the innermost around a file.
    pub fn service_of(&self, path: &str) -> Option<&Service> {
        let holds = |service: &&Service| service.folder.is_some_and(|folder| paths::is_within(path, &folder));
        self.services.iter().rev().filter(holds).max_by_key(|service| service.folder.map(|folder| folder.len()))
    }

    /// The edges that its parts imply.
    pub fn edges(&self, graph: &Graph) -> Vec<Edge> {
        let mut edges = Vec::new();
        for request in &self.requests {
            let starts = &self[request.route].starts;
            edges.extend(starts.iter().map(|&start| request.by.edge_to(start, EdgeKind::Requests)));
        }
        for route in self.routes.iter().filter(|route| matches!(route.handler, Handler::Symbol(_))) {
            for &start in &route.starts {
                let handler = graph.tie_at(start);
                let guards = route.guards.iter().filter_map(|guard| guard.symbol);
                edges.extend(guards.map(|guard| handler.edge_to(guard, EdgeKind::GuardedBy)));
            }
        }
        for worker in &self.workers {
            edges.extend(self.message_edges(graph, worker));
            for fired in &worker.fired_by {
                edges.extend(worker.starts.iter().map(|&start| fired.edge_to(start, EdgeKind::Triggers)));
            }
        }
        edges
    }

    /// From a worker to the copies of its message that reach it: its own service's, and those of the senders.
    fn message_edges(&self, graph: &Graph, worker: &Worker) -> Vec<Edge> {
        let service_at = |path: &str| self.service_of(path).map(|service| &service.name);
        let senders = worker.fired_by.iter().map(|fired| service_at(graph.path(fired.file)));
        let services: Vec<_> = senders.chain([service_at(&worker.at.path), None]).collect();
        let mut edges = Vec::new();
        for &message in &worker.messages {
            if services.contains(&service_at(&graph.file_of(message).path)) {
                edges.extend(
                    worker.starts.iter().map(|&start| graph.tie_at(start).edge_to(message, EdgeKind::Receives)),
                );
            }
        }
        edges
    }
}

impl Graph {
    /// Where a symbol is declared.
    pub fn place_of(&self, symbol: SymbolId) -> Place {
        Place { path: self.file_of(symbol).path, line: self[symbol].line }
    }

    /// A tie that a symbol's own declaration makes.
    pub fn tie_at(&self, symbol: SymbolId) -> Tie {
        Tie { file: self[symbol].file, line: self[symbol].line, symbol, confidence: Confidence::Exact }
    }
}
