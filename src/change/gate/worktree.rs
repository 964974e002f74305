//! Tries a draft in a worktree of its own, leaving the user's checkout, index and stash alone.
//!
//! The commit is made first and gets its branch last. So it holds exactly what was tested, without what the
//! tests wrote, and no failure or crash leaves a branch.

use super::journal::{Journal, Turn};
use super::repository::{Repository, output};
use super::test_run::TestCommand;
use crate::base::error::{Error, Result};
use crate::base::text::first_of;
use crate::change::Gate;
use crate::change::draft::{Content, Draft};
use crate::change::report::{Applied, Outcome};
use std::path::Path;

const TEMPORARY_PREFIX: &str = "obs-change-";
const SLUG_WORDS: usize = 5;
/// Where ignored dependencies lie, which a fresh worktree lacks.
const INSTALLED: [&str; 4] = ["node_modules", ".venv", "venv", "vendor"];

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
    let mut entries = Vec::new();
    for (path, file) in &draft.files {
        let path = repository.path(path);
        if let Some(filter) = repository.filter_of(&path)? {
            return Err(Error::new(format!("git passes {path} through the filter `{filter}`, which obs does not run"))
                .help("apply the change in place, and commit it yourself"));
        }
        let listed = repository.git(&["--literal-pathspecs", "ls-tree", &repository.head, "--", &path])?;
        let mut fields = listed.split_whitespace();
        let (mode, blob) = (fields.next(), fields.nth(1));
        let converted = format!("--path={path}");
        let is_committed = |option: &String| match &file.before {
            Some(before) => hash(repository, &[option], before).is_ok_and(|hash| Some(hash.as_str()) == blob),
            None => blob.is_none(),
        };
        let conversion = [converted, "--no-filters".into()].into_iter().find(is_committed).ok_or_else(|| {
            Error::new(format!("{path} has uncommitted changes, and the worktree starts from the last commit"))
                .help("commit or stash them first")
        })?;
        let [was_executable, is_executable] =
            [&file.before, &file.after].map(|it| it.as_ref().is_some_and(Content::is_executable));
        let mode =
            mode.filter(|_| was_executable == is_executable).unwrap_or(if is_executable { "100755" } else { "100644" });
        entries.push(Entry { path, content: file.after.as_ref(), mode: mode.into(), conversion });
    }
    Ok(entries)
}

fn hash(repository: &Repository, options: &[&str], content: &Content) -> Result<String> {
    output(repository.command(&["hash-object", "--stdin"]).args(options), &content.bytes)
}

pub fn run(turn: &Turn, draft: &Draft, command: &TestCommand, gate: &Gate, applied: &mut Applied) -> Result<()> {
    let repository = turn.repository;
    let folder = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempdir();
    let folder = folder.map_err(|cause| Error::io("make a folder in", &std::env::temp_dir(), &cause))?;
    let paths = Vec::from_iter(draft.files.keys().cloned());
    let message = gate.message.clone().filter(|it| !it.trim().is_empty());
    let message = message.unwrap_or_else(|| format!("Change {}", first_of(&paths, 3)));
    turn.begin(&Journal::Worktree(folder.path().into()))?;
    let tried = commit(repository, draft, &message, folder.path()).and_then(|commit| {
        let checkout = folder.path().join(checkout_name(repository));
        output(repository.command(&["worktree", "add", "--no-checkout", "--detach"]).arg(&checkout).arg(&commit), b"")?;
        Repository::at(&checkout)?.git(&["read-tree", "-u", "--reset", "HEAD"])?;
        Ok((commit, command.run(&checkout.join(&repository.prefix), true, &gate.stop)?))
    });
    applied.warnings.extend(remove(repository, folder.path()));
    turn.end()?;
    let (commit, (tests, failure)) = tried?;
    (applied.tests, applied.outcome) = (Some(tests), failure.unwrap_or(Outcome::Committed));
    if failure.is_none() {
        let branch = format!("obs/{}-{}", slug(&message), commit.get(..7).unwrap_or(&commit));
        // A branch named `obs` leaves no room for any under it.
        let create =
            |name: String| repository.git(&["update-ref", &format!("refs/heads/{name}"), &commit, ""]).map(|_| name);
        let is_there =
            repository.git(&["rev-parse", "--verify", &format!("refs/heads/{branch}")]).is_ok_and(|it| it == commit);
        let flat = branch.replace('/', "-");
        applied.branch = Some(if is_there { branch } else { create(branch).or_else(|_| create(flat))? });
        applied.commit = Some(commit);
    } else if failure == Some(Outcome::TestsFailed) {
        let is_missing = |name: &&str| draft.project.root.join(name).is_dir() && repository.ignores(name);
        let missing = INSTALLED.into_iter().find(is_missing).or(repository
            .top
            .join(".gitmodules")
            .exists()
            .then_some("submodules"));
        applied
            .warnings
            .extend(missing.map(|it| format!("a worktree has no {it}; if the tests need that, apply in place")));
    }
    Ok(())
}

/// The same as the user's, since some projects depend on it.
fn checkout_name(repository: &Repository) -> &Path {
    repository.top.file_name().map_or(Path::new("checkout"), Path::new)
}

/// Made in an index of its own, with no hook and no signature.
fn commit(repository: &Repository, draft: &Draft, message: &str, folder: &Path) -> Result<String> {
    let index = folder.join(".obs-index");
    let indexed = |args: &[&str]| output(repository.command(args).env("GIT_INDEX_FILE", &index), b"");
    indexed(&["read-tree", &repository.head])?;
    for Entry { path, content, mode, conversion } in entries(repository, draft)? {
        match content.map(|content| hash(repository, &["-w", &conversion], content)).transpose()? {
            Some(blob) => indexed(&["update-index", "--add", "--cacheinfo", &mode, &blob, &path])?,
            None => indexed(&["update-index", "--force-remove", "--", &path])?,
        };
    }
    let tree = indexed(&["write-tree"])?;
    let mut commit = repository.command(&["commit-tree", "--no-gpg-sign", "-p", &repository.head, &tree]);
    for role in ["AUTHOR", "COMMITTER"] {
        if repository.git(&["var", &format!("GIT_{role}_IDENT")]).is_err() {
            commit.env(format!("GIT_{role}_NAME"), "obs").env(format!("GIT_{role}_EMAIL"), "obs@localhost");
        }
    }
    output(&mut commit, format!("{}\n", message.trim()).as_bytes())
}

fn slug(message: &str) -> String {
    let words = message.lines().next().unwrap_or_default().split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| (1..30).contains(&word.len())).take(SLUG_WORDS).collect();
    if words.is_empty() { "change".into() } else { words.join("-").to_lowercase() }
}

/// Removes the temporary folder and git's record of the worktree in it; a warning if some of it stays.
pub fn remove(repository: &Repository, folder: &Path) -> Option<String> {
    if folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(TEMPORARY_PREFIX)) {
        let checkout = folder.join(checkout_name(repository));
        // The tests may have damaged the worktree, which git then removes only once it is gone.
        let _ = std::fs::remove_dir_all(&checkout);
        let _ = output(repository.command(&["worktree", "remove", "--force", "--force"]).arg(&checkout), b"");
        let _ = std::fs::remove_dir_all(folder);
    }
    folder.exists().then(|| format!("could not remove {}; delete it and run `git worktree prune`", folder.display()))
}
