//! The page templates and their fixed text: built in, and overridable by name.

use super::{KINDS, markdown, symbols};
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use tera::{Context, Kwargs, State, Tera, Value};
use xxhash_rust::xxh3::Xxh3;

/// The name and text of a file under `templates/`.
pub type Source = (&'static str, &'static str);

/// Embeds files under `templates/`: `embed!["agents.md", "text/agents.yaml"]`.
macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, $crate::base::embedded!("templates/", $name))),*]
    };
}
pub(super) use embed;

const SHARED: &[Source] = embed!["parts.md", "text/common.yaml"];

/// One piece of fixed text. `{name}` is a blank to fill, and `{n|file|files}` picks by a number.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Phrase {
    en: Option<String>,
    zh: Option<String>,
}

/// The fixed text of one language, by `group.key` for Rust and as nested maps for templates.
struct Phrases {
    by_key: FxHashMap<String, String>,
    value: Value,
}

pub struct Templates {
    tera: Tera,
    english: Phrases,
    chinese: Phrases,
    /// Changes with any template, phrase or release.
    pub(super) fingerprint: u64,
}

impl Templates {
    /// `overrides` holds the files of `.obs-code/templates` by their path in it, such as `hub.md`.
    pub fn load(overrides: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Result<Self> {
        let all = SHARED.iter().chain(symbols::SOURCES).chain(KINDS.iter().flat_map(|kind| kind.sources));
        let built_in: BTreeMap<&str, &str> = all.copied().collect();
        let overrides: BTreeMap<String, String> =
            overrides.into_iter().map(|(name, text)| (name.as_ref().into(), text.as_ref().into())).collect();
        if let Some(name) = overrides.keys().find(|name| !built_in.contains_key(name.as_str())) {
            let names: Vec<&str> = built_in.keys().copied().collect();
            return Err(Error::new(format!("unknown template .obs-code/templates/{name}"))
                .help(format!("remove it, or rename it to one of: {}", names.join(", "))));
        }

        let (mut pages, mut groups) = (Vec::new(), BTreeMap::new());
        for (&name, &text) in &built_in {
            let custom = overrides.get(name).map(String::as_str);
            match name.strip_prefix("text/").and_then(|name| name.strip_suffix(".yaml")) {
                Some(group) => drop(groups.insert(group, phrases(name, text, custom)?)),
                None => pages.push((name, hide_tag_lines(custom.unwrap_or(text)))),
            }
        }
        let mut tera = Tera::new();
        tera.autoescape_on(Vec::<&'static str>::new());
        tera.register_filter("cell", |text: &str, _: Kwargs, _: &State| markdown::cell(text));
        tera.register_filter("code", |text: &str, _: Kwargs, _: &State| markdown::code(text));
        tera.register_filter("text", |text: &str, _: Kwargs, _: &State| markdown::text(text));
        tera.register_filter("fill", |pattern: &str, blanks: Kwargs, _: &State| {
            fill(pattern, |name| blanks.get::<&Value>(name).ok().flatten().map(Value::to_string))
        });
        tera.add_raw_templates(pages).map_err(|cause| broken("a template", &cause))?;

        let mut hasher = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), &built_in, &overrides).hash(&mut hasher);
        let (english, chinese) = (Phrases::new(&groups, |it| &it.en), Phrases::new(&groups, |it| &it.zh));
        Ok(Self { tera, english, chinese, fingerprint: hasher.finish() })
    }

    fn phrases(&self, locale: Locale) -> &Phrases {
        match locale {
            Locale::En => &self.english,
            Locale::Zh => &self.chinese,
        }
    }

    pub(super) fn phrase(&self, locale: Locale, key: &str) -> Option<&str> {
        self.phrases(locale).by_key.get(key).map(String::as_str)
    }

    /// The template sees the fields of `view`, and `t`, `lang` and `project`.
    pub(super) fn render(&self, name: &str, locale: Locale, project: &str, view: &impl Serialize) -> Result<String> {
        let broken = |cause: tera::Error| broken(&format!("the template {name}"), &cause);
        let mut context = Context::from_serialize(view).map_err(broken)?;
        context.insert_value("t", self.phrases(locale).value.clone());
        context.insert("lang", &locale);
        context.insert("project", &markdown::text(project));
        Ok(markdown::tidy(&self.tera.render(name, &context).map_err(broken)?))
    }
}

impl Phrases {
    fn new(groups: &BTreeMap<&str, BTreeMap<String, Phrase>>, pick: fn(&Phrase) -> &Option<String>) -> Self {
        let (mut by_key, mut nested) = (FxHashMap::default(), BTreeMap::new());
        for (group, phrases) in groups {
            let mut texts = BTreeMap::new();
            for (key, phrase) in phrases {
                let text = pick(phrase).clone().or_else(|| phrase.en.clone()).unwrap_or_default();
                by_key.insert(format!("{group}.{key}"), text.clone());
                texts.insert(key.clone(), text);
            }
            nested.insert(group.to_string(), texts);
        }
        Self { by_key, value: nested.into() }
    }
}

/// The phrases of one file, with a user's on top.
fn phrases(name: &str, built_in: &str, custom: Option<&str>) -> Result<BTreeMap<String, Phrase>> {
    let parse = |text: &str| {
        let parsed = serde_yaml::from_str::<Option<BTreeMap<String, Phrase>>>(text);
        parsed.map(Option::unwrap_or_default).map_err(|cause| broken(&format!("the template {name}"), &cause))
    };
    let mut phrases = parse(built_in)?;
    for (key, Phrase { en, zh }) in custom.map(parse).transpose()?.unwrap_or_default() {
        let phrase = phrases.entry(key).or_insert(Phrase { en: None, zh: None });
        *phrase = Phrase { en: en.or(phrase.en.take()), zh: zh.or(phrase.zh.take()) };
    }
    Ok(phrases)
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

/// Fills the blanks of a phrase. One with no value stays as written.
pub(super) fn fill(pattern: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let (mut filled, mut rest) = (String::with_capacity(pattern.len() + 16), pattern);
    while let Some((before, (blank, after))) = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?))) {
        filled.push_str(before);
        let mut parts = blank.split('|');
        match (parts.next().and_then(&value_of), parts.next(), parts.next()) {
            (Some(number), Some(one), Some(many)) => filled.push_str(if number == "1" { one } else { many }),
            (Some(value), ..) => filled.push_str(&value),
            (None, ..) => filled.extend(["{", blank, "}"]),
        }
        rest = after;
    }
    filled + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_templates_load_and_every_phrase_is_in_both_languages() {
        let templates = Templates::load([] as [(&str, &str); 0]).unwrap();
        for (key, english) in &templates.english.by_key {
            let chinese = &templates.chinese.by_key[key];
            assert!(!english.is_empty(), "{key} has no English");
            let is_sentence = english.split(' ').filter(|word| word.chars().all(char::is_alphabetic)).count() > 2;
            assert!(!is_sentence || chinese != english, "{key} has no Chinese");
        }
    }
}
