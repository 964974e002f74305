//! Facts that wait on disk, as those of a very large project do, give the same graph and the same vault.

use crate::support::Project;
use crate::watcher::Watcher;

const CONFIG: &str = ".obs-code/config.toml";

fn shop(held_bytes: u64) -> Project {
    let project = Project::copy_of("shop");
    project.write(CONFIG, format!("index.max_held_bytes = {held_bytes}\n"));
    project
}

fn shelved(report: &serde_json::Value) -> u64 {
    report["shelved"].as_u64().unwrap()
}

#[test]
fn a_build_is_the_same_however_little_it_may_hold() {
    let whole = Project::copy_of("shop");
    let report = whole.json(&["wiki", "build"]);
    let files = report["files"].as_u64().unwrap();
    assert_eq!(shelved(&report), 0);

    for (held_bytes, expected) in [(0, files - 1..files + 1), (4_000, 1..files / 2)] {
        let project = shop(held_bytes);
        let count = shelved(&project.json(&["wiki", "build"]));
        assert!(expected.contains(&count), "{count} of {files} at {held_bytes} bytes");
        project.assert_same_as(&whole, &format!("holding {held_bytes} bytes"));
    }
}

#[test]
fn so_is_a_rebuild_from_the_index_or_under_watch() {
    let (whole, one_shot, watched) = (Project::copy_of("shop"), shop(0), shop(0));
    let before = shelved(&one_shot.json(&["wiki", "build"]));
    let watcher = Watcher::start(&watched, &["--debounce", "5"]);
    let text = whole.read("shop/money.py") + "\n\ndef tip(amount):\n    return amount // 10\n";
    for project in [&whole, &one_shot, &watched] {
        project.save("shop/money.py", &text);
    }
    whole.build();
    for (project, report) in [(&one_shot, one_shot.json(&["wiki", "build"])), (&watched, watcher.next_report())] {
        assert_eq!((report["parsed"].as_u64(), shelved(&report)), (Some(1), before));
        project.assert_same_as(&whole, "after an edit");
    }
    assert_eq!(one_shot.ok(&["trace", "Cart.total"]), whole.ok(&["trace", "Cart.total"]));
}

#[test]
fn with_no_temporary_folder_all_stays_in_memory() {
    let project = shop(0);
    let missing = project.path("missing");
    let mut command = project.command(&["wiki", "build", "--json"]);
    let output = command.env("TMPDIR", &missing).env("TMP", &missing).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(shelved(&serde_json::from_slice(&output.stdout).unwrap()), 0);
    project.assert_same_as(Project::copy_of("shop").build(), "with no temporary folder");
}
