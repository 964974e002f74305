//! How features depend on each other, the layers that this implies, and the calls between layers.

use super::conventions::{Tier, tier_of_path};
use super::{Analysis, FeatureId, Origin};
use crate::base::order::Order;
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// All that one feature takes from another.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Dependency {
    pub from: FeatureId,
    pub to: FeatureId,
    pub calls: u32,
    /// The sum of [`super::ties::Tie::strength`] over its files.
    pub strength: u32,
    /// It runs against stronger dependencies, and closes a circle with them.
    pub is_backward: bool,
    /// A chain of other forward dependencies leads the same way.
    pub is_implied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum LayerKind {
    /// Named by the project's own folders and files.
    Named(Tier),
    /// Beside named layers, and in none of them.
    Unnamed,
    /// Builds on the rest, and little builds on it.
    Outer,
    Middle,
    /// The rest builds on it.
    Foundation,
    /// Neither uses nor is used by another feature.
    Standalone,
    /// Examples, benchmarks and scripts.
    Auxiliary,
}

impl LayerKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Named(tier) => tier.into(),
            other => other.into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub kind: LayerKind,
    pub files: Vec<FileId>,
    /// Those with a file in the layer, largest first.
    pub features: Vec<FeatureId>,
}

/// The calls from one layer into another.
#[derive(Clone, Debug)]
pub struct Bridge {
    pub from: LayerKind,
    pub to: LayerKind,
    pub calls: usize,
    /// What is called, with how many of the calls; most called first.
    pub targets: Vec<(SymbolId, usize)>,
}

impl Bridge {
    /// Whether an inner layer calls an outer one.
    pub fn is_upward(&self) -> bool {
        self.from > self.to && !matches!(self.from, LayerKind::Unnamed | LayerKind::Auxiliary)
    }
}

#[derive(Debug)]
pub struct Structure {
    /// Strongest first.
    pub dependencies: Vec<Dependency>,
    /// From the outside in.
    pub layers: Vec<Layer>,
    /// In the order of the layers.
    pub bridges: Vec<Bridge>,
}

impl Structure {
    pub(super) fn new(graph: &CodeGraph, analysis: &Analysis) -> Self {
        let (dependencies, below) = dependencies(analysis);
        let by_depth = layers_by_depth(analysis, &dependencies, &below);
        let product = analysis.features().iter().filter(|feature| !feature.is_auxiliary);
        let tiers: Vec<Option<Tier>> =
            product.flat_map(|it| &it.files).map(|&it| tier_of_path(&graph[it].path)).collect();
        let named: Vec<Tier> = tiers.iter().flatten().copied().collect();
        let has_shared_names =
            analysis.features().iter().any(|feature| matches!(feature.origin, Origin::SharedName | Origin::Area(_)));
        let is_common = |tier: Tier| named.iter().filter(|&&it| it == tier).count() * 10 > named.len();
        let is_named = is_common(Tier::Interface)
            && (is_common(Tier::Logic) || is_common(Tier::Storage))
            && named.len() * 2 > tiers.len()
            || has_shared_names && named.len() * 3 > tiers.len();

        let layer_of = |file: FileId| {
            let feature = analysis.feature_of(file)?;
            Some(match () {
                () if feature.is_auxiliary => LayerKind::Auxiliary,
                () if is_named => tier_of_path(&graph[file].path).map_or(LayerKind::Unnamed, LayerKind::Named),
                () => by_depth[feature.id.index()],
            })
        };
        let of_file: Vec<Option<LayerKind>> = graph.file_ids().map(layer_of).collect();
        let mut files: BTreeMap<LayerKind, Vec<FileId>> = BTreeMap::new();
        for (file, kind) in graph.file_ids().zip(&of_file) {
            kind.iter().for_each(|&kind| files.entry(kind).or_default().push(file));
        }
        let layers = files.into_iter().map(|(kind, files)| {
            let features: BTreeSet<FeatureId> =
                files.iter().filter_map(|&it| Some(analysis.feature_of(it)?.id)).collect();
            let mut features = Vec::from_iter(features);
            features.order_by(|&id| Reverse(super::rank::points(*analysis.feature(id).size)));
            Layer { kind, files, features }
        });
        Self { dependencies, layers: layers.collect(), bridges: bridges(graph, &of_file) }
    }
}

/// The dependencies, and for each feature all those that lie below it once circles are cut.
fn dependencies(analysis: &Analysis) -> (Vec<Dependency>, Vec<BTreeSet<FeatureId>>) {
    let mut sums: BTreeMap<(FeatureId, FeatureId), (u32, u32)> = BTreeMap::new();
    for tie in analysis.ties.all() {
        if let (Some(from), Some(to)) = (analysis.feature_of(tie.from), analysis.feature_of(tie.to))
            && from.id != to.id
        {
            let sum = sums.entry((from.id, to.id)).or_default();
            *sum = (sum.0 + tie.calls, sum.1 + tie.strength());
        }
    }
    let dependency = |((from, to), (calls, strength))| Dependency {
        from,
        to,
        calls,
        strength,
        is_backward: false,
        is_implied: false,
    };
    let mut dependencies: Vec<Dependency> = sums.into_iter().map(dependency).collect();
    dependencies.order_by(|dependency| Reverse(dependency.strength));

    let mut below = vec![BTreeSet::new(); analysis.features().len()];
    let mut direct = vec![Vec::new(); below.len()];
    for Dependency { from, to, is_backward, .. } in &mut dependencies {
        *is_backward = below[to.index()].contains(from);
        if *is_backward {
            continue;
        }
        direct[from.index()].push(*to);
        if !below[from.index()].contains(to) {
            let gained: Vec<FeatureId> = below[to.index()].iter().copied().chain([*to]).collect();
            let above = below.iter_mut().enumerate().filter(|(at, set)| *at == from.index() || set.contains(from));
            above.filter(|(_, set)| !set.contains(to)).for_each(|(_, set)| set.extend(&gained));
        }
    }
    for Dependency { from, to, is_implied, .. } in &mut dependencies {
        *is_implied = direct[from.index()].iter().any(|other| below[other.index()].contains(to));
    }
    (dependencies, below)
}

/// Places a feature by how many lie below it and above it, so a forward dependency never leads outward.
fn layers_by_depth(analysis: &Analysis, dependencies: &[Dependency], below: &[BTreeSet<FeatureId>]) -> Vec<LayerKind> {
    let mut above = vec![0; below.len()];
    for feature in analysis.features().iter().filter(|feature| !feature.is_auxiliary) {
        below[feature.id.index()].iter().for_each(|lower| above[lower.index()] += 1);
    }
    let tied: BTreeSet<FeatureId> = dependencies.iter().flat_map(|it| [it.from, it.to]).collect();
    let layer = |id: FeatureId| match (above[id.index()], below[id.index()].len()) {
        _ if !tied.contains(&id) => LayerKind::Standalone,
        (above, below) if above * 4 <= below => LayerKind::Outer,
        (above, below) if below * 4 <= above => LayerKind::Foundation,
        _ => LayerKind::Middle,
    };
    analysis.features().iter().map(|feature| layer(feature.id)).collect()
}

fn bridges(graph: &CodeGraph, layer_of: &[Option<LayerKind>]) -> Vec<Bridge> {
    let mut calls: BTreeMap<(LayerKind, LayerKind), BTreeMap<SymbolId, usize>> = BTreeMap::new();
    for edge in graph.edges.iter().filter(|edge| edge.is_sure_call()) {
        if let Some(from) = layer_of[edge.file.index()]
            && let Some(to) = layer_of[graph[edge.to].file.index()]
            && from != to
            && graph.is_own(edge.from)
        {
            *calls.entry((from, to)).or_default().entry(edge.to).or_default() += 1;
        }
    }
    let bridges = calls.into_iter().map(|((from, to), targets)| {
        let mut targets = Vec::from_iter(targets);
        targets.order_by(|&(_, count)| Reverse(count));
        Bridge { from, to, calls: targets.iter().map(|(_, count)| count).sum(), targets }
    });
    bridges.collect()
}
