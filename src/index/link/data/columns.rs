//! The tables that models declare, with a column for each field.

use super::builders::implied;
use super::marks::{self, Marks};
use super::models::Model;
use super::naming::{self, is_same};
use super::rules::{Fields, ModelRules, Storage};
use super::schema::{Draft, DraftColumn, Schema};
use crate::graph::{DefFlags, SymbolId, Visibility};
use crate::index::CodeGraph;
use crate::index::formats::schema::ColumnFacts;
use crate::index::link::{Context, classes};
use rustc_hash::FxHashSet;

/// Embedded values that nest more deeply than this go round in a circle.
const MAX_EMBEDDING: usize = 3;

/// A model that declares no columns and whose name is only a convention makes no table beside those that are `known`.
pub fn declare(context: &Context, storage: &Storage, rules: &ModelRules, models: &[Model], known: &Schema) -> Schema {
    let graph = context.graph;
    let model_names = models.iter().map(|model| graph.name(model.class)).collect();
    let reader = Reader { context, graph, storage, rules, model_names };
    let mut schema = Schema::default();
    for model in models {
        let draft = reader.draft(model);
        let is_shown = !draft.columns.is_empty() || model.is_named || known.has(&draft.name) || known.drafts.is_empty();
        match schema.get(&model.table) {
            Some(shared) => {
                shared.models.push(model.class);
                shared.aliases.extend(draft.aliases);
                draft.columns.into_iter().for_each(|column| shared.add(column));
            }
            None if is_shown => schema.insert(draft),
            None => {}
        }
    }
    schema
}

/// The classes whose fields are in a model's own table, the farthest base first.
pub fn own_classes(graph: &CodeGraph, model: &Model) -> Vec<SymbolId> {
    let of_parent = model.parent.map(|parent| classes::with_bases(graph, parent)).unwrap_or_default();
    classes::with_bases(graph, model.class).into_iter().rev().filter(|class| !of_parent.contains(class)).collect()
}

/// With the decorators of its getter.
pub fn field_marks(graph: &CodeGraph, field: SymbolId) -> Marks<'_> {
    let mut marks = Marks::of_field(graph, field);
    let is_getter = |&member: &SymbolId| {
        graph[member].is_decorated
            && graph.name(member).strip_prefix("get").is_some_and(|name| is_same(name, graph.name(field)))
    };
    if let Some(getter) = graph.owner(field).and_then(|class| graph.children(class).find(is_getter)) {
        marks.add_decorators(getter);
    }
    marks
}

/// The names in a field's written type, without those that only wrap another.
pub fn written_type<'g>(graph: &'g CodeGraph, storage: &Storage, field: SymbolId) -> Vec<&'g str> {
    let facts = graph.facts(graph[field].file);
    let mut names = graph.def(field).map(|def| marks::type_names(facts, def.declared)).unwrap_or_default();
    names.retain(|name| !storage.column.wrappers.has(name));
    names
}

/// The first paragraph of a doc comment, without tags.
pub fn summary(graph: &CodeGraph, symbol: SymbolId) -> String {
    let lines = graph
        .doc(symbol)
        .lines()
        .map(|line| line.replace("<summary>", "").replace("</summary>", "").replace("<p>", "").replace("</p>", ""));
    let lines = lines.skip_while(|line| line.trim().is_empty());
    let paragraph: Vec<String> =
        lines.take_while(|line| !line.trim().is_empty() && !line.trim().starts_with(['@', '<', '='])).collect();
    let paragraph = crate::base::doc_tag::without_tags(&paragraph.join(" "));
    // An editor writes `Class Book.` by itself.
    let is_filler = paragraph.trim().trim_end_matches('.').strip_prefix("Class ") == Some(graph.name(symbol));
    if is_filler { String::new() } else { paragraph }
}

struct Reader<'r, 'g> {
    context: &'r Context<'g>,
    graph: &'r CodeGraph,
    storage: &'r Storage,
    rules: &'r ModelRules,
    model_names: FxHashSet<&'static str>,
}

impl Reader<'_, '_> {
    fn draft(&self, model: &Model) -> Draft {
        let (graph, rules) = (self.graph, self.rules);
        let marks = Marks::of_class(graph, model.class);
        let comment = marks.prose(&rules.comment);
        let mut draft = Draft {
            name: model.table.clone(),
            at: graph.place_of(model.class),
            comment: if comment.is_empty() { summary(graph, model.class) } else { comment },
            is_from_models: rules.fields.is_some(),
            models: vec![model.class],
            aliases: vec![graph.name(model.class).into()],
            ..Draft::default()
        };
        let Some(fields) = &rules.fields else { return draft };
        let at = draft.at;
        let unwritten = |facts| DraftColumn { facts, at, fields: Vec::new() };
        if let Some(parent) = model.parent.filter(|_| !model.shares).map(|parent| graph.name(parent)) {
            let key = |name| ColumnFacts { is_key: true, references: parent.into(), ..ColumnFacts::named(name) };
            draft.columns.extend(rules.parent_key.first(&[("parent", parent)]).map(key).map(unwritten));
        }
        for class in own_classes(graph, model) {
            let facts = graph.facts(graph[class].file);
            let bases = graph.def(class).map_or(&[][..], |def| facts.items(def.supertypes));
            let provided = bases.iter().filter_map(|&base| rules.provides.get(facts.last_name(base)?.as_str()));
            let is_own = |name: &str| graph.supertypes(class).any(|base| graph.name(base) == name);
            if !bases
                .iter()
                .filter_map(|&base| facts.last_name(base))
                .any(|name| rules.provides.contains_key(name.as_str()) && is_own(&name))
            {
                provided.flat_map(|names| names.iter()).for_each(|name| draft.add(unwritten(ColumnFacts::named(name))));
            }
            self.add_fields(&mut draft, fields, class, "", MAX_EMBEDDING);
        }
        let mut keys = marks.names(&rules.keys);
        if keys.is_empty() && !draft.has_key() {
            keys = fields.keys.fill(&[("class", graph.name(model.class))]);
        }
        for key in keys {
            if let Some(column) = draft.column(naming::last_part(&key)) {
                column.facts.is_key = true;
            }
        }
        for facts in implied(&rules.implies, &marks, &[]).into_iter().filter(|_| !model.shares) {
            if draft.column(&facts.name).is_none()
                && !(facts.is_key && (draft.has_key() || self.has_related_key(model)))
            {
                draft.columns.insert(if facts.is_key { 0 } else { draft.columns.len() }, unwritten(facts));
            }
        }
        draft
    }

    /// Its key is a relation, whose column is added later.
    fn has_related_key(&self, model: &Model) -> bool {
        self.graph.children(model.class).any(|field| Marks::of_field(self.graph, field).has(&self.storage.column.key))
    }

    fn add_fields(&self, draft: &mut Draft, fields: &Fields, class: SymbolId, prefix: &str, depth: usize) {
        let graph = self.graph;
        let column = &self.storage.column;
        for field in graph.children(class).filter(|&member| graph[member].kind.is_value()) {
            let marks = field_marks(graph, field);
            let written = written_type(graph, self.storage, field);
            if marks.has(&fields.embeds) {
                let prefix = format!("{prefix}{}", marks.text(&fields.prefix).unwrap_or_default());
                let declared = graph.def(field).map(|def| self.context.types(graph[field].file).written(def.declared));
                if let Some(embedded) =
                    declared.unwrap_or_default().iter().find_map(|found| found.symbol()).filter(|_| depth > 0)
                {
                    self.add_fields(draft, fields, embedded, &prefix, depth - 1);
                }
                continue;
            }
            let is_plain = || !written.is_empty() && !graph[field].flags.contains(DefFlags::STATIC);
            let is_column = if fields.marked.is_empty() { is_plain() } else { marks.has(&fields.marked) };
            let is_relation = written.iter().any(|name| self.model_names.contains(name))
                || self.storage.relations.iter().any(|relation| marks.has(&relation.marked));
            if !is_column
                || is_relation
                || marks.has(&column.skip)
                || fields.public && graph[field].visibility != Visibility::Public
            {
                continue;
            }
            let alias = graph.name(field);
            let name = marks
                .text(&column.name)
                .or_else(|| fields.named.first(&[("field", alias)]))
                .unwrap_or_else(|| alias.into());
            let mut found = DraftColumn {
                facts: marks.describe(column, format!("{prefix}{}", naming::last_part(&name))),
                at: graph.place_of(field),
                fields: vec![field],
            };
            found.complete(ColumnFacts {
                type_name: type_name(&written),
                comment: summary(graph, field),
                alias: alias.into(),
                ..ColumnFacts::default()
            });
            draft.add(found);
        }
    }
}

fn type_name(names: &[&str]) -> String {
    match names {
        [] => String::new(),
        [only] => (*only).into(),
        [outer, inner @ ..] => format!("{outer}<{}>", inner.join(", ")),
    }
}
