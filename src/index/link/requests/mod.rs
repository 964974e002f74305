//! The places that request the project's own routes over HTTP.
//!
//! `senders` finds the calls of clients, and `trace` follows each up through its wrappers. `spelling` works out the
//! URL there, `index` finds the routes that it fits, and `choice` picks among them.

mod address;
mod bases;
mod builders;
mod built;
mod choice;
mod declared;
mod frames;
mod index;
mod names;
mod patterns;
mod rules;
mod senders;
mod spelling;
mod trace;

pub use address::is_public;
pub use rules::Requesting;

use super::Context;
use super::values::At;
use crate::graph::system::{Request, Route, RouteKind};
use crate::graph::{FileId, FileRole};
use bases::Registered;
use index::Index;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use senders::{Sender, Senders};
use trace::{Found, Tracer};

/// A request to a public host.
pub struct Remote {
    pub by: crate::graph::system::Tie,
    pub url: String,
}

/// Those that go elsewhere are added to `remote`.
pub fn find(context: &Context, routes: &[Route], remote: &mut Vec<Remote>) -> Vec<Request> {
    let graph = context.graph;
    let index = Index::new(context, routes, is_over_http);
    let declares_route: FxHashSet<(FileId, u32)> = routes.iter().map(|route| (route.file, route.line)).collect();
    let matters = |role| if routes.is_empty() { role == FileRole::Source } else { role != FileRole::Vendored };
    let files: Vec<FileId> = graph.file_ids().filter(|&file| matters(graph[file].role)).collect();
    let rules = Senders::new(context);
    let mut senders: Vec<Sender> =
        files.par_iter().flat_map_iter(|&file| context.in_view(|context| rules.in_file(context, file))).collect();
    senders.retain(|sender| !declares_route.contains(&(sender.call.file, sender.call.site.line)));

    let visits: Vec<Sender> = senders.extract_if(.., |sender| sender.rule.opens).collect();

    // A call of the project's own `get` is read as a client's only if following that function told nothing.
    let (of_wrappers, of_libraries): (Vec<Sender>, Vec<Sender>) =
        senders.into_iter().partition(|sender| sender.call.outcome.sure_target().is_some());
    let tracer = Tracer { context, index: &index, registered: &Registered::new(context) };
    let mut requests = Vec::new();
    let mut explained = FxHashSet::<At>::default();
    for mut round in [of_libraries, of_wrappers] {
        round.retain(|sender| !explained.contains(&sender.call.at()));
        // The few that lie under a project's own client take far longer than all others.
        let traced: Vec<Found> = round.into_par_iter().with_max_len(1).map(|sender| tracer.trace(sender)).collect();
        for found in traced {
            requests.extend(found.requests);
            explained.extend(found.explained);
            remote.extend(found.remote);
        }
    }
    if routes.is_empty() {
        return requests;
    }
    if !visits.is_empty() {
        let index = &Index::new(context, routes, |route| route.kind == RouteKind::Page || is_over_http(route));
        let tracer = Tracer { index, ..tracer };
        requests.par_extend(visits.into_par_iter().flat_map_iter(|visit| tracer.trace(visit).requests));
    }
    requests.extend(declared::by_annotations(context, &index, &declares_route));
    requests.extend(declared::by_forms(context, &index));
    requests.extend(declared::by_members(context, &index));
    let screens = &Index::new(context, routes, |route| route.kind == RouteKind::Page);
    let built = |context: &Context, file| {
        built::Builder { context, index: &index, screens, explained: &explained }.in_file(file)
    };
    requests.par_extend(files.par_iter().flat_map_iter(|&file| context.in_view(|context| built(context, file))));
    requests
}

/// A WebSocket is opened by a request too, and a Connect procedure can be posted to.
fn is_over_http(route: &Route) -> bool {
    route.kind == RouteKind::Http || route.kind != RouteKind::Page && route.path.starts_with('/')
}

/// By file, then by line, and of those that say the same the surest.
pub fn sort(requests: &mut Vec<Request>) {
    requests.sort_unstable_by_key(|request| (request.by.file, request.by.line, request.route, request.by));
    requests.dedup_by_key(|request| (request.by.file, request.by.line, request.route));
}
