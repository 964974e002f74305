//! git, with every hook and filter turned off, whoever configured it.

use crate::base::error::{Error, Result};
use crate::base::project::{self, OBS_FOLDER, Project};
use std::collections::BTreeSet;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const FIXED_SETTINGS: [&str; 6] = [
    if cfg!(windows) { "core.hooksPath=NUL" } else { "core.hooksPath=/dev/null" },
    "submodule.recurse=false",
    "core.splitIndex=false",
    "gc.auto=0",
    "maintenance.auto=false",
    "core.safecrlf=false",
];

pub struct Repository {
    /// The checkout's top folder.
    pub top: PathBuf,
    /// The way from there to the project's root: empty, or ending in `/`.
    pub prefix: String,
    pub git_folder: PathBuf,
    /// The commit that was checked out when this was made.
    pub head: String,
    settings: Vec<String>,
    /// The filters that git has a program for.
    filters: BTreeSet<String>,
}

impl Repository {
    pub fn around(project: &Project) -> Result<Self> {
        Self::at(&project.root)
    }

    /// Each checkout needs its own, since a config can depend on the folder and the branch.
    pub fn at(folder: &Path) -> Result<Self> {
        let ask = |args: &[&str]| output(crate::base::git::command(folder).args(args), b"");
        let top = ask(&["rev-parse", "--show-toplevel"]).map_err(|cause| {
            Error::new(format!("{} is not in a git repository that obs can use ({})", folder.display(), cause.message))
                .help("install git, run `git init` and commit the project")
        })?;
        let head = ask(&["rev-parse", "--verify", "HEAD^{commit}"])
            .map_err(|_| Error::new("the repository has no commit yet").help("commit the project first"))?;
        let (mut settings, mut filters) = (Vec::from(FIXED_SETTINGS.map(String::from)), BTreeSet::new());
        for key in ask(&["config", "--list", "--name-only", "-z"])?.split('\0') {
            let Some((section @ ("filter" | "hook"), rest)) = key.split_once('.') else { continue };
            let Some((name, _)) = rest.rsplit_once('.') else { continue };
            if name.contains(['=', char::REPLACEMENT_CHARACTER]) {
                return Err(
                    Error::new(format!("cannot turn off git's {section} `{name}`")).help("rename it in git's config")
                );
            }
            if section == "hook" {
                settings.push(format!("hook.{name}.enabled=false"));
            } else if filters.insert(name.to_owned()) {
                settings.extend(
                    ["clean=", "smudge=", "process=", "required=false"].map(|it| format!("filter.{name}.{it}")),
                );
            }
        }
        let top = project::canonical(Path::new(&top)).map_err(|cause| Error::io("open", Path::new(&top), &cause))?;
        let (prefix, git_folder) = (ask(&["rev-parse", "--show-prefix"])?, ask(&["rev-parse", "--absolute-git-dir"])?);
        Ok(Self { top, prefix, git_folder: git_folder.into(), head, settings, filters })
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut git = crate::base::git::command(&self.top);
        git.args(self.settings.iter().flat_map(|setting| ["-c", setting])).args(args);
        git
    }

    pub fn git(&self, args: &[&str]) -> Result<String> {
        output(&mut self.command(args), b"")
    }

    /// A project path as the repository names it.
    pub fn path(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    pub fn ignores(&self, project_path: &str) -> bool {
        self.git(&["check-ignore", "-q", "--", &format!("./{}", self.path(project_path))]).is_ok()
    }

    /// The filter, such as `lfs`, that git would pass a file through.
    pub fn filter_of(&self, path: &str) -> Result<Option<&String>> {
        if self.filters.is_empty() {
            return Ok(None);
        }
        let answer = self.git(&["check-attr", "-z", "filter", "--", path])?;
        Ok(answer.split('\0').nth(2).and_then(|name| self.filters.get(name)))
    }

    /// The files that are changed, staged or new, from the top. What obs writes in `.obs-code` does not count.
    pub fn uncommitted(&self) -> Result<Vec<String>> {
        // Looking inside a submodule would run git there, with that repository's filters.
        let status =
            self.git(&["status", "--porcelain", "-z", "-uall", "--no-renames", "--ignore-submodules=dirty"])?;
        let paths = status.split('\0').filter_map(|entry| entry.get(3..));
        let paths: BTreeSet<&str> = paths.filter(|path| path.split('/').all(|part| part != OBS_FOLDER)).collect();
        Ok(paths.into_iter().map(String::from).collect())
    }

    pub fn head_has_moved_from(&self, commit: &str) -> bool {
        self.git(&["rev-parse", "HEAD"]).is_ok_and(|head| head != commit)
    }
}

/// What git prints, without its last line break.
pub fn output(git: &mut Command, input: &[u8]) -> Result<String> {
    let mut run = || {
        if input.is_empty() {
            return git.stdin(Stdio::null()).output();
        }
        let mut file = tempfile::tempfile()?;
        file.write_all(input).and_then(|()| file.rewind())?;
        git.stdin(file).output()
    };
    let output = run().map_err(|cause| Error::new(format!("cannot run git: {cause}")))?;
    if !output.status.success() {
        return Err(Error::new(format!(
            "git: {}",
            crate::base::text::one_line(&String::from_utf8_lossy(&output.stderr))
        )));
    }
    Ok(String::from_utf8_lossy(output.stdout.strip_suffix(b"\n").unwrap_or(&output.stdout)).into_owned())
}
