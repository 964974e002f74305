//! Tries a draft in a worktree of its own, leaving the user's checkout, index and stash alone.
//!
//! The commit is made first and gets its branch last. So it holds exactly what was tested, without what the
//! tests wrote, and no failure or crash leaves a branch.

use super::journal::{Journal, Turn};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::change::draft::{Content, Draft, FileChange};
use crate::change::report::{Applied, Outcome};
use crate::change::repository::Repository;
use crate::change::test_run::{Root, Tests};
use std::ops::Range;
use std::path::{Path, PathBuf};

const TEMPORARY_PREFIX: &str = "obs-change-";
const SLUG_WORDS: usize = 5;
const SLUG_WORD_LENGTHS: Range<usize> = 1..30;
const SHORT_HASH: usize = 7;
/// Where ignored dependencies lie, which a fresh worktree lacks.
const INSTALLED: [&str; 4] = ["node_modules", ".venv", "venv", "vendor"];

/// The commit to be tested.
pub struct Commit<'d> {
    pub entries: Vec<Entry<'d>>,
    pub message: String,
}

/// How one edited file goes into the commit.
pub struct Entry<'d> {
    path: String,
    content: Option<&'d Content>,
    mode: String,
    /// The option under which git hashes it: as it is, or with the line ends that its attributes ask for.
    conversion: String,
}

/// Refuses a draft that starts from anything but the last commit's files.
pub fn entries<'d>(repository: &Repository, draft: &'d Draft) -> Result<Vec<Entry<'d>>> {
    draft.files.iter().map(|(path, file)| entry(repository, repository.path(path), file)).collect()
}

fn entry<'d>(repository: &Repository, path: String, file: &'d FileChange) -> Result<Entry<'d>> {
    if let Some(filter) = repository.filter_of(&path)? {
        return Err(Error::new(format!("git passes {path} through the filter `{filter}`, which obs does not run"))
            .help("apply the change in place, and commit it yourself"));
    }
    let listed = repository.git(&["--literal-pathspecs", "ls-tree", &repository.head, "--", &path])?;
    let mut fields = listed.split_whitespace();
    let committed_mode = fields.next();
    let committed_blob = fields.nth(1);

    let is_committed = |conversion: &String| match &file.before {
        Some(before) => hash(repository, &[conversion], before).is_ok_and(|blob| Some(blob.as_str()) == committed_blob),
        None => committed_blob.is_none(),
    };
    let conversions = [format!("--path={path}"), "--no-filters".into()];
    let conversion = conversions.into_iter().find(is_committed).ok_or_else(|| {
        Error::new(format!("{path} has uncommitted changes, and the worktree starts from the last commit"))
            .help("commit or stash them first")
    })?;

    let was_executable = file.before.as_ref().is_some_and(Content::is_executable);
    let is_executable = file.after.as_ref().is_some_and(Content::is_executable);
    let mode = match committed_mode {
        Some(mode) if was_executable == is_executable => mode,
        _ if is_executable => "100755",
        _ => "100644",
    };
    Ok(Entry { path, content: file.after.as_ref(), mode: mode.into(), conversion })
}

fn hash(repository: &Repository, options: &[&str], content: &Content) -> Result<String> {
    repository.command(&["hash-object", "--stdin"]).args(options).input(&content.bytes).text()
}

pub fn run(repository: &Repository, turn: &Turn, commit: &Commit, tests: &Tests, applied: &mut Applied) -> Result<()> {
    let folder = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempdir();
    let folder = folder.map_err(|cause| Error::io("make a folder in", &std::env::temp_dir(), &cause))?;
    turn.begin(&Journal::Worktree(folder.path().into()))?;
    let tried = commit.make(repository, folder.path()).and_then(|id| {
        let checkout = check_out(repository, &id, folder.path())?;
        Ok((id, tests.run(Root::Copy(&checkout.join(&repository.prefix)))?))
    });
    applied.warnings.extend(remove(repository, folder.path()));
    turn.end()?;

    let (id, trial) = tried?;
    let last_suite = trial.runs.len().checked_sub(1).and_then(|last| tests.suites.get(last));
    applied.record(trial, Outcome::Committed);
    if applied.outcome == Outcome::Committed {
        applied.branch = Some(create_branch(repository, &id, &commit.message)?);
        applied.commit = Some(id);
    } else if applied.outcome == Outcome::TestsFailed
        && let Some(missing) = last_suite.and_then(|suite| missing_from_worktree(repository, &suite.folder))
    {
        applied.warnings.push(format!("a worktree has no {missing}; if the tests need that, apply in place"));
    }
    Ok(())
}

impl Commit<'_> {
    /// In an index of its own, with no hook and no signature. It gives the commit's id.
    fn make(&self, repository: &Repository, folder: &Path) -> Result<String> {
        let index = folder.join(".obs-index");
        let indexed = |args: &[&str]| repository.command(args).env("GIT_INDEX_FILE", &index).text();
        indexed(&["read-tree", &repository.head])?;
        for Entry { path, content, mode, conversion } in &self.entries {
            if let Some(content) = content {
                let blob = hash(repository, &["-w", conversion], content)?;
                indexed(&["update-index", "--add", "--cacheinfo", mode, &blob, path])?;
            } else {
                indexed(&["update-index", "--force-remove", "--", path])?;
            }
        }
        let tree = indexed(&["write-tree"])?;
        let message = format!("{}\n", self.message.trim());
        let mut git = repository.command(&["commit-tree", "--no-gpg-sign", "-p", &repository.head, &tree]);
        for role in ["AUTHOR", "COMMITTER"] {
            if repository.git(&["var", &format!("GIT_{role}_IDENT")]).is_err() {
                git = git.env(&format!("GIT_{role}_NAME"), "obs").env(&format!("GIT_{role}_EMAIL"), "obs@localhost");
            }
        }
        git.input(message.as_bytes()).text()
    }
}

/// The worktree has the name of the user's checkout, since some projects depend on it.
fn checkout_in(folder: &Path, repository: &Repository) -> PathBuf {
    folder.join(repository.top.file_name().unwrap_or("checkout".as_ref()))
}

fn check_out(repository: &Repository, commit: &str, folder: &Path) -> Result<PathBuf> {
    let checkout = checkout_in(folder, repository);
    repository.command(&["worktree", "add", "--no-checkout", "--detach"]).args([&checkout]).args([commit]).text()?;
    Repository::at(&checkout)?.git(&["read-tree", "-u", "--reset", "HEAD"])?;
    Ok(checkout)
}

fn create_branch(repository: &Repository, commit: &str, message: &str) -> Result<String> {
    let name = format!("obs/{}-{}", slug(message), commit.get(..SHORT_HASH).unwrap_or(commit));
    if repository.git(&["rev-parse", "--verify", &format!("refs/heads/{name}")]).is_ok_and(|id| id == commit) {
        return Ok(name);
    }
    let create =
        |name: String| repository.git(&["update-ref", &format!("refs/heads/{name}"), commit, ""]).map(|_| name);
    // A branch named `obs` leaves no room for any under it.
    let flat_name = name.replace('/', "-");
    create(name).or_else(|_| create(flat_name))
}

fn slug(message: &str) -> String {
    let words = message.lines().next().unwrap_or_default().split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| SLUG_WORD_LENGTHS.contains(&word.len())).take(SLUG_WORDS).collect();
    if words.is_empty() { "change".into() } else { words.join("-").to_lowercase() }
}

/// What the checkout has for the tests in a folder of the project, and a worktree has not.
fn missing_from_worktree(repository: &Repository, folder: &str) -> Option<String> {
    for folder in [folder].into_iter().chain(paths::ancestors(folder)) {
        for name in INSTALLED {
            let installed = paths::join(folder, name)?;
            let path = repository.path(&installed);
            if repository.top.join(&path).is_dir() && repository.ignores(&path) {
                return Some(installed);
            }
        }
    }
    repository.top.join(".gitmodules").exists().then(|| "submodules".into())
}

/// Removes the temporary folder and git's record of the worktree in it; a warning if some of it stays.
pub fn remove(repository: &Repository, folder: &Path) -> Option<String> {
    if folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(TEMPORARY_PREFIX)) {
        let checkout = checkout_in(folder, repository);
        // The tests may have damaged the worktree, which git then removes only once it is gone.
        let _ = std::fs::remove_dir_all(&checkout);
        let _ = repository.command(&["worktree", "remove", "--force", "--force"]).args([&checkout]).text();
        let _ = std::fs::remove_dir_all(folder);
    }
    folder.exists().then(|| format!("could not remove {}; delete it and run `git worktree prune`", folder.display()))
}
