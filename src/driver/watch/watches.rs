//! Keeps the operating system watching the folders that discovery walks, and no others.

use super::events::{Batch, Message};
use crate::base::error::{Error, Result};
use crate::base::project::OBS_FOLDER;
use crate::driver::{Changes, Session};
use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

/// There one watch covers a whole tree at no cost, while a watch for each folder is slow or holds it open.
const WATCHES_WHOLE_TREES: bool = cfg!(any(target_os = "macos", windows));

pub struct Watches {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
}

impl Watches {
    pub fn new(sender: Sender<Message>) -> Result<Self> {
        let forward = move |event| drop(sender.send(Message::Changed(event)));
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        Ok(Self {
            watcher: RecommendedWatcher::new(forward, config).map_err(|cause| failure(&cause))?,
            watched: BTreeSet::new(),
        })
    }

    /// Brings the watches in line with the session's last walk. Tells whether it added any.
    pub fn follow(&mut self, session: &Session, batch: &Batch) -> Result<bool> {
        let only_saves = |paths: &BTreeSet<String>| {
            let sources = &session.listing().sources;
            paths.iter().all(|path| sources.binary_search_by(|source| source.path.as_str().cmp(path)).is_ok())
        };
        if matches!(&batch.changes, Changes::Paths(paths) if only_saves(paths)) {
            return Ok(false);
        }
        let wanted = wanted(session);
        // A folder made anew under the same name has lost its watch.
        let is_replaced = |path: &PathBuf| path.ancestors().any(|path| batch.replaced.contains(path));
        for path in self.watched.extract_if(.., |path| !wanted.contains(path) || is_replaced(path)) {
            // The watch of a removed folder is already gone.
            let _ = self.watcher.unwatch(&path);
        }
        let mut has_added = false;
        for path in wanted {
            if self.watched.contains(&path) {
                continue;
            }
            let is_tree = WATCHES_WHOLE_TREES && path == session.project().root;
            match self
                .watcher
                .watch(&path, if is_tree { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive })
            {
                Ok(()) => has_added |= self.watched.insert(path),
                Err(cause)
                    if matches!(cause.kind, notify::ErrorKind::MaxFilesWatch) || path == session.project().root =>
                {
                    return Err(failure(&cause));
                }
                // It is gone or unreadable, and its parent tells when that changes.
                Err(_) => {}
            }
        }
        Ok(has_added)
    }
}

fn wanted(session: &Session) -> BTreeSet<PathBuf> {
    let (root, listing) = (&session.project().root, session.listing());
    let mut wanted: BTreeSet<PathBuf> = listing.outside_rules.iter().cloned().collect();
    if WATCHES_WHOLE_TREES {
        wanted.retain(|path| !path.starts_with(root));
    } else {
        wanted.extend(listing.folders.iter().filter(|it| !it.is_empty()).map(|folder| root.join(folder.as_str())));
        wanted.extend(["", "/templates", "/templates/text"].map(|folder| root.join(format!("{OBS_FOLDER}{folder}"))));
    }
    wanted.insert(root.clone());
    wanted
}

fn failure(cause: &notify::Error) -> Error {
    match cause.kind {
        notify::ErrorKind::MaxFilesWatch => Error::new("the system has run out of file watches")
            .help("raise fs.inotify.max_user_watches, or list large folders in .obsignore"),
        _ => Error::new(format!("cannot watch for changes: {cause}")),
    }
}
