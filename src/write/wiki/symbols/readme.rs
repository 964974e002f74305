//! What the project says of itself: the opening of its README.

use crate::base::paths;
use crate::base::text::{is_chinese, one_line, shorten};
use crate::index::Inventory;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// Later paragraphs are about installing or contributing.
const PARAGRAPHS_TO_TRY: usize = 6;
const MAX_CHARS: usize = 400;

/// The README's path, and its first paragraph of prose as plain text.
pub fn opening(inventory: &Inventory) -> Option<(&'static str, String)> {
    let is_readme = |path: &str| !path.contains('/') && paths::stem(path).eq_ignore_ascii_case("readme");
    let (path, text) = inventory.manifests.iter().find(|(path, _)| is_readme(path))?;
    Some((path.as_str(), first_prose(text)?))
}

/// Reads reStructuredText and plain text as Markdown too: their paragraphs look the same.
fn first_prose(text: &str) -> Option<String> {
    let mut paragraph = String::new();
    let mut unlinked = 0;
    let mut tried = 0;
    let mut in_link = false;
    let mut in_image = false;
    let mut has_title = false;
    for event in Parser::new(text) {
        match event {
            // Past the title, a section is about something else.
            Event::Start(Tag::Heading { .. }) if has_title => break,
            Event::Start(Tag::Heading { .. }) => has_title = true,
            Event::Start(Tag::Paragraph) => (paragraph, unlinked) = (String::new(), 0),
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => in_link = !in_link,
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => in_image = !in_image,
            Event::SoftBreak | Event::HardBreak => paragraph.push(' '),
            Event::Text(words) | Event::Code(words) if !in_image => {
                let weight = |c: char| if is_chinese(c) { 3 } else { usize::from(c.is_alphabetic()) };
                unlinked += if in_link { 0 } else { words.chars().map(weight).sum() };
                paragraph.push_str(&words);
            }
            Event::End(TagEnd::Paragraph) if tried == PARAGRAPHS_TO_TRY => break,
            Event::End(TagEnd::Paragraph) => {
                tried += 1;
                let prose = one_line(&paragraph);
                // Badges, directives, tables, and lines that only introduce a list or a command.
                let is_markup = prose.starts_with(['.', '|', ':', '[', '!']) || prose.ends_with([':', '：']);
                if unlinked >= 20 && !is_markup {
                    return Some(shorten(&prose, MAX_CHARS));
                }
            }
            _ => {}
        }
    }
    None
}
