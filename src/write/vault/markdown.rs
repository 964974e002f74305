//! Reads a note as Obsidian does: its links, headings, block ids and comments.

use super::frontmatter;
use crate::base::order::Order;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream};
use std::ops::Range;

/// For the text after the frontmatter. The parser's own idea of frontmatter is not Obsidian's.
pub const OPTIONS: Options = Options::ENABLE_WIKILINKS
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES);
/// The kind of callout that holds source code, which a site publishes only when told to.
pub const SOURCE_CALLOUT: &str = "obs-source";
/// Opens the comment in which a diagram says where its nodes lead: `%% pages: n0 a.md#total | n1 b.md %%`.
pub const NODE_PAGES: &str = "%% pages:";

/// A link or embed that points into the vault.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// Empty for the note itself.
    pub target: String,
    /// A heading, or a block id with its `^`.
    pub anchor: Option<String>,
}

impl Link {
    /// From the parser's link or image; `None` if it leads out of the vault.
    pub fn new(kind: LinkType, destination: &str) -> Option<Self> {
        match kind {
            // In a table the pipe is escaped, and the parser leaves the backslash.
            LinkType::WikiLink { .. } => Some(Self::parse(destination.trim_end_matches('\\'))),
            LinkType::Autolink | LinkType::Email => None,
            _ if destination.is_empty() || destination.contains(':') || destination.starts_with("//") => None,
            _ => Some(Self::parse(&percent_decode_str(destination).decode_utf8_lossy())),
        }
    }

    /// From what stands between `[[` and `]]`.
    pub fn parse(text: &str) -> Self {
        let mut parts = text.split('|').next().unwrap_or("").split('#').map(str::trim);
        let target = parts.next().unwrap_or("").to_owned();
        Self { target, anchor: parts.next_back().filter(|anchor| !anchor.is_empty()).map(String::from) }
    }
}

#[derive(Debug, Default)]
pub struct Outline {
    /// Each with its line.
    pub links: Vec<(Link, usize)>,
    pub headings: Vec<String>,
    pub block_ids: Vec<String>,
}

/// `text` may start with frontmatter, where quoted wikilinks count too.
pub fn outline(text: &str) -> Outline {
    let (yaml, body) = frontmatter::split(text).unwrap_or(("", text));
    let mut outline = Outline::default();
    for (line, number) in yaml.lines().zip(2..) {
        let quoted = line.match_indices("[[").filter(|(at, _)| line[..*at].ends_with(['"', '\'']));
        let inner = quoted
            .filter_map(|(at, _)| line[at + 2..].split_once("]]"))
            .filter(|(_, rest)| rest.starts_with(['"', '\'']));
        outline.links.extend(inner.map(|(link, _)| (Link::parse(link), number)));
    }
    let breaks: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    let line_at = |offset: usize| breaks.partition_point(|&at| at < text.len() - body.len() + offset) + 1;
    let (mut heading, mut in_code, mut in_comment) = (None::<String>, false, false);
    for (event, range) in Parser::new_ext(body, OPTIONS).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Start(Tag::Heading { .. }) => heading = Some(String::new()),
            Event::End(TagEnd::Heading(_)) => outline.headings.extend(heading.take()),
            Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. })
                if !in_comment =>
            {
                outline.links.extend(Link::new(link_type, &dest_url).map(|link| (link, line_at(range.start))));
            }
            Event::Code(code) => heading.iter_mut().for_each(|heading| heading.push_str(&code)),
            Event::Text(words) if !in_code => {
                heading.iter_mut().for_each(|heading| heading.push_str(&words));
                in_comment ^= words.matches("%%").count() % 2 == 1;
                let last = words.rsplit(' ').next().filter(|word| word.starts_with('^'));
                outline.block_ids.extend(last.map(String::from));
            }
            _ => {}
        }
    }
    outline
}

/// Where the `%%` are that open and close comments.
fn comment_marks(body: &str) -> Vec<usize> {
    if !body.contains("%%") {
        return Vec::new();
    }
    let events = Parser::new_ext(body, OPTIONS).into_offset_iter();
    let code = events.filter(|(event, _)| matches!(event, Event::Code(_) | Event::End(TagEnd::CodeBlock)));
    let code: Vec<Range<usize>> = code.map(|(_, range)| range).collect();
    let is_code = |at: usize| code.get(code.partition_point(|it| it.end <= at)).is_some_and(|it| it.contains(&at));
    body.match_indices("%%").map(|(at, _)| at).filter(|&at| !is_code(at) && !is_escaped(body, at)).collect()
}

/// Each `%% comment %%`. One that is never closed runs to the end.
pub(super) fn comments(body: &str) -> Vec<Range<usize>> {
    let range = |marks: &[usize]| marks[0]..marks.get(1).map_or(body.len(), |closing| closing + "%%".len());
    comment_marks(body).chunks(2).map(range).collect()
}

pub(super) fn ends_in_comment(body: &str) -> bool {
    comment_marks(body).len() % 2 == 1
}

pub fn is_escaped(body: &str, at: usize) -> bool {
    body[..at].ends_with('\\')
}

/// The text with its last code block and comment closed. Text put after an open one would have its own
/// comments shown.
pub(super) fn closed(text: &str) -> String {
    let mut closed = text.to_owned();
    for closer in [open_fence(text), ends_in_comment(text).then_some("%%")].into_iter().flatten() {
        if !closed.ends_with('\n') {
            closed.push('\n');
        }
        closed.extend([closer, "\n"]);
    }
    closed
}

pub(super) fn fenced_blocks(text: &str) -> Vec<Range<usize>> {
    let events = Parser::new_ext(text, OPTIONS).into_offset_iter();
    let blocks = events.filter(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)))));
    blocks.map(|(_, range)| range).collect()
}

/// Whether two texts differ only in how their Markdown is laid out.
pub(super) fn look_alike(one: &str, other: &str) -> bool {
    let events = |text| TextMergeStream::new(Parser::new_ext(text, OPTIONS));
    events(one).eq(events(other))
}

fn open_fence(text: &str) -> Option<&str> {
    let probe = format!("{text}\n\nmore");
    let block = fenced_blocks(&probe).pop().filter(|block| block.end == probe.len())?;
    let opening = text[block.start..].trim_start();
    Some(&opening[..opening.len() - opening.trim_start_matches(['`', '~']).len()])
}

/// The text in pieces that make sense only whole: a comment, a code block, a table, or else a line.
pub(super) fn pieces(text: &str) -> Vec<&str> {
    let mut wholes = comments(text);
    for (event, range) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
        if matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::Table(_) | Tag::HtmlBlock)) {
            wholes.push(range);
        }
    }
    wholes.order_by(|whole| whole.start);
    let mut wholes = wholes.into_iter().peekable();
    let mut pieces = Vec::new();
    let (mut start, mut end, mut reach) = (0, 0, 0);
    for line in text.split_inclusive('\n') {
        end += line.len();
        while let Some(whole) = wholes.next_if(|whole| whole.start < end) {
            reach = reach.max(whole.end);
        }
        if reach <= end {
            pieces.push(&text[start..end]);
            start = end;
        }
    }
    pieces
}
