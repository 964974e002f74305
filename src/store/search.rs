//! `search.db`: the passages of each file and their vectors. No build touches it.
//!
//! It is only a cache. Where it cannot be read or written, questions are answered all the same.

use super::{Store, StoreError, StoreResult, blob};
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::base::seal;
use rayon::prelude::*;
use rusqlite::{Connection, OpenFlags};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const FILE_NAME: &str = "search.db";
const VERSION: i64 = 1;
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, key INTEGER NOT NULL, outline BLOB NOT NULL, postings BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS vectors (passage INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS singles (name TEXT PRIMARY KEY, data BLOB NOT NULL);";

/// One file's part of the index.
#[derive(Default)]
pub struct Indexed<T> {
    /// Stands for the text that it was made from.
    pub key: u64,
    pub outline: T,
    pub postings: Vec<u8>,
}

/// The model that made the vectors.
#[derive(Serialize, Deserialize)]
pub struct StoredModel {
    pub name: String,
    pub probe: Vec<f32>,
}

pub struct SearchStore {
    path: PathBuf,
    connection: Option<Connection>,
}

impl SearchStore {
    pub fn open(project: &Project) -> Result<Self> {
        let mut store = Self { path: project.obs_path(FILE_NAME), connection: None };
        if project.obs_path("").components().as_path().is_symlink() || store.path.is_symlink() {
            return Ok(store);
        }
        if !seal::is_own_database(&store.path) && seal::create_database(&store.path).is_err() {
            return Ok(store);
        }
        let opened = store.connect().or_else(|error| match error {
            StoreError::Damaged | StoreError::Older => {
                seal::create_database(&store.path).map_err(|_| error)?;
                store.connect()
            }
            other => Err(other),
        });
        if let Err(StoreError::Newer(version)) = opened {
            let message =
                format!(".obs-code/{FILE_NAME} is from a newer obs (format {version}; this one reads {VERSION})");
            return Err(Error::new(message).help("upgrade obs, or delete that file; it is only a cache"));
        }
        store.connection = opened.ok();
        Ok(store)
    }

    fn connect(&self) -> StoreResult<Connection> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE;
        let connection = Store::connect(&self.path, flags)?.connection;
        match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
            VERSION => {}
            0 => connection.execute_batch(&format!(
                "PRAGMA page_size = 16384; BEGIN IMMEDIATE; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT;"
            ))?,
            ..VERSION => return Err(StoreError::Older),
            newer => return Err(StoreError::Newer(newer)),
        }
        // What a file once held must not outlive it here.
        connection.pragma_update(None, "secure_delete", true)?;
        Ok(connection)
    }

    fn discard(&self) {
        // If it stays, the next question only finds it damaged again.
        let _ = std::fs::remove_file(&self.path);
    }

    fn attempt<T>(&self, work: impl FnOnce(&Connection) -> StoreResult<T>) -> Option<T> {
        let result = work(self.connection.as_ref()?);
        if matches!(result, Err(StoreError::Damaged)) {
            self.discard();
        }
        result.ok()
    }

    fn write(&self, work: impl FnOnce(&Connection) -> StoreResult<()>) {
        self.attempt(|connection| {
            let transaction =
                rusqlite::Transaction::new_unchecked(connection, rusqlite::TransactionBehavior::Immediate)?;
            work(&transaction)?;
            Ok(transaction.commit()?)
        });
    }

    pub fn load<T: DeserializeOwned + Send>(&self) -> Vec<(String, Indexed<T>)> {
        type Row = (String, i64, Vec<u8>, Vec<u8>);
        let rows: Option<Vec<Row>> = self.attempt(|connection| {
            let mut statement = connection.prepare("SELECT path, key, outline, postings FROM files")?;
            Ok(statement.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
        });
        let decoded = rows.unwrap_or_default().into_par_iter().filter_map(|(path, key, outline, postings)| {
            Some((path, Indexed { key: key.cast_unsigned(), outline: blob::decode(&outline)?, postings }))
        });
        decoded.collect()
    }

    pub fn save<'f, T: Serialize + 'f>(
        &self,
        files: impl ExactSizeIterator<Item = (&'f str, &'f Indexed<T>)>,
        gone: &[String],
    ) {
        if files.len() == 0 && gone.is_empty() {
            return;
        }
        self.write(|connection| {
            for path in gone {
                connection.prepare_cached("DELETE FROM files WHERE path = ?")?.execute([path])?;
            }
            let mut insert = connection.prepare("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)")?;
            for (path, it) in files {
                insert.execute((path, it.key.cast_signed(), blob::encode(&it.outline, Vec::new())?, &it.postings))?;
            }
            Ok(())
        });
    }

    fn single<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let select = "SELECT data FROM singles WHERE name = ?";
        blob::decode(&self.connection.as_ref()?.query_row(select, [name], |row| row.get::<_, Vec<u8>>(0)).ok()?)
    }

    /// What people wrote in the vault, if it was saved under this stamp.
    pub fn notes<T: DeserializeOwned>(&self, stamp: u64) -> Option<T> {
        self.single::<(u64, T)>("notes").filter(|it| it.0 == stamp).map(|it| it.1)
    }

    pub fn save_notes(&self, stamp: u64, notes: &impl Serialize) {
        self.write(|connection| set_single(connection, "notes", &(stamp, notes)));
    }

    pub fn model(&self) -> Option<StoredModel> {
        self.single("model")
    }

    /// Removes the vectors of any earlier model.
    pub fn start_model(&self, model: &StoredModel) {
        self.write(|connection| {
            connection.execute("DELETE FROM vectors", [])?;
            set_single(connection, "model", model)
        });
    }

    /// Shows each vector to `keep`, and removes those that it turns down.
    pub fn retain_vectors(&self, mut keep: impl FnMut(u64, &[f32]) -> bool) {
        let (mut unwanted, mut vector) = (Vec::<i64>::new(), Vec::new());
        self.attempt(|connection| {
            let mut statement = connection.prepare("SELECT passage, data FROM vectors")?;
            let mut rows = statement.query([])?;
            while let Some(row) = rows.next()? {
                let (passage, bytes): (i64, _) = (row.get(0)?, row.get_ref(1)?.as_blob().unwrap_or_default());
                vector.clear();
                vector.extend(bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)));
                unwanted.extend((!keep(passage.cast_unsigned(), &vector)).then_some(passage));
            }
            Ok(())
        });
        if !unwanted.is_empty() {
            self.write(|connection| {
                let mut delete = connection.prepare("DELETE FROM vectors WHERE passage = ?")?;
                Ok(unwanted.iter().try_for_each(|passage| delete.execute([passage]).map(drop))?)
            });
        }
    }

    pub fn save_vectors(&self, vectors: &[(u64, &[f32])]) {
        self.write(|connection| {
            let mut insert = connection.prepare("INSERT OR REPLACE INTO vectors VALUES (?, ?)")?;
            for (passage, vector) in vectors {
                insert
                    .execute((passage.cast_signed(), Vec::from_iter(vector.iter().flat_map(|it| it.to_le_bytes()))))?;
            }
            Ok(())
        });
    }
}

fn set_single(connection: &Connection, name: &str, value: &impl Serialize) -> StoreResult<()> {
    connection.execute("INSERT OR REPLACE INTO singles VALUES (?, ?)", (name, blob::encode(value, Vec::new())?))?;
    Ok(())
}
