//! Where the suspects' names are written in the project's text, whatever the resolver made of it.

use crate::base::paths;
use crate::driver::Snapshot;
use crate::graph::{EdgeKind, SymbolId};
use crate::index::CodeGraph;
use crate::index::discover::{RawFile, Reason, decode};
use crate::index::facts::Name;
use crate::index::lang;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Files that are not parsed but can name code: templates, screens, assembly and other languages. No settings,
/// since those may hold secrets.
const NAMING_FILES: &str = "html htm xhtml vue svelte astro mdx erb haml slim jinja jinja2 j2 tmpl gohtml tpl twig hbs ejs \
    jsp cshtml razor aspx xaml axaml fxml xib storyboard qml s asm inc inl def in ld m mm pyx pxd scala groovy y l";
/// What code writes to reach a symbol by a name that it builds.
const LOOKUPS: [&str; 18] = [
    "getattr(",
    "globals()",
    "locals()",
    "eval(",
    "send(",
    "this[",
    "self[",
    "window[",
    "_G[",
    "getDeclared",
    "getMethod",
    "GetMethod",
    "call_user_func",
    "->$",
    "->{",
    "::$",
    "paste!",
    "concat_idents!",
];
/// The start of a name must be this long to count as one that code builds names from.
const SHORTEST_START: usize = 2;

type Place = (Name, u32);

#[derive(Default)]
pub struct Mentions {
    /// By path, then by line.
    places: FxHashMap<&'static str, Vec<Place>>,
    /// The first place of each word that ends in `_`, as `visit_` does in `"visit_" + kind`.
    starts: FxHashMap<String, Place>,
    building: FxHashSet<Name>,
    /// TypeScript files whose types may merge with those of another module.
    ambient: FxHashSet<Name>,
    /// Some source file could not be read.
    pub has_gaps: bool,
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The word by which a name is found in text: `empty` for `empty?`. `None` for an operator or the like.
pub fn token_of(name: &str) -> Option<&str> {
    Some(name.trim_end_matches(['?', '!', '=']).trim_start_matches(['#', '$']))
        .filter(|it| !it.is_empty() && it.chars().all(is_in_name))
}

impl Mentions {
    pub fn new(snapshot: &Snapshot, suspects: impl Iterator<Item = SymbolId>) -> Self {
        let graph = &snapshot.graph;
        let wanted: FxHashSet<&'static str> = suspects.filter_map(|it| token_of(graph[it].name.as_str())).collect();
        let can_name = |path: &&Name| {
            let extension = paths::extension(path);
            !wanted.is_empty()
                && (lang::is_source(path)
                    || NAMING_FILES.split_whitespace().any(|it| it.eq_ignore_ascii_case(extension)))
        };
        let scan = |&path: &Name| match RawFile::read(
            &snapshot.project.root.join(path.as_str()),
            16 * snapshot.config.index.max_file_bytes,
        ) {
            Ok(raw) => Self::in_text(
                path,
                &decode(&raw.into_bytes(), snapshot.config.index.encoding).unwrap_or_default(),
                &wanted,
            ),
            Err(reason) => Self {
                has_gaps: matches!(reason, Reason::TooLarge { .. }) || lang::is_source(&path),
                ..Self::default()
            },
        };
        graph.inventory.paths.par_iter().filter(can_name).map(scan).reduce(Self::default, Self::merged)
    }

    fn in_text(path: Name, text: &str, wanted: &FxHashSet<&'static str>) -> Self {
        let mut found = Self::default();
        for (line, number) in text.lines().zip(1..) {
            for word in line.split(|c| !is_in_name(c)).filter(|word| !word.is_empty()) {
                if let Some(&name) = wanted.get(word) {
                    found.places.entry(name).or_default().push((path, number));
                } else if word.ends_with('_') && word.trim_matches('_').len() >= SHORTEST_START {
                    found.starts.entry(word.into()).or_insert((path, number));
                }
            }
        }
        let pastes_tokens = matches!(paths::extension(&path), "c" | "h" | "cc" | "cpp" | "hpp") && text.contains("##");
        let is_ambient =
            path.ends_with(".d.ts") || ["declare global", "declare module"].iter().any(|it| text.contains(it));
        found.ambient.extend(is_ambient.then_some(path));
        found.building.extend((pastes_tokens || LOOKUPS.iter().any(|it| text.contains(it))).then_some(path));
        found
    }

    fn merged(mut self, later: Self) -> Self {
        later.places.into_iter().for_each(|(name, places)| self.places.entry(name).or_default().extend(places));
        later.starts.into_iter().for_each(|(start, place)| _ = self.starts.entry(start).or_insert(place));
        self.building.extend(later.building);
        self.ambient.extend(later.ambient);
        Self { has_gaps: self.has_gaps || later.has_gaps, ..self }
    }

    /// The first place outside the symbol and its doc comment.
    pub fn elsewhere(&self, graph: &CodeGraph, id: SymbolId) -> Option<Place> {
        let (symbol, path, token) = (&graph[id], graph.file_of(id).path, token_of(&graph[id].name)?);
        let doc = graph.doc(id);
        let above =
            if doc.contains(token) && graph.file_of(id).family != "python" { doc.lines().count() as u32 } else { 0 };
        let own = symbol.line.saturating_sub(above)..=symbol.end_line;
        let places = self.places.get(token)?;
        let outside = places.iter().find(|place| place.0 != path || !own.contains(&place.1));
        // The line of a definition may hold a use of it too.
        let beside =
            || places.windows(2).find(|it| it[0] == it[1] && [symbol.line, symbol.end_line].contains(&it[0].1));
        outside.or_else(|| beside().map(|it| &it[0])).copied()
    }

    /// The longest start of the symbol's name that is written somewhere as a word of its own.
    pub fn start_of_name(&self, graph: &CodeGraph, id: SymbolId) -> Option<(&'static str, Name, u32)> {
        let name = graph[id].name.as_str();
        let mut starts = name.rmatch_indices('_').map(|(at, _)| &name[..=at]);
        starts.find_map(|start| self.starts.get(start).map(|&(path, line)| (start, path, line)))
    }

    pub fn is_ambient(&self, graph: &CodeGraph, id: SymbolId) -> bool {
        self.ambient.contains(&graph.file_of(id).path)
    }

    /// Whether the symbol's file, or that of a base of its type, reaches symbols by names that it builds.
    pub fn builds_names(&self, graph: &CodeGraph, id: SymbolId) -> bool {
        let edges = graph.owner(id).into_iter().flat_map(|owner| graph.edges_from(owner));
        let bases = edges.filter(|edge| edge.kind == EdgeKind::Extends).map(|edge| edge.to);
        bases.chain([id]).any(|it| self.building.contains(&graph.file_of(it).path))
    }
}
