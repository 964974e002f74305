//! The evaluator, for the stage that follows: what type an expression has, in the graph's terms.

use super::eval::Evaluator;
use super::guesses::Guesses;
use super::links::Links;
use super::rules::{Locators, Project};
use super::scenes::Scenes;
use super::value::{DefRef, ScopeRef, Value};
use crate::graph::{FileId, Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::ExprId;
use rayon::prelude::*;

pub struct Types<'a> {
    pub(super) project: &'a Project<'a>,
    pub(super) locators: &'a Locators<'a>,
    pub(super) links: &'a Links,
    pub(super) guesses: &'a Guesses,
}

/// Answers for one file, and remembers what it has worked out. Keep it while asking about that file.
pub struct FileTypes<'a> {
    evaluator: Evaluator<'a>,
    graph: &'a CodeGraph,
    file: FileId,
}

/// A type with its type arguments, of which one that is not known is `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    pub name: TypeName,
    pub arguments: Vec<Option<Type>>,
    /// The expression is the type itself, rather than a value of it.
    pub is_class: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeName {
    Own(SymbolId),
    /// By its dotted path, as in [`Outcome::External`](crate::index::Outcome::External).
    Library(Name),
}

impl Type {
    pub fn symbol(&self) -> Option<SymbolId> {
        if let TypeName::Own(symbol) = self.name { Some(symbol) } else { None }
    }

    /// The project's types in it, outermost first: `Order` for `List<Order>`.
    pub fn symbols(&self) -> Vec<SymbolId> {
        self.symbol().into_iter().chain(self.arguments.iter().flatten().flat_map(Self::symbols)).collect()
    }
}

impl<'a> Types<'a> {
    /// Resolves each file that has a scene again, in it.
    pub fn resolve_templates(&self, graph: &mut CodeGraph, scenes: &Scenes) {
        let mut files: Vec<FileId> = scenes.of_files.keys().copied().collect();
        files.sort_unstable();
        let resolve = |file: FileId| {
            let mut evaluator = Evaluator::new(self.project, self.locators, self.links, file);
            evaluator.scenes = Some(scenes);
            (file, super::file::resolve(evaluator, file).0)
        };
        if !files.is_empty() {
            super::assemble::again(graph, self.project, self.guesses, files.par_iter().copied().map(resolve).collect());
        }
    }

    pub fn in_file(&self, graph: &'a CodeGraph, file: FileId) -> FileTypes<'a> {
        FileTypes { evaluator: Evaluator::new(self.project, self.locators, self.links, file), graph, file }
    }
}

impl FileTypes<'_> {
    /// Each type that a value may have; none if that is not known.
    pub fn of_value(&mut self, expr: ExprId) -> Vec<Type> {
        let value = self.evaluator.value(self.file, expr);
        self.options(&value)
    }

    /// What a written type stands for.
    pub fn written(&mut self, expr: ExprId) -> Vec<Type> {
        let value = self.evaluator.instance(self.file, expr);
        self.options(&value)
    }

    /// The definition that a name or member stands for, also where it is in no site.
    pub fn named(&mut self, expr: ExprId) -> Option<SymbolId> {
        let DefRef(file, def) = self.evaluator.meaning(self.file, expr).def?;
        Some(self.graph.symbol_of(file, def))
    }

    /// All that a type of this file extends or implements, at any distance, with type arguments filled in.
    pub fn ancestors(&mut self, class: SymbolId) -> Vec<Type> {
        let Some(body) = self.graph.def(class).and_then(|def| def.body) else { return Vec::new() };
        let instance = self.evaluator.own_instance(ScopeRef(self.graph[class].file, body));
        let ancestors = self.evaluator.ancestors(instance.plain());
        ancestors.iter().filter_map(|ancestor| self.convert(ancestor)).collect()
    }

    fn options(&self, value: &Value) -> Vec<Type> {
        value.plain().options().iter().filter_map(|option| self.convert(option)).collect()
    }

    fn convert(&self, value: &Value) -> Option<Type> {
        let value = value.plain().options().first()?.plain();
        let (name, arguments) = match value {
            Value::Type(DefRef(file, def), arguments) | Value::Instance(DefRef(file, def), arguments) => {
                (TypeName::Own(self.graph.symbol_of(*file, *def)), arguments)
            }
            Value::Library(path, arguments) | Value::LibraryInstance(path, arguments) => {
                (TypeName::Library(*path), arguments)
            }
            _ => return None,
        };
        Some(Type {
            name,
            arguments: arguments.iter().map(|argument| self.convert(argument)).collect(),
            is_class: matches!(value, Value::Type(..) | Value::Library(..)),
        })
    }
}
