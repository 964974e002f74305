//! Which shared names a file can mean, where an import includes the text of another file.

use super::Evaluator;
use super::bindings::{Candidates, MAX_CANDIDATES};
use crate::graph::FileId;
use crate::index::facts::{Bound, Def, DefFlags, Space, SymbolKind};
use crate::index::resolve::links::Read;
use crate::index::resolve::rules::Located;
use crate::index::resolve::value::BindingRef;
use rustc_hash::FxHashSet;

impl<'a> Evaluator<'a> {
    /// Those in included files. If these declare nothing whole, also those that a linker could find, since
    /// not every include can be followed.
    pub(super) fn within_reach(&mut self, all: &[BindingRef], space: Space) -> Candidates {
        let included = self.included();
        let mut found: Candidates = all.iter().copied().filter(|binding| included.contains(&binding.0)).collect();
        let is_lone_stand_in = space == Space::Call && matches!(found[..], [only] if self.is_conditional_macro(only));
        if is_lone_stand_in || found.iter().all(|&binding| self.is_forward_type(binding)) {
            let declared = found.clone();
            let others = all.iter().copied().take(MAX_CANDIDATES).filter(|binding| !declared.contains(binding));
            found.extend(others.filter(|&binding| self.is_linked(binding)));
        }
        if space == Space::Call {
            self.drop_stand_ins(&mut found);
        }
        found
    }

    /// A macro with the name of a function stands in for it in other configurations, unless the file itself
    /// always defines the macro, or the header that declares the function does.
    fn drop_stand_ins(&mut self, found: &mut Candidates) {
        if !found.iter().any(|&binding| self.bound_of_kind(binding, SymbolKind::Macro).is_some()) {
            return;
        }
        let mut functions = found.clone();
        functions.retain(|&mut binding| self.bound_of_kind(binding, SymbolKind::Function).is_some());
        found.retain(|&mut binding| {
            let Some(def) = self.bound_of_kind(binding, SymbolKind::Macro) else { return true };
            if def.flags.contains(DefFlags::CONDITIONAL) {
                return functions.is_empty() && !self.library().is_standard_function(def.name);
            }
            functions.is_empty() || binding.0 == self.home || functions.iter().any(|function| function.0 == binding.0)
        });
    }

    pub(super) fn is_conditional_macro(&mut self, binding: BindingRef) -> bool {
        self.bound_of_kind(binding, SymbolKind::Macro).is_some_and(|def| def.flags.contains(DefFlags::CONDITIONAL))
    }

    fn bound_of_kind(&mut self, BindingRef(file, id): BindingRef, kind: SymbolKind) -> Option<&'a Def> {
        let facts = self.facts(file);
        let Bound::Def(def) = facts[id].bound else { return None };
        Some(&facts[def]).filter(|def| def.kind == kind)
    }

    /// The file being resolved and all that it includes, at any distance.
    fn included(&mut self) -> &FxHashSet<FileId> {
        if self.included.is_empty() {
            self.note(Read::Includes(self.rules.family));
            let mut pending = vec![self.home];
            self.included.insert(self.home);
            while let Some(file) = pending.pop() {
                for located in &self.links.modules[file.index()] {
                    if let Located::File(next) = *located
                        && self.included.insert(next)
                    {
                        pending.push(next);
                    }
                }
            }
        }
        &self.included
    }

    fn is_forward_type(&mut self, BindingRef(file, id): BindingRef) -> bool {
        let facts = self.facts(file);
        let Bound::Def(def) = facts[id].bound else { return false };
        facts[def].kind.is_type() && facts[def].flags.contains(DefFlags::DECLARATION)
    }

    fn is_linked(&mut self, BindingRef(file, id): BindingRef) -> bool {
        self.note_file(file);
        self.links.linkable[file.index()][id.index()] && self.nearness(file).1
    }
}
