//! `implements` and `overrides` edges for languages in which having the methods is enough.

use super::Project;
use crate::graph::{Confidence, Edge, EdgeKind, Symbol, SymbolId};
use crate::index::facts::{ExprId, Name, SymbolKind, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// A method's name and the last names of its parameter and result types.
type MethodKey = (Name, Vec<Option<Name>>);

/// Where more interfaces than this and more types than this share their rarest method, none are paired.
const MAX_ALIKE: usize = 200;

/// `edges` must hold those that say what each type embeds.
pub fn edges(project: &Project, symbols: &[Symbol], edges: &[Edge]) -> Vec<Edge> {
    let takes_part = |symbol: &Symbol| project.units[symbol.file.index()].rules.policy.implicit_interfaces;
    let mut own = BTreeMap::<SymbolId, Vec<(MethodKey, SymbolId)>>::new();
    for (symbol, id) in symbols.iter().zip((0..).map(SymbolId)).filter(|(symbol, _)| takes_part(symbol)) {
        if symbol.kind.is_type() {
            own.entry(id).or_default();
        } else if let Some(owner) =
            symbol.parent.filter(|parent| symbol.kind == SymbolKind::Method && symbols[parent.index()].kind.is_type())
        {
            own.entry(owner).or_default().push((method_key(project, symbol), id));
        }
    }
    let mut embedded = FxHashMap::<SymbolId, Vec<SymbolId>>::default();
    let embeddings = edges.iter().filter(|edge| matches!(edge.kind, EdgeKind::Extends | EdgeKind::Implements));
    embeddings
        .filter(|edge| own.contains_key(&edge.from))
        .for_each(|edge| embedded.entry(edge.from).or_default().push(edge.to));
    let sets: BTreeMap<SymbolId, _> = own.keys().map(|&id| (id, method_set(id, &own, &embedded))).collect();
    let mut having = FxHashMap::<&MethodKey, Vec<SymbolId>>::default();
    for (&id, set) in sets.iter().filter(|(id, _)| !symbols[id.index()].kind.is_contract()) {
        set.keys().for_each(|&key| having.entry(key).or_default().push(id));
    }
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut add = |kind, from: SymbolId, to: SymbolId| {
        let Symbol { file, line, .. } = symbols[from.index()];
        if from != to && seen.insert((from, to)) {
            found.push(Edge { kind, from, to, file, line, confidence: Confidence::Inferred, deferred: false });
        }
    };
    let types_with = |key: &MethodKey| having.get(key).map_or(&[][..], Vec::as_slice);
    let interfaces = sets.iter().filter(|(id, _)| symbols[id.index()].kind.is_contract());
    let with_rarest =
        interfaces.filter_map(|(&id, wanted)| Some((id, *wanted.keys().min_by_key(|key| types_with(key).len())?)));
    let mut asking = FxHashMap::<&MethodKey, usize>::default();
    with_rarest.clone().for_each(|(_, rarest)| *asking.entry(rarest).or_default() += 1);
    for (interface, rarest) in with_rarest {
        let (wanted, candidates) = (&sets[&interface], types_with(rarest));
        if asking[rarest] > MAX_ALIKE && candidates.len() > MAX_ALIKE {
            continue;
        }
        let has_all = |candidate: &&SymbolId| wanted.keys().all(|key| sets[*candidate].contains_key(key));
        for &implementer in candidates.iter().filter(has_all) {
            if !embedded.get(&implementer).is_some_and(|all| all.contains(&interface)) {
                add(EdgeKind::Implements, implementer, interface);
            }
            wanted.iter().for_each(|(key, &declared)| add(EdgeKind::Overrides, sets[&implementer][key], declared));
        }
    }
    found
}

/// A type's own methods and those that it gains by embedding.
fn method_set<'k>(
    root: SymbolId,
    own: &'k BTreeMap<SymbolId, Vec<(MethodKey, SymbolId)>>,
    embedded: &FxHashMap<SymbolId, Vec<SymbolId>>,
) -> BTreeMap<&'k MethodKey, SymbolId> {
    const MAX_EMBEDDED: usize = 64;
    let (mut set, mut types, mut next) = (BTreeMap::new(), vec![root], 0);
    while let Some(&id) = types.get(next).filter(|_| next < MAX_EMBEDDED) {
        for (key, method) in own.get(&id).into_iter().flatten() {
            set.entry(key).or_insert(*method);
        }
        let unseen: Vec<SymbolId> =
            embedded.get(&id).into_iter().flatten().filter(|it| !types.contains(it)).copied().collect();
        types.extend(unseen);
        next += 1;
    }
    set
}

fn method_key(project: &Project, symbol: &Symbol) -> MethodKey {
    let facts = project.units[symbol.file.index()].facts.load();
    let callable = symbol.def.and_then(|def| facts.callable(def));
    let name = |expr: ExprId| match facts[expr] {
        crate::index::facts::Expr::Builtin(name) => Some(name),
        _ => facts.last_name(expr),
    };
    let written = callable.into_iter().flat_map(|it| it.params.iter().map(|param| param.declared).chain([it.returns]));
    // A method that is not public can only satisfy an interface of its own package.
    let package =
        (symbol.visibility != Visibility::Public).then(|| crate::base::paths::folder(project.path(symbol.file)).into());
    (symbol.name, written.map(name).chain([package]).collect())
}
