//! Divides the project's own files into features.
//!
//! Pins come first, then an application's areas or else names shared across layers, then folders. Calls only place
//! what is too small to stand alone, so an edit to a function rarely moves a file.

mod areas;
mod by_routes;
mod chapters;
mod folders;
mod layered;
mod naming;
mod subjects;

pub use areas::Topics;

use super::conventions::{is_auxiliary, key_words};
use super::ties::Ties;
use crate::base::paths;
use crate::graph::reads::Whole;
use crate::graph::{DefFlags, FileId, Graph, index_type};
use crate::index::CodeGraph;
use globset::{GlobBuilder, GlobSetBuilder};
use std::collections::BTreeMap;

/// A feature with so many functions and types is large.
const LARGE: usize = 100;

index_type!(
    /// A position in [`super::Analysis::features`]; it holds for one build.
    FeatureId, Features, list: Feature
);

#[derive(Clone, Debug)]
pub struct Feature {
    pub id: FeatureId,
    /// Words in title case, such as `Payment` or `Client API`; unique whatever the letter case.
    pub name: String,
    pub origin: Origin,
    /// The innermost folder that holds all its files.
    pub folder: String,
    /// In order of path.
    pub files: Vec<FileId>,
    /// How many functions and types it defines.
    pub size: Whole<usize>,
    pub is_large: bool,
    /// Examples, benchmarks or scripts rather than the product.
    pub is_auxiliary: bool,
    pub standing: Standing,
}

/// Where a feature comes in the table of contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Standing {
    Chapter,
    Under(FeatureId),
    /// Shared code, or what is no part of the product.
    Aside,
}

impl Feature {
    /// Whether an identifier has the last word of the feature's name: `SessionInterface` for `Sessions`.
    pub fn is_named_by(&self, identifier: &str) -> bool {
        key_words(&self.name).last().is_some_and(|word| key_words(identifier).contains(word))
    }
}

/// Why the files of a feature belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The config says so.
    Pinned,
    /// An application's routes, tables or files are named after one subject, which has this weight.
    Area(u32),
    /// They share a name across layers.
    SharedName,
    Folder,
    /// They gather around this file, in a folder that was split.
    File(FileId),
    /// They are what was left of a folder that was split.
    Rest,
}

impl Origin {
    pub fn is_area(self) -> bool {
        matches!(self, Self::Area(_))
    }
}

#[derive(Debug, Default)]
pub struct Features {
    /// The most important first.
    pub list: Vec<Feature>,
    pub of_file: Vec<Option<FeatureId>>,
    pub topics: Topics,
}

/// A feature before it has its final name.
struct Group {
    origin: Origin,
    /// The name as the config or the code spells it.
    label: String,
    folder: String,
    files: Vec<FileId>,
}

impl Features {
    pub fn new(graph: &CodeGraph, ties: &Ties, pins: &BTreeMap<String, Vec<String>>, is_application: bool) -> Self {
        let sizes: Vec<usize> = graph.file_ids().map(|file| size_of_file(graph, file)).collect();
        let is_code = |&file: &FileId| graph[file].is_core() && !graph.is_only_markup(file);
        let mut free: Vec<FileId> = graph.file_ids().filter(is_code).collect();
        let mut groups = take_pinned(graph, pins, &mut free);
        let total = free.iter().filter(|&&file| !is_auxiliary(&graph[file].path)).map(|file| sizes[file.index()]).sum();
        let (areas, topics) =
            if is_application { areas::take(graph, ties, &sizes, &mut free) } else { Default::default() };
        let has_areas = !areas.is_empty();
        let shared_names = if has_areas { Vec::new() } else { layered::take(graph, &mut free) };
        groups.extend(shared_names);
        folders::divide(graph, ties, &sizes, total, &free, has_areas, &mut groups);
        groups.extend(areas);

        let feature = |(name, Group { origin, mut files, .. }): (String, Group)| {
            files.sort_unstable();
            let size: usize = files.iter().map(|file| sizes[file.index()]).sum();
            Feature {
                id: FeatureId(0),
                name,
                origin,
                folder: common_folder(graph, &files).unwrap_or_default(),
                size: size.into(),
                is_large: size >= LARGE,
                is_auxiliary: files.iter().all(|&file| is_auxiliary(&graph[file].path)),
                standing: Standing::Chapter,
                files,
            }
        };
        let mut list: Vec<Feature> = naming::names(graph, &groups).into_iter().zip(groups).map(feature).collect();
        chapters::order(&mut list, ties);
        let mut of_file = vec![None; graph.files.len()];
        for (feature, id) in list.iter_mut().zip((0..).map(FeatureId)) {
            feature.id = id;
            feature.files.iter().for_each(|file| of_file[file.index()] = Some(id));
        }
        chapters::nest(&mut list, &of_file, ties);
        Self { list, of_file, topics }
    }
}

/// Counts definitions rather than lines, so that editing a body changes nothing.
fn size_of_file(graph: &CodeGraph, file: FileId) -> usize {
    let symbols = graph.symbols_in(file).map(|symbol| &graph[symbol]);
    let outer = symbols.filter(|symbol| !symbol.flags.intersects(DefFlags::LOCAL | DefFlags::TEST));
    outer.filter(|symbol| symbol.kind.is_callable() || symbol.kind.is_type()).count()
}

/// A pattern matches a file or any folder around it. The first pin by name wins.
fn take_pinned(graph: &CodeGraph, pins: &BTreeMap<String, Vec<String>>, free: &mut Vec<FileId>) -> Vec<Group> {
    let pinned = pins.iter().filter_map(|(name, patterns)| {
        let mut globs = GlobSetBuilder::new();
        for pattern in patterns {
            let pattern = pattern.trim_start_matches("./").trim_matches('/');
            globs.add(GlobBuilder::new(pattern).literal_separator(true).build().ok()?);
        }
        let globs = globs.build().ok()?;
        let matches = |path: &str| globs.is_match(path) || paths::ancestors(path).any(|folder| globs.is_match(folder));
        let files: Vec<FileId> = free.extract_if(.., |file| matches(&graph[*file].path)).collect();
        let folder = common_folder(graph, &files)?;
        Some(Group { origin: Origin::Pinned, label: name.clone(), folder, files })
    });
    pinned.collect()
}

fn common_folder(graph: &Graph, files: &[FileId]) -> Option<String> {
    let holds_all = |folder: &&str| files.iter().all(|&file| paths::is_within(&graph[file].path, folder));
    paths::ancestors(graph[*files.first()?].path.as_str()).find(holds_all).map(str::to_owned)
}
