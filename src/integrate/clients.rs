//! The MCP clients, and where each keeps its servers.

use super::entry::{Entry, Launch, Shape};
use super::json::JsonEntry;
use super::toml::TomlEntry;
use super::{Action, Job, Scope};
use crate::base::error::{Error, Result};
use crate::base::order::Order;
use std::path::{Path, PathBuf};

pub struct Client {
    pub name: &'static str,
    /// The files that it may read, the current one first.
    user_files: fn(&Places) -> Vec<PathBuf>,
    project_files: &'static [&'static str],
    /// The keys that lead to its servers.
    keys: &'static [&'static str],
    shape: Shape,
    expands_workspace: Expands,
}

/// In which of its files a client fills in the open folder. Elsewhere the server finds the project, or asks.
#[derive(Clone, Copy, PartialEq)]
enum Expands {
    Never,
    /// In the user's file the variable is an error, and the server does not start.
    InProjectFile,
    Always,
}

const USUAL: Client = Client {
    name: "",
    user_files: |_| Vec::new(),
    project_files: &[],
    keys: &["mcpServers"],
    shape: Shape::Plain,
    expands_workspace: Expands::Never,
};

pub const CLIENTS: &[Client] = &[
    Client {
        name: "claude",
        user_files: |at| vec![variable("CLAUDE_CONFIG_DIR").unwrap_or(at.home.clone()).join(".claude.json")],
        project_files: &[".mcp.json"],
        ..USUAL
    },
    Client {
        name: "cursor",
        user_files: |at| vec![at.home.join(".cursor/mcp.json")],
        project_files: &[".cursor/mcp.json"],
        expands_workspace: Expands::Always,
        ..USUAL
    },
    Client {
        name: "codex",
        user_files: |at| vec![variable("CODEX_HOME").unwrap_or(at.home.join(".codex")).join("config.toml")],
        project_files: &[".codex/config.toml"],
        keys: &["mcp_servers"],
        ..USUAL
    },
    Client {
        name: "opencode",
        user_files: |at| vec![at.xdg.join("opencode/opencode.json"), at.xdg.join("opencode/opencode.jsonc")],
        project_files: &["opencode.json", "opencode.jsonc"],
        keys: &["mcp"],
        shape: Shape::Local,
        ..USUAL
    },
    Client {
        name: "zed",
        user_files: |at| {
            vec![if cfg!(windows) { at.native.join("Zed") } else { at.xdg.join("zed") }.join("settings.json")]
        },
        project_files: &[".zed/settings.json"],
        keys: &["context_servers"],
        ..USUAL
    },
    Client {
        name: "windsurf",
        user_files: |at| {
            let current = if cfg!(windows) { &at.native } else { &at.xdg }.join("devin/mcp_config.json");
            vec![current, at.home.join(".codeium/windsurf/mcp_config.json")]
        },
        project_files: &[".devin/mcp_config.json"],
        ..USUAL
    },
    Client {
        name: "cline",
        user_files: |at| match variable("CLINE_MCP_SETTINGS_PATH") {
            Some(file) => vec![file],
            None => [at.home.join(".cline/data"), at.extension("saoudrizwan.claude-dev")]
                .map(|folder| folder.join("settings/cline_mcp_settings.json"))
                .into(),
        },
        ..USUAL
    },
    Client {
        name: "roo",
        user_files: |at| vec![at.extension("rooveterinaryinc.roo-cline").join("settings/mcp_settings.json")],
        project_files: &[".roo/mcp.json"],
        ..USUAL
    },
    Client {
        name: "gemini",
        user_files: |at| vec![at.home.join(".gemini/settings.json")],
        project_files: &[".gemini/settings.json"],
        ..USUAL
    },
    Client {
        name: "kilo",
        user_files: |at| vec![at.xdg.join("kilo/kilo.jsonc")],
        project_files: &["kilo.jsonc", ".kilo/kilo.jsonc"],
        keys: &["mcp"],
        shape: Shape::Local,
        ..USUAL
    },
    Client {
        name: "zcode",
        user_files: |at| vec![at.home.join(".zcode/cli/config.json")],
        project_files: &[".zcode/config.json"],
        keys: &["mcp", "servers"],
        shape: Shape::Stdio,
        ..USUAL
    },
    Client {
        name: "mimo",
        user_files: |at| {
            let usual = variable("LOCALAPPDATA").filter(|_| cfg!(windows)).unwrap_or(at.xdg.clone()).join("mimocode");
            let folder = variable("MIMOCODE_HOME").map_or(usual, |home| home.join("config"));
            vec![folder.join("mimocode.jsonc"), folder.join("mimocode.json")]
        },
        project_files: &[".mimocode/mimocode.jsonc", ".mimocode/mimocode.json"],
        keys: &["mcp"],
        shape: Shape::Local,
        ..USUAL
    },
    Client {
        name: "vscode",
        user_files: |at| vec![at.native.join("Code/User/mcp.json")],
        project_files: &[".vscode/mcp.json"],
        keys: &["servers"],
        shape: Shape::Stdio,
        expands_workspace: Expands::InProjectFile,
    },
];

/// The folders in which programs keep a user's settings.
pub struct Places {
    home: PathBuf,
    /// `~/.config`, which many programs use on every platform.
    xdg: PathBuf,
    /// The platform's own.
    native: PathBuf,
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute())
}

impl Places {
    pub fn find() -> Result<Self> {
        let home = variable("USERPROFILE").filter(|_| cfg!(windows)).or_else(dirs::home_dir);
        let home = home.ok_or_else(|| Error::new("cannot find your home folder").help("set HOME"))?;
        let xdg = variable("XDG_CONFIG_HOME").unwrap_or(home.join(".config"));
        let native = variable("APPDATA").filter(|_| cfg!(windows)).or_else(dirs::config_dir).unwrap_or(xdg.clone());
        Ok(Self { home, xdg, native })
    }

    /// The user's own folder of obs.
    pub(super) fn obs(&self) -> PathBuf {
        self.native.join("obs-code")
    }

    pub(super) fn claude(&self) -> PathBuf {
        variable("CLAUDE_CONFIG_DIR").unwrap_or(self.home.join(".claude"))
    }

    fn extension(&self, id: &str) -> PathBuf {
        self.native.join("Code/User/globalStorage").join(id)
    }

    /// Whether the program that would read `file` has left its folder.
    fn is_used(&self, file: &Path) -> bool {
        let is_inner = |folder: &&Path| ["settings", "data", "cli"].iter().any(|name| folder.ends_with(name));
        let folder = file.ancestors().skip(1).find(|folder| !is_inner(folder));
        file.exists() || folder.is_some_and(|folder| folder != self.home && folder.is_dir())
    }
}

impl Client {
    fn files(&self, places: &Places, scope: Scope) -> Vec<PathBuf> {
        match scope {
            Scope::User => (self.user_files)(places),
            Scope::Project(project) => self.project_files.iter().map(|file| project.root.join(file)).collect(),
        }
    }

    /// Whether it is on this machine or in this project, and can be set up in this scope.
    pub fn is_present(&self, places: &Places, scope: Scope) -> bool {
        let files = self.files(places, scope);
        let is_on_machine = (self.user_files)(places).iter().any(|file| places.is_used(file))
            || self.name == "claude" && places.claude().is_dir();
        !files.is_empty() && (is_on_machine || files.iter().any(|file| file.exists()))
    }

    /// An install goes to the file that is in use; an uninstall looks in all.
    pub fn jobs(&self, places: &Places, scope: Scope, launch: &Launch, action: Action) -> Result<Vec<Job>> {
        let mut files = self.files(places, scope);
        if files.is_empty() {
            return Err(Error::new("it reads no settings from a project's folder").help("leave out --project"));
        }
        let is_user = matches!(scope, Scope::User);
        files.order_by(|file| (!file.exists(), is_user && !places.is_used(file)));
        let count = files.iter().filter(|file| action == Action::Uninstall && file.exists()).count().max(1);
        let expands =
            self.expands_workspace == Expands::Always || self.expands_workspace == Expands::InProjectFile && !is_user;
        let entry = Entry::new(launch, scope, self.shape, expands)?;
        let job = |file: PathBuf| {
            let (keys, entry) = (self.keys, entry.clone());
            match file.extension().is_some_and(|it| it == "toml") {
                true => Job::new(self.name, file, scope, TomlEntry { key: keys[0], entry }),
                false => Job::new(self.name, file, scope, JsonEntry { keys, entry }),
            }
        };
        Ok(files.into_iter().take(count).map(job).collect())
    }

    /// What the user must still do, or know, after an install.
    pub fn advice(&self, places: &Places, scope: Scope) -> Option<&'static str> {
        let (root, is_project) = match scope {
            Scope::User => (&places.home, false),
            Scope::Project(project) => (&project.root, true),
        };
        match self.name {
            "claude" if is_project => Some("Claude Code asks once whether to use this project's servers"),
            "codex" if is_project => Some("Codex reads this file only in a project that you trust"),
            "gemini" => Some("Gemini CLI starts servers only in a folder that you trust"),
            "vscode" => Some("VS Code asks whether you trust the server before it first starts it"),
            "cline" => Some(
                "Cline's extension does not tell the server which folder is open; run `obs init` in each project, \
                 so that the agent can name it",
            ),
            "zcode" if root.join(".agents/mcp.json").exists() => {
                Some("ZCode stops reading .agents/mcp.json once this file has a server; copy those that you need")
            }
            _ => None,
        }
    }
}
