//! Joins mapper files to the interfaces whose methods they carry out, and to the classes that they name.

use super::catalog::{Catalog, Uses};
use super::naming;
use super::schema::Schema;
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{Edge, EdgeKind, SymbolId};
use crate::index::CodeGraph;
use crate::index::formats::Content;
use crate::index::formats::mapper::Mapper;
use crate::index::link::classes;
use rustc_hash::FxHashMap;

pub struct Mappers<'g> {
    graph: &'g CodeGraph,
    /// Each with its interface.
    all: Vec<(SymbolId, &'g Mapper)>,
    types: FxHashMap<&'static str, Vec<SymbolId>>,
}

impl<'g> Mappers<'g> {
    pub fn new(graph: &'g CodeGraph) -> Self {
        let mut mappers = Self { graph, all: Vec::new(), types: FxHashMap::default() };
        let documents = graph.documents.iter().filter(|document| paths::extension(&document.path) == "xml");
        for content in documents.filter_map(|document| document.content()) {
            let Content::Mapper(mapper) = content else { continue };
            if mappers.types.is_empty() {
                let types = graph
                    .symbol_ids()
                    .filter(|&symbol| graph[symbol].kind.is_type() && graph.file_of(symbol).family == "jvm");
                types.for_each(|symbol| mappers.types.entry(graph.name(symbol)).or_default().push(symbol));
            }
            if let Some(interface) = mappers.class(&mapper.namespace) {
                mappers.all.push((interface, mapper));
            }
        }
        mappers
    }

    /// By its full name, or by an alias that only one class has.
    fn class(&self, name: &str) -> Option<SymbolId> {
        let name = name.replace('$', ".");
        let path = name.replace('.', "/");
        let classes = self.types.get(naming::last_part(&name))?;
        let is_in_package = |class: &&SymbolId| {
            let folder = paths::folder(self.graph.path(self.graph[**class].file));
            let full = format!("/{folder}/{}", self.graph.qualified_name(**class).replace('.', "/"));
            full.strip_suffix(&path).is_some_and(|root| root.ends_with('/'))
        };
        match classes.as_slice() {
            [only] if !name.starts_with("java.") => Some(*only),
            _ => classes.iter().find(is_in_package).copied(),
        }
    }

    /// The method that a statement carries out, or else its interface.
    fn method(&self, interface: SymbolId, id: &str) -> SymbolId {
        self.graph.children(interface).find(|&member| self.graph[member].name == id).unwrap_or(interface)
    }

    /// A class is a table's model if it is what a mapper that inserts into just that table maps rows to.
    pub fn add_models(&self, schema: &mut Schema) {
        for (_, mapper) in &self.all {
            let used = mapper.statements.iter().flat_map(|statement| &statement.query.tables);
            let mut written = used.filter(|used| used.action.is_write()).map(|used| &used.name);
            let table = written.next().filter(|&first| written.all(|other| other == first));
            let class = mapper.row_type.as_ref().and_then(|name| self.class(name));
            let (Some(draft), Some(class)) = (table.and_then(|table| schema.get(table)), class) else { continue };
            draft.models.push(class);
            // A class that adds joined rows to the model is not the main one.
            draft.models.order_by(|&model| {
                (!naming::is_same(self.graph.name(model), &draft.name), classes::with_bases(self.graph, model).len())
            });
            let members = classes::with_bases(self.graph, class).into_iter().flat_map(|base| self.graph.children(base));
            for field in members.filter(|&member| self.graph[member].kind.is_value()) {
                if let Some(column) = draft.column(self.graph.name(field)) {
                    column.fields.push(field);
                }
            }
        }
    }

    pub fn uses(&self, catalog: &Catalog) -> Uses {
        let mut uses = Uses::default();
        for &(interface, mapper) in &self.all {
            for statement in &mapper.statements {
                uses.query(catalog, &statement.query, self.graph.tie_at(self.method(interface, &statement.id)));
            }
        }
        uses
    }

    pub fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        let mut refer = |from: SymbolId, names: &[String]| {
            let classes = names.iter().filter_map(|name| self.class(name));
            edges.extend(classes.map(|class| self.graph.tie_at(from).edge_to(class, EdgeKind::References)));
        };
        for &(interface, mapper) in &self.all {
            refer(interface, &mapper.types);
            mapper
                .statements
                .iter()
                .for_each(|statement| refer(self.method(interface, &statement.id), &statement.types));
        }
        edges
    }
}
