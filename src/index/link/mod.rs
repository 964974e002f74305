//! What holds an application together besides calls. It reads resolved facts and the frameworks' rules, and never
//! branches on a framework's name.
//!
//! `values`, `slots`, `classes`, `callers` and `lookup` are the general moves; each other module finds one kind of part.

mod callers;
pub mod classes;
mod context;
pub mod data;
mod lookup;
mod receivers;
pub mod requests;
pub mod routes;
pub mod rpc;
pub mod services;
pub mod settings;
pub mod slots;
pub mod values;
pub mod views;

mod dispatch;
mod workers;

pub use context::Context;
pub use dispatch::Dispatch;
pub use lookup::{CallSite, Mark};
pub use workers::Mechanism;

use super::CodeGraph;
use super::resolve::Types;
use crate::graph::system::{Place, System};

/// Adds the system's parts to a resolved graph, and the edges that they imply.
pub fn run(mut graph: CodeGraph, types: &Types) -> CodeGraph {
    let (frameworks, by_name) = rayon::join(|| super::frameworks::recognised(&graph), || lookup::Tables::new(&graph));
    // First, so that the other finders see the templates resolved.
    let views = views::find(&Context::new(&graph, types, &by_name, &frameworks));
    types.resolve_templates(&mut graph, &views.scenes);

    let context = Context::new(&graph, types, &by_name, &frameworks);
    let mut remote = Vec::new();
    let ways_in = || {
        let mut routes = routes::find(&context);
        routes.extend(rpc::routes(&context));
        routes.extend(views.routes.iter().cloned());
        routes::sort(&mut routes);
        let requests = || {
            let mut requests = requests::find(&context, &routes, &mut remote);
            requests.extend(rpc::requests(&context, &routes));
            requests::sort(&mut requests);
            requests
        };
        let (workers, requests) = rayon::join(|| workers::find(&context, &routes), requests);
        (routes, requests, workers)
    };
    let kept = || rayon::join(|| data::tables(&context), || context.settings().to_vec());
    let ((routes, requests, workers), (tables, settings)) = rayon::join(ways_in, kept);
    let unread = context.unread(&routes);
    let mut system = System {
        routes: routes.into(),
        requests: requests.into(),
        tables: tables.into(),
        workers: workers.into(),
        settings: settings.into(),
        unread: unread.into(),
        faults: faults(&graph).into(),
        ..System::default()
    };
    let implied = || (data::edges(&context), dispatch::edges(&context), data::hooks(&context));
    let ((), (of_data, dispatched, hooks)) = rayon::join(|| services::add(&context, &remote, &mut system), implied);

    let edges = [system.edges(&graph), of_data, views.into_edges(&graph), dispatched].concat();
    drop(context);
    drop(by_name);
    graph.edit().add_edges(edges);

    data::add_touches(&graph, &hooks, &mut system);
    graph.edit().set_system(system);
    graph
}

fn faults(graph: &CodeGraph) -> Vec<Place> {
    let lines = graph.documents.iter().map(|document| (document.path, &document.facts.parse_errors));
    let templates = graph.files.iter().filter(|file| file.is_template);
    let lines = lines.chain(templates.map(|file| (file.path, &file.parse_errors)));
    lines.flat_map(|(path, lines)| lines.iter().map(move |&line| Place { path, line })).collect()
}
