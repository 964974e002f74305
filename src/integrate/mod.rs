//! Connects obs to a user's tools: MCP clients, agents' instructions, git, and the list of projects.
//! It changes only what is ours in a file, and can take that out again.

mod clients;
mod edit;
mod entry;
mod extras;
pub mod init;
mod json;
mod ledger;
pub mod obsidian;
pub mod projects;
mod toml;

pub use clients::{CLIENTS, Client, Places};
pub use edit::{Action, FileEdit, Job, Outcome};
pub use entry::{Launch, WORKSPACE_FOLDER};
pub use extras::{hook, instructions, skill};

use crate::base::project::Project;

/// Whose settings change.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    User,
    /// Files that are shared with others, and so hold no path of this machine.
    Project(&'a Project),
}
