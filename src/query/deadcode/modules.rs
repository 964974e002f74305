//! The modules that code handles as a whole, so that any export may be used with no name written.

use super::corpus::Place;
use crate::analyse::is_index_file;
use crate::base::paths;
use crate::graph::{EdgeKind, FileId, Name};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Context, Expr, ExprId, FileFacts, Reach, SiteKind, special};
use crate::index::lang;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Each such file, with a place that takes it whole.
pub fn taken_whole(graph: &CodeGraph) -> FxHashMap<FileId, Place> {
    let mut taken = FxHashMap::default();
    let mut pending = Vec::new();
    let is_importer =
        |&file: &FileId| lang::liveness(graph.facts(file)).imports_files && !graph.is_test(graph[file].symbol);
    for importer in graph.file_ids().filter(is_importer) {
        let facts = graph.facts(importer);
        let values = whole_values(facts);
        for (file, line) in imports_of(graph, importer) {
            let name = module_name(graph.path(file));
            let is_this_module = |value: &WholeValue| match facts[value.expr] {
                Expr::Module(_) => facts.imports.iter().any(|import| {
                    facts[import.target] == facts[value.expr] && (import.line == line || import.text.ends_with(name))
                }),
                Expr::Member { name: member, .. } => member == name,
                _ => false,
            };
            if let Some(value) = values.iter().find(|value| is_this_module(value)) {
                pending.push((file, Place { path: graph[importer].path, line: value.line.unwrap_or(line) }));
            }
        }
    }
    while let Some((file, place)) = pending.pop() {
        if let Entry::Vacant(entry) = taken.entry(file) {
            entry.insert(place);
            pending.extend(passed_on(graph, file).map(|inner| (inner, place)));
        }
    }
    taken
}

/// The modules whose exports a file takes with `*` and offers as its own.
fn passed_on(graph: &CodeGraph, file: FileId) -> impl Iterator<Item = FileId> {
    let facts = graph.facts(file);
    let is_globbed = |module: Name| {
        let mut imports = facts.imports.iter().filter(|import| import.text == module);
        imports.any(|import| facts.globs.iter().any(|glob| glob.reach != Reach::Inside && glob.from == import.target))
    };
    let is_passed_on =
        move |line: u32| facts.imports.iter().any(|import| import.line == line && is_globbed(import.text));
    imports_of(graph, file).filter(move |&(_, line)| is_passed_on(line)).map(|(inner, _)| inner)
}

fn imports_of(graph: &CodeGraph, file: FileId) -> impl Iterator<Item = (FileId, u32)> {
    let edges = graph.whole_file(file).flat_map(|symbol| graph.edges_from(symbol));
    edges.filter(|edge| edge.kind == EdgeKind::Imports).map(|edge| (graph[edge.to].file, edge.line))
}

/// Whether a file that runs only when it is loaded is imported by no code but tests.
pub fn is_lone(graph: &CodeGraph, file: FileId) -> bool {
    lang::liveness(graph.facts(file)).imports_files
        && graph.edges_to(graph[file].symbol).all(|edge| graph.is_test(edge.from))
}

pub fn module_name(path: &str) -> &str {
    if is_index_file(path) { paths::file_name(paths::folder(path)) } else { paths::stem(path) }
}

/// What may be a module, and is used other than by naming a member of it.
struct WholeValue {
    expr: ExprId,
    line: Option<u32>,
}

fn whole_values(facts: &FileFacts) -> Vec<WholeValue> {
    let is_imported = |expr: ExprId| facts.imports.iter().any(|import| facts[import.target] == facts[expr]);
    let aliased = |expr: ExprId| match facts.local_binding(expr)?.bound {
        Bound::Alias(target) | Bound::Local { value: target, .. } => Some(target),
        Bound::Def(def) => Some(facts[def].value),
        _ => None,
    };
    let mut values = Vec::new();
    let is_read = |kind: SiteKind, context: Context| kind == SiteKind::Use && !context.contains(Context::TYPE);
    for site in facts.sites.iter().filter(|site| is_read(site.kind, site.context)) {
        match facts[site.expr] {
            Expr::Name { .. } => {
                let target = aliased(site.expr).map(|target| without_exports(facts, target));
                if let Some(target) = target.filter(|&target| is_imported(target)) {
                    values.push(WholeValue { expr: target, line: Some(site.line) });
                }
            }
            // `package.module`
            Expr::Member { of, .. } if aliased(of).is_some_and(|of| matches!(facts[of], Expr::Module(_))) => {
                values.push(WholeValue { expr: site.expr, line: Some(site.line) });
            }
            _ => {}
        }
    }
    // `export * as tools`, and `require("./tools")` as an argument or in an object.
    let exported = facts.bindings.iter().filter(|binding| binding.reach == Reach::Outside);
    let exported = exported.filter_map(|binding| if let Bound::Alias(to) = binding.bound { Some(to) } else { None });
    for expr in exported.chain(facts.list_items.iter().copied()) {
        let expr = without_exports(facts, aliased(expr).unwrap_or(expr));
        if matches!(facts[expr], Expr::Module(_)) {
            values.push(WholeValue { expr, line: None });
        }
    }
    values
}

/// The module for the value that it exports as a whole.
fn without_exports(facts: &FileFacts, expr: ExprId) -> ExprId {
    match facts[expr] {
        Expr::Member { of, name, .. } if name == special::EXPORTS => of,
        _ => expr,
    }
}
