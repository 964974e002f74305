//! Joins each prototype or overload signature to its definition.

use super::Project;
use super::links::{Holder, Links};
use super::value::{DefRef, ScopeRef};
use crate::graph::FileId;
use crate::index::facts::{Def, DefFlags, DefId, FileFacts, Name, Reach, ScopeKind, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where a definition must be for a declaration to mean it.
#[derive(PartialEq, Eq, Hash)]
enum Home {
    Namespace(&'static str, Name),
    Member(Holder),
    Scope(ScopeRef),
}

/// More definitions than this are not variants of one function.
const MAX_VARIANTS: usize = 8;

/// Each declaration that has a definition, with the best one and then those for other platforms.
pub fn definitions_of_declarations(project: &Project, links: &Links) -> Vec<(DefRef, Vec<DefRef>)> {
    let in_file = |file: FileId| {
        project.facts[file].defs.iter().zip(0..).map(move |(def, id)| (DefRef(file, DefId::at(id)), def))
    };
    let all = || project.file_ids().flat_map(in_file);
    let is_declaration = |def: &Def| def.flags.contains(DefFlags::DECLARATION);
    let declared: FxHashSet<Name> = all().filter(|(_, def)| is_declaration(def)).map(|(_, def)| def.name).collect();
    let key =
        |id: DefRef, def: &Def| (home(project, id.0, def, links), def.name, def.kind.is_callable(), def.kind.is_type());
    let mut definitions = FxHashMap::<_, Vec<DefRef>>::default();
    for (id, def) in all().filter(|(_, def)| declared.contains(&def.name) && !is_declaration(def)) {
        definitions.entry(key(id, def)).or_default().push(id);
    }
    let declarations = all().filter(|(_, def)| is_declaration(def));
    declarations
        .filter_map(|(id, def)| Some((id, best_matches(project, id, definitions.get(&key(id, def))?)?)))
        .collect()
}

fn home(project: &Project, file: FileId, def: &Def, links: &Links) -> Home {
    let (scope, here) = (&project.facts[file][def.scope], ScopeRef(file, def.scope));
    match (scope.namespace, scope.def, links.holders.get(&here)) {
        (Some(namespace), ..) => Home::Namespace(project.units[file.index()].rules.family, namespace),
        (_, Some(owner), _) if scope.kind == ScopeKind::Type => {
            Home::Member(Holder::Type(links.main_part(DefRef(file, owner))))
        }
        (_, _, Some(&holder)) => Home::Member(holder),
        _ => Home::Scope(here),
    }
}

fn best_matches(project: &Project, declaration: DefRef, candidates: &[DefRef]) -> Option<Vec<DefRef>> {
    let (unit, facts) = (&project.units[declaration.0.index()], &project.facts[declaration.0]);
    let arity = |facts: &FileFacts, def| facts.callable(def).map(|callable| callable.params.len());
    let is_private = |id: DefRef| {
        let facts = &project.facts[id.0];
        let def = &facts[id.1];
        let mut bindings = facts.bindings_of(def.scope, def.name);
        // A type may be named in one file and kept opaque in another.
        def.visibility == Visibility::Private && !def.kind.is_type() && !facts[def.scope].kind.holds_members()
            || bindings.any(|binding| facts[binding].reach == Reach::Inside)
    };
    let rank = |&candidate: &DefRef| {
        let (other, other_facts) = (&project.units[candidate.0.index()], &project.facts[candidate.0]);
        let same_arity = arity(facts, declaration.1) == arity(other_facts, candidate.1);
        let is_visible = candidate.0 == declaration.0 || !is_private(candidate) && !is_private(declaration);
        (is_visible && (same_arity || !unit.rules.policy.overloads)).then_some((
            facts[declaration.1].variant == other_facts[candidate.1].variant,
            candidate.0 == declaration.0,
            std::cmp::Reverse(other.role),
            crate::base::paths::stem(&unit.path) == crate::base::paths::stem(&other.path),
            crate::base::paths::shared_depth(&unit.path, &other.path),
        ))
    };
    let best = candidates.iter().filter_map(rank).max()?;
    let mut matches: Vec<DefRef> = candidates.iter().copied().filter(|it| rank(it) == Some(best)).collect();
    let are_variants = unit.rules.policy.includes_text && best.0 && matches.len() <= MAX_VARIANTS;
    matches.truncate(if are_variants { MAX_VARIANTS } else { 1 });
    Some(matches)
}
