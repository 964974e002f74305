//! Our entry among a client's servers, whatever the file's format.

use super::Scope;
use crate::base::error::{Error, Result};
use serde_json::{Value, json};

/// Our key among the servers.
pub const NAME: &str = "obs";
/// What editors replace with the folder that is open.
pub const WORKSPACE_FOLDER: &str = "${workspaceFolder}";

/// How the server is to be started.
#[derive(Default)]
pub struct Launch {
    /// Those of `obs mcp`.
    pub flags: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// `command` and `args`.
    Plain,
    /// The same with a `type`.
    Stdio,
    /// One list for the command and its arguments.
    Local,
}

#[derive(Clone)]
pub struct Entry(Value);

impl Entry {
    pub fn new(launch: &Launch, scope: Scope, shape: Shape, expands_workspace: bool) -> Result<Self> {
        let flags = launch.flags.iter().map(String::as_str);
        let args = ["mcp"].into_iter().chain(expands_workspace.then_some(WORKSPACE_FOLDER)).chain(flags);
        let (program, args): (String, Vec<&str>) = (program(scope)?, args.collect());
        Ok(Self(match shape {
            Shape::Plain => json!({"command": program, "args": args}),
            Shape::Stdio => json!({"type": "stdio", "command": program, "args": args}),
            Shape::Local => {
                let command = [vec![program.as_str()], args].concat();
                json!({"type": "local", "command": command, "enabled": true})
            }
        }))
    }

    pub fn value(&self) -> &Value {
        &self.0
    }

    /// The keys of an existing entry that must change. The user's own, such as `env` and `enabled`, never do.
    pub fn updates<'e>(&'e self, existing: &'e Value) -> impl Iterator<Item = (&'static str, &'e Value)> {
        let wanted = ["command", "args"].into_iter().filter_map(|key| Some((key, self.0.get(key)?)));
        wanted.filter(|(key, value)| existing.get(*key) != Some(*value))
    }

    /// Servers for OBS Studio go by the same name.
    pub fn is_ours(&self, existing: &Value) -> bool {
        fn words(entry: &Value) -> (Option<&str>, Option<&str>) {
            match &entry["command"] {
                Value::Array(_) => (entry["command"][0].as_str(), entry["command"][1].as_str()),
                program => (program.as_str(), entry["args"][0].as_str()),
            }
        }
        let (program, first) = words(existing);
        let name = program.and_then(|it| it.rsplit(['/', '\\']).next());
        first == Some("mcp") && (matches!(name, Some("obs" | "obs.exe")) || program == words(&self.0).0)
    }
}

pub fn name_is_taken() -> Error {
    Error::new(format!("it has another server called `{NAME}`")).help("rename that one, then run this again")
}

/// The whole path where the file is the user's alone, since OBS Studio is called `obs` too.
pub fn program(scope: Scope) -> Result<String> {
    if matches!(scope, Scope::Project(_)) {
        return Ok(NAME.into());
    }
    let path = std::env::current_exe().map_err(|cause| Error::new(format!("cannot find the obs program: {cause}")))?;
    // A package manager's link on the PATH outlives the versioned folder that it points to.
    let is_this =
        |link: &std::path::PathBuf| link.is_absolute() && link.canonicalize().ok() == path.canonicalize().ok();
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let link = std::env::split_paths(&folders).map(|folder| folder.join(NAME)).find(|it| it.exists() && is_this(it));
    link.unwrap_or(path).into_os_string().into_string().map_err(|_| {
        Error::new("the path of the obs program is not Unicode").help("move it to another folder, or use --project")
    })
}
