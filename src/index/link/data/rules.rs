//! The `tables` section of a framework's file. `docs/frameworks/tables.md` explains each key.

use super::marks::Probe;
use super::naming::Templates;
use crate::graph::system::Action;
use crate::index::frameworks::{Globs, Words};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Storage {
    pub builders: Vec<Builder>,
    pub models: Vec<ModelRules>,
    pub relations: Vec<Relation>,
    pub column: ColumnRules,
    pub access: Usage,
}

/// How far a source is trusted, most first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The framework keeps the database in step with it.
    Current,
    /// Steps that are replayed.
    History,
    /// It gives the tables that nothing else does.
    #[default]
    Declared,
}

/// What the marks of a column say.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ColumnRules {
    pub name: Probe,
    #[serde(rename = "type")]
    pub type_name: Probe,
    pub not_types: Words,
    /// Generic types that stand for their argument.
    pub wrappers: Words,
    pub key: Probe,
    pub comment: Probe,
    pub references: Probe,
    pub references_column: Probe,
    /// It is no column.
    pub skip: Probe,
}

/// Calls that make and change tables.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Builder {
    pub standing: Standing,
    pub files: Option<Globs>,
    /// Also any other file that creates a table.
    pub anywhere: bool,
    pub revisions: Option<Revisions>,
    pub steps: Vec<Step>,
}

/// The variables by which migrations give their order.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revisions {
    pub id: String,
    pub follows: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub names: Words,
    pub receiver: Words,
    pub does: Does,
    /// A slot that must be filled.
    pub needs: Words,
    pub table: Words,
    pub model: Words,
    pub column: Words,
    pub columns: Words,
    pub keys: Words,
    pub to: Words,
    pub constraint: Words,
    pub comment: Words,
    pub named: Templates,
    pub snake_case_if: Probe,
    pub implies: Vec<Implied>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Does {
    Create,
    Alter,
    Drop,
    Rename,
    #[default]
    Add,
    Describe,
    Key,
    DropColumn,
    RenameColumn,
    DropReference,
}

/// A column that is made without being named.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Implied {
    pub column: Templates,
    #[serde(rename = "type")]
    pub type_name: String,
    pub key: bool,
    pub references: Templates,
    #[serde(rename = "if")]
    pub condition: Probe,
    pub unless: Probe,
}

/// Classes that stand for rows.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelRules {
    pub standing: Standing,
    pub modules: Words,
    pub bases: Words,
    pub marked: Probe,
    pub calls: Words,
    pub held_by: Words,
    pub listed_in: Words,
    /// Any other class whose name by convention is that of a known table, if it has a field with these marks.
    pub maybe: Probe,
    #[serde(rename = "abstract")]
    pub is_abstract: Probe,
    pub heirs: Heirs,
    /// An heir must be marked too.
    pub only_marked: bool,
    pub shares: Probe,
    /// On a base: its heirs have tables of their own after all.
    pub splits: Probe,
    pub parent_key: Templates,
    pub table: Probe,
    pub inherits_table: bool,
    /// Calls that give a model's table away from its class.
    pub configured_by: Words,
    pub named: Templates,
    pub comment: Probe,
    pub keys: Probe,
    pub fields: Option<Fields>,
    pub implies: Vec<Implied>,
    /// The columns that a library's base class brings.
    pub provides: BTreeMap<String, Words>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Heirs {
    /// A subclass is a model only if it shows that itself.
    #[default]
    Unrelated,
    /// It has its parent's table unless it names another.
    Share,
    /// It has a table of its own.
    Own,
    /// It has a table of its own if it declares a key.
    Keyed,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fields {
    /// Without it, every field with a written type.
    pub marked: Probe,
    pub named: Templates,
    pub keys: Templates,
    pub public: bool,
    pub embeds: Probe,
    pub prefix: Probe,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Relation {
    pub marked: Probe,
    /// It is declared by one of these calls rather than on a field.
    pub calls: Words,
    /// Where such a call names the member. Without it, that is the method around the call.
    pub member: Probe,
    pub kind: RelationKind,
    pub unless: Probe,
    pub target: Probe,
    pub target_named: Templates,
    pub column: Probe,
    pub named: Templates,
    /// It makes its column, which no field stands for.
    pub adds: bool,
    pub table: Probe,
    pub table_named: Templates,
    pub other_column: Probe,
    pub other_named: Templates,
    /// The member by which the target leads back.
    pub back: Probe,
    pub back_named: Templates,
    pub implies: Vec<Implied>,
    /// The name that a polymorphic key shares with the column for its type.
    pub polymorphic: Probe,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RelationKind {
    /// The key is in this model's table.
    #[default]
    One,
    /// The key is in the target's table.
    Many,
    Join,
    /// `One` if the field holds one row and this table has the column, else `Many`.
    ByType,
    /// The key is in this model's table, and another column names the table that it points to.
    Any,
    /// It leads on from the member that `table` names, whose table joins the two.
    Through,
}

/// How code reads and writes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Usage {
    pub verbs: Vec<Verbs>,
    /// Calls that give the table of their first argument to the calls chained on them.
    pub starts: Words,
    /// Members that lead from a model to its queries.
    pub through: Words,
    /// Calls after which a chain no longer stands for rows.
    pub leaves: Words,
    /// A library's generic types whose argument is a model.
    pub holders: Words,
    /// A member or name that is called like a model or a table stands for it.
    pub by_name: bool,
    /// So does any member whose name is that of a model and then one of these.
    pub endings: Words,
    /// In lower case: what such a member may be a member of, unless it starts with a capital.
    pub clients: Option<Globs>,
    /// A call without a receiver in a model is made on that model.
    pub implicit_receiver: bool,
    /// A write on a variable of unknown type that is called like a model is a guess.
    pub guesses: bool,
    /// What is called like a model, as `current_user` is, is a row if one of that model's relations is taken from it.
    pub named_rows: bool,
    /// Calls whose first argument names a relation of the model that they are chained on.
    pub relates: Words,
    /// To assign to a relation is to store the rows of its join table.
    pub assigns: bool,
    pub declared: Vec<Declared>,
    pub views: Option<Views>,
    /// Calls that store the changes made to loaded rows.
    pub commits: Words,
    /// A row comes with its relations, so reading one outside a query asks nothing of the database.
    pub loads_ahead: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Verbs {
    pub read: Words,
    pub insert: Words,
    pub update: Words,
    pub save: Words,
    pub delete: Words,
    /// Where the table is: `receiver`, `join`, `generic` or a slot. Without it, the receiver.
    pub of: Words,
    /// The receiver's last name in lower case, or `-` for none.
    pub receiver: Option<Globs>,
    /// The call only adds to a model's own collection, which is stored when something else is.
    pub cascades: bool,
    /// The slot of an argument that, when false, keeps the call from the database.
    pub unless_false: Words,
}

/// Methods whose bodies the framework writes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declared {
    /// Decorators. The table is that of a parameter, or of the class.
    pub marked: Words,
    /// Or else the starts of the names of a holder's methods.
    pub prefixes: Words,
    pub action: Option<Action>,
}

/// Classes that serve a model with a library's code.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Views {
    pub model: Probe,
    pub bases: BTreeMap<String, Vec<Action>>,
    /// The class to which a view hands its work.
    pub helper: Probe,
    /// The methods of a view or its helper that the library calls for an action.
    pub hooks: BTreeMap<String, Action>,
}

impl Verbs {
    pub fn all(&self) -> impl Iterator<Item = (&str, Action)> {
        let lists = [
            (&self.read, Action::Read),
            (&self.insert, Action::Insert),
            (&self.update, Action::Update),
            (&self.save, Action::Save),
            (&self.delete, Action::Delete),
        ];
        lists.into_iter().flat_map(|(names, action)| names.iter().map(move |name| (name, action)))
    }
}
