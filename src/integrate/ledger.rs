//! A list that obs keeps in the user's own folder, as JSON with a version.

use super::Places;
use crate::base::error::{Error, Result};
use crate::base::files;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::fs;
use std::marker::PhantomData;
use std::path::PathBuf;

const VERSION: u64 = 1;

pub struct Ledger<T> {
    folder: PathBuf,
    path: PathBuf,
    entry: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Ledger<T> {
    pub fn new(places: &Places, name: &str) -> Self {
        Self { folder: places.obs(), path: places.obs().join(name), entry: PhantomData }
    }

    pub fn read(&self) -> Result<Vec<T>> {
        let Some(bytes) = files::read_record(&self.path)? else { return Ok(Vec::new()) };
        let damaged =
            |cause| Error::new(format!("{} is damaged: {cause}", self.path.display())).help("mend or remove it");
        let stored: Value = serde_json::from_slice(&bytes).map_err(damaged)?;
        if stored["version"].as_u64() > Some(VERSION) {
            return Err(Error::new(format!("{} was written by a newer obs", self.path.display())).help("upgrade obs"));
        }
        serde_json::from_value(stored["entries"].clone()).map_err(damaged)
    }

    /// An empty list leaves no file.
    pub fn update(&self, change: impl FnOnce(&mut Vec<T>)) -> Result<()> {
        fs::create_dir_all(&self.folder).map_err(|cause| Error::io("create", &self.folder, &cause))?;
        // Where a folder cannot be locked, the last of two writers wins.
        let _lock = fs::File::open(&self.folder).ok().filter(|folder| folder.lock().is_ok());
        let mut entries = self.read()?;
        change(&mut entries);
        if entries.is_empty() {
            let _ = fs::remove_file(&self.path);
            let _ = fs::remove_dir(&self.folder);
            return Ok(());
        }
        let entries =
            serde_json::to_value(entries).map_err(|cause| Error::new(format!("cannot record it: {cause}")))?;
        files::write_atomic(&self.path, format!("{:#}\n", json!({"version": VERSION, "entries": entries})))
    }
}
