//! The edit that removes a definition, made only if parsing the result shows that nothing else went with it.

use crate::change::Edit;
use crate::index::facts::{Def, FileFacts};
use crate::index::{discover, lang};
use crate::query::{Codebase, SymbolRef};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Each edit costs a parse of its file, so a file's later ones wait for the next plan.
const MOST_PER_FILE: usize = 20;

/// By symbol id.
pub fn edits<'s>(codebase: &Codebase, symbols: impl Iterator<Item = &'s SymbolRef>) -> FxHashMap<String, Edit> {
    let mut by_file: FxHashMap<&str, usize> = FxHashMap::default();
    let has_room =
        |symbol: &&'s SymbolRef| *by_file.entry(&symbol.path).and_modify(|n| *n += 1).or_default() < MOST_PER_FILE;
    // Computing a value may do something that the program needs.
    let symbols: Vec<&SymbolRef> =
        symbols.filter(|it| it.kind.is_callable() || it.kind.is_type()).filter(has_room).collect();
    symbols.par_iter().filter_map(|symbol| Some((symbol.id.clone(), edit(codebase, symbol)?))).collect()
}

fn edit(codebase: &Codebase, symbol: &SymbolRef) -> Option<Edit> {
    let graph = codebase.graph();
    let id = graph.file_at(&symbol.path)?;
    let (file, facts) = (&graph[id], graph.facts(id));
    let def = facts.defs.iter().find(|it| it.line == symbol.line && it.name == symbol.name.as_str())?;
    let snapshot = codebase.snapshot();
    let text =
        discover::read_text_in(&snapshot.project.root.join(&symbol.path), snapshot.config.index.encoding).ok()?;
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let find = lines.get(extent(&lines, def, file.language)?)?.concat();
    let after = lang::extract(&symbol.path, &text.replacen(&find, "", 1)).ok()?;
    (text.matches(&find).count() == 1 && only_it_is_gone(def, facts, &after)).then(|| Edit {
        path: Some(symbol.path.clone()),
        find: Some(find),
        replace: Some(String::new()),
        ..Edit::default()
    })
}

/// Its lines, with the comments and attributes straight above it and the blank lines on one side.
fn extent(lines: &[&str], def: &Def, language: &str) -> Option<Range<usize>> {
    let marks: &[&str] = match language {
        "python" | "ruby" => &["#", "@"],
        "lua" => &["--"],
        _ => &["//", "/*", "*", "#[", "@"],
    };
    let (above, below) = (lines.get(..def.line.checked_sub(1)? as usize)?, lines.get(def.end_line as usize..)?);
    let is_blank = |line: &&&str| line.trim().is_empty();
    let attached =
        above.iter().rev().take_while(|line| marks.iter().any(|mark| line.trim_start().starts_with(mark))).count();
    // What opens a file may be its licence or its interpreter.
    if attached > 0 && attached == above.len() {
        return None;
    }
    let (start, end) = (above.len() - attached, lines.len() - below.len());
    let (before, after) =
        (above[..start].iter().rev().take_while(is_blank).count(), below.iter().take_while(is_blank).count());
    Some(if start > 0 && (after == below.len() || before <= after) && before > 0 {
        start - before..end
    } else {
        start..end + after
    })
}

fn only_it_is_gone(def: &Def, before: &FileFacts, after: &FileFacts) -> bool {
    let is_part =
        |it: &Def| std::iter::successors(Some(it), |it| Some(&before[it.parent?])).any(|it| std::ptr::eq(it, def));
    let staying = before.defs.iter().filter(|it| !is_part(it)).map(|it| it.qualified);
    // Some languages allow no empty class, though their grammars do.
    let has_company = def.parent.is_none_or(|owner| {
        after.defs.iter().any(|it| it.parent.is_some_and(|parent| after[parent].qualified == before[owner].qualified))
    });
    after.parse_errors.is_empty()
        && has_company
        && staying.eq(after.defs.iter().map(|it| it.qualified))
        && after.sites.len() + def.sites.len() == before.sites.len()
}
