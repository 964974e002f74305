//! Starts git so that nothing that a repository's own config names is run or fetched.
//!
//! That holds for the commands that only read git's own data, such as `ls-files`, `ls-tree`, `cat-file` and
//! `rev-parse`. Any that looks at the working tree, `diff` and `status` included, may run a filter.

use std::path::Path;
use std::process::Command;

pub fn command(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.args(["-c", "core.fsmonitor="]).current_dir(folder);
    git.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").env("GIT_OPTIONAL_LOCKS", "0");
    // A git hook that runs obs has these set for its own repository.
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(name);
    }
    git
}
