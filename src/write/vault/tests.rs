//! What the binary cannot show: the work that the cache saves, and the calls of other stages.

use super::*;
use crate::base::error::Result;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

struct Fixed {
    entries: Vec<Entry>,
    contents: Vec<Content>,
    rendered: AtomicUsize,
}

/// The kind of each file follows from its extension.
fn fixed(files: &[(&str, &str)]) -> Fixed {
    let content = |&(path, text): &(&str, &str)| match crate::base::paths::extension(path) {
        "md" => Content::Note { properties: vec![("tags", Property::List(vec![text.into()]))], body: text.into() },
        "json" => Content::Seed(text.into()),
        _ => Content::Data(text.into()),
    };
    let entries = files.iter().map(|(path, _)| Entry { path: path.to_string(), subject: None }).collect();
    Fixed { entries, contents: files.iter().map(content).collect(), rendered: AtomicUsize::new(0) }
}

impl Pages for Fixed {
    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn draft(&self, index: usize, known: Option<&Basis>) -> Result<Draft> {
        let content = self.contents[index].clone();
        let view_hash = xxhash_rust::xxh3::xxh3_64(format!("{content:?}").as_bytes());
        let content = known.is_none_or(|known| known.view_hash != view_hash).then_some(content);
        self.rendered.fetch_add(usize::from(content.is_some()), Ordering::Relaxed);
        Ok(Draft { basis: Basis::of_view(view_hash), content, was_examined: true })
    }

    fn successors(&self, lost: &[Subject]) -> Vec<Vec<Successor>> {
        vec![Vec::new(); lost.len()]
    }
}

fn build(vault: &Path, files: &[(&str, &str)]) -> Report {
    write(vault, &fixed(files), &Options::default(), &State::default()).unwrap()
}

fn text(vault: &Path, path: &str) -> String {
    fs::read_to_string(vault.join(path)).unwrap()
}

#[test]
fn the_cache_spares_unchanged_pages_but_not_touched_ones() {
    let vault = tempfile::tempdir().unwrap();
    let state = build(vault.path(), &[("a.md", "a"), ("b.md", "b"), ("c.md", "c")]).state;
    fs::write(vault.path().join("c.md"), "").unwrap();
    let pages = fixed(&[("a.md", "a"), ("b.md", "new"), ("c.md", "c")]);
    assert_eq!(write(vault.path(), &pages, &Options::default(), &state).unwrap().written, ["b.md", "c.md"]);
    assert_eq!(pages.rendered.into_inner(), 2);
}

#[test]
fn our_old_tag_goes_and_a_persons_stays() {
    let vault = tempfile::tempdir().unwrap();
    build(vault.path(), &[("a.md", "old")]);
    fs::write(vault.path().join("a.md"), text(vault.path(), "a.md").replace("\n  - \"old\"", " [mine, old]")).unwrap();
    build(vault.path(), &[("a.md", "new")]);
    assert!(text(vault.path(), "a.md").starts_with("---\ntags:\n  - \"new\"\n  - \"mine\"\ncreated"));
}

#[test]
fn a_changed_canvas_stands_until_ours_changes_and_is_then_rescued() {
    let folder = tempfile::tempdir().unwrap();
    let vault = folder.path();
    build(vault, &[("map.canvas", "one"), ("old.base", "views: []"), (".obsidian/app.json", "seed")]);
    fs::write(vault.join("map.canvas"), "dragged").unwrap();
    let report = build(vault, &[("map.canvas", "one"), (".obsidian/app.json", "other")]);
    assert_eq!((report.written.len(), report.removed), (0, vec!["old.base".to_owned()]));
    assert_eq!(text(vault, ".obsidian/app.json"), "seed");

    let report = build(vault, &[("map.canvas", "two")]);
    let [Notice::Rescued { to, .. }] = &report.notices[..] else { panic!("{report:?}") };
    assert_eq!([text(vault, to), text(vault, "map.canvas")], ["dragged", "two"]);
}

#[test]
fn a_named_block_is_set_replaced_and_cleared_among_notes() {
    let folder = tempfile::tempdir().unwrap();
    let vault = folder.path();
    build(vault, &[("a.md", "a")]);
    edit::append(vault, "a", "mine\n```\n<!-- obs:block summary -->\n<!-- /obs:block summary -->\n```", |_| None)
        .unwrap();
    let before = text(vault, "a.md");
    edit::set_block(vault, "a.md", "summary", Some("first\n<!-- /obs:block summary -->")).unwrap();
    edit::set_block(vault, "a.md", "summary", Some("second")).unwrap();
    assert!(build(vault, &[("a.md", "a")]).is_current());
    assert_eq!(
        text(vault, "a.md"),
        format!("{before}\n<!-- obs:block summary -->\nsecond\n<!-- /obs:block summary -->\n")
    );
    edit::set_block(vault, "a.md", "summary", None).unwrap();
    assert_eq!(text(vault, "a.md"), before);

    edit::create(vault, "own", "a page").unwrap();
    let texts = browse::user_texts(vault);
    assert_eq!(
        texts.iter().map(|it| (&*it.page, &it.text[..4])).collect::<Vec<_>>(),
        [("a.md", "mine"), ("notes/own.md", "a pa")]
    );
    assert_eq!(browse::notes_on(vault, "a.md"), texts[..1]);
}
