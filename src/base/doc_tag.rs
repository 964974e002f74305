//! The inline tags of Javadoc and JSDoc: `{@link Cart#total the total}`, `{@code x}`.

/// What a tag shows.
pub struct DocTag {
    pub text: String,
    pub is_code: bool,
}

impl DocTag {
    /// The tag that a text starts with, and what follows it.
    pub fn read(text: &str) -> Option<(Self, &str)> {
        let body = text.strip_prefix("{@")?;
        let mut depth = 1;
        let end = body.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        })?;
        let (tag, inside) = body[..end].split_once(' ').unwrap_or((&body[..end], ""));
        let inside = inside.trim();
        let (text, is_code) = match tag {
            "link" | "linkplain" | "linkcode" | "see" => {
                let after_parameters = inside.find(')').unwrap_or(0);
                let target_end =
                    inside[after_parameters..].find([' ', '|']).map_or(inside.len(), |at| at + after_parameters);
                match inside[target_end..].trim_matches([' ', '|']) {
                    "" => (inside[..target_end].trim_start_matches('#').replace('#', "."), true),
                    label => (label.into(), false),
                }
            }
            _ => (inside.into(), matches!(tag, "code" | "value")),
        };
        Some((Self { text, is_code }, &body[end + 1..]))
    }
}

/// The text with what each tag shows in its place.
pub fn without_tags(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some((at, (tag, rest))) = text.find("{@").and_then(|at| Some((at, DocTag::read(&text[at..])?))) {
        plain.extend([&text[..at], &tag.text]);
        text = rest;
    }
    plain + text
}
