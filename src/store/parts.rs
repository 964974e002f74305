//! Large values, each stored under a name as a run of pieces. SQLite limits a blob's size and copies it whole.

use super::{Store, StoreError, StoreResult, blob};
use crate::graph::numbered;
use postcard::ser_flavors::Flavor;
use serde::Serialize;
use serde::de::DeserializeOwned;

const PIECE_BYTES: usize = 1 << 20;

/// The bytes of a value, which are decoded apart from reading so that several can be at once.
pub(super) struct Part(Vec<u8>);

impl Part {
    pub fn decode<T: DeserializeOwned>(&self) -> StoreResult<T> {
        numbered::afresh(|| postcard::from_bytes(&self.0)).map_err(|_| StoreError::Damaged)
    }
}

impl Store {
    pub(super) fn write_part(&self, name: &str, value: &impl Serialize) -> StoreResult<()> {
        self.connection.execute("DELETE FROM parts WHERE name = ?", [name])?;
        let pieces = Pieces { store: self, name, count: 0, piece: Vec::new(), outcome: Ok(()) };
        Ok(numbered::afresh(|| postcard::serialize_with_flavor(value, pieces)).map_err(|_| StoreError::Damaged)??)
    }

    pub(super) fn read_part(&self, name: &str) -> StoreResult<Part> {
        let mut select =
            self.connection.prepare("SELECT position, data FROM parts WHERE name = ? ORDER BY position")?;
        let mut rows = select.query([name])?;
        let mut bytes = Vec::new();
        let mut expected = 0;
        while let Some(row) = rows.next()? {
            let piece = row.get_ref(1)?.as_blob().ok().and_then(blob::checked);
            let is_next = row.get::<_, i64>(0)? == expected;
            bytes.extend_from_slice(piece.filter(|_| is_next).ok_or(StoreError::Damaged)?);
            expected += 1;
        }
        Ok(Part(bytes))
    }
}

/// Gathers bytes, and makes a row whenever there are enough.
struct Pieces<'s> {
    store: &'s Store,
    name: &'s str,
    count: i64,
    piece: Vec<u8>,
    /// Kept to the end, since the serialiser would lose the cause of a failure.
    outcome: rusqlite::Result<()>,
}

impl Pieces<'_> {
    #[cold]
    fn write_row(&mut self) {
        let piece = blob::with_checksum(std::mem::take(&mut self.piece));
        if self.outcome.is_ok() {
            let row = (self.name, self.count, &piece);
            self.outcome = self.store.connection.execute("INSERT INTO parts VALUES (?, ?, ?)", row).map(drop);
        }
        self.count += 1;
        self.piece = piece;
        self.piece.clear();
    }
}

impl Flavor for Pieces<'_> {
    type Output = rusqlite::Result<()>;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.piece.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Most are numbers of a byte or two, which cost less to push than to copy.
        bytes.iter().for_each(|&byte| self.piece.push(byte));
        if self.piece.len() >= PIECE_BYTES {
            self.write_row();
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<Self::Output> {
        self.write_row();
        Ok(self.outcome)
    }
}
