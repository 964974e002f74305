//! The navigation tree, as one file that all pages load.

use super::pages::{HOME, Page, Pages, TAGS};
use super::templates::Templates;
use crate::base::paths;
use crate::write::vault::links::fold;
use serde::Serialize;
use std::collections::BTreeMap;

/// At the top, these come first and in this order.
const LEADING: [&str; 4] = ["project", "architecture", "connections", "terms"];
const SECTIONS: [&str; 4] = ["guides", "features", "symbols", "notes"];

/// A folder, a page, or both: `cart.py.md` stands for the folder `cart.py` beside it.
#[derive(Default)]
struct Branch<'v> {
    page: Option<&'v Page>,
    children: BTreeMap<&'v str, Branch<'v>>,
}

/// Label, address, kind and children.
#[derive(Serialize)]
struct Item<'v>(&'v str, &'v str, &'v str, Vec<Item<'v>>);

pub fn script(pages: &Pages, templates: &Templates) -> (String, Vec<u8>) {
    let mut top = Branch::default();
    for page in pages.all.iter().filter(|page| page.is_listed()) {
        let path = page.path.strip_suffix(".md").unwrap_or_default();
        let steps = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        steps.fold(&mut top, |branch, step| branch.children.entry(step).or_default()).page = Some(page);
    }
    let mut items = items(&top, templates);
    items.push(Item(templates.say("tags"), TAGS, "tag", Vec::new()));
    super::data_script("tree", &items)
}

pub fn folder_name<'a>(folder: &'a str, templates: &'a Templates) -> &'a str {
    if SECTIONS.contains(&folder) { templates.say(folder) } else { paths::file_name(folder) }
}

fn items<'v>(parent: &Branch<'v>, templates: &'v Templates) -> Vec<Item<'v>> {
    let mut children: Vec<(&'v str, &Branch)> = parent.children.iter().map(|(path, branch)| (*path, branch)).collect();
    children.sort_by_cached_key(|(path, branch)| {
        let place = |order: [&str; 4]| order.iter().position(|known| known == path).unwrap_or(order.len());
        let is_folder = branch.page.is_none_or(|page| page.kind == "folder");
        (place(LEADING), is_folder != path.contains('/'), place(SECTIONS), fold(path))
    });
    let item = |(path, branch): (&'v str, &Branch<'v>)| {
        let label = match branch.page {
            Some(page) if page.url == HOME => templates.say("home"),
            Some(page) if !paths::is_within(path, "symbols") => &page.title,
            _ => folder_name(path, templates),
        };
        let (url, kind) = branch.page.map_or(("", "folder"), |page| (&page.url, &page.kind));
        Item(label, url, kind, items(branch, templates))
    };
    children.into_iter().map(item).collect()
}
