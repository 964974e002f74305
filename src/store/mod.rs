//! Every database, and the only SQL. It does not know how what it keeps was derived.
//!
//! [`Store`] is `index.db`: the cache of facts and resolutions, and the graph. All of it can be rebuilt.
//! Readers need no lock; whoever writes holds the project's [`Lock`].

mod blob;
mod database;
mod facts;
mod graph;
mod lock;
mod outputs;
mod parts;
mod records;
mod resolutions;
mod search;
mod state;

pub use facts::SourceRecord;
pub use graph::{Origin, Stored};
pub use lock::Lock;
pub use outputs::OutputRecord;
pub use records::Record;
pub use search::{Indexed, SearchStore, StoredModel};
pub use state::{AskedQuestion, State};

use crate::base::error::Error;
use crate::base::project::Project;
use database::{Database, Keeping};
use rusqlite::{Connection, ErrorCode, OptionalExtension};

/// Raise its version with any change to `schema.sql`: an older index is then rebuilt.
const INDEX: Database = Database {
    file_name: "index.db",
    version: 3,
    schema: include_str!("schema.sql"),
    // It is never flushed. After a power cut it is at worst damaged, and then rebuilt: all that it holds carries a
    // checksum, and a vault counts as current only if its files look as they were left.
    settings: "PRAGMA synchronous = OFF",
    keeping: Keeping::BusyCache,
};

/// A cache that an index of format 1 had beside it. It quotes comments, with any secrets in them.
const FORMER_CATALOG: &str = "catalog.db";

pub type StoreResult<T> = Result<T, StoreError>;

#[derive(Debug)]
pub enum StoreError {
    /// It cannot be used, and starting again from nothing cures that.
    Damaged,
    /// It is of an older format, or came with the repository.
    Foreign,
    Newer(i64),
    /// The disk, permissions or another cause that a new index would meet too.
    Failed(rusqlite::Error),
    /// The file itself could not be made.
    Unwritable(Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(cause: rusqlite::Error) -> Self {
        use ErrorCode::{ConstraintViolation, DatabaseCorrupt, NotADatabase, Unknown};
        match cause.sqlite_error_code() {
            // A missing table or column is `Unknown`; a value of the wrong type has no code.
            None | Some(DatabaseCorrupt | NotADatabase | ConstraintViolation | Unknown) => Self::Damaged,
            Some(_) => Self::Failed(cause),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        let name = ".obs-code/index.db";
        match error {
            StoreError::Damaged => {
                Self::new(format!("{name} is damaged")).help("run `obs index --force` to rebuild it")
            }
            StoreError::Foreign => Self::new(format!("{name} is from an older obs or another checkout"))
                .help("run `obs index` to rebuild it"),
            StoreError::Newer(version) => {
                Self::new(format!("{name} is from a newer obs (format {version}; this one reads {})", INDEX.version))
                    .help("upgrade obs, or run `obs index --force` to replace the index")
            }
            StoreError::Unwritable(error) => error,
            StoreError::Failed(cause) => Self::new(format!("cannot use {name}: {cause}"))
                .help("check the free disk space and the permissions of .obs-code, and run the command again"),
        }
    }
}

pub struct Store {
    connection: Connection,
}

impl Store {
    pub fn exists(project: &Project) -> bool {
        INDEX.exists(project)
    }

    /// The index for reading; `None` if there is none yet.
    pub fn open(project: &Project) -> StoreResult<Option<Self>> {
        Ok(INDEX.open(project)?.map(|connection| Self { connection }))
    }

    /// An empty index, in place of whatever was there.
    pub fn create(project: &Project, _lock: &Lock) -> StoreResult<Self> {
        let _ = std::fs::remove_file(project.obs_path(FORMER_CATALOG));
        SearchStore::discard_if_foreign(project);
        INDEX.create(project).map(|connection| Self { connection })
    }

    /// A digest that was recorded under `key`.
    pub fn digest(&self, key: &str) -> StoreResult<Option<u64>> {
        let value = self.connection.query_row("SELECT value FROM digests WHERE key = ?", [key], |row| row.get(0));
        Ok(value.optional()?.map(i64::cast_unsigned))
    }

    pub fn set_digest(&self, key: &str, value: u64) -> StoreResult<()> {
        if self.digest(key)? != Some(value) {
            self.connection.execute("INSERT OR REPLACE INTO digests VALUES (?, ?)", (key, value.cast_signed()))?;
        }
        Ok(())
    }

    /// Does now most of what closing would have to. It waits for no reader, and a failure loses nothing.
    pub fn settle(&self) {
        let _ = self.connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
    }

    fn transaction(&self) -> StoreResult<rusqlite::Transaction<'_>> {
        Ok(database::write_transaction(&self.connection)?)
    }
}
