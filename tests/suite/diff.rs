//! `obs diff` on scratch git repositories.

use crate::questions::column;
use crate::support::{Project, Run, assert_contains};
use crate::system_answers::LIBRARY;
use serde_json::{Value, json};
use std::process::Command;

fn git(project: &Project, args: &[&str]) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(args).current_dir(&project.root);
    git.env("HOME", &project.home).env("GIT_CONFIG_NOSYSTEM", "1");
    for name in ["XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(name);
    }
    let run = Run::of(&mut git);
    assert_eq!(run.code, Some(0), "{run:?}");
}

fn commit(project: &Project) {
    git(project, &["add", "-A"]);
    git(project, &["commit", "-qm", "Save"]);
}

fn committed(project: Project) -> Project {
    git(&project, &["init", "-qb", "main"]);
    commit(&project);
    project
}

fn committed_shop() -> Project {
    committed(Project::copy_of("shop"))
}

fn replace(project: &Project, path: &str, old: &str, new: &str) {
    assert_contains(&project.read(path), old);
    project.write(path, project.read(path).replace(old, new));
}

fn changes(diff: &Value) -> Vec<String> {
    let [statuses, names] = ["status", "qualified_name"].map(|key| column(&diff["changes"], key));
    statuses.iter().zip(names).map(|(status, name)| format!("{status} {name}")).collect()
}

#[test]
fn an_edit_names_its_symbol_alone_with_the_tests_to_run() {
    let shop = committed_shop();
    assert_contains(&shop.ok(&["diff"]), "No source file differs from HEAD");
    replace(&shop, "shop/orders/cart.py", "else 0", "else 1");
    replace(&shop, "shop/orders/cart.py", "class Line:", "# One row.\n\nclass Line:");
    replace(&shop, "shop/orders/routes.py", "/serve\")", "/bring\")");
    replace(&shop, "shop/money.py", "\n", "\r\n");
    shop.write("shop/tips.py", "class Tip:\n    def amount(self): ...\n");
    let expected = ["modified Cart._discount", "modified serve_order", "added shop/tips.py", "added Tip"];
    let diff = shop.json(&["diff"]);
    assert_eq!(changes(&diff), expected);
    assert_eq!(column(&diff["impact"]["dependents"], "qualified_name")[0], "Cart.total");
    assert_eq!(column(&diff["impact"]["tests"], "path")[0], "tests/test_cart.py");
    commit(&shop);
    assert_eq!(shop.json(&["diff"])["total"], 0);
    assert_eq!(changes(&shop.json(&["diff", "HEAD~1"])), expected);
}

#[test]
fn what_is_deleted_or_renamed_shows_who_still_uses_it() {
    let shop = committed_shop();
    replace(&shop, "shop/money.py", "def percent_of", "def share_of");
    let diff = shop.json(&["diff"]);
    assert_eq!(changes(&diff), ["renamed share_of"]);
    assert_eq!(column(&diff["dangling"], "from"), ["shop/orders/cart.py::Cart._discount"]);
    assert_eq!(diff["impact"]["risk"], "high");
    assert_eq!(column(&diff["impact"]["tests"], "path")[0], "tests/test_cart.py");
    replace(&shop, "shop/orders/cart.py", "percent_of", "share_of");
    assert_eq!(column(&shop.json(&["diff"])["dangling"], "from"), [""; 0]);
    shop.remove("shop/payments/cashier.py");
    let text = shop.ok(&["diff"]);
    assert_contains(&text, "deleted  class Cashier  shop/payments/cashier.py:10");
    assert_contains(&text, "names shop/payments/cashier.py::Cashier.pay");
}

#[test]
fn a_project_may_be_a_folder_of_its_repository() {
    let shop = committed_shop();
    replace(&shop, "shop/money.py", "+ 50", "+ 49");
    shop.append("stock/shelf.go", "\nfunc restock() {}\n");
    assert_eq!(changes(&shop.json(&["diff", "-C", "stock"])), ["added restock"]);
}

#[test]
fn a_missing_repository_or_revision_is_explained() {
    assert_contains(&Project::copy_of("shop").fails(&["diff"]), "needs git and a repository");
    let shop = committed_shop();
    assert_contains(&shop.fails(&["diff", "nowhere"]), "git knows no commit `nowhere`: fatal: bad revision");
    assert_contains(&shop.fails(&["diff", "main@{upstream}...HEAD"]), "no upstream configured");
    assert_contains(&shop.run(&["diff", "--staged", "main..HEAD"]).stderr, "not a range");
    git(&shop, &["checkout", "-q", "--orphan", "apart"]);
    replace(&shop, "shop/money.py", "+ 50", "+ 49");
    commit(&shop);
    assert_contains(&shop.fails(&["diff", "main...apart"]), "no commit in common");
    assert_contains(&shop.fails(&["diff", "--", "--output=made"]), "git knows no commit");
    assert!(!shop.exists("made"));
}

#[test]
fn no_program_from_the_config_of_the_repository_is_run() {
    let shop = committed_shop();
    shop.write(".gitattributes", "*.py filter=mark diff=mark\n").append("shop/money.py", "def second(): ...\n");
    commit(&shop);
    for key in [
        "filter.mark.clean",
        "filter.mark.smudge",
        "diff.mark.textconv",
        "diff.external",
        "core.fsmonitor",
        "core.pager",
    ] {
        git(&shop, &["config", key, "echo >>ran; cat"]);
    }
    replace(&shop, "shop/money.py", "+ 50", "+ 49");
    shop.remove("shop/app.py");
    assert_contains(&shop.ok(&["diff"]), "modified function percent_of");
    let index = std::fs::read(shop.path(".git/index")).unwrap();
    for later in [&["HEAD~1..HEAD"][..], &["HEAD~1...HEAD"], &["HEAD~1", "--staged"]] {
        assert_eq!(changes(&shop.json(&[&["diff"], later].concat())), ["added second"], "{later:?}");
    }
    assert!(!shop.exists("ran") && !shop.exists("shop/app.py"));
    assert_eq!(std::fs::read(shop.path(".git/index")).unwrap(), index);
}

/// Each part with its details, in short.
fn parts(diff: &Value) -> Vec<String> {
    let words = |record: &Value, keys: &[&str]| {
        let words = keys.iter().map(|&key| record[key].as_str().unwrap()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    let part = |part: &Value| {
        let details = part["details"].as_array().unwrap().iter();
        let details =
            details.map(|detail| format!("; {}", words(detail, &["status", "what", "name", "before", "after"])));
        words(part, &["status", "kind", "name"]) + &details.collect::<String>()
    };
    diff["system"].as_array().unwrap().iter().map(part).collect()
}

#[test]
fn a_range_and_the_staged_files_owe_nothing_to_the_disk() {
    let project = committed(Project::new("//- a.py\ndef first(): ...\n"));
    git(&project, &["checkout", "-qb", "topic"]);
    project.write("b.py", "from a import first\ndef on_topic():\n    first()\n").write("jobs.yaml", "run: a.first\n");
    commit(&project);
    project.write("a.py", "def first():\n    return 1\n");
    commit(&project);
    git(&project, &["checkout", "-q", "main"]);
    project.write("c.py", "def on_main(): ...\n");
    commit(&project);
    project.write("d.py", "def staged(): ...\n");
    git(&project, &["add", "d.py"]);
    project.write("d.py", "def unstaged(): ...\n");
    assert_eq!(changes(&project.json(&["diff", "main...topic"])), ["modified first", "added b.py", "added on_topic"]);
    assert!(changes(&project.json(&["diff", "main..topic"])).contains(&"deleted on_main".to_owned()));
    assert_eq!(changes(&project.json(&["diff", "--staged"])), ["added d.py", "added staged"]);
    let last = project.json(&["diff", "topic~1..topic"]);
    assert_eq!(column(&last["impact"]["dependents"], "name"), ["on_topic"]);
    assert_eq!(column(&last["impact"]["mentions"], "text"), ["run: a.first"]);
    assert_contains(&project.ok(&["diff", "main..main"]), "No file differs");
}

#[test]
fn a_revision_shows_no_file_that_is_excluded_or_secret() {
    let project = Project::new("//- a.py\ndef open_door(): ...\n//- .obsignore\nprivate/\n");
    project.write("private/b.py", "def hidden(): ...\n").write("private/c.yaml", "run: open_door\n");
    let project = committed(project);
    project
        .write(".env", "RUN=open_door\n")
        .write("a.py", "def open_door():\n    return 1\n")
        .append("private/b.py", "x = 1\n");
    commit(&project);
    project.remove("private").remove(".env");
    let diff = project.json(&["diff", "HEAD~1..HEAD"]);
    assert_eq!(changes(&diff), ["modified open_door"]);
    assert_eq!(diff["other_files"], json!([{"status": "added", "path": ".env"}]));
    assert_eq!(diff["impact"]["mentions"], json!([]));
}

#[test]
fn a_change_is_told_by_the_parts_of_the_system() {
    let project = committed(Project::new(LIBRARY));
    replace(&project, "server/app.py", "import os\n", "# Moves every line.\n\nimport os\n");
    assert_eq!(parts(&project.json(&["diff"])), [""; 0]);
    replace(&project, "server/app.py", "@login_required\n", "");
    replace(&project, "server/app.py", "\"14\"", "\"21\"");
    replace(&project, "server/app.py", "get(\"/members\")", "get(\"/people|[x](y)\")");
    project
        .write("db/schema_2.sql", "ALTER TABLE loans ADD COLUMN due DATE;\nCREATE INDEX by_name ON members (name);\n");
    let diff = project.json(&["diff"]);
    let expected = [
        "modified route POST /loans; deleted guard login_required; modified code",
        "deleted route GET /members",
        "added route GET /people|[x](y); added handler members",
        "modified setting LOAN_DAYS; modified default 14 21",
        "modified table loans; added column due DATE",
        "modified table members; modified lines db/schema_2.sql",
    ];
    assert_eq!(parts(&diff), expected);
    assert_eq!(diff["system"][0]["unguarded"], true);
    assert_eq!(diff["impact"]["risk"], "high");
    assert_eq!(column(&diff["other_files"], "path"), ["db/schema_2.sql"]);
    assert!(column(&diff["impact"]["dependents"], "name").contains(&"open_loan"));

    let comment = project.ok(&["diff", "--format", "markdown"]);
    assert_contains(&comment, "- `POST /loans` has lost a guard");
    assert_contains(&comment, "| added | route `GET /people\\|[x](y)` | no guard found, handler `members` |");
    assert_contains(&comment, "| modified | setting `LOAN_DAYS` | default `14` → `21` |");
    assert_contains(&comment, "- `server/test_app.py`");
    assert_eq!(comment.matches("```mermaid\nflowchart LR").count(), 1, "{comment}");
}

#[test]
fn a_route_that_nothing_mounts_is_not_told_with_a_whole_path() {
    let views = "//- views.py\nfrom flask import Blueprint\nstock = Blueprint('stock', __name__)\n";
    let project = committed(Project::new(views));
    project.append("views.py", "@stock.post('/refill')\ndef refill():\n    pass\n");
    assert_eq!(project.json(&["diff"])["system"][0]["name"], "POST …/refill");
}

#[test]
fn a_request_or_a_string_that_names_what_is_gone_is_found() {
    let project = Project::new(LIBRARY);
    project.write("server/beat.yaml", "task: tasks.write_letter\n");
    let project = committed(project);
    replace(&project, "server/app.py", "post(\"/loans\")", "post(\"/lendings\")");
    replace(&project, "server/tasks.py", "write_letter", "send_letter");
    let diff = project.json(&["diff"]);
    assert_eq!(column(&diff["dangling"], "path"), ["server/test_app.py", "web/desk.js"]);
    assert_eq!(column(&diff["dangling"], "to"), ["route:POST /loans"; 2]);
    assert_contains(&project.ok(&["diff"]), "server/beat.yaml:1  (config; names what is gone)");
}

const CALLERS: &str = r#"
//- tax.py
def tax(price, rate=7): ...
//- cart.py
from tax import tax

def by_position():
    tax(1, 2)

def by_name():
    tax(1, rate=2)

def by_default():
    tax(1)
//- Till.java
class Till {
    Till(int cash) {}
    static Till open() { return new Till(1); }
}
"#;

#[test]
fn calls_that_no_longer_fit_are_left_behind() {
    let project = committed(Project::new(CALLERS));
    let left_behind = |params: &str| {
        project.write("tax.py", format!("def tax({params}): ...\n"));
        let from = |id: &str| id.trim_start_matches("cart.py::").to_owned();
        column(&project.json(&["diff"])["dangling"], "from").into_iter().map(from).collect::<Vec<_>>()
    };
    assert_eq!(left_behind("price, rate"), ["by_default"]);
    assert_eq!(left_behind("price, percent=7"), ["by_name"]);
    assert_eq!(left_behind("price"), ["by_position", "by_name"]);
    assert_eq!(left_behind("price, rate=7, rounded=False"), [""; 0]);
    replace(&project, "Till.java", "int cash", "int cash, int cards");
    assert_contains(
        &project.ok(&["diff"]),
        "Till.java:3  calls Till.java::Till.Till with arguments that no longer fit",
    );
    replace(&project, "Till.java", "Till(1)", "Till(1, 0)");
    assert_eq!(project.json(&["diff"])["dangling"], json!([]));
}

#[test]
fn an_edit_gets_the_same_check_before_it_is_made() {
    let project = committed(Project::new(CALLERS));
    let dry_run = |find, replace| project.json(&["apply", "--path", "tax.py", "--find", find, "--replace", replace]);
    let renamed = dry_run("def tax", "def duty");
    assert_eq!(column(&renamed["dangling"], "why"), ["gone"; 3]);
    assert_eq!(renamed["impact"]["risk"], "high");
    assert_eq!(column(&dry_run("rate=7", "rate")["dangling"], "from"), ["cart.py::by_default"]);
    assert_eq!(dry_run("7", "8")["dangling"], json!([]));
}

#[test]
fn new_ties_between_features_and_new_cycles_are_named() {
    let project = Project::empty();
    for area in ["billing", "shipping"] {
        project.write(&format!("{area}/rules.py"), format!("def {area}_rule(): ...\n"));
        for file in ["one", "two", "three"] {
            let text = format!("from {area}.rules import {area}_rule\ndef {area}_{file}():\n    {area}_rule()\n");
            project.write(&format!("{area}/{file}.py"), text);
        }
    }
    let project = committed(project);
    project.append("billing/one.py", "from shipping.rules import shipping_rule\ndef ship():\n    shipping_rule()\n");
    project.append("shipping/rules.py", "from shipping.one import shipping_one\n");
    let diff = project.json(&["diff"]);
    assert_eq!(column(&diff["new_ties"], "uses"), ["shipping_rule"]);
    assert_eq!(diff["new_cycles"][0]["files"], json!(["shipping/one.py", "shipping/rules.py"]));
    commit(&project);
    project.append("shipping/rules.py", "def later(): ...\n");
    project.append("billing/two.py", "from shipping.two import shipping_two\n");
    let diff = project.json(&["diff"]);
    assert_eq!([&diff["new_ties"], &diff["new_cycles"]], [&json!([]); 2]);
}

#[test]
fn a_changed_statement_in_a_mapper_reaches_the_callers_of_its_method() {
    let project = committed(Project::new(
        r#"
//- src/main/java/shop/TeaMapper.java
package shop;
interface TeaMapper {
    int count();
    int sum();
}
//- src/main/java/shop/Shelf.java
package shop;
class Shelf {
    int counted(TeaMapper teas) { return teas.count(); }
    int summed(TeaMapper teas) { return teas.sum(); }
}
//- src/main/resources/TeaMapper.xml
<mapper namespace="shop.TeaMapper">
  <select id="count">select count(*) from teas</select>
  <select id="sum">select sum(price) from teas</select>
</mapper>
"#,
    ));
    replace(&project, "src/main/resources/TeaMapper.xml", "(*) from teas", "(*) from teas where price > 0");
    assert_eq!(column(&project.json(&["diff"])["impact"]["dependents"], "name"), ["counted"]);
}
