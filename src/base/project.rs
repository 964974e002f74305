//! Where a project lies, and where obs keeps its files in it.

use crate::base::error::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The folder, in a project's root, that holds all of obs's own files.
pub const OBS_FOLDER: &str = ".obs-code";

/// What the top folder of a checkout holds.
const CHECKOUT_MARKS: [&str; 4] = [".git", ".hg", ".svn", ".jj"];

/// The files that make a folder a package, by name and by extension.
const MANIFESTS: &[&str] = &[
    "Cargo.toml",
    "Gemfile",
    "Package.swift",
    "Pipfile",
    "build.gradle",
    "build.gradle.kts",
    "composer.json",
    "deno.json",
    "go.mod",
    "go.work",
    "package.json",
    "pom.xml",
    "pubspec.yaml",
    "pyproject.toml",
    "settings.gradle",
    "settings.gradle.kts",
    "setup.cfg",
    "setup.py",
];
const MANIFEST_EXTENSIONS: &[&str] = &["csproj", "gemspec", "rockspec", "sln", "slnx", "xcodeproj"];

/// A project may have one of these in every folder, so they count only where there is no manifest.
const BUILD_FILES: &[&str] = &["CMakeLists.txt", "Makefile", "meson.build", "requirements.txt"];

#[derive(Clone, Debug)]
pub struct Project {
    /// Absolute, with symlinks resolved.
    pub root: PathBuf,
    /// Whether `.obs-code` may still be made. Copies share it, so that no thread brings back what a person deleted.
    may_make_folder: Arc<AtomicBool>,
}

impl Project {
    /// The project whose root is exactly `folder`.
    pub fn at(folder: &Path) -> Result<Self> {
        let root = canonical(folder).map_err(|cause| Error::io("open the folder", folder, &cause))?;
        if !root.is_dir() {
            return Err(Error::new(format!("{} is not a folder", folder.display())).help("name the project's folder"));
        }
        Ok(Self { root, may_make_folder: Arc::new(AtomicBool::new(true)) })
    }

    /// The project that `folder` lies in, else `folder` itself.
    pub fn around(folder: &Path) -> Result<Self> {
        Self::find(folder)?.map_or_else(|| Self::at(folder), Ok)
    }

    /// The project that `folder` lies in; `None` if nothing at or above it marks one.
    pub fn find(folder: &Path) -> Result<Option<Self>> {
        let start = Self::at(folder)?;
        let root = root_above(&start.root).map(Path::to_owned);
        Ok(root.map(|root| Self { root, ..start }))
    }

    pub fn obs_folder(&self) -> PathBuf {
        self.root.join(OBS_FOLDER)
    }

    /// Makes `.obs-code` if it is missing, but only the first time, and never the project's own folder.
    pub fn make_obs_folder(&self) -> Result<()> {
        let folder = self.obs_folder();
        if self.may_make_folder.load(Ordering::Relaxed) {
            match fs::create_dir(&folder) {
                Err(cause) if !folder.is_dir() => return Err(Error::io("create", &folder, &cause)),
                _ => self.allow_making_folder(false),
            }
        }
        self.refuse_if_deleted()
    }

    pub fn allow_making_folder(&self, is_allowed: bool) {
        self.may_make_folder.store(is_allowed, Ordering::Relaxed);
    }

    /// Fails if the project is gone, or if `.obs-code` is and may not be made again.
    pub fn refuse_if_deleted(&self) -> Result<()> {
        if !self.root.is_dir() {
            return Err(deleted(&self.root));
        }
        if !self.may_make_folder.load(Ordering::Relaxed) && !self.obs_folder().is_dir() {
            return Err(deleted(&self.obs_folder()));
        }
        Ok(())
    }

    /// A file or folder in `.obs-code`.
    pub fn obs_path(&self, name: &str) -> PathBuf {
        self.obs_folder().join(name)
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

pub fn deleted(folder: &Path) -> Error {
    Error::new(format!("{} was deleted or moved, so obs has stopped writing there", folder.display()))
        .help("start obs again in the project's folder")
}

/// The nearest folder with `.obs-code` or the top of the checkout, whichever comes first, so that a worktree never
/// answers from the one around it. Without either, the nearest folder with a manifest. Never a home folder.
fn root_above(start: &Path) -> Option<&Path> {
    let folders: Vec<&Path> = start.ancestors().take_while(|folder| too_wide(folder).is_none()).collect();
    let holds = |folder: &Path, names: &[&str]| names.iter().any(|name| folder.join(name).exists());
    let is_marked = |folder: &&Path| folder.join(OBS_FOLDER).is_dir() || holds(folder, &CHECKOUT_MARKS);
    let is_package = |folder: &&Path| holds(folder, MANIFESTS) || holds_extension(folder, MANIFEST_EXTENSIONS);
    let is_built = |folder: &&Path| holds(folder, BUILD_FILES);
    let upward = || folders.iter().copied();
    let top_of_nearest_build = || upward().skip_while(|folder| !is_built(folder)).take_while(is_built).last();
    upward().find(is_marked).or_else(|| upward().find(is_package)).or_else(top_of_nearest_build)
}

fn holds_extension(folder: &Path, extensions: &[&str]) -> bool {
    let mut paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.any(|path| path.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted)))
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
