//! Applies a unified diff to a draft, through diffy.

use super::draft::{Content, Draft, within};
use crate::base::error::{Error, Result};
use diffy::patch_set::{FileMode, FileOperation, FilePatch, ParseOptions, PatchSet};
use diffy::{Line, Patch};

const REMAKE: &str = "make the diff again from the file as it is now, or use find and replace";

pub fn apply(draft: &mut Draft, diff: &str) -> Result<()> {
    // The draft's text has neither BOM nor `\r\n`, and puts them back.
    let mut diff = diff.replace("\r\n", "\n");
    for mark in [' ', '+', '-'] {
        diff = diff.replace(&format!("@@\n{mark}\u{feff}"), &format!("@@\n{mark}")).replace("\n+\u{feff}", "\n+");
    }
    if !diff.ends_with('\n') {
        diff.push('\n');
    }
    let is_git = diff.lines().any(|line| line.starts_with("diff --git "));
    let options = if is_git { ParseOptions::gitdiff() } else { ParseOptions::unidiff() };
    let unreadable = |cause: &dyn std::fmt::Display| Error::new(format!("cannot read the diff: {cause}")).help(REMAKE);
    let files: Vec<FilePatch<str>> =
        PatchSet::parse(&diff, options).collect::<std::result::Result<_, _>>().map_err(|cause| unreadable(&cause))?;
    if has_stray_lines(&diff, &files) {
        return Err(unreadable(&"it has more lines than its @@ headers count"));
    }
    files.iter().try_for_each(|file| apply_file(draft, file, is_git))
}

/// The parser takes what follows a hunk for prose, which would drop a part of the change.
fn has_stray_lines(diff: &str, files: &[FilePatch<str>]) -> bool {
    let is_frame = |line: &str| line.starts_with("+++ ") || line.starts_with("--- ") || line == "-- ";
    let body = diff.lines().skip_while(|line| !line.starts_with("@@ "));
    let written = body.filter(|line| line.starts_with(['+', '-']) && !is_frame(line)).count();
    let hunks = files.iter().filter_map(|file| file.patch().as_text()).flat_map(|patch| patch.hunks());
    written > hunks.flat_map(|hunk| hunk.lines()).filter(|line| !matches!(line, Line::Context(_))).count()
}

fn apply_file(draft: &mut Draft, file: &FilePatch<str>, is_git: bool) -> Result<()> {
    let root = &draft.project.root;
    let bare = |path: &str, prefix: &str| {
        path.strip_prefix(prefix).filter(|_| is_git || !root.join(prefix).is_dir()).unwrap_or(path).to_owned()
    };
    let (from, to) = match file.operation() {
        FileOperation::Create(path) => (None, bare(path, "b/")),
        FileOperation::Delete(path) => (None, bare(path, "a/")),
        FileOperation::Modify { original, modified } => {
            (None, modified.strip_prefix("b/").filter(|_| original.starts_with("a/")).unwrap_or(modified).to_owned())
        }
        FileOperation::Rename { from, to } | FileOperation::Copy { from, to } => (Some(from), to.to_string()),
    };
    let is_special =
        [file.old_mode(), file.new_mode()].iter().any(|it| matches!(it, Some(FileMode::Symlink | FileMode::Gitlink)));
    let patch = file.patch().as_text().filter(|_| !is_special).ok_or_else(|| {
        Error::new(format!("{to}: a diff of a binary file, a symlink or a submodule is not supported"))
            .help("use git apply")
    })?;
    if let Some(from) = from {
        let content = draft.existing(from)?.clone();
        draft.create(&to, content)?;
        if file.operation().is_rename() {
            draft.delete(from)?;
        }
    } else if file.operation().is_create() {
        draft.create(&to, Content::new(""))?;
    }
    let encoding = draft.encoding;
    let (content, is_delete) = (draft.existing(&to)?, file.operation().is_delete());
    if !patch.hunks().is_empty() || is_delete {
        let rewritten = content.rewrite(&to, encoding, |text| match patched(text, patch)? {
            rest if is_delete && !rest.is_empty() => Err(Error::new("it has more than the diff deletes").help(REMAKE)),
            text => Ok(text),
        });
        rewritten.map_err(|error| within(&to, error))?;
    }
    if let Some(&mode) = file.new_mode().filter(|_| file.old_mode() != file.new_mode()) {
        content.set_executable(mode == FileMode::Executable);
    }
    if is_delete { draft.delete(&to) } else { Ok(()) }
}

/// A hunk may have moved, provided that it fits in one place only.
fn patched(text: &str, patch: &Patch<str>) -> Result<String> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    for (hunk, number) in patch.hunks().iter().zip(1..) {
        let old = hunk.lines().iter().filter_map(|line| match line {
            Line::Context(text) | Line::Delete(text) => Some(*text),
            Line::Insert(_) => None,
        });
        let (old, stated): (Vec<&str>, _) = (old.collect(), hunk.old_range().start().saturating_sub(1));
        if lines.get(stated..).is_some_and(|rest| rest.starts_with(&old)) {
            continue;
        }
        let places = if old.is_empty() { 0 } else { lines.windows(old.len()).filter(|it| **it == old[..]).count() };
        match places {
            1 => {}
            0 => return Err(Error::new(format!("hunk {number} does not match")).help(REMAKE)),
            _ => {
                return Err(
                    Error::new(format!("hunk {number} is not at its line, and fits {places} others")).help(REMAKE)
                );
            }
        }
    }
    diffy::apply(text, patch).map_err(|cause| Error::new(cause.to_string()).help(REMAKE))
}
