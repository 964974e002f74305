//! What every layer needs: errors, files, paths, text, git, phrases and the config. It knows no code and no graph.

pub mod config;
pub mod cron;
pub mod doc_tag;
pub mod embed;
pub mod encoding;
pub mod error;
pub mod files;
pub mod git;
pub mod locale;
pub mod order;
pub mod origin;
pub mod paths;
pub mod phrases;
pub mod process;
pub mod project;
pub mod seal;
pub mod secrets;
pub mod text;
pub mod threads;
pub mod xml;
pub mod yaml;

pub(crate) use embed::embedded;

/// Tells a value from any other that this build of obs may see. Another build may give another number.
pub fn digest(value: impl std::hash::Hash) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.digest()
}
