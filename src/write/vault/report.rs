//! What a write did, or in check-only mode would do.

use super::State;
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

/// Paths are relative to the vault, and sorted.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// How many generated Markdown pages the vault holds.
    pub pages: usize,
    /// For how many files it was worked out what they show. Nothing had changed that the others depend on.
    pub examined: usize,
    /// New or changed files, apart from the manifest.
    pub written: Vec<String>,
    pub removed: Vec<String>,
    /// When only checking, this counts only the part that is committed.
    pub manifest_changed: bool,
    /// What the user must be told, each on a line of its own.
    pub notices: Vec<Notice>,
    /// To be given to the next write.
    #[serde(skip)]
    pub state: State,
}

impl Report {
    /// Whether the vault was already up to date.
    pub fn is_current(&self) -> bool {
        self.written.is_empty() && self.removed.is_empty() && !self.manifest_changed
    }

    /// The files that should exist, but that something else keeps from being written.
    pub fn blocked(&self) -> impl Iterator<Item = &str> {
        self.notices.iter().filter_map(|notice| match notice {
            Notice::LeftAlone { page, .. } => Some(page.as_str()),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    /// Notes followed their symbol.
    Moved {
        from: String,
        to: String,
    },
    /// Notes whose symbol is gone were put under `notes/`.
    Orphaned {
        from: String,
        to: String,
    },
    /// An edit to the generated part was copied before the page was rewritten.
    Rescued {
        from: String,
        to: String,
    },
    MarkerRestored {
        page: String,
    },
    /// Something that is not ours lies where a page should go.
    LeftAlone {
        page: String,
        reason: String,
    },
    /// Two branches changed the same words of a person's, and only a person can choose.
    Conflict {
        page: String,
    },
    DamagedManifest,
    /// Git tracks the manifest, as it did for earlier versions.
    ManifestCommitted {
        path: PathBuf,
    },
}

impl Notice {
    /// Whether every build repeats it until its cause is gone.
    pub fn is_standing(&self) -> bool {
        matches!(self, Self::LeftAlone { .. } | Self::Conflict { .. })
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moved { from, to } => write!(f, "moved your notes from {from} to {to}"),
            Self::Orphaned { from, to } => {
                write!(f, "the subject of your notes on {from} is gone; they are now in {to}")
            }
            Self::Rescued { from, to } => write!(f, "rescued your edit to the generated part of {from} into {to}"),
            Self::MarkerRestored { page } => {
                write!(f, "the notes marker was deleted; rescued your text to below a new one in {page}")
            }
            Self::LeftAlone { page, reason } => write!(f, "left {page} alone: {reason}"),
            Self::Conflict { page } => write!(f, "{page} has a merge conflict in your own text; choose what to keep"),
            Self::ManifestCommitted { path } => {
                write!(f, "the manifest would conflict in every merge; run `git rm --cached {}`", path.display())
            }
            Self::DamagedManifest => f.write_str("manifest.json was damaged, so it is made again from the pages"),
        }
    }
}
