//! What makes the vault at home in Obsidian: its first settings, and tables of pages.

use super::canvas;
use super::context::{Planned, Shelf, Wiki};
use super::page::{Drafted, Page};
use super::plan::HOME;
use crate::write::vault::Content;
use serde_json::{Value, json};

/// The colour of each kind of page in the graph view.
const COLOURS: [(&str, u32); 7] = [
    ("overview", 0xe8590c),
    ("guide", 0xf59f00),
    ("feature", 0xae3ec9),
    ("hub", 0xe03131),
    ("class", 0x1c7ed6),
    ("file", 0x2f9e44),
    ("folder", 0x868e96),
];

/// A table of the pages that pass a filter, sorted by its first number.
struct Base {
    key: &'static str,
    filter: &'static str,
    numbers: &'static [&'static str],
}

const HUBS: Base = Base { key: "hubs", filter: r#"kind == "hub""#, numbers: &["callers", "lines"] };
const LARGE_FILES: Base = Base { key: "large_files", filter: r#"kind == "file""#, numbers: &["lines"] };
const UNTESTED: Base = Base { key: "untested", filter: r#"tested == "no""#, numbers: &["lines"] };

pub(super) fn plan(wiki: &Wiki) -> Vec<Planned> {
    let listed = |page: Planned, key: &str| {
        let text = |suffix: &str| wiki.text(&format!("obsidian.{key}{suffix}")).to_owned();
        page.listed(Shelf::View, text(""), text("_blurb"))
    };
    let mut planned = Vec::new();
    if wiki.analysis.features().len() > 1 {
        planned.push(listed(Planned::new("architecture.canvas", canvas::draft), "canvas"));
    }
    let has_tests = wiki.graph.symbol_ids().any(|it| wiki.graph.is_test(it));
    for (base, applies) in [(&HUBS, !wiki.analysis.hubs().is_empty()), (&LARGE_FILES, true), (&UNTESTED, has_tests)] {
        let path = format!("tables/{}.base", base.key.replace('_', "-"));
        planned.extend(applies.then(|| listed(Planned::new(path, move |page| table(page, base)), base.key)));
    }
    // Inside a larger vault, the settings are its owner's.
    if wiki.link_prefix.is_empty() {
        let seed = |name: &str, content: fn(&Page) -> Value| {
            Planned::new(format!(".obsidian/{name}"), move |page| {
                page.file(Content::Seed, format!("{:#}\n", content(page)))
            })
        };
        planned.extend([
            seed("app.json", app),
            seed("graph.json", graph),
            seed("bookmarks.json", bookmarks),
            seed("types.json", types),
        ]);
    }
    planned
}

fn table(page: &Page, base: &Base) -> Drafted {
    let column = |name: &str| format!("note.{name}");
    let titles = [
        ("description", "common.purpose"),
        ("path", "common.file"),
        ("callers", "obsidian.callers"),
        ("lines", "obsidian.lines"),
    ];
    let titles = titles.map(|(name, key)| (column(name), json!({ "displayName": page.text(key) })));
    let columns = base.numbers.iter().chain(&["path", "description"]).map(|name| column(name));
    let folder = Value::from(format!("{}symbols", page.link_prefix));
    let content = json!({
        "filters": { "and": [format!("file.inFolder({folder})"), base.filter] },
        "properties": serde_json::Map::from_iter(titles),
        "views": [{
            "type": "table",
            "name": page.text(&format!("obsidian.{}", base.key)),
            "order": Vec::from_iter(["file.name".to_owned()].into_iter().chain(columns)),
            "sort": Vec::from_iter(base.numbers.first().map(|name| json!({ "property": column(name), "direction": "DESC" }))),
        }],
    });
    page.file(Content::Data, serde_yaml::to_string(&content).unwrap_or_default())
}

/// Without these, a page opens for editing, under all its properties.
fn app(_: &Page) -> Value {
    json!({ "defaultViewMode": "preview", "propertiesInDocument": "hidden" })
}

fn graph(_: &Page) -> Value {
    let groups = COLOURS.map(|(kind, rgb)| json!({ "query": format!("tag:#{kind}"), "color": { "a": 1, "rgb": rgb } }));
    json!({ "colorGroups": groups, "showTags": false, "showAttachments": false, "hideUnresolved": true, "showArrow": true })
}

/// Only pages that every vault has, since a seed is never brought up to date.
fn bookmarks(_: &Page) -> Value {
    use super::guides::{GETTING_STARTED, KEY_FLOWS, MODULE_MAP, ONBOARDING};
    let paths = [HOME, ONBOARDING, GETTING_STARTED, MODULE_MAP, KEY_FLOWS, "architecture.md"];
    json!({ "items": paths.map(|path| json!({ "type": "file", "ctime": 0, "path": path })) })
}

fn types(_: &Page) -> Value {
    json!({ "types": {
        "tags": "tags", "created": "date", "lines": "number", "callers": "number", "kind": "text", "path": "text",
        "symbol": "text", "description": "text", "language": "text", "tested": "text", "obs_hash": "text",
    }})
}
