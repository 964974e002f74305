//! The edits that remove a definition, offered only if the code that stays is sure to compile.

use super::imports;
use crate::change::Edit;
use crate::graph::{SymbolId, SymbolKind, Visibility};
use crate::index::facts::{Def, FileFacts};
use crate::index::lang::{self, Liveness};
use crate::index::{CodeGraph, discover};
use crate::query::deadcode::definitions_of;
use crate::query::{Codebase, SymbolRef};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// Each removal costs several parses of its file, so a file's later ones wait for the next plan.
const MOST_PER_FILE: usize = 20;

/// Why a person must make the edit.
#[derive(Clone, Debug)]
pub enum Obstacle {
    Entangled,
    EmptiesBlock,
    Import(String),
    Orphan(String),
}

impl Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entangled => f.write_str("its lines cannot be cut out by themselves"),
            Self::EmptiesBlock => f.write_str("its block would be left empty"),
            Self::Import(module) => write!(f, "the import of {module} may be left unused"),
            Self::Orphan(name) => write!(f, "{name} may be left unused"),
        }
    }
}

pub type Removal = Result<Vec<Edit>, Obstacle>;

/// By symbol id.
pub fn removals<'s>(codebase: &Codebase, symbols: impl Iterator<Item = &'s SymbolRef>) -> FxHashMap<String, Removal> {
    let mut by_file: FxHashMap<&str, Vec<&SymbolRef>> = FxHashMap::default();
    for symbol in symbols {
        by_file.entry(&symbol.path).or_default().push(symbol);
    }
    let chosen: Vec<&SymbolRef> = by_file.into_values().flat_map(|own| own.into_iter().take(MOST_PER_FILE)).collect();
    chosen.par_iter().map(|symbol| (symbol.id.clone(), removal(codebase, symbol))).collect()
}

/// A file's text on its way through the edits.
#[derive(Clone)]
pub struct Rewrite {
    pub path: &'static str,
    pub text: String,
    edits: Vec<Edit>,
}

impl Rewrite {
    /// `None` unless `find` is there once.
    pub fn replaced(&self, find: &str, replace: &str) -> Option<Self> {
        if self.text.find(find)? != self.text.rfind(find)? {
            return None;
        }
        let mut edits = self.edits.clone();
        edits.push(Edit {
            path: Some(self.path.into()),
            find: Some(find.into()),
            replace: Some(replace.into()),
            ..Edit::default()
        });
        Some(Self { path: self.path, text: self.text.replacen(find, replace, 1), edits })
    }

    /// `None` unless all of it parses.
    pub fn facts(&self) -> Option<FileFacts> {
        lang::extract(self.path, &self.text).ok().filter(|facts| facts.parse_errors.is_empty())
    }
}

fn removal(codebase: &Codebase, symbol: &SymbolRef) -> Removal {
    let (graph, snapshot) = (codebase.graph(), codebase.snapshot());
    let file = graph.file_at(&symbol.path).ok_or(Obstacle::Entangled)?;
    let id = graph.symbols_in(file).find(|&id| graph.stable_id(id) == symbol.id).ok_or(Obstacle::Entangled)?;
    let path = graph.path(file);
    let text = discover::read_text_in(&snapshot.project.root.join(path), snapshot.config.index.encoding)
        .map_err(|_| Obstacle::Entangled)?;
    // The edits are shown, and `apply` finds the real text behind them.
    let text = crate::index::shown::without_secrets(path, &text).into_owned();
    let before = graph.facts(file);
    let liveness = lang::liveness(before);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();

    let defs: Vec<&Def> = definitions_of(graph, id).collect();
    let mut rewrite = Rewrite { path, text: text.clone(), edits: Vec::new() };
    let mut removed = String::new();
    // The last first, so that the lines of the others stay true.
    for def in defs.iter().rev() {
        let extent = lang::extent(path, &rewrite.text, def.line..=def.end_line).ok_or(Obstacle::Entangled)?;
        if liveness.indents_blocks && is_whole_block(&lines, &extent) {
            return Err(Obstacle::EmptiesBlock);
        }
        let find = with_blank_lines(&rewrite.text, &extent).ok_or(Obstacle::Entangled)?;
        rewrite = rewrite.replaced(&find, "").ok_or(Obstacle::Entangled)?;
        removed.push_str(&find);
    }

    let after = rewrite.facts().ok_or(Obstacle::Entangled)?;
    if !only_these_are_gone(&defs, before, &after) {
        return Err(Obstacle::Entangled);
    }
    if is_last_member(graph, id) {
        return Err(Obstacle::EmptiesBlock);
    }
    if let Some(orphan) = orphan(graph, id, liveness) {
        return Err(Obstacle::Orphan(graph.qualified_name(orphan).into()));
    }
    Ok(imports::without_unused(graph, file, rewrite, after, &removed)?.edits)
}

/// Whether these lines are all the code of an indented block.
fn is_whole_block(lines: &[&str], extent: &RangeInclusive<u32>) -> bool {
    let code_indent = |line: &&str| {
        let code = line.trim_start();
        (!code.is_empty() && !code.starts_with('#')).then(|| line.len() - code.len())
    };
    let (above, rest) = lines.split_at(*extent.start() as usize - 1);
    let own = rest.iter().find_map(code_indent).unwrap_or(0);
    let previous = above.iter().rev().find_map(code_indent).unwrap_or(0);
    let next = lines.iter().skip(*extent.end() as usize).find_map(code_indent).unwrap_or(0);
    previous < own && next < own
}

/// Some languages allow no empty class, though their grammars do.
fn is_last_member(graph: &CodeGraph, id: SymbolId) -> bool {
    graph.owner(id).is_some_and(|owner| graph.children(owner).len() == 1)
}

/// The text of these lines, with the blank ones on one side.
fn with_blank_lines(text: &str, extent: &RangeInclusive<u32>) -> Option<String> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let (start, end) = (*extent.start() as usize - 1, *extent.end() as usize);
    let is_blank = |line: &&&str| line.trim().is_empty();
    let below = lines.get(end..)?;
    let blank_above = lines.get(..start)?.iter().rev().take_while(is_blank).count();
    let blank_below = below.iter().take_while(is_blank).count();
    let ends_block = below.get(blank_below).is_none_or(|next| next.trim_start().starts_with('}'));
    let takes_above = blank_above > 0 && (ends_block || blank_above <= blank_below);
    let range = if takes_above { start - blank_above..end } else { start..end + blank_below };
    Some(lines[range].concat())
}

fn only_these_are_gone(gone: &[&Def], before: &FileFacts, after: &FileFacts) -> bool {
    let is_gone = |def: &Def| {
        let mut around = std::iter::successors(Some(def), |inner| Some(&before[inner.parent?]));
        around.any(|outer| gone.iter().any(|&removed| std::ptr::eq(removed, outer)))
    };
    let is_on_gone_lines = |line: u32| gone.iter().any(|def| (def.line..=def.end_line).contains(&line));
    let is_gone_site =
        |position: u32, line: u32| is_on_gone_lines(line) || gone.iter().any(|def| def.sites.contains(&position));
    let staying_sites = before.sites.iter().zip(0..).filter(|(site, position)| !is_gone_site(*position, site.line));
    are_same(before.defs.iter().filter(|def| !is_gone(def)), after)
        && staying_sites.count() == after.sites.len()
        && before.imports.iter().filter(|import| !is_on_gone_lines(import.line)).count() == after.imports.len()
}

/// Whether a file has just these definitions, and none has gained or lost an attribute or a way in.
pub fn are_same<'d>(defs: impl Iterator<Item = &'d Def>, after: &FileFacts) -> bool {
    let outline = |def: &Def| (def.qualified, def.kind, def.visibility, def.flags, def.decorators.len);
    defs.map(outline).eq(after.defs.iter().map(outline))
}

/// A hidden symbol that only this one uses, if a strict compiler would refuse it though it let this one pass.
fn orphan(graph: &CodeGraph, id: SymbolId, liveness: &Liveness) -> Option<SymbolId> {
    if !graph.def(id).is_some_and(liveness.escapes_warning) {
        return None;
    }
    let is_within = |inner: SymbolId, outer: SymbolId| graph.lineage(inner).any(|around| around == outer);
    let is_orphan = |&used: &SymbolId| {
        let mut users = graph.edges_to(used).map(|edge| edge.from);
        let has_other_user = users.any(|user| !is_within(user, id) && !is_within(user, used) && !graph.is_test(user));
        // The others may only write it.
        let is_variable = matches!(graph[used].kind, SymbolKind::Field | SymbolKind::Variable);
        graph[used].visibility > Visibility::Protected && !is_within(used, id) && (is_variable || !has_other_user)
    };
    let symbol = &graph[id];
    let written_here = graph.whole_file(symbol.file).flat_map(|from| graph.edges_from(from));
    written_here.filter(|edge| symbol.holds_line(edge.line)).map(|edge| edge.to).find(is_orphan)
}
