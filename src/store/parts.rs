//! Large values, each stored under a name as a run of pieces. SQLite limits a blob's size and copies it whole.

use super::{Store, StoreError, StoreResult, blob};
use crate::graph::numbered;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, BufWriter, Write};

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
        let mut pieces = Pieces { store: self, name, count: 0, failure: None };
        let is_written = {
            let buffered = BufWriter::with_capacity(PIECE_BYTES, &mut pieces);
            numbered::afresh(|| postcard::to_io(value, buffered)).is_ok_and(|mut rest| rest.flush().is_ok())
        };
        match pieces.failure {
            Some(cause) => Err(cause.into()),
            None if is_written => Ok(()),
            None => Err(StoreError::Damaged),
        }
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

/// Makes a row of each write.
struct Pieces<'s> {
    store: &'s Store,
    name: &'s str,
    count: i64,
    /// The serialiser would lose the cause.
    failure: Option<rusqlite::Error>,
}

impl Write for Pieces<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let row = (self.name, self.count, blob::with_checksum(bytes.to_vec()));
        self.count += 1;
        match self.store.connection.execute("INSERT INTO parts VALUES (?, ?, ?)", row) {
            Ok(_) => Ok(bytes.len()),
            Err(cause) => {
                self.failure.get_or_insert(cause);
                Err(io::ErrorKind::Other.into())
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
