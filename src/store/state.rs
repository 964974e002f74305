//! `state.db`: what cannot be derived from the source. It is migrated, and never replaced.

use super::{Store, StoreError, StoreResult};
use crate::base::error::{Error, Result};
use crate::base::project::{OBS_FOLDER, Project};
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use serde::Serialize;

const FILE_NAME: &str = "state.db";

/// The format's version is how many of these have run. Add one at the end; never change one that was released.
const MIGRATIONS: &[&str] = &[QUESTIONS, super::records::TABLES];

const QUESTIONS: &str = "CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    asked_at TEXT NOT NULL,
    question TEXT NOT NULL,
    confidence TEXT NOT NULL,
    citations INTEGER NOT NULL
)";

#[derive(Debug, Serialize)]
pub struct AskedQuestion {
    /// In UTC, as RFC 3339.
    pub asked_at: String,
    pub question: String,
    pub confidence: String,
    pub citations: u32,
}

pub struct State {
    pub(super) connection: Connection,
}

impl State {
    pub fn exists(project: &Project) -> bool {
        project.obs_path(FILE_NAME).exists()
    }

    /// Creates it, or brings its format up to date. The project has been indexed.
    pub fn open(project: &Project) -> Result<Self> {
        let path = crate::base::files::inside(&project.root, &format!("{OBS_FOLDER}/{FILE_NAME}"))?;
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let state = Self { connection: Store::connect(&path, flags).map_err(failure)?.connection };
        state.migrate().map_err(failure)?;
        Ok(state)
    }

    fn migrate(&self) -> StoreResult<()> {
        let pending = || {
            let version: i64 = self.connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
            let done = usize::try_from(version).map_err(|_| StoreError::Damaged)?;
            MIGRATIONS.get(done..).ok_or(StoreError::Newer(version))
        };
        if pending()?.is_empty() {
            return Ok(());
        }
        // Another process may have migrated it while this one waited.
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        pending()?.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        Ok(transaction.commit()?)
    }

    pub fn log_question(&self, question: &str, confidence: &str, citations: usize) -> Result<()> {
        let insert = "INSERT INTO questions VALUES (NULL, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?, ?, ?)";
        self.connection.execute(insert, (question, confidence, citations as i64)).map(drop).map_err(failure)
    }

    /// The latest first.
    pub fn questions(&self) -> Result<Vec<AskedQuestion>> {
        let select = "SELECT asked_at, question, confidence, citations FROM questions ORDER BY id DESC";
        let mut statement = self.connection.prepare(select).map_err(failure)?;
        let rows = statement.query_map([], |row| {
            Ok(AskedQuestion {
                asked_at: row.get(0)?,
                question: row.get(1)?,
                confidence: row.get(2)?,
                citations: row.get(3)?,
            })
        });
        rows.and_then(Iterator::collect).map_err(failure)
    }
}

pub(super) fn failure(error: impl Into<StoreError>) -> Error {
    let name = format!("{OBS_FOLDER}/{FILE_NAME}");
    match error.into() {
        StoreError::Newer(version) => {
            Error::new(format!("{name} is from a newer obs (format {version}; this one reads {})", MIGRATIONS.len()))
                .help("upgrade obs; the file was left as it is")
        }
        StoreError::Damaged | StoreError::Older => Error::new(format!("{name} is damaged"))
            .help("restore it from a backup, or move it away to start a new one"),
        StoreError::Failed(cause) => Error::new(format!("cannot use {name}: {cause}"))
            .help("check the free disk space and the permissions of .obs-code"),
    }
}
