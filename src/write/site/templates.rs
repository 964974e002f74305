//! The site's templates, style, scripts and fixed text: built in, and overridable by name.

use super::pages::OWN_FOLDER;
use crate::base::embedded;
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};
use tera::{Context, Tera};

const FOLDER: &str = "site/";
const TEXT: &str = "text.yaml";

macro_rules! embed {
    ($($name:literal),*) => {
        [$(($name, embedded!("templates/site/", $name))),*]
    };
}

const BUILT_IN: [(&str, &str); 9] = embed![
    "page.html",
    "list.html",
    "text.yaml",
    "frame.css",
    "content.css",
    "custom.css",
    "icon.svg",
    "site.js",
    "search.js"
];

/// Whether a file of `.obs-code/templates` belongs to the site and not to the vault.
pub fn is_template(name: &str) -> bool {
    name.starts_with(FOLDER)
}

pub struct Templates {
    tera: Tera,
    sources: BTreeMap<&'static str, String>,
    text: BTreeMap<String, String>,
}

impl Templates {
    pub fn load(overrides: &[(String, String)], project: &str, locale: Locale) -> Result<Self> {
        let mut sources = BTreeMap::from(BUILT_IN.map(|(name, text)| (name, text.to_owned())));
        let mut text = phrases(&sources[TEXT], locale)?;
        for (name, custom) in overrides.iter().filter_map(|(name, text)| Some((name.strip_prefix(FOLDER)?, text))) {
            let Some(source) = sources.get_mut(name) else {
                return Err(Error::new(format!("unknown template .obs-code/templates/{FOLDER}{name}")).help(format!(
                    "remove it, or rename it to one of: {}",
                    BUILT_IN.map(|(name, _)| name).join(", ")
                )));
            };
            source.clone_from(custom);
        }
        text.extend(phrases(&sources[TEXT], locale)?);
        let mut tera = Tera::new();
        let layouts = sources.iter().filter(|(name, _)| name.ends_with(".html"));
        tera.add_raw_templates(layouts).map_err(|cause| broken(&cause))?;
        let globals = tera.global_context();
        globals.insert("t", &text);
        globals.insert("lang", &locale);
        globals.insert("project", project);
        Ok(Self { tera, sources, text })
    }

    /// A phrase as plain text; the key itself if there is none.
    pub fn say<'a>(&'a self, key: &'a str) -> &'a str {
        self.text.get(key).map_or(key, String::as_str)
    }

    pub fn render(&self, name: &str, view: &impl Serialize) -> Result<String> {
        let context = Context::from_serialize(view).map_err(|cause| broken(&cause))?;
        self.tera.render(name, &context).map_err(|cause| broken(&cause))
    }

    /// The files that go into the site as they are.
    pub fn assets(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let assets = self.sources.iter().filter(|(name, _)| !name.ends_with(".html") && **name != TEXT);
        assets.map(|(name, text)| (format!("{OWN_FOLDER}/{name}"), text.clone().into_bytes()))
    }
}

fn phrases(yaml: &str, locale: Locale) -> Result<BTreeMap<String, String>> {
    let all: Option<BTreeMap<String, HashMap<Locale, String>>> =
        serde_yaml::from_str(yaml).map_err(|cause| broken(&cause))?;
    Ok(all.into_iter().flatten().filter_map(|(key, mut texts)| Some((key, texts.remove(&locale)?))).collect())
}

fn broken(cause: &dyn std::error::Error) -> Error {
    Error::new(format!("a template of the site is broken: {cause}"))
        .help("fix it in .obs-code/templates/site, or delete it there to use the built-in one")
}
