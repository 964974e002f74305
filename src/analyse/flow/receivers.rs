//! Evidence about calls that resolution leaves open: stored functions, and fields of no declared type.

use super::StepTarget;
use crate::analyse::Analysis;
use crate::base::paths;
use crate::graph::{FileId, Name, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Expr, ExprId, FileFacts, Space};
use std::collections::BTreeSet;

/// Bounds the work on a huge class or feature.
const MAX_SCANNED: usize = 4000;

/// Where a called value was kept: `handlers` in `handlers[name](x)`, or in `for h in handlers: wrap(h)(x)`.
pub fn stored_function(graph: &CodeGraph, file: FileId, callee: ExprId) -> Option<StepTarget> {
    let facts = graph.facts(file);
    let mut expr = callee;
    let mut is_item = false;
    for _ in 0..12 {
        let holder = graph.symbol_at(file, expr).filter(|&symbol| graph[symbol].kind.is_value());
        expr = match (facts[expr], holder) {
            (_, Some(holder)) if is_item => return Some(StepTarget::Table(holder)),
            (_, Some(holder)) => {
                // A generated accessor resolves to its field, which holds no function.
                let is_named = facts.last_name(expr).is_none_or(|name| name == graph[holder].name);
                return (is_named && is_slot(graph, holder)).then_some(StepTarget::Stored(holder));
            }
            (Expr::Index { of, .. } | Expr::Element(of), _) => {
                is_item = true;
                of
            }
            (Expr::Part { of, .. } | Expr::Unwrap(of) | Expr::Cast { value: of, .. }, _) => of,
            (Expr::Name { .. }, _) => match facts.local_binding(expr)?.bound {
                Bound::Local { value, .. } | Bound::Assigned(value) => value,
                _ => return None,
            },
            (Expr::Call { callee, args }, _) => match facts[callee] {
                Expr::Member { of, name, .. } if matches!(name.as_str(), "get" | "Get" | "values" | "items") => {
                    is_item = true;
                    of
                }
                // A wrapper around the function, or around the collection.
                _ if args.len == 1 && (is_item || is_item_expr(facts, facts.items(args)[0])) => facts.items(args)[0],
                _ => return None,
            },
            _ => return None,
        };
    }
    None
}

/// Whether a field is filled at run time, rather than being another name for a class or function.
fn is_slot(graph: &CodeGraph, field: SymbolId) -> bool {
    let facts = graph.facts(graph[field].file);
    let is_alias = |value: ExprId| {
        let is_passed_in =
            facts.local_binding(value).is_some_and(|it| matches!(it.bound, Bound::Param(_) | Bound::Local { .. }));
        matches!(facts[value], Expr::Name { .. } | Expr::Member { .. }) && !is_passed_in
    };
    graph[field].kind == SymbolKind::Field && !graph.def(field).is_some_and(|def| is_alias(def.value))
}

fn is_item_expr(facts: &FileFacts, expr: ExprId) -> bool {
    let value = match facts.local_binding(expr).map(|binding| binding.bound) {
        Some(Bound::Local { value, .. } | Bound::Assigned(value)) => value,
        _ => expr,
    };
    matches!(facts[value], Expr::Index { .. } | Expr::Element(_))
}

/// The method that `this.field.method` probably means: that of the only type which has every member that
/// the class uses on the field, in the feature or else in the folder above.
pub fn method_by_usage(graph: &CodeGraph, analysis: &Analysis, caller: SymbolId, callee: ExprId) -> Option<SymbolId> {
    let file = graph[caller].file;
    let facts = graph.facts(file);
    let (field, method) = member_of_field(facts, callee)?;
    let owner = graph.owner(caller).filter(|&owner| graph[owner].file == file)?;
    let sites = graph.def(owner)?.sites.clone().take(MAX_SCANNED).map(|at| &facts.sites[at as usize]);
    let used = sites.filter_map(|site| match facts[site.expr] {
        Expr::Call { callee, .. } => member_of_field(facts, callee),
        _ => member_of_field(facts, site.expr),
    });
    let used: BTreeSet<Name> = used.filter(|&(name, _)| name == field).map(|(_, member)| member).collect();
    // Any collection has these.
    let is_common = |name: &str| {
        "get set add pop remove clear update append keys values items copy".split(' ').any(|it| it == name)
    };
    if used.len() < 2 || used.iter().all(|name| is_common(name)) {
        return None;
    }
    // Of many members, a subclass may supply one.
    let spare = usize::from(used.len() >= 5);
    let has_all = |class| {
        class != owner && used.iter().filter(|&&name| member(graph, class, name).is_none()).nth(spare).is_none()
    };
    let fits = |files: &mut dyn Iterator<Item = FileId>| -> Vec<SymbolId> {
        let symbols = files.flat_map(|file| graph.symbols_in(file)).take(MAX_SCANNED);
        let methods = symbols.filter(|&it| graph[it].name == method && graph[it].kind == SymbolKind::Method);
        methods.filter(|&it| graph.is_own(it) && graph.owner(it).is_some_and(has_all)).take(2).collect()
    };
    let mut found = fits(&mut analysis.feature_of(file)?.files.iter().copied());
    if found.is_empty() {
        let outer = paths::folder(paths::folder(&graph[file].path));
        found = fits(&mut graph.files_within(outer).filter(|&it| paths::folder(graph.path(it)) == outer));
    }
    found.first().copied().filter(|_| found.len() == 1)
}

/// `(field, member)` for `this.field.member`.
fn member_of_field(facts: &FileFacts, expr: ExprId) -> Option<(Name, Name)> {
    let Expr::Member { of, name: member, .. } = facts[expr] else { return None };
    let Expr::Member { of, name: field, space: Space::Value } = facts[of] else { return None };
    facts.is_receiver(of).then_some((field, member))
}

/// A member of a type or of its bases, nearest first.
pub(super) fn member(graph: &CodeGraph, class: SymbolId, name: Name) -> Option<SymbolId> {
    let mut types = vec![class];
    for at in 0..16 {
        let &class = types.get(at)?;
        if let Some(found) = graph.children(class).find(|&child| graph[child].name == name) {
            return Some(found);
        }
        types.extend(graph.base_types(class));
    }
    None
}
