//! What `package.json`, `tsconfig.json` and `jsconfig.json` say about finding modules.

use crate::base::order::Order;
use crate::base::paths;
use crate::index::Inventory;
use rustc_hash::FxHashMap;
use serde_json::Value;

/// All paths are from the project's root.
#[derive(Clone, Default)]
pub struct CompilerOptions {
    pub base_url: Option<String>,
    /// The `paths` table, and the folder of the file that wrote it.
    pub paths: Option<(Value, &'static str)>,
    pub out_dir: Option<String>,
    pub root_dir: Option<String>,
}

pub struct Manifests {
    /// Each `package.json`, by its folder.
    pub packages: FxHashMap<&'static str, Value>,
    /// The folders of the packages with each name.
    pub named: FxHashMap<String, Vec<&'static str>>,
    /// The configurations in each folder, the main one first.
    pub options: FxHashMap<&'static str, Vec<CompilerOptions>>,
}

fn parse(text: &str) -> Option<Value> {
    jsonc_parser::parse_to_serde_value(text, &Default::default()).ok()
}

impl Manifests {
    pub fn read(inventory: &Inventory) -> Self {
        let mut all = Self { packages: Default::default(), named: Default::default(), options: Default::default() };
        for (path, package) in
            inventory.manifests_named("package.json").filter_map(|(path, it)| Some((path, parse(it)?)))
        {
            if let Some(name) = package["name"].as_str() {
                all.named.entry(name.into()).or_default().push(paths::folder(path));
            }
            all.packages.insert(paths::folder(path), package);
        }
        let is_config = |path: &str| path.ends_with(".json") && paths::file_name(path).contains("sconfig");
        let texts = inventory.manifests.iter().filter(|(path, _)| is_config(path));
        let configs: FxHashMap<&str, Value> =
            texts.filter_map(|(path, it)| Some((path.as_str(), parse(it)?))).collect();
        let mut order: Vec<&str> = configs.keys().copied().collect();
        order.order_by(|path| (path.len(), *path));
        for path in order {
            let mut options = CompilerOptions::default();
            all.apply(&configs, path, &mut options, &mut Vec::new());
            all.options.entry(paths::folder(path)).or_default().push(options);
        }
        all
    }

    /// Applies the configurations that `path` extends, then its own options.
    fn apply(
        &self,
        configs: &FxHashMap<&'static str, Value>,
        path: &str,
        options: &mut CompilerOptions,
        seen: &mut Vec<&str>,
    ) {
        let Some((&path, config)) = configs.get_key_value(path).filter(|(it, _)| !seen.contains(it)) else { return };
        seen.push(path);
        let folder = paths::folder(path);
        for base in strings(&config["extends"]) {
            let found = match self.package_of(path, base) {
                Some((package, rest)) => paths::join(package, &rest),
                None => paths::join(folder, base),
            };
            for ending in ["", ".json", "/tsconfig.json"] {
                let base = format!("{}{ending}", found.as_deref().unwrap_or_default());
                self.apply(configs, base.trim_start_matches('/'), options, seen);
            }
        }
        let own = &config["compilerOptions"];
        let folders =
            [("baseUrl", &mut options.base_url), ("outDir", &mut options.out_dir), ("rootDir", &mut options.root_dir)];
        for (key, option) in folders {
            *option = own[key].as_str().and_then(|it| paths::join(folder, it)).or(option.take());
        }
        if own["paths"].is_object() {
            options.paths = Some((own["paths"].clone(), folder));
        }
    }

    /// The folder of the project's package that `specifier` starts with, and the rest as `.` or `./sub`.
    pub fn package_of(&self, from: &str, specifier: &str) -> Option<(&'static str, String)> {
        let end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
        let (name, rest) = specifier.split_at(end.map_or(specifier.len(), |(at, _)| at));
        let nearness = |folder: &&&str| paths::shared_depth(from, &format!("{folder}/"));
        Some((self.named.get(name)?.iter().rev().max_by_key(nearness)?, format!(".{rest}")))
    }
}

/// Every string in a value, in order: the fallbacks of a list, or the targets of all conditions.
pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(conditions) => conditions.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// The targets of the key that matches best in a table such as `paths` or `exports`, with `*` filled in.
pub fn mapped(table: &Value, key: &str) -> Vec<String> {
    let matches = table.as_object().into_iter().flatten().filter_map(|(pattern, targets)| {
        let Some((before, after)) = pattern.split_once('*') else {
            return (pattern == key).then_some((usize::MAX, "", targets));
        };
        Some((before.len(), key.strip_prefix(before)?.strip_suffix(after)?, targets))
    });
    let Some((_, star, targets)) = matches.max_by_key(|&(length, ..)| length) else { return Vec::new() };
    strings(targets).into_iter().map(|target| target.replace('*', star)).collect()
}
