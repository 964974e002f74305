//! Keeps the `files`, `symbols` and `edges` tables equal to a graph, file by file.

use super::{Store, StoreResult};
use crate::graph::{Edge, File, FileId, SymbolId};
use crate::index::CodeGraph;
use crate::index::facts::Name;
use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use std::hash::{Hash, Hasher};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const INPUTS: &str = "inputs";

#[derive(Clone, Copy, PartialEq)]
struct FileRow {
    id: i64,
    symbols_hash: i64,
    edges_hash: i64,
}

impl Store {
    /// The digest of the inputs that the stored graph was built from.
    pub fn graph_inputs(&self) -> StoreResult<Option<u64>> {
        self.digest(INPUTS)
    }

    pub fn save_graph(&self, graph: &CodeGraph, inputs: u64) -> StoreResult<()> {
        let transaction = self.transaction()?;
        let mut stored = self.file_rows()?;
        let mut last_id = stored.values().map(|row| row.id).max().unwrap_or(0);
        let mut new_id = || {
            last_id += 1;
            last_id
        };
        let old_rows: Vec<Option<FileRow>> = graph.files.iter().map(|file| stored.remove(&file.path)).collect();
        let file_ids: Vec<i64> = old_rows.iter().map(|old| old.map_or_else(&mut new_id, |old| old.id)).collect();
        for gone in stored.values() {
            transaction.prepare_cached("DELETE FROM files WHERE id = ?")?.execute([gone.id])?;
            self.clear("symbols", gone.id)?;
            self.clear("edges", gone.id)?;
        }
        let rows = Rows { graph, keys: symbol_keys(graph, &file_ids) };
        let mut edges: Vec<Vec<&Edge>> = vec![Vec::new(); graph.files.len()];
        graph.edges.iter().for_each(|edge| edges[edge.file.index()].push(edge));
        for (file, edges) in graph.file_ids().zip(&edges) {
            let (old, calls) = (old_rows[file.index()], call_counts(&graph[file]));
            let (symbols_hash, edges_hash) = (rows.symbols_hash(file), rows.edges_hash(edges, calls));
            let new = FileRow { id: file_ids[file.index()], symbols_hash, edges_hash };
            if old.is_none_or(|old| old.symbols_hash != new.symbols_hash) {
                self.write_symbols(&rows, file, new.id)?;
            }
            if old.is_none_or(|old| old.edges_hash != new.edges_hash) {
                self.write_edges(&rows, edges, new.id)?;
            }
            if old != Some(new) {
                self.write_file(graph, file, new, edges.len(), calls)?;
            }
        }
        self.set_digest(INPUTS, inputs)?;
        Ok(transaction.commit()?)
    }

    fn file_rows(&self) -> StoreResult<FxHashMap<Name, FileRow>> {
        let mut statement = self.connection.prepare("SELECT path, id, symbols_hash, edges_hash FROM files")?;
        let rows = statement.query_map([], |row| {
            let file = FileRow { id: row.get(1)?, symbols_hash: row.get(2)?, edges_hash: row.get(3)? };
            Ok((row.get::<_, String>(0)?.into(), file))
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn clear(&self, table: &str, file_id: i64) -> StoreResult<()> {
        let mut statement = self.connection.prepare_cached(&format!("DELETE FROM {table} WHERE id >= ? AND id < ?"))?;
        statement.execute([file_id << 32, (file_id + 1) << 32])?;
        Ok(())
    }

    fn write_file(
        &self,
        graph: &CodeGraph,
        id: FileId,
        row: FileRow,
        edges: usize,
        calls: [u32; 4],
    ) -> StoreResult<()> {
        let file = &graph[id];
        let insert = "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let [resolved, guessed, external, unknown] = calls;
        self.connection.prepare_cached(insert)?.execute((
            row.id,
            file.path.as_str(),
            file.language,
            file.role.as_str(),
            file.lines,
            file.parse_errors.len() as i64,
            symbols_of(graph, id).count() as i64,
            edges as i64,
            resolved,
            guessed,
            external,
            unknown,
            row.symbols_hash,
            row.edges_hash,
        ))?;
        Ok(())
    }

    fn write_symbols(&self, rows: &Rows, file: FileId, file_id: i64) -> StoreResult<()> {
        self.clear("symbols", file_id)?;
        let graph = rows.graph;
        let mut insert = self.connection.prepare_cached("INSERT INTO symbols VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let mut in_key_order: Vec<SymbolId> = symbols_of(graph, file).collect();
        in_key_order.sort_unstable_by_key(|&id| rows.key(id));
        for id in in_key_order {
            let symbol = &graph[id];
            insert.execute(params![
                rows.key(id),
                symbol.name.as_str(),
                symbol.qualified_name.as_str(),
                symbol.id_suffix.as_str(),
                symbol.kind.as_str(),
                symbol.visibility.as_str(),
                graph.is_test(id),
                symbol.parent.map(|parent| rows.key(parent)),
                symbol.line,
                symbol.end_line,
            ])?;
        }
        Ok(())
    }

    fn write_edges(&self, rows: &Rows, edges: &[&Edge], file_id: i64) -> StoreResult<()> {
        self.clear("edges", file_id)?;
        let mut insert = self.connection.prepare_cached("INSERT INTO edges VALUES (?, ?, ?, ?, ?, ?)")?;
        for (edge, id) in edges.iter().zip(file_id << 32..) {
            let (from, to) = (rows.key(edge.from), rows.key(edge.to));
            insert.execute((id, edge.kind.as_str(), from, to, edge.line, edge.confidence.as_str()))?;
        }
        Ok(())
    }
}

struct Rows<'g> {
    graph: &'g CodeGraph,
    keys: Vec<i64>,
}

impl Rows<'_> {
    fn key(&self, symbol: SymbolId) -> i64 {
        self.keys[symbol.index()]
    }

    fn symbols_hash(&self, file: FileId) -> i64 {
        let (graph, mut hasher) = (self.graph, FxHasher::default());
        let File { language, role, lines, parse_errors, .. } = &graph[file];
        (language, role, lines, parse_errors.len()).hash(&mut hasher);
        for id in symbols_of(graph, file) {
            let symbol = &graph[id];
            let names = [symbol.name, symbol.qualified_name, symbol.id_suffix].map(|name| name.as_str());
            (self.key(id), names, symbol.parent.map(|parent| self.key(parent))).hash(&mut hasher);
            (symbol.kind, symbol.visibility, symbol.flags, symbol.line, symbol.end_line).hash(&mut hasher);
        }
        hasher.finish().cast_signed()
    }

    fn edges_hash(&self, edges: &[&Edge], calls: [u32; 4]) -> i64 {
        let mut hash = xxh3_64(calls.map(u32::to_le_bytes).as_flattened());
        for edge in edges {
            let details = i64::from(edge.line) << 16 | (edge.kind as i64) << 8 | edge.confidence as i64;
            let row = [self.key(edge.from), self.key(edge.to), details].map(i64::to_le_bytes);
            hash = xxh3_64_with_seed(row.as_flattened(), hash);
        }
        hash.cast_signed()
    }
}

fn symbols_of(graph: &CodeGraph, file: FileId) -> impl Iterator<Item = SymbolId> {
    std::iter::once(graph[file].symbol).chain(graph.symbols_in(file))
}

/// The key of every symbol. It does not move with the symbol, so edges from other files stay valid.
fn symbol_keys(graph: &CodeGraph, file_ids: &[i64]) -> Vec<i64> {
    let (mut keys, mut taken) = (Vec::with_capacity(graph.symbols.len()), FxHashSet::default());
    for file in graph.file_ids() {
        let base = file_ids[file.index()] << 32;
        keys.push(base);
        taken.clear();
        taken.insert(0);
        for id in graph.symbols_in(file) {
            let suffix = xxh3_64(graph[id].id_suffix.as_bytes());
            let mut low = xxh3_64_with_seed(graph[id].qualified_name.as_bytes(), suffix) as u32;
            while !taken.insert(low) {
                low = low.wrapping_add(1);
            }
            keys.push(base | i64::from(low));
        }
    }
    keys
}

fn call_counts(file: &File) -> [u32; 4] {
    [file.calls.resolved, file.calls.guessed, file.calls.external, file.calls.unknown]
}
