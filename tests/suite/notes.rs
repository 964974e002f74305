//! What a person writes in the vault survives every rebuild, and follows its symbol.

use crate::support::{Project, VAULT, assert_contains};
use std::collections::BTreeMap;

pub const MARKER: &str = "<!-- obs:notes -->";
pub const FILE: &str = "symbols/shop/cart.py.md";
pub const CLASS: &str = "symbols/shop/cart.py/Cart.md";
pub const HUB: &str = "symbols/shop/money.py/to_cents.md";
pub const MONEY: &str = "symbols/shop/money.py.md";

const TO_CENTS: &str = r#"def to_cents(amount, rate, places):
    """Turns an amount into whole cents."""
    scaled = float(amount) * abs(rate)
    return int(round(scaled, places))
"#;

/// Five callers make `to_cents` a hub.
pub fn shop() -> Project {
    let project = Project::new(
        r#"
//- shop/cart.py
"""The basket of a customer."""
class Cart:
    """Lines to be bought."""
    def add(self, line):
        self.lines.append(line)
    def total(self):
        return sum(self.lines)
    def clear(self):
        self.lines = []
//- shop/stock.py
"""What is on the shelves."""
def reserve(item):
    return item.take()
"#,
    );
    project.write("shop/money.py", format!("{TO_CENTS}\ndef label(cents):\n    return str(cents)\n"));
    set_callers(&project, 5);
    project
}

pub fn set_callers(project: &Project, count: usize) {
    let callers: String = (0..count).map(|n| format!("def price{n}(x):\n    return to_cents(x, {n}, 2)\n")).collect();
    project.write("shop/prices.py", format!("from shop.money import to_cents\n{callers}"));
}

pub fn in_vault(page: &str) -> String {
    format!("{VAULT}/{page}")
}

pub fn note(project: &Project, page: &str, text: &str) {
    project.append(&in_vault(page), &format!("{text}\n"));
}

#[track_caller]
pub fn replace(project: &Project, path: &str, old: &str, new: &str) {
    let text = project.read(path);
    assert_contains(&text, old);
    project.write(path, text.replace(old, new));
}

/// Builds with no index, as in a fresh clone, and returns all that the build said.
#[track_caller]
pub fn rebuild(project: &Project) -> String {
    for name in ["index.db", "index.db-wal", "index.db-shm"] {
        let _ = std::fs::remove_file(project.path(&format!(".obs-code/{name}")));
    }
    let run = project.run(&["wiki", "build"]);
    assert_eq!(run.code, Some(0), "{run:?}");
    run.stdout + &run.stderr
}

/// The one page that holds `text`, which it holds once.
#[track_caller]
pub fn page_with(project: &Project, text: &str) -> String {
    let pages = project.pages();
    let found: Vec<&String> = pages.iter().flat_map(|(path, page)| page.matches(text).map(move |_| path)).collect();
    assert_eq!(found.len(), 1, "{text:?} is in {found:?}");
    found[0].clone()
}

/// The vault of a first build of the same source.
pub fn clean_pages(project: &Project) -> BTreeMap<String, String> {
    let clean = Project::empty();
    for (path, bytes) in crate::support::files_under(&project.path("shop")) {
        clean.write(&format!("shop/{path}"), bytes);
    }
    clean.build().pages()
}

fn add_property(project: &Project, page: &str) {
    replace(project, &in_vault(page), "  - \"obs-code\"\n", "  - \"obs-code\"\n  - mine # my tag\n");
    replace(project, &in_vault(page), "\nobs_hash:", "\n# ask finance\nstatus: reviewed\nobs_hash:");
}

#[test]
fn notes_properties_tags_and_comments_survive() {
    let project = shop();
    project.build();
    let text = format!("\n## Mine\n  keep this  \n```\n{MARKER}\n```\n{MARKER}\nno line break at the end");
    project.append(&in_vault(CLASS), &text);
    add_property(&project, CLASS);
    let before = project.pages();
    project.ok(&["wiki", "build", "--check"]);
    assert_eq!(project.build().pages(), before);

    replace(&project, "shop/cart.py", "Lines to be bought.", "Lines to be paid for.");
    rebuild(&project);
    let page = project.page(CLASS);
    assert!(page.ends_with(&format!("{MARKER}\n{text}")), "{page}");
    ["paid for", "  - mine # my tag\n", "# ask finance\nstatus: reviewed\n"]
        .iter()
        .for_each(|part| assert_contains(&page, part));
    assert!(!project.exists(&in_vault("notes")));
}

#[test]
fn frontmatter_that_obsidian_reformatted_is_left_so() {
    let project = shop();
    let page = project.build().page(CLASS);
    let (yaml, rest) = page[4..].split_once("\n---\n").unwrap();
    let mut properties: Vec<(serde_yaml::Value, serde_yaml::Value)> =
        serde_yaml::from_str::<serde_yaml::Mapping>(yaml).unwrap().into_iter().collect();
    properties.reverse();
    let yaml = serde_yaml::to_string(&properties.into_iter().collect::<serde_yaml::Mapping>()).unwrap();
    let reformatted = format!("---\n{yaml}---\n{rest}");
    project.write(&in_vault(CLASS), &reformatted);
    rebuild(&project);
    assert_eq!(project.page(CLASS), reformatted);

    project.remove("shop/cart.py");
    rebuild(&project);
    assert_eq!(project.pages(), clean_pages(&project));
}

#[test]
fn created_and_the_manifest_time_change_only_with_cause() {
    let project = shop();
    let before = project.build().pages();
    let build_later = || {
        assert!(
            project
                .command(&["wiki", "build"])
                .env("SOURCE_DATE_EPOCH", "1800000000")
                .output()
                .unwrap()
                .status
                .success()
        )
    };
    build_later();
    assert_eq!(project.pages(), before);

    replace(&project, "shop/cart.py", "Lines to be bought.", "Lines to be paid for.");
    build_later();
    assert_contains(&project.page(CLASS), "created: 2026-01-01\n");
    assert_eq!(
        project.page("manifest.json"),
        before["manifest.json"].replace("2026-01-01T00:00:00Z", "2027-01-15T08:00:00Z")
    );
}

#[test]
fn a_crlf_checkout_is_current_and_stays_crlf() {
    let project = shop();
    note(project.build(), CLASS, "first\nsecond");
    for (path, text) in project.pages() {
        project.write(&in_vault(&path), text.replace('\n', "\r\n"));
    }
    let before = project.pages();
    rebuild(&project);
    assert_eq!(project.pages(), before);

    project.rename("shop/cart.py", "shop/basket.py");
    rebuild(&project);
    assert_eq!(page_with(&project, "first\nsecond"), "symbols/shop/basket.py/Cart.md");
    let folder = project.page("symbols/shop.md");
    assert_eq!(folder.matches('\n').count(), folder.matches("\r\n").count());
    assert!(!project.exists(&in_vault("notes")));
}

#[test]
fn notes_follow_a_moved_file_that_was_also_edited() {
    let project = shop();
    project.build();
    note(&project, FILE, "on the file");
    note(&project, CLASS, "on the class");
    add_property(&project, CLASS);
    project.rename("shop/cart.py", "shop/web/basket.py");
    replace(&project, "shop/web/basket.py", "sum(self.lines)", "sum(self.lines) + 1");
    project.rename("shop/web/basket.py", "shop/web/cart.py");
    assert_contains(&rebuild(&project), "symbols/shop/web/cart.py/Cart.md");
    assert_eq!(page_with(&project, "on the file"), "symbols/shop/web/cart.py.md");
    for text in ["on the class", "status: reviewed", "# ask finance", "- \"mine\"", "# my tag"] {
        assert_eq!(page_with(&project, text), "symbols/shop/web/cart.py/Cart.md");
    }
    assert!(project.pages().keys().eq(clean_pages(&project).keys()));
}

#[test]
fn notes_follow_renames_with_and_without_a_small_edit() {
    let project = shop();
    project.build();
    note(&project, CLASS, "on the class");
    note(&project, HUB, "on the hub");
    replace(&project, "shop/cart.py", "class Cart", "class CART");
    for file in ["shop/money.py", "shop/prices.py"] {
        replace(&project, file, "to_cents", "as_cents");
    }
    replace(&project, "shop/money.py", "* abs(rate)", "* abs(rate) * 100");
    rebuild(&project);
    assert_eq!(page_with(&project, "on the class"), "symbols/shop/cart.py/CART.md");
    assert_eq!(page_with(&project, "on the hub"), "symbols/shop/money.py/as_cents.md");
    assert!(project.pages().keys().eq(clean_pages(&project).keys()));
}

#[test]
fn a_note_on_a_function_with_no_page_follows_a_rename_made_right_after_it() {
    for over_mcp in [false, true] {
        let project = shop();
        set_callers(&project, 1);
        project.build();
        if over_mcp {
            project.mcp().ok("obs_wiki_append", serde_json::json!({"page": "to_cents", "text": "Never use floats."}));
        } else {
            project.ok(&["wiki", "append", "to_cents", "Never use floats."]);
        }
        for file in ["shop/money.py", "shop/prices.py"] {
            replace(&project, file, "to_cents", "as_cents");
        }
        assert_eq!(page_with(project.build(), "Never use floats."), MONEY);
        assert_contains(&project.ok(&["impact", "as_cents"]), "Never use floats.");
    }
}

#[test]
fn notes_in_another_encoding_keep_their_bytes_and_are_read_as_text() {
    let project = shop();
    let note = ["中文 stays\n".as_bytes(), b"au caf\xe9"].concat();
    project.write(&in_vault(CLASS), [project.build().page(CLASS).as_bytes(), &note].concat());
    replace(&project, "shop/cart.py", "Lines to be bought.", "Lines to be paid for.");
    assert!(std::fs::read(project.build().path(&in_vault(CLASS))).unwrap().ends_with(&note));
    assert_contains(&project.ok(&["wiki", "read", "Cart"]), "paid for");

    project.rename("shop/cart.py", "shop/basket.py").build().ok(&["wiki", "append", "Cart", "more"]);
    assert_eq!(project.ok(&["wiki", "read", "Cart", "--notes"]).trim_end(), "中文 stays\nau café\n\nmore");
    project.ok(&["wiki", "build", "--check"]);
}

#[test]
fn notes_in_a_renamed_folder_of_look_alikes_each_find_their_own() {
    let project = Project::empty();
    for number in 0..120 {
        project.write(&format!("src/p{number}/apps.py"), "class Config:\n    def ready(self):\n        return 1\n");
    }
    project.build();
    let pages = ["p7/apps.py/Config.md", "p8/apps.py.md", "p9.md"];
    for page in pages {
        note(&project, &format!("symbols/src/{page}"), &format!("on {page}"));
    }
    project.rename("src", "lib").build();
    for page in pages {
        assert_eq!(page_with(&project, &format!("on {page}")), format!("symbols/lib/{page}"));
    }
}

#[test]
fn notes_of_a_folder_follow_it() {
    let project = shop();
    project.rename("shop/cart.py", "shop/web/cart.py").rename("shop/stock.py", "shop/web/stock.py");
    note(project.build(), "symbols/shop/web.md", "on the folder");
    project.rename("shop/web", "shop/site");
    rebuild(&project);
    assert_eq!(page_with(&project, "on the folder"), "symbols/shop/site.md");
}

#[test]
fn notes_never_go_to_a_twin_a_stranger_or_one_of_two() {
    let twin = TO_CENTS.replace("to_cents", "old_cents");
    let stranger = "def old_cents(order):\n    return order.lookup().price\n".to_owned();
    let two = twin.clone() + &TO_CENTS.replace("to_cents", "new_cents");
    for (before, after) in [(twin.as_str(), ""), ("", &stranger), ("", &two)] {
        let project = shop();
        note(project.append("shop/money.py", before).build(), HUB, "on the hub");
        replace(&project, "shop/money.py", TO_CENTS, after);
        replace(&project, "shop/prices.py", "to_cents", "old_cents");
        rebuild(&project);
        assert_eq!(page_with(&project, "on the hub"), "notes/orphaned/to_cents.md", "{before}|{after}");
    }
}

#[test]
fn notes_of_a_demoted_hub_wait_on_its_parent_and_return() {
    let project = shop();
    project.build();
    note(&project, HUB, "on the hub");
    add_property(&project, HUB);
    note(&project, MONEY, "on the file");
    set_callers(&project, 4);
    rebuild(&project);
    assert!(!project.exists(&in_vault(HUB)));
    assert_eq!(page_with(&project, "on the hub"), MONEY);
    assert_eq!(page_with(&project, "status: reviewed"), MONEY);
    project.ok(&["wiki", "build", "--check"]);

    replace(&project, &in_vault(MONEY), "on the hub", "on the hub, amended");
    for file in ["shop/money.py", "shop/prices.py"] {
        replace(&project, file, "to_cents", "as_cents");
    }
    assert_contains(&project.build().page(MONEY), "Notes on `as_cents`");

    project.append("shop/prices.py", "def extra(x):\n    return as_cents(x, 1, 1)\n").build();
    let hub = project.page("symbols/shop/money.py/as_cents.md");
    assert!(hub.ends_with(&format!("{MARKER}\non the hub, amended\n")), "{hub}");
    assert_contains(hub.split("\n---\n").next().unwrap(), "status: reviewed");
    assert_eq!(project.page(MONEY), clean_pages(&project)[MONEY].clone() + "on the file\n");
}

#[test]
fn orphaned_notes_say_where_they_came_from_and_return() {
    let project = shop();
    note(project.build(), CLASS, "on the class");
    add_property(&project, CLASS);
    let source = project.read("shop/cart.py");
    project.remove("shop/cart.py");
    assert_contains(&rebuild(&project), "notes/orphaned/Cart.md");
    ["on the class", CLASS, "status: reviewed"]
        .iter()
        .for_each(|part| assert_contains(&project.page("notes/orphaned/Cart.md"), part));
    project.ok(&["wiki", "build", "--check"]);
    project.ok(&["wiki", "lint"]);

    project.write("shop/basket.py", source).build();
    assert_eq!(page_with(&project, "on the class"), "symbols/shop/basket.py/Cart.md");
    assert!(!project.exists(&in_vault("notes/orphaned")));
}

#[test]
fn a_redirect_stays_only_while_a_person_links_to_it() {
    let project = shop();
    project
        .build()
        .write(&in_vault("notes/plan.md"), "See [[symbols/shop/cart.py/Cart|it]], `[[symbols/shop/cart.py]]`.\n");
    project.rename("shop/cart.py", "shop/basket.py");
    rebuild(&project);
    assert_contains(&project.page(CLASS), "[[symbols/shop/basket.py/Cart.md|");
    assert!(!project.exists(&in_vault(FILE)));
    project.ok(&["wiki", "build", "--check"]);
    project.ok(&["wiki", "lint"]);

    project.rename("shop/basket.py", "shop/bag.py").build();
    assert_contains(&project.page(CLASS), "[[symbols/shop/bag.py/Cart.md|");
    project.rename("shop/bag.py", "shop/cart.py").build();
    assert_eq!(project.page(CLASS), clean_pages(&project)[CLASS]);

    project.rename("shop/cart.py", "shop/bag.py").build().remove(&in_vault("notes")).build();
    assert_eq!(project.pages(), clean_pages(&project));
}

#[test]
fn edits_to_the_generated_part_are_rescued() {
    let project = shop();
    let before = project.build().pages();
    replace(&project, &in_vault(CLASS), MARKER, &format!("typed above the marker\n{MARKER}"));
    replace(&project, &in_vault(HUB), "kind: \"hub\"", "kind: my own kind");
    replace(&project, &in_vault(FILE), MARKER, "typed over the marker");
    replace(&project, &in_vault(MONEY), MARKER, "my notes\n\nin two parts");
    replace(&project, &in_vault(MONEY), "\n# ", "\nan edit too\n# ");
    assert_eq!(project.run(&["wiki", "build", "--check"]).code, Some(1));
    let said = rebuild(&project);
    for text in ["typed above the marker", "my own kind", "my notes\n\nin two parts", "an edit too"] {
        let place = page_with(&project, text);
        assert!(place.starts_with("notes/rescued/"), "{place}");
        assert_contains(&said, &place);
    }
    assert_eq!(project.page(FILE), before[FILE].clone() + "typed over the marker\n");
    assert_contains(&said, FILE);
    [CLASS, HUB, MONEY].into_iter().for_each(|page| assert_eq!(project.page(page), before[page]));
}

#[test]
fn a_marker_in_a_doc_comment_is_only_text() {
    let project = shop();
    replace(
        &project,
        "shop/cart.py",
        "Lines to be bought.",
        &format!("{MARKER}\n\n```\n{MARKER}\n```\n---\nobs_hash: 1\n"),
    );
    note(project.build(), CLASS, "on the class");
    assert_eq!(project.page(CLASS).matches(MARKER).count(), 1);
    project.append("shop/cart.py", "    def more(self):\n        return 1\n");
    rebuild(&project);
    assert_eq!(project.page(CLASS), clean_pages(&project)[CLASS].clone() + "on the class\n");
    assert!(!project.exists(&in_vault("notes")));
}

#[test]
fn a_persons_file_at_our_path_and_their_copy_of_a_page_are_left_alone() {
    let project = shop();
    project.write(&in_vault(CLASS), "my own page\n");
    assert_contains(&rebuild(&project), CLASS);
    project.write(&in_vault("symbols/shop/money 1.md"), project.page(MONEY));
    project.remove("shop/cart.py");
    rebuild(&project);
    assert_eq!(project.page(CLASS), "my own page\n");
    assert!(project.exists(&in_vault("symbols/shop/money 1.md")));
}

#[test]
fn a_personal_vault_is_untouched_and_links_resolve_in_it() {
    for (folder, link) in [("", "[[symbols/"), ("Code/shop", "[[Code/shop/symbols/")] {
        let (project, personal) = (shop(), Project::empty());
        personal
            .write(".obsidian/app.json", "{}")
            .write("manifest.json", "{\"version\": 7}")
            .write("symbols/mine.md", "x");
        personal.write("Diary.md", format!("{link}shop/cart.py/Cart]]\n"));
        let theirs = crate::support::files_under(&personal.root);
        let out = personal.path(folder);
        let run = |command: &str| project.ok(&["wiki", command, "--out", out.to_str().unwrap()]);
        run("build");
        project.rename("shop/cart.py", "shop/basket.py");
        run("build");
        run("lint");
        assert_contains(&std::fs::read_to_string(out.join(CLASS)).unwrap(), &format!("{link}shop/basket.py/Cart.md|"));
        let mut after = crate::support::files_under(&personal.root);
        after.retain(|path, _| theirs.contains_key(path) || path.contains(".obsidian"));
        assert_eq!(after, theirs);
    }
}

#[test]
fn a_merge_conflict_in_our_properties_is_settled() {
    let project = shop();
    let theirs = project.build().page(CLASS);
    replace(&project, "shop/cart.py", "Lines to be bought.", "Lines to be paid for.");
    let ours = project.build().page(CLASS);
    let merge = |(a, b): (&str, &str)| match a.contains(": \"") && a != b {
        true => format!("<<<<<<< HEAD\n{a}\n=======\n{b}\n>>>>>>> other\n"),
        false => format!("{a}\n"),
    };
    let merged: String = ours.lines().zip(theirs.lines()).map(merge).collect();
    assert_contains(&merged, "=======\nobs_hash");
    assert_eq!(project.write(&in_vault(CLASS), merged).build().page(CLASS), ours);
    assert!(!project.exists(&in_vault("notes")));
}

#[test]
fn a_new_class_with_only_the_same_method_names_is_a_stranger() {
    let project = shop();
    note(project.build(), CLASS, "on the class");
    let other = "class Counter:\n    def add(self, step):\n        self.redis.incr(step)\n    def total(self):\n        \
                 return int(self.redis.get(KEY))\n    def clear(self):\n        self.redis.delete(KEY)\n";
    project.write("shop/cart.py", other);
    rebuild(&project);
    assert_eq!(page_with(&project, "on the class"), "notes/orphaned/Cart.md");
}
