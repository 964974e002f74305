//! Where the system's parts belong, and what uses each table.

use super::conventions::key_words;
use super::features::Topics;
use super::findings::Finding;
use super::{Analysis, Feature, FeatureId, Origin};
use crate::base::order::Order;
use crate::graph::system::{Access, Part, Route, RouteId, System, TableId};
use crate::graph::{FileId, Graph};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A write says more of whose table it is than a read does, and its model more still.
const READ_WEIGHT: u32 = 1;
const WRITE_WEIGHT: u32 = 4;
const MODEL_WEIGHT: u32 = 8;

#[derive(Clone, Debug, Default, Hash)]
pub struct TableUsers {
    /// Those with a column that points to it.
    pub tables: Vec<TableId>,
    /// Those with a polymorphic column that may.
    pub polymorphic: Vec<TableId>,
    pub writing_routes: Vec<RouteId>,
    /// Without those that write it.
    pub reading_routes: Vec<RouteId>,
}

impl Analysis {
    /// `None` for a part that no feature's code has to do with.
    pub fn feature_of_part(&self, graph: &Graph, part: Part) -> Option<FeatureId> {
        let system = &graph.system;
        let feature = |file: FileId| self.feature_of(file).map(|feature| feature.id);
        match part {
            Part::Route(route) => self.feature_of_route(graph, &system[route]),
            Part::Table(table) | Part::Column(table, _) => {
                let table = &system[table];
                let models = table.models.iter().map(|&model| (graph[model].file, MODEL_WEIGHT));
                let weight = |access: &Access| if access.action.is_write() { WRITE_WEIGHT } else { READ_WEIGHT };
                let accesses = table.accesses.iter().map(|access| (access.by.file, weight(access)));
                let named = self.topics().of_table(graph, table).and_then(feature);
                named.or_else(|| self.vote(models.chain(accesses)))
            }
            Part::Setting(position) => {
                let setting = &system.settings[position];
                let named = self.topics().of_name(&setting.name).and_then(feature);
                named.or_else(|| self.vote(setting.read_by.iter().map(|reader| (reader.file, READ_WEIGHT))))
            }
            _ => graph.file_at(&graph.place_of_part(part).path).and_then(feature),
        }
    }

    /// Only for finding the feature of a part.
    fn topics(&self) -> &Topics {
        Finding::FeatureParts.note();
        &self.features.unnoted().topics
    }

    /// The area of its code if its path names that anywhere, or else the one that its path begins with. Where its
    /// code is in no area either, that of the tables which it writes.
    fn feature_of_route(&self, graph: &Graph, route: &Route) -> Option<FeatureId> {
        let feature = |file: FileId| self.feature_of(file).map(|feature| feature.id);
        let is_area = |id: &FeatureId| self.feature(*id).origin.is_area();
        let handler = route.handler.symbol().map(|handler| graph[handler].file);
        let of_code = handler.into_iter().chain([route.file]).find_map(feature);
        let own_area = of_code.filter(is_area);
        let topics = self.topics();
        let is_confirmed = route.is_page() || topics.in_path_of(route).any(|file| feature(file) == own_area);
        let by_writes = || {
            let written = route.writes.iter().filter_map(|&table| topics.of_table(graph, &graph.system[table]));
            let is_pinned = of_code.is_some_and(|id| self.feature(id).origin == Origin::Pinned);
            self.vote(written.map(|file| (file, WRITE_WEIGHT))).filter(|_| !is_pinned)
        };
        let named = || topics.of_route(route).and_then(feature);
        own_area.filter(|_| is_confirmed).or_else(named).or(own_area).or_else(by_writes).or(of_code)
    }

    /// Its routes, tables, workers and settings, in the system's order.
    pub fn parts_of_feature(&self, graph: &Graph, feature: FeatureId) -> &[Part] {
        let by_feature = Finding::FeatureParts.read(0, &self.feature_parts, || {
            let mut by_feature = vec![Vec::new(); self.features().len()];
            let is_owned = |part: &Part| !matches!(part, Part::Column(..) | Part::Service(_) | Part::Outside(_));
            for part in graph.system.parts().filter(is_owned) {
                if let Some(feature) = self.feature_of_part(graph, part) {
                    by_feature[feature.index()].push(part);
                }
            }
            by_feature
        });
        &by_feature[feature.index()]
    }

    /// The one that has the feature's name first, then the most used.
    pub fn tables_of_feature(&self, graph: &Graph, feature: &Feature) -> Vec<TableId> {
        let name = key_words(&feature.name);
        let parts = self.parts_of_feature(graph, feature.id).iter();
        let mut tables: Vec<TableId> = parts.filter_map(|part| part.table()).collect();
        tables.order_by(|&table| {
            let table = &graph.system[table];
            let is_namesake = key_words(&table.name).ends_with(&name);
            (Reverse((is_namesake, table.accesses.len().checked_ilog2())), table.name.len())
        });
        tables
    }

    /// The feature whose files have the most weight.
    fn vote(&self, files: impl Iterator<Item = (FileId, u32)>) -> Option<FeatureId> {
        let mut votes: BTreeMap<FeatureId, u32> = BTreeMap::new();
        for (feature, weight) in files.filter_map(|(file, weight)| Some((self.feature_of(file)?, weight))) {
            *votes.entry(feature.id).or_default() += weight;
        }
        votes.into_iter().min_by_key(|&(_, votes)| Reverse(votes)).map(|(feature, _)| feature)
    }

    pub fn table_users(&self, graph: &Graph, table: TableId) -> &TableUsers {
        &Finding::TableUsers.read(0, &self.table_users, || table_users(&graph.system))[table.index()]
    }
}

fn table_users(system: &System) -> Vec<TableUsers> {
    let mut users = vec![TableUsers::default(); system.tables.len()];
    for table in system.table_ids() {
        let named = system[table].columns.iter().filter_map(|column| column.references.as_ref());
        for other in named.filter_map(|name| system.table_named(name)) {
            let referrers = &mut users[other.index()].tables;
            if other != table && referrers.last() != Some(&table) {
                referrers.push(table);
            }
        }
        let named = system[table].columns.iter().flat_map(|column| column.polymorphic.iter().flatten());
        for other in named.filter_map(|name| system.table_named(name)) {
            let referrers = &mut users[other.index()].polymorphic;
            if referrers.last() != Some(&table) {
                referrers.push(table);
            }
        }
    }
    for id in system.route_ids() {
        let route = &system[id];
        for table in &route.writes {
            users[table.index()].writing_routes.push(id);
        }
        for table in route.reads.iter().filter(|table| !route.writes.contains(table)) {
            users[table.index()].reading_routes.push(id);
        }
    }
    users
}
