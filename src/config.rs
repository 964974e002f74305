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
    /// Where source links lead: an editor's name, or a URL with `{path}` and `{line}`.
    pub source_links: Option<String>,
}

impl Default for WikiConfig {
    fn default() -> Self {
        Self { name: None, lang: None, hub_threshold: 5, source_links: None }
    }
}
