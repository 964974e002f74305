//! Namespaces and `using` directives.

use crate::index::extract::{Extractor, Node};
use crate::index::facts::{ExprId, Reach, ScopeKind, special};
use crate::index::lang::packages;

/// Also a region that could not be parsed, which may be the whole file.
pub fn file(x: &mut Extractor, node: Node) {
    if node.parent().is_none() {
        x.join_namespace("");
    }
    x.lower_children(node);
}

pub fn namespace(x: &mut Extractor, node: Node) {
    let Some(name) = node.field("name") else { return };
    let full = format!("{}.{}", x.namespace(), name.text().replace(char::is_whitespace, ""));
    x.nested(|x| {
        x.open(ScopeKind::Module);
        x.join_namespace(full.trim_start_matches('.'));
        x.lower_each(name.following());
    });
}

pub fn using(x: &mut Extractor, node: Node) {
    let Some(target) = node.last() else { return };
    let (path, is_global) = (target.text().trim_start_matches("global::"), node.has("global"));
    if let Some(alias) = node.field("name") {
        let aliased = if target.text().contains(['<', '(', '[']) || target.is("predefined_type") {
            x.lower_type(target)
        } else {
            let options = readings(x, path);
            options.last().into_iter().for_each(|&full| _ = x.import(full, path, node.line()));
            x.either(&options)
        };
        return x.alias(alias.name(), aliased, if is_global { Reach::Both } else { Reach::Inside });
    }
    for from in readings(x, path).into_iter().rev().skip(1) {
        x.glob(from, Reach::Inside);
    }
    let from = packages::import_all(x, path, node.line());
    if is_global {
        x.alias(special::GLOBAL_GLOB, from, Reach::Outside);
    }
}

/// A path inside a namespace may start at any namespace around it. The last reading is the absolute one.
fn readings(x: &mut Extractor, path: &str) -> Vec<ExprId> {
    let here = x.namespace();
    let ends = (!here.is_empty()).then_some(here.len()).into_iter().chain(here.rmatch_indices('.').map(|(at, _)| at));
    let paths = ends.map(|end| format!("{}.{path}", &here[..end])).chain([path.to_owned()]);
    paths.map(|path| packages::absolute(x, &path)).collect()
}
