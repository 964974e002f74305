//! The files that a project adds under `.obs-code/frameworks`.

use super::Framework;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::project::{OBS_FOLDER, Project};
use crate::index::discover::read_setting;
use crate::index::lang::LANGUAGES;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Mutex, PoisonError};

pub const OWN_FOLDER: &str = "frameworks";

#[derive(Clone)]
pub struct OwnFramework {
    pub file_name: String,
    pub text: String,
    pub rules: &'static Framework,
}

impl OwnFramework {
    /// Sorted by file name.
    pub fn all(project: &Project) -> Result<Vec<Self>> {
        let folder = files::inside(&project.root, &format!("{OBS_FOLDER}/{OWN_FOLDER}"))?;
        let entries = match std::fs::read_dir(&folder) {
            Err(cause) if files::is_absent(&cause) => return Ok(Vec::new()),
            entries => entries.map_err(|cause| Error::io("read", &folder, &cause))?,
        };
        let mut names: Vec<String> =
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.retain(|name| name.ends_with(".yaml") && !name.starts_with(['.', '#']));
        names.sort();
        let mut all = Vec::new();
        for file_name in names {
            let path = format!("{OWN_FOLDER}/{file_name}");
            let Some(text) = read_setting(project, &path)? else { continue };
            let rules = parsed(&text).map_err(|cause| {
                Error::new(format!("{OBS_FOLDER}/{path} is not valid: {cause}"))
                    .help("mend or remove it; the keys are in docs/frameworks.md")
            })?;
            all.push(Self { file_name, text, rules });
        }
        Ok(all)
    }
}

/// Rules live as long as the program, like the built-in ones. Each text is parsed once, however often it is read.
fn parsed(text: &str) -> serde_yaml::Result<&'static Framework> {
    static KNOWN: Mutex<BTreeMap<String, &'static Framework>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&rules) = known.get(text) {
        return Ok(rules);
    }
    let rules: Framework = serde_yaml::from_str(text)?;
    let families: BTreeSet<&str> = LANGUAGES.iter().map(|language| language.rules.family).collect();
    if let Some(unknown) = rules.families.iter().find(|family| !families.contains(family)) {
        let families = Vec::from_iter(families).join(", ");
        return Err(serde::de::Error::custom(format!("`{unknown}` is none of the families {families}")));
    }
    let rules = &*Box::leak(Box::new(rules));
    known.insert(text.into(), rules);
    Ok(rules)
}

impl PartialEq for OwnFramework {
    fn eq(&self, other: &Self) -> bool {
        self.file_name == other.file_name && self.text == other.text
    }
}

impl fmt::Debug for OwnFramework {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file_name)
    }
}
