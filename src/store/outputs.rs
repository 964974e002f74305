//! What each vault was last built from, so that a build with nothing to do can tell at once.

use super::{Store, StoreResult};
use rusqlite::OptionalExtension;
use std::path::Path;

#[derive(Clone, Copy, Debug, Default)]
pub struct OutputRecord {
    /// A digest of all that its content depends on.
    pub inputs: u64,
    /// A digest of its files' metadata after they were written.
    pub disk: u64,
    pub pages: u32,
}

impl Store {
    pub fn output(&self, path: &Path) -> StoreResult<Option<OutputRecord>> {
        let query = "SELECT inputs, disk, pages FROM outputs WHERE path = ?";
        let record = self.connection.query_row(query, [path.to_string_lossy()], |row| {
            let digest = |column| row.get(column).map(i64::cast_unsigned);
            Ok(OutputRecord { inputs: digest(0)?, disk: digest(1)?, pages: row.get(2)? })
        });
        Ok(record.optional()?)
    }

    pub fn save_output(&self, path: &Path, record: OutputRecord) -> StoreResult<()> {
        let row = (path.to_string_lossy(), record.inputs.cast_signed(), record.disk.cast_signed(), record.pages);
        self.connection.execute("INSERT OR REPLACE INTO outputs VALUES (?, ?, ?, ?)", row)?;
        Ok(())
    }

    pub fn forget_output(&self, path: &Path) -> StoreResult<()> {
        self.connection.execute("DELETE FROM outputs WHERE path = ?", [path.to_string_lossy()])?;
        Ok(())
    }

    /// What the writer of an output asked to keep for next time.
    pub fn output_cache<T: serde::de::DeserializeOwned>(&self, path: &Path) -> StoreResult<Option<T>> {
        let query = "SELECT data FROM output_caches WHERE path = ?";
        let data: Option<Vec<u8>> =
            self.connection.query_row(query, [path.to_string_lossy()], |row| row.get(0)).optional()?;
        Ok(data.and_then(|data| super::blob::decode(&data)))
    }

    pub fn save_output_cache(&self, path: &Path, cache: &impl serde::Serialize) -> StoreResult<()> {
        let data = super::blob::encode(cache)?;
        self.connection
            .execute("INSERT OR REPLACE INTO output_caches VALUES (?, ?)", (path.to_string_lossy(), data))?;
        Ok(())
    }
}
