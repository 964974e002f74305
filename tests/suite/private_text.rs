//! Private text stays off the site, wherever a build takes it.

use crate::notes::{CLASS, FILE, HUB, MARKER, MONEY, in_vault, note, page_with, replace, set_callers, shop};
use crate::support::{Project, assert_contains, files_under};

const SECRET: &str = "salaries";

/// The text of every file of the site, the search index included.
pub fn published(project: &Project) -> String {
    project.ok(&["wiki", "html", "--out", "../site"]);
    files_under(&project.path("../site")).values().map(|bytes| String::from_utf8_lossy(bytes)).collect()
}

/// The secret is on this page of the vault, and nowhere on the site.
#[track_caller]
fn assert_private_on(project: &Project, page: &str) {
    assert!(!published(project).contains(SECRET), "published from:\n{}", project.page(page));
    assert_eq!(page_with(project, SECRET), page);
}

fn set_property(project: &Project, page: &str, yaml: &str) {
    replace(project, &in_vault(page), "\ncreated:", &format!("\n{yaml}\ncreated:"));
}

#[test]
fn a_private_note_stays_so_as_a_guest_at_home_again_and_as_an_orphan() {
    for refusal in ["publish: false", "Publish: No", "publish: [false", "draft: 'never closed"] {
        let project = shop();
        note(project.build(), HUB, SECRET);
        note(&project, MONEY, "for everyone");
        set_property(&project, HUB, refusal);
        set_callers(&project, 4);
        assert_private_on(&project, MONEY);
        assert_contains(&published(&project), "for everyone");
        set_callers(&project, 5);
        assert_private_on(&project, HUB);
        project.remove("shop/money.py");
        assert_private_on(&project, "notes/orphaned/to_cents.md");
    }
}

#[test]
fn a_guest_of_a_private_page_or_inside_a_comment_leaves_as_private() {
    for in_comment in [false, true] {
        let project = shop();
        set_callers(&project, 4);
        project.build().ok(&["wiki", "append", "to_cents", SECRET]);
        if in_comment {
            replace(&project, &in_vault(MONEY), MARKER, &format!("{MARKER}\n%%\n"));
            note(&project, MONEY, "\n%%");
        } else {
            set_property(&project, MONEY, "publish: false");
        }
        set_callers(&project, 5);
        assert_private_on(&project, HUB);
    }
}

#[test]
fn private_notes_outrank_what_their_new_page_allows_or_leaves_open() {
    let cases = [
        ("publish: false", SECRET.to_owned(), "mine"),
        ("status: done", format!("%% {SECRET} %%"), "%% never closed"),
        ("status: done", format!("%% {SECRET} %%"), "```\nnever closed"),
    ];
    for (property, text, already_there) in cases {
        let project = shop();
        let source = project.read("shop/cart.py");
        let bare_page = project.build().page(CLASS);
        note(&project, CLASS, &text);
        set_property(&project, CLASS, property);
        project.remove("shop/cart.py").build().write("shop/cart.py", source).write(&in_vault(CLASS), bare_page);
        note(&project, CLASS, already_there);
        set_property(&project, CLASS, "publish: true");
        assert_private_on(&project, CLASS);
    }
}

#[test]
fn rescued_text_is_never_published() {
    let project = shop();
    replace(project.build(), &in_vault(FILE), MARKER, &format!("%% {SECRET} %%\n\n{MARKER}"));
    project.write(&in_vault("notes/rescued/old.md"), "from long ago");
    note(&project, CLASS, "![[old]]");
    let site = published(&project);
    assert!(!site.contains(SECRET) && !site.contains("from long ago"));
    assert!(project.page(&page_with(&project, SECRET)).starts_with("---\npublish: false\n"));
}

#[test]
fn writing_a_page_again_keeps_it_as_private_as_it_was() {
    let slips = [
        (MARKER.to_owned(), format!("%%\n\n{MARKER}")),
        ("\ncreated:".to_owned(), "\n  publish: false\ncreated:".to_owned()),
    ];
    for (old, new) in slips {
        let project = shop();
        note(project.build(), CLASS, SECRET);
        replace(&project, &in_vault(CLASS), &old, &new);
        assert_private_on(&project, CLASS);
    }
}

#[test]
fn a_page_whose_frontmatter_cannot_be_read_is_left_out_with_a_warning() {
    let project = shop();
    project.build().write(&in_vault("notes/pay.md"), format!("---\ntitle: a: b\n---\n{SECRET}\n"));
    assert_contains(&project.json(&["wiki", "html"])["warnings"].to_string(), "notes/pay.md: left out");
    assert_private_on(&project, "notes/pay.md");
}
