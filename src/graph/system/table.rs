//! A table as it stands after all migrations, and the code that reads and writes it.

use super::{Place, System, Tie};
use crate::graph::{SymbolId, index_type};
use serde::{Deserialize, Serialize};

index_type!(TableId, System, tables: Table);

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Table {
    /// As in SQL.
    pub name: String,
    /// Where it is best read: its schema, its model or the migration that made it.
    pub at: Place,
    /// May be empty.
    pub comment: String,
    /// The types that stand for its rows, the main one first.
    pub models: Vec<SymbolId>,
    pub columns: Vec<Column>,
    /// By file, then by line.
    pub accesses: Vec<Access>,
    /// Each schema for a named database that has it, and the other places that make a table of this name.
    pub definitions: Vec<Definition>,
    /// The services whose code defines it.
    pub services: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Definition {
    pub at: Place,
    /// The outside system that its path names. May be empty.
    pub database: String,
    /// Those that it has beyond the table's.
    pub more_columns: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    /// As the schema or the model writes it. May be empty.
    pub type_name: String,
    pub at: Place,
    /// May be empty.
    pub comment: String,
    /// It is the primary key, or a part of it.
    pub is_key: bool,
    /// The name of the table that it points to.
    pub references: Option<String>,
    /// The reference is seen only in names.
    pub is_guess: bool,
    /// Another column names the table that it points to. These are the ones that the models show, perhaps none.
    pub polymorphic: Option<Vec<String>>,
    /// The members of models that stand for it.
    pub fields: Vec<SymbolId>,
    /// The code that names it other than through `fields`, as in SQL or a filter.
    pub named_by: Vec<Tie>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Access {
    pub by: Tie,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    Read,
    Insert,
    Update,
    /// An insert or an update; the code does not show which.
    Save,
    Delete,
}

impl Action {
    pub fn is_write(self) -> bool {
        self != Self::Read
    }
}

impl System {
    pub fn table_ids(&self) -> impl Iterator<Item = TableId> + use<> {
        (0..self.tables.len() as u32).map(TableId)
    }

    pub fn table_named(&self, name: &str) -> Option<TableId> {
        self.tables.binary_search_by(|table| table.name.as_str().cmp(name)).ok().map(|at| TableId(at as u32))
    }
}
