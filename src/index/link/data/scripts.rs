//! The schemas that Prisma files and SQL make, in files of its own or in strings.

use super::naming::natural_order;
use super::schema::Schema;
use super::strings::Strings;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::OutsideKind;
use crate::graph::{FileId, Name};
use crate::index::CodeGraph;
use crate::index::formats::schema::Change;
use crate::index::formats::{Content, prisma};
use crate::index::stack::{Holds, Knowledge, OutsideRule};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Words in a path that show that a script is not the schema.
#[rustfmt::skip]
const ASIDE_FOLDERS: &[&str] = &[
    "test", "tests", "__tests__", "testdata", "spec", "e2e", "fixture", "fixtures", "__fixtures__", "seed", "seeds",
    "seeders", "down", "downgrade", "downgrades", "rollback", "rollbacks", "revert", "undo", "verify", "node_modules",
    "vendor", "third_party",
];
const UNDOING_WORDS: &[&str] = &["down", "rollback", "undo", "downgrade", "uninstall", "revert"];
/// The names of scripts that hold the outcome of all migrations.
const SNAPSHOTS: &[&str] = &["latest", "structure", "current"];
/// How the names of scripts start that run before others with no number.
const FIRST_SCRIPTS: &[&str] = &["schema", "init", "create", "install", "base", "setup", "table"];

pub fn is_aside(path: &str) -> bool {
    let name = paths::stem(path).to_lowercase();
    let words: Vec<&str> = name.split(['.', '_', '-']).collect();
    // Flyway's `U2__name.sql` undoes `V2__name.sql`.
    let is_undo_script =
        name.contains("__") && name.strip_prefix('u').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let only_drops = words.first() == Some(&"drop") || words.starts_with(&["schema", "drop"]);
    is_undo_script
        || name.contains(".undo.")
        || only_drops
        || words.last().is_some_and(|last| UNDOING_WORDS.contains(last))
        || paths::folder(path).split('/').any(|folder| ASIDE_FOLDERS.contains(&folder.to_lowercase().as_str()))
}

pub fn prisma(graph: &CodeGraph) -> Schema {
    let mut models: Vec<(Name, &prisma::Model)> = Vec::new();
    for document in graph.documents.iter().filter(|document| !is_aside(&document.path)) {
        if let Some(Content::Prisma(found)) = document.content() {
            models.extend(found.iter().map(|model| (document.path, model)));
        }
    }
    let names: FxHashSet<&str> = models.iter().map(|(_, model)| model.name.as_str()).collect();
    let mut schema = Schema::default();
    for (path, model) in models {
        model.changes(|name| names.contains(name)).into_iter().for_each(|change| schema.apply(path, change));
        if let Some(draft) = schema.get(&model.table) {
            let relations = model.fields.iter().filter(|field| names.contains(field.base_type()));
            draft.leads = relations.map(|field| (field.column.alias.clone(), field.base_type().into())).collect();
        }
    }
    schema
}

struct Script {
    path: Name,
    changes: Vec<Change>,
}

/// One schema for each folder of scripts, the fullest first. `taken` are the files that a builder has replayed.
pub fn sql(graph: &CodeGraph, strings: &Strings, taken: &FxHashSet<FileId>) -> Vec<Schema> {
    let mut scripts = Vec::new();
    for document in graph.documents.iter() {
        if let Some(Content::Sql(changes)) = document.content() {
            scripts.push(Script { path: document.path, changes: changes.clone() });
        }
    }
    for file in graph.file_ids().filter(|file| !taken.contains(file)) {
        let changes = strings.definitions(graph, file).into_iter().map(|(_, change)| change).collect();
        scripts.push(Script { path: graph[file].path, changes });
    }
    scripts.retain(|script| !script.changes.is_empty() && !is_aside(&script.path));
    scripts.order_by(|script| order(&script.path));

    let mut schemas: BTreeMap<&str, Schema> = BTreeMap::new();
    for Script { path, changes } in scripts {
        let schema = schemas.entry(series(path.as_str())).or_default();
        changes.into_iter().for_each(|change| schema.apply(path, change));
    }
    let mut schemas: Vec<(&str, Schema)> = schemas.into_iter().collect();
    schemas.order_by(|(series, schema)| {
        let columns: usize = schema.drafts.values().map(|draft| draft.columns.len()).sum();
        Reverse((is_snapshot(series), schema.drafts.len(), columns))
    });
    // The main schema gives a table its columns, however much fuller that for another kind of database is. Of the latter,
    // a whole script says more than migrations, which leave their scratch tables behind.
    schemas.order_by(|(series, schema)| {
        let is_whole = || schema.drafts.values().any(|draft| paths::stem(&draft.at.path) == "schema");
        database_of(series).filter(|(_, rule)| rule.holds == Holds::OwnTables).map(|_| !is_whole())
    });
    let mut seen = FxHashSet::default();
    for (series, schema) in &mut schemas {
        if let Some((database, rule)) = database_of(series) {
            schema.locate(database);
            schema.stands_apart = seen.insert(database) && rule.holds == Holds::OwnTables;
        }
    }
    schemas.into_iter().map(|(_, schema)| schema).collect()
}

/// The database after which a folder is named.
fn database_of(series: &str) -> Option<(&'static str, &'static OutsideRule)> {
    let databases = Knowledge::get().outside.iter().filter(|(_, rule)| rule.kind == OutsideKind::Database);
    let named = |folder: &str| databases.clone().find(|(_, rule)| rule.schemes.fit(&folder.to_lowercase()));
    series.rsplit('/').find_map(named).map(|(name, rule)| (name.as_str(), rule))
}

fn is_snapshot(path: &str) -> bool {
    paths::extension(path) == "sql" && SNAPSHOTS.contains(&paths::stem(path).to_lowercase().as_str())
}

fn is_numbered(name: &str) -> bool {
    name.trim_start_matches(['v', 'V', 'm', 'r']).starts_with(char::is_numeric)
}

/// The folder whose scripts run one after another, those in its numbered folders among them.
fn series(path: &str) -> &str {
    if is_snapshot(path) {
        return path;
    }
    paths::ancestors(path).find(|folder| !is_numbered(paths::file_name(folder))).unwrap_or_default()
}

fn order(path: &str) -> (bool, Vec<(usize, String)>) {
    let within = path[series(path).len()..].trim_start_matches('/');
    let runs_first = FIRST_SCRIPTS.iter().any(|start| within.to_lowercase().starts_with(start));
    // Without its extension, `V1` comes before `V1.1`.
    (!runs_first, natural_order(within.strip_suffix(".sql").unwrap_or(within)))
}
