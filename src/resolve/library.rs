//! Facts about a language's library: what its containers hold and its functions return.
//! `dictionaries/libraries/README.md` describes the format.

use crate::facts::{LiteralKind, Name};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Library {
    pub literals: Literals,
    types: Vec<LibraryType>,
    type_names: FxHashMap<String, usize>,
    functions: FxHashMap<String, Spec>,
    method_names: FxHashSet<Name>,
}

/// The types of the language's literals.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Literals {
    text: Option<Name>,
    number: Option<Name>,
    bool: Option<Name>,
    pub list: Option<Name>,
    pub table: Option<Name>,
    /// The type whose methods every function has.
    pub function: Option<Name>,
    /// The type whose methods every value has.
    pub any: Option<Name>,
}

impl Literals {
    pub fn of(&self, kind: LiteralKind) -> Option<Name> {
        match kind {
            LiteralKind::Text | LiteralKind::Template => self.text,
            LiteralKind::Number => self.number,
            LiteralKind::Bool => self.bool,
            LiteralKind::Null => None,
        }
    }
}

pub struct LibraryType {
    /// What it really is, if only a way to write another type.
    pub is: Option<Shape>,
    /// Whether the members that it lacks are those of its first type argument.
    pub transparent: bool,
    pub methods: FxHashMap<Name, Spec>,
    pub fields: FxHashMap<Name, Spec>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    /// The parameter types of the function that it is given.
    pub callback: Vec<Shape>,
    pub result: Shape,
}

/// A type, in terms of a call's receiver and arguments.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Unknown,
    Receiver,
    TypeArgument(usize),
    LastTypeArgument,
    AnyTypeArgument,
    AllTypeArguments,
    Argument(usize),
    CallbackResult,
    Element(Box<Shape>),
    Unwrap(Box<Shape>),
    InstanceOf(Box<Shape>),
    ClassOf(Box<Shape>),
    /// A function with these parameter types; the last is its result.
    Function(Vec<Shape>),
    Named(Name, Vec<Shape>),
    Tuple(Vec<Shape>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    literals: Literals,
    types: Vec<WrittenType>,
    functions: BTreeMap<String, String>,
    common_methods: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenType {
    names: String,
    is: Option<String>,
    like: Option<String>,
    transparent: bool,
    methods: BTreeMap<String, String>,
    fields: BTreeMap<String, String>,
}

impl Library {
    pub fn parse(text: &str) -> Result<Self, String> {
        let written: Written = serde_yaml::from_str(text).map_err(|error| error.to_string())?;
        let mut library = Self { literals: written.literals, ..Self::default() };
        library.functions = specs(&written.functions)?.into_iter().map(|(name, spec)| (name.into(), spec)).collect();
        library.method_names = written.common_methods.split_whitespace().map(Name::from).collect();
        for entry in &written.types {
            let (mut methods, mut fields) = match &entry.like {
                Some(like) => {
                    let model = library.type_at(like).ok_or(format!("`like: {like}` names no earlier type"))?;
                    (model.methods.clone(), model.fields.clone())
                }
                None => Default::default(),
            };
            methods.extend(specs(&entry.methods)?.into_iter().map(|(name, spec)| (Name::from(name), spec)));
            fields.extend(specs(&entry.fields)?.into_iter().map(|(name, spec)| (Name::from(name), spec)));
            library.method_names.extend(methods.keys());
            let is = entry.is.as_deref().map(parse_spec).transpose()?.map(|spec| spec.result);
            library.type_names.extend(entry.names.split_whitespace().map(|name| (name.into(), library.types.len())));
            library.types.push(LibraryType { is, transparent: entry.transparent, methods, fields });
        }
        Ok(library)
    }

    /// By the last two parts of its path, else by the last.
    pub fn type_at(&self, path: &str) -> Option<&LibraryType> {
        let index = self.type_names.get(last_parts(path, 2)).or_else(|| self.type_names.get(last_parts(path, 1)))?;
        Some(&self.types[*index])
    }

    /// By the last two parts of its path.
    pub fn function_at(&self, path: &str) -> Option<&Spec> {
        self.functions.get(last_parts(path, 2))
    }

    /// Whether library types commonly have a method of this name, so that the name is no evidence.
    pub fn has_method_named(&self, name: Name) -> bool {
        self.method_names.contains(&name)
    }
}

pub fn last_parts(path: &str, count: usize) -> &str {
    path.rmatch_indices(['.', '/']).nth(count - 1).map_or(path, |(at, _)| &path[at + 1..])
}

/// Each key holds several names.
fn specs(written: &BTreeMap<String, String>) -> Result<Vec<(&str, Spec)>, String> {
    let mut specs = Vec::new();
    for (names, text) in written {
        let spec = parse_spec(text)?;
        specs.extend(names.split_whitespace().map(|name| (name, spec.clone())));
    }
    Ok(specs)
}

fn parse_spec(text: &str) -> Result<Spec, String> {
    let mut rest = text.trim();
    let callback = if eat(&mut rest, '|') { parse_shapes(&mut rest, '|') } else { Some(Vec::new()) };
    let spec = callback.and_then(|callback| Some(Spec { callback, result: parse_shape(&mut rest)? }));
    spec.filter(|_| rest.is_empty()).ok_or(format!("cannot read `{text}`"))
}

fn eat(rest: &mut &str, sign: char) -> bool {
    rest.strip_prefix(sign).map(|after| *rest = after.trim_start()).is_some()
}

fn parse_shapes(rest: &mut &str, close: char) -> Option<Vec<Shape>> {
    let mut shapes = Vec::new();
    while !eat(rest, close) {
        shapes.push(parse_shape(rest)?);
        eat(rest, ',');
    }
    Some(shapes)
}

fn parse_shape(rest: &mut &str) -> Option<Shape> {
    if eat(rest, '(') {
        return parse_shapes(rest, ')').map(Shape::Tuple);
    }
    let (word, after) = rest.split_at(rest.find(['<', '>', ',', '|', ')', ' ']).unwrap_or(rest.len()));
    *rest = after.trim_start();
    let args = if eat(rest, '<') { parse_shapes(rest, '>')? } else { Vec::new() };
    let inner = || args.first().cloned().map(Box::new);
    Some(match word {
        "" => return None,
        "?" => Shape::Unknown,
        "$self" => Shape::Receiver,
        "$last" => Shape::LastTypeArgument,
        "$any" => Shape::AnyTypeArgument,
        "$all" => Shape::AllTypeArguments,
        "$result" => Shape::CallbackResult,
        "$element" => Shape::Element(inner()?),
        "$unwrap" => Shape::Unwrap(inner()?),
        "$instance" => Shape::InstanceOf(inner()?),
        "$class" => Shape::ClassOf(inner()?),
        "$function" if !args.is_empty() => Shape::Function(args),
        _ => match (word.strip_prefix("$arg"), word.strip_prefix('$')) {
            (Some(index), _) => Shape::Argument(index.parse().ok()?),
            (_, Some(index)) => Shape::TypeArgument(index.parse().ok()?),
            _ => Shape::Named(word.into(), args),
        },
    })
}
