//! Which paths an edit may name.

use crate::base::error::{Error, Result};
use crate::base::project::{OBS_FOLDER, Project};
use crate::base::secrets;
use crate::base::text::printable;
use crate::base::{files, paths};
use crate::index::lang;
use std::path::Path;

/// The project path of a file that may be edited. It need not exist.
pub fn checked(project: &Project, written: &str) -> Result<String> {
    let refused = |why: &str, help: &str| Err(Error::new(format!("`{}` {why}", printable(written))).help(help));
    let path = project.relative(Path::new(written)).unwrap_or_else(|| written.trim_start_matches("./").into());
    if !files::is_plain_relative(&path) || path.contains(char::is_control) || (cfg!(windows) && path.contains(':')) {
        return refused("is not a path inside the project", "give it from the project's root, with `/` and no `..`");
    }
    for part in path.split('/').map(folded) {
        match part.as_str() {
            ".git" | "git~1" => return refused("lies in .git", "obs never edits git's own files"),
            // An edit to the config could choose the test command.
            OBS_FOLDER | "obs-co~1" => {
                return refused("lies in .obs-code", "edit the config by hand, and pages with `obs wiki`");
            }
            _ => {}
        }
    }
    let absolute = files::inside(&project.root, &path)?;
    for folder in paths::ancestors(&path).filter(|folder| !folder.is_empty()).map(|it| project.root.join(it)) {
        if folder.join(".git").exists() {
            return refused("lies in a submodule or another repository", "run obs in that repository");
        }
        if folder.exists() && !folder.is_dir() {
            return refused("lies under a file", "check the path");
        }
    }
    if absolute.exists() && !absolute.is_file() {
        return refused("is not a file", "name each file by itself");
    }
    if secrets::secret_file(&path).is_some() && !lang::is_source(&path) {
        return refused("may hold secrets, which obs does not open", "edit it by hand");
    }
    Ok(path)
}

/// A name as the most lenient file system reads it: in any letter case, without the characters that macOS
/// ignores, and without the stream and the last dots and spaces that Windows drops.
fn folded(name: &str) -> String {
    let is_ignored =
        |c: char| matches!(c, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}');
    name.split(':').next().unwrap_or(name).replace(is_ignored, "").trim_end_matches(['.', ' ']).to_lowercase()
}
