//! Sentences on what a type holds, and what changes that.

use super::body::Place;
use super::fact::{Fact, worth};
use super::members::Group;
use super::tally::{commonest_first, tally};
use super::types::Method;
use super::{Describer, Prose, code};
use crate::base::order::Order;
use crate::graph::{Name, SymbolId, SymbolKind};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// With more presets than this, none stands out.
const MOST_PRESETS: usize = 2;
/// Presets are looked for among a type's first members.
const PRESET_MEMBERS: usize = 32;
/// How many methods are named as changing one field.
const SHOWN_CHANGERS: usize = 2;

/// A field that a subtype fixes with a literal, which is often all that tells it from its siblings.
pub struct Preset {
    field: Name,
    value: String,
}

/// Fields that the same methods change.
struct ChangedTogether {
    fields: Vec<Name>,
    methods: Vec<SymbolId>,
}

impl Describer<'_> {
    /// Its constants if it is an enumeration or has nothing else, and otherwise its fields.
    pub(super) fn contents(
        &self,
        class: SymbolId,
        methods: &[Method],
        presets: &[Preset],
        limit: usize,
    ) -> Option<Fact> {
        let graph = self.graph;
        let tell = |worth: u8, key: &str, names: &[Name]| {
            let listed = self.book.cut_list(names, limit + 1, |&name| code::field(name));
            (!names.is_empty()).then(|| self.fact(worth, self.book.say_for(key, names.len(), [listed])))
        };
        let constants = graph.children(class).filter(|&child| graph[child].kind == SymbolKind::Constant);
        let constants: Vec<Name> = constants.map(|constant| graph[constant].name).collect();
        let is_enum = graph[class].kind == SymbolKind::Enum || self.inherited_role(class) == Some("enumeration");
        if is_enum && !constants.is_empty() {
            return tell(worth::MAIN, "type.values", &constants);
        }
        let mut fields = self.data_fields(class);
        fields.retain(|&field| presets.iter().all(|preset| preset.field != field));
        if fields.is_empty() {
            return tell(worth::FAIR, "type.constants", &constants);
        }
        let is_cut = fields.len() > limit + 2;
        if is_cut {
            let reads = methods.iter().flat_map(|method| method.body.reads.iter().copied());
            let readers: FxHashMap<Name, usize> = tally(reads).into_iter().collect();
            fields.order_by(|field| Reverse(readers.get(field).map(|count| count.ilog2())));
        }
        let key = match graph[class].kind {
            SymbolKind::Interface if graph.supertypes(class).next().is_some() => "type.adds",
            SymbolKind::Interface | SymbolKind::Type => "type.shape",
            _ if self.only_holds_data(class, methods) => "type.data",
            _ => "type.holds",
        };
        // What a class that does work holds is mostly what it relies on, which is told by type.
        let works = methods.iter().any(|method| self.group_of(class, method.symbol) == Group::Operations);
        tell(if works { worth::MINOR } else { worth::MAJOR }, key, &fields)
    }

    /// Its fields, but for special ones and those that are another name for a method.
    fn data_fields(&self, class: SymbolId) -> Vec<Name> {
        let graph = self.graph;
        let is_data = |&member: &SymbolId| {
            let value = graph.def(member).and_then(|def| graph.symbol_at(graph[member].file, def.value));
            graph[member].kind == SymbolKind::Field && value.is_none_or(|value| graph[value].kind != SymbolKind::Method)
        };
        let names = graph.children(class).filter(is_data).map(|field| graph[field].name);
        names.filter(|name| !name.starts_with("__") && *name != "_").collect()
    }

    fn only_holds_data(&self, class: SymbolId, methods: &[Method]) -> bool {
        let facts = self.graph.facts(self.graph[class].file);
        let has_supertype = self.graph.def(class).is_some_and(|def| !facts.items(def.supertypes).is_empty());
        let does_work =
            |method: &Method| matches!(self.group_of(class, method.symbol), Group::Operations | Group::Internals);
        !has_supertype && !methods.iter().any(does_work)
    }

    pub(super) fn presets(&self, class: SymbolId, methods: &[Method]) -> Vec<Preset> {
        // The template of a component changes its fields too.
        if !self.has_base(class) || self.is_component(class) {
            return Vec::new();
        }
        let members = self.graph.children(class).take(PRESET_MEMBERS);
        let presets: Vec<Preset> = members.filter_map(|member| self.preset(member, methods)).collect();
        if presets.len() <= MOST_PRESETS { presets } else { Vec::new() }
    }

    fn preset(&self, member: SymbolId, methods: &[Method]) -> Option<Preset> {
        let graph = self.graph;
        let field = graph[member].name;
        if graph[member].kind != SymbolKind::Field || field.starts_with('_') || code::names_secret(&field) {
            return None;
        }
        let value = code::literal(graph.facts(graph[member].file), graph.def(member)?.value)?;
        let is_blank = ["None", "null", "\"\""].contains(&value.as_str());
        let mut changes = methods.iter().flat_map(|method| &method.body.changes);
        let is_changed = changes.any(|change| change.place == Place::Field(field));
        (!is_blank && !is_changed).then_some(Preset { field, value })
    }

    pub(super) fn tell_presets(&self, presets: &[Preset]) -> Option<Fact> {
        let setting = |Preset { field, value }: &Preset| {
            self.book.say("state.to", [Prose::code(field.as_str()), Prose::code(value)])
        };
        let settings = self.book.series(presets.iter().map(setting));
        (!settings.is_empty()).then(|| self.state(worth::MAJOR, "state.sets", [settings]))
    }

    /// The fields that change after construction, and what changes them.
    pub(super) fn changers(&self, class: SymbolId, methods: &[Method], limit: usize) -> Option<Fact> {
        let book = self.book;
        let mut changers: FxHashMap<Name, Vec<SymbolId>> = FxHashMap::default();
        let mut notable = Vec::new();
        for Method { symbol, body } in methods {
            if self.group_of(class, *symbol) == Group::Construction {
                continue;
            }
            for change in &body.changes {
                let Place::Field(field) = change.place else { continue };
                changers.entry(field).or_default().push(*symbol);
                // That a setter changes its field goes without saying.
                if !code::is_parameter(body.facts, change.value) {
                    notable.push(field);
                }
            }
        }
        let mut groups: Vec<ChangedTogether> = Vec::new();
        for field in commonest_first(notable).into_iter().take(limit + 1) {
            let mut methods = changers.remove(&field).unwrap_or_default();
            methods.dedup_by_key(|method| self.graph[*method].name);
            match groups.iter_mut().find(|group| group.methods == methods) {
                Some(group) => group.fields.push(field),
                None => groups.push(ChangedTogether { fields: vec![field], methods }),
            }
        }
        let clauses = groups.iter().take(limit / 2).map(|ChangedTogether { fields, methods }| {
            let fields = book.list(fields.iter().copied().map(code::field));
            book.say_for("type.changed_by", methods.len(), [fields, self.names(methods, class, SHOWN_CHANGERS)])
        });
        let clauses = book.join(clauses, "join.cases", "join.cases");
        (!clauses.is_empty()).then(|| self.fact(worth::NOTABLE, clauses))
    }
}
