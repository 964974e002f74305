//! Digests that can be compared between builds, though an edit moves the ids of all later symbols.

use super::{Edge, FileId, Graph, SymbolId};
use std::hash::{BuildHasher, Hash, Hasher};
use xxhash_rust::xxh3::xxh3_64;

/// No other type hashes itself as an `i32`, which is how a [`Digest`] knows an id inside any value.
impl Hash for SymbolId {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_i32(self.0.cast_signed());
    }
}

/// For each symbol, a number that stays while its name and the list of files do.
pub struct Identities(Vec<u64>);

impl Identities {
    pub fn of(graph: &Graph) -> Self {
        let hasher = rustc_hash::FxBuildHasher;
        let symbols = graph.symbols.iter();
        Self(symbols.map(|it| hasher.hash_one((it.file, it.def.is_some(), it.qualified_name, it.id_suffix))).collect())
    }

    pub fn digest_of(&self, fill: impl FnOnce(&mut Digest)) -> u64 {
        let mut digest = Digest { identities: &self.0, bytes: Vec::with_capacity(1 << 12) };
        fill(&mut digest);
        digest.finish()
    }
}

/// Takes each symbol by its identity.
pub struct Digest<'i> {
    identities: &'i [u64],
    /// Hashing them at once is much faster than a few at a time.
    bytes: Vec<u8>,
}

impl Digest<'_> {
    #[inline]
    pub fn add(&mut self, value: impl Hash) {
        value.hash(self);
    }

    pub fn add_each(&mut self, values: impl IntoIterator<Item: Hash>) {
        let count = values.into_iter().map(|value| self.add(value)).count();
        self.add(count as u32);
    }

    /// For the entries of a set or a map.
    pub fn add_in_any_order(&mut self, values: impl IntoIterator<Item: Hash>) {
        let start = self.bytes.len();
        let hash = |value| {
            self.add(value);
            let hash = xxh3_64(&self.bytes[start..]);
            self.bytes.truncate(start);
            hash
        };
        let sum = values.into_iter().map(hash).fold(0, u64::wrapping_add);
        self.add(sum);
    }
}

impl Hasher for Digest<'_> {
    fn finish(&self) -> u64 {
        xxh3_64(&self.bytes)
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn write_i32(&mut self, symbol: i32) {
        self.write_u64(self.identities[symbol.cast_unsigned() as usize]);
    }
}

impl Graph {
    /// Does now what the first digest of a file would have to.
    pub fn prepare_digests(&self) {
        self.layout();
        self.part_ties();
        self.uses();
        self.has_tests();
    }

    /// What can be read with no file noted.
    pub fn digest_shared(&self, digest: &mut Digest) {
        digest.add_each(self.files.iter().map(|file| (file.path, file.is_core())));
        digest.add(self.has_tests());
    }

    /// All that can be read of the graph with only this file noted.
    pub fn digest_file(&self, file: FileId, digest: &mut Digest) {
        // Reading an edge notes the file of its source. So a line that moves there changes nothing here.
        let source = |edge: &Edge| (edge.from, edge.kind, edge.confidence);
        digest.add(&self[file]);
        let first = self.loose_calls.partition_point(|call| call.from < self[file].symbol);
        digest.add_each(self.loose_calls[first..].iter().take_while(|call| self[call.from].file == file));
        let first = self.part_ties().partition_point(|tie| tie.by.symbol < self[file].symbol);
        digest.add_each(self.part_ties()[first..].iter().take_while(|tie| self[tie.by.symbol].file == file));
        let (uses, tested) = (self.uses(), self.tested());
        for symbol in self.whole_file(file) {
            digest.add((&self[symbol], self.edges_from(symbol), tested.nearest(symbol)));
            digest.add_each(self.children(symbol));
            digest.add_each(self.edges_to(symbol).map(source));
            digest.add_each(uses.of(symbol).iter().map(|it| (it.user, it.is_silent, source(self.edge(it.edge)))));
            digest.add(uses.outside_tests(symbol).len() as u32);
        }
    }
}
