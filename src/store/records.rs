//! The tables of `state.db` behind reviews and the dashboard. Values are JSON, whose shapes `board` owns.

use super::database::write_transaction;
use super::state::{State, failure};
use crate::base::error::{Error, Result};
use rusqlite::Params;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Something kept in these tables, under a name that never changes.
pub trait Record: Serialize + DeserializeOwned {
    const KIND: &'static str;
}

impl State {
    /// All of the work is saved, or none of it.
    pub fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = write_transaction(&self.connection).map_err(failure)?;
        let value = work()?;
        transaction.commit().map(|()| value).map_err(failure)
    }

    /// Differs after any other connection has saved something.
    pub fn edition(&self) -> Result<i64> {
        self.connection.pragma_query_value(None, "data_version", |row| row.get(0)).map_err(failure)
    }

    /// By path.
    pub fn module_records<R: Record>(&self) -> Result<Vec<(String, R)>> {
        self.select("SELECT path, value FROM module_records WHERE kind = ? ORDER BY path", [R::KIND])
    }

    pub fn module_record<R: Record>(&self, path: &str) -> Result<Option<R>> {
        let select = "SELECT path, value FROM module_records WHERE kind = ? AND path = ?";
        Ok(self.select(select, [R::KIND, path])?.pop().map(|(_, record)| record))
    }

    pub fn set_module_record<R: Record>(&self, path: &str, record: Option<&R>) -> Result<()> {
        match record {
            Some(record) => self.run("REPLACE INTO module_records VALUES (?, ?, ?)", (R::KIND, path, json(record)?)),
            None => self.run("DELETE FROM module_records WHERE kind = ? AND path = ?", [R::KIND, path]),
        }
    }

    /// Records of every kind, in place of any that are there.
    pub fn move_module_records(&self, from: &str, to: &str) -> Result<()> {
        self.run("UPDATE OR REPLACE module_records SET path = ?2 WHERE path = ?1", [from, to])
    }

    /// With their owners, the latest first.
    pub fn process_records<R: Record>(&self) -> Result<Vec<(String, R)>> {
        self.select("SELECT owner, value FROM process_records WHERE kind = ? ORDER BY rowid DESC", [R::KIND])
    }

    pub fn set_process_record<R: Record>(&self, owner: &str, record: Option<&R>) -> Result<()> {
        match record {
            Some(record) => self.run("REPLACE INTO process_records VALUES (?, ?, ?)", (R::KIND, owner, json(record)?)),
            None => self.run("DELETE FROM process_records WHERE kind = ? AND owner = ?", [R::KIND, owner]),
        }
    }

    /// With their paths, the latest first.
    pub fn events<R: Record>(&self) -> Result<Vec<(String, R)>> {
        self.select("SELECT path, value FROM module_events WHERE kind = ? ORDER BY id DESC", [R::KIND])
    }

    pub fn add_event<R: Record>(&self, path: &str, event: &R) -> Result<()> {
        self.run("INSERT INTO module_events VALUES (NULL, ?, ?, ?)", (R::KIND, path, json(event)?))
    }

    pub fn keep_latest_events<R: Record>(&self, count: u32) -> Result<()> {
        let delete = "DELETE FROM module_events WHERE kind = ?1
            AND id <= (SELECT id FROM module_events WHERE kind = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)";
        self.run(delete, (R::KIND, count))
    }

    fn run(&self, sql: &str, parameters: impl Params) -> Result<()> {
        self.connection.execute(sql, parameters).map(drop).map_err(failure)
    }

    fn select<R: Record>(&self, sql: &str, parameters: impl Params) -> Result<Vec<(String, R)>> {
        let mut statement = self.connection.prepare(sql).map_err(failure)?;
        let rows = statement.query_map(parameters, |row| Ok((row.get(0)?, row.get(1)?)));
        let rows: Vec<(String, String)> = rows.and_then(Iterator::collect).map_err(failure)?;
        let parse = |(key, value): (String, String)| serde_json::from_str(&value).map(|record| (key, record));
        rows.into_iter().map(|row| parse(row).map_err(|_| failure(super::StoreError::Damaged))).collect()
    }
}

fn json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Error::new(format!("cannot save a record: {cause}")))
}
