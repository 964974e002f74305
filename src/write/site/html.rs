//! Makes text, addresses and a note's own HTML safe in a page. Each kind of escaping lives here only.

use crate::base::config::SourceLinks;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
const MAX_UNBROKEN_BYTES: usize = 22;
const MIN_PIECE_BYTES: usize = 8;
const SCHEMES: [&str; 5] = ["http", "https", "mailto", "tel", "obsidian"];
/// With no attribute, none of these can run or fetch anything.
const HARMLESS_TAGS: [&str; 17] = [
    "b", "br", "code", "del", "details", "em", "hr", "i", "ins", "kbd", "mark", "small", "strong", "sub", "summary",
    "sup", "u",
];

/// Text for an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' => escaped.push(c),
            _ if crate::base::text::is_control(c) => {}
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A name for an element. A long one may break before its separators, so that a table can stay narrow.
pub fn breakable(name: &str) -> String {
    if name.len() <= MAX_UNBROKEN_BYTES {
        return escape(name);
    }
    let (mut html, mut start) = (String::new(), 0);
    for (at, _) in name.match_indices(['.', '/', '_']) {
        if at - start >= MIN_PIECE_BYTES && name[..at].ends_with(char::is_alphanumeric) {
            html.extend([&escape(&name[start..at]), "<wbr>"]);
            start = at;
        }
    }
    html + &escape(&name[start..])
}

/// A path or fragment as part of a URL. It needs no further escaping.
pub fn encode(path: &str) -> String {
    utf8_percent_encode(path, IN_PATH).to_string()
}

/// The way up from a file of the site to its top: empty, or ending with `/`.
pub fn root(from: &str) -> String {
    "../".repeat(from.matches('/').count())
}

/// The relative address of one file of the site, and of an element in it, as seen from another.
pub fn href(from: &str, to: &str, id: Option<&str>) -> String {
    let shared = from.split_inclusive('/').zip(to.split_inclusive('/')).take_while(|(a, b)| a == b && a.ends_with('/'));
    let shared: usize = shared.map(|(folder, _)| folder.len()).sum();
    let file = || root(&from[shared..]) + &encode(&to[shared..]);
    match id {
        Some(id) if from == to => format!("#{}", encode(id)),
        Some(id) => format!("{}#{}", file(), encode(id)),
        None => file(),
    }
}

/// Whether an address outside the site may be linked to: the web, mail, or an editor that `source_links` knows.
pub fn is_safe_address(address: &str) -> bool {
    let Some((scheme, _)) = address.split_once(':') else { return false };
    let scheme = scheme.to_ascii_lowercase();
    SCHEMES.contains(&scheme.as_str())
        || matches!(SourceLinks::try_from(scheme), Ok(SourceLinks::Editor(_) | SourceLinks::JetBrains(_)))
}

/// A note's raw HTML without its comments, and with all but a few bare tags shown as text.
pub fn defuse(raw: &str) -> String {
    let (mut safe, mut rest) = (String::new(), raw);
    while let Some((before, after)) = rest.split_once('<') {
        safe.push_str(&escape(before));
        let harmless = |(tag, _): &(&str, &str)| {
            let name = tag.strip_prefix('/').unwrap_or(tag).trim_end_matches([' ', '/']);
            HARMLESS_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name))
        };
        let tag = after.find(['<', '>']).and_then(|end| Some((&after[..end], after[end..].strip_prefix('>')?)));
        rest = if let Some(comment) = after.strip_prefix("!--") {
            comment.split_once("-->").map_or("", |(_, rest)| rest)
        } else if let Some((tag, rest)) = tag.filter(harmless) {
            safe.extend(["<", tag, ">"]);
            rest
        } else {
            safe.push_str("&lt;");
            after
        };
    }
    safe + &escape(rest)
}

/// An SVG as the source of an `<img>`, where no script in it runs and nothing is fetched.
pub fn svg_source(svg: &[u8]) -> String {
    format!("data:image/svg+xml,{}", percent_encoding::percent_encode(svg, IN_PATH))
}
