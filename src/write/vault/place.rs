//! Where our folder lies within the vault that Obsidian opens, which may be a larger, personal one.

use crate::base::error::{Error, Result};
use std::path::{Path, PathBuf};

/// The folder that Obsidian opens, and the way from there to `vault`: empty, or ending with `/`.
pub(super) fn enclosing(vault: &Path) -> (PathBuf, String) {
    let absolute = std::path::absolute(vault).unwrap_or_else(|_| vault.to_path_buf());
    let real = absolute
        .ancestors()
        .find_map(|known| Some(known.canonicalize().ok()?.join(absolute.strip_prefix(known).ok()?)));
    let real = real.unwrap_or(absolute);
    let mut outer = None;
    let mut prefix = String::new();
    for folder in real.ancestors() {
        // A vault around ours wins: ours may have been opened by itself as well.
        if outer.is_none() && !prefix.is_empty() && folder.join(".obsidian").is_dir() {
            outer = Some((folder.to_path_buf(), prefix.clone()));
        }
        // Obsidian does not look inside a dot-folder, so a vault above one does not hold ours.
        match folder.file_name().and_then(|name| name.to_str()) {
            Some(name) if !name.starts_with('.') => prefix.insert_str(0, &format!("{name}/")),
            _ => break,
        }
    }
    outer.unwrap_or((vault.to_path_buf(), String::new()))
}

/// What to put before each link target, for `wiki::Inputs::link_prefix`.
pub fn link_prefix(vault: &Path) -> String {
    let (_, prefix) = enclosing(vault);
    // No link can hold these. Obsidian still finds a page by the end of its path.
    if prefix.contains(['#', '|', '^', '[', ']', ':']) { String::new() } else { prefix }
}

/// A repository can bring a symlink in place of the vault. A folder named with `--out` is already resolved.
pub(super) fn refuse_symlink(vault: &Path) -> Result<()> {
    if !vault.is_symlink() {
        return Ok(());
    }
    Err(Error::new(format!("{} is a symlink, which obs does not follow", vault.display()))
        .help("remove the link; `obs wiki build --out DIR` puts the vault elsewhere"))
}
