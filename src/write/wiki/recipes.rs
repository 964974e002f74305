//! How to add one more of a kind that the project has many of.

use super::markdown;
use super::page::Page;
use crate::analyse::{Family, Feature, FileSet, Piece, families, is_auxiliary};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{FileId, Supporting};
use std::collections::BTreeMap;

const OF_FEATURE: usize = 3;
const OF_PROJECT: usize = 6;
const MAX_FILES: usize = 7;
const NAMED_THINGS: usize = 3;
/// Fewer migrations show no habit.
const LEAST_MIGRATIONS: usize = 2;
/// A file with a longer path is called by its folder and name.
const LONGEST_PATH: usize = 48;

pub fn of_feature(page: &Page, feature: &Feature) -> Vec<String> {
    let is_inside = |file: &&FileId| feature.files.binary_search(file).is_ok();
    let sets = page.analysis.file_sets(page.graph).iter();
    let own = sets.filter(|set| 2 * set.files.iter().filter(is_inside).count() > set.files.len());
    let families = clear_families(page, &feature.files);
    own.map(|set| of_set(page, set)).chain(families.iter().map(|it| of_family(page, it))).take(OF_FEATURE).collect()
}

pub fn of_project(page: &Page) -> Vec<String> {
    let graph = page.graph;
    let sets = page.analysis.file_sets(graph);
    let files: Vec<FileId> =
        graph.file_ids().filter(|&it| graph[it].is_core() && !is_auxiliary(graph.path(it))).collect();
    let mut families = clear_families(page, &files);
    families.retain(|family| !sets.iter().any(|set| set.files.contains(&family.example)));
    families.order_by(|family| std::cmp::Reverse(family.members.len()));
    let sets = sets.iter().map(|set| of_set(page, set));
    let routes = Some(of_routes(page)).filter(|line| !line.is_empty());
    sets.chain(routes)
        .chain(of_migrations(page))
        .chain(families.iter().take(OF_PROJECT).map(|it| of_family(page, it)))
        .collect()
}

/// Files that share only a folder are of a kind if what lists them lies in that folder or just above it.
fn clear_families(page: &Page, files: &[FileId]) -> Vec<Family> {
    let mut all = families(page.graph, files);
    all.retain(|Family { base, folder, registries, .. }| {
        let is_near =
            |&it: &FileId| [folder.as_str(), paths::folder(folder)].contains(&paths::folder(page.graph.path(it)));
        !folder.is_empty() && (base.is_some() || registries.iter().any(is_near))
    });
    all
}

fn of_set(page: &Page, set: &FileSet) -> String {
    let names: Vec<String> = set.things.iter().take(NAMED_THINGS).map(|name| markdown::code(name)).collect();
    let piece = |piece: &Piece| match *piece {
        Piece::File(file) => link(page, file),
        Piece::Folder(folder) => page.link_folder(folder, &format!("{}/", short(folder))),
    };
    let files = page.all_of(&set.example.iter().map(piece).collect::<Vec<_>>());
    let (example, names) = (&names[0], names.join(page.text("common.comma")));
    let generator = set.generator.map(|path| page.say("feature.add_generator", &[("file", &page.location(&path, 1))]));
    page.say("feature.add_set", &[("n", &set.things.len()), ("names", &names), ("example", example), ("files", &files)])
        + &naming(page, "feature.add_generated", &set.generated)
        + &generator.unwrap_or_default()
        + &naming(page, "feature.add_routes", &set.routed_in)
        + &naming(page, "feature.add_to", &set.registries)
}

fn of_family(page: &Page, Family { base, folder, members, example, registries, users }: &Family) -> String {
    let folder = page.link_folder(folder, &format!("{folder}/"));
    let key = if base.is_some() { "feature.add_heir" } else { "feature.add_sibling" };
    let (base, example) = (base.map(|base| page.link(base)).unwrap_or_default(), link(page, *example));
    let text = page.say(key, &[("n", &members.len()), ("base", &base), ("folder", &folder), ("example", &example)]);
    match registries[..] {
        [] => text + &naming(page, "feature.add_as", users),
        _ => text + &naming(page, "feature.add_to", registries),
    }
}

/// Empty unless the routes are listed somewhere besides.
pub fn of_routes(page: &Page) -> String {
    naming(page, "feature.add_route", page.analysis.route_lists(page.graph))
}

/// Of the folder that has the latest by name.
fn of_migrations(page: &Page) -> Option<String> {
    let graph = page.graph;
    let mut by_folder: BTreeMap<&str, Vec<FileId>> = BTreeMap::new();
    for file in graph.file_ids().filter(|&file| graph[file].supporting == Some(Supporting::Migration)) {
        // What orders them is a number; a snapshot or an index beside them has none.
        if paths::file_name(graph.path(file)).contains(|c: char| c.is_ascii_digit()) {
            by_folder.entry(paths::folder(graph.path(file))).or_default().push(file);
        }
    }
    let (folder, files) =
        by_folder.into_iter().max_by_key(|(_, files)| files.last().map(|&it| paths::file_name(graph.path(it))))?;
    let (folder, example) =
        (page.link_folder(folder, &format!("{folder}/")), paths::file_name(graph.path(*files.last()?)));
    let values: &[(&str, &dyn std::fmt::Display)] =
        &[("n", &files.len()), ("folder", &folder), ("example", &markdown::code(example))];
    (files.len() >= LEAST_MIGRATIONS).then(|| page.say("feature.add_migration", values))
}

/// The sentence that names some files; empty if there are none.
fn naming(page: &Page, key: &str, files: &[FileId]) -> String {
    let links = page.list(files.iter().map(|&file| link(page, file)), MAX_FILES);
    if files.is_empty() { String::new() } else { page.say(key, &[("files", &links), ("n", &files.len())]) }
}

fn link(page: &Page, file: FileId) -> String {
    page.link_as(page.graph[file].symbol, short(page.graph.path(file)))
}

fn short(path: &str) -> &str {
    if path.len() > LONGEST_PATH { paths::tail(path) } else { path }
}
