//! `obs apply` without `--apply`: the kinds of edit, the preview, and what is refused.

use crate::repository::{edit_file, repository};
use crate::support::{Project, assert_contains};
use serde_json::{Value, json};

fn preview(project: &Project, edits: Value) -> Value {
    project.json(&["apply", &edit_file(project, &edits.to_string())])
}

#[test]
fn a_dry_run_shows_diff_and_impact_and_runs_nothing() {
    let project = repository("touch ran");
    let shown = project.ok(&["apply", "--path", "money.py", "--find", "x * 100", "--replace", "x * 10"]);
    for part in ["Dry run", "-    return x * 100\n+    return x * 10\n", "cents  money.py:1", "total  cart.py:3"] {
        assert_contains(&shown, part);
    }
    assert!(!project.exists("ran") && project.read("money.py").contains("x * 100"));
    let broken = preview(&project, json!({"path": "money.py", "find": "(x):", "replace": "(x:"}));
    assert_contains(&broken["warnings"].to_string(), "money.py would not parse");
    let added = preview(&project, json!({"path": "money.py", "find": "100\n", "replace": "100\ndef new(): pass\n"}));
    assert_eq!(added["symbols"][0]["id"], "money.py");
}

#[test]
fn bad_edits_are_refused_and_change_nothing() {
    let project = repository("true");
    project.write(".env", "TOKEN=1\n").write("build/out.txt", "x").write("logo.bin", [0u8; 64]).write("sub/.git", "");
    let create = |path: &str| json!({"path": path, "create": "x"});
    let replace = |path: &str, find: &str| json!({"path": path, "find": find, "replace": "y"});
    let outside = project.home.join("x.py");
    for (edit, message) in [
        (replace("money.py", "x"), "2 times, at lines 1, 2"),
        (replace("money.py", "absent"), "is not there"),
        (replace("money.py", "x*100"), "other white space"),
        (replace("money.py", ""), "is empty"),
        (replace("none.py", "x"), "no file none.py"),
        (replace(".env", "1"), "secrets"),
        (replace("build/out.txt", "x"), "git ignores"),
        (replace("logo.bin", "x"), "binary"),
        (create("money.py"), "already exists"),
        (create("money.py/x"), "under a file"),
        (create("../x.py"), "not a path inside"),
        (create(outside.to_str().unwrap()), "not a path inside"),
        (create(".git/hooks/pre-commit"), "lies in .git"),
        (create("a/.GiT/config"), "lies in .git"),
        (create(".git. /config"), "lies in .git"),
        (create("GIT~1/config"), "lies in .git"),
        (create(".OBS-code/config.toml"), "lies in .obs-code"),
        (create("sub/x.py"), "submodule"),
        (create("NEW.txt"), "cannot both be files"),
        (json!({"path": "build", "delete": true}), "is not a file"),
        (json!({"path": "money.py", "find": "cents"}), "do not make one edit"),
        (json!({"path": "money.py", "test_command": "true"}), "unknown field"),
        (json!({"diff": "--- /dev/null\n+++ b/../x\n@@ -0,0 +1 @@\n+x\n"}), "not a path inside"),
        (json!({"diff": "--- a/money.py\n+++ b/money.py\n@@ -1 +1 @@\n-other\n+x\n"}), "hunk 1 does not match"),
        (json!({"diff": "--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+x\n+y\n"}), "cannot read the diff"),
        (json!({"diff": "no diff at all"}), "cannot read the diff"),
    ] {
        let edits = edit_file(&project, &json!([create("new.txt"), edit]).to_string());
        assert_contains(&project.fails(&["apply", &edits, "--apply", "--in-place"]), message);
        assert!(!project.exists("new.txt") && !outside.exists());
    }
    assert_contains(&project.fails(&["apply", &edit_file(&project, "[]")]), "change nothing");
}

#[cfg(unix)]
#[test]
fn symlinks_are_not_followed() {
    let project = repository("true");
    std::os::unix::fs::symlink(&project.home, project.path("away")).unwrap();
    std::os::unix::fs::symlink("money.py", project.path("alias.py")).unwrap();
    for edit in [json!({"path": "away/x", "create": ""}), json!({"path": "alias.py", "find": "100", "replace": "1"})] {
        assert_contains(&project.fails(&["apply", &edit_file(&project, &edit.to_string())]), "is a symlink");
    }
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let cases: [(&str, Vec<u8>, Vec<u8>); 5] = [
        ("crlf.txt", "\u{feff}a\r\nb\r\n".into(), "\u{feff}a\r\n乙\r\nc\r\n".into()),
        ("mixed.txt", "z\na\r\nb\r\nd\ne".into(), "z\na\r\n乙\r\nc\r\nd\ne".into()),
        ("cr.txt", "a\rb\r".into(), "a\r乙\rc\r".into()),
        ("wide.txt", wide("\u{feff}a\r\nb\r\n"), wide("\u{feff}a\r\n乙\r\nc\r\n")),
        ("gbk.txt", gbk("# 计算购物车里所有商品的总价\na\nb\n"), gbk("# 计算购物车里所有商品的总价\na\n乙\nc\n")),
    ];
    let project = repository("true");
    cases.iter().for_each(|(path, before, _)| _ = project.write(path, before));
    project.write("latin.txt", b"# coding: latin1\ncaf\xe9\n").commit();
    let lacking = project.fails(&["apply", "--path", "latin.txt", "--find", "café", "--replace", "茶"]);
    assert_contains(&lacking, "encoding");
    let edits = Value::from_iter(cases.iter().map(|it| json!({"path": it.0, "find": "a\nb", "replace": "a\n乙\nc"})));
    project.ok(&["apply", &edit_file(&project, &edits.to_string()), "--apply", "--in-place"]);
    for (path, _, after) in cases {
        assert_eq!(std::fs::read(project.path(path)).unwrap(), after, "{path}");
    }
}

#[test]
fn a_diff_from_git_gives_the_same_tree() {
    let project = repository("true");
    project.write("gone.txt", "gone\n").write("run.sh", "echo\n").write("crlf.txt", "a\r\nb\r\n").commit();
    project.rename("cart.py", "shop/basket.py").remove("gone.txt").append("money.py", "# no end").write("empty", "");
    project.write("中 文.txt", "-- new\n").write("crlf.txt", "a\r\nc\r\n").git(&["add", "-A"]);
    project.git(&["update-index", "--chmod=+x", "run.sh"]);
    let (diff, tree) = (project.git(&["diff", "--cached", "-M"]), project.git(&["write-tree"]));
    project.git(&["reset", "--hard"]);
    let applied = project.json(&["apply", &edit_file(&project, &diff), "--apply"]);
    assert_eq!(project.git(&["rev-parse", &format!("{}^{{tree}}", applied["branch"].as_str().unwrap())]), tree);
}

#[test]
fn a_diff_without_context_changes_its_own_line_among_like_ones() {
    let project = repository("true");
    project.write("list.txt", "a\nb\na\nc\n");
    let diff = |hunks: &str| json!({"diff": format!("--- list.txt\n+++ list.txt\n{hunks}")});
    let shown = preview(&project, diff("@@ -3 +2,0 @@\n-a\n@@ -4,0 +4 @@\n+d\n"));
    assert_contains(shown["diff"].as_str().unwrap(), " a\n b\n-a\n c\n+d\n");
    for (hunks, fault) in [
        ("@@ -2 +2 @@\n-b\n+x\n@@ -9 +9 @@\n-b\n+y\n", "overlaps another"),
        ("@@ -1 +1 @@\n-b\n+x\n@@ -2,0 +3 @@\n+y\n", "has no context"),
        ("@@ -2 +2 @@\n-b\n+x\n\\ No newline at end of file\n", "where it does not end"),
    ] {
        assert_contains(&project.fails(&["apply", &edit_file(&project, &diff(hunks).to_string())]), fault);
    }
}

#[test]
fn a_hunk_may_have_moved_if_it_fits_only_once() {
    let project = repository("true");
    project.write("list.txt", "x\na\nb\na\n");
    let diff = |line: &str| format!("--- list.txt\n+++ list.txt\n@@ -1 +1 @@\n-{line}\n+c\n");
    assert_contains(preview(&project, json!({"diff": diff("b")}))["diff"].as_str().unwrap(), " a\n-b\n+c\n a\n");
    assert_contains(&project.fails(&["apply", &edit_file(&project, &diff("a"))]), "fits 2 others");
}
