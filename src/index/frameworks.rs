//! What is known of frameworks, from `dictionaries/frameworks`, whose README explains each key.

use super::CodeGraph;
use crate::base::embed::Data;
use crate::base::embedded;
use crate::graph::{DefFlags, Name, Symbol, SymbolId, SymbolKind, Visibility};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use rustc_hash::FxHashSet;
use serde::Deserialize;
use std::sync::OnceLock;

#[rustfmt::skip]
static FRAMEWORKS: &[&Data<Framework>] = embedded!("dictionaries/frameworks/", [
    "airflow.yaml", "android.yaml", "angular.yaml", "ansible.yaml", "apple.yaml", "aspnet-classic.yaml", "aspnet.yaml",
    "astro.yaml", "c.yaml", "caliburn.yaml", "celery.yaml", "cobra.yaml", "dart-frog.yaml", "dart.yaml", "django.yaml",
    "dotnet.yaml", "drizzle.yaml", "drupal.yaml", "ember.yaml", "ent.yaml", "expo.yaml", "firebase.yaml", "flask.yaml",
    "flutter-rust-bridge.yaml", "flutter.yaml", "gatsby.yaml", "glib.yaml", "go-rpc.yaml", "go.yaml", "gorm.yaml",
    "gradle.yaml", "graphene.yaml", "harmony.yaml", "hibernate.yaml", "home-assistant.yaml", "javascript.yaml",
    "jekyll.yaml", "jenkins.yaml", "js-migrations.yaml", "jvm.yaml", "kotlin-multiplatform.yaml", "kubernetes.yaml",
    "laravel.yaml", "lua.yaml", "mybatis.yaml", "neovim.yaml", "nestjs.yaml", "nextjs.yaml", "nuxt.yaml", "odoo.yaml",
    "openresty.yaml", "php.yaml", "pytest.yaml", "python.yaml", "qt.yaml", "qwik.yaml", "rails.yaml", "react.yaml",
    "remix.yaml", "ruby.yaml", "rust.yaml", "scrapy.yaml", "serverless.yaml", "sidekiq.yaml", "solid-start.yaml",
    "spring.yaml", "sqlalchemy.yaml", "storybook.yaml", "svelte.yaml", "swift.yaml", "symfony.yaml",
    "tanstack-router.yaml", "tauri.yaml", "unity.yaml", "unreal.yaml", "vscode.yaml", "vue.yaml", "wolverine.yaml",
    "wordpress.yaml", "yargs.yaml", "yii.yaml",
] as Framework);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framework {
    pub name: String,
    families: Words,
    recognised: Option<Recognition>,
    #[serde(default)]
    conventions: Conventions,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Recognition {
    modules: Words,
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
    let families: FxHashSet<&str> = graph.files.iter().map(|file| file.family).collect();
    let imports = graph.files.iter().flat_map(|file| &file.external_imports);
    let imported: FxHashSet<Name> = imports.map(|&(module, _)| module).collect();
    let is_used = |framework: &&Framework| {
        framework.families.0.iter().any(|family| families.contains(family.as_str()))
            && framework.recognised.as_ref().is_none_or(|recognition| recognition.holds(graph, &imported))
    };
    FRAMEWORKS.iter().map(|&data| &**data).filter(is_used).collect()
}

impl Recognition {
    fn holds(&self, graph: &CodeGraph, imported: &FxHashSet<Name>) -> bool {
        let is_imported = |module: &String| {
            let mut rests = imported.iter().filter_map(|written| written.strip_prefix(module.as_str()));
            rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '/', ':', '\\']))
        };
        let is_declared = |text: &String| graph.inventory.manifests.values().any(|manifest| manifest.contains(text));
        let has_file = |files: &Globs| graph.inventory.paths.iter().any(|path| files.fit(path));
        self.modules.0.iter().any(is_imported)
            || self.manifest.as_ref().is_some_and(is_declared)
            || self.files.as_ref().is_some_and(has_file)
    }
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
        self.families.0.iter().any(|family| family == graph.file_of(symbol).family)
            && rules.iter().any(|rule| rule.covers(graph, symbol))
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

#[derive(Default, Deserialize)]
#[serde(from = "String")]
struct Words(Vec<String>);

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(String::from).collect())
    }
}

/// Parsed with the file, so that a bad one fails its test, but compiled only when first asked.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Globs {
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
    fn fit(&self, text: &str) -> bool {
        // Globs that parse fail to compile only when there are thousands of them.
        self.compiled.get_or_init(|| self.parsed.build().unwrap_or_default()).is_match(text)
    }
}

#[cfg(test)]
mod tests {
    use super::FRAMEWORKS;
    use crate::index::lang::LANGUAGES;

    #[test]
    fn frameworks_name_real_families() {
        for framework in FRAMEWORKS {
            for family in &framework.families.0 {
                let is_real = LANGUAGES.iter().any(|language| language.rules.family == family);
                assert!(is_real, "{}: no family is called {family}", framework.name);
            }
        }
    }
}
