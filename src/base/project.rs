//! Where a project lies, and where obs keeps its files in it.

use crate::base::error::{Error, Result};
use std::path::{Path, PathBuf};

/// The folder, in a project's root, that holds all of obs's own files.
pub const OBS_FOLDER: &str = ".obs-code";

#[derive(Clone, Debug)]
pub struct Project {
    /// Absolute, with symlinks resolved.
    pub root: PathBuf,
}

impl Project {
    /// The project whose root is exactly `folder`.
    pub fn at(folder: &Path) -> Result<Self> {
        let root = canonical(folder).map_err(|cause| Error::io("open the folder", folder, &cause))?;
        if !root.is_dir() {
            return Err(Error::new(format!("{} is not a folder", folder.display())).help("name the project's folder"));
        }
        Ok(Self { root })
    }

    /// The nearest project at or above `folder`, else `folder` itself.
    /// The search stays inside a checkout, so that a worktree never answers from the one around it.
    pub fn around(folder: &Path) -> Result<Self> {
        let start = Self::at(folder)?;
        for root in start.root.ancestors().take_while(|root| too_wide(root).is_none()) {
            if root.join(OBS_FOLDER).is_dir() {
                return Ok(Self { root: root.to_owned() });
            }
            if root.join(".git").exists() {
                break;
            }
        }
        Ok(start)
    }

    /// A file or folder in `.obs-code`.
    pub fn obs_path(&self, name: &str) -> PathBuf {
        self.root.join(OBS_FOLDER).join(name)
    }

    pub fn default_vault(&self) -> PathBuf {
        self.obs_path("wiki")
    }

    pub fn folder_name(&self) -> String {
        self.root.file_name().map_or("project".into(), |name| name.to_string_lossy().into_owned())
    }

    /// The project path of an absolute path; `None` if it lies outside or is not Unicode.
    pub fn relative(&self, path: &Path) -> Option<String> {
        relative(&self.root, path)
    }

    /// Refuses a home folder or a drive's root, where indexing is almost surely a slip.
    pub fn refuse_if_too_wide(&self) -> Result<()> {
        let Some(what) = too_wide(&self.root) else { return Ok(()) };
        Err(Error::new(format!("{} is {what}, not a project", self.root.display()))
            .help("name a project's folder, or run `obs index --force` here to index all of it"))
    }
}

/// The way from `folder` down to `path`, with `/` on every platform.
pub fn relative(folder: &Path, path: &Path) -> Option<String> {
    let parts: Option<Vec<&str>> = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}

fn too_wide(root: &Path) -> Option<&'static str> {
    let is_home = || dirs::home_dir().and_then(|home| canonical(&home).ok()).is_some_and(|home| home == root);
    if root.parent().is_none() { Some("the root of a drive") } else { is_home().then_some("your home folder") }
}

/// The real, absolute path of something that need not exist yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).map_err(|cause| Error::io("find", path, &cause))?;
    let mut real = PathBuf::new();
    for part in absolute.components() {
        match part {
            std::path::Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        if real.has_root() {
            real = canonical(&real).unwrap_or(real);
        }
    }
    Ok(real)
}

/// The real path, without the `\\?\` prefix that other Windows programs reject.
pub fn canonical(path: &Path) -> std::io::Result<PathBuf> {
    dunce::canonicalize(path)
}
