//! Tells from its metadata alone that a file has not changed.

use rayon::prelude::*;
use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of a file's size, times and inode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub u64);

impl Stamp {
    /// Proves nothing: the file must be read.
    pub const UNSURE: Self = Self(0);

    /// A file changed within a tick of its file system's clock can change again and keep its
    /// times, so its stamp is [`Stamp::UNSURE`].
    pub fn of(metadata: &Metadata) -> Self {
        let Some(changed) = last_change(metadata) else { return Self::UNSURE };
        let tick = Duration::from_millis(if changed.subsec_nanos() % 10_000_000 == 0 { 2500 } else { 50 });
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        if changed + tick > now { Self::UNSURE } else { Self(identity(metadata) | 1) }
    }

    pub fn proves_same_as(self, earlier: Self) -> bool {
        self == earlier && self != Self::UNSURE
    }
}

/// A hash of the name and metadata of all files under a folder, hidden ones aside.
pub fn folder_stamp(folder: &Path) -> u64 {
    let entries: Vec<fs::DirEntry> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    let stamp = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let content = match entry.file_type() {
            _ if name.as_encoded_bytes().starts_with(b".") => return 0,
            Ok(kind) if kind.is_dir() => folder_stamp(&entry.path()),
            _ => entry.metadata().map_or(0, |metadata| identity(&metadata)),
        };
        xxh3_64(&(content ^ xxh3_64(name.as_encoded_bytes())).to_le_bytes())
    };
    entries.par_iter().map(stamp).reduce(|| 0, u64::wrapping_add)
}

fn identity(metadata: &Metadata) -> u64 {
    let identity = (metadata.len(), metadata.modified().ok(), last_change(metadata));
    #[cfg(unix)]
    let identity = (identity, std::os::unix::fs::MetadataExt::ino(metadata));
    crate::base::digest(identity)
}

/// The inode's time, which unlike the modification time no tool can set back.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> Option<Duration> {
    use std::os::unix::fs::MetadataExt;
    Some(Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn last_change(metadata: &Metadata) -> Option<Duration> {
    metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()
}
