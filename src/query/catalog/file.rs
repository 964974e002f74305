//! `catalog.db`: the catalog of the last snapshot that a question was asked of. Builds never write it.
//!
//! It is only a cache, and counts only for the same digest, which covers the version of obs. It is
//! replaced whole and never changed, so readers need no lock.

use super::rows::Tables;
use super::{Catalog, words};
use crate::base::project::Project;
use crate::store::{Lock, blob};
use rusqlite::{Connection, OpenFlags};
use std::fs;

const FILE_NAME: &str = "catalog.db";
const UNFINISHED: &str = "catalog.db-new";

pub struct Stored {
    pub digest: u64,
    pub tables: Tables,
    pub words: Connection,
}

/// `None` if it is missing or damaged.
pub fn load(project: &Project) -> Option<Stored> {
    let path = project.obs_path(FILE_NAME);
    fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?;
    let words =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX).ok()?;
    words.pragma_update(None, "trusted_schema", false).ok()?;
    let read = |row: &rusqlite::Row| Ok((row.get::<_, i64>(0)?, blob::decode(row.get_ref(1)?.as_blob()?)));
    let (digest, tables) = words.query_row("SELECT digest, data FROM catalog", [], read).ok()?;
    Some(Stored { digest: digest.cast_unsigned(), tables: tables?, words })
}

/// Gives the saved index of words. `None` if the project is read-only or another process is writing.
pub fn save(catalog: &Catalog, digest: u64) -> Option<Connection> {
    let project = catalog.project();
    let (_lock, unfinished) = (Lock::try_acquire(project).ok()??, project.obs_path(UNFINISHED));
    let write = || {
        let connection =
            Connection::open_with_flags(&unfinished, OpenFlags::default() | OpenFlags::SQLITE_OPEN_NOFOLLOW).ok()?;
        let setup = "PRAGMA page_size = 65536; PRAGMA journal_mode = OFF; CREATE TABLE catalog (digest, data)";
        connection.execute_batch(setup).ok()?;
        let data = blob::encode(&catalog.tables, Vec::new()).ok()?;
        connection.execute("INSERT INTO catalog VALUES (?, ?)", (digest.cast_signed(), data)).ok()?;
        words::write(catalog, &connection).ok()?;
        connection.close().ok()?;
        fs::rename(&unfinished, project.obs_path(FILE_NAME)).ok()?;
        let saved = Connection::open_with_flags(project.obs_path(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_ONLY);
        saved.ok()
    };
    // What a killed process left, and then what a failure leaves; mostly there is nothing.
    let _ = fs::remove_file(&unfinished);
    let saved = write();
    let _ = fs::remove_file(&unfinished);
    saved
}
