//! Gives each feature a unique name made of the project's own words.

use super::{Group, Origin};
use crate::analyse::conventions::{is_container, is_generic, is_index_file, key_words, singular, tier_of_word};
use crate::base::embed::Data;
use crate::base::embedded;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::{capitalise, split_identifier};
use crate::graph::FileId;
use crate::index::CodeGraph;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::LazyLock;

/// The name of what is left of a folder whose own name says nothing.
const REST: &str = "Common";
const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];

/// What naming needs of an entry in `dictionaries/terms`.
#[derive(serde::Deserialize)]
struct Term {
    noun: Option<String>,
    short_for: Option<String>,
}

type Terms = FxHashMap<String, Term>;

static ABBREVIATIONS: &Data<Terms> = embedded!("dictionaries/terms/abbreviations.yaml" as Terms);
static ACRONYMS: &Data<Terms> = embedded!("dictionaries/terms/acronyms.yaml" as Terms);

/// How to write an acronym, or an abbreviation that cannot be read aloud: `api`, `ctx`.
static SPELLINGS: LazyLock<FxHashMap<String, String>> = LazyLock::new(|| {
    let mut spellings = FxHashMap::default();
    for (word, term) in ABBREVIATIONS.iter() {
        if let Some(in_full) = &term.short_for
            && !word.contains(VOWELS)
        {
            spellings.insert(word.clone(), in_full.split(' ').map(capitalise).collect::<Vec<_>>().join(" "));
        }
    }
    for (word, term) in ACRONYMS.iter() {
        if let Some(noun) = term.noun.as_ref().filter(|noun| noun.eq_ignore_ascii_case(word)) {
            spellings.insert(word.clone(), noun.clone());
        } else if !word.contains(VOWELS) {
            spellings.insert(word.clone(), word.to_uppercase());
        }
    }
    spellings
});

/// A name for each group. Where names clash, the outermost keeps it and the others gain their folders'.
pub(super) fn names(graph: &CodeGraph, groups: &[Group]) -> Vec<String> {
    let mut order: Vec<usize> = (0..groups.len()).collect();
    order.order_by(|&index| {
        let group = &groups[index];
        (
            group.origin != Origin::Pinned,
            !group.origin.is_area(),
            qualifiers(group, "").count(),
            &group.folder,
            &group.label,
        )
    });
    let top = top_folder(groups);
    let mut names = vec![String::new(); groups.len()];
    let mut taken = FxHashSet::default();
    for index in order {
        let group = &groups[index];
        let mut name = own_name(graph, group);
        let folders: Vec<String> = qualifiers(group, top).map(title).collect();
        // A part of a larger area is named after it, which also sorts them together: `Database Migrations`.
        let nearest = folders.first().filter(|_| is_generic(&name) || matches!(group.origin, Origin::File(_)));
        for folder in nearest.into_iter().chain(folders.iter().rfind(|folder| !is_generic(folder))) {
            name = with_prefix(folder, &name);
        }
        let outer = folders.into_iter();
        // The last resorts tell any two groups apart.
        let first = &graph[group.files[0]];
        let around = [group.folder.as_str(), paths::folder(&group.folder)].map(paths::file_name);
        let mut outer = outer.chain(around.into_iter().chain([first.language, &first.path]).map(title));
        while !taken.insert(name.to_lowercase()) {
            let prefix = outer.find(|prefix| !prefix.is_empty() && !name.contains(prefix.as_str()));
            name = format!("{} {name}", prefix.as_deref().unwrap_or("Other"));
        }
        names[index] = name;
    }
    names
}

/// Says no word twice: `Shop Portal` before `Portal` gives `Shop Portal`.
fn with_prefix(prefix: &str, name: &str) -> String {
    let said = key_words(name);
    let is_new = |word: &&str| key_words(word).iter().any(|word| !said.contains(word));
    prefix.split(' ').filter(is_new).chain([name]).collect::<Vec<_>>().join(" ")
}

/// The package that holds most features; its name would tell none of them apart.
fn top_folder(groups: &[Group]) -> &str {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for folder in groups.iter().map(|group| group.folder.as_str()).filter(|folder| !folder.is_empty()) {
        std::iter::once(folder).chain(paths::ancestors(folder)).for_each(|it| *counts.entry(it).or_default() += 1);
    }
    let most = counts.into_iter().filter(|&(_, count)| count * 3 > groups.len() * 2);
    most.map(|(folder, _)| folder).max_by_key(|folder| folder.len()).unwrap_or("")
}

/// The names of the telling folders around a group and below `top`, innermost first.
fn qualifiers<'a>(group: &'a Group, top: &'a str) -> impl Iterator<Item = &'a str> {
    let folder = match group.origin {
        Origin::Pinned | Origin::Area(_) | Origin::SharedName => "",
        Origin::Folder => paths::folder(&group.folder),
        Origin::File(_) | Origin::Rest => &group.folder,
    };
    let folders = std::iter::once(folder).chain(paths::ancestors(folder));
    folders
        .take_while(move |folder| !paths::is_within(top, folder))
        .map(paths::file_name)
        .filter(|it| !is_container(it))
}

fn own_name(graph: &CodeGraph, group: &Group) -> String {
    let name = match group.origin {
        Origin::Pinned => group.label.trim().to_owned(),
        Origin::Rest if group.files.len() == 1 => file_title(graph, group.files[0]),
        Origin::Rest => REST.to_owned(),
        Origin::File(file) => file_title(graph, file),
        // `web/src` is all that there is of `web`.
        Origin::Folder if group.label == "src" && group.folder.contains('/') => {
            title(paths::file_name(paths::folder(&group.folder)))
        }
        Origin::Folder | Origin::Area(_) | Origin::SharedName => title(&group.label),
    };
    // A number is no name: `v2` and `2024` take that of the folder around them.
    if group.origin == Origin::Pinned && !name.is_empty() || name.chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
    {
        return name;
    }
    let outer = paths::ancestors(&group.folder).map(paths::file_name).find(|it| !it.is_empty() && !is_container(it));
    format!("{} {name}", outer.map_or(REST.to_owned(), title)).trim().to_owned()
}

/// A file's name, spelt as its types spell it; or its main type's, if its own says nothing.
fn file_title(graph: &CodeGraph, file: FileId) -> String {
    let path = graph[file].path.as_str();
    let stem = paths::stem(path);
    let types = graph.symbols_in(file).filter(|&symbol| graph[symbol].kind.is_type());
    let squashed = split_identifier(stem).concat();
    let namesake = types.clone().find(|&symbol| graph[symbol].name.eq_ignore_ascii_case(&squashed));
    let is_packages =
        is_index_file(path) || stem == paths::file_name(paths::folder(path)) || is_module_name(graph, stem);
    let main_type = || types.clone().max_by_key(|&symbol| graph.children(symbol).len()).filter(|_| is_packages);
    let name = namesake.or_else(main_type).map_or(stem, |symbol| graph[symbol].name.as_str());
    let mut words = split_identifier(name);
    let is_in_layers = namesake.is_none() || graph.files.iter().any(|other| is_other_layer(&other.path, path, &words));
    if words.len() > 1 && is_in_layers && words.last().is_some_and(|word| tier_of_word(word).is_some()) {
        words.pop();
    }
    title(&words.join(" "))
}

/// Whether `other` is `OrderService` beside the `OrderController` at `path`.
fn is_other_layer(other: &str, path: &str, words: &[&str]) -> bool {
    other != path && paths::folder(other) == paths::folder(path) && {
        let others = split_identifier(paths::stem(other));
        others.first().map(|word| singular(word)) == words.first().map(|word| singular(word))
    }
}

/// Whether a Go module has this name: its main file is commonly named after it.
fn is_module_name(graph: &CodeGraph, name: &str) -> bool {
    let modules = graph.inventory.manifests_named("go.mod").flat_map(|(_, text)| text.lines());
    modules.filter_map(|line| line.strip_prefix("module ")).any(|module| module.trim().split('/').any(|it| it == name))
}

fn title(name: &str) -> String {
    let mut title = String::new();
    for word in split_identifier(name) {
        // Digits, and a lone letter after one or at the end, stay with their word: `OAuth2`, `B2B`, `MobX`.
        let is_last_letter = word.len() == 1 && name.ends_with(word) && !name.contains(['_', '-', ' ']);
        let follows_digit = |digit: char| digit.is_numeric() && name.contains(&format!("{digit}{word}"));
        let is_inner_letter = word.len() == 1 && title.ends_with(follows_digit);
        if !(title.is_empty() || word.starts_with(char::is_numeric) || is_last_letter || is_inner_letter) {
            title.push(' ');
        }
        let lower = word.to_lowercase();
        let plural = || Some(format!("{}s", SPELLINGS.get(lower.strip_suffix('s')?)?));
        title.push_str(&SPELLINGS.get(&lower).cloned().or_else(plural).unwrap_or_else(|| capitalise(word)));
    }
    title
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_letter_stays_with_the_digit_before_it() {
        assert_eq!(["b2b_orders", "step_2_b", "MobX"].map(title), ["B2B Orders", "Step2 B", "MobX"]);
    }
}
