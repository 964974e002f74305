//! Puts one piece of ours into a file, or takes it out. A receipt of what was inserted lets an uninstall restore
//! the very bytes; without one, or once the piece has been edited, it is found by its structure.

use super::ledger::Ledger;
use super::{Places, Scope};
use crate::base::error::{Error, Result};
use crate::base::{files, project};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

const BOM: &str = "\u{feff}";

/// Both methods return the text as it is when there is nothing to do, and fail on text that they do not understand.
pub trait Piece {
    fn add(&self, text: &str) -> Result<String>;
    fn remove(&self, text: &str) -> Result<String>;

    /// Whether it can be cut out of the middle of a file. Where lines carry meaning, that might join two of them, or
    /// give the keys that follow to another table.
    fn is_self_contained(&self) -> bool {
        false
    }

    fn is_program(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Install,
    Uninstall,
}

pub struct Job {
    pub what: &'static str,
    pub path: PathBuf,
    /// The folder that a link must not lead out of, since a repository may have brought it.
    within: Option<PathBuf>,
    piece: Box<dyn Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Added,
    Updated,
    Removed,
    Unchanged,
    Absent,
    Failed,
}

pub struct FileEdit {
    pub outcome: Outcome,
    /// The lines that differ, without the others, which may hold secrets.
    pub diff: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Receipt {
    what: String,
    path: PathBuf,
    inserted: String,
    /// The file and its folders, innermost first, as far as the install made them.
    created: Vec<PathBuf>,
}

impl Job {
    pub(super) fn new(what: &'static str, path: PathBuf, scope: Scope, piece: impl Piece + 'static) -> Self {
        let within = if let Scope::Project(project) = scope { Some(project.root.clone()) } else { None };
        Self { what, path, within, piece: Box::new(piece) }
    }

    pub fn run(&self, places: &Places, action: Action, dry_run: bool) -> Result<FileEdit> {
        let path = self.real_path()?;
        let left_alone =
            |error: Error| Error { message: format!("left {} alone: {}", path.display(), error.message), ..error };
        let bytes = files::read_record(&path)?.unwrap_or_default();
        let whole =
            String::from_utf8(bytes).map_err(|_| left_alone(Error::new("it is not UTF-8").help("save it as UTF-8")))?;
        let (bom, old) = whole.strip_prefix(BOM).map_or(("", whole.as_str()), |text| (BOM, text));
        let ledger = Ledger::<Receipt>::new(places, "installs.json");
        let is_this = |receipt: &Receipt| receipt.what == self.what && receipt.path == path;
        let receipt = ledger.read()?.into_iter().find(is_this);
        let undone = receipt.as_ref().and_then(|receipt| self.undo(old, receipt));
        let base = undone.as_deref().unwrap_or(old);
        let new = match action {
            Action::Install if self.piece.add(old).is_ok_and(|new| new == old) => old.to_owned(),
            Action::Install => self.piece.add(base).map_err(left_alone)?,
            Action::Uninstall => self.piece.remove(base).map_err(left_alone)?,
        };
        let outcome = match action {
            Action::Install if new == old => Outcome::Unchanged,
            Action::Install if self.piece.remove(old).is_ok_and(|rest| rest == old) => Outcome::Added,
            Action::Install => Outcome::Updated,
            Action::Uninstall if new == old => Outcome::Absent,
            Action::Uninstall => Outcome::Removed,
        };
        if new != old && fs::metadata(&path).is_ok_and(|it| it.permissions().readonly()) {
            return Err(left_alone(
                Error::new("it is read-only").help("make it writable, or edit it where it is made"),
            ));
        }
        let change = FileEdit { outcome, diff: diff(old, &new) };
        if dry_run || new == old {
            return Ok(change);
        }
        let mut created = receipt.map(|it| it.created).unwrap_or_default();
        let mut next = None;
        if action == Action::Uninstall && new.is_empty() && !created.is_empty() {
            fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, &cause))?;
        } else {
            let is_new = !path.exists();
            if is_new {
                created = path.ancestors().take_while(|it| !it.exists()).map(Path::to_owned).collect();
            }
            files::write_atomic(&path, format!("{bom}{new}"))?;
            if is_new && self.piece.is_program() {
                make_executable(&path)?;
            }
            let is_whole_piece = action == Action::Install && (outcome == Outcome::Added || undone.is_some());
            next = insertion(base, &new).filter(|_| is_whole_piece).map(|inserted| Receipt {
                what: self.what.into(),
                path: path.clone(),
                inserted: inserted.into(),
                created: created.clone(),
            });
        }
        // A receipt is only a help: without it an uninstall may leave an empty table behind.
        let _ = ledger.update(|receipts| {
            receipts.retain(|receipt| !is_this(receipt));
            receipts.extend(next);
        });
        created.iter().skip(1).all(|folder| fs::remove_dir(folder).is_ok());
        Ok(change)
    }

    /// Settings are often links into a folder of dotfiles, and stay links.
    fn real_path(&self) -> Result<PathBuf> {
        let path = project::resolve(&self.path)?;
        let fault = match &self.within {
            _ if path.is_symlink() => "is a link to nothing",
            Some(root) if !path.starts_with(root) || path.starts_with(root.join(".git")) => {
                "leads out of the project's files"
            }
            _ => return Ok(path),
        };
        Err(Error::new(format!("left {} alone: it {fault}", self.path.display())).help("put a real file in its place"))
    }

    /// The text without exactly what was inserted, if that is still there and the rest is sound.
    fn undo(&self, text: &str, receipt: &Receipt) -> Option<String> {
        let (before, after) = text.split_once(&receipt.inserted)?;
        let rest = format!("{before}{after}");
        let can_cut = after.is_empty() || self.piece.is_self_contained();
        // Others may have come to rely on the frame of a file that we made.
        let loses_frame = !receipt.created.is_empty() && !rest.is_empty();
        (can_cut && !loses_frame && self.piece.remove(&rest).is_ok_and(|same| same == rest)).then_some(rest)
    }
}

/// What `new` has more than `old`, if that is all the difference.
fn insertion<'t>(old: &str, new: &'t str) -> Option<&'t str> {
    let start = new.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count());
    new[start..].strip_suffix(old.get(start..)?)
}

fn diff(old: &str, new: &str) -> String {
    let patch = diffy::DiffOptions::new().set_context_len(0).create_patch(old, new);
    let lines = patch.hunks().iter().flat_map(|hunk| hunk.lines()).filter_map(|line| match line {
        diffy::Line::Insert(text) => Some(format!("+ {}\n", text.trim_end())),
        diffy::Line::Delete(text) => Some(format!("- {}\n", text.trim_end())),
        diffy::Line::Context(_) => None,
    });
    lines.collect()
}

#[cfg(unix)]
fn make_executable(path: &Path) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).map_err(|cause| Error::io("write", path, &cause))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> Result<()> {
    Ok(())
}

pub fn line_break(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// `text`, a blank line, and `lines` with the text's own line breaks.
pub fn appended(text: &str, lines: &str) -> String {
    let gap = match text.chars().next_back() {
        None => "",
        Some('\n') => "\n",
        Some(_) => "\n\n",
    };
    text.to_owned() + &format!("{gap}{lines}").replace('\n', line_break(text))
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// Just past the line break.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

/// The start of the blank line before the line that starts `at`, if there is one.
pub fn with_gap(text: &str, at: usize) -> usize {
    let previous = text[..at].strip_suffix('\n').map_or(at, |before| line_start(before, before.len()));
    if text[previous..at].trim().is_empty() { previous } else { at }
}
