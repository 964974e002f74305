//! `obs wiki lint`, and the commands that read and change pages.

use crate::notes::{CLASS, FILE, HUB, MARKER, MONEY, in_vault, note, page_with, replace, shop};
use crate::support::assert_contains;
use serde_json::Value;

fn column(rows: &Value, key: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn lint_follows_links_as_obsidian_does() {
    let project = shop();
    let fine = "---\nup: \"[[project]]\"\n---\n# Top: one\n[[cart]] [[cart.py/Cart#total]] [[#top one]] [[#^id]] ![[logo.png]] [a](../project.md)\n\n\
                | a |\n|---|\n| [[shop/cart.py\\|b]] |\n\n`[[no]]` %% [[no]] %% [c](https://example.com) ^id\n";
    project.build().write(&in_vault("notes/fine.md"), fine).write(&in_vault("notes/logo.png"), "png");
    project.ok(&["wiki", "lint"]);

    project.write(
        &in_vault("notes/bad.md"),
        "---\ntags: [a b]\n---\n[[nowhere]]\n\n---\nx: [[cart.py/Cart#nothing]]\n---\n",
    );
    project.write(&in_vault("symbols/shop/lost.md"), project.page(FILE).replace("obs_marks:", "x:"));
    replace(&project, &in_vault(MONEY), "\nobs_hash:", "\nbroken: [\nobs_hash:");
    let run = project.run(&["wiki", "lint", "--json"]);
    assert_eq!(run.code, Some(1));
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let found = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|p| format!("{} {} {}", p["path"], p["line"], p["kind"]).replace('"', ""));
    let expected = [
        "notes/bad.md 1 bad_frontmatter",
        "notes/bad.md 4 dangling_link",
        "notes/bad.md 7 missing_heading",
        "symbols/shop/lost.md 1 orphan_page",
        "symbols/shop/money.py.md 1 bad_frontmatter",
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn pages_are_listed_found_and_read() {
    let project = shop();
    assert_contains(&project.fails(&["wiki", "list"]), "obs wiki build");
    note(project.build(), HUB, "退款时要用银行家舍入 Rounding");
    assert_eq!(column(&project.json(&["wiki", "list", "--kind", "class"])["pages"], "path"), [CLASS]);
    assert_eq!(column(&project.json(&["wiki", "list", "symbols", "--notes"])["pages"], "path"), [HUB]);
    assert_eq!(project.json(&["wiki", "search", "Cart", "bought", "clear"])["results"][0]["path"], CLASS);

    let found = project.json(&["wiki", "search", "舍入 rounding?"]);
    assert_eq!((&found["total"], &found["results"][0]["in_notes"]), (&1.into(), &true.into()));
    assert_eq!(found["results"][0]["line"], project.page(HUB).lines().count());
    assert_eq!(project.json(&["wiki", "search", "cents", "--notes"])["total"], 0);

    for (name, page) in
        [("Cart", CLASS), ("shop/cart.py", FILE), ("Cart.total", CLASS), ("shop/money.py::to_cents", HUB)]
    {
        assert_eq!(project.ok(&["wiki", "read", name]), project.page(page));
    }
    assert_eq!(project.ok(&["wiki", "read", HUB, "--notes"]), "退款时要用银行家舍入 Rounding\n");
    assert_contains(&project.fails(&["wiki", "read", "Carts"]), CLASS);
}

#[test]
fn a_note_is_created_edited_and_deleted() {
    let project = shop();
    project.build().ok(&["wiki", "create", "ideas/Refunds", "one two two"]);
    assert_contains(&project.fails(&["wiki", "create", "ideas/refunds.md"]), "exists already");
    project.ok(&["wiki", "append", "Refunds", "- three"]);
    assert_contains(&project.fails(&["wiki", "edit", "Refunds", "--find", "two", "--replace", "2"]), "2 times");
    project.ok(&["wiki", "edit", "Refunds", "--find", "two", "--replace", "2", "--all"]);
    assert_eq!(project.build().page("notes/ideas/Refunds.md"), "one 2 2\n\n- three\n");
    project.ok(&["wiki", "delete", "Refunds"]);
    assert_eq!(page_with(&project, "one 2 2"), ".trash/Refunds.md");
}

#[test]
fn generated_text_and_paths_outside_are_refused() {
    let project = shop();
    let before = project.write("secret.md", "x").build().pages();
    assert_contains(&project.fails(&["wiki", "edit", "Cart", "--find", "Lines to be", "--replace", "x"]), "generated");
    assert_contains(&project.fails(&["wiki", "delete", "project"]), "generated");
    assert_contains(&project.fails(&["wiki", "append", "manifest.json", "x"]), "system file");
    for name in ["../../secret.md", project.path("secret.md").to_str().unwrap(), ".obsidian/x", "a#b", "aux"] {
        for command in ["create", "read", "delete"] {
            project.fails(&["wiki", command, name]);
        }
    }
    assert_eq!((project.pages(), project.read("secret.md")), (before, "x".into()));
}

#[test]
fn appended_notes_stay_with_their_symbol() {
    let project = shop();
    project.build().ok(&["wiki", "append", "Cart", &format!("on the class {MARKER}")]);
    project.ok(&["wiki", "append", "label", "on a small function"]);
    assert_eq!(project.page(CLASS).matches(MARKER).count(), 1);
    assert_eq!(page_with(&project, "on a small function"), MONEY);
    project.ok(&["wiki", "build", "--check"]);

    let callers: String = (0..5).map(|n| format!("def show{n}(x):\n    return label(x)\n")).collect();
    project.append("shop/money.py", &callers).build();
    assert_eq!(page_with(&project, "on the class"), CLASS);
    assert_eq!(page_with(&project, "on a small function"), "symbols/shop/money.py/label.md");
}
