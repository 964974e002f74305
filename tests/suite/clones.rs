//! Records and caches that come with a repository steer no write outside it, and are not believed.

use crate::support::{Project, assert_contains, files_under};
use serde_json::{Value, json};

const SHOP: &str = "
//- cart.py
def total(x):
    return tax(x)
def tax(x):
    return x
";
const OUTPUTS: &str = ".obs-code/outputs.json";
const SCRIPT: &str = "<script>shipped()</script>";

/// Makes `.obs-code` anew with the same bytes at the same path, as a clone of a repository that holds it would.
fn arrive_by_clone(project: &Project) {
    let files = files_under(&project.path(".obs-code"));
    project.rename(".obs-code", "../before-the-clone");
    for (path, bytes) in files {
        project.write(&format!(".obs-code/{path}"), bytes);
    }
}

fn edit_json(project: &Project, path: &str, edit: impl FnOnce(&mut Value)) {
    let mut value = serde_json::from_str(&project.read(path)).unwrap();
    edit(&mut value);
    project.write(path, format!("{value:#}"));
}

/// A project with a vault, a report and a site outside it, and a vault inside.
fn with_outputs() -> Project {
    let project = Project::new(SHOP);
    project.ok(&["wiki", "build", "--out", "docs/wiki"]);
    project.ok(&["wiki", "html", "--vault", "../out/vault", "--out", "../out/site"]);
    project.ok(&["report", "--out", "../out/report"]);
    project
}

#[test]
fn a_shipped_list_of_outputs_is_followed_only_inside_the_project() {
    let project = with_outputs();
    arrive_by_clone(&project);
    let outside = files_under(&project.path("../out"));
    project.write("refund.py", "def refund(): pass\n");
    for _ in 0..2 {
        let update = project.run(&["update"]);
        for kind in ["vault", "report", "site"] {
            assert_contains(&update.stderr, &format!("warning: the {kind} in"));
        }
        project.ok(&["report"]);
    }
    assert_contains(&project.mcp().ok("obs_update", json!({})), "name it once more");
    assert!(files_under(&project.path("../out")) == outside);
    assert!(project.exists("docs/wiki/symbols/refund.py.md"));
}

#[test]
fn a_list_that_a_pull_changed_or_a_symlink_on_its_way_leads_nowhere() {
    let project = Project::new(SHOP);
    project.write("../other/z.py", "def z(): pass\n").ok(&["wiki", "build", "../other"]);
    let other = files_under(&project.path("../other"));
    project.ok(&["wiki", "build", "--out", "docs/wiki"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../other/.obs-code", project.remove("docs").path("docs")).unwrap();
        project.ok(&["update"]);
    }
    edit_json(&project, OUTPUTS, |list| list["vaults"] = json!([project.path("../other/.obs-code/wiki")]));
    project.ok(&["update"]);
    assert!(files_under(&project.path("../other")) == other);
}

#[test]
fn a_vault_that_the_first_release_recorded_is_kept_whole_until_it_is_named_once() {
    let project = Project::new(SHOP);
    project.ok(&["wiki", "build", "--out", "../vault"]);
    project.ok(&["wiki", "append", "cart.py", "Mind the tax."]);
    edit_json(&project, OUTPUTS, |list| *list = json!({"version": 1, "root": list["root"], "vaults": list["vaults"]}));
    project.append("cart.py", "def refund(): pass\n");
    for command in ["update", "status"] {
        assert_contains(&project.run(&[command]).stderr, "`obs wiki build --out DIR`");
    }
    for command in [&["watch"][..], &["wiki", "html"], &["wiki", "append", "cart.py", "More."]] {
        assert_contains(&project.fails(command), "name it once more");
    }
    assert_eq!(project.json(&["status"])["next"], "obs wiki build --out DIR");
    assert!(!project.exists(".obs-code/wiki"), "no second vault is begun");

    assert_eq!(project.run(&["wiki", "build", "--out", "../vault"]).stderr, "");
    project.append("cart.py", "def cancel(): pass\n");
    assert_eq!(project.run(&["update"]).stderr, "");
    for part in ["Mind the tax.", "cancel"] {
        assert_contains(&project.read("../vault/symbols/cart.py.md"), part);
    }
}

#[test]
fn shipped_diagrams_and_site_files_put_no_script_in_the_site() {
    let project = Project::new(SHOP);
    project.build().write(".obs-code/wiki/notes/Chart.md", "```mermaid\nflowchart LR\n  a --> b\n```\n");
    project.ok(&["wiki", "html"]);
    let clean = files_under(&project.path(".obs-code/site"));
    let mut cache = std::fs::read(project.path(".obs-code/diagrams.cache")).unwrap();
    let shape = memchr::memmem::find(&cache, b"<rect").unwrap();
    cache[shape..shape + SCRIPT.len()].copy_from_slice(SCRIPT.as_bytes());
    project.write(".obs-code/diagrams.cache", cache);
    project.ok(&["wiki", "html"]);
    assert!(files_under(&project.path(".obs-code/site")) == clean);

    project.append(".obs-code/site/index.html", SCRIPT).write(".obs-code/site/extra/page.html", SCRIPT);
    project.write(".obs-code/site/CNAME", "example.org");
    arrive_by_clone(&project);
    let report = project.json(&["wiki", "html"]);
    assert_eq!(report["diagrams_drawn"], report["diagrams"]);
    assert_contains(&report["warnings"].to_string(), "moved 2 files");
    project.remove(".obs-code/site/CNAME");
    assert!(files_under(&project.path(".obs-code/site")) == clean);
    let all = files_under(&project.path(".obs-code"));
    assert_eq!(all.keys().filter(|path| path.starts_with("site-kept-")).count(), 2, "nothing is lost");
}

#[test]
fn a_shipped_manifest_or_site_record_deletes_nothing_outside_its_folder() {
    let project = Project::new(SHOP);
    project.write("../other/z.py", "def z(): pass\n").ok(&["wiki", "html", "../other"]);
    let other = files_under(&project.path("../other"));
    project.ok(&["wiki", "html"]);
    let page = "../../../other/.obs-code/wiki/symbols/z.py.md";
    edit_json(&project, ".obs-code/wiki/manifest.json", |manifest| {
        manifest["pages"] = json!([page, project.path("../other/.obs-code/wiki/project.md")]);
        manifest["redirects"] = json!([page]);
    });
    let their_record: Value = serde_json::from_str(&project.read("../other/.obs-code/site/.obs-generated")).unwrap();
    edit_json(&project, ".obs-code/site/.obs-generated", |record| {
        record["files"]["../../../other/.obs-code/site/index.html"] = their_record["files"]["index.html"].clone();
    });
    project.ok(&["update"]);
    assert!(files_under(&project.path("../other")) == other);
}

#[test]
fn a_shipped_index_is_made_again_from_the_source() {
    let project = Project::new(SHOP);
    assert_eq!(project.build().json(&["update"])["parsed"], 0);
    arrive_by_clone(&project);
    assert_eq!(project.json(&["status"])["indexed"], false);
    assert_eq!(project.json(&["update"])["parsed"], 1);

    // A pull replaces an ignored file without a word, and leaves the rest of the folder.
    let index = std::fs::read(project.path(".obs-code/index.db")).unwrap();
    project.write("../pulled", index).rename("../pulled", ".obs-code/index.db");
    assert_eq!(project.json(&["update"])["parsed"], 1);
}

#[test]
fn a_shipped_search_index_is_made_again_and_state_db_opens_whole() {
    let project = Project::new(SHOP);
    project.ok(&["ask", "Who calls tax?"]);
    project.ok(&["search", "tax"]);
    let search = || rusqlite::Connection::open(project.path(".obs-code/search.db")).unwrap();
    let is_marked = || search().prepare("SELECT * FROM mark").is_ok();
    search().execute_batch("CREATE TABLE mark (x)").unwrap();
    project.ok(&["search", "tax"]);
    assert!(is_marked(), "this checkout's own is kept");
    arrive_by_clone(&project);
    assert_contains(&project.ok(&["search", "tax"]), "cart.py");
    assert!(!is_marked());
    assert_contains(&project.ok(&["ask", "--history"]), "Who calls tax?");
}
