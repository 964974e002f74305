//! What Nuxt imports by itself, by the folders that it scans unless it is told otherwise.

use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::split_identifier;
use crate::graph::FileId;
use crate::index::resolve::Project;
use rustc_hash::FxHashMap;

/// Starts the specifier that stands for a tag which its file does not import.
pub const COMPONENT: &str = "#components/";

#[derive(Default)]
pub struct App {
    folder: &'static str,
    for_browser: Vec<FileId>,
    for_server: Vec<FileId>,
    components: FxHashMap<String, FileId>,
}

/// The innermost first.
pub fn apps(project: &Project) -> Vec<App> {
    let configurations = project.files_of("javascript").filter(|(_, unit)| paths::stem(&unit.path) == "nuxt.config");
    let mut apps: Vec<App> =
        configurations.map(|(_, unit)| App::read(project, paths::folder(unit.path.as_str()))).collect();
    apps.order_by(|app| std::cmp::Reverse(app.folder.len()));
    apps
}

impl App {
    fn read(project: &Project, folder: &'static str) -> Self {
        let mut app = Self { folder, ..Self::default() };
        for (file, unit) in project.files_of("javascript") {
            let Some(path) = app.inner_path(unit.path.as_str()) else { continue };
            let parts: Vec<&str> = path.strip_prefix("app/").unwrap_or(path).split('/').collect();
            match parts[..] {
                ["composables" | "utils" | "stores", _] => app.for_browser.push(file),
                ["server", "utils", ..] => app.for_server.push(file),
                ["shared", "utils" | "types", _] => {
                    app.for_browser.push(file);
                    app.for_server.push(file);
                }
                ["components", ref folders @ .., name] => {
                    _ = app.components.insert(component_name(folders, name), file)
                }
                _ => {}
            }
        }
        app
    }

    /// `None` for a path that is not of this app.
    pub fn inner_path<'t>(&self, path: &'t str) -> Option<&'t str> {
        paths::is_within(path, self.folder).then(|| path[self.folder.len()..].trim_start_matches('/'))
    }

    pub fn imports_of(&self, path: &str) -> &[FileId] {
        let is_server = self.inner_path(path).is_some_and(|path| path.starts_with("server/"));
        if is_server { &self.for_server } else { &self.for_browser }
    }

    pub fn component(&self, tag: &str) -> Option<FileId> {
        let tag = tag.to_lowercase();
        self.components.get(&tag).or_else(|| self.components.get(tag.strip_prefix("lazy")?)).copied()
    }
}

/// In lower case: the words of its folders and its file, without those that the file's name repeats.
fn component_name(folders: &[&str], file_name: &str) -> String {
    let words = |name: &str| split_identifier(name).into_iter().map(str::to_lowercase).collect::<Vec<_>>();
    let own = words(file_name.split('.').next().filter(|&stem| stem != "index").unwrap_or_default());
    let around: Vec<String> = folders.iter().flat_map(|folder| words(folder)).collect();
    let repeated = (0..around.len()).find(|&start| own.starts_with(&around[start..])).unwrap_or(around.len());
    [&around[..repeated], &own[..]].concat().concat()
}
