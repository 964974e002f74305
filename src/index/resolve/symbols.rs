//! Turns definitions into symbols: one for each thing, however many places declare it.

use super::Project;
use super::joins::definitions_of_declarations;
use super::links::{Holder, Links};
use super::value::{DefRef, ScopeRef};
use crate::graph::{FileId, Symbol, SymbolId};
use crate::index::facts::{Def, DefFlags, DefId, FileFacts, Name, SymbolKind, Visibility};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub struct Symbols {
    pub symbols: Vec<Symbol>,
    /// For each file, its own symbol.
    pub of_files: Vec<SymbolId>,
    /// For each file, the symbol of each definition.
    pub of_defs: Vec<Vec<SymbolId>>,
    /// For a prototype, the definitions beside its own that other platforms use.
    pub variants: FxHashMap<DefRef, Vec<DefRef>>,
}

impl Symbols {
    pub fn new(project: &Project, links: &Links) -> Self {
        let (mut merged, mut variants) = (FxHashMap::default(), FxHashMap::default());
        for (declaration, mut definitions) in definitions_of_declarations(project, links) {
            merged.insert(declaration, definitions.remove(0));
            if !definitions.is_empty() {
                variants.insert(declaration, definitions);
            }
        }
        merged.extend(&links.main_parts);
        let by_file: Vec<Vec<Symbol>> = (0..project.units.len() as u32)
            .into_par_iter()
            .map(|i| file_symbols(project, FileId(i), &merged))
            .collect();
        let symbols = Vec::with_capacity(by_file.iter().map(Vec::len).sum());
        let mut all = Self { symbols, of_files: Vec::new(), of_defs: Vec::new(), variants };
        for (file, symbols) in project.file_ids().zip(by_file) {
            let own = SymbolId(all.symbols.len() as u32);
            let mut of_defs = vec![own; project.facts[file].defs.len()];
            for (symbol, id) in symbols.iter().zip(own.0..) {
                symbol.def.into_iter().for_each(|def| of_defs[def.index()] = SymbolId(id));
            }
            all.symbols.extend(symbols);
            all.of_files.push(own);
            all.of_defs.push(of_defs);
        }
        let mut merged: Vec<(DefRef, DefRef)> =
            merged.into_iter().map(|(from, to)| (from, links.main_part(to))).collect();
        merged.sort_unstable();
        for (part, whole) in merged {
            all.absorb(&project.facts[part.0][part.1], part, whole, project);
        }
        for i in 0..all.symbols.len() {
            all.symbols[i].parent = all.parent(&all.symbols[i], project, links).filter(|parent| parent.index() != i);
        }
        all.break_parent_cycles();
        all
    }

    pub fn of(&self, DefRef(file, def): DefRef) -> SymbolId {
        self.of_defs[file.index()][def.index()]
    }

    /// Makes a prototype or further part stand for the symbol of `whole`, which learns what it knows.
    fn absorb(&mut self, def: &Def, part: DefRef, whole: DefRef, project: &Project) {
        let id = self.of(whole);
        self.of_defs[part.0.index()][part.1.index()] = id;
        let symbol = &mut self.symbols[id.index()];
        if !def.doc.is_empty() && project.facts[whole.0][whole.1].doc.is_empty() {
            symbol.is_documented = true;
            symbol.documented_at.get_or_insert((part.0, part.1));
        }
        if def.flags.contains(DefFlags::DECLARATION) && def.kind.is_callable() {
            symbol.visibility = symbol.visibility.max(def.visibility);
            symbol.flags |= def.flags & (DefFlags::STATIC | DefFlags::OVERRIDE);
        }
    }

    fn parent(&self, symbol: &Symbol, project: &Project, links: &Links) -> Option<SymbolId> {
        let def = &project.facts[symbol.file][symbol.def?];
        let extended = links.holders.get(&ScopeRef(symbol.file, def.scope)).and_then(|holder| match *holder {
            Holder::Type(owner) => Some(owner),
            Holder::Scope(ScopeRef(file, scope)) => project.facts[file][scope].def.map(|def| DefRef(file, def)),
            Holder::Library(..) | Holder::Libraries(_) => None,
        });
        let parent = extended.or(def.parent.map(|parent| DefRef(symbol.file, parent)));
        Some(parent.map_or(self.of_files[symbol.file.index()], |parent| self.of(parent)))
    }

    /// Extensions can make two things each other's parent. Then the file takes over, so that every
    /// walk upwards ends.
    fn break_parent_cycles(&mut self) {
        let mut visited_from = vec![usize::MAX; self.symbols.len()];
        for start in 0..self.symbols.len() {
            let mut at = start;
            while visited_from[at] == usize::MAX {
                visited_from[at] = start;
                let symbol = &mut self.symbols[at];
                match symbol.parent.map(SymbolId::index) {
                    Some(parent) if visited_from[parent] != start => at = parent,
                    _ if symbol.def.is_some() => symbol.parent = Some(self.of_files[symbol.file.index()]),
                    _ => {}
                }
            }
        }
    }
}

/// A file's own symbol, then those of the definitions that are not merged into another, by line.
fn file_symbols(project: &Project, file: FileId, merged: &FxHashMap<DefRef, DefRef>) -> Vec<Symbol> {
    let (unit, facts) = (&project.units[file.index()], &project.facts[file]);
    let own = Symbol {
        name: crate::base::paths::file_name(&unit.path).into(),
        qualified_name: unit.path,
        kind: SymbolKind::File,
        visibility: Visibility::Public,
        flags: DefFlags::empty(),
        is_decorated: false,
        is_documented: !facts.doc.is_empty(),
        file,
        def: None,
        parent: None,
        line: 1,
        end_line: facts.lines.max(1),
        id_suffix: Name::default(),
        documented_at: None,
    };
    let defs = facts.defs.iter().zip((0..).map(DefId::at)).filter(|&(_, id)| !merged.contains_key(&DefRef(file, id)));
    let defined = defs.map(|(def, id)| Symbol {
        name: def.name,
        qualified_name: def.qualified,
        kind: def.kind,
        visibility: def.visibility,
        flags: def.flags,
        is_decorated: def.decorators.len > 0,
        is_documented: !def.doc.is_empty(),
        def: Some(id),
        line: def.line,
        end_line: def.end_line,
        ..own
    });
    let mut symbols = Vec::with_capacity(facts.defs.len() + 1);
    symbols.extend(std::iter::once(own).chain(defined));
    symbols.sort_by_key(|symbol| symbol.line);
    tell_apart(&mut symbols[1..], facts);
    symbols
}

/// Gives symbols with one qualified name distinct ids: by trait or parameter types, else by ordinal.
fn tell_apart(symbols: &mut [Symbol], facts: &FileFacts) {
    let mut counts = FxHashMap::<Name, u32>::default();
    symbols.iter().for_each(|symbol| *counts.entry(symbol.qualified_name).or_default() += 1);
    let mut seen = FxHashMap::<(Name, Name), u32>::default();
    let mut repeated: Vec<_> = symbols.iter_mut().filter(|symbol| counts[&symbol.qualified_name] > 1).collect();
    // A method keeps its plain id beside a field of the same name.
    repeated.sort_by_key(|symbol| symbol.kind.is_value());
    for symbol in repeated {
        let variant = symbol.def.map(|def| facts[def].variant).unwrap_or_default();
        let ordinal = *seen.entry((symbol.qualified_name, variant)).and_modify(|count| *count += 1).or_insert(1);
        let variant = if variant.is_empty() { String::new() } else { format!("({variant})") };
        let suffix = if ordinal == 1 { variant } else { format!("{variant}#{ordinal}") };
        symbol.id_suffix = suffix.as_str().into();
    }
}
