//! Finds the file that a link means, by Obsidian's rules.

use crate::base::order::Order;
use crate::base::paths;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// A path or name as Obsidian, macOS and Windows compare it.
pub fn fold(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.nfc().collect::<String>().to_lowercase() }
}

/// A heading as a link to it is compared: letter case and punctuation do not count.
pub fn heading_key(heading: &str) -> String {
    fold(heading).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Paths are relative to the folder that Obsidian opens.
pub struct Resolver {
    folded: Vec<String>,
    by_path: FxHashMap<String, usize>,
    by_name: FxHashMap<String, Vec<usize>>,
}

impl Resolver {
    pub fn new<'a>(files: impl IntoIterator<Item = &'a String>) -> Self {
        let folded: Vec<String> = files.into_iter().map(|file| fold(file)).collect();
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, file) in folded.iter().enumerate() {
            by_name.entry(paths::file_name(file).to_owned()).or_default().push(index);
        }
        Self { by_path: folded.iter().cloned().zip(0..).collect(), by_name, folded }
    }

    /// The positions of the files that fit `target`, written in the note at `from`, best first.
    pub fn candidates(&self, target: &str, from: &str) -> Vec<usize> {
        let (target, from) = (fold(target), fold(from));
        let folder = paths::folder(&from);
        let wanted = match target.as_str() {
            "" => Some(from.clone()),
            _ if target.starts_with("./") || target.starts_with("../") => paths::join(folder, &target),
            _ => Some(target.trim_start_matches('/').to_owned()),
        };
        for name in wanted.into_iter().flat_map(|wanted| [wanted.clone(), wanted + ".md"]) {
            if let Some(&exact) = self.by_path.get(&name) {
                return vec![exact];
            }
            let ending = format!("/{name}");
            let mut found = self.by_name.get(paths::file_name(&name)).cloned().unwrap_or_default();
            found.retain(|&index| self.folded[index].ends_with(&ending));
            found.order_by(|&index| {
                let file = &self.folded[index];
                (!paths::is_within(file, folder), file.len(), file)
            });
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    pub fn resolve(&self, target: &str, from: &str) -> Option<usize> {
        self.candidates(target, from).first().copied()
    }
}
