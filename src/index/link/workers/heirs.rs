//! The classes below a base type, and the type arguments that each gives it.

use super::reader::Reader;
use super::rules::Rule;
use super::spots::{Form, Spot};
use crate::graph::{DefFlags, SymbolId};
use crate::index::facts::{Bound, Expr, ExprId};
use crate::index::frameworks::Globs;
use crate::index::link::Mark;
use crate::index::link::values::At;
use crate::index::resolve::{Type, TypeName};
use rustc_hash::FxHashSet;

/// A class, and the supertypes as they are written on the way from it up to the base.
struct Descent {
    class: SymbolId,
    /// From the base down.
    supertypes: Vec<At>,
}

impl Reader<'_, '_> {
    /// `base` may be dotted, and must then be written so.
    pub fn heirs_of_library(&self, rule: &Rule, base: &str) -> Vec<Spot> {
        let name = base.rsplit('.').next().unwrap_or(base);
        let is_meant = |mark: &&Mark| {
            let written = || self.graph.facts(mark.at.file).dotted(mark.at.expr).unwrap_or_default();
            self.speaks(mark.at.file) && (name == base || written() == base) && self.comes_from(rule, mark.at, true)
        };
        self.heirs(self.context.lookup.supertypes(name).iter().filter(is_meant), name, None)
    }

    pub fn heirs_of_own(&self, names: &Globs) -> Vec<Spot> {
        let graph = self.graph;
        let is_open = |base: SymbolId| graph[base].kind.is_contract() || graph[base].flags.contains(DefFlags::ABSTRACT);
        let symbols = self.context.files(self.framework).into_iter().flat_map(|file| graph.symbols_in(file));
        let bases = symbols.filter(|&base| graph[base].kind.is_type() && is_open(base) && names.fit(graph.name(base)));
        let heirs = bases.filter(|&base| self.is_generic(base)).flat_map(|base| {
            let marks = self.context.lookup.supertypes(graph.name(base)).iter();
            let own = marks.filter(|mark| graph.supertypes(mark.symbol).any(|supertype| supertype == base));
            self.heirs(own, graph.name(base), Some(base))
        });
        // A generic interface over a library's types, such as text, is no bus of messages.
        let takes_own = |spot: &Spot| matches!(&spot.form, Form::Heir { arguments, .. } if matches!(arguments.first(), Some(Some(message)) if message.symbol().is_some()));
        heirs.filter(takes_own).collect()
    }

    fn is_generic(&self, class: SymbolId) -> bool {
        let body = self.graph.def(class).and_then(|def| def.body);
        body.is_some_and(|body| self.graph.facts(self.graph[class].file).type_parameters(body).next().is_some())
    }

    /// The classes that can be run, among those with one of these supertypes and all below them.
    fn heirs<'m>(&self, marks: impl Iterator<Item = &'m Mark>, name: &str, own_base: Option<SymbolId>) -> Vec<Spot> {
        let mut found: Vec<Descent> =
            marks.map(|mark| Descent { class: mark.symbol, supertypes: vec![mark.at] }).collect();
        let mut seen = FxHashSet::default();
        let mut spots = Vec::new();
        while let Some(Descent { class, supertypes }) = found.pop() {
            let arguments = supertypes.iter().rev().fold(Vec::new(), |given, &at| self.type_arguments(at, &given));
            if self.can_run(class) && (arguments.is_empty() || !self.is_generic(class)) {
                spots.push(self.spot_on(class, Form::Heir { arguments, own_base }, None, name));
            }
            if seen.insert((class, supertypes[0])) {
                for heir in self.graph.subtypes(class) {
                    let written = self.written_supertypes(heir, class).into_iter();
                    found.extend(
                        written.map(|at| Descent { class: heir, supertypes: [&supertypes[..], &[at]].concat() }),
                    );
                }
            }
        }
        spots
    }

    /// Where a class names its base. One that does so under another name or in another file gives no arguments.
    fn written_supertypes(&self, class: SymbolId, base: SymbolId) -> Vec<At> {
        let file = self.graph[class].file;
        let facts = self.graph.facts(file);
        let all = self.graph.def(class).map_or(&[][..], |def| facts.items(def.supertypes));
        let named = all.iter().filter(|&&supertype| facts.last_name(supertype) == Some(self.graph[base].name));
        let written: Vec<At> = named.map(|&supertype| At::new(file, supertype)).collect();
        if written.is_empty() { vec![At::new(file, ExprId::UNKNOWN)] } else { written }
    }

    /// Those of a written type or of a call, with what is `given` for the type parameters around it.
    pub fn type_arguments(&self, at: At, given: &[Option<Type>]) -> Vec<Option<Type>> {
        let facts = self.graph.facts(at.file);
        let generic = match facts[at.expr] {
            Expr::Call { callee, .. } | Expr::New { class: callee, .. } => callee,
            _ => at.expr,
        };
        let Expr::Generic { args, .. } = facts[generic] else { return Vec::new() };
        facts.items(args).iter().map(|&argument| self.filled(at.with(argument), given)).collect()
    }

    /// A type that cannot be told goes by its name.
    pub fn written_types(&self, at: At) -> Vec<Type> {
        let mut found = self.receivers.ask(at.file, |types| types.written(at.expr));
        if let Some(name) = self.graph.facts(at.file).last_name(at.expr).filter(|_| found.is_empty()) {
            found.push(Type { name: TypeName::Library(name), arguments: Vec::new(), is_class: false });
        }
        found
    }

    fn filled(&self, at: At, given: &[Option<Type>]) -> Option<Type> {
        if let Some(Bound::TypeParam { index, .. }) =
            self.graph.facts(at.file).local_binding(at.expr).map(|it| it.bound)
        {
            return given.get(usize::from(index))?.clone();
        }
        let written = self.written_types(at).into_iter().next()?;
        Some(Type { arguments: self.type_arguments(at, given), ..written })
    }
}
