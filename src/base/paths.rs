//! Project paths as text: relative to the root, with `/` on every platform. The root is `""`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;

pub fn file_name(path: &str) -> &str {
    last_slash(path).map_or(path, |at| &path[at + 1..])
}

pub fn folder(path: &str) -> &str {
    // The literal `""` points nowhere, and some processors take a hundred times as long to compare such a text.
    &path[..last_slash(path).unwrap_or(0)]
}

/// A name is short, so a plain loop beats the standard search.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

/// The file name with its folder's: short, yet it tells one `index.ts` from another.
pub fn tail(path: &str) -> &str {
    path[folder(folder(path)).len()..].trim_start_matches('/')
}

/// The file name without its last extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem)
}

pub fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The folders around a path, innermost first and ending with the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder(path)), |path| (!path.is_empty()).then(|| folder(path)))
}

/// Where the files in a folder, at any depth, lie in a list that is sorted by path.
pub fn run_within<T>(sorted: &[T], folder: &str, path: impl Fn(&T) -> &str) -> std::ops::Range<usize> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let first = sorted.partition_point(|item| path(item) < prefix.as_str());
    first..first + sorted[first..].partition_point(|item| path(item).starts_with(&prefix))
}

/// Whether `path` is `folder` or lies inside it.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Follows `relative` from `folder`; `None` if it leaves the project.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut path = String::from(folder);
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." if path.is_empty() => return None,
            ".." => path.truncate(self::folder(&path).len()),
            _ if path.is_empty() => path.push_str(part),
            _ => path.extend(["/", part]),
        }
    }
    Some(path)
}

/// How many leading folders two files share.
pub fn shared_depth(a: &str, b: &str) -> usize {
    fn parts(path: &str) -> impl Iterator<Item = &[u8]> {
        folder(path).as_bytes().split(|&byte| byte == b'/')
    }
    parts(a).zip(parts(b)).take_while(|(a, b)| a == b).count()
}

/// How many trailing parts two paths share.
pub fn shared_tail(a: &str, b: &str) -> usize {
    a.rsplit('/').zip(b.rsplit('/')).take_while(|(a, b)| a == b).count()
}

/// The path, and then the same without each of its leading folders in turn.
fn tails(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.split_once('/')?.1))
}

/// Finds things by how their paths end, which the renaming of a folder above them leaves as it was.
pub struct Tails<'p, T>(FxHashMap<&'p str, Vec<T>>);

impl<T> Default for Tails<'_, T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<'p, T: Copy> Tails<'p, T> {
    pub fn insert(&mut self, path: &'p str, value: T) {
        for tail in tails(path) {
            self.0.entry(tail).or_default().push(value);
        }
    }

    /// Those that share the longest tail with `path`, which is at least the file name.
    pub fn nearest(&self, path: &str) -> &[T] {
        tails(path).find_map(|tail| self.0.get(tail)).map_or(&[], Vec::as_slice)
    }
}

/// A path as part of a URL.
pub fn encode(path: &str) -> String {
    const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(path, IN_PATH).to_string()
}
