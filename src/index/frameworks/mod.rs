//! What is known of frameworks, from `dictionaries/frameworks`. `docs/frameworks.md` explains each key.

mod list;
mod own;

pub use own::{OWN_FOLDER, OwnFramework};

use super::CodeGraph;
use super::link::requests::Requesting;
use super::link::routes::Routing;
use super::link::rpc::Rpc;
use super::link::views::Views;
use crate::base::embed::Data;
use crate::base::order::Order;
use crate::graph::system::PartKind;
use crate::graph::{DefFlags, Name, Symbol, SymbolId, SymbolKind, Visibility};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use list::FRAMEWORKS;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use std::cell::OnceCell;
use std::sync::{LazyLock, OnceLock};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framework {
    pub name: String,
    pub families: Words,
    recognised: Option<Recognition>,
    #[serde(default)]
    conventions: Conventions,
    /// The kinds of part that it declares in a way for which there are no rules.
    #[serde(default)]
    pub unread: Vec<PartKind>,
    pub routes: Option<Routing>,
    pub rpc: Option<Rpc>,
    pub requests: Option<Requesting>,
    pub tables: Option<super::link::data::Storage>,
    #[serde(default)]
    pub workers: Vec<super::link::Mechanism>,
    #[serde(default)]
    pub dispatch: super::link::Dispatch,
    pub settings: Option<super::link::settings::Configuring>,
    pub services: Option<super::link::services::Hosting>,
    pub views: Option<Views>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Recognition {
    modules: Words,
    calls: Words,
    manifest: Option<String>,
    files: Option<Globs>,
}

/// What a framework reaches with no reference in the project's code.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Conventions {
    calls: Vec<Rule>,
    may_call: Vec<Rule>,
    demos: Option<Globs>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rule {
    files: Option<Globs>,
    names: Option<Globs>,
    owners: Option<Globs>,
    kinds: Option<Kinds>,
    #[serde(rename = "static")]
    only_static: bool,
    #[serde(rename = "private")]
    covers_private: bool,
}

/// The frameworks that a project uses, the runtimes of its languages among them.
/// A file of the project's own replaces the built-in one of its name.
pub fn recognised(graph: &CodeGraph) -> Vec<&'static Framework> {
    static HEADS: LazyLock<Vec<Option<Framework>>> =
        LazyLock::new(|| FRAMEWORKS.iter().map(|data| head(data)).collect());
    let evidence = Evidence::new(graph);
    let own = &graph.inventory.frameworks;
    let mut used: Vec<(&str, &'static Framework)> = Vec::new();
    for (&data, head) in FRAMEWORKS.iter().zip(HEADS.iter()) {
        let is_replaced = own.iter().any(|own| own.file_name == data.file.name);
        if !is_replaced && head.as_ref().is_some_and(|head| evidence.shows(head)) {
            used.push((data.file.name, data));
        }
    }
    used.extend(own.iter().filter(|own| evidence.shows(own.rules)).map(|own| (own.file_name.as_str(), own.rules)));
    used.order_by(|&(file_name, _)| file_name);
    used.into_iter().map(|(_, framework)| framework).collect()
}

/// The start of a framework's file, which is enough to recognise it. Every build asks, so the rest stays unparsed.
fn head(data: &Data<Framework>) -> Option<Framework> {
    let is_in_head = |line: &&str| {
        !line.starts_with(char::is_alphabetic)
            || ["name:", "families:", "recognised:"].iter().any(|key| line.starts_with(key))
    };
    let head: String = data.file.text.split_inclusive('\n').take_while(is_in_head).collect();
    serde_yaml::from_str(&head).ok()
}

/// What a project shows of the frameworks that it uses.
struct Evidence<'g> {
    graph: &'g CodeGraph,
    families: FxHashSet<&'static str>,
    imported: FxHashSet<Name>,
    /// The paths of the calls into libraries.
    called: OnceCell<FxHashSet<Name>>,
}

impl<'g> Evidence<'g> {
    fn new(graph: &'g CodeGraph) -> Self {
        let families = graph.files.iter().map(|file| file.family).collect();
        let imports = graph.files.iter().flat_map(|file| &file.external_imports);
        Self { graph, families, imported: imports.map(|&(module, _)| module).collect(), called: OnceCell::new() }
    }

    fn shows(&self, framework: &Framework) -> bool {
        framework.families.iter().any(|family| self.families.contains(family))
            && framework.recognised.as_ref().is_none_or(|recognition| self.meets(recognition))
    }

    fn meets(&self, recognition: &Recognition) -> bool {
        let graph = self.graph;
        let is_imported = |module: &str| self.imported.iter().any(|written| lies_in(written, module));
        let is_declared = |text: &String| graph.inventory.manifests.values().any(|manifest| manifest.contains(text));
        let has_file = |files: &Globs| graph.inventory.paths.iter().any(|path| files.fit(path));
        let called = || graph.loose_calls.iter().filter(|call| call.is_external).map(|call| call.name).collect();
        let is_called = |module: &str| self.called.get_or_init(called).iter().any(|path| lies_in(path, module));
        recognition.modules.iter().any(is_imported)
            || recognition.manifest.as_ref().is_some_and(is_declared)
            || recognition.files.as_ref().is_some_and(has_file)
            || recognition.calls.iter().any(is_called)
    }
}

/// Whether an import or a dotted path is a module, or lies below it.
pub fn lies_in(path: &str, module: &str) -> bool {
    path.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '/', ':', '\\']))
}

impl Framework {
    /// Whether every project in its languages has it.
    pub fn is_runtime(&self) -> bool {
        self.recognised.is_none()
    }

    pub fn calls(&self, graph: &CodeGraph, symbol: SymbolId) -> bool {
        self.any_covers(&self.conventions.calls, graph, symbol)
    }

    pub fn may_call(&self, graph: &CodeGraph, symbol: SymbolId) -> bool {
        self.any_covers(&self.conventions.may_call, graph, symbol)
    }

    pub fn is_demo(&self, path: &str) -> bool {
        self.conventions.demos.as_ref().is_some_and(|demos| demos.fit(path))
    }

    fn any_covers(&self, rules: &[Rule], graph: &CodeGraph, symbol: SymbolId) -> bool {
        self.families.has(graph.file_of(symbol).family) && rules.iter().any(|rule| rule.covers(graph, symbol))
    }
}

impl Rule {
    fn covers(&self, graph: &CodeGraph, id: SymbolId) -> bool {
        let symbol = &graph[id];
        let has_owner = |owners: &Globs| graph.owner(id).is_some_and(|owner| owners.fit(graph.name(owner)));
        (self.covers_private || symbol.visibility <= Visibility::Protected)
            && (!self.only_static || symbol.flags.contains(DefFlags::STATIC))
            && self.kinds.as_ref().is_none_or(|kinds| kinds.0.iter().any(|kind| kind.covers(symbol)))
            && self.names.as_ref().is_none_or(|names| names.fit(&symbol.name))
            && self.owners.as_ref().is_none_or(has_owner)
            && self.files.as_ref().is_none_or(|files| files.fit(graph.path(symbol.file)))
    }
}

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Function,
    Method,
    Property,
    Type,
    Value,
}

impl Kind {
    fn covers(self, &Symbol { kind, flags, .. }: &Symbol) -> bool {
        match self {
            Self::Function => kind == SymbolKind::Function,
            Self::Method => kind == SymbolKind::Method,
            Self::Property => flags.contains(DefFlags::PROPERTY),
            Self::Type => kind.is_type(),
            Self::Value => kind.is_value(),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Kinds(Vec<Kind>);

impl TryFrom<String> for Kinds {
    type Error = strum::ParseError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.split_whitespace().map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

/// Names separated by spaces.
#[derive(Default, Deserialize)]
pub struct Words(pub(super) String);

impl From<&str> for Words {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.iter().any(|word| word == wanted)
    }

    /// Whether one of them is an identifier, or a word of it in any case.
    pub fn name(&self, identifier: &str) -> bool {
        let is_among = |part: &&str| self.iter().any(|word| word.eq_ignore_ascii_case(part));
        self.has(identifier) || crate::base::text::split_identifier(identifier).iter().any(is_among)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Parsed with the file, so that a bad one fails its test, but compiled only when first asked.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Globs {
    parsed: GlobSetBuilder,
    compiled: OnceLock<GlobSet>,
}

impl TryFrom<String> for Globs {
    type Error = globset::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut parsed = GlobSetBuilder::new();
        for pattern in text.split_whitespace() {
            parsed.add(GlobBuilder::new(pattern).literal_separator(true).build()?);
        }
        Ok(Self { parsed, compiled: Default::default() })
    }
}

impl Globs {
    pub fn fit(&self, text: &str) -> bool {
        // Globs that parse fail to compile only when there are thousands of them.
        self.compiled.get_or_init(|| self.parsed.build().unwrap_or_default()).is_match(text)
    }
}

#[cfg(test)]
mod tests {
    use super::{FRAMEWORKS, head};
    use crate::index::lang::LANGUAGES;

    #[test]
    fn the_head_of_a_file_is_enough_to_recognise_a_framework() {
        for data in FRAMEWORKS {
            let is_runtime = head(data).map(|head| head.is_runtime());
            assert_eq!(is_runtime, Some(data.is_runtime()), "{}", data.name);
        }
    }

    #[test]
    fn frameworks_name_real_families() {
        for framework in FRAMEWORKS {
            for family in framework.families.iter() {
                let is_real = LANGUAGES.iter().any(|language| language.rules.family == family);
                assert!(is_real, "{}: no family is called {family}", framework.name);
            }
        }
    }
}
