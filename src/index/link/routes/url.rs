//! The paths of routes, as text.

/// Stands for a part of a path that is only known when the program runs.
pub const UNKNOWN: &str = "…";

/// Joins two parts of a path with one slash.
pub fn join(prefix: &str, path: &str) -> String {
    let head = prefix.trim_end_matches('/');
    match path {
        "" => prefix.into(),
        "/" if !head.is_empty() => head.into(),
        _ if head.is_empty() && path.starts_with(['*', '…']) => path.into(),
        _ => format!("{head}/{}", path.trim_start_matches('/')),
    }
}
