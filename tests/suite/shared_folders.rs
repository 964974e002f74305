//! `--out` may name a folder that is not ours alone: a personal vault, or another project's.

use crate::notes::{CLASS, replace, shop};
use crate::private_text::published;
use crate::support::{Project, assert_contains, files_under};
use serde_json::json;

const OUT: &str = "../Vault";

fn in_out(path: &str) -> String {
    format!("{OUT}/{path}")
}

fn build_out(project: &Project) {
    project.ok(&["wiki", "build", "--out", OUT]);
}

#[test]
fn no_reader_takes_in_a_personal_vault() {
    let project = shop();
    let personal = ["Journal/monday.md", "Inbox.md", "guides/travel.md", "Pictures/passport.png", "Pictures/scan.svg"];
    for path in personal {
        project.write(&in_out(path), "mydiary, see [[Cart]] and [[nowhere]]");
    }
    project.write(&in_out(".obsidian/app.json"), "{}");
    build_out(&project);
    project.append(&in_out(CLASS), "![[monday]] ![[passport.png]] ![[scan.svg]] ![[chart.png]] on the class\n");
    project.write(&in_out("notes/plan.md"), "ourplan").write(&in_out("notes/chart.png"), "ourchart");

    let site = published(&project);
    assert!(!site.contains("mydiary"));
    for text in ["ourplan", "ourchart", "on the class"] {
        assert_contains(&site, text);
    }
    let mut client = project.mcp();
    let answers = [
        project.ok(&["search", "mydiary ourplan"]),
        project.ok(&["wiki", "list"]),
        project.ok(&["wiki", "search", "o", "--notes"]),
        client.ok("obs_search", json!({"query": "mydiary ourplan"})),
        client.ok("obs_wiki_list", json!({"notes": true})),
    ];
    for answer in answers {
        assert_contains(&answer, "notes/plan.md");
        assert!(["Journal", "Inbox", "travel"].iter().all(|name| !answer.contains(name)), "{answer}");
    }
    assert!(client.call("obs_wiki_read", json!({"page": "Journal/monday.md"})).is_error);
    project.fails(&["wiki", "append", "Inbox.md", "text"]);
    project.ok(&["wiki", "lint"]);
}

#[test]
fn a_notes_folder_that_was_there_before_stays_personal() {
    let project = shop();
    project.write(&in_out("notes/monday.md"), "mydiary");
    build_out(&project);
    project.write(&in_out("notes/tuesday.md"), "mydiary");
    project.ok(&["wiki", "create", "plan", "ourplan"]);
    project.fails(&["wiki", "create", "Monday"]);
    project.append(&in_out(CLASS), "orphanednote\n").remove("shop/cart.py");
    let site = published(&project);
    assert!(!site.contains("mydiary"));
    assert!(site.contains("ourplan") && site.contains("orphanednote"));
}

#[test]
fn a_folder_of_the_project_is_published_whole_and_any_folder_has_every_generated_page() {
    let project = Project::copy_of("shop");
    let count = |vault: &str| project.json(&["wiki", "html", "--vault", vault])["pages"].as_u64().unwrap();
    let generated = count("docs/wiki");
    for vault in ["docs/wiki", OUT] {
        project.write(&format!("{vault}/decisions/first.md"), "ours");
    }
    assert_eq!((count("docs/wiki"), count(OUT)), (generated + 1, generated));
}

#[test]
fn another_projects_vault_is_refused_even_under_the_same_name() {
    let project = shop();
    build_out(&project);
    let vault = project.path(OUT);
    let before = files_under(&vault);
    let other = Project::new("//- shop/cart.py\ndef push(trolley):\n    return trolley.roll()");
    for flags in [&[][..], &["--force"], &["--check"]] {
        let said = other.fails(&[&["wiki", "build", "--out", vault.to_str().unwrap()], flags].concat());
        assert_contains(&said, "another project");
    }
    assert_eq!(files_under(&vault), before);

    other.write(".obs-code/config.toml", "[wiki]\nname = \"shop\"\n");
    other.ok(&["wiki", "build", "--out", vault.to_str().unwrap()]);
}

#[test]
fn a_renamed_clone_that_has_moved_on_is_the_same_project() {
    let project = shop();
    build_out(&project);
    project.append(&in_out(CLASS), "on the class\n");
    replace(&project, "shop/cart.py", "sum(self.lines)", "sum(self.lines) + 1");
    project.remove(".obs-code").remove("shop/stock.py").rename("shop", "../teahouse/src");
    project.ok(&["wiki", "build", "../teahouse", "--out", OUT]);
    assert_contains(&project.read(&in_out("symbols/src/cart.py/Cart.md")), "on the class");
}

#[test]
fn the_checkout_that_wrote_a_vault_may_rewrite_all_its_code() {
    let project = shop();
    build_out(&project);
    project.remove("shop").remove(".obs-code/index.db").write("main.go", "package main\nfunc main() {}\n");
    build_out(&project);
    assert!(project.exists(&in_out("symbols/main.go.md")));
}
