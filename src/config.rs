//! The project's choices, from `.obs-code/config.toml`. A repository is not trusted: nothing here
//! names a program to run unasked or an address to reach.

use crate::error::{Error, Result};
use crate::locale::Locale;
use crate::project::Project;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub index: IndexConfig,
    pub wiki: WikiConfig,
    /// Pinned features: a name, and globs of the files that belong to it.
    pub features: BTreeMap<String, Vec<String>>,
}

impl Config {
    /// The project's config, or the defaults if it has none.
    pub fn load(project: &Project) -> Result<Self> {
        let Ok(text) = std::fs::read_to_string(project.obs_path("config.toml")) else { return Ok(Self::default()) };
        toml::from_str(&text).map_err(|cause| Error::new(format!(".obs-code/config.toml: {cause}")))
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IndexConfig {
    /// When not empty, only source files that match one of these globs are indexed.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub max_file_bytes: u64,
}

impl Default for IndexConfig {
    fn default() -> Self {
        Self { include: Vec::new(), exclude: Vec::new(), max_file_bytes: 2 * 1024 * 1024 }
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
            source_links: SourceLinks::Relative,
            max_pages: 10_000,
            focus: Vec::new(),
        }
    }
}

/// Where a page's links to the source lead.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum SourceLinks {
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
            "relative" => Ok(Self::Relative),
            "none" => Ok(Self::None),
            name if EDITORS.contains(&name) => Ok(Self::Editor(text)),
            name if JETBRAINS.contains(&name) => Ok(Self::JetBrains(text)),
            url if is_url && url.contains("{path}") => Ok(Self::Url(text)),
            _ => Err(format!(
                "source_links must be relative, none, {}, {}, or an http(s) URL with {{path}} in it",
                EDITORS.join(", "),
                JETBRAINS.join(", ")
            )),
        }
    }
}

impl From<SourceLinks> for String {
    fn from(links: SourceLinks) -> Self {
        match links {
            SourceLinks::Relative => "relative".into(),
            SourceLinks::None => "none".into(),
            SourceLinks::Editor(text) | SourceLinks::JetBrains(text) | SourceLinks::Url(text) => text,
        }
    }
}
