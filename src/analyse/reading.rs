//! The order in which to read a set of files, and the types to know in them.

use super::conventions::{Tier, is_auxiliary, is_error_name, is_helper_path, tier_of_path};
use super::{Analysis, Feature, Standing, Tracer};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::Action;
use crate::graph::{DefFlags, EdgeKind, FileId, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "snake_case")]
pub enum Stage {
    /// Where control comes in.
    Entry,
    Logic,
    /// Models, storage and constants.
    Data,
    /// Helpers and errors.
    Support,
}

#[derive(Clone, Debug)]
pub struct Stop {
    pub stage: Stage,
    pub file: FileId,
    /// What to look at first: at most three.
    pub symbols: Vec<SymbolId>,
}

/// Types and their supertypes.
#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    /// The subtype, its supertype, and whether it extends or implements it.
    pub links: Vec<(SymbolId, SymbolId, EdgeKind)>,
    /// How many more of the types have a supertype or a subtype.
    pub left_out: usize,
}

impl Analysis {
    /// At most `limit` of the files, which are in order of path: by stage, and the most important first.
    pub fn reading_path(&self, graph: &CodeGraph, files: &[FileId], limit: usize) -> Vec<Stop> {
        let starts = Tracer::new(graph, self).starts(files);
        let by_name = |file: FileId| stage_of(graph, file);
        let mut ranked: Vec<FileId> =
            files.iter().copied().filter(|&it| graph.symbols_in(it).next().is_some()).collect();
        ranked.order_by(|&file| Reverse(self.importance(graph[file].symbol) / 8));
        let has_entry = ranked.iter().any(|&file| by_name(file) == Stage::Entry);
        let door = starts.iter().map(|it| graph[it.symbol].file).find(|&it| !has_entry && by_name(it) == Stage::Logic);
        ranked.order_by(|&file| Some(file) != door);
        let stops = ranked.into_iter().take(limit).map(|file| {
            let stage = if Some(file) == door { Stage::Entry } else { by_name(file) };
            let way_in =
                starts.iter().map(|it| it.symbol).find(|&it| graph[it].file == file && graph[it].def.is_some());
            let mut symbols = self.mainstays(graph, &[file]);
            if let Some(way_in) = way_in.filter(|it| stage == Stage::Entry && !symbols.contains(it)) {
                symbols.truncate(2);
                symbols.push(way_in);
            }
            Stop { stage, file, symbols }
        });
        let mut stops: Vec<Stop> = stops.collect();
        stops.order_by(|stop| stop.stage);
        stops
    }

    /// The types and functions that some files are built around: at most three, the main one first.
    pub fn mainstays(&self, graph: &CodeGraph, files: &[FileId]) -> Vec<SymbolId> {
        let outer = files.iter().flat_map(|&file| graph.children(graph[file].symbol));
        let is_definition =
            |&it: &SymbolId| graph.is_own(it) && (graph[it].kind.is_type() || graph[it].kind.is_callable());
        let mut symbols: Vec<SymbolId> = outer.filter(is_definition).collect();
        symbols.order_by(|&it| Reverse(self.importance(it) / 8));
        let least = symbols.first().map_or(0, |&it| self.importance(it) / 3);
        let mut names = BTreeSet::new();
        symbols.into_iter().filter(|&it| self.importance(it) >= least && names.insert(graph[it].name)).take(3).collect()
    }

    /// What a feature is built around. A type that bears its name comes first, and stands for its interface too.
    pub fn mainstays_of(&self, graph: &CodeGraph, feature: &Feature) -> Vec<SymbolId> {
        let all = self.mainstays(graph, &feature.files);
        let is_implemented = |it: SymbolId| {
            graph[it].kind.is_contract() && all.iter().any(|&class| graph.supertypes(class).any(|base| base == it))
        };
        let mut symbols: Vec<SymbolId> = all.iter().copied().filter(|&it| !is_implemented(it)).collect();
        symbols.order_by(|&it| !feature.is_named_by(&graph[it].name));
        symbols
    }

    /// An application's areas that are chapters, the most important first.
    pub fn main_areas(&self) -> impl Iterator<Item = &Feature> {
        self.features().iter().filter(|feature| feature.origin.is_area() && feature.standing == Standing::Chapter)
    }

    /// For each main area, its model or what it is built around. What is used most in an application is its plumbing.
    pub fn centres_of_areas(&self, graph: &CodeGraph) -> Vec<SymbolId> {
        let centre = |area: &Feature| {
            let table = self.tables_of_feature(graph, area).first().map(|&table| &graph.system[table]);
            let is_named_as_area = |&model: &SymbolId| graph.is_core(model) && area.is_named_by(&graph[model].name);
            let model = table.and_then(|table| table.models.iter().copied().find(is_named_as_area));
            let mainstay = self.mainstays_of(graph, area).first().copied();
            // Where there are only functions, the most used is some button's.
            let inserts = table.into_iter().flat_map(|it| &it.accesses).filter(|it| it.action == Action::Insert);
            let in_product = inserts.filter(|access| !is_auxiliary(graph.path(access.by.file)));
            let maker = in_product.map(|access| access.by.symbol).find(is_named_as_area);
            model.or(mainstay.filter(|&it| graph[it].kind.is_type())).or(maker).or(mainstay)
        };
        self.main_areas().filter_map(centre).collect()
    }

    /// The types defined in some files, most important first.
    pub fn key_types(&self, graph: &CodeGraph, files: &[FileId]) -> Vec<SymbolId> {
        let mut types: Vec<SymbolId> = files.iter().flat_map(|&file| graph.symbols_in(file)).collect();
        types.retain(|&it| {
            let is_nested_options = graph.owner(it).is_some() && graph[it].name == "Meta";
            graph[it].kind.is_type()
                && graph.is_own(it)
                && !graph[it].flags.contains(DefFlags::LOCAL)
                && !is_nested_options
        });
        types.order_by(|&it| Reverse(self.importance(it) / 8));
        types
    }

    /// Whether a type is more than the shape of one file's own values, as a component's props are.
    pub fn is_worth_knowing(&self, graph: &CodeGraph, of: SymbolId) -> bool {
        graph[of].kind == SymbolKind::Class
            || graph[of].is_documented
            || graph.children(of).any(|member| graph[member].kind.is_callable())
            || graph.edges_to(of).any(|edge| edge.file != graph[of].file)
    }

    /// The hierarchies of the first of `types`, in at most `limit` types.
    pub fn hierarchy(&self, graph: &CodeGraph, types: &[SymbolId], limit: usize) -> Hierarchy {
        /// More subtypes side by side make a diagram too wide to read.
        const MAX_SUBTYPES: usize = 5;
        let supertypes = |of: SymbolId| {
            let edges = graph.edges_from(of).iter().filter(|it| it.kind.is_subtyping());
            edges
                .filter(|edge| graph.is_own(edge.to) && edge.to != edge.from)
                .map(|edge| (edge.from, edge.to, edge.kind))
        };
        let mut links = Vec::new();
        let mut shown = Vec::new();
        let mut subtypes = BTreeMap::<SymbolId, usize>::new();
        let mut left_out = Vec::new();
        for &subtype in types {
            for link @ (_, supertype, _) in supertypes(subtype).take(3) {
                let new: Vec<SymbolId> = [subtype, supertype].into_iter().filter(|it| !shown.contains(it)).collect();
                let siblings = subtypes.entry(supertype).or_default();
                if *siblings < MAX_SUBTYPES && shown.len() + new.len() <= limit && links.len() < limit + limit / 4 {
                    *siblings += 1;
                    shown.extend(new);
                    links.push(link);
                } else {
                    left_out.push(subtype);
                }
            }
        }
        left_out.dedup();
        left_out.retain(|it| !shown.contains(it));
        Hierarchy { links, left_out: left_out.len() }
    }
}

fn stage_of(graph: &CodeGraph, file: FileId) -> Stage {
    let path = graph[file].path.as_str();
    let count = |wanted: fn(SymbolKind) -> bool| graph.symbols_in(file).filter(|&it| wanted(graph[it].kind)).count();
    let operations = count(|kind| matches!(kind, SymbolKind::Function | SymbolKind::Method));
    let is_plain_data = operations * 2 <= count(SymbolKind::is_type);
    match tier_of_path(path) {
        _ if is_helper_path(path) || is_error_name(paths::stem(path).trim_end_matches('s')) => Stage::Support,
        _ if is_plain_data => Stage::Data,
        Some(Tier::Interface) => Stage::Entry,
        Some(Tier::Storage) => Stage::Data,
        // A folder of models may be the whole logic of a feature.
        Some(Tier::Model) if operations < 30 => Stage::Data,
        _ => Stage::Logic,
    }
}
