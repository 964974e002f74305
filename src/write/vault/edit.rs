//! Changes the vault for a person or their agent. Only text that people own can be changed.
//! The caller holds the project's write lock.

use super::browse::{self, Note};
use super::disk::{self, Care, Slot, Writer};
use super::document::{self, Document, Reading};
use super::notes::{self, Belongings, Guest};
use super::share::{self, NOTES, Share};
use super::{Subject, bytes, links, manifest, remembered};
use crate::base::error::{Error, Result};
use crate::base::{files, paths};
use serde::Serialize;
use std::path::Path;

/// How often to start over if the page is saved while we change it.
const ATTEMPTS: usize = 5;
/// Obsidian's own place for deleted notes.
const TRASH: &str = ".trash";

#[derive(Clone, Debug, Serialize)]
pub struct Edited {
    /// In the vault.
    pub path: String,
    /// False if it was that way already.
    pub changed: bool,
}

/// Makes a page under `notes/`. `name` may have folders; `notes/` and `.md` are added if missing.
pub fn create(vault: &Path, name: &str, text: &str) -> Result<Edited> {
    share::require_vault(vault)?;
    let existing = disk::list(vault, NOTES, |_| true);
    let name = name.trim();
    let stem = name.strip_prefix("notes/").unwrap_or(name);
    let stem = stem.strip_suffix(".md").unwrap_or(stem);
    if !files::is_plain_relative(stem) || !stem.split('/').all(is_portable) {
        return Err(Error::new(format!("`{name}` cannot be the name of a note")).help(
            "use a relative name of at most 200 bytes, with no leading dot and none of < > : \" \\ | ? * # ^ [ ]",
        ));
    }
    let path = format!("{NOTES}/{stem}.md");
    let taken = |path: &str| {
        Error::new(format!("{path} exists already")).help("add to it with `obs wiki append`, or choose another name")
    };
    if let Some(same) = existing.iter().find(|page| links::fold(page) == links::fold(&path)) {
        return Err(taken(same));
    }
    let text = if text.trim().is_empty() {
        format!("# {}\n", paths::file_name(stem))
    } else {
        format!("{}\n", text.trim_end_matches('\n'))
    };
    let text = Share::of(vault, &manifest::find(vault)?).enrol(text);
    check_size(&path, text.len())?;
    Writer::new(vault).put(&path, None, &text, Care::Durable)?.ok_or_else(|| taken(&path))?;
    Ok(Edited { path, changed: true })
}

/// A page past the limit could not be read again.
fn check_size(path: &str, bytes: usize) -> Result<()> {
    files::check_size(bytes as u64, disk::MAX_PAGE_BYTES).map_err(|cause| Error::io("write", Path::new(path), &cause))
}

/// Whether a file or folder can have this name on every system, and be linked to.
fn is_portable(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let is_numbered_device =
        stem.len() == 4 && matches!(stem.trim_end_matches(|c: char| c.is_ascii_digit()), "com" | "lpt");
    let is_device = is_numbered_device || ["con", "prn", "aux", "nul"].contains(&stem.as_str());
    let has_bad_character =
        name.contains(|c: char| c.is_control() || "<>:\"\\|?*#^[]".contains(c)) || name.contains("%%");
    !is_device && !has_bad_character && !name.starts_with('.') && !name.ends_with(['.', ' ']) && name.len() <= 200
}

/// Adds a paragraph to a person's page, or to the notes of a generated one. The notes of a symbol
/// with no page of its own go into a block on its parent's page, and follow it from there
/// by the sketch that `sketch_of` gives.
pub fn append(
    vault: &Path,
    name: &str,
    text: &str,
    sketch_of: impl FnOnce(&Subject) -> Option<String>,
) -> Result<Edited> {
    if text.trim().is_empty() {
        return Err(Error::usage("there is no text to append").help("give the text to add"));
    }
    let (found, text) = (browse::locate(vault, name)?, notes::without_markers(text));
    let locale = remembered(vault)?.language.unwrap_or_default();
    let inline = found.inline.map(|subject| Subject { sketch: sketch_of(&subject).unwrap_or_default(), ..subject });
    change(vault, &found.path, |old, _| {
        let Some(subject) = inline.clone() else { return Ok(notes::append(old, &text)) };
        let belongings = Belongings { text: text.clone(), properties: String::new() };
        Ok(notes::with_guest(old, &Guest { from: found.path.clone(), subject, belongings }, locale, notes::append))
    })
}

/// Replaces text that a person wrote. Unless `all` is set, it must occur exactly once.
pub fn edit(vault: &Path, name: &str, find: &str, replacement: &str, all: bool) -> Result<Edited> {
    if find.is_empty() {
        return Err(Error::usage("the text to find is empty").help("to add text, use `obs wiki append`"));
    }
    let (path, find) = (browse::locate(vault, name)?.path, find.replace("\r\n", "\n"));
    change(vault, &path, |old, page| match old.matches(&find).count() {
        0 if page.is_some_and(|page| page.to_text().replace("\r\n", "\n").contains(&find)) => {
            Err(Error::new(format!("that text is in the generated part of {path}, which cannot be edited"))
                .help("change the source code or its doc comment, or add a note with `obs wiki append`"))
        }
        0 => Err(Error::new(format!("that text is not in {path}")).help("copy it exactly from `obs wiki read`")),
        count if count > 1 && !all => Err(Error::new(format!("that text occurs {count} times in {path}"))
            .help("include more of what is around it, or replace all")),
        count => {
            check_size(&path, count.saturating_mul(replacement.len()))?;
            Ok(old.replace(&find, &notes::without_markers(replacement)))
        }
    })
}

/// Sets the block called `name` below the notes marker of the page at exactly this path, or with
/// `None` takes it out. All else on the page stays as it is.
pub fn set_block(vault: &Path, page: &str, name: &str, text: Option<&str>) -> Result<Edited> {
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        return Err(Error::usage(format!("`{name}` cannot name a block")).help("use letters, digits, `-`, `_` and `.`"));
    }
    change(vault, page, |old, _| Ok(notes::with_block(old, name, text)))
}

/// Moves a page under `notes/` to the vault's `.trash` folder.
pub fn delete(vault: &Path, name: &str) -> Result<Edited> {
    let note = Note::load(vault, &browse::locate(vault, name)?.path)?;
    let path = note.path.clone();
    if note.is_generated() {
        return Err(Error::new(format!("{path} is generated, and cannot be deleted"))
            .help("leave its source out with .obsignore, or change its notes with `obs wiki edit`"));
    }
    if !paths::is_within(&path, NOTES) {
        return Err(Error::new(format!("{path} is not under {NOTES}/")).help("delete it yourself if you mean to"));
    }
    let (source, trash) = (files::inside(vault, &path)?, files::inside(vault, TRASH)?);
    let numbered = (2..).map(|number| format!("{} {number}.md", paths::stem(&path)));
    let mut places = [paths::file_name(&path).to_owned()].into_iter().chain(numbered).map(|name| trash.join(name));
    let free = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
    let moved = std::fs::create_dir_all(&trash).and_then(|()| std::fs::rename(&source, free));
    moved.map_err(|cause| Error::io("delete", &source, &cause))?;
    Ok(Edited { path, changed: true })
}

/// Rewrites the part of a page that people own, which `rewrite` sees with `\n` line ends.
fn change(vault: &Path, path: &str, rewrite: impl Fn(&str, Option<&Document>) -> Result<String>) -> Result<Edited> {
    super::place::refuse_symlink(vault)?;
    let writer = Writer::new(vault);
    for _ in 0..ATTEMPTS {
        let slot = disk::read(vault, path);
        let Slot::File(bytes, _) = &slot else {
            Note::load(vault, path)?;
            continue;
        };
        let old = &*bytes::to_text(bytes);
        let new = match document::read(path, bytes) {
            Reading::Ours(page) if page.is_edited && !page.had_marker => {
                return Err(Error::new(format!("{path} has lost its notes marker")).help("run `obs wiki build` first"));
            }
            Reading::Ours(page) if page.is_merged => {
                return Err(Error::new(format!("{path} has a merge conflict")).help("run `obs wiki build` first"));
            }
            Reading::Ours(mut page) => {
                let notes = rewrite(&page.notes(), Some(&page))?;
                page.set_notes(notes);
                page.to_text()
            }
            _ if str::from_utf8(bytes).is_err() => {
                return Err(Error::new(format!("{path} is not UTF-8")).help("save it as UTF-8 first"));
            }
            _ if old.matches('\n').count() == old.matches("\r\n").count() && old.contains('\n') => {
                rewrite(&old.replace("\r\n", "\n"), None)?.replace('\n', "\r\n")
            }
            _ => rewrite(old, None)?,
        };
        check_size(path, new.len())?;
        if new == old || writer.put(path, slot.expected(), &new, Care::Durable)?.is_some() {
            return Ok(Edited { path: path.to_owned(), changed: new != old });
        }
    }
    Err(Error::new(format!("{path} keeps changing")).help("try again when nothing else is saving it"))
}
