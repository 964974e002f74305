//! Makes one page of the two versions that a conflicted merge left in a file.
//!
//! The generated part is written again in any case, so it only has to lose nothing. What both sides
//! added to the notes is kept; where both changed the same words, the conflict stays for a person.

use super::conflict::{self, Hunk};
use super::document::{Document, MARKER};
use super::notes::{self, Belongings, Guest};
use super::{bytes, manifest, parse};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::LazyCell;
use std::ops::Range;

/// The page in a text that may hold conflicts. `ancestor` is as [`conflict::ancestor`].
pub(super) fn document(path: &str, text: &str, ancestor: &dyn Fn() -> Option<Vec<u8>>) -> Option<Document> {
    let as_written = parse::document(text);
    let mut hunks = conflict::hunks(text);
    if hunks.is_empty() {
        return as_written;
    }
    let ancestor = LazyCell::new(|| ancestor().map(|bytes| bytes::to_text(&bytes).replace("\r\n", "\n")));
    let notes_start = notes_start(text, &hunks);
    hunks.retain(|hunk| {
        let written = text[hunk.range.clone()].replace("\r\n", "\n");
        if notes_start.is_none_or(|start| hunk.range.start < start) {
            // A doc comment may show a conflict.
            return !as_written.as_ref().is_some_and(|page| !page.is_edited && page.body.contains(&written));
        }
        // Without the ancestor, an addition cannot be told from a change. Our own blocks must be whole, though.
        ancestor.as_ref().map_or_else(|| notes::has_guest_marker(&written), |ancestor| !ancestor.contains(&written))
    });
    if hunks.is_empty() {
        return as_written;
    }

    let side = |text: String| document(path, &text, &|| None);
    let mut ours = side(conflict::resolved(text, &hunks, |hunk| hunk.ours.to_owned()))?;
    let mut theirs = side(conflict::resolved(text, &hunks, |hunk| hunk.theirs.to_owned()))?;
    if !ours.properties.belong_at(path) && theirs.properties.belong_at(path) {
        std::mem::swap(&mut ours, &mut theirs);
    }
    take_generated_part(&mut ours, &mut theirs);
    if ours.tail == theirs.tail && ours.properties.personal() == theirs.properties.personal() {
        return Some(ours);
    }
    if let Some(guest) = other_orphan(&ours, &theirs) {
        ours.set_notes(notes::with_guest(&ours.notes(), &guest, manifest::locale_of(&ours.body), notes::join));
        return Some(ours);
    }
    let base = ancestor.as_ref().map(|text| parse::document(text).unwrap_or_default());
    match (merge_notes(base.as_ref().map(Document::notes).as_deref(), &ours.notes(), &theirs.notes()), notes_start) {
        (Some(notes), _) => ours.set_notes(notes),
        (None, Some(start)) => ours.tail = text[start..].to_owned(),
        (None, None) => ours.set_notes(in_conflict(&ours.notes(), &theirs.notes())),
    }
    let properties = ours.properties.changes_of(&theirs.properties, base.as_ref().map(|base| &base.properties));
    ours.adopt(&Belongings { text: String::new(), properties });
    Some(ours)
}

/// Where the notes begin, unless the marker is itself in a conflict.
fn notes_start(text: &str, hunks: &[Hunk]) -> Option<usize> {
    let marker = parse::find_marker(text)?;
    (!hunks.iter().any(|hunk| hunk.range.contains(&marker))).then_some(marker + MARKER.len())
}

/// Gives `ours` the lines of both bodies, and each side the knowledge of what the other generated.
fn take_generated_part(ours: &mut Document, theirs: &mut Document) {
    let our_names: FxHashSet<String> = ours.defined_names().into_iter().collect();
    let their_names: FxHashSet<String> = theirs.defined_names().into_iter().collect();
    ours.one_sided_names.extend(our_names.symmetric_difference(&their_names).cloned());
    ours.word_marks = [ours.all_word_marks(), theirs.all_word_marks()].concat();

    let our_lines: FxHashSet<&str> = ours.body.split_inclusive('\n').collect();
    let more: String = theirs.body.split_inclusive('\n').filter(|line| !our_lines.contains(line)).collect();
    ours.body.push_str(&more);
    if !ours.preamble.contains(&theirs.preamble) {
        ours.preamble.push_str(&theirs.preamble);
    }
    ours.properties.share_marks(&mut theirs.properties);
    ours.is_edited = true;
    ours.is_merged = true;
}

/// Two branches may each have put orphaned notes in a file of this name, on different subjects.
fn other_orphan(ours: &Document, theirs: &Document) -> Option<Guest> {
    let guest = Guest {
        from: theirs.properties.text("obs_from")?,
        subject: theirs.subject()?,
        belongings: theirs.belongings(),
    };
    let is_same = ours.subject().is_some_and(|subject| subject.is_named_as(&guest.subject))
        || notes::overlap(&ours.belongings().text, &guest.belongings.text);
    (ours.is_orphan() && !is_same && notes::guests(&theirs.notes()).is_empty()).then_some(guest)
}

fn in_conflict(ours: &str, theirs: &str) -> String {
    format!("\n<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n", notes::core(ours), notes::core(theirs))
}

/// The page's own notes and each guest's are merged apart. `None` if a person has to decide.
fn merge_notes(base: Option<&str>, ours: &str, theirs: &str) -> Option<String> {
    if let Some(Ok(merged)) = base.map(|base| diffy::merge(base, ours, theirs))
        && !doubles(&merged, ours, theirs)
    {
        return Some(merged);
    }
    let own_base = base.map(notes::without_guests);
    let mut merged = merge_text(own_base.as_deref(), &notes::without_guests(ours), &notes::without_guests(theirs))?;
    let base_guests = base.map(Block::all).unwrap_or_default();
    let our_guests = Block::all(ours);
    let their_guests = Block::all(theirs);
    let only_theirs = their_guests.iter().filter(|block| block.among(&our_guests).is_none());
    for block in our_guests.iter().chain(only_theirs) {
        let before = block.among(&base_guests).map(|before| before.text);
        let text = match block.among(&their_guests).filter(|_| block.among(&our_guests).is_some()) {
            Some(other) => merge_text(base.map(|_| before.unwrap_or("")), block.text, other.text)?,
            // The other side has taken it elsewhere.
            None if before == Some(block.text) => continue,
            None => block.text.to_owned(),
        };
        merged = notes::append(&merged, &format!("{}\n{}\n\n{}", block.header, notes::core(&text), notes::GUEST_END));
    }
    Some(merged)
}

/// A guest as it is written.
struct Block<'n> {
    guest: Guest,
    header: &'n str,
    /// All between the two markers.
    text: &'n str,
}

impl<'n> Block<'n> {
    fn all(notes: &'n str) -> Vec<Self> {
        let block = |(range, guest): (Range<usize>, Guest)| {
            let (header, rest) = notes[range].split_once('\n')?;
            Some(Self { guest, header, text: rest.rsplit_once(notes::GUEST_END)?.0 })
        };
        notes::guests(notes).into_iter().filter_map(block).collect()
    }

    fn among<'b, 't>(&self, blocks: &'b [Block<'t>]) -> Option<&'b Block<'t>> {
        blocks.iter().find(|other| other.guest.subject.is_named_as(&self.guest.subject))
    }
}

/// `None` if both sides changed the same lines of `base`.
fn merge_text(base: Option<&str>, ours: &str, theirs: &str) -> Option<String> {
    let Some(base) = base.filter(|base| !base.trim().is_empty()) else { return Some(notes::join(ours, theirs)) };
    let [base, ours, theirs] = [base, ours, theirs].map(|text| format!("{}\n", text.trim_end()));
    let merged =
        diffy::merge(&base, &ours, &theirs).map_or_else(|conflicted| with_both_additions(&conflicted), Some)?;
    Some(if doubles(&merged, &ours, &theirs) { notes::join(&ours, &theirs) } else { merged })
}

/// `None` unless the sides of each conflict only add lines.
fn with_both_additions(conflicted: &str) -> Option<String> {
    let hunks = conflict::hunks(conflicted);
    let only_adds = |hunk: &Hunk| {
        let is_kept = |line: &str| [hunk.ours, hunk.theirs].iter().all(|side| side.lines().any(|other| other == line));
        hunk.base.lines().all(|line| line.trim().is_empty() || is_kept(line))
    };
    let are_additions = !hunks.is_empty() && hunks.iter().all(only_adds);
    are_additions.then(|| conflict::resolved(conflicted, &hunks, |hunk| notes::join(hunk.ours, hunk.theirs)))
}

/// Whether a line that both sides added is there twice, as a merge by lines may put it in two places.
fn doubles(merged: &str, ours: &str, theirs: &str) -> bool {
    let mut counts: FxHashMap<&str, [usize; 3]> = FxHashMap::default();
    for (index, text) in [merged, ours, theirs].into_iter().enumerate() {
        for line in text.lines().filter(|line| line.contains(char::is_alphanumeric)) {
            counts.entry(line).or_default()[index] += 1;
        }
    }
    counts.into_values().any(|[merged, ours, theirs]| merged > ours.max(theirs))
}
