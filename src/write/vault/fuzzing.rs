//! Whatever a person writes on a page outlives a build.

use super::document::{self, Document, Generated, MARKER, Reading};
use super::notes::{self, Guest};
use super::{Property, Subject, bytes, frontmatter, markdown};
use crate::base::locale::Locale;
use crate::fuzzing::Input;

const PATH: &str = "symbols/a.py.md";
/// Stands for a person's words where the form around them may change.
const MINE: char = 'ж';

/// The page after a build, and the text that it rescued.
fn build(mut page: Document, version: &str) -> (String, String) {
    let properties = [
        ("tags", Property::List(vec!["obs-code".into(), version.into()])),
        ("description", Property::Text(version.into())),
        (if version == "old" { "lines" } else { "callers" }, Property::Number(5)),
    ];
    let body = format!("# Title\n\nThe {version} text\n\n```py\ncode\n```\n");
    let rescued = page.regenerate(
        &Generated { path: PATH, properties: &properties, body: &body, subject: None },
        "2026",
        &Default::default(),
    );
    (page.to_text(), rescued)
}

/// A rule that is typed among the properties cuts them short.
fn is_yaml(page: &str) -> bool {
    let whole = frontmatter::split(page).filter(|(yaml, _)| yaml.contains("obs_hash"));
    whole.is_some_and(|(yaml, _)| serde_yaml::from_str::<serde_yaml::Mapping>(yaml).is_ok())
}

#[track_caller]
fn assert_kept(before: &str, after: &str) {
    assert!(after.contains(MINE) || !before.contains(MINE), "lost from:\n{before}\nleaving:\n{after}");
}

/// Fields: what is typed after the tags, after the description, into the body, over the marker, and below it.
pub fn notes(input: &Input) {
    markdown::outline(input.text);
    document::read(PATH, input.bytes);
    let [tags, properties, body, marker, below] = input.fields();
    // Our own keys and git's conflict markers are dropped on purpose.
    if ["obs_", "created", "<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|it| input.text.contains(it)) {
        return;
    }
    let edited = (build(Document::default(), "old").0)
        .replacen(&format!("{MARKER}\n"), &format!("{}\n{below}", if marker.is_empty() { MARKER } else { marker }), 1)
        .replacen("```py", &format!("{body}```py"), 1)
        .replacen("\nlines:", &format!("{properties}\nlines:"), 1)
        .replacen("\ndescription:", &format!("{tags}\ndescription:"), 1);
    let page = match document::read(PATH, edited.as_bytes()) {
        Reading::Ours(page) => page,
        Reading::Misplaced(_) | Reading::Foreign => return,
        Reading::Wreck => panic!("taken for a wreck:\n{edited}"),
    };
    moves(&page, body);

    let (built, rescued) = build(page, "new");
    assert_kept(&edited, &format!("{built}{rescued}"));
    assert!(is_yaml(&built) || !is_yaml(&edited), "no longer YAML:\n{built}");
    if body.is_empty() && marker.is_empty() {
        assert!(built.ends_with(below.trim_end_matches('\0')), "the notes changed:\n{built}");
    }
    let Reading::Ours(page) = document::read(PATH, &bytes::from_text(&built)) else {
        panic!("no longer ours:\n{built}")
    };
    assert_eq!(build(page, "new"), (built, String::new()), "a second build changes the page");
}

/// What is on `page` goes to another page, as its own or as a guest's; `other` is there already.
fn moves(page: &Document, other: &str) {
    let belongings = page.belongings();
    let all = format!("{}{other}", belongings.to_text());
    let mut heir = Document::default();
    heir.set_notes(format!("\n{other}"));
    heir.adopt(&belongings);
    assert_kept(&all, &heir.to_text());

    let subject = Subject { path: "a.py".into(), qualified_name: "f".into(), sketch: String::new() };
    let hosted = notes::with_guest(other, &Guest { from: PATH.into(), subject, belongings }, Locale::En, notes::join);
    let guests: String = notes::guests(&hosted).iter().map(|(_, guest)| guest.belongings.to_text()).collect();
    assert_kept(&all, &(guests + &notes::without_guests(&hosted)));

    let own = notes::without_markers(&page.notes());
    assert_kept(&own, &notes::with_block(&notes::with_block(&own, "b", Some(other)), "b", None));
}
