//! Chooses where flows start: the ways into a feature, its main flow, and those of the whole project.

use super::actions::CHORES;
use super::{FULL_FLOW, Flow, Tracer};
use crate::analyse::conventions::{is_auxiliary, is_error_name, is_helper_path, key_words};
use crate::analyse::entries;
use crate::analyse::rank::points;
use crate::analyse::{EntryKind, EntryPoint, Feature, ProjectKind};
use crate::base::order::Order;
use crate::base::text::split_identifier;
use crate::graph::system::{Action, Role};
use crate::graph::{DefFlags, FileId, SymbolId, SymbolKind, Visibility};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// How many starts are traced to choose one.
const TRIED: usize = 6;
/// With so many flows that start at a route or a worker, no others are needed.
const ENOUGH_TRIGGERED: usize = 3;
/// So many features surely have a key flow, and so many may.
const LEADING_FEATURES: usize = 3;
const SURVEYED_FEATURES: usize = 30;
/// A flow is no better for making more changes than these.
const ENOUGH_CHANGES: usize = 5;
/// For a method of the class that a feature is named after.
const NAMESAKE_BONUS: u32 = 70;

/// A way into a set of files.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub symbol: SymbolId,
    /// `None` when it is other parts of the project that call it.
    pub kind: Option<EntryKind>,
    weight: u32,
}

impl Tracer<'_> {
    /// The ways into some files, which are in order of path: the best of each file, then the second best, and so on.
    pub fn starts(&self, files: &[FileId]) -> Vec<Start> {
        let mut starts = self.take_turns(self.starts_by_weight(files), |file| file.index());
        starts.order_by(|start| matches!(start.kind, None | Some(EntryKind::Api)));
        starts
    }

    /// The project's entry points: the best of each feature, then the second best, and so on.
    pub fn project_starts(&self) -> Vec<Start> {
        let entries = self.ways_in().into_iter();
        let (mut product, auxiliary): (Vec<Start>, Vec<Start>) = entries
            .map(|it| Start { symbol: it.symbol, kind: Some(it.kind), weight: it.weight })
            .partition(|it| !is_auxiliary(&self.graph.file_of(it.symbol).path));
        product = self.take_turns(product, |file| self.analysis.feature_of(file).map_or(0, |it| it.id.index()));
        product.extend(auxiliary);
        product
    }

    /// A command is entered through its main program, and has no API: what nothing calls there is handed over
    /// as a value, or unused.
    fn ways_in(&self) -> Vec<&EntryPoint> {
        let profile = self.analysis.profile(self.graph);
        let mut entries = Vec::from_iter(self.analysis.entry_points());
        if profile.kind == ProjectKind::Command {
            entries.retain(|it| it.kind != EntryKind::Api);
            entries.order_by(|it| Some(&it.symbol) != profile.programs.first());
        }
        entries
    }

    fn take_turns(&self, mut starts: Vec<Start>, group_of: impl Fn(FileId) -> usize) -> Vec<Start> {
        let mut taken: FxHashMap<usize, u32> = FxHashMap::default();

        starts.order_by(|start| {
            let turn = taken.entry(group_of(self.graph[start.symbol].file)).or_default();
            *turn += 1;
            *turn + 2 * u32::from(is_helper_path(&self.graph.file_of(start.symbol).path))
        });
        starts
    }

    fn starts_by_weight(&self, files: &[FileId]) -> Vec<Start> {
        let graph = self.graph;
        let is_inside = |file: FileId| files.binary_search(&file).is_ok();
        let entries = files.iter().flat_map(|&file| self.analysis.entry_points_in(graph, file));
        let mut starts: Vec<Start> =
            entries.map(|it| Start { symbol: it.symbol, kind: Some(it.kind), weight: it.weight }).collect();
        for id in files.iter().flat_map(|&file| graph.symbols_in(file)).filter(|&id| graph[id].kind.is_callable()) {
            let symbol = &graph[id];
            let is_minor = !matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method)
                || symbol.flags.intersects(DefFlags::PROPERTY | DefFlags::LOCAL)
                || matches!(symbol.visibility, Visibility::Protected | Visibility::Private)
                || self.is_abstract(id)
                || is_error_name(&symbol.name);
            // A call to the method that it overrides may land here too.
            let overridden = graph.overridden(id);
            let calls = [id]
                .into_iter()
                .chain(overridden.filter(|&it| self.is_abstract(it)))
                .flat_map(|it| graph.edges_to(it))
                .take(256)
                .filter(|edge| edge.is_sure_call() && graph.is_own(edge.from));
            let outside = if is_minor { 0 } else { calls.filter(|edge| !is_inside(edge.file)).take(16).count() };
            // A helper of its own feature is no way in, though a few outsiders borrow it.
            let is_helper = self.analysis.fan_in(id) > 8 * outside && outside < 16;
            if outside > 0 && !is_helper && graph.is_core(id) {
                let standing = self.analysis.importance(graph.owner(id).unwrap_or(id));
                let weight = entries::weight(graph, id, standing) + points(outside);
                let discount = 1 + u32::from(is_helper_path(&graph.file_of(id).path));
                starts.push(Start { symbol: id, kind: None, weight: weight / discount });
            }
        }
        for start in &mut starts {
            let first_word = split_identifier(&graph[start.symbol].name).first().map(|word| word.to_lowercase());
            if first_word.is_some_and(|word| CHORES.contains(&word.as_str())) {
                start.weight = start.weight * 3 / 4;
            }
        }
        // Among near equals, the author's order decides.
        starts.order_by(|start| (Reverse(start.weight / 24), start.symbol));
        let mut seen = rustc_hash::FxHashSet::default();
        starts.retain(|start| seen.insert(start.symbol));
        starts
    }

    /// At most `count` of those that change something; failing any, the one that shows most of the feature at work.
    pub fn feature_flows(&self, feature: &Feature, count: usize) -> Vec<Flow> {
        let triggered: Vec<Flow> = self.triggered_flows(feature).iter().take(count).cloned().collect();
        if triggered.is_empty() { Vec::from_iter(self.busiest_flow(feature)) } else { triggered }
    }

    /// `None` if all are too short.
    fn busiest_flow(&self, feature: &Feature) -> Option<Flow> {
        // In a large feature, two steps would only be an arbitrary corner of it.
        let least = if feature.is_large { 4 } else { 2 };
        let mut starts = self.starts_by_weight(&feature.files);
        let name = key_words(&feature.name);
        for start in starts
            .iter_mut()
            .filter(|it| self.graph.owner(it.symbol).is_some_and(|class| key_words(&self.graph[class].name) == name))
        {
            start.weight += NAMESAKE_BONUS;
        }
        starts.order_by(|start| Reverse(start.weight / 24));
        let flows = starts.into_iter().take(TRIED).enumerate().map(|(at, start)| {
            let flow = self.trace(start.symbol, FULL_FLOW);
            let inside = flow.symbols().filter(|&it| feature.files.binary_search(&self.graph[it].file).is_ok());
            ((start.weight / 2 + 3 * points(inside.count()) + 2 * points(flow.spine().len())) / 8, Reverse(at), flow)
        });
        flows
            .filter(|(.., flow)| flow.steps.len() >= least)
            .max_by_key(|&(worth, at, _)| (worth, at))
            .map(|(.., flow)| flow)
    }

    /// The first of each leading chapter, and then those that change most. One more that only stores a form would
    /// teach nothing new.
    fn main_triggered_flows(&self, count: usize) -> Vec<Flow> {
        let features = self.analysis.features().iter().filter(|feature| !feature.is_auxiliary).take(SURVEYED_FEATURES);
        let mut all: Vec<(usize, usize, &Flow)> = Vec::new();
        for (place, flows) in features.map(|it| self.triggered_flows(it)).filter(|it| !it.is_empty()).enumerate() {
            all.extend(flows.iter().enumerate().map(|(turn, flow)| (place, turn, flow)));
        }
        all.order_by(|&(place, turn, flow)| {
            let changes = flow.changes().count().min(ENOUGH_CHANGES);
            let is_leading = place < LEADING_FEATURES && turn == 0;
            (!is_leading, Reverse((2 * changes).saturating_sub(3 * turn + place / LEADING_FEATURES)), turn, place)
        });
        let mut chosen: Vec<(usize, usize, &Flow)> = Vec::new();
        for (place, turn, flow) in all {
            let repeats = |earlier: &Flow| {
                let shared = flow.changes().filter(|(part, _)| earlier.changes().any(|(known, _)| known == *part));
                2 * shared.count() > flow.changes().count()
            };
            let is_told = chosen.iter().any(|&(other, _, earlier)| other == place && repeats(earlier));
            let only_deletes = flow.changes().filter(|&(_, role)| role == Role::Accesses(Action::Delete)).count() * 2
                > flow.changes().count();
            if chosen.len() < count && !is_told && !(only_deletes && turn > 0) {
                chosen.push((place, turn, flow));
            }
        }
        chosen.order_by(|&(place, turn, _)| (place, turn));
        chosen.into_iter().map(|(.., flow)| flow.clone()).collect()
    }

    /// At most `count` flows: those that change something, then some from the project's entry points, each of which
    /// shows something new.
    pub(in crate::analyse) fn key_flows(&self, count: usize) -> Vec<Flow> {
        let graph = self.graph;
        let entries = self.ways_in().into_iter().filter(|it| !is_auxiliary(&graph.file_of(it.symbol).path));
        let mut flows = self.main_triggered_flows(count);
        if flows.len() >= ENOUGH_TRIGGERED {
            return flows;
        }
        let mut per_file = FxHashMap::<FileId, usize>::default();
        let allowed_per_file = if self.analysis.ranked_files().len() > 40 { 1 } else { 3 };
        for entry in entries.take(40 * count) {
            let taken = per_file.entry(graph[entry.symbol].file).or_default();
            if flows.len() == count || *taken == allowed_per_file {
                continue;
            }
            let flow = self.trace(entry.symbol, FULL_FLOW);
            let known = flow.symbols().filter(|&it| flows.iter().any(|other| other.symbols().any(|seen| seen == it)));
            let least = if entry.kind == EntryKind::Api && !flows.is_empty() { 3 } else { 1 };
            if flow.steps.len() >= least && known.count() * 3 <= flow.symbols().count() * 2 {
                *taken += 1;
                flows.push(flow);
            }
        }
        flows
    }
}
