//! The tables that span files: where imports lead, who shares a namespace, and what extends a type.

use super::eval::Evaluator;
use super::rules::{Located, Locators, Project};
use super::value::{BindingRef, DefRef, ScopeRef};
use crate::base::order::Order;
use crate::graph::{FileId, FileRole};
use crate::index::facts::{BindingId, Bound, Def, DefFlags, DefId, Name, Reach, SymbolKind, Visibility, special};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Something that resolving a file depended on, even by finding nothing there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Read {
    /// Its [interface](super::interface).
    File(FileId),
    /// This name, in any namespace.
    Shared(Name),
    Attached(Holder),
    /// Where the imports of any file of this family lead.
    Includes(&'static str),
}

/// What can gain members from elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Type(DefRef),
    /// An object literal, a function or a module.
    Scope(ScopeRef),
    /// A library type of a family, by its last name.
    Library(&'static str, Name),
    /// All the library types of a family together.
    Libraries(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attachment {
    /// An extension, or the body of another part of the type.
    pub scope: ScopeRef,
    /// It extends everything that meets a bound, of which the holder is one.
    pub is_blanket: bool,
}

/// The bindings of each name in one namespace, in order of file and binding.
type SharedNames = FxHashMap<Name, SmallVec<[BindingRef; 2]>>;

#[derive(Default)]
pub struct Links {
    /// For each file, where each of its module specifiers leads.
    pub modules: Vec<Vec<Located>>,
    /// For each file whose imports include text, which of its bindings a linker could find. Without this, a common
    /// name would load the facts of every file that keeps it to itself.
    pub linkable: Vec<Box<[bool]>>,
    /// By family and namespace.
    pub shared: FxHashMap<(&'static str, Name), SharedNames>,
    /// Every namespace of each family, and those around it.
    pub namespaces: FxHashSet<(&'static str, Name)>,
    /// From each further part of a partial type to its main part.
    pub main_parts: FxHashMap<DefRef, DefRef>,
    pub attachments: FxHashMap<Holder, Vec<Attachment>>,
    /// The attachments that bind each name, so that a lookup need not try them all.
    pub attached_names: FxHashMap<(Holder, Name), SmallVec<[Attachment; 1]>>,
    /// What each extension is attached to, blanket ones aside.
    pub holders: FxHashMap<ScopeRef, Holder>,
}

impl Links {
    pub fn new(project: &Project, locators: &Locators) -> Self {
        let modules = project.units.par_iter().enumerate().map(|(i, unit)| {
            let (file, locator) = (FileId(i as u32), &locators[unit.rules.family]);
            project.facts[file].modules.iter().map(|specifier| locator.locate(file, specifier)).collect()
        });
        let linkable = project.units.par_iter().enumerate().map(|(i, unit)| {
            let facts = &project.facts[FileId(i as u32)];
            let bindings = if unit.rules.policy.includes_text { &facts.bindings[..] } else { &[] };
            bindings
                .iter()
                .map(|binding| matches!(binding.bound, Bound::Def(def) if is_linkable(&facts[def])))
                .collect()
        });
        let mut links = Self { modules: modules.collect(), linkable: linkable.collect(), ..Self::default() };
        links.share_names(project);
        links.join_parts(project);
        // An extension's target may itself be a member that another extension adds.
        for _ in 0..2 {
            links.attach_extensions(project, locators);
        }
        links
    }

    fn share_names(&mut self, project: &Project) {
        for (unit, file) in project.units.iter().zip((0..).map(FileId)) {
            let (facts, family) = (&project.facts[file], unit.rules.family);
            let mut has_namespace = false;
            for written in facts.scopes.iter().filter_map(|scope| scope.namespace) {
                let namespace = self.namespace_in(file, written);
                has_namespace = true;
                if self.namespaces.insert((family, namespace)) {
                    let outer = namespace.match_indices('.').map(|(at, _)| &namespace[..at]).chain([""]);
                    self.namespaces.extend(outer.map(|outer| (family, Name::from(outer))));
                }
            }
            for (binding, id) in facts.bindings.iter().zip(0..).filter(|_| has_namespace) {
                if let Some(namespace) = facts[binding.scope].namespace
                    && binding.reach != Reach::Inside
                    && !matches!(binding.bound, Bound::Assigned(_))
                {
                    let names = self.shared.entry((family, self.namespace_in(file, namespace))).or_default();
                    names.entry(binding.name).or_default().push(BindingRef(file, BindingId::at(id)));
                }
            }
        }
    }

    /// Parts of a type share a qualified name, and a namespace or else a file.
    fn join_parts(&mut self, project: &Project) {
        let mut parts = FxHashMap::<_, Vec<DefRef>>::default();
        for (unit, file) in project.units.iter().zip((0..).map(FileId)) {
            let facts = &project.facts[file];
            for (def, id) in facts.defs.iter().zip(0..).filter(|(def, _)| def.flags.contains(DefFlags::PARTIAL)) {
                let namespace = facts.scope_chain(def.scope).find_map(|scope| facts[scope].namespace);
                let namespace = namespace.map(|written| self.namespace_in(file, written));
                let key = (unit.rules.family, namespace.ok_or(file), def.qualified, def.variant);
                parts.entry(key).or_default().push(DefRef(file, DefId::at(id)));
            }
        }
        let mut further_parts = Vec::new();
        for parts in parts.into_values().filter(|parts| parts.len() > 1) {
            let def = |part: DefRef| &project.facts[part.0][part.1];
            let rank = |&part: &DefRef| {
                let unit = &project.units[part.0.index()];
                let stem = crate::base::paths::stem(&unit.path).replace('_', "");
                (
                    unit.role,
                    !def(part).kind.is_type(),
                    def(part).kind.is_contract(),
                    !stem.eq_ignore_ascii_case(&def(part).name),
                )
            };
            let Some(main) = parts.iter().copied().min_by_key(rank) else { continue };
            for &part in parts.iter().filter(|&&part| part != main) {
                self.main_parts.insert(part, main);
                let attachment =
                    def(part).body.map(|body| Attachment { scope: ScopeRef(part.0, body), is_blanket: false });
                further_parts.extend(attachment.map(|attachment| (Holder::Type(main), attachment)));
            }
        }
        self.attach(project, further_parts);
    }

    fn attach(&mut self, project: &Project, mut found: Vec<(Holder, Attachment)>) {
        found.order_by(|(_, attachment)| attachment.scope);
        for in_file in found.chunk_by(|a, b| a.1.scope.0 == b.1.scope.0) {
            let bindings = &project.facts[in_file[0].1.scope.0].bindings;
            for binding in bindings.iter().filter(|binding| binding.earlier.is_none()) {
                let first = in_file.partition_point(|(_, attachment)| attachment.scope.1 < binding.scope);
                for &(holder, attachment) in in_file[first..].iter().take_while(|(_, it)| it.scope.1 == binding.scope) {
                    self.attached_names.entry((holder, binding.name)).or_default().push(attachment);
                }
            }
        }
        found.into_iter().for_each(|(holder, attachment)| self.attachments.entry(holder).or_default().push(attachment));
    }

    fn attach_extensions(&mut self, project: &Project, locators: &Locators) {
        let is_attached = |holder: &Holder, attachment: &Attachment| {
            attachment.is_blanket && self.attachments.get(holder).is_some_and(|all| all.contains(attachment))
        };
        let found = project.units.par_iter().enumerate().flat_map_iter(|(i, unit)| {
            let file = FileId(i as u32);
            let mut evaluator = Evaluator::new(project, locators, self, file);
            let scopes = project.facts[file].extensions.iter().map(move |extension| ScopeRef(file, extension.scope));
            let loose = scopes.filter(|scope| !self.holders.contains_key(scope));
            let patches = unit.rules.policy.tests_patch_libraries && unit.role == FileRole::Test;
            let found = loose.flat_map(move |scope| evaluator.extension_holders(scope));
            found.filter(move |(holder, _)| !(patches && matches!(holder, Holder::Library(..))))
        });
        let found: Vec<_> = found.filter(|(holder, attachment)| !is_attached(holder, attachment)).collect();
        let owned = found.iter().filter(|(_, attachment)| !attachment.is_blanket);
        self.holders.extend(owned.map(|&(holder, attachment)| (attachment.scope, holder)));
        let mut of_libraries = Vec::new();
        for &(holder, attachment) in &found {
            let rules = project.units[attachment.scope.0.index()].rules;
            if matches!(holder, Holder::Library(..)) && rules.policy.extends_libraries {
                of_libraries.push((Holder::Libraries(rules.family), attachment));
            }
        }
        self.attach(project, found);
        self.attach(project, of_libraries);
    }

    /// The namespace that a scope of the file names so.
    pub fn namespace_in(&self, file: FileId, written: Name) -> Name {
        match self.modules[file.index()].first() {
            Some(&Located::Namespace(located)) if written == special::LOCATED_NAMESPACE => located,
            _ => written,
        }
    }

    pub fn shared_as(&self, family: &'static str, namespace: Name, name: Name) -> Option<&[BindingRef]> {
        Some(self.shared.get(&(family, namespace))?.get(&name)?)
    }

    pub fn main_part(&self, def: DefRef) -> DefRef {
        self.main_parts.get(&def).copied().unwrap_or(def)
    }
}

fn is_linkable(def: &Def) -> bool {
    // A macro in small letters usually stands in for a library's function on one platform.
    let is_stand_in = def.kind == SymbolKind::Macro && def.name.contains(char::is_lowercase);
    def.visibility == Visibility::Public && !is_stand_in
}
