//! What every layer needs: errors, files, paths, text, git and the config. It knows no code and no graph.

pub mod config;
pub mod encoding;
pub mod error;
pub mod files;
pub mod git;
pub mod locale;
pub mod paths;
pub mod project;
pub mod seal;
pub mod text;
pub mod threads;
pub mod yaml;

/// The text of a file in `templates/` or `dictionaries/`, built into the binary. The parts spell its path.
macro_rules! embedded {
    ($($part:expr),+) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $($part),+))
    };
}
pub(crate) use embedded;
