//! File names that work in Obsidian on every platform.

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

/// Leaves room under the usual 255 for two hashes, an extension and a temporary suffix.
const MAX_BYTES: usize = 180;

/// One part of a path, changed only where it would break a link or a file system.
pub fn file_name(name: &str) -> String {
    let is_forbidden = |c: char| crate::base::text::is_control(c) || "<>:\"/\\|?*#^[]`".contains(c);
    let mut safe: String = name.nfc().map(|c| if is_forbidden(c) { '_' } else { c }).collect();
    if safe.contains("%%") {
        safe = safe.replace('%', "_");
    }
    if safe.starts_with(['.', ' ']) {
        safe.replace_range(..1, "_");
    }
    if safe.len() > MAX_BYTES {
        safe.truncate(safe.floor_char_boundary(MAX_BYTES));
        safe = with_hash(&safe, name);
    }
    if safe.is_empty() || safe.ends_with(['.', ' ']) {
        safe.push('_');
    }
    let stem = safe.find('.').unwrap_or(safe.len());
    if is_windows_device(&safe[..stem]) {
        safe.insert(stem, '_');
    }
    safe
}

fn is_windows_device(stem: &str) -> bool {
    stem.len() <= 4
        && matches!(
            stem.to_ascii_lowercase().as_bytes(),
            b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}

/// Names with the same key are one file on macOS and Windows, and one target to a link.
pub fn clash_key(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfc().collect::<String>().to_lowercase() }
}

/// Tells a name apart from those it clashes with, by the id of what it names.
pub fn with_hash(name: &str, id: &str) -> String {
    format!("{name}~{:08x}", xxh3_64(id.as_bytes()) >> 32)
}
