//! What routes tell about the files and folders whose own names tell nothing.

use super::subjects::{Topic, Vocabulary, bare_name, segments, table_name};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::Route;
use crate::graph::{FileId, Graph};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const LEAST_WIRED_SUBJECTS: usize = 4;

/// By its path, or else by the author's tag.
pub fn route_topic(vocabulary: &Vocabulary, route: &Route) -> Option<Topic> {
    segments(route).chain([route.tag.as_str()]).find_map(|name| vocabulary.subject(name)).map(|subject| subject.topic)
}

pub fn handling_file(graph: &Graph, route: &Route) -> FileId {
    route.handler.symbol().map_or(route.file, |handler| graph[handler].file)
}

/// The files that declare the routes of many subjects. In an area, one would draw in all that it mounts.
pub fn wiring(graph: &Graph, vocabulary: &Vocabulary) -> FxHashSet<FileId> {
    let mut declared: FxHashMap<FileId, BTreeMap<Topic, usize>> = FxHashMap::default();
    for route in &graph.system.routes {
        if let Some(topic) = route_topic(vocabulary, route) {
            *declared.entry(route.file).or_default().entry(topic).or_default() += 1;
        }
    }
    declared.retain(|_, counts| {
        let total: usize = counts.values().sum();
        counts.len() >= LEAST_WIRED_SUBJECTS && counts.values().all(|count| 2 * count <= total)
    });
    declared.into_keys().collect()
}

/// For a folder such as `core`, with a `models` and a `views`, the name of its table that most of its routes serve.
pub fn stand_ins<'g>(graph: &'g Graph, vocabulary: &Vocabulary) -> FxHashMap<&'g str, &'g str> {
    let nameless_folder = |file: FileId| {
        let (path, folder) = (graph.path(file), paths::folder(graph.path(file)));
        let is_nameless = [bare_name(path), paths::file_name(folder)].iter().all(|it| vocabulary.subject(it).is_none());
        (is_nameless && !vocabulary.is_container(folder)).then_some(folder)
    };
    let mut served: FxHashMap<(&str, Topic), usize> = FxHashMap::default();
    for route in &graph.system.routes {
        if let Some(folder) = nameless_folder(handling_file(graph, route))
            && let Some(topic) = route_topic(vocabulary, route)
        {
            *served.entry((folder, topic)).or_default() += 1;
        }
    }
    let served_tables = graph.system.tables.iter().filter_map(|table| {
        let (folder, name) = (nameless_folder(graph[*table.models.first()?].file)?, table_name(graph, table));
        Some((served.get(&(folder, vocabulary.subject(name)?.topic))?, folder, name))
    });
    let mut served_tables = Vec::from_iter(served_tables);
    served_tables.order_by(|&(routes, ..)| Reverse(routes));
    let mut stand_ins = FxHashMap::default();
    for (_, folder, name) in served_tables {
        stand_ins.entry(folder).or_insert(name);
    }
    stand_ins
}
