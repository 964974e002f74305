//! The function that a string names.

use super::Evaluator;
use super::names::Position;
use crate::index::facts::{BindingId, ExprId, Name, Space};
use crate::index::resolve::value::{DefRef, Meaning, ScopeRef, Value};

impl Evaluator<'_> {
    /// `text` is a method of the type around `scope`, a function that is visible there, or a path to one.
    pub fn function_named(&mut self, scope: ScopeRef, text: &str) -> Option<DefRef> {
        let parts = text.split('(').next()?.split([':', '.', '#']).filter(|part| !part.is_empty());
        let parts: Vec<Name> = parts.map(Name::from).collect();
        let (&name, path) = parts.split_last()?;
        let owner = match path.split_first() {
            Some((&first, _)) if first == "Self" => self.receiver(scope),
            Some((&first, rest)) => {
                let start = self.anywhere_in(scope, first, Space::Type).value;
                rest.iter().try_fold(start, |of, &part| Some(self.member(&of, part, Space::Type)?.value))?
            }
            None => self.receiver(scope),
        };
        let found = match self.project_member(&owner, name, Space::Call) {
            None if path.is_empty() => self.anywhere_in(scope, name, Space::Call),
            member => member?,
        };
        let is_function =
            |def: &DefRef| matches!(found.value, Value::Functions(_)) || self.def(*def).kind.is_callable();
        found.def.filter(is_function)
    }

    fn anywhere_in(&mut self, scope: ScopeRef, name: Name, space: Space) -> Meaning {
        let before = BindingId::at(self.facts(scope.0).bindings.len());
        self.step(|this| this.lookup(scope, name, Position { before, expr: ExprId::UNKNOWN }, space))
    }
}
