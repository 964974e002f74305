//! The project's choices, from `.obs-code/config.toml`. A repository is not trusted: nothing here
//! names a program to run unasked or an address to reach.

use crate::base::encoding::Encoding;
use crate::base::error::{Error, Result};
use crate::base::locale::Locale;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Positions in a file are 32 bits wide, also after decoding has made it longer.
const MAX_FILE_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub index: IndexConfig,
    pub wiki: WikiConfig,
    pub change: ChangeConfig,
    /// Pinned features: a name, and globs of the files that belong to it.
    pub features: BTreeMap<String, Vec<String>>,
}

impl Config {
    pub fn parse(text: &str) -> Result<Self> {
        let invalid = |message: String| {
            Error::new(format!(".obs-code/config.toml: {message}")).help("docs/configuration.md lists the keys")
        };
        let config: Self = toml::from_str(text).map_err(|cause| invalid(cause.to_string().trim_end().into()))?;
        let counts = [
            ("index.max_file_bytes", config.index.max_file_bytes),
            ("wiki.hub_threshold", config.wiki.hub_threshold as u64),
            ("wiki.max_pages", config.wiki.max_pages as u64),
            ("change.timeout_seconds", config.change.timeout_seconds),
        ];
        if let Some((key, _)) = counts.iter().find(|(_, count)| *count == 0) {
            return Err(invalid(format!("{key} must be at least 1")));
        }
        if config.index.max_file_bytes > MAX_FILE_BYTES {
            return Err(invalid(format!("index.max_file_bytes must be at most {MAX_FILE_BYTES}")));
        }
        if config.wiki.name.as_ref().is_some_and(|name| name.trim().is_empty() || name.contains(char::is_control)) {
            return Err(invalid("wiki.name must be one line of text".into()));
        }
        if config.change.test_command.as_ref().is_some_and(|command| command.trim().is_empty()) {
            return Err(invalid("change.test_command is empty".into()));
        }
        for (folder, command) in &config.change.test_commands {
            if !crate::base::files::is_plain_relative(folder) {
                return Err(invalid(format!(
                    "change.test_commands: write {folder:?} as a folder such as \"apps/web\""
                )));
            }
            if command.trim().is_empty() {
                return Err(invalid(format!("change.test_commands: the command of {folder:?} is empty")));
            }
        }
        for (name, globs) in &config.features {
            if let Some(cause) = globs.iter().find_map(|glob| globset::Glob::new(glob).err()) {
                return Err(invalid(format!("features.{name}: {cause}")));
            }
        }
        Ok(config)
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IndexConfig {
    /// When not empty, only source files that match one of these globs are indexed.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub max_file_bytes: u64,
    /// How much source a build holds the facts of in memory. Those of the rest are loaded on demand.
    pub max_held_bytes: u64,
    pub encoding: Encoding,
    /// This and the next three set the role of the files that they match, whatever else suggests.
    pub source: Vec<String>,
    pub tests: Vec<String>,
    pub generated: Vec<String>,
    pub vendored: Vec<String>,
}

impl Default for IndexConfig {
    fn default() -> Self {
        Self {
            include: Vec::new(),
            exclude: Vec::new(),
            max_file_bytes: 2 * 1024 * 1024,
            max_held_bytes: 384 * 1024 * 1024,
            encoding: Encoding::GUESS,
            source: Vec::new(),
            tests: Vec::new(),
            generated: Vec::new(),
            vendored: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WikiConfig {
    /// The project's name; by default that of its folder at the first build.
    pub name: Option<String>,
    pub lang: Option<Locale>,
    /// How many distinct callers outside tests make a function a hub.
    pub hub_threshold: usize,
    pub source_links: SourceLinks,
    /// Past this many pages, the less used parts of the project get coarser ones.
    pub max_pages: usize,
    /// Folders that get all their pages, whatever `max_pages` says.
    pub focus: Vec<String>,
}

impl Default for WikiConfig {
    fn default() -> Self {
        Self {
            name: None,
            lang: None,
            hub_threshold: 5,
            source_links: SourceLinks::Origin,
            max_pages: 10_000,
            focus: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChangeConfig {
    /// A shell line, run only when a change is applied.
    pub test_command: Option<String>,
    /// The same for single folders. Each runs in its folder, and outranks `test_command` there.
    pub test_commands: BTreeMap<String, String>,
    pub timeout_seconds: u64,
}

impl Default for ChangeConfig {
    fn default() -> Self {
        Self { test_command: None, test_commands: BTreeMap::new(), timeout_seconds: 600 }
    }
}

/// Where a page's links to the source lead.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum SourceLinks {
    /// The site of the git remote, as the vault's first build found it.
    Origin,
    Relative,
    None,
    /// The URL scheme of an editor that takes VS Code's form of link.
    Editor(String),
    JetBrains(String),
    /// With `{path}`, and perhaps `{line}` and `{end_line}`.
    Url(String),
}

impl TryFrom<String> for SourceLinks {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        const EDITORS: [&str; 5] = ["vscode", "vscode-insiders", "cursor", "windsurf", "zed"];
        const JETBRAINS: [&str; 6] = ["idea", "pycharm", "webstorm", "goland", "phpstorm", "clion"];
        let is_url = text.starts_with("https://") || text.starts_with("http://");
        match text.as_str() {
            "origin" => Ok(Self::Origin),
            "relative" => Ok(Self::Relative),
            "none" => Ok(Self::None),
            name if EDITORS.contains(&name) => Ok(Self::Editor(text)),
            name if JETBRAINS.contains(&name) => Ok(Self::JetBrains(text)),
            url if is_url && url.contains("{path}") => Ok(Self::Url(text)),
            _ => Err(format!(
                "source_links must be origin, relative, none, {}, {}, or an http(s) URL with {{path}} in it",
                EDITORS.join(", "),
                JETBRAINS.join(", ")
            )),
        }
    }
}

impl From<SourceLinks> for String {
    fn from(links: SourceLinks) -> Self {
        match links {
            SourceLinks::Origin => "origin".into(),
            SourceLinks::Relative => "relative".into(),
            SourceLinks::None => "none".into(),
            SourceLinks::Editor(text) | SourceLinks::JetBrains(text) | SourceLinks::Url(text) => text,
        }
    }
}
