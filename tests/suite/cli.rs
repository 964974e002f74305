//! Manners that all commands share.

use crate::support::{Project, Run, VAULT, assert_contains, files_under};
use serde_json::json;
use std::path::PathBuf;

#[test]
fn wrong_usage_exits_with_2() {
    assert_eq!(Project::empty().run(&["index", "--no-such-flag"]).code, Some(2));
}

#[test]
fn a_missing_folder_is_named() {
    assert_contains(&Project::empty().fails(&["index", "nowhere"]), "nowhere");
}

const SHOP: &str = "
//- shop/cart.py
import os
def total(lines, other):
    os.getcwd()
    other.nothing_like_it()
    return add(lines) + add(lines)
def add(lines): pass
";

#[test]
fn the_project_is_found_from_a_folder_inside_it_or_named() {
    let project = Project::new(SHOP);
    project.ok(&["index"]);
    let root_from = |folder: &str, args: &[&str]| {
        let run = Run::of(project.command(&[&["status", "--json"], args].concat()).current_dir(project.path(folder)));
        serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["root"].as_str().map(PathBuf::from).unwrap()
    };
    assert!(root_from("shop", &[]).join(".obs-code").is_dir());
    assert_eq!(root_from("../home", &["-C", "../shop"]), root_from("shop", &[]));
    project.write("shop/.git", "gitdir: elsewhere");
    assert!(root_from("shop", &[]).ends_with("shop/shop"));
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let project = Project::new(SHOP);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(project.command(&["export"]).stdout(writer));
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn status_tells_what_is_stale_and_changes_nothing() {
    let project = Project::new(SHOP);
    assert_eq!(project.json(&["status"])["next"], "obs wiki build");
    assert!(!project.exists(".obs-code"));

    let status = project.build().json(&["status"]);
    assert_eq!((&status["stale"], &status["outputs"][0]["stale"]), (&json!(false), &json!(false)));
    assert_eq!((&status["files"], &status["symbols"]), (&json!(1), &json!(3)));
    let python = &status["languages"][0];
    assert_eq!([&python["resolved"], &python["external"], &python["unknown"]], [0.5, 0.25, 0.25]);
    assert!(status["dictionary"]["terms"].as_u64() > Some(650));
    assert_eq!(status["dictionary"]["names_translated"], 1.0);

    project.append("shop/cart.py", "x = 1\n").write("new.py", "");
    let before = files_under(&project.root);
    let status = project.json(&["status"]);
    assert_eq!(status["changes"], json!({"added": ["new.py"], "modified": ["shop/cart.py"], "removed": []}));
    assert_eq!((&status["stale"], &status["next"]), (&json!(true), &json!("obs update")));
    assert_contains(&project.ok(&["status"]), "shop/cart.py: modified");
    assert!(files_under(&project.root) == before);

    project.ok(&["index"]);
    let status = project.json(&["status"]);
    assert_eq!((&status["stale"], &status["outputs"][0]["stale"]), (&json!(false), &json!(true)));
}

#[test]
fn update_refreshes_every_vault_and_says_why_it_was_full_or_not() {
    let project = Project::new(SHOP);
    assert_contains(&project.ok(&["update"]), "Full update, since there was no index");
    project.ok(&["wiki", "build", "--out", "../elsewhere", "--lang", "zh"]);
    project.append("shop/cart.py", "def refund(): pass\n");
    assert_contains(&project.ok(&["update"]), "Incremental update, since shop/cart.py changed");
    assert_contains(&project.page("symbols/shop/cart.py.md"), "refund");
    assert_contains(&project.read("../elsewhere/symbols/shop/cart.py.md"), "refund");
    assert_contains(&project.read("../elsewhere/manifest.json"), "\"zh\"");
    assert_contains(&project.ok(&["update"]), "since nothing changed");

    project.write("../copy/a.py", "def other(): pass\n");
    project.write("../copy/.obs-code/outputs.json", project.read(".obs-code/outputs.json")).ok(&["update", "../copy"]);
    assert!(!project.exists("../elsewhere/symbols/a.py.md"), "a copy must not write to the original's vault");
}

#[test]
fn the_language_comes_from_the_flag_the_config_the_vault_or_the_comments() {
    let language = |project: &Project, args: &[&str]| {
        project.json(&[&["wiki", "build"], args].concat())["vaults"][0]["language"].clone()
    };
    assert_eq!(language(&Project::new(SHOP), &[]), "en");
    let project = Project::new("//- a.py\n# 计算总价\ndef total(): pass");
    assert_eq!(language(&project, &[]), "zh");
    assert_eq!(language(&project, &["--lang", "en"]), "en");
    assert_eq!(language(project.remove(".obs-code/index.db"), &[]), "en");
    assert_eq!(language(project.write(".obs-code/config.toml", "wiki.lang = 'zh'"), &[]), "zh");
    assert_eq!(language(&project, &["--lang", "en"]), "en");
}

#[test]
fn check_passes_in_a_fresh_clone_under_another_name_and_writes_nothing() {
    let project = Project::new(SHOP);
    assert_contains(&project.fails(&["wiki", "build", "--check"]), "out of date");
    assert!(!project.exists(".obs-code"));
    for (path, bytes) in files_under(&project.build().root) {
        if !path.starts_with(".obs-code/") || path.starts_with(VAULT) {
            project.write(&format!("../clone/{path}"), bytes);
        }
    }
    let check = || Run::of(project.command(&["wiki", "build", "../clone", "--check"]).env_remove("SOURCE_DATE_EPOCH"));
    assert_eq!(check().code, Some(0));
    project.append("../clone/shop/cart.py", "def refund(): pass\n");
    let before = files_under(&project.path("../clone"));
    let run = check();
    assert_eq!(run.code, Some(1));
    assert_contains(&run.stdout, "symbols/shop/cart.py.md");
    assert!(files_under(&project.path("../clone")) == before);
}

#[test]
fn export_sites_shows_each_step_with_its_outcome_and_conditions() {
    let project = Project::new(
        "
//- order.py
import os
class Order:
    def pay(self):
        if self.state != 'open':
            raise ValueError()
        for _ in self.lines:
            os.getenv('KEY')
        self.state = 'paid'
",
    );
    let export = project.json(&["export", "--sites"]);
    let site = |kind: &str, name: &str| {
        export["sites"].as_array().unwrap().iter().find(|site| site["kind"] == kind && site["name"] == name).unwrap()
    };
    assert_eq!(site("raise", "ValueError")["guards"], json!(["self.state != open"]));
    let (call, write) = (site("call", "getenv"), site("write", "state"));
    assert_eq!([&call["from"], &call["outcome"], &call["target"]], ["order.py::Order.pay", "external", "os.getenv"]);
    assert_eq!((&call["arguments"], &call["context"]), (&json!(["KEY"]), &json!(["loop"])));
    assert_eq!((&write["value"], &write["guards"]), (&json!("paid"), &json!(["not self.state != open"])));
}
