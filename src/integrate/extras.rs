//! What an install adds on request: a block of instructions, a skill and a git hook.

use super::edit::{Piece, appended, line_break, line_end, with_gap};
use super::entry::program;
use super::{Action, Client, Job, Places, Scope};
use crate::base::embedded;
use crate::base::error::{Error, Result};
use crate::base::git::Git;
use crate::base::project::{self, OBS_FOLDER, Project};

const BEGIN: &str = "<!-- obs:begin -->";
const END: &str = "<!-- obs:end -->";
/// Between the markers only these lines are ours. One that is reworded must stay known, to be taken out.
const INSTRUCTIONS: &str = embedded!("templates/integrate/instructions.md");
const SKILL: &str = embedded!("templates/integrate/skill.md");

/// Claude Code reads `CLAUDE.md`, and the others `AGENTS.md`. With no client named, the files that exist.
pub fn instructions(project: &Project, clients: &[&Client], action: Action) -> Vec<Job> {
    let text = |name: &str| crate::index::discover::read_text(&project.root.join(name)).ok();
    let is_unnamed = clients.is_empty() || action == Action::Uninstall;
    let mut for_claude = clients.iter().any(|it| it.name == "claude") || is_unnamed && text("CLAUDE.md").is_some();
    let mut for_others =
        clients.iter().any(|it| it.name != "claude") || is_unnamed && (!for_claude || text("AGENTS.md").is_some());
    let imports_agents = text("CLAUDE.md").is_some_and(|text| text.lines().any(|line| line.trim() == "@AGENTS.md"));
    if imports_agents && action == Action::Install {
        (for_claude, for_others) = (false, true);
    }
    let names = [("CLAUDE.md", for_claude), ("AGENTS.md", for_others)].into_iter().filter(|(_, is_wanted)| *is_wanted);
    names.map(|(name, _)| Job::new("instructions", project.root.join(name), Scope::Project(project), Block)).collect()
}

struct Block;

impl Block {
    /// From the start of the first marker's line to the end of the second's. Markers in a code block are quotations.
    fn find(text: &str) -> Option<std::ops::Range<usize>> {
        let (mut at, mut start, mut is_quoted) = (0, None, false);
        for line in text.split_inclusive('\n') {
            match line.trim_end() {
                BEGIN if !is_quoted => start = Some(at),
                END if !is_quoted && start.is_some() => return start.map(|start| start..at + line.len()),
                line if ["```", "~~~"].iter().any(|it| line.trim_start().starts_with(it)) => is_quoted = !is_quoted,
                _ => {}
            }
            at += line.len();
        }
        None
    }

    /// What somebody else wrote in a block.
    fn foreign(block: &str) -> String {
        let is_ours = |line: &str| [BEGIN, END].into_iter().chain(INSTRUCTIONS.lines()).any(|it| it == line.trim_end());
        block.split_inclusive('\n').filter(|line| !is_ours(line)).collect()
    }
}

impl Piece for Block {
    fn add(&self, text: &str) -> Result<String> {
        let block = |foreign: &str| format!("{BEGIN}\n{INSTRUCTIONS}{foreign}{END}\n").replace("\r\n", "\n");
        let Some(range) = Self::find(text) else {
            let new = appended(text, &block(""));
            let unclosed = || Error::new("it ends inside a code block").help("close that block, then run this again");
            return Self::find(&new).map(|_| new).ok_or_else(unclosed);
        };
        let old = &text[range.clone()];
        if INSTRUCTIONS.lines().all(|line| old.lines().any(|it| it.trim_end() == line)) {
            return Ok(text.into());
        }
        let new = block(&Self::foreign(old)).replace('\n', line_break(text));
        Ok(format!("{}{new}{}", &text[..range.start], &text[range.end..]))
    }

    fn remove(&self, text: &str) -> Result<String> {
        let Some(range) = Self::find(text) else { return Ok(text.into()) };
        let (foreign, after) = (Self::foreign(&text[range.clone()]), &text[range.end..]);
        let is_last = foreign.is_empty() && after.lines().next().is_none_or(|line| line.trim().is_empty());
        let start = if is_last { with_gap(text, range.start) } else { range.start };
        Ok(format!("{}{foreign}{after}", &text[..start]))
    }
}

pub fn skill(places: &Places, scope: Scope) -> Result<Job> {
    let (folder, hint) = match scope {
        Scope::User => {
            (places.claude(), format!("\nIf `obs` is not found, or starts OBS Studio, run `{}`.\n", program(scope)?))
        }
        Scope::Project(project) => (project.root.join(".claude"), String::new()),
    };
    Ok(Job::new("skill", folder.join("skills/obs/SKILL.md"), scope, WholeFile(format!("{SKILL}{hint}"))))
}

struct WholeFile(String);

impl Piece for WholeFile {
    fn add(&self, text: &str) -> Result<String> {
        self.remove(text).map(|_| if text.is_empty() { self.0.clone() } else { text.into() })
    }

    fn remove(&self, text: &str) -> Result<String> {
        if text.is_empty() || text.lines().eq(self.0.lines()) {
            return Ok(String::new());
        }
        Err(Error::new("a person wrote or edited it").help("remove it yourself if you mean to"))
    }
}

/// A line in git's `post-commit` hook, wherever `core.hooksPath` puts that.
pub fn hook(project: &Project) -> Result<Job> {
    let unusable = |reason: &str| {
        Error::new(format!("{} is not in a git checkout that obs can use ({reason})", project.root.display()))
            .help("run `git init` first, or leave out --hook")
    };
    let git = Git::at(&project.root).args(["rev-parse", "--show-toplevel", "--git-common-dir", "--git-path", "hooks"]);
    let output = git.text().map_err(|cause| unusable(&cause.message))?;
    let paths = output.lines().map(|path| project::resolve(&project.root.join(path))).collect::<Result<Vec<_>>>()?;
    let [top, git_folder, mut hooks] = <[_; 3]>::try_from(paths).map_err(|_| unusable("its path has a line break"))?;
    // Husky makes this folder anew on every install, and runs the scripts in the one above.
    if hooks.ends_with(".husky/_") {
        hooks.pop();
    }
    let checkout = Project::at(&top)?;
    let is_shared = hooks.starts_with(&checkout.root) && !hooks.starts_with(git_folder);
    let scope = if is_shared { Scope::Project(&checkout) } else { Scope::User };
    let quote = |text: &str| {
        let quoted = shlex::try_quote(text).ok().filter(|_| !text.contains(char::is_control)).map(String::from);
        quoted.ok_or_else(|| Error::new(format!("a hook cannot name {text:?}")).help("rename that folder"))
    };
    let folder = format!("./{}", checkout.relative(&project.root).unwrap_or_default());
    let (folder, obs) = (quote(folder.trim_end_matches('/'))?, quote(&program(scope)?)?);
    // A shared hook also runs for people whose `obs` is missing, or is OBS Studio.
    let guard = if is_shared { " && obs --version | grep -q '^obs [0-9]'" } else { "" };
    let mark = format!(" # obs:hook {folder}");
    let line = format!(
        "(unset GIT_DIR GIT_INDEX_FILE; [ -d {folder}/{OBS_FOLDER} ]{guard} && {obs} update {folder}) >/dev/null 2>&1 &{mark}"
    );
    Ok(Job::new("hook", hooks.join("post-commit"), scope, HookLine { line, mark }))
}

struct HookLine {
    line: String,
    /// How our line ends, whichever program it names.
    mark: String,
}

impl Piece for HookLine {
    fn add(&self, text: &str) -> Result<String> {
        if text.lines().any(|line| line == self.line) {
            return Ok(text.into());
        }
        let rest = if text.is_empty() { "#!/bin/sh\n".into() } else { self.remove(text)? };
        let interpreter = rest.lines().next().and_then(|line| line.strip_prefix("#!"));
        let is_shell = |word: &str| ["sh", "bash", "dash", "zsh", "ksh"].contains(&word);
        if rest.contains('\0') || interpreter.is_some_and(|it| !it.split(['/', ' ']).any(is_shell)) {
            return Err(Error::new("it is not a shell script").help("have it run `obs update`"));
        }
        // First, since the script may end in `exit` or `exec`.
        let (head, tail) = rest.split_at(if interpreter.is_some() { line_end(&rest, 0) } else { 0 });
        let gap = if head.is_empty() || head.ends_with('\n') { "" } else { "\n" };
        Ok(format!("{head}{gap}{}{}{tail}", self.line, line_break(text)))
    }

    fn remove(&self, text: &str) -> Result<String> {
        Ok(text.split_inclusive('\n').filter(|line| !line.trim_end().ends_with(&self.mark)).collect())
    }

    fn is_program(&self) -> bool {
        true
    }
}
