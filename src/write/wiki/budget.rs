//! Chooses what gets a page: the three tiers and their folders, thinned out past the page budget.

use super::plan::Topic;
use super::system;
use crate::analyse::Analysis;
use crate::base::config::WikiConfig;
use crate::base::paths;
use crate::graph::{DefFlags, FileId, FileRole, Symbol, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Of the budget, what is kept for overviews and guides.
const OTHER_PAGES: usize = 12;
/// A folder with none of the project's own code needs this many files for a page inside another such.
const MIN_FILES_IN_MINOR_FOLDER: usize = 6;
/// A file that only gathers this many others is the face of a package.
const MIN_RE_EXPORTS: usize = 3;
/// Test code that defines so many functions and types is worth a page, whatever they are called.
const MIN_TEST_HELPERS: usize = 5;

pub struct Selection {
    /// The root first, then folders by path, then symbols in order.
    pub topics: Vec<Topic>,
    /// What would have a page too with no budget.
    pub left_out: Vec<Topic>,
}

pub fn select(graph: &CodeGraph, analysis: &Analysis, config: &WikiConfig) -> Selection {
    let mut topics: Vec<Topic> = folders(graph).into_iter().map(Topic::Folder).collect();
    let focus: Vec<String> = config.focus.iter().filter_map(|folder| paths::join("", folder)).collect();
    for file in graph.file_ids().filter(|&file| deserves_file_page(graph, file, &focus)) {
        let inside = graph.symbols_in(file).filter(|&it| analysis.is_hub(it) || deserves_class_page(graph, it));
        topics.extend([graph[file].symbol].into_iter().chain(inside).map(Topic::Symbol));
    }
    let other_pages = OTHER_PAGES + analysis.features().len() + system::table_page_count(&graph.system, config);
    let room = config.max_pages.saturating_sub(other_pages).max(1);
    if topics.len() <= room {
        return Selection { topics, left_out: Vec::new() };
    }
    most_important(graph, &topics, room, &focus)
}

fn deserves_file_page(graph: &CodeGraph, file: FileId, focus: &[String]) -> bool {
    let defined = || graph.symbols_in(file).map(|symbol| &graph[symbol]).filter(|it| it.kind != SymbolKind::Module);
    let has_code = || defined().any(|symbol| !symbol.kind.is_value());
    let is_in_focus = || focus.iter().any(|folder| paths::is_within(&graph[file].path, folder));
    match graph[file].role {
        _ if graph.is_only_markup(file) => false,
        FileRole::Source if graph[file].supporting.is_some() && !is_in_focus() => false,
        FileRole::Source => {
            let edges = graph.edges_from(graph[file].symbol);
            let imports = edges.iter().filter(|edge| edge.kind.is_import()).count();
            has_code()
                || edges.iter().any(|edge| edge.is_sure_call())
                || imports >= MIN_RE_EXPORTS
                || defined().any(|symbol| !symbol.name.starts_with("__"))
        }
        // Small fixtures are rows, and so is a file whose tests have no names to list.
        FileRole::Test => {
            let is_test = |symbol: &Symbol| symbol.is_decorated || symbol.name.to_lowercase().contains("test");
            let code = || defined().filter(|symbol| !symbol.kind.is_value());
            let is_fixture = paths::folder(&graph[file].path).contains('/') && graph[file].lines < 40;
            !is_fixture && (code().any(is_test) || code().count() >= MIN_TEST_HELPERS)
        }
        FileRole::Generated => is_in_focus() && has_code(),
        FileRole::Vendored => false,
    }
}

fn deserves_class_page(graph: &CodeGraph, symbol: SymbolId) -> bool {
    graph[symbol].kind.is_type()
        && graph.is_own(symbol)
        && !graph[symbol].flags.contains(DefFlags::LOCAL)
        && graph.children(symbol).any(|child| graph[child].kind.is_callable())
}

#[derive(Default)]
struct Folder {
    files: usize,
    own_files: usize,
    subfolders: usize,
    leads_to_own_code: bool,
    leads_to_tests: bool,
}

/// The folders that get a page. One that only leads to another is skipped.
fn folders(graph: &CodeGraph) -> Vec<&'static str> {
    let mut all: BTreeMap<&'static str, Folder> = BTreeMap::from([("", Folder::default())]);
    for (id, file) in graph.file_ids().zip(&graph.files) {
        let is_own = file.is_core() && !graph.is_only_markup(id);
        let mut child_is_new = false;
        for (depth, path) in paths::ancestors(file.path.as_str()).enumerate() {
            let is_new = !all.contains_key(path);
            let folder = all.entry(path).or_default();
            folder.files += usize::from(depth == 0);
            folder.own_files += usize::from(depth == 0 && is_own);
            folder.subfolders += usize::from(child_is_new);
            folder.leads_to_own_code |= is_own;
            folder.leads_to_tests |= file.role == FileRole::Test;
            child_is_new = is_new;
        }
    }
    let mut chosen = Vec::new();
    // Those that list all the generated, copied or supporting files within them.
    let mut listings: FxHashSet<&str> = FxHashSet::default();
    for (&path, folder) in &all {
        let entries = folder.files + folder.subfolders;
        let deserves_page = if folder.leads_to_own_code {
            folder.own_files > 0 || entries > 1 || graph.readme(path).is_some()
        } else {
            let is_listed = paths::ancestors(path).any(|around| listings.contains(around));
            paths::folder(path).is_empty() || entries >= MIN_FILES_IN_MINOR_FOLDER && !is_listed
        };
        if deserves_page || path.is_empty() {
            chosen.push(path);
            if !folder.leads_to_own_code && !folder.leads_to_tests && !path.is_empty() {
                listings.insert(path);
            }
        }
    }
    chosen
}

/// Keeps the focus folders whole, then what other files use most. A page never outranks the page of
/// its file or folder, so each stays reachable.
fn most_important(graph: &CodeGraph, topics: &[Topic], room: usize, focus: &[String]) -> Selection {
    let mut uses = vec![0_u64; graph.symbols.len()];
    for edge in graph.edges.iter().filter(|edge| edge.is_sure()) {
        let target = edge.to;
        let file = graph.file_of(edge.to).symbol;
        if graph[edge.from].file != graph[target].file && graph.is_own(edge.from) && graph.is_own(target) {
            let owner = graph.owner(target).filter(|&owner| graph[owner].file == graph[target].file);
            let inner: [Option<SymbolId>; 2] = [Some(target).filter(|&it| it != file), owner];
            inner.into_iter().flatten().for_each(|symbol| uses[symbol.index()] += 1);
            uses[file.index()] += 2;
        }
    }
    let mut folder_uses: FxHashMap<&str, u64> = FxHashMap::default();
    for file in &graph.files {
        uses[file.symbol.index()] += u64::from(file.is_core());
        for folder in paths::ancestors(file.path.as_str()) {
            *folder_uses.entry(folder).or_default() += uses[file.symbol.index()];
        }
    }
    let rank = |topic: Topic| {
        let (path, uses) = match topic {
            Topic::Folder(path) => (path, folder_uses.get(path).copied().unwrap_or(0)),
            Topic::Symbol(symbol) => (graph.file_of(symbol).path.as_str(), uses[symbol.index()]),
        };
        let in_focus = focus.iter().any(|folder| paths::is_within(path, folder) || paths::is_within(folder, path));
        // By order of magnitude, so that one more call seldom swaps two pages.
        (path.is_empty() || in_focus, uses.checked_ilog2())
    };
    let mut ranked: Vec<_> = topics.iter().enumerate().map(|(index, &topic)| (Reverse(rank(topic)), index)).collect();
    ranked.sort_unstable();
    let in_focus = ranked.partition_point(|(Reverse((in_focus, _)), _)| *in_focus);
    let (kept, left_out) = ranked.split_at_mut(room.max(in_focus));
    kept.sort_unstable_by_key(|&(_, index)| index);
    let topics_of = |ranked: &[(_, usize)]| ranked.iter().map(|&(_, index)| topics[index]).collect();
    Selection { topics: topics_of(kept), left_out: topics_of(left_out) }
}
