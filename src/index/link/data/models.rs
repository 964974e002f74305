//! Which classes stand for rows, and of which table.

use super::marks::{self, Marks, Probe};
use super::naming;
use super::rules::{Heirs, ModelRules};
use super::schema::Schema;
use super::strings::is_product;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{DefFlags, FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::{Bound, Expr, ExprId, FileFacts};
use crate::index::frameworks::{Framework, lies_in};
use crate::index::link::values::{self, At};
use crate::index::link::{CallSite, Context, classes};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

pub struct Model {
    pub class: SymbolId,
    pub table: String,
    /// The nearest model that it extends.
    pub parent: Option<SymbolId>,
    /// It has its parent's table.
    pub shares: bool,
    /// Its table is named in the code rather than by convention.
    pub is_named: bool,
}

/// How a class shows that it is a model.
#[derive(Clone, Default)]
struct Evidence {
    /// The name of the member that holds its rows.
    holder: &'static str,
    /// It is one only if a table has its name.
    is_weak: bool,
}

/// Parents come before their heirs. Of the names that convention allows, one that `known` has is taken.
pub fn find(context: &Context, framework: &Framework, rules: &ModelRules, key: &Probe, known: &Schema) -> Vec<Model> {
    let finder = Finder { context, graph: context.graph, framework, rules };
    let configured = finder.configured_tables();
    let mut classes = finder.classes();
    for &class in configured.keys() {
        classes.entry(class).or_default();
    }
    let mut classes: Vec<(SymbolId, Evidence)> = classes.into_iter().collect();
    classes.order_by(|&(class, _)| classes::with_bases(context.graph, class).len());
    let mut tables: FxHashMap<SymbolId, String> = FxHashMap::default();
    let mut models = Vec::new();
    for (class, evidence) in classes {
        let marks = Marks::of_class(context.graph, class);
        if finder.is_abstract(class, &marks) {
            continue;
        }
        let bases = classes::with_bases(context.graph, class);
        let parent =
            bases[1..].iter().copied().find(|base| rules.heirs != Heirs::Unrelated && tables.contains_key(base));
        let inherited = || bases[1..].iter().find_map(|&base| Marks::of_class(context.graph, base).text(&rules.table));
        let named = configured.get(&class).cloned().or_else(|| marks.text(&rules.table));
        let named =
            named.or_else(|| marks.names(&rules.table).into_iter().find(|name| known.has(naming::last_part(name))));
        let named = named
            .or_else(|| inherited().filter(|_| rules.inherits_table))
            .map(|name| naming::last_part(&name).to_owned());
        let has_table = |parent: &SymbolId| rules.fields.is_some() || known.has(&tables[parent]);
        let shares_by_default = match rules.heirs {
            Heirs::Share => !bases[1..].iter().any(|&base| Marks::of_class(context.graph, base).has(&rules.splits)),
            Heirs::Keyed => !context.graph.children(class).any(|field| Marks::of_field(context.graph, field).has(key)),
            Heirs::Own | Heirs::Unrelated => false,
        };
        let shared = parent
            .filter(has_table)
            .filter(|_| shares_by_default || marks.has(&rules.shares))
            .map(|parent| tables[&parent].clone());
        let conventional = finder.conventional_names(class, &evidence);
        let existing = conventional.iter().find(|name| known.has(name)).cloned();
        let named = named.filter(|_| rules.heirs != Heirs::Keyed || shared.is_none());
        let is_named = named.is_some();
        let first = conventional.into_iter().next().filter(|_| !evidence.is_weak);
        let Some(table) = named.or(shared).or(existing).or(first) else { continue };
        let shares = parent.is_some_and(|parent| tables[&parent] == table);
        tables.insert(class, table.clone());
        models.push(Model { class, table, parent, shares, is_named });
    }
    models
}

/// The folder that holds a module or a folder called `models`.
fn package(path: &str) -> &str {
    let models = paths::ancestors(path).find(|folder| paths::file_name(folder) == "models");
    paths::file_name(paths::folder(models.unwrap_or(path)))
}

struct Finder<'f, 'g> {
    context: &'f Context<'g>,
    graph: &'f CodeGraph,
    framework: &'f Framework,
    rules: &'f ModelRules,
}

impl Finder<'_, '_> {
    fn applies(&self, file: FileId) -> bool {
        self.framework.families.has(self.graph[file].family) && is_product(self.graph, file)
    }

    fn imports_library(&self, file: FileId) -> bool {
        let is_library = |written: &str| self.rules.modules.iter().any(|module| lies_in(written, module));
        self.rules.modules.is_empty()
            || self.graph[file].external_imports.iter().any(|(written, _)| is_library(written))
    }

    fn classes(&self) -> BTreeMap<SymbolId, Evidence> {
        let (graph, rules) = (self.graph, self.rules);
        let mut sure = self.by_base();
        sure.extend(self.by_call());
        let mut found = BTreeMap::new();
        for file in graph.file_ids().filter(|&file| self.applies(file)) {
            let may_be_marked = !rules.marked.is_empty() && self.imports_library(file);
            for class in graph.symbols_in(file).filter(|&symbol| graph[symbol].kind.is_type()) {
                let is_telling = |field: SymbolId| Marks::of_field(graph, field).has(&rules.maybe);
                if may_be_marked && Marks::of_class(graph, class).has(&rules.marked) {
                    sure.push(class);
                } else if !rules.maybe.is_empty() && graph.children(class).any(is_telling) {
                    found.insert(class, Evidence { is_weak: true, ..Evidence::default() });
                }
            }
            if !rules.held_by.is_empty() {
                for (class, evidence) in self.by_holder(file) {
                    // The member that holds its rows names its table, whichever file comes last.
                    if found.get(&class).is_none_or(|known: &Evidence| known.holder.is_empty()) {
                        found.insert(class, evidence);
                    }
                }
            }
        }
        let mut seen: FxHashSet<SymbolId> = sure.iter().copied().collect();
        while let Some(class) = sure.pop() {
            found.entry(class).or_default().is_weak = false;
            if rules.heirs != Heirs::Unrelated && !rules.only_marked {
                sure.extend(graph.subtypes(class).filter(|&heir| seen.insert(heir)));
            }
        }
        let is_in_migration = |class: SymbolId| super::is_migration(graph.path(graph[class].file));
        found.retain(|&class, _| self.applies(graph[class].file) && !graph.is_test(class) && !is_in_migration(class));
        found
    }

    /// A base with dots in it must be written so.
    fn by_base(&self) -> Vec<SymbolId> {
        let mut classes = Vec::new();
        for base in self.rules.bases.iter() {
            for mark in self.context.lookup.supertypes(naming::last_part(base)) {
                let written = self.graph.facts(mark.at.file).dotted(mark.at.expr).unwrap_or_default();
                if written.ends_with(base) && self.imports_library(mark.at.file) {
                    classes.push(mark.symbol);
                }
            }
        }
        classes
    }

    /// Those in whose bodies the library is called, and those that are passed to it.
    fn by_call(&self) -> Vec<SymbolId> {
        let (graph, rules) = (self.graph, self.rules);
        let calls = |name| self.context.lookup.calls(name).iter().filter(|call| self.applies(call.file));
        let is_library = |call: &&CallSite| {
            values::library_path(graph, call.at())
                .is_some_and(|path| rules.modules.iter().any(|module| lies_in(&path, module)))
        };
        let owners =
            rules.calls.iter().flat_map(calls).filter(is_library).map(|call| self.context.owner(call.file, &call.site));
        let mut classes: Vec<SymbolId> = owners.filter(|&owner| graph[owner].kind.is_type()).collect();
        for call in rules.listed_in.iter().flat_map(calls) {
            let facts = graph.facts(call.file);
            let mut types = self.context.types(call.file);
            for &argument in facts.arguments(call.site.expr) {
                let value = values::follow_expr(graph, call.at().with(argument));
                let list = if let Expr::Element(list) = graph.facts(value.file)[value.expr] {
                    values::follow_expr(graph, value.with(list))
                } else {
                    value
                };
                let items = if list.file == call.file { marks::parts(facts, list.expr) } else { Vec::new() };
                let found = items.into_iter().chain([argument]).flat_map(|item| types.of_value(item));
                classes.extend(found.filter_map(|found| found.symbol()));
            }
        }
        classes.retain(|&class| !graph[class].kind.is_contract());
        classes
    }

    /// `DbSet<Order> Orders`, and `extends BaseMapper<Order>`.
    fn by_holder(&self, file: FileId) -> Vec<(SymbolId, Evidence)> {
        let facts = self.graph.facts(file);
        let is_holder = |&written: &ExprId| facts.last_name(written).is_some_and(|name| self.rules.held_by.has(&name));
        let mut found = Vec::new();
        for def in &facts.defs {
            let returns = def.body.and_then(|body| facts[body].callable.as_ref()).map(|callable| callable.returns);
            for written in
                facts.items(def.supertypes).iter().copied().chain([def.declared]).chain(returns).filter(is_holder)
            {
                let holder = if def.kind.is_type() { "" } else { def.name.as_str() };
                found.extend(
                    self.type_argument(At::new(file, written))
                        .map(|class| (class, Evidence { holder, is_weak: false })),
                );
            }
        }
        found
    }

    fn type_argument(&self, written: At) -> Option<SymbolId> {
        let facts = self.graph.facts(written.file);
        let Expr::Generic { args, .. } = facts[written.expr] else { return None };
        self.context.types(written.file).written(*facts.items(args).first()?).first()?.symbol()
    }

    /// `builder.Entity<Order>().ToTable("orders")`, also in a closure or on a parameter of a generic type.
    fn configured_tables(&self) -> FxHashMap<SymbolId, String> {
        let mut tables = FxHashMap::default();
        for call in self.rules.configured_by.iter().flat_map(|name| self.context.lookup.calls(name)) {
            let facts = self.graph.facts(call.file);
            let name = facts
                .arguments(call.site.expr)
                .first()
                .and_then(|&name| values::text(self.graph, call.at().with(name)));
            let class =
                configured_type(facts, call.site.expr).and_then(|written| self.type_argument(call.at().with(written)));
            if self.applies(call.file) {
                tables.extend(class.zip(name));
            }
        }
        tables
    }

    /// A class that works out the names of its heirs' tables has none itself.
    fn is_abstract(&self, class: SymbolId, marks: &Marks) -> bool {
        let has_heirs = self.graph.subtypes(class).next().is_some();
        let is_named = marks.text(&self.rules.table).is_some();
        marks.has(&self.rules.is_abstract)
            || has_heirs && self.rules.bases.has(self.graph.name(class))
            || self.graph[class].kind.is_contract()
            || self.graph[class].flags.contains(DefFlags::ABSTRACT) && !is_named && !marks.has(&self.rules.marked)
            || has_heirs && !is_named && marks.has(&self.rules.table)
    }

    fn conventional_names(&self, class: SymbolId, evidence: &Evidence) -> Vec<String> {
        let graph = self.graph;
        let outer = graph.qualified_name(class).rsplit('.').nth(1).unwrap_or_default();
        let package = package(graph.path(graph[class].file));
        self.rules.named.fill(&[
            ("class", graph.name(class)),
            ("outer", outer),
            ("package", package),
            ("holder", evidence.holder),
        ])
    }
}

/// The generic type or call that says which model a chain of calls configures.
fn configured_type(facts: &FileFacts, call: ExprId) -> Option<ExprId> {
    let generic_callee = |call: ExprId| match facts[call] {
        Expr::Call { callee, .. } if matches!(facts[callee], Expr::Generic { .. }) => Some(callee),
        _ => None,
    };
    let first = marks::chain(facts, call).pop()?;
    generic_callee(first).or_else(|| {
        let binding = facts.local_binding(values::receiver(facts, first)?)?;
        match binding.bound {
            Bound::Local { value, .. } => generic_callee(value),
            Bound::Param(position) => {
                let is_closure = |&argument: &ExprId| facts[argument] == Expr::Function(binding.scope);
                let takes_closure = |later: &ExprId| facts.arguments(*later).iter().any(is_closure);
                let declared = facts[binding.scope].callable.as_ref()?.params.get(position as usize)?.declared;
                declared
                    .known()
                    .or_else(|| generic_callee((call.index()..facts.exprs.len()).map(ExprId::at).find(takes_closure)?))
            }
            _ => None,
        }
    })
}
