//! The registry of languages.

/// Whether some language reads files with this path's extension.
pub fn is_source(path: &str) -> bool {
    crate::paths::extension(path) == "py"
}
