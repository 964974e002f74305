//! Keeps a rebuild out of the way of a project that is being deleted: one new file makes `rm -r` fail.

use crate::base::error::Result;
use crate::base::project::{OBS_FOLDER, Project, deleted};
use crate::driver::{Changes, Session};
use crate::index::discover::{Listing, folder_stamp};
use crate::store::Lock;
use std::time::{Duration, Instant};

/// `.obs-code` is not being deleted if nothing in it changes for this long.
const REST: Duration = Duration::from_millis(150);
/// Another process may keep writing there.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// The lock file as the watcher last found it. Only a deletion takes that away, and a watcher that
/// never had one writes nothing.
#[derive(Default)]
pub struct Landmark(Option<String>);

impl Landmark {
    /// A deletion that met a rebuild halfway leaves nothing but some of `.obs-code`, which is no project either.
    pub fn refuse_if_deleted(&mut self, project: &Project) -> Result<()> {
        project.refuse_if_deleted()?;
        let found = Lock::file_seal(project);
        if self.0.is_some() && self.0 != found {
            let mut entries = std::fs::read_dir(&project.root).into_iter().flatten().flatten();
            if entries.all(|entry| entry.file_name() == OBS_FOLDER) {
                return Err(deleted(&project.root));
            }
        }
        if found.is_some() {
            self.0 = found;
        }
        Ok(())
    }

    /// Whether files have gone, so that the rest may be about to.
    pub fn is_threatened(&self, session: &Session, changes: &Changes) -> bool {
        let project = session.project();
        let has_lost_lock = || Lock::file_seal(project).is_none();
        self.0.is_some() && (has_lost_lock() || has_lost_source(project, session.listing(), changes))
    }
}

/// Waits while `.obs-code` changes, of which no event tells.
pub fn let_it_finish(project: &Project) {
    let folder = project.obs_folder();
    let deadline = Instant::now() + LONGEST_WAIT;
    let mut last_stamp = folder_stamp(&folder);
    while folder.is_dir() && Instant::now() < deadline {
        std::thread::sleep(REST);
        let stamp = folder_stamp(&folder);
        if stamp == last_stamp {
            return;
        }
        last_stamp = stamp;
    }
}

fn has_lost_source(project: &Project, listing: &Listing, changes: &Changes) -> bool {
    let is_gone = |path: &str| !project.root.join(path).exists();
    let is_source = |path: &str| listing.sources.binary_search_by(|source| source.path.as_str().cmp(path)).is_ok();
    match changes {
        Changes::Paths(paths) => paths.iter().any(|path| is_source(path) && is_gone(path)),
        Changes::Anything => listing.sources.iter().any(|source| is_gone(&source.path)),
    }
}
