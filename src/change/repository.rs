//! git, with every hook and filter turned off, whoever configured it.

use crate::base::error::{Error, Result};
use crate::base::git::Git;
use crate::base::project::{self, OBS_FOLDER};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const FIXED_SETTINGS: [&str; 6] = [
    if cfg!(windows) { "core.hooksPath=NUL" } else { "core.hooksPath=/dev/null" },
    "submodule.recurse=false",
    "core.splitIndex=false",
    "gc.auto=0",
    "maintenance.auto=false",
    "core.safecrlf=false",
];
const FILTER_OFF: [&str; 4] = ["clean=", "smudge=", "process=", "required=false"];

pub struct Repository {
    /// The checkout's top folder.
    pub top: PathBuf,
    /// The way from there to the project's root: empty, or ending in `/`.
    pub prefix: String,
    pub git_folder: PathBuf,
    /// The commit that was checked out when this was made.
    pub head: String,
    programs: Programs,
}

/// The programs that git's config names.
#[derive(Default)]
struct Programs {
    hooks: BTreeSet<String>,
    filters: BTreeSet<String>,
}

impl Programs {
    fn configured_in(folder: &Path) -> Result<Self> {
        let mut programs = Self::default();
        for key in Git::at(folder).args(["config", "--list", "--name-only", "-z"]).text()?.split('\0') {
            let Some((section @ ("filter" | "hook"), rest)) = key.split_once('.') else { continue };
            let Some((name, _)) = rest.rsplit_once('.') else { continue };
            if name.contains(['=', char::REPLACEMENT_CHARACTER]) {
                let error = Error::new(format!("cannot turn off git's {section} `{name}`"));
                return Err(error.help("rename it in git's config"));
            }
            let names = if section == "hook" { &mut programs.hooks } else { &mut programs.filters };
            names.insert(name.into());
        }
        Ok(programs)
    }

    fn settings_that_turn_them_off(&self) -> Vec<String> {
        let mut settings = Vec::from(FIXED_SETTINGS.map(String::from));
        for hook in &self.hooks {
            settings.push(format!("hook.{hook}.enabled=false"));
        }
        for filter in &self.filters {
            settings.extend(FILTER_OFF.map(|setting| format!("filter.{filter}.{setting}")));
        }
        settings
    }
}

impl Repository {
    /// Each checkout needs its own, since a config can depend on the folder and the branch.
    pub fn at(folder: &Path) -> Result<Self> {
        let ask = |question: &str| Git::at(folder).args(["rev-parse", question]).text();
        let top = ask("--show-toplevel").map_err(|cause| {
            Error::new(format!("{} is not in a git repository that obs can use ({})", folder.display(), cause.message))
                .help("install git, run `git init` and commit the project")
        })?;
        let top = Path::new(&top);
        let head = Git::at(folder).args(["rev-parse", "--verify", "HEAD^{commit}"]).text().map_err(|cause| {
            Error::new(format!("the repository has no commit yet ({})", cause.message)).help("commit the project first")
        })?;
        Ok(Self {
            top: project::canonical(top).map_err(|cause| Error::io("open", top, &cause))?,
            prefix: ask("--show-prefix")?,
            git_folder: ask("--absolute-git-dir")?.into(),
            head,
            programs: Programs::configured_in(folder)?,
        })
    }

    pub fn command<'i>(&self, args: &[&str]) -> Git<'i> {
        let settings = self.programs.settings_that_turn_them_off();
        Git::at(&self.top).args(settings.iter().flat_map(|setting| ["-c", setting])).args(args)
    }

    pub fn git(&self, args: &[&str]) -> Result<String> {
        self.command(args).text()
    }

    /// A project path as the repository names it.
    pub fn path(&self, project_path: &str) -> String {
        format!("{}{project_path}", self.prefix)
    }

    /// `path` starts at the top.
    pub fn ignores(&self, path: &str) -> bool {
        self.git(&["check-ignore", "-q", "--", &format!("./{path}")]).is_ok()
    }

    /// The filter, such as `lfs`, that git would pass a file through.
    pub fn filter_of(&self, path: &str) -> Result<Option<&String>> {
        if self.programs.filters.is_empty() {
            return Ok(None);
        }
        let answer = self.git(&["check-attr", "-z", "filter", "--", path])?;
        Ok(answer.split('\0').nth(2).and_then(|name| self.programs.filters.get(name)))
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
