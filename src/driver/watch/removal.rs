//! Keeps a rebuild out of the way of a project that is being deleted: one new file makes `rm -r` fail.

use crate::base::project::Project;
use crate::driver::{Changes, Session};
use crate::index::discover::{Listing, folder_stamp};
use crate::store::Lock;
use std::time::{Duration, Instant};

/// `.obs-code` is not being deleted if nothing in it changes for this long.
const REST: Duration = Duration::from_millis(150);
/// Another process may keep writing there.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// If files have gone, waits to see whether obs's own go with them. No event tells of those.
pub fn let_it_finish(session: &Session, changes: &Changes) {
    let project = session.project();
    if Lock::was_taken(project) && !has_lost_source(project, session.listing(), changes) {
        return;
    }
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
