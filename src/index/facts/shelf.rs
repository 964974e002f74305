//! Where the facts of a very large project wait while nothing reads them.

use super::{Facts, FileFacts};
use crate::graph::{Name, numbered};
use serde::Deserialize;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The facts that were loaded last stay in memory while they are at most this share of all: neighbours read the
/// same files.
const RECENT_SHARE: u64 = 16;

/// A temporary file with no name, which goes with the process. It is made when first needed.
#[derive(Debug, Default)]
pub struct Shelf {
    file: Mutex<Option<File>>,
    recent: Mutex<Recent>,
}

#[derive(Debug, Default)]
struct Recent {
    /// Oldest first, each with its encoded size.
    facts: VecDeque<(Arc<FileFacts>, u64)>,
    bytes: u64,
    most_bytes: u64,
}

/// One file's facts on a shelf.
#[derive(Debug)]
pub struct Shelved {
    pub(super) head: Head,
    shelf: Arc<Shelf>,
    start: u64,
    bytes: u64,
    loaded: Mutex<Loaded>,
}

/// The first fields of [`FileFacts`], which stay in memory. They spare many a search the loading of the rest.
#[derive(Debug, Deserialize)]
pub(super) struct Head {
    pub language: Name,
    pub doc: Box<str>,
    pub literals: Box<str>,
}

#[derive(Debug, Default)]
struct Loaded {
    /// All who read them at one time share one copy.
    facts: Weak<FileFacts>,
    names: Box<[Name]>,
}

impl Shelf {
    /// `encoded` is what [`FileFacts::encode`] gave.
    pub fn put(self: &Arc<Self>, encoded: &[u8]) -> io::Result<Facts> {
        let head = postcard::from_bytes(encoded).map_err(io::Error::other)?;
        let mut file = locked(&self.file);
        let file = match &mut *file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        let (start, bytes) = (file.seek(SeekFrom::End(0))?, encoded.len() as u64);
        file.write_all(encoded)?;
        locked(&self.recent).most_bytes += bytes / RECENT_SHARE;
        Ok(Facts::Shelved(Arc::new(Shelved { head, shelf: self.clone(), start, bytes, loaded: Mutex::default() })))
    }

    fn keep_for_a_while(&self, facts: Arc<FileFacts>, bytes: u64) {
        let mut recent = locked(&self.recent);
        recent.facts.push_back((facts, bytes));
        recent.bytes += bytes;
        let mut old = Vec::new();
        while recent.bytes > recent.most_bytes
            && let Some((facts, bytes)) = recent.facts.pop_front()
        {
            recent.bytes -= bytes;
            old.push(facts);
        }
        // Nobody has to wait while those are freed.
        drop(recent);
    }
}

impl Shelved {
    pub fn encoded(&self) -> io::Result<Vec<u8>> {
        let mut encoded = vec![0; self.bytes as usize];
        let mut file = locked(&self.shelf.file);
        let file = file.as_mut().ok_or(io::ErrorKind::NotFound)?;
        file.seek(SeekFrom::Start(self.start))?;
        file.read_exact(&mut encoded)?;
        Ok(encoded)
    }

    pub fn load(&self) -> Arc<FileFacts> {
        let mut loaded = locked(&self.loaded);
        loaded.facts.upgrade().unwrap_or_else(|| {
            // Only a failing disk loses what no other process can reach. Going on without it would write a false wiki.
            let decode =
                |encoded: Vec<u8>| numbered::remembering(&mut loaded.names, || postcard::from_bytes(&encoded).ok());
            let facts = self.encoded().ok().and_then(decode);
            let facts = Arc::new(facts.expect("a temporary file could not be read back; check the disk of TMPDIR"));
            loaded.facts = Arc::downgrade(&facts);
            self.shelf.keep_for_a_while(facts.clone(), self.bytes);
            facts
        })
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
