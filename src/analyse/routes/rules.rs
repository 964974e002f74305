//! The rules of `dictionaries/routes`, whose README explains each key.

use super::values;
use crate::analyse::conventions::singular;
use crate::base::embed::Data;
use crate::base::embedded;
use crate::base::text::split_identifier;
use crate::index::facts::{Expr, ExprId, FileFacts};
use serde::Deserialize;
use std::collections::BTreeMap;

pub const ANY: &str = "ANY";
const METHODS: [&str; 9] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "CONNECT"];
/// Besides those named after an HTTP method, the methods by which a class serves requests.
const ENTRY_METHODS: &str = "dispatch dispatch_request __invoke ServeHTTP list retrieve create update destroy";

/// Each file is named after a family of languages.
pub static FAMILIES: &[&Data<Vec<Framework>>] = embedded!(
    "dictionaries/routes/",
    ["python.yaml", "javascript.yaml", "go.yaml", "rust.yaml", "jvm.yaml", "csharp.yaml", "php.yaml", "ruby.yaml"]
        as Vec<Framework>
);

/// Names separated by spaces.
#[derive(Default, Deserialize)]
pub struct Words(String);

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|it| it == word)
    }

    /// Read as a slot: the argument of `call` in the first of these places that is filled.
    pub fn argument(&self, facts: &FileFacts, call: ExprId) -> Option<ExprId> {
        let mut positional = positional(facts, call);
        self.iter().find_map(|place| match place.parse() {
            Ok(position) => positional.clone().nth(position),
            Err(_) if place == "last" => positional.next_back(),
            Err(_) => named(facts, call, place).next(),
        })
    }
}

pub fn positional(facts: &FileFacts, call: ExprId) -> impl DoubleEndedIterator<Item = ExprId> + Clone {
    facts.arguments(call).iter().copied().filter(|&it| !matches!(facts[it], Expr::Named { .. } | Expr::Pair { .. }))
}

/// The values passed under a name, as an argument or in an object.
pub fn named(facts: &FileFacts, call: ExprId, wanted: &str) -> impl Iterator<Item = ExprId> {
    entries(facts, call).filter_map(move |entry| match facts[entry] {
        Expr::Named { name, value } if name == wanted => Some(value),
        Expr::Pair { key, value } if facts.literal(key).map(symbol_text) == Some(wanted) => Some(value),
        _ => None,
    })
}

/// The arguments of a call, with the entries of an object in place of it.
pub fn entries(facts: &FileFacts, call: ExprId) -> impl Iterator<Item = ExprId> {
    let opened = facts.arguments(call).iter().flat_map(|argument| match facts[*argument] {
        Expr::Table { entries: list, .. } | Expr::List(list) => facts.items(list),
        _ => std::slice::from_ref(argument),
    });
    opened.copied()
}

/// A Ruby symbol without its colon.
pub fn symbol_text(text: &str) -> &str {
    text.trim_matches(':')
}

/// A path of a resource's action, or the prefix of what is nested in it, from a rule's pattern.
pub fn for_resource(pattern: &str, name: &str) -> String {
    let name = symbol_text(name).trim_matches(['^', '/']);
    let one = singular(name.rsplit('/').next().unwrap_or(name)).replace('-', "_");
    pattern.replace("{name}", name).replace("{one}", &one)
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Framework {
    pub name: String,
    pub modules: Words,
    pub files: Words,
    pub manifest: Option<String>,
    pub apps: Words,
    pub routers: Words,
    pub resources: Words,
    pub prefix: Words,
    pub facade: Words,
    pub through: Words,
    pub root: Option<String>,
    pub keeps_slash: bool,
    pub file_prefixes: BTreeMap<String, String>,
    pub calls: Vec<Rule>,
    pub annotations: Vec<Rule>,
    pub folders: Vec<FolderRule>,
}

impl Framework {
    /// Whether an import or a dotted path lies in one of its modules.
    pub fn owns(&self, path: &str) -> bool {
        let same = |(a, b): (u8, u8)| a == b || (a, b) == (b'.', b'\\');
        let path = path.trim_start_matches(['\\', ':']).as_bytes();
        self.modules.iter().any(|module| {
            path.len() >= module.len()
                && module.bytes().zip(path.iter().copied()).all(same)
                && path.get(module.len()).is_none_or(|next| b"./:\\(".contains(next))
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Does {
    #[default]
    Route,
    Resource,
    Filter,
    Group,
    Endpoint,
    Mount,
    Plugin,
    Prefix,
    PrefixAll,
    Skip,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    pub names: Words,
    pub does: Does,
    pub path: Words,
    pub handler: Words,
    pub methods: Words,
    pub method: String,
    pub free: bool,
    pub verbs: bool,
    pub wraps: Words,
    pub replaces: bool,
    pub fixed: Option<String>,
    pub actions: BTreeMap<String, String>,
    pub absolute: Words,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            names: Words::default(),
            does: Does::Route,
            path: Words("0".into()),
            handler: Words("last".into()),
            methods: Words::default(),
            method: ANY.into(),
            free: false,
            verbs: false,
            wraps: Words::default(),
            replaces: false,
            fixed: None,
            actions: BTreeMap::new(),
            absolute: Words::default(),
        }
    }
}

impl Rule {
    /// The HTTP methods that a call or annotation of this name declares.
    pub fn methods_of(&self, facts: &FileFacts, call: ExprId, name: &str) -> Vec<String> {
        let repeated = self.methods.iter().flat_map(|place| named(facts, call, place)).skip(1);
        let given = self.methods.argument(facts, call).into_iter().chain(repeated);
        let words = given.flat_map(|it| values::items(facts, it));
        let words = words.filter_map(|it| facts.literal(it).or(facts.last_name(it).map(|name| name.as_str())));
        let methods: Vec<String> = words.filter_map(method_in).map(String::from).collect();
        match self.methods.argument(facts, call) {
            _ if !methods.is_empty() => methods,
            Some(_) => vec![ANY.into()],
            None => vec![method_in(name).unwrap_or(&self.method).into()],
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FolderRule {
    pub under: Words,
    /// The one file name that counts; without it, each file's name ends its path.
    pub stem: Option<String>,
    pub prefix: String,
    /// Without it, each export named after a method is a route.
    pub method: Option<String>,
}

/// The HTTP method among the words of a name: `GET` for `GetMapping`.
pub fn method_in(name: &str) -> Option<&'static str> {
    split_identifier(name).into_iter().find_map(method_named)
}

pub fn method_named(word: &str) -> Option<&'static str> {
    METHODS.into_iter().find(|method| method.eq_ignore_ascii_case(word))
}

pub fn method_order(method: &str) -> usize {
    METHODS.iter().position(|&it| it == method).unwrap_or(METHODS.len())
}

pub fn is_entry_method(name: &str) -> bool {
    method_named(name).is_some() || ENTRY_METHODS.split(' ').any(|it| it == name)
}
