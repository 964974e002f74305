//! From what somebody typed to a symbol or file: `Name`, `Class.method`, `path:Name`, `path:LINE`, an id or a path.

use super::answer::SAME_FOLDER;
use super::{Catalog, find};
use crate::base::error::{Error, Result};
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::{one_line, printable, shorten};
use crate::graph::{DefFlags, FileId, SymbolId, SymbolKind};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::path::Path;

const LISTED_DEFINITIONS: usize = 20;
const SUGGESTIONS: usize = 5;
/// No name or path is longer.
const LONGEST: usize = 4096;

impl Catalog {
    /// The one symbol or file that `text` means; the first of several overloads. The error for an unknown
    /// name has suggestions, and that for an ambiguous one lists its definitions.
    pub fn choose(&self, text: &str) -> Result<SymbolId> {
        self.choose_overloads(text)?.first().copied().ok_or_else(|| self.unknown(text))
    }

    /// As [`Catalog::choose`], but with all overloads.
    pub fn choose_overloads(&self, text: &str) -> Result<Vec<SymbolId>> {
        let found = self.definitions(text);
        let identity = |symbol: SymbolId| (self[symbol].file, self[symbol].qualified_name);
        match found.first() {
            None => Err(self.unknown(text)),
            Some(&first) if found.iter().all(|&it| identity(it) == identity(first)) => Ok(found),
            Some(_) => Err(self.ambiguous(text, &found)),
        }
    }

    /// As [`Catalog::choose_overloads`], but a folder gives its files.
    pub fn choose_all(&self, text: &str) -> Result<Vec<SymbolId>> {
        let folder = self.project_path(text).filter(|_| !text.trim().is_empty() && self.definitions(text).is_empty());
        let within = |folder: String| self.file_ids().filter(move |&it| paths::is_within(self.path(it), &folder));
        let files: Vec<SymbolId> = folder.into_iter().flat_map(within).map(|file| self[file].symbol).collect();
        if files.is_empty() { self.choose_overloads(text) } else { Ok(files) }
    }

    /// All that `text` may mean, the most important first. Tests and local functions count only if nothing else does.
    pub fn definitions(&self, text: &str) -> Vec<SymbolId> {
        let text = text.trim().trim_matches('`');
        if text.is_empty() || text.len() > LONGEST {
            return Vec::new();
        }
        if let Some(file) = self.project_path(text).and_then(|path| self.file_at(&path)) {
            return vec![self[file].symbol];
        }
        let as_file = |text| self.files_named(text).into_iter().map(|file| self[file].symbol).collect();
        let ways: [&dyn Fn() -> Vec<SymbolId>; 5] = [
            &|| self.in_named_file(text),
            &|| self.named(text, self.symbol_ids(), |a, b| a == b),
            &|| as_file(text),
            &|| self.inherited(text),
            &|| self.named(text, self.symbol_ids(), str::eq_ignore_ascii_case),
        ];
        let mut found = ways.iter().map(|way| way()).find(|found| !found.is_empty()).unwrap_or_default();
        prefer(&mut found, |it| self.is_own(it));
        prefer(&mut found, |it| !self[it].flags.contains(DefFlags::LOCAL));
        prefer(&mut found, |it| self[it].kind != SymbolKind::Constructor);
        found.order_by(|&it| Reverse(self.importance(it)));
        found
    }

    /// A path from the root, however it was written; `None` if it leaves the project.
    pub fn project_path(&self, text: &str) -> Option<String> {
        match Path::new(text.trim()) {
            path if path.is_absolute() => self.project().relative(&crate::base::project::resolve(path).ok()?),
            _ => paths::join("", &text.trim().trim_start_matches(SAME_FOLDER).replace('\\', "/")),
        }
    }

    /// The path of a folder or file that holds indexed code; the root for `None`.
    pub fn folder(&self, text: Option<&str>) -> Result<String> {
        let Some(text) = text else { return Ok(String::new()) };
        let holds_code = |folder: &String| self.file_ids().any(|file| paths::is_within(self.path(file), folder));
        self.project_path(text).filter(holds_code).ok_or_else(|| {
            Error::new(format!("no indexed file lies in `{}`", quoted(text)))
                .help("give a path from the project's root")
        })
    }

    /// The file at a path, or else those whose paths end with it.
    fn files_named(&self, text: &str) -> Vec<FileId> {
        let Some(path) = self.project_path(text) else { return Vec::new() };
        let ending = format!("/{path}");
        let ending_so = || self.file_ids().filter(|&file| self.path(file).ends_with(&ending)).collect();
        self.file_at(&path).map_or_else(ending_so, |file| vec![file])
    }

    fn in_named_file(&self, text: &str) -> Vec<SymbolId> {
        let in_file = |file: FileId, rest: &str| {
            if let Ok(line) = rest.parse::<u32>() {
                let is_in_file = (1..=self[self[file].symbol].end_line).contains(&line);
                return Vec::from_iter(is_in_file.then(|| self.symbol_at_line(file, line)));
            }
            let is_id =
                |&it: &SymbolId| rest.strip_prefix(self.qualified_name(it)) == Some(self[it].id_suffix.as_str());
            let by_id: Vec<SymbolId> = self.symbols_in(file).filter(is_id).collect();
            let mut found =
                if by_id.is_empty() { self.named(rest, self.symbols_in(file), |a, b| a == b) } else { by_id };
            prefer(&mut found, |it| self.qualified_name(it) == rest);
            found
        };
        let splits = text.match_indices(':').take(4).map(|(at, _)| (&text[..at], text[at..].trim_start_matches(':')));
        let in_files = |(path, rest)| self.files_named(path).into_iter().flat_map(|it| in_file(it, rest)).collect();
        splits.map(in_files).find(|found: &Vec<SymbolId>| !found.is_empty()).unwrap_or_default()
    }

    /// The symbols of this name. What stands before it must name their owners, or else their module.
    fn named(&self, text: &str, among: impl Iterator<Item = SymbolId>, same: fn(&str, &str) -> bool) -> Vec<SymbolId> {
        let dotted =
            text.strip_suffix("()").unwrap_or(text).replace("::", ".").replace("->", ".").replace(['#', ':'], ".");
        let parts: Vec<&str> = dotted.rsplit('.').collect();
        let unmatched = |symbol: SymbolId| {
            let name = self.name(symbol);
            if self[symbol].kind == SymbolKind::File || !same(name, parts[0]) && !same(name, text) {
                return None;
            }
            let owners = self.qualified_name(symbol).rsplit('.');
            let matched = parts.iter().zip(owners).take_while(|(part, owner)| same(part, owner)).count();
            let rest = if same(name, text) { &[] } else { parts.get(matched..)? };
            let is_in_path = |part: &&str| self.path(self[symbol].file).split(['/', '.']).any(|it| same(it, part));
            rest.iter().all(is_in_path).then_some((rest.len(), symbol))
        };
        let found: Vec<(usize, SymbolId)> = among.filter_map(unmatched).collect();
        let fewest = found.iter().map(|&(unmatched, _)| unmatched).min();
        found.into_iter().filter(|&(unmatched, _)| Some(unmatched) == fewest).map(|(_, symbol)| symbol).collect()
    }

    /// For `Sub.member`, the member of that name in the nearest supertype that has one.
    fn inherited(&self, text: &str) -> Vec<SymbolId> {
        let Some((owner, name)) = text.trim_end_matches("()").rsplit_once(['.', '#', ':']) else { return Vec::new() };
        let owner = owner.trim_end_matches(':');
        let mut types = self.in_named_file(owner);
        types.extend(self.named(owner, self.symbol_ids(), |a, b| a == b));
        let mut seen = FxHashSet::default();
        while !types.is_empty() {
            types = types.iter().flat_map(|&own| self.supertypes(own)).filter(|&base| seen.insert(base)).collect();
            let members = types.iter().flat_map(|&base| self.children(base));
            let found: Vec<SymbolId> = members.filter(|&member| self.name(member) == name).collect();
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn unknown(&self, text: &str) -> Error {
        if text.trim().is_empty() {
            return Error::usage("no symbol was named")
                .help("give a name, `Class.method`, `path:Name` or a file's path");
        }
        let name = text.rsplit([':', '/']).find(|part| part.contains(char::is_alphabetic)).unwrap_or(text);
        let near = find::ranked(self, name);
        let near: Vec<String> = near.iter().take(SUGGESTIONS).map(|it| printable(&self.stable_id(it.symbol))).collect();
        let help = match near.as_slice() {
            [] => "look for it with `obs find` or `obs search`; `obs status` lists the files that were skipped".into(),
            near => format!("did you mean {}?", near.join(", ")),
        };
        Error::new(format!("no symbol or file `{}` in the index", quoted(text))).help(help)
    }

    fn ambiguous(&self, text: &str, found: &[SymbolId]) -> Error {
        let line = |&it: &SymbolId| {
            format!("\n  {}  ({}, line {})", printable(&self.stable_id(it)), self[it].kind.as_str(), self[it].line)
        };
        let mut list: String = found.iter().take(LISTED_DEFINITIONS).map(line).collect();
        if found.len() > LISTED_DEFINITIONS {
            list += &format!("\n  and {} more", found.len() - LISTED_DEFINITIONS);
        }
        Error::new(format!("`{}` has {} definitions:{list}", quoted(text), found.len()))
            .help("name one as it is listed, or as `Class.method` or `path:Name`")
    }
}

/// Keeps only the symbols that pass, if any does.
fn prefer(symbols: &mut Vec<SymbolId>, passes: impl Fn(SymbolId) -> bool) {
    if symbols.iter().any(|&it| passes(it)) {
        symbols.retain(|&it| passes(it));
    }
}

/// What somebody typed, fit to be repeated in a message.
pub(super) fn quoted(text: &str) -> String {
    printable(&shorten(&one_line(text), 80))
}
