//! What a binding stands for, and which of several same-named bindings is meant.

use super::Evaluator;
use crate::base::order::Order;
use crate::graph::FileId;
use crate::index::facts::{Bound, DefFlags, ExprId, ScopeKind, Space, SymbolKind};
use crate::index::resolve::value::{BindingRef, DefRef, Function, Meaning, ScopeRef, TypeParam, Value, Values};
use smallvec::SmallVec;

/// The bindings of one name; those of one scope stand together, latest first.
pub type Candidates = SmallVec<[BindingRef; 4]>;

/// Beyond this, more bindings of one name change nothing but the time taken.
pub const MAX_CANDIDATES: usize = 256;

/// A later assignment to a variable.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    value: ExprId,
    /// It lies in a branch that has ended, so an earlier value may still hold.
    is_optional: bool,
}

impl Evaluator<'_> {
    /// The meaning of the candidates that best fit `space`. `only_functions`: a call skips variables.
    pub(super) fn choose(&mut self, candidates: &[BindingRef], space: Space, only_functions: bool) -> Option<Meaning> {
        self.choose_at(ExprId::UNKNOWN, candidates, space, only_functions)
    }

    /// As [`Self::choose`], for the name `used` in the candidates' own file.
    pub(super) fn choose_at(
        &mut self,
        used: ExprId,
        candidates: &[BindingRef],
        space: Space,
        only_functions: bool,
    ) -> Option<Meaning> {
        let (mut best, mut best_rank) = (SmallVec::<[(FileId, Meaning); 1]>::new(), u8::MAX);
        let mut of_library = None;
        let mut assigned = SmallVec::<[Assignment; 4]>::new();
        for &BindingRef(file, id) in candidates.iter().take(MAX_CANDIDATES) {
            let binding = &self.facts(file)[id];
            if let Bound::Assigned(value) = binding.bound {
                assigned.push(Assignment { value, is_optional: binding.branch_end.is_some_and(|end| end <= used) });
                if binding.earlier.is_some() {
                    continue;
                }
            }
            let is_variable = match binding.bound {
                Bound::Def(def) => {
                    let def = self.def(DefRef(file, def));
                    def.kind.is_value() || def.flags.contains(DefFlags::PROPERTY)
                }
                Bound::Alias(_) | Bound::TypeParam { .. } => false,
                Bound::Local { .. } | Bound::Param(_) | Bound::Assigned(_) => true,
            };
            let assigned = if is_variable { std::mem::take(&mut assigned) } else { SmallVec::new() };
            if is_variable && !self.variable_fits(space, only_functions) {
                continue;
            }
            let meaning = self.step(|this| this.binding(BindingRef(file, id), &assigned, space));
            if is_variable && meaning.def.is_none() && best.is_empty() {
                // A local variable hides all that was bound before it.
                return Some(meaning);
            }
            if self.policy().imports_vary_by_build && matches!(meaning.value, Value::Library(..)) {
                of_library = Some((file, meaning.clone()));
            }
            let Some(rank) = self.rank(&meaning, space, only_functions) else { continue };
            if rank < best_rank {
                best.clear();
                best_rank = rank;
            }
            if rank == best_rank {
                best.push((file, meaning));
            }
        }
        if let (Some(variant), [(_, Meaning { value: Value::Type(..), .. })]) = (of_library, &best[..]) {
            best.insert(0, variant);
        }
        let are_variants = !self.policy().overloads
            && best.iter().all(|(file, _)| *file == best[0].0)
            && best.iter().any(|(file, meaning)| meaning.def.is_some_and(|def| def.0 != *file));
        match &best[..] {
            [] | [_] => best.pop().map(|(_, meaning)| meaning),
            // One file takes the name from different places in different configurations.
            [.., (_, first)] if are_variants => Some(Meaning {
                value: Value::either(best.iter().rev().map(|(_, it)| it.value.clone())),
                ..first.clone()
            }),
            _ => Some(self.merge(&best)),
        }
    }

    fn variable_fits(&self, space: Space, only_functions: bool) -> bool {
        match space {
            Space::Value => true,
            Space::Call => !only_functions,
            Space::Type => !self.policy().types_apart,
        }
    }

    /// How well a meaning fits what is wanted; lower is better, `None` not at all.
    fn rank(&mut self, meaning: &Meaning, space: Space, only_functions: bool) -> Option<u8> {
        if meaning.is_variable {
            let rank = if space == Space::Value { 0 } else { 2 };
            return self.variable_fits(space, only_functions).then_some(rank);
        }
        let types_apart = self.policy().types_apart;
        match (&meaning.value.options()[0], space) {
            (Value::Unknown | Value::Nothing, _) => Some(6),
            (Value::Library(..), _) => Some(5),
            (Value::Functions(_), Space::Type) if types_apart => None,
            (Value::Functions(_), Space::Value) if self.policy().functions_are_not_values => None,
            (Value::Functions(_), Space::Type) => Some(2),
            (Value::Functions(_), _) => Some(1),
            (Value::Module(module), Space::Call) if types_apart => self.exported(*module).map(|_| 4),
            (Value::Type(def, _), _) => {
                let def = self.def(*def);
                let has_no_value = def.kind.is_contract() || def.kind == SymbolKind::Type;
                let is_weak = def.flags.contains(DefFlags::DECLARATION) || space != Space::Type && has_no_value;
                Some(if space == Space::Type { 0 } else { 3 } + u8::from(is_weak))
            }
            (_, Space::Type) => Some(1),
            _ => Some(4),
        }
    }

    /// Joins meanings that fit equally well: overloads, or variants for other configurations.
    fn merge(&mut self, meanings: &[(FileId, Meaning)]) -> Meaning {
        let mut functions = Vec::<Function>::new();
        for (_, meaning) in meanings.iter().filter(|(_, meaning)| !meaning.is_variable) {
            if let Value::Functions(more) = &meaning.value {
                let new = more.iter().filter(|it| functions.iter().all(|known| known.scope != it.scope));
                functions.extend(new.cloned().collect::<Vec<_>>());
            }
        }
        if !functions.is_empty() {
            functions.order_by(|function| function.scope);
            let def = self.def_of(functions[0].scope);
            return Meaning { value: Value::Functions(functions.into()), def, ..meanings[0].1.clone() };
        }
        let nearest = meanings.iter().map(|&(file, _)| self.nearness(file)).max();
        let near: Vec<&Meaning> =
            meanings.iter().filter(|&&(file, _)| Some(self.nearness(file)) == nearest).map(|(_, it)| it).collect();
        let value = Value::either(near.iter().map(|meaning| meaning.value.clone()));
        Meaning { value, ..near.last().copied().cloned().unwrap_or_default() }
    }

    /// Greater for a file that the one being resolved more likely means.
    pub(super) fn nearness(&self, file: FileId) -> (bool, bool, usize) {
        let (home, other) = (&self.project.units[self.home.index()], &self.project.units[file.index()]);
        let is_reachable = other.role != crate::graph::FileRole::Test || home.role == other.role;
        (file == self.home, is_reachable, crate::base::paths::shared_depth(&home.path, &other.path))
    }

    /// `assigned`: what was assigned to it since, latest first.
    fn binding(&mut self, BindingRef(file, id): BindingRef, assigned: &[Assignment], space: Space) -> Meaning {
        let binding = &self.facts(file)[id];
        let scope = ScopeRef(file, binding.scope);
        let is_member = self.scope(scope).kind.holds_members();
        let value = match binding.bound {
            Bound::Def(def) => return self.definition(DefRef(file, def), assigned, is_member),
            Bound::Alias(target) => return self.meaning_in(file, target, space),
            Bound::TypeParam { index, .. } => return Value::Generic(TypeParam(scope, index.into())).into(),
            Bound::Local { declared, value } => {
                let declared = self.instance(file, declared);
                self.variable(file, declared, value, assigned, is_member)
            }
            Bound::Assigned(_) => self.variable(file, Value::Unknown, ExprId::UNKNOWN, assigned, is_member),
            Bound::Param(position) => {
                let declared = self.parameter(scope, position as usize);
                self.variable(file, declared, ExprId::UNKNOWN, assigned, false)
            }
        };
        Meaning { value, def: None, inferred: true, is_variable: true }
    }

    pub(super) fn definition(&mut self, id: DefRef, assigned: &[Assignment], is_member: bool) -> Meaning {
        let (def, body) = (self.def(id), self.body(id));
        let meaning = |value| Meaning { value, def: Some(id), ..Meaning::default() };
        match body {
            _ if def.kind.is_value() => {
                let declared = self.instance(id.0, def.declared);
                let value = self.variable(id.0, declared, def.value, assigned, is_member);
                Meaning { is_variable: true, ..meaning(value) }
            }
            _ if def.kind.is_type() || body.is_some_and(|body| self.scope(body).kind == ScopeKind::Type) => {
                let main = self.links.main_part(id);
                Meaning { def: Some(main), ..meaning(Value::Type(main, Values::default())) }
            }
            Some(body) if def.flags.contains(DefFlags::PROPERTY) => {
                Meaning { is_variable: true, ..meaning(self.result(body)) }
            }
            Some(body) => meaning(match self.scope(body) {
                scope if scope.kind.is_function() => Value::function(body),
                scope if scope.kind == ScopeKind::Object => Value::Object(body),
                scope => scope.namespace.map_or(Value::Module(body), Value::Namespace),
            }),
            None => meaning(self.value(id.0, def.value)),
        }
    }

    fn variable(
        &mut self,
        file: FileId,
        declared: Value,
        first: ExprId,
        assigned: &[Assignment],
        is_member: bool,
    ) -> Value {
        const MAX_TRIED: usize = 8;
        if is_member {
            // Any method may have run.
            let given = std::iter::once(first).chain(assigned.iter().rev().map(|assignment| assignment.value));
            return declared
                .known()
                .unwrap_or_else(|| any_telling(given.take(MAX_TRIED).map(|value| self.value(file, value)).collect()));
        }
        if declared.is_known() && (assigned.is_empty() || !self.policy().assignment_narrows) {
            return declared;
        }
        let mut possible = Vec::new();
        for assignment in assigned.iter().chain([&Assignment { value: first, is_optional: false }]).take(MAX_TRIED) {
            let value = self.value(file, assignment.value);
            if value != Value::Nothing {
                possible.push(value);
                if !assignment.is_optional {
                    break;
                }
            }
        }
        let latest = any_telling(possible);
        // An empty container or a library's result tells less than the written type.
        match latest {
            _ if !declared.is_known() => self.with_wrapped_component(latest, file, first),
            Value::Instance(..) if !matches!(declared, Value::Instance(..)) => latest,
            Value::Instance(..) | Value::Receiver(_) => Value::either([declared, latest]),
            _ => declared,
        }
    }
}

/// Any of the values, without those that tell less than another.
fn any_telling(mut values: Vec<Value>) -> Value {
    values.retain(Value::is_known);
    if values.iter().any(Value::holds_own_type) {
        values.retain(|value| !value.is_library() || value.holds_own_type());
    } else if values.iter().all(Value::is_library) {
        let listed = values.iter().position(|value| !value.is_library_result());
        return values.into_iter().nth(listed.unwrap_or(0)).unwrap_or_default();
    }
    let first = values.first().cloned().unwrap_or_default();
    Value::either(values).known().unwrap_or(first)
}
