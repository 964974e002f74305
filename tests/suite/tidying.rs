//! Formatters, Obsidian, sync programs and slips of the hand neither freeze a page nor make junk.

use crate::merging::rescued;
use crate::notes::{CLASS, FILE, HUB, MARKER, clean_pages, in_vault, note, page_with, rebuild, replace, shop};
use crate::support::{Project, assert_contains};
use serde_json::Value;

const CANVAS: &str = "architecture.canvas";

fn rewrite_pages(project: &Project, rewrite: impl Fn(&str) -> String) {
    for (path, text) in project.pages().into_iter().filter(|(path, _)| path.ends_with(".md") || path == CANVAS) {
        project.write(&in_vault(&path), rewrite(&text));
    }
}

fn align_tables(text: &str) -> String {
    text.replace("|---", "| ----- ").replace(" | ", "   | ")
}

fn change_code(project: &Project) {
    replace(project, "shop/cart.py", "class Cart", "\n\nclass Cart");
    replace(project, "shop/cart.py", "Lines to be bought.", "Lines to be paid for.");
}

#[test]
fn a_tidied_vault_is_up_to_date_and_is_later_written_again_with_nothing_to_rescue() {
    let project = shop();
    for (path, text) in project.build().pages().into_iter().filter(|(path, _)| path.starts_with("symbols/")) {
        project.write(&in_vault(&path), align_tables(&text));
    }
    let tidied = project.pages();
    project.ok(&["wiki", "build", "--check"]);
    assert_eq!(project.build().pages(), tidied);

    change_code(&project);
    project.remove("shop/prices.py").build();
    assert_eq!(project.page(CLASS), clean_pages(&project)[CLASS]);
    assert!(!project.exists(&in_vault("notes")));
}

#[test]
fn of_a_tidied_and_outdated_page_only_a_persons_words_are_rescued() {
    let project = shop();
    rewrite_pages(project.build(), |text| if text.contains(MARKER) { align_tables(text) } else { text.to_owned() });
    replace(&project, &in_vault(CLASS), "## Methods", "## Methods, all too slow");
    change_code(&project);
    let [rescued] = &rescued(project.build())[..] else { panic!("{:#?}", rescued(&project)) };
    assert!(rescued.ends_with("```markdown\n## Methods, all too slow\n```\n"), "{rescued}");
}

#[test]
fn a_page_that_was_renamed_in_obsidian_hands_its_notes_back() {
    for (new_path, link) in
        [("symbols/shop/cart.py/Basket.md", "Basket|Cart"), ("Mine/Basket.md", "Mine/Basket|Basket")]
    {
        let project = shop();
        note(project.build(), CLASS, "on the class");
        project.write(&in_vault("notes/plan.md"), "See [[Basket]].\n").rename(&in_vault(CLASS), &in_vault(new_path));
        rewrite_pages(&project, |text| {
            let text = text.replace(&format!("{CLASS}|Cart]]"), &format!("{link}]]"));
            text.replace(CLASS, "Basket")
        });
        change_code(&project);
        assert_contains(&rebuild(&project), &format!("moved your notes from {new_path} to {CLASS}"));
        assert_eq!(page_with(&project, "on the class"), CLASS);
        assert_contains(&project.page(new_path), &format!("[[{CLASS}|"));
        project.ok(&["wiki", "lint"]);

        let mut expected = clean_pages(&project);
        *expected.get_mut(CLASS).unwrap() += "on the class\n";
        assert_eq!(project.remove(&in_vault("notes/plan.md")).build().pages(), expected);
    }
}

#[test]
fn a_page_renamed_along_with_its_class_brings_its_notes_and_an_old_copy_stays_a_copy() {
    let project = shop();
    note(project.build(), CLASS, "on the class");
    project.write(&in_vault("notes/copy.md"), project.page(HUB)).build().remove(&in_vault(HUB));
    project.rename(&in_vault(CLASS), &in_vault("notes/The cart.md"));
    replace(&project, "shop/cart.py", "class Cart", "class Bag");
    assert_eq!(page_with(project.build(), "on the class"), "symbols/shop/cart.py/Bag.md");
    assert_eq!(project.page("notes/copy.md"), project.page(HUB));
}

#[test]
fn a_canvas_is_rescued_for_a_persons_change_but_not_for_its_layout_as_text() {
    let project = Project::copy_of("shop");
    let mut canvas: Value = serde_json::from_str(&project.build().page(CANVAS)).unwrap();
    canvas["nodes"].as_array_mut().unwrap().reverse();
    project.write(&in_vault(CANVAS), canvas.to_string()).remove(&in_vault("manifest.json"));
    project.ok(&["wiki", "build", "--check"]);
    project.ok(&["wiki", "build", "--lang", "zh"]);
    assert!(!project.exists(&in_vault("notes")));

    replace(&project, &in_vault(CANVAS), "\"x\": 60", "\"x\": 61");
    let dragged = project.page(CANVAS);
    assert_eq!(project.remove(&in_vault("manifest.json")).build().page(CANVAS), dragged);
    project.ok(&["wiki", "build", "--lang", "en"]);
    assert_eq!(rescued(&project), [dragged]);
}

#[test]
fn no_slip_freezes_a_page() {
    let slips: [(&str, &[u8], Option<&str>); 9] = [
        ("---\ntags", b"my thought\n---\ntags", Some("my thought")),
        ("---\ntags", b"my thought---\ntags", Some("my thought")),
        ("---\ntags", b"\n\n---\ntags", None),
        ("---\ntags", b"--- \ntags", None),
        ("---\ntags", b"tags", None),
        ("---\n# ", b"---my thought\n# ", Some("my thought")),
        ("---\n# ", b"# ", None),
        ("\nobs_marks", b"my thought\nobs_marks", Some("my thought")),
        ("## Methods", b"## Meth\xe9ods", None),
    ];
    for (old, new, typed) in slips {
        let project = shop();
        note(project.build(), CLASS, "on the class\n\n---\n\nand more");
        let page = project.page(CLASS);
        let (before, after) = page.split_once(old).unwrap();
        project.write(&in_vault(CLASS), [before.as_bytes(), new, after.as_bytes()].concat());
        change_code(&project);
        assert_eq!(
            project.build().page(CLASS),
            clean_pages(&project)[CLASS].clone() + "on the class\n\n---\n\nand more\n"
        );
        let rescued = rescued(&project);
        match typed {
            Some(typed) => assert!(rescued[0].ends_with(&format!("```markdown\n{typed}\n```\n")), "{rescued:?}"),
            None => assert!(rescued.is_empty(), "{rescued:?}"),
        }
    }
}

#[test]
fn a_blocked_page_fails_the_check_and_every_build_names_it() {
    let project = shop();
    project.build().write(&in_vault(FILE), "my own page\n");
    for _ in 0..2 {
        assert_contains(&project.run(&["wiki", "build"]).stderr, FILE);
        assert_contains(&project.fails(&["wiki", "build", "--check"]), "1 file cannot be written");
    }
}

#[test]
fn lint_names_the_copies_that_sync_programs_make() {
    let project = shop();
    let page = project.build().page(CLASS);
    let copies = [
        "notes/plan (conflicted copy 2026-01-02).md",
        "symbols/shop/cart.py/Cart 2.md",
        "symbols/shop/cart.py/Cart-LAPTOP.md",
        "symbols/shop/cart.py/Cart.sync-conflict-20260102-101112-ABCDEFG.md",
    ];
    for path in copies.iter().chain(&["symbols/shop/cart.py/Cart 1.md"]) {
        project.write(&in_vault(path), if path.starts_with("notes") { "mine" } else { &page });
    }
    project.write(&in_vault("notes/merge conflicts.md"), "```\n<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n```\n");
    let lint: Value = serde_json::from_str(&project.build().run(&["wiki", "lint", "--json"]).stdout).unwrap();
    let problems = lint["problems"].as_array().unwrap();
    assert!(problems.iter().all(|problem| problem["kind"] == "sync_conflict"), "{lint}");
    assert_eq!(problems.iter().map(|problem| problem["path"].as_str().unwrap()).collect::<Vec<_>>(), copies);
}

#[test]
fn a_new_line_changes_no_symbol_page_of_another_file() {
    let project = Project::copy_of("shop");
    project.write(".obs-code/config.toml", "[wiki]\nsource_links = \"https://example.com/{path}#L{line}\"\n");
    let file = "shop/orders/order.py";
    let before = project.build().pages();
    let after = project.write(file, format!("# A new line.\n{}", project.read(file))).build().pages();
    let changed = before.keys().filter(|path| path.starts_with("symbols/") && before[*path] != after[*path]);
    let (own, others): (Vec<_>, Vec<_>) = changed.partition(|path| path.contains(file));
    assert!(!own.is_empty() && others.is_empty(), "{others:?}");
}
