//! What the graph implies: hubs, reach, layers, features, flows, routes, state machines and cycles.
//! It knows no Markdown and no human language.

mod conventions;
mod cycles;
mod digest;
mod effects;
mod entries;
mod families;
mod features;
mod file_sets;
mod findings;
mod flow;
mod hubs;
mod layers;
mod parts;
mod patterns;
mod profile;
mod rank;
mod reading;
mod route_lists;
mod routes;
mod spread;
mod states;
mod ties;
mod unresolved;

pub use conventions::{Tier, is_auxiliary, is_container, is_generic, is_index_file, speaks_for_folder, tier_of_path};
pub use cycles::Cycle;
pub use effects::{Dealing, Dealings, Effect, Effects, Library, Served};
pub use entries::{EntryKind, EntryPoint};
pub use families::{Family, families};
pub use features::{Feature, FeatureId, Origin, Standing};
pub use file_sets::{FileSet, Piece};
pub use flow::{Condition, Flow, FlowStep, Start, StepTarget, Tracer, When};
pub use layers::{Bridge, Dependency, Layer, LayerKind, Structure};
pub use patterns::Pattern;
pub use profile::{CodeFile, Package, Packages};
pub use profile::{Command, FileCategory, Gap, NotableFile, Place, Profile, ProjectKind, Purpose, RoleStop, Tool, Why};
pub use reading::Hierarchy;
pub use routes::{Handler, Route, Routes};
pub use spread::Spread;
pub use states::{Source, StateMachine, Transition};
pub use ties::Ties;

use crate::base::config::Config;
use crate::base::order::Order;
use crate::graph::reads::{self, Whole};
use crate::graph::system::Part;
use crate::graph::{FileId, SymbolId};
use crate::index::CodeGraph;
use findings::Finding;
use std::sync::OnceLock;

const KEY_FLOWS: usize = 8;

/// What a graph implies, computed once and shared by descriptions, pages and queries. The methods that take the
/// graph again do their work when first called, on one thread: a rayon job that waited for other jobs
/// while it held a cell could be handed one that needs the same cell.
#[derive(Debug)]
pub struct Analysis {
    hubs: Whole<hubs::Hubs>,
    ties: Whole<ties::Ties>,
    features: Whole<features::Features>,
    ranks: Whole<rank::Ranks>,
    routes: Routes,
    entry_points: Whole<Vec<EntryPoint>>,
    entry_points_by_symbol: Whole<Vec<EntryPoint>>,
    actions: flow::Cache,
    key_flows: Whole<OnceLock<Vec<Flow>>>,
    structure: Whole<OnceLock<Structure>>,
    effects: OnceLock<Effects>,
    dealings: OnceLock<Dealings>,
    served: OnceLock<Served>,
    profile: Whole<OnceLock<Profile>>,
    unresolved: OnceLock<unresolved::UnresolvedCalls>,
    state_machines: Whole<OnceLock<Vec<StateMachine>>>,
    patterns: Whole<OnceLock<Vec<Pattern>>>,
    cycles: Whole<OnceLock<Vec<Cycle>>>,
    file_sets: Whole<OnceLock<Vec<FileSet>>>,
    route_lists: Whole<OnceLock<Vec<FileId>>>,
    table_users: Whole<OnceLock<Vec<parts::TableUsers>>>,
    feature_parts: Whole<OnceLock<Vec<Vec<Part>>>>,
}

impl Analysis {
    pub fn new(graph: &CodeGraph, config: &Config) -> Self {
        let ((hubs, routes), ties) = rayon::join(
            || (hubs::Hubs::new(graph, config.wiki.hub_threshold), Routes::new(graph)),
            || ties::Ties::new(graph),
        );
        let ranks = rank::Ranks::new(graph, &ties);
        let entry_points = entries::find(graph, &ranks.scores, &routes);
        let mut by_symbol = entry_points.clone();
        by_symbol.order_by(|entry| entry.symbol);
        let mut analysis = Self {
            hubs: hubs.into(),
            ties: ties.into(),
            features: Default::default(),
            ranks: ranks.into(),
            routes,
            entry_points: entry_points.into(),
            entry_points_by_symbol: by_symbol.into(),
            actions: flow::Cache::new(graph),
            key_flows: Default::default(),
            structure: Default::default(),
            effects: Default::default(),
            dealings: Default::default(),
            served: Default::default(),
            profile: Default::default(),
            unresolved: Default::default(),
            state_machines: Default::default(),
            patterns: Default::default(),
            cycles: Default::default(),
            file_sets: Default::default(),
            route_lists: Default::default(),
            table_users: Default::default(),
            feature_parts: Default::default(),
        };
        // The profile is made without features.
        let is_application = matches!(analysis.profile(graph).kind, ProjectKind::App | ProjectKind::Service);
        analysis.features = features::Features::new(graph, &analysis.ties, &config.features, is_application).into();
        analysis
    }

    /// The project's main flows, the weightiest first. [`Tracer`] traces any other.
    pub fn key_flows(&self, graph: &CodeGraph) -> &[Flow] {
        self.key_flows.get_or_init(|| Tracer::new(graph, self).key_flows(KEY_FLOWS))
    }

    /// The dependencies between features, the layers, and the calls between layers.
    pub fn structure(&self, graph: &CodeGraph) -> &Structure {
        self.structure.get_or_init(|| Structure::new(graph, self))
    }

    /// Those from and to a feature, in the order of [`Structure::dependencies`].
    pub fn dependencies_of(&self, graph: &CodeGraph, feature: FeatureId) -> impl Iterator<Item = &Dependency> {
        let structure = Finding::Dependencies.read(feature.0, &self.structure, || Structure::new(graph, self));
        structure.dependencies.iter().filter(move |it| it.from == feature || it.to == feature)
    }

    pub fn state_machines(&self, graph: &CodeGraph) -> &[StateMachine] {
        Finding::StateMachines.read(0, &self.state_machines, || states::find(graph)).as_slice()
    }

    /// By kind, and the most telling first.
    pub fn patterns(&self, graph: &CodeGraph) -> &[Pattern] {
        self.patterns.get_or_init(|| patterns::find(graph, self))
    }

    /// Import cycles among the project's own files, largest first.
    pub fn cycles(&self, graph: &CodeGraph) -> &[Cycle] {
        self.cycles.get_or_init(|| cycles::find(graph, &self.ties))
    }

    pub fn file_sets(&self, graph: &CodeGraph) -> &[FileSet] {
        Finding::FileSets.read(0, &self.file_sets, || file_sets::find(graph)).as_slice()
    }

    pub fn route_lists(&self, graph: &CodeGraph) -> &[FileId] {
        Finding::RouteLists.read(0, &self.route_lists, || route_lists::find(graph)).as_slice()
    }

    pub fn effects(&self, graph: &CodeGraph) -> &Effects {
        self.effects.get_or_init(|| Effects::new(graph))
    }

    pub fn dealings(&self, graph: &CodeGraph) -> &Dealings {
        self.dealings.get_or_init(|| Dealings::new(graph, self))
    }

    pub fn served(&self, graph: &CodeGraph) -> &Served {
        self.served.get_or_init(|| Served::new(graph))
    }

    /// How many calls in the project's own code have no sure target, and may be calls of this symbol.
    pub fn unresolved_calls(&self, graph: &CodeGraph, symbol: SymbolId) -> usize {
        self.unresolved(graph).of(graph, symbol)
    }

    fn unresolved(&self, graph: &CodeGraph) -> &unresolved::UnresolvedCalls {
        self.unresolved.get_or_init(|| unresolved::UnresolvedCalls::new(graph))
    }

    /// The one graph of files.
    pub fn ties(&self) -> &Ties {
        &self.ties
    }

    /// Its kind, stack and commands; [`Profile::test_command`] is how to test it.
    pub fn profile(&self, graph: &CodeGraph) -> &Profile {
        self.profile.get_or_init(|| Profile::new(graph, self))
    }

    pub fn routes(&self) -> &Routes {
        &self.routes
    }

    /// The most important first.
    pub fn features(&self) -> &[Feature] {
        Finding::Features.note();
        &self.features.unnoted().list
    }

    pub fn feature(&self, id: FeatureId) -> &Feature {
        &self.features()[id.index()]
    }

    /// `None` for a test, generated or vendored file.
    pub fn feature_of(&self, file: FileId) -> Option<&Feature> {
        self.feature_id_of(file).map(|id| self.feature(id))
    }

    pub fn feature_id_of(&self, file: FileId) -> Option<FeatureId> {
        reads::note_file(file);
        self.features.unnoted().of_file[file.index()]
    }

    /// Weightiest first. A library has many: take the first few.
    pub fn entry_points(&self) -> &[EntryPoint] {
        &self.entry_points
    }

    /// In order of symbol.
    pub fn entry_points_in(&self, graph: &CodeGraph, file: FileId) -> &[EntryPoint] {
        Finding::EntryPoints.note_of(file.0);
        let (all, own) = (self.entry_points_by_symbol.unnoted(), graph[file].symbol);
        let last = graph.whole_file(file).last().unwrap_or(own);
        &all[all.partition_point(|it| it.symbol < own)..all.partition_point(|it| it.symbol <= last)]
    }

    /// Higher for what a newcomer should meet sooner; zero outside the project's own code.
    /// Scores compare files with files, and symbols with symbols.
    pub fn importance(&self, symbol: SymbolId) -> u32 {
        reads::note_symbol(symbol);
        self.ranks.unnoted().scores[symbol.index()]
    }

    /// The project's own files, most important first.
    pub fn ranked_files(&self) -> &[FileId] {
        &self.ranks.files
    }

    /// Those of some files that are among [`Self::ranked_files`], in that order.
    pub fn ranked(&self, graph: &CodeGraph, files: &[FileId]) -> Vec<FileId> {
        rank::ranked(graph, files.to_vec(), |symbol| self.importance(symbol))
    }

    /// How many distinct callers in the project's own code surely call the symbol.
    pub fn fan_in(&self, symbol: SymbolId) -> usize {
        reads::note_symbol(symbol);
        self.hubs.unnoted().fan_in[symbol.index()] as usize
    }

    pub fn is_hub(&self, symbol: SymbolId) -> bool {
        reads::note_symbol(symbol);
        self.hubs.unnoted().is_hub[symbol.index()]
    }

    /// Most called first.
    pub fn hubs(&self) -> &[SymbolId] {
        &self.hubs.ranked
    }
}
