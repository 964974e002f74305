//! `obs diff` on scratch git repositories.

use crate::questions::column;
use crate::support::{Project, Run, assert_contains};
use serde_json::Value;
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

fn committed_shop() -> Project {
    let shop = Project::copy_of("shop");
    git(&shop, &["init", "-q"]);
    commit(&shop);
    shop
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
    assert_contains(&text, "deleted  class Cashier  shop/payments/cashier.py:9");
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
    assert_contains(&shop.fails(&["diff", "nowhere"]), "git knows no commit `nowhere`");
    assert_contains(&shop.fails(&["diff", "--", "--output=made"]), "git knows no commit");
    assert!(!shop.exists("made"));
}

#[test]
fn no_program_from_the_config_of_the_repository_is_run() {
    let shop = committed_shop();
    shop.write(".gitattributes", "*.py filter=mark diff=mark\n");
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
    assert!(!shop.exists("ran"));
}
