//! The text below a page's marker: a person's notes, and the marked blocks within them.
//!
//! A *guest* is the notes of a symbol that has no page of its own. They stay on the page that shows
//! it, in a block that says whose they are, until it has a page again. Line ends here are `\n`.

use super::privacy::Privacy;
use super::{Subject, frontmatter, markdown, wording};
use crate::base::locale::Locale;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use std::ops::Range;

pub(super) const GUEST_START: &str = "<!-- obs:moved ";
pub(super) const GUEST_END: &str = "<!-- /obs:moved -->";
pub(super) const PROPERTIES_INFO: &str = "yaml properties";

/// What a person wrote about one subject.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Belongings {
    pub text: String,
    /// YAML.
    pub properties: String,
}

impl Belongings {
    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty() && self.properties.is_empty()
    }

    pub fn is_private(&self) -> bool {
        Privacy::of_properties(&self.properties) != Privacy::Public
    }

    /// For a place where the properties cannot be real ones.
    pub fn to_text(&self) -> String {
        match self.properties.as_str() {
            "" => self.text.clone(),
            yaml => format!("\n{}{}", fenced(PROPERTIES_INFO, yaml), self.text),
        }
    }

    fn from_text(text: &str) -> Self {
        let parts = text.trim_start().split_once('\n').and_then(|(first, rest)| {
            let fence = first.strip_suffix(PROPERTIES_INFO).filter(|fence| fence.starts_with("```"))?;
            rest.split_once(&format!("\n{fence}\n"))
        });
        let (properties, text) = parts.map_or((String::new(), text), |(yaml, text)| (format!("{yaml}\n"), text));
        Self { properties, text: format!("\n{}\n", core(text)) }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Guest {
    /// The page where the notes were written.
    pub from: String,
    pub subject: Subject,
    pub belongings: Belongings,
}

impl Guest {
    pub fn to_text(&self, locale: Locale) -> String {
        let Subject { path, qualified_name, sketch } = &self.subject;
        let [from, path, symbol, sketch] =
            [&self.from, path, qualified_name, sketch].map(|text| frontmatter::quote(text));
        let header = format!(r#"{GUEST_START}{{"from":{from},"path":{path},"symbol":{symbol},"sketch":{sketch}}} -->"#);
        let title = wording::guest_title(locale, &self.subject);
        format!("{header}\n{title}\n\n{}\n\n{GUEST_END}\n", core(&markdown::closed(&self.belongings.to_text())))
    }

    fn parse(header: &str, text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Header {
            from: String,
            path: String,
            symbol: String,
            sketch: String,
        }
        let Header { from, path, symbol, sketch } = serde_json::from_str(header.strip_suffix("-->")?).ok()?;
        let subject = Subject { path, qualified_name: symbol, sketch };
        let titles = [Locale::En, Locale::Zh].map(|locale| wording::guest_title(locale, &subject) + "\n");
        let text = titles.iter().find_map(|title| text.strip_prefix(title)).unwrap_or(text);
        Some(Self { from, subject, belongings: Belongings::from_text(text) })
    }
}

/// Each line with its range, leaving out those in code fences: a marker shown there is only text.
fn live_lines(notes: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let (mut start, mut fence) = (0, 0);
    notes.split_inclusive('\n').filter_map(move |line| {
        let (range, ticks) = (start..start + line.len(), line.bytes().take_while(|&byte| byte == b'`').count());
        start = range.end;
        // A fence that is never closed hides nothing.
        if fence == 0 && ticks >= 3 && notes[start..].contains(&format!("\n{}", &line[..ticks])) {
            fence = ticks;
        } else if ticks >= fence {
            fence = 0;
        }
        (fence == 0).then(|| (range, line.trim_end()))
    })
}

pub(super) fn guests(notes: &str) -> Vec<(Range<usize>, Guest)> {
    let (mut guests, mut open) = (Vec::new(), None);
    for (range, line) in live_lines(notes) {
        if let Some(header) = line.strip_prefix(GUEST_START) {
            open = Some((range, header));
        } else if let Some((first, header)) = open.take_if(|_| line == GUEST_END) {
            guests.extend(
                Guest::parse(header, &notes[first.end..range.start]).map(|guest| (first.start..range.end, guest)),
            );
        }
    }
    guests
}

pub(super) fn has_guest_marker(text: &str) -> bool {
    text.contains(GUEST_START) || text.contains(GUEST_END)
}

pub(super) fn guest_ranges(notes: &str) -> Vec<Range<usize>> {
    guests(notes).into_iter().map(|(range, _)| range).collect()
}

pub(super) fn without_guests(notes: &str) -> String {
    guests(notes).into_iter().rev().fold(notes.to_owned(), |notes, (range, _)| cut(&notes, range))
}

/// Adds a guest. If one is there for the same subject, `combine` gives the text of both.
pub(super) fn with_guest(notes: &str, new: &Guest, locale: Locale, combine: fn(&str, &str) -> String) -> String {
    let Some((range, mut guest)) = guests(notes).into_iter().find(|(_, guest)| guest.subject.is_named_as(&new.subject))
    else {
        return append(notes, &new.to_text(locale));
    };
    guest.belongings.text = combine(&guest.belongings.text, &new.belongings.text);
    if !guest.belongings.properties.contains(&new.belongings.properties) {
        guest.belongings.properties.push_str(&new.belongings.properties);
    }
    [&notes[..range.start], &guest.to_text(locale), &notes[range.end..]].concat()
}

/// Adds what is new in text that came from another page or branch. An interrupted move is made again,
/// so doing it twice, even after more was typed at the old place, must not double the text.
pub(super) fn join(notes: &str, new: &str) -> String {
    let own = without_guests(notes);
    if core(new).is_empty() || format!("\n{own}\n").contains(&format!("\n{}\n", core(new))) {
        notes.to_owned()
    } else if core(notes).is_empty()
        || core(new).strip_prefix(core(notes)).is_some_and(|more| more.starts_with([' ', '\n']))
    {
        new.to_owned()
    } else {
        let unseen = unseen(&own, new);
        if unseen.trim().is_empty() { notes.to_owned() } else { append(notes, &unseen) }
    }
}

fn said(text: &str) -> FxHashSet<&str> {
    markdown::pieces(text).into_iter().map(str::trim).filter(|piece| piece.contains(char::is_alphanumeric)).collect()
}

/// `new` without the lines that `old` has too. A heading stays if the text under it does.
fn unseen(old: &str, new: &str) -> String {
    let said = said(old);
    let mut kept = Vec::new();
    let mut is_next_kept = false;
    for piece in markdown::pieces(new).into_iter().rev() {
        let is_blank = piece.trim().is_empty();
        if !is_blank {
            is_next_kept = !said.contains(piece.trim()) || is_next_kept && piece.starts_with('#');
        }
        if is_blank || is_next_kept {
            kept.push(piece);
        }
    }
    kept.into_iter().rev().collect()
}

/// Whether two texts have grown from the same note.
pub(super) fn overlap(one: &str, other: &str) -> bool {
    let (one, other) = (core(one), core(other));
    if one.is_empty() || other.is_empty() {
        return false;
    }
    other.starts_with(one) || said(one).intersection(&said(other)).any(|piece| !piece.starts_with('#'))
}

/// Adds text as a paragraph of its own.
pub(super) fn append(notes: &str, new: &str) -> String {
    let notes = markdown::closed(notes);
    let gap = if notes.trim().is_empty() && notes.ends_with('\n') || notes.ends_with("\n\n") {
        ""
    } else if notes.ends_with('\n') || notes.is_empty() {
        "\n"
    } else {
        "\n\n"
    };
    format!("{notes}{gap}{}\n", core(new))
}

/// Takes out a block, with the blank line that [`append`] put before it.
pub(super) fn cut(notes: &str, range: Range<usize>) -> String {
    let (before, after) = (&notes[..range.start], &notes[range.end..]);
    let has_spare_line = before.ends_with("\n\n") && (after.is_empty() || after.starts_with('\n'));
    [&before[..before.len() - usize::from(has_spare_line)], after].concat()
}

/// Sets the block with this name to `text`, or takes it out.
pub(super) fn with_block(notes: &str, name: &str, text: Option<&str>) -> String {
    let (start, end) = (format!("<!-- obs:block {name} -->"), format!("<!-- /obs:block {name} -->"));
    let guests = guests(notes);
    let mut open = None;
    let mut own_lines =
        live_lines(notes).filter(|(line, _)| !guests.iter().any(|(guest, _)| guest.contains(&line.start)));
    let range = own_lines.find_map(|(range, line)| {
        open = if line == start { Some(range.start) } else { open };
        open.filter(|_| line == end).map(|first| first..range.end)
    });
    let block = text.map(|text| format!("{start}\n{}\n{end}\n", core(&without_markers(text))));
    match (range, block) {
        (Some(range), Some(block)) => [&notes[..range.start], &block, &notes[range.end..]].concat(),
        (Some(range), None) => cut(notes, range),
        (None, Some(block)) => append(notes, &block),
        (None, None) => notes.to_owned(),
    }
}

/// Text from outside with `\n` line ends and none of our markers: each gets a zero-width space.
pub(super) fn without_markers(text: &str) -> String {
    text.replace("\r\n", "\n").replace("<!-- obs:", "<!-- obs:\u{200b}").replace("<!-- /obs:", "<!-- /obs:\u{200b}")
}

/// The text without blank lines around it. The first line's indentation may mean something.
pub(super) fn core(text: &str) -> &str {
    let blank = &text[..text.len() - text.trim_start().len()];
    text[blank.rfind('\n').map_or(0, |at| at + 1)..].trim_end()
}

/// A code block that nothing in `text` can close.
pub(super) fn fenced(info: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{info}\n{}\n{fence}\n", core(text))
}
