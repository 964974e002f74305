//! Finds the file of a module specifier, as Node, TypeScript and bundlers would.

use super::aliases::{self, Alias};
use super::manifests::{Manifests, mapped, strings};
use super::nuxt;
use crate::base::paths;
use crate::graph::FileId;
use crate::index::resolve::{Located, Locator, Project};

/// In order of preference: code before declarations, and the general file before a platform's.
const ENDINGS: &[&str] = &[
    ".ts",
    ".tsx",
    ".js",
    ".jsx",
    ".mts",
    ".mjs",
    ".cts",
    ".cjs",
    ".vue",
    ".svelte",
    ".d.ts",
    ".native.ts",
    ".native.tsx",
    ".native.js",
    ".ios.ts",
    ".ios.tsx",
    ".ios.js",
    ".web.ts",
    ".web.tsx",
    ".web.js",
];
const OUTPUT_FOLDERS: &[&str] = &["dist", "build", "lib", "out", "esm", "cjs", "es", "types"];

struct Modules<'p> {
    project: &'p Project<'p>,
    manifests: Manifests,
    aliases: Vec<Alias<'p>>,
    nuxt_apps: Vec<nuxt::App>,
}

pub fn new<'p>(project: &'p Project<'p>) -> Box<dyn Locator + 'p> {
    let manifests = Manifests::read(project.inventory);
    let package_of = |path| paths::ancestors(path).find(|folder| manifests.packages.contains_key(folder));
    let aliases = aliases::read(project, |path| package_of(path).unwrap_or(paths::folder(path)));
    Box::new(Modules { project, manifests, aliases, nuxt_apps: nuxt::apps(project) })
}

/// A path without the extension that a compiler gives its output.
fn without_extension(path: &str) -> &str {
    let endings = [".d.ts", ".d.mts", ".d.cts", ".js", ".jsx", ".mjs", ".cjs"];
    endings.iter().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path)
}

impl Modules<'_> {
    fn exact(&self, path: &str) -> Option<FileId> {
        self.project.file(path).filter(|file| self.project.units[file.index()].rules.family == "javascript")
    }

    fn with_ending(&self, stem: &str) -> Option<FileId> {
        ENDINGS.iter().find_map(|ending| self.exact(&[stem, ending].concat()))
    }

    /// A file, or a folder's index. `a.js` may be compiled from `a.ts`.
    fn file(&self, path: &str) -> Option<FileId> {
        let stem = without_extension(path);
        let source = || [".ts", ".tsx"].iter().find_map(|ending| self.exact(&[stem, ending].concat()));
        (path.ends_with(".js").then(source).flatten())
            .or_else(|| self.exact(path))
            .or_else(|| self.with_ending(stem))
            .or_else(|| self.with_ending(&paths::join(path, "index")?))
    }

    fn relative(&self, folder: &str, specifier: &str) -> Option<FileId> {
        let path = paths::join(folder, specifier)?;
        let is_folder = specifier.ends_with(['/', '.']);
        let file = if is_folder { self.with_ending(&paths::join(&path, "index")?) } else { self.file(&path) };
        file.or_else(|| self.in_package(&path, "."))
    }

    /// By `paths` and `baseUrl`, in the nearest folder that has a configuration.
    fn configured(&self, from: &str, specifier: &str) -> Option<FileId> {
        let nearest = paths::ancestors(from).find_map(|folder| self.manifests.options.get(folder))?;
        nearest.iter().find_map(|options| {
            let base = options.base_url.as_deref();
            let aliased = options.paths.as_ref().and_then(|(table, folder)| {
                mapped(table, specifier).iter().find_map(|target| self.relative(base.unwrap_or(folder), target))
            });
            aliased.or_else(|| self.relative(base?, specifier))
        })
    }

    fn by_bundler(&self, from: &str, specifier: &str) -> Option<FileId> {
        self.aliases.iter().filter(|alias| paths::is_within(from, alias.package)).find_map(|alias| {
            let path = alias.applied_to(specifier)?;
            self.relative(alias.folder, &path).or_else(|| self.relative(alias.package, &path))
        })
    }

    fn nuxt_app(&self, path: &str) -> Option<&nuxt::App> {
        self.nuxt_apps.iter().find(|app| app.inner_path(path).is_some())
    }

    /// `subpath` is `.` or `./name`.
    fn in_package(&self, folder: &str, subpath: &str) -> Option<FileId> {
        let package = self.manifests.packages.get(folder)?;
        let exports = &package["exports"];
        let mut targets = mapped(exports, subpath);
        if subpath == "." {
            let has_subpaths = exports.as_object().is_some_and(|it| it.keys().any(|key| key.starts_with('.')));
            let fields = ["source", "module", "main", "types"].map(|field| &package[field]);
            let entries = (!has_subpaths).then_some(exports).into_iter().chain(fields);
            targets.extend(entries.flat_map(strings).map(String::from));
        }
        let name = if subpath == "." { "index" } else { subpath };
        targets.extend([name.into(), format!("src/{name}")]);
        self.first_target(folder, &targets)
    }

    /// Manifests name what a build writes; the source that it is written from is wanted.
    fn first_target(&self, folder: &str, targets: &[String]) -> Option<FileId> {
        let found = targets.iter().filter_map(|target| {
            let path = paths::join(folder, target)?;
            self.source_of(folder, &path).or_else(|| self.file(&path))
        });
        found.min_by_key(|&file| self.project.path(file).contains(".d."))
    }

    fn source_of(&self, package: &str, output: &str) -> Option<FileId> {
        let configured = self.manifests.options.get(package).into_iter().flatten().find_map(|options| {
            let rest = output.strip_prefix(options.out_dir.as_deref()?)?.strip_prefix('/')?;
            self.file(&paths::join(options.root_dir.as_deref()?, rest)?)
        });
        let inside = output.strip_prefix(package)?.trim_start_matches('/');
        let mut rests = std::iter::successors(Some(inside), |rest| {
            rest.split_once('/').filter(|(first, _)| OUTPUT_FOLDERS.contains(first)).map(|(_, rest)| rest)
        });
        rests.next();
        configured.or_else(|| rests.find_map(|rest| self.file(&paths::join(package, &format!("src/{rest}"))?)))
    }

    /// `#name` by the package's `imports`, and the aliases for its source folder that frameworks set up
    /// in code, which is not run. `None` if the specifier is neither.
    fn own_alias(&self, from: &str, specifier: &str) -> Option<Option<FileId>> {
        let root = paths::ancestors(from).find(|it| self.manifests.packages.contains_key(it)).unwrap_or_default();
        if specifier.starts_with('#') {
            let targets = mapped(&self.manifests.packages.get(root)?["imports"], specifier);
            return Some(self.first_target(root, &targets));
        }
        let (alias, rest) = specifier.split_once('/').unwrap_or((specifier, "."));
        let folders: &[&str] = match alias {
            "@" | "~" => &["src", "app", "."],
            "@@" | "~~" => &["."],
            "$lib" => &["src/lib"],
            _ => return None,
        };
        Some(folders.iter().find_map(|folder| self.relative(root, &format!("{folder}/{rest}"))))
    }
}

impl Locator for Modules<'_> {
    fn locate(&self, from: FileId, specifier: &str) -> Located {
        let (from, specifier) = (self.project.path(from), specifier.split('?').next().unwrap_or(specifier));
        let in_project = |file: Option<FileId>| file.map_or(Located::Missing, Located::File);
        if specifier.starts_with(['.', '/']) {
            let folder = if specifier.starts_with('/') { "" } else { paths::folder(from) };
            return in_project(self.relative(folder, specifier));
        }
        if let Some(tag) = specifier.strip_prefix(nuxt::COMPONENT)
            && let Some(app) = self.nuxt_app(from)
        {
            return in_project(app.component(tag));
        }
        let configured = self.configured(from, specifier).or_else(|| self.by_bundler(from, specifier));
        if let Some(file) = configured.filter(|&file| self.project.path(file) != from) {
            return Located::File(file);
        }
        if let Some(file) = self.own_alias(from, specifier) {
            return in_project(file);
        }
        let package = self.manifests.package_of(from, specifier);
        match package.and_then(|(folder, subpath)| self.in_package(folder, &subpath)) {
            Some(file) => Located::File(file),
            None => Located::External(
                specifier.trim_start_matches("node:").replace("/promises", ".promises").as_str().into(),
            ),
        }
    }

    fn implicit_imports(&self, from: FileId) -> &[FileId] {
        let path = self.project.path(from);
        self.nuxt_app(path).map_or(&[], |app| app.imports_of(path))
    }
}
