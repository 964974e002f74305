//! The guides and the architecture as ordinary Markdown, whose links lead to the source.

use super::wiki::Topic;
use super::wiki::Wiki;
mod profile;
mod routes;

pub use profile::ProfileRecord;
pub use routes::{Located, RouteRecord};

use super::wiki::guides::{GETTING_STARTED, KEY_FLOWS, MODULE_MAP, ONBOARDING, ROUTES};
use super::wiki::markdown;
use crate::base::error::Result;
use crate::write::vault::{Content, Pages};
use rustc_hash::FxHashMap;

/// Each file of a report, with the page that it is made from.
const FILES: [(&str, &str); 5] = [
    ("ONBOARDING.md", ONBOARDING),
    ("GETTING_STARTED.md", GETTING_STARTED),
    ("ARCHITECTURE.md", "architecture.md"),
    ("MODULE_MAP.md", MODULE_MAP),
    ("KEY_FLOWS.md", KEY_FLOWS),
];

/// A sentence by a language model, with the place that shows it.
pub struct Remark {
    pub text: String,
    pub path: String,
    pub line: u32,
}

/// The name and text of each Markdown file of the report. The routes end the key flows, and the
/// `remarks` the onboarding guide.
pub fn files(wiki: &Wiki, remarks: &[Remark]) -> Result<Vec<(&'static str, String)>> {
    let targets = targets(wiki);
    let body = |path: &str| -> Result<String> {
        let Some(index) = wiki.entries().iter().position(|entry| entry.path == path) else { return Ok(String::new()) };
        let Some(Content::Note { body, .. }) = wiki.draft(index, None)?.content else {
            return Ok(String::new());
        };
        Ok(plain(&body, &targets))
    };
    let files = FILES.into_iter().map(|(name, page)| {
        let routes = if page == KEY_FLOWS { body(ROUTES)? } else { String::new() };
        let routes = if routes.is_empty() { routes } else { format!("\n{routes}").replace("\n#", "\n##") };
        let remarks = if page == ONBOARDING { by_model(wiki, remarks) } else { String::new() };
        Ok((name, body(page)? + &routes + &remarks))
    });
    files.collect()
}

fn by_model(wiki: &Wiki, remarks: &[Remark]) -> String {
    let item = |Remark { text, path, line }: &Remark| {
        let mut safe = String::new();
        for (at, piece) in text.split('`').enumerate() {
            if at % 2 == 1 { markdown::push_code(&mut safe, piece) } else { markdown::push_text(&mut safe, piece) }
        }
        format!("- {} ({})\n", safe.trim_end(), markdown::code(&format!("{path}:{line}")))
    };
    if remarks.is_empty() {
        return String::new();
    }
    let (title, caveat) = (wiki.text("guides.by_model"), wiki.text("guides.by_model_is"));
    format!("\n## {title}\n\n{caveat}\n\n{}", remarks.iter().map(item).collect::<String>())
}

/// The address of each link target: a file of the report, or a place in the source.
fn targets(wiki: &Wiki) -> FxHashMap<String, String> {
    let (graph, mut targets) = (wiki.graph, FxHashMap::default());
    if let Some(root) = wiki.root_from_vault {
        let address = |path: &str| format!("{}/{}", crate::base::paths::encode(root), crate::base::paths::encode(path));
        for symbol in graph.symbol_ids() {
            let place = wiki.plan.place(symbol);
            let key = match place.heading {
                Some(heading) => format!("{}#{}", place.path, markdown::anchor(&heading)),
                None if wiki.plan.own_page(symbol).is_some() => place.path.to_owned(),
                None => continue,
            };
            let line = if graph[symbol].def.is_some() { format!("#L{}", graph[symbol].line) } else { String::new() };
            targets.entry(key).or_insert_with(|| address(&graph.file_of(symbol).path) + &line);
        }
        for page in &wiki.plan.pages {
            if let Topic::Folder(folder) = page.topic {
                targets.insert(page.path.clone(), address(folder));
            }
        }
        for feature in wiki.analysis.features() {
            let path = if let [only] = feature.files[..] { graph[only].path.as_str() } else { &feature.folder };
            targets.extend(wiki.feature_page(feature.files[0]).map(|page| (page.path.clone(), address(path))));
        }
    }
    targets.extend(FILES.map(|(name, page)| (page.to_owned(), name.to_owned())));
    targets
        .extend(wiki.planned(ROUTES).map(|it| (ROUTES.into(), format!("KEY_FLOWS.md#{}", markdown::tag(&it.title)))));
    targets
}

/// A page without what only Obsidian reads.
fn plain(page: &str, targets: &FxHashMap<String, String>) -> String {
    let (mut text, mut is_in_fence) = (String::new(), false);
    for line in page.lines() {
        is_in_fence ^= line.starts_with("```");
        match line.strip_prefix("> [!").and_then(|callout| callout.split_once(' ')) {
            _ if is_in_fence && line.ends_with(" internal-link") => continue,
            _ if is_in_fence => text.push_str(line),
            Some((_, title)) => text.extend(["> **", title, "**\n>"]),
            None => relink(&mut text, line, targets),
        }
        text.push('\n');
    }
    text
}

fn relink(out: &mut String, mut line: &str, targets: &FxHashMap<String, String>) {
    while let Some(at) = line.find(['\\', '`', '[']) {
        out.push_str(&line[..at]);
        line = &line[at..];
        if let Some((link, rest)) = line.strip_prefix("[[").and_then(|it| it.split_once("]]")) {
            let (target, label) = link.split_once('|').unwrap_or((link, link));
            match (targets.get(target.trim_end_matches('\\')), markdown::text(label)) {
                (Some(address), label) => out.extend(["[", &label, "](", address, ")"]),
                (None, label) => out.push_str(&label),
            }
            line = rest;
            continue;
        }
        let ticks = line.len() - line.trim_start_matches('`').len();
        let length = match ticks {
            0 if line.starts_with('\\') => line.chars().take(2).map(char::len_utf8).sum(),
            0 => 1,
            _ => line[ticks..].find(&line[..ticks]).map_or(ticks, |end| end + 2 * ticks),
        };
        out.push_str(&line[..length]);
        line = &line[length..];
    }
    out.push_str(line);
}
