//! Whether a definition does something by merely being there.

use crate::graph::{DefFlags, FileId, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::index::facts::{Context, Def, Expr, ExprId, FileFacts, Site, SiteKind};
use crate::index::lang::{self, Pattern};

/// A call among a function's parameters.
static CALL_IN_HEAD: Pattern = Pattern::new(r"\(.*[\w\]]\(|…");

/// Whether some code may run when the definition is evaluated.
pub fn acts(graph: &CodeGraph, id: SymbolId) -> bool {
    let Some(def) = graph.def(id) else { return false };
    let file = graph[id].file;
    let facts = graph.facts(file);
    let liveness = lang::liveness(facts);
    let has_effect = || evaluated_sites(facts, def).any(|site| is_effect(facts, def, site));
    if def.kind.is_value() {
        let constructs = liveness.declarations_construct && has_class_type(graph, file, def);
        let is_understood = def.value.known().is_some() || evaluated_sites(facts, def).next().is_none();
        constructs || liveness.values_run && (has_effect() || !is_understood || !is_inert(graph, file, def.value))
    } else if def.kind.is_type() {
        liveness.type_bodies_run && has_effect()
    } else {
        has_effect() || liveness.defaults_run && CALL_IN_HEAD.find(&def.signature).is_some()
    }
}

/// The sites on a definition's lines that lie in no function.
fn evaluated_sites<'f>(facts: &'f FileFacts, def: &'f Def) -> impl Iterator<Item = &'f Site> {
    facts.sites.iter().filter(move |site| {
        (def.line..=def.end_line).contains(&site.line)
            && !site.context.intersects(Context::CLOSURE | Context::TYPE | Context::DECORATOR)
            && !site.owner.is_some_and(|owner| facts[owner].kind.is_callable())
    })
}

fn is_effect(facts: &FileFacts, def: &Def, site: &Site) -> bool {
    match (site.kind, facts[site.expr]) {
        (SiteKind::Write { .. }, Expr::Name { name, .. }) => {
            !facts.defs.iter().any(|own| own.name == name && (def.line..=def.end_line).contains(&own.line))
        }
        (SiteKind::Call | SiteKind::Raise | SiteKind::Write { .. }, _) => true,
        (SiteKind::Use | SiteKind::Return, _) => false,
    }
}

fn is_inert(graph: &CodeGraph, file: FileId, expr: ExprId) -> bool {
    let facts = graph.facts(file);
    let inert = |inner: ExprId| is_inert(graph, file, inner);
    match facts[expr] {
        Expr::Unknown | Expr::Name { .. } | Expr::Literal { .. } | Expr::Function(_) | Expr::Builtin(_) => true,
        // An unknown member may be a getter.
        Expr::Member { of, .. } => {
            inert(of) && graph.symbol_at(file, expr).is_some_and(|to| !graph[to].flags.contains(DefFlags::PROPERTY))
        }
        Expr::List(items) | Expr::Tuple(items) | Expr::Either(items) | Expr::Table { entries: items, .. } => {
            facts.items(items).iter().all(|&item| inert(item))
        }
        Expr::Pair { key: left, value: right } | Expr::Binary { left, right, .. } => inert(left) && inert(right),
        Expr::Not(value) | Expr::Cast { value, .. } | Expr::Named { value, .. } => inert(value),
        _ => false,
    }
}

/// Whether a variable's type may have a constructor.
fn has_class_type(graph: &CodeGraph, file: FileId, def: &Def) -> bool {
    let head = def.signature.split('=').next().unwrap_or_default();
    let is_plain = head.contains('*') || head.contains("constexpr");
    !is_plain && !matches!(graph.facts(file)[def.declared], Expr::Unknown | Expr::Builtin(_))
}

/// Whether a constant is one of a run that take their values from their places.
pub fn is_counted(graph: &CodeGraph, id: SymbolId) -> bool {
    let facts = graph.facts(graph[id].file);
    let (Some(counter), Some(def)) = (lang::liveness(facts).counter, graph[id].def) else { return false };
    let from_here = &facts.defs[def.index()..];
    let is_next = |pair: &&[Def]| pair[1].kind == SymbolKind::Constant && pair[1].parent == pair[0].parent;
    let run = 1 + from_here.windows(2).take_while(is_next).count();
    let counts = |constant: &Def| !constant.signature.contains('=') || constant.signature.contains(counter);
    graph[id].kind == SymbolKind::Constant && from_here[..run].iter().any(counts)
}
