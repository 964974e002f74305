//! The relations that models declare: which column points to which table, and which member leads there.

use super::builders::implied;
use super::columns::{field_marks, own_classes, summary, written_type};
use super::marks::{self, Marks};
use super::models::Model;
use super::naming;
use super::rules::{Relation, RelationKind, Storage};
use super::schema::{Draft, DraftColumn, Schema};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::system::Place;
use crate::graph::{Name, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::Expr;
use crate::index::formats::schema::ColumnFacts;
use crate::index::frameworks::Framework;
use crate::index::link::values::{self, Value};
use crate::index::link::{CallSite, Context, classes};
use rustc_hash::FxHashMap;

const JOIN: &str = " (join)";

/// A model by its name.
#[derive(Clone)]
struct End {
    class: String,
    table: String,
    path: Name,
}

/// One relation as it is written.
struct Member<'g> {
    name: String,
    at: Place,
    marks: Marks<'g>,
    field: Option<SymbolId>,
    /// The names in its written type.
    written: Vec<&'g str>,
}

/// The name under which a member leads to its join table rather than to its target.
pub fn join_of(member: &str) -> String {
    format!("{member}{JOIN}")
}

/// The reverse of [`join_of`].
pub fn joining_member(lead: &str) -> Option<&str> {
    lead.strip_suffix(JOIN)
}

pub fn add(context: &Context, framework: &Framework, storage: &Storage, models: &[Model], schema: &mut Schema) {
    let graph = context.graph;
    let mut linker = Linker { graph, storage, ends: FxHashMap::default(), schema };
    // The models that have the members of a class: itself, or those that extend or include it.
    let mut heirs: FxHashMap<SymbolId, Vec<End>> = FxHashMap::default();
    for draft in linker.schema.drafts.values() {
        let end = |class: &str, path| End { class: class.into(), table: draft.name.clone(), path };
        for &model in &draft.models {
            let end = end(graph.name(model), graph.file_of(model).path);
            classes::with_bases(graph, model)
                .into_iter()
                .for_each(|base| heirs.entry(base).or_default().push(end.clone()));
            linker.ends.entry(end.class.clone()).or_default().push(end);
        }
        for alias in &draft.aliases {
            linker.ends.entry(alias.clone()).or_insert_with(|| vec![end(alias, draft.at.path)]);
        }
    }
    for model in models {
        let own = End {
            class: graph.name(model.class).into(),
            table: model.table.clone(),
            path: graph.file_of(model.class).path,
        };
        let fields = own_classes(graph, model).into_iter().flat_map(|class| graph.children(class));
        fields.filter(|&member| graph[member].kind.is_value()).for_each(|field| linker.field(&own, field));
        linker.class_marks(&own, model.class);
    }
    for rule in &storage.relations {
        for call in rule.calls.iter().flat_map(|name| context.lookup.calls(name)) {
            if context.applies(framework, call.file) {
                linker.call(rule, call, context.owner(call.file, &call.site), &heirs);
            }
        }
    }
}

struct Linker<'l> {
    graph: &'l CodeGraph,
    storage: &'l Storage,
    ends: FxHashMap<String, Vec<End>>,
    schema: &'l mut Schema,
}

impl Linker<'_> {
    fn field(&mut self, own: &End, field: SymbolId) {
        let (graph, storage) = (self.graph, self.storage);
        let member = Member {
            name: graph.name(field).into(),
            at: graph.place_of(field),
            marks: field_marks(graph, field),
            field: Some(field),
            written: written_type(graph, storage, field),
        };
        let is_declared =
            |rule: &&Relation| rule.calls.is_empty() && (rule.marked.is_empty() || member.marks.has(&rule.marked));
        if let Some(rule) = storage.relations.iter().filter(is_declared).find(|rule| !member.marks.has(&rule.unless)) {
            self.link(rule, own, &member);
        }
    }

    /// Foreign keys among the arguments of a class's decorator, or in the value of one of its members.
    fn class_marks(&mut self, own: &End, class: SymbolId) {
        let (graph, storage) = (self.graph, self.storage);
        for rule in storage
            .relations
            .iter()
            .filter(|rule| rule.calls.is_empty() && !rule.marked.is_empty() && graph[class].is_decorated)
        {
            for found in Marks::of_class(graph, class).all(&rule.marked) {
                let marks::Found::Expr(at) = found else { continue };
                let marks = Marks::of_call(graph, at);
                self.link(
                    rule,
                    own,
                    &Member { name: String::new(), at: graph.place_of(class), marks, field: None, written: Vec::new() },
                );
            }
        }
    }

    /// `belongs_to :user` in a class, `$this->belongsTo(User::class)` in a method, or `Post.belongsTo(User)` anywhere.
    fn call(&mut self, rule: &Relation, call: &CallSite, owner: SymbolId, heirs: &FxHashMap<SymbolId, Vec<End>>) {
        let graph = self.graph;
        let facts = graph.facts(call.file);
        let path = graph[call.file].path;
        let marks = Marks::of_call(graph, call.at());
        if marks.has(&rule.unless) || !rule.marked.is_empty() && !marks.has(&rule.marked) {
            return;
        }
        let other = values::receiver(facts, call.site.expr)
            .filter(|&receiver| !facts.is_receiver(receiver) && !matches!(facts[receiver], Expr::SelfType(_)));
        let owners = match other {
            Some(receiver) => {
                facts.last_name(receiver).and_then(|name| self.nearest(&name, path)).into_iter().collect()
            }
            None => graph.lineage(owner).find_map(|around| heirs.get(&around)).cloned().unwrap_or_default(),
        };
        let in_method =
            Some(graph.name(owner).to_owned()).filter(|_| rule.member.is_empty() && graph[owner].kind.is_callable());
        let name = in_method.or_else(|| marks.text(&rule.member)).unwrap_or_default();
        let member = Member { name, at: Place { path, line: call.site.line }, marks, field: None, written: Vec::new() };
        owners.iter().for_each(|own| self.link(rule, own, &member));
    }

    fn nearest(&self, name: &str, path: Name) -> Option<End> {
        let ends = self.ends.get(naming::last_part(name))?;
        ends.iter().rev().max_by_key(|end| (end.path == path, paths::shared_depth(&end.path, &path))).cloned()
    }

    fn target(&self, rule: &Relation, own: &End, member: &Member) -> Option<End> {
        let mut names = member.marks.names(&rule.target);
        if names.is_empty() {
            names = rule.target_named.fill(&[("field", &member.name)]);
            names.extend(member.written.iter().map(|&name| name.into()));
        }
        names.iter().find_map(|name| match name.as_str() {
            "self" | "static" => Some(own.clone()),
            _ => self
                .nearest(name, member.at.path)
                .or_else(|| self.nearest(&self.setting(naming::last_part(name))?, member.at.path)),
        })
    }

    /// The text of a constant that is reached through a library, as `settings.AUTH_USER_MODEL` is.
    fn setting(&self, name: &str) -> Option<String> {
        if name.contains(char::is_lowercase) || !name.contains('_') {
            return None;
        }
        let files = self.graph.file_ids().filter(|&file| self.graph.path(file).contains("settings"));
        files.filter_map(|file| values::export(self.graph, file, name)).find_map(|value| match value {
            Value::Expr(at) => values::text(self.graph, at),
            _ => None,
        })
    }

    fn link(&mut self, rule: &Relation, own: &End, member: &Member) {
        let target = self.target(rule, own, member);
        let Some(draft) = self.schema.get(&own.table) else { return };
        let is_from_models = draft.is_from_models;
        draft.leads.extend(target.iter().map(|target| (member.name.clone(), target.table.clone())));
        // A library's model has no table here, but the column that points to it does.
        let written = member.marks.names(&rule.target).pop().unwrap_or_default();
        let outside = End { class: naming::last_part(&written).into(), table: String::new(), path: own.path };
        let target = target.unwrap_or(outside);
        let (own_key, target_key) = (self.key_of(&own.table), self.key_of(&target.table));
        let pair = member.marks.text(&rule.polymorphic);
        let values = [
            ("pair", pair.as_deref().unwrap_or_default()),
            ("field", member.name.as_str()),
            ("class", &own.class),
            ("table", &own.table),
            ("key", &own_key),
            ("target", &target.class),
            ("target_table", &target.table),
            ("target_key", &target_key),
        ];
        let names = |probe, named: &naming::Templates| {
            let written = member.marks.names(probe);
            if written.is_empty() { named.fill(&values) } else { written }
        };
        if let Some(draft) = self.schema.get(&target.table) {
            draft.leads.extend(names(&rule.back, &rule.back_named).into_iter().map(|name| (name, own.table.clone())));
        }
        let columns = names(&rule.column, &rule.named);
        let other_columns = names(&rule.other_column, &rule.other_named);
        match rule.kind {
            RelationKind::One => {
                self.point(&own.table, &columns, &target.table, member, rule.adds);
            }
            RelationKind::Many => {
                self.point(&target.table, &columns, &own.table, &member.plain(self.graph), rule.adds);
                self.may_point(&target.table, pair.as_deref(), &own.table);
            }
            RelationKind::Any => self.may_point(&own.table, pair.as_deref().or(Some(&member.name)), ""),
            RelationKind::Through => {
                let Some(draft) = self.schema.get(&own.table) else { return };
                let through = member.marks.text(&rule.table);
                let lead = draft.leads.iter().find(|(name, _)| Some(name) == through.as_ref());
                let Some(join) = lead.map(|(_, table)| table.clone()) else { return };
                draft.leads.push((join_of(&member.name), join.clone()));
                if !target.table.is_empty() && member.marks.has(&rule.target) {
                    self.may_point(&join, pair.as_deref(), &target.table);
                }
            }
            RelationKind::ByType if target.table.is_empty() => {}
            RelationKind::ByType => {
                let is_single = member.written.len() == 1;
                if !(is_single && self.point(&own.table, &columns, &target.table, member, false)) {
                    self.point(&target.table, &other_columns, &own.table, &member.plain(self.graph), false);
                }
            }
            RelationKind::Join => {
                let mut candidates = rule.table_named.fill(&values);
                candidates.order_by(|name| !self.schema.has(name));
                let Some(name) = member.marks.text(&rule.table).or_else(|| candidates.into_iter().next()) else {
                    return;
                };
                if let Some(draft) = self.schema.get(&own.table) {
                    draft.leads.push((join_of(&member.name), name.clone()));
                }
                let is_new = is_from_models && !self.schema.has(&name);
                if is_new {
                    let columns = implied(&rule.implies, &member.marks, &values).into_iter();
                    let columns =
                        columns.map(|facts| DraftColumn { facts, at: member.at, fields: Vec::new() }).collect();
                    self.schema.insert(Draft {
                        name: name.clone(),
                        at: member.at,
                        is_from_models,
                        columns,
                        ..Draft::default()
                    });
                }
                self.point(&name, &columns, &own.table, &member.plain(self.graph), is_new);
                self.point(&name, &other_columns, &target.table, &member.plain(self.graph), is_new);
                self.may_point(&name, pair.as_deref(), &own.table);
            }
        }
    }

    /// Marks the key of a polymorphic pair of columns. `target` is empty if the declaration names none.
    fn may_point(&mut self, table: &str, pair: Option<&str>, target: &str) {
        let (Some(pair), Some(draft)) = (pair, self.schema.get(table)) else { return };
        let Some(column) = draft.column(&format!("{pair}_id")).map(|column| column.facts.name.clone()) else { return };
        let target = self.schema.get(target).map(|draft| draft.name.clone()).filter(|name| !name.is_empty());
        if let Some(draft) = self.schema.get(table) {
            draft.polymorphic.entry(column).or_default().extend(target);
        }
    }

    fn key_of(&mut self, table: &str) -> String {
        let key = self.schema.get(table).and_then(|draft| draft.columns.iter().find(|column| column.facts.is_key));
        key.map_or_else(|| "id".into(), |column| column.facts.name.clone())
    }

    /// Makes the first of `names` that the table has point to `target`. Says whether there is such a column now.
    fn point(&mut self, table: &str, names: &[String], target: &str, member: &Member, adds: bool) -> bool {
        let Some(draft) = self.schema.get(table) else { return false };
        let described = member.marks.describe(&self.storage.column, String::new());
        let mut facts = ColumnFacts { references: target.into(), alias: member.name.clone(), ..described };
        if let Some(field) = member.field.filter(|_| facts.comment.is_empty()) {
            facts.comment = summary(self.graph, field);
        }
        let names: Vec<&str> = names.iter().map(|name| naming::last_part(name)).collect();
        if let Some(column) = names.iter().find(|name| draft.column(name).is_some()).and_then(|name| draft.column(name))
        {
            column.complete(facts);
            column.fields.extend(member.field);
            return true;
        }
        let Some(&name) = names.first().filter(|_| adds && draft.is_from_models) else { return false };
        let is_later = |column: &DraftColumn| column.at.path == member.at.path && column.at.line > member.at.line;
        let position = draft.columns.iter().position(is_later).unwrap_or(draft.columns.len());
        let facts = ColumnFacts { name: name.into(), ..facts };
        draft
            .columns
            .insert(position, DraftColumn { facts, at: member.at, fields: member.field.into_iter().collect() });
        true
    }
}

impl Member<'_> {
    /// For a column in another table, of which the member's marks say nothing.
    fn plain<'g>(&self, graph: &'g CodeGraph) -> Member<'g> {
        Member { name: String::new(), at: self.at, marks: Marks::none(graph), field: None, written: Vec::new() }
    }
}
