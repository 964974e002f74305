//! `obs init`: checks the surroundings, writes a commented config and registers the project.

use super::{CLIENTS, Places, Scope, projects};
use crate::base::embedded;
use crate::base::error::Result;
use crate::base::files;
use crate::base::git::Git;
use crate::base::project::{OBS_FOLDER, Project};
use crate::base::text::count;
use crate::driver::Status;
use crate::index::discover;
use crate::store::{Lock, Store};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Serialize)]
pub struct Initialised {
    pub root: PathBuf,
    pub config: PathBuf,
    /// False if there was one already, which is never replaced.
    pub config_written: bool,
    pub checks: Vec<Check>,
}

#[derive(Serialize)]
pub struct Check {
    pub name: &'static str,
    pub ok: bool,
    pub detail: String,
}

pub fn init(places: &Places, project: &Project) -> Result<Initialised> {
    if !Store::exists(project) {
        project.refuse_if_too_wide()?;
    }
    let config = files::inside(&project.root, &format!("{OBS_FOLDER}/config.toml"))?;
    let status = Status::of(project, false)?;
    let text = discover::read_setting(project, "config.toml")?;
    let index = crate::base::config::Config::parse(text.as_deref().unwrap_or_default())?.index;
    let sources = discover::walk(project, &index, &[])?.code().count();
    // Taking the lock makes the folder and its .gitignore.
    let _lock = Lock::try_acquire(project)?;
    let config_written = !config.exists();
    if config_written {
        files::write_atomic(&config, embedded!("templates/integrate/config.toml"))?;
    }
    projects::register(places, project)?;

    let check = |name, found: Option<String>, missing: &str| Check {
        name,
        ok: found.is_some(),
        detail: found.unwrap_or(missing.into()),
    };
    let clients: Vec<&str> = CLIENTS.iter().filter(|it| it.is_present(places, Scope::User)).map(|it| it.name).collect();
    let git = Git::at(&project.root).args(["--version"]).text().ok();
    let checkout = project.root.ancestors().find(|folder| folder.join(".git").exists());
    let checks = vec![
        check("source", (sources > 0).then(|| count(sources, "file")), "no file in a language that obs reads"),
        check("index", (!status.stale).then(|| "up to date".into()), status.reason.unwrap_or_default()),
        check("git", git, "not found; `obs diff` and `obs apply` need it"),
        check("checkout", checkout.map(|it| it.display().to_string()), "none; `obs diff` and `obs apply` need one"),
        check("clients", (!clients.is_empty()).then(|| clients.join(", ")), "no MCP client found"),
    ];
    Ok(Initialised { root: project.root.clone(), config, config_written, checks })
}
