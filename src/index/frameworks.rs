//! What is known of frameworks, from `dictionaries/frameworks`, whose README explains each key.

use super::link::routes::Routing;
use super::{CodeGraph, Outcome};
use crate::base::embed::Data;
use crate::base::embedded;
use crate::graph::{DefFlags, Name, Symbol, SymbolId, SymbolKind, Visibility};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use rustc_hash::FxHashSet;
use serde::Deserialize;
use std::sync::OnceLock;

#[rustfmt::skip]
static FRAMEWORKS: &[&Data<Framework>] = embedded!("dictionaries/frameworks/", [
    "actix-web.yaml", "airflow.yaml", "android.yaml", "angular.yaml", "ansible.yaml", "apple.yaml",
    "aspnet-classic.yaml", "aspnet.yaml", "astro.yaml", "axum.yaml", "c.yaml", "caliburn.yaml", "celery.yaml",
    "chi.yaml", "cobra.yaml", "dart-frog.yaml", "dart.yaml", "django.yaml", "dotnet.yaml", "drizzle.yaml",
    "drupal.yaml", "echo.yaml", "ember.yaml", "ent.yaml", "expo.yaml", "express.yaml", "fastapi.yaml", "fastify.yaml",
    "fiber.yaml", "firebase.yaml", "flask.yaml", "flutter-rust-bridge.yaml", "flutter.yaml", "gatsby.yaml", "gin.yaml",
    "glib.yaml", "go-rpc.yaml", "go.yaml", "gorilla-mux.yaml", "gorm.yaml", "gradle.yaml", "graphene.yaml",
    "harmony.yaml", "hibernate.yaml", "home-assistant.yaml", "hono.yaml", "javascript.yaml", "jekyll.yaml",
    "jenkins.yaml", "js-migrations.yaml", "jvm.yaml", "koa.yaml", "kotlin-multiplatform.yaml", "ktor.yaml",
    "kubernetes.yaml", "laravel.yaml", "lua.yaml", "mybatis.yaml", "neovim.yaml", "nestjs.yaml", "net-http.yaml",
    "nextjs.yaml", "nuxt.yaml", "odoo.yaml", "openresty.yaml", "php.yaml", "pytest.yaml", "python.yaml", "qt.yaml",
    "qwik.yaml", "rails.yaml", "react.yaml", "remix.yaml", "rocket.yaml", "ruby.yaml", "rust.yaml", "scrapy.yaml",
    "serverless.yaml", "sidekiq.yaml", "solid-start.yaml", "spring.yaml", "sqlalchemy.yaml", "storybook.yaml",
    "svelte.yaml", "swift.yaml", "symfony.yaml", "tanstack-router.yaml", "tauri.yaml", "unity.yaml", "unreal.yaml",
    "vscode.yaml", "vue.yaml", "wolverine.yaml", "wordpress.yaml", "yargs.yaml", "yii.yaml",
] as Framework);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framework {
    pub name: String,
    pub families: Words,
    recognised: Option<Recognition>,
    #[serde(default)]
    conventions: Conventions,
    pub routes: Option<Routing>,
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
pub fn recognised(graph: &CodeGraph) -> Vec<&'static Framework> {
    let evidence = Evidence::new(graph);
    FRAMEWORKS.iter().map(|&data| &**data).filter(|framework| evidence.shows(framework)).collect()
}

/// Those of them that have rules for routes. Every build asks, so the rules of the others stay unparsed.
pub fn routing(graph: &CodeGraph) -> Vec<&'static Framework> {
    let evidence = Evidence::new(graph);
    let is_used = |data: &&Data<Framework>| before_routes(data).is_some_and(|head| evidence.shows(&head));
    FRAMEWORKS.iter().copied().filter(is_used).map(|data| &**data).collect()
}

/// A framework without its `routes`, which end its file. `None` if it has none.
fn before_routes(data: &Data<Framework>) -> Option<Framework> {
    let (head, _) = data.file.text.split_once("\nroutes:")?;
    serde_yaml::from_str(head).ok()
}

/// What a project shows of the frameworks that it uses.
struct Evidence<'g> {
    graph: &'g CodeGraph,
    families: FxHashSet<&'static str>,
    imported: FxHashSet<Name>,
}

impl<'g> Evidence<'g> {
    fn new(graph: &'g CodeGraph) -> Self {
        let families = graph.files.iter().map(|file| file.family).collect();
        let imports = graph.files.iter().flat_map(|file| &file.external_imports);
        Self { graph, families, imported: imports.map(|&(module, _)| module).collect() }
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
        let is_called = |module: &str| {
            let mut outcomes = graph.file_ids().flat_map(|file| graph.outcomes(file));
            outcomes.any(|(_, outcome)| matches!(outcome, Outcome::External(path) if lies_in(path, module)))
        };
        recognition.modules.iter().any(is_imported)
            || recognition.manifest.as_ref().is_some_and(is_declared)
            || recognition.files.as_ref().is_some_and(has_file)
            || recognition.calls.iter().any(is_called)
    }
}

fn lies_in(path: &str, module: &str) -> bool {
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

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.iter().any(|word| word == wanted)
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
    use super::{FRAMEWORKS, before_routes};
    use crate::index::lang::LANGUAGES;

    #[test]
    fn what_comes_before_routes_is_enough_to_recognise_a_framework() {
        for data in FRAMEWORKS {
            let is_recognisable = before_routes(data).is_some_and(|head| head.recognised.is_some());
            assert_eq!(is_recognisable, data.routes.is_some(), "{}", data.name);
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
