//! Reads what package manifests declare, each item with its line.

use super::knowledge::{Ecosystem, Knowledge, ManagerRule, ManifestRule, Names};
use crate::base::order::Order;
use crate::base::text::has_chinese;
use crate::base::{paths, xml};
use crate::graph::system::Place;
use crate::index::Inventory;
use roxmltree::Node;
use serde_json::Value;

/// Of a large monorepo, the outermost manifests are enough.
const MAX_MANIFESTS: usize = 60;
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "$", "A new Flutter", "Add your description", "Demo project for", "TODO", "The Laravel Framework",
    "The skeleton application",
];

pub struct Manifest<'l> {
    pub path: &'static str,
    pub ecosystem: &'static Ecosystem,
    pub rule: &'static ManifestRule,
    text: &'l str,
    /// `Null` unless it is JSON or TOML.
    data: Value,
}

#[derive(Debug)]
pub struct Description {
    pub text: String,
    pub path: &'static str,
}

/// A key of a section, or an item of a list.
pub struct Item {
    pub name: String,
    pub value: String,
    pub at: Place,
}

/// The outermost first.
pub fn read<'l>(inventory: &'l Inventory, is_ours: impl Fn(&str) -> bool) -> Vec<Manifest<'l>> {
    let mut found: Vec<_> = inventory.manifests.iter().filter(|(path, _)| is_ours(path)).collect();
    found.order_by(|(path, _)| path.matches('/').count());
    let manifests = found.into_iter().filter_map(|(path, text)| Manifest::parse(path.as_str(), text));
    manifests.take(MAX_MANIFESTS).collect()
}

impl<'l> Manifest<'l> {
    /// `None` for a file that describes no package.
    pub fn parse(path: &'static str, text: &'l str) -> Option<Self> {
        let (ecosystem, rule) = Knowledge::get().manifest_rule(path)?;
        let data = match paths::extension(path) {
            "json" => jsonc_parser::parse_to_serde_value(text, &Default::default()).ok(),
            "toml" => toml::from_str(text).ok(),
            _ => None,
        };
        Some(Self { path, ecosystem, rule, text, data: data.unwrap_or_default() })
    }

    /// The paths that its XML gives under these names, from the project's root.
    pub fn paths(&self, names: &Names) -> Vec<String> {
        if !xml::is_xml(self.path) {
            return Vec::new();
        }
        let written = self.xml_values(&Vec::from_iter(names.iter())).into_iter();
        written.filter_map(|(path, _)| paths::join(self.folder(), &path.replace('\\', "/"))).collect()
    }

    pub fn folder(&self) -> &'static str {
        paths::folder(self.path)
    }

    /// A word or two, or what a project's generator left there, describes nothing.
    pub fn description(&self) -> Option<Description> {
        let values = self.rule.description.iter().flat_map(|key| self.sections(key)).filter_map(Value::as_str);
        let matches = self.rule.description_pattern.iter().flat_map(|pattern| pattern.find(self.text));
        let text = values.chain(matches.map(|(text, _)| text)).next()?.trim();
        let tells = text.contains(' ') || has_chinese(text);
        let is_placeholder = PLACEHOLDERS.iter().any(|opening| text.starts_with(opening));
        (tells && !is_placeholder).then(|| Description { text: text.into(), path: self.path })
    }

    /// The name that it gives its package, without a scope or a host.
    pub fn title(&self) -> Option<&str> {
        let listed = self.rule.title.iter().find_map(|key| self.sections(key).first()?.as_str());
        let matched = || Some(self.rule.title_pattern.as_ref()?.find(self.text).first()?.0);
        listed.or_else(matched).map(paths::file_name).filter(|title| !title.is_empty())
    }

    /// Where it says that its package is an application.
    pub fn application(&self) -> Option<Place> {
        let &(_, line) = self.rule.application.as_ref()?.find(self.text).first()?;
        Some(Place::new(self.path, line))
    }

    pub fn holds(&self, text: &str) -> bool {
        self.text.contains(text)
    }

    pub fn dependencies(&self) -> Vec<(String, Place)> {
        self.dependencies_without(&Names::default())
    }

    /// Those that the product needs when it runs.
    pub fn runtime_dependencies(&self) -> Vec<(String, Place)> {
        self.dependencies_without(&self.rule.development)
    }

    /// Those that it keeps its dependencies from bringing.
    pub fn excluded_dependencies(&self) -> Vec<(String, Place)> {
        if !self.rule.exclusions.iter().any(|element| self.text.contains(element)) {
            return Vec::new();
        }
        let is_exclusion = |outer: Node| self.rule.exclusions.iter().any(|name| outer.has_tag_name(name));
        let is_excluded = |element: Node| element.ancestors().any(is_exclusion);
        self.xml_values_where(&Vec::from_iter(self.rule.dependencies.iter()), is_excluded)
    }

    fn dependencies_without(&self, left_out: &Names) -> Vec<(String, Place)> {
        let is_left_out = |word: &str| left_out.iter().any(|known| known == word);
        if xml::is_xml(self.path) {
            let is_wanted = |element: Node| {
                let mut beside = element.parent().into_iter().flat_map(|parent| parent.children());
                !element.ancestors().any(|outer| is_left_out(outer.tag_name().name()))
                    && !beside.any(|other| other.is_element() && other.text().is_some_and(is_left_out))
            };
            return self.xml_values_where(&Vec::from_iter(self.rule.dependencies.iter()), is_wanted);
        }
        let is_name = |c: char| c.is_alphanumeric() || "-_.@/".contains(c);
        let listed = self.items_under(self.rule.dependencies.iter().filter(|key| !is_left_out(key))).into_iter();
        let listed = listed.map(|item| (item.name.chars().take_while(|&c| is_name(c)).collect(), item.at));
        let lines: Vec<&str> = self.text.lines().collect();
        let is_wanted = |&(_, line): &(&str, u32)| {
            let text = lines.get(line as usize - 1).map_or("", |text| text.trim_start());
            !left_out.iter().any(|start| text.starts_with(start))
        };
        let matched = self.rule.pattern.iter().flat_map(|pattern| pattern.find(self.text)).filter(is_wanted);
        listed.chain(matched.map(|(name, line)| (name.into(), Place::new(self.path, line)))).collect()
    }

    /// Each runtime with the version that it must have.
    pub fn requirements(&self) -> Vec<(&'static str, String, Place)> {
        let listed = self.rule.requires.iter().filter_map(|(name, key)| {
            if xml::is_xml(self.path) {
                let mut versions = self.xml_values(&Vec::from_iter(key.split(' '))).into_iter();
                let (version, at) = versions.find(|(version, _)| !version.contains('$'))?;
                return Some((name.as_str(), version, at));
            }
            let version = self.sections(key).first()?.as_str()?;
            Some((name.as_str(), version.into(), self.place(key, version)))
        });
        let matched = self.rule.requires_pattern.iter().filter_map(|(name, pattern)| {
            let &(version, line) = pattern.find(self.text).first()?;
            Some((name.as_str(), version.into(), Place::new(self.path, line)))
        });
        listed.chain(matched).collect()
    }

    /// The text of the elements, and the values of the `@attributes`, that have one of these names.
    fn xml_values(&self, names: &[&str]) -> Vec<(String, Place)> {
        self.xml_values_where(names, |_| true)
    }

    fn xml_values_where(&self, names: &[&str], is_wanted: impl Fn(Node) -> bool) -> Vec<(String, Place)> {
        let Ok(document) = xml::parse(self.text) else { return Vec::new() };
        let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', self.text.as_bytes()).collect();
        let place = |at: usize| Place::new(self.path, line_ends.partition_point(|&end| end < at) as u32 + 1);
        let mut values = Vec::new();
        for element in document.descendants().filter(|node| node.is_element()) {
            if names.contains(&element.tag_name().name())
                && let Some(text) = element.text()
                && is_wanted(element)
            {
                values.push((text.trim().to_owned(), place(element.range().start)));
            }
            for attribute in element.attributes() {
                let is_named = |(owner, name): (&str, &str)| {
                    name == attribute.name() && (owner.is_empty() || element.has_tag_name(owner))
                };
                if names.iter().filter_map(|name| name.split_once('@')).any(is_named) {
                    values.push((attribute.value().to_owned(), place(attribute.range().start)));
                }
            }
        }
        values
    }

    pub fn items(&self, keys: &Names) -> Vec<Item> {
        self.items_under(keys.iter())
    }

    fn items_under<'k>(&self, keys: impl Iterator<Item = &'k str>) -> Vec<Item> {
        let mut items = Vec::new();
        for (key, section) in keys.flat_map(|key| self.sections(key).into_iter().map(move |it| (key, it))) {
            let pairs: Vec<(&str, &str)> = match section {
                Value::Object(map) => map.iter().map(|(name, it)| (name.as_str(), it.as_str().unwrap_or(""))).collect(),
                Value::Array(list) => list.iter().filter_map(Value::as_str).map(|name| (name, "")).collect(),
                Value::String(only) => vec![(self.data["name"].as_str().unwrap_or(only), only)],
                _ => Vec::new(),
            };
            let item = |(name, value): (&str, &str)| Item {
                name: name.into(),
                value: value.into(),
                at: self.place(key, name),
            };
            items.extend(pairs.into_iter().take(500).map(item));
        }
        items
    }

    fn sections(&self, dotted: &str) -> Vec<&Value> {
        dotted.split('.').fold(vec![&self.data], |values, key| match key {
            "*" => values.into_iter().filter_map(Value::as_object).flat_map(|map| map.values()).collect(),
            _ => values.into_iter().filter_map(|value| value.get(key)).collect(),
        })
    }

    /// Where a word first stands by itself after the name of its section.
    fn place(&self, key: &str, word: &str) -> Place {
        let after = |start: usize, word: &str, edges: &str| {
            let is_whole = |&(at, _): &(usize, &str)| {
                let sides =
                    [self.text[..start + at].chars().next_back(), self.text[start + at + word.len()..].chars().next()];
                sides.into_iter().flatten().all(|c| edges.contains(c))
            };
            self.text[start..].match_indices(word).find(is_whole).map(|it| start + it.0)
        };
        let section = key.rsplit('.').find(|&part| part != "*").and_then(|name| after(0, name, "\"[].\n ="));
        let edges = if self.path.ends_with(".json") { "\"" } else { "\"'\n =.]" };
        let at = after(section.unwrap_or(0), word, edges).or(section).unwrap_or(0);
        Place::new(self.path, self.text[..at].matches('\n').count() as u32 + 1)
    }

    /// The package manager that the files beside it, or its own text, show.
    pub fn manager(&self, inventory: &Inventory) -> Option<(&'static ManagerRule, Place)> {
        let beside: Vec<&str> = inventory.files_in(self.folder()).collect();
        self.ecosystem.managers.iter().find_map(|rule| {
            let file = beside.iter().find(|path| rule.sign.fit(path)).map(|path| Place::new(path, 1));
            let text = || rule.sign.iter().filter(|it| it.ends_with([']', '@', ':'])).find_map(|it| self.text.find(it));
            let line = |at: usize| Place::new(self.path, self.text[..at].matches('\n').count() as u32 + 1);
            Some((rule, file.or_else(|| text().map(line))?))
        })
    }
}
