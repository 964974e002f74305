//! The one lazy evaluator. It has two lookups, a name in a scope (`names`) and a member of a type
//! (`members`); everything else is recursion through them.
//!
//! An evaluator serves one file and shares nothing, so its answers never depend on other threads.

mod argument_types;
mod bindings;
mod callers;
mod calls;
mod containers;
mod extensions;
mod generics;
mod global_globs;
mod hierarchy;
mod includes;
mod injection;
mod labels;
mod library_calls;
mod library_types;
mod meanings;
mod members;
mod modules;
mod names;
mod overloads;
mod receivers;
mod templates;
mod texts;
mod types;

pub use calls::Callee;

use super::library::Library;
use super::links::{Attachment, Holder, Links, Read};
use super::rules::{Locator, Locators, Policy, Project, Rules};
use super::scenes::Scenes;
use super::value::{DefRef, Meaning, ScopeRef, Value, Values};
use crate::graph::FileId;
use crate::index::facts::{Def, Expr, ExprId, FileFacts, List, LiteralKind, Name, Operator, Scope, Space, special};
use meanings::Meanings;
use names::Position;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// How deep one question may nest, and how many steps it may take. Only contrived code comes near.
const MAX_DEPTH: u32 = 160;
const MAX_STEPS: u32 = 20_000;

/// Works out what names, members and calls stand for, on behalf of one file.
pub struct Evaluator<'a> {
    project: &'a Project<'a>,
    links: &'a Links,
    locator: &'a dyn Locator,
    rules: &'static Rules,
    /// The file being resolved.
    home: FileId,
    meanings: Meanings,
    ancestors: FxHashMap<DefRef, Rc<[Value]>>,
    results: FxHashMap<ScopeRef, Value>,
    glob_search: modules::GlobSearch,
    /// Filled when first needed.
    included: FxHashSet<FileId>,
    calls_by_name: Option<callers::CallsByName>,
    global_globs: global_globs::GlobalGlobs,
    /// Set once it is known what renders each template.
    pub scenes: Option<&'a Scenes>,
    scene_names: FxHashMap<(FileId, Name, Space), Option<Meaning>>,
    depth: u32,
    steps: u32,
    last_read: FileId,
    /// `None` unless a later build will ask.
    pub reads: Option<FxHashSet<Read>>,
    /// The files in which names were found through a namespace, with that namespace.
    pub namespace_uses: FxHashSet<(Name, FileId)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(project: &'a Project<'a>, locators: &'a Locators<'a>, links: &'a Links, home: FileId) -> Self {
        let rules = project.units[home.index()].rules;
        Self {
            project,
            links,
            locator: &*locators[rules.family],
            rules,
            home,
            meanings: Meanings::default(),
            ancestors: FxHashMap::default(),
            results: FxHashMap::default(),
            glob_search: Default::default(),
            included: FxHashSet::default(),
            calls_by_name: None,
            global_globs: Default::default(),
            scenes: None,
            scene_names: FxHashMap::default(),
            depth: 0,
            steps: 0,
            last_read: home,
            reads: None,
            namespace_uses: FxHashSet::default(),
        }
    }

    /// For resolving the whole file, which asks about most of its expressions.
    pub fn for_whole_file(mut self, notes_reads: bool) -> Self {
        self.meanings = Meanings::for_whole_file(self.home, self.project.facts[self.home].exprs.len());
        self.reads = notes_reads.then(|| FxHashSet::from_iter([Read::File(self.home)]));
        self
    }

    fn note(&mut self, read: Read) {
        if let Some(reads) = &mut self.reads {
            reads.insert(read);
        }
    }

    fn note_file(&mut self, file: FileId) {
        if file != self.home && file != self.last_read {
            self.last_read = file;
            self.note(Read::File(file));
        }
    }

    /// The only way to a file's facts, so that every use of them is noted.
    pub fn facts(&mut self, file: FileId) -> &'a FileFacts {
        self.note_file(file);
        &self.project.facts[file]
    }

    pub fn def(&mut self, DefRef(file, def): DefRef) -> &'a Def {
        &self.facts(file)[def]
    }

    fn scope(&mut self, ScopeRef(file, scope): ScopeRef) -> &'a Scope {
        &self.facts(file)[scope]
    }

    /// The definition whose body a scope is.
    fn def_of(&mut self, scope: ScopeRef) -> Option<DefRef> {
        self.scope(scope).def.map(|def| DefRef(scope.0, def))
    }

    fn body(&mut self, def: DefRef) -> Option<ScopeRef> {
        self.def(def).body.map(|body| ScopeRef(def.0, body))
    }

    fn attachments(&mut self, holder: Holder) -> &'a [Attachment] {
        self.note(Read::Attached(holder));
        self.links.attachments.get(&holder).map_or(&[], Vec::as_slice)
    }

    /// The attachments of `holder` that bind `name`.
    fn attachments_with(&mut self, holder: Holder, name: Name) -> &'a [Attachment] {
        self.note(Read::Attached(holder));
        self.links.attached_names.get(&(holder, name)).map_or(&[], |attachments| attachments)
    }

    fn policy(&self) -> &'static Policy {
        &self.rules.policy
    }

    pub fn library(&self) -> &'static Library {
        self.rules.library()
    }

    /// Runs one step of a question, unless the question has gone too far.
    fn step<T: Default>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.steps = if self.depth == 0 { 0 } else { self.steps + 1 };
        if self.depth >= MAX_DEPTH || self.steps > MAX_STEPS {
            return T::default();
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    pub fn value(&mut self, file: FileId, expr: ExprId) -> Value {
        self.meaning(file, expr).value
    }

    /// What an expression stands for, as it is written.
    pub fn meaning(&mut self, file: FileId, expr: ExprId) -> Meaning {
        let space = match self.facts(file)[expr] {
            Expr::Unknown => return Meaning::default(),
            Expr::Name { space, .. } | Expr::Member { space, .. } => space,
            _ => Space::Value,
        };
        self.meaning_in(file, expr, space)
    }

    /// What an expression stands for when wanted as `space`, whatever it is written as.
    fn meaning_in(&mut self, file: FileId, expr: ExprId, space: Space) -> Meaning {
        if let Some(known) = self.meanings.get(file, expr, space) {
            return known.clone();
        }
        self.step(|this| {
            let slot = this.meanings.begin(file, expr, space);
            // A search through globs that is under way must not cut this one short.
            let glob_search = std::mem::take(&mut this.glob_search);
            // The languages of a family may differ in policy.
            let rules = std::mem::replace(&mut this.rules, this.project.units[file.index()].rules);
            let mut meaning = this.compute(file, expr, space);
            this.rules = rules;
            meaning.value = meaning.value.bounded();
            this.glob_search = glob_search;
            this.meanings.finish(slot, meaning.clone());
            meaning
        })
    }

    fn compute(&mut self, file: FileId, expr: ExprId, space: Space) -> Meaning {
        match self.facts(file)[expr] {
            Expr::Name { name, scope, before, .. } => match name.strip_prefix(special::INJECTED) {
                Some(provider) => self.injected(ScopeRef(file, scope), provider.into()).unwrap_or_default(),
                None => self.lookup(ScopeRef(file, scope), name, Position { before, expr }, space),
            },
            Expr::Member { of, name, .. } => {
                if let Some(found) = self.template_member(file, of, name, space) {
                    return found;
                }
                let of = self.meaning(file, of);
                let of = self.by_type_arity(of);
                let member = self.member(&of.value, name, space).unwrap_or_default();
                Meaning { inferred: member.inferred || of.inferred || of.is_variable, ..member }
            }
            Expr::Generic { base, args } => {
                let base = self.meaning(file, base);
                let args = self.instances(file, args);
                let value = self.with_type_arguments(&base.value, args);
                let meaning = self.by_type_arity(Meaning { value, ..base });
                self.generic_namesake(&meaning.value).map_or(meaning, Meaning::from)
            }
            Expr::Module(index) => self.located(self.links.modules[file.index()][index as usize]).into(),
            Expr::Namespace(name) if name == special::SHARED => Value::Namespace(name).into(),
            Expr::Namespace(name) => self.namespace(name).unwrap_or(Value::library(name)).into(),
            Expr::Scope(scope) => Value::Module(ScopeRef(file, scope)).into(),
            Expr::Builtin(name) => Value::library(name).into(),
            Expr::Function(scope) => {
                let scope = ScopeRef(file, scope);
                Meaning { def: self.def_of(scope), ..Value::function(scope).into() }
            }
            Expr::SelfType(scope) => self.receiver(ScopeRef(file, scope)).class().into(),
            Expr::Named { value, .. } | Expr::Pair { value, .. } => self.meaning(file, value),
            other => Meaning { inferred: true, ..self.compute_value(file, expr, other).into() },
        }
    }

    fn compute_value(&mut self, file: FileId, id: ExprId, expr: Expr) -> Value {
        let literals = &self.library().literals;
        match expr {
            Expr::This(scope) => self.receiver(ScopeRef(file, scope)),
            Expr::Super(scope) => Value::Super(Rc::new(self.receiver(ScopeRef(file, scope)))),
            Expr::Call { .. } | Expr::New { .. } => self.call_result(file, id),
            Expr::Cast { value, to } => match self.instance(file, to) {
                // A cast to a type that says nothing leaves the value as it was.
                Value::Unknown => self.value(file, value),
                bare @ Value::LibraryInstance(..) => self.filled(bare, file, &[value]),
                instance => instance,
            },
            Expr::Element(of) => self.then(file, of, Self::element),
            Expr::Unwrap(of) => self.then(file, of, Self::unwrap),
            Expr::Part { of, index } => self.then(file, of, |this, value| this.part(value, index as usize)),
            Expr::Index { of, key } => self.then(file, of, |this, value| this.index(value, file, key)),
            Expr::Argument { call, index } => self.expected_argument(file, call, index as usize),
            Expr::Literal { kind: LiteralKind::Null, .. } => Value::Nothing,
            Expr::Literal { kind: LiteralKind::Number, .. } => {
                library_instance(literals.of_number(self.facts(file).literal(id).unwrap_or("")), [])
            }
            Expr::Literal { kind, .. } => library_instance(literals.of(kind), []),
            Expr::List(items) => library_instance(literals.list, [Value::either(self.values(file, items, 4).to_vec())]),
            Expr::Tuple(parts) => Value::Tuple(self.values(file, parts, 12)),
            Expr::Table { members: Some(scope), .. } => Value::Object(ScopeRef(file, scope)),
            Expr::Table { entries, .. } => library_instance(
                literals.table,
                [Value::Unknown, Value::either(self.values(file, entries, 4).to_vec())],
            ),
            Expr::Either(options) => {
                let options = self.facts(file).items(options);
                self.any_of(file, &options[..options.len().min(8)])
            }
            Expr::Binary { op: Operator::Or, left, right } => self.any_of(file, &[left, right]),
            Expr::Binary { op: Operator::And, right, .. } => self.value(file, right),
            Expr::Binary { op: Operator::Add, right, .. }
                if matches!(self.facts(file)[right], Expr::Literal { kind: LiteralKind::Text, .. }) =>
            {
                self.value(file, right)
            }
            Expr::Binary { op: Operator::Add | Operator::Times | Operator::Other, left, .. } => {
                Some(self.value(file, left))
                    .filter(|left| matches!(left, Value::LibraryInstance(..)))
                    .unwrap_or_default()
            }
            Expr::Binary { .. } | Expr::Not(_) => library_instance(literals.of(LiteralKind::Bool), []),
            Expr::TypeOf(of) => self.value(file, of).class(),
            _ => Value::Unknown,
        }
    }

    /// In `given or Default()`, a parameter with no type stays an alternative beside the project's own default.
    fn any_of(&mut self, file: FileId, options: &[ExprId]) -> Value {
        let mut values: Vec<Value> = options.iter().map(|&option| self.value(file, option)).collect();
        if values.iter().any(|value| matches!(value, Value::Instance(..))) {
            let facts = self.facts(file);
            let is_open = |(&option, value): (&ExprId, &Value)| !value.is_known() && facts.is_parameter(option);
            if options.iter().zip(&values).any(is_open) {
                values.push(Value::Given);
            }
        }
        Value::either(values)
    }

    fn then(&mut self, file: FileId, expr: ExprId, next: impl FnOnce(&mut Self, &Value) -> Value) -> Value {
        let value = self.value(file, expr);
        next(self, &value)
    }

    /// The values of the first `limit` items.
    fn values(&mut self, file: FileId, list: List, limit: usize) -> Values {
        self.facts(file).items(list).iter().take(limit).map(|&item| self.value(file, item)).collect()
    }

    /// Applies `each` to every alternative of a value.
    fn map_options(&mut self, value: &Value, mut each: impl FnMut(&mut Self, &Value) -> Value) -> Value {
        match value {
            Value::Either(options) => Value::either(options.iter().map(|option| each(self, option))),
            _ => each(self, value),
        }
    }
}

fn library_instance(name: Option<Name>, args: impl IntoIterator<Item = Value>) -> Value {
    name.map_or(Value::Unknown, |name| Value::LibraryInstance(name, args.into_iter().collect()))
}
