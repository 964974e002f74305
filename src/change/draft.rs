//! Edits made in memory: each file as it is and as it would be.

use super::edit::{Action, Edit};
use super::repository::Repository;
use super::source_text::SourceText;
use super::{hidden, patch, target};
use crate::base::encoding::Encoding;
use crate::base::error::{Error, Result};
use crate::base::project::Project;
use crate::base::text::first_of;
use crate::base::{files, paths};
use crate::index::discover;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// A file is held in memory several times over.
const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 1000;
const LINES_NAMED: usize = 5;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub bytes: Vec<u8>,
    /// Unix permissions; `None` for those that a new file gets.
    pub mode: Option<u32>,
}

/// `None` stands for no file.
#[derive(Clone, Serialize, Deserialize)]
pub struct FileChange {
    pub before: Option<Content>,
    pub after: Option<Content>,
}

pub struct Draft<'p> {
    pub project: &'p Project,
    pub encoding: Encoding,
    repository: Option<&'p Repository>,
    /// By project path.
    pub files: BTreeMap<String, FileChange>,
}

impl Content {
    pub fn new(text: &str) -> Self {
        Self { bytes: text.into(), mode: None }
    }

    pub fn read(path: &Path) -> Result<Option<Self>> {
        let metadata = fs::metadata(path).ok();
        if metadata.as_ref().is_some_and(|it| it.len() > MAX_FILE_BYTES) {
            return Err(Error::new(format!("{} is larger than 64 MiB", path.display())).help("change it by hand"));
        }
        #[cfg(unix)]
        let mode = metadata.map(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o7777);
        #[cfg(not(unix))]
        let mode = None;
        Ok(files::read_if_present(path)?.map(|bytes| Self { bytes, mode }))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomic(path, &self.bytes)?;
        #[cfg(unix)]
        if let Some(mode) = self.mode {
            let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
            fs::set_permissions(path, permissions).map_err(|cause| Error::io("set the mode of", path, &cause))?;
        }
        Ok(())
    }

    /// `None` for binary data.
    pub fn text(&self, encoding: Encoding) -> Option<String> {
        discover::decode(&self.bytes, encoding)
    }

    pub fn is_executable(&self) -> bool {
        self.mode.is_some_and(|mode| mode & 0o100 != 0)
    }

    pub fn set_executable(&mut self, is_executable: bool) {
        if is_executable != self.is_executable() {
            let mode = self.mode.unwrap_or(0o644);
            self.mode = Some(if is_executable { mode | (mode & 0o444) >> 2 } else { mode & !0o111 });
        }
    }

    pub fn rewrite(&mut self, path: &str, encoding: Encoding, change: impl Fn(&str) -> Result<String>) -> Result<()> {
        let source = SourceText::of(&self.bytes, encoding)
            .ok_or_else(|| Error::new("it is binary, or not valid text in one encoding").help("change it by hand"))?;
        self.bytes = source.bytes_with(&hidden::changed(path, &source.text, change)?)?;
        Ok(())
    }
}

impl<'p> Draft<'p> {
    pub fn new(
        project: &'p Project,
        encoding: Encoding,
        repository: Option<&'p Repository>,
        edits: &[Edit],
    ) -> Result<Self> {
        let mut draft = Self { project, encoding, repository, files: BTreeMap::new() };
        for (edit, number) in edits.iter().zip(1..) {
            draft.make(edit).map_err(|error| within(format_args!("edit {number}"), error))?;
        }
        draft.files.retain(|_, file| file.before != file.after);
        if draft.files.is_empty() {
            return Err(Error::new("the edits change nothing").help("give at least one edit that alters a file"));
        }
        for (path, file) in &draft.files {
            let [before, after] = [&file.before, &file.after]
                .map(|content| content.as_ref().map(|content| encoding.decode(&content.bytes).0));
            hidden::check(path, &before.unwrap_or_default(), &after.unwrap_or_default())
                .map_err(|error| within(path, error))?;
        }
        Ok(draft)
    }

    fn make(&mut self, edit: &Edit) -> Result<()> {
        match edit.action()? {
            Action::Replace { path, find, replace } => {
                let encoding = self.encoding;
                let replaced = self.existing(path)?.rewrite(path, encoding, |text| replace_once(text, find, replace));
                replaced.map_err(|error| within(path, error))
            }
            Action::Create { path, text } => self.create(path, Content::new(text)),
            Action::Delete { path } => self.delete(path),
            Action::Patch(diff) => patch::apply(self, diff),
        }
    }

    pub fn create(&mut self, path: &str, content: Content) -> Result<()> {
        match self.file(path)? {
            Some(_) => {
                Err(Error::new(format!("{path} already exists")).help("use find and replace, or delete it first"))
            }
            place => {
                *place = Some(content);
                Ok(())
            }
        }
    }

    pub fn delete(&mut self, path: &str) -> Result<()> {
        self.file(path)?.take().map(drop).ok_or_else(|| missing(path))
    }

    pub fn existing(&mut self, path: &str) -> Result<&mut Content> {
        self.file(path)?.as_mut().ok_or_else(|| missing(path))
    }

    /// The file as the edits so far have left it.
    fn file(&mut self, written: &str) -> Result<&mut Option<Content>> {
        let path = target::checked(self.project, written)?;
        let mut before = None;
        if !self.files.contains_key(&path) {
            if self.files.len() == MAX_FILES {
                return Err(Error::new(format!("the edits touch more than {MAX_FILES} files")).help("split them up"));
            }
            let lower = path.to_lowercase();
            let overlaps = |other: String| paths::is_within(&other, &lower) || paths::is_within(&lower, &other);
            if let Some(other) = self.files.keys().find(|other| overlaps(other.to_lowercase())) {
                return Err(Error::new(format!("{path} and {other} cannot both be files on every system"))
                    .help("make them two changes"));
            }
            if self.repository.is_some_and(|repository| repository.ignores(&repository.path(&path))) {
                return Err(
                    Error::new(format!("git ignores {path}")).help("change it by hand: no commit would hold it")
                );
            }
            before = Content::read(&self.project.root.join(&path))?;
        }
        Ok(&mut self.files.entry(path).or_insert_with(|| FileChange { after: before.clone(), before }).after)
    }
}

/// The error, saying where it arose.
pub fn within(place: impl std::fmt::Display, error: Error) -> Error {
    Error { message: format!("{place}: {}", error.message), ..error }
}

fn missing(path: &str) -> Error {
    Error::new(format!("there is no file {path}")).help("give the path from the project's root")
}

fn replace_once(text: &str, find: &str, replace: &str) -> Result<String> {
    let (find, replace) = (find.replace("\r\n", "\n"), replace.replace("\r\n", "\n"));
    let step = find.chars().next().map(char::len_utf8).ok_or_else(|| Error::new("the text to find is empty"))?;
    // Matches that overlap count too.
    let next = |&at: &usize| text[at + step..].find(&find).map(|distance| at + step + distance);
    let places: Vec<usize> = std::iter::successors(text.find(&find), next).collect();
    match places[..] {
        [_] => Ok(text.replacen(&find, &replace, 1)),
        [] => {
            let bare = |text: &str| text.replace(char::is_whitespace, "");
            let is_near = bare(text).contains(&bare(&find));
            Err(Error::new("the text to find is not there").help(if is_near {
                "it is there with other white space: copy it exactly"
            } else {
                "read the file again"
            }))
        }
        _ => {
            let (mut line, mut from) = (1, 0);
            let line_at = |&at: &usize| {
                line += text[std::mem::replace(&mut from, at)..at].matches('\n').count();
                line.to_string()
            };
            let lines = first_of(&Vec::from_iter(places.iter().map(line_at)), LINES_NAMED);
            Err(Error::new(format!("the text to find is there {} times, at lines {lines}", places.len()))
                .help("add the lines around it until it is there once"))
        }
    }
}
