//! Applies a unified diff, which diffy parses, to a draft.

use super::draft::{Content, Draft, within};
use crate::base::error::{Error, Result};
use diffy::patch_set::{FileMode, FileOperation, FilePatch, ParseOptions, PatchSet};
use diffy::{Hunk, Line, Patch};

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

/// diffy's own `apply` looks for a deletion without context one line too early, and may take a line that is like it.
fn patched(text: &str, patch: &Patch<str>) -> Result<String> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let refusal = |number: usize, fault: &str| Error::new(format!("hunk {number} {fault}")).help(REMAKE);
    let (mut changes, mut growth, mut has_moved) = (Vec::new(), 0, false);
    for (hunk, number) in patch.hunks().iter().zip(1..) {
        let (old, new) = sides(hunk);
        // As for git, an insertion without context goes to its line in the new text.
        let stated = match old.is_empty() {
            true => hunk.new_range().start().saturating_add_signed(-growth),
            false => hunk.old_range().start(),
        };
        let start = place(&lines, &old, stated.saturating_sub(1)).map_err(|fault| refusal(number, &fault))?;
        has_moved |= start != stated.saturating_sub(1);
        growth += new.len().cast_signed() - old.len().cast_signed();
        changes.push((start, start + old.len(), number, new));
    }
    changes.sort_unstable();
    let (mut result, mut copied) = (Vec::with_capacity(lines.len()), 0);
    for (start, end, number, new) in changes {
        if has_moved && start == end {
            return Err(refusal(number, "has no context, and the others are not at their lines"));
        }
        result.extend(lines.get(copied..start).ok_or_else(|| refusal(number, "overlaps another"))?);
        result.extend(new);
        copied = end;
    }
    result.extend(&lines[copied..]);
    if result.iter().rev().skip(1).any(|line: &&str| !line.ends_with('\n')) {
        return Err(Error::new("the diff ends the file where it does not end").help(REMAKE));
    }
    Ok(result.concat())
}

/// The lines that a hunk expects, and those that it leaves.
fn sides<'h>(hunk: &Hunk<'h, str>) -> (Vec<&'h str>, Vec<&'h str>) {
    let (mut old, mut new) = (Vec::new(), Vec::new());
    for line in hunk.lines() {
        match *line {
            Line::Delete(text) => old.push(text),
            Line::Insert(text) => new.push(text),
            Line::Context(text) => [&mut old, &mut new].into_iter().for_each(|side| side.push(text)),
        }
    }
    (old, new)
}

/// A hunk may have moved, provided that it fits in one place only.
fn place(lines: &[&str], old: &[&str], stated: usize) -> std::result::Result<usize, String> {
    if lines.get(stated..).is_some_and(|rest| rest.starts_with(old)) {
        return Ok(stated);
    }
    let fits = |&start: &usize| !old.is_empty() && lines[start..].starts_with(old);
    match Vec::from_iter((0..lines.len()).filter(fits))[..] {
        [only] => Ok(only),
        [] => Err("does not match".into()),
        ref places => Err(format!("is not at its line, and fits {} others", places.len())),
    }
}
