//! `index.db`: the cache of facts, and the graph as tables. It does not know how either was derived.
//!
//! Everything in it can be rebuilt. Readers need no lock; whoever writes holds the project's [`Lock`].

pub mod blob;
mod check;
mod facts;
mod graph;
mod lock;
mod outputs;
mod records;
mod search;
mod state;
mod summary;

pub use facts::SourceRecord;
pub use lock::Lock;
pub use outputs::OutputRecord;
pub use records::Record;
pub use search::{Indexed, SearchStore, StoredModel};
pub use state::{AskedQuestion, State};
pub use summary::{LanguageSummary, Totals};

use crate::base::error::Error;
use crate::base::project::Project;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension};
use std::path::{Path, PathBuf};
use std::time::Duration;

const FILE_NAME: &str = "index.db";

/// Raise it with any change to `schema.sql`: an older index is then rebuilt.
const VERSION: i64 = 1;

pub type StoreResult<T> = Result<T, StoreError>;

#[derive(Debug)]
pub enum StoreError {
    /// It cannot be used, and starting again from nothing cures that.
    Damaged,
    Older,
    Newer(i64),
    /// The disk, permissions or another cause that a new index would meet too.
    Failed(rusqlite::Error),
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
            StoreError::Older => {
                Self::new(format!("{name} is from an older obs")).help("run `obs index` to rebuild it")
            }
            StoreError::Newer(version) => {
                Self::new(format!("{name} is from a newer obs (format {version}; this one reads {VERSION})"))
                    .help("upgrade obs, or run `obs index --force` to replace the index")
            }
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
        project.obs_path(FILE_NAME).exists()
    }

    /// The index for reading; `None` if there is none yet.
    pub fn open(project: &Project) -> StoreResult<Option<Self>> {
        let path = project.obs_path(FILE_NAME);
        match std::fs::symlink_metadata(&path) {
            Err(_) => return Ok(None),
            Ok(metadata) if !metadata.is_file() => return Err(StoreError::Damaged),
            Ok(_) => {}
        }
        // Opened for writing where possible, since only such a connection removes the WAL when it closes.
        let store = Self::connect_to_index(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        // One statement, so that a first build in another process cannot commit between the two.
        let state = "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version";
        match store.connection.query_row(state, [], |row| Ok((row.get(0)?, row.get(1)?)))? {
            (VERSION, _) => Ok(Some(store)),
            (0, 0i64) => Ok(None),
            (..VERSION, _) => Err(StoreError::Older),
            (newer, _) => Err(StoreError::Newer(newer)),
        }
    }

    /// An empty index, in place of whatever was there.
    pub fn create(project: &Project, _lock: &Lock) -> StoreResult<Self> {
        let path = project.obs_path(FILE_NAME);
        for suffix in ["-wal", "-shm", "-journal", ""] {
            let mut name = path.clone().into_os_string();
            name.push(suffix);
            // If one cannot be removed, creating the tables reports the cause.
            let _ = std::fs::remove_file(PathBuf::from(name));
        }
        let store = Self::connect_to_index(&path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        store.connection.pragma_update(None, "page_size", 16384)?;
        // A network share may have no shared memory; the default journal then serves.
        if store.connection.pragma_update(None, "journal_mode", "WAL").is_err() {
            store.connection.pragma_update(None, "journal_mode", "DELETE")?;
        }
        let schema = include_str!("schema.sql");
        store
            .connection
            .execute_batch(&format!("BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT;"))?;
        Ok(store)
    }

    /// It is never flushed. After a power cut it is at worst damaged, and then rebuilt: each file's facts carry a
    /// checksum and the hash of their source, and a vault counts as current only if its files look as they were left.
    fn connect_to_index(path: &Path, flags: OpenFlags) -> StoreResult<Self> {
        let store = Self::connect(path, flags)?;
        store.connection.pragma_update(None, "synchronous", "OFF")?;
        Ok(store)
    }

    fn connect(path: &Path, flags: OpenFlags) -> StoreResult<Self> {
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.busy_timeout(Duration::from_secs(60))?;
        connection.execute_batch(
            "PRAGMA trusted_schema = OFF; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;
             PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 8000000;",
        )?;
        Ok(Self { connection })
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

    fn transaction(&self) -> StoreResult<rusqlite::Transaction<'_>> {
        Ok(rusqlite::Transaction::new_unchecked(&self.connection, rusqlite::TransactionBehavior::Immediate)?)
    }
}
