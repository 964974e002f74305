//! The outside systems that an image or a client library shows.

use super::packages::Packages;
use super::picture::{Picture, User};
use crate::graph::system::{Place, Tie};
use crate::graph::{Confidence, FileId, Name};
use crate::index::facts::SiteId;
use crate::index::link::Context;
use crate::index::stack::{Knowledge, OutsideRule, by_package};
use crate::index::{CodeGraph, Outcome};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// A system's name, with what is known of it.
pub type Known = (&'static str, &'static OutsideRule);

pub fn known() -> impl Iterator<Item = Known> {
    Knowledge::get().outside.iter().map(|(name, rule)| (name.as_str(), rule))
}

/// `postgres` for `docker.io/library/postgres:18`, also as the default of a variable.
pub fn image_name(image: &str) -> &str {
    let image = image.strip_prefix("${").and_then(|rest| rest.split_once(":-")).map_or(image, |(_, default)| default);
    let untagged = image.split_once(":$").map_or(image, |(name, _)| name);
    let last = untagged.rsplit('/').next().unwrap_or(untagged);
    last.split([':', '@']).next().unwrap_or(last).trim_end_matches('}')
}

pub fn by_image(image: &str) -> Option<Known> {
    // `mssql/server`
    let name = Some(image_name(image)).filter(|&name| name != "server").or_else(|| image.rsplit('/').nth(1))?;
    let is_companion = ["exporter", "-ui", "express", "admin", "commander"].iter().any(|end| name.ends_with(end));
    known().find(|(_, rule)| rule.images.fit(name)).filter(|_| !is_companion)
}

/// An import says which code uses a system. A manifest counts for those that no code names, such as a driver.
pub fn add_clients(graph: &CodeGraph, packages: &Packages, picture: &mut Picture) {
    for family in Knowledge::get().ecosystems.iter().map(|ecosystem| ecosystem.family.as_str()) {
        let clients: FxHashMap<&str, Known> =
            known().flat_map(|system| system.1.clients(family).map(move |client| (client, system))).collect();
        let mut seen: FxHashMap<Name, Option<Known>> = FxHashMap::default();
        let mut imported: BTreeSet<(&str, &str)> = BTreeSet::new();
        let files = packages.all().flat_map(|package| &package.files).filter(|&&file| graph[file].family == family);
        for &file in files {
            for &(module, line) in &graph[file].external_imports {
                let look_up = || by_package(&clients, &module.replace("::", "."));
                let Some((name, rule)) = *seen.entry(module).or_insert_with(look_up) else { continue };
                let tie = Tie { file, line, symbol: graph[file].symbol, confidence: Confidence::Exact };
                let by = if calls_into(graph, file, &module) { User::Code(tie) } else { User::Declaration(tie) };
                picture.add_outside(name, rule.kind, Place { path: graph[file].path, line }, Some(by));
                imported.extend(crate::base::paths::ancestors(graph.path(file)).map(|folder| (folder, name)));
            }
        }
        let manifests = packages.all().flat_map(|package| &package.manifests);
        for manifest in manifests.filter(|manifest| manifest.ecosystem.family == family) {
            let folder = manifest.folder();
            let system_of = |dependency: &str| {
                // `group:artifact`, or `@scope/package`
                let artifact = || {
                    by_package(&clients, dependency.split_once(if dependency.starts_with('@') { '/' } else { ':' })?.1)
                        .filter(|_| !dependency.starts_with("@types/"))
                };
                by_package(&clients, dependency)
                    .or_else(artifact)
                    .filter(|(name, _)| !imported.contains(&(folder, name)))
            };
            let excluded = manifest.excluded_dependencies();
            picture.excluded.extend(excluded.iter().filter_map(|(it, _)| Some((folder, system_of(it)?.0))));
            for (dependency, at) in manifest.runtime_dependencies() {
                let Some((name, rule)) = system_of(&dependency) else { continue };
                picture.excluded.remove(&(folder, name));
                picture.add_outside(name, rule.kind, at, Some(User::Package { folder, family: Some(family) }));
            }
        }
    }
}

fn calls_into(graph: &CodeGraph, file: FileId, module: &str) -> bool {
    let mut outcomes = (0..graph.facts(file).sites.len()).flat_map(|site| graph.outcomes_at(file, SiteId::at(site)));
    outcomes.any(|outcome| matches!(outcome, Outcome::External(path) if path.starts_with(module)))
}

/// A client that is built into a language or a framework is not imported.
pub fn add_called(context: &Context, picture: &mut Picture) {
    for (name, rule) in known() {
        let calls = rule.calls.iter().flat_map(|function| context.lookup.calls(function));
        for call in calls.filter(|call| call.outcome.sure_target().is_none()) {
            if picture.packages.holds(context.graph, call.file) {
                let tie = context.tie(call.file, &call.site, Confidence::Inferred);
                picture.add_outside(name, rule.kind, tie.place(context.graph), Some(User::Code(tie)));
            }
        }
    }
}
