//! What a language tells the resolver: its policies, its library, and how an import finds its file.

use super::Unit;
use super::library::Library;
use crate::base::embed::Data;
use crate::graph::FileId;
use crate::index::Inventory;
use crate::index::facts::{FactsTable, Name};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::Arc;

/// Shared by the languages of a family, which can call each other.
pub struct Rules {
    pub family: &'static str,
    pub policy: Policy,
    /// Its file in `dictionaries/libraries`.
    library: &'static Data<Library>,
    locator: for<'p> fn(&'p Project<'p>) -> Box<dyn Locator + 'p>,
}

impl Rules {
    pub const fn new(
        family: &'static str,
        policy: Policy,
        library: &'static Data<Library>,
        locator: for<'p> fn(&'p Project<'p>) -> Box<dyn Locator + 'p>,
    ) -> Self {
        Self { family, policy, library, locator }
    }

    pub(super) fn library(&self) -> &Library {
        self.library
    }
}

/// The ways in which languages differ. Start from [`Policy::BASE`].
#[derive(Clone, Copy)]
pub struct Policy {
    /// A bare name in a method may be a member of the receiver.
    pub implicit_receiver: bool,
    /// Code directly in a class body sees the class's names.
    pub class_body_sees_members: bool,
    /// A variable or function never hides a type of the same name.
    pub types_apart: bool,
    /// `x.name()` never calls a field.
    pub methods_apart_from_fields: bool,
    /// `name()` never calls a variable.
    pub functions_apart_from_variables: bool,
    /// A name that is not called never means a function.
    pub functions_are_not_values: bool,
    /// A function type can give a closure a receiver, whose members bare names may mean.
    pub closures_take_receivers: bool,
    /// With `get`, `x.name` may mean `x.getName()`, and the reverse.
    pub accessor_prefixes: &'static [&'static str],
    /// Functions of one name are told apart by their parameters, also along the supertypes.
    pub overloads: bool,
    /// A call whose number of arguments suits none of the project's functions goes to a library's.
    pub checks_arity: bool,
    /// A function may use a variable that an enclosing function declares after it.
    pub sees_later_variables: bool,
    /// An assignment narrows a variable's written type to that of the value.
    pub assignment_narrows: bool,
    /// A function with no written result has the type of what it returns.
    pub infers_results: bool,
    /// Code in namespace `a.b` sees the names of `a`.
    pub nested_namespaces: bool,
    /// A glob of namespace `a` does not bring the namespace `a.b`.
    pub globs_skip_namespaces: bool,
    /// All code sees the names of the global namespace.
    pub global_namespace: bool,
    /// A type implements every interface whose methods it has, and embedding overrides nothing.
    pub implicit_interfaces: bool,
    /// A method in an extension overrides only those of the interfaces that the extension names.
    pub extensions_implement_alone: bool,
    /// `Type(x)` converts a value and constructs nothing.
    pub calling_a_type_converts: bool,
    /// A parameter's name is the label that its argument must carry, or `_`.
    pub argument_labels: bool,
    /// An import includes a file's text, and with it the shared names of all that it includes in turn.
    pub includes_text: bool,
    /// A value with no `[]` of its own may be a pointer, whose items are of its type.
    pub pointers_are_arrays: bool,
    /// Only a method that is marked as virtual, or that overrides one, can be overridden, be it private.
    pub explicit_virtuals: bool,
    /// Making a value of an enum runs no code.
    pub enums_are_numbers: bool,
    /// `Name<T>` never means a type with no type parameters.
    pub types_differ_by_arity: bool,
    /// What a test adds to a library's object is a stand-in, and not the definition of that member.
    pub tests_patch_libraries: bool,
    /// `x.name` may read the relation that the method `name` gives.
    pub relations_are_properties: bool,
    /// A library's value has the project's extension of a name, if the extensions so named are for one library type.
    pub extends_libraries: bool,
    /// Several imports of one name in a scope each hold in some build.
    pub imports_vary_by_build: bool,
    /// `name()` passes over a variable that cannot be called.
    pub calls_skip_plain_values: bool,
    /// A function whose name starts with a capital is a component, which other functions wrap.
    pub capitals_mark_components: bool,
    /// Members of a function value that call it: `call`, `apply`.
    pub function_callers: &'static [&'static str],
    /// Methods whose result a loop iterates over, in place of the value itself.
    pub iterator_methods: &'static [&'static str],
}

impl Policy {
    pub const BASE: Self = Self {
        implicit_receiver: false,
        class_body_sees_members: false,
        types_apart: false,
        methods_apart_from_fields: false,
        functions_apart_from_variables: false,
        functions_are_not_values: false,
        closures_take_receivers: false,
        accessor_prefixes: &[],
        overloads: false,
        checks_arity: false,
        sees_later_variables: false,
        assignment_narrows: false,
        infers_results: false,
        nested_namespaces: false,
        globs_skip_namespaces: false,
        global_namespace: false,
        implicit_interfaces: false,
        extensions_implement_alone: false,
        calling_a_type_converts: false,
        argument_labels: false,
        includes_text: false,
        pointers_are_arrays: false,
        explicit_virtuals: false,
        enums_are_numbers: false,
        types_differ_by_arity: false,
        tests_patch_libraries: false,
        relations_are_properties: false,
        extends_libraries: false,
        imports_vary_by_build: false,
        calls_skip_plain_values: false,
        capitals_mark_components: false,
        function_callers: &[],
        iterator_methods: &[],
    };
}

/// Where a module specifier leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Located {
    File(FileId),
    /// A package or namespace that files join.
    Namespace(Name),
    /// A folder that is a package with no file of its own.
    Folder(Name),
    /// A library, by the path that its members' paths start with.
    External(Name),
    /// It should be in the project, but no indexed file matches.
    Missing,
}

/// Finds modules. All but `locate` may depend only on paths and manifests, since their answers are
/// kept until those change; `locate` is asked anew in every build and may also read facts.
pub trait Locator: Sync {
    fn locate(&self, from: FileId, specifier: &str) -> Located;

    /// The submodule `name` of a file or folder that does not bind it.
    fn child(&self, _parent: Located, _name: &str) -> Option<Located> {
        None
    }

    /// A module that `from` can name without importing it.
    fn global(&self, _from: FileId, _name: &str) -> Option<Located> {
        None
    }

    /// The files whose exports `from` can name without importing them.
    fn implicit_imports(&self, _from: FileId) -> &[FileId] {
        &[]
    }

    /// The files, nearest first, whose functions a framework may call to fill parameters in `from`.
    fn providers(&self, _from: FileId) -> Vec<FileId> {
        Vec::new()
    }
}

/// The project, as a locator sees it.
#[derive(Clone)]
pub struct Project<'p> {
    pub inventory: &'p Inventory,
    pub units: &'p [Unit],
    pub facts: FactsTable,
    by_path: Arc<FxHashMap<&'static str, FileId>>,
}

pub(super) type Locators<'p> = FxHashMap<&'static str, Box<dyn Locator + 'p>>;

impl<'p> Project<'p> {
    pub(super) fn new(inventory: &'p Inventory, units: &'p [Unit]) -> Self {
        let by_path = units.iter().zip(0..).map(|(unit, id)| (unit.path.as_str(), FileId(id))).collect();
        let facts = units.iter().map(|unit| unit.facts.clone()).collect();
        Self { inventory, units, facts, by_path: Arc::new(by_path) }
    }

    /// Shelved facts that are read through it are let go with it.
    pub(super) fn view(&self) -> Cow<'_, Self> {
        if self.facts.has_shelved() { Cow::Owned(self.clone()) } else { Cow::Borrowed(self) }
    }

    pub fn file(&self, path: &str) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    pub fn file_ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.units.len() as u32).map(FileId)
    }

    pub fn path(&self, file: FileId) -> &'static str {
        self.units[file.index()].path.as_str()
    }

    /// The indexed files of a family, in order of path.
    pub fn files_of(&self, family: &'static str) -> impl Iterator<Item = (FileId, &'p Unit)> + use<'p> {
        (0..).map(FileId).zip(self.units).filter(move |(_, unit)| unit.rules.family == family)
    }

    /// A locator for each family that is present.
    pub(super) fn locators(&'p self) -> Locators<'p> {
        let mut locators = Locators::default();
        for unit in self.units {
            locators.entry(unit.rules.family).or_insert_with(|| (unit.rules.locator)(self));
        }
        locators
    }
}
