//! The routes, tables and events by which one feature uses another.

use crate::analyse::FeatureId;
use crate::graph::system::{Part, Role};
use crate::graph::{FileRole, Graph, SymbolId};
use crate::serve::board::Modules;
use crate::write::describe::shown_part;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// How many generated functions may lie between the project's code and a request or a query.
const MOST_GENERATED_STEPS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Routes,
    Tables,
    Events,
}

/// It leads from the feature that requests, queries or publishes, to the one that the parts belong to.
#[derive(Serialize)]
pub struct Bridge<'m> {
    from: &'m str,
    to: &'m str,
    kind: Kind,
    names: BTreeSet<String>,
}

pub fn between_features(modules: &Modules) -> Vec<Bridge<'_>> {
    let (graph, analysis) = (modules.graph(), &modules.snapshot.analysis);
    let mut homes: BTreeMap<Part, Option<FeatureId>> = BTreeMap::new();
    let mut names: BTreeMap<(FeatureId, FeatureId, Kind), BTreeSet<String>> = BTreeMap::new();
    for tie in graph.part_ties().iter().filter(|tie| tie.by.confidence.is_sure()) {
        let kind = match (tie.role, tie.part) {
            (Role::Requests, _) => Kind::Routes,
            (Role::Accesses(_), Part::Table(_)) => Kind::Tables,
            (Role::Fires, _) => Kind::Events,
            _ => continue,
        };
        let Some(to) = *homes.entry(tie.part).or_insert_with(|| analysis.feature_of_part(graph, tie.part)) else {
            continue;
        };
        for user in own_users(graph, tie.by.symbol) {
            if let Some(from) = analysis.feature_of(graph[user].file).filter(|from| from.id != to) {
                names.entry((from.id, to, kind)).or_default().insert(shown_part(&graph.system, tie.part));
            }
        }
    }
    let name = |feature| analysis.feature(feature).name.as_str();
    names.into_iter().map(|((from, to, kind), names)| Bridge { from: name(from), to: name(to), kind, names }).collect()
}

/// The symbol itself, or if it is generated, as a client often is, the project's code that uses it.
fn own_users(graph: &Graph, symbol: SymbolId) -> BTreeSet<SymbolId> {
    let mut users = BTreeSet::from([symbol]);
    for _ in 0..MOST_GENERATED_STEPS {
        let generated: Vec<SymbolId> =
            users.extract_if(.., |&it| graph.file_of(it).role == FileRole::Generated).collect();
        let edges = generated.into_iter().flat_map(|symbol| graph.edges_to(symbol));
        users.extend(edges.filter(|edge| edge.kind.is_use() && edge.is_sure()).map(|edge| edge.from));
    }
    users.retain(|&user| graph.is_own(user));
    users
}
