//! Reads compose files.

use super::addresses::hosts_in;
use super::deployment::{Deployment, Unit, Variable};
use super::packages::Packages;
use crate::base::order::Order;
use crate::base::text::is_among;
use crate::base::{paths, yaml};
use crate::graph::Name;
use crate::graph::system::Place;
use crate::index::CodeGraph;
use crate::index::stack::describes_deployment;
use rustc_hash::FxHashMap;
use serde_yaml::{Mapping, Value};

pub fn deployments(graph: &CodeGraph, packages: &Packages) -> Vec<Deployment> {
    files(graph).filter_map(|(path, text)| read(graph, path, text, packages)).collect()
}

/// The folders from which images are built.
pub fn build_contexts(graph: &CodeGraph) -> Vec<&'static str> {
    let mut contexts = Vec::new();
    for (path, text) in files(graph).filter(|(_, text)| text.contains("build:")) {
        let Some(services) = services(text) else { continue };
        let built = services.values().filter_map(|service| context_of(&service["build"], paths::folder(path)));
        contexts.extend(built.map(|folder| Name::from(&folder).as_str()));
    }
    contexts
}

fn context_of(build: &Value, folder: &str) -> Option<String> {
    let written = build.as_str().or_else(|| build.as_mapping().map(|_| build["context"].as_str().unwrap_or(".")))?;
    paths::join(folder, written)
}

fn services(text: &str) -> Option<Mapping> {
    let mut file: Value = yaml::parse(text).ok()?;
    file.apply_merge().ok()?;
    file.get("services")?.as_mapping().cloned()
}

/// The outermost and most plainly named first, as it names the services.
fn files(graph: &CodeGraph) -> impl Iterator<Item = (&str, &str)> {
    let is_compose =
        |path: &str| ["compose", "docker-compose"].iter().any(|start| paths::file_name(path).starts_with(start));
    let manifests = graph.inventory.manifests.iter();
    let mut files: Vec<_> = manifests
        .filter(|(path, _)| is_compose(path) && matches!(paths::extension(path), "yml" | "yaml"))
        .filter(|(path, _)| describes_deployment(path))
        .collect();
    files.order_by(|(path, _)| (path.matches('/').count(), path.len()));
    files.into_iter().map(|(path, text)| (path.as_str(), text.as_str()))
}

fn read(graph: &CodeGraph, path: &str, text: &str, packages: &Packages) -> Option<Deployment> {
    let services = services(text)?;
    let folder = paths::folder(path);
    if services.values().any(|service| mounts_source(service, folder, packages)) {
        return None;
    }
    let lines = lines_of_keys(text);
    let one_offs: Vec<&str> = services.values().flat_map(awaited_to_end).collect();
    let mut units = Vec::new();
    for (name, service) in services.iter().filter_map(|(name, service)| Some((name.as_str()?, service))) {
        let image = service["image"].as_str().unwrap_or_default();
        let folder = built_folder(graph, name, &service["build"], folder, packages);
        // With neither, it only adjusts a service of another file.
        if image.is_empty() && service["build"].is_null() || one_offs.contains(&name) {
            continue;
        }
        let at = Place::new(path, lines.get(name).copied().unwrap_or(1));
        // What it takes from the shell that starts it is not its own.
        let own = environment(service).filter(|(_, value)| !value.contains('$'));
        units.push(Unit {
            name: name.into(),
            at,
            environment: own.map(|(name, value)| Variable { name: name.into(), value: Some(value), at }).collect(),
            folder,
            image: image.into(),
            has_command: !service["command"].is_null() && service["ports"].is_null(),
            uses: uses(service),
        });
    }
    // An image that one service builds is the same code for the others.
    let built: FxHashMap<String, &str> =
        units.iter().filter_map(|unit| Some((unit.image.clone(), unit.folder?))).collect();
    for unit in units.iter_mut().filter(|unit| unit.folder.is_none() && !unit.image.is_empty()) {
        unit.folder = built.get(&unit.image).copied();
    }
    Some(units)
}

/// The line of each key at the depth of the services' names.
fn lines_of_keys(text: &str) -> FxHashMap<&str, u32> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let lines = text.lines().zip(1..).skip_while(|(line, _)| !line.starts_with("services:")).skip(1);
    let lines: Vec<(&str, u32)> =
        lines.filter(|(line, _)| line.contains(':') && !line.trim().starts_with('#')).collect();
    let depth = lines.first().map(|(line, _)| indent(line));
    let keys = lines.into_iter().rev().filter(|(line, _)| Some(indent(line)) == depth);
    keys.filter_map(|(line, number)| Some((line.split_once(':')?.0.trim().trim_matches(['"', '\'']), number))).collect()
}

/// A container that runs the working copy is for development.
fn mounts_source(service: &Value, folder: &str, packages: &Packages) -> bool {
    let volumes = service["volumes"].as_sequence().into_iter().flatten();
    let mut sources =
        volumes.filter_map(|volume| volume["source"].as_str().or_else(|| volume.as_str()?.split(':').next()));
    sources.any(|source| {
        source.starts_with('.') && paths::join(folder, source).is_some_and(|mounted| packages.at(&mounted).is_some())
    })
}

fn awaited_to_end(service: &Value) -> impl Iterator<Item = &str> {
    let awaited = service["depends_on"].as_mapping().into_iter().flatten();
    let ended = awaited.filter(|(_, how)| how["condition"].as_str() == Some("service_completed_successfully"));
    ended.filter_map(|(name, _)| name.as_str())
}

/// The package around its Dockerfile if that lies inside its context, else one of its name there, else the context's.
/// None if an extra Dockerfile takes no file from there.
fn built_folder(
    graph: &CodeGraph,
    name: &str,
    build: &Value,
    folder: &str,
    packages: &Packages,
) -> Option<&'static str> {
    let context = context_of(build, folder)?;
    let dockerfile = paths::join(&context, build["dockerfile"].as_str().unwrap_or("Dockerfile"))?;
    let copies = |line: &str| {
        line.split_whitespace().next().is_some_and(|word| is_among(word, "copy add")) || line.contains("type=bind")
    };
    let is_extra = paths::file_name(&dockerfile) != "Dockerfile";
    if is_extra && graph.inventory.manifests.get(&Name::from(&dockerfile)).is_some_and(|text| !text.lines().any(copies))
    {
        return None;
    }
    let around = packages.around(&dockerfile).folder;
    let is_inside = |folder: &&str| *folder != context && paths::is_within(folder, &context);
    let named = || packages.named(name).map(|package| package.folder).filter(is_inside);
    // A context without a manifest may still hold most of a package's code.
    let outer = packages.around(&format!("{context}/"));
    let held = outer.files.iter().filter(|&&file| paths::is_within(graph.path(file), &context)).count();
    let whole = Some(outer.folder).filter(|&folder| folder == context || 2 * held > outer.files.len());
    Some(around).filter(is_inside).or_else(named).or(whole)
}

fn uses(service: &Value) -> Vec<String> {
    let mut names = Vec::new();
    for key in ["depends_on", "links", "external_links"] {
        let listed = service[key].as_sequence().into_iter().flatten();
        let mapped = service[key].as_mapping().into_iter().flat_map(|map| map.keys());
        let written = listed.chain(mapped).filter_map(|name| name.as_str()?.split(':').next());
        names.extend(written.map(String::from));
    }
    for (key, value) in environment(service) {
        names.extend(hosts_in(key, &value).into_iter().map(String::from));
    }
    names
}

fn environment(service: &Value) -> impl Iterator<Item = (&str, String)> {
    let environment = &service["environment"];
    let listed = environment.as_sequence().into_iter().flatten().filter_map(|entry| entry.as_str()?.split_once('='));
    let text = |value: &Value| match value {
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => value.as_str().map(String::from),
    };
    let mapped = environment.as_mapping().into_iter().flatten();
    let mapped = mapped.filter_map(move |(key, value)| Some((key.as_str()?, text(value)?)));
    listed.map(|(key, value)| (key, value.to_owned())).chain(mapped)
}
