//! The imports that only removed code used, in the languages that can refuse an unused import.

use super::removal::{Obstacle, Rewrite, are_same};
use crate::graph::{DefFlags, FileId, Name};
use crate::index::CodeGraph;
use crate::index::facts::{Binding, Bound, Expr, ExprId, FileFacts, Import, Reach};
use crate::index::lang::{self, UnusedImport};
use regex::Regex;

/// `facts` are those of `rewrite`, from which the text `removed` was cut.
pub fn without_unused(
    graph: &CodeGraph,
    file: FileId,
    mut rewrite: Rewrite,
    mut facts: FileFacts,
    removed: &str,
) -> Result<Rewrite, Obstacle> {
    let before = graph.facts(file);
    let liveness = lang::liveness(before);
    let Some(may_drop) = liveness.may_drop_import else { return Ok(rewrite) };
    let names_something = facts.sites.len() < before.sites.len();
    if names_something && let Some(module) = nameless_import(graph, file, &rewrite.text, removed) {
        return Err(Obstacle::Import(module.to_string()));
    }
    for imported in imported_names(before) {
        let ImportedName { name, import, .. } = imported;
        if lines_naming(removed, &name).next().is_none() || is_used(&facts, name) {
            continue;
        }
        let obstacle = || Obstacle::Import(name.to_string());
        let (shorter, shorter_facts) = without_import(&rewrite, &facts, name).ok_or_else(obstacle)?;
        let is_still_loaded = shorter_facts.imports.iter().any(|other| other.text == import.text && !other.deferred);
        let unused =
            UnusedImport { name: &name, module: &import.text, loads_nothing: import.deferred || is_still_loaded };
        if !may_drop(&unused) || is_passed_on(graph, file, &imported) {
            return Err(obstacle());
        }
        (rewrite, facts) = (shorter, shorter_facts);
    }
    Ok(rewrite)
}

struct ImportedName<'f> {
    name: Name,
    reach: Reach,
    import: &'f Import,
}

/// The names that a file imports for its own use.
fn imported_names(facts: &FileFacts) -> impl Iterator<Item = ImportedName<'_>> {
    let is_own = |binding: &&Binding| matches!(binding.reach, Reach::Inside | Reach::Package);
    facts.bindings.iter().filter(is_own).filter_map(|binding| {
        let Bound::Alias(target) = binding.bound else { return None };
        Some(ImportedName { name: binding.name, reach: binding.reach, import: import_of(facts, target)? })
    })
}

fn import_of(facts: &FileFacts, target: ExprId) -> Option<&Import> {
    let inner = |&expr: &ExprId| if let Expr::Member { of, .. } = facts[expr] { Some(of) } else { None };
    let mut chain = std::iter::successors(Some(target), inner);
    chain.find_map(|expr| facts.imports.iter().find(|import| import.target == expr))
}

/// An import whose use cannot be told from the names in the text: a glob, a trait, or a package whose name is not
/// that of its folder.
fn nameless_import(graph: &CodeGraph, file: FileId, staying: &str, removed: &str) -> Option<Name> {
    let facts = graph.facts(file);
    let is_in_test = |line: u32| graph[graph.symbol_at_line(file, line)].flags.contains(DefFlags::TEST);
    let own_globs = facts.globs.iter().filter(|glob| matches!(glob.reach, Reach::Inside | Reach::Package));
    let mut globbed = own_globs.filter_map(|glob| import_of(facts, glob.from));
    if let Some(import) = globbed.find(|import| !is_in_test(import.line)) {
        return Some(import.text);
    }
    let is_never_named = |imported: &ImportedName| {
        lines_naming(removed, &imported.name).next().is_none() && !is_used(facts, imported.name)
    };
    let takes_members = removed.contains(['.', ':', '!', '<']);
    let unnamed = imported_names(facts).find(is_never_named).map(|imported| imported.name);
    let anonymous = staying.contains(" as _").then(|| Name::from("a trait"));
    unnamed.or(anonymous.filter(|_| lang::liveness(facts).imports_lend_methods)).filter(|_| takes_members)
}

/// Whether another file may take an imported name from this one.
fn is_passed_on(graph: &CodeGraph, file: FileId, imported: &ImportedName) -> bool {
    let holder = |facts: &FileFacts, expr: ExprId| match facts[expr] {
        Expr::Member { of, name, .. } if name == imported.name => Some(facts.last_name(of)),
        _ => None,
    };
    let own_holder = holder(graph.facts(file), imported.import.target);
    let takes_it_elsewhere = |other: FileId| {
        let facts = graph.facts(other);
        let mut holders = (0..facts.exprs.len()).filter_map(|expr| holder(facts, ExprId::at(expr)));
        holders.any(|found| Some(found) != own_holder)
    };
    let mut importers = graph.edges_to(graph[file].symbol).map(|edge| edge.file);
    let mut others = graph.file_ids().filter(|&other| other != file && graph[other].family == graph[file].family);
    imported.reach == Reach::Package
        && (importers.any(|other| other != file && !graph.facts(other).globs.is_empty())
            || others.any(takes_it_elsewhere))
}

/// Whether code outside the imports names what `name` imports.
fn is_used(facts: &FileFacts, name: Name) -> bool {
    let is_that_import = |expr: ExprId| match facts[expr] {
        Expr::Name { name: written, .. } if written == name => {
            facts.local_binding(expr).is_none_or(|binding| matches!(binding.bound, Bound::Alias(_)))
        }
        _ => false,
    };
    (0..facts.exprs.len()).map(ExprId::at).any(is_that_import)
}

fn lines_naming<'t>(text: &'t str, name: &str) -> impl Iterator<Item = &'t str> {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    text.split_inclusive('\n').filter(move |line| line.split(|c| !is_in_name(c)).any(|word| word == name))
}

/// The text without one imported name. `None` if the name is written anywhere else, be it only in a comment.
fn without_import(rewrite: &Rewrite, facts: &FileFacts, name: Name) -> Option<(Rewrite, FileFacts)> {
    let [line] = lines_naming(&rewrite.text, &name).collect::<Vec<_>>()[..] else { return None };
    let item = format!(r"(type\s+)?(\w+\s+as\s+|(\w+::)+)?\b{}\b", regex::escape(&name));
    let in_list = |pattern: String, kept: &str| Some(Regex::new(&pattern).ok()?.replace(line, kept).into_owned());
    let candidates = [
        in_list(format!(r"(?<before>([{{,]|import)\s*){item}\s*,[ \t]*(?<next>\S)"), "$before$next"),
        in_list(format!(r",\s*{item}(?<after>\s*(\}}|,?\s*$))"), "$after"),
        Some(String::new()),
    ];
    let empty_lists = |text: &str| text.replace(char::is_whitespace, "").matches("{}").count();
    let staying: Vec<Name> =
        imported_names(facts).map(|imported| imported.name).filter(|&other| other != name).collect();
    candidates.into_iter().flatten().filter(|shorter| shorter != line).find_map(|shorter| {
        let shorter = rewrite.replaced(line, &shorter)?;
        let after = shorter.facts()?;
        let is_exact = imported_names(&after).map(|imported| imported.name).eq(staying.iter().copied())
            && are_same(facts.defs.iter(), &after)
            && after.sites.len() == facts.sites.len()
            && after.globs.len() == facts.globs.len()
            && empty_lists(&shorter.text) == empty_lists(&rewrite.text);
        is_exact.then_some((shorter, after))
    })
}
