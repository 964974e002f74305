//! Reads XML, through roxmltree.

use roxmltree::{Document, ParsingOptions};

/// The parser recurses, so a deeper document could overflow the stack.
const MAX_DEPTH: usize = 200;

pub fn is_xml(path: &str) -> bool {
    matches!(super::paths::extension(path), "xml" | "csproj")
}

/// The document, or the line at which it stops being XML that can be read.
pub fn parse(text: &str) -> Result<Document<'_>, usize> {
    let mut depth = 0usize;
    for (at, _) in text.match_indices('<') {
        let tag = text[at + 1..].split('<').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(text[..at].matches('\n').count() + 1);
        }
    }
    // Reports begin with a DOCTYPE. Nothing that it names is fetched.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|cause| cause.pos().row as usize)
}
