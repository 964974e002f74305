//! The paths of routes, as text.

/// Stands for a part of a path that is only known when the program runs.
pub const UNKNOWN: &str = "…";

/// Joins two parts of a path with one slash. A leading `^` replaces a parameter that ends the prefix.
pub fn join(prefix: &str, path: &str) -> String {
    let head = prefix.trim_end_matches('/');
    if let Some(replacement) = path.strip_prefix('^') {
        return match head.rsplit_once("/:") {
            Some((stem, last)) if !last.contains('/') => join(stem, replacement),
            _ => prefix.into(),
        };
    }
    match path {
        "" => prefix.into(),
        "/" if !head.is_empty() => head.into(),
        _ if head.is_empty() && path.starts_with(['*', '…']) => path.into(),
        _ => format!("{head}/{}", path.trim_start_matches('/')),
    }
}
