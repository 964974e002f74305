//! Escaped text parses back as the same text, and any name gives a file that a link reaches.

use super::{markdown, mermaid, names};
use crate::base::text::{is_control, one_line, split_identifier};
use crate::base::{files, paths};
use crate::fuzzing::Input;
use crate::write::describe::{Dictionary, Reading};
use crate::write::vault::frontmatter;
use crate::write::vault::links::Resolver;
use crate::write::vault::markdown::{OPTIONS, outline};
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::sync::LazyLock;

/// The text without what no reader sees.
fn visible(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || is_control(c) || matches!(c, '\u{200b}' | '\u{fffd}'), "")
}

/// What a reader sees of Markdown that may open only `blocks` elements, and has no other markup.
#[track_caller]
fn seen(written: &str, blocks: usize) -> String {
    let page = markdown::tidy(written);
    assert!(!page.contains("<%") && !page.contains("<!-- obs:"), "{page:?}");
    let (mut text, mut opened) = (String::new(), 0);
    for event in Parser::new_ext(&page, OPTIONS | Options::ENABLE_MATH) {
        match event {
            Event::Text(part) | Event::Code(part) => text.push_str(&part),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. }) => panic!("{event:?} in {page:?}"),
            Event::Start(_) => opened += 1,
            Event::End(_) => {}
            _ => panic!("{event:?} in {page:?}"),
        }
    }
    assert!(!text.contains("<%"), "{page:?}");
    assert!(opened <= blocks, "{opened} blocks in {page:?}");
    visible(&text)
}

/// Fields: a text, and one that follows it on its line.
pub fn escaping(input: &Input) {
    let [plain, more] = input.fields();
    let (text, code, wanted) = (markdown::text(plain), markdown::code(plain), visible(plain));
    assert_eq!(seen(&text, 1), wanted, "{text:?}");
    assert_eq!(seen(&format!("## {text}"), 1), wanted, "{text:?}");
    assert_eq!(seen(&code, 1), wanted, "{code:?}");
    assert_eq!(seen(&markdown::fence("py", plain), 1), wanted);
    for inline in [&text, &code] {
        let table = format!("| {} | end |\n|---|---|", markdown::cell(inline));
        assert_eq!(seen(&table, 4), format!("{wanted}end"), "{table:?}");
    }
    let mut line = text.clone();
    markdown::push_text(&mut line, more);
    assert_eq!(seen(&line, 1), visible(&format!("{plain}{more}")), "{line:?}");

    let mut line = text;
    markdown::push_wikilink(&mut line, &["a.md"], Some(more), &format!("x{more}"));
    assert_eq!(Vec::from_iter(outline(&line).links.into_iter().map(|it| it.0.target)), ["a.md"], "{line:?}");

    assert_eq!(serde_yaml::from_str::<String>(&frontmatter::quote(plain)).unwrap(), plain);
    let page = format!("---\nkey: {}\n---\n", frontmatter::quote(&markdown::property(plain)));
    assert_eq!(outline(&page).links, [], "{page:?}");

    super::documents::quoted::assert_harmless(plain);

    let label = mermaid::label(plain);
    assert!(
        !label.is_empty() && !label.contains(|c: char| c.is_control() || "\"<>[]{}()|`%&\\".contains(c)),
        "{label:?}"
    );
}

/// The input is the name of a file or a symbol.
pub fn names(input: &Input) {
    static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(Dictionary::default);
    let name = input.text;
    let file = names::with_hash(&names::file_name(name), name) + ".md";
    assert!(file.len() <= 255 && !file.starts_with('.') && !file.contains('/'), "{file:?}");

    let path = format!("symbols/{0}/{0}.md", names::file_name(name));
    assert!(files::is_plain_relative(&path) && !path.contains(['<', '>', ':', '"', '|', '?', '*']), "{path:?}");
    let mut link = String::new();
    markdown::push_wikilink(&mut link, &[&path], None, &format!("x{name}"));
    let links = outline(&markdown::tidy(&link)).links;
    assert!(links.len() == 1 && Resolver::new([&path]).resolve(&links[0].0.target, "project.md").is_some(), "{link:?}");

    let tag = markdown::tag(name);
    assert!(tag.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) && !tag.chars().all(char::is_numeric));
    assert_eq!(markdown::heading_key(&markdown::anchor(name)), markdown::heading_key(name));
    assert!(paths::join("a/b", name).is_none_or(|path| path.split('/').all(|part| part != "..")));

    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    assert_eq!(letters(&split_identifier(name).concat()), letters(name));
    for reading in [Reading::Action, Reading::Thing, Reading::Either] {
        assert!(DICTIONARY.translate(name, reading).is_none_or(|chinese| !one_line(&chinese).is_empty()));
    }
}
