//! `search.db`: the passages of each file and their vectors. No build writes it.
//!
//! It is only a cache. Where it cannot be read or written, questions are answered all the same.

use super::database::{Database, Keeping, write_transaction};
use super::{StoreError, StoreResult, blob};
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use rayon::prelude::*;
use rusqlite::Connection;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const SEARCH: Database = Database {
    file_name: "search.db",
    version: 2,
    schema: SCHEMA,
    // What a file once held must not outlive it here.
    settings: "PRAGMA secure_delete = ON",
    keeping: Keeping::Cache,
};
const SCHEMA: &str = "
    CREATE TABLE files (path TEXT PRIMARY KEY, key INTEGER NOT NULL, outline BLOB NOT NULL, postings BLOB NOT NULL);
    CREATE TABLE vectors (passage INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE singles (name TEXT PRIMARY KEY, data BLOB NOT NULL);";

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
        let path = project.obs_path(SEARCH.file_name);
        if project.obs_folder().is_symlink() {
            return Ok(Self { path, connection: None });
        }
        let connection = match SEARCH.open(project) {
            Ok(Some(connection)) => Some(connection),
            Ok(None) | Err(StoreError::Damaged | StoreError::Foreign) => SEARCH.create(project).ok(),
            Err(StoreError::Failed(_) | StoreError::Unwritable(_)) => None,
            Err(StoreError::Newer(newer)) => {
                let Database { file_name, version, .. } = SEARCH;
                let message =
                    format!(".obs-code/{file_name} is from a newer obs (format {newer}; this one reads {version})");
                return Err(Error::new(message).help("upgrade obs, or delete that file; it is only a cache"));
            }
        };
        Ok(Self { path, connection })
    }

    /// Removes one that this obs cannot use. An earlier format hid fewer secrets.
    pub(super) fn discard_if_foreign(project: &Project) {
        if matches!(SEARCH.open(project), Err(StoreError::Damaged | StoreError::Foreign)) {
            let _ = std::fs::remove_file(project.obs_path(SEARCH.file_name));
        }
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
            let transaction = write_transaction(connection)?;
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
                insert.execute((path, it.key.cast_signed(), blob::encode(&it.outline)?, &it.postings))?;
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
        self.single::<(u64, T)>("notes").filter(|&(saved, _)| saved == stamp).map(|(_, notes)| notes)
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
                if !keep(passage.cast_unsigned(), &vector) {
                    unwanted.push(passage);
                }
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
    connection.execute("INSERT OR REPLACE INTO singles VALUES (?, ?)", (name, blob::encode(value)?))?;
    Ok(())
}
