//! Which symbols of a changed file were added, changed or deleted.

use super::Status;
use super::files::ChangedFiles;
use crate::base::order::Order;
use crate::graph::{DefId, SymbolId, SymbolKind};
use crate::index::CodeGraph;
use crate::index::facts::{Context, FileFacts};
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::{Hash, Hasher};
use xxhash_rust::xxh3::Xxh3Default;

const COMMENT_STARTS: [&str; 5] = ["//", "/*", "*", "# ", "--"];

#[derive(Clone, Copy)]
pub struct Difference {
    pub status: Status,
    /// In the graph of the revision.
    pub old: Option<SymbolId>,
    pub new: Option<SymbolId>,
    /// False for a top level where only imports or the like differ, which importers do not notice.
    pub spreads: bool,
}

/// The hashes of a symbol's own lines, without those of its members.
#[derive(Clone, Default)]
struct Own {
    text: Xxh3Default,
    /// Only the lines on which something happens.
    code: Xxh3Default,
}

pub fn differences(before: &CodeGraph, now: &CodeGraph, changed: &ChangedFiles) -> Vec<Difference> {
    let mut found = Vec::new();
    for (path, texts) in changed {
        let (mut old, new) =
            (own_lines(before, path, texts.old.as_deref()), own_lines(now, path, texts.new.as_deref()));
        let mut in_file = Vec::new();
        for (id, (symbol, text, code)) in new {
            let (status, old, spreads) = match old.remove(&id) {
                None => (Status::Added, None, true),
                Some((_, old_text, _)) if old_text == text => continue,
                Some((old, _, old_code)) => {
                    (Status::Modified, Some(old), now[symbol].def.is_some() || now.is_test(symbol) || old_code != code)
                }
            };
            in_file.push(Difference { status, old, new: Some(symbol), spreads });
        }
        let gone = old.into_values().map(|(old, ..)| Difference {
            status: Status::Deleted,
            old: Some(old),
            new: None,
            spreads: true,
        });
        in_file.extend(gone);
        in_file.order_by(|it| (it.new.is_none(), it.new, it.old));
        found.append(&mut in_file);
    }
    join_renames(before, now, &mut found);
    found
}

/// By stable id: each symbol of the file, with the hashes of its own text and code.
fn own_lines(graph: &CodeGraph, path: &str, text: Option<&str>) -> FxHashMap<String, (SymbolId, u64, u64)> {
    let (Some(id), Some(text)) = (graph.file_at(path), text) else { return FxHashMap::default() };
    let (file, lines) = (&graph[id], text.lines().collect::<Vec<_>>());
    let active: FxHashSet<u32> = graph.facts(id).sites.iter().map(|site| site.line).collect();
    let mut hashes: FxHashMap<SymbolId, Own> = FxHashMap::from_iter([(file.symbol, Own::default())]);
    let mut add = |def: Option<DefId>, line: u32| {
        let symbol = def.map_or(file.symbol, |def| graph.symbol_of(id, def));
        let (own, text) =
            (hashes.entry(symbol).or_default(), lines.get(line as usize - 1).map_or("", |it| it.trim_end()));
        // A comment between members belongs to none of them, and changes nothing that they do.
        let is_between =
            !graph[symbol].kind.is_callable() && COMMENT_STARTS.iter().any(|it| text.trim_start().starts_with(it));
        if !text.is_empty() && !is_between {
            text.hash(&mut own.text);
            if active.contains(&line) {
                text.hash(&mut own.code);
            }
        }
    };
    let (spans, mut owners) = (spans(graph.facts(id)), vec![None; lines.len() + 1]);
    for &(def, first, last) in &spans {
        owners.iter_mut().take(last as usize + 1).skip(first as usize).for_each(|owner| *owner = Some(def));
    }
    owners.iter().zip(0..).skip(1).for_each(|(&owner, line)| add(owner, line));
    // Several definitions may share a line.
    spans
        .iter()
        .filter(|&&(def, first, _)| owners.get(first as usize) != Some(&Some(def)))
        .for_each(|&(def, first, _)| add(Some(def), first));
    let entry =
        |(symbol, own): (SymbolId, Own)| (graph.stable_id(symbol), (symbol, own.text.finish(), own.code.finish()));
    // A prototype stands for a symbol of another file, which is compared there.
    hashes.into_iter().filter(|&(symbol, _)| graph.file_of(symbol).path == file.path).map(entry).collect()
}

/// The first and last line of each definition, its decorators included; the longest first.
fn spans(facts: &FileFacts) -> Vec<(DefId, u32, u32)> {
    let mut spans: Vec<_> =
        facts.defs.iter().zip(0..).map(|(def, id)| (DefId::at(id), def.line.max(1), def.end_line)).collect();
    for site in facts.sites.iter().filter(|site| site.context.contains(Context::DECORATOR)) {
        if let Some(owner) = site.owner {
            spans[owner.index()].1 = spans[owner.index()].1.min(site.line.max(1));
        }
    }
    spans.order_by(|&(_, first, last)| std::cmp::Reverse(last.saturating_sub(first)));
    spans
}

/// A deleted and an added function or type with the same text, which no other has, are one.
fn join_renames(before: &CodeGraph, now: &CodeGraph, found: &mut Vec<Difference>) {
    let key = |graph: &CodeGraph, symbol: SymbolId| {
        let def =
            graph.def(symbol).filter(|def| def.text_hash != 0 && (def.kind.is_callable() || def.kind.is_type()))?;
        Some((def.text_hash, def.kind))
    };
    let mut alike: FxHashMap<(u64, SymbolKind), [Vec<usize>; 2]> = FxHashMap::default();
    for (at, it) in found.iter().enumerate() {
        match (it.old, it.new) {
            (Some(old), None) => key(before, old).into_iter().for_each(|key| alike.entry(key).or_default()[0].push(at)),
            (None, Some(new)) => key(now, new).into_iter().for_each(|key| alike.entry(key).or_default()[1].push(at)),
            _ => {}
        }
    }
    for [deleted, added] in alike.values() {
        if let (&[deleted], &[added]) = (&deleted[..], &added[..]) {
            (found[added].status, found[added].old) = (Status::Renamed, found[deleted].old.take());
        }
    }
    found.retain(|it| it.old.is_some() || it.new.is_some());
}
