//! One edit, as a person or an agent writes it.

use crate::base::error::{Error, Result};
use serde::{Deserialize, Serialize};

const FORMS: &str =
    r#"an edit is {"path", "find", "replace"}, {"path", "create": TEXT}, {"path", "delete": true} or {"diff": TEXT}"#;

/// Either `find` with `replace`, or `create`, or `delete`, each with `path`; or `diff` alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Edit {
    /// From the project's root
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Exact text that occurs once in the file
    #[serde(skip_serializing_if = "Option::is_none")]
    pub find: Option<String>,
    /// What takes its place
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replace: Option<String>,
    /// The text of a new file
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create: Option<String>,
    /// Delete the file
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub delete: bool,
    /// A unified diff of one or more files
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

pub enum Action<'e> {
    Replace { path: &'e str, find: &'e str, replace: &'e str },
    Create { path: &'e str, text: &'e str },
    Delete { path: &'e str },
    Patch(&'e str),
}

impl Edit {
    /// From a unified diff, or from JSON: one edit, a list, or an object with `edits`.
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        if !text.trim_start().starts_with(['[', '{']) {
            return Ok(vec![Self { diff: Some(text.into()), ..Self::default() }]);
        }
        let read = || -> serde_json::Result<Vec<Self>> {
            let mut value: serde_json::Value = serde_json::from_str(text)?;
            let edits = value.get_mut("edits").map(serde_json::Value::take).unwrap_or(value);
            serde_json::from_value(if edits.is_array() { edits } else { vec![edits].into() })
        };
        read().map_err(|cause| Error::new(format!("cannot read the edits: {cause}")).help(FORMS))
    }

    pub(super) fn action(&self) -> Result<Action<'_>> {
        let texts = [&self.path, &self.find, &self.replace, &self.create, &self.diff].map(Option::as_deref);
        match (texts, self.delete) {
            ([Some(path), Some(find), Some(replace), None, None], false) => Ok(Action::Replace { path, find, replace }),
            ([Some(path), None, None, Some(text), None], false) => Ok(Action::Create { path, text }),
            ([Some(path), None, None, None, None], true) => Ok(Action::Delete { path }),
            ([None, None, None, None, Some(diff)], false) => Ok(Action::Patch(diff)),
            _ => Err(Error::new("its keys do not make one edit").help(FORMS)),
        }
    }
}
