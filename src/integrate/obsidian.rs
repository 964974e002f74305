//! Gets Obsidian to open a vault. It refuses a folder that it has not registered, and no URI registers one.

use crate::base::error::Result;
use crate::base::files;
use crate::base::order::Order;
use crate::base::project::canonical;
use crate::write::vault;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

const HOME_PAGE: &str = "project.md";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

#[derive(Debug, Serialize)]
pub struct Opening {
    /// The folder that Obsidian opens: ours, or the personal vault around it.
    pub vault: PathBuf,
    pub uri: String,
    pub registration: Registration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Registration {
    Known,
    Added,
    /// Added to a new list of vaults: Obsidian has never run here.
    Created,
    /// It would not see a new entry, and might overwrite it.
    ObsidianIsRunning,
    /// Its list of vaults cannot be understood, and is left alone.
    UnreadableList,
}

/// Registers the vault if that is safe, and gives the URI to launch.
pub fn prepare(our_folder: &Path) -> Result<Opening> {
    let our_folder = canonical(our_folder).unwrap_or_else(|_| our_folder.to_owned());
    let prefix = vault::link_prefix(&our_folder);
    let vault = our_folder.ancestors().nth(prefix.matches('/').count()).unwrap_or(&our_folder).to_owned();
    let lists = vault_lists();
    let (id, registration) = match lists.iter().find_map(|list| registered_id(list, &vault)) {
        Some(id) => (Some(id), Registration::Known),
        None if is_obsidian_running() => (None, Registration::ObsidianIsRunning),
        None => match lists.first() {
            Some(list) => register(list, &vault)?,
            None => (None, Registration::UnreadableList),
        },
    };
    // By id, since every vault of ours is named `wiki`.
    let uri = id.map_or("obsidian://choose-vault".into(), |id| {
        let page = format!("{prefix}{HOME_PAGE}");
        format!(
            "obsidian://open?vault={}&file={}",
            utf8_percent_encode(&id, RESERVED),
            utf8_percent_encode(&page, RESERVED)
        )
    });
    Ok(Opening { vault, uri, registration })
}

/// Where each way of installing Obsidian keeps `obsidian.json`, the one most likely in use first.
fn vault_lists() -> Vec<PathBuf> {
    let native = std::env::var_os("APPDATA").filter(|_| cfg!(windows)).map(PathBuf::from).or_else(dirs::config_dir);
    let mut folders: Vec<PathBuf> = native.into_iter().collect();
    if let Some(home) = dirs::home_dir() {
        let sandboxes = [(".var/app/md.obsidian.Obsidian", "config"), ("snap/obsidian/current", ".config")];
        let installed = sandboxes.into_iter().filter(|(app, _)| home.join(app).is_dir());
        folders.splice(..0, installed.map(|(app, config)| home.join(app).join(config)));
    }
    let mut lists: Vec<PathBuf> = folders.iter().map(|folder| folder.join("obsidian").join("obsidian.json")).collect();
    lists.order_by(|list| std::cmp::Reverse(list.metadata().and_then(|metadata| metadata.modified()).ok()));
    lists
}

fn parse(bytes: &[u8]) -> Option<Value> {
    serde_json::from_str(&crate::base::encoding::decode(bytes)).ok()
}

fn registered_id(list: &Path, vault: &Path) -> Option<String> {
    let settings = parse(&files::read_record(list).ok()??)?;
    let is_ours = |entry: &Value| {
        entry["path"].as_str().is_some_and(|path| canonical(Path::new(path)).is_ok_and(|it| it == vault))
    };
    settings["vaults"].as_object()?.iter().find(|(_, entry)| is_ours(entry)).map(|(id, _)| id.clone())
}

fn register(list: &Path, vault: &Path) -> Result<(Option<String>, Registration)> {
    let old = files::read_record(list)?;
    let mut settings = old.as_deref().map_or(Some(json!({})), parse).unwrap_or_default();
    let vaults = settings.as_object_mut().and_then(|it| it.entry("vaults").or_insert(json!({})).as_object_mut());
    let Some(vaults) = vaults else { return Ok((None, Registration::UnreadableList)) };
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let id = xxhash_rust::xxh3::xxh3_64_with_seed(vault.as_os_str().as_encoded_bytes(), now.as_nanos() as u64);
    let id = format!("{id:016x}");
    vaults.insert(id.clone(), json!({"path": vault.to_string_lossy(), "ts": now.as_millis() as u64}));
    // A list that is linked from someone's dotfiles stays linked.
    files::write_atomic(&canonical(list).unwrap_or_else(|_| list.to_owned()), settings.to_string())?;
    Ok((Some(id), if old.is_some() { Registration::Added } else { Registration::Created }))
}

/// One that runs with another home folder has another list of vaults, and does not count.
fn is_obsidian_running() -> bool {
    let Ok(mut system) = System::new() else { return true };
    let details = ProcessRefreshKind::nothing().with_environ(UpdateKind::Always).without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let home = dirs::home_dir().unwrap_or_default();
    system.processes().values().filter(|it| it.status() != sysinfo::ProcessStatus::Zombie).any(|process| {
        let name = process.name().to_string_lossy().to_lowercase();
        let its_home = process.environ().iter().find_map(|pair| pair.to_str()?.strip_prefix("HOME="));
        // Some Linux packages run it in a shared Electron, which only the lock file gives away.
        let is_obsidian = matches!(name.as_str(), "obsidian" | "obsidian.exe")
            || name.starts_with("electron")
                && vault_lists().iter().any(|list| list.with_file_name("SingletonLock").is_symlink());
        is_obsidian && its_home.is_none_or(|its_home| cfg!(windows) || Path::new(its_home).starts_with(&home))
    })
}
