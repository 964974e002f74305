//! The page templates and their fixed text: built in, and overridable by name.

use super::markdown;
use crate::base::embed::{Data, File};
use crate::base::embedded;
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use crate::base::order::Order;
use crate::base::phrases::{self, Phrases};
use crate::write::{bounded, vault};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use tera::{Context, Kwargs, State, Tera, Value};
use xxhash_rust::xxh3::Xxh3;

static LAYOUTS: &[File] = embedded!(
    "templates/",
    [
        "agents.md",
        "architecture.md",
        "background.md",
        "class.md",
        "connections.md",
        "data.md",
        "documents.md",
        "feature.md",
        "file.md",
        "folder.md",
        "getting-started.md",
        "grid.md",
        "hub.md",
        "key-flows.md",
        "module-map.md",
        "onboarding.md",
        "parts.md",
        "project.md",
        "routes.md",
        "services.md",
        "settings.md",
        "table.md",
        "terms.md"
    ]
);

/// Each file is a group, whose phrases are named `group.key`.
static TEXTS: &[&Data<Phrases>] = embedded!(
    "templates/",
    [
        "text/agents.yaml",
        "text/architecture.yaml",
        "text/common.yaml",
        "text/connections.yaml",
        "text/documents.yaml",
        "text/feature.yaml",
        "text/flows.yaml",
        "text/folder.yaml",
        "text/guides.yaml",
        "text/home.yaml",
        "text/kinds.yaml",
        "text/languages.yaml",
        "text/obsidian.yaml",
        "text/symbol.yaml",
        "text/system.yaml",
        "text/terms.yaml",
    ] as Phrases
);

/// The text of each file of `.obs-code/templates`, by its path in it.
type Overrides = BTreeMap<String, String>;

pub struct Templates {
    tera: Tera,
    groups: FxHashMap<&'static str, Phrases>,
    /// The phrases as a template sees them, in `t`.
    english: Value,
    chinese: Value,
    /// Changes with any template, phrase or release.
    pub(super) fingerprint: u64,
}

impl Templates {
    /// `overrides` holds the files of `.obs-code/templates` by their path in it, such as `hub.md`.
    pub fn load(overrides: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Result<Self> {
        let overrides: Overrides =
            overrides.into_iter().map(|(name, text)| (name.as_ref().into(), text.as_ref().into())).collect();
        let mut built_in = LAYOUTS.to_vec();
        built_in.extend(TEXTS.iter().map(|text| text.file));
        built_in.order_by(|file| file.name);
        refuse_unknown(&overrides, &built_in)?;

        let mut hasher = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), &built_in, &overrides).hash(&mut hasher);
        let groups = load_phrases(&overrides)?;
        Ok(Self {
            tera: load_layouts(&overrides)?,
            english: nested(&groups, Locale::En),
            chinese: nested(&groups, Locale::Zh),
            groups,
            fingerprint: hasher.finish(),
        })
    }

    /// Fixed text by `group.key`.
    pub(super) fn phrase(&self, locale: Locale, key: &str) -> Option<&str> {
        let (group, key) = key.split_once('.')?;
        self.groups.get(group)?.wording(locale).get(key)
    }

    /// The template sees the fields of `view`, and `t`, `lang` and `project`.
    pub(super) fn render(&self, name: &str, locale: Locale, project: &str, view: &impl Serialize) -> Result<String> {
        let broken = |cause: tera::Error| broken(&format!("the template {name}"), &cause);
        let phrases = match locale {
            Locale::En => &self.english,
            Locale::Zh => &self.chinese,
        };
        let mut context = Context::from_serialize(view).map_err(broken)?;
        context.insert_value("t", phrases.clone());
        context.insert("lang", &locale);
        context.insert("project", &markdown::text(project));
        let text = bounded::render(&self.tera, name, &context, vault::MAX_PAGE_BYTES).map_err(broken)?;
        Ok(markdown::tidy(&text))
    }
}

fn refuse_unknown(overrides: &Overrides, built_in: &[File]) -> Result<()> {
    let names: Vec<&str> = built_in.iter().map(|file| file.name).collect();
    match overrides.keys().find(|name| !names.contains(&name.as_str())) {
        Some(name) => Err(Error::new(format!("unknown template .obs-code/templates/{name}"))
            .help(format!("remove it, or rename it to one of: {}", names.join(", ")))),
        None => Ok(()),
    }
}

fn load_phrases(overrides: &Overrides) -> Result<FxHashMap<&'static str, Phrases>> {
    let mut groups = FxHashMap::default();
    for text in TEXTS {
        let name = text.file.name;
        let phrases = text.overridden(overrides.get(name).map(String::as_str));
        groups.insert(text.stem(), phrases.map_err(|cause| broken(&format!("the template {name}"), &cause))?);
    }
    Ok(groups)
}

fn nested(groups: &FxHashMap<&'static str, Phrases>, locale: Locale) -> Value {
    let by_group: BTreeMap<&str, _> =
        groups.iter().map(|(&group, phrases)| (group, phrases.wording(locale).all())).collect();
    Value::from_serializable(&by_group)
}

fn load_layouts(overrides: &Overrides) -> Result<Tera> {
    let mut tera = bounded::engine();
    tera.autoescape_on(Vec::<&'static str>::new());
    tera.register_filter("cell", |text: &str, _: Kwargs, _: &State| markdown::cell(text));
    tera.register_filter("code", |text: &str, _: Kwargs, _: &State| markdown::code(text));
    tera.register_filter("text", |text: &str, _: Kwargs, _: &State| markdown::text(text));
    tera.register_filter("fill", |phrase: &str, values: Kwargs, _: &State| {
        phrases::fill_with(phrase, |name| values.get::<&Value>(name).ok().flatten().map(Value::to_string))
    });
    let layouts = LAYOUTS.iter().map(|file| match overrides.get(file.name) {
        Some(text) => (file.name, bounded::metered(&hide_tag_lines(text)).into_owned()),
        None => (file.name, hide_tag_lines(file.text)),
    });
    tera.add_raw_templates(layouts).map_err(|cause| broken("a template", &cause))?;
    Ok(tera)
}

fn broken(what: &str, cause: &dyn std::error::Error) -> Error {
    Error::new(format!("{what} is broken: {cause}"))
        .help("fix it in .obs-code/templates, or delete it there to use the built-in one")
}

/// Makes a line that holds only a `{% tag %}` or a comment leave nothing in the page. Its line end
/// moves inside the tag, so that errors still give true line numbers.
fn hide_tag_lines(template: &str) -> String {
    let mut hidden = String::with_capacity(template.len());
    for line in template.lines() {
        let tag = line.trim();
        let is_one_tag = |open, close| tag.starts_with(open) && tag.find(close) == tag.len().checked_sub(2);
        if (is_one_tag("{%", "%}") && !tag.ends_with("-%}")) || is_one_tag("{#", "#}") {
            let (inside, close) = tag.split_at(tag.len() - 2);
            hidden.extend([inside, "\n", close]);
        } else {
            hidden.extend([line, "\n"]);
        }
    }
    hidden
}
