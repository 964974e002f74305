//! The page of a folder: a way to everything in it, the project's own code first.

use super::header::{link_up, role_name};
use crate::base::order::Order;
use crate::base::paths;
use crate::graph::{File, FileId, FileRole, Supporting, SymbolId};
use crate::index::CodeGraph;
use crate::write::describe::Prose;
use crate::write::wiki::documents::sections;
use crate::write::wiki::markdown;
use crate::write::wiki::page::{Drafted, Front, Page};
use crate::write::wiki::plan::PlannedPage;
use crate::write::wiki::table::{Row, Table};
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Of files with no page; those with one are all listed.
const MAX_PLAIN_ROWS: usize = 150;

#[derive(Serialize, Hash)]
struct View {
    title: String,
    facts: Vec<String>,
    about: String,
    /// Its README, quoted.
    readme: String,
    key_symbols: Table,
    contents: Contents,
    /// The folders that its files import from, and those that import from it, each on one line.
    needs: String,
    needed_by: String,
}

#[derive(Serialize, Hash)]
pub struct Contents {
    folders: Table,
    files: Table,
    /// Tests, and generated, vendored and supporting code.
    other_files: Table,
    /// Whether the page budget took the page of a file listed here.
    is_coarse: bool,
}

pub fn draft(page: &Page, planned: &PlannedPage, path: &'static str) -> Drafted {
    let graph = page.graph;
    let files = &files_within(graph, path);
    let about = if shared_role(page, files).is_some() { Prose::default() } else { page.describer.folder(path) };
    let mut facts = vec![size(page, files.iter().copied())];
    facts.extend(shared_role(page, files).map(str::to_owned));
    facts.push(page.say("symbol.in", &[("parent", &link_up(page, paths::folder(path)))]));
    let mut features: Vec<_> = planned.files.iter().filter_map(|&file| page.feature_page(file)).collect();
    features.order_by(|feature| &feature.path);
    features.dedup_by_key(|feature| &feature.path);
    if !features.is_empty() {
        let links = page.list(features.iter().map(|it| page.link_path(&it.path, &it.title)), 8);
        facts.push(page.say("symbol.part_of", &[("feature", &links)]));
    }

    let symbols = || planned.files.iter().map(|&file| graph[file].symbol);
    let imported = symbols().flat_map(|it| graph.edges_from(it)).filter(|edge| edge.kind.is_import());
    let importers = symbols().flat_map(|it| graph.edges_to(it)).filter(|edge| edge.kind.is_import());
    let own_files: Vec<FileId> = planned.files.iter().copied().filter(|&it| graph[it].is_core()).collect();
    let view = View {
        title: markdown::text(&format!("{path}/")),
        facts,
        about: if page.describer.readme_summary(path) == about { String::new() } else { page.prose(&about) },
        readme: sections::of_folder(page, path),
        key_symbols: if own_files.len() > 3 { key_symbols(page, &own_files, 5) } else { Table::default() },
        contents: contents(page, planned, path),
        needs: folders_of(page, path, imported.map(|edge| edge.to), 10),
        needed_by: folders_of(page, path, importers.map(|edge| edge.from), 10),
    };
    let feature = features.first().copied().filter(|_| features.len() == 1);
    let front = Front::new("folder").feature(feature).text("path", path).text("description", &about.plain());
    page.note("folder.md", front, &view)
}

pub fn contents(page: &Page, planned: &PlannedPage, path: &str) -> Contents {
    let graph = page.graph;
    let relative = |inner: &'static str| inner[path.len()..].trim_start_matches('/');
    let mut folders: Vec<_> = planned.subfolders.iter().map(|&it| (it, files_within(graph, it))).collect();
    // Most projects keep all their code in one or two top folders, whose names say little.
    let is_own = |(_, files): &&(&str, Vec<&File>)| files.iter().any(|file| file.is_core());
    if path.is_empty() && folders.iter().filter(is_own).count() <= 3 {
        let inner = folders.iter().filter(is_own).flat_map(|it| &page.plan.folder(it.0).subfolders);
        folders.extend(inner.map(|&it| (it, files_within(graph, it))).collect::<Vec<_>>());
    }
    folders.order_by(|(_, files)| {
        let own = files.iter().filter(|it| it.is_core());
        Reverse(own.map(|it| page.analysis.importance(it.symbol) as usize).sum::<usize>().checked_ilog2())
    });
    let folders = Table::new(&folders, 25, usize::MAX, |&(folder, ref files)| {
        let about = match shared_role(page, files) {
            Some(role) => minor_folder(page, folder, role, files),
            None => page.prose(&page.describer.folder(folder)),
        };
        Row::new(page.link_folder(folder, &format!("{}/", relative(folder))), files.len().to_string(), about)
    });

    let has_page = |file: &FileId| page.plan.own_page(graph[*file].symbol).is_some();
    let (own, others): (Vec<_>, Vec<_>) = planned.files.iter().partition(|&&it| graph[it].is_core());
    let table = |mut files: Vec<FileId>, open: usize| {
        files.order_by(|it| (!has_page(it), Reverse(page.analysis.importance(graph[*it].symbol))));
        let is_mixed = files.windows(2).any(|pair| graph[pair[0]].role != graph[pair[1]].role);
        let with_page = files.iter().filter(|it| has_page(it)).count();
        Table::new(&files, with_page.clamp(5, open), with_page + MAX_PLAIN_ROWS, |id| {
            let file = &graph[*id];
            let mut about = String::new();
            if file.role != FileRole::Vendored && file.supporting.is_none_or(|kind| kind == Supporting::UiKit) {
                about = page.summary(file.symbol);
            }
            if about.is_empty() && file.lines == 0 {
                about = page.text("folder.empty_file").to_owned();
            }
            let name = relative(file.path.as_str());
            let name = if has_page(id) { page.link_as(file.symbol, name) } else { markdown::code(name) };
            let role = role_name(page, file).filter(|_| is_mixed || file.role != FileRole::Test);
            Row::new(name, role.unwrap_or_default().to_owned(), about)
        })
    };
    Contents {
        folders,
        files: table(own, 25),
        other_files: table(others, if path.is_empty() { 5 } else { 15 }),
        is_coarse: planned.is_coarse,
    }
}

/// What a folder of tests exercises, or else whose code a folder holds.
fn minor_folder(page: &Page, folder: &str, role: &str, files: &[&File]) -> String {
    let tests = files.iter().filter(|file| file.role == FileRole::Test);
    let imports = tests.flat_map(|file| page.graph.edges_from(file.symbol)).filter(|it| it.kind.is_import());
    match folders_of(page, folder, imports.map(|edge| edge.to), 3) {
        tested if tested.is_empty() => page.say("folder.role", &[("role", &role)]),
        tested => page.say("folder.tests_of", &[("folders", &tested)]),
    }
}

/// The classes and functions to meet first.
pub fn key_symbols(page: &Page, files: &[FileId], count: usize) -> Table {
    let graph = page.graph;
    let is_outermost =
        |it: SymbolId| graph[it].parent.is_some_and(|up| !graph[up].kind.is_type() && !graph[up].kind.is_callable());
    let mut symbols: Vec<SymbolId> = (files.iter().flat_map(|&file| graph.symbols_in(file)))
        .filter(|&it| {
            (graph[it].kind.is_type() || graph[it].kind.is_callable()) && is_outermost(it) && graph.is_core(it)
        })
        .collect();
    symbols.order_by(|&it| Reverse(page.analysis.importance(it)));
    // Namesakes, such as one definition for each platform, would look like a repeated row.
    let mut names = FxHashSet::default();
    symbols.retain(|&it| names.len() <= count && names.insert(graph[it].qualified_name));
    if symbols.len() <= count {
        return Table::default();
    }
    symbol_table(page, &symbols[..count])
}

pub fn symbol_table(page: &Page, symbols: &[SymbolId]) -> Table {
    Table::new(symbols, symbols.len(), symbols.len(), |&it| {
        Row::new(page.link(it), page.kind_name(it).to_owned(), page.summary(it))
    })
}

/// Links to the folders of some files, the most frequent first.
fn folders_of(page: &Page, own_folder: &str, files: impl Iterator<Item = SymbolId>, limit: usize) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for file in files.filter(|&it| page.graph.is_own(it)) {
        *counts.entry(paths::folder(page.graph.file_of(file).path.as_str())).or_default() += 1;
    }
    let mut folders: Vec<_> =
        counts.into_iter().filter(|&(it, _)| page.plan.listing_folder(it) != own_folder).collect();
    folders.order_by(|&(_, count)| Reverse(count.ilog2()));
    let link = |&(folder, _): &(&str, usize)| match folder {
        "" => link_up(page, folder),
        _ => page.link_folder(folder, &format!("{folder}/")),
    };
    page.list(folders.iter().map(link), limit)
}

fn files_within<'g>(graph: &'g CodeGraph, folder: &str) -> Vec<&'g File> {
    graph.files_within(folder).map(|file| &graph[file]).collect()
}

fn shared_role<'p>(page: &'p Page, files: &[&File]) -> Option<&'p str> {
    let first = files.first()?;
    let role = role_name(page, first)?;
    files.iter().all(|file| (file.role, file.supporting) == (first.role, first.supporting)).then_some(role)
}

/// "12 files, about 3,400 lines".
pub fn size<'f>(page: &Page, files: impl IntoIterator<Item = &'f File>) -> String {
    let (count, lines) = files.into_iter().fold((0, 0), |(count, lines), it| (count + 1, lines + it.lines as usize));
    page.say("folder.size", &[("files", &grouped(count)), ("lines", &rounded(lines))])
}

/// To two digits, so that an edit seldom changes the pages above its file.
pub fn rounded(count: usize) -> String {
    let step = if count < 10 { 1 } else { 10_usize.pow(count.ilog10().saturating_sub(1).max(1)) };
    grouped((count + step / 2) / step * step)
}

/// With commas between thousands.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
