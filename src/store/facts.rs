//! The cache of each source file's facts, by path, content hash and extractor.

use super::{Store, StoreError, StoreResult, blob};
use crate::graph::Name;
use crate::index::discover::{ContentHash, Marks, Reason, Stamp};
use crate::index::facts::{Facts, FileFacts, LazyFacts, Shelf};
use crate::index::formats;
use rusqlite::OptionalExtension;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const EXTRACTOR: &str = "extractor";
const SELECT_FACTS: &str = "SELECT data FROM sources JOIN facts ON source = id WHERE path = ? AND sha256 = ?";

/// How many bytes of encoded facts one job decodes.
const BATCH_BYTES: usize = 128 << 10;

/// What is known of one source file.
#[derive(Clone, Debug)]
pub struct SourceRecord {
    pub path: Name,
    /// What [`formats::is_document`] says of the path. Each build asks it of every file several times.
    pub has_document_path: bool,
    pub stamp: Stamp,
    pub hash: ContentHash,
    pub marks: Marks,
    pub skipped: Option<Reason>,
    /// `None` for a skipped file, and until they are loaded.
    pub facts: Option<Facts>,
}

impl SourceRecord {
    pub fn unread(path: Name, skipped: Option<Reason>) -> Self {
        let has_document_path = formats::is_document(&path);
        Self {
            path,
            has_document_path,
            stamp: Stamp::UNSURE,
            hash: [0; 32],
            marks: Marks::empty(),
            skipped,
            facts: None,
        }
    }

    pub fn lacks_facts(&self) -> bool {
        self.facts.is_none() && self.skipped.is_none()
    }

    /// Whether it is a file of the graph.
    pub fn is_code(&self) -> bool {
        self.skipped.is_none() && !self.has_document_path
    }

    pub fn is_document(&self) -> bool {
        self.skipped.is_none() && self.has_document_path
    }
}

impl Store {
    /// The fingerprint of the extractor that wrote the cache.
    pub fn extractor(&self) -> StoreResult<Option<u64>> {
        self.digest(EXTRACTOR)
    }

    /// Every cached file without its facts, sorted by path.
    pub fn sources(&self) -> StoreResult<Vec<SourceRecord>> {
        let mut records: Vec<_> = self.source_rows()?.into_values().map(|(_, record)| record).collect();
        records.sort_unstable_by_key(|record| record.path);
        Ok(records)
    }

    fn source_rows(&self) -> StoreResult<FxHashMap<Name, (i64, SourceRecord)>> {
        let mut statement = self.connection.prepare("SELECT id, path, stamp, sha256, marks, skipped FROM sources")?;
        let (mut rows, mut records) = (statement.query([])?, FxHashMap::default());
        while let Some(row) = rows.next()? {
            let skipped = row.get::<_, Option<String>>(5)?.map(|json| serde_json::from_str(&json));
            let skipped = skipped.transpose().map_err(|_| StoreError::Damaged)?;
            let record = SourceRecord {
                stamp: Stamp(row.get::<_, i64>(2)?.cast_unsigned()),
                hash: row.get(3)?,
                marks: Marks::from_bits_truncate(row.get(4)?),
                ..SourceRecord::unread(row.get::<_, String>(1)?.into(), skipped)
            };
            records.insert(record.path, (row.get(0)?, record));
        }
        Ok(records)
    }

    /// Fills in the facts that `records` lack, where the cache has them for the same content and extractor.
    /// Those for which `shelf_of` gives a shelf go there as they are.
    pub fn load_facts<'s>(
        &self,
        records: &mut [SourceRecord],
        extractor: u64,
        shelf_of: impl Fn(&SourceRecord) -> Option<&'s Arc<Shelf>> + Sync,
    ) -> StoreResult<()> {
        // One read transaction, so that another process cannot swap the extractor halfway.
        let _snapshot = self.connection.unchecked_transaction()?;
        if self.extractor()? != Some(extractor) {
            return Ok(());
        }
        let mut statement = self.connection.prepare(SELECT_FACTS)?;
        let mut wanted = records.iter_mut().filter(|record| record.lacks_facts()).peekable();
        let mut next_batch = || {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while let Some(record) = wanted.next_if(|_| bytes < BATCH_BYTES) {
                if let Some(row) = statement.query((record.path.as_str(), record.hash))?.next()? {
                    let data: Vec<u8> = row.get(0)?;
                    bytes += data.len();
                    batch.push((record, data));
                }
            }
            StoreResult::Ok(batch)
        };
        let is_damaged = AtomicBool::new(false);
        let fill = |(record, data): (&mut SourceRecord, Vec<u8>)| {
            record.facts = encoded_in(&data, record.hash).and_then(|encoded| {
                let shelved = shelf_of(record).and_then(|shelf| shelf.put(encoded).ok());
                shelved.or_else(|| FileFacts::decode(encoded).map(Facts::from))
            });
            is_damaged.fetch_or(record.facts.is_none(), Ordering::Relaxed);
        };
        rayon::in_place_scope(|scope| {
            while let batch = next_batch()?
                && !batch.is_empty()
            {
                scope.spawn(|_| batch.into_iter().for_each(fill));
            }
            StoreResult::Ok(())
        })?;
        if is_damaged.into_inner() { Err(StoreError::Damaged) } else { Ok(()) }
    }

    /// The facts of each record; `None` if the cache lacks any.
    pub(super) fn lazy_facts(&self, records: &[&SourceRecord]) -> StoreResult<Option<Vec<LazyFacts>>> {
        let mut statement = self.connection.prepare(SELECT_FACTS)?;
        let mut all = Vec::with_capacity(records.len());
        for record in records {
            let found = statement.query_row((record.path.as_str(), record.hash), |row| row.get::<_, Vec<u8>>(0));
            let Some(data) = found.optional()? else { return Ok(None) };
            encoded_in(&data, record.hash).ok_or(StoreError::Damaged)?;
            // What this very program wrote, and is whole, does decode.
            all.push(LazyFacts::new(Box::new(move || Arc::new(FileFacts::decode(&data).unwrap_or_default()))));
        }
        Ok(Some(all))
    }

    /// Makes the cache hold exactly `records`, writing only what differs.
    pub fn save_sources(&self, records: &[SourceRecord], extractor: u64) -> StoreResult<()> {
        let transaction = self.transaction()?;
        if self.extractor()? != Some(extractor) {
            transaction.execute_batch("DELETE FROM sources; DELETE FROM facts;")?;
            self.set_digest(EXTRACTOR, extractor)?;
        }
        let mut stored = self.source_rows()?;
        let mut buffer = Vec::new();
        for record in records {
            let stamp = record.stamp.0.cast_signed();
            match stored.remove(&record.path) {
                Some((id, old)) if old.hash == record.hash && old.skipped == record.skipped => {
                    if old.stamp != record.stamp {
                        transaction
                            .prepare_cached("UPDATE sources SET stamp = ? WHERE id = ?")?
                            .execute((stamp, id))?;
                    }
                    continue;
                }
                Some((id, _)) => self.remove_source(id)?,
                None => {}
            }
            if record.lacks_facts() {
                continue;
            }
            let skipped = record.skipped.as_ref().and_then(|reason| serde_json::to_string(reason).ok());
            let row = (record.path.as_str(), stamp, record.hash, record.marks.bits(), skipped);
            let id = transaction.prepare_cached("INSERT INTO sources VALUES (NULL, ?, ?, ?, ?, ?)")?.insert(row)?;
            if let Some(facts) = &record.facts {
                let encoded = match facts {
                    Facts::Shelved(shelved) => shelved.encoded().ok(),
                    _ => facts.load().encode(buffer),
                };
                buffer = encoded.ok_or(StoreError::Damaged)?;
                buffer.extend(record.hash);
                buffer = blob::with_checksum(buffer);
                transaction.prepare_cached("INSERT INTO facts VALUES (?, ?)")?.execute((id, &buffer))?;
            }
        }
        stored.into_values().try_for_each(|(id, _)| self.remove_source(id))?;
        Ok(transaction.commit()?)
    }

    fn remove_source(&self, id: i64) -> StoreResult<()> {
        self.connection.prepare_cached("DELETE FROM sources WHERE id = ?")?.execute([id])?;
        self.connection.prepare_cached("DELETE FROM facts WHERE source = ?")?.execute([id])?;
        Ok(())
    }
}

/// The facts that stand first in `data`, if they are undamaged and those of a text with this hash.
fn encoded_in(data: &[u8], hash: ContentHash) -> Option<&[u8]> {
    blob::checked(data)?.strip_suffix(&hash)
}
