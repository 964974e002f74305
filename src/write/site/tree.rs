//! The navigation tree, as one file that all pages load.

use super::markdown::Rendered;
use super::pages::{HOME, HOME_PAGE, Page, Pages, TAGS};
use super::templates::Templates;
use crate::base::order::Order;
use crate::base::paths;
use crate::write::vault::links::fold;
use serde::Serialize;
use std::collections::BTreeMap;

/// At the top, these come first and in this order.
const LEADING: [&str; 9] =
    ["project", "system", "features", "guides", "architecture", "connections", "terms", "symbols", "notes"];
/// The folders that have a name in the site's language.
const SECTIONS: [&str; 5] = ["system", "guides", "features", "symbols", "notes"];

/// A folder, a page, or both: `cart.py.md` stands for the folder `cart.py` beside it.
#[derive(Default)]
struct Branch<'v> {
    page: Option<&'v Page>,
    /// How early the home page links to it, which names the chapters before the other features.
    mention: Option<usize>,
    children: BTreeMap<&'v str, Branch<'v>>,
}

/// Label, address, kind and children.
#[derive(Serialize)]
struct Item<'v>(&'v str, &'v str, &'v str, Vec<Item<'v>>);

pub fn script(pages: &Pages, templates: &Templates, bodies: &[Rendered]) -> (String, Vec<u8>) {
    let mentions = pages.position(HOME_PAGE).map(|home| &bodies[home].links.targets);
    let mut top = Branch::default();
    for (index, page) in pages.all.iter().enumerate().filter(|(_, page)| page.is_listed()) {
        let path = page.path.strip_suffix(".md").unwrap_or_default();
        let steps = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        let branch = steps.fold(&mut top, |branch, step| branch.children.entry(step).or_default());
        branch.page = Some(page);
        if matches!(page.kind.as_str(), "feature" | "guide" | "overview") {
            branch.mention = mentions.and_then(|mentions| mentions.get(&index).copied());
        }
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
    children.order_by(|(path, branch)| {
        let place = LEADING.iter().position(|known| known == path).unwrap_or(LEADING.len());
        let is_folder = branch.page.is_none_or(|page| page.kind == "folder");
        (place, branch.mention.unwrap_or(usize::MAX), !is_folder, fold(path))
    });
    let item = |(mut path, mut branch): (&'v str, &Branch<'v>)| {
        let start = path.len() - paths::file_name(path).len();
        let is_source = path.starts_with("symbols/");
        // A folder that only leads to another shares its row.
        while is_source
            && branch.page.is_none()
            && branch.children.len() == 1
            && let Some((inner_path, inner)) = branch.children.first_key_value()
        {
            (path, branch) = (inner_path, inner);
        }
        let label = match branch.page {
            // The page of `.eslintrc.js` has another name.
            Some(page) if page.kind == "file" && !path[start..].contains('/') => &page.title,
            _ if is_source => &path[start..],
            Some(page) if page.url == HOME => templates.say("home"),
            Some(page) => &page.title,
            None => folder_name(path, templates),
        };
        let (url, kind) = branch.page.map_or(("", "folder"), |page| (&page.url, &page.kind));
        Item(label, url, kind, items(branch, templates))
    };
    children.into_iter().map(item).collect()
}
