//! Each file's resolution, for the next process to start from.

use super::{Store, StoreError, StoreResult, blob};
use crate::index::resolve::{Kept, Memory};

impl Store {
    pub fn resolutions(&self) -> StoreResult<Memory> {
        let mut select = self.connection.prepare("SELECT digest, data FROM resolutions ORDER BY file")?;
        let (mut rows, mut all) = (select.query([])?, Vec::new());
        while let Some(row) = rows.next()? {
            let packed = row.get_ref(1)?.as_blob().ok().and_then(blob::checked).ok_or(StoreError::Damaged)?;
            all.push(Kept { digest: row.get::<_, i64>(0)?.cast_unsigned(), packed: packed.into() });
        }
        Ok(Memory(all))
    }

    /// Writes only what differs.
    pub fn save_resolutions(&self, Memory(all): Memory) -> StoreResult<()> {
        let transaction = self.transaction()?;
        transaction.execute("DELETE FROM resolutions WHERE file >= ?", [all.len() as u32])?;
        for (Kept { digest, packed }, file) in all.into_iter().zip(0_u32..) {
            let (digest, is_stored) = (digest.cast_signed(), "SELECT 1 FROM resolutions WHERE file = ? AND digest = ?");
            if !transaction.prepare_cached(is_stored)?.exists((file, digest))? {
                let row = (file, digest, blob::with_checksum(packed.to_vec()));
                transaction.prepare_cached("INSERT OR REPLACE INTO resolutions VALUES (?, ?, ?)")?.execute(row)?;
            }
        }
        Ok(transaction.commit()?)
    }
}
